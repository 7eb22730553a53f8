package inquiry

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
)

// remembered is how many turns back a follow-up may reach, past thanks and small talk.
const remembered = 4

// session is what earlier turns mean for this one.
type session struct {
	// recent holds the turns that are remembered, newest first, and last the newest of all.
	recent []*pb.Turn
	last   *pb.Turn
	// intent is the last thing that was asked, and turn the turn that asked it. Both may be nil.
	intent *pb.Intent
	turn   *pb.Turn
}

func recall(history []*pb.Turn) (past session) {
	for _, turn := range slices.Backward(history[max(0, len(history)-remembered):]) {
		past.recent, past.last = append(past.recent, turn), history[len(history)-1]
		for _, intent := range turn.GetInquiry().GetIntents() {
			// Of two questions, a reply is to the one that was asked back about, and a follow-up to the later.
			open := past.turn == nil || past.turn == turn && past.intent.GetMissing() == pb.Detail_DETAIL_UNSPECIFIED
			aside := asksNothing(intent.GetTopic()) || intent.GetTopic() == pb.Topic_TOPIC_POLICY && intent.GetFollows() && len(intent.GetPassages()) == 0
			if open && !aside {
				past.intent, past.turn = intent, turn
			}
		}
	}
	return past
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
