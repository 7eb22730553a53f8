package audit

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// fixture was written by the first release that had format 1. Never write it again: a new format gets
// a folder of its own.
const fixture = "testdata/format1"

func TestAnArchiveOfFormatOneIsRead(t *testing.T) {
	w := newWorld(t)
	w.must(os.CopyFS(w.dir, os.DirFS(fixture)))
	text, err := os.ReadFile(fixture + ".heads")
	w.must(err)
	heads, err := ParseHeads(string(text))
	w.must(err)

	var got []string
	for found, err := range w.open().Find(t.Context(), Query{CustomerID: "cust-99281"}) {
		w.must(err)
		said := found.GetStaffAction().GetAction()
		if run := found.GetRun(); run != nil {
			started := run.GetEvents()[0].GetStarted()
			said = started.GetQuestion() + started.GetDraft() + " " + run.GetOutcome().GetEnding().String()
		}
		got = append(got, said)
	}
	want := []string{
		"Can I send $15,000 to my contractor in Germany today? ENDING_STUCK",
		"Your available balance is $1. ENDING_CHECKED",
		"Increase my monthly outbound wire limit. ENDING_STUCK",
		"ClaimTicket",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	w.put("*", runRecord("today", "cust-99281"))
	w.drain()
	if report := w.open().Verify(t.Context(), heads); len(report.Faults) > 0 || report.Records != 6 {
		t.Errorf("with one more record: %+v", report)
	}
}
