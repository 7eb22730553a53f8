package known

import (
	"cmp"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/lex"
)

// railWords gives the one word by which the forms and synonyms in a rail's name are compared.
var railWords = func() map[string]string {
	same := map[string]string{}
	for group := range strings.SplitSeq("wire wires wired wiring, ach achs ached eft, transfer transfers payment payments, "+
		"instant instants instantly immediate realtime rtp fednow, standard regular normal ordinary plain slow std reg, "+
		"international intl overseas foreign, domestic local", ", ") {
		for word := range strings.FieldsSeq(group) {
			same[word] = strings.Fields(group)[0]
		}
	}
	return same
}()

// afterQualifier holds the words before which a lone "standard" is a rail, and not an adjective as in "my regular supplier".
var afterQualifier = strings.Fields("transfer way option method standard one or and versus vs instead then please today tomorrow to for " +
	"take takes is would will can speed bank cost costs free okay ok")

// bookNames are a rulebook's names for its rails and tiers.
type bookNames struct{ rails, qualifiers, families, tiers phrases }

// recentBooks covers the versions that can be in use at once. lru.New fails only for a size below one.
var recentBooks, _ = lru.New[*pb.Rulebook, *bookNames](16)

func namesIn(book *pb.Rulebook) *bookNames {
	if b, ok := recentBooks.Get(book); ok {
		return b
	}
	b := &bookNames{phrases{}, phrases{}, phrases{}, phrases{}}
	for _, rail := range book.GetRails() {
		family, _ := plain(lex.Tokens(rail.GetFamily()))
		b.families.add(family, rail.GetId())
		for _, name := range append([]string{rail.GetName()}, rail.GetAliases()...) {
			whole, _ := plain(lex.Tokens(name))
			b.rails.add(whole, rail.GetId())
			b.qualifiers.add(qualifier(whole, family), rail.GetId())
		}
	}
	for _, tier := range book.GetTiers() {
		for _, name := range append([]string{tier.GetName()}, tier.GetAliases()...) {
			b.tiers.add(lex.Norms(lex.Tokens(name)), tier.GetId())
		}
	}
	recentBooks.Add(book, b)
	return b
}

// findRails finds a rail by its name, an alias, or the word that sets it apart from its siblings, and a family by its word.
func (b *bookNames) findRails(tokens []lex.Token) []Name {
	text, places := plain(tokens)
	found := b.rails.find(Rail, text)
	for _, name := range b.qualifiers.find(Rail, text) {
		end := places[name.To-1] + 1
		next := lex.At(tokens, end)
		ofAnother := name.To < len(text) && b.families[text[name.To]] != nil && next.Kind == lex.Word
		alone := (next.Kind != lex.Word || slices.Contains(afterQualifier, text[name.To])) && lex.At(tokens, places[name.From]-1).Norm != "too"
		// "Same day" alone says when, and not how.
		if !ofAnother && text[name.To-1] != "day" && (alone || text[name.From] != "standard") {
			found = append(found, name)
		}
	}
	for _, name := range b.families.find(Rail, text) {
		name.Family = len(name.IDs) > 1
		found = append(found, name)
	}
	for i, name := range found {
		found[i].From, found[i].To = places[name.From], places[name.To-1]+1
	}
	return found
}

// qualifier returns the "instant" of "instant ACH". A reach is none: "international" is said of more than wires.
func qualifier(name, family []string) []string {
	last := len(name) - 1
	if last < 1 || slices.Contains([]string{"international", "domestic", "global", "us"}, name[0]) {
		return nil
	}
	if slices.Equal(name[last:], family) || name[last] == "transfer" && (name[0] == "instant" || name[0] == "standard") {
		return name[:last]
	}
	return nil
}

// plain returns the tokens as rails' names are compared, without hyphens, and the index of each among the tokens.
func plain(tokens []lex.Token) (text []string, places []int) {
	text, places = make([]string, 0, len(tokens)), make([]int, 0, len(tokens))
	for i, token := range tokens {
		if token.Norm != "" && (token.Norm != "-" || !token.Glued) {
			text, places = append(text, cmp.Or(railWords[token.Norm], token.Norm)), append(places, i)
		}
	}
	return text, places
}
