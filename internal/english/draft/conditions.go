package draft

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/conditions"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// conditionsIn returns the conditions that a sentence names. The composer's are those of the question.
func (r *reader) conditionsIn(s *sentence) conditions.Named {
	if r.composed || s.overlong || s.terms[0].start > maxClaimed {
		return conditions.Named{}
	}
	var said []string
	for i, t := range s.terms {
		if t.item == "" || t.is(cue.Rail) { // "Your daily online wire limit" is a name, and no condition.
			said = append(said, r.text[t.start:t.end])
		}
		if next := s.at(i + 1); next != nil && t.end < next.start {
			said = append(said, r.text[t.end:next.start])
		}
	}
	return conditions.Read(strings.Join(said, " "), r.book)
}

// holdToConditions gives a sentence's yes or no the paying account that it names, and doubts its claims where it is not
// plain which of them a condition goes with.
func (r *reader) holdToConditions(s *sentence) {
	named, from := s.conditions, ""
	for i, t := range s.terms {
		if t.is(cue.AccountName, cue.LastFour) && !r.composed && slices.ContainsFunc(s.terms[max(i-3, 0):i], func(t *term) bool { return t.says("from", "out") }) {
			from = cmp.Or(from, t.item, t.figure.GetText())
		}
	}
	stating := lists.Count(s.clauses, func(c *clause) bool { return len(c.claims) > 0 && !c.answers })
	for _, c := range s.clauses {
		for _, claim := range c.claims {
			unsettled := stated.Is(claim, pb.Measure_MEASURE_SENDABLE) && r.supplied && decide.Warns(r.inquiry) && r.question().has(cue.Checked) // They may have checked the scam.
			c.leaveOpen(named.Unclear, unsettled)
			doubt(claim, named.Unclear, unsettled, named.Any() && stating > 1)
			if subject := claim.GetSubject(); from != "" && subject != nil && stated.Is(claim, pb.Measure_MEASURE_SENDABLE) {
				subject.Account = from
			}
		}
	}
}
