package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

// onlyCapBinds reports whether nothing but its rail's cap on one transfer keeps an option from letting more through.
func (a *answer) onlyCapBinds(order *pb.Order, option *pb.RailQuote) bool {
	return a.isOnlyCap(order, a.overLargest(order, option))
}

func (a *answer) isOnlyCap(order *pb.Order, objections []*pb.Objection) bool {
	return len(objections) == 1 && objections[0].GetReason() == pb.Reason_REASON_TRANSFER_LIMIT && objections[0].GetLimit() == "" &&
		decide.DestinationRule(a.book, order.GetPlace()) == nil
}

// overLargest returns what stands against a cent more than an option lets through.
func (a *answer) overLargest(order *pb.Order, option *pb.RailQuote) []*pb.Objection {
	over := decide.OnRails(order, option.GetRail())
	over.Amount = money.New(option.GetLargestSendable().GetCents()+1, a.book.GetCurrency())
	return decide.Best(decide.WhatIf(a.ev, over)).GetObjections()
}

// mostInParts gives the most that can go on a day when that is more than one transfer carries, and then what bounds each way.
func (a *answer) mostInParts(order *pb.Order, q *pb.Quote, most *pb.RailQuote) {
	rail := evidence.Rail(a.book, most.GetRail())
	limit, usage := a.tightest(rail, pb.Window_WINDOW_UNSPECIFIED)
	if limit != nil && a.inWindow(order, usage) {
		a.ownLimit(&pb.Intent{}, limit)
	} else if limit != nil {
		a.allowedBy(limit)
	}
	if limit == nil || a.ev.GetSnapshot().GetAccount().GetAvailable().GetCents() < usage.GetAllowed().GetCents() {
		a.available()
	}
	a.remark("takes_several")
	a.railMaximum(rail)
	for _, option := range q.GetOptions() {
		if other, left := a.tightest(evidence.Rail(a.book, option.GetRail()), pb.Window_WINDOW_UNSPECIFIED); other != limit && a.inWindow(order, left) {
			a.limitLeft(other, left).extra = true
		}
	}
}

// largest gives the most that an option lets through, and what keeps it from being more. It reports whether that is the balance.
func (a *answer) largest(order *pb.Order, option *pb.RailQuote) (balanceBinds bool) {
	rail := evidence.Rail(a.book, option.GetRail())
	a.sendMost(order, option)
	a.discloseSending(rail, option.GetLargestSendable())
	objections := a.overLargest(order, option)
	for _, objection := range objections {
		limit := evidence.Limit(a.book, a.ownTier(), objection.GetLimit())
		switch usage := evidence.Usage(a.ev, limit.GetId()); {
		case objection.GetReason() == pb.Reason_REASON_INSUFFICIENT_FUNDS:
			a.available()
			balanceBinds = true
			a.releasedBy(order)
		case objection.GetReason() == pb.Reason_REASON_DESTINATION_LIMIT:
			a.destinationMaximum(order.GetPlace())
		case limit == nil:
			a.railMaximum(rail)
		case usage != nil && limit.GetWindow() != pb.Window_WINDOW_TRANSFER && a.isToday(order):
			a.extras(func() { a.limitLeft(limit, usage) })
		}
	}
	if a.isOnlyCap(order, objections) {
		a.remark("cap_is_per_transfer").extra = true
	}
	return balanceBinds
}

// releasedBy tells of the holds that are to be released by an order's day, since the figures count them as held.
func (a *answer) releasedBy(order *pb.Order) {
	released := func(hold *pb.Hold) bool { return hold.GetReleasesOn() != "" && hold.GetReleasesOn() <= a.dayOf(order) }
	if !a.isToday(order) && slices.ContainsFunc(a.ev.GetSnapshot().GetAccount().GetHolds(), released) {
		a.eachHold()
		a.remark("more_once_released")
	}
}
