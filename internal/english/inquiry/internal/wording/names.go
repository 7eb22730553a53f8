package wording

import (
	"slices"
	"strings"

	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/lex"
)

const (
	// longestName and longestSlot bound a name and the place that it may fill, in words.
	longestName = 10
	longestSlot = 20
	// mostNames bounds the names of one message.
	mostNames = 7
)

// span is Words[from:to].
type span struct{ from, to int }

// surelyNamed is the likelihood of a name that the evidence holds.
const surelyNamed = 4

// Names yields the bounds of each run of words that may name a payee.
func (m *Message) Names(yield func(from, to int) bool) {
	for from, to := 0, 1; from < len(m.Words); from, to = to, to+1 {
		for m.Words[from].Named > 0 && to < len(m.Words) && m.Words[to].Named > 0 {
			to++
		}
		if m.Words[from].Named > 0 && !yield(from, to) {
			return
		}
	}
}

// PayeeAt returns the bounds of the likeliest name that is not rejected. They are equal when there is none.
func (m *Message) PayeeAt() (from, to int) {
	best := 0
	for start, end := range m.Names {
		if m.Words[start].Named > best && !m.Rejected(start) {
			from, to, best = start, end, m.Words[start].Named
		}
	}
	return from, to
}

// Payee returns the name of whoever is to be paid, as it was typed, or "".
func (m *Message) Payee() string { return m.Typed(m.PayeeAt()) }

// OtherNames returns the other runs of words that may be a payee's name. Where a name starts and
// ends cannot be known from lower-case text, so tight and loose readings of each are given.
func (m *Message) OtherNames() (names []string) {
	payee := m.Payee()
	var readings []span
	for i, word := range m.Words {
		paid := m.Is(i-1, "pay") || m.Is(i-1, "to") && m.Is(i-2, means.Amount)
		if paid && word.Value == nil && !m.endsSlot(i) && !m.Starts(cue.Determiner, i) {
			if s := m.slot(span{i, i + 1}); s.to-s.from > 1 {
				readings = append(readings, s)
			}
		}
	}
	for _, tight := range m.runs() {
		readings = append(readings, m.slot(tight), tight, m.widen(tight, false), m.widen(tight, true))
	}
	for _, s := range readings {
		// One stray word would match too many ships and aliases on a real list.
		plausible := s.to-s.from > 1 || m.Words[s.from].Capital || m.introduced(s.from)
		if name := m.Typed(s.from, s.to); plausible && len(names) < mostNames && name != payee && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// markNames marks each run that stands where a payee does, or else the one that is likeliest to be a name.
func (m *Message) markNames() {
	found := false
	for _, run := range m.runs() {
		likelihood := m.likelihood(run)
		for _, word := range m.Words[run.from:run.to] {
			likelihood = max(likelihood, word.Named)
		}
		for i := run.from; i < run.to && (likelihood > 1 || !found); i++ {
			m.Words[i].Named = likelihood
		}
		found = found || likelihood > 0
	}
}

func (m *Message) likelihood(run span) int {
	first := m.Words[run.from]
	company := run.to-run.from > 1 && m.In(cue.Company, run.to-1)
	mended := first.Unknown && first.Text != first.Typed && run.to-run.from == 1
	switch {
	case m.Is(run.from-1, "in"), m.Is(run.to, "account") && first.Named == 0 && m.Is(run.from-1, "is", "my", "his", "her", "their", "a"):
		return 0
	case first.Unknown && (m.Rejected(run.from) || m.Is(run.from-1, "and", "or") && run.from > 1 && m.Words[run.from-2].Named > 1 && !mended):
		return 2
	case first.Capital && m.introduced(run.from), company && !m.Is(run.from-1, "a", "an", "my"):
		return 3
	case m.After(cue.Determiner, run.from), mended && !m.Is(run.from-1, "to"):
		return 0
	case m.Is(run.from-1, "to") && !m.Is(run.from-2, means.Want, "how", "have", means.Can), m.Is(run.from-1, means.Send, means.Sent, means.Wire, means.ACH, "named", "called"):
		return 2
	case m.Is(run.from-1, means.Someone, means.Payee) && first.Pause < Stop && run.to-run.from > 1, m.Is(run.from-2, means.Payee, "name") && m.Is(run.from-1, "is"):
		return 1
	case run.from == 0 && m.Is(run.to, "needs", "wants"), first.Capital && run.to-run.from > 1:
		return 1
	}
	return 0
}

func (m *Message) introduced(at int) bool { return at == 0 || m.After(cue.Naming, at) }

// runs returns each run of words that could be a name and that has an unknown word, a capital or a company's suffix.
func (m *Message) runs() (runs []span) {
	for from := 0; from < len(m.Words); from++ {
		if !m.startsName(from) {
			continue
		}
		to, telling := from+1, m.Words[from].Unknown || m.Words[from].Capital
		for ; to < len(m.Words) && to-from < longestName && m.continuesName(to); to++ {
			telling = telling || m.Words[to].Unknown || m.Words[to].Capital || m.In(cue.Company, to)
		}
		if telling {
			runs = append(runs, span{from, to})
		}
		from = to - 1
	}
	return runs
}

func (m *Message) startsName(at int) bool {
	word := m.Words[at]
	if word.Mention != nil {
		// "Houston Plumbing", "Sydney Brown".
		next := at + 1
		return next < len(m.Words) && m.Words[next].Pause == 0 && !m.Is(at-1, "in") &&
			(m.In(cue.Company, next) && !word.Mention.Demonym || word.Capital && m.Words[next].Capital && m.nameable(next))
	}
	return m.nameable(at) || word.Capital && m.Is(at-1, "to", means.Send) && m.capitalAt(at+1) && m.nameable(at+1) && word.Value == nil
}

func (m *Message) continuesName(at int) bool {
	word, before := m.Words[at], m.Words[at-1]
	switch {
	case word.Pause == QuestionMark:
		return false
	case word.Value != nil:
		// "To Forever 21" and "to Vendor 12 Supply", but not "send Bob 21".
		small := word.Value.Kind == lex.Number && word.Value.Hundredths < 100_00 && word.Typed[0] <= '9' && word.Pause == 0
		return small && before.Capital && (m.Is(at-2, "to") || m.capitalAt(at+1) && m.nameable(at+1))
	case word.Pause == Stop:
		// Only an initial or a short form such as "Co." leaves the name open.
		return len(before.Typed) <= 3 && (m.In(cue.Company, at) || len(before.Typed) == 1 && m.nameable(at))
	case word.Pause == Comma:
		return m.In(cue.Company, at) || m.nameable(at) && word.Capital && before.Capital
	case before.Capital && !word.Capital && !word.Unknown && word.Mention == nil && !m.Is(at, "and", "of", "for", "the"):
		return m.In(cue.Company, at)
	case word.Mention != nil:
		return m.In(cue.Company, at+1) || word.Capital && m.capitalAt(at+1) && m.nameable(at+1)
	case m.Is(at, "and", "of", "for", "the"):
		return before.Capital && m.capitalAt(at+1) && m.nameable(at+1) || word.Typed == "&"
	}
	return m.nameable(at) || m.In(cue.Company, at) || word.Capital && before.Capital && !m.Is(at, means.Can, means.Wire, means.ACH, means.Today)
}

// nameable reports whether a word has no other job in the message.
func (m *Message) nameable(at int) bool {
	if at >= len(m.Words) {
		return false
	}
	word := m.Words[at]
	masked := len(word.Typed) > 2 && strings.Trim(word.Typed, "x") == ""
	if word.Value != nil || word.Mention != nil || masked {
		return false
	}
	return word.Unknown && word.Capital && len(word.Typed) < 7 || word.Concept == word.Text && !m.In(cue.Grammar, at)
}

func (m *Message) capitalAt(at int) bool {
	return at < len(m.Words) && m.Words[at].Capital && m.Words[at].Pause == 0
}

// widen takes in the neighbours that a name might own: "global" in "global relief fund", and with
// places, "iran" in "bank melli iran".
func (m *Message) widen(s span, withPlaces bool) span {
	owned := func(at int) bool {
		switch {
		case at < 0 || at >= len(m.Words) || m.Words[at].Value != nil || s.to-s.from >= longestName:
			return false
		case m.Words[at].Mention != nil:
			return withPlaces
		case m.Words[at].Unknown, m.In(cue.Joining, at), withPlaces && m.Is(at, "and", "for") && m.nameable(at+1):
			return true
		}
		return !m.In(cue.Grammar, at) && !m.Is(at, means.Send, means.Sent, means.Wire, means.ACH, means.Transfer, means.Can, means.Someone, means.Payee, means.Want)
	}
	for m.Words[s.from].Pause < Stop && owned(s.from-1) {
		s.from--
	}
	for owned(s.to) && m.Words[s.to].Pause < QuestionMark {
		s.to++
	}
	return s
}

// slot returns all that stands where a payee does around a run: from the "to" or "pay" before it up
// to the next thing that the sentence says of the transfer. It keeps a name made of ordinary words whole.
func (m *Message) slot(run span) span {
	s := run
	for s.from > 0 && !m.Is(s.from-1, "to", means.Send, means.Wire, means.ACH) {
		if s.from--; m.endsSlot(s.from) || s.to-s.from > longestSlot {
			return run
		}
	}
	for s.to < len(m.Words) && !m.endsSlot(s.to) && s.to-s.from < longestSlot {
		s.to++
	}
	return s
}

func (m *Message) endsSlot(at int) bool {
	word := m.Words[at]
	return word.Pause == QuestionMark || word.Value != nil && word.Value.Kind != lex.Number ||
		m.Is(at, "i", "my", "can", "could", "needs", "wants", "please", "now", "is", "via", "okay", means.Wire, means.ACH, means.Instant) && word.Typed != "'s" ||
		m.Is(at, "in") && m.Is(at+1, means.Place) || m.Is(at, "by", "for") && m.Is(at+1, means.Wire, means.ACH, means.Instant, means.Standard, means.Domestic, means.International, means.Amount) ||
		m.Is(at, "by", "on", "before", "at") && (m.Is(at-1, means.Place) || at+1 < len(m.Words) && m.Words[at+1].Value != nil)
}
