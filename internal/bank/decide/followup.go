package decide

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// FollowUp is what a message says of the transfers in hand.
type FollowUp struct {
	// Cheaper wants lower fees, and Relaxed says that there is more time.
	Cheaper, Relaxed bool
	// Leaves asks what the transfers would leave, of the balance unless OfLimit, and Besides what else could go.
	Leaves, OfLimit, Besides bool
	// OfAll speaks of every transfer, as "both" does, and Drops calls something off.
	OfAll, Drops bool
	// Pointed holds the Planned transfers that the message picks out.
	Pointed []*pb.Intent
}

// Apply has an inquiry of one question, with no new sum, bear on all the Planned transfers. The turns are newest first.
func (f FollowUp) Apply(inq *pb.Inquiry, recent []*pb.Turn, ev *pb.Evidence, now time.Time) {
	plan, intent := Planned(recent), cmp.Or(inq.GetIntents()...)
	amount := intent.GetOrder().GetAmount()
	inHand := func(planned *pb.Intent) bool {
		return amount == nil || proto.Equal(planned.GetOrder().GetAmount(), amount)
	}
	if len(inq.GetIntents()) != 1 || inq.GetRisk() != nil || !slices.ContainsFunc(plan, inHand) || slices.ContainsFunc(plan, isOpen) || namesOther(intent, plan) {
		return
	}
	topic, several := intent.GetTopic(), len(plan) > 1
	later := f.Relaxed && plan[0].GetArriveBy() != "" && max(intent.GetOrder().GetDate(), intent.GetArriveBy()) > plan[0].GetArriveBy()
	switch weighs := getsYesOrNo(intent) && intent.GetFollows(); {
	case f.Leaves && f.OfLimit && several && topic != pb.Topic_TOPIC_LIMITS && (weighs || topic == pb.Topic_TOPIC_BALANCE):
		inq.Intents[0], inq.EarlierOrders = &pb.Intent{Topic: pb.Topic_TOPIC_LIMITS, Text: intent.GetText(), Order: &pb.Order{}}, nil
		fallthrough
	case topic == pb.Topic_TOPIC_LIMITS:
		f.allowForPlan(inq, plan, PlannedOrders(recent, ev, now))
	case f.Leaves && len(f.Pointed) == 0 && (topic == pb.Topic_TOPIC_BALANCE && inq.GetAccountId() == recent[0].GetInquiry().GetAccountId() || weighs && several):
		if how := cmp.Or(recent[0].GetInquiry().GetIntents()...); !several && getsYesOrNo(how) && !isOpen(how) {
			plan = []*pb.Intent{how} // It may have found another way to send.
		}
		askOfAll(inq, plan, pb.Aspect_ASPECT_AFTERWARDS)
	case f.Cheaper && several && len(f.Pointed) == 0 && (weighs || topic == pb.Topic_TOPIC_WAYS_TO_SEND):
		askOfAll(inq, plan, pb.Aspect_ASPECT_CHEAPEST)
		for _, each := range inq.GetIntents() {
			f.cheapen(each, each, ev)
			if intent.GetArriveBy() != plan[len(plan)-1].GetArriveBy() {
				each.ArriveBy = intent.GetArriveBy()
			}
		}
	case several:
	case weighs && (f.Cheaper || later):
		f.cheapen(intent, plan[0], ev)
	case topic == pb.Topic_TOPIC_TIMING && later && amount != nil:
		intent.Topic, intent.Assumed, intent.Order.Rails = pb.Topic_TOPIC_CAN_SEND, plan[0].GetAssumed(), plan[0].GetOrder().GetRails()
		f.cheapen(intent, plan[0], ev)
	}
}

func isOpen(intent *pb.Intent) bool { return !isWhole(intent) }

func without(aspects []pb.Aspect, unwanted pb.Aspect) []pb.Aspect {
	return slices.DeleteFunc(aspects, func(aspect pb.Aspect) bool { return aspect == unwanted })
}

// namesOther reports whether a request to send is for a payee or a place that the plan lacks.
func namesOther(intent *pb.Intent, plan []*pb.Intent) bool {
	order := intent.GetOrder()
	return getsYesOrNo(intent) && !slices.ContainsFunc(plan, func(planned *pb.Intent) bool {
		was := planned.GetOrder()
		return cmp.Or(order.GetPayee(), was.GetPayee()) == was.GetPayee() && proto.Equal(cmp.Or(order.GetPlace(), was.GetPlace()), was.GetPlace())
	})
}

// askOfAll puts a plan's transfers in the place of an inquiry's question, and asks an aspect of them.
func askOfAll(inq *pb.Inquiry, plan []*pb.Intent, aspect pb.Aspect) {
	inq.EarlierOrders, inq.Unsure = nil, false
	inq.Intents = lists.Map(plan, func(planned *pb.Intent) *pb.Intent {
		intent := proto.CloneOf(planned)
		intent.Topic, intent.Follows, intent.Count = pb.Topic_TOPIC_CAN_SEND, true, 0 // Planned has listed each repeat.
		intent.Aspects = lists.Union(without(intent.Aspects, pb.Aspect_ASPECT_AFTERWARDS), aspect)
		return intent
	})
}

// cheapen opens every rail to a transfer, and moves or drops its deadline if there is more time.
func (f FollowUp) cheapen(intent, was *pb.Intent, ev *pb.Evidence) {
	intent.Aspects = lists.Union(without(intent.Aspects, pb.Aspect_ASPECT_FASTEST), pb.Aspect_ASPECT_CHEAPEST)
	if f.Cheaper || slices.Equal(intent.GetOrder().GetRails(), was.GetOrder().GetRails()) {
		intent.Order = anyRail(ev, intent.GetOrder())
	}
	switch day := intent.GetOrder().GetDate(); {
	case !f.Relaxed:
	case day > was.GetOrder().GetDate() && intent.GetArriveBy() <= day:
		intent.Order.Date, intent.ArriveBy = was.GetOrder().GetDate(), day
	case intent.GetArriveBy() == was.GetArriveBy():
		intent.ArriveBy = ""
	}
}

// allowForPlan has a question about the most that can go come after the transfers in hand, but for one that it picks out.
func (f FollowUp) allowForPlan(inq *pb.Inquiry, plan []*pb.Intent, orders []*pb.Order) {
	intent := inq.GetIntents()[0]
	if payee := intent.GetOrder().GetPayee(); len(f.Pointed) == 0 && len(plan) > 1 && payee != "" && len(intent.GetOtherNames()) > 0 {
		f.Pointed = lists.Where(plan, func(planned *pb.Intent) bool { return planned.GetOrder().GetPayee() == payee })
	}
	meant := Asks(intent, pb.Aspect_ASPECT_LARGEST) || Asks(intent, pb.Aspect_ASPECT_LEFT) && f.Besides || len(f.Pointed) > 0 || f.Leaves
	if !meant || len(intent.GetTiers()) > 0 || len(plan) == 1 && !f.Besides ||
		Asks(intent, pb.Aspect_ASPECT_MONTHLY, pb.Aspect_ASPECT_WEEKLY, pb.Aspect_ASPECT_COUNT, pb.Aspect_ASPECT_RESET, pb.Aspect_ASPECT_CEILING, pb.Aspect_ASPECT_MINIMUM) {
		return
	}
	for i, planned := range plan {
		if len(f.Pointed) == 1 && proto.Equal(planned, f.Pointed[0]) && !f.Besides {
			intent.Order = changed(planned.GetOrder(), func(o *pb.Order) { o.Date = intent.GetOrder().GetDate() })
		} else {
			inq.EarlierOrders = append(inq.EarlierOrders, orders[i])
		}
	}
	intent.Follows = true
}

// beforeLimits returns the plan of those earlier orders that can go, where a question about limits comes after them, or nil.
func beforeLimits(inq *pb.Inquiry, ev *pb.Evidence) *pb.Plan {
	if cmp.Or(inq.GetIntents()...).GetTopic() != pb.Topic_TOPIC_LIMITS || len(inq.GetIntents()) > 1 || ev.GetSnapshot() == nil {
		return nil
	}
	sent := begin(ev)
	var steps []*pb.Quote
	for _, order := range inq.GetEarlierOrders() {
		if q := sent.Quote(order); q.GetDecision() == pb.Decision_DECISION_ALLOWED {
			steps, sent = append(steps, stepOn(q, Preferred(nil, q))), sent.Then(order, Preferred(nil, q))
		}
	}
	if steps == nil {
		return nil
	}
	return newPlan(ev, steps)
}

// RoomAfter returns the option that lets the most through once the transfers in hand have gone.
// It is nil unless the inquiry asks that, and something can go. No room is sought beside a destination's cap.
func RoomAfter(inq *pb.Inquiry, ev *pb.Evidence) (most *pb.RailQuote) {
	intent := cmp.Or(inq.GetIntents()...)
	if intent.GetTopic() != pb.Topic_TOPIC_LIMITS || len(inq.GetIntents()) > 1 || Together(ev) == nil || DestinationRule(ev.GetRulebook(), intent.GetOrder().GetPlace()) != nil {
		return nil
	}
	sent := begin(ev)
	for _, step := range Together(ev).GetSteps() {
		if DestinationRule(ev.GetRulebook(), step.GetOrder().GetPlace()) != nil {
			return nil
		}
		sent = sent.Then(step.GetOrder(), Best(step))
	}
	for _, option := range sent.Quote(changed(intent.GetOrder(), func(o *pb.Order) { o.Amount = nil })).GetOptions() {
		if len(option.GetObjections()) == 0 && option.GetLargestSendable().GetCents() > most.GetLargestSendable().GetCents() {
			most = option
		}
	}
	return most
}
