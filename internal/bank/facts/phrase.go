package facts

import (
	"slices"
	"strings"
	"unicode"

	"github.com/countersign/countersign/internal/english/lex"
)

// Phrase is the stems and the numbers of a text in order, without case or signs.
type Phrase []string

// PhraseOf reads a text. "TRF-7004", "trf 7004" and "TRF7004" are the same phrase.
func PhraseOf(text string) Phrase {
	var phrase Phrase
	for _, token := range lex.Tokens(text) {
		switch token.Kind {
		case lex.Digits:
			phrase = append(phrase, token.Norm)
		case lex.Link:
			phrase = append(phrase, Address(token.Norm))
		case lex.Word:
			if digits := strings.IndexFunc(token.Norm, unicode.IsDigit); digits > 0 {
				phrase = append(phrase, token.Norm[:digits], token.Norm[digits:])
			} else {
				phrase = append(phrase, lex.Stem(token.Norm))
			}
		}
	}
	return phrase
}

// Address gives a link without what may be left off it.
func Address(link string) string {
	for _, prefix := range [...]string{"https://", "http://", "www."} {
		link = strings.TrimPrefix(link, prefix)
	}
	return strings.TrimSuffix(link, "/")
}

// Has reports whether the words stand together in the phrase.
func (p Phrase) Has(words string) bool {
	part := PhraseOf(words)
	for at := 0; len(part) > 0 && at+len(part) <= len(p); at++ {
		if slices.Equal(p[at:at+len(part)], part) {
			return true
		}
	}
	return false
}

// Keywords returns the distinct words of a phrase, sorted, but for the shortest.
func (p Phrase) Keywords() []string {
	words := slices.DeleteFunc(slices.Clone(p), func(word string) bool { return len(word) < 4 })
	slices.Sort(words)
	return slices.Compact(words)
}
