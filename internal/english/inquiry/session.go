package inquiry

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/platform/lists"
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

// saidLately reports whether any message that is remembered passes a test.
func (r *reading) saidLately(test func(*wording.Message) bool) bool {
	return slices.ContainsFunc(r.past.recent, func(turn *pb.Turn) bool { return test(r.lexicon.Read(turn.GetInquiry().GetText(), nil, r.now)) })
}

// whom returns the first word for a person, such as "sister", as it was typed.
func whom(m *wording.Message) string {
	return lists.Find(m.Words, func(w wording.Word) bool { return w.Concept == means.Someone }).Typed
}

// isFragment reports whether a message holds nothing but details and the small words around them.
func isFragment(m *wording.Message) bool {
	saysMore := m.Any(func(i int) bool {
		return m.Words[i].Named == 0 && !m.Words[i].Unknown && m.Words[i].Text[0] != '{' && !m.In(cue.Padding, i) && !m.In(cue.Detail, i) && !m.In(cue.Company, i)
	})
	return !saysMore && (!m.Has(cue.Whole) || m.Has(cue.Back)) // "Can I wire 500?" has only such words, and is whole.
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
	case before.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED, needsTicket(topic), before.GetIncoming(),
		(topic == pb.Topic_TOPIC_FEES || topic == pb.Topic_TOPIC_CASH_REPORTING || isRefused(topic)) && !m.Has(cue.Whole):
		return topic
	case m.Has(cue.Whole, cue.InParts), len(before.GetTransfers()) == 1 && namesRail(m) && m.Says("if", "instead"),
		amountAt(m) >= 0 && (aboutSending(topic) && topic != pb.Topic_TOPIC_WAYS_TO_SEND || aboutOwnAccount(topic) && !aboutPast(topic) || m.Says("if", means.Send, "instead")):
		return pb.Topic_TOPIC_CAN_SEND
	}
	return topic
}
