package composer

import (
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// rails returns the rails that an order names, or else those that reach its place, or else all.
func (a *answer) rails(order *pb.Order) []*pb.Rail {
	var rails []*pb.Rail
	for _, rail := range a.book.GetRails() {
		if lists.Admits(order.GetRails(), rail.GetId()) {
			rails = append(rails, rail)
		}
	}
	reaching := slices.DeleteFunc(slices.Clone(rails), func(rail *pb.Rail) bool { return !a.reaches(rail, order.GetPlace()) })
	if len(reaching) == 0 {
		return rails
	}
	return reaching
}

// reaches reports whether a rail goes to a place. Any rail may go to an unknown one.
func (a *answer) reaches(rail *pb.Rail, place *pb.Place) bool {
	return place == nil || a.abroad(place) == (rail.GetReach() == pb.Reach_REACH_INTERNATIONAL)
}

func (a *answer) abroad(place *pb.Place) bool {
	return decide.Abroad(a.book, place)
}

// dayOf returns the day on which an order is placed, as YYYY-MM-DD.
func (a *answer) dayOf(order *pb.Order) string {
	return max(order.GetDate(), a.now.Format(time.DateOnly))
}

func (a *answer) isToday(order *pb.Order) bool { return a.dayOf(order) == a.dayOf(nil) }

// inWindow reports whether an order is placed before a limit's present use is reset.
func (a *answer) inWindow(order *pb.Order, usage *pb.Usage) bool {
	return a.isToday(order) || a.dayOf(order) < usage.GetResetsOn()
}

func quoteCites(option *pb.RailQuote) []string {
	cites := []string{evidence.QuoteID, evidence.AccountID}
	for _, section := range option.GetSections() {
		cites = append(cites, cite(section))
	}
	return cites
}
