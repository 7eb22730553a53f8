package draft

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// heads are the nouns that say what the figure next to them is.
var heads = []cue.Cue{cue.Limit, cue.Fee, cue.Max, cue.Min, cue.Balance, cue.Hold, cue.Trace, cue.Recall, cue.Service}

// tie gives a figure the words of its own phrase: "$35 international wire fee", "a $600 wire".
func (c *clause) tie(f *figure, taken []bool) {
	end := f.at + 1
	for ; c.at(end).is(cue.Noun, cue.Available, cue.Status) && !c.at(end).is(cue.Figure, cue.Sent, cue.Name, cue.Grammar, cue.Does); end++ {
		if c.terms[f.at:end].has(heads...) && !c.at(end).is(heads...) {
			break
		}
	}
	ahead, before := c.terms[f.at+1:end], c.before(f.at)
	named := c.at(f.at-1).is(cue.Of) && c.at(f.at-2).is(cue.Noun) && !c.at(f.at-2).is(cue.Figure) // "A limit of $500".
	whole := before.is(cue.Your, cue.Of) && c.terms[max(f.at-3, 0):f.at].has(cue.Of) && c.terms[:f.at].has(f.kind()) && !named
	switch {
	case f.is(cue.Zero), f.is(cue.Count) && !whole:
		return
	case ahead.has(heads...):
		f.own = append(f.own, ahead...)
	case whole: // "$300 of your $500".
		f.gain(cue.Whole)
		f.own = append(f.own, ahead...)
	case c.isDifference(f):
		f.gain(cue.Excess)
		end = f.at
	case ahead.has(cue.Transfer) && !ahead.has(cue.Rate, cue.Plural), named && c.at(f.at-2).is(cue.Transfer), c.isOrderAmount(f):
		f.gain(cue.Order, cue.Money)
		end = f.at
	default:
		return
	}
	f.tied = true
	for i := f.at; i < end; i++ {
		taken[i] = true
	}
}

// isDifference recognizes "$500 short", "over by $500", "costs $10 more" and "the other $500 tomorrow".
func (c *clause) isDifference(f *figure) bool {
	before, next := c.before(f.at), c.at(f.at+1)
	led := before.is(cue.By) && c.has(cue.Over, cue.Short, cue.Raise)
	followed := next.is(cue.Over, cue.Short) || next.says("under", "below") || next.says("more") && before.is(cue.Fee)
	remainder := c.at(f.at-1).says("remaining", "other") && next.is(cue.Date)
	return led || followed && !before.is(cue.Send) || remainder
}

// isOrderAmount recognizes "send $500", "the fee on $500", "$500 to Peru" and "$500 is over the limit".
func (c *clause) isOrderAmount(f *figure) bool {
	before, next := c.before(f.at), c.at(f.at+1)
	switch {
	case f.qualifier == pb.Qualifier_QUALIFIER_UP_TO, next.is(cue.Rate, cue.PerTransfer, cue.More, cue.Left), c.past:
		return false
	case before.is(cue.Send, cue.Name) && !before.is(cue.Fee), c.at(f.at - 1).says("on"):
		return true
	case next.is(cue.To, cue.By) && c.at(f.at+2).is(cue.Name, cue.Place, cue.Rail):
		return !c.terms[:f.at].has(cue.Fee, cue.Max)
	}
	rest := c.terms[f.at+1:]
	verb := rest.index(cue.Within, cue.Over, cue.Short, cue.Send, cue.Sent, cue.Go, cue.Allowed)
	isSubject := !c.terms[:f.at].has(cue.Noun) && next.is(cue.Verb, cue.Within, cue.Over, cue.Allowed)
	return isSubject && verb >= 0 && !rest[:verb].has(cue.Noun, cue.Left, cue.Available)
}

// zeroable are the cues whose denial is a figure: "no fee", "nothing is on hold".
var zeroable = []cue.Cue{cue.Fee, cue.Hold, cue.Cutoff, cue.Max, cue.Min, cue.Used, cue.Left, cue.Saved}

// findZeros turns "free", "no fee" and "Holds: none" into figures.
func (c *clause) findZeros() {
	for i, t := range c.terms {
		var cues []cue.Cue
		switch denied := c.deniedBy(i); {
		case t.is(cue.Free):
			cues = []cue.Cue{cue.Amount, cue.Free}
		case t.is(cue.Unheld):
			cues = []cue.Cue{cue.Amount, cue.Hold}
		case t.is(cue.Unused) && c.has(cue.Limit) && len(c.all(cue.Daily, cue.Monthly)) == 1 && !c.has(cue.Of, cue.Not):
			cues = []cue.Cue{cue.Amount, cue.Used}
		case denied.is(cue.Cutoff):
			cues = []cue.Cue{cue.Clock}
		case denied.is(cue.Saved):
			cues = []cue.Cue{cue.Count}
		case denied != nil:
			cues = []cue.Cue{cue.Amount}
		default:
			continue
		}
		t.figure = &pb.Figure{Kind: stated.None}
		t.become(append([]cue.Cue{cue.Figure}, append(cues, cue.Zero)...)...)
		for _, other := range lists.Where(c.terms, func(other *term) bool { return other.negator == t }) {
			other.negator = nil
		}
	}
}

// deniedBy returns the term of which a negator says that there is none, or nil.
func (c *clause) deniedBy(at int) *term {
	t, rest := c.terms[at], c.terms[at+1:]
	// In "$500 that is not on hold" the "not" says which money is meant.
	relative := t.says("not") && c.at(at-2).says("that", "which") && c.at(at-3).is(cue.Amount, cue.Money)
	deniesVerb := t.says("neither", "never") || c.forbids() || rest.has(cue.Can, cue.Counts, cue.Covers, cue.Refund, cue.Release)
	if !t.is(cue.Not) || relative || deniesVerb || c.stance == refuses {
		return nil
	}
	next := slices.IndexFunc(rest, func(t *term) bool { return !t.is(cue.Grammar, cue.Money, cue.PerTransfer) })
	switch head := rest.at(next); {
	case head.is(zeroable...) && !head.is(cue.Leave) && !rest.around(next+1, 0, 1).has(cue.Amount, cue.Percent):
		return head
	case t.is(cue.None) && (next < 0 || c.at(at-1).is(cue.Fee)):
		return c.terms[:at].find(zeroable...)
	}
	return nil
}
