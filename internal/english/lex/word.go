package lex

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// negated holds the stem of each contraction with "not", under its spelling without an apostrophe.
var negated = map[string]string{
	"cant": "can", "cannot": "can", "wont": "will", "dont": "do", "doesnt": "does", "didnt": "did",
	"isnt": "is", "arent": "are", "wasnt": "was", "werent": "were", "hasnt": "has", "havent": "have", "hadnt": "had",
	"couldnt": "could", "wouldnt": "would", "shouldnt": "should", "mustnt": "must", "neednt": "need", "aint": "is",
}

var clitics = map[string]string{"re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am", "s": "'s"}

// appendToken adds a token, as two if it is a contraction.
func appendToken(tokens []Token, word Token) []Token {
	plain := strings.IndexByte(word.Norm, '.') < 0 && strings.IndexByte(word.Norm, '\'') < 0
	if word.Kind != Word || plain && !strings.HasSuffix(word.Norm, "t") {
		return append(tokens, word)
	}
	word.Norm = strings.ReplaceAll(word.Norm, ".", "")
	stem, clitic, _ := strings.Cut(word.Norm, "'")
	first, second, cut := stem, "", 0
	if verb, ok := negated[stem+clitic]; ok {
		first, second, cut = verb, "not", strings.LastIndexAny(word.Text, "nN")
	} else if clitic != "" {
		second, cut = clitics[clitic], strings.LastIndexAny(word.Text, "'’")
	}
	if second == "" || cut <= 0 {
		return append(tokens, word)
	}
	return append(tokens,
		Token{Kind: Word, Glued: word.Glued, Text: word.Text[:cut], Norm: first, Start: word.Start, End: word.Start + cut},
		Token{Kind: Word, Glued: true, Text: word.Text[cut:], Norm: second, Start: word.Start + cut, End: word.End})
}

// Stem gives what the forms of a folded word share, by the Snowball rules: "collects" and "collected" are "collect".
func Stem(word string) string {
	if len(word) <= 2 { // The rules leave these alone.
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}
