package decide

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// MaxOrders is the most orders that one call of the policy service quotes.
const MaxOrders = 16

// Parties returns whom and where an inquiry may speak of paying, each once, in every reading of its words.
func Parties(inq *pb.Inquiry) []*pb.Party {
	var parties []*pb.Party
	add := func(name string, place *pb.Place) {
		if name != "" || place != nil {
			parties = lists.WithMessage(parties, &pb.Party{Name: name, Place: place})
		}
	}
	for _, intent := range inq.GetIntents() {
		if !AboutSending(intent) {
			continue
		}
		order := intent.GetOrder()
		add(order.GetPayee(), order.GetPlace())
		add("", intent.GetFinalPlace())
		for _, name := range intent.GetOtherNames() {
			add(name, order.GetPlace())
		}
		for _, payee := range intent.GetOtherPayees() {
			add(payee.GetName(), payee.GetPlace())
		}
		for _, place := range intent.GetOtherPlaces() {
			add("", place)
		}
	}
	for _, order := range inq.GetEarlierOrders() {
		add(order.GetPayee(), order.GetPlace())
	}
	return parties
}

// Orders returns the transfers that a settled inquiry asks for a decision on, each once.
func Orders(inq *pb.Inquiry) []*pb.Order {
	var orders []*pb.Order
	for _, intent := range inq.GetIntents() {
		if asksToSend(intent) && intent.GetMissing() == pb.Detail_DETAIL_UNSPECIFIED && len(orders) < MaxOrders {
			orders = lists.WithMessage(orders, intent.GetOrder())
		}
	}
	return orders
}

var matters = map[pb.Topic]pb.Matter{
	pb.Topic_TOPIC_PERSON:          pb.Matter_MATTER_PERSON,
	pb.Topic_TOPIC_LIMIT_CHANGE:    pb.Matter_MATTER_LIMIT_CHANGE,
	pb.Topic_TOPIC_COMPLAINT:       pb.Matter_MATTER_COMPLAINT,
	pb.Topic_TOPIC_CANCEL_TRANSFER: pb.Matter_MATTER_CANCELLATION,
	pb.Topic_TOPIC_FRAUD:           pb.Matter_MATTER_FRAUD,
	pb.Topic_TOPIC_LOST_CARD:       pb.Matter_MATTER_LOST_CARD,
	pb.Topic_TOPIC_ERROR:           pb.Matter_MATTER_ERROR,
}

// Matter returns what a topic needs a person for, or MATTER_UNSPECIFIED when it calls for no ticket.
func Matter(topic pb.Topic) pb.Matter { return matters[topic] }

// IsUrgent reports whether a matter puts money at risk, and so may start a legal clock.
func IsUrgent(matter pb.Matter) bool {
	switch matter {
	case pb.Matter_MATTER_CANCELLATION, pb.Matter_MATTER_FRAUD, pb.Matter_MATTER_LOST_CARD, pb.Matter_MATTER_ERROR:
		return true
	}
	return false
}

// Needs lists what an inquiry needs a person for, most urgent first.
func Needs(inq *pb.Inquiry) []*pb.Need {
	var needs []*pb.Need
	for _, intent := range inq.GetIntents() {
		if matter := Matter(intent.GetTopic()); matter != pb.Matter_MATTER_UNSPECIFIED {
			needs = lists.WithMessage(needs, &pb.Need{Matter: matter, Reference: intent.GetReference()})
		}
	}
	if len(needs) > 1 { // Any ticket brings a person.
		needs = slices.DeleteFunc(needs, func(need *pb.Need) bool {
			return need.GetMatter() == pb.Matter_MATTER_PERSON && need.GetReference() == ""
		})
	}
	slices.SortStableFunc(needs, func(a, b *pb.Need) int { return cmp.Compare(a.GetMatter(), b.GetMatter()) })
	return needs
}
