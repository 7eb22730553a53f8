package composer

import (
	"slices"
	"strconv"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

// together answers for the customer's several transfers at once. It reports false, having said nothing,
// where the answers to each alone are true of them all.
func (a *answer) together(intent *pb.Intent, plan *pb.Plan) bool {
	if a.ev.GetSnapshot() == nil || a.ev.GetRegulations() == nil || a.book == nil {
		return false
	}
	switch plan.GetDecision() {
	case pb.Decision_DECISION_ALLOWED:
		a.plan(either(intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND, "plan_yes", "plan_can"), intent, plan)
	case pb.Decision_DECISION_DENIED:
		a.planDenied(intent, plan)
	case pb.Decision_DECISION_REVIEW:
		return false
	default:
		if decide.PlanAwaitsHolds(a.ev, plan) && decide.SplitsRoundCap(a.ev, plan) == nil {
			a.remark("plan_once_released")
			a.available()
			a.eachHold()
			a.planConditions(intent, plan)
			break
		}
		a.leaveOpen("send_too_many")
		if capped := decide.SplitsRoundCap(a.ev, plan); capped != nil {
			a.destinationMaximum(capped)
			if len(a.inq.GetIntents()) == 1 { // Two requests of one message may be for two payees.
				a.remark("no_split")
			}
		}
	}
	// Whatever becomes of the plan, a bar or a review on any part of it is told.
	for _, other := range a.inq.GetIntents() {
		if decide.InPlan(other) {
			a.barred(other)
		}
	}
	return true
}

// planDenied says what several transfers come to, and what they run into.
func (a *answer) planDenied(intent *pb.Intent, plan *pb.Plan) {
	step := plan.GetSteps()[len(plan.GetSteps())-1]
	order, option := step.GetOrder(), decide.Best(step)
	a.say("plan_no", nil, evidence.PlanID)
	if alone := decide.WhatIf(a.ev, order); alone.GetDecision() == pb.Decision_DECISION_DENIED {
		if !decide.Barred(a.ev, order.GetPlace()) {
			a.refusal("send_cannot", alone)
			a.onceFunded(intent, order, decide.Best(alone))
		}
	} else {
		a.say("plan_sum", values{"total": money.Format(plan.GetAmount())}, evidence.PlanID)
		if len(a.inq.GetEarlierOrders()) > 0 {
			a.remark("plan_counts_earlier")
		}
		for _, objection := range tightestFirst(option) {
			a.planObjection(plan, order, objection)
		}
		if decide.Objects(option, pb.Reason_REASON_INSUFFICIENT_FUNDS) && !a.isToday(order) {
			a.remark("balance_of_today").extra = true
		}
	}
	if way := decide.Proposed(a.ev); way != nil {
		a.asOneExtra(func() {
			a.remark("plan_wait")
			a.steps(intent, way, "plan_step")
		})
	}
}

// planObjection gives the limit or the balance that transfers exceed together, as it stands before any of them.
func (a *answer) planObjection(plan *pb.Plan, order *pb.Order, objection *pb.Objection) {
	limit := evidence.Limit(a.book, a.ownTier(), objection.GetLimit())
	usage := evidence.Usage(a.ev, limit.GetId())
	switch {
	case objection.GetReason() == pb.Reason_REASON_INSUFFICIENT_FUNDS:
		a.available()
		if plan.GetAmount().GetCents() <= a.ev.GetSnapshot().GetAccount().GetAvailable().GetCents() {
			a.remark("plan_fees_tip")
		}
		a.extras(a.eachHold)
	case usage == nil:
	case limit.GetAmount() == nil:
		a.ownLimit(&pb.Intent{}, limit)
	case a.inWindow(order, usage):
		a.limitLeft(limit, usage)
	default:
		a.allowedBy(limit)
	}
}

// plan sets out transfers that can all be made.
func (a *answer) plan(lead string, intent *pb.Intent, plan *pb.Plan) {
	steps := plan.GetSteps()
	first := "plan_step"
	if a.onlyTermsOf(intent, plan) {
		return
	}
	if plan.GetProposed() && !decide.InTime(intent, plan.GetArrivesBy()) {
		a.remark("plan_too_late")
	}
	if seeksCheaper(intent) && plan.GetFees().GetCents() > 0 && !a.said("plan_too_late") {
		a.noFreeWay(intent)
		lead = either(lead == "plan_yes", "plan_can", lead)
	}
	if lead == "plan_yes" && (a.mayBeLate(intent, plan) || a.notAsAsked(plan)) {
		lead = "plan_can" // A yes would be to the days too.
	}
	if len(steps) > 1 {
		a.say(lead, values{"total": money.Format(plan.GetAmount()), "count": strconv.Itoa(len(steps))}, evidence.PlanID)
	} else if last := len(a.lines) - 1; last >= 0 && slices.Contains(a.lines[last].keys, "send_most") {
		first = "plan_later"
	}
	a.steps(intent, plan, first)
	// After a plain no, nobody would take the money for sent.
	if asks(intent, pb.Aspect_ASPECT_INSTRUCTION) && !a.said("send_no", "send_cannot") {
		a.remark("send_yourself").required = true
	}
}

// notAsAsked says so where a step would not leave on its day, or where a new deadline has changed its rail, and reports whether it did.
func (a *answer) notAsAsked(plan *pb.Plan) bool {
	from := len(a.lines)
	for _, step := range plan.GetSteps() {
		asked, option := decide.AskedAs(a.inq, plan, step), decide.Best(step)
		if option.GetLeavesOn() != a.dayOf(step.GetOrder()) {
			a.remark("plan_leaves_later")
		}
		newDeadline := asked.GetArriveBy() != "" && a.lastSaidHowToSend() && len(a.inq.GetIntents()) == len(a.lastTurn().GetInquiry().GetIntents()) &&
			!slices.ContainsFunc(a.lastTurn().GetInquiry().GetIntents(), func(before *pb.Intent) bool { return before.GetArriveBy() != "" })
		if newDeadline && asks(asked, pb.Aspect_ASPECT_ARRIVAL) && decide.Best(decide.WhatIf(a.ev, asked.GetOrder())).GetRail() != option.GetRail() {
			a.remark("plan_needs_faster")
		}
	}
	return len(a.lines) > from
}

// seeksCheaper reports whether a follow-up asks for lower fees, by any rail.
func seeksCheaper(intent *pb.Intent) bool {
	return asks(intent, pb.Aspect_ASPECT_CHEAPEST) && !asks(intent, pb.Aspect_ASPECT_AFTERWARDS) && intent.GetFollows() && len(intent.GetOrder().GetRails()) == 0
}

func (a *answer) noFreeWay(intent *pb.Intent) {
	a.remark(either(intent.GetArriveBy() == "", "no_free_way", "no_free_way_in_time"))
}

// cheaperInParts gives the way in parts that costs less than the one transfer which could go, and reports whether there is one.
func (a *answer) cheaperInParts(intent *pb.Intent, q *pb.Quote) bool {
	found := asks(intent, pb.Aspect_ASPECT_CHEAPEST) && a.nothingAgainst(q) && decide.Together(a.ev) == nil && decide.GoesInParts(intent, a.ev)
	if found {
		a.plan("plan_can", intent, decide.Proposed(a.ev))
	}
	return found
}

func (a *answer) balanceAfter(plan *pb.Plan) {
	last := decide.Best(plan.GetSteps()[len(plan.GetSteps())-1])
	a.say("plan_leaves_balance", values{"available": money.Format(last.GetAvailableAfter())}, evidence.PlanID)
}

// roomAfter gives the most that can go after the transfers in hand, and reports whether that was asked and can be told.
func (a *answer) roomAfter(intent *pb.Intent) bool {
	option := decide.RoomAfter(a.inq, a.ev)
	if option == nil || a.ev.GetRegulations() == nil {
		return false
	}
	rail := evidence.Rail(a.book, option.GetRail())
	v := values{"largest": money.Format(option.GetLargestSendable()), "rail": rail.GetName(), "day": a.day(a.dayOf(intent.GetOrder()))}
	a.say("plan_leaves_room", v, evidence.PlanID)
	a.discloseSending(rail, option.GetLargestSendable())
	return true
}
