package search

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/character"
	bleve "github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/upsidedown"
	"github.com/blevesearch/bleve/v2/index/upsidedown/store/gtreap"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/collector"
	"github.com/blevesearch/bleve/v2/search/searcher"
	index "github.com/blevesearch/bleve_index_api"
)

const field = "stems"

// engine is bleve's in-memory index, which ranks by TF-IDF. It is put together from its parts because bleve's
// root package links the on-disk index too, whose init costs every start of the binary several milliseconds.
// It holds only memory, so it needs no closing.
type engine struct{ index index.Index }

// newEngine indexes texts, each given as its stems.
func newEngine(texts [][]string) (*engine, error) {
	queue := index.NewAnalysisQueue(1)
	defer queue.Close()
	store, err := upsidedown.NewUpsideDownCouch(gtreap.Name, map[string]any{"path": ""}, queue)
	if err != nil {
		return nil, err
	}
	if err := store.Open(); err != nil {
		return nil, err
	}
	atSpaces := &analysis.DefaultAnalyzer{Tokenizer: character.NewCharacterTokenizer(func(r rune) bool { return r != ' ' })}
	batch := index.NewBatch()
	for i, stems := range texts {
		doc := bleve.NewDocument(strconv.Itoa(i))
		doc.AddField(bleve.NewTextFieldCustom(field, nil, []byte(strings.Join(stems, " ")), index.IndexField, atSpaces))
		batch.Update(doc)
	}
	return &engine{store}, store.Batch(batch)
}

// rank returns the positions of the texts that best match any of the stems, best first.
func (e *engine) rank(ctx context.Context, stems []string, most int) (positions []int, err error) {
	reader, err := e.index.Reader()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	matches, err := searcher.NewMultiTermSearcher(ctx, reader, stems, field, 1, search.SearcherOptions{}, false)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, matches.Close()) }()
	top := collector.NewTopNCollector(most, 0, search.SortOrder{&search.SortScore{Desc: true}})
	if err := top.Collect(ctx, matches, reader); err != nil {
		return nil, err
	}
	for _, hit := range top.Results() {
		position, err := strconv.Atoi(hit.ID)
		if err != nil {
			return nil, err
		}
		positions = append(positions, position)
	}
	return positions, nil
}
