package composer

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// whatWouldWork offers another rail for the whole amount, or else a way over days and the most that can go now.
func (a *answer) whatWouldWork(intent *pb.Intent, nearest *pb.RailQuote) {
	order := intent.GetOrder()
	if a.ev.GetRegulations() == nil || decide.Objects(nearest, pb.Reason_REASON_POSSIBLE_MATCH) || decide.Objects(nearest, pb.Reason_REASON_NOT_SCREENED) {
		return
	}
	denied := evidence.Rail(a.book, nearest.GetRail())
	// An order that names only an international rail is bound abroad, though it names no place.
	boundAbroad := order.GetPlace() == nil && denied.GetReach() == pb.Reach_REACH_INTERNATIONAL
	if len(order.GetRails()) > 0 && !boundAbroad {
		if other := decide.WhatIf(a.ev, decide.OnRails(order)); a.nothingAgainst(other) {
			option := decide.Preferred(intent, other)
			rail := evidence.Rail(a.book, option.GetRail())
			v := values{"amount": a.amountOf(order), "rail": rail.GetName()}
			if a.abroad(order.GetPlace()) {
				v["place"] = placeName(order.GetPlace())
			}
			a.say("send_instead", v, evidence.QuoteID, cite(rail.GetSection()))
			if option.GetLeavesOn() != a.dayOf(order) || intent.GetArriveBy() != "" {
				a.itsDates(order, option)
				a.timeliness(decide.Meets(a.ev, intent, order, option), false)
			}
			a.discloseSending(rail, order.GetAmount())
			return
		}
	}
	way := decide.Proposed(a.ev)
	// A way in parts already starts with the most that can go, unless it is late.
	most := a.mostInTime(intent, nearest)
	late := !decide.InTime(intent, way.GetArrivesBy()) && decide.InTime(intent, most.GetArrivesBy())
	if largest := most.GetLargestSendable().GetCents(); largest > 0 && largest < order.GetAmount().GetCents() && (len(way.GetSteps()) < 2 || late) {
		a.sendMost(order, most)
		if way == nil && a.onlyCapBinds(order, most) {
			a.remark("cap_is_per_transfer").extra = true
		}
		defer a.discloseSending(evidence.Rail(a.book, most.GetRail()), most.GetLargestSendable())
	}
	if way != nil && decide.Together(a.ev) == nil {
		// A way that misses the day which the customer named may be of no use to them.
		misses := !decide.InTime(intent, way.GetArrivesBy()) || !a.isToday(order) && a.dayOf(way.GetSteps()[0].GetOrder()) > a.dayOf(order)
		a.asOneExtra(func() { a.plan("plan_instead", intent, way) })
		if misses || slices.ContainsFunc(a.limitsAgainst(most), canBeRaised) {
			a.offer = true
			a.extras(func() { a.raisable(most) })
		}
	}
	a.onceFunded(intent, order, nearest)
}

// mostInTime returns the denied option that lets the most through by the deadline, or else the nearest.
func (a *answer) mostInTime(intent *pb.Intent, nearest *pb.RailQuote) *pb.RailQuote {
	for _, option := range decide.WhatIf(a.ev, intent.GetOrder()).GetOptions() {
		if option.GetLargestSendable().GetCents() > 0 && decide.InTime(intent, option.GetArrivesBy()) {
			return option
		}
	}
	return nearest
}

// raisable tells of the review by which a limit that stops an option could be raised, if the policy lets it be.
func (a *answer) raisable(option *pb.RailQuote) {
	if slices.ContainsFunc(a.limitsAgainst(option), canBeRaised) {
		a.limitReview(a.aboutNoTier)
	}
}

// onceFunded says what would change a no for lack of money: the release of a hold, or more coming in.
func (a *answer) onceFunded(intent *pb.Intent, order *pb.Order, option *pb.RailQuote) {
	switch {
	case order.GetAmount() == nil || !decide.Objects(option, pb.Reason_REASON_INSUFFICIENT_FUNDS):
	case decide.HoldsCover(a.ev, option, ""):
		a.extras(a.eachHold)
		a.remark("holds_would_cover").extra = true
		if decide.OnTimeOnceReleased(a.ev, intent) {
			a.remark("in_time_once_released").extra = true
		}
	case len(option.GetObjections()) == 1:
		a.remark("only_the_balance").extra = true
	case !a.isToday(order), intent.GetArriveBy() > a.dayOf(nil):
		a.remark("balance_of_today").extra = true
	}
}

// otherChoice follows a yes, on a rail that the customer left open, with what they may have wanted instead:
// a cheaper rail on another day, or one that is there on the day.
func (a *answer) otherChoice(intent *pb.Intent, q *pb.Quote, chosen *pb.RailQuote) {
	order := q.GetOrder()
	if cheapest := decide.Best(q); cheapest != chosen {
		rail := evidence.Rail(a.book, cheapest.GetRail())
		switch {
		case asks(intent, pb.Aspect_ASPECT_FASTEST), len(decide.ExceptionsTo(a.ev, order, cheapest)) > 0:
		case a.lastDayToSend(intent, rail), intent.GetArriveBy() == "" && a.leaves(rail, order):
			a.railFee(rail, a.ownTier(), order)
		case asks(intent, pb.Aspect_ASPECT_CHEAPEST), intent.GetArriveBy() > a.dayOf(nil) && !a.said("too_slow", "may_be_too_slow"): // They should see how much too slow it is.
			a.railFee(rail, a.ownTier(), order)
			a.arrivesIfSent(rail, order, cheapest)
		}
		return
	}
	if order.GetDate() == "" && asksLastDay(intent) && a.lastDayToSend(intent, evidence.Rail(a.book, chosen.GetRail())) {
		return
	}
	hurried := intent.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND || chosen.GetLeavesOn() != a.dayOf(order) ||
		intent.GetArriveBy() == "" && (mentions(intent.GetText(), "today", "now", "tonight", "midnight") || byHour.MatchString(intent.GetText()))
	if chosen.GetLeavesOn() != a.dayOf(order) && intent.GetArriveBy() == "" && evidence.Rail(a.book, chosen.GetRail()).GetReach() != pb.Reach_REACH_INTERNATIONAL {
		q = decide.WhatIf(a.ev, decide.OnRails(order)) // A rail that was not named may run when this one is closed.
	}
	fastest := decide.Preferred(&pb.Intent{Aspects: []pb.Aspect{pb.Aspect_ASPECT_FASTEST}}, q)
	if !hurried || order.GetAmount() == nil || fastest.GetArrivesBy() >= chosen.GetArrivesBy() || asks(intent, pb.Aspect_ASPECT_CHEAPEST) ||
		len(decide.ExceptionsTo(a.ev, order, fastest)) > 0 {
		return
	}
	rail := evidence.Rail(a.book, fastest.GetRail())
	a.remark("if_sooner")
	a.arrival(rail)
	a.railFee(rail, a.ownTier(), order)
}

// inTimeAnotherWay answers for a transfer that can go but would be late, where another rail or a way in parts
// would be in time from the same day. It reports whether there is one.
func (a *answer) inTimeAnotherWay(intent *pb.Intent, q *pb.Quote) bool {
	order, slow := q.GetOrder(), decide.Preferred(intent, q)
	timely := decide.Meets(a.ev, intent, order, slow)
	if timely == decide.OnTime || order.GetAmount() == nil || len(a.inq.GetIntents()) > 1 || decide.Together(a.ev) != nil {
		return false
	}
	other, way := decide.OnTimeInstead(a.ev, intent), decide.Proposed(a.ev)
	start := cmp.Or(way.GetSteps()...).GetOrder()
	if other == nil && (way == nil || a.mayBeLate(intent, way) || a.dayOf(start) != a.dayOf(order) || start.GetMinute() != order.GetMinute()) {
		return false
	}
	rail := evidence.Rail(a.book, slow.GetRail())
	a.datesIfSent(rail, order, slow)
	a.remark(either(timely == decide.TooLate, "too_slow", "may_be_too_slow"))
	switch faster := evidence.Rail(a.book, other.GetRail()); {
	case other == nil:
		a.plan("plan_can", intent, way)
	case len(other.GetObjections()) > 0:
		a.arrival(faster)
		a.railFee(faster, a.ownTier(), order)
		a.remark("once_released")
		a.eachHold()
	default:
		a.allowed(intent, order, other)
	}
	a.asOneExtra(func() { a.howToBeInTime(intent, rail) })
	return true
}
