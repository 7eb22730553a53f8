package check

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

const (
	// roundingPercent is how far off a figure may be that says it is rounded.
	roundingPercent = 2
	// maxOperands bounds the earlier amounts from which a figure may have been worked out.
	maxOperands = 8
)

// fact is one value that the evidence gives a measure of a subject.
type fact struct {
	// kind is unspecified for a yes-or-no measure, whose value is holds.
	kind   pb.FigureKind
	number int64
	// until is the last day of a span of dates that starts at number.
	until  int64
	period *pb.Period
	text   string
	holds  bool
	// says puts a yes, a no or a name into words for a finding.
	says   string
	source string
	// loose marks what a claim may mean but cannot be confirmed by.
	loose bool
}

// outcome is ordered: the best over several facts is their maximum.
type outcome uint8

const (
	differs outcome = iota
	unsure
	agrees
)

// judge holds a claim against the facts of its measures, and then against whatever else it may mean.
func (k *checker) judge(claim *pb.Claim) outcome {
	k.claim = claim
	result := k.test(claim)
	if result == differs && (claim.GetTentative() || k.meansSomethingElse(claim)) {
		return unsure
	}
	return result
}

// test is unsure where there are no facts, for what is absent is never zero or false.
func (k *checker) test(claim *pb.Claim) outcome {
	facts := k.factsFor(claim)
	switch {
	case len(claim.GetMeasures()) == 0:
		return differs
	case len(facts) == 0:
		return unsure
	}
	results := lists.Map(facts, func(f fact) outcome { return k.compare(claim, f) })
	best, worst := slices.Max(results), slices.Min(results)
	if claim.GetFigure() == nil && best != worst {
		return unsure // It is true of one rail and false of another.
	}
	if claim.GetNegated() {
		return agrees - best
	}
	return best
}

// factsFor lists the facts of a claim's measures and subject that are of its figure's kind.
func (k *checker) factsFor(claim *pb.Claim) []fact {
	facts := lists.Gather(claim.GetMeasures(), func(m pb.Measure) []fact { return k.facts(m, claim.GetSubject()) })
	return slices.DeleteFunc(facts, func(f fact) bool { return !sameKind(claim.GetFigure(), f) })
}

// meansSomethingElse reports whether a claim is true under another plausible reading: of another rail or tier, of the account
// after the transfer, of a plan, or of another measure.
func (k *checker) meansSomethingElse(claim *pb.Claim) bool {
	subject, doubts := claim.GetSubject(), claim.GetDoubts()
	holdsWith := func(measures []pb.Measure, change func(*pb.Subject)) bool {
		return k.matches(claim, measures, alter(subject, change))
	}
	ofRail := func(tier string) bool {
		return !stated.Is(claim, pb.Measure_MEASURE_SENDABLE) && slices.ContainsFunc(subject.GetOtherRails(), func(rail string) bool {
			return holdsWith(claim.GetMeasures(), func(s *pb.Subject) { s.Rails, s.Tier = []string{rail}, tier })
		})
	}
	ofOtherTier := slices.ContainsFunc(subject.GetOtherTiers(), func(tier string) bool {
		return holdsWith(lists.Union(claim.GetMeasures(), doubts...), func(s *pb.Subject) { s.Tier = tier }) || tier == "" && ofRail(tier)
	})
	afterwards := subject.GetCents() > 0 && holdsWith(claim.GetMeasures(), func(s *pb.Subject) { s.Afterwards = true })
	ofPlan := claim.GetFigure() != nil && k.matches(claim, lists.Union(claim.GetMeasures(), pb.Measure_MEASURE_PLAN), &pb.Subject{WholePlan: true})
	if slices.Contains(doubts, stated.Anything) {
		doubts = figureMeasures()
	}
	return ofRail(subject.GetTier()) || ofOtherTier || afterwards || ofPlan || k.mayHaveOrigin(claim) ||
		holdsWith(doubts, func(s *pb.Subject) { s.Window, s.Item, s.Afterwards = 0, "", true })
}

// mayHaveOrigin reports whether a figure may have been worked out, or, having no measure, may be any that the evidence holds.
func (k *checker) mayHaveOrigin(claim *pb.Claim) bool {
	unknowable := claim.GetFigure().GetKind() != stated.Amount || k.snapshot == nil || k.book == nil
	if len(claim.GetMeasures()) == 0 && (unknowable || k.matches(claim, figureMeasures(), &pb.Subject{})) {
		return true
	}
	isSum := stated.Is(claim, pb.Measure_MEASURE_TOTAL, pb.Measure_MEASURE_EXCESS, pb.Measure_MEASURE_SENT_TOTAL)
	return (isSum || slices.Contains(claim.GetDoubts(), stated.Anything)) && k.mayBeDerived(claim)
}

// matches reports whether a fact of the measures bears a claim out.
func (k *checker) matches(claim *pb.Claim, list []pb.Measure, subject *pb.Subject) bool {
	bearsOut := func(f fact) bool {
		return sameKind(claim.GetFigure(), f) && (k.compare(claim, f) != differs) != claim.GetNegated()
	}
	return slices.ContainsFunc(list, func(m pb.Measure) bool { return slices.ContainsFunc(k.facts(m, subject), bearsOut) })
}

// mayBeDerived reports whether an amount is a sum, a difference or a multiple of the available balance, the question's amounts
// and those of the sentences near it. That is a reason for doubt, never a proof.
func (k *checker) mayBeDerived(claim *pb.Claim) bool {
	want, near := claim.GetFigure().GetNumber(), []int64{k.snapshot.GetAccount().GetAvailable().GetCents()}
	near = append(near, lists.Map(k.req.GetReading().GetAsked(), (*pb.Figure).GetNumber)...)
	near = append(near, lists.Gather(k.near, func(s *pb.ReadSentence) []int64 { return amountsOf(s.GetClaims(), claim) })...)
	return claim.GetFigure().GetKind() == stated.Amount && slices.ContainsFunc(near, func(a int64) bool {
		isMultiple := 0 < a && a < want && want%a == 0 && want/a <= maxOperands
		return isMultiple || a > 0 && (slices.Contains(near, want-a) || slices.Contains(near, want+a))
	})
}

// amountsOf lists the amounts that claims state, but for one, and once for each place in the text.
func amountsOf(list []*pb.Claim, except *pb.Claim) (amounts []int64) {
	last := int32(-1)
	for _, claim := range list {
		end := claim.GetSpan().GetEnd()
		if claim.GetFigure().GetKind() == stated.Amount && end != last && (except == nil || end != except.GetSpan().GetEnd()) && len(amounts) < maxOperands {
			amounts, last = append(amounts, claim.GetFigure().GetNumber()), end
		}
	}
	return amounts
}

func alter(s *pb.Subject, change func(*pb.Subject)) *pb.Subject {
	altered := proto.CloneOf(cmp.Or(s, &pb.Subject{}))
	change(altered)
	return altered
}

func sameKind(figure *pb.Figure, f fact) bool {
	if given := figure.GetKind(); given == stated.None || f.kind == stated.None {
		return given != 0 && f.kind != 0
	}
	return stated.Kind(figure) == f.kind
}

// compare holds a claim against one fact, leaving its polarity aside.
func (k *checker) compare(claim *pb.Claim, f fact) outcome {
	figure := claim.GetFigure()
	var result outcome
	switch {
	case figure == nil && f.loose:
		return unsure
	case figure == nil:
		result = when(f.holds)
	case figure.GetKind() == stated.None || f.kind == stated.None:
		zeroable := []pb.FigureKind{stated.None, stated.Amount, stated.Count}
		result = when(figure.GetNumber() == 0 && f.number == 0 && slices.Contains(zeroable, figure.GetKind()) && slices.Contains(zeroable, f.kind))
	case f.kind == stated.Name:
		result = when(figure.GetText() == f.text && f.text != "" || slices.Contains(figure.GetNames(), f.text))
	case f.kind == stated.Period:
		result = comparePeriods(figure.GetPeriod(), claim.GetQualifier(), f.period)
	case f.kind == stated.Date:
		result = compareDays(figure, f)
	case f.kind == stated.Clock:
		result = when(figure.GetText() == "" && figure.GetNumber() == f.number)
	case f.kind == stated.Amount && figure.GetText() != "" && f.text != "" && figure.GetText() != f.text:
		result = differs
	default:
		result = compareNumbers(figure.GetNumber(), claim.GetQualifier(), f.number)
	}
	if f.loose {
		return min(result, unsure)
	}
	return result
}

func when(holds bool) outcome {
	if holds {
		return agrees
	}
	return differs
}

func compareNumbers(given int64, qualifier pb.Qualifier, actual int64) outcome {
	near := max(given-actual, actual-given) <= max(actual, -actual)/100*roundingPercent
	switch qualifier {
	case pb.Qualifier_QUALIFIER_ABOUT:
		return when(near)
	case pb.Qualifier_QUALIFIER_OVER:
		return when(near && actual > given)
	case pb.Qualifier_QUALIFIER_UNDER:
		return when(near && actual < given)
	}
	return when(given == actual)
}

// compareDays is unsure of a day inside a span: "it arrives on Friday" promises more than "by Friday" of its last day.
func compareDays(figure *pb.Figure, f fact) outcome {
	if last := max(f.number, f.until); stated.MayMean(figure, last) {
		return agrees
	}
	return min(when(f.number <= figure.GetNumber() && figure.GetNumber() < f.until), unsure)
}

func comparePeriods(given *pb.Period, qualifier pb.Qualifier, actual *pb.Period) outcome {
	low, high, unit := inMinutes(given)
	from, to, actualUnit := inMinutes(actual)
	days := unit >= pb.TimeUnit_TIME_UNIT_DAYS && actualUnit >= pb.TimeUnit_TIME_UNIT_DAYS
	switch {
	case unit == pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS && high == 0 && actualUnit == pb.TimeUnit_TIME_UNIT_MINUTES:
		return unsure // "The same day" is true of what takes minutes, but is not what the policy says.
	case unit != actualUnit && (!days || qualifier == pb.Qualifier_QUALIFIER_CALENDAR || unit == pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS):
		return differs
	}
	result := differs
	switch {
	case high == to && (low == from || low == high && (qualifier == pb.Qualifier_QUALIFIER_UP_TO || from == 0)):
		result = agrees
	case low == high && from > 0 && from <= low && high <= to && qualifier != pb.Qualifier_QUALIFIER_UP_TO:
		result = unsure
	}
	if unit != actualUnit {
		return min(result, unsure)
	}
	return result
}

func inMinutes(period *pb.Period) (low, high int32, unit pb.TimeUnit) {
	if period.GetUnit() == pb.TimeUnit_TIME_UNIT_HOURS {
		return period.GetMin() * 60, period.GetMax() * 60, pb.TimeUnit_TIME_UNIT_MINUTES
	}
	return period.GetMin(), period.GetMax(), period.GetUnit()
}
