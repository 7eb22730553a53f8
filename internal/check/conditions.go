package check

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
)

// checkExceptions lets no bare yes pass that an exception could overturn, such as a lower limit for a recipient who may be new.
// No judge can lift this. The composer copies such sentences itself.
func (k *checker) checkExceptions(claim *pb.Claim) {
	s := claim.GetSubject()
	if k.composed() || !saysYes(claim) || s.GetCents() == 0 {
		return
	}
	for _, e := range decide.ExceptionsTo(k.ev, k.orderOf(s), decide.Best(&pb.Quote{Options: k.options(s)})) {
		switch {
		case e.GetOverturns() != pb.Decision_DECISION_ALLOWED || k.tellsOf(e):
		case k.req.GetMustAnswer() && !claim.GetTentative():
			k.report(&pb.Finding{
				Kind: pb.FindingKind_FINDING_KIND_MISSING_DISCLOSURE, Expected: e.GetSentence(), Source: evidence.PolicyID(e.GetSection()),
				Hint: "Add this exception, word for word.",
			})
		default:
			k.overlooked = true
		}
	}
}

// tellsOf reports whether the draft has an exception's sentence or its amount.
func (k *checker) tellsOf(e *pb.Exception) bool {
	isBound := func(v *pb.StatedValue) bool {
		return v.GetFigure().GetKind() == stated.Amount && e.GetAbove().GetCents() > 0 && v.GetFigure().GetNumber() == e.GetAbove().GetCents()
	}
	return strings.Contains(k.text, strings.TrimSuffix(e.GetSentence(), ".")) ||
		slices.ContainsFunc(k.req.GetReading().GetSentences(), func(s *pb.ReadSentence) bool { return slices.ContainsFunc(s.GetValues(), isBound) })
}

// overlooksCondition reports whether a claim would be true but for its conditions. A judge's facts may lack those, so it has no say.
func (k *checker) overlooksCondition(claim *pb.Claim) bool {
	s := claim.GetSubject()
	if s.GetChannel()+s.GetPayoutCurrency() == "" && !s.GetNewRecipient() && (s.GetAccount() == "" || !saysYes(claim)) {
		return false
	}
	plain := alter(s, func(s *pb.Subject) { s.Channel, s.PayoutCurrency, s.NewRecipient, s.Account = "", "", false, "" })
	return k.test(&pb.Claim{Measures: claim.GetMeasures(), Subject: plain, Figure: claim.GetFigure(), Qualifier: claim.GetQualifier(), Negated: claim.GetNegated()}) == agrees
}

// payingFrom returns the snapshot as it stands for a transfer from the account that a subject names.
func (k *checker) payingFrom(s *pb.Subject) *pb.Snapshot {
	for _, other := range k.snapshot.GetOtherAccounts() {
		if s.GetAccount() != "" && (s.GetAccount() == other.GetId() || s.GetAccount() == other.GetLastFour()) {
			snapshot := proto.CloneOf(k.snapshot)
			evidence.SelectAccount(snapshot, other.GetId())
			return snapshot
		}
	}
	return k.snapshot
}
