// Package wording turns a customer's message into plain words: shorthand spelled out, slips mended,
// and values, places and payees' names marked. All that it knows of English is in the files under data/.
package wording

import (
	"cmp"
	"embed"
	"strings"

	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/spelling"
)

//go:embed data
var data embed.FS

// Lexicon holds the known words and phrases. Once it has learned its examples it is safe for concurrent use.
type Lexicon struct {
	spellings map[string]string
	// concepts gives a word's concept, with "@" before it.
	concepts map[string]string
	// phrases holds those of every cue, under their first word or concept, and bits each cue's place in a set, from 1.
	phrases map[string][]phrase
	bits    map[cue.Cue]int
	trades  map[string][]string
	// uses counts each known word. The commoner of two corrections wins.
	uses map[string]int
	// taught holds the stems of the concepts in each topic's examples.
	taught map[[2]string]bool
	// byInitial holds the words that a slip may be mended to.
	byInitial map[byte][]string
}

type phrase struct {
	bit   int
	words []string
}

// NewLexicon loads the built-in word lists.
func NewLexicon() *Lexicon {
	l := &Lexicon{
		spellings: map[string]string{},
		concepts:  map[string]string{}, phrases: map[string][]phrase{}, bits: map[cue.Cue]int{},
		trades: map[string][]string{}, uses: map[string]int{}, taught: map[[2]string]bool{}, byInitial: map[byte][]string{},
	}
	load("spellings", func(meant, typed string) { l.spellings[typed] = meant })
	load("concepts", func(concept, word string) {
		l.concepts[word] = "@" + concept
		l.learn(word)
	})
	load("cues", func(name, text string) { l.addPhrase(cue.Cue(name), strings.Fields(text)) })
	load("trades", func(trade, word string) {
		l.trades[trade] = append(l.trades[trade], word)
		l.learn(trade)
	})
	return l
}

func (l *Lexicon) addPhrase(c cue.Cue, words []string) {
	l.bits[c] = cmp.Or(l.bits[c], len(l.bits)+1)
	l.phrases[words[0]] = append(l.phrases[words[0]], phrase{l.bits[c], words})
	for _, word := range words {
		l.learn(word)
	}
}

func (l *Lexicon) learn(word string) {
	if l.uses[word]++; l.uses[word] == 1 && len(word) > 3 {
		l.byInitial[word[0]] = append(l.byInitial[word[0]], word)
	}
}

// mend returns the commonest known word that is one slip from an unknown one, or "".
func (l *Lexicon) mend(typed string) string {
	best := ""
	if len(typed) < 3 {
		return best
	}
	for _, word := range l.byInitial[typed[0]] {
		slip := spelling.OneSlip(word, typed)
		// One changed letter turns most short words into other words.
		if slip && len(typed) < 6 {
			slip = spelling.Shuffled(word, typed) || len(typed) < len(word) && (len(typed) > 3 || typed[2] == word[3])
		}
		if slip && l.uses[word] > l.uses[best] {
			best = word
		}
	}
	return best
}

// Trade returns the words that a payee's name may hold when a customer calls it by this word: "dental" for "dentist".
func (l *Lexicon) Trade(word string) []string { return l.trades[word] }

// load passes each item of a data file, with the label of its line.
func load(name string, add func(label, item string)) {
	for label, items := range lex.Lists(data, "data/"+name+".txt") {
		for _, item := range items {
			add(label, item)
		}
	}
}
