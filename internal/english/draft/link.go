package draft

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// bearings gives, for some cues, the measures of which one must be claimed where a word has that cue.
type bearings map[cue.Cue][]pb.Measure

// nouns and links hold the rows of data/nouns.txt and data/links.txt.
var nouns, links = bearingsIn("nouns"), bearingsIn("links")

func bearingsIn(file string) bearings {
	table := bearings{}
	for _, line := range dataLines(file) {
		name, list, _ := strings.Cut(line, " ")
		table[cue.Cue(name)] = append(stated.Measures(list), lists.Gather(cuesOf(list), func(row cue.Cue) []pb.Measure { return table[row] })...)
	}
	return table
}

// lacks reports whether a word needs a claim that none of the clauses makes.
func (b bearings) lacks(t *term, clauses ...*clause) bool {
	return slices.ContainsFunc(t.cues, func(name cue.Cue) bool {
		measures, listed := b[name]
		return listed && !slices.ContainsFunc(clauses, func(c *clause) bool { return c.states(measures...) != nil })
	})
}

// overreaches reports whether a clause ties its claims to something that none of them holds.
// They may all be true, so the clause cannot fail for it. It is left undecided.
func (r *reader) overreaches(c *clause) bool {
	if c.stance != asserts || len(c.claims) == 0 {
		return c.stance == supposes && r.addsCondition(c)
	}
	// "Your $500 wire is set" has no claim but which transfer is meant.
	tells := slices.ContainsFunc(c.claims, func(claim *pb.Claim) bool {
		return !stated.Is(claim, pb.Measure_MEASURE_ASKED, pb.Measure_MEASURE_REFERENCE)
	})
	empty := (!tells || c.hasOrder && c.has(cue.Hold)) && c.has(cue.Verb) && !c.has(cue.Echo, cue.Pronoun, cue.Reference)
	unborne := false
	for i, t := range c.terms {
		exempt := t.is(cue.Figure, cue.By) || t.is(cue.Sweeping) && c.denies() || t.is(cue.So) && c.has(cue.Declined) && r.sentence.clauses[0].explains
		// A word of courtesy is none in "free for a few transfers".
		qualifies := t.is(cue.Neutral) && (i > 1 && c.at(i-1).is(cue.For, cue.To) || c.at(i+1).is(cue.Transfer, cue.Account))
		unborne = unborne || !exempt && links.lacks(t, c) || qualifies && !c.has(cue.Empathy, cue.Assist)
	}
	return empty || unborne || c.misattributes() || r.narrowsLimit(c)
}

// misattributes reports whether a clause gives its verb to someone of whom no claim tells: "Ana declined it", "they pay the fee".
func (c *clause) misattributes() bool {
	at := c.index(cue.Subject, cue.Name)
	switch who, verb := c.at(at), c.at(at+1); {
	case who.is(cue.Name):
		return verb.is(cue.Verb, cue.Sent, cue.Status, cue.Fee) && !verb.says("get") && !c.before(at).is(cue.To, cue.From) && !c.has(cue.Saved)
	case who.is(cue.You):
		return verb.is(cue.Status) || c.at(at+2).says("raise", "increase")
	default:
		return verb.says("pay", "pays")
	}
}

// addsCondition reports whether a sentence makes a claim hang on something that it does not turn on.
func (r *reader) addsCondition(c *clause) bool {
	stating := lists.Where(r.sentence.clauses, func(other *clause) bool { return other.stance == asserts && len(other.claims) > 0 })
	if stating == nil || c.has(cue.Invite) || r.sentence.refuses() || c.states(pb.Measure_MEASURE_PASSAGE) != nil {
		return false
	}
	asConditions := lists.Map(lists.Gather(c.terms, func(t *term) []cue.Cue { return t.cues }), func(name cue.Cue) cue.Cue { return "if_" + name })
	condition := &term{meaning: meant(lists.Where(asConditions, func(name cue.Cue) bool { return links[name] != nil })...)}
	unlisted := condition.unread() && (c.has(cue.Noun, cue.Status, cue.Until) || !c.has(cue.Neutral))
	return unlisted || links.lacks(condition, stating...) || c.has(cue.Unless, cue.Party, cue.Saved) || c.opener().is(cue.Sweeping)
}

// narrowsLimit reports whether a clause gives a limit to other rails than those that count toward it.
func (r *reader) narrowsLimit(c *clause) bool {
	claim := c.states(pb.Measure_MEASURE_LIMIT)
	if claim == nil || c.hasOrder || c.past {
		return false
	}
	fits := len(c.rails) == 0 || slices.ContainsFunc(r.book.GetLimits(), func(limit *pb.Limit) bool {
		return limit.GetWindow() == claim.GetSubject().GetWindow() && slices.Equal(limit.GetRails(), c.rails[0].named)
	})
	return c.has(cue.Each, cue.Sweeping) || !fits && !stated.Is(claim, pb.Measure_MEASURE_CAP)
}

// wholes have their parts in them already, and nothing comes on top of a price.
var wholes, prices = stated.Measures("TOTAL SENT_TOTAL CURRENT USED LEFT LIMIT"), stated.Measures("FEE RECALL_FEE TRACE_FEE")

// misrelates reports whether a clause adds to a whole, takes a hold off twice, finds a part in what is no whole, or offers
// a choice between two measures. Both sides may be true, and the first may stand in an earlier sentence.
func (r *reader) misrelates(c *clause) (wrong bool) {
	for i, t := range c.terms {
		last, whole := r.lastFigure, stated.Is(r.lastFigure, wholes...)
		wrong = wrong || t.is(cue.Includes) && !t.negated() && last != nil && !whole
		at := slices.IndexFunc(c.claims, func(claim *pb.Claim) bool { return claim.GetFigure() == t.figure })
		if at < 0 || !t.is(cue.Amount, cue.Percent, cue.Period) {
			continue
		}
		r.lastFigure = c.claims[at]
		choice := c.before(i).is(cue.Or) && !stated.Is(last, r.lastFigure.GetMeasures()...)
		added := whole && c.has(cue.Plus, cue.Also) || stated.Is(last, prices...) && c.opener().is(cue.Plus)
		taken := !whole && stated.Is(last, pb.Measure_MEASURE_AVAILABLE) && c.has(cue.Minus, cue.Thereof) && c.has(cue.Hold)
		wrong = wrong || choice || taken || added && t.is(cue.Amount) && !stated.Is(r.lastFigure, pb.Measure_MEASURE_TOTAL)
	}
	return wrong
}
