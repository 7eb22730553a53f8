package lex

import (
	"time"

	"github.com/countersign/countersign/internal/bank/calendar"
)

// DateForm says how much of a date was given.
type DateForm uint8

// The forms of a date.
const (
	// Exact names one day.
	Exact DateForm = iota
	// Weekday is a bare "Friday", which may be the last or the next.
	Weekday
	// DayOfMonth is "the 17th", of this month or a neighbouring one.
	DayOfMonth
	// Impossible contradicts itself: "February 30", or a weekday with a date that falls on another.
	Impossible
)

var months = map[string]time.Month{
	"january": 1, "jan": 1, "february": 2, "feb": 2, "march": 3, "mar": 3, "april": 4, "apr": 4, "may": 5, "june": 6, "jun": 6,
	"july": 7, "jul": 7, "august": 8, "aug": 8, "september": 9, "sept": 9, "sep": 9, "october": 10, "oct": 10,
	"november": 11, "nov": 11, "december": 12, "dec": 12,
}

var weekdays = map[string]time.Weekday{
	"sunday": 0, "sun": 0, "monday": 1, "mon": 1, "tuesday": 2, "tue": 2, "tues": 2, "wednesday": 3, "wed": 3,
	"thursday": 4, "thu": 4, "thur": 4, "thurs": 4, "friday": 5, "fri": 5, "saturday": 6, "sat": 6,
}

var nearDays = map[string]int{"today": 0, "tonight": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1, "tomorow": 1, "yesterday": -1}

var ordinals = map[string]int{
	"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10,
	"eleventh": 11, "twelfth": 12, "thirteenth": 13, "fourteenth": 14, "fifteenth": 15, "sixteenth": 16, "seventeenth": 17,
	"eighteenth": 18, "nineteenth": 19, "twentieth": 20, "thirtieth": 30,
}

// Matches reports whether a Date can mean that day. Only the day's own year, month and day count.
func (v Value) Matches(day time.Time) bool {
	apart := calendar.DayNumber(day) - calendar.DayNumber(v.Day)
	switch v.Form {
	case Exact:
		return apart == 0
	case Weekday:
		return apart%7 == 0 && -14 <= apart && apart <= 7
	case DayOfMonth:
		return day.Day() == v.Day.Day() && -31 <= apart && apart <= 31
	}
	return false
}

func (s *scanner) date(at int) (Value, bool) {
	word, next := s.word(at), s.word(at+1)
	if days, ok := nearDays[word]; ok {
		return s.inDays(days, at+1), true
	}
	switch {
	case word == "day" && next == "after" && s.word(at+2) == "tomorrow":
		return s.inDays(2, at+3), true
	case word == "this" && (next == "morning" || next == "afternoon" || next == "evening"):
		return s.inDays(0, at+2), true
	case word == "last" && next == "night":
		return s.inDays(-1, at+2), true
	}
	return s.weekday(at)
}

func (s *scanner) inDays(days, end int) Value {
	return Value{Kind: Date, To: end, Day: s.today.AddDate(0, 0, days)}
}

// weekday reads "Friday", "last Friday" and "Friday, Dec 18", or else a date with no weekday.
func (s *scanner) weekday(at int) (Value, bool) {
	name := s.skip(s.skip(at, "last", "next", "following", "this"), "past", "coming")
	weekday, ok := weekdays[s.word(name)]
	if !ok || (s.word(name) == "sat" || s.word(name) == "sun") && s.token(name).Text[0] != 'S' {
		return s.calendarDate(at)
	}
	if value, ok := s.calendarDate(s.skip(s.skip(name+1, ",", "."), "the")); ok {
		if value.Form == DayOfMonth && value.Day.Weekday() != weekday {
			value.Day = value.Day.AddDate(0, -1, 0)
		}
		if value.Form == Impossible || value.Day.Weekday() != weekday {
			value.Form = Impossible
		} else {
			value.Form = Exact
		}
		return value, true
	}
	ahead := (int(weekday-s.today.Weekday()) + 7) % 7
	switch {
	case s.word(at) == "last" || s.word(name-1) == "past":
		return s.inDays(ahead-7, name+1), true
	case (s.word(at) == "next" || s.word(at) == "following") && ahead == 0:
		ahead = 7
	}
	value := s.inDays(ahead, name+1)
	value.Form = Weekday
	return value, true
}

// calendarDate reads "Dec 17, 2026", "17 December", "the 17th", "12/17" and "2026-12-17".
func (s *scanner) calendarDate(at int) (Value, bool) {
	if month := s.month(at); month != 0 {
		day, end, _ := s.dayOfMonth(s.skip(s.skip(at+1, "."), "the"))
		return s.withYear(month, day, end), day > 0
	}
	first, isWhole := s.whole(at)
	second, _ := s.whole(at + 2)
	third, hasThird := s.whole(at + 4)
	switch {
	case isWhole && first > 1900 && s.joint(at+1, "-") && s.joint(at+3, "-") && hasThird:
		return s.on(first, time.Month(second), third, at+5), true
	case isWhole && first <= 12 && s.joint(at+1, "/") && s.joint(at+3, "/") && hasThird:
		return s.on(2000+third%100, time.Month(first), second, at+5), true
	case isWhole && first >= 1 && first <= 12 && s.joint(at+1, "/") && second >= 1 && second <= 31:
		return s.withYear(time.Month(first), second, at+3), true
	}
	day, end, ordinal := s.dayOfMonth(at)
	if day == 0 {
		return Value{}, false
	}
	if name := s.skip(end, "of"); s.month(name) != 0 && (ordinal || s.word(name) != "may") {
		return s.withYear(s.month(name), day, name+1), true
	}
	ofMonth := s.word(end) == "of" && s.word(end+2) == "month"
	dated := end > at+1 || dating[s.word(at-2)] && (s.token(end).Kind != Word && s.word(end) != "$" && s.token(end).Kind != Digits || goingOn[s.word(end)])
	if !ordinal || !isWhole && (s.word(at-1) != "the" || !ofMonth && !dated) || ranked[s.word(end)] || owners[s.word(at-1)] {
		return Value{}, false
	}
	month := s.today.AddDate(0, 0, 1-s.today.Day())
	if day < s.today.Day() || ofMonth && s.word(end+1) == "next" {
		month = month.AddDate(0, 1, 0)
	}
	value := s.on(month.Year(), month.Month(), day, end)
	value.Form = max(value.Form, DayOfMonth)
	return value, true
}

// An ordinal before one of the first words, or after one of the second, is no date: "the 2nd wire", "my 30th".
var (
	ranked = set("one time try attempt wire ach transfer payment installment instalment half birthday anniversary floor street st avenue ave party")
	owners = set("a my our your his her their")
	// One that is spelled out is a date only between these: "by the first, can I".
	dating, goingOn = set("on by before until till due"), set("and so but or can is am i if which then")
)

func (s *scanner) month(at int) time.Month {
	if s.token(at).Text == "may" {
		return 0
	}
	return months[s.word(at)]
}

// dayOfMonth returns zero where there is no day.
func (s *scanner) dayOfMonth(at int) (day, end int, ordinal bool) {
	day, ok := s.whole(at)
	if !ok {
		if tens, unit := smallNumbers[s.word(at)], s.skip(at+1, "-"); tens >= 20 && ordinals[s.word(unit)] > 0 {
			return int(tens) + ordinals[s.word(unit)], unit + 1, true
		}
		return ordinals[s.word(at)], at + 1, true
	}
	if day > 31 {
		return 0, at, false
	}
	if s.token(at+1).Glued && s.skip(at+1, "st", "nd", "rd", "th") > at+1 {
		return day, at + 2, true
	}
	return day, at + 1, false
}

// withYear takes the year that follows, or else the one that puts the day nearest to today.
func (s *scanner) withYear(month time.Month, day, end int) Value {
	next := s.skip(end, ",")
	if year, ok := s.whole(next); ok && year >= s.today.Year()-10 && year <= s.today.Year()+10 && !s.joint(next+1, "-") {
		return s.on(year, month, day, next+1)
	}
	const overHalfYear = 7
	return s.on(s.today.Year()-int(month-s.today.Month())/overHalfYear, month, day, end)
}

func (s *scanner) on(year int, month time.Month, day, end int) Value {
	value := Value{Kind: Date, To: end, Day: time.Date(year, month, day, 0, 0, 0, 0, s.today.Location())}
	if value.Day.Day() != day || value.Day.Month() != month {
		value.Form = Impossible
	}
	return value
}
