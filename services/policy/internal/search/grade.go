package search

import (
	"math"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// A passage is graded by the share of the question that it covers, never by its rank: the best match for a
// question that the documents do not answer is still irrelevant.
const (
	relevantFrom = 0.72
	unsureFrom   = 0.4
)

type candidate struct {
	passage *pb.Passage
	// coverage is the share of the question that the passage mentions, with rare words weighing most.
	coverage float64
	// titleShare is the share of the passage's title that the question mentions.
	titleShare float64
}

func (c *corpus) grade(q query, doc *document) candidate {
	var covered, total float64
	for _, concept := range q {
		weight := c.weight(concept)
		total += weight
		if doc.mentions(concept) {
			covered += weight
		}
	}
	graded := candidate{passage: doc.passage, coverage: covered / total}
	asked := q.stems()
	for _, stem := range doc.title {
		if slices.Contains(asked, stem) {
			graded.titleShare += 1 / float64(len(doc.title))
		}
	}
	return graded
}

// weight is greatest for what no passage mentions, since that is most likely what the question is about.
func (c *corpus) weight(concept concept) float64 {
	passages := 0
	for i := range c.documents {
		if c.documents[i].mentions(concept) {
			passages++
		}
	}
	return math.Log(1 + float64(len(c.documents))/(float64(passages)+0.5))
}

func (d *document) mentions(concept concept) bool {
	return slices.ContainsFunc(concept, func(way []word) bool {
		says := slices.ContainsFunc(way, func(w word) bool { return w.stem != "" })
		return says && !slices.ContainsFunc(way, func(w word) bool { return w.stem != "" && !d.stems[w.stem] })
	})
}

func hitsOf(candidates []candidate) []*pb.Hit {
	var hits []*pb.Hit
	for _, c := range candidates {
		grade := pb.Grade_GRADE_IRRELEVANT
		if c.coverage >= relevantFrom {
			grade = pb.Grade_GRADE_RELEVANT
		} else if c.coverage >= unsureFrom {
			grade = pb.Grade_GRADE_UNSURE
		}
		hits = append(hits, &pb.Hit{Passage: c.passage, Grade: grade})
	}
	return hits
}
