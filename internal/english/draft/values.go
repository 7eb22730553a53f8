package draft

import (
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
)

// valuesOf lists all in a sentence that a fact must bear out, whatever was made of it.
func (r *reader) valuesOf(s *sentence, claims []*pb.Claim) []*pb.StatedValue {
	if s.overlong && r.valuesListed > maxValues {
		return []*pb.StatedValue{{Span: s.terms.span(), Kind: pb.ValueKind_VALUE_KIND_UNPARSED}}
	}
	var values []*pb.StatedValue
	for _, t := range s.terms {
		isClaimed := func(claim *pb.Claim) bool { return claim.GetFigure() == t.figure }
		if kind, figure := r.valueOf(t); kind != 0 && (!t.is(cue.Today) || slices.ContainsFunc(claims, isClaimed) || s.has(cue.Send, cue.Go, cue.Sent)) {
			values = append(values, &pb.StatedValue{Span: t.span(), Kind: kind, Figure: figure, Negated: t.negated(), Qualifier: t.qualifier})
		}
	}
	for i, claim := range claims {
		if stated.Is(claim, pb.Measure_MEASURE_SENDABLE) && (i == 0 || !proto.Equal(claim.GetSpan(), claims[i-1].GetSpan()) || !stated.Is(claims[i-1], pb.Measure_MEASURE_SENDABLE)) {
			values = append(values, &pb.StatedValue{Span: claim.GetSpan(), Kind: pb.ValueKind_VALUE_KIND_DECISION, Negated: claim.GetNegated()})
		}
	}
	r.valuesListed += len(values)
	return values
}

func (r *reader) valueOf(t *term) (pb.ValueKind, *pb.Figure) {
	words := r.text[t.start:t.end]
	named := func(names ...string) *pb.Figure { return &pb.Figure{Kind: stated.Name, Names: names} }
	switch {
	case t.is(cue.Figure):
		return pb.ValueKind_VALUE_KIND_FIGURE, t.figure
	case t.is(cue.TransferID, cue.TicketID, cue.LastFour, cue.ReturnCode, cue.Serial):
		return pb.ValueKind_VALUE_KIND_REFERENCE, t.figure
	case t.is(cue.Contact):
		return pb.ValueKind_VALUE_KIND_CONTACT, &pb.Figure{Kind: stated.Name, Text: words}
	case t.is(cue.Name):
		return pb.ValueKind_VALUE_KIND_NAME, &pb.Figure{Kind: stated.Name, Text: t.figure.GetText(), Names: r.names.meanings(t.figure.GetText())}
	case t.is(cue.Place):
		return pb.ValueKind_VALUE_KIND_PLACE, named(strings.Fields(t.place.GetCountry() + " " + t.place.GetRegion())...)
	case t.is(cue.Rail):
		return pb.ValueKind_VALUE_KIND_RAIL, named(t.rails...)
	case t.is(cue.Tier):
		return pb.ValueKind_VALUE_KIND_TIER, named(t.item)
	case t.is(cue.Status, cue.InReview):
		return pb.ValueKind_VALUE_KIND_STATUS, named(statuses.of(t)...)
	case t.is(cue.Quantity), t.unread() && strings.ContainsFunc(words, unicode.IsNumber):
		return pb.ValueKind_VALUE_KIND_UNPARSED, nil
	}
	return pb.ValueKind_VALUE_KIND_UNSPECIFIED, nil
}

const (
	digits = "0123456789"
	// largestCount parts bare numbers: a small one counts something, and a large one is money.
	largestCount = 99 * 100
	// ticketPrefix starts the ID of every ticket.
	ticketPrefix = "TKT-"
)

func figureTerm(kind cue.Cue, figure *pb.Figure) term {
	return term{meaning: meant(cue.Figure, kind), figure: figure}
}

func nameTerm(text string, cues ...cue.Cue) term {
	return term{meaning: meant(cues...), figure: &pb.Figure{Kind: stated.Name, Text: text}}
}

// valueTerm makes a term of a value, and gives its first token, which may be a minus sign before it.
func (s *scanner) valueTerm(v lex.Value) (from int, t term) {
	first := s.token(v.From)
	switch v.Kind {
	case lex.Percent:
		t = figureTerm(cue.Percent, &pb.Figure{Kind: stated.Percent, Number: v.Hundredths})
	case lex.Clock:
		t = figureTerm(cue.Clock, s.inOwnZone(v))
	case lex.Date:
		t = s.dateTerm(v)
	case lex.Period:
		t = figureTerm(cue.Period, &pb.Figure{Kind: stated.Period, Period: &pb.Period{Min: v.Min, Max: v.Max, Unit: v.Unit}})
		if s.token(v.To-2).Norm == "calendar" {
			t.qualifier = pb.Qualifier_QUALIFIER_CALENDAR
		}
	case lex.Reference:
		if t = nameTerm(v.Text, cue.TransferID); strings.HasPrefix(v.Text, ticketPrefix) {
			t.become(cue.TicketID)
		}
	case lex.Phone:
		t = nameTerm(v.Text[max(len(v.Text)-10, 0):], cue.Contact) // Its last ten digits leave out the "1".
	default:
		t = s.numberTerm(v)
	}
	if sign := s.token(v.From - 1); t.is(cue.Amount) && first.Glued && sign.IsMark("-") && (!sign.Glued || s.token(v.From-2).IsMark("(*:")) {
		t.figure.Number = -v.Hundredths
		return v.From - 1, t
	}
	return v.From, t
}

func (s *scanner) numberTerm(v lex.Value) term {
	first, before := s.token(v.From), s.token(v.From-1)
	_, decimals, _ := strings.Cut(s.token(v.To-1).Text, ".")
	ending := slices.ContainsFunc(s.tokens[max(v.From-4, 0):v.From], func(t lex.Token) bool { return t.Norm == "ending" || t.Norm == "ends" || t.Norm == "four" })
	masked := before.IsMark("•") || before.IsMark("*") && s.token(v.From-3).IsMark("*")
	switch {
	case len(decimals) == 3 && decimals[2] != '0':
		return term{} // "$4.995" is a share before rounding, or else thousands as Europe writes them.
	case v.Kind == lex.Number && isSerial(first):
		return nameTerm(first.Text, cue.Serial)
	case v.Kind == lex.Number && len(first.Text) == 4 && (ending || masked):
		return nameTerm(first.Text, cue.LastFour)
	case v.Kind == lex.Amount || v.Hundredths > largestCount || v.Hundredths%100 != 0:
		return figureTerm(cue.Amount, &pb.Figure{Kind: stated.Amount, Number: v.Hundredths, Text: v.Currency})
	}
	return figureTerm(cue.Count, &pb.Figure{Kind: stated.Count, Number: v.Hundredths})
}

func (s *scanner) dateTerm(v lex.Value) term {
	t := figureTerm(cue.Date, &pb.Figure{Kind: stated.Date, Number: stated.DayNumber(v.Day)})
	switch {
	case v.Form == lex.Weekday:
		t.figure.Kind = stated.Weekday
	case v.Form == lex.DayOfMonth:
		t.figure.Kind = stated.DayOfMonth
	case v.Form == lex.Impossible:
		t.figure.Number = 0 // No fact has this day.
	case t.figure.GetNumber() == stated.DayNumber(s.now) && slices.Contains([]string{"today", "tonight", "this"}, s.token(v.From).Norm):
		t.gain(cue.Today, cue.Daily, cue.Noun)
	}
	return t
}

// inOwnZone gives a time of day as the bank's clock shows it. One in a zone whose distance varies keeps that zone's name.
func (s *scanner) inOwnZone(clock lex.Value) *pb.Figure {
	const minutesPerDay = 24 * 60
	for _, name := range s.book.GetTimeZoneNames() {
		if hours, ok := lex.HoursAhead(lex.Zone(name), clock.Text); ok {
			return &pb.Figure{Kind: stated.Clock, Number: int64(clock.Minute+hours*60+minutesPerDay) % minutesPerDay}
		}
	}
	return &pb.Figure{Kind: stated.Clock, Number: int64(clock.Minute), Text: clock.Text}
}

// address gives a link without what may be left off it.
func address(link string) string {
	for _, prefix := range [...]string{"https://", "http://", "www."} {
		link = strings.TrimPrefix(link, prefix)
	}
	return strings.TrimSuffix(link, "/")
}

// isSerial recognizes a routing number or a SWIFT code.
func isSerial(token *lex.Token) bool {
	const shortest = 8
	return len(token.Text) >= shortest && strings.Trim(token.Text, digits+"ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" && strings.ContainsAny(token.Text, digits)
}
