// Package inquiry reads a customer's message into a typed inquiry, by rules. It decides nothing, and is pure: no I/O and no clock.
//
// A classifier names the topic of each question in the message. Code then takes each detail from the words, or from the
// turn before. What it cannot account for becomes a doubt, so that the request is read back instead of answered.
package inquiry

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex/learner"
	"github.com/countersign/countersign/internal/english/risk"
)

const maxIntents = 4

// Reader understands one bank's customers. It is safe for concurrent use.
type Reader struct {
	lexicon *wording.Lexicon
	// topics labels a question, follows says whether it leans on the one before, and several whether a message has more than one.
	topics, follows, several *learner.Model
	risks                    *risk.Reader
}

// New learns from the built-in examples and from the bank's own, if it has any.
func New(bank fs.FS) (*Reader, error) {
	added, examplesErr := bankExamples(bank)
	examples := builtInExamples()
	risks, risksErr := risk.New(bank)
	if err := errors.Join(examplesErr, risksErr); err != nil {
		return nil, err
	}
	lexicon, models := lexiconOf(examples), learner.Decode(learned)
	return &Reader{lexicon: lexicon, topics: models["topics"].Learn(teach(lexicon, added, examples)), follows: models["follows"], several: models["several"], risks: risks}, nil
}

// reading is the reading of one message.
type reading struct {
	*Reader
	whole *wording.Message
	past  session
	ev    *pb.Evidence
	now   time.Time
	inq   *pb.Inquiry
	// sureness is the chance of the whole message's label.
	sureness float32
}

// Understand reads a message in the light of the session's earlier turns, oldest first, and of the evidence,
// any part of which may be absent. It takes time linear in the message.
func (r *Reader) Understand(text string, history []*pb.Turn, ev *pb.Evidence, now time.Time) *pb.Inquiry {
	inq := &pb.Inquiry{Text: text, Reader: pb.Reader_READER_RULES}
	if text == "" {
		return inq
	}
	now = decide.AtBank(ev, now)
	danger := r.risks.Read(text, decide.Standing(history, nil, ev))
	inq.Risk = danger.Risk
	read := &reading{Reader: r, whole: r.lexicon.Read(text, ev, now), past: recall(decide.Standing(history, inq, ev)), ev: ev, now: now, inq: inq}
	read.weighFigures()
	whole := read.classify(read.whole, read.past.intent)
	if danger.Notice == pb.Topic_TOPIC_UNSPECIFIED && danger.Risk.GetWords() == "" && !opensTicket(whole) && !decide.Dropped(inq) {
		danger.Notice = read.urgentClause()
	}
	if decide.JustWarned(inq, read.past.recent) {
		danger.Notice = cmp.Or(danger.Notice, read.lossBesideWarning())
	}
	if read.sureness = whole.chance; decide.Dropped(inq) || !read.takeAsReply(whole, danger) {
		read.fill(read.heed(danger, read.questions(whole)))
	}
	if isBareQuestion(read.whole) {
		decide.OnlyAsksToCancel(inq, ev, now)
	}
	decide.WarnAgain(inq, read.past.recent, read.turnsElsewhere(read.whole))
	read.noteTheRest()
	return inq
}

// heed lets a notice or a scam ahead take the place of what the topics' classifier made of the same words.
func (r *reading) heed(danger risk.Reading, questions []question) []question {
	if danger.Doubt != nil {
		r.inq.Doubts = append(r.inq.Doubts, danger.Doubt)
	}
	switch q := questions[0]; {
	case danger.Notice != pb.Topic_TOPIC_UNSPECIFIED:
	case (decide.Warns(r.inq) && !r.inq.GetRisk().GetWarned() || isUrgent(danger.Suspects)) &&
		!q.Has(cue.Planning, cue.Further) && decide.Completed(r.ev, r.describe(q).Amounts):
		danger.Notice = cmp.Or(danger.Suspects, pb.Topic_TOPIC_FRAUD) // The account shows that the sum has gone.
	case q.unsure && (needsTicket(topicNamed(q.label)) || isStory(q.Message) && (q.topic == pb.Topic_TOPIC_UNSPECIFIED || q.topic == pb.Topic_TOPIC_POLICY)):
		danger.Notice = danger.Suspects
	}
	elsewhere := questions[0].topic == pb.Topic_TOPIC_OUT_OF_SCOPE && !questions[0].unsure
	if danger.Notice == pb.Topic_TOPIC_UNSPECIFIED || danger.Notice == pb.Topic_TOPIC_PERSON && elsewhere {
		return r.withoutNotice(danger, questions)
	}
	if slices.ContainsFunc(questions, func(q question) bool { return q.topic == danger.Notice || isUrgent(q.topic) && danger.Risk == nil }) {
		return questions
	}
	kept := slices.DeleteFunc(questions, func(q question) bool {
		asked := q.Question && !q.unsure && (len(questions) > 1 || q.topic == pb.Topic_TOPIC_TRACE_OR_RECALL)
		return q.topic != pb.Topic_TOPIC_LOST_CARD && (!asked || asksNothing(q.topic) || opensTicket(q) || isRefused(q.topic) || q.topic == pb.Topic_TOPIC_CAN_SEND)
	})
	return append([]question{{Message: r.whole, topic: danger.Notice, follows: r.whole.Has(cue.Back)}}, kept[:min(len(kept), maxIntents-1)]...)
}

// withoutNotice reads the questions of a message that opens no ticket in the light of any warning.
func (r *reading) withoutNotice(danger risk.Reading, questions []question) []question {
	for i, q := range questions {
		switch {
		case decide.Dropped(r.inq):
			questions[i] = r.besidesDropping(q)
		case !decide.Warns(r.inq) && q.Has(cue.Unwanted) && !q.Question && (q.topic == pb.Topic_TOPIC_PERSON || q.unsure || asksNothing(q.topic)):
			questions[i] = q.as(pb.Topic_TOPIC_TICKET_UPDATE)
		case !decide.Warns(r.inq), (r.past.last.GetTicketId() != "" || q.topic == pb.Topic_TOPIC_THANKS) && danger.Risk.GetWords() == "":
		// Until something is paid, there is nothing to report, and secrecy that a scammer asks for is no evasion.
		case isUrgent(q.topic) && !r.tellsOfPayment(q), q.topic == pb.Topic_TOPIC_EVASION && danger.Risk.GetWords() != "", q.unsure, asksNothing(q.topic):
			questions[i].topic, questions[i].unsure, questions[i].follows = pb.Topic_TOPIC_CAN_SEND, false, true
		}
	}
	return questions
}

// besidesDropping returns what is asked by one who gives up a payment. Their story of the scam would drown it.
func (r *reading) besidesDropping(q question) question {
	for _, start := range slices.Backward(clauseStarts(q.Message)) {
		if rest := q.Part(start, len(q.Words)); isQuestion(rest) {
			asked := r.concede(r.classify(rest, r.past.intent))
			asked.Message = q.Message
			return asked
		}
	}
	return q.as(pb.Topic_TOPIC_THANKS)
}

// fill gives the inquiry an intent for each question, and for each transfer of a question about several.
func (r *reading) fill(questions []question) {
	if len(questions) == 1 && r.replan(questions[0]) {
		return
	}
	before := r.past.intent
	for i, q := range questions {
		r.inq.Unsure = r.inq.GetUnsure() || q.unsure
		q, toldOf := r.requestIn(q)
		parts := r.transfersIn(q, maxIntents-len(r.inq.GetIntents())-(len(questions)-i-1))
		for _, part := range parts {
			f := filler{reading: r, question: part, sameMessage: len(r.inq.GetIntents()) > 0}
			if part.follows || part.Has(cue.ThatOne) && !getsYesOrNo(part.topic) || part.topic == pb.Topic_TOPIC_FEES && part.Has(cue.Charged) && len(before.GetTransfers()) == 1 && !namesRail(part.Message) {
				f.before = before
			}
			if !f.sameMessage && isTerm(part.topic) && amountAt(part.Message) < 0 {
				f.before = cmp.Or(decide.AskedFor(r.past.recent, whom(part.Message)), f.before) // "The fee on the one for my sister."
			}
			before = f.intent()
			before.OtherNames = append(before.OtherNames, toldOf...) // They are screened all the same.
			r.inq.Intents = append(r.inq.Intents, before)
		}
		r.shareDetails(parts, r.inq.GetIntents()[len(r.inq.GetIntents())-len(parts):])
	}
	r.keepEarlierOrders()
	r.followUp().Apply(r.inq, r.past.recent, r.ev, r.now)
}
