package composer

import (
	"cmp"
	"regexp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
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
	rails, asksWhen := a.rails(order), order.GetDate() == "" && (asksLastDay(intent) || a.stillAsksLastDay(intent))
	switch way := decide.Proposed(a.ev); {
	case q.GetDecision() == pb.Decision_DECISION_DENIED && way != nil && len(a.inq.GetIntents()) == 1 && a.ev.GetRegulations() != nil:
		a.denied(&pb.Intent{Topic: pb.Topic_TOPIC_WAYS_TO_SEND, Order: order, ArriveBy: intent.GetArriveBy(), Aspects: intent.GetAspects(), Follows: intent.GetFollows()}, q)
		first := way.GetSteps()[0]
		if asksWhen && a.isToday(way.GetSteps()[len(way.GetSteps())-1].GetOrder()) {
			a.asOneExtra(func() { a.lastDayToSend(intent, evidence.Rail(a.book, decide.Best(first).GetRail())) })
		} else if asksWhen && a.said("plan_step") && !asks(intent, pb.Aspect_ASPECT_ARRIVAL) && !a.said("plan_too_late") {
			a.openWith("no_last_start", nil)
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
		switched := a.nothingAgainst(q) && a.tooSlow(intent, option)
		a.timeliness(decide.Meets(a.ev, intent, order, option), !a.hourUnknown(intent, option) && !a.hourIsOpen(order, option) && !asksWhen && !a.asksWhichDay(intent) && !switched && a.nothingAgainst(q))
		a.datesIfSent(rail, order, option)
		if rail.GetCutoff() == "" {
			a.arrival(rail)
		} else {
			a.cutoff(rail)
		}
	}
	if asks(intent, pb.Aspect_ASPECT_FEE) || a.said("too_slow", "may_be_too_slow") || option != decide.Best(q) {
		a.railFee(rail, a.ownTier(), order)
	}
	a.delays(rail, order)
	if a.said("too_late", "send_late") {
		a.asOneExtra(func() {
			if !a.howToBeInTime(intent, rail) {
				a.onlyWay(order)
			}
		})
	}
	if q.GetDecision() == pb.Decision_DECISION_DENIED && order.GetAmount() != nil {
		a.refusal("send_cannot", q) // A date alone would pass for a yes.
	}
	return true
}

// tooSlow gives the dates of the rail that the customer has in mind, where a faster one was chosen in its place, and reports whether it did.
func (a *answer) tooSlow(intent *pb.Intent, chosen *pb.RailQuote) bool {
	order, meant := intent.GetOrder(), a.optionInMind(intent)
	if meant == nil || len(meant.GetObjections()) > 0 || meant.GetArrivesBy() <= chosen.GetArrivesBy() ||
		asks(intent, pb.Aspect_ASPECT_FASTEST) || intent.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND {
		return false
	}
	rail := evidence.Rail(a.book, meant.GetRail())
	switch timely := decide.Meets(a.ev, intent, order, meant); {
	case timely != decide.OnTime:
		a.datesIfSent(rail, order, meant)
		a.remark(either(timely == decide.TooLate, "too_slow", "may_be_too_slow"))
	case meant.GetLeavesOn() != a.dayOf(order):
		a.datesIfSent(rail, order, meant)
		a.remark("if_sooner")
	default:
		return false
	}
	return true
}

// optionInMind returns the option on the rail that the last answer chose for the same sum, or else the plainest of a family
// that was named: an "ACH" is not an instant one. It is nil where the rail was left open.
func (a *answer) optionInMind(intent *pb.Intent) *pb.RailQuote {
	q := decide.WhatIf(a.ev, intent.GetOrder())
	for _, before := range a.lastTurn().GetInquiry().GetIntents() {
		chose := before.GetTopic() == pb.Topic_TOPIC_CAN_SEND || asks(before, pb.Aspect_ASPECT_CHEAPEST) || len(before.GetOrder().GetRails()) == 1
		if chose && intent.GetFollows() && before.GetMissing() == pb.Detail_DETAIL_UNSPECIFIED && proto.Equal(before.GetOrder().GetAmount(), intent.GetOrder().GetAmount()) {
			was := decide.Preferred(before, decide.WhatIf(a.ev, before.GetOrder()))
			chosen := len(was.GetObjections()) == 0 || len(before.GetOrder().GetRails()) > 0
			return lists.Find(q.GetOptions(), func(option *pb.RailQuote) bool { return chosen && option.GetRail() == was.GetRail() })
		}
	}
	if len(intent.GetOrder().GetRails()) == 0 {
		return nil
	}
	return decide.Best(q)
}

// notAsking matches the uses of "when" and "day" that ask for no day.
var notAsking = regexp.MustCompile(`(?i)\b(when (i|we|he|she|they)|(same|that|next) day)\b`)

func asksLastDay(intent *pb.Intent) bool {
	return mentions(notAsking.ReplaceAllString(intent.GetText(), ""), "when", "last", "latest", "day", "date") ||
		mentions(intent.GetText(), "long") && mentions(intent.GetText(), "wait", "leave", "off")
}

// asksWhichDay reports whether a question offers a choice of days, to which a yes is no answer.
func (a *answer) asksWhichDay(intent *pb.Intent) bool {
	return len(decide.DaysNamed(a.inq, a.ev)) > 1 && mentions(intent.GetText(), "or")
}

// stillAsksLastDay reports whether a follow-up only puts the question of the last day to send for another rail or place.
func (a *answer) stillAsksLastDay(intent *pb.Intent) bool {
	before := cmp.Or(a.lastTurn().GetInquiry().GetIntents()...)
	return intent.GetFollows() && before.GetTopic() == intent.GetTopic() && before.GetArriveBy() == intent.GetArriveBy() &&
		slices.Equal(before.GetAspects(), intent.GetAspects()) && a.toldLately(&line{text: a.wording["last_day"].fill(nil, a.book.GetBank())})
}

// lastDayToSend gives the last day on which a rail meets an intent's deadline, and reports whether there is one.
func (a *answer) lastDayToSend(intent *pb.Intent, rail *pb.Rail) bool {
	last := decide.LastToSend(a.ev, intent, rail.GetId())
	switch {
	case last == nil:
	case a.isToday(last.GetOrder()) && a.isToday(intent.GetOrder()) && a.said("send_yes") && a.gaveArrivalDate() && len(a.rails(intent.GetOrder())) == 1:
		a.remark("last_day_today")
	default:
		a.arrivesIfSent(rail, last.GetOrder(), decide.Best(last))
		a.remark("last_day")
		a.bothSides(last.GetOrder(), decide.Best(last))
		a.hourUnknown(intent, decide.Best(last))
	}
	return last != nil
}

// howToBeInTime gives an earlier hour or day at which a rail would meet the deadline, and reports whether there is one.
func (a *answer) howToBeInTime(intent *pb.Intent, rail *pb.Rail) bool {
	early := decide.OnRails(intent.GetOrder(), rail.GetId())
	early.Minute = 0
	if intent.GetOrder().GetMinute() > 0 && decide.Meets(a.ev, intent, early, decide.Best(decide.WhatIf(a.ev, early))) == decide.OnTime {
		a.remark(either(rail.GetCutoff() == "", "in_time_if_earlier", "in_time_by_cutoff"))
		return true
	}
	return a.lastDayToSend(intent, rail)
}

// lastDays gives the last day to send by the cheapest of a quote's rails that has one.
func (a *answer) lastDays(intent *pb.Intent, q *pb.Quote) bool {
	return slices.ContainsFunc(q.GetOptions(), func(option *pb.RailQuote) bool {
		rail := evidence.Rail(a.book, option.GetRail())
		if len(option.GetObjections()) > 0 || !a.lastDayToSend(intent, rail) {
			return false
		}
		a.cutoff(rail)
		if rail.GetMaximum() != nil {
			a.extras(func() { a.railMaximum(rail) })
		}
		a.extras(func() { a.reach(rail) })
		return true
	})
}

// byHour matches a deadline within a day.
var byHour = regexp.MustCompile(`(?i)\b(by|before) (\d\d?(:\d\d)? ?([ap]\.?m)?|noon)\b|first thing|(day|tomorrow) morning|` +
	`\b(in|within|next|under|than|inside|have|got) (\S+ ){0,3}[\d.]*(min|minute|hr|hour)s?\b|\b(in|within) \d+ ?h\b`)

// wantsHour reports whether an hour is wanted of money that arrives on its last day, at no hour that is known.
func (a *answer) wantsHour(intent *pb.Intent, option *pb.RailQuote) bool {
	wanted := intent.GetArriveBy() != "" || asks(intent, pb.Aspect_ASPECT_FASTEST)
	return wanted && option.GetCutoffAt() != nil && option.GetArrivesBy() == max(intent.GetArriveBy(), a.dayOf(nil)) &&
		byHour.MatchString(a.lastTurn().GetInquiry().GetText()+" "+a.inq.GetText())
}

// hourUnknown says that no hour can be given, where one is wanted, and reports whether it did.
func (a *answer) hourUnknown(intent *pb.Intent, option *pb.RailQuote) bool {
	unknown := a.wantsHour(intent, option)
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
	return a.said("arrives", "arrives_today", "send_arrives", "send_arrives_today", "send_arrives_usually", "send_leaves", "send_leaves_and_arrives", "plan_step", "plan_later")
}

// businessDay says whether the day that a question names is one, where it asks that, and reports whether that is all that it asks.
func (a *answer) businessDay(intent *pb.Intent) bool {
	order := intent.GetOrder()
	open, asksMore := decide.IsBusinessDay(a.book, order.GetDate()), asks(intent, pb.Aspect_ASPECT_ARRIVAL)
	if order.GetDate() == "" || open && asksMore || !mentions(intent.GetText(), "open", "closed", "holiday", "business", "working") {
		return false
	}
	a.remark(either(open, "business_day", "no_business_day"))
	if len(order.GetRails()) > 0 || order.GetAmount() != nil || asksMore || intent.GetArriveBy() != "" || open && asks(intent, pb.Aspect_ASPECT_CUTOFF) {
		return false
	}
	if !open { // One rail shows the next business day, and any that runs regardless is named.
		rails := a.rails(order)
		a.leaves(rails[0], order)
		for _, rail := range lists.Where(rails, func(rail *pb.Rail) bool { return rail.GetCutoff() == "" }) {
			a.cutoff(rail)
		}
	}
	return true
}
