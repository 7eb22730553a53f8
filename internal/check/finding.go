package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// wordsOf has a short name because most functions here call their result facts.
var wordsOf = facts.EnumWords

// maxExpected bounds the right values that one finding lists.
const maxExpected = 3

// refutation says what is wrong with a claim, and what is right.
func (k *checker) refutation(claim *pb.Claim) *pb.Finding {
	m := measureOf(claim)
	finding := &pb.Finding{Kind: k.fault(claim, m), Span: claim.GetSpan(), Suspected: !claim.GetSure() && !k.overlooksCondition(claim)}
	facts := k.factsFor(claim)
	if len(facts) == 0 {
		finding.Expected, finding.Source = "a figure from the account, the policy or the question", conductID
		finding.Hint = "Remove the figure, or give one that the evidence holds."
		return finding
	}
	if firm := lists.Where(facts, func(f fact) bool { return !f.loose && f.kind != stated.None }); len(firm) > 0 {
		facts = firm
	}
	if claim.GetNegated() && claim.GetFigure().GetKind() == stated.Name {
		facts = slices.DeleteFunc(facts, func(f fact) bool { return k.compare(claim, f) == differs })
	}
	var values []string
	for _, f := range facts {
		if len(values) < maxExpected && (len(values) == 0 || finding.GetKind() != wrongSum) {
			values = lists.Union(values, k.format(f))
			finding.Source = cmp.Or(finding.GetSource(), f.source)
		}
	}
	finding.Expected = strings.Join(values, " or ")
	finding.Hint = fmt.Sprintf("Correct %s: %s.", m.name, strings.TrimSuffix(finding.GetExpected(), "."))
	return finding
}

// support adds the fact that bears a claim out. Only Verify shows it.
func (k *checker) support(support *pb.Support, claim *pb.Claim) {
	if k.req.GetMustAnswer() {
		return
	}
	facts := k.factsFor(claim)
	f := facts[max(slices.IndexFunc(facts, func(f fact) bool { return k.compare(claim, f) == agrees }), 0)]
	name := measureOf(claim).name
	statement := strings.ToUpper(name[:1]) + name[1:] + ": " + strings.TrimSuffix(k.format(f), ".") + "."
	if !slices.ContainsFunc(support.GetFacts(), func(other *pb.Fact) bool { return other.GetStatement() == statement }) {
		support.Facts = append(support.Facts, &pb.Fact{Statement: statement, Source: f.source})
	}
}

// fault names the mistake, by asking what the figure would have been true of.
func (k *checker) fault(claim *pb.Claim, m measure) pb.FindingKind {
	figure, subject := claim.GetFigure(), claim.GetSubject()
	kind := stated.Kind(figure)
	ofTier := func(tier *pb.Tier) bool {
		return k.matches(claim, claim.GetMeasures(), alter(subject, func(s *pb.Subject) { s.Tier = tier.GetId() }))
	}
	switch {
	case kind == stated.Amount && figure.GetText() != "" && figure.GetText() != k.amount(0, "").text:
		return pb.FindingKind_FINDING_KIND_WRONG_CURRENCY
	case stated.Is(claim, pb.Measure_MEASURE_SENDABLE) && !claim.GetNegated() && stated.UnderReview(k.ev, subject.GetPayee(), nil):
		return pb.FindingKind_FINDING_KIND_SANCTIONS_OVERCLAIM
	case m.fault != 0:
		return m.fault
	case slices.ContainsFunc(k.book.GetTiers(), ofTier):
		return pb.FindingKind_FINDING_KIND_WRONG_TIER
	case len(subject.GetRails()) > 0 && k.matches(claim, claim.GetMeasures(), alter(subject, func(s *pb.Subject) { s.Rails = nil })):
		return pb.FindingKind_FINDING_KIND_WRONG_RAIL
	case kind == stated.Date || kind == stated.Clock || kind == stated.Period:
		return pb.FindingKind_FINDING_KIND_WRONG_TIME
	case figure.GetKind() == stated.None:
		return negation
	case k.matches(claim, figureMeasures(), &pb.Subject{}):
		return pb.FindingKind_FINDING_KIND_SWAPPED_ROLE
	}
	return pb.FindingKind_FINDING_KIND_WRONG_FIGURE
}

func (k *checker) format(f fact) string {
	if f.says != "" {
		return f.says
	}
	switch f.kind {
	case stated.Amount:
		return money.Format(money.New(f.number, f.text))
	case stated.Count:
		return fmt.Sprint(f.number / 100)
	case stated.Percent:
		return money.FormatPercent(int32(f.number))
	case stated.Date:
		return calendar.Day(max(f.number, f.until)).Format("Monday, January 2")
	case stated.Clock:
		clock := time.Time{}.Add(time.Duration(f.number) * time.Minute).Format("3:04 PM")
		return strings.TrimSpace(clock + " " + lists.At(k.book.GetTimeZoneNames(), 0))
	case stated.Period:
		return calendar.FormatPeriod(f.period)
	}
	return f.text
}
