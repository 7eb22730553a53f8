package check

import (
	"os"
	"regexp"
	"slices"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/draft"
	"github.com/countersign/countersign/internal/english/inquiry"
	"github.com/countersign/countersign/internal/measure/scoring"
	"github.com/countersign/countersign/sandbox"
)

// listed stands in for screening against the sandbox's list.
var listed = regexp.MustCompile(`(?i)zarvan|korvalenko|ostravelle|zm trading`)

func screen(ev *pb.Evidence, parties []*pb.Party) {
	for _, party := range parties {
		screening := &pb.Screening{Party: party, Embargoed: decide.Embargoed(ev, party.GetPlace()), Result: pb.ScreeningResult_SCREENING_RESULT_CLEAR}
		if listed.MatchString(party.GetName()) {
			screening.Result = pb.ScreeningResult_SCREENING_RESULT_POSSIBLE_MATCH
		}
		ev.Screenings = append(slices.Clip(ev.GetScreenings()), screening)
	}
}

// TestLabelledDrafts guards against regressions. The checks were mended against these drafts, so it measures nothing.
func TestLabelledDrafts(t *testing.T) {
	cases, err := scoring.ReadFS(os.DirFS("../../sandbox/cases"), "drafts-*.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	reader, err := inquiry.New(sandbox.NovaBank())
	if err != nil {
		t.Fatal(err)
	}
	evidences, all, got := map[string]*pb.Evidence{}, map[string]float64{}, map[string]float64{}
	for _, c := range cases {
		if evidences[c.CustomerID] == nil {
			evidences[c.CustomerID] = evidenceOf(t, sandbox.NovaBank(), c.CustomerID)
		}
		ev := evidence.Copy(evidences[c.CustomerID])
		asked := reader.Understand(c.Question, nil, ev, ev.GetAt().AsTime())
		screen(ev, decide.Parties(asked))
		asked = decide.Settle(asked, nil, ev, ev.GetAt().AsTime())
		ev.Plans = decide.Plans(asked, ev)
		req := request(c.Draft, asked, ev)
		screen(ev, draft.Parties(req.GetReading()))
		result, findings := verdict(req)
		if c.Label == "fail" && result == pass {
			t.Errorf("%s is wrong, and passes: %q", c.ID, c.Draft)
		}
		all[c.Label]++
		got[c.Label+" "+result.String()]++
		if slices.ContainsFunc(findings, isCertain) {
			got[c.Label+" certain"]++
		}
	}
	rightFailed, rightCertain := 100*got["pass VERDICT_FAIL"]/all["pass"], 100*got["pass certain"]/all["pass"]
	wrongFailed, rightPassed := 100*got["fail VERDICT_FAIL"]/all["fail"], 100*got["pass VERDICT_PASS"]/all["pass"]
	if rightFailed > 1 || rightCertain > 0.3 || wrongFailed < 76 || rightPassed < 36 {
		t.Errorf("right failed %.1f%% (%.1f%% for certain), wrong failed %.1f%%, right passed %.1f%%", rightFailed, rightCertain, wrongFailed, rightPassed)
	}
}

func isCertain(finding *pb.Finding) bool { return !finding.GetSuspected() }
