package decide

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/quote"
)

// RailsTo returns those of the named rails, or of all when none is named, that go abroad or that stay at home.
func RailsTo(book *pb.Rulebook, named []string, abroad bool) []string {
	var ids []string
	for _, rail := range book.GetRails() {
		if (rail.GetReach() == pb.Reach_REACH_INTERNATIONAL) == abroad && (len(named) == 0 || slices.Contains(named, rail.GetId())) {
			ids = append(ids, rail.GetId())
		}
	}
	return ids
}

// Reaches reports whether any of the rails goes to a place. No rails means any.
func Reaches(ev *pb.Evidence, rails []string, place *pb.Place) bool {
	return len(rails) == 0 || len(RailsTo(ev.GetRulebook(), rails, Abroad(ev.GetRulebook(), place))) > 0
}

// FreeRails returns the rails that would carry an order for nothing.
func FreeRails(ev *pb.Evidence, order *pb.Order) (ids []string) {
	for _, rail := range ev.GetRulebook().GetRails() {
		if fee, known := quote.Fee(rail, ev.GetSnapshot().GetTier(), order); fee == 0 && known && Reaches(ev, []string{rail.GetId()}, order.GetPlace()) {
			ids = append(ids, rail.GetId())
		}
	}
	return ids
}

// SameFamily reports whether a rail is of one family with any of some others.
func SameFamily(ev *pb.Evidence, others []string, id string) bool {
	book := ev.GetRulebook()
	return slices.ContainsFunc(others, func(other string) bool {
		return evidence.Rail(book, other).GetFamily() == evidence.Rail(book, id).GetFamily()
	})
}
