package decide

import (
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/platform/lists"
)

// LastMomentToCancel returns when the time for cancelling a transfer runs out. It is false where the policy gives no such time.
func LastMomentToCancel(book *pb.Rulebook, t *pb.Transfer) (time.Time, bool) {
	rail, made := evidence.Rail(book, t.GetRail()), t.GetCreatedAt().AsTime()
	if rail.GetCancellation() == pb.Cancellation_CANCELLATION_UNTIL_CUTOFF {
		cutoff := Best(quote.Order(book, nil, nil, OnRails(nil, rail.GetId()), made)).GetCutoffAt()
		return cutoff.AsTime(), cutoff != nil
	}
	days, err := calendar.New(book)
	if err != nil || rail.GetCancellation() != pb.Cancellation_CANCELLATION_WITHIN_WINDOW {
		return time.Time{}, false
	}
	for _, term := range book.GetTerms() {
		if term.GetKind() == pb.TermKind_TERM_KIND_CANCEL_WINDOW && lists.Admits(term.GetRails(), rail.GetId()) {
			return days.Add(made, term.GetPeriod()), true
		}
	}
	return time.Time{}, false
}

// BeyondRecovery reports whether a transfer can be neither cancelled nor recalled, so that a specialist could do nothing in time.
func BeyondRecovery(book *pb.Rulebook, t *pb.Transfer, now time.Time) bool {
	recalls := func(term *pb.Term) bool {
		return term.GetKind() == pb.TermKind_TERM_KIND_RECALL_FEE && lists.Admits(term.GetRails(), t.GetRail())
	}
	if t == nil || book == nil || slices.ContainsFunc(book.GetTerms(), recalls) {
		return false
	}
	end, ok := LastMomentToCancel(book, t)
	return ok && end.Before(now)
}

// OnlyAsksToCancel spares a ticket for one who asks whether they can cancel what is BeyondRecovery, since the answer is all there is.
func OnlyAsksToCancel(inq *pb.Inquiry, ev *pb.Evidence, now time.Time) {
	for _, intent := range inq.GetIntents() {
		made := evidence.Transfer(ev.GetSnapshot(), intent.GetReference())
		if intent.GetTopic() == pb.Topic_TOPIC_CANCEL_TRANSFER && inq.GetRisk() == nil && BeyondRecovery(ev.GetRulebook(), made, now) {
			intent.Topic = pb.Topic_TOPIC_CANCELLING
		}
	}
}
