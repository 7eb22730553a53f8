package wording

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"

	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/lex/learner"
)

// The kinds of feature, which keep equal words of different kinds apart.
const (
	ofWord uint32 = iota + 1
	ofConcept
	ofShape
	ofSubject
	sentenceStart
)

// pairReach is how many concepts back a pair may reach, which keeps the features linear in the message.
const pairReach = 4

// Features returns what the classifier sees of a message that comes after a question on some subject: its words and
// concepts, runs of two and three, each concept beside the subject, and pairs of telling concepts at a distance.
func (m *Message) Features(subject string) []learner.Feature {
	features := make([]learner.Feature, 0, 8*len(m.Words)+4)
	add := func(value float32, hash uint32) {
		features = append(features, learner.Feature{Hash: hash, Value: value})
	}
	after := learner.Hash(ofSubject, subject)
	add(2, after)
	add(2, learner.Hash(ofShape, strconv.Itoa(bits.Len(uint(len(m.Words))))))
	add(1, learner.Hash(ofShape, strconv.FormatBool(m.Question)))
	var telling []uint32
	one, two := sentenceStart, sentenceStart
	for i, word := range m.Words {
		if word.Pause >= Stop {
			one, two = sentenceStart, sentenceStart
		}
		text, concept := word.Text, m.lexicon.root(word.Text)
		if word.Named > 0 && (word.Capital || word.Known != nil) {
			text, concept = means.Name, means.Name
		} else if word.Unknown {
			add(1, learner.Hash(ofWord, word.Typed))
			add(0.5, learner.Hash(one, "?"))
		}
		this := learner.Hash(ofConcept, concept)
		add(1, learner.Hash(ofWord, text))
		add(1, this)
		add(1, learner.Hash(one, concept))
		add(0.5, learner.Hash(two, concept))
		add(min(max(0.7, 9/float32(len(m.Words))), 1.5), learner.Hash(after, concept)) // The fewer the words, the more they mean by what came before.
		one, two = this, learner.Hash(one, concept)
		if concept[0] == '@' || concept[0] == '{' || concept == "not" || m.Starts(cue.Asking, i) {
			for _, other := range telling[max(0, len(telling)-pairReach):] {
				add(0.7, other+this)
			}
			telling = append(telling, this)
		}
	}
	add(1, learner.Hash(one, "."))
	slices.SortFunc(features, func(a, b learner.Feature) int {
		return cmp.Or(cmp.Compare(a.Hash, b.Hash), cmp.Compare(a.Value, b.Value))
	})
	return slices.Compact(features)
}

// root returns a word's concept, or else its stem.
func (l *Lexicon) root(word string) string {
	if concept, ok := l.concepts[word]; ok {
		return concept
	}
	return lex.Stem(word)
}
