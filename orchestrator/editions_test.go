package orchestrator_test

import (
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
)

// While a policy change spreads, one replica can give the rulebook and evaluate, and another quote.
func TestAQuoteUnderAnotherRulebookDecidesNothing(t *testing.T) {
	calls := &tap{after: func(_ string, _ int, reply any) {
		if quoted, ok := reply.(*pb.QuoteResponse); ok {
			quoted.RulebookHash = "an earlier edition"
		}
	}}
	s := apptest.Start(t, app.SandboxOptions{Intercept: calls.intercept})
	response := ask(t, s, &pb.AskRequest{Question: toGermany})
	if response.GetQuality() != pb.Quality_QUALITY_PARTIAL || response.GetDecision() != pb.Decision_DECISION_UNSPECIFIED || strings.HasPrefix(response.GetAnswer(), "Yes") {
		t.Errorf("response = %v", response)
	}
}
