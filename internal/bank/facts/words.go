package facts

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/english/places"
)

// optional puts a value between two texts, and gives nothing when there is no value.
func optional(before, value, after string) string {
	if value == "" {
		return ""
	}
	return before + value + after
}

// EnumWords spells the name of an enum's value: REASON_DAILY_LIMIT is "daily limit".
func EnumWords(value fmt.Stringer, prefix string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(value.String(), prefix), "_", " "))
}

func format(m *pb.Money) string {
	if m == nil {
		return ""
	}
	return money.Format(m)
}

func fee(m *pb.Money) string {
	if m != nil && m.GetCents() == 0 {
		return "no fee"
	}
	return optional("fee ", format(m), "")
}

func placeName(place *pb.Place) string {
	if place.GetCountry() == "" {
		return ""
	}
	return places.Name(place)
}

func (s *Sheet) railName(id string) string {
	return cmp.Or(evidence.Rail(s.book, id).GetName(), "transfer")
}

func (s *Sheet) limit(id string) *pb.Limit {
	return evidence.Limit(s.book, s.ev.GetSnapshot().GetTier(), id)
}

// plainYear is how near a day must be for its year to go without saying.
const plainYear = 120 * 24 * time.Hour

func (s *Sheet) day(day time.Time) string {
	if day.Sub(s.Now).Abs() > plainYear {
		return day.Format("Mon Jan 2, 2006")
	}
	return day.Format("Mon Jan 2")
}

// date writes a YYYY-MM-DD date as "today" or "Thu Dec 17", and gives nothing for one that is absent.
func (s *Sheet) date(date string) string {
	day, err := time.Parse(time.DateOnly, date)
	switch {
	case err != nil:
		return ""
	case date == s.Now.Format(time.DateOnly):
		return "today"
	}
	return s.day(day)
}

func (s *Sheet) dateOf(moment time.Time) string {
	return s.date(moment.In(s.Now.Location()).Format(time.DateOnly))
}

// clauses joins those that are not empty.
func clauses(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "; ") + "."
}
