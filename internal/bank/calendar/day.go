package calendar

import (
	"fmt"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

const secondsPerDay = 24 * 60 * 60

// DayNumber counts the days from 1970-01-01 to the date that t has in its own zone. A Figure holds a date in this form.
func DayNumber(t time.Time) int64 {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay
}

// Day is the inverse of DayNumber.
func Day(number int64) time.Time { return time.Unix(number*secondsPerDay, 0).UTC() }

// ParseDay gives the number of a day that is written as YYYY-MM-DD.
func ParseDay(date string) (int64, bool) {
	day, err := time.Parse(time.DateOnly, date)
	return DayNumber(day), err == nil
}

// FormatPeriod writes "1 to 3 business days", "up to 2 days", "30 minutes" or "the same business day".
func FormatPeriod(period *pb.Period) string {
	unit := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(period.GetUnit().String(), "TIME_UNIT_"), "_", " "))
	if period.GetMax() <= 1 {
		unit = strings.TrimSuffix(unit, "s")
	}
	switch least, most := period.GetMin(), period.GetMax(); {
	case most == 0:
		return "the same " + unit
	case least == most:
		return fmt.Sprintf("%d %s", most, unit)
	case least == 0:
		return fmt.Sprintf("up to %d %s", most, unit)
	default:
		return fmt.Sprintf("%d to %d %s", least, most, unit)
	}
}
