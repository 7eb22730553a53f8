package judge

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
)

const (
	longestCalculation = 200
	// largestCount is the most that an operand may be which is on no sheet, as the 4 of "4 * 250" or the 2 of "today + 2 days".
	largestCount = 31
	// farthestDays bounds the offset of a date.
	farthestDays = 800
)

// quantity is an exact number, or a day as a Figure counts it.
type quantity struct {
	*big.Rat
	isDay, businessDays bool
	// counted marks what rests on a count alone, or adds one. It can account for a count or a time, but never for money.
	counted bool
	// guessed marks a count that is on no sheet. It may multiply money or move a date, and only 1 may be added.
	guessed bool
}

// scaled returns the quantity times a scale, rounded half up.
func (q quantity) scaled(scale int64) int64 {
	half := new(big.Rat).Add(new(big.Rat).Mul(q.Rat, big.NewRat(scale, 1)), big.NewRat(1, 2))
	if whole := new(big.Int).Div(half.Num(), half.Denom()); whole.IsInt64() {
		return whole.Int64()
	}
	return -1
}

func (q quantity) hundredths() int64 { return q.scaled(100) }

var (
	signs    = strings.NewReplacer("×", "*", " x ", " * ", "−", "-", "–", "-", "÷", "/", " of ", " * ")
	symbolOf = regexp.MustCompile(`[-+*/()]|[^-+*/()\s][^-+*/()]*`)
)

// calculation is sums of products, with brackets. Whatever is amiss sets failed.
type calculation struct {
	*binder
	symbols  []string
	operands []quantity
	failed   bool
}

// calculate repeats a judge's calculation. Any result that the judge wrote after it plays no part.
func (b *binder) calculate(text string) (quantity, bool) {
	text, _, _ = strings.Cut(text, "=")
	if len(text) > longestCalculation {
		return quantity{}, false
	}
	c := calculation{binder: b, symbols: symbolOf.FindAllString(signs.Replace(text), -1)}
	result := c.sum()
	return result, !c.failed && len(c.symbols) == 0 && !result.guessed &&
		!slices.ContainsFunc(c.operands, func(q quantity) bool { return q.counted && q.Cmp(result.Rat) == 0 || len(c.operands) == 1 })
}

// take steps over the next symbol if it is one of the signs, and returns it.
func (c *calculation) take(signs ...string) string {
	if len(c.symbols) == 0 || !slices.Contains(signs, c.symbols[0]) {
		return ""
	}
	sign := c.symbols[0]
	c.symbols = c.symbols[1:]
	return sign
}

func (c *calculation) fail() quantity {
	c.failed = true
	return quantity{Rat: new(big.Rat)}
}

func (c *calculation) sum() quantity {
	total := c.product()
	for sign := c.take("+", "-"); sign != ""; sign = c.take("+", "-") {
		term := c.product()
		if sign == "-" {
			term.Rat = new(big.Rat).Neg(term.Rat)
		}
		switch {
		case term.isDay && (!total.isDay || sign == "+"):
			return c.fail()
		case total.isDay && !term.isDay:
			total = c.offset(total, term)
		case total.isLargeGuess() || term.isLargeGuess():
			return c.fail()
		default:
			total = quantity{Rat: new(big.Rat).Add(total.Rat, term.Rat), counted: total.counted || term.counted || term.isDay}
		}
	}
	return total
}

func (c *calculation) offset(day, by quantity) quantity {
	days := by.scaled(1)
	if !by.IsInt() || max(days, -days) > farthestDays || by.businessDays && c.sheet.Days == nil {
		return c.fail()
	}
	moved := day.scaled(1) + days
	if by.businessDays {
		moved = calendar.DayNumber(c.sheet.Days.AddBusinessDays(c.sheet.Noon(day.scaled(1)), int(days)))
	}
	return quantity{Rat: big.NewRat(moved, 1), isDay: true}
}

func (c *calculation) product() quantity {
	total := c.operand()
	for sign := c.take("*", "/"); sign != ""; sign = c.take("*", "/") {
		factor := c.operand()
		if total.isDay || factor.isDay || sign == "/" && factor.Sign() == 0 {
			return c.fail()
		}
		if sign == "/" {
			factor.Rat = new(big.Rat).Inv(factor.Rat)
		}
		total = quantity{Rat: new(big.Rat).Mul(total.Rat, factor.Rat), counted: total.counted && factor.counted, guessed: total.guessed && factor.counted || factor.guessed && total.counted}
	}
	return total
}

func (c *calculation) operand() quantity {
	if c.take("(") != "" {
		if inner := c.sum(); c.take(")") != "" {
			return inner
		}
		return c.fail()
	}
	if len(c.symbols) == 0 {
		return c.fail()
	}
	figures := c.sheet.Figures(c.symbols[0])
	if c.symbols = c.symbols[1:]; len(figures) != 1 {
		return c.fail()
	}
	figure := figures[0]
	q := quantity{Rat: big.NewRat(figure.GetNumber(), 100)}
	switch period := figure.GetPeriod(); {
	case isDay(figure):
		q = quantity{Rat: big.NewRat(figure.GetNumber(), 1), isDay: true}
	case period != nil:
		q = quantity{Rat: big.NewRat(int64(period.GetMax()), 1), businessDays: period.GetUnit() == pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS, counted: true}
	case figure.GetKind() == kindPercent:
		q.Rat = big.NewRat(figure.GetNumber(), 100*100)
	}
	if !c.isKnown(figure, q) {
		q.counted, q.guessed = true, !c.isKnownCount(q)
		if q.isDay || q.guessed && (!q.IsInt() || q.scaled(1) > largestCount) {
			return c.fail()
		}
	}
	c.operands = append(c.operands, q)
	return q
}

func (q quantity) isLargeGuess() bool {
	return q.guessed && new(big.Rat).Abs(q.Rat).Cmp(big.NewRat(1, 1)) > 0
}

// isKnownCount reports whether a bare number is an end of a period on the sheet, or an earlier result.
func (b *binder) isKnownCount(q quantity) bool {
	isEnd := func(f *pb.Figure) bool {
		return f.GetPeriod() != nil && slices.Contains(b.numbersOf(f), q.hundredths())
	}
	return slices.ContainsFunc(b.figures(), isEnd) || slices.ContainsFunc(b.results, func(result quantity) bool { return result.Cmp(q.Rat) == 0 })
}

// isKnown reports whether an operand is on the sheet, in the customer's words or the result of an earlier calculation.
func (b *binder) isKnown(figure *pb.Figure, q quantity) bool {
	if figure.GetKind() == kindCount {
		figure = &pb.Figure{Kind: kindAmount, Number: figure.GetNumber()}
	}
	return b.isAmong(value{StatedValue: &pb.StatedValue{Figure: figure}}, b.figures()) ||
		slices.ContainsFunc(b.results, func(result quantity) bool {
			return !result.counted && result.isDay == q.isDay && result.Cmp(q.Rat) == 0
		})
}
