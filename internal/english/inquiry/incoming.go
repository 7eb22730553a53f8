package inquiry

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
)

func (f *filler) incoming() bool {
	switch f.topic {
	case pb.Topic_TOPIC_RECEIVING:
		return true
	case pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_TIMING, pb.Topic_TOPIC_ERROR:
		// Someone whom the customer pays is waiting for money, unless they are said to send it.
		name := slices.IndexFunc(f.Words, func(word wording.Word) bool { return word.Named > 0 || word.Unknown })
		paysThem := len(f.knownPayees(f.Message)) > 0 && !f.Says("me", "us", "i", "we", "refund") && !f.Is(name-1, "from")
		return !paysThem && (f.Affirms(cue.Incoming) && !f.Has(cue.Outgoing) || f.before.GetIncoming() && !f.Says(means.Send, means.Sent))
	}
	return false
}

// fillIncoming gives the rails by which money would come. Its place is where it comes from.
func (f *filler) fillIncoming(intent *pb.Intent) {
	order := intent.GetOrder()
	order.Rails = f.railsIn(f.Message, f.before.GetOrder().GetRails())
	anyReach := reachIn(f.Message) == pb.Reach_REACH_UNSPECIFIED
	for _, word := range f.Words {
		if word.Mention != nil && (anyReach || decide.Barred(f.ev, word.Mention.Place)) {
			order.Place = word.Mention.Place
		}
	}
}
