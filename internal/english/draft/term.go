package draft

import (
	"fmt"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// term is one unit of meaning in a text: a phrase, a figure, a name or an unknown word.
type term struct {
	meaning
	// word is the first token, folded.
	word       string
	start, end int
	// capital says that it starts with a capital letter, and dashed that a dash stands before it.
	capital, dashed bool
	// figure holds a name as it was written; item is then the payee that is closest to it.
	figure    *pb.Figure
	value     *lex.Value
	qualifier pb.Qualifier
	place     *pb.Place

	// negator is the "not" in whose scope the term stands.
	negator *term
	// claimed says that a claim or an act accounts for the term.
	claimed bool
}

// is reports whether the term has any of the cues. A nil term has none.
func (t *term) is(cues ...cue.Cue) bool { return t != nil && t.meaning.is(cues...) }

// unread reports whether the term is a word that is in no list.
func (t *term) unread() bool { return t != nil && t.cues == nil }

// says reports whether the term starts with any of the words.
func (t *term) says(words ...string) bool { return t != nil && slices.Contains(words, t.word) }

func (t *term) negated() bool { return t != nil && t.negator != nil }

func (t *term) span() *pb.Span { return terms{t}.span() }

// terms is a stretch of text.
type terms []*term

// at returns nil beyond either end.
func (ts terms) at(i int) *term { return lists.At(ts, i) }

func (ts terms) index(cues ...cue.Cue) int {
	marks := marksOf(cues)
	for i, t := range ts {
		if t.marks&marks != 0 && t.is(cues...) {
			return i
		}
	}
	return -1
}

func (ts terms) find(cues ...cue.Cue) *term { return ts.at(ts.index(cues...)) }

func (ts terms) has(cues ...cue.Cue) bool { return ts.index(cues...) >= 0 }

func (ts terms) all(cues ...cue.Cue) terms {
	return lists.Where(ts, func(t *term) bool { return t.is(cues...) })
}

// around returns the terms from so many before i to so many after it.
func (ts terms) around(i, before, after int) terms {
	return ts[min(max(i-before, 0), len(ts)):min(i+after+1, len(ts))]
}

func (ts terms) hasUnread() bool { return slices.ContainsFunc(ts, (*term).unread) }

func (ts terms) last() *term { return ts.at(len(ts) - 1) }

// before returns the nearest term before i that is not a filler or an article.
func (ts terms) before(i int) *term {
	for ts.at(i-1).is(cue.Filler, cue.Article) && !ts.at(i-1).is(cue.Your, cue.Be) {
		i--
	}
	return ts.at(i - 1)
}

// markClaimed says that a claim accounts for the terms with any of the cues.
func (ts terms) markClaimed(cues ...cue.Cue) {
	for _, t := range ts {
		t.claimed = t.claimed || t.is(cues...)
	}
}

// span reaches from the first term to the last, leaving out the joints that it begins with.
func (ts terms) span() *pb.Span {
	inner := ts
	for len(inner) > 1 && inner[0].is(cue.SoftJoint, cue.HardJoint) {
		inner = inner[1:]
	}
	return &pb.Span{Start: int32(inner[0].start), End: int32(inner.last().end)}
}

// enumWords gives, for some cues, the names of the values of an enum that their words may mean.
type enumWords map[cue.Cue][]string

func (e enumWords) of(t *term) []string {
	return e[lists.Find(t.cues, func(c cue.Cue) bool { return e[c] != nil })]
}

func enumNames[E fmt.Stringer](values ...E) []string { return lists.Map(values, E.String) }
