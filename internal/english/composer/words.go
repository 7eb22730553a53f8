package composer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
)

// nearby is how far from today a date may be and still be written without its year.
const nearby = 150 * 24 * time.Hour

// date writes a YYYY-MM-DD date as "Dec 17". It is empty for anything else.
func (a *answer) date(iso string) string {
	day, err := time.Parse(time.DateOnly, iso)
	if err != nil {
		return ""
	}
	if day.Sub(a.now).Abs() > nearby {
		return day.Format("Jan 2, 2006")
	}
	return day.Format("Jan 2")
}

// day writes "today" or "on Dec 17".
func (a *answer) day(iso string) string {
	if iso == a.dayOf(nil) {
		return a.phrase("today", nil)
	}
	return a.phrase("on_date", values{"date": a.date(iso)})
}

func (a *answer) cutoffTime(rail *pb.Rail) string {
	cutoff, err := time.Parse("15:04", quote.Cutoff(rail, a.ev.GetSnapshot(), a.order))
	if err != nil {
		return ""
	}
	minute, zone := a.inTheirZone(cutoff.Hour()*60 + cutoff.Minute())
	return strings.TrimSpace(time.Time{}.Add(time.Duration(minute)*time.Minute).Format("3:04 PM ") + zone)
}

// inTheirZone moves a minute of the bank's day to the customer's zone, where they gave one at a fixed distance.
func (a *answer) inTheirZone(minute int) (int, string) {
	theirs, ours := cmp.Or(a.inq.GetIntents()...).GetTimeZone(), lex.Zone(a.zone())
	if local := (lex.Value{Minute: minute, Text: ours}).In([]string{theirs}); theirs != "" && ours != "" && local.Text == "" && local.Minute != minute {
		return local.Minute, theirs
	}
	return minute, a.zone()
}

func (a *answer) zone() string {
	if names := a.book.GetTimeZoneNames(); len(names) > 0 {
		return names[0]
	}
	return ""
}

// arrivalTime completes "it arrives".
func (a *answer) arrivalTime(rail *pb.Rail) string {
	switch p := rail.GetArrival(); {
	case p.GetWording() != "":
		return p.GetWording()
	case p.GetMax() == 0:
		return a.phrase("same_day", nil)
	case p.GetMin() == 0:
		return "within " + count(p.GetMax(), p.GetUnit())
	default:
		return "in " + period(p)
	}
}

// period writes "1 to 3 business days", "up to 2 days" or "30 minutes". It is empty for no period.
func period(p *pb.Period) string {
	if p.GetMax() == 0 {
		return ""
	}
	return calendar.FormatPeriod(p)
}

func count(n int32, unit pb.TimeUnit) string {
	return calendar.FormatPeriod(&pb.Period{Min: n, Max: n, Unit: unit})
}

func days(n int32) string { return count(n, pb.TimeUnit_TIME_UNIT_DAYS) }

// window completes "you have $5 left". It is empty for a limit that does not follow the calendar.
func (a *answer) window(limit *pb.Limit) string {
	switch limit.GetWindow() {
	case pb.Window_WINDOW_DAY:
		return either(limit.GetBusinessDay(), "", a.phrase("today", nil))
	case pb.Window_WINDOW_MONTH:
		return a.phrase("this_month", nil)
	}
	return ""
}

// per completes "10 transfers".
func (a *answer) per(limit *pb.Limit) string {
	switch limit.GetWindow() {
	case pb.Window_WINDOW_MONTH:
		return a.phrase("per_month", nil)
	case pb.Window_WINDOW_ROLLING:
		return a.phrase("per_days", values{"period": days(limit.GetRollingDays())})
	}
	return a.phrase("per_day", nil)
}

func (a *answer) amountOf(order *pb.Order) string {
	if order.GetAmount() == nil {
		return a.phrase("any_amount", nil)
	}
	return money.Format(order.GetAmount())
}

func formatIfSet(amount *pb.Money) string {
	if amount == nil {
		return ""
	}
	return money.Format(amount)
}

func (a *answer) currencyName() string {
	currency := a.book.GetCurrency()
	if currency == "" {
		currency = a.ev.GetSnapshot().GetAccount().GetAvailable().GetCurrency()
	}
	if currency == "USD" || currency == "" {
		return "US dollars"
	}
	return currency
}

// recipient names where an order goes. A payee is named only as the account has them, never as they were typed.
func (a *answer) recipient(order *pb.Order) string {
	var payee, place string
	snapshot := a.ev.GetSnapshot()
	saved := func(p *pb.Payee) bool { return p.GetName() == order.GetPayee() }
	paid := func(t *pb.Transfer) bool { return t.GetCounterparty() == order.GetPayee() }
	if slices.ContainsFunc(snapshot.GetPayees(), saved) || slices.ContainsFunc(snapshot.GetTransfers(), paid) {
		payee = plain(order.GetPayee())
	}
	if a.abroad(order.GetPlace()) {
		place = placeName(order.GetPlace())
	}
	if payee == "" || place == "" {
		return payee + place
	}
	return a.phrase("recipient", values{"payee": payee, "place": place})
}

func (a *answer) homeName() string { return placeName(&pb.Place{Country: a.book.GetHomeCountry()}) }

// placeName writes a place as it stands in a sentence: "Germany", "the United Kingdom".
func placeName(place *pb.Place) string {
	name := places.Name(place)
	if mentions(name, "united", "republic", "islands", "netherlands", "philippines", "bahamas", "maldives", "gambia") &&
		!strings.HasPrefix(strings.ToLower(name), "the ") {
		return "the " + name
	}
	// "To Jordan" could be to a person, and "to Georgia" to a state.
	if read := places.Find(lex.Tokens("to " + name)); name != "" && place.GetRegion() == "" && (len(read) == 0 || len(read[0].Others) > 0) {
		return "the country of " + name
	}
	return name
}

func railNames(rails []*pb.Rail, conjunction string) string {
	names := make([]string, len(rails))
	for i, rail := range rails {
		names[i] = rail.GetName()
	}
	return list(names, conjunction)
}

// list writes "a, b or c".
func list(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}
