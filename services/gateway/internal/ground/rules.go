package ground

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
	"github.com/countersign/countersign/internal/platform/lists"
)

// This file holds a model's reading against what the rules found.

// mostNames keeps the parties of an inquiry within one call of the regulatory service.
const mostNames = 12

// keepUrgent keeps each matter for a person that the rules are sure of, as its ticket is open already.
func (g *grounder) keepUrgent() {
	if g.ByRules.GetUnsure() {
		return
	}
	var dropped []*pb.Intent
	for _, intent := range g.ByRules.GetIntents() {
		if decide.Matter(intent.GetTopic()) == pb.Matter_MATTER_UNSPECIFIED {
			continue
		}
		if same := intentOn(g.inq, intent.GetTopic()); same == nil {
			dropped = append(dropped, proto.CloneOf(intent))
		} else if same.GetReference() == "" && intent.GetReference() != "" {
			same.Reference, same.Transfers = intent.GetReference(), intent.GetTransfers()
		}
	}
	g.inq.Intents = slices.Concat(dropped, g.inq.GetIntents())
}

// accountForMentions doubts each figure, name, place and day that the model neither used nor set aside.
func (g *grounder) accountForMentions() {
	for _, found := range g.ByRules.GetMentions() {
		mention, words := proto.CloneOf(found), g.message().find(found.GetWords())
		used := g.uses(mention) || mention.GetPlace() == nil && words.overlap(g.used)
		inPassing := words.overlap(g.used) && !decide.Barred(g.Evidence, mention.GetPlace()) || g.saysToday(words)
		if mention.SetAside = !used && (found.GetSetAside() || words.overlap(g.aside) || inPassing); !used && !mention.GetSetAside() {
			g.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, mention.GetWords())
		}
		g.inq.Mentions = append(g.inq.Mentions, mention)
	}
}

// accountForRails does the same for a rail that is named outright, since an order with none may go by any.
func (g *grounder) accountForRails() {
	for _, name := range g.message().names {
		words := spans{{g.message(), name.From, name.To}}
		inOrder := func(order *pb.Order) bool { return slices.Contains(order.GetRails(), name.IDs[0]) }
		if words.rails() != nil && !words.overlap(g.used) && !words.overlap(g.aside) && !slices.ContainsFunc(g.orders(), inOrder) {
			g.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, words.typed())
		}
	}
}

// saysToday reports whether the words are "today", which is what an order with no day means.
func (g *grounder) saysToday(words spans) bool {
	day, ok := words.only(lex.Date)
	return ok && day.Form == lex.Exact && day.Matches(g.Now)
}

func (g *grounder) orders() []*pb.Order {
	orders := slices.Clone(g.inq.GetEarlierOrders())
	for _, intent := range g.inq.GetIntents() {
		orders = append(orders, intent.GetOrder(), &pb.Order{Place: intent.GetFinalPlace()})
		for _, place := range intent.GetOtherPlaces() {
			orders = append(orders, &pb.Order{Place: place})
		}
	}
	return orders
}

// uses reports whether an order has the mention's value, from whichever words.
func (g *grounder) uses(mention *pb.Mention) bool {
	return slices.ContainsFunc(g.orders(), func(order *pb.Order) bool {
		if place := decide.Banked(mention.GetPlace()); place != nil {
			return place.GetCountry() == order.GetPlace().GetCountry() && (!decide.Barred(g.Evidence, place) || decide.Barred(g.Evidence, order.GetPlace()))
		}
		return mention.GetAmount() != nil && mention.GetAmount().GetCents() == order.GetAmount().GetCents() ||
			mention.GetDetail() == pb.Detail_DETAIL_PAYEE && strings.EqualFold(mention.GetWords(), order.GetPayee())
	})
}

// keepBarredPlaces sees to it that no barred destination is lost. With another destination in its stead it is marked as
// set aside, so that the answer tells of both. With none it is put back, or asked about if the model gave it thought.
func (g *grounder) keepBarredPlaces(aside []Detail) {
	intents := sending(g.inq)
	for _, byRules := range sending(g.ByRules) {
		for _, place := range []*pb.Place{byRules.GetOrder().GetPlace(), byRules.GetFinalPlace()} {
			if len(intents) == 0 || !decide.Barred(g.Evidence, place) || g.uses(&pb.Mention{Place: place}) {
				continue
			}
			at := slices.IndexFunc(intents, func(intent *pb.Intent) bool {
				return intent.GetOrder().GetPlace() == nil || slices.Contains(g.guessed, intent)
			})
			mention := g.mentionOf(place)
			switch {
			case at < 0:
			case !mention.GetSetAside():
				intents[at].Order.Place, intents[at].Unplaced = place, false
				g.inq.Doubts = slices.DeleteFunc(g.inq.Doubts, func(d *pb.Doubt) bool { return d.GetWords() == mention.GetWords() })
			case !g.namesAPerson(mention):
				intents[at].Order.Place, intents[at].Unplaced = nil, true
				intents[at].OtherPlaces = lists.WithMessage(intents[at].GetOtherPlaces(), place)
			}
		}
	}
	for _, detail := range ofKind(aside, Place) { // A town that only the model knows.
		if place, ok := places.Parse(detail.Value); ok && decide.Barred(g.Evidence, place) && g.locate(detail.Words...).in(g.message()) {
			g.mentionOf(place)
		}
	}
}

// keepDestinationsAbroad lets no transfer to another country pass for a move between the customer's accounts here.
func (g *grounder) keepDestinationsAbroad() {
	for _, intent := range sending(g.inq) {
		if decide.Abroad(g.book(), intent.GetOrder().GetPlace()) || intent.GetUnplaced() {
			intent.ToAccountId = ""
			intent.Aspects = slices.DeleteFunc(intent.Aspects, func(aspect pb.Aspect) bool { return aspect == pb.Aspect_ASPECT_OWN_ACCOUNTS })
		}
	}
}

// mentionOf returns the inquiry's mention of a place, after adding one that is set aside if the message has none.
func (g *grounder) mentionOf(place *pb.Place) *pb.Mention {
	for _, mention := range g.inq.GetMentions() {
		if proto.Equal(mention.GetPlace(), place) {
			return mention
		}
	}
	mention := &pb.Mention{Detail: pb.Detail_DETAIL_DESTINATION, Words: places.Name(place), Place: place}
	mention.SetAside = !g.uses(mention)
	g.inq.Mentions = append(g.inq.Mentions, mention)
	return mention
}

// namesAPerson reports whether a mention is a word such as "Cuban", which need not say where anyone lives.
func (g *grounder) namesAPerson(mention *pb.Mention) bool {
	found := g.message().find(mention.GetWords()).places()
	return len(found) > 0 && !slices.ContainsFunc(found, func(m places.Mention) bool { return !m.Demonym })
}

// keepNames has every name screened that either reader found. One that may match a list then becomes the payee.
func (g *grounder) keepNames(aside []Detail) {
	intents := sending(g.inq)
	if len(intents) == 0 {
		return
	}
	var names []string
	for _, party := range decide.Parties(g.ByRules) {
		names = append(names, party.GetName())
	}
	for _, mention := range g.ByRules.GetMentions() {
		if mention.GetDetail() == pb.Detail_DETAIL_PAYEE {
			names = append(names, mention.GetWords())
		}
	}
	for _, detail := range ofKind(aside, Payee) {
		names = append(names, g.locate(detail.Words...).typed())
	}
	first := intents[max(0, slices.IndexFunc(intents, func(intent *pb.Intent) bool { return intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND }))]
	for _, name := range names {
		screened := slices.ContainsFunc(decide.Parties(g.inq), func(party *pb.Party) bool { return strings.EqualFold(party.GetName(), name) })
		switch {
		case name == "" || screened:
		case len(first.GetOtherNames()) < mostNames:
			first.OtherNames = append(first.OtherNames, name)
		default:
			first.Missing = pb.Detail_DETAIL_PAYEE
		}
	}
}
