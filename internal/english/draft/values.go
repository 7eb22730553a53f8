package draft

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
)

func unparsed(span *pb.Span) []*pb.StatedValue {
	return []*pb.StatedValue{{Span: span, Kind: pb.ValueKind_VALUE_KIND_UNPARSED}}
}

// valuesOf lists all in a sentence that a fact must bear out, whatever was made of it.
func (r *reader) valuesOf(s *sentence, claims []*pb.Claim) []*pb.StatedValue {
	if s.overlong && r.valuesListed > maxValues {
		return unparsed(s.span())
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

func nameTerm(text string, cues ...cue.Cue) term {
	return term{meaning: meant(cues...), figure: &pb.Figure{Kind: stated.Name, Text: text}}
}

var figureCues = map[lex.ValueKind]cue.Cue{
	lex.Amount: cue.Amount, lex.Number: cue.Count, lex.Percent: cue.Percent, lex.Clock: cue.Clock, lex.Date: cue.Date, lex.Period: cue.Period,
}

// valueTerm makes a term of a value.
func (s *scanner) valueTerm(v lex.Value) term {
	first, before := s.token(v.From), s.token(v.From-1)
	_, decimals, _ := strings.Cut(s.token(v.To-1).Text, ".")
	ending := slices.ContainsFunc(s.tokens[max(v.From-4, 0):v.From], func(t lex.Token) bool { return t.Norm == "ending" || t.Norm == "ends" || t.Norm == "four" })
	masked := before.IsMark("•") || before.IsMark("*") && s.token(v.From-3).IsMark("*")
	switch {
	case v.Kind == lex.Reference && strings.HasPrefix(v.Text, ticketPrefix):
		return nameTerm(v.Text, cue.TicketID)
	case v.Kind == lex.Reference:
		return nameTerm(v.Text, cue.TransferID)
	case v.Kind == lex.Phone:
		return nameTerm(v.Text[max(len(v.Text)-10, 0):], cue.Contact) // Its last ten digits leave out the "1".
	case len(decimals) == 3 && decimals[2] != '0':
		return term{} // "$4.995" is a share before rounding, or else thousands as Europe writes them.
	case v.Kind == lex.Number && isSerial(first):
		return nameTerm(first.Text, cue.Serial)
	case v.Kind == lex.Number && first.Kind == lex.Digits && len(first.Text) == 4 && (ending || masked):
		return nameTerm(first.Text, cue.LastFour)
	case v.Kind == lex.Number && v.Hundredths > largestCount:
		v.Kind = lex.Amount
	}
	return s.figureTerm(v)
}

func (s *scanner) figureTerm(v lex.Value) term {
	// A date that does not exist is given a day that no fact has.
	t := term{meaning: meant(cue.Figure, figureCues[v.Kind]), figure: cmp.Or(facts.FigureOf(v), &pb.Figure{Kind: stated.Date}), value: &v}
	switch sign := s.token(v.From - 1); {
	case t.is(cue.Amount) && s.token(v.From).Glued && sign.IsMark("-") && (!sign.Glued || s.token(v.From-2).IsMark("(*:")):
		t.figure.Number = -v.Hundredths
	case t.is(cue.Period) && s.token(v.To-2).Norm == "calendar":
		t.qualifier = pb.Qualifier_QUALIFIER_CALENDAR
	case t.is(cue.Date) && t.figure.GetNumber() == calendar.DayNumber(s.now) && slices.Contains([]string{"today", "tonight", "this"}, s.token(v.From).Norm):
		t.gain(cue.Today, cue.Daily, cue.Noun)
	case t.is(cue.Clock):
		clock := v.In(s.book.GetTimeZoneNames())
		t.figure.Number, t.figure.Text = int64(clock.Minute), clock.Text
	}
	return t
}

// isSerial recognizes a routing number or a SWIFT code.
func isSerial(token *lex.Token) bool {
	const shortest = 8
	return len(token.Text) >= shortest && strings.Trim(token.Text, digits+"ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" && strings.ContainsAny(token.Text, digits)
}
