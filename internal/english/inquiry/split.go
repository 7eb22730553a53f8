package inquiry

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
)

// maxClauses bounds the work on a long message. The last clause takes all that is left.
const maxClauses = 12

// questions returns what the message asks, in order. There is always at least one.
func (r *reading) questions(whole question) []question {
	if isForeign(r.whole) {
		return []question{whole.as(pb.Topic_TOPIC_UNSERVED_LANGUAGE)}
	}
	questions := r.split(whole)
	for i, q := range questions {
		questions[i] = r.concede(r.onEvidence(q))
	}
	return questions
}

// split finds the clauses that ask something of their own. Each takes with it the clauses around it that do not.
func (r *reading) split(whole question) []question {
	starts, before := clauseStarts(whole.Message), r.past.intent
	if len(starts) == 1 || isRefused(whole.topic) && !whole.unsure {
		return []question{whole}
	}
	several := r.several.Chances(whole.Features(""))[yes]
	if several < conceivable {
		return []question{whole}
	}
	var questions []question
	var cuts []int
	for i, to := range append(starts[1:], len(whole.Words)) {
		clause, n := r.classify(whole.Part(starts[i], to), before), len(questions)
		if n == maxIntents && opensTicket(clause) && !clause.unsure {
			questions, cuts, n = questions[:n-1], cuts[:n-1], n-1 // A ticket matters more than one more answer.
		}
		if asks(clause, several) && r.borneOut(clause.Message, clause.topic) && n < maxIntents && (n == 0 || !r.restates(clause, questions[n-1])) {
			questions, cuts, before = append(questions, clause), append(cuts, starts[i]), &pb.Intent{Topic: clause.topic}
		}
	}
	switch {
	case slices.ContainsFunc(questions, func(q question) bool { return q.topic == pb.Topic_TOPIC_EVASION && !q.unsure }) && !slices.ContainsFunc(questions, opensTicket):
		return []question{whole.as(pb.Topic_TOPIC_EVASION)} // Answering the rest would help with it.
	case len(questions) < 2:
		return []question{whole}
	}
	cuts = append(cuts, len(whole.Words))
	cuts[0] = 0
	for i, q := range questions {
		questions[i].Message = whole.Part(cuts[i], cuts[i+1])
		// A plan is never parted from the only destination or payee that the message names.
		if q.topic == pb.Topic_TOPIC_CAN_SEND && i > 0 && !aboutSending(questions[i-1].topic) && !aboutPast(questions[i-1].topic) &&
			!namesParty(questions[i].Message) && namesParty(whole.Message) {
			questions[i].Message = whole.Part(0, cuts[i+1])
		}
	}
	return questions
}

// urgentClause returns the topic of a clause that is certainly urgent or asks for a person, which the rest of a message must not drown.
func (r *reading) urgentClause() pb.Topic {
	starts := append(clauseStarts(r.whole), len(r.whole.Words))
	for i := 1; i < len(starts) && len(starts) > 2; i++ {
		clause := r.whole.Part(min(pastPreamble(r.whole, starts[i-1]), starts[i]-1), starts[i])
		chances := r.topics.Chances(clause.Features(""))
		label := chances.Likeliest(r.topics.Labels)
		if topic := topicNamed(label); (isUrgent(topic) || label == "person" && !r.whole.Has(cue.Bereaved)) && !r.whole.Has(cue.Supposing) &&
			(chances[label] >= certain && r.borneOut(clause, topic) || chances[label] >= sure && r.risks.Read(clause.Typed(0, len(clause.Words)), nil).Notice == topic) {
			return topic
		}
	}
	return pb.Topic_TOPIC_UNSPECIFIED
}

// borneOut asks a second sign of a report that only a clause makes. Out of its context, "I paid him already" or "I lost a bet" sounds like one.
func (r *reading) borneOut(clause *wording.Message, topic pb.Topic) bool {
	if !isUrgent(topic) || topic == pb.Topic_TOPIC_CANCEL_TRANSFER {
		return true
	}
	danger, namesThing := r.risks.Read(clause.Typed(0, len(clause.Words)), nil), r.whole.Has(cue.NotTransfers) || r.whole.Says("phone", "wallet", "purse", "bag", "handbag")
	return danger.Notice != pb.Topic_TOPIC_UNSPECIFIED || topic == pb.Topic_TOPIC_LOST_CARD && namesThing && !clause.Says("broken", "broke", "dead", "died")
}

// clauseStarts returns where each sentence starts, and each clause that may be a second question.
func clauseStarts(m *wording.Message) []int {
	starts := []int{0}
	for i := 1; i < len(m.Words) && len(starts) < maxClauses; i++ {
		word := m.Words[i]
		joined := m.Is(i, "and", "also", "plus") && !m.Is(i-1, "and") && i+1 < len(m.Words)
		if word.Named == 0 && (word.Pause >= wording.Stop || joined || (word.Pause == wording.Comma || m.Is(i, "but", "so")) && m.Starts(cue.Asking, pastPreamble(m, i))) {
			starts = append(starts, i)
		}
	}
	return starts
}

// pastPreamble skips such words as "oh, and".
func pastPreamble(m *wording.Message, from int) int {
	at := from
	for at-from < shortQuestion && m.In(cue.Preamble, at) {
		at++
	}
	return at
}

func isQuestion(m *wording.Message) bool {
	return m.Question || m.Starts(cue.Asking, pastPreamble(m, 0))
}

// asks tells a question or request from the background to one: "I have 9k in there".
// several is the chance that the message asks more than one thing.
func asks(clause question, several float32) bool {
	switch {
	case asksNothing(clause.topic), clause.chance < likely, clause.topic == pb.Topic_TOPIC_TIMING && clause.Is(pastPreamble(clause.Message, 0), "if") && !clause.Question && !clause.Has(cue.Particular):
		return false
	case clause.topic == pb.Topic_TOPIC_CAN_SEND:
		return amountAt(clause.Message) >= 0 && (clause.Has(cue.Paying) || namesParty(clause.Message))
	case isQuestion(clause.Message), opensTicket(clause):
		return !clause.unsure || several > likely
	}
	return !clause.unsure && several > likely
}

// restates reports whether a clause only adds to the question before it, so that one intent answers both.
func (r *reading) restates(clause, before question) bool {
	ownSubject := hasOwnSubject(clause.Message) || clause.Payee() != ""
	switch {
	case clause.topic == before.topic:
		// The transfers of a plan are parted later, by their sums.
		return !ownSubject && clause.follows || opensTicket(clause) || clause.topic == pb.Topic_TOPIC_CAN_SEND
	case aboutSending(before.topic) && !opensTicket(clause) && amountAt(clause.Message) < 0 && !clause.Starts(cue.Asking, pastPreamble(clause.Message, 0)):
		return r.conditionsIn(clause.Message).Any() // "And she gets it in euros".
	case before.topic == pb.Topic_TOPIC_CAN_SEND:
		return !ownSubject && (clause.topic == pb.Topic_TOPIC_FEES || clause.topic == pb.Topic_TOPIC_TIMING)
	}
	return opensTicket(before) && (clause.topic == pb.Topic_TOPIC_TRANSFER_STATUS || clause.topic == pb.Topic_TOPIC_PERSON)
}
