package check

import (
	"cmp"
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

func (k *checker) perTransferCap(s *pb.Subject) (facts []fact) {
	for _, rule := range k.destinationRules(s.GetPlace()) {
		if s.GetPlace() != nil && rule.GetTreatment() != pb.Treatment_TREATMENT_ENHANCED_REVIEW {
			return nil // Nothing can be sent there, so no cap applies.
		}
		if rule.GetMaximum() != nil {
			facts = append(facts, k.amount(rule.GetMaximum().GetCents(), evidence.PolicyID(rule.GetSection())).looseIf(s.GetPlace() == nil))
		}
	}
	for _, limit := range k.limits(k.tierOf(s), &pb.Subject{Window: pb.Window_WINDOW_TRANSFER}) {
		facts = append(facts, k.amount(limit.GetAmount().GetCents(), evidence.PolicyID(limit.GetSection())))
	}
	return append(facts, ofRails(pb.Measure_MEASURE_CAP)(k, s)...)
}

// fee gives the price of the amount in mind, and the schedule's other prices as what a draft may loosely mean.
func (k *checker) fee(rail *pb.Rail, s *pb.Subject) (facts []fact) {
	alone := alter(s, func(s *pb.Subject) { s.Rails, s.Place, s.Payee = []string{rail.GetId()}, nil, "" })
	price, known := quote.Fee(rail, k.tierOf(s), k.orderOf(alone))
	if slices.ContainsFunc(rail.GetFees(), quote.IsPersonal) {
		facts = k.ofOptions(alone, (*pb.RailQuote).GetFee)
	}
	if known && (len(facts) == 0 || s.GetCents() == 0) {
		facts = append(facts, k.amount(price, ""))
	}
	for _, rule := range feeRules(rail, k.tierOf(s)) {
		if rule.GetBasisPoints() == 0 {
			facts = append(facts, k.amount(rule.GetFlat().GetCents(), "").looseIf(true), fact{kind: stated.Percent}.looseIf(true))
			continue
		}
		facts = append(facts, fact{kind: stated.Percent, number: int64(rule.GetBasisPoints())})
	}
	return facts
}

// ofRails gathers a measure of each rail of a subject. What is true of only some of them confirms nothing but the composer's words.
func ofRails(measure pb.Measure) func(*checker, *pb.Subject) []fact {
	return func(k *checker, s *pb.Subject) (facts []fact) {
		agreesWith := func(f fact) bool { return sameKind(k.claim.GetFigure(), f) && k.compare(k.claim, f) == agrees }
		partly := false
		for _, rail := range k.book.GetRails() {
			if lists.Admits(s.GetRails(), rail.GetId()) {
				own := from(evidence.PolicyID(rail.GetSection()), k.ofRail(measure, rail, s))
				facts, partly = append(facts, own...), partly || !slices.ContainsFunc(own, agreesWith)
			}
		}
		for i := range facts {
			facts[i].loose = facts[i].loose || partly && !k.composed() && k.claim.GetFigure() != nil
		}
		return facts
	}
}

func (k *checker) ofRail(measure pb.Measure, rail *pb.Rail, s *pb.Subject) []fact {
	switch measure {
	case pb.Measure_MEASURE_FEE:
		return k.fee(rail, s)
	case pb.Measure_MEASURE_FEE_FLOOR:
		return lists.Gather(feeRules(rail, k.tierOf(s)), func(rule *pb.FeeRule) []fact { return k.ifAny(rule.GetMin(), "") })
	case pb.Measure_MEASURE_FEE_CAP:
		return lists.Gather(feeRules(rail, k.tierOf(s)), func(rule *pb.FeeRule) []fact { return k.ifAny(rule.GetMax(), "") })
	case pb.Measure_MEASURE_CAP:
		return k.bound(rail.GetMaximum(), "no cap of its own")
	case pb.Measure_MEASURE_MINIMUM:
		return k.bound(rail.GetMinimum(), "no minimum")
	case pb.Measure_MEASURE_CUTOFF:
		return k.cutoffs(rail, s)
	case pb.Measure_MEASURE_ARRIVAL:
		return k.arrival(rail, s)
	case pb.Measure_MEASURE_ACCOUNT_AGE:
		days := rail.GetMinAccountAgeDays()
		return []fact{{kind: stated.Period, period: &pb.Period{Min: days, Max: days, Unit: pb.TimeUnit_TIME_UNIT_DAYS}}}
	case pb.Measure_MEASURE_REACH:
		reach := cmp.Or(rail.GetReach(), pb.Reach_REACH_DOMESTIC)
		return []fact{named(reach.String(), "").saying(wordsOf(reach, "REACH_") + " accounts only")}
	}
	return k.cancellable(rail.GetCancellation(), s)
}

// cutoffs gives the cut-off of the order in mind, and the rail's others as what a draft may loosely mean.
func (k *checker) cutoffs(rail *pb.Rail, s *pb.Subject) (facts []fact) {
	own := quote.Cutoff(rail, k.snapshot, k.orderOf(s))
	for _, cutoff := range evidence.Cutoffs(rail) {
		at, err := time.Parse("15:04", cutoff)
		if err != nil {
			return []fact{none("no cut-off", "")}
		}
		facts = append(facts, fact{kind: stated.Clock, number: int64(at.Hour()*60 + at.Minute())}.looseIf(cutoff != own))
	}
	return facts
}

// feeRules lists the lines of a rail's schedule that can apply to a tier.
func feeRules(rail *pb.Rail, tier string) (rules []*pb.FeeRule) {
	for _, rule := range rail.GetFees() {
		if len(rule.GetTiers()) > 0 && tier != "" && !slices.Contains(rule.GetTiers(), tier) {
			continue
		}
		rules = append(rules, rule)
		if tier != "" && len(rule.GetChannels())+len(rule.GetCurrencies()) == 0 && rule.GetFrom() == nil && rule.GetUpTo() == nil &&
			rule.GetWhen() == nil && rule.GetFirstPerMonth() == 0 {
			break
		}
	}
	return rules
}

func (k *checker) arrival(rail *pb.Rail, s *pb.Subject) []fact {
	// How long a rail takes says nothing of a country that it does not reach, or of a day on which it is closed.
	abroad, usual := rail.GetReach() == pb.Reach_REACH_INTERNATIONAL, rail.GetArrival()
	unreached := decide.Abroad(k.book, s.GetPlace()) && !abroad
	closed := usual.GetMax() == 0 && s.GetDate() != "" && !decide.IsBusinessDay(k.book, s.GetDate())
	facts := []fact{{kind: stated.Period, period: usual, loose: (unreached || closed) && !k.composed()}}
	if stated.Kind(k.claim.GetFigure()) == stated.Date {
		for _, option := range k.options(alter(s, func(s *pb.Subject) { s.Rails = []string{rail.GetId()} })) {
			first, _ := calendar.ParseDay(option.GetArrivesFrom())
			until, _ := calendar.ParseDay(option.GetArrivesBy())
			facts = append(facts, fact{kind: stated.Date, number: first, until: until})
			if abroad && k.composed() && k.anyClaim(k.isEarlierDelay) {
				facts = append(facts, k.onDay(decide.LatestArrival(k.book, k.orderOf(s), option), "")...)
			}
		}
	} else if longest := usual.GetMax(); abroad { // It may be given with screening, and then with any review.
		for _, delay := range append(ofTerm(pb.TermKind_TERM_KIND_SCREENING_DELAY)(k, s), k.reviewDelay(s)...) {
			longest += delay.period.GetMax()
			facts = append(facts, businessDays(usual.GetMin(), longest).looseIf(true))
		}
	}
	return facts
}

// isEarlierDelay reports whether a claim before the present one tells of a delay, for which a date may then allow.
func (k *checker) isEarlierDelay(claim *pb.Claim) bool {
	return stated.Is(claim, pb.Measure_MEASURE_SCREENING_DELAY, pb.Measure_MEASURE_REVIEW_DELAY) && claim.GetSpan().GetStart() < k.claim.GetSpan().GetStart()
}

func (k *checker) cancellable(rule pb.Cancellation, s *pb.Subject) []fact {
	if s.GetItem() != "" && rule == pb.Cancellation_CANCELLATION_WITHIN_WINDOW {
		return []fact{{says: "it can be cancelled only within its window"}}
	}
	never := rule == pb.Cancellation_CANCELLATION_NEVER
	f := either(!never, "it can be cancelled for a time", "it cannot be cancelled once sent", "")[0]
	// A draft that says no of a rail that has a window may mean that the window has closed.
	return []fact{f.looseIf(rule == pb.Cancellation_CANCELLATION_UNSPECIFIED || !never && k.claim.GetNegated())}
}

func (k *checker) bound(amount *pb.Money, absent string) []fact {
	if amount == nil {
		return []fact{none(absent, "")}
	}
	return []fact{k.amount(amount.GetCents(), "")}
}
