package decide

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// mostPlanned bounds the transfers of earlier turns that stay part of a plan.
const mostPlanned = 8

// Planned returns the transfers that the customer means to make, which outlast the questions that follow them. The turns are newest first.
func Planned(recent []*pb.Turn) (planned []*pb.Intent) {
	for _, turn := range recent {
		inq := turn.GetInquiry()
		for _, intent := range inq.GetIntents() {
			if intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && intent.GetOrder().GetAmount() != nil && !intent.GetAlternative() {
				planned = append(planned, slices.Repeat([]*pb.Intent{intent}, int(min(max(intent.GetCount(), 1), mostPlanned)))...)
			}
		}
		first := cmp.Or(inq.GetIntents()...)
		aside := first.GetFollows() || AsksNothing(first.GetTopic()) || AboutOwnAccount(first.GetTopic()) && !AboutPast(first.GetTopic())
		if planned == nil && first.GetTopic() != pb.Topic_TOPIC_CAN_SEND && aside && !Asks(first, pb.Aspect_ASPECT_UNWANTED) {
			continue
		}
		for _, order := range slices.Backward(inq.GetEarlierOrders()) {
			planned = slices.Insert(planned, 0, &pb.Intent{Topic: pb.Topic_TOPIC_CAN_SEND, Order: order, Text: wordsFor(order, recent)})
		}
		break
	}
	return planned[max(0, len(planned)-mostPlanned):]
}

// LastPlanned is Planned, reaching past any other matter that has come between.
func LastPlanned(recent []*pb.Turn) []*pb.Intent {
	for i, turn := range recent {
		if planned := Planned(recent[i:]); len(planned) > 0 || Asks(cmp.Or(turn.GetInquiry().GetIntents()...), pb.Aspect_ASPECT_UNWANTED) {
			return planned
		}
	}
	return nil
}

// wordsFor returns the words in which an order's sum was first asked for.
func wordsFor(order *pb.Order, recent []*pb.Turn) (words string) {
	for _, turn := range recent {
		asked := lists.Find(turn.GetInquiry().GetIntents(), func(intent *pb.Intent) bool { return proto.Equal(intent.GetOrder().GetAmount(), order.GetAmount()) })
		words = cmp.Or(asked.GetText(), words)
	}
	return words
}

// PlannedOrders returns the orders of the Planned transfers. One that was in a hurry keeps the rail that was chosen for it.
func PlannedOrders(recent []*pb.Turn, ev *pb.Evidence, now time.Time) (orders []*pb.Order) {
	for _, intent := range Planned(recent) {
		order, hurried := intent.GetOrder(), intent.GetArriveBy() != "" || Asks(intent, pb.Aspect_ASPECT_FASTEST)
		if rail := RailChosen(intent, ev, now); rail != "" && hurried {
			order = OnRails(order, rail)
		}
		orders = append(orders, order)
	}
	return orders
}

// RailChosen returns the rail that the answer to a question chose, recommended or offered in place of a denied one, or "" if there is none.
func RailChosen(asked *pb.Intent, ev *pb.Evidence, now time.Time) string {
	order := asked.GetOrder()
	recommends := asked.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND && Asks(asked, pb.Aspect_ASPECT_CHEAPEST) != Asks(asked, pb.Aspect_ASPECT_FASTEST)
	decides := order.GetAmount() != nil && (asked.GetTopic() == pb.Topic_TOPIC_CAN_SEND || asked.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND && asked.GetArriveBy() != "")
	if !recommends && !decides || asked.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED || asked.GetUnplaced() || ev.GetRulebook() == nil {
		return ""
	}
	ev = &pb.Evidence{Rulebook: ev.GetRulebook(), Snapshot: ev.GetSnapshot(), At: timestamppb.New(now)}
	order = changed(order, func(o *pb.Order) { o.Payee = "" }) // A name that is not screened here would stand against every rail.
	option := Preferred(asked, WhatIf(ev, order))
	boundAbroad := order.GetPlace() == nil && evidence.Rail(ev.GetRulebook(), option.GetRail()).GetReach() == pb.Reach_REACH_INTERNATIONAL
	if len(option.GetObjections()) > 0 && len(order.GetRails()) > 0 && !boundAbroad {
		option = Preferred(asked, WhatIf(ev, OnRails(order)))
	}
	if len(option.GetObjections()) > 0 {
		return ""
	}
	return option.GetRail()
}

// Unchanged returns a plan without the order that a revised one replaces: the one of its sum, or else the last, with its repeats if it has any.
func Unchanged(plan []*pb.Order, revised *pb.Order, repeated bool) []*pb.Order {
	ofItsSum := lists.Where(plan, func(o *pb.Order) bool { return proto.Equal(o.GetAmount(), revised.GetAmount()) })
	replaced := cmp.Or(lists.Find(ofItsSum, func(o *pb.Order) bool { return samePayment(o, revised) }), cmp.Or(ofItsSum...), plan[len(plan)-1])
	return slices.DeleteFunc(plan, func(o *pb.Order) bool { return o == replaced || repeated && proto.Equal(o, replaced) })
}

// Share gives an order of a plan the rails of another where it names none and they reach, and the recipient too if that may be the same.
func Share(book *pb.Rulebook, order, other *pb.Order, sameRecipient bool) {
	if sameRecipient && order.GetPayee() == "" && order.GetPlace() == nil {
		order.Payee, order.Place = other.GetPayee(), other.GetPlace()
	}
	if len(order.GetRails()) == 0 && len(RailsTo(book, other.GetRails(), Abroad(book, order.GetPlace()))) > 0 {
		order.Rails = other.GetRails()
	}
}
