package decide

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// terms are the aspects that ask for a figure of a transfer, and say nothing of how it is to go. They last for one turn.
var terms = []pb.Aspect{
	pb.Aspect_ASPECT_AFTERWARDS, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_TOTAL, pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_ARRIVAL, pb.Aspect_ASPECT_INSTRUCTION,
}

// askOfAll puts a plan's transfers in the place of an inquiry's question, and asks some aspects of them.
func askOfAll(inq *pb.Inquiry, plan []*pb.Intent, aspects ...pb.Aspect) {
	inq.EarlierOrders, inq.Unsure = nil, false
	inq.Intents = lists.Map(plan, func(planned *pb.Intent) *pb.Intent {
		intent := proto.CloneOf(planned)
		intent.Topic, intent.Follows, intent.Count = pb.Topic_TOPIC_CAN_SEND, true, 0 // Planned has listed each repeat.
		intent.Aspects = lists.Union(without(intent.Aspects, terms...), aspects...)
		return intent
	})
}

// bearOnAll has a follow-up that picks out none of several transfers, and so was read as one on the last, bear on them all.
func bearOnAll(inq *pb.Inquiry, plan []*pb.Intent, ev *pb.Evidence) {
	intent, last := inq.GetIntents()[0], plan[len(plan)-1]
	adds := len(inq.GetEarlierOrders()) >= len(plan)
	if adds || intent.GetCount() > 1 && intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND || !samePayment(intent.GetOrder(), last.GetOrder()) {
		return
	}
	switch changed := changedAlike(ev, plan, intent); intent.GetTopic() {
	case pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_TIMING:
		askOfAll(inq, changed, termsAsked(intent)...)
	case pb.Topic_TOPIC_WAYS_TO_SEND:
		if len(intent.GetOrder().GetRails()) == 0 {
			askOfAll(inq, plan, intent.GetAspects()...)
		}
	case pb.Topic_TOPIC_CAN_SEND:
		if !proto.Equal(changed[len(changed)-1], last) && !proto.Equal(changed[0], plan[0]) {
			askOfAll(inq, changed)
		}
	}
}

// asksBareFee reports whether a question on fees names nothing to price, and comes straight after a request to send.
func asksBareFee(intent *pb.Intent, last *pb.Turn) bool {
	bare := &pb.Intent{Topic: pb.Topic_TOPIC_FEES, Text: intent.GetText(), Order: &pb.Order{}}
	return proto.Equal(intent, bare) && slices.ContainsFunc(last.GetInquiry().GetIntents(), asksToSend)
}

func termsAsked(intent *pb.Intent) []pb.Aspect {
	asked := lists.Where(terms, func(aspect pb.Aspect) bool { return Asks(intent, aspect) })
	switch {
	case intent.GetTopic() == pb.Topic_TOPIC_FEES:
		return lists.Union(asked, pb.Aspect_ASPECT_TOTAL)
	case intent.GetTopic() == pb.Topic_TOPIC_TIMING && len(asked) == 0:
		return []pb.Aspect{pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_ARRIVAL}
	}
	return asked
}

func samePayment(a, b *pb.Order) bool {
	return proto.Equal(a.GetAmount(), b.GetAmount()) && a.GetPayee() == b.GetPayee() && proto.Equal(a.GetPlace(), b.GetPlace())
}

// changedAlike returns a copy of a plan with the rail, day or deadline that a follow-up gives its last transfer, for each that had the same.
func changedAlike(ev *pb.Evidence, plan []*pb.Intent, asked *pb.Intent) []*pb.Intent {
	last, order := plan[len(plan)-1], asked.GetOrder()
	if !samePayment(order, last.GetOrder()) {
		return plan
	}
	return lists.Map(plan, func(planned *pb.Intent) *pb.Intent {
		planned = proto.CloneOf(planned)
		was := planned.GetOrder()
		if asked.GetAssumed() != pb.Detail_DETAIL_RAIL && slices.Equal(was.GetRails(), last.GetOrder().GetRails()) && Reaches(ev, order.GetRails(), was.GetPlace()) {
			was.Rails = order.GetRails()
		}
		if was.GetDate() == last.GetOrder().GetDate() {
			was.Date, planned.SendMinute = order.GetDate(), asked.GetSendMinute()
		}
		if planned.GetArriveBy() == last.GetArriveBy() {
			planned.ArriveBy = asked.GetArriveBy()
		}
		return planned
	})
}

// InTotal returns the intents that ask of all a plan's orders whether they can go, and what a follow-up asked of the last.
func (f FollowUp) InTotal(plan []*pb.Order, asked *pb.Intent) []*pb.Intent {
	aspects := termsAsked(asked)
	if len(aspects) == 0 && !f.oneDayForAll() {
		aspects = []pb.Aspect{pb.Aspect_ASPECT_TOTAL}
	}
	intents := lists.Map(plan, func(order *pb.Order) *pb.Intent {
		return &pb.Intent{Topic: pb.Topic_TOPIC_CAN_SEND, Text: asked.GetText(), Order: proto.CloneOf(order), Follows: true, Aspects: slices.Clone(aspects)}
	})
	for _, intent := range intents {
		if rails := asked.GetOrder().GetRails(); f.OfAll && f.Rail && !lists.Overlap(rails, intent.GetOrder().GetRails()) {
			intent.Order.Rails = rails
		}
	}
	if f.oneDayForAll() {
		shareDay(intents, asked, plan[len(plan)-1].GetDate())
	}
	return intents
}

// pricedLately returns, for a question on a total of fees, the recent questions on the fee of a sum, oldest first.
func pricedLately(intent *pb.Intent, plan []*pb.Intent, recent []*pb.Turn) (priced []*pb.Intent) {
	if intent.GetTopic() != pb.Topic_TOPIC_FEES || !intent.GetFollows() || !isWhole(intent) {
		return nil
	}
	for _, asked := range Asked(recent) {
		known := func(other *pb.Intent) bool {
			return proto.Equal(other.GetOrder().GetAmount(), asked.GetOrder().GetAmount())
		}
		// "And $2,000 to Lukas?" may have been taken for a request to send.
		carriesOn := asked.GetFollows() && slices.Contains(plan, asked)
		if asked.GetMissing() == pb.Detail_DETAIL_CONFIRMATION {
			asked = proto.CloneOf(asked)
			asked.Missing = pb.Detail_DETAIL_UNSPECIFIED // To ask for the total goes on from the sum that was read back.
		}
		if (asked.GetTopic() == pb.Topic_TOPIC_FEES || carriesOn) && isWhole(asked) && !slices.ContainsFunc(priced, known) {
			priced = slices.Insert(priced, 0, asked)
		}
	}
	return priced
}

func (f FollowUp) oneDayForAll() bool { return f.OfAll && f.OneDay }

// shareDay gives every transfer the day that was read for one, which was to go on another before. That is its deadline, if it has one and has not moved.
func shareDay(intents []*pb.Intent, one *pb.Intent, before string) {
	day, due := one.GetOrder().GetDate(), one.GetArriveBy()
	for _, intent := range intents {
		if !asksToSend(intent) || !AboutSending(one) {
			continue
		}
		if intent.ArriveBy = cmp.Or(due, intent.GetArriveBy()); due == "" || day != before {
			intent.Order.Date = day
		}
	}
}

// drop takes out of the plan what a message calls off, and reports whether the message does nothing else.
func (f FollowUp) drop(inq *pb.Inquiry, plan []*pb.Intent) bool {
	if len(plan) == 0 || len(inq.GetIntents()) > 1 || len(f.Pointed) == 0 && (len(plan) > 1 || f.OneDay && len(inq.GetEarlierOrders()) == 0) {
		return false
	}
	intent, off := inq.GetIntents()[0], f.Pointed
	if len(plan) == 1 {
		off = plan
	}
	isOff := func(order *pb.Order) bool {
		return slices.ContainsFunc(off, func(planned *pb.Intent) bool { return samePayment(planned.GetOrder(), order) })
	}
	inq.EarlierOrders = slices.DeleteFunc(inq.EarlierOrders, isOff)
	if inq.GetUnsure() && len(f.Pointed) == 0 || !AsksNothing(intent.GetTopic()) && (!asksNoMore(intent, off[0]) || len(f.Pointed) == 0 && IsTerm(intent.GetTopic())) {
		return false
	}
	if askOfAll(inq, lists.Where(plan, func(planned *pb.Intent) bool { return !isOff(planned.GetOrder()) })); len(inq.GetIntents()) == 0 {
		inq.Intents = calledOff()
	}
	return true
}

// doubtDrop has a message that may or may not call off one of several transfers read back, and reports whether it has put the plan in its place.
func (f FollowUp) doubtDrop(inq *pb.Inquiry, plan []*pb.Intent) bool {
	asksElse := func(intent *pb.Intent) bool {
		return OpensTicket(intent.GetTopic()) || IsRefused(intent.GetTopic()) || !inq.GetUnsure() && !AboutSending(intent) && !AsksNothing(intent.GetTopic())
	}
	if len(plan) < 2 || len(f.Pointed) == 0 || slices.ContainsFunc(inq.GetIntents(), asksElse) {
		return false
	}
	inq.Doubts = append(inq.Doubts, &pb.Doubt{Kind: pb.DoubtKind_DOUBT_KIND_CORRECTION, Words: inq.GetText()})
	if !f.NewSum {
		askOfAll(inq, plan)
	}
	return !f.NewSum
}

// asksNoMore reports whether an intent only carries on a planned transfer, with no detail of its own.
func asksNoMore(intent, planned *pb.Intent) bool {
	order, was := intent.GetOrder(), planned.GetOrder()
	return AboutSending(intent) && intent.GetFollows() && !Asks(intent, pb.Aspect_ASPECT_INSTRUCTION, pb.Aspect_ASPECT_CHEAPEST) &&
		proto.Equal(order.GetAmount(), was.GetAmount()) && !namesOther(intent, []*pb.Intent{planned}) && Asks(intent, pb.Aspect_ASPECT_FASTEST) == Asks(planned, pb.Aspect_ASPECT_FASTEST) &&
		(intent.GetAssumed() == pb.Detail_DETAIL_RAIL || slices.Equal(order.GetRails(), was.GetRails())) && order.GetDate() == was.GetDate() && intent.GetArriveBy() == planned.GetArriveBy()
}

// calledOff is what a message asks that only gives up the transfers in hand. Planned looks no further back than that.
func calledOff() []*pb.Intent {
	return []*pb.Intent{{Topic: pb.Topic_TOPIC_THANKS, Aspects: []pb.Aspect{pb.Aspect_ASPECT_ACKNOWLEDGING, pb.Aspect_ASPECT_UNWANTED}}}
}
