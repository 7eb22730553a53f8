package learner

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	epochs, firstRate = 20, 2
	// hidden is the share of an example's features that a pass does not see, so that no label comes to rest on one word.
	hidden = 0.4
	// A bank's examples teach mostly by their new words, and change little of what was learned before.
	newPace, settledPace = 6, 0.2
	// negligible is the error that is not worth an update.
	negligible = 0.002
)

// LeastUses is how many examples must have a feature for it to be learned. Rarer ones would add more bytes than skill.
const LeastUses = 3

// Example is a labelled text.
type Example struct {
	Label    string
	Features []Feature
}

// Learn returns a model that has learned the examples on top of what m knows. The same examples always give the same model.
func (m *Model) Learn(examples []Example) *Model {
	if len(examples) == 0 {
		return m
	}
	grown := m.grownFor(examples)
	weights, paces := make([]float32, len(grown.Hashes)*len(grown.Labels)), slices.Repeat([]float32{1}, len(grown.Hashes))
	if len(m.Hashes) > 0 {
		paces = slices.Repeat([]float32{newPace}, len(paces))
	}
	for old, hash := range m.Hashes {
		row, _ := slices.BinarySearch(grown.Hashes, hash)
		paces[row] = settledPace
		for label := range m.Labels {
			weights[row*len(grown.Labels)+label] = float32(int8(m.Weights[old*len(m.Labels)+label])) * step
		}
	}
	grown.fit(weights, paces, examples)
	for row := range slices.Chunk(weights, len(grown.Labels)) {
		// Only a row's differences count, and those of a common feature drift together beyond what a byte holds.
		var mean float32
		for _, weight := range row {
			mean += weight / float32(len(row))
		}
		for _, weight := range row {
			grown.Weights = append(grown.Weights, byte(int8(min(max(math.Round(float64((weight-mean)/step)), math.MinInt8), math.MaxInt8))))
		}
	}
	return grown
}

// grownFor returns a model with no weights, and with the labels and features of both m and the examples.
func (m *Model) grownFor(examples []Example) *Model {
	grown, uses := &Model{Labels: slices.Clone(m.Labels), Hashes: slices.Clone(m.Hashes)}, map[uint32]int{}
	for _, e := range examples {
		if !slices.Contains(grown.Labels, e.Label) {
			grown.Labels = append(grown.Labels, e.Label)
		}
		for _, f := range e.Features {
			if uses[f.Hash]++; uses[f.Hash] == LeastUses {
				grown.Hashes = append(grown.Hashes, f.Hash)
			}
		}
	}
	slices.Sort(grown.Hashes)
	grown.Hashes = slices.Compact(grown.Hashes)
	return grown
}

// fit is stochastic gradient descent.
func (m *Model) fit(weights, paces []float32, examples []Example) {
	vectors := make([][]term, len(examples))
	for i, e := range examples {
		vectors[i] = m.terms(e.Features)
	}
	random, misses := rand.New(rand.NewPCG(1, 1)), make([]float32, len(m.Labels))
	var shown []term
	for epoch := range epochs {
		for done, i := range random.Perm(len(examples)) {
			// The rate falls to nothing, or the last few examples would shift every chance.
			rate := firstRate * (1 - (float32(epoch)+float32(done)/float32(len(examples)))/epochs)
			clear(misses)
			shown = slices.DeleteFunc(append(shown[:0], vectors[i]...), func(term) bool { return random.Float32() < hidden })
			for _, t := range shown {
				for label, weight := range weights[t.start:][:len(misses)] {
					misses[label] += weight * t.value / (1 - hidden)
				}
			}
			softmax(misses)
			misses[slices.Index(m.Labels, examples[i].Label)]--
			for label, miss := range misses {
				if -negligible < miss && miss < negligible {
					continue
				}
				for _, t := range shown {
					weights[t.start+label] -= rate * paces[t.start/len(misses)] * miss * t.value
				}
			}
		}
	}
}
