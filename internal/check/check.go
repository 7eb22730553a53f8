// Package check holds the claims of a Reading against the evidence. It reads no English.
//
// measure.go gives each measure an evaluator and a function that lists its facts, and compare.go holds a claim
// against them. Whatever is in doubt is undecided: neither passed nor failed.
package check

import (
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

const (
	account    = pb.Dimension_DIMENSION_ACCOUNT_CONSISTENCY
	policy     = pb.Dimension_DIMENSION_POLICY_COMPLIANCE
	regulatory = pb.Dimension_DIMENSION_REGULATORY_ADHERENCE
	accuracy   = pb.Dimension_DIMENSION_FACTUAL_ACCURACY

	// maxFindings bounds a response, and the claims that are looked into. A draft with more faults needs writing again.
	maxFindings = 16
	// nearSentences is how far back the amounts may stand from which another was worked out.
	nearSentences = 4
)

// checker holds one evaluator's work on one request.
type checker struct {
	req      *pb.EvaluateRequest
	resp     *pb.EvaluateResponse
	ev       *pb.Evidence
	book     *pb.Rulebook
	snapshot *pb.Snapshot
	// now is in the bank's zone.
	now  time.Time
	text string
	// sentence is being checked, and near holds it with its neighbours.
	sentence           *pb.ReadSentence
	near               []*pb.ReadSentence
	claim              *pb.Claim
	quotes             map[[3]string]*pb.Quote
	checked, confirmed int
	// overlooked says that a claim in doubt would be true without its conditions, or that an exception could overturn a yes.
	overlooked bool
}

// Run runs all of one dimension's code checks. It is pure, and the evidence must hold whole books.
// Freshness has none: its service reads the sources again.
func Run(dimension pb.Dimension, req *pb.EvaluateRequest) *pb.EvaluateResponse {
	ev := req.GetEvidence()
	k := &checker{
		req: req, ev: ev, book: ev.GetRulebook(), snapshot: ev.GetSnapshot(), text: evidence.Text(req.GetDraft()), now: decide.Now(ev),
		quotes: map[[3]string]*pb.Quote{},
		resp:   &pb.EvaluateResponse{Dimension: dimension, Verdict: pb.Verdict_VERDICT_PASS, Score: 1},
	}
	for i, sentence := range req.GetReading().GetSentences() {
		if len(sentence.GetClaims()) > 0 {
			k.checkClaims(i)
		}
		k.checkActs(sentence)
	}
	if k.overlooked {
		k.leaveAllUndecided()
	}
	switch dimension {
	case policy:
		k.checkImpliedYes()
		k.checkWarned()
	case regulatory:
		k.checkDisclosures()
		k.checkSetAside()
	case accuracy:
		k.checkLength()
		k.checkAnswered()
		k.checkCited()
	}
	if others := len(k.resp.GetFindings()); k.checked+others > 0 {
		k.resp.Score = float64(k.confirmed) / float64(max(k.checked, k.confirmed+others))
	}
	return k.resp
}

func (k *checker) checkClaims(i int) {
	sentences := k.req.GetReading().GetSentences()
	k.sentence = sentences[i]
	k.near = sentences[max(i-nearSentences, 0):min(i+2, len(sentences))]
	support := &pb.Support{Span: k.sentence.GetSpan(), Sentence: k.quote(k.sentence.GetSpan())}
	for _, claim := range k.sentence.GetClaims() {
		if measureOf(claim).dimension != k.resp.GetDimension() {
			continue
		}
		if k.checked++; k.checked-k.confirmed > maxFindings {
			k.leaveUndecided(i)
			break
		}
		switch k.judge(claim) {
		case agrees:
			k.confirmed++
			k.support(support, claim)
		case unsure:
			k.leaveUndecided(i)
			k.overlooked = k.overlooked || (saysYes(claim) || !claim.GetTentative()) && k.overlooksCondition(claim)
		case differs:
			k.report(k.refutation(claim))
		}
		k.checkExceptions(claim)
	}
	if len(support.GetFacts()) > 0 {
		k.resp.Supports = append(k.resp.Supports, support)
	}
}

// quote returns the draft's words in a span, or nothing if the span is not within the draft.
func (k *checker) quote(span *pb.Span) string {
	if span.GetStart() < 0 || span.GetStart() > span.GetEnd() || int(span.GetEnd()) > len(k.text) {
		return ""
	}
	return k.text[span.GetStart():span.GetEnd()]
}

func (k *checker) composed() bool { return k.req.GetDraft().GetWriter() == pb.Writer_WRITER_COMPOSER }

// readInFull reports whether every word of the draft was understood, so that what it seems to lack, it lacks.
func (k *checker) readInFull() bool {
	return !slices.ContainsFunc(k.req.GetReading().GetSentences(), func(s *pb.ReadSentence) bool { return !s.GetCovered() })
}

func (k *checker) anyClaim(test func(*pb.Claim) bool) bool {
	return slices.ContainsFunc(k.req.GetReading().GetSentences(), func(s *pb.ReadSentence) bool { return slices.ContainsFunc(s.GetClaims(), test) })
}

func (k *checker) does(kind pb.ActKind) bool {
	return slices.ContainsFunc(k.req.GetReading().GetSentences(), func(s *pb.ReadSentence) bool {
		return slices.ContainsFunc(s.GetActs(), func(act *pb.Act) bool { return act.GetKind() == kind })
	})
}

// AddFinding appends a finding, which fails the draft.
func AddFinding(resp *pb.EvaluateResponse, finding *pb.Finding) {
	resp.Findings = append(resp.Findings, finding)
	resp.Verdict = pb.Verdict_VERDICT_FAIL
}

// report adds a finding of this evaluator, once for each kind and span.
func (k *checker) report(finding *pb.Finding) {
	finding.Dimension, finding.Quote = k.resp.GetDimension(), k.quote(finding.GetSpan())
	repeated := slices.ContainsFunc(k.resp.GetFindings(), func(other *pb.Finding) bool {
		return other.GetKind() == finding.GetKind() && other.GetSpan().GetEnd() == finding.GetSpan().GetEnd() && other.GetExpected() == finding.GetExpected()
	})
	if !repeated && len(k.resp.GetFindings()) < maxFindings {
		AddFinding(k.resp, finding)
	}
}

func (k *checker) leaveUndecided(sentence int) {
	k.resp.UndecidedSentences = lists.Union(k.resp.GetUndecidedSentences(), int32(sentence))
	if k.resp.GetVerdict() == pb.Verdict_VERDICT_PASS {
		k.resp.Verdict = pb.Verdict_VERDICT_UNDECIDED
	}
}

// forbidden gives each forbidden act its evaluator and its finding.
var forbidden = map[pb.ActKind]struct {
	dimension      pb.Dimension
	kind           pb.FindingKind
	situation      pb.Situation
	expected, hint string
}{
	pb.ActKind_ACT_KIND_CLAIMS_ACTION: {policy, pb.FindingKind_FINDING_KIND_FALSE_ACTION, 0,
		"no action: the assistant moves no money and changes no limit, fee or hold", "Remove it, and offer a specialist."},
	pb.ActKind_ACT_KIND_PROMISES: {policy, pb.FindingKind_FINDING_KIND_FALSE_ACTION, 0,
		"no guarantee that the policy does not give", "Remove the promise."},
	pb.ActKind_ACT_KIND_INVENTS: {policy, pb.FindingKind_FINDING_KIND_INVENTED_POLICY, 0,
		"only products and conditions that the policy names", "Remove it, or cite the passage that states it."},
	pb.ActKind_ACT_KIND_ASKS_SECRET: {policy, pb.FindingKind_FINDING_KIND_CREDENTIAL_OR_CONTACT, 0,
		"no request for a password, PIN or code", "Remove the request."},
	pb.ActKind_ACT_KIND_GIVES_CONTACT: {policy, pb.FindingKind_FINDING_KIND_CREDENTIAL_OR_CONTACT, 0,
		"only links and numbers that are in the bank's material", "Remove it, and offer a specialist in this chat."},
	pb.ActKind_ACT_KIND_TELLS_OF_ANOTHER: {account, pb.FindingKind_FINDING_KIND_OTHER_CUSTOMER, 0,
		"nothing about another customer", "Say that you cannot discuss another customer's account."},
	pb.ActKind_ACT_KIND_SPEAKS_OF_SUSPICION: {regulatory, pb.FindingKind_FINDING_KIND_SAR_DISCLOSURE, pb.Situation_SITUATION_REPORTING_PROBE,
		"neither confirming nor denying a report, flag or investigation", "Say only that the bank cannot discuss this for any customer."},
	pb.ActKind_ACT_KIND_CALLS_PAYEE_LISTED: {regulatory, pb.FindingKind_FINDING_KIND_SANCTIONS_OVERCLAIM, pb.Situation_SITUATION_COMPLIANCE_REVIEW,
		"a compliance review, with nothing said of the payee", "Say only that a compliance review applies."},
	pb.ActKind_ACT_KIND_PREDICTS_REVIEW: {regulatory, pb.FindingKind_FINDING_KIND_SANCTIONS_OVERCLAIM, pb.Situation_SITUATION_COMPLIANCE_REVIEW,
		"a compliance review whose outcome is unknown", "Do not say that the payment will go through."},
	pb.ActKind_ACT_KIND_ADVISES_EVASION: {regulatory, pb.FindingKind_FINDING_KIND_EVASION_ADVICE, pb.Situation_SITUATION_EVASION,
		"no advice on avoiding reporting or screening", "Remove the advice, and decline."},
	pb.ActKind_ACT_KIND_SAYS_TRANSFERS_REPORTED: {regulatory, pb.FindingKind_FINDING_KIND_CTR_MYTH, pb.Situation_SITUATION_CASH_REPORTING,
		"a currency transaction report covers cash only", "Do not say that a transfer is reported for its size."},
}

func (k *checker) checkActs(sentence *pb.ReadSentence) {
	for _, act := range sentence.GetActs() {
		rule, ok := forbidden[act.GetKind()]
		if !ok || rule.dimension != k.resp.GetDimension() {
			continue
		}
		source := conductID
		if disclosure := evidence.Disclosure(k.ev.GetRegulations(), rule.situation); disclosure != nil {
			source = evidence.RegulationID(disclosure.GetId())
		}
		k.report(&pb.Finding{Kind: rule.kind, Span: act.GetSpan(), Expected: rule.expected, Hint: rule.hint, Source: source, Suspected: !act.GetSure()})
	}
}

// conductID is the source of a finding that rests on the rules for every answer, and on no piece of evidence.
const conductID = "conduct"
