package evidence

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Rail returns the rail of that ID, or nil.
func Rail(book *pb.Rulebook, id string) *pb.Rail {
	return find(book.GetRails(), (*pb.Rail).GetId, id)
}

// Tier returns the tier of that ID, or nil.
func Tier(book *pb.Rulebook, id string) *pb.Tier {
	return find(book.GetTiers(), (*pb.Tier).GetId, id)
}

// Passage returns the passage of that section, or nil.
func Passage(book *pb.Rulebook, section string) *pb.Passage {
	return find(book.GetPassages(), (*pb.Passage).GetSection, section)
}

// Limit returns a tier's limit of that ID, or nil.
func Limit(book *pb.Rulebook, tier, id string) *pb.Limit {
	for _, limit := range book.GetLimits() {
		if limit.GetTier() == tier && limit.GetId() == id {
			return limit
		}
	}
	return nil
}

// Usage returns the customer's use of the limit of that ID, or nil.
func Usage(ev *pb.Evidence, limitID string) *pb.Usage {
	return find(ev.GetUsage(), (*pb.Usage).GetLimit, limitID)
}

// Transfer returns the customer's transfer of that reference, or nil.
func Transfer(snapshot *pb.Snapshot, reference string) *pb.Transfer {
	return find(snapshot.GetTransfers(), (*pb.Transfer).GetReference, reference)
}

// Quote returns the quote for an order, or nil.
func Quote(ev *pb.Evidence, order *pb.Order) *pb.Quote {
	for _, quote := range ev.GetQuotes() {
		if proto.Equal(quote.GetOrder(), order) {
			return quote
		}
	}
	return nil
}

// Disclosure returns the first disclosure for a situation, or nil.
func Disclosure(law *pb.Regulations, situation pb.Situation) *pb.Disclosure {
	return find(law.GetDisclosures(), (*pb.Disclosure).GetSituation, situation)
}

func find[T any, K comparable](items []*T, key func(*T) K, want K) *T {
	for _, item := range items {
		if key(item) == want {
			return item
		}
	}
	return nil
}

// Cutoffs lists every cut-off of a rail, its usual one first.
func Cutoffs(rail *pb.Rail) []string {
	all := []string{rail.GetCutoff()}
	for _, rule := range rail.GetCutoffs() {
		all = append(all, rule.GetCutoff())
	}
	return all
}

// Terms returns the terms of a kind that hold for a tier. On its rails, one that names the tier takes the place of one that names none.
func Terms(book *pb.Rulebook, kind pb.TermKind, tier string) (terms []*pb.Term) {
	var replaced []string
	for _, term := range book.GetTerms() {
		if term.GetKind() == kind && slices.Contains(term.GetTiers(), tier) {
			terms, replaced = append(terms, term), append(replaced, railsOf(book, term)...)
		}
	}
	for _, term := range book.GetTerms() {
		if term.GetKind() != kind || len(term.GetTiers()) > 0 {
			continue
		}
		if len(replaced) > 0 {
			term = proto.CloneOf(term)
			term.Rails = slices.DeleteFunc(railsOf(book, term), func(id string) bool { return slices.Contains(replaced, id) })
		}
		if len(replaced) == 0 || len(term.GetRails()) > 0 {
			terms = append(terms, term)
		}
	}
	return terms
}

func railsOf(book *pb.Rulebook, term *pb.Term) (ids []string) {
	for _, rail := range book.GetRails() {
		if lists.Admits(term.GetRails(), rail.GetId()) {
			ids = append(ids, rail.GetId())
		}
	}
	return ids
}

// LiesIn reports whether a place is within an area, which is a country or one region of it.
func LiesIn(place, area *pb.Place) bool {
	return area.GetCountry() != "" && area.GetCountry() == place.GetCountry() && (area.GetRegion() == "" || area.GetRegion() == place.GetRegion())
}
