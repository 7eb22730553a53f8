package composer

import (
	"regexp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// byDeadline answers whether money will be there by a day, or when it must leave for that.
// It reports false, having said nothing, where there is no deadline or no one rail to speak of.
func (a *answer) byDeadline(intent *pb.Intent, order *pb.Order) bool {
	q := decide.WhatIf(a.ev, order)
	option := decide.Preferred(intent, q)
	if intent.GetArriveBy() == "" || a.ev.GetSnapshot() == nil || option.GetArrivesBy() == "" {
		return false
	}
	rail := evidence.Rail(a.book, option.GetRail())
	rails, asksWhen := a.rails(order), order.GetDate() == "" && asksLastDay(intent)
	switch way := decide.Proposed(a.ev); {
	case q.GetDecision() == pb.Decision_DECISION_DENIED && way != nil && len(a.inq.GetIntents()) == 1 && a.ev.GetRegulations() != nil:
		a.denied(&pb.Intent{Topic: pb.Topic_TOPIC_WAYS_TO_SEND, Order: order, ArriveBy: intent.GetArriveBy()}, q)
		first := way.GetSteps()[0]
		if asksWhen && a.isToday(way.GetSteps()[len(way.GetSteps())-1].GetOrder()) {
			a.asOneExtra(func() { a.lastDayToSend(intent, evidence.Rail(a.book, decide.Best(first).GetRail())) })
		}
		return true
	case len(rails) == 1 && rails[0] != rail, len(rails) > 1 && !a.nothingAgainst(q):
		return false
	case len(rails) > 1 && order.GetAmount() == nil:
		return asksWhen && a.lastDays(intent, q)
	}
	if asksWhen && a.lastDayToSend(intent, rail) {
		a.cutoff(rail)
	} else {
		a.timeliness(decide.Meets(a.ev, intent, order, option), !a.hourUnknown(intent, option) && !asksWhen && a.nothingAgainst(q))
		if a.leaves(rail, order) {
			a.say("send_arrives", values{"date": a.date(option.GetArrivesBy())}, evidence.QuoteID, cite(rail.GetSection()))
		} else {
			a.arrivesIfSent(rail, order, option)
		}
		if rail.GetCutoff() == "" {
			a.arrival(rail)
		} else {
			a.cutoff(rail)
		}
	}
	if asks(intent, pb.Aspect_ASPECT_FEE) {
		a.railFee(rail, a.ownTier(), order)
	}
	a.delays(rail, order)
	if a.said("too_late", "send_late") {
		a.asOneExtra(func() { a.lastDayToSend(intent, rail) })
	}
	if q.GetDecision() == pb.Decision_DECISION_DENIED && order.GetAmount() != nil {
		a.refusal("send_cannot", q) // A date alone would pass for a yes.
	}
	return true
}

func asksLastDay(intent *pb.Intent) bool {
	return mentions(intent.GetText(), "when", "last", "latest", "day", "date")
}

// lastDayToSend gives the last day on which a rail meets an intent's deadline, and reports whether there is one.
func (a *answer) lastDayToSend(intent *pb.Intent, rail *pb.Rail) bool {
	last := decide.LastToSend(a.ev, intent, rail.GetId())
	if last != nil {
		a.arrivesIfSent(rail, last.GetOrder(), decide.Best(last))
		a.remark("last_day")
	}
	return last != nil
}

// lastDays does the same for the cheapest of a quote's rails that has such a day.
func (a *answer) lastDays(intent *pb.Intent, q *pb.Quote) bool {
	return slices.ContainsFunc(q.GetOptions(), func(option *pb.RailQuote) bool {
		rail := evidence.Rail(a.book, option.GetRail())
		if len(option.GetObjections()) > 0 || !a.lastDayToSend(intent, rail) {
			return false
		}
		a.cutoff(rail)
		a.extras(func() { a.reach(rail) })
		return true
	})
}

func (a *answer) arrivesIfSent(rail *pb.Rail, order *pb.Order, option *pb.RailQuote) {
	v := values{"rail": rail.GetName(), "day": a.day(a.dayOf(order)), "date": a.date(option.GetArrivesBy())}
	a.say("arrives", v, evidence.QuoteID, cite(rail.GetSection()))
}

// byHour matches a deadline within a day.
var byHour = regexp.MustCompile(`(?i)\b(by|before) (\d\d?(:\d\d)? ?([ap]\.?m)?|noon)\b|within (the|an) hour`)

// hourUnknown says that no hour can be given, where one is wanted of money that arrives on its last day, and reports whether it did.
func (a *answer) hourUnknown(intent *pb.Intent, option *pb.RailQuote) bool {
	unknown := option.GetCutoffAt() != nil && option.GetArrivesBy() == max(intent.GetArriveBy(), a.dayOf(nil)) &&
		byHour.MatchString(a.lastTurn().GetInquiry().GetText()+" "+a.inq.GetText())
	if unknown {
		a.remark("hour_unknown")
	}
	return unknown
}

// timeliness says that money would or may be late. That it is in time is said only where a yes is wanted.
func (a *answer) timeliness(t decide.Timeliness, sayYes bool) {
	switch {
	case t == decide.TooLate:
		a.remark("too_late").required = true
	case t == decide.MayBeLate:
		a.say("send_late", nil).required = true
	case sayYes:
		a.remark("in_time")
	}
}

// delays tells what may hold up money that goes abroad, and what that does to a date which was given.
func (a *answer) delays(rail *pb.Rail, order *pb.Order) {
	from := len(a.lines)
	a.screeningDelay(rail)
	a.enhancedReview(order.GetPlace())
	switch {
	case len(a.lines) == from, !a.gaveArrivalDate(), a.said("last_day"):
	case a.said("plan_step", "plan_later"):
		a.remark("delay_on_top")
	default:
		latest := decide.LatestArrival(a.book, order, decide.Best(decide.WhatIf(a.ev, decide.OnRails(order, rail.GetId()))))
		a.say("send_latest", values{"date": a.date(latest)}, evidence.QuoteID, cite(rail.GetSection()))
	}
}

func (a *answer) gaveArrivalDate() bool {
	return a.said("arrives", "send_arrives", "plan_step", "plan_later")
}

// businessDay says whether the day that a question names is one, where that is what it asks.
func (a *answer) businessDay(intent *pb.Intent) {
	date := intent.GetOrder().GetDate()
	if date != "" && mentions(intent.GetText(), "open", "closed", "holiday", "business", "working") {
		a.remark(either(decide.IsBusinessDay(a.book, date), "business_day", "no_business_day"))
	}
}
