package decide

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/platform/lists"
)

const (
	// maxSteps bounds the transfers that are quoted together. More can be denied, but not allowed.
	maxSteps = 32
	// maxTries bounds the quotes that are spent on finding rails by which all of them go.
	maxTries = 256
)

// Plans returns a settled inquiry's transfers quoted together when there are several, and then a way to
// send what the limits keep from going as asked, if there is one.
func Plans(inq *pb.Inquiry, ev *pb.Evidence) []*pb.Plan {
	if ev.GetRulebook() == nil {
		return nil
	}
	plans := []*pb.Plan{beforeLimits(inq, ev)}
	if wanted, total := wantedTransfers(inq, ev); len(wanted) > 1 {
		plans = []*pb.Plan{together(ev, wanted, total)}
		if plans[0].GetDecision() == pb.Decision_DECISION_DENIED {
			plans = append(plans, postpone(ev, wanted))
		}
	} else if intent := onlyTransfer(inq); intent != nil {
		if inq.GetMove() == pb.Move_MOVE_ASKS_OPTIONS {
			intent = proto.CloneOf(intent)
			intent.Order = anyRail(ev, intent.GetOrder())
		}
		plans = append(plans, propose(ev, intent))
	}
	return slices.DeleteFunc(plans, func(plan *pb.Plan) bool { return plan == nil })
}

// Together returns the evidence's plan of the customer's own transfers, or nil.
func Together(ev *pb.Evidence) *pb.Plan { return planOf(ev, false) }

// NotAllGo reports whether the customer's transfers get no yes together, whatever each gets alone, and no review either.
func NotAllGo(ev *pb.Evidence) bool {
	plan := Together(ev)
	return plan != nil && (plan.GetDecision() == pb.Decision_DECISION_DENIED || plan.GetDecision() == pb.Decision_DECISION_UNSPECIFIED)
}

// Proposed returns the way to send that is recommended, or nil.
func Proposed(ev *pb.Evidence) *pb.Plan { return planOf(ev, true) }

func planOf(ev *pb.Evidence, proposed bool) *pb.Plan {
	for _, plan := range ev.GetPlans() {
		if plan.GetProposed() == proposed {
			return plan
		}
	}
	return nil
}

// InPlan reports whether an intent is a transfer that is sent as well as the inquiry's others.
func InPlan(intent *pb.Intent) bool {
	if !isWhole(intent) || intent.GetAlternative() {
		return false
	}
	switch intent.GetTopic() {
	case pb.Topic_TOPIC_CAN_SEND:
		return true
	case pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_WAYS_TO_SEND:
		return intent.GetCount() > 1 || intent.GetTopic() == pb.Topic_TOPIC_FEES && Asks(intent, pb.Aspect_ASPECT_TOTAL) && !intent.GetFollows()
	}
	return false
}

// AskedAs returns the intent that a plan's step answers, or nil. Each transfer has a deadline of its own,
// and those that are alike keep their order.
func AskedAs(inq *pb.Inquiry, plan *pb.Plan, step *pb.Quote) *pb.Intent {
	alike := func(order *pb.Order) bool { return samePayment(order, step.GetOrder()) }
	intents := lists.Where(inq.GetIntents(), func(intent *pb.Intent) bool { return InPlan(intent) && alike(intent.GetOrder()) })
	slices.SortStableFunc(intents, func(a, b *pb.Intent) int { return cmp.Compare(a.GetOrder().GetDate(), b.GetOrder().GetDate()) })
	steps := lists.Where(plan.GetSteps(), func(other *pb.Quote) bool { return alike(other.GetOrder()) })
	return lists.At(intents, min(slices.Index(steps, step), len(intents)-1))
}

func isWhole(intent *pb.Intent) bool {
	return intent.GetOrder().GetAmount().GetCents() > 0 && intent.GetMissing() == pb.Detail_DETAIL_UNSPECIFIED && !intent.GetIncoming()
}

// wantedTransfers lists the transfers that the customer means to make, one intent for each, by day.
// It gives no more than one over maxSteps, but the total is of all.
func wantedTransfers(inq *pb.Inquiry, ev *pb.Evidence) (wanted []*pb.Intent, total int64) {
	var intents []*pb.Intent
	for _, order := range inq.GetEarlierOrders() {
		if order.GetAmount() != nil && !denied(WhatIf(ev, order)) {
			intents = append(intents, &pb.Intent{Order: order})
		}
	}
	earlier := len(intents)
	for _, intent := range inq.GetIntents() {
		if InPlan(intent) {
			intents = append(intents, intent)
		}
	}
	if len(intents) == earlier {
		return nil, 0
	}
	for _, intent := range intents {
		times, cents := int64(max(intent.GetCount(), 1)), intent.GetOrder().GetAmount().GetCents()
		total += times * min(cents, (quote.MaxCents-total)/times) // It stops short of overflowing.
		wanted = append(wanted, slices.Repeat([]*pb.Intent{intent}, min(int(times), maxSteps+1-len(wanted)))...)
	}
	slices.SortStableFunc(wanted, func(a, b *pb.Intent) int { return cmp.Compare(DayOf(ev, a.GetOrder()), DayOf(ev, b.GetOrder())) })
	return wanted, total
}

// together quotes each transfer after those before it. The steps end with the first that is denied.
func together(ev *pb.Evidence, wanted []*pb.Intent, total int64) *pb.Plan {
	search := railSearch{ev: ev, triesLeft: maxTries}
	steps, _ := search.steps(begin(ev), wanted[:min(len(wanted), maxSteps)])
	plan := newPlan(ev, steps)
	plan.Amount = money.New(total, ev.GetRulebook().GetCurrency())
	if PlanAwaitsHolds(ev, plan) {
		plan.Decision = pb.Decision_DECISION_UNSPECIFIED
	}
	if len(wanted) > maxSteps || SplitsRoundCap(ev, plan) != nil {
		plan.Decision = graver(plan.GetDecision(), pb.Decision_DECISION_UNSPECIFIED)
	}
	return plan
}

// PlanAwaitsHolds reports whether all that stands against a plan is money on hold, which is released before it is needed.
func PlanAwaitsHolds(ev *pb.Evidence, plan *pb.Plan) bool {
	stopped := lists.Where(plan.GetSteps(), func(step *pb.Quote) bool { return step.GetDecision() != pb.Decision_DECISION_ALLOWED })
	return len(stopped) > 0 && !slices.ContainsFunc(stopped, func(step *pb.Quote) bool { return !stepAwaitsHolds(ev, step) })
}

func stepAwaitsHolds(ev *pb.Evidence, step *pb.Quote) bool {
	return AwaitsHolds(ev, step.GetOrder(), Best(step))
}

// railSearch looks for a rail for each transfer such that all of them go: the free wire that suits the
// first may use up the limit that only the second needs.
type railSearch struct {
	ev        *pb.Evidence
	triesLeft int
}

// steps returns steps that all go, or else those on the preferred rails up to the one that is denied.
func (s *railSearch) steps(sent quote.Sequence, wanted []*pb.Intent) (steps []*pb.Quote, allGo bool) {
	if len(wanted) == 0 {
		return nil, true
	}
	s.triesLeft--
	intent := wanted[0]
	q := sent.Quote(intent.GetOrder())
	if denied(q) && !stepAwaitsHolds(s.ev, q) || Best(q) == nil {
		return []*pb.Quote{q}, false
	}
	options := ranked(intent, q)
	if len(options) == 0 { // It waits for a review or a hold, and counts toward the limits meanwhile.
		options = q.GetOptions()[:1]
	}
	for i, option := range options {
		if i > 0 && s.triesLeft <= 0 {
			break
		}
		rest, restGo := s.steps(sent.Then(intent.GetOrder(), option), wanted[1:])
		if i == 0 || restGo {
			steps = append([]*pb.Quote{stepOn(q, option)}, rest...)
		}
		if restGo {
			return steps, true
		}
	}
	return steps, false
}

// stepOn narrows a quote to the option that is taken.
func stepOn(q *pb.Quote, option *pb.RailQuote) *pb.Quote {
	return &pb.Quote{Order: OnRails(q.GetOrder(), option.GetRail()), Decision: option.GetDecision(), Options: []*pb.RailQuote{option}, After: q.GetAfter()}
}

func newPlan(ev *pb.Evidence, steps []*pb.Quote) *pb.Plan {
	plan := &pb.Plan{Steps: steps, Decision: pb.Decision_DECISION_ALLOWED}
	var amount, fees int64
	for _, step := range steps {
		amount, fees = amount+step.GetOrder().GetAmount().GetCents(), fees+Best(step).GetFee().GetCents()
		plan.Decision, plan.ArrivesBy = graver(plan.GetDecision(), step.GetDecision()), max(plan.GetArrivesBy(), Best(step).GetArrivesBy())
	}
	plan.Amount, plan.Fees = money.New(amount, ev.GetRulebook().GetCurrency()), money.New(fees, ev.GetRulebook().GetCurrency())
	return plan
}

// recallCappedPart puts the first part back beside a request for what a destination's cap left over of an earlier sum,
// so that the two are seen as one split.
func recallCappedPart(inq *pb.Inquiry, turns []*pb.Turn, ev *pb.Evidence) {
	intent := cmp.Or(inq.GetIntents()...)
	rest := intent.GetOrder()
	most, cents := DestinationRule(ev.GetRulebook(), rest.GetPlace()).GetMaximum(), rest.GetAmount().GetCents()
	if cents == 0 || cents >= most.GetCents() || !asksToSend(intent) || len(inq.GetIntents()) > 1 {
		return
	}
	var sums []int64
	for _, turn := range turns {
		for _, asked := range turn.GetInquiry().GetIntents() {
			if proto.Equal(asked.GetOrder().GetPlace(), rest.GetPlace()) {
				sums = append(sums, asked.GetOrder().GetAmount().GetCents())
			}
		}
	}
	for _, whole := range sums {
		// The first part is the cap itself, or a sum under it that was asked about.
		if first := whole - cents; whole > most.GetCents() && (first == most.GetCents() || first > 0 && first < most.GetCents() && slices.Contains(sums, first)) {
			inq.EarlierOrders = []*pb.Order{{Amount: money.New(first, most.GetCurrency()), Payee: rest.GetPayee(), Place: rest.GetPlace()}}
		}
	}
}

// SplitsRoundCap returns the place whose cap on one transfer a plan's transfers to one payee exceed together, or nil.
func SplitsRoundCap(ev *pb.Evidence, plan *pb.Plan) *pb.Place {
	for _, step := range plan.GetSteps() {
		order := step.GetOrder()
		cents := order.GetAmount().GetCents()
		for _, before := range step.GetAfter() {
			if before.GetPayee() == order.GetPayee() && proto.Equal(before.GetPlace(), order.GetPlace()) {
				cents += before.GetAmount().GetCents()
			}
		}
		if most := DestinationRule(ev.GetRulebook(), order.GetPlace()).GetMaximum(); most != nil && cents > most.GetCents() {
			return order.GetPlace()
		}
	}
	return nil
}
