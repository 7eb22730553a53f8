package inquiry

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/risk"
)

// The labels that are no topic. All but beyond, a question that no topic's answer settles, respond to the turn before.
const (
	beyond, same, remark, withdraws       = "beyond", "same", "remark", "withdraws"
	why, meaning, options, again, misread = "why", "meaning", "options", "again", "misread"
	yes, no, okay, goAhead                = "yes", "no", "okay", "go_ahead"
)

// replies add nothing to the question before.
var replies = []string{why, meaning, options, again, misread, yes, no, okay, goAhead}

var moves = map[string]pb.Move{
	why: pb.Move_MOVE_ASKS_WHY, meaning: pb.Move_MOVE_ASKS_MEANING, options: pb.Move_MOVE_ASKS_OPTIONS, again: pb.Move_MOVE_REPEATS, misread: pb.Move_MOVE_DENIES,
}

// takeAsReply reads a message that asks nothing new and only responds to the last answer: "yes", "no", "why?", "I checked".
func (r *reading) takeAsReply(q question, danger risk.Reading) bool {
	if danger.Notice != pb.Topic_TOPIC_UNSPECIFIED || r.past.last != nil && r.saysSomethingNew(q.Message) {
		return false
	}
	confirming := r.past.last.GetAskedFor() == pb.Detail_DETAIL_CONFIRMATION
	agrees := q.Starts(cue.Agreeing, 0) && !q.Question && !q.Says("no", "not", "but") && (len(q.Words) <= shortQuestion/2 || q.Is(0, "yes"))
	onlyAgrees := agrees && q.Untaught("") == 0 && !q.Has(cue.Detail) && !q.Says(means.Thanks, "got") && !q.Has(cue.Payments)
	switch {
	case confirming && qualifies(q):
		return false
	case (danger.Resumes != nil || confirming && agrees) && getsYesOrNo(r.past.intent.GetTopic()) && (q.Has(cue.Fastest, cue.Cheapest, cue.FreeWay, cue.SameAgain) || q.Says(means.Currency)):
		q.follows = true // It goes on to say how the money should go.
		r.fill([]question{q.as(pb.Topic_TOPIC_CAN_SEND)})
	case danger.Resumes != nil && !q.Has(cue.Particular):
		decide.AskAgain(r.inq, danger.Resumes, pb.Move_MOVE_UNSPECIFIED)
	case confirming && (agrees || q.label == yes && !q.unsure):
		decide.AskAgain(r.inq, r.past.last.GetInquiry(), pb.Move_MOVE_CONFIRMS)
	case confirming && q.label == no:
		decide.AskAgain(r.inq, r.past.last.GetInquiry(), pb.Move_MOVE_DENIES)
	case (q.label == yes && !q.unsure || onlyAgrees && !decide.Dropped(r.past.last.GetInquiry())) && r.offeredPerson():
		r.fill([]question{q.as(pb.Topic_TOPIC_PERSON)})
	case q.chance < likely, q.unsure && len(q.Words) > shortQuestion/2:
		return false
	case moves[q.label] != pb.Move_MOVE_UNSPECIFIED && r.past.intent != nil:
		decide.AskAgain(r.inq, r.past.turn.GetInquiry(), moves[q.label])
	case q.label == goAhead && r.past.intent.GetOrder().GetAmount() != nil:
		r.fill([]question{{Message: q.Message, label: goAhead, topic: pb.Topic_TOPIC_CAN_SEND, follows: true}})
	case q.label == okay, onlyAgrees && !r.past.askedBack(), (q.label == no || q.label == yes && len(q.Words) <= shortQuestion/2) && !r.past.askedBack():
		r.fill([]question{q.as(pb.Topic_TOPIC_THANKS)})
	default:
		return false
	}
	return true
}

// qualifies reports whether a "yes" comes with words that make the request another one: "yes, three times".
func qualifies(q question) bool {
	unread := slices.ContainsFunc(q.Words, func(w wording.Word) bool { return w.Unknown && w.Text == w.Typed && w.Named == 0 })
	return q.label != no && (unread || isRefused(q.topic) || q.Affirms(cue.Evading) || q.Has(cue.Multiplying, cue.InParts, cue.Adding, cue.Incident) || q.Says("wrong", means.Demonym))
}

// saysSomethingNew reports whether a message has a detail that the question before lacked.
func (r *reading) saysSomethingNew(m *wording.Message) bool {
	order := r.past.intent.GetOrder()
	// "Why only 18,500? I thought it was 25k" proposes no sum.
	at := amountAt(m)
	newSum := at >= 0 && m.Words[at].Claim > quoted && (!m.Says("why") || m.Has(cue.Paying)) && centsAt(m, at) != order.GetAmount().GetCents()
	newDetail := m.Any(func(i int) bool {
		word := m.Words[i]
		return m.Rejected(i) && (word.Mention != nil || word.Named > 0 || word.Day != nil || word.Known != nil) ||
			word.Text == means.Reference && !slices.Contains(r.past.intent.GetTransfers(), word.Value.Text) ||
			word.Text == means.Clock && aboutSending(r.past.intent.GetTopic()) && !m.Says("why") ||
			word.Text == means.Place && !evidence.LiesIn(order.GetPlace(), word.Mention.Place) ||
			word.Day != nil && word.Text != means.Today && dateOf(word.Day) != order.GetDate() && dateOf(word.Day) != r.past.intent.GetArriveBy()
	})
	newRail := slices.ContainsFunc(r.railsIn(m, nil), func(id string) bool { return !slices.Contains(order.GetRails(), id) })
	return newSum || newDetail || newRail && !aboutPast(r.past.intent.GetTopic()) || m.Payee() != "" && !spelledWithin(m.Payee(), order.GetPayee()) || m.Has(cue.Reckoning) ||
		m.Has(cue.Dropping, cue.Waiting) && len(pointedAt(m, decide.Planned(r.past.recent))) > 0
}

// offeredPerson reports whether the last answer ended by offering one.
func (r *reading) offeredPerson() bool {
	const longestOffer = 200
	answer := r.past.last.GetAnswer()
	closing := answer[max(strings.LastIndex(answer, ". ")+1, len(answer)-longestOffer):]
	return r.lexicon.Read(closing, nil, r.now).Says(means.Person) && !strings.Contains(answer, "ticket ") // A warning may speak of concert tickets.
}

// isBareQuestion reports whether a message only asks, and gives neither an order nor a reason.
func isBareQuestion(m *wording.Message) bool {
	pauses := slices.ContainsFunc(m.Words[min(pastPreamble(m, 0)+1, len(m.Words)):], func(word wording.Word) bool { return word.Pause >= wording.Comma })
	return (isQuestion(m) || m.Says(means.Can)) && !pauses && !m.Says("you", "please", "because", "since", "as", "was", "turned") && !m.Has(cue.Incident)
}
