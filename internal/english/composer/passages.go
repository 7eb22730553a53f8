package composer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// roomForPassages is the number of words within which a second passage is added to the first.
const roomForPassages = 110

// filter chooses among the sentences of a passage, which it sees in order. Nil takes them all.
type filter func(sentence string) bool

// copySection copies whole sentences of a policy section, and reports whether there were any.
func (a *answer) copySection(section string, keep filter) bool {
	before := len(a.lines)
	for _, sentence := range lex.Sentences(evidence.Passage(a.book, section).GetText()) {
		if keep == nil || keep(sentence) {
			a.copy(sentence, cite(section))
		}
	}
	return len(a.lines) > before
}

// copyAnywhere is copySection for the whole policy.
func (a *answer) copyAnywhere(keep filter) {
	for _, passage := range a.book.GetPassages() {
		a.copySection(passage.GetSection(), keep)
	}
}

// fromPassages answers from the passages that were found for an intent, and never from one that was not graded relevant.
func (a *answer) fromPassages(intent *pb.Intent) {
	before := len(a.lines)
	for _, id := range intent.GetPassages() {
		passage := evidence.Found(a.ev, id)
		switch from := len(a.lines); {
		case passage.GetStaffOnly() && (a.inq.GetAudience() != pb.Audience_AUDIENCE_AGENT || a.inq.GetDraftsReply()):
		case a.mayBeBeyond(intent) && (a.statesRules(passage) || a.strays(intent, passage) || a.bringsUpFault(passage)):
		case a.toldAndBeside(passage):
		case from == before:
			a.excerpt(passage)
		// In a help centre the next best is often the answer. It is given whole or not at all.
		case passage.GetArticle() != "" && wordsOf(a.lines[before:])+len(strings.Fields(strings.Join(passage.GetExcerpt(), " "))) <= roomForPassages:
			a.extras(func() { a.excerpt(passage) })
		}
	}
	switch {
	case len(a.lines) > before:
	case !a.mayBeBeyond(intent):
		a.leaveOpen("no_passage")
	default:
		a.beyond(intent)
	}
}

// toldAndBeside reports whether a passage was in the last answer, and is silent on the transfers that are now asked about.
func (a *answer) toldAndBeside(passage *pb.Passage) bool {
	ofTransfers := func(text string) bool {
		return mentions(text, "send", "sending", "transfer", "transfers", "wire", "wires", "ach", "pay", "payments")
	}
	told := func(sentence string) bool { return strings.Contains(a.lastTurn().GetAnswer(), sentence) }
	return ofTransfers(a.inq.GetText()) && !ofTransfers(strings.Join(passage.GetExcerpt(), " ")) && slices.ContainsFunc(passage.GetExcerpt(), told)
}

// excerpt copies the sentences that the search chose, in their passage's order. All but the nearest give way to the word limit.
// An article's follow its title, since they may be true only of the product that it names.
func (a *answer) excerpt(passage *pb.Passage) {
	chosen, id := passage.GetExcerpt(), evidence.PassageID(passage)
	if passage.GetArticle() == "" {
		if passage.GetSection() == a.book.GetGeneralSections().GetUsage() && mentions(a.inq.GetText(), "incoming", "receive", "received", "receiving", "deposits") {
			a.remark("incoming_not_counted")
			return
		}
		for _, sentence := range lex.Sentences(passage.GetText()) {
			if rank := slices.Index(chosen, sentence); rank >= 0 {
				a.copy(sentence, id).extraUnless(rank == 0)
			}
		}
		if passage.GetSection() == a.book.GetGeneralSections().GetUsage() {
			a.onlySomeRails(a.limitsAsked(&pb.Intent{Text: a.inq.GetText()}, a.ownTier(), a.book.GetRails()))
		}
		return
	}
	lines := slices.DeleteFunc(strings.Split(passage.GetText(), "\n"), func(text string) bool {
		return !slices.Contains(chosen, text) || slices.ContainsFunc(a.lines, func(l *line) bool { return l.text == text })
	})
	if len(lines) > 0 {
		a.say("from_article", values{"title": evidence.Heading(passage)}, id)
	}
	for _, text := range lines {
		a.add(text, id).extraUnless(text == chosen[0])
	}
}

func wordsOf(lines []*line) (words int) {
	for _, l := range lines {
		words += len(strings.Fields(l.text))
	}
	return words
}

// exceptions tells of what the documents say against the answer so far, and the rules lack.
func (a *answer) exceptions() {
	cites := func(id string) bool {
		return slices.ContainsFunc(a.lines, func(l *line) bool { return slices.Contains(l.cites, id) })
	}
	bearing := decide.Exceptions(a.inq, a.ev)
	for _, plan := range a.ev.GetPlans() {
		for _, step := range plan.GetSteps() {
			if cites(evidence.PlanID) {
				bearing = append(bearing, decide.ExceptionsTo(a.ev, step.GetOrder(), decide.Best(step))...)
			}
		}
	}
	for _, e := range a.book.GetExceptions() {
		if e.GetOverturns() == pb.Decision_DECISION_UNSPECIFIED && cites(cite(e.GetSection())) && lists.Admits(e.GetTiers(), a.ev.GetSnapshot().GetTier()) {
			bearing = append(bearing, e)
		}
	}
	for _, e := range bearing {
		if !slices.ContainsFunc(a.lines, func(l *line) bool { return l.text == e.GetSentence() && !l.extra }) {
			a.remark("exception").required = true
			a.copy(e.GetSentence(), cite(e.GetSection())).required = true
		}
	}
}

// terms returns the terms of a kind that bear on a rail, or on any when it is nil.
func (a *answer) terms(kind pb.TermKind, rail *pb.Rail) []*pb.Term {
	return slices.DeleteFunc(evidence.Terms(a.book, kind, a.tierAsked()), func(term *pb.Term) bool {
		return rail != nil && !lists.Admits(term.GetRails(), rail.GetId())
	})
}

// tierAsked is the one tier that the message names, or else the customer's.
func (a *answer) tierAsked() string {
	for _, intent := range a.inq.GetIntents() {
		if len(intent.GetTiers()) == 1 {
			return intent.GetTiers()[0]
		}
	}
	return a.ownTier()
}

// copyTerms copies the sentences that state the figures of the rails' terms of a kind.
// A figure that the passage words in some other way brings the whole passage.
func (a *answer) copyTerms(kind pb.TermKind, rails []*pb.Rail) bool {
	said := false
	for _, term := range a.terms(kind, nil) {
		if !slices.ContainsFunc(rails, func(rail *pb.Rail) bool { return lists.Admits(term.GetRails(), rail.GetId()) }) {
			continue
		}
		figure := strconv.Itoa(int(term.GetPeriod().GetMax()))
		if term.GetAmount() != nil {
			figure = money.Format(term.GetAmount())
		} else if term.GetPeriod() == nil {
			figure = money.FormatPercent(term.GetBasisPoints())
		}
		states := func(sentence string) bool { return strings.Contains(sentence, figure) }
		said = a.copySection(term.GetSection(), states) || a.copySection(term.GetSection(), nil) || said
	}
	return said
}

// aboutTiers keeps what a passage says of those tiers or of none.
func (a *answer) aboutTiers(ids ...string) filter {
	return func(sentence string) bool {
		subjects := a.tiersIn(sentence)
		return len(ids) == 0 || ids[0] == "" || len(subjects) == 0 ||
			slices.ContainsFunc(subjects, func(id string) bool { return slices.Contains(ids, id) })
	}
}

func (a *answer) aboutNoTier(sentence string) bool { return len(a.tiersIn(sentence)) == 0 }

// tiersIn returns the tiers that a sentence is about: those of an opening such as "On the Gold tier,", or else all that it names.
func (a *answer) tiersIn(sentence string) []string {
	named := func(text string) (ids []string) {
		for _, tier := range a.book.GetTiers() {
			if strings.Contains(strings.ReplaceAll(text, "Business day", ""), tier.GetName()) {
				ids = append(ids, tier.GetId())
			}
		}
		return ids
	}
	opening, _, _ := strings.Cut(sentence, ",")
	if ids := named(opening); len(ids) > 0 && !strings.ContainsFunc(opening, unicode.IsDigit) {
		return ids
	}
	return named(sentence)
}

func mentionsFee(sentence string) bool {
	return mentions(sentence, "fee", "fees", "free", "cost", "costs")
}

func mentions(sentence string, words ...string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(sentence), notLetter),
		func(word string) bool { return slices.Contains(words, word) })
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

func (a *answer) exchangeRate(intent *pb.Intent) {
	said := false
	for _, term := range a.terms(pb.TermKind_TERM_KIND_EXCHANGE_MARGIN, nil) {
		said = a.copySection(term.GetSection(), nil) || said
	}
	if !said {
		a.fromPassages(intent)
	}
}
