package lex

import (
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// holidays holds, by their first word, the days that people name instead of dating.
var holidays = map[string]struct{ month, day int }{"christmas": {12, 25}, "xmas": {12, 25}, "nye": {12, 31}, "new": {1, 1}}

// LooseDay reads, at a token, the words that are a day only when something is planned for them: "in three days",
// "next week", "in January", "Christmas Eve". Elsewhere they may be a length of time, so Values leaves them.
// A week or a month gives its first day.
func LooseDay(tokens []Token, at int, now time.Time) (Value, bool) {
	day, end := newScanner(tokens, now).looseDay(at)
	return Value{Kind: Date, From: at, To: end, Day: day}, end > at
}

func (s *scanner) looseDay(at int) (day time.Time, end int) {
	word, next := s.word(at), s.word(at+1)
	first, monday := s.today.AddDate(0, 0, 1-s.today.Day()), s.today.AddDate(0, 0, -int(s.today.Weekday()+6)%7)
	switch {
	case next == "week" && word == "next":
		return monday.AddDate(0, 0, 7), at + 2
	case next == "month" && (word == "next" || word == "new"):
		return first.AddDate(0, 1, 0), at + 2
	case next == "weekend" && (word == "this" || word == "the"):
		// On a Sunday the weekend is today, not six days off.
		return s.today.AddDate(0, 0, int(time.Saturday-s.today.Weekday())%6), at + 2
	case next == "of" && (word == "end" || word == "day" && s.word(at-1) == "last"):
		span := s.skip(at+2, "the", "this")
		last := map[string]time.Time{
			"day": s.today, "today": s.today,
			"week": monday.AddDate(0, 0, 4), "month": first.AddDate(0, 1, -1), "year": first.AddDate(0, 13-int(first.Month()), -1),
		}
		if day, ok := last[s.word(span)]; ok && !day.Before(s.today) {
			return day, span + 1
		}
	case s.month(at) != 0 && s.month(at) != first.Month() && s.skip(at-1, "in", "until", "till", "about", "early") == at:
		return first.AddDate(0, int(s.month(at)-first.Month()+12)%12, 0), at + 1
	case s.word(at-1) == "in" || s.word(at-1) == "within":
		if wait, ok := s.period(at); ok && wait.Kind == Period && wait.Unit == pb.TimeUnit_TIME_UNIT_DAYS && wait.Min == wait.Max {
			return s.today.AddDate(0, 0, int(wait.Max)), wait.To
		}
	}
	return s.holiday(at)
}

// holiday reads "Christmas" and "New Year's Eve" as the next such day.
func (s *scanner) holiday(at int) (day time.Time, end int) {
	named, ok := holidays[s.word(at)]
	if end = s.skip(at+1, "year", "years"); !ok || s.word(at) == "new" && end == at+1 {
		return day, at
	}
	if end = s.skip(end, "'s"); s.word(end) == "eve" {
		named.day, end = named.day-1, end+1
	}
	day = time.Date(s.today.Year(), time.Month(named.month), named.day, 0, 0, 0, 0, s.today.Location())
	if day.Before(s.today) {
		day = day.AddDate(1, 0, 0)
	}
	return day, end
}
