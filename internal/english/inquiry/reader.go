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
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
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
	if danger.Evades && !opensTicket(whole) && !isRefused(whole.topic) {
		whole = whole.as(pb.Topic_TOPIC_EVASION)
	}
	if danger.Notice == pb.Topic_TOPIC_UNSPECIFIED && danger.Risk.GetWords() == "" && !danger.Denies && !decide.Dropped(inq) {
		danger.Notice = read.urgentClause()
	}
	if read.sureness = whole.chance; decide.Dropped(inq) || !read.takeAsReply(whole, danger) {
		read.fill(read.heed(danger, read.questions(whole)))
	}
	if isBareQuestion(read.whole) {
		decide.OnlyAsksToCancel(inq, ev, now)
	}
	decide.WarnAgain(inq, read.past.recent, read.turnsElsewhere(read.whole))
	if read.noteTheRest(); danger.Denies && inq.GetHardship() == pb.Hardship_HARDSHIP_ROBBED {
		inq.Hardship = pb.Hardship_HARDSHIP_UNSPECIFIED
	}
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
	ticketed, warns := r.past.last.GetTicketId() != "", decide.Warns(r.inq)
	// The topics' classifier takes a denial, and much that is merely told, for a report. An error may be known from the account alone.
	unfounded := func(q question) bool {
		signless := danger.Chance < conceivable/2 && !q.follows && !ticketed && (q.unsure || q.topic == pb.Topic_TOPIC_FRAUD || q.topic == pb.Topic_TOPIC_LOST_CARD)
		return isUrgent(q.topic) && q.topic != pb.Topic_TOPIC_CANCEL_TRANSFER && (danger.Denies || signless) || q.topic == pb.Topic_TOPIC_PERSON && signless
	}
	if rest := slices.DeleteFunc(slices.Clone(questions), unfounded); len(rest) > 0 && danger.Denies {
		questions = rest
	}
	for i, q := range questions {
		switch {
		case decide.Dropped(r.inq):
			questions[i] = r.besidesStory(q, pb.Topic_TOPIC_THANKS)
		case !warns && !r.whole.Question && !addsToReport(r.whole) && (danger.Withdraws && ticketed || q.Has(cue.Unwanted) && (q.topic == pb.Topic_TOPIC_PERSON || q.unsure || asksNothing(q.topic))):
			return []question{{Message: r.whole, label: withdraws, topic: pb.Topic_TOPIC_TICKET_UPDATE}}
		case !warns && danger.Denies && (unfounded(q) || q.unsure && len(clauseStarts(q.Message)) > 1):
			questions[i] = r.besidesStory(q, pb.Topic_TOPIC_POLICY)
		case !warns && len(questions) == 1 && unfounded(q):
			questions[i] = r.besidesStory(q, pb.Topic_TOPIC_UNSPECIFIED)
		case !warns, (ticketed || q.topic == pb.Topic_TOPIC_THANKS) && danger.Risk.GetWords() == "":
		// Until something is paid, there is nothing to report, and secrecy that a scammer asks for is no evasion.
		case isUrgent(q.topic) && !r.tellsOfPayment(q), q.topic == pb.Topic_TOPIC_EVASION && danger.Risk.GetWords() != "", q.unsure, asksNothing(q.topic):
			questions[i].topic, questions[i].unsure, questions[i].follows = pb.Topic_TOPIC_CAN_SEND, false, true
		}
	}
	return questions
}

// addsToReport reports whether a message gives a sum, a day or a reference, as one that corrects a report does.
func addsToReport(m *wording.Message) bool {
	return m.Says(means.Amount, means.Reference) || namesDay(m)
}

// turnsElsewhere reports whether words after a warning name somebody who had no part in it, or the account that was paid before.
func (r *reading) turnsElsewhere(m *wording.Message) bool {
	warned := decide.LastWarned(r.past.recent)
	for i := 0; warned != nil && i < len(m.Words); i++ {
		usual := m.Is(i, "usual", "old", "original", "regular", "normal", "existing", "saved", "file", "always") && !m.Is(i-2, "of", "not", "than")
		another := m.Is(i, "rent", "mortgage", "separately", "unrelated") || m.Is(i-1, "my", "our") && (m.Is(i, means.Someone) || m.Is(i-2, "to", "pay"))
		if usual && warned.GetRisk().GetScam() == decide.ChangedDetails || another && !decide.WarnedOf(r.past.recent, m.Words[i].Typed) {
			return true
		}
	}
	return false
}

// besidesStory returns what is asked beside the story of a danger that came to nothing, which would drown it.
func (r *reading) besidesStory(q question, otherwise pb.Topic) question {
	for _, start := range slices.Backward(clauseStarts(q.Message)) {
		if rest := q.Part(start, len(q.Words)); isQuestion(rest) {
			if asked := r.concede(r.classify(rest, r.past.intent)); !isUrgent(asked.topic) || decide.Dropped(r.inq) {
				asked.Message = q.Message
				return asked
			}
		}
	}
	return q.as(otherwise)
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
