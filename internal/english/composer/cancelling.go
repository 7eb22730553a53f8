package composer

import (
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
)

func (a *answer) cancelling(intent *pb.Intent) {
	if transfers := a.transfers(intent); len(transfers) == 1 && !movesMoney(transfers[0]) {
		a.transfer(transfers[0])
		a.neverLeft(transfers[0])
		return
	}
	before, rails := len(a.lines), a.railsOf(intent)
	a.tooLateToCancel(intent)
	for _, rail := range rails {
		a.cancellation(rail)
	}
	if len(rails) == 1 && a.said("cancel_never", "cancel_too_late") || len(intent.GetOrder().GetRails()) > 1 {
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_RECALL_FEE, rails) })
	}
	if len(a.lines) == before && intent.GetTopic() == pb.Topic_TOPIC_CANCELLING {
		a.fromPassages(intent)
	}
	if intent.GetTopic() == pb.Topic_TOPIC_CANCELLING && len(a.transfers(intent)) == 1 {
		a.extras(func() { a.eachTransfer(a.transfers(intent)) })
		if mentions(intent.GetText(), "instead", "instant", "resend", "again", "faster") {
			a.remark("second_pays_twice")
		}
		a.offer = true
	}
	a.inReview(intent)
}

// tooLateToCancel says so of a transfer of an earlier day whose time for cancelling has run out.
func (a *answer) tooLateToCancel(intent *pb.Intent) {
	transfers := a.transfers(intent)
	if a.book == nil || len(transfers) != 1 || !movesMoney(transfers[0]) || code(transfers[0].GetReference()) == "" {
		return
	}
	t := transfers[0]
	if end, ok := decide.LastMomentToCancel(a.book, t); ok && end.Before(a.now) && t.GetCreatedAt().AsTime().In(a.now.Location()).Format(time.DateOnly) < a.dayOf(nil) {
		a.say("cancel_too_late", values{"reference": code(t.GetReference())}, evidence.TransferID(t.GetReference()))
		a.offer = true
	}
}

// railsOf returns the rail of the transfer that an intent is about, or else the rails of its order.
func (a *answer) railsOf(intent *pb.Intent) []*pb.Rail {
	if transfers := a.transfers(intent); len(transfers) == 1 {
		if rail := evidence.Rail(a.book, transfers[0].GetRail()); rail != nil {
			return []*pb.Rail{rail}
		}
	}
	return a.rails(intent.GetOrder())
}

func (a *answer) cancellation(rail *pb.Rail) {
	v := values{"rail": rail.GetName()}
	switch rail.GetCancellation() {
	case pb.Cancellation_CANCELLATION_NEVER:
		a.say("cancel_never", v, cite(rail.GetSection()))
	case pb.Cancellation_CANCELLATION_UNTIL_CUTOFF:
		a.say("cancel_until_cutoff", v, cite(rail.GetSection()))
	case pb.Cancellation_CANCELLATION_WITHIN_WINDOW:
		a.copyTerms(pb.TermKind_TERM_KIND_CANCEL_WINDOW, []*pb.Rail{rail})
		if a.said("cancel_too_late") {
			return // The terms of a refund no longer bear on it.
		}
		for _, term := range a.terms(pb.TermKind_TERM_KIND_CANCEL_WINDOW, rail) {
			namesRail := func(sentence string) bool { return strings.Contains(sentence, rail.GetName()) }
			a.extras(func() { a.copySection(term.GetSection(), namesRail) })
		}
	}
}
