package inquiry

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/platform/lists"
)

// mostEarlier bounds the transfers of earlier turns that stay part of a plan.
const mostEarlier = 8

func isInParts(aspect pb.Aspect) bool { return aspect == pb.Aspect_ASPECT_IN_PARTS }

// transfersIn parts a question that joins several transfers into at most so many. Other questions come back as they are.
func transfersIn(q question, most int) []question {
	var parts []question
	from, sum := 0, -1
	for at, word := range q.Words {
		if q.topic != pb.Topic_TOPIC_CAN_SEND && (q.topic != pb.Topic_TOPIC_FEES || q.Says("or")) && (!getsYesOrNo(q.topic) || !q.Has(cue.TheRest)) || q.Says("between") || len(parts)+1 >= most {
			break
		}
		if cut := nextSum(q.Message, sum, at); cut > from {
			q.topic = pb.Topic_TOPIC_CAN_SEND // Its answer adds up the fees.
			part := q
			part.Message, part.follows = q.Part(from, cut), q.follows || from > 0
			parts, from = append(parts, part), cut
		}
		if word.Claim > quoted || word.Claim == quoted && q.Has(cue.AllOfThem) {
			sum = at
		}
	}
	q.Message, q.follows = q.Part(from, len(q.Words)), q.follows || from > 0
	return append(parts, q)
}

// nextSum returns where another transfer starts, if the word at is its sum, and else zero.
func nextSum(m *wording.Message, sum, at int) int {
	rest := m.Starts(cue.TheRest, at) && (m.Is(at+2, means.Date) || m.Is(at+3, means.Date) || namesRail(m.Part(at, min(at+shortQuestion/2, len(m.Words)))))
	if sum < 0 || m.Words[at].Claim == corrected || m.Words[at].Claim == aside && !rest {
		return 0
	}
	sent := func(i int) bool {
		return m.Words[i].Claim >= paid || m.Has(cue.AllOfThem) || rest || m.Is(i+1, "for", "now") || namesDay(m.Part(i, min(i+3, len(m.Words))))
	}
	for cut := at; cut > sum && at-cut <= shortQuestion && !m.Is(cut, "so", "but"); cut-- {
		listed := m.Words[cut].Pause == wording.Comma && cut == at || m.Is(cut, "plus") && cut > sum+1
		if (listed || m.Is(cut, "and", "then", "also", "or")) && sent(sum) && sent(at) {
			return cut
		}
	}
	return 0
}

// shareDetails gives the earlier transfers of one question what only its last one names: "5k today and 5k tomorrow to Lukas, by wire".
func (r *reading) shareDetails(parts []question, intents []*pb.Intent) {
	last := intents[len(intents)-1].GetOrder()
	for i, part := range parts {
		intent, order := intents[i], intents[i].GetOrder()
		intent.Alternative = i > 0 && part.Has(cue.Alternative) && (part.Is(0, "or") || !r.whole.Has(cue.AllOfThem, cue.Further))
		if len(parts) == 1 {
			return
		}
		intent.Aspects = slices.DeleteFunc(intent.Aspects, isInParts)
		if order.GetPayee() == "" && order.GetPlace() == nil && !namesParty(part.Message) && !namesRail(part.Message) {
			order.Payee, order.Place = last.GetPayee(), last.GetPlace()
		}
		if len(order.GetRails()) == 0 && r.reaches(last.GetRails(), order.GetPlace()) {
			order.Rails = last.GetRails()
		}
		// "Two wires: 14k to one and 12k to the other" counts the parts.
		if int(intent.GetCount()) == len(parts) && !part.Has(cue.Apiece) {
			intent.Count = 0
		}
	}
}

// plan returns the transfers that the customer means to make, which outlast the questions that follow them.
func (s session) plan() (planned []*pb.Intent) {
	for _, turn := range s.recent {
		inq := turn.GetInquiry()
		for _, intent := range inq.GetIntents() {
			if intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && intent.GetOrder().GetAmount() != nil && !intent.GetAlternative() {
				planned = append(planned, slices.Repeat([]*pb.Intent{intent}, int(min(max(intent.GetCount(), 1), mostEarlier)))...)
			}
		}
		first := cmp.Or(inq.GetIntents()...)
		if planned == nil && first.GetTopic() != pb.Topic_TOPIC_CAN_SEND && (first.GetFollows() || asksNothing(first.GetTopic())) {
			continue
		}
		for _, order := range slices.Backward(inq.GetEarlierOrders()) {
			planned = slices.Insert(planned, 0, &pb.Intent{Topic: pb.Topic_TOPIC_CAN_SEND, Order: order})
		}
		break
	}
	return planned[max(0, len(planned)-mostEarlier):]
}

// plannedOrders returns the orders of the plan. One that was in a hurry keeps the rail that was chosen for it.
func (r *reading) plannedOrders() (orders []*pb.Order) {
	for _, intent := range r.past.plan() {
		order, hurried := intent.GetOrder(), intent.GetArriveBy() != "" || decide.Asks(intent, pb.Aspect_ASPECT_FASTEST)
		if rail := r.railChosen(intent); rail != "" && hurried {
			order = decide.OnRails(order, rail)
		}
		orders = append(orders, order)
	}
	return orders
}

// keepEarlierOrders keeps the transfers of earlier turns in the plan, when the message adds to them, changes the last of them, or asks about them all.
func (r *reading) keepEarlierOrders() {
	m, plan, intent := r.whole, r.plannedOrders(), r.inq.GetIntents()[0]
	if len(plan) == 0 || !aboutSending(intent.GetTopic()) || !intent.GetFollows() || len(r.inq.GetIntents()) > 1 && !m.Has(cue.Further) {
		return
	}
	order, was := intent.GetOrder(), plan[len(plan)-1]
	stated := amountAt(m) >= 0 && centsAt(m, amountAt(m)) == order.GetAmount().GetCents()
	differs := order.GetDate() != was.GetDate() || namesParty(m) && (order.GetPayee() != was.GetPayee() || m.Has(cue.Recipient))
	switch {
	case intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && stated && !m.Has(cue.Alternative) && (!m.Has(cue.AllOfThem) || m.Has(cue.Adding)) &&
		(m.Has(cue.Further) || m.Is(pastPreamble(m, 0)-1, "and", "plus", "then") && differs && !proto.Equal(order.GetAmount(), was.GetAmount())):
		r.inq.EarlierOrders = plan
	case len(plan) > 1 && (amountAt(m) < 0 || !stated && m.Words[amountAt(m)].Claim < paid) && m.Has(cue.AllOfThem, cue.Total) && len(plan) <= maxIntents && r.past.intent.GetCount() < 2:
		r.inq.Intents = nil
		for _, order := range plan {
			r.inq.Intents = append(r.inq.Intents, &pb.Intent{Topic: pb.Topic_TOPIC_CAN_SEND, Text: intent.GetText(), Order: proto.CloneOf(order), Follows: true, Aspects: []pb.Aspect{pb.Aspect_ASPECT_TOTAL}})
		}
	case intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && len(r.inq.GetIntents()) == 1 && (!m.Has(cue.Whole) || m.Has(cue.Back)) && !m.Says("just", "only"):
		// The message changes one transfer: the one of its sum, or else the last.
		changed := cmp.Or(lists.Find(plan, func(o *pb.Order) bool { return proto.Equal(o.GetAmount(), order.GetAmount()) }), was)
		r.inq.EarlierOrders = slices.DeleteFunc(plan, func(o *pb.Order) bool { return o == changed || r.past.intent.GetCount() > 1 && proto.Equal(o, changed) })
	}
}
