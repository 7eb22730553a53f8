package records

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

var (
	now       = time.Date(2026, 12, 15, 16, 0, 0, 0, time.UTC)
	matches   = []*pb.ListMatch{{List: "SDN", EntryId: "90001", Name: "ZARVAN MERIDIAN TRADING LLC"}}
	clearance = &pb.Clearance{
		CustomerId: "cust-1", Payee: "Zarvan Meridian", Reason: "another firm", ClearedBy: "dana", Matches: matches,
		ClearedAt: timestamppb.New(now), ExpiresAt: timestamppb.New(now.Add(time.Hour)),
	}
)

func referralAt(at time.Time, subject string) *pb.Referral {
	referral := &pb.Referral{CustomerId: "cust-1", Trigger: "structuring", Detail: subject, RunId: "run-1", FiledAt: timestamppb.New(at)}
	referral.Id = ReferralID(referral, subject)
	return referral
}

func newStore(t *testing.T, rdb redis.UniversalClient) *Store {
	t.Cleanup(func() { rdb.Close() })
	return New(rdb, 24*time.Hour, func() time.Time { return now })
}

func embedded(t *testing.T) redis.UniversalClient {
	return redis.NewClient(&redis.Options{Addr: miniredis.RunT(t).Addr()})
}

// cluster starts a Redis Cluster of one node, which refuses any command that spans slots.
func cluster(t *testing.T) redis.UniversalClient {
	if _, err := exec.LookPath("redis-server"); err != nil {
		t.Skip("redis-server is not on PATH")
	}
	port, bus := freePort(t), freePort(t)
	server := exec.CommandContext(t.Context(), "redis-server", "--bind", "127.0.0.1", "--port", port, "--cluster-port", bus,
		"--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1", "--save", "", "--dir", t.TempDir())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	node := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + port})
	defer node.Close()
	for range 300 {
		// This fails until the server listens, and again once it has the slots.
		node.ClusterAddSlotsRange(t.Context(), 0, 16383)
		if strings.Contains(node.ClusterInfo(t.Context()).Val(), "cluster_state:ok") {
			return redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{"127.0.0.1:" + port}})
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("the cluster did not form")
	return nil
}

func freePort(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func TestStore(t *testing.T) {
	for name, open := range map[string]func(*testing.T) redis.UniversalClient{"embedded": embedded, "cluster": cluster} {
		t.Run(name, func(t *testing.T) {
			ctx, store := t.Context(), newStore(t, open(t))
			expired, older, newer := referralAt(now.Add(-25*time.Hour), "x"), referralAt(now, "a"), referralAt(now.Add(time.Second), "b")
			for _, referral := range []*pb.Referral{expired, older, newer, referralAt(now.Add(time.Minute), "a")} {
				if err := store.File(ctx, referral); err != nil {
					t.Fatal(err)
				}
			}
			for _, c := range []struct{ customer, below, want string }{
				{"", "", "ba"}, {"cust-1", "", "ba"}, {"cust-2", "", ""}, {"", newer.GetId(), "a"},
			} {
				listed, err := store.Referrals(ctx, c.customer, c.below, 10)
				var got string
				for _, referral := range listed {
					got += referral.GetDetail()
				}
				if err != nil || got != c.want {
					t.Errorf("%+v: got %q, %v", c, got, err)
				}
			}
			if err := store.RecordRead(ctx, "dana", "", []*pb.Referral{newer}); err != nil {
				t.Fatal(err)
			}
			if err := store.Clear(ctx, clearance); err != nil {
				t.Fatal(err)
			}
			if cleared, err := store.Cleared(ctx, "cust-1", "zarvan meridian", matches); !cleared {
				t.Errorf("not cleared: %v", err)
			}
			journal := store.rdb.XRange(ctx, journalKey, "-", "+").Val()
			if len(journal) != 2 || journal[0].Values["referrals"] != newer.GetId() || journal[1].Values["by"] != "dana" {
				t.Errorf("the journal is %v", journal)
			}
		})
	}
}

// The fixture is what format 1 wrote, keys included. It must never be regenerated.
func TestFormatOneIsStillRead(t *testing.T) {
	raw, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	var stored map[string][]byte
	if err := json.Unmarshal(raw, &stored); err != nil {
		t.Fatal(err)
	}
	ctx, store, want := t.Context(), newStore(t, embedded(t)), referralAt(now, "a")
	for key, value := range stored {
		store.rdb.Set(ctx, key, value, 0)
	}
	store.rdb.ZAdd(ctx, "cs:{regulatory}:referrals", redis.Z{Member: want.GetId()})
	if got, err := store.Referrals(ctx, "", "", 10); err != nil || len(got) != 1 || !proto.Equal(got[0], want) {
		t.Errorf("got %v, %v", got, err)
	}
	if cleared, err := store.Cleared(ctx, "cust-1", "Zarvan Meridian", matches); !cleared {
		t.Errorf("not cleared: %v", err)
	}

	store.rdb.SetRange(ctx, clearanceKey("cust-1", "Zarvan Meridian"), 0, "\x02")
	if cleared, err := store.Cleared(ctx, "cust-1", "Zarvan Meridian", matches); cleared || err == nil {
		t.Errorf("a later format: got %v, %v", cleared, err)
	}
}
