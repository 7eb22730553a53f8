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
	if a.businessDay(intent) {
		return
	}
	a.timeZone(intent)
	if !a.byDeadline(intent, intent.GetOrder()) {
		a.unlessDenied(intent.GetOrder())
		a.railTimes(intent)
	}
	if len(rails) == 1 {
		a.recallReach(order, rails[0])
	}
}

// timeZone names the bank's zone in full, to one who asks about it or has just given their own.
func (a *answer) timeZone(intent *pb.Intent) {
	told := cmp.Or(a.lastTurn().GetInquiry().GetIntents()...).GetTimeZone()
	if a.zone() == "" || intent.GetTimeZone() == told && (told != "" || !asks(intent, pb.Aspect_ASPECT_TIME_ZONE)) {
		return
	}
	_, shown := a.inTheirZone(0)
	name := slices.MaxFunc(a.book.GetTimeZoneNames(), func(x, y string) int { return len(x) - len(y) })
	a.trust(a.say(either(shown == a.zone(), "time_zone", "time_zone_yours"), values{"zone": name}))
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
	rails := a.railsToTime(order)
	// To one who would miss the cut-off, the day's own dates would mislead.
	misses := mentions(intent.GetText(), "miss", "missed") && (order.GetMinute() == 0 || len(rails) > 2 && order.GetDate() == "")
	cutoff, arrival := misses || asks(intent, pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_TIME_ZONE), misses || asks(intent, pb.Aspect_ASPECT_ARRIVAL)
	// What happens after the cut-off is said next to the last rail that has one, so that its "it" is clear.
	var last *pb.Rail
	for _, rail := range rails {
		if rail.GetCutoff() != "" && !a.said("business_day", "no_business_day") {
			last = rail
		}
	}
	for _, rail := range rails {
		from := len(a.lines)
		if !misses && !a.said("send_cannot") {
			a.onTheDay(intent, rail)
		}
		if len(a.lines) == from || !a.besideDates(order, rail, len(rails), cutoff, arrival) {
			a.timesInGeneral(intent, rail, cutoff, arrival)
		}
		if asks(intent, pb.Aspect_ASPECT_FEE) {
			a.railFee(rail, a.ownTier(), order)
		}
		// Beside dates, the rule is only needed to explain one that was put off.
		if (cutoff || !arrival) && rail == last && (!a.gaveArrivalDate() || a.said("leaves", "leaves_late")) && !slices.ContainsFunc(rail.GetCutoffs(), (*pb.CutoffRule).GetSaturday) {
			a.say("after_cutoff", nil, cite(a.book.GetGeneralSections().GetBusinessDays())).extraUnless(!cutoff)
		}
	}
	if (arrival || !cutoff) && len(rails) == 1 {
		a.delays(rails[0], order)
	}
}

// railsToTime returns the rails whose times are of use for an order.
func (a *answer) railsToTime(order *pb.Order) []*pb.Rail {
	rails := carrying(a.rails(order), order)
	// A sum that was only told of still rules out the rails that could not carry it.
	if sums := lists.Where(a.inq.GetMentions(), func(m *pb.Mention) bool { return m.GetAmount() != nil }); len(sums) == 1 && len(order.GetRails()) == 0 && order.GetAmount() == nil {
		rails = carrying(rails, &pb.Order{Amount: sums[0].GetAmount()})
	}
	if a.said("send_cannot") {
		rails = a.rails(decide.OnRails(order, decide.Best(decide.WhatIf(a.ev, order)).GetRail()))
	}
	return rails
}

// besideDates adds what the dates just given for one of several rails leave unsaid. It reports false if that takes the rail's rules in full.
func (a *answer) besideDates(order *pb.Order, rail *pb.Rail, among int, cutoff, arrival bool) bool {
	switch {
	case !cutoff && among > 2: // The dates say it all.
	case rail.GetCutoff() == "":
		a.arrival(rail)
		if cutoff || !arrival {
			a.cutoff(rail)
		}
		if order.GetAmount() == nil && among > 1 {
			a.extras(func() { a.railMaximum(rail) })
		}
	case !cutoff && rail.GetArrival().GetMax() > 0: // The date is the latest, and the period tells the earliest.
		a.extras(func() { a.cutoffAndArrival(rail) })
	case !cutoff && !a.said("only_by_cutoff"):
		a.extras(func() { a.cutoff(rail) })
	case len(rail.GetCutoffs()) == 0:
		a.cutoff(rail)
	default:
		return false
	}
	return true
}

// timesInGeneral gives a rail's cut-off, its time of arrival or both, whichever was asked.
func (a *answer) timesInGeneral(intent *pb.Intent, rail *pb.Rail, cutoff, arrival bool) {
	switch {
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
	// The day of arrival is all that a cut-off changes, so it is told of any one transfer that is timed.
	timed := order.GetMinute() > 0 || order.GetDate() != "" && len(a.rails(order)) == 1 && !a.said("business_day", "no_business_day")
	switch onlyCutoff := asks(intent, pb.Aspect_ASPECT_CUTOFF) && !asks(intent, pb.Aspect_ASPECT_ARRIVAL) && intent.GetArriveBy() == "" && !timed; {
	case !onlyCutoff:
		a.datesIfSent(rail, order, decide.Best(q))
	case a.leaves(rail, order):
	case a.isToday(order) && rail.GetCutoff() != "" && a.nothingAgainst(q):
		a.say("leaves_today", values{"rail": rail.GetName()}, evidence.QuoteID, cite(rail.GetSection()))
		if len(a.rails(order)) == 1 && rail.GetReach() != pb.Reach_REACH_INTERNATIONAL {
			a.itArrives(decide.Best(q)).extra = true
		}
		a.bothSides(order, decide.Best(q))
	}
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
