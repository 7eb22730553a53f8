package draft

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// claim adds a claim that a term makes, with the term's polarity.
func (c *clause) claim(t *term, subject *pb.Subject, measures ...pb.Measure) *pb.Claim {
	claim := &pb.Claim{Span: t.span(), Measures: measures, Subject: subject, Negated: t.negated(), Tentative: c.stance != asserts && c.stance != advises}
	t.claimed = true
	if t.negated() {
		t.negator.claimed, claim.Span.Start = true, int32(min(t.negator.start, t.start))
	}
	c.claims = append(c.claims, claim)
	return claim
}

// claimOneOf adds a claim that the measure is one of the names.
func (c *clause) claimOneOf(t *term, subject *pb.Subject, measure pb.Measure, names ...string) *pb.Claim {
	claim := c.claim(t, subject, measure)
	claim.Figure = &pb.Figure{Kind: stated.Name, Names: names}
	return claim
}

// doubt makes a claim tentative if there is any reason to.
func doubt(claim *pb.Claim, reasons ...bool) {
	claim.Tentative = claim.GetTentative() || slices.Contains(reasons, true)
}

// leaveOpen keeps the clause from passing if there is any reason to.
func (c *clause) leaveOpen(reasons ...bool) { c.open = c.open || slices.Contains(reasons, true) }

// states returns the clause's first claim of any of the measures, or nil.
func (c *clause) states(measures ...pb.Measure) *pb.Claim {
	return lists.Find(c.claims, func(claim *pb.Claim) bool { return stated.Is(claim, measures...) })
}

// claimFigures makes a claim of each figure.
func (r *reader) claimFigures(c *clause, figures []*figure) {
	denied := slices.ContainsFunc(c.claims, (*pb.Claim).GetNegated) || c.stance == refuses
	for _, f := range figures {
		if f.role.measures == nil && f.is(cue.Today) {
			f.claimed = true
			continue
		}
		if f.role.measures == nil {
			f.role.measures, f.guessed = r.guessMeasures(c, f), true
		}
		// A figure is denied only where nothing else in its clause took the "not".
		if denied || f.is(cue.Order) || f.role.family == "law" {
			f.negator = nil
		}
		subjects := r.subjectsOf(c)
		if own := slices.IndexFunc(c.rails, func(m railMention) bool { return f.tied && slices.Contains(f.own, c.at(m.at)) }); own >= 0 {
			subjects = subjects[own : own+1] // "The $25 wire fee" names its own.
		}
		for _, subject := range subjects {
			r.claimFigure(c, f, subject)
		}
	}
}

// guessMeasures reads a figure that has no cue as the customer's own, or as what its clause or the question suggests.
func (r *reader) guessMeasures(c *clause, f *figure) []pb.Measure {
	possessed := c.has(cue.Have) && c.has(cue.You)
	asked := slices.ContainsFunc(r.asked.figures, func(given *pb.Figure) bool { return given.GetNumber() == f.figure.GetNumber() })
	if f.is(cue.Amount) && asked && !possessed && !f.negated() {
		return []pb.Measure{pb.Measure_MEASURE_ASKED}
	}
	// The row of data/roles.txt for a guess is the last resort.
	for _, context := range [...]terms{lists.Where(c.terms, func(t *term) bool { return !t.is(cue.Whole) }), r.asked.terms, {{meaning: meant(cue.Guess)}}} {
		guess := &figure{term: f.term, own: context}
		r.chooseRole(&clause{terms: slices.Concat(context, c.terms), past: c.past}, guess)
		if len(context) > 0 && guess.role.measures != nil && guess.role.measures[0] != pb.Measure_MEASURE_ASKED {
			return guess.role.measures
		}
	}
	return nil
}

func (r *reader) claimFigure(c *clause, f *figure, subject *pb.Subject) {
	claim := c.claim(f.term, subject, f.role.measures...)
	claim.Figure, claim.Qualifier, claim.Doubts, claim.Tentative = f.figure, f.qualifier, f.role.doubts, false
	if stated.Is(claim, ofStanding...) {
		r.placeInTime(c, f, claim)
	}
	r.weigh(c, f, claim)
	r.giveItem(c, f, claim)
	c.leaveOpen(len(c.all(cue.Tier)) > 1)
	for _, row := range roles()[f.kind()] { // A claim accounts for the anchors of its whole family.
		if row.family == f.role.family {
			f.own.markClaimed(row.anchor...)
		}
	}
	if f.is(cue.Excess) {
		c.markClaimed(cue.Over, cue.Short, cue.More, cue.Within, cue.Left, cue.Latest)
	}
	if subject.GetAfterwards() || f.is(cue.Order) && r.sentence.has(cue.Would, cue.Will) {
		c.markClaimed(cue.After)
	}
}

// giveItem says which account, service or limit a figure is about.
func (r *reader) giveItem(c *clause, f *figure, claim *pb.Claim) {
	subject := claim.GetSubject()
	if named := slices.Concat(c.all(cue.LastFour), c.all(cue.AccountName), r.sentence.all(cue.LastFour, cue.AccountName)); named != nil {
		subject.Account = cmp.Or(named[0].item, named[0].figure.GetText())
	}
	if service := c.find(cue.Service); service != nil {
		subject.Item = service.item
	} else if stated.Is(claim, pb.Measure_MEASURE_SENT_TOTAL) && r.sentence.has(cue.Gross, cue.Includes) {
		subject.Item = pb.Measure_MEASURE_FEE.String()
	}
	if !stated.Is(claim, pb.Measure_MEASURE_LIMIT, pb.Measure_MEASURE_LEFT, pb.Measure_MEASURE_USED, pb.Measure_MEASURE_CEILING, pb.Measure_MEASURE_RESET) {
		return
	}
	for _, words := range [...]terms{f.own, c.terms} {
		windows := lists.Where(words, func(t *term) bool { return windowOf(t) != 0 && t != f.term })
		// A limit's own name says most, and "today" least.
		slices.SortStableFunc(windows, func(a, b *term) int {
			return cmp.Or(len(b.item)-len(a.item), cmp.Compare(a.figure.GetKind(), b.figure.GetKind()))
		})
		if windows != nil {
			subject.Window, subject.Item = windowOf(windows[0]), windows[0].item
			return
		}
	}
	// Holding its own measures in doubt lets an inherited window be wrong.
	subject.Window, subject.Item = r.focus.window, r.focus.item
	claim.Doubts = lists.Union(claim.GetDoubts(), claim.GetMeasures()...)
}
