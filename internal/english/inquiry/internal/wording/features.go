package wording

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/lex/learner"
)

// The kinds of feature, which keep equal words of different kinds apart.
const (
	ofWord uint32 = iota + 1
	ofConcept
	ofPair
	ofCue
	ofShape
	ofQuestion
	ofContext
)

var Knob = map[string]float32{"word": 1, "concept": 1, "pair": 1, "far": 0.7, "cue": 1, "q": 0, "ctx": 0.7, "bias": 2, "root": 0, "tri": 0.5}

const (
	// pairReach is how many concepts back a pair may reach, which keeps the features linear in the message.
	pairReach = 4
	// rootBytes of a word join most of its forms and misspellings.
	rootBytes = 4
)

// Features returns what the classifier sees of a message that comes after a question on some subject.
// The words of its last sentence count twice, since a story ends with what it asks.
func (m *Message) Features(subject string) []learner.Feature {
	features := make([]learner.Feature, 0, 10*len(m.Words)+8)
	add := func(value float32, hash uint32) {
		if value > 0 {
			features = append(features, learner.Feature{Hash: hash, Value: value})
		}
	}
	context, asking := learner.Hash(ofContext, subject), m.askingFrom()
	add(Knob["bias"], context)
	add(Knob["bias"], learner.Hash(ofShape+uint32(bits.Len(uint(len(m.Words))))<<8, ""))
	if m.Question {
		add(1, learner.Hash(ofShape, "?"))
	}
	var concepts []uint32
	var cues cueSet
	before, earlier := ofPair, ofPair
	for i, word := range m.Words {
		text, concept := word.Text, word.Concept
		if word.Named > 0 && (word.Capital || word.Known != nil) {
			text, concept = means.Name, means.Name
		} else if word.Unknown {
			add(Knob["word"], learner.Hash(ofWord, word.Typed))
		}
		if concept == text {
			concept = lex.Stem(text)
		}
		this := learner.Hash(ofConcept, concept)
		if word.Pause >= Stop {
			before, earlier = ofPair, ofPair
		}
		add(Knob["word"], learner.Hash(ofWord, text))
		add(Knob["root"], learner.Hash(ofWord, text[:min(len(text), rootBytes)], ""))
		add(Knob["concept"], this)
		add(Knob["pair"], learner.Hash(before, concept))
		add(Knob["tri"], learner.Hash(earlier, concept))
		before, earlier = this, learner.Hash(before, concept)
		if i >= asking {
			add(Knob["q"], learner.Hash(ofQuestion, concept))
			if subject != "" {
				add(Knob["ctx"], learner.Hash(context, concept))
			}
		}
		if concept[0] == '@' || concept[0] == '{' || concept == "not" || m.Starts(cue.Asking, i) {
			for _, other := range concepts[max(0, len(concepts)-pairReach):] {
				add(Knob["far"], other+this)
			}
			concepts = append(concepts, this)
		}
		cues.add(&word.starts)
	}
	add(Knob["pair"], learner.Hash(before, "."))
	for name, bit := range m.lexicon.bits {
		if cues.meets(bit) {
			add(Knob["cue"], learner.Hash(ofCue, string(name)))
		}
	}
	slices.SortFunc(features, func(a, b learner.Feature) int { return cmp.Compare(a.Hash, b.Hash) })
	return slices.Compact(features)
}

// askingFrom returns where the last clause that opens as a question starts, or else zero.
func (m *Message) askingFrom() int {
	for i := len(m.Words) - 1; i > 0; i-- {
		if m.Words[i].Pause > 0 && m.Starts(cue.Asking, i) {
			return i
		}
	}
	return 0
}
