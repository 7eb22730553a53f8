package wording

import (
	"iter"
	"math/big"
	"slices"

	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
)

// Pause is the punctuation before a word.
type Pause uint8

// The pauses, weakest first.
const (
	Comma Pause = iota + 1
	Stop
	QuestionMark
)

// Word is one word of a message, or one value.
type Word struct {
	// Text is spelled out and mended, or is a placeholder such as means.Amount.
	Text string
	// Concept is means.Send for every word that means sending, and otherwise Text.
	Concept string
	// Typed is in lower case but not mended.
	Typed string
	// Start and End are byte offsets into the whole message.
	Start, End int
	Pause      Pause
	// Unknown marks a word that no list or example has, even if it could be mended.
	Unknown bool
	// Capital marks a capital letter that the start of a sentence does not explain.
	Capital bool
	// Named says how likely the word is to be part of a payee's name; zero for any other word.
	Named   int
	Value   *lex.Value
	Mention *places.Mention
	// Known is set on the first word of something that the evidence names.
	Known *known.Name
	// Day is set on a date, and on the first word of one such as "next week".
	Day *lex.Value
	// Claim and Used are the reader's notes: how strongly a figure claims to be the sum to send, and that a word gave a detail.
	Claim int
	Used  bool
	// The cues of which a phrase starts at the word, covers it, and ends just before it.
	starts, within, after big.Int
}

// Message is a customer's message, or one part of it. Its parts share its words.
type Message struct {
	Words []Word
	// Question says that a question mark ends it.
	Question bool
	lexicon  *Lexicon
	whole    string
	cues     big.Int
	said     map[string]bool
}

// holds looks for a cue in a set that has a bit for each.
func (m *Message) holds(set *big.Int, c cue.Cue) bool {
	return set.Sign() != 0 && set.Bit(m.lexicon.bits[c]) == 1
}

func (m *Message) findCues() {
	for at, word := range m.Words {
		m.match(at, m.lexicon.phrases[word.Text])
		if word.Concept != word.Text {
			m.match(at, m.lexicon.phrases[word.Concept])
		}
	}
	m.index()
}

func (m *Message) match(at int, phrases []phrase) {
	for _, p := range phrases {
		end := at + 1
		for end-at < len(p.words) && m.Joined(end) && (p.words[end-at] == "*" || m.Is(end, p.words[end-at])) {
			end++
		}
		if end-at < len(p.words) {
			continue
		}
		m.Words[at].starts.SetBit(&m.Words[at].starts, p.bit, 1)
		for i := at; i < end; i++ {
			m.Words[i].within.SetBit(&m.Words[i].within, p.bit, 1)
		}
		if end < len(m.Words) {
			m.Words[end].after.SetBit(&m.Words[end].after, p.bit, 1)
		}
	}
}

// index keeps every question about the whole message from going through its words again.
func (m *Message) index() {
	m.said = make(map[string]bool, min(2*len(m.Words), 64))
	for i := range m.Words {
		m.cues.Or(&m.cues, &m.Words[i].starts)
		m.said[m.Words[i].Text], m.said[m.Words[i].Concept] = true, true
	}
}

// Part returns Words[from:to] as a message of its own.
func (m *Message) Part(from, to int) *Message {
	if from == 0 && to == len(m.Words) {
		return m
	}
	part := &Message{Words: m.Words[from:to], lexicon: m.lexicon, whole: m.whole, Question: m.Question}
	if to < len(m.Words) {
		part.Question = m.Words[to].Pause == QuestionMark
	}
	part.index()
	return part
}

// Parts yields the sentences, or with Comma the clauses, and where each starts.
func (m *Message) Parts(least Pause) iter.Seq2[int, *Message] {
	return func(yield func(int, *Message) bool) {
		for from, to := 0, 1; to <= len(m.Words); to++ {
			if to < len(m.Words) && (m.Words[to].Named > 0 && m.Words[to-1].Named > 0 || m.Words[to].Pause < least && (least > Comma || !m.Is(to, "but", "so"))) {
				continue
			}
			if !yield(from, m.Part(from, to)) {
				return
			}
			from = to
		}
	}
}

// Typed returns Words[from:to] as the customer wrote them.
func (m *Message) Typed(from, to int) string {
	if from >= to {
		return ""
	}
	return m.whole[m.Words[from].Start:m.Words[to-1].End]
}

// Is reports whether there is a word at that index, and it is one of these words or concepts.
func (m *Message) Is(at int, words ...string) bool {
	return at >= 0 && at < len(m.Words) && (slices.Contains(words, m.Words[at].Text) || slices.Contains(words, m.Words[at].Concept))
}

// Joined reports whether there is a word at that index, with no pause before it.
func (m *Message) Joined(at int) bool { return at > 0 && at < len(m.Words) && m.Words[at].Pause == 0 }

// Says reports whether the message has any of these words or concepts.
func (m *Message) Says(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return m.said[word] })
}

// Has reports whether the message has a phrase of any of these cues.
func (m *Message) Has(cues ...cue.Cue) bool {
	return slices.ContainsFunc(cues, func(c cue.Cue) bool { return m.holds(&m.cues, c) })
}

// Starts reports whether a phrase of that cue starts at a word.
func (m *Message) Starts(c cue.Cue, at int) bool {
	return at >= 0 && at < len(m.Words) && m.holds(&m.Words[at].starts, c)
}

// After reports whether a word comes straight after a phrase of that cue.
func (m *Message) After(c cue.Cue, at int) bool {
	return at >= 0 && at < len(m.Words) && m.holds(&m.Words[at].after, c)
}

// In reports whether a word is part of a phrase of that cue.
func (m *Message) In(c cue.Cue, at int) bool {
	return at >= 0 && at < len(m.Words) && m.holds(&m.Words[at].within, c)
}

// Lead returns where the small words before a word start: the "the" of "to the UK", the "about" of "about $5".
func (m *Message) Lead(at int) int {
	const most = 3
	lead := at
	for at-lead < most && m.Joined(lead) && m.In(cue.Vague, lead-1) {
		lead--
	}
	return lead
}

// Any reports whether the word at any index passes a test.
func (m *Message) Any(test func(at int) bool) bool {
	for i := range m.Words {
		if test(i) {
			return true
		}
	}
	return false
}

// Affirms reports whether the message has a cue that it does not reject, as "not urgent" does.
func (m *Message) Affirms(c cue.Cue) bool {
	return m.Any(func(i int) bool { return m.Starts(c, i) && !m.Rejected(i) })
}

// Rejected reports whether a word is what the customer does not mean: "not Friday", "instead of the $500".
func (m *Message) Rejected(at int) bool {
	lead := m.Lead(at)
	return m.Joined(lead) && m.After(cue.Rejecting, lead) && !m.Is(lead-2, "why", "can", "could") || m.Joined(at) && m.After(cue.Rejecting, at) && lead < at
}
