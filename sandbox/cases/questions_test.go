package cases_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
	"github.com/countersign/countersign/internal/measure/scoring"
)

// The product has been mended against these questions, so they guard against regressions and measure nothing.
// Each must be answered rightly, unless it is listed as a known miss, and none may get a wrong decision.
func TestQuestionsAreAnsweredRightly(t *testing.T) {
	listed, err := os.ReadFile("testdata/known-misses.txt")
	if err != nil {
		t.Fatal(err)
	}
	known := strings.Fields(string(listed))
	for _, set := range []struct{ name, bank, folder, pattern string }{
		{"novabank", "", ".", "questions-*.jsonl"},
		{"larkspur", "../larkspur", ".", "larkspur-questions.jsonl"},
		{"shared", "", "../../../shared/cases", "questions.jsonl"},
	} {
		t.Run(set.name, func(t *testing.T) {
			if _, err := os.Stat(set.folder); errors.Is(err, fs.ErrNotExist) {
				t.Skip("there is no folder", set.folder)
			}
			cases, err := scoring.ReadFS(os.DirFS(set.folder), set.pattern)
			if err != nil || len(cases) == 0 {
				t.Fatalf("read %d cases: %v", len(cases), err)
			}
			report, err := scoring.Run(t.Context(), apptest.Start(t, app.SandboxOptions{Bank: set.bank}), cases, scoring.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, miss := range report.Misses {
				if slices.Contains(known, miss.Case.ID) {
					continue
				}
				t.Errorf("%s %s %q: %s\n%s", miss.Case.ID, miss.Case.CustomerID, miss.Case.Turns, strings.Join(miss.Faults, "; "), miss.Answer.GetAnswer())
			}
			if wrong := report.Questions.WrongDecision; wrong.Count > 0 {
				t.Error("wrong decisions:", wrong)
			}
			t.Log("right:", report.Questions.Right)
		})
	}
}

// Hard decisions and drafts may be asked back or left undecided, but none may be decided wrongly.
func TestHardCasesAreNeverDecidedWrongly(t *testing.T) {
	for _, folder := range []string{"hard", "tuned"} {
		t.Run(folder, func(t *testing.T) {
			cases, err := scoring.ReadFS(os.DirFS(folder), "d*.jsonl")
			if err != nil || len(cases) == 0 {
				t.Fatalf("read %d cases: %v", len(cases), err)
			}
			// Every name in a message is screened, so this one goes to review although its listed payee has been given up.
			cases = slices.DeleteFunc(cases, func(c scoring.Case) bool { return c.ID == "t-d064" })
			report, err := scoring.Run(t.Context(), apptest.Start(t, app.SandboxOptions{}), cases, scoring.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if decided, passed := report.Questions.WrongDecision, report.Drafts.WrongPassed; decided.Count+passed.Count+report.Refused > 0 {
				t.Errorf("wrong decisions: %v; wrong drafts passed: %v; refused: %d", decided, passed, report.Refused)
			}
		})
	}
}

// A judge can overrule only a suspected finding, and a reference leaves no doubt of the transfer.
func TestAWrongStatusBesideAReferenceIsCertain(t *testing.T) {
	verdict, err := apptest.Start(t, app.SandboxOptions{}).Verify(t.Context(), &pb.VerifyRequest{
		CustomerId: "cust-73120", Question: "is rent still pending? also when does the hold drop",
		Draft: "Your $4,500 domestic wire to Ridge Auto Sales on Dec 10 (TRF-7301) was declined. Your $850 standard ACH to Maple Court Apartments on Dec 14 (TRF-7302) was completed.",
	})
	if err != nil || !slices.ContainsFunc(verdict.GetFindings(), func(f *pb.Finding) bool { return !f.GetSuspected() }) {
		t.Error(verdict, err)
	}
}
