package composer

import (
	"regexp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
)

func (a *answer) timing(intent *pb.Intent) {
	if len(a.transfers(intent)) > 0 {
		a.status(intent)
		return
	}
	order := intent.GetOrder()
	rails := a.rails(order)
	if intent.GetIncoming() {
		// When money comes in is up to the bank that sends it.
		a.fromPassages(intent)
		return
	}
	if a.ev.GetSnapshot().GetAccount().GetRestricted() && (order.GetDate() != "" || order.GetAmount() != nil) {
		a.restriction() // No day would do.
		return
	}
	if decide.MayMatch(a.ev, order.GetPayee()) {
		a.remark("review_time") // Any date would be a promise that it goes through.
		a.offer = true
		return
	}
	if !a.reaches(rails[0], order.GetPlace()) {
		a.reach(rails[0])
		intent = proto.CloneOf(intent)
		intent.Order.Rails = nil
	}
	a.businessDay(intent)
	if !a.byDeadline(intent, intent.GetOrder()) {
		a.unlessDenied(intent.GetOrder())
		a.railTimes(intent)
	}
	if len(rails) == 1 {
		a.recallReach(order, rails[0])
	}
}

// unlessDenied says first that an amount cannot go as it is, since its date would pass for a yes.
func (a *answer) unlessDenied(order *pb.Order) {
	asked := &pb.Intent{Topic: pb.Topic_TOPIC_CAN_SEND, Order: order}
	if q := a.deniedQuote(asked); q != nil && order.GetAmount() != nil && !decide.AwaitsHolds(a.ev, order, decide.Best(q)) {
		a.refusal("send_cannot", q)
	}
}

// railTimes gives the times of each rail that a question may be about.
func (a *answer) railTimes(intent *pb.Intent) {
	order := intent.GetOrder()
	rails := carrying(a.rails(order), order)
	// To one who would miss the cut-off, the day's own dates would mislead.
	misses := mentions(intent.GetText(), "miss", "missed") && order.GetMinute() == 0
	cutoff, arrival := misses || asks(intent, pb.Aspect_ASPECT_CUTOFF), misses || asks(intent, pb.Aspect_ASPECT_ARRIVAL)
	// What happens after the cut-off is said next to the last rail that has one, so that its "it" is clear.
	var last *pb.Rail
	for _, rail := range rails {
		if rail.GetCutoff() != "" && !a.said("business_day", "no_business_day") {
			last = rail
		}
	}
	for _, rail := range rails {
		from := len(a.lines)
		if !misses {
			a.onTheDay(intent, rail)
		}
		switch dated := len(a.lines) > from; {
		case dated && !cutoff && len(rails) > 2: // The dates say it all.
		case dated && !cutoff:
			a.extras(func() { a.cutoffAndArrival(rail) })
		case (cutoff || !arrival) && len(rail.GetCutoffs()) > 0 && a.copySection(rail.GetSection(), timeOfDay.MatchString):
			// The bank's own words put conditions better than a template could.
			if cutoff == arrival {
				a.arrival(rail)
			}
		case cutoff == arrival:
			a.cutoffAndArrival(rail)
		default:
			a.alsoTiming(intent, rail)
		}
		if asks(intent, pb.Aspect_ASPECT_FEE) {
			a.railFee(rail, a.ownTier(), order)
		}
		if (cutoff || !arrival) && rail == last && !slices.ContainsFunc(rail.GetCutoffs(), (*pb.CutoffRule).GetSaturday) {
			a.say("after_cutoff", nil, cite(a.book.GetGeneralSections().GetBusinessDays())).extraUnless(!cutoff)
		}
	}
	if (arrival || !cutoff) && len(rails) == 1 {
		a.delays(rails[0], order)
	}
}

var timeOfDay = regexp.MustCompile(`(?i)\d ?[ap]\.?m\b|\d:\d\d|noon`)

// alsoTiming adds the times that a question on another topic asks about.
func (a *answer) alsoTiming(intent *pb.Intent, rail *pb.Rail) {
	if asks(intent, pb.Aspect_ASPECT_CUTOFF) {
		a.cutoff(rail)
	}
	if asks(intent, pb.Aspect_ASPECT_ARRIVAL) {
		a.arrival(rail)
	}
}

// onTheDay gives real dates where the question is about a day, a deadline or this moment.
func (a *answer) onTheDay(intent *pb.Intent, rail *pb.Rail) {
	order := intent.GetOrder()
	dated := order.GetDate() != "" || order.GetMinute() > 0 || intent.GetArriveBy() != "" || asks(intent, pb.Aspect_ASPECT_NOW) ||
		order.GetAmount() != nil && len(a.rails(order)) == 1 && asks(intent, pb.Aspect_ASPECT_ARRIVAL) && rail.GetCutoff() != ""
	q := decide.WhatIf(a.ev, decide.OnRails(order, rail.GetId()))
	if a.ev.GetSnapshot() == nil || !dated || decide.Best(q) == nil {
		return
	}
	cites, onlyCutoff := []string{evidence.QuoteID, cite(rail.GetSection())},
		asks(intent, pb.Aspect_ASPECT_CUTOFF) && !asks(intent, pb.Aspect_ASPECT_ARRIVAL) && intent.GetArriveBy() == ""
	arrives := values{"rail": rail.GetName(), "day": a.day(a.dayOf(order)), "date": a.date(decide.Best(q).GetArrivesBy())}
	switch left := a.leaves(rail, order); {
	case left && !onlyCutoff:
		a.say("send_arrives", arrives, cites...)
	case left:
	case !onlyCutoff:
		a.say("arrives", arrives, cites...)
	case a.isToday(order) && order.GetMinute() == 0 && rail.GetCutoff() != "" && a.nothingAgainst(q):
		a.say("leaves_today", values{"rail": rail.GetName()}, cites...)
		if len(a.rails(order)) == 1 && rail.GetReach() != pb.Reach_REACH_INTERNATIONAL {
			a.say("send_arrives", arrives, cites...).extra = true
		}
	}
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

func (a *answer) cutoff(rail *pb.Rail) {
	key := "cutoff"
	if rail.GetCutoff() == "" {
		key = "no_cutoff"
	}
	a.say(key, values{"rail": rail.GetName(), "cutoff": a.cutoffTime(rail)}, cite(rail.GetSection())).tells("timing", rail.GetId())
}

func (a *answer) cutoffAndArrival(rail *pb.Rail) {
	key := "cutoff_and_arrival"
	if rail.GetCutoff() == "" {
		key = "no_cutoff_and_arrival"
	}
	v := values{"rail": rail.GetName(), "cutoff": a.cutoffTime(rail), "arrival": a.arrivalTime(rail)}
	a.say(key, v, cite(rail.GetSection())).tells("timing", rail.GetId())
}

func (a *answer) arrival(rail *pb.Rail) {
	a.say("arrival", values{"rail": rail.GetName(), "arrival": a.arrivalTime(rail)}, cite(rail.GetSection())).tells("timing", rail.GetId())
}

func (a *answer) screeningDelay(rail *pb.Rail) {
	if rail.GetReach() != pb.Reach_REACH_INTERNATIONAL {
		return
	}
	for _, term := range a.terms(pb.TermKind_TERM_KIND_SCREENING_DELAY, rail) {
		a.say("screening_delay", values{"period": period(term.GetPeriod())}, cite(term.GetSection()))
	}
}
