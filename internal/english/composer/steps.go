package composer

import (
	"cmp"
	"slices"
	"strconv"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
)

// onlyTermsOf gives just the figure that a follow-up asks of a plan whose steps have been given, and reports whether that is all.
func (a *answer) onlyTermsOf(intent *pb.Intent, plan *pb.Plan) bool {
	if len(a.lines) > 0 || !intent.GetFollows() || len(a.inq.GetMentions()) > 0 || !a.lastSaidHowToSend() && intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND ||
		asks(intent, pb.Aspect_ASPECT_ARRIVAL) && !asks(intent, pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_AFTERWARDS) {
		return false
	}
	a.eachStep(intent, plan, "plan_step")
	told := !slices.ContainsFunc(a.lines, func(l *line) bool { return !a.toldLately(l) })
	if a.lines = nil; !told {
		return false
	}
	if asks(intent, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_TOTAL) {
		a.planFees(intent, plan)
	}
	a.planTerms(intent, plan)
	if asks(intent, pb.Aspect_ASPECT_ARRIVAL) && asks(intent, pb.Aspect_ASPECT_CUTOFF) {
		a.steps(intent, plan, "plan_step")
	}
	return len(a.lines) > 0
}

// steps gives each transfer of a plan, their fees, what else was asked of them, and what they come with.
func (a *answer) steps(intent *pb.Intent, plan *pb.Plan, first string) {
	a.eachStep(intent, plan, first)
	a.planFees(intent, plan)
	a.planTerms(intent, plan)
	a.planConditions(intent, plan)
}

// eachStep gives the transfers of a plan with their days and arrival, and says of any that it may be late.
func (a *answer) eachStep(intent *pb.Intent, plan *pb.Plan, first string) {
	steps := plan.GetSteps()
	before, onePayment := "", plan.GetProposed() && decide.Together(a.ev) == nil
	for rest := steps; len(rest) > 0; {
		alike := 1
		for alike < len(rest) && proto.Equal(rest[alike].GetOrder(), rest[0].GetOrder()) {
			alike++
		}
		recipient := a.recipient(rest[0].GetOrder())
		a.step(either(len(rest) < len(steps), "plan_next_step", first), rest[0], alike, either(recipient == before && onePayment, "", recipient))
		if a.stepMayBeLate(intent, plan, rest[0]) && !a.said("plan_too_late") {
			a.mayMiss()
		}
		before = recipient
		rest = rest[alike:]
	}
}

// mayMiss says that the step just given may be late.
func (a *answer) mayMiss() {
	if a.said("send_late") {
		a.remark("plan_late_too")
	} else {
		a.say("send_late", nil)
	}
}

func (a *answer) planFees(intent *pb.Intent, plan *pb.Plan) {
	fees := values{"fees": money.Format(plan.GetFees()), "fee": money.Format(plan.GetFees())}
	switch free := plan.GetFees().GetCents() == 0; {
	case len(plan.GetSteps()) == 1:
		a.say(either(free, "send_free", "send_fee"), fees, evidence.PlanID)
	case free:
		a.say("plan_free", nil, evidence.PlanID)
	default:
		a.say("plan_fees", fees, evidence.PlanID)
	}
	if asks(intent, pb.Aspect_ASPECT_TOTAL) && len(plan.GetSteps()) > 1 && (plan.GetFees().GetCents() > 0 || !a.said("plan_step")) {
		total := money.New(plan.GetAmount().GetCents()+plan.GetFees().GetCents(), a.book.GetCurrency())
		a.say("plan_total", values{"total": money.Format(total)}, evidence.PlanID)
	}
}

// planTerms gives what a plan would leave and the cut-offs of its rails, where those were asked.
func (a *answer) planTerms(intent *pb.Intent, plan *pb.Plan) {
	if asks(intent, pb.Aspect_ASPECT_AFTERWARDS) {
		a.balanceAfter(plan)
	} else if asks(intent, pb.Aspect_ASPECT_TOTAL) && !a.said("plan_step") {
		a.extras(func() { a.balanceAfter(plan) })
	}
	if !asks(intent, pb.Aspect_ASPECT_CUTOFF) {
		return
	}
	rails := lists.Union(nil, lists.Map(plan.GetSteps(), func(step *pb.Quote) *pb.Rail { return evidence.Rail(a.book, decide.Best(step).GetRail()) })...)
	apart := func(other *pb.Intent) bool {
		return other.GetArriveBy() != intent.GetArriveBy() || !a.isToday(other.GetOrder())
	}
	// Transfers that fit into today fit into a later day too.
	if len(rails) == 1 && !plan.GetProposed() && !a.said("plan_step") && !slices.ContainsFunc(a.inq.GetIntents(), apart) {
		a.lastDayToSend(intent, rails[0])
	}
	for _, rail := range rails {
		a.cutoff(rail)
	}
}

// mayBeLate reports whether any transfer of a plan may miss its own deadline.
func (a *answer) mayBeLate(intent *pb.Intent, plan *pb.Plan) bool {
	return slices.ContainsFunc(plan.GetSteps(), func(step *pb.Quote) bool { return a.stepMayBeLate(intent, plan, step) })
}

func (a *answer) stepMayBeLate(intent *pb.Intent, plan *pb.Plan, step *pb.Quote) bool {
	return decide.Meets(a.ev, cmp.Or(decide.AskedAs(a.inq, plan, step), intent), step.GetOrder(), decide.Best(step)) != decide.OnTime
}

// planConditions adds what a yes to each transfer comes with.
func (a *answer) planConditions(intent *pb.Intent, plan *pb.Plan) {
	a.forbidPassingOn()
	for _, step := range plan.GetSteps() {
		a.conditions(intent, step.GetOrder(), decide.Best(step))
	}
}

// step gives one transfer of a plan, or several that are alike.
func (a *answer) step(key string, step *pb.Quote, alike int, recipient string) {
	order, option := step.GetOrder(), decide.Best(step)
	rail := evidence.Rail(a.book, option.GetRail())
	v := values{
		"amount": money.Format(order.GetAmount()), "recipient": recipient, "rail": rail.GetName(),
		"day": a.day(a.dayOf(order)), "arrival": a.date(option.GetArrivesBy()),
	}
	if alike > 1 {
		v["amount"] = a.transfersOf(alike, order.GetAmount())
	}
	a.say(key, v, evidence.PlanID, cite(rail.GetSection()))
}

func (a *answer) transfersOf(count int, amount *pb.Money) string {
	return a.phrase(either(count == 1, "one_transfer_of", "transfers_of"), values{"count": strconv.Itoa(count), "amount": money.Format(amount)})
}
