package decide

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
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

// ZoneGiven returns the time zone that the customer last said they are in. The turns are newest first.
func ZoneGiven(recent []*pb.Turn) string {
	return cmp.Or(lists.Map(Asked(recent), (*pb.Intent).GetTimeZone)...)
}

// Asked returns the questions of some turns, in their order.
func Asked(turns []*pb.Turn) []*pb.Intent {
	return lists.Gather(turns, func(turn *pb.Turn) []*pb.Intent { return turn.GetInquiry().GetIntents() })
}

// AskedFor returns the last question that spoke of someone by a word in lower case, or nil.
func AskedFor(recent []*pb.Turn, whom string) *pb.Intent {
	return lists.Find(Asked(recent), func(asked *pb.Intent) bool {
		return slices.Contains(strings.FieldsFunc(strings.ToLower(asked.GetText()), func(r rune) bool { return !unicode.IsLetter(r) }), whom)
	})
}

// FirstPart returns what goes before an order that is called the remainder: what is left of a sum that was denied, or else the order in hand.
func FirstPart(was, rest *pb.Order, recent []*pb.Turn) []*pb.Order {
	denied := slices.ContainsFunc(recent, func(turn *pb.Turn) bool {
		return turn.GetDecision() == pb.Decision_DECISION_DENIED && proto.Equal(cmp.Or(turn.GetInquiry().GetIntents()...).GetOrder().GetAmount(), was.GetAmount())
	})
	left := was.GetAmount().GetCents() - rest.GetAmount().GetCents()
	switch {
	case denied && left == 0:
		return nil
	case denied && left > 0:
		was = changed(was, func(o *pb.Order) { o.Amount = money.New(left, was.GetAmount().GetCurrency()) })
	}
	return []*pb.Order{was}
}
