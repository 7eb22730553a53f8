//go:build unix

package audit

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

const childRedis, childFolder = "AUDIT_TEST_REDIS", "AUDIT_TEST_FOLDER"

// TestMain makes the test binary an archiver that drains without rest, when it is started as one.
func TestMain(m *testing.M) {
	if os.Getenv(childRedis) == "" {
		os.Exit(m.Run())
	}
	a, err := NewArchiver(redis.NewClient(&redis.Options{Addr: os.Getenv(childRedis)}), os.Getenv(childFolder), time.Now)
	for end := time.Now().Add(time.Minute); err == nil && time.Now().Before(end); {
		_ = a.Drain(context.Background()) // A drain may lose every race.
	}
}

func (w *world) spawn(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.Context(), name, args...)
	cmd.Env = append(os.Environ(), childRedis+"="+w.addr, childFolder+"="+w.dir)
	w.must(cmd.Start())
	w.Cleanup(func() { _ = cmd.Wait() }) // The context has killed it.
	return cmd
}

func realWorld(t testing.TB) *world {
	if _, err := exec.LookPath("redis-server"); err != nil {
		t.Skip("redis-server is not on PATH")
	}
	// A test's own folder can be too long a path for a socket.
	dir, err := os.MkdirTemp("", "redis")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	w := worldAt(t, filepath.Join(dir, "socket"))
	w.spawn("redis-server", "--port", "0", "--unixsocket", w.addr, "--save", "", "--dir", dir)
	for range 500 {
		if _, err := os.Stat(w.addr); err == nil {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return w
}

func TestArchiversThatAreKilledAndPausedArchiveEachRecordOnce(t *testing.T) {
	const rounds, perRound = 150, 10
	w := realWorld(t)
	random := rand.New(rand.NewPCG(1, 2))
	archivers := []*exec.Cmd{w.spawn(os.Args[0]), w.spawn(os.Args[0]), w.spawn(os.Args[0])}
	for round := range rounds {
		for i := range perRound {
			w.put("*", runRecord(fmt.Sprint(round, ".", i), fmt.Sprint("cust-", i%2)))
		}
		time.Sleep(time.Duration(random.IntN(20)) * time.Millisecond)
		switch victim := random.IntN(len(archivers)); random.IntN(8) {
		case 0:
			w.must(archivers[victim].Process.Kill())
			archivers[victim] = w.spawn(os.Args[0])
		case 1, 2, 3:
			w.must(archivers[victim].Process.Signal(syscall.SIGSTOP))
		default:
			w.must(archivers[victim].Process.Signal(syscall.SIGCONT))
		}
	}
	before := w.open().Verify(w.Context(), nil)
	// Those that are paused hold nothing up, and then wake to a chain that has moved on.
	w.drain()
	for _, archiver := range archivers {
		w.must(archiver.Process.Signal(syscall.SIGCONT))
	}
	time.Sleep(100 * time.Millisecond)

	counts, err := w.open().CountByID(w.Context())
	w.must(err)
	if report := w.open().Verify(w.Context(), nil); len(counts) != rounds*perRound || report.Records != rounds*perRound || before.Records == 0 {
		t.Errorf("got %d IDs in %+v, of which the processes archived %d", len(counts), report, before.Records)
	}
	t.Logf("the processes archived %d records in %d segments", before.Records, before.Segments)
}
