package orchestrator_test

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/audit"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
	"github.com/countersign/countersign/orchestrator"
)

// unpack returns a folder with what the release stored: redis.json, audit and banks.
func unpack(t *testing.T) string {
	packed, err := zip.OpenReader("testdata/release-47dc95c.zip")
	must(t, err)
	defer packed.Close()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, packed))
	return dir
}

// restoreRedis returns the URL of a Redis with the keys of a file, in which every unfinished run is abandoned.
func restoreRedis(t *testing.T, file string) (string, []storedKey) {
	var keys []storedKey
	text, err := os.ReadFile(file)
	must(t, err, json.Unmarshal(text, &keys))
	url := redistest.Embedded(t)
	rdb := redistest.Client(t, url)
	restore(t, rdb, keys)
	for _, key := range rdb.Keys(t.Context(), "*:leases").Val() {
		for _, runID := range rdb.ZRange(t.Context(), key, 0, -1).Val() {
			rdb.ZAdd(t.Context(), key, redis.Z{Member: runID}) // Long expired, whatever this machine's clock says.
		}
	}
	return url, keys
}

// replayArchive checks the archive's chains, replays every run in it, and returns those runs.
func replayArchive(t *testing.T, dir string) (runs []*pb.AuditRecord) {
	archive, err := audit.Open(dir)
	must(t, err)
	if report := archive.Verify(t.Context(), nil); len(report.Faults) > 0 {
		t.Errorf("the archive has faults: %v", report.Faults)
	}
	for record, err := range archive.Find(t.Context(), audit.Query{}) {
		must(t, err)
		if record.GetRun() != nil {
			must(t, audit.Replay(record.GetRun(), orchestrator.Replay))
			runs = append(runs, record)
		}
	}
	return runs
}

func TestAReleaseOpensWhole(t *testing.T) {
	dir := unpack(t)
	archive := filepath.Join(dir, "audit")
	runs := replayArchive(t, archive)
	if len(runs) != 20 {
		t.Fatalf("the archive has %d runs", len(runs))
	}
	url, _ := restoreRedis(t, filepath.Join(dir, "redis.json"))

	t.Run("its runs are shown, repeated and resumed", func(t *testing.T) {
		s := apptest.Start(t, app.SandboxOptions{Redis: url, Audit: archive, Bank: filepath.Join(dir, "banks", "novabank")})
		for _, record := range runs {
			if shown := getRun(t, s, record.GetId()); shown.GetOutcome().GetAnswer() != record.GetRun().GetOutcome().GetAnswer() || shown.GetInquiry() == nil {
				t.Errorf("run %s is shown as %v", record.GetId(), shown)
			}
		}
		repeated := ask(t, s, repairedRequest())
		if !slices.ContainsFunc(runs, func(record *pb.AuditRecord) bool { return record.GetId() == repeated.GetRunId() }) {
			t.Errorf("the request ID started a new run, %s", repeated.GetRunId())
		}
		wantWords(t, ask(t, s, &pb.AskRequest{Question: "what about 20k", SessionId: "done"}).GetAnswer(), "$18,500")
		for _, session := range []string{"cut-off-writing", "cut-off-judging"} {
			var turns *pb.GetSessionResponse
			eventually(t, session+" resumed", func() bool {
				turns, _ = s.GetSession(t.Context(), &pb.GetSessionRequest{CustomerId: customer, SessionId: session})
				return len(turns.GetTurns()) > 0
			})
			if turn := turns.GetTurns()[0]; turn.GetDisposition() != pb.Disposition_DISPOSITION_ANSWERED || !strings.Contains(turn.GetAnswer(), "$42,250.75") {
				t.Errorf("%s ended in %v", session, turn)
			}
		}
		if tickets := listTickets(t, s); len(tickets) != 1 || tickets[0].GetClaimedBy() != "holder" {
			t.Fatalf("tickets = %v", tickets)
		}
		wantHeld(t, s, "holder", "", queueOf(t, s)...)
	})
	// The sandbox has stopped, and so has archived the follow-up and the two runs that two graphs had a hand in.
	if now := replayArchive(t, archive); len(now) != len(runs)+3 {
		t.Errorf("the archive went from %d runs to %d", len(runs), len(now))
	}
}

func TestAReleasesBanksPassTheirChecks(t *testing.T) {
	dir := unpack(t)
	for _, name := range []string{"novabank", "larkspur"} {
		bank, err := app.OpenBank(filepath.Join(dir, "banks", name))
		must(t, err)
		_, err = app.CheckBank(bank, banktest.Now)
		must(t, err)
	}
}
