package quote

import (
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Usage returns the use of each limit that binds a customer, or nil for a snapshot that CheckSnapshot refuses.
func Usage(book *pb.Rulebook, snapshot *pb.Snapshot, now time.Time) []*pb.Usage {
	days, err := calendar.New(book)
	if err != nil || CheckSnapshot(book, snapshot) != nil {
		return nil
	}
	var usage []*pb.Usage
	for _, limit := range newCustomer(book, days, snapshot, now).limits {
		usage = append(usage, limit.usage)
	}
	return usage
}

// Counted returns the transfers that make up the use of a limit.
func Counted(book *pb.Rulebook, snapshot *pb.Snapshot, limit *pb.Limit, now time.Time) []*pb.Transfer {
	days, err := calendar.New(book)
	if err != nil {
		return nil
	}
	c := &customer{Snapshot: snapshot, days: days, at: now.In(days.Location())}
	start, _ := c.window(limit)
	return lists.Where(snapshot.GetTransfers(), func(transfer *pb.Transfer) bool { return c.uses(book, limit, start, transfer) })
}

// customer is a snapshot as it will stand at one moment, if nothing else happens: limits reset and the
// account ages, but holds stay.
type customer struct {
	*pb.Snapshot
	days    *calendar.Calendar
	at      time.Time
	ageDays int32
	limits  []boundLimit
}

type boundLimit struct {
	*pb.Limit
	usage *pb.Usage
}

func newCustomer(book *pb.Rulebook, days *calendar.Calendar, snapshot *pb.Snapshot, at time.Time) *customer {
	c := &customer{Snapshot: snapshot, days: days, at: at.In(days.Location())}
	// CheckSnapshot insists on the date wherever a rule needs it. Dates in UTC are whole days apart.
	if opened, err := time.Parse(time.DateOnly, snapshot.GetAccount().GetOpenedOn()); err == nil {
		year, month, day := c.at.Date()
		c.ageDays = int32(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Sub(opened) / (24 * time.Hour))
	}
	for _, limit := range book.GetLimits() {
		if limit.GetTier() == snapshot.GetTier() && (limit.GetFirstDays() == 0 || c.ageDays < limit.GetFirstDays()) &&
			admitsAccount(limit.GetWhen(), snapshot.GetAccount()) {
			c.limits = append(c.limits, boundLimit{limit, c.usage(book, limit)})
		}
	}
	return c
}

func (c *customer) usage(book *pb.Rulebook, limit *pb.Limit) *pb.Usage {
	start, resetsOn := c.window(limit)
	var cents int64
	var count int32
	for _, transfer := range c.GetTransfers() {
		if c.uses(book, limit, start, transfer) {
			cents += transfer.GetAmount().GetCents()
			count++
		}
	}
	usage := &pb.Usage{Limit: limit.GetId(), ResetsOn: resetsOn}
	if limit.GetAmount() == nil {
		usage.AllowedCount, usage.UsedCount, usage.LeftCount = limit.GetCount(), count, max(limit.GetCount()-count, 0)
		return usage
	}
	allowed := limit.GetAmount().GetCents()
	for _, raised := range c.GetRaisedLimits() {
		if raised.GetLimit() == limit.GetId() {
			allowed = raised.GetAmount().GetCents()
		}
	}
	usage.Allowed = money.New(allowed, book.GetCurrency())
	usage.Used = money.New(cents, book.GetCurrency())
	usage.Left = money.New(max(allowed-cents, 0), book.GetCurrency())
	return usage
}

// uses reports whether a transfer counts toward a limit whose window began at start.
func (c *customer) uses(book *pb.Rulebook, limit *pb.Limit, start time.Time, transfer *pb.Transfer) bool {
	if limit.GetWindow() == pb.Window_WINDOW_TRANSFER || !countsSince(transfer, start) || !leftAccount(limit.GetWhen(), c.Snapshot, transfer) {
		return false
	}
	// A rail that the rulebook lacks might be any of its own, so it counts toward every limit.
	return admits(limit.GetRails(), transfer.GetRail()) || evidence.Rail(book, transfer.GetRail()) == nil
}

// window returns when the current window began and, if it has one, the date on which the next begins.
func (c *customer) window(limit *pb.Limit) (start time.Time, resetsOn string) {
	year, month, day := c.at.Date()
	today := time.Date(year, month, day, 0, 0, 0, 0, c.at.Location())
	switch {
	case limit.GetBusinessDay():
		before := c.days.AddBusinessDays(today, -1)
		return before.AddDate(0, 0, 1), c.days.Date(c.days.AddBusinessDays(before, 1).AddDate(0, 0, 1))
	case limit.GetCalendarWeek():
		monday := day - int(c.at.Weekday()+6)%7
		return today.AddDate(0, 0, monday-day), date(year, month, monday+7)
	case limit.GetWindow() == pb.Window_WINDOW_DAY:
		return today, date(year, month, day+1)
	case limit.GetWindow() == pb.Window_WINDOW_MONTH:
		return today.AddDate(0, 0, 1-day), date(year, month+1, 1)
	}
	return c.at.AddDate(0, 0, -int(limit.GetRollingDays())), ""
}

func date(year int, month time.Month, day int) string {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

// sentThisMonth counts the transfers that have used up a rail's free allowance.
func (c *customer) sentThisMonth(rail *pb.Rail) int32 {
	start, _ := c.window(&pb.Limit{Window: pb.Window_WINDOW_MONTH})
	var count int32
	for _, transfer := range c.GetTransfers() {
		if transfer.GetRail() == rail.GetId() && countsSince(transfer, start) {
			count++
		}
	}
	return count
}

// countsSince errs toward counting: a transfer with no time, or in a status not known here, counts.
func countsSince(transfer *pb.Transfer, start time.Time) bool {
	return Counts(transfer) && (transfer.GetCreatedAt() == nil || !transfer.GetCreatedAt().AsTime().Before(start))
}

// Counts reports whether a transfer uses up limits: it went out, and was not declined, returned or cancelled.
func Counts(transfer *pb.Transfer) bool {
	switch transfer.GetStatus() {
	case pb.TransferStatus_TRANSFER_STATUS_DECLINED, pb.TransferStatus_TRANSFER_STATUS_RETURNED, pb.TransferStatus_TRANSFER_STATUS_CANCELLED:
		return false
	default:
		return !transfer.GetIncoming()
	}
}
