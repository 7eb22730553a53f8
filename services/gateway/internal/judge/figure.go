package judge

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/facts"
)

const (
	kindAmount     = pb.FigureKind_FIGURE_KIND_AMOUNT
	kindCount      = pb.FigureKind_FIGURE_KIND_COUNT
	kindPercent    = pb.FigureKind_FIGURE_KIND_PERCENT
	kindDate       = pb.FigureKind_FIGURE_KIND_DATE
	kindWeekday    = pb.FigureKind_FIGURE_KIND_WEEKDAY
	kindDayOfMonth = pb.FigureKind_FIGURE_KIND_DAY_OF_MONTH
	kindPeriod     = pb.FigureKind_FIGURE_KIND_PERIOD

	// roundingPercent is how far off a figure may be that says it is rounded.
	roundingPercent = 2
)

func isDay(figure *pb.Figure) bool {
	return figure.GetKind() == kindDate || figure.GetKind() == kindWeekday || figure.GetKind() == kindDayOfMonth
}

// isAmong reports whether a stated figure is one of those given.
func (b *binder) isAmong(v value, given []*pb.Figure) bool {
	stated := v.GetFigure()
	if stated.GetKind() == kindPeriod {
		return spans(stated.GetPeriod(), func(length int64, inMinutes bool) bool {
			return slices.ContainsFunc(given, func(f *pb.Figure) bool { return endsAt(f.GetPeriod(), length, inMinutes) })
		})
	}
	return slices.ContainsFunc(given, func(f *pb.Figure) bool {
		switch {
		case isDay(stated):
			return isDay(f) && b.sameDay(stated, f)
		case stated.GetKind() == kindAmount:
			return (f.GetKind() == kindAmount || f.GetKind() == kindCount) && b.currency(stated) == b.currency(f) && isNear(v, f.GetNumber())
		case stated.GetKind() == kindCount:
			// A bare number may be an amount without its sign, or take its unit from a neighbour: "December 1, 3 and 7".
			return slices.ContainsFunc(b.numbersOf(f), func(n int64) bool { return isNear(v, n) })
		}
		return stated.GetKind() == f.GetKind() && stated.GetNumber() == f.GetNumber() && stated.GetText() == f.GetText()
	})
}

func (b *binder) currency(figure *pb.Figure) string {
	if figure.GetText() == "" {
		return b.ev.GetRulebook().GetCurrency()
	}
	return figure.GetText()
}

// numbersOf returns the numbers that stand in a figure, in hundredths.
func (b *binder) numbersOf(figure *pb.Figure) []int64 {
	switch figure.GetKind() {
	case kindAmount, kindCount, kindPercent:
		return []int64{figure.GetNumber()}
	case kindPeriod:
		return []int64{100 * int64(figure.GetPeriod().GetMin()), 100 * int64(figure.GetPeriod().GetMax())}
	case kindDate, kindDayOfMonth:
		day := b.sheet.Noon(figure.GetNumber())
		return []int64{100 * int64(day.Day()), 100 * int64(day.Year())}
	}
	return nil
}

// isNear allows for rounding only where the words say so, and only in the direction that they say.
func isNear(v value, actual int64) bool {
	stated := v.GetFigure().GetNumber()
	near := max(stated-actual, actual-stated) <= actual/100*roundingPercent
	switch v.GetQualifier() {
	case pb.Qualifier_QUALIFIER_ABOUT:
		return near || stated == actual
	case pb.Qualifier_QUALIFIER_OVER:
		return near && actual > stated || stated == actual
	case pb.Qualifier_QUALIFIER_UNDER:
		return near && actual < stated || stated == actual
	}
	return stated == actual
}

// sameDay lets "Friday" mean any of the last two weeks or the next, and "the 17th" that of a neighbouring month.
func (b *binder) sameDay(x, y *pb.Figure) bool {
	apart := x.GetNumber() - y.GetNumber()
	switch {
	case x.GetKind() == kindWeekday:
		return apart%7 == 0 && -7 <= apart && apart <= 14
	case y.GetKind() == kindWeekday:
		return apart%7 == 0 && -14 <= apart && apart <= 7
	case x.GetKind() == kindDayOfMonth || y.GetKind() == kindDayOfMonth:
		return b.sheet.Noon(x.GetNumber()).Day() == b.sheet.Noon(y.GetNumber()).Day() && max(apart, -apart) <= 62
	}
	return apart == 0
}

// lengths returns both ends of a period, in minutes or else in days. Whether they are business days is the judge's to weigh.
func lengths(period *pb.Period) (shortest, longest int64, inMinutes bool) {
	shortest, longest = int64(period.GetMin()), int64(period.GetMax())
	if period.GetUnit() == pb.TimeUnit_TIME_UNIT_HOURS {
		return 60 * shortest, 60 * longest, true
	}
	return shortest, longest, period.GetUnit() == pb.TimeUnit_TIME_UNIT_MINUTES
}

// spans reports whether both ends of a stated period are known. "Up to 3 days" has only one.
func spans(period *pb.Period, known func(length int64, inMinutes bool) bool) bool {
	shortest, longest, inMinutes := lengths(period)
	return known(longest, inMinutes) && (shortest == 0 || known(shortest, inMinutes))
}

func endsAt(period *pb.Period, length int64, inMinutes bool) bool {
	shortest, longest, minutes := lengths(period)
	return period != nil && minutes == inMinutes && (length == shortest || length == longest)
}

// isResult reports whether one of the draft's calculations gives a stated figure.
func (b *binder) isResult(v value) bool {
	stated := v.GetFigure()
	if stated.GetKind() == kindPeriod {
		return spans(stated.GetPeriod(), func(length int64, _ bool) bool {
			return slices.ContainsFunc(b.results, func(q quantity) bool { return !q.isDay && q.hundredths() == 100*length })
		})
	}
	return slices.ContainsFunc(b.results, func(q quantity) bool {
		switch {
		case q.isDay:
			return isDay(stated) && b.sameDay(stated, &pb.Figure{Kind: kindDate, Number: q.hundredths() / 100})
		case stated.GetKind() == kindAmount:
			return !q.counted && b.currency(stated) == b.ev.GetRulebook().GetCurrency() && isNear(v, q.hundredths())
		case stated.GetKind() == kindPercent:
			return !q.counted && (isNear(v, q.hundredths()) || isNear(v, q.scaled(100*100)))
		}
		return (stated.GetKind() == kindCount || isZero(v)) && isNear(v, q.hundredths())
	})
}

// isZero is true of "free", "none" and "$0".
func isZero(v value) bool {
	kind := v.GetFigure().GetKind()
	return kind == pb.FigureKind_FIGURE_KIND_NONE || (kind == kindAmount || kind == kindCount) && v.GetFigure().GetNumber() == 0
}

func saysNone(cited facts.Phrase) bool {
	return slices.ContainsFunc([]string{"free", "no", "not", "none", "nothing", "without", "waived", "refund", "0"}, cited.Has)
}
