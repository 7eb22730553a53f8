package search

import (
	"cmp"
	"math"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// A passage is graded by the share of the question that it covers, never by its rank: the best match for a
// question that the documents do not answer is still irrelevant.
const (
	relevantFrom = 0.72
	unsureFrom   = 0.4
	// A passage that has several of a question's words of substance is relevant from a lower share:
	// so many seldom meet by chance, and a chatty question always has some that no passage does.
	several             = 3
	relevantWithSeveral = 0.58
	// namedFrom is the share of a title that one word must make up to be the subject of the passage.
	namedFrom = 0.33
)

// generalWeight is about that of a word which half of all passages use.
const generalWeight = 1

type candidate struct {
	passage *pb.Passage
	// coverage is the share of the question that the passage mentions, with rare words weighing most.
	coverage float64
	// titleShare is the share of the passage's title that the question mentions.
	titleShare float64
	// inPassing is set when the two share just one word of substance, and the passage is not named for it.
	inPassing bool
	// shared counts the things of substance that the question and the passage both mention.
	shared int
}

func (c candidate) relevant() bool {
	return c.coverage >= relevantFrom && !c.inPassing || c.coverage >= relevantWithSeveral && c.shared >= several
}

func (d *document) grade(q query, weights []weight, asked []string) candidate {
	// Words that are strewn over several sentences may have nothing to do with each other, so they count half.
	var together float64
	for _, sentence := range d.sentences {
		together = max(together, sentence.covers(q, weights))
	}
	graded := candidate{passage: d.passage, coverage: (together + d.whole.covers(q, weights)) / 2}
	for _, stem := range d.title {
		if slices.Contains(asked, stem) {
			graded.titleShare += 1 / float64(len(d.title))
		}
	}
	shared := 0
	for i, concept := range q {
		if !weights[i].general && slices.ContainsFunc(concept, d.whole.says) {
			shared += len(stems(concept[0]))
			graded.shared++
		}
	}
	graded.inPassing = shared < 2 && graded.titleShare < namedFrom
	return graded
}

type weight struct {
	value   float64
	general bool
}

// weights are greatest for what no passage mentions, since that is most likely what the question is about.
func (c *corpus) weights(q query) []weight {
	weights := make([]weight, len(q))
	for i, concept := range q {
		passages := 0
		for _, doc := range c.documents {
			if slices.ContainsFunc(concept, doc.whole.says) {
				passages++
			}
		}
		weights[i].value = math.Log(1 + float64(len(c.documents))/(float64(passages)+0.5))
		if said := concept[0]; len(said) == 1 && c.vocabulary.general[said[0].stem] {
			weights[i] = weight{min(weights[i].value, generalWeight), true}
		}
	}
	return weights
}

// stemSet is what a text says. A word that has no stem is kept with the word before it,
// so that "called" does not pass for "call off".
type stemSet map[string]bool

func newStemSet(words []word) stemSet {
	set := stemSet{}
	for i := range words {
		set[key(words, i)] = true
	}
	return set
}

func key(words []word, i int) string {
	if words[i].stem != "" || i == 0 {
		return words[i].stem
	}
	return cmp.Or(words[i-1].stem, words[i-1].text) + " " + words[i].text
}

// says reports whether the set has all of a phrase, and the phrase says anything.
func (s stemSet) says(phrase []word) bool {
	said := false
	for i := range phrase {
		if k := key(phrase, i); k != "" {
			if said = s[k]; !said {
				return false
			}
		}
	}
	return said
}

func (s stemSet) covers(q query, weights []weight) float64 {
	var covered, total float64
	for i, concept := range q {
		total += weights[i].value
		if slices.ContainsFunc(concept, s.says) {
			covered += weights[i].value
		}
	}
	return covered / total
}

// hitsOf grades the candidates, and puts the relevant ones first.
func hitsOf(candidates []candidate) []*pb.Hit {
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.coverage, a.coverage), cmp.Compare(b.titleShare, a.titleShare))
	})
	var relevant, others []*pb.Hit
	for _, c := range candidates {
		switch {
		case c.relevant():
			relevant = append(relevant, &pb.Hit{Passage: c.passage, Grade: pb.Grade_GRADE_RELEVANT})
		case c.coverage >= unsureFrom:
			others = append(others, &pb.Hit{Passage: c.passage, Grade: pb.Grade_GRADE_UNSURE})
		default:
			others = append(others, &pb.Hit{Passage: c.passage, Grade: pb.Grade_GRADE_IRRELEVANT})
		}
	}
	return append(relevant, others...)[:min(len(candidates), maxHits)]
}
