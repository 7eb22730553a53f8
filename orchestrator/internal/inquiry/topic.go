package inquiry

import (
	"slices"
	"unicode"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/inquiry/internal/wording"
)

// A topic's own examples score about 1, and unfamiliar wording about 0.
const (
	// confident is the score at which a part of a message counts as a question of its own.
	confident = 0.45
	// likely is the score below which the topic is a guess, and a model may be asked.
	likely = 0.3
	// faint is the score below which even a message about payments is asked back about.
	faint = 0.17
)

// question is a message, or a part of one, that asks one thing.
type question struct {
	*wording.Message
	topic   pb.Topic
	score   float32
	unsure  bool
	follows bool
}

func about(topic pb.Topic) func(question) bool {
	return func(q question) bool { return q.topic == topic }
}

// classify finds the topic of a message that is taken by itself.
func (r *Reader) classify(m *wording.Message) question {
	scores := r.model.Scores(m.Features())
	for topic, score := range scores {
		if score > 0 && !fits(pb.Topic(topic), m) {
			scores[topic] = 0
		}
	}
	best := slices.Max(scores)
	q := question{Message: m, topic: pb.Topic(slices.Index(scores, best)), score: best, unsure: best < likely}
	switch {
	case describesOrder(m) && (q.unsure && scores[pb.Topic_TOPIC_CAN_SEND] > best/2 || q.topic == pb.Topic_TOPIC_DESTINATIONS):
		q.topic = pb.Topic_TOPIC_CAN_SEND
	case q.unsure && !m.Has("payments"):
		q.topic = pb.Topic_TOPIC_OUT_OF_SCOPE
	case best < faint:
		q.topic = pb.Topic_TOPIC_UNSPECIFIED
	}
	return q
}

// fits rules out a topic whose defining words are absent, however alike the rest of the wording is.
func fits(topic pb.Topic, m *wording.Message) bool {
	switch topic {
	case pb.Topic_TOPIC_CAN_SEND, pb.Topic_TOPIC_WAYS_TO_SEND, pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_LIMITS, pb.Topic_TOPIC_TIMING,
		pb.Topic_TOPIC_DESTINATIONS, pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_RECEIVING, pb.Topic_TOPIC_EXCHANGE_RATE:
		return !m.Has("not_transfers") || m.Has("transfers")
	case pb.Topic_TOPIC_TRACE_OR_RECALL:
		return m.Has("trace") || m.Has("recall")
	case pb.Topic_TOPIC_GREETING, pb.Topic_TOPIC_THANKS:
		return !m.Has("payments")
	}
	return true
}

// describesOrder reports whether a message gives an amount, and a way to send it or someone to send it to.
func describesOrder(m *wording.Message) bool {
	return amountIn(m) != nil && (m.Says("@send", "@wire", "@ach", "@instant", "@transfer", wording.Place) || m.Has("recipient") || m.Payee() != "")
}

// isForeign reports whether a message is in a language other than English.
func isForeign(m *wording.Message) bool {
	foreign, english := 0, 0
	for i, word := range m.Words {
		switch {
		case word.Value != nil || word.Mention != nil:
		case !word.Unknown:
			english++
		case slices.ContainsFunc([]rune(word.Typed), func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }):
			// Some scripts put no spaces between words.
			foreign += 2
		case m.In("foreign", i) || m.In("alarm", i):
			foreign++
		}
	}
	return foreign > english && (foreign > 1 || len(m.Words) <= 3)
}
