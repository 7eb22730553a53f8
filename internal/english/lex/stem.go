package lex

import (
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Stem gives what the forms of a folded word share, by the Snowball rules: "collects" and "collected" are "collect".
func Stem(word string) string {
	if len(word) <= 2 { // The rules leave these alone.
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}
