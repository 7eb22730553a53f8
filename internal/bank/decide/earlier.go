package decide

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// remembered is how many turns back a follow-up may reach, past thanks and small talk.
const remembered = 4

// Recent returns the turns that a follow-up may reach, newest first.
func Recent(history []*pb.Turn) []*pb.Turn {
	recent := slices.Clone(history[max(0, len(history)-remembered):])
	slices.Reverse(recent)
	return recent
}

// LastAsked returns the last thing that was asked in the recent turns, and the turn that asked it. Both may be nil.
func LastAsked(recent []*pb.Turn) (asked *pb.Intent, in *pb.Turn) {
	for _, turn := range recent {
		for _, intent := range turn.GetInquiry().GetIntents() {
			// Of two questions, a reply is to the one that was asked back about, and a follow-up to the later.
			open := in == nil || in == turn && asked.GetMissing() == pb.Detail_DETAIL_UNSPECIFIED
			aside := AsksNothing(intent.GetTopic()) || intent.GetTopic() == pb.Topic_TOPIC_POLICY && intent.GetFollows() && len(intent.GetPassages()) == 0
			if open && !aside {
				asked, in = intent, turn
			}
		}
	}
	return asked, in
}

// AskAgain gives an inquiry the request of an earlier one. Its doubts stand unless the customer goes on from it.
func AskAgain(inq, earlier *pb.Inquiry, move pb.Move) {
	earlier = proto.CloneOf(earlier)
	inq.Intents, inq.EarlierOrders, inq.AccountId, inq.Move = earlier.GetIntents(), earlier.GetEarlierOrders(), earlier.GetAccountId(), move
	if move != pb.Move_MOVE_CONFIRMS && move != pb.Move_MOVE_ASKS_OPTIONS {
		inq.Doubts = slices.DeleteFunc(earlier.GetDoubts(), func(d *pb.Doubt) bool { return d.GetKind() == pb.DoubtKind_DOUBT_KIND_RISK })
	}
	for _, intent := range inq.GetIntents() {
		if intent.Follows = true; intent.GetMissing() == pb.Detail_DETAIL_CONFIRMATION {
			intent.Missing = pb.Detail_DETAIL_UNSPECIFIED
		}
		switch topic := intent.GetTopic(); {
		case OpensTicket(topic):
			intent.Topic = pb.Topic_TOPIC_TICKET_UPDATE // The notice was given once.
		case topic == pb.Topic_TOPIC_TRANSFER_STATUS && move == pb.Move_MOVE_ASKS_WHY:
			intent.Aspects = []pb.Aspect{pb.Aspect_ASPECT_REASON}
		case topic == pb.Topic_TOPIC_BALANCE && move == pb.Move_MOVE_ASKS_WHY:
			intent.Topic = pb.Topic_TOPIC_HOLDS
		}
	}
}
