package composer

import (
	"cmp"
	"slices"
	"strconv"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

// denied says no, why not, and what would work.
func (a *answer) denied(intent *pb.Intent, q *pb.Quote) {
	order, nearest, way := q.GetOrder(), decide.Best(q), decide.Proposed(a.ev)
	asksWhether := intent.GetTopic() != pb.Topic_TOPIC_WAYS_TO_SEND
	inParts := decide.GoesInParts(intent, a.ev) || !asksWhether && len(way.GetSteps()) > 1 && decide.InTime(intent, way.GetArrivesBy())
	switch upgraded := decide.OnTierSupposed(intent, a.ev); {
	case inParts && a.ev.GetRegulations() != nil:
		a.plan(either(asksWhether, "plan_yes", "plan_can"), intent, way)
		if window, ok := limitWindows[nearest.GetObjections()[0].GetReason()]; ok && a.isToday(order) && a.said("plan_step") && !a.said("plan_leaves_balance") {
			a.extras(func() { a.tightestLimit(evidence.Rail(a.book, nearest.GetRail()), window) })
		}
	case asksWhether && order.GetAmount() != nil && decide.MayBeLifted(a.ev, q):
		a.refusal("send_which", q)
		a.offer = true
	case decide.AwaitsHolds(a.ev, order, nearest):
		a.remark("once_released")
		a.say("send_not_yet", values{"amount": a.amountOf(order), "rail": a.railNamed(q)}, quoteCites(nearest)...)
		a.available()
		a.eachHold()
		a.forbidPassingOn()
		a.conditions(intent, order, nearest)
	case upgraded.GetDecision() == pb.Decision_DECISION_ALLOWED:
		a.remark("once_upgraded")
		a.say("send_not_on_this_tier", values{"amount": a.amountOf(order), "rail": a.railNamed(q)}, quoteCites(nearest)...)
		a.reasons(q)
		a.extras(func() { a.howToReach(intent.GetTiers()) })
		if intent.GetArriveBy() != "" {
			a.say("send_late", nil)
		}
		a.forbidPassingOn()
		a.conditions(intent, order, decide.Best(upgraded))
	case a.wayWillDo(intent, way):
		a.remark(either(len(way.GetSteps()) > 1, "not_in_one", "not_as_it_is"))
		a.reasons(q)
		a.plan("plan_can", intent, way)
	default:
		a.refusal(either(asksWhether, "send_no", "send_cannot"), q)
		if asks(intent, pb.Aspect_ASPECT_IN_PARTS) && decide.Objects(nearest, pb.Reason_REASON_DESTINATION_LIMIT) {
			a.remark("no_split").required = true
			return
		}
		if decide.Objects(nearest, pb.Reason_REASON_ACCOUNT_RESTRICTED) {
			a.remark("once_confirmed").extra = true
		}
		if upgraded.GetDecision() == pb.Decision_DECISION_DENIED {
			a.remark("not_even_upgraded")
		}
		a.whatWouldWork(intent, nearest)
	}
}

// wayWillDo reports whether a proposed way does all that the customer needs: it meets their deadline or, with none, goes on their day.
// Where one transfer by another rail would do as well, that is the better advice.
func (a *answer) wayWillDo(intent *pb.Intent, way *pb.Plan) bool {
	steps, order := way.GetSteps(), intent.GetOrder()
	if len(steps) == 0 || a.ev.GetRegulations() == nil || decide.Together(a.ev) != nil || a.nothingAgainst(decide.WhatIf(a.ev, decide.OnRails(order))) {
		return false
	}
	if intent.GetArriveBy() != "" {
		return decide.InTime(intent, way.GetArrivesBy())
	}
	return len(steps) > 1 && a.dayOf(steps[len(steps)-1].GetOrder()) == a.dayOf(order)
}

// refusal says that an order cannot go, and why. The option that comes nearest has the reasons that the customer can do something about.
func (a *answer) refusal(key string, q *pb.Quote) {
	order, nearest := q.GetOrder(), decide.Best(q)
	v := values{"amount": a.amountOf(order), "recipient": a.recipient(order), "rail": a.railNamed(q)}
	if !a.isToday(order) || decide.Objects(nearest, pb.Reason_REASON_DAILY_LIMIT) {
		v["day"] = a.day(a.dayOf(order))
	}
	a.say(key, v, quoteCites(nearest)...)
	a.reasons(q)
}

// reasons says what stands against the nearest option and, where that is its rail's cap, which limit stops the other rails.
func (a *answer) reasons(q *pb.Quote) {
	order, nearest := q.GetOrder(), decide.Best(q)
	for _, objection := range tightestFirst(nearest) {
		a.objection(order, evidence.Rail(a.book, nearest.GetRail()), nearest, objection)
	}
	if !decide.Objects(nearest, pb.Reason_REASON_TRANSFER_LIMIT) || !decide.OnlyLimitsObject(nearest) {
		return
	}
	for _, option := range q.GetOptions()[1:] {
		for _, limit := range a.limitsAgainst(option) {
			if usage := evidence.Usage(a.ev, limit.GetId()); usage.GetUsed().GetCents() > 0 && a.inWindow(order, usage) {
				a.limitLeft(limit, usage).extra = true
			}
		}
	}
}

func (a *answer) limitsAgainst(option *pb.RailQuote) (limits []*pb.Limit) {
	for _, objection := range option.GetObjections() {
		if limit := evidence.Limit(a.book, a.ownTier(), objection.GetLimit()); limit != nil {
			limits = append(limits, limit)
		}
	}
	return limits
}

// limitsInTheWay says how the limits that stop an option could be raised.
func (a *answer) limitsInTheWay(option *pb.RailQuote) {
	if limits := a.limitsAgainst(option); len(limits) > 0 {
		a.howToRaise(limits)
	}
}

// railNamed returns the rail of a quote's first option, unless any rail would have done.
func (a *answer) railNamed(q *pb.Quote) string {
	if len(q.GetOptions()) > 1 && len(q.GetOrder().GetRails()) == 0 {
		return ""
	}
	return evidence.Rail(a.book, decide.Best(q).GetRail()).GetName()
}

// tightestFirst returns the reasons against an option that are worth giving, the lowest bound first.
func tightestFirst(option *pb.RailQuote) []*pb.Objection {
	objections := option.GetObjections()
	// Up to the account's age, a reason holds for any amount, and the later ones would only distract.
	if len(objections) > 0 && objections[0].GetReason() <= pb.Reason_REASON_ACCOUNT_AGE {
		return objections[:1]
	}
	return slices.SortedStableFunc(slices.Values(objections), func(x, y *pb.Objection) int {
		return cmp.Compare(x.GetBound().GetCents(), y.GetBound().GetCents())
	})
}

func (a *answer) objection(order *pb.Order, rail *pb.Rail, option *pb.RailQuote, objection *pb.Objection) {
	section := cite(objection.GetSection())
	switch objection.GetReason() {
	case pb.Reason_REASON_EMBARGO:
		a.disclose(pb.Situation_SITUATION_EMBARGOED_DESTINATION, "against_embargo")
	case pb.Reason_REASON_ACCOUNT_RESTRICTED:
		a.restriction()
	case pb.Reason_REASON_TIER:
		a.tierBar(rail)
	case pb.Reason_REASON_RAIL_REACH:
		a.reach(rail)
	case pb.Reason_REASON_ACCOUNT_AGE:
		a.say("against_account_age", values{"rail": rail.GetName(), "age": days(rail.GetMinAccountAgeDays())}, section, evidence.AccountID)
	case pb.Reason_REASON_BELOW_MINIMUM:
		a.railMinimum(rail)
	case pb.Reason_REASON_DESTINATION_LIMIT:
		a.destinationMaximum(order.GetPlace())
	case pb.Reason_REASON_INSUFFICIENT_FUNDS:
		a.shortOfFunds(order, option)
	case pb.Reason_REASON_TRANSFER_LIMIT, pb.Reason_REASON_DAILY_LIMIT, pb.Reason_REASON_MONTHLY_LIMIT,
		pb.Reason_REASON_ROLLING_LIMIT, pb.Reason_REASON_COUNT_LIMIT:
		if limit := evidence.Limit(a.book, a.ownTier(), objection.GetLimit()); limit != nil {
			a.overLimit(order, limit)
		} else {
			a.railMaximum(rail)
		}
	}
}

func (a *answer) overLimit(order *pb.Order, limit *pb.Limit) {
	usage := evidence.Usage(a.ev, limit.GetId())
	cites := []string{evidence.UsageID, cite(limit.GetSection())}
	switch {
	case limit.GetAmount() == nil:
		a.say("against_count", values{"allowed": strconv.Itoa(int(limit.GetCount())), "per": a.per(limit)}, cites...)
	case order.GetAmount() == nil && a.inWindow(order, usage) && usage.GetUsed().GetCents() > 0:
		a.limitLeft(limit, usage)
	case a.inWindow(order, usage) && usage.GetUsed().GetCents() > 0 && limit.GetWindow() != pb.Window_WINDOW_TRANSFER:
		v := values{"limit": limit.GetName(), "left": money.Format(usage.GetLeft()), "window": a.window(limit)}
		a.say("against_limit_left", v, cites...).tells("left", limit.GetId())
	default:
		a.say("against_limit", values{"limit": limit.GetName(), "allowed": money.Format(a.allowance(limit))}, cites...)
	}
}

func (a *answer) shortOfFunds(order *pb.Order, option *pb.RailQuote) {
	available := a.ev.GetSnapshot().GetAccount().GetAvailable()
	v := values{"available": money.Format(available), "fee": money.Format(option.GetFee())}
	if snapshot := a.ev.GetSnapshot(); len(snapshot.GetOtherAccounts()) > 0 && order.GetAmount() != nil {
		v["last_four"] = code(snapshot.GetAccount().GetLastFour())
	}
	key := "against_funds"
	switch {
	case order.GetAmount() == nil:
		key = "balance"
	case option.GetFee().GetCents() > 0 && order.GetAmount().GetCents() <= available.GetCents():
		key = "against_funds_with_fee"
	}
	a.say(key, v, evidence.AccountID, evidence.QuoteID, cite(a.book.GetGeneralSections().GetFunds())).tells("balance", "")
	if order.GetAmount() != nil && slices.ContainsFunc(a.inq.GetIntents(), func(intent *pb.Intent) bool { return asks(intent, pb.Aspect_ASPECT_AFTERWARDS) }) {
		short := money.New(option.GetTotal().GetCents()-available.GetCents(), available.GetCurrency())
		a.say("against_funds_by", values{"short": money.Format(short)}, evidence.AccountID, evidence.QuoteID)
	}
	if key == "against_funds" {
		a.extras(a.eachHold)
	}
}

// tierBar says that the customer's tier may not use a rail, and how to reach the next one.
func (a *answer) tierBar(rail *pb.Rail) {
	tier := evidence.Tier(a.book, a.ownTier())
	a.say("against_tier", values{"tier": tier.GetName(), "rail": rail.GetName()}, evidence.AccountID, cite(tier.GetSection()))
	a.extras(func() { a.howToReach(rail.GetTiers()[:min(len(rail.GetTiers()), 1)]) })
}

func (a *answer) reach(rail *pb.Rail) {
	key := "against_domestic_rail"
	if rail.GetReach() == pb.Reach_REACH_INTERNATIONAL {
		key = "against_international_rail"
	}
	a.say(key, values{"rail": rail.GetName(), "home": a.homeName()}, cite(cmp.Or(a.book.GetGeneralSections().GetReach(), rail.GetSection())))
}
