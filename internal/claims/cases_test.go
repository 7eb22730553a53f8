package claims_test

import (
	"os"
	"testing"

	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
	"github.com/countersign/countersign/internal/eval"
)

// TestLabelledDrafts guards against regressions. The checks were mended against these drafts, so it measures nothing.
func TestLabelledDrafts(t *testing.T) {
	cases, err := eval.ReadFS(os.DirFS("../../sandbox/cases"), "drafts-*.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	report, err := eval.Run(t.Context(), apptest.Start(t, app.SandboxOptions{}), cases, eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d := report.Drafts
	if d.WrongPassed.Count > 0 || d.RightFailed.Percent() > 1 || d.WrongFailed.Percent() < 78 || d.RightPassed.Percent() < 40 {
		t.Errorf("wrong passed %v, right failed %v, wrong failed %v, right passed %v", d.WrongPassed, d.RightFailed, d.WrongFailed, d.RightPassed)
	}
}
