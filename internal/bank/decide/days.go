package decide

import (
	"cmp"
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Now returns the moment of the evidence in the bank's time zone, or in UTC when the policy could not be read.
func Now(ev *pb.Evidence) time.Time {
	return AtBank(ev, ev.GetAt().AsTime())
}

// AtBank returns a moment in the bank's time zone, or as it is when the policy could not be read.
func AtBank(ev *pb.Evidence, moment time.Time) time.Time {
	if days, err := calendar.New(ev.GetRulebook()); err == nil {
		return moment.In(days.Location())
	}
	return moment
}

// DayOf returns the day on which an order is placed, as YYYY-MM-DD. With no order it is today.
func DayOf(ev *pb.Evidence, order *pb.Order) string {
	return max(order.GetDate(), Now(ev).Format(time.DateOnly))
}

// OverdueAbroad reports whether a transfer abroad that went out is past the day by which it was to arrive.
// If it has not come, that is an error which the bank must resolve.
func OverdueAbroad(book *pb.Rulebook, t *pb.Transfer, today string) bool {
	sent := t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED || t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_PENDING
	if !sent || t.GetIncoming() || evidence.Rail(book, t.GetRail()).GetReach() != pb.Reach_REACH_INTERNATIONAL {
		return false
	}
	due := cmp.Or(t.GetDueOn(), Best(quote.Order(book, nil, nil, OnRails(nil, t.GetRail()), t.GetCreatedAt().AsTime())).GetArrivesBy())
	return due != "" && due < today
}

// daysToTry lists the days on which a payment may be spread: a week from the first, and the week in which a monthly limit resets.
func daysToTry(first string) []string {
	const week = 7
	from, _ := time.Parse(time.DateOnly, first) // An order with any other date has no options, and so gets no plan.
	var days []string
	for _, start := range []time.Time{from, from.AddDate(0, 0, 1-from.Day()).AddDate(0, 1, 0)} {
		for offset := range week {
			days = append(days, start.AddDate(0, 0, offset).Format(time.DateOnly))
		}
	}
	slices.Sort(days)
	return slices.Compact(days)
}

// nextMonth returns the first day of the month after a day's.
func nextMonth(day string) string {
	from, _ := time.Parse(time.DateOnly, day) // As in daysToTry.
	return from.AddDate(0, 0, 1-from.Day()).AddDate(0, 1, 0).Format(time.DateOnly)
}

// DaysNamed returns the days from today on that a message names, each once.
func DaysNamed(inq *pb.Inquiry, ev *pb.Evidence) (days []string) {
	for _, mention := range inq.GetMentions() {
		if day := mention.GetDate(); day != "" && day >= DayOf(ev, nil) {
			days = lists.Union(days, day)
		}
	}
	return days
}
