// Package lex splits English text into tokens and reads the values in it, as people write them:
// amounts, counts, percentages, dates, times of day, periods and references. It takes time linear in the text.
package lex

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/countersign/countersign/internal/platform/lists"
)

// TokenKind is the class of a token.
type TokenKind uint8

// The classes of token.
const (
	// Word starts with a letter and may go on with digits: "wire", "R03".
	Word TokenKind = iota + 1
	// Digits is a run of digits with the commas and points inside it: "18,500.00".
	Digits
	// Mark is one sign of any other kind: "$", "-", "?".
	Mark
	// Break is the end of a line.
	Break
	// Link is a web or e-mail address.
	Link
)

// Token is one word, number or sign.
type Token struct {
	Kind TokenKind
	// Glued says that no space comes before it: the "k" of "15k".
	Glued bool
	// Text is the token as it was typed.
	Text string
	// Norm is in lower case without accents. Contractions are two tokens, spelled out: "can't" is "can" and "not",
	// and "today's" is "today" and "'s". Initials lose their points: "U.S." is "us". Every dash is "-".
	Norm string
	// Start and End are byte offsets into the text.
	Start, End int
}

// IsMark reports whether the token is one of the signs.
func (t *Token) IsMark(signs string) bool { return t.Kind == Mark && strings.Contains(signs, t.Norm) }

// Tokens splits text. Spaces and invisible characters give no token.
func Tokens(text string) []Token {
	tokens := make([]Token, 0, len(text)/4+1)
	for at, last := 0, -1; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r != '\n' && (unicode.IsSpace(r) || invisible(r)) {
			at += size
			continue
		}
		kind, end := scan(text, at, r, size, at != last)
		token := Token{Kind: kind, Glued: at == last, Text: text[at:end], Norm: Fold(text[at:end]), Start: at, End: end}
		tokens = appendToken(tokens, token)
		at, last = end, end
	}
	return tokens
}

// Norms returns the folded form of each token.
func Norms(tokens []Token) []string { return lists.Map(tokens, func(t Token) string { return t.Norm }) }

func scan(text string, at int, r rune, size int, afterSpace bool) (kind TokenKind, end int) {
	if r == '\n' {
		return Break, at + size
	}
	if !unicode.IsLetter(r) && !isDigit(r) {
		return Mark, at + size
	}
	// Trying an address only where one can start keeps the scan linear.
	if afterSpace || strings.IndexByte(`([<*"`+"`\n", text[at-1]) >= 0 {
		if end := linkEnd(text, at); end > at {
			return Link, end
		}
	}
	if isDigit(r) {
		return Digits, at + len(digitRun.FindString(text[at:]))
	}
	if strings.HasPrefix(text[at+1:], ".") && initials.MatchString(text[at:]) {
		return Word, at + len(initials.FindString(text[at:]))
	}
	return Word, beforeFigure(text, at, wordEnd(text, at))
}

// beforeFigure ends a word where a figure is written against it: "USD500", and the "x" of "3x900".
func beforeFigure(text string, at, end int) int {
	letters := strings.IndexFunc(text[at:end], isDigit)
	if letters < 0 || strings.Trim(text[at+letters:end], "0123456789kKmM") != "" {
		return end
	}
	prefix := strings.ToLower(text[at : at+letters])
	if currencies[prefix] != "" || isCurrencyCode(text[at:at+letters]) || prefix == "x" && at > 0 && isDigit(rune(text[at-1])) {
		return at + letters
	}
	return end
}

// The forms of "18,500.00", and of "U.S." and "p.m".
var digitRun, initials = regexp.MustCompile(`^\d+([,.]\d+)*`), regexp.MustCompile(`^[A-Za-z](\.[A-Za-z]\b)+\.?`)

func wordEnd(text string, at int) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == '\'' || r == '’' {
			if next, _ := utf8.DecodeRuneInString(text[at+size:]); !unicode.IsLetter(next) {
				break
			}
		} else if !unicode.IsLetter(r) && !isDigit(r) && !invisible(r) {
			break
		}
		at += size
	}
	return at
}

// linkEnd finds the end of an address, and returns at where there is none.
func linkEnd(text string, at int) int {
	end := at
	for end < len(text) && isASCIILetter(text[end]) {
		end++
	}
	if end == len(text) || text[end] == ' ' {
		return at
	}
	for end < len(text) && text[end] > ' ' && text[end] < utf8.RuneSelf && strings.IndexByte(`()[]<>*"|`+"`", text[end]) < 0 {
		end++
	}
	address := strings.TrimRight(text[at:end], ".,;:!?'")
	host, _, _ := strings.Cut(address, "/")
	dot := strings.LastIndexByte(host, '.')
	if strings.Contains(address, "://") || dot > 0 && (strings.Contains(host, "@") || topLevel[host[dot+1:]]) {
		return at + len(address)
	}
	return at
}

var topLevel = set("com net org gov edu io co app bank info biz ly example help support online site link xyz uk ai dev")

// Fold gives the form in which words are compared: lower case, without accents, with plain dashes and apostrophes.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	// A sign that stands for a whole phrase is kept, so that folding cannot make a text much longer.
	const longestExpansion = 8
	var plain strings.Builder
	for at, r := range text {
		if parts := norm.NFKD.PropertiesString(text[at:]).Decomposition(); parts != nil && len(parts) <= longestExpansion {
			plain.Write(parts)
		} else {
			plain.WriteRune(r)
		}
	}
	return strings.Map(func(r rune) rune {
		switch {
		case invisible(r):
			return -1
		case r == '’' || r == '‘':
			return '\''
		case unicode.Is(unicode.Pd, r) || r == '−':
			return '-'
		}
		return unicode.ToLower(r)
	}, plain.String())
}

func invisible(r rune) bool { return r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isASCIILetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// Capitalised reports whether the token is a word that starts with a capital letter.
func (t *Token) Capitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.Text)
	return t.Kind == Word && unicode.IsUpper(first)
}

// At returns the zero Token beyond either end of the text.
func At(tokens []Token, i int) *Token {
	if i < 0 || i >= len(tokens) {
		return &noToken
	}
	return &tokens[i]
}

var noToken Token
