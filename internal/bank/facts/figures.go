package facts

import (
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/english/lex"
)

// Figures returns the amounts, counts, percentages, dates, times and periods of a statement, or of a customer's words.
func (s *Sheet) Figures(text string) []*pb.Figure {
	var figures []*pb.Figure
	for _, value := range lex.Values(lex.Tokens(text), s.Now) {
		if figure := FigureOf(value); figure != nil {
			figures = append(figures, figure)
		}
	}
	return figures
}

// FigureOf returns nil for a value that is no figure, and for a date that does not exist.
func FigureOf(value lex.Value) *pb.Figure {
	switch value.Kind {
	case lex.Amount:
		return &pb.Figure{Kind: pb.FigureKind_FIGURE_KIND_AMOUNT, Number: value.Hundredths, Text: value.Currency}
	case lex.Number:
		return &pb.Figure{Kind: pb.FigureKind_FIGURE_KIND_COUNT, Number: value.Hundredths}
	case lex.Percent:
		return &pb.Figure{Kind: pb.FigureKind_FIGURE_KIND_PERCENT, Number: value.Hundredths}
	case lex.Clock:
		return &pb.Figure{Kind: pb.FigureKind_FIGURE_KIND_CLOCK, Number: int64(value.Minute)}
	case lex.Period:
		return &pb.Figure{Kind: pb.FigureKind_FIGURE_KIND_PERIOD, Period: &pb.Period{Min: value.Min, Max: value.Max, Unit: value.Unit}}
	case lex.Date:
		if kind, possible := dateKinds[value.Form]; possible {
			return &pb.Figure{Kind: kind, Number: calendar.DayNumber(value.Day)}
		}
	}
	return nil
}

var dateKinds = map[lex.DateForm]pb.FigureKind{
	lex.Exact:      pb.FigureKind_FIGURE_KIND_DATE,
	lex.Weekday:    pb.FigureKind_FIGURE_KIND_WEEKDAY,
	lex.DayOfMonth: pb.FigureKind_FIGURE_KIND_DAY_OF_MONTH,
}

// Noon returns the middle of a Figure's day at the bank.
func (s *Sheet) Noon(day int64) time.Time {
	return time.Date(1970, time.January, 1+int(day), 12, 0, 0, 0, s.Now.Location())
}
