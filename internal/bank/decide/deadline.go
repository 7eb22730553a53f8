package decide

import (
	"cmp"
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// maxDaysBack bounds the search for the last day to send, counted back from the deadline.
const maxDaysBack = 45

// Timeliness says whether money will be there by a deadline.
type Timeliness int

// Money is OnTime when it is there even after every delay, and TooLate when it cannot be there at its quickest.
const (
	OnTime Timeliness = iota
	MayBeLate
	TooLate
)

// Meets weighs an option of an order against an intent's deadline. With no deadline it is OnTime.
func Meets(ev *pb.Evidence, intent *pb.Intent, order *pb.Order, option *pb.RailQuote) Timeliness {
	switch {
	case intent.GetArriveBy() == "" || InTime(intent, LatestArrival(ev.GetRulebook(), order, option)):
		return OnTime
	case InTime(intent, option.GetArrivesFrom()):
		return MayBeLate
	}
	return TooLate
}

// LatestArrival adds to an option's arrival the longest that screening and a destination's review may take.
func LatestArrival(book *pb.Rulebook, order *pb.Order, option *pb.RailQuote) string {
	days, err := calendar.New(book)
	if err != nil {
		return option.GetArrivesBy()
	}
	day, err := days.Day(option.GetArrivesBy())
	if err != nil || evidence.Rail(book, option.GetRail()).GetReach() != pb.Reach_REACH_INTERNATIONAL {
		return option.GetArrivesBy()
	}
	for _, term := range book.GetTerms() {
		if term.GetKind() == pb.TermKind_TERM_KIND_SCREENING_DELAY && lists.Admits(term.GetRails(), option.GetRail()) {
			day = days.Add(day, term.GetPeriod())
		}
	}
	return days.Date(days.Add(day, DestinationRule(book, order.GetPlace()).GetDelay()))
}

// LastToSend returns the quote for the last day on which an intent's order can leave by a rail and be OnTime, or nil.
func LastToSend(ev *pb.Evidence, intent *pb.Intent, rail string) *pb.Quote {
	deadline, err := time.Parse(time.DateOnly, intent.GetArriveBy())
	for back := 0; err == nil && back < maxDaysBack; back++ {
		day := deadline.AddDate(0, 0, -back).Format(time.DateOnly)
		if day < DayOf(ev, nil) {
			break
		}
		order := changed(intent.GetOrder(), func(o *pb.Order) { o.Rails, o.Date = []string{rail}, day })
		if q := WhatIf(ev, order); Best(q).GetLeavesOn() == day && Meets(ev, intent, order, Best(q)) == OnTime {
			return q
		}
	}
	return nil
}

// IsBusinessDay reports whether the bank is open on a YYYY-MM-DD date. A date that cannot be read is none.
func IsBusinessDay(book *pb.Rulebook, date string) bool {
	days, err := calendar.New(book)
	if err != nil {
		return false
	}
	day, err := days.Day(date)
	return err == nil && days.IsBusinessDay(day)
}

// OnTimeInstead returns the option on any rail by which an intent's order would be OnTime from the same day, or else
// one that would be once money on hold has been released. It is nil if there is none.
func OnTimeInstead(ev *pb.Evidence, intent *pb.Intent) *pb.RailQuote {
	order := anyRail(ev, intent.GetOrder())
	timely := lists.Where(WhatIf(ev, order).GetOptions(), func(option *pb.RailQuote) bool { return Meets(ev, intent, order, option) == OnTime })
	return cmp.Or(
		lists.Find(timely, func(option *pb.RailQuote) bool { return option.GetDecision() == pb.Decision_DECISION_ALLOWED }),
		lists.Find(timely, func(option *pb.RailQuote) bool { return AwaitsHolds(ev, order, option) }),
	)
}

// OnTimeOnceReleased reports whether an intent's order, sent when a hold is released, would be OnTime.
// The hour of a release is not known, so one on the day of the deadline does not count.
func OnTimeOnceReleased(ev *pb.Evidence, intent *pb.Intent) bool {
	return intent.GetArriveBy() != "" && slices.ContainsFunc(ev.GetSnapshot().GetAccount().GetHolds(), func(hold *pb.Hold) bool {
		later := changed(intent.GetOrder(), func(o *pb.Order) { o.Date = max(o.GetDate(), hold.GetReleasesOn()) })
		return hold.GetReleasesOn() < intent.GetArriveBy() && OnTimeInstead(ev, &pb.Intent{Order: later, ArriveBy: intent.GetArriveBy()}) != nil
	})
}
