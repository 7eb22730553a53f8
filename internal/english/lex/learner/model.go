// Package learner labels short texts by logistic regression, and says how likely each label is.
//
// Learning from the built-in examples takes seconds, so `make learn` does it ahead and the program embeds the result.
// A bank's own examples are learned on top of that at start-up.
package learner

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"math"
	"slices"

	"github.com/countersign/countersign/internal/platform/lists"
)

// step is the weight for which one unit of a stored byte stands.
const step = 1.0 / 12

// Feature is the hash of anything that a text may have, such as a pair of words, and how much it counts.
type Feature struct {
	Hash  uint32
	Value float32
}

// Model gives the chances of labels. It is safe for concurrent use. The zero Model knows nothing.
type Model struct {
	Labels []string
	// Hashes is sorted. Weights has a row for each of them, with a signed byte for each label.
	Hashes  []uint32
	Weights []byte
	// Digest stands for the examples of an embedded model, so that a test can tell when it is stale.
	Digest uint32
}

// Chances holds the chance of each label. They add up to one.
type Chances map[string]float32

// Decode reads what the program embeds: models by name, as a gob.
func Decode(embedded []byte) (models map[string]*Model) {
	if err := gob.NewDecoder(bytes.NewReader(embedded)).Decode(&models); err != nil {
		panic("the embedded models are damaged; run `make learn`: " + err.Error())
	}
	return models
}

// Chances weighs a text's features. Those that no example had count only toward its length, and so make every label less sure.
func (m *Model) Chances(features []Feature) Chances {
	scores := make([]float32, len(m.Labels))
	for _, t := range m.terms(features) {
		for label, weight := range m.Weights[t.start:][:len(scores)] {
			scores[label] += float32(int8(weight)) * step * t.value
		}
	}
	softmax(scores)
	chances := make(Chances, len(scores))
	for label, chance := range scores {
		chances[m.Labels[label]] = chance
	}
	return chances
}

// Likeliest returns the one of some labels that has the best chance, or the first of several that do.
func (c Chances) Likeliest(labels []string) string {
	return slices.MaxFunc(labels, func(a, b string) int { return cmp.Compare(c[a], c[b]) })
}

// OfAny returns the chance that the label is one of these.
func (c Chances) OfAny(labels []string) (sum float32) {
	for _, label := range labels {
		sum += c[label]
	}
	return sum
}

// term is a feature that the model knows, and where its weights start.
type term struct {
	start int
	value float32
}

func (m *Model) terms(features []Feature) []term {
	terms, length := make([]term, 0, len(features)), float32(math.Sqrt(float64(len(features))))
	for _, f := range features {
		if row, known := lists.FindHash(m.Hashes, f.Hash); known {
			terms = append(terms, term{row * len(m.Labels), f.Value / length})
		}
	}
	return terms
}

func softmax(scores []float32) {
	top, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(score - top)))
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}

// Hash is FNV-1a over words, and can be carried on from an earlier result.
func Hash(h uint32, words ...string) uint32 {
	const offset, prime = 2166136261, 16777619
	for _, word := range words {
		h = (h ^ offset) * prime
		for i := range len(word) {
			h = (h ^ uint32(word[i])) * prime
		}
	}
	return h
}
