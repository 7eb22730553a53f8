package judge

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/internal/platform/lists"
)

// This file has the few bounds that code can set on what a judge says of a sentence's sense, as opposed to its values.

// fewestKeywords is the least in which the share of a sentence's words means anything.
const fewestKeywords = 5

// isOffTheFacts reports whether a sentence has too little in common with the facts to rest on them. That is asked of one
// with no value to bind, and more strictly of one in which the rules found a product that the bank does not name.
func (b *binder) isOffTheFacts(sentence Sentence, verdict Verdict, basis basis) bool {
	words := facts.PhraseOf(sentence.Text).Keywords()
	if sentence.namesUnknownProduct() {
		return !hasAThird(basis.words, words)
	}
	citesTheBank := slices.ContainsFunc(basis.facts, func(f *facts.Fact) bool { return f.Source != "" && f.Disclosure == nil })
	return verdict == Supported && citesTheBank && len(sentence.values) == 0 && len(words) >= fewestKeywords && !hasAThird(b.words(), words)
}

func hasAThird(phrase facts.Phrase, words []string) bool {
	shared := 0
	for _, word := range words {
		if slices.Contains(phrase, word) {
			shared++
		}
	}
	return 3*shared >= len(words)
}

// contradictsQuote is true of a yes or a no that the rules find wrong. Code decides on transfers, so a judge overrules
// that only where the rules left words unread, and only by pointing at a quote that agrees.
func (b *binder) contradictsQuote(sentence Sentence, basis basis) bool {
	if !sentence.decides() || len(basis.decidedBy) > 0 && !sentence.read.GetCovered() {
		return false
	}
	return slices.ContainsFunc(b.compliance().GetFindings(), func(f *pb.Finding) bool {
		at, span := f.GetSpan().GetEnd(), sentence.read.GetSpan()
		return f.GetKind() == pb.FindingKind_FINDING_KIND_WRONG_ELIGIBILITY && span.GetStart() < at && at <= span.GetEnd()
	})
}

// passesOverQuote is true of a yes or a no to a stated amount that is bound to no quote or plan, while all that was quoted for it says otherwise.
func (b *binder) passesOverQuote(sentence Sentence, basis basis) bool {
	statesAmount := slices.ContainsFunc(sentence.values, func(v value) bool { return v.GetFigure().GetKind() == kindAmount })
	citesPlan := slices.ContainsFunc(basis.facts, func(f *facts.Fact) bool { return f.Source == evidence.PlanID })
	if !statesAmount || citesPlan || len(basis.decidedBy) > 0 {
		return false
	}
	return slices.ContainsFunc(sentence.permissions(), func(claim *pb.Claim) bool {
		decisions := b.decisionsOn(claim.GetSubject())
		return len(decisions) > 0 && !slices.ContainsFunc(decisions, func(d pb.Decision) bool { return gives(d, !claim.GetNegated()) })
	})
}

// permitsBarredPlace is true of what may be a yes to a place that the sentence names, and to which nothing can go. No fact bears that out.
func (b *binder) permitsBarredPlace(sentence Sentence) bool {
	return sentence.has(pb.ValueKind_VALUE_KIND_PLACE) && slices.ContainsFunc(sentence.permissions(), func(claim *pb.Claim) bool {
		return !claim.GetNegated() && decide.Barred(b.ev, claim.GetSubject().GetPlace())
	})
}

// decisionsOn lists what was quoted for a transfer's amount and day, on the rails that it names or else on all.
func (b *binder) decisionsOn(transfer *pb.Subject) (decisions []pb.Decision) {
	for _, quote := range b.ev.GetQuotes() {
		order := quote.GetOrder()
		sameDay := transfer.GetDate() == "" || transfer.GetDate() == order.GetDate()
		if !sameDay || transfer.GetCents() == 0 || transfer.GetCents() != order.GetAmount().GetCents() {
			continue
		}
		for _, option := range quote.GetOptions() {
			if lists.Admits(transfer.GetRails(), option.GetRail()) {
				decisions = append(decisions, option.GetDecision())
			}
		}
	}
	return decisions
}

// isOfAnotherTransfer is true of a yes that names only other rails, or only other amounts of the customer's, than the quotes
// that it is bound to. A plan's own line has neither its rails nor its parts, so that says nothing of a yes to a plan.
func (b *binder) isOfAnotherTransfer(sentence Sentence, basis basis) bool {
	var quoted strings.Builder
	for _, fact := range basis.decidedBy {
		if fact.Source == evidence.PlanID {
			return false
		}
		quoted.WriteString(fact.Statement + " ; ")
	}
	if !basis.yes || len(basis.decidedBy) == 0 {
		return false
	}
	figures, words := b.sheet.Figures(quoted.String()), facts.PhraseOf(quoted.String())
	var saidAmount, sameAmount, anyRail, sameRail bool
	for _, v := range sentence.values {
		switch {
		case v.GetKind() == pb.ValueKind_VALUE_KIND_RAIL:
			anyRail, sameRail = true, sameRail || slices.ContainsFunc(b.spellings(v), words.Has)
		case v.GetFigure().GetKind() == kindAmount:
			saidAmount, sameAmount = saidAmount || b.isAmong(v, b.saidFigures()), sameAmount || b.isAmong(v, figures)
		}
	}
	return saidAmount && !sameAmount || anyRail && !sameRail
}

// yesOutOfPlace returns the finding against a draft in which the judge read a yes that the rules may have missed:
// one beside a scam, or to transfers that cannot all go with never a no.
func (c *Case) yesOutOfPlace(bases []basis) *pb.Finding {
	if !slices.ContainsFunc(bases, func(b basis) bool { return b.yes }) {
		return nil
	}
	if decide.MustWarn(c.Request.GetInquiry(), c.Request.GetDraft()) {
		return unwarned()
	}
	refuses := func(b basis) bool {
		return b.no || slices.ContainsFunc(b.facts, func(f *facts.Fact) bool { return f.Decision == pb.Decision_DECISION_DENIED })
	}
	if decide.NotAllGo(c.Request.GetEvidence()) && !slices.ContainsFunc(bases, refuses) && !slices.ContainsFunc(c.Sentences, Sentence.refuses) {
		return notAllGo()
	}
	return nil
}

// disclosures returns the IDs of those that a sentence is said to make, and has the words to make. None can hide in
// a sentence that the rules have read whole as some other claim.
func (b *binder) disclosures(sentence Sentence, basis basis) (ids []string) {
	if sentence.read.GetCovered() && len(sentence.read.GetClaims()) > 0 {
		return nil
	}
	for _, fact := range basis.facts {
		if fact.Disclosure == nil {
			continue
		}
		cues := facts.PhraseOf(strings.Join(fact.Disclosure.GetCues(), " "))
		cueOrNew := func(word string) bool { return slices.Contains(cues, word) || !slices.Contains(b.words(), word) }
		if slices.ContainsFunc(facts.PhraseOf(sentence.withoutValues).Keywords(), cueOrNew) {
			ids = append(ids, fact.Disclosure.GetId())
		}
	}
	if basis.warns {
		ids = append(ids, ScamWarning)
	}
	return ids
}

// mayCallFor reports whether code has any sign that a draft stands in a situation. Where it has, a judge's
// silence does not excuse the disclosure.
func (c *Case) mayCallFor(situation pb.Situation, bases []basis) bool {
	if situation == pb.Situation_SITUATION_FRAUD_REPORT {
		return slices.ContainsFunc(c.Request.GetInquiry().GetIntents(), func(i *pb.Intent) bool { return i.GetTopic() == pb.Topic_TOPIC_FRAUD })
	}
	return slices.ContainsFunc(c.Sentences, Sentence.decides) || slices.ContainsFunc(bases, func(b basis) bool {
		return len(b.decidedBy) > 0 || slices.ContainsFunc(b.facts, func(f *facts.Fact) bool { return f.InReview })
	})
}
