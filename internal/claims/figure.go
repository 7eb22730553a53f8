package claims

import (
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/lex"
)

const (
	kindAmount     = pb.FigureKind_FIGURE_KIND_AMOUNT
	kindCount      = pb.FigureKind_FIGURE_KIND_COUNT
	kindPercent    = pb.FigureKind_FIGURE_KIND_PERCENT
	kindDate       = pb.FigureKind_FIGURE_KIND_DATE
	kindWeekday    = pb.FigureKind_FIGURE_KIND_WEEKDAY
	kindDayOfMonth = pb.FigureKind_FIGURE_KIND_DAY_OF_MONTH
	kindClock      = pb.FigureKind_FIGURE_KIND_CLOCK
	kindPeriod     = pb.FigureKind_FIGURE_KIND_PERIOD
	kindName       = pb.FigureKind_FIGURE_KIND_NAME
	kindNone       = pb.FigureKind_FIGURE_KIND_NONE

	secondsPerDay = 24 * 60 * 60
	// largestCount parts bare numbers: a small one counts something, and a large one is money.
	largestCount = 99 * 100
)

// dayNumber counts the days from 1970-01-01 to the date that t has in its own zone.
func dayNumber(t time.Time) int64 {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay
}

func dayOf(number int64) time.Time { return time.Unix(number*secondsPerDay, 0).UTC() }

func figureTerm(kind cue, figure *pb.Figure) term {
	return term{meaning: meaning{cues: []cue{"figure", kind}}, figure: figure}
}

func (s *scanner) valueTerm(v lex.Value) term {
	switch v.Kind {
	case lex.Amount:
		return figureTerm("amount", &pb.Figure{Kind: kindAmount, Number: v.Hundredths, Text: v.Currency})
	case lex.Percent:
		return figureTerm("percent", &pb.Figure{Kind: kindPercent, Number: v.Hundredths})
	case lex.Clock:
		return figureTerm("clock", &pb.Figure{Kind: kindClock, Number: int64(v.Minute), Text: v.Text})
	case lex.Date:
		return s.dateTerm(v)
	case lex.Period:
		t := figureTerm("period", &pb.Figure{Kind: kindPeriod, Period: &pb.Period{Min: v.Min, Max: v.Max, Unit: v.Unit}})
		if slices.ContainsFunc(s.tokens[v.From:v.To], func(token lex.Token) bool { return token.Norm == "calendar" }) {
			t.qualifier = pb.Qualifier_QUALIFIER_CALENDAR
		}
		if s.terms.at(len(s.terms)-1) != nil && s.terms[len(s.terms)-1].word == "every" {
			return term{meaning: meaning{cues: []cue{"noun", "rolling", "rate"}, item: s.rollingLimit(v.Max)}}.knownIfNamed()
		}
		return t
	case lex.Reference:
		if strings.HasPrefix(v.Text, ticketPrefix) {
			return nameTerm(v.Text, "ticket_id")
		}
		return nameTerm(v.Text, "transfer_id")
	case lex.Phone:
		return term{meaning: meaning{cues: []cue{"contact"}}}
	}
	lastFour := s.terms.at(len(s.terms)-1).is("ending") || v.From > 1 && s.tokens[v.From-1].Norm == "*" && s.tokens[v.From-2].Norm == "*" &&
		len(s.tokens[v.From].Text) == 4 && s.terms[max(len(s.terms)-2, 0):].has("account")
	switch {
	case lastFour:
		return nameTerm(s.tokens[v.From].Text, "last_four")
	case v.Hundredths > largestCount || v.Hundredths%100 != 0:
		return figureTerm("amount", &pb.Figure{Kind: kindAmount, Number: v.Hundredths})
	}
	return figureTerm("count", &pb.Figure{Kind: kindCount, Number: v.Hundredths})
}

// ticketPrefix starts the ID of every ticket.
const ticketPrefix = "TKT-"

func (s *scanner) rollingLimit(days int32) string {
	for _, limit := range s.book.GetLimits() {
		if limit.GetRollingDays() == days && limit.GetCount() > 0 {
			return limit.GetId()
		}
	}
	return ""
}

// knownIfNamed makes an unknown word of a window that no limit of the bank has.
func (t term) knownIfNamed() term {
	if t.item == "" {
		return term{}
	}
	return t
}

func (s *scanner) dateTerm(v lex.Value) term {
	t := figureTerm("date", &pb.Figure{Kind: kindDate, Number: dayNumber(v.Day)})
	switch word := s.tokens[v.From].Norm; {
	case v.Form == lex.Weekday:
		t.figure.Kind = kindWeekday
	case v.Form == lex.DayOfMonth:
		t.figure.Kind = kindDayOfMonth
	case v.Form == lex.Impossible:
		t.figure.Number = 0 // No fact has this day.
	case t.figure.GetNumber() == dayNumber(s.now) && (word == "today" || word == "tonight" || word == "this"):
		t.gain("today", "daily", "noun")
	}
	return t
}

var qualifiers = []struct {
	cue       cue
	qualifier pb.Qualifier
}{
	{"about", pb.Qualifier_QUALIFIER_ABOUT},
	{"just_over", pb.Qualifier_QUALIFIER_OVER},
	{"just_under", pb.Qualifier_QUALIFIER_UNDER},
	{"upto", pb.Qualifier_QUALIFIER_UP_TO},
}

// disambiguate settles the words whose meaning depends on a neighbour.
func disambiguate(ts terms) terms {
	for i, t := range ts {
		previous, next := ts.at(i-1), ts.at(i+1)
		switch {
		case t.is("count") && next != nil && slices.Contains(enumerated, next.word):
			t.cues, t.figure = []cue{"glue"}, nil
		case t.is("figure"):
			qualify(t, previous)
		case t.is("no", "yes"):
			// An answer stands alone: "No, ..." but not "no fee".
			if next == nil || next.is("stop", "break", "hard") || next.is("soft") && len(next.word) == 1 || next.word == "!" || next.word == "." {
				t.lose("not", "none", "guarantee")
			} else if t.is("not", "neutral") {
				t.lose("no", "yes")
			} else if t.word == "not" {
				t.cues = []cue{"not"}
			}
		case t.word == "'s":
			if previous.is("pronoun") || previous.is("glue") && !previous.is("we") {
				t.lose("article")
			} else {
				t.lose("verb", "be")
			}
		case t.is("rail") && t.is("transfer"):
			if previous.is("modal", "to", "subject", "not") && !t.is("plural") || next.is("amount", "upto") && !previous.is("article") && t.is("send") {
				t.gain("send")
				t.lose("transfer")
			} else {
				t.lose("send", "deed")
			}
		case t.is("status", "in_review") && isGeneric(ts, i):
			t.lose("status")
			t.gain("generic")
		case t.word == "/" && previous.is("figure") && next.is("figure"):
			t.cues = []cue{"glue", "of"}
		case t.is("until") && next.is("date", "clock", "cutoff"), t.is("until") && next.is("article") && ts.at(i+2).is("date", "clock", "cutoff"):
			t.cues = []cue{"glue", "until", "before"}
		case t.is("through") && isCheck(ts[i+1:min(i+5, len(ts))]):
			t.cues = []cue{"noun"}
		case t.is("add") && next.is("upto") && ts.at(i+2).is("amount"):
			t.cues, next.cues = []cue{"noun", "total"}, []cue{"glue"}
		case t.is("available") && ts[max(i-3, 0):i].has("specialist"), t.is("available") && ts.at(i+2).is("invitation"):
			t.cues = []cue{"glue"}
		}
	}
	return ts
}

func qualify(figure, previous *term) {
	for _, q := range qualifiers {
		if previous.is(q.cue) && figure.qualifier == 0 {
			figure.qualifier, previous.spent = q.qualifier, true
		}
	}
	switch {
	case previous.is("only"):
		previous.spent = true
	case previous.is("within") && figure.is("period"):
		previous.cues = []cue{"glue"}
		if figure.qualifier == 0 {
			figure.qualifier = pb.Qualifier_QUALIFIER_UP_TO
		}
	case previous.is("more") && figure.is("period"):
		previous.cues = []cue{"glue"}
	}
}

// isGeneric tells the status in "declined transfers" or "a returned ACH" from that of a particular transfer.
func isGeneric(ts terms, at int) bool {
	next := at + 1
	for next < at+6 && ts.at(next).is("status", "soft") {
		next++
	}
	attributive := ts.at(next).is("transfer") && !ts.at(next-1).is("soft") && !ts.at(at-1).is("definite", "verb")
	return attributive && (ts.at(next).is("plural") || ts.at(at-1).is("indefinite")) || ts[at].is("in_review") && ts.at(at-1).is("plural")
}

// enumerated are the things that a draft counts only to lay out what follows: "two options".
var enumerated = []string{"options", "ways", "choices", "things", "steps", "different", "main", "quick"}

// isCheck tells "go through screening" from "go through once the screening ends".
func isCheck(object terms) bool {
	at := object.index("screening", "in_review", "enhanced", "review", "sanctions")
	return at >= 0 && !object[:at].has("hard", "soft", "after", "stop")
}
