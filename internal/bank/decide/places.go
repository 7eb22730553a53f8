package decide

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/legal"
)

// Abroad reports whether a place is known, and is outside the bank's country.
func Abroad(book *pb.Rulebook, place *pb.Place) bool {
	return place != nil && place.GetCountry() != book.GetHomeCountry()
}

// Barred reports whether the bank sends nothing to a place, by law or by choice.
func Barred(ev *pb.Evidence, place *pb.Place) bool {
	return Embargoed(ev, place) || DestinationRule(ev.GetRulebook(), place).GetTreatment() == pb.Treatment_TREATMENT_NOT_SERVED
}

// BarredAndSetAside returns the barred places that the customer named, and that a model took for something other than the destination.
func BarredAndSetAside(inq *pb.Inquiry, ev *pb.Evidence) []*pb.Place {
	var barred []*pb.Place
	for _, mention := range inq.GetMentions() {
		if inq.GetReader() == pb.Reader_READER_MODEL && mention.GetSetAside() && Barred(ev, mention.GetPlace()) {
			barred = append(barred, mention.GetPlace())
		}
	}
	return barred
}

// Embargoed reports whether the regulations or the policy bar a place because of sanctions.
func Embargoed(ev *pb.Evidence, place *pb.Place) bool {
	return legal.Embargoed(ev.GetRegulations(), place) ||
		DestinationRule(ev.GetRulebook(), place).GetTreatment() == pb.Treatment_TREATMENT_SANCTIONED
}

// DestinationRule returns the strictest rule that covers a place, or nil.
func DestinationRule(book *pb.Rulebook, place *pb.Place) *pb.DestinationRule {
	var strictest *pb.DestinationRule
	for _, rule := range book.GetDestinations() {
		covers := slices.ContainsFunc(rule.GetPlaces(), func(area *pb.Place) bool { return evidence.LiesIn(place, area) })
		if covers && (strictest == nil || rule.GetTreatment() < strictest.GetTreatment()) {
			strictest = rule
		}
	}
	return strictest
}

// dependsOnRegion reports whether a place is a whole country, of which only a part is barred.
func dependsOnRegion(ev *pb.Evidence, place *pb.Place) bool {
	if place == nil || place.GetRegion() != "" || Barred(ev, place) {
		return false
	}
	inside := func(area *pb.Place) bool { return area.GetCountry() == place.GetCountry() && Barred(ev, area) }
	return slices.ContainsFunc(ev.GetRegulations().GetEmbargoes(), func(e *pb.Embargo) bool { return inside(e.GetPlace()) }) ||
		slices.ContainsFunc(ev.GetRulebook().GetDestinations(), func(rule *pb.DestinationRule) bool {
			return slices.ContainsFunc(rule.GetPlaces(), inside)
		})
}

// MayMatch reports whether screening found that a name may be on a list.
func MayMatch(ev *pb.Evidence, name string) bool {
	return slices.ContainsFunc(ev.GetScreenings(), func(s *pb.Screening) bool {
		return s.GetResult() == pb.ScreeningResult_SCREENING_RESULT_POSSIBLE_MATCH && strings.EqualFold(s.GetParty().GetName(), name)
	})
}

// PlaceIn returns the place that is a whole country, or nil when none is given.
func PlaceIn(country string) *pb.Place {
	if country == "" {
		return nil
	}
	return &pb.Place{Country: country}
}

// Banked returns the country whose domestic payments reach a place: the United States for Puerto Rico.
func Banked(place *pb.Place) *pb.Place {
	if slices.Contains([]string{"PR", "VI", "GU", "AS", "MP"}, place.GetCountry()) {
		return PlaceIn("US")
	}
	return place
}
