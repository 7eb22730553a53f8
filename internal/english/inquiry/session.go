package inquiry

import (
	"cmp"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
)

// session is what earlier turns mean for this one.
type session struct {
	// recent holds the turns that are remembered, newest first, and last the newest of all.
	recent []*pb.Turn
	last   *pb.Turn
	// intent is the last thing that was asked, and turn the turn that asked it. Both may be nil.
	intent *pb.Intent
	turn   *pb.Turn
}

func recall(history []*pb.Turn) session {
	recent := decide.Recent(history)
	intent, turn := decide.LastAsked(recent)
	return session{recent: recent, last: cmp.Or(recent...), intent: intent, turn: turn}
}

// askedBack reports whether the last answer asked for a detail of the last question.
func (s session) askedBack() bool {
	return s.last.GetAskedFor() != pb.Detail_DETAIL_UNSPECIFIED && s.last.GetAskedFor() == s.intent.GetMissing()
}

// isFragment reports whether a message holds nothing but details and the small words around them.
func isFragment(m *wording.Message) bool {
	for i, word := range m.Words {
		if word.Named == 0 && !word.Unknown && word.Text[0] != '{' && !m.In(cue.Padding, i) && !m.In(cue.Detail, i) && !m.In(cue.Company, i) {
			return false
		}
	}
	// "Can I wire 500?" has only such words, and is whole.
	return !m.Has(cue.Whole) || m.Has(cue.Back)
}

func givesDetail(m *wording.Message) bool {
	return m.Has(cue.Detail, cue.Recipient) || m.Payee() != "" || m.Has(cue.Back) && len(m.OtherNames()) > 0
}

// carriedTopic is the topic of a follow-up: that of the question before, unless the new detail changes it.
func carriedTopic(m *wording.Message, before *pb.Intent) pb.Topic {
	topic := before.GetTopic()
	switch {
	case m.Says(means.Reference) && !needsTicket(topic) && (topic != pb.Topic_TOPIC_FEES || m.Is(0, "what")):
		return pb.Topic_TOPIC_TRANSFER_STATUS
	case before.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED, needsTicket(topic), topic == pb.Topic_TOPIC_FEES && !m.Has(cue.Whole), before.GetIncoming():
		return topic
	case m.Has(cue.Whole, cue.InParts), len(before.GetTransfers()) == 1 && namesRail(m) && m.Says("if", "instead"),
		amountAt(m) >= 0 && (aboutSending(topic) && topic != pb.Topic_TOPIC_WAYS_TO_SEND || aboutOwnAccount(topic) && !aboutPast(topic) || m.Says("if", means.Send, "instead")):
		if !isRefused(topic) && topic != pb.Topic_TOPIC_CASH_REPORTING || m.Has(cue.Whole) {
			return pb.Topic_TOPIC_CAN_SEND
		}
	}
	return topic
}
