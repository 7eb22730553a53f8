package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/evidence"
)

// ways says how an order could be sent, or which way is cheapest or fastest.
func (a *answer) ways(intent *pb.Intent) {
	if intent.GetIncoming() {
		a.receiving(intent)
		return
	}
	q := a.whatIf(intent.GetOrder())
	switch {
	case len(q.GetOptions()) == 0:
		a.leaveOpen("no_passage")
	case !a.nothingAgainst(q):
		a.decision(intent, q)
	case !asks(intent, pb.Aspect_ASPECT_CHEAPEST, pb.Aspect_ASPECT_FASTEST):
		a.everyWay(intent.GetOrder())
	default:
		if asks(intent, pb.Aspect_ASPECT_CHEAPEST) {
			a.bestWay("way_cheapest", intent.GetOrder(), q.GetOptions()[0])
		}
		if asks(intent, pb.Aspect_ASPECT_FASTEST) {
			a.bestWay("way_fastest", intent.GetOrder(), preferred(intent, q))
		}
	}
}

func (a *answer) bestWay(key string, order *pb.Order, option *pb.RailQuote) {
	rail := evidence.Rail(a.book, option.GetRail())
	section := cite(rail.GetSection())
	a.say(key, values{"rail": rail.GetName()}, evidence.QuoteID, section)
	a.say("send_arrival", values{"arrival": a.arrivalTime(rail)}, section)
	if option.GetFee() != nil {
		a.itsFee(option)
	} else {
		a.railFee(rail, a.ownTier(), order)
	}
	a.discloseSending(rail, order.GetAmount())
}

// everyWay lists the rails that are open to an order, and compares them where the question names several.
func (a *answer) everyWay(order *pb.Order) {
	open := slices.DeleteFunc(a.rails(order), func(rail *pb.Rail) bool {
		return !a.nothingAgainst(a.whatIf(onRails(order, rail.GetId())))
	})
	var sections []string
	for _, rail := range open {
		sections = append(sections, cite(rail.GetSection()))
	}
	v := values{"rails": railNames(open, "or")}
	if a.abroad(order.GetPlace()) {
		v["place"] = placeName(order.GetPlace())
	}
	a.say("ways", v, sections...)
	for _, rail := range open {
		if len(order.GetRails()) > 0 || len(open) == 1 {
			a.railFee(rail, a.ownTier(), order)
			a.arrival(rail)
		}
		a.discloseSending(rail, order.GetAmount())
	}
}
