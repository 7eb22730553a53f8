package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// ways says how an order could be sent, or which way is cheapest or fastest.
func (a *answer) ways(intent *pb.Intent) {
	if intent.GetIncoming() {
		a.receiving(intent)
		return
	}
	q := decide.WhatIf(a.ev, intent.GetOrder())
	switch {
	case len(q.GetOptions()) == 0:
		a.leaveOpen("no_passage")
	case a.cheaperInParts(intent, q):
	case !a.nothingAgainst(q), intent.GetArriveBy() != "" && intent.GetOrder().GetAmount() != nil && !asks(intent, pb.Aspect_ASPECT_FASTEST):
		a.decision(intent, q)
	case !asks(intent, pb.Aspect_ASPECT_CHEAPEST, pb.Aspect_ASPECT_FASTEST):
		priced := mentionsFee(intent.GetText()) || mentions(intent.GetText(), "charge", "charged", "charges") // A bare list would pass for that of the free ones.
		a.everyWay(intent.GetOrder(), priced || intent.GetFollows() || len(intent.GetOrder().GetRails()) > 0 || intent.GetOrder().GetAmount() != nil)
	default:
		a.bestWays(intent, q)
	}
}

// bestWays names the cheapest or fastest rail. Where that would not hold of every rail and amount, it compares them instead.
func (a *answer) bestWays(intent *pb.Intent, q *pb.Quote) {
	order := intent.GetOrder()
	overall := decide.WhatIf(a.ev, decide.OnRails(order))
	cheapest, fastest := q.GetOptions()[0], decide.Preferred(intent, q)
	unpriced := slices.ContainsFunc(overall.GetOptions(), func(option *pb.RailQuote) bool { return option.GetFee() == nil })
	switch {
	case !a.nothingAgainst(overall),
		asks(intent, pb.Aspect_ASPECT_FASTEST) && fastest.GetRail() != decide.Preferred(intent, overall).GetRail(),
		asks(intent, pb.Aspect_ASPECT_CHEAPEST) && cheapest.GetRail() != overall.GetOptions()[0].GetRail(),
		asks(intent, pb.Aspect_ASPECT_CHEAPEST) && unpriced && (cheapest.GetFee() == nil || cheapest.GetFee().GetCents() > 0):
		a.everyWay(order, true)
		return
	}
	if asks(intent, pb.Aspect_ASPECT_CHEAPEST) {
		a.bestWay("way_cheapest", intent, cheapest)
	}
	if asks(intent, pb.Aspect_ASPECT_FASTEST) {
		a.bestWay("way_fastest", intent, fastest)
	}
}

func (a *answer) bestWay(key string, intent *pb.Intent, option *pb.RailQuote) {
	order, rail := intent.GetOrder(), evidence.Rail(a.book, option.GetRail())
	section := cite(rail.GetSection())
	a.say(key, values{"rail": rail.GetName()}, evidence.QuoteID, section)
	a.onlyWay(order)
	if left := a.leaves(rail, order); left || !a.isToday(order) {
		a.itArrives(option)
	} else if intent.GetArriveBy() != "" && rail.GetCutoff() != "" {
		a.arrivesIfSent(rail, order, option)
	}
	a.timeliness(decide.Meets(a.ev, intent, order, option), false)
	if rail.GetCutoff() == "" || !a.gaveArrivalDate() {
		a.say("send_arrival", values{"arrival": a.arrivalTime(rail)}, section)
	}
	if option.GetFee() != nil {
		a.itsFee(option)
	} else {
		a.railFee(rail, a.ownTier(), order)
	}
	a.recallReach(order, rail)
	a.discloseSending(rail, order.GetAmount())
	a.enhancedReview(order.GetPlace())
}

func (a *answer) onlyWay(order *pb.Order) {
	if a.abroad(order.GetPlace()) && len(a.rails(decide.OnRails(order))) == 1 {
		a.remark("only_way").extra = true
	}
}

// fasterThanInHand names a rail that meets a deadline which the rail of the last answer may miss.
func (a *answer) fasterThanInHand(intent *pb.Intent) {
	if intent.GetTopic() != pb.Topic_TOPIC_TIMING || intent.GetAssumed() != pb.Detail_DETAIL_RAIL || !a.said("too_late", "send_late") || a.said("if_sooner") {
		return
	}
	order := decide.OnRails(intent.GetOrder())
	order.Payee = "" // It was screened for the last answer, and not for this one.
	option := decide.Preferred(intent, decide.WhatIf(a.ev, order))
	if option == nil || len(option.GetObjections()) > 0 || !decide.InTime(intent, option.GetArrivesBy()) || slices.Contains(intent.GetOrder().GetRails(), option.GetRail()) {
		return
	}
	rail := evidence.Rail(a.book, option.GetRail())
	a.asOneExtra(func() {
		a.remark("if_sooner")
		a.arrival(rail)
		a.railFee(rail, a.ownTier(), order)
	})
}

// likeliest leaves out the rails that go abroad where several stay at home: one who names an amount and no place is most likely paying there.
func likeliest(rails []*pb.Rail, order *pb.Order) []*pb.Rail {
	home := lists.Where(rails, func(rail *pb.Rail) bool { return rail.GetReach() != pb.Reach_REACH_INTERNATIONAL })
	if order.GetAmount() != nil && len(home) > 1 {
		return home
	}
	return rails
}

// compares reports whether a question sets rails against each other, so that an answer on one of them is half of it.
func compares(intent *pb.Intent) bool {
	return len(intent.GetOrder().GetRails()) > 1 && mentions(intent.GetText(), "difference", "diff", "different", "vs", "versus", "compare", "between", "better")
}

// everyWay lists the rails that are open to an order, with the fee and time of each if they are to be compared.
func (a *answer) everyWay(order *pb.Order, compare bool) {
	open := slices.DeleteFunc(a.rails(order), func(rail *pb.Rail) bool {
		return !a.nothingAgainst(decide.WhatIf(a.ev, decide.OnRails(order, rail.GetId())))
	})
	open = likeliest(open, order)
	var sections []string
	for _, rail := range open {
		sections = append(sections, cite(rail.GetSection()))
	}
	v := values{"rails": railNames(open, "or")}
	if a.abroad(order.GetPlace()) {
		v["place"] = placeName(order.GetPlace())
	}
	if len(open) > 1 || !a.said("send_yes") {
		a.say("ways", v, sections...)
		a.onlyWay(order)
	}
	for _, rail := range open {
		if compare || len(open) == 1 {
			a.railFee(rail, a.ownTier(), order)
			a.arrival(rail)
		}
		a.discloseSending(rail, order.GetAmount())
	}
	for _, rail := range a.rails(order) {
		if most := rail.GetMaximum(); len(order.GetRails()) > 0 && most != nil && order.GetAmount().GetCents() > most.GetCents() {
			a.railMaximum(rail) // It was asked about, and would else go unmentioned.
		}
	}
}
