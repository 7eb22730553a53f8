package judge

import (
	"slices"
	"strings"
	"sync"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/internal/check"
)

// mostBasis bounds what one sentence may rest on, so that citing the whole sheet binds nothing.
const mostBasis = 16

// basis is what a ruling points at, as far as it exists.
type basis struct {
	facts []*facts.Fact
	// figures and words are those of the facts.
	figures      []*pb.Figure
	words        facts.Phrase
	calculations []string
	// said points at the customer's own words, and warns says that the sentence warns of a scam.
	said, warns bool
	// decidedBy has the quotes and plans to which a yes or a no is bound.
	decidedBy []*facts.Fact
	// yes and no say which the sentence gives, and misdecided that its quote does not.
	yes, no, misdecided bool
}

// binder checks the bindings of one draft's sentences, in order.
type binder struct {
	sheet *facts.Sheet
	ev    *pb.Evidence
	// results holds what the draft's calculations have given so far.
	results []quantity

	// The rest are worked out when first needed: the figures and words of what the customer wrote, those of that
	// and the sheet together, and the rules' own check of the draft against the policy.
	saidFigures, figures func() []*pb.Figure
	saidWords, words     func() facts.Phrase
	compliance           func() *pb.EvaluateResponse
}

func newBinder(c *Case) *binder {
	messages := []string{c.Request.GetInquiry().GetText()}
	for _, turn := range c.Request.GetTurns() {
		messages = append(messages, turn.GetQuestion())
	}
	said := c.Sheet.Hide(strings.Join(messages, " ; "))
	b := &binder{sheet: c.Sheet, ev: c.Request.GetEvidence()}
	all := said + " ; " + strings.Join(c.Sheet.Lines(), " ; ")
	b.saidFigures = sync.OnceValue(func() []*pb.Figure { return c.Sheet.Figures(said) })
	b.saidWords = sync.OnceValue(func() facts.Phrase { return facts.PhraseOf(said) })
	b.figures = sync.OnceValue(func() []*pb.Figure { return c.Sheet.Figures(all) })
	b.words = sync.OnceValue(func() facts.Phrase { return facts.PhraseOf(all) })
	b.compliance = sync.OnceValue(func() *pb.EvaluateResponse { return check.Run(pb.Dimension_DIMENSION_POLICY_COMPLIANCE, c.Request) })
	return b
}

func (b *binder) basisOf(ruling Ruling) basis {
	var found basis
	for _, item := range ruling.Basis[:min(len(ruling.Basis), mostBasis)] {
		item = strings.TrimSpace(item)
		answer, id, _ := strings.Cut(strings.ToLower(item), " ")
		if answer != "yes" && answer != "no" {
			answer, id = "", item
		}
		switch fact := b.sheet.Find(id); {
		case fact != nil:
			if answer != "" && fact.Decision != pb.Decision_DECISION_UNSPECIFIED {
				found.decidedBy = append(found.decidedBy, fact)
			}
			found.yes, found.no = found.yes || answer == "yes", found.no || answer == "no"
			found.misdecided = found.misdecided || answer != "" && !gives(fact.Decision, answer == "yes")
			if !slices.Contains(found.facts, fact) {
				found.facts = append(found.facts, fact)
			}
		case strings.EqualFold(item, "said"):
			found.said = true
		case strings.EqualFold(item, ScamWarning):
			found.warns = true
		default:
			found.calculations = append(found.calculations, item)
		}
	}
	var cited strings.Builder
	for _, fact := range found.facts {
		cited.WriteString(fact.ID + " ; " + fact.Statement + " ; ")
	}
	found.figures, found.words = b.sheet.Figures(cited.String()), facts.PhraseOf(cited.String())
	return found
}

// gives reports whether a decision leaves room for a yes, or for a no.
func gives(decision pb.Decision, yes bool) bool {
	return decision == pb.Decision_DECISION_UNSPECIFIED || (decision == pb.Decision_DECISION_ALLOWED) == yes
}

// bind reports whether code bears out a ruling that finds no fault. If a value is the reason, it returns that too.
func (b *binder) bind(sentence Sentence, verdict Verdict, basis basis) (unbound *value, ok bool) {
	calculated := false
	for _, calculation := range basis.calculations {
		if result, ok := b.calculate(calculation); ok {
			b.results, calculated = append(b.results, result), true
		}
	}
	switch {
	case basis.misdecided:
		return &value{&pb.StatedValue{Kind: pb.ValueKind_VALUE_KIND_DECISION, Span: sentence.read.GetSpan()}, sentence.Text}, false
	case verdict == Supported && len(basis.facts) == 0 && !basis.said && !basis.warns && !calculated:
		return nil, false
	}
	if b.isOffTheFacts(sentence, verdict, basis) || b.contradictsQuote(sentence, basis) || b.passesOverQuote(sentence, basis) ||
		b.permitsBarredPlace(sentence) || b.isOfAnotherTransfer(sentence, basis) {
		return nil, false
	}
	for _, v := range sentence.values {
		if !b.binds(v, sentence, basis) {
			return &v, false
		}
	}
	return nil, b.namesAgree(sentence, basis)
}

func (b *binder) binds(v value, sentence Sentence, basis basis) bool {
	words := b.sheet.Hide(v.words)
	switch v.GetKind() {
	case pb.ValueKind_VALUE_KIND_FIGURE:
		return v.saysToday() || b.isAmong(v, basis.figures) || isZero(v) && (v.GetNegated() || saysNone(basis.words)) ||
			b.isResult(v) || countsThings(v, sentence, basis) ||
			basis.said && !sentence.isClaimedOfBank(v) && b.isAmong(v, b.saidFigures())
	case pb.ValueKind_VALUE_KIND_REFERENCE, pb.ValueKind_VALUE_KIND_UNPARSED:
		return basis.words.Has(words) || basis.said && b.saidWords().Has(words)
	case pb.ValueKind_VALUE_KIND_CONTACT:
		return basis.words.Has(words)
	case pb.ValueKind_VALUE_KIND_NAME, pb.ValueKind_VALUE_KIND_PLACE:
		return b.isKnownName(v)
	case pb.ValueKind_VALUE_KIND_DECISION:
		return len(basis.facts) > 0 || b.everyQuoteGives(!v.GetNegated())
	}
	return true // A status, a rail or a tier is held against the cited facts by namesAgree.
}

// mostInWords is the largest count of a draft's own items: "the first three", "two things to note".
const mostInWords = 5

// countsThings is true of "2 wires" where two facts or more are cited, and of a small count in words that measures nothing known.
func countsThings(v value, sentence Sentence, basis basis) bool {
	count := v.GetFigure().GetNumber() / 100
	if v.GetFigure().GetKind() != kindCount || v.GetFigure().GetNumber()%100 != 0 || count < 1 {
		return false
	}
	return count <= int64(len(basis.facts)) || count <= mostInWords && !digits.MatchString(v.words) && len(sentence.measuresOf(v)) == 0
}

// everyQuoteGives is for a yes or a no that the judge took for a courtesy: "Sure!"
func (b *binder) everyQuoteGives(yes bool) bool {
	return !slices.ContainsFunc(b.sheet.Facts, func(f facts.Fact) bool { return !gives(f.Decision, yes) })
}
