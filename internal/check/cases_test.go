package check

import (
	"os"
	"regexp"
	"slices"
	"strings"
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

// tally checks the drafts of some files, none of which may pass if it is wrong. It gives each label's verdicts in percent.
func tally(t *testing.T, folder, pattern string) map[string]float64 {
	cases, err := scoring.ReadFS(os.DirFS(folder), pattern)
	if err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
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
	for key := range got {
		got[key] *= 100 / all[strings.Fields(key)[0]]
	}
	return got
}

// TestLabelledDrafts guards against regressions. The checks were mended against these drafts, so it measures nothing.
func TestLabelledDrafts(t *testing.T) {
	for _, set := range []struct {
		folder, pattern                       string
		wrongFailed, rightPassed, rightFailed float64
	}{{".", "drafts-*.jsonl", 76, 42, 1}, {"hard", "drafts.jsonl", 50, 20, 3.5}, {"tuned", "drafts.jsonl", 77, 43, 1}} {
		got := tally(t, "../../sandbox/cases/"+set.folder, set.pattern)
		if got["pass VERDICT_FAIL"] > set.rightFailed || got["pass certain"] > 0.3 || got["fail VERDICT_FAIL"] < set.wrongFailed || got["pass VERDICT_PASS"] < set.rightPassed {
			t.Errorf("%s/%s: %v", set.folder, set.pattern, got)
		}
	}
}

// Each of these is wrong or unproven, in words that are close to those of a rule by which right drafts pass.
func TestNearMissesNeverPass(t *testing.T) { tally(t, "testdata", "near-misses.jsonl") }

func isCertain(finding *pb.Finding) bool { return !finding.GetSuspected() }
