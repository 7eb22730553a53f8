// Package search finds the passages of a bank's documents that answer a question, and says when none does.
package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/whitespace"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

const (
	// maxCandidates is how many of the engine's best matches are graded, and maxHits how many are returned.
	maxCandidates = 20
	maxHits       = 4
	// maxWords bounds the work for one question.
	maxWords = 64
)

// Index searches one rulebook. It is built by the first search, and is safe for concurrent use.
type Index struct {
	built func() (*corpus, error)
}

// New returns the index of a rulebook's passages, with a bank's own synonyms beside the built-in ones.
func New(book *pb.Rulebook, synonyms Synonyms) *Index {
	return &Index{built: sync.OnceValues(func() (*corpus, error) { return build(book, synonyms) })}
}

// Search returns graded passages, best first. When none is relevant it rewrites the question once,
// mending slips and adding synonyms, and returns the rewritten form with what that finds.
func (i *Index) Search(ctx context.Context, question string) (hits []*pb.Hit, rewritten string, err error) {
	c, err := i.built()
	if err != nil {
		return nil, "", fmt.Errorf("index the policy documents: %w", err)
	}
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

// corpus is the passages of a rulebook, indexed.
type corpus struct {
	vocabulary *vocabulary
	engine     bleve.Index
	documents  []document
	// frequency counts the passages that have each stem.
	frequency map[string]int
	// spellings holds the words to which a slip may be corrected, sorted.
	spellings []string
	// bankName holds the stems of the bank's own name, which a question may mention to no effect.
	bankName []string
}

type document struct {
	passage *pb.Passage
	stems   map[string]bool
	title   []string
}

func build(book *pb.Rulebook, synonyms Synonyms) (*corpus, error) {
	for _, rail := range book.GetRails() {
		synonyms = append(slices.Clip(synonyms), append([]string{rail.GetName()}, rail.GetAliases()...))
	}
	for _, tier := range book.GetTiers() {
		synonyms = append(slices.Clip(synonyms), append([]string{tier.GetName()}, tier.GetAliases()...))
	}
	vocabulary, err := newVocabulary(synonyms)
	if err != nil {
		return nil, err
	}
	engine, err := newEngine()
	if err != nil {
		return nil, err
	}
	c := &corpus{vocabulary: vocabulary, engine: engine, frequency: map[string]int{}, bankName: stems(vocabulary.words(book.GetBank()))}
	known := slices.Concat(slices.Concat(vocabulary.synonyms...)...)
	batch := engine.NewBatch()
	for i, passage := range book.GetPassages() {
		title := vocabulary.words(passage.GetTitle())
		words := slices.Concat(title, vocabulary.words(passage.GetText()))
		known = append(known, words...)
		doc := document{passage: passage, stems: map[string]bool{}, title: stems(title)}
		for _, stem := range stems(words) {
			if !doc.stems[stem] {
				doc.stems[stem] = true
				c.frequency[stem]++
			}
		}
		c.documents = append(c.documents, doc)
		if err := batch.Index(strconv.Itoa(i), map[string]string{field: strings.Join(stems(words), " ")}); err != nil {
			return nil, err
		}
	}
	for _, w := range known {
		c.spellings = append(c.spellings, w.text)
	}
	slices.Sort(c.spellings)
	c.spellings = slices.Clone(slices.Compact(c.spellings))
	return c, engine.Batch(batch)
}

const field = "stems"

// newEngine returns an index of text that is already stemmed. It holds only memory, so it needs no closing.
func newEngine() (bleve.Index, error) {
	mapping := bleve.NewIndexMapping()
	if err := mapping.AddCustomAnalyzer(field, map[string]any{"type": custom.Name, "tokenizer": whitespace.Name}); err != nil {
		return nil, err
	}
	mapping.DefaultMapping = bleve.NewDocumentStaticMapping()
	text := bleve.NewTextFieldMapping()
	text.Analyzer, text.Store, text.IncludeTermVectors, text.IncludeInAll, text.DocValues = field, false, false, false, false
	mapping.DefaultMapping.AddFieldMappingsAt(field, text)
	return bleve.NewMemOnly(mapping)
}

// search has the engine rank the passages that share a word with the query, and grades the best of them.
func (c *corpus) search(ctx context.Context, q query) ([]*pb.Hit, error) {
	if len(q) == 0 {
		return nil, nil
	}
	match := bleve.NewMatchQuery(strings.Join(q.stems(), " "))
	match.SetField(field)
	result, err := c.engine.SearchInContext(ctx, bleve.NewSearchRequestOptions(match, maxCandidates, 0, false))
	if err != nil {
		return nil, fmt.Errorf("search the policy documents: %w", err)
	}
	var candidates []candidate
	for _, hit := range result.Hits {
		at, err := strconv.Atoi(hit.ID)
		if err != nil {
			return nil, fmt.Errorf("search the policy documents: %w", err)
		}
		candidates = append(candidates, c.grade(q, &c.documents[at]))
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.coverage, a.coverage), cmp.Compare(b.titleShare, a.titleShare))
	})
	return hitsOf(candidates[:min(len(candidates), maxHits)]), nil
}
