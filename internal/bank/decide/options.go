package decide

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
)

// WhatIf returns the evidence's quote for an order, or else quotes it as the policy service would have.
func WhatIf(ev *pb.Evidence, order *pb.Order) *pb.Quote {
	if q := evidence.Quote(ev, order); q != nil {
		return q
	}
	return begin(ev).Quote(cmp.Or(order, &pb.Order{}))
}

func begin(ev *pb.Evidence) quote.Sequence {
	return quote.Begin(ev.GetRulebook(), ev.GetSnapshot(), ev.GetScreenings(), ev.GetAt().AsTime())
}

// OnRails returns a copy of an order that allows just those rails, or with none, any.
func OnRails(order *pb.Order, rails ...string) *pb.Order {
	return changed(order, func(o *pb.Order) { o.Rails = rails })
}

func changed(order *pb.Order, change func(*pb.Order)) *pb.Order {
	order = proto.CloneOf(cmp.Or(order, &pb.Order{}))
	change(order)
	return order
}

// Objects reports whether any of the reasons stands against an option.
func Objects(option *pb.RailQuote, reasons ...pb.Reason) bool {
	return slices.ContainsFunc(option.GetObjections(), func(o *pb.Objection) bool { return slices.Contains(reasons, o.GetReason()) })
}

// Best returns a quote's first option, or nil.
func Best(q *pb.Quote) *pb.RailQuote {
	if len(q.GetOptions()) == 0 {
		return nil
	}
	return q.GetOptions()[0]
}

// InTime reports whether money that is there by a day meets an intent's deadline.
func InTime(intent *pb.Intent, arrivesBy string) bool {
	return intent.GetArriveBy() == "" || arrivesBy <= intent.GetArriveBy()
}

// Preferred returns the open option that suits a question: the cheapest that arrives in time or leaves when
// asked, or the fastest if none does or that was asked. With none open it is the quote's first.
func Preferred(intent *pb.Intent, q *pb.Quote) *pb.RailQuote {
	if open := ranked(intent, q); len(open) > 0 {
		return open[0]
	}
	return Best(q)
}

// ranked returns the options against which nothing stands, the preferred one first.
func ranked(intent *pb.Intent, q *pb.Quote) []*pb.RailQuote {
	var suitable, others []*pb.RailQuote
	for _, option := range q.GetOptions() {
		switch {
		case len(option.GetObjections()) > 0:
		case !Asks(intent, pb.Aspect_ASPECT_FASTEST) && InTime(intent, option.GetArrivesBy()):
			suitable = append(suitable, option)
		default:
			others = append(others, option)
		}
	}
	timed := q.GetOrder().GetDate() != "" || q.GetOrder().GetMinute() > 0
	if timed && intent.GetArriveBy() == "" && !Asks(intent, pb.Aspect_ASPECT_CHEAPEST) {
		// One who names a Saturday or an evening wants the money to leave then.
		slices.SortStableFunc(suitable, func(a, b *pb.RailQuote) int { return cmp.Compare(a.GetLeavesOn(), b.GetLeavesOn()) })
	}
	slices.SortStableFunc(others, func(a, b *pb.RailQuote) int {
		// Of two that arrive on the same day, the one with no cut-off runs in minutes.
		return cmp.Or(cmp.Compare(a.GetArrivesBy(), b.GetArrivesBy()), falseFirst(a.GetCutoffAt() != nil, b.GetCutoffAt() != nil))
	})
	return append(suitable, others...)
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func denied(q *pb.Quote) bool { return q.GetDecision() == pb.Decision_DECISION_DENIED }

// AwaitsHolds reports whether an order for a later day lacks only money that is to be released by then.
func AwaitsHolds(ev *pb.Evidence, order *pb.Order, option *pb.RailQuote) bool {
	later := DayOf(ev, order) != DayOf(ev, nil)
	return later && order.GetAmount() != nil && len(option.GetObjections()) == 1 && HoldsCover(ev, option, order.GetDate())
}

// HoldsCover reports whether the money that an option lacks is on hold until a day at the latest or, given none, until any known day.
func HoldsCover(ev *pb.Evidence, option *pb.RailQuote, by string) bool {
	var released int64
	for _, hold := range ev.GetSnapshot().GetAccount().GetHolds() {
		if on := hold.GetReleasesOn(); on != "" && (by == "" || on <= by) {
			released += hold.GetAmount().GetCents()
		}
	}
	return slices.ContainsFunc(option.GetObjections(), func(o *pb.Objection) bool {
		return o.GetReason() == pb.Reason_REASON_INSUFFICIENT_FUNDS && o.GetExcess().GetCents() <= released
	})
}

// Fee returns what an order costs on a rail and a tier. The customer's own fee allows for their free transfers.
func Fee(ev *pb.Evidence, rail *pb.Rail, tier string, order *pb.Order) *pb.Money {
	if tier != "" && tier == ev.GetSnapshot().GetTier() {
		if fee := Best(WhatIf(ev, OnRails(order, rail.GetId()))).GetFee(); fee != nil {
			return fee
		}
	}
	cents, _ := quote.Fee(rail, tier, order)
	return money.New(cents, ev.GetRulebook().GetCurrency())
}
