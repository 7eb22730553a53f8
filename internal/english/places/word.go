package places

import (
	"slices"
	"strings"
	"unicode"

	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// word is a token that is not punctuation, so that "Port-au-Prince" matches however it is typed.
type word struct {
	text string
	// typed is the word as it was written.
	typed string
	token int
	// shouted says that the whole text is in capitals, which then tell nothing.
	shouted, afterMark, capital bool
}

func wordsOf(tokens []lex.Token) []word {
	words := make([]word, 0, len(tokens))
	shouted := !slices.ContainsFunc(tokens, func(t lex.Token) bool { return strings.ContainsFunc(t.Text, unicode.IsLower) })
	for i, token := range tokens {
		w := word{text: unmixed(strings.ReplaceAll(token.Norm, "'", "")), typed: token.Text, token: i, capital: token.Capitalised(), shouted: shouted, afterMark: i > 0 && tokens[i-1].Kind == lex.Mark}
		switch {
		case token.Norm == "&":
			w.text = "and"
		case token.Norm == "st":
			w.text = "saint"
		case token.Kind == lex.Mark || token.Kind == lex.Break || token.Norm == "'s" || w.text == "":
			continue
		}
		words = append(words, w)
	}
	return words
}

// key is the form in which a name is looked up.
func key(name string) string {
	// Most names are plain, and there are ten thousand to load.
	if !strings.ContainsFunc(name, func(r rune) bool { return r != ' ' && (r < 'A' || r > 'z') }) {
		return strings.ToLower(strings.TrimSpace(name))
	}
	return join(wordsOf(lex.Tokens(name)))
}

func join(words []word) string {
	return strings.Join(lists.Map(words, func(w word) string { return w.text }), " ")
}

// asLatin replaces the Cyrillic and Greek letters that look like Latin ones.
var asLatin = strings.NewReplacer(
	"а", "a", "в", "b", "с", "c", "е", "e", "н", "h", "і", "i", "ј", "j", "к", "k", "м", "m", "о", "o", "р", "p", "ѕ", "s", "т", "t", "у", "y", "х", "x",
	"α", "a", "β", "b", "ε", "e", "ι", "i", "κ", "k", "ο", "o", "ρ", "p", "τ", "t", "υ", "u",
)

// unmixed spells a word in Latin letters alone, if it mixes them with look-alikes.
func unmixed(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > 'z' }) && strings.ContainsFunc(text, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return asLatin.Replace(text)
	}
	return text
}
