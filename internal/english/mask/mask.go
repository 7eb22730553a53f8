// Package mask hides the account numbers, card numbers, tax IDs and secrets that people type.
package mask

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// cover is a letter, so that a masked number is still an unexplained word to the checks.
// Asterisks would pass for Markdown and vanish.
const cover = 'X'

// Text returns s with each sensitive value overwritten by Xs. The result has the same length in
// bytes, so a span of it fits s too. Amounts, dates, references, phone and routing numbers and "ending in 1234"
// are left alone, because the checks must read them.
func Text(s string) string {
	tokens := scan(s)
	hideIBANs(tokens)
	hidePasswords(tokens)
	hideNumbers(tokens)
	hideSpread(tokens)
	hideSecurityCodes(tokens)
	showRoutingNumbers(tokens)

	var masked []byte
	for _, t := range tokens {
		if !t.hidden {
			continue
		}
		if masked == nil {
			masked = []byte(s)
		}
		for i := range len(t.text) {
			masked[t.start+i] = cover
		}
	}
	if masked == nil {
		return s
	}
	return string(masked)
}

type class uint8

const (
	letters class = iota
	digits
	space
	symbol
)

// token is a run of letters, digits or spaces, or one other character.
type token struct {
	text   string
	start  int
	class  class
	hidden bool
}

func (t token) length() int { return utf8.RuneCountInString(t.text) }

func (t token) is(word string) bool { return strings.EqualFold(t.text, word) }

func (t token) in(words map[string]bool) bool {
	return (t.class == letters || t.class == symbol) && words[strings.ToLower(t.text)]
}

func scan(s string) []token {
	tokens := make([]token, 0, utf8.RuneCountInString(s))
	for start := 0; start < len(s); {
		r, size := utf8.DecodeRuneInString(s[start:])
		kind, end := classOf(r), start+size
		for kind != symbol && end < len(s) {
			if r, size = utf8.DecodeRuneInString(s[end:]); classOf(r) != kind {
				break
			}
			end += size
		}
		tokens = append(tokens, token{text: s[start:end], start: start, class: kind})
		start = end
	}
	return tokens
}

func classOf(r rune) class {
	switch {
	case unicode.IsDigit(r):
		return digits
	case unicode.IsLetter(r):
		return letters
	case unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
		return space
	}
	return symbol
}

// at returns the token at i, and beyond either end a space.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{class: space}
	}
	return tokens[i]
}

// hide marks the letters and digits of tokens, and keeps what separates them.
func hide(tokens []token) {
	for i := range tokens {
		if tokens[i].class == letters || tokens[i].class == digits {
			tokens[i].hidden = true
		}
	}
}

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}
