package search

import (
	"math"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/spelling"
)

const (
	// maxBytes, maxWords and maxContexts bound the work of one search.
	maxBytes    = 500
	maxWords    = 64
	maxContexts = 4
	// Short words lie so close together that a correction would often be another word. Those of five letters or
	// fewer are mended only where the slip brings in no new letter.
	minShuffled = 4
	minSlipped  = 6
	// generalWeight is about that of a word which half of all passages use.
	generalWeight = 1
)

// question is a query, read.
type question struct {
	*pb.Query
	words []word
	// mended says that a slip in the words was corrected.
	mended bool
	// leans says that words were added from an earlier question, so that its vector is of no use.
	leans    bool
	concepts []concept
	// weight is that of all the concepts.
	weight   float64
	products []mention
	// subject is the name of the thing asked for, if the question gives one.
	subject subject
	// hasUnknownTerm says that it has a term of banking, or a coined name, that no passage has.
	hasUnknownTerm bool
	// wantsFigure says that it asks how much or how many, and wantsSteps how to do something.
	wantsFigure, wantsSteps bool
}

// concept is one thing that a question mentions.
type concept struct {
	// ways holds the phrases that say it. The first is the customer's.
	ways []string
	// weight is greatest for what no passage mentions, since that is most likely what the question is about.
	weight  float64
	general bool
	// places says where each document has it, and literal where in the customer's own word.
	places, literal []places
}

func (x *Index) read(query *pb.Query) *question {
	q := &question{Query: query}
	for _, w := range x.firstWords(query.GetText()) {
		mended := x.respell(w)
		q.words, q.mended = append(q.words, mended...), q.mended || mended[0].text != w.text
	}
	q.products = x.products.named(q.words)
	x.readContext(q)
	q.subject, q.wantsFigure, q.wantsSteps = subjectOf(q.words), hasAny(figureOpenings, q.words), hasAny(stepOpenings, q.words)
	for i := range q.words {
		x.addConcept(q, i)
	}
	q.hasUnknownTerm = x.hasUnknownTerm(q)
	return q
}

func (x *Index) firstWords(text string) []word {
	words := x.words(text[:min(len(text), maxBytes)])
	return words[:min(len(words), maxWords)]
}

// readContext takes from the words around a question the product that it leaves unnamed, and what it only points to.
func (x *Index) readContext(q *question) {
	for i, text := range q.GetContext()[:min(len(q.GetContext()), maxContexts)] {
		around := x.firstWords(text)
		if named := x.products.named(around); len(q.products) == 0 {
			q.products = named
		}
		switch own := slices.DeleteFunc(slices.Clone(q.words), func(w word) bool { return !w.says() }); {
		case i > 0 || q.GetStatement() || q.GetIntent() == nil || len(q.GetIntent().GetOrder().GetRails()) > 0:
		case len(own) == 0:
			q.words, q.leans = append(q.words, around...), true // "And on Gold?" asks the same of another product.
		case len(own) <= several && hasAny(pointers, q.words):
			q.words, q.leans = append(q.words, slices.DeleteFunc(around, func(w word) bool { return !inName(w) })...), true
		}
	}
}

// pointers are words by which a short question leans on the one before.
var pointers = openings("it/that/they/them/those/one", "what/how about")

// addConcept skips a word that says nothing, or that the question has already.
// A customer's own amount says nothing of which passage they need, but a draft's figure does.
func (x *Index) addConcept(q *question, at int) {
	w, ways := q.words[at], x.waysToSay(q.words, at)
	switch {
	case w.exact && !q.GetStatement(), w.stem == x.bankName:
		return
	case w.filler:
		// "Up to" says something, though neither of its words does, and "your hours" says whose.
		for found, length := range x.thesaurus.phrasesAt(q.words[at:]) {
			if !slices.ContainsFunc(q.words[at:at+length], word.says) || w.text == "your" || w.text == "you" {
				ways, w.filler = append([]string{found}, x.thesaurus.alike[found]...), false
			}
		}
	}
	if w.filler || slices.ContainsFunc(q.concepts, func(c concept) bool { return c.ways[0] == ways[0] }) {
		return
	}
	c := concept{ways: ways, general: lists().general[w.stem] || x.isStrangeName(q, at), places: make([]places, len(x.documents))}
	c.literal = c.places
	if len(ways) > 1 {
		c.literal = make([]places, len(x.documents))
		for _, p := range x.postings[ways[0]] {
			c.literal[p.document] = p.places
		}
	}
	documents := 0
	for _, way := range ways {
		for _, p := range x.postings[way] {
			if c.places[p.document] == 0 {
				documents++
			}
			c.places[p.document] |= p.places
		}
	}
	if c.weight = x.rarity(documents); c.general {
		c.weight = min(c.weight, generalWeight)
	}
	q.concepts, q.weight = append(q.concepts, c), q.weight+c.weight
}

// isStrangeName reports whether a word is a name that no passage has, such as another bank's, and not the thing asked for.
func (x *Index) isStrangeName(q *question, at int) bool {
	w := q.words[at]
	return w.capital && !w.coined && !w.afterStop && w.says() && x.postings[w.stem] == nil && len(x.thesaurus.alike[w.stem]) == 0 &&
		(at < q.subject.start || at >= q.subject.end) && slices.ContainsFunc(q.words, func(other word) bool { return other.says() && !other.capital })
}

func (x *Index) rarity(documents int) float64 {
	return math.Log(1 + float64(len(x.documents))/(float64(documents)+0.5))
}

// waysToSay gives a word, the synonyms of the longest listed phrase that it is a part of, and its own.
func (x *Index) waysToSay(words []word, at int) []string {
	for start := max(0, at-longestName); start <= at; start++ {
		for found, length := range x.thesaurus.phrasesAt(words[start:]) {
			if start+length > at {
				return slices.Concat([]string{words[at].stem}, x.thesaurus.alike[found], x.thesaurus.alike[words[at].stem])
			}
		}
	}
	return append([]string{words[at].stem}, x.thesaurus.alike[words[at].stem]...)
}

// respell mends a slip, and parts two words that were typed as one.
func (x *Index) respell(typed word) []word {
	if _, known := x.stems[typed.text]; known || !typed.says() || len(typed.text) < minShuffled || x.postings[typed.stem] != nil || lists().general[typed.stem] {
		return []word{typed}
	}
	replace := func(text string) []word {
		words := x.words(text)
		if len(words) == 0 {
			return []word{typed}
		}
		words[0].afterStop = typed.afterStop
		return words
	}
	first, _ := slices.BinarySearch(x.spellings, typed.text[:1])
	for _, right := range x.spellings[first:] {
		if right[0] != typed.text[0] {
			break
		}
		if len(right) >= minShuffled && spelling.Shuffled(right, typed.text) || len(right) >= minSlipped && spelling.OneSlip(right, typed.text) {
			return replace(right)
		}
		if rest, ok := strings.CutPrefix(typed.text, right); ok && len(right) >= minSlipped-1 && len(rest) >= minShuffled-1 {
			if _, known := slices.BinarySearch(x.spellings, rest); known {
				return replace(right + " " + rest)
			}
		}
	}
	return []word{typed}
}

// text gives the words that were searched for.
func (q *question) text() string {
	var texts []string
	for _, w := range q.words {
		if w.says() {
			texts = append(texts, w.text)
		}
	}
	return strings.Join(texts, " ")
}
