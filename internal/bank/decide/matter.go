package decide

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// InHand returns what was asked of the matter that a question follows, newest first. One that points back reaches past another matter.
func InHand(before *pb.Intent, recent []*pb.Turn, pointsBack bool) []*pb.Intent {
	if before == nil {
		return nil
	}
	asked := []*pb.Intent{before}
	for _, turn := range recent {
		for _, intent := range slices.Backward(turn.GetInquiry().GetIntents()) {
			if intent != before && !AsksNothing(intent.GetTopic()) {
				asked = append(asked, intent)
			}
		}
		first := asked[len(asked)-1]
		opened := !first.GetFollows() && slices.Contains(turn.GetInquiry().GetIntents(), first)
		if opened && (!pointsBack || AboutPast(first.GetTopic()) || AboutSending(first)) {
			break
		}
	}
	return asked
}

// Pointing is how a question leans on those before it.
type Pointing struct {
	Topic pb.Topic
	// AtTransfer says that it may mean a transfer that was made, and AtPayee that it may mean that transfer's payee.
	AtTransfer, AtPayee bool
}

// Antecedent returns the transfer, planned or made, from which a question takes what it leaves unsaid, or nil.
func Antecedent(inHand []*pb.Intent, snapshot *pb.Snapshot, points Pointing) (aside *pb.Intent) {
	for _, asked := range inHand {
		made := evidence.Transfer(snapshot, cmp.Or(asked.GetTransfers()...))
		switch sent := made != nil && !made.GetIncoming(); {
		case sent && len(asked.GetTransfers()) == 1 && points.AtTransfer:
			return &pb.Intent{Order: Repeated(made)}
		case sent && points.AtPayee:
			return &pb.Intent{Order: &pb.Order{Payee: made.GetCounterparty(), Place: PlaceIn(made.GetCountry())}}
		case AboutPast(asked.GetTopic()), len(asked.GetTransfers()) > 0:
			return aside
		case !AboutSending(asked), asked.GetAssumed() == pb.Detail_DETAIL_RAIL:
		case asked.GetTopic() != points.Topic && onlyAsksTerms(asked):
			if aside.GetOrder().GetPlace() == nil && (aside == nil || asked.GetOrder().GetPlace() != nil) {
				aside = asked // It may have dropped what the plan before it still has.
			}
		default:
			return asked
		}
	}
	return aside
}

// onlyAsksTerms reports whether a question about sending holds no sum and no place of a plan.
func onlyAsksTerms(asked *pb.Intent) bool {
	order, topic := asked.GetOrder(), asked.GetTopic()
	return order.GetAmount() == nil && topic != pb.Topic_TOPIC_CAN_SEND && (order.GetPlace() == nil || topic == pb.Topic_TOPIC_LIMITS)
}

// AsksTheSame reports whether an inquiry asks just what the last one did.
func AsksTheSame(inq, last *pb.Inquiry) bool {
	gist := func(intent *pb.Intent) *pb.Intent {
		return &pb.Intent{
			Topic: intent.GetTopic(), Order: intent.GetOrder(), Transfers: intent.GetTransfers(), Tiers: intent.GetTiers(), Aspects: intent.GetAspects(),
			ArriveBy: intent.GetArriveBy(), SendMinute: intent.GetSendMinute(), Count: intent.GetCount(), Incoming: intent.GetIncoming(),
		}
	}
	return len(inq.GetEarlierOrders()) == len(last.GetEarlierOrders()) && inq.GetAccountId() == last.GetAccountId() &&
		slices.EqualFunc(inq.GetIntents(), last.GetIntents(), func(a, b *pb.Intent) bool {
			return !AsksNothing(a.GetTopic()) && a.GetTopic() != pb.Topic_TOPIC_POLICY && proto.Equal(gist(a), gist(b))
		}) && inq.GetRisk() == nil
}
