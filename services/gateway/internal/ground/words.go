package ground

import (
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
)

// text is one message or answer, which code has read for itself. Figures and places are read in the
// whole text and not in a quotation, so that quoting "15" of "15k" changes nothing.
type text struct {
	raw    string
	tokens []lex.Token
	values []lex.Value
	names  []known.Name
	places []places.Mention
	// keys are the words and numbers in the form in which they are compared, and at gives the token of each.
	keys []string
	at   []int
}

func readText(raw string, ev *pb.Evidence, now time.Time) *text {
	t := &text{raw: raw, tokens: lex.Tokens(raw)}
	t.names, t.places = known.Find(t.tokens, ev), places.Find(t.tokens)
	t.values = known.Values(t.tokens, t.names, now)
	t.keys, t.at = keysOf(t.tokens)
	return t
}

func keysOf(tokens []lex.Token) (keys []string, at []int) {
	for i, token := range tokens {
		if token.Kind != lex.Mark && token.Kind != lex.Break {
			keys, at = append(keys, strings.ReplaceAll(token.Norm, ",", "")), append(at, i)
		}
	}
	return keys, at
}

func keysIn(words string) []string {
	keys, _ := keysOf(lex.Tokens(words))
	return keys
}

// find returns each place where the text has those words, whatever their case and punctuation.
func (t *text) find(words string) (found spans) {
	keys := keysIn(words)
	for i := 0; len(keys) > 0 && i+len(keys) <= len(t.keys); i++ {
		if slices.Equal(t.keys[i:i+len(keys)], keys) {
			found = append(found, span{t, t.at[i], t.at[i+len(keys)-1] + 1})
		}
	}
	return found
}

// span is tokens[from:to] of a text.
type span struct {
	*text
	from, to int
}

func (s span) touches(from, to int) bool { return s.from < to && from < s.to }

// spans are where some quotations stand.
type spans []span

// typed gives the first of them as the customer typed it, so that no word of a model's reaches an answer.
func (all spans) typed() string {
	if len(all) == 0 {
		return ""
	}
	s := all[0]
	from := s.from
	if from > 0 && s.tokens[from].Glued && s.tokens[from-1].Kind == lex.Mark { // The sign of "$500".
		from--
	}
	return s.raw[s.tokens[from].Start:s.tokens[s.to-1].End]
}

func (all spans) overlap(others spans) bool {
	return slices.ContainsFunc(all, func(a span) bool {
		return slices.ContainsFunc(others, func(b span) bool { return a.text == b.text && a.touches(b.from, b.to) })
	})
}

func (all spans) in(t *text) bool {
	return slices.ContainsFunc(all, func(s span) bool { return s.text == t })
}

func (all spans) values(kinds ...lex.ValueKind) (values []lex.Value) {
	for _, s := range all {
		for _, value := range s.values {
			if s.touches(value.From, value.To) && slices.Contains(kinds, value.Kind) {
				values = append(values, value)
			}
		}
	}
	return values
}

// only returns the value of one of those kinds that is all that the words say.
func (all spans) only(kinds ...lex.ValueKind) (lex.Value, bool) {
	values := all.values(kinds...)
	if len(all) != 1 || len(values) != 1 || values[0].From > all[0].from || values[0].To < all[0].to {
		return lex.Value{}, false
	}
	return values[0], true
}

func (all spans) places() (mentions []places.Mention) {
	for _, s := range all {
		for _, mention := range s.places {
			if s.touches(mention.From, mention.To) {
				mentions = append(mentions, mention)
			}
		}
	}
	return mentions
}

// rails lists the rails that the words name, or nothing when they name only a family or none.
func (all spans) rails() (ids []string) {
	for _, s := range all {
		for _, name := range s.names {
			if name.Kind == known.Rail && !name.Family && s.touches(name.From, name.To) {
				ids = append(ids, name.IDs...)
			}
		}
	}
	return ids
}

func (all spans) words() (words []string) {
	for _, s := range all {
		keys, _ := keysOf(s.tokens[s.from:s.to])
		words = append(words, keys...)
	}
	return words
}

// locate finds each quotation in the newest text that has it.
func (g *grounder) locate(quotations ...string) spans { return locateIn(g.texts, quotations) }

// locateIn finds each quotation in the first text that has it. It returns nothing unless all are found.
func locateIn(texts []*text, quotations []string) (found spans) {
	for _, quotation := range quotations {
		var here spans
		for i := 0; i < len(texts) && here == nil; i++ {
			here = texts[i].find(quotation)
		}
		if here == nil {
			return nil
		}
		found = append(found, here...)
	}
	return found
}
