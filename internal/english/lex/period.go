package lex

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// maxPeriod bounds the figure of a period.
const maxPeriod = 100_000

type unit struct {
	unit  pb.TimeUnit
	times int64
}

var units = map[string]unit{
	"minute": {pb.TimeUnit_TIME_UNIT_MINUTES, 1}, "min": {pb.TimeUnit_TIME_UNIT_MINUTES, 1},
	"second": {pb.TimeUnit_TIME_UNIT_MINUTES, 0},
	"hour":   {pb.TimeUnit_TIME_UNIT_HOURS, 1}, "hr": {pb.TimeUnit_TIME_UNIT_HOURS, 1},
	"day": {pb.TimeUnit_TIME_UNIT_DAYS, 1}, "week": {pb.TimeUnit_TIME_UNIT_DAYS, 7},
	"month": {pb.TimeUnit_TIME_UNIT_DAYS, 30}, "year": {pb.TimeUnit_TIME_UNIT_DAYS, 365},
}

// spanning holds the words after which "a day" is a length of time, and not "per day".
var spanning = set("within in take takes about than to add adds by for just only around under over wait")

// allowing holds the words after which "60 days from today" is a length of time, and not a day.
var allowing = set("within have has to take takes")

var zones = map[string]string{
	"et": "ET", "est": "ET", "edt": "ET", "eastern": "ET", "ct": "CT", "cst": "CT", "cdt": "CT", "central": "CT",
	"mt": "MT", "mst": "MT", "mdt": "MT", "mountain": "MT", "pt": "PT", "pst": "PT", "pdt": "PT", "pacific": "PT",
	"utc": "UTC", "gmt": "UTC", "cet": "CET", "local": "LOCAL",
	"california": "PT", "seattle": "PT", "oregon": "PT", "nevada": "PT", "colorado": "MT", "denver": "MT", "utah": "MT", "texas": "CT", "chicago": "CT", "illinois": "CT",
}

// Zone gives the short name by which a Clock reports a time zone: "Eastern" and "EST" are "ET".
func Zone(name string) string { return zones[Fold(name)] }

// westward lists the zones that change their clocks together, each an hour behind the last.
var westward = []string{"ET", "CT", "MT", "PT"}

// In gives a Clock as it is shown in the zone of those names, and then with no zone. One whose distance varies is left as it is.
func (v Value) In(zoneNames []string) Value {
	const minutesPerDay = 24 * 60
	for _, own := range lists.Map(zoneNames, Zone) {
		if from, to := slices.Index(westward, own), slices.Index(westward, v.Text); own == v.Text || from >= 0 && to >= 0 {
			v.Minute, v.Text = (v.Minute+(to-from)*60+minutesPerDay)%minutesPerDay, ""
		}
	}
	return v
}

// period reads a length of time, or a date that is given as one: "5 days ago".
func (s *scanner) period(at int) (Value, bool) {
	low, high, end, ok := s.extent(at)
	if !ok || low > high || high > maxPeriod*100 {
		return Value{}, false
	}
	end = s.skip(s.skip(s.skip(end, "-"), "more", "extra", "additional", "further", "full"), "calendar")
	name := s.skip(s.skip(end, "business", "working", "banking", "biz"), "-")
	word := strings.TrimSuffix(s.word(name), "s")
	u, ok := units[word]
	if name > end && word == "day" {
		u.unit = pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS
	}
	if first := s.word(at); first == "same" || first == "next" || first == "following" {
		u.unit, ok = pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS, word == "day"
	}
	if !ok || s.word(name) == "second" || s.isRate(at, name) {
		return Value{}, false
	}
	if high%100 != 0 && u.unit == pb.TimeUnit_TIME_UNIT_HOURS {
		u = unit{pb.TimeUnit_TIME_UNIT_MINUTES, 60}
	}
	low, high = low*u.times/100, high*u.times/100
	if s.word(name+1) == "ago" && u.unit == pb.TimeUnit_TIME_UNIT_DAYS {
		return s.inDays(-int(high), name+2), true
	}
	if s.word(name+1) == "from" && u.unit == pb.TimeUnit_TIME_UNIT_DAYS && low == high && !allowing[s.word(at-1)] {
		if start, ok := s.date(name + 2); ok && start.Form != Impossible {
			return Value{Kind: Date, To: start.To, Day: start.Day.AddDate(0, 0, int(high))}, true
		}
		if s.word(name+2) == "now" {
			return s.inDays(int(high), name+3), true
		}
	}
	if s.word(name+1) == "or" && s.word(name+2) == "two" && low == u.times && units[strings.TrimSuffix(s.word(name+3), "s")] == (unit{}) {
		high, name = 2*low, name+2 // "A day or two".
	}
	return Value{Kind: Period, To: name + 1, Min: int32(low), Max: int32(high), Unit: u.unit}, true
}

// isRate tells the "a day" of "$5 a day" from those of "within a day", "a day ago" and "a hundred days".
func (s *scanner) isRate(at, unit int) bool {
	return s.word(at) == "a" && s.word(at+1) != "hundred" && !spanning[s.word(at-1)] && s.word(unit+1) != "ago" && s.word(unit+1) != "from"
}

// extent reads the figures of a period, in hundredths.
func (s *scanner) extent(at int) (low, high int64, end int, ok bool) {
	if half := s.skip(at, "a", "next"); s.word(half) == "half" {
		return 50, 50, s.skip(half+1, "an"), true
	}
	switch s.word(at) {
	case "same":
		return 0, 0, at + 1, true
	case "a", "an", "next", "following":
		if s.word(at) != "a" || s.word(at+1) != "hundred" {
			return 100, 100, at + 1, true
		}
	}
	start := s.skip(at, "between")
	if low, end, ok = s.number(start); !ok {
		return 0, 0, at, false
	}
	if word := s.word(end); word == "to" || word == "-" || word == "or" || word == "and" && start > at {
		if high, end, ok := s.number(end + 1); ok {
			return low, high, end, true
		}
	}
	return low, low, end, start == at
}

// clock reads "3 PM", "3:00 p.m. Eastern time", "15:00", "three o'clock" and "noon".
func (s *scanner) clock(at int) (Value, bool) {
	value := Value{Kind: Clock, To: at + 1}
	switch s.word(at) {
	case "noon", "midday":
		value.Minute = 12 * 60
	case "midnight":
	default:
		var ok bool
		if value.Minute, value.To, ok = s.hourAndMinute(at); !ok {
			return Value{}, false
		}
	}
	name := s.skip(value.To, "(")
	if zone := zones[s.word(name)]; zone != "" {
		end := s.skip(s.skip(name+1, "standard", "daylight"), "time")
		if name > value.To {
			end = s.skip(end, ")")
		}
		value.Text, value.To = zone, end
	}
	return value, true
}

func (s *scanner) hourAndMinute(at int) (minutes, end int, ok bool) {
	hour, ok := s.whole(at)
	if hour += int(smallNumbers[s.word(at)]); !ok && hour == 0 {
		return 0, at, false
	}
	minute, end := 0, at+1
	if n, ok := s.whole(at + 2); ok && s.joint(at+1, ":") && len(s.word(at+2)) == 2 {
		minute, end = n, at+3
	} else if n, ok := s.whole(at + 1); ok && len(s.word(at+1)) == 2 && s.skip(at+2, "am", "pm") > at+2 {
		minute, end = n, at+2
	}
	end = s.skip(end, "o'clock")
	half := s.word(end)
	if half == "in" && s.word(end+1) == "the" {
		if half = map[string]string{"morning": "am", "afternoon": "pm", "evening": "pm"}[s.word(end+2)]; half != "" {
			end += 2
		}
	}
	switch {
	case half == "am" && hour <= 12:
		hour, end = hour%12, end+1
	case half == "pm" && hour <= 12:
		hour, end = hour%12+12, end+1
	case end == at+1:
		return 0, at, false
	case hour >= 1 && hour <= 6 && s.word(at)[0] != '0':
		hour += 12 // A bank's "4:00" is in the afternoon.
	}
	return hour*60 + minute, end, hour < 24 && minute < 60
}
