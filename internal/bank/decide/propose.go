package decide

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/quote"
)

// maxParts is the most transfers that a customer is asked to make for one payment.
const maxParts = 5

// onlyTransfer returns the intent that asks whether, how or by when an amount can be sent, or follows that up by asking its cost, if there is just one.
func onlyTransfer(inq *pb.Inquiry) *pb.Intent {
	asking := slices.DeleteFunc(slices.Clone(inq.GetIntents()), func(intent *pb.Intent) bool {
		asksCost := intent.GetTopic() == pb.Topic_TOPIC_FEES && intent.GetFollows()
		asksWhen := intent.GetTopic() == pb.Topic_TOPIC_TIMING && intent.GetArriveBy() != ""
		return !getsYesOrNo(intent) && (len(inq.GetIntents()) > 1 || !asksCost && !asksWhen)
	})
	if len(asking) != 1 || !isWhole(asking[0]) {
		return nil
	}
	return asking[0]
}

// propose finds the best way to send an amount that a limit keeps one transfer from carrying in time.
// Where no way meets the deadline, it is the one that arrives soonest.
func propose(ev *pb.Evidence, intent *pb.Intent) *pb.Plan {
	q := WhatIf(ev, intent.GetOrder())
	open := ranked(intent, q)
	if ev.GetSnapshot() == nil {
		return nil
	}
	if len(open) > 0 && InTime(intent, open[0].GetArrivesBy()) {
		return cheaperThan(ev, intent, open[0])
	}
	if len(onlyLimited(q)) == 0 {
		return nil
	}
	way, day := bestWay(ev, intent), DayOf(ev, intent.GetOrder())
	earlier := &pb.Intent{Order: changed(intent.GetOrder(), func(o *pb.Order) { o.Date, o.Minute = "", 0 }), ArriveBy: day, Aspects: intent.GetAspects()}
	switch inParts := Asks(intent, pb.Aspect_ASPECT_IN_PARTS); {
	case intent.GetArriveBy() == "":
		// What cannot all go on a day ahead is better begun before it than finished after.
		if !inParts && day > DayOf(ev, nil) && way != nil && lastDay(way) > day {
			return cmp.Or(bestWay(ev, earlier), way)
		}
		return way
	case way == nil && !inParts: // A deadline matters more than the rail or the day that was named.
		earlier.Order, earlier.ArriveBy = anyRail(ev, earlier.GetOrder()), intent.GetArriveBy()
		way = bestWay(ev, earlier)
	}
	if way == nil && len(open) == 0 {
		return bestWay(ev, &pb.Intent{Order: intent.GetOrder(), Aspects: []pb.Aspect{pb.Aspect_ASPECT_FASTEST}})
	}
	return way
}

// cheaperThan returns a way in parts that costs less than one transfer, for a customer who follows that transfer up by asking for one.
func cheaperThan(ev *pb.Evidence, intent *pb.Intent, one *pb.RailQuote) *pb.Plan {
	if !Asks(intent, pb.Aspect_ASPECT_CHEAPEST) || !intent.GetFollows() || one.GetFee().GetCents() == 0 {
		return nil
	}
	if way := bestWay(ev, intent); len(way.GetSteps()) > 1 && way.GetFees().GetCents() < one.GetFee().GetCents() {
		return way
	}
	return nil
}

// bestWay returns the way that best suits an intent among those that meet its deadline, or nil.
func bestWay(ev *pb.Evidence, intent *pb.Intent) *pb.Plan {
	if rails := onlyLimited(WhatIf(ev, intent.GetOrder())); len(rails) > 0 {
		if ways := waysBy(ev, intent, rails); len(ways) > 0 {
			return slices.MinFunc(ways, betterFor(intent))
		}
	}
	return nil
}

func lastDay(way *pb.Plan) string { return Best(way.GetSteps()[len(way.GetSteps())-1]).GetLeavesOn() }

// onlyLimited returns the rails of a quote that nothing but limits stands against.
func onlyLimited(q *pb.Quote) (rails []string) {
	for _, option := range q.GetOptions() {
		if OnlyLimitsObject(option) {
			rails = append(rails, option.GetRail())
		}
	}
	return rails
}

// anyRail returns a copy of an order that allows every rail, unless only its rails show that it is bound abroad.
func anyRail(ev *pb.Evidence, order *pb.Order) *pb.Order {
	if order.GetPlace() == nil && len(RailsTo(ev.GetRulebook(), order.GetRails(), false)) == 0 {
		return OnRails(order, order.GetRails()...)
	}
	return OnRails(order)
}

// postpone sends each of several transfers whole, on the first day on which it can follow those before it, and by another rail if that is sooner.
func postpone(ev *pb.Evidence, wanted []*pb.Intent) *pb.Plan {
	if len(wanted) > maxParts || ev.GetSnapshot() == nil {
		return nil
	}
	// One that must wait even alone holds up none of the others.
	wanted = slices.SortedStableFunc(slices.Values(wanted), func(a, b *pb.Intent) int {
		return falseFirst(denied(WhatIf(ev, anyRail(ev, a.GetOrder()))), denied(WhatIf(ev, anyRail(ev, b.GetOrder()))))
	})
	sent, day := begin(ev), ""
	var steps []*pb.Quote
	for _, intent := range wanted {
		day = max(day, DayOf(ev, intent.GetOrder()))
		order := changed(intent.GetOrder(), func(o *pb.Order) { o.Date = day })
		next := spread(ev, sent, intent, order, 1)
		if other := spread(ev, sent, intent, anyRail(ev, order), 1); other != nil && (next == nil || other.GetArrivesBy() < next.GetArrivesBy()) {
			next = other
		}
		if next == nil {
			return nil
		}
		step := next.GetSteps()[0]
		steps, sent, day = append(steps, step), sent.Then(step.GetOrder(), Best(step)), DayOf(ev, step.GetOrder())
	}
	plan := newPlan(ev, steps)
	if SplitsRoundCap(ev, plan) != nil {
		return nil
	}
	plan.Proposed = true
	return plan
}

// OnlyLimitsObject reports whether all that stands against an option is the bank's own limits on size and
// pace. No way is ever sought round a bar, a destination's cap or a review.
func OnlyLimitsObject(option *pb.RailQuote) bool {
	return !slices.ContainsFunc(option.GetObjections(), func(o *pb.Objection) bool {
		switch o.GetReason() {
		case pb.Reason_REASON_TRANSFER_LIMIT, pb.Reason_REASON_DAILY_LIMIT, pb.Reason_REASON_MONTHLY_LIMIT,
			pb.Reason_REASON_ROLLING_LIMIT, pb.Reason_REASON_COUNT_LIMIT:
			return false
		}
		return true
	})
}

// waysBy returns the ways that meet the deadline: whole on a later day, in parts on each rail, and in parts on any.
func waysBy(ev *pb.Evidence, intent *pb.Intent, rails []string) []*pb.Plan {
	ways := []*pb.Plan{spread(ev, begin(ev), intent, OnRails(intent.GetOrder(), rails...), 1)}
	// What goes to a place that the bank reviews is never divided.
	if DestinationRule(ev.GetRulebook(), intent.GetOrder().GetPlace()) == nil {
		for _, rail := range rails {
			ways = append(ways, spread(ev, begin(ev), intent, OnRails(intent.GetOrder(), rail), maxParts))
		}
		if intent.GetArriveBy() != "" { // After a monthly limit resets, fewer parts may do.
			later := changed(intent.GetOrder(), func(o *pb.Order) { o.Rails, o.Date, o.Minute = rails, nextMonth(DayOf(ev, o)), 0 })
			ways = append(ways, spread(ev, begin(ev), intent, later, maxParts))
		}
		if len(rails) > 1 {
			ways = append(ways, spread(ev, begin(ev), intent, OnRails(intent.GetOrder(), rails...), maxParts))
		}
	}
	return slices.DeleteFunc(ways, func(way *pb.Plan) bool { return way == nil })
}

// spread sends as much as the limits allow on each day, until all has gone. Since each part is as large as it can be,
// none is sized to stay under a reporting threshold. It is nil when that takes too long or too many parts.
func spread(ev *pb.Evidence, sent quote.Sequence, intent *pb.Intent, whole *pb.Order, mostParts int) *pb.Plan {
	left, first := whole.GetAmount().GetCents(), DayOf(ev, whole)
	var steps []*pb.Quote
	for days := daysToTry(first); len(days) > 0 && InTime(intent, days[0]); {
		order := changed(whole, func(o *pb.Order) { o.Amount.Cents, o.Date = left, days[0] })
		if days[0] != first {
			order.Minute = 0
		}
		step := nextPart(ev, sent, intent, order, len(steps) == mostParts-1)
		if step == nil {
			days = days[1:]
			continue
		}
		steps, sent = append(steps, step), sent.Then(step.GetOrder(), Best(step))
		if left -= step.GetOrder().GetAmount().GetCents(); left == 0 {
			plan := newPlan(ev, steps)
			plan.Proposed = true
			return plan
		}
	}
	return nil
}

// nextPart returns the whole of an order or else, unless it must be the last, the largest part of it that
// leaves on the order's day and arrives in time. It is nil when nothing does.
func nextPart(ev *pb.Evidence, sent quote.Sequence, intent *pb.Intent, order *pb.Order, last bool) *pb.Quote {
	usable := func(option *pb.RailQuote) bool {
		return option.GetLeavesOn() == DayOf(ev, order) && InTime(intent, option.GetArrivesBy())
	}
	q := sent.Quote(order)
	for _, option := range ranked(intent, q) {
		if usable(option) {
			return stepOn(q, option)
		}
	}
	if last {
		return nil
	}
	var rail string
	var most int64
	for _, option := range q.GetOptions() {
		// What is left over must not fall under the rail's minimum.
		room := order.GetAmount().GetCents() - max(evidence.Rail(ev.GetRulebook(), option.GetRail()).GetMinimum().GetCents(), 1)
		if cents := min(option.GetLargestSendable().GetCents(), room); usable(option) && OnlyLimitsObject(option) && cents > most {
			rail, most = option.GetRail(), cents
		}
	}
	if most == 0 {
		return nil
	}
	part := OnRails(order, rail)
	part.Amount.Cents = most
	if q = sent.Quote(part); q.GetDecision() != pb.Decision_DECISION_ALLOWED {
		return nil
	}
	return q
}

// betterFor orders ways by what was asked, and then by how soon and how simply they are done.
func betterFor(intent *pb.Intent) func(a, b *pb.Plan) int {
	mixed := func(way *pb.Plan) bool {
		first := Best(way.GetSteps()[0]).GetRail()
		return slices.ContainsFunc(way.GetSteps(), func(step *pb.Quote) bool { return Best(step).GetRail() != first })
	}
	return func(a, b *pb.Plan) int {
		fees, arrival := cmp.Compare(a.GetFees().GetCents(), b.GetFees().GetCents()), cmp.Compare(a.GetArrivesBy(), b.GetArrivesBy())
		var asked int
		switch {
		case Asks(intent, pb.Aspect_ASPECT_CHEAPEST):
			asked = fees
		case Asks(intent, pb.Aspect_ASPECT_FASTEST):
			asked = arrival
		case Asks(intent, pb.Aspect_ASPECT_IN_PARTS):
			asked = falseFirst(len(a.GetSteps()) == 1, len(b.GetSteps()) == 1)
		}
		parts := cmp.Compare(len(a.GetSteps()), len(b.GetSteps()))
		if intent.GetArriveBy() != "" { // Every way is in time, so sooner is no better than simpler.
			asked = cmp.Or(asked, parts)
		}
		return cmp.Or(asked, cmp.Compare(lastDay(a), lastDay(b)), parts, falseFirst(mixed(a), mixed(b)), fees, arrival)
	}
}
