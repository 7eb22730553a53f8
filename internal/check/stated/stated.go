// Package stated holds what the reader of drafts and the checks both know of the claims and figures in a Reading.
package stated

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Short names for the kinds of figure.
const (
	Amount     = pb.FigureKind_FIGURE_KIND_AMOUNT
	Count      = pb.FigureKind_FIGURE_KIND_COUNT
	Percent    = pb.FigureKind_FIGURE_KIND_PERCENT
	Date       = pb.FigureKind_FIGURE_KIND_DATE
	Weekday    = pb.FigureKind_FIGURE_KIND_WEEKDAY
	DayOfMonth = pb.FigureKind_FIGURE_KIND_DAY_OF_MONTH
	Clock      = pb.FigureKind_FIGURE_KIND_CLOCK
	Period     = pb.FigureKind_FIGURE_KIND_PERIOD
	Name       = pb.FigureKind_FIGURE_KIND_NAME
	None       = pb.FigureKind_FIGURE_KIND_NONE
)

// Anything stands for every measure, as a claim's doubt.
const Anything = pb.Measure_MEASURE_UNSPECIFIED

// AnyAccount stands for any one of the customer's, as a subject's account.
const AnyAccount = "*"

// Is reports whether a claim has any of the measures.
func Is(claim *pb.Claim, measures ...pb.Measure) bool {
	return lists.Overlap(claim.GetMeasures(), measures)
}

// Measures lists those that a text names, as "FEE TOTAL" does.
func Measures(names string) []pb.Measure {
	all := lists.Map(strings.Fields(names), func(name string) pb.Measure { return pb.Measure(pb.Measure_value["MEASURE_"+name]) })
	return lists.Where(all, func(measure pb.Measure) bool { return measure != 0 })
}

// Kind gives the kind of fact that a figure is held against: "free" is an amount, and "Friday" a date.
func Kind(figure *pb.Figure) pb.FigureKind {
	switch figure.GetKind() {
	case None:
		return Amount
	case Weekday, DayOfMonth:
		return Date
	}
	return figure.GetKind()
}

// MayMean reports whether a date can mean that day. "Friday" and "the 17th" may be the last one as well as the next.
func MayMean(date *pb.Figure, day int64) bool {
	forms := map[pb.FigureKind]lex.DateForm{Weekday: lex.Weekday, DayOfMonth: lex.DayOfMonth}
	return lex.Value{Day: calendar.Day(date.GetNumber()), Form: forms[date.GetKind()]}.Matches(calendar.Day(day))
}

// Orders lists the transfers that an inquiry has in mind, in every reading of its words.
func Orders(inquiry *pb.Inquiry) []*pb.Order {
	orders := slices.Concat(inquiry.GetEarlierOrders(), lists.Map(inquiry.GetIntents(), (*pb.Intent).GetOrder))
	for _, party := range decide.Parties(inquiry) {
		orders = append(orders, &pb.Order{Payee: party.GetName(), Place: party.GetPlace()})
	}
	return orders
}

// About reports whether an inquiry has any of the topics.
func About(inquiry *pb.Inquiry, topics ...pb.Topic) bool {
	return slices.ContainsFunc(inquiry.GetIntents(), func(intent *pb.Intent) bool { return slices.Contains(topics, intent.GetTopic()) })
}

// UnderReview reports whether the payee may match a list, or every one of the transfers is in sanctions review.
func UnderReview(ev *pb.Evidence, payee string, transfers []string) bool {
	return payee != "" && decide.MayMatch(ev, payee) || len(transfers) > 0 && !slices.ContainsFunc(transfers, func(reference string) bool {
		return evidence.Transfer(ev.GetSnapshot(), reference).GetStatus() != pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW
	})
}

// Countries lists those in which the account knows a payee to be.
func Countries(snapshot *pb.Snapshot, name string) []string {
	saved := lists.Where(snapshot.GetPayees(), func(payee *pb.Payee) bool { return payee.GetName() == name })
	paid := lists.Where(snapshot.GetTransfers(), func(made *pb.Transfer) bool { return made.GetCounterparty() == name })
	countries := append(lists.Map(saved, (*pb.Payee).GetCountry), lists.Map(paid, (*pb.Transfer).GetCountry)...)
	return lists.Where(lists.Union(nil, countries...), func(country string) bool { return country != "" })
}
