package risk

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/lex/learner"
)

const (
	// pause stands for the end of a clause, and figure for any number.
	pause, figure = ".", "0"
	// longestPhrase is the most words that an entry of signs.txt has.
	longestPhrase = 4
	// rootBytes of a word are enough to join most of its forms and misspellings.
	rootBytes = 5
	// A sign counts for more than a word, so that what is learned rests on what many wordings share.
	signValue = 2
	// Every text has some blank features, or a word or two on their own would seem to say a lot.
	blanks, blankValue = 12, 0.5
	// Lengths are told apart in steps of some words, up to that of a story.
	lengthStep, storyLength = 4, 32
)

// reach gives the signs that change the sense of those after them, and for how many words of the clause.
var reach = map[uint32]int{learner.Hash(1, "not"): 4, learner.Hash(1, "unreal"): 8}

// signs gives, for the hash of a phrase, those of the signs that it stands for.
var signs = sync.OnceValue(func() map[uint32][]uint32 {
	phrases := map[uint32][]uint32{}
	for names, list := range lex.Lists(files, "signs.txt") {
		for _, phrase := range list {
			key := learner.Hash(0, wordsOf(phrase)...)
			for name := range strings.FieldsSeq(names) {
				phrases[key] = append(phrases[key], learner.Hash(1, name))
			}
		}
	}
	return phrases
})

// wordsOf returns a text's words without articles and endings. The "-ed" stays: it tells a loss from a plan.
func wordsOf(text string) []string {
	var words []string
	for _, token := range lex.Tokens(text) {
		switch word := token.Norm; {
		case token.Kind == lex.Digits:
			words = append(words, figure)
		case token.IsMark(".,;:!?"):
			words = append(words, pause)
		case token.Kind != lex.Word && word != "%", word == "a", word == "an", word == "the":
		case strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Katakana) }):
			words = append(words, strings.Split(word, "")...)
		default:
			for _, ending := range []string{"s", "ing", "e"} {
				if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) > 2 {
					word = rest
				}
			}
			words = append(words, word)
		}
	}
	return words
}

// featuresOf returns, each once, a text's length, and its words and signs, alone and with the words before.
func featuresOf(text string) []learner.Feature {
	words, phrases := wordsOf(text), signs()
	features := make([]learner.Feature, 0, 5*len(words)+blanks+1)
	add := func(hash uint32, value float32) {
		features = append(features, learner.Feature{Hash: hash, Value: value})
	}
	for blank := range uint32(blanks) {
		add(blank, blankValue)
	}
	add(uint32(blanks+min(len(words), storyLength)/lengthStep), 1)
	before, governor, governedTo := pause, uint32(0), -1
	for i, word := range words {
		add(learner.Hash(2, word[:min(len(word), rootBytes)]), 1)
		add(learner.Hash(3, before, word), 1)
		if i > 1 {
			add(learner.Hash(4, words[i-2], word), 1)
		}
		if word == pause {
			governedTo = -1
		}
		governed, by, phrase := i <= governedTo, governor, uint32(0)
		for _, next := range words[i:min(i+longestPhrase, len(words))] {
			phrase = learner.Hash(phrase, next)
			for _, sign := range phrases[phrase] {
				if reach[sign] > 0 {
					governor, governedTo = sign, i+reach[sign]
				} else if governed {
					sign ^= by
				}
				add(sign, signValue)
				add(learner.Hash(sign, before), 1)
			}
		}
		before = word
	}
	slices.SortFunc(features, func(a, b learner.Feature) int { return cmp.Compare(a.Hash, b.Hash) })
	return slices.Compact(features)
}

// tellsOfCheck reports whether a text tells of a check that exposed nothing. To be sure is not to have checked.
func tellsOfCheck(text string, features []learner.Feature) bool {
	exposed, verified := learner.Feature{Hash: learner.Hash(1, "exposed"), Value: signValue}, learner.Feature{Hash: learner.Hash(1, "verified"), Value: signValue}
	acts := []string{"check", "verify", "call", "called", "met", "asked", "walked", "into"}
	acted := slices.ContainsFunc(wordsOf(text), func(word string) bool { return slices.Contains(acts, word) })
	return !slices.Contains(features, exposed) && (acted || slices.Contains(features, verified))
}
