package search

import (
	"maps"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// corpus is the passages of a rulebook, indexed.
type corpus struct {
	vocabulary *vocabulary
	engine     *engine
	documents  []document
	// used holds the stems of all the passages.
	used stemSet
	// spellings holds the words to which a slip may be corrected, sorted.
	spellings []string
	// bankName is the first word of the bank's own name, which a question may mention to no effect.
	bankName []word
}

type document struct {
	passage *pb.Passage
	title   []string
	// whole holds the stems of the passage, and sentences those of each sentence with the title.
	whole     stemSet
	sentences []stemSet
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
	c := &corpus{vocabulary: vocabulary, used: stemSet{}}
	if name := vocabulary.words(book.GetBank()); len(name) > 0 {
		c.bankName = name[:1]
	}
	known := slices.Concat(slices.Concat(vocabulary.synonyms...)...)
	var texts [][]string
	for _, passage := range book.GetPassages() {
		title := vocabulary.words(passage.GetTitle())
		doc := document{passage: passage, title: stems(title)}
		words := slices.Clone(title)
		for sentence := range strings.SplitAfterSeq(passage.GetText(), ". ") {
			said := vocabulary.words(sentence)
			words = append(words, said...)
			doc.sentences = append(doc.sentences, newStemSet(slices.Concat(title, said)))
		}
		doc.whole = newStemSet(words)
		known, texts = append(known, words...), append(texts, stems(words))
		maps.Copy(c.used, doc.whole)
		c.documents = append(c.documents, doc)
	}
	for _, w := range known {
		c.spellings = append(c.spellings, w.text)
	}
	slices.Sort(c.spellings)
	c.spellings = slices.Clone(slices.Compact(c.spellings))
	c.engine, err = newEngine(texts)
	return c, err
}
