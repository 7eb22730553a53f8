// Package known finds in a text what the evidence has a name for: references, payees, rails and tiers.
// The readers of questions and of drafts share it, so that both take the same words for the same thing.
package known

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Kind is what a name stands for.
type Kind uint8

// The kinds of name.
const (
	Reference Kind = iota + 1
	Payee
	Rail
	Tier
)

// Name is tokens[From:To].
type Name struct {
	Kind     Kind
	From, To int
	// IDs holds a reference or a payee's name as the evidence spells it, or the IDs of rails or of a tier.
	IDs []string
	// Family marks a word for several rails, such as "wire", which other words may narrow.
	Family bool
}

// Find returns the names in a text, in order. Where two overlap, the first and then the longest is kept.
func Find(tokens []lex.Token, ev *pb.Evidence) []Name {
	book, text := namesIn(ev.GetRulebook()), lex.Norms(tokens)
	found := slices.Concat(references(tokens, ev.GetSnapshot()), payees(ev.GetSnapshot()).find(Payee, text), book.findRails(tokens), book.findTiers(tokens, text))
	slices.SortStableFunc(found, func(a, b Name) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	end := 0
	return slices.DeleteFunc(found, func(name Name) bool {
		overlaps := name.From < end
		if !overlaps {
			end = name.To
		}
		return overlaps
	})
}

// Values is lex.Values, except that the references among the names are references whatever their form,
// and that the digits of a payee's name are no figure.
func Values(tokens []lex.Token, names []Name, now time.Time) []lex.Value {
	var own []lex.Value
	hidden := slices.Clone(tokens)
	for _, name := range names {
		if name.Kind == Reference {
			own = append(own, lex.Value{Kind: lex.Reference, From: name.From, To: name.To, Text: name.IDs[0]})
		}
		if name.Kind == Reference || name.Kind == Payee {
			clear(hidden[name.From:name.To])
		}
	}
	values := append(lex.Values(hidden, now), own...)
	slices.SortFunc(values, func(a, b lex.Value) int { return a.From - b.From })
	return values
}

// longestReference bounds a reference, in tokens. A UUID may have over twenty.
const longestReference = 32

// references finds the snapshot's, in any case and with or without their dashes.
func references(tokens []lex.Token, snapshot *pb.Snapshot) []Name {
	held, longest, initials := make(map[string]string, len(snapshot.GetTransfers())), 0, []byte(nil)
	for _, made := range snapshot.GetTransfers() {
		key := bare(made.GetReference())
		held[key], longest, initials = made.GetReference(), max(longest, len(key)), lists.Union(initials, lists.At([]byte(key), 0))
	}
	var found []Name
	for from, first := range tokens {
		if before := lex.At(tokens, from-1); first.Norm == "" || !slices.Contains(initials, first.Norm[0]) ||
			first.Glued && !before.IsMark(`(["'#:/*,`+"`") && before.Kind != lex.Break {
			continue
		}
		typed := ""
		for to := from + 1; to <= min(len(tokens), from+longestReference) && !strings.ContainsAny(tokens[to-1].Text, ",$"); to++ {
			typed += bare(tokens[to-1].Norm)
			next := lex.At(tokens, to)
			ends := !next.Glued || next.Kind != lex.Word && next.Kind != lex.Digits || next.Norm == "'s"
			if reference := held[typed]; reference != "" && ends && tokens[to-1].Kind != lex.Mark && !mayBeAmount(tokens, from, to) {
				found = append(found, Name{Kind: Reference, From: from, To: to, IDs: []string{reference}})
			}
			// Only a prefix may be parted from the rest by a space.
			if len(typed) >= longest || !next.Glued && (to > from+1 || first.Kind != lex.Word) {
				break
			}
		}
	}
	return found
}

// mayBeAmount reports whether a reference of digits alone stands where a sum does.
func mayBeAmount(tokens []lex.Token, from, to int) bool {
	const longestSum = 4
	if to > from+1 || tokens[from].Kind != lex.Digits {
		return false
	}
	called := slices.Contains([]string{"(", "#", ":", "reference", "ref", "number", "transfer", "id"}, lex.At(tokens, from-1).Norm)
	return strings.Contains(tokens[from].Text, ".") || lex.Currency(lex.At(tokens, to).Norm) != "" || !called && len(tokens[from].Text) <= longestSum
}

// bare is a reference's letters and digits.
func bare(reference string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, reference)
}

// payees holds the whole names of saved payees and of counterparties.
func payees(snapshot *pb.Snapshot) phrases {
	names := phrases{}
	all := append(lists.Map(snapshot.GetPayees(), (*pb.Payee).GetName), lists.Map(snapshot.GetTransfers(), (*pb.Transfer).GetCounterparty)...)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(all))) {
		names.add(lex.Norms(lex.Tokens(strings.TrimRight(name, ". "))), name)
	}
	return names
}

// findTiers leaves out the "business" of "business day" and the "plus" of "$5 plus fees".
func (b *bookNames) findTiers(tokens []lex.Token, text []string) []Name {
	return slices.DeleteFunc(b.tiers.find(Tier, text), func(name Name) bool {
		next := name.To
		if lex.At(tokens, next).Norm == "-" {
			next++
		}
		return slices.Contains([]string{"day", "days", "hour", "hours", "week", "partner", "trip"}, lex.At(tokens, next).Norm) ||
			lex.At(tokens, name.From-1).Kind == lex.Digits && tokens[name.From].Text == tokens[name.From].Norm
	})
}

// phrases holds names under their first word.
type phrases map[string][]phrase

type phrase struct{ words, ids []string }

func (p phrases) add(words []string, id string) {
	if len(words) == 0 {
		return
	}
	list := p[words[0]]
	if i := slices.IndexFunc(list, func(other phrase) bool { return slices.Equal(other.words, words) }); i < 0 {
		p[words[0]] = append(list, phrase{words, []string{id}})
	} else {
		list[i].ids = lists.Union(list[i].ids, id)
	}
}

func (p phrases) find(kind Kind, text []string) []Name {
	var found []Name
	for from, word := range text {
		for _, name := range p[word] {
			if to := from + len(name.words); to <= len(text) && slices.Equal(text[from:to], name.words) {
				found = append(found, Name{Kind: kind, From: from, To: to, IDs: slices.Clone(name.ids)})
			}
		}
	}
	return found
}
