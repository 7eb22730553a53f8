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
	// Drops calls a transfer off, OfAll speaks of them all, OneDay names just one day, and Rail a way to send.
	Drops, OfAll, OneDay, Rail bool
	// Unclear speaks of a drop in words that may undo it or change another transfer, and NewSum names a sum that the plan lacks.
	Unclear, NewSum bool
	// Supposes speaks of a transfer that might be made, and names no sum.
	Supposes bool
	// Corrected says that a recent turn took something back, so that not every sum that was priced still stands.
	Corrected bool
	// Pointed holds the Planned transfers that the message picks out.
	Pointed []*pb.Intent
}

// Apply has an inquiry of one question, with no new sum, bear on all the Planned transfers. The turns are newest first.
func (f FollowUp) Apply(inq *pb.Inquiry, recent []*pb.Turn, ev *pb.Evidence, now time.Time) {
	plan, intent := Planned(recent), cmp.Or(inq.GetIntents()...)
	inq.Unsure = inq.GetUnsure() || f.Supposes && asksLimitAfterDenial(intent, recent)
	if f.oneDayForAll() {
		shareDay(inq.GetIntents(), inq.GetIntents()[len(inq.GetIntents())-1], "")
	}
	if inq.GetRisk() == nil && (f.Unclear && f.doubtDrop(inq, plan) || f.Drops && f.drop(inq, plan)) {
		return
	}
	if priced := pricedLately(intent, plan, recent); f.OfAll && !f.Corrected && len(plan) < 2 && len(priced) > 1 && len(inq.GetIntents()) == 1 {
		askOfAll(inq, priced, pb.Aspect_ASPECT_TOTAL)
		return
	}
	amount := intent.GetOrder().GetAmount()
	inHand := func(planned *pb.Intent) bool {
		return amount == nil || proto.Equal(planned.GetOrder().GetAmount(), amount)
	}
	if len(inq.GetIntents()) != 1 || inq.GetRisk() != nil || !slices.ContainsFunc(plan, inHand) || slices.ContainsFunc(plan, isOpen) || namesOther(intent, plan) {
		return
	}
	f.bearOn(inq, plan, recent, ev, now)
}

// bearOn answers a follow-up of one question for a plan whose details are all known.
func (f FollowUp) bearOn(inq *pb.Inquiry, plan []*pb.Intent, recent []*pb.Turn, ev *pb.Evidence, now time.Time) {
	intent := inq.GetIntents()[0]
	topic, amount, several := intent.GetTopic(), intent.GetOrder().GetAmount(), len(plan) > 1
	later := f.Relaxed && plan[0].GetArriveBy() != "" && max(intent.GetOrder().GetDate(), intent.GetArriveBy()) > plan[0].GetArriveBy()
	switch weighs := getsYesOrNo(intent) && intent.GetFollows(); {
	case f.Leaves && f.OfLimit && several && topic != pb.Topic_TOPIC_LIMITS && (weighs || topic == pb.Topic_TOPIC_BALANCE):
		inq.Intents[0], inq.EarlierOrders = &pb.Intent{Topic: pb.Topic_TOPIC_LIMITS, Text: intent.GetText(), Order: &pb.Order{}}, nil
		fallthrough
	case topic == pb.Topic_TOPIC_LIMITS:
		f.allowForPlan(inq, plan, PlannedOrders(recent, ev, now))
		if f.Leaves && !several {
			intent.Aspects = append(intent.Aspects, pb.Aspect_ASPECT_AFTERWARDS)
		}
	case f.Leaves && len(f.Pointed) == 0 && (topic == pb.Topic_TOPIC_BALANCE && inq.GetAccountId() == recent[0].GetInquiry().GetAccountId() || weighs && several):
		if how := cmp.Or(recent[0].GetInquiry().GetIntents()...); !several && getsYesOrNo(how) && !isOpen(how) {
			plan = []*pb.Intent{how} // It may have found another way to send.
		}
		askOfAll(inq, changedAlike(ev, plan, intent), pb.Aspect_ASPECT_AFTERWARDS)
	case f.Cheaper && several && len(f.Pointed) == 0 && (weighs || topic == pb.Topic_TOPIC_WAYS_TO_SEND):
		askOfAll(inq, plan, pb.Aspect_ASPECT_CHEAPEST)
		for _, each := range inq.GetIntents() {
			f.cheapen(each, each, ev)
			if intent.GetArriveBy() != plan[len(plan)-1].GetArriveBy() {
				each.ArriveBy = intent.GetArriveBy()
			}
		}
	case several && len(f.Pointed) == 0 && amount != nil && intent.GetFollows() && !inq.GetUnsure():
		bearOnAll(inq, plan, ev)
	case several && asksBareFee(intent, recent[0]) && !inq.GetUnsure():
		askOfAll(inq, plan, pb.Aspect_ASPECT_TOTAL)
	case several:
	case weighs && (f.Cheaper || later):
		f.cheapen(intent, plan[0], ev)
	case topic == pb.Topic_TOPIC_TIMING && later && amount != nil:
		intent.Topic, intent.Assumed, intent.Order.Rails = pb.Topic_TOPIC_CAN_SEND, plan[0].GetAssumed(), plan[0].GetOrder().GetRails()
		f.cheapen(intent, plan[0], ev)
	}
}

func isOpen(intent *pb.Intent) bool { return !isWhole(intent) }

func without(aspects []pb.Aspect, unwanted ...pb.Aspect) []pb.Aspect {
	return slices.DeleteFunc(aspects, func(aspect pb.Aspect) bool { return slices.Contains(unwanted, aspect) })
}

// namesOther reports whether a request to send is for a payee or a place that the plan lacks.
func namesOther(intent *pb.Intent, plan []*pb.Intent) bool {
	order := intent.GetOrder()
	return getsYesOrNo(intent) && !slices.ContainsFunc(plan, func(planned *pb.Intent) bool {
		was := planned.GetOrder()
		return cmp.Or(order.GetPayee(), was.GetPayee()) == was.GetPayee() && proto.Equal(cmp.Or(order.GetPlace(), was.GetPlace()), was.GetPlace())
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
