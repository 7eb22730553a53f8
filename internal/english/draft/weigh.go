package draft

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// maxReach is how many terms may stand between a figure and the cue by which it is refuted.
const maxReach = 5

// ofStanding are the measures that a transfer changes.
var ofStanding = stated.Measures("AVAILABLE CURRENT LEFT USED LARGEST")

// placeInTime tells a figure of today from one that would hold after a transfer: "you would have $500 left".
func (r *reader) placeInTime(c *clause, f *figure, claim *pb.Claim) {
	s := r.sentence
	present := c.at(f.at-1).is(cue.From) || c.has(cue.Have) && !c.has(cue.Modal) && !s.has(cue.After, cue.If)
	leaves := c.find(cue.Left).is(cue.Leave)
	claim.Subject.Afterwards = !present && slices.ContainsFunc(s.clauses[:slices.Index(s.clauses, c)+1], func(c *clause) bool {
		return c.has(cue.Would, cue.Will, cue.After) || leaves && (c.hasOrder || c.has(cue.Total) || c.states(pb.Measure_MEASURE_TOTAL) != nil)
	})
	if at := s.index(cue.Release); at >= 0 && claim.Subject.GetAfterwards() {
		claim.Subject.Item = pb.Measure_MEASURE_RELEASE.String()
		already := slices.ContainsFunc(c.terms, func(t *term) bool { return t.says("now", "right", "currently", "already") })
		c.leaveOpen(!r.composed && (already || claim.Subject.GetCents() > 0 || !s.before(at).is(cue.Hold, cue.Be) || s.has(cue.Not, cue.Until, cue.Before, cue.Send, cue.More, cue.Today)))
	}
	doubt(claim, c.stance == supposes, c.has(cue.Must), s.has(cue.Release, cue.Reset) && s.has(cue.Modal), leaves && len(r.asked.orders) > 1)
}

// weigh says how sure the reading of a figure is. An amount whose role is in doubt is refuted only if it is true of
// no measure at all. A date, a period or a count in doubt is never refuted: the evidence holds too few of them.
func (r *reader) weigh(c *clause, f *figure, claim *pb.Claim) {
	s, inDoubt := r.sentence, f.guessed || c.isFarFromCue(f)
	oneOfDays := c.past && f.is(cue.Date) && len(s.all(cue.Date)) > 1 && !c.has(cue.Status)
	doubt(claim, claim.GetNegated(), oneOfDays, f.guessed && !f.is(cue.Amount, cue.Period, cue.Clock))
	c.leaveOpen(claim.GetNegated() && !slices.Contains(c.around(f.at, maxDenial, 0), f.negator))
	switch {
	case f.is(cue.Zero):
		doubt(claim, c.stance == supposes, f.guessed, claim.GetSubject().GetAfterwards())
		return
	case f.is(cue.Amount):
		r.weighAmount(c, f, claim, inDoubt)
	case f.is(cue.Clock): // "At 4:30 you have missed the cut-off" gives a time, and no rule.
		doubt(claim, c.at(f.at-1).says("at") && c.stance == supposes, c.terms[f.at:].has(cue.After), f.guessed && len(c.rails) == 0)
	case f.is(cue.Period):
		hoursUntil := f.figure.GetPeriod().GetUnit() == pb.TimeUnit_TIME_UNIT_HOURS && (f.guessed || s.has(cue.Clock))
		doubt(claim, hoursUntil, c.has(cue.Total) && s.has(cue.Screening, cue.Enhanced), f.guessed && c.hasUnread())
		lateForNoReason := stated.Is(claim, pb.Measure_MEASURE_LEAVES_ON) && !s.has(cue.After, cue.If)
		c.leaveOpen(lateForNoReason, !r.composed && r.startsElsewhere(f.term))
	case f.is(cue.Count):
		countsOther := c.at(f.at+1) != nil && !c.at(f.at+1).is(cue.Transfer, cue.Left, cue.Saved, cue.Rate, cue.SoftJoint)
		doubt(claim, countsOther)
	case stated.Is(claim, pb.Measure_MEASURE_LEAVES_ON, pb.Measure_MEASURE_ARRIVAL):
		doubt(claim, s.has(cue.After, cue.If, cue.Cutoff, cue.Weekend, cue.Holiday), r.asked.gives(stated.Clock) > 0)
	}
	if inDoubt {
		claim.Doubts = lists.Union(claim.GetDoubts(), stated.Anything)
	}
}

// maxDenial is how many terms before a figure its "not" may stand. One that stands further off is about something else.
const maxDenial = 4

func (r *reader) weighAmount(c *clause, f *figure, claim *pb.Claim, inDoubt bool) {
	s := r.sentence
	crowded := len(s.all(cue.Amount)) > maxSimple && len(c.all(cue.Amount)) > 1
	if c.stance == supposes || !f.tied && (crowded || s.has(cue.Would, cue.If, cue.Not)) {
		claim.Doubts = lists.Union(claim.GetDoubts(), stated.Anything)
	}
	// The customer's own figure may be quoted back in order to be denied.
	if c.past || c.has(cue.Not, cue.Over) || inDoubt || !f.tied && !c.around(f.at, 3, 0).has(f.role.anchor...) {
		claim.Doubts = lists.Union(claim.GetDoubts(), pb.Measure_MEASURE_ASKED)
	}
	// A quote tells what would follow one transfer, and no more.
	unquoted := claim.GetSubject().GetAfterwards() && (r.focus.cents == 0 || len(r.asked.orders) > 1 || r.asked.gives(stated.Amount) > 1)
	// A difference may be between any two things, and the evidence holds only that by which a transfer is refused.
	apart := !f.tied && !r.composed && (c.has(cue.Compares, cue.Quantity) || c.around(f.at, 2, 0).has(cue.By))
	compared := !f.tied && (c.at(f.at+1).says("more", "less", "extra") || c.at(f.at-1).is(cue.More) || c.at(f.at-1).is(cue.Over) && c.at(f.at-2).unread())
	spare := f.is(cue.Excess) && c.has(cue.Within) && !c.has(cue.Min)
	multiplied := !c.past && s.has(cue.Fees) && s.has(cue.Count, cue.Each)
	subtracted := f.figure.GetNumber() < 0 && !stated.Is(claim, ofStanding...)
	// "1.5% of $20 is $0.30" is a step of a sum whose result has a floor or a cap.
	step := s.has(cue.Percent) && s.has(cue.Min, cue.Max) && (f.guessed || c.has(cue.Percent) && c.at(c.index(cue.Percent)+2).is(cue.Amount) && c.has(cue.Of))
	// A sum of the sentence's amounts counts a fee "on each" only once.
	c.leaveOpen(apart, step && s.has(cue.But), !r.composed && stated.Is(claim, wholes...) && s.has(cue.Fee) && s.find(cue.Each).says("each", "apiece"))
	doubt(claim, unquoted, apart, compared, spare, multiplied, subtracted, step, f.guessed && (crowded || f.role.measures == nil && f.figure.GetText() == ""))
}

// isFarFromCue reports whether the cue that gave a figure its role may belong to something else.
func (c *clause) isFarFromCue(f *figure) bool {
	anchor := f.own.find(f.role.anchor...)
	at := slices.Index(c.terms, anchor)
	// What is "available for $25" is a service, and held money is "in the account" too.
	ambiguous := anchor.is(cue.Available) && c.at(f.at-1).says("for") || anchor.says("in") && !c.has(cue.Have)
	if f.tied || at < 0 {
		return ambiguous || !f.tied && c.hasUnread()
	}
	between := c.terms[min(at, f.at):max(at, f.at)]
	follows := at > f.at && anchor.is(cue.Limit, cue.Leave)
	parted := len(between) > maxReach+1 || slices.ContainsFunc(between, func(t *term) bool { return t.says("and", ",", "or") })
	return c.hasUnread() || ambiguous || follows || parted
}
