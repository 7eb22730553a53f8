package composer

import (
	"regexp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// datesIfSent names a rail, and says when an order would arrive by it and, if that is put off, when it would leave.
func (a *answer) datesIfSent(rail *pb.Rail, order *pb.Order, option *pb.RailQuote) {
	if a.leaves(rail, order) {
		a.itArrives(option)
	} else {
		a.arrivesIfSent(rail, order, option)
		a.bothSides(order, option)
	}
}

func (a *answer) arrivesIfSent(rail *pb.Rail, order *pb.Order, option *pb.RailQuote) {
	v := values{"rail": rail.GetName(), "day": a.day(a.dayOf(order)), "date": a.date(option.GetArrivesBy())}
	a.say(either(option.GetArrivesBy() == a.dayOf(nil), "arrives_today", "arrives"), v, evidence.QuoteID, cite(rail.GetSection()))
}

// someHour matches a time of day that may be past a cut-off. One to be done by, and one in the morning, is taken out first.
var (
	someHour  = regexp.MustCompile(`(?i)\d ?p\.?m\b|\d:\d\d|o'?clock|\b(at|after|until|till?|around) (1[0-2]|[1-9])([.,?!]?( |$))|\b(afternoon|later today|end of (the )?day|after (my|lunch|school|class|landing))\b`)
	earlyHour = regexp.MustCompile(`(?i)\b(by|before) \d[\d:]* ?(p\.?m)?|\d[\d:]* ?a\.?m\b|good afternoon`)
)

// hourIsOpen reports whether the customer spoke of an hour that was not taken for the sending, and a cut-off hangs on it.
func (a *answer) hourIsOpen(order *pb.Order, option *pb.RailQuote) bool {
	text := a.inq.GetText()
	if slices.ContainsFunc(a.inq.GetIntents(), (*pb.Intent).GetFollows) && !mentions(text, "now", "morning") {
		text += " " + a.lastTurn().GetInquiry().GetText()
	}
	return order.GetMinute() == 0 && option.GetCutoffAt() != nil && option.GetLeavesOn() == a.dayOf(order) &&
		someHour.MatchString(earlyHour.ReplaceAllString(text, ""))
}

// bothSides says what the cut-off does to the dates just given, where the hour of sending is open.
func (a *answer) bothSides(order *pb.Order, option *pb.RailQuote) {
	if a.hourIsOpen(order, option) && !a.said("only_by_cutoff") {
		a.remark("only_by_cutoff").required = true
	}
}

// itsDates is datesIfSent for an option whose rail has just been named.
func (a *answer) itsDates(order *pb.Order, option *pb.RailQuote) {
	if option.GetLeavesOn() == a.dayOf(order) {
		a.itArrives(option)
		return
	}
	rail := evidence.Rail(a.book, option.GetRail())
	v, section := values{"date": a.date(option.GetLeavesOn()), "arrival": a.date(option.GetArrivesBy())}, cite(rail.GetSection())
	if option.GetLeavesOn() != option.GetArrivesBy() {
		a.say("send_leaves_and_arrives", v, evidence.QuoteID, section)
		return
	}
	a.say("send_leaves", v, evidence.QuoteID, section)
	a.say("send_arrival", values{"arrival": a.arrivalTime(rail)}, section)
}

func (a *answer) itArrives(option *pb.RailQuote) *line {
	rail, key := evidence.Rail(a.book, option.GetRail()), "send_arrives"
	switch {
	case rail.GetReach() == pb.Reach_REACH_INTERNATIONAL:
		key = "send_arrives_usually"
	case option.GetArrivesBy() == a.dayOf(nil):
		key = "send_arrives_today"
	}
	return a.say(key, values{"date": a.date(option.GetArrivesBy())}, evidence.QuoteID, cite(rail.GetSection()))
}

// putOff says why an order would not leave at the day or hour that was named, and reports whether it did.
func (a *answer) putOff(intent *pb.Intent, order *pb.Order, option *pb.RailQuote) bool {
	named := !a.isToday(order) || order.GetMinute() > 0 || mentions(intent.GetText(), "today", "now", "still")
	if !named || option.GetLeavesOn() == a.dayOf(order) {
		return false
	}
	a.remark(either(decide.IsBusinessDay(a.book, a.dayOf(order)), "misses_cutoff", "no_business_day"))
	return true
}

// leaves gives the day on which an order would leave, where that is not the day on which it is placed, and reports whether it did.
func (a *answer) leaves(rail *pb.Rail, order *pb.Order) bool {
	options := decide.WhatIf(a.ev, decide.OnRails(order, rail.GetId())).GetOptions()
	if len(options) == 0 || options[0].GetLeavesOn() == "" || options[0].GetLeavesOn() == a.dayOf(order) {
		return false
	}
	v := values{"rail": rail.GetName(), "day": a.day(a.dayOf(order)), "date": a.date(options[0].GetLeavesOn())}
	a.say(either(order.GetMinute() > 0 && a.leavesThatMorning(rail, order), "leaves_late", "leaves"), v, evidence.QuoteID, cite(rail.GetSection()))
	return true
}

// leavesThatMorning reports whether an order would have left on its day, had it named no time.
func (a *answer) leavesThatMorning(rail *pb.Rail, order *pb.Order) bool {
	early := &pb.Order{Rails: []string{rail.GetId()}, Date: order.GetDate()}
	return decide.Best(decide.WhatIf(a.ev, early)).GetLeavesOn() == a.dayOf(order)
}
