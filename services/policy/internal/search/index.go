// Package search finds the passages of a bank's documents that answer a question, and says when none does.
package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

const (
	// maxCandidates is how many of the engine's best matches are graded, and maxHits how many are returned.
	maxCandidates = 20
	maxHits       = 4
	// maxQuestions and maxWords, for each of them, bound the work of one search.
	maxQuestions = 4
	maxWords     = 64
)

// Index searches one rulebook. It is built by the first search, and is safe for concurrent use.
type Index struct {
	built func() (*corpus, error)
}

// New returns the index of a rulebook's passages, with a bank's own synonyms beside the built-in ones.
func New(book *pb.Rulebook, synonyms Synonyms) *Index {
	return &Index{built: sync.OnceValues(func() (*corpus, error) { return build(book, synonyms) })}
}

// Search returns graded passages for the questions of a text, one to a line; the relevant ones come first.
// It also returns what any of the questions were rewritten to.
func (i *Index) Search(ctx context.Context, questions string) (hits []*pb.Hit, rewritten string, err error) {
	c, err := i.built()
	if err != nil {
		return nil, "", fmt.Errorf("index the policy documents: %w", err)
	}
	var relevant, others []*pb.Hit
	for _, question := range strings.SplitN(questions, "\n", maxQuestions) {
		found, rewrite, err := c.answer(ctx, question)
		if err != nil {
			return nil, "", err
		}
		rewritten = strings.TrimSpace(rewritten + "\n" + rewrite)
		for _, hit := range found {
			if hit.GetGrade() == pb.Grade_GRADE_RELEVANT {
				relevant = append(relevant, hit)
			} else {
				others = append(others, hit)
			}
		}
	}
	for _, hit := range append(relevant, others...) {
		if !slices.ContainsFunc(hits, func(first *pb.Hit) bool { return first.GetPassage() == hit.GetPassage() }) {
			hits = append(hits, hit)
		}
	}
	return hits, rewritten, nil
}

// answer searches for a question as it stands. When nothing is relevant it rewrites the question, once.
func (c *corpus) answer(ctx context.Context, question string) (hits []*pb.Hit, rewritten string, err error) {
	words := c.vocabulary.words(question)
	words = words[:min(len(words), maxWords)]
	literal := c.literal(words)
	if hits, err = c.search(ctx, literal); err != nil || len(hits) > 0 && hits[0].GetGrade() == pb.Grade_GRADE_RELEVANT {
		return hits, "", err
	}
	wider := c.rewrite(words)
	if wider.String() == literal.String() {
		return hits, "", nil
	}
	hits, err = c.search(ctx, wider)
	return hits, wider.String(), err
}

// search has the engine rank the passages that share a word with the query, and grades the best of them.
func (c *corpus) search(ctx context.Context, q query) ([]*pb.Hit, error) {
	asked := q.stems()
	if len(asked) == 0 {
		return nil, nil
	}
	positions, err := c.engine.rank(ctx, asked, maxCandidates)
	if err != nil {
		return nil, fmt.Errorf("search the policy documents: %w", err)
	}
	weights := c.weights(q)
	var candidates []candidate
	for _, position := range positions {
		candidates = append(candidates, c.documents[position].grade(q, weights, asked))
	}
	return hitsOf(candidates), nil
}
