package decide

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Said is what the rules found in a request to send, besides its details.
type Said struct {
	// Sum and Rail say that it names one, Pays that it has a verb of paying, and More that it has words which are no detail.
	Sum, Rail, Pays, More bool
}

// MayBeMisread reports whether a request, as the rules read it, sits ill with the turns before it or with the account. The turns are newest first.
func (s Said) MayBeMisread(inq *pb.Inquiry, recent []*pb.Turn, ev *pb.Evidence, now time.Time) bool {
	intent := cmp.Or(inq.GetIntents()...)
	switch {
	case !asksToSend(intent) || intent.GetOrder().GetAmount() == nil:
		return false
	case goesOnDaySetAside(inq, &pb.Evidence{Rulebook: ev.GetRulebook(), At: timestamppb.New(now)}):
		return true
	case len(recent) == 0:
		return false
	case s.Sum:
		return s.More && !s.Pays && wasMade(intent.GetOrder(), ev) // It may be a transfer that is only told of.
	case !s.Rail && losesRail(intent, recent, ev):
		return true
	}
	return s.More && !s.Rail && len(inq.GetMentions()) == 0 && hadChoice(inq, recent) || len(Planned(recent)) == 0 && toldOfSeveral(recent)
}

// goesOnDaySetAside reports whether a message names two days, and its one transfer would go on that which was said of something else.
func goesOnDaySetAside(inq *pb.Inquiry, ev *pb.Evidence) bool {
	day := DayOf(ev, inq.GetIntents()[0].GetOrder())
	named := lists.Where(inq.GetMentions(), func(m *pb.Mention) bool { return m.GetDate() == day })
	return len(inq.GetIntents()) == 1 && len(named) > 0 && len(DaysNamed(inq, ev)) > 1 && lists.Count(named, (*pb.Mention).GetSetAside) == len(named)
}

// wasMade reports whether a transfer of an order's sum has gone to its payee.
func wasMade(order *pb.Order, ev *pb.Evidence) bool {
	return slices.ContainsFunc(ev.GetSnapshot().GetTransfers(), func(t *pb.Transfer) bool {
		return !t.GetIncoming() && t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED &&
			t.GetCounterparty() == order.GetPayee() && proto.Equal(t.GetAmount(), order.GetAmount())
	})
}

// losesRail reports whether a follow-up names a place to which no rail of the kind in hand goes.
func losesRail(intent *pb.Intent, recent []*pb.Turn, ev *pb.Evidence) bool {
	before, _ := LastAsked(recent)
	rails, place, book := before.GetOrder().GetRails(), intent.GetOrder().GetPlace(), ev.GetRulebook()
	akin := func(id string) bool { return SameFamily(ev, rails, id) }
	return len(rails) > 0 && place != nil && len(intent.GetOrder().GetRails()) == 0 && !slices.ContainsFunc(RailsTo(book, nil, Abroad(book, place)), akin)
}

// hadChoice reports whether an earlier message held several sums, of which the request may mean another than it was given.
func hadChoice(inq *pb.Inquiry, recent []*pb.Turn) bool {
	several := len(inq.GetIntents())+len(inq.GetEarlierOrders()) > 1
	return slices.ContainsFunc(recent, func(turn *pb.Turn) bool {
		var sums []int64
		for _, mention := range turn.GetInquiry().GetMentions() {
			if mention.GetAmount() != nil {
				sums = lists.Union(sums, mention.GetAmount().GetCents())
			}
		}
		// Several sums are one plan, unless that reading was in doubt and has not been confirmed.
		unconfirmed := turn == recent[0] && turn.GetAskedFor() == pb.Detail_DETAIL_CONFIRMATION
		return len(sums) > 1 && (unconfirmed || !several && slices.Contains(sums, inq.GetIntents()[0].GetOrder().GetAmount().GetCents()))
	})
}

// toldOfSeveral reports whether past transfers were asked about that may be more than one, so that "that amount" may be either.
func toldOfSeveral(recent []*pb.Turn) bool {
	told := lists.Gather(Asked(recent), (*pb.Intent).GetTransfers)
	unsure := slices.ContainsFunc(recent, func(turn *pb.Turn) bool { return turn.GetInquiry().GetUnsure() })
	return len(slices.Compact(told)) > 1 || len(told) > 0 && unsure
}

// asksLimitAfterDenial reports whether a question about limits follows a denial, so that its "that" may be the sum denied or any that was offered.
func asksLimitAfterDenial(intent *pb.Intent, recent []*pb.Turn) bool {
	return cmp.Or(recent...).GetDecision() == pb.Decision_DECISION_DENIED && intent.GetTopic() == pb.Topic_TOPIC_LIMITS && intent.GetFollows()
}

// doubtDeadline asks for the day when a question about timing keeps a deadline and drops a later day, which may have been the new deadline.
func doubtDeadline(intent *pb.Intent, turns []*pb.Turn) {
	before, _ := LastAsked(Recent(turns))
	due := before.GetArriveBy()
	if intent.GetTopic() == pb.Topic_TOPIC_TIMING && intent.GetFollows() && intent.GetOrder().GetDate() == "" &&
		due != "" && intent.GetArriveBy() == due && before.GetOrder().GetDate() > due && !Asks(intent, pb.Aspect_ASPECT_FASTEST) {
		intent.Missing = pb.Detail_DETAIL_DATE
	}
}

// Miscounts reports whether a number of transfers is not that of an inquiry, with those that it keeps from earlier turns.
func Miscounts(inq *pb.Inquiry, count int64) bool {
	for _, intent := range inq.GetIntents() {
		if getsYesOrNo(intent) {
			count -= int64(max(intent.GetCount(), 1))
		}
	}
	return count != int64(len(inq.GetEarlierOrders()))
}

// MayBeInReview reports whether an order with no payee may be for that of a transfer in review:
// it goes to the same country abroad, or names no country and points at the past.
func MayBeInReview(ev *pb.Evidence, order *pb.Order, pointsBack bool) bool {
	place := order.GetPlace()
	return order.GetPayee() == "" && slices.ContainsFunc(ev.GetSnapshot().GetTransfers(), func(t *pb.Transfer) bool {
		there := place != nil && Abroad(ev.GetRulebook(), place) && t.GetCountry() == place.GetCountry()
		return t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW && (there || place == nil && pointsBack)
	})
}
