package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
)

func (a *answer) destinations(intent *pb.Intent) {
	order := intent.GetOrder()
	place, rails := order.GetPlace(), a.rails(order)
	domestic := func(rail *pb.Rail) bool { return rail.GetReach() != pb.Reach_REACH_INTERNATIONAL }
	wrongRails := place == nil && !slices.ContainsFunc(rails, func(rail *pb.Rail) bool { return !domestic(rail) }) ||
		!a.reaches(rails[0], place)
	if wrongRails {
		for _, rail := range rails {
			a.reach(rail)
		}
		rails = a.rails(decide.OnRails(order))
	}
	switch {
	case place == nil && wrongRails:
	case place == nil && asks(intent, pb.Aspect_ASPECT_WHETHER) && a.ev.GetSnapshot() != nil && len(order.GetRails()) > 0:
		a.decision(intent, decide.WhatIf(a.ev, order))
	case place == nil:
		if abroad := slices.DeleteFunc(rails, domestic); !slices.ContainsFunc(abroad, func(rail *pb.Rail) bool { return mayUse(rail, a.ownTier()) }) {
			a.tierBar(abroad[0])
		}
		a.everyDestination(intent)
	case !a.abroad(place):
		if a.has(account) {
			a.ways(intent)
		}
	case a.reaches(rails[0], place):
		a.served(place, rails)
	}
}

// everyDestination gives the sentences that list places, and the rule for all others. A question on sanctions gets only those.
func (a *answer) everyDestination(intent *pb.Intent) {
	onlySanctions := mentions(intent.GetText(), "sanctions", "sanctioned", "embargo", "embargoed")
	for _, rule := range a.book.GetDestinations() {
		if !onlySanctions || rule.GetTreatment() == pb.Treatment_TREATMENT_SANCTIONED {
			if !a.copySection(rule.GetSection(), namesPlace) {
				a.copySection(rule.GetSection(), nil)
			}
		}
	}
	a.extras(func() {
		a.copySection(a.book.GetGeneralSections().GetScreening(), func(sentence string) bool { return onlySanctions != mentions(sentence, "country", "countries") })
	})
}

func namesPlace(sentence string) bool { return len(places.Find(lex.Tokens(sentence))) > 0 }

// barredRegions copies what the policy says of the parts of a country to which nothing goes.
func (a *answer) barredRegions(place *pb.Place) {
	inside := func(area *pb.Place) bool { return area.GetCountry() == place.GetCountry() && area.GetRegion() != "" }
	for _, rule := range a.book.GetDestinations() {
		if slices.ContainsFunc(rule.GetPlaces(), inside) {
			a.copySection(rule.GetSection(), namesPlace)
		}
	}
}

func (a *answer) served(place *pb.Place, rails []*pb.Rail) {
	if !slices.ContainsFunc(rails, func(rail *pb.Rail) bool { return mayUse(rail, a.ownTier()) }) {
		a.tierBar(rails[0])
	} else if a.ev.GetSnapshot().GetAccount().GetRestricted() {
		a.restriction()
	}
	a.say("destination_served", values{"place": placeName(place), "rails": railNames(rails, "or")}, cite(rails[0].GetSection()))
	a.destinationMaximum(place)
	a.enhancedReview(place)
	a.barredRegions(place)
	a.extras(func() {
		if a.ownTier() != "" && mayUse(rails[0], a.ownTier()) {
			a.railFee(rails[0], a.ownTier(), nil)
			a.arrival(rails[0])
		}
		if rails[0].GetMinimum() != nil {
			a.railMinimum(rails[0])
		}
	})
	a.discloseSending(rails[0], nil)
}

func (a *answer) destinationMaximum(place *pb.Place) {
	if rule := decide.DestinationRule(a.book, place); rule.GetMaximum() != nil {
		a.say("destination_maximum", values{"place": placeName(place), "maximum": money.Format(rule.GetMaximum())}, cite(rule.GetSection()))
	}
}

func (a *answer) enhancedReview(place *pb.Place) {
	if rule := decide.DestinationRule(a.book, place); rule.GetTreatment() == pb.Treatment_TREATMENT_ENHANCED_REVIEW {
		a.say("destination_review", values{"place": placeName(place), "period": period(rule.GetDelay())}, cite(rule.GetSection()))
	}
}
