package claims

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// placeInTime tells a figure of today from one that would hold after a transfer: "you would have $500 left".
func (r *reader) placeInTime(c *clause, f *figure, claim *pb.Claim) {
	before := c.at(f.at - 1)
	if before.is("from") && isOf(claim, pb.Measure_MEASURE_CEILING) {
		claim.Measures = []pb.Measure{pb.Measure_MEASURE_LIMIT}
	}
	if !isOf(claim, pb.Measure_MEASURE_AVAILABLE, pb.Measure_MEASURE_CURRENT, pb.Measure_MEASURE_LEFT, pb.Measure_MEASURE_USED, pb.Measure_MEASURE_LARGEST) {
		return
	}
	soFar := r.sentence.clauses[:slices.Index(r.sentence.clauses, c)+1]
	leaves := slices.ContainsFunc(c.terms, func(t *term) bool { return t.is("left") && t.is("leave") })
	claim.Subject.Afterwards = !before.is("from") && slices.ContainsFunc(soFar, func(c *clause) bool {
		return c.has("would", "will", "after") || leaves && c.hasOrder
	})
	claim.Tentative = c.stance == supposes || c.has("must") || r.sentence.has("release", "reset") && r.sentence.has("modal")
	if before.is("over", "within") && !before.spent && f.is("amount") && !f.tied {
		before.spent, claim.Tentative, claim.Qualifier = true, true, pb.Qualifier_QUALIFIER_OVER
		if before.is("within") {
			claim.Qualifier = pb.Qualifier_QUALIFIER_UNDER
		}
	}
}

// maxReach is how many terms may stand between a figure and the cue by which it is refuted.
const maxReach = 5

// weigh says how sure the reading of a figure is. An amount that is read unsurely is refuted only if it is true
// of no measure at all. Dates, periods and counts are too often true of something that the evidence does not hold.
func (r *reader) weigh(c *clause, f *figure, anchor *term, claim *pb.Claim) {
	shaky := f.guessed || !f.tied && c.hasUnread()
	if at := slices.Index(c.terms, anchor); anchor != nil && !anchor.borrowed && !f.tied {
		between := c.terms[min(at, f.at):max(at, f.at)]
		shaky = shaky || len(between) > maxReach+1 || slices.ContainsFunc(between, func(t *term) bool { return t.word == "and" || t.is("or") })
	}
	// In "$500 on your daily limit" the figure is a part of the limit, and no cue says which.
	shaky = shaky || !f.tied && isOf(claim, pb.Measure_MEASURE_LIMIT) && slices.Index(c.terms, anchor) > f.at+1
	if claim.GetNegated() {
		// A figure is denied by a "not" next to it. Any other denies a verb.
		at := slices.Index(c.terms, f.negator)
		c.unsure = c.unsure || at >= 0 && at < f.at && slices.ContainsFunc(c.terms[at+1:f.at], func(t *term) bool { return !t.is("glue", "fee") && t.word != "current" })
	}
	switch {
	case f.is("period") && c.at(f.at+1).is("after"), f.is("period") && f.role.family == "weak" && c.has("clock"):
		claim.Tentative = true
	case claim.GetNegated() && !f.is("zero"), f.is("zero") && (c.stance != asserts || f.guessed):
		claim.Tentative = true
	case f.is("date") && isOf(claim, pb.Measure_MEASURE_LEAVES_ON, pb.Measure_MEASURE_ARRIVAL):
		claim.Tentative = f.guessed || r.sentence.has("after", "if", "cutoff", "weekend", "holiday") || c.stance != asserts || r.asked.has("clock")
	case f.is("count") && !c.at(f.at+1).is("transfer", "left", "saved", "rate") && !r.sentence.row && c.at(f.at+1) != nil && !c.at(f.at+1).is("soft"):
		claim.Tentative = true
	case f.is("date", "count") && (f.guessed || shaky && f.role.family == "weak"), f.is("period") && (f.role.family == "weak" || f.guessed) && c.hasUnread():
		claim.Tentative = true
	case c.past && (r.focus.mentionedTransfers > 1 && !c.has("name", "transfer_id", "order") || f.is("date") && len(r.sentence.all("date")) > 1 && !c.has("status")) && !r.sentence.row:
		claim.Tentative = true
	case c.past && f.is("amount"):
		claim.Doubts = union(claim.GetDoubts(), pb.Measure_MEASURE_ASKED)
	}
	if shaky && !f.is("zero") || f.is("amount") && (c.stance == supposes || c.opener().is("hard") && r.sentence.has("each") && len(r.sentence.all("amount")) > 1) {
		claim.Doubts = union(claim.GetDoubts(), anything)
	}
}

// hasUnread reports whether a clause has a word that is in no list.
func (c *clause) hasUnread() bool {
	return slices.ContainsFunc(c.terms, func(t *term) bool { return t.cues == nil })
}
