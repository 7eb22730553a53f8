package inquiry

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex"
)

// How strongly a figure claims to be the sum to send, weakest first.
const (
	// aside is a figure that is something else: a balance, a year, an invoice's number.
	aside = iota
	// quoted is a figure of the account or of the last answer, or one that was already sent. It gives way to any other.
	quoted
	// told is of a payment that was made, or of a day gone by. It gives way to one that is being paid.
	told
	plain
	// paid is the object of a verb of paying, or is on its way to someone.
	paid
	// asked is paid in the very clause that asks.
	asked
	// corrected takes the place of a figure just before it: "350, no wait, 3,500".
	corrected
)

const hundred, thousand = 100_00, 1000_00

// weighFigures notes the claim of each figure of the message.
func (r *reading) weighFigures() {
	m := r.whole
	if !m.Says(means.Amount, means.Number, means.Unread) {
		return
	}
	familiar := r.familiarSums()
	for from, clause := range m.Parts(wording.Comma) {
		asking := clause.Has(cue.Whole, cue.Leave) || isQuestion(clause) && clause.Has(cue.Permission)
		for at := from; at < from+len(clause.Words); at++ {
			word := &m.Words[at]
			switch word.Claim = claimOf(m, at); {
			case word.Claim == plain && familiar[centsAt(m, at)] && !m.Is(at+1, means.Today, means.Date, "now", "by"):
				word.Claim = quoted
			case word.Claim == plain && r.isPast(clause):
				word.Claim = told
			case word.Claim == paid && asking:
				word.Claim = asked
			}
		}
	}
}

// isPast reports whether a clause tells of a payment that was made, or of a day gone by, and plans nothing.
func (r *reading) isPast(clause *wording.Message) bool {
	return (r.namesDayGone(clause) || clause.Says(means.Sent, means.Failed, means.Declined, means.Pending, "did", "went", "done")) &&
		!clause.Has(cue.Planning, cue.Whole) && !clause.Says("owe", "due", "invoice", "bill", "quoted")
}

// familiarSums holds the figures of the account and of the last two answers, in cents.
func (r *reading) familiarSums() map[int64]bool {
	const longestAnswer = 2000
	account := r.ev.GetSnapshot().GetAccount()
	sums := map[int64]bool{}
	for _, balance := range []*pb.Money{account.GetAvailable(), account.GetCurrent()} {
		sums[balance.GetCents()], sums[balance.GetCents()/100*100] = true, true
	}
	for _, turn := range r.past.recent[:min(len(r.past.recent), 2)] {
		answer := turn.GetAnswer()
		for _, value := range lex.Values(lex.Tokens(answer[:min(len(answer), longestAnswer)]), r.now) {
			sums[value.Hundredths] = sums[value.Hundredths] || value.Kind == lex.Amount
		}
	}
	sums[0] = false
	return sums
}

func claimOf(m *wording.Message, at int) int {
	word := m.Words[at]
	if word.Named > 0 || word.Text != means.Unread && (word.Value == nil || word.Value.Kind != lex.Amount && word.Value.Kind != lex.Number) {
		return aside
	}
	lead := m.Lead(at)
	goes := m.Joined(at+1) && m.Starts(cue.Going, at+1) && !m.Starts(cue.NotBefore, at+1) || m.After(cue.Billed, lead)
	sent := goes || verbOfPaying(m, lead) >= 0
	switch {
	case isNoSum(m, at, sent), m.Rejected(at), m.In(cue.Credit, at) && !m.Has(cue.Happened, cue.Incident) && !m.Is(at+2, "my", "the"), m.Is(lead-1, "from") && m.Is(at+1, "to") && m.Is(at+2, means.Amount),
		m.Joined(lead) && m.After(cue.NotAfter, lead) && (!goes || m.Is(lead-1, means.Sent, "took", "charged")), (!sent || lead < at) && m.Joined(at+1) && m.Starts(cue.NotBefore, at+1):
		return aside
	case m.Is(lead-1, means.Sent) && !m.Says("if"):
		return quoted
	case m.After(cue.Retracting, lead) && slices.ContainsFunc(m.Words[max(0, lead-shortQuestion):lead], func(w wording.Word) bool { return w.Claim > quoted }):
		return corrected
	case sent:
		return paid
	}
	return plain
}

// verbOfPaying finds one that stands before a word, with at most a payee between: "wire the care home 7,200". It is -1 if none does.
func verbOfPaying(m *wording.Message, at int) int {
	const longestPayee = 5
	for i := at - 1; i >= 0 && at-i <= longestPayee && m.Joined(i+1); i-- {
		switch {
		case m.In(cue.Pays, i):
			return i
		case m.Words[i].Value != nil || m.Is(i, "and", "but", "is", "was", "i", "with", "without", "says"):
			return -1
		}
	}
	return -1
}

// isNoSum reports whether a figure with no sign of money is a count, a year, an hour or the like.
func isNoSum(m *wording.Message, at int, sent bool) bool {
	word := m.Words[at]
	if word.Value == nil || word.Value.Kind == lex.Amount {
		return false
	}
	n, digits := word.Value.Hundredths, !strings.ContainsAny(word.Typed, ",.") && word.Typed[0] <= '9'
	sentByRail := m.Joined(at+1) && sent && n >= 10_00 && namesRail(m.Part(at+1, at+2)) && !m.Part(at+1, min(at+4, len(m.Words))).Says("transfers", "wires", "payments")
	counts := m.Joined(at+1) && (m.Starts(cue.Counted, at+1) && n < hundred && !sentByRail || !sent && isPlural(m, at+1))
	isYear := digits && n >= 1900_00 && n < 2100_00 && !sent && (m.Is(at-1, "from", "in", "since", "year", "during") || m.Joined(at+1) && m.Words[at+1].Unknown)
	return counts || isYear || digits && (word.Typed[0] == '0' || len(word.Typed) > 7 || m.Joined(at) && m.Is(at-1, "invoice", "number", "reference", "ending") || m.Is(at-1, "no") && m.After(cue.NotAfter, at-1)) || n <= 24_00 && m.Is(at-1, "at", "by", "before", "after", "until", "first", means.Last) && m.Joined(at) ||
		word.Text != means.Amount && (word.Text == "one" || len(m.Words) > 1 && (!sent || m.Is(at-1, "do") || n%100 == 0 && m.Joined(at+1) && !m.Starts(cue.Going, at+1)))
}

// isPlural reports whether a word may be what a number counts: "1,200 units".
func isPlural(m *wording.Message, at int) bool {
	word := m.Words[at]
	return word.Named == 0 && word.Concept == word.Text && strings.HasSuffix(word.Text, "s") && !m.In(cue.Grammar, at) && !m.In(cue.Padding, at)
}

// amountAt returns the index of the figure with the best claim to be the sum to send, or -1. Of equals the later wins.
func amountAt(m *wording.Message) int {
	best := -1
	for i := range m.Words {
		if claim := m.Words[i].Claim; claim > aside && (best < 0 || claim >= m.Words[best].Claim) {
			best = i
		}
	}
	return best
}

// centsAt is zero where there is no figure that could be read.
func centsAt(m *wording.Message, at int) int64 {
	if at < 0 || m.Words[at].Value == nil {
		return 0
	}
	return m.Words[at].Value.Hundredths
}
