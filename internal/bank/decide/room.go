package decide

import (
	"cmp"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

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
