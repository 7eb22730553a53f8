package store_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/redisconn"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
	"github.com/countersign/countersign/internal/platform/shard"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

// customer would break a key that held it.
const customer = "a}:{b c"

// resend runs every script twice and returns the second reply, as a client does when the first is lost.
type resend struct{}

func (resend) DialHook(next redis.DialHook) redis.DialHook { return next }

func (resend) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (resend) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if err := next(ctx, cmd); err != nil || cmd.Name() != "evalsha" && cmd.Name() != "eval" {
			return err
		}
		return next(ctx, cmd)
	}
}

func open(t *testing.T, url string) (*store.Store, redis.UniversalClient) {
	rdb, err := redisconn.Open(redisconn.Config{URL: url})
	check(t, err)
	t.Cleanup(func() { _ = rdb.Close() })
	rdb.AddHook(resend{})
	return store.New(rdb, store.Options{Lease: time.Minute, SessionTTL: time.Hour, MaxTurns: 10, PerMinute: 2}), rdb
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, st *store.Store) (string, store.Opening) {
	runID := store.NewRunID(customer)
	started := &pb.Started{RunId: runID, CustomerId: customer, SessionId: "{s}", RequestId: runID}
	opening, err := st.Start(t.Context(), &pb.Event{Kind: &pb.Event_Started{Started: started}}, "digest")
	check(t, err)
	return runID, opening
}

func finish(ctx context.Context, st *store.Store, lease *store.Lease) error {
	return st.Finish(ctx, lease, store.Ending{
		Record:   &pb.AuditRecord{Subject: &pb.AuditRecord_Run{Run: &pb.RunRecord{}}},
		Response: &pb.AskResponse{Answer: "done"}, Turn: &pb.Turn{Answer: "done"},
		// Two of these are more than a batch.
		Observation: &pb.ObserveRequest{Inquiry: &pb.Inquiry{Text: strings.Repeat("x", 600_000)}},
	})
}

func openTicket(ctx context.Context, st *store.Store, lease *store.Lease, runID string) error {
	return st.ChangeTickets(ctx, customer, func([]*pb.Ticket) (*store.TicketChange, error) {
		message := &pb.TicketMessage{RunId: runID, SessionId: "{s}"}
		ticket := &pb.Ticket{Id: store.NewTicketID(customer), CustomerId: customer, NoticedAt: timestamppb.Now(), Messages: []*pb.TicketMessage{message}}
		return &store.TicketChange{Ticket: ticket, Added: ticket.GetMessages(), Lease: lease, Record: &pb.AuditRecord{}}, nil
	})
}

func TestEveryScriptIsSafeToRunTwice(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		st, rdb := open(t, url)
		ctx := t.Context()
		runID, first := start(t, st)
		_, second := start(t, st)
		if first.Lease == nil || first.Queued || !second.Queued {
			t.Fatalf("openings: %+v, %+v", first, second)
		}
		check(t, st.Save(ctx, first.Lease, []*pb.Event{{}}))
		saved, err := st.Run(ctx, runID)
		check(t, err)
		check(t, openTicket(ctx, st, first.Lease, runID))
		check(t, st.Audit(ctx, &pb.AuditRecord{CustomerId: customer}))
		check(t, finish(ctx, st, first.Lease))

		past, err := st.History(ctx, second.Lease)
		check(t, err)
		tickets, _, err := st.Backlog(ctx)
		check(t, err)
		got := []int64{int64(len(saved.GetEvents())), int64(len(past.History)), tickets, rdb.XLen(ctx, shard.Of(customer).Key("audit")).Val()}
		if past.Queued || !slices.Equal(got, []int64{2, 1, 1, 3}) {
			t.Errorf("queued = %t; events, turns, tickets and audit records = %v", past.Queued, got)
		}
	})
}

func TestAnObservationStaysUntilItIsTakenAndABadOneHoldsUpNoOther(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		st, rdb := open(t, url)
		ctx := t.Context()
		for range 2 {
			_, opening := start(t, st)
			check(t, finish(ctx, st, opening.Lease))
		}
		down := errors.New("down")
		if err := st.DeliverObservations(ctx, func([]*pb.ObserveRequest) error { return down }); !errors.Is(err, down) {
			t.Fatalf("got %v", err)
		}
		check(t, rdb.HSet(ctx, shard.Shard(0).Key("observations"), "run-damaged", "?").Err())
		var batches []int
		for range 2 {
			err := st.DeliverObservations(ctx, func(batch []*pb.ObserveRequest) error {
				batches = append(batches, len(batch))
				return nil
			})
			if err == nil || !strings.Contains(err.Error(), "run-damaged") {
				t.Errorf("got %v", err)
			}
		}
		if !slices.Equal(batches, []int{1, 1}) {
			t.Errorf("the batches held %v", batches)
		}
	})
}

func TestOnlyTheLatestOwnerWrites(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		st, rdb := open(t, url)
		ctx := t.Context()
		runID, opening := start(t, st)
		if _, _, err := st.Claim(ctx, runID); !errors.Is(err, store.ErrFenced) {
			t.Fatalf("claiming a live run: %v", err)
		}
		_, live := start(t, st)
		fenced := func(when string) {
			old := opening.Lease
			if lost, err := st.Renew(ctx, []*store.Lease{live.Lease, old}); err != nil || !slices.Equal(lost, []*store.Lease{old}) {
				t.Errorf("%s, renewing lost %v, %v", when, lost, err)
			}
			for i, err := range []error{st.Save(ctx, old, nil), openTicket(ctx, st, old, runID), finish(ctx, st, old)} {
				if !errors.Is(err, store.ErrFenced) {
					t.Errorf("%s, write %d gave %v", when, i, err)
				}
			}
		}

		rdb.ZAdd(ctx, shard.Of(customer).Key("leases"), redis.Z{Member: runID, Score: 1})
		fenced("with the lease run out")
		abandoned, err := st.Abandoned(ctx)
		if err != nil || !slices.Equal(abandoned, []string{runID}) {
			t.Fatalf("abandoned = %v, %v", abandoned, err)
		}
		lease, events, err := st.Claim(ctx, runID)
		if err != nil || len(events) != 1 {
			t.Fatalf("claim = %v, %v", events, err)
		}
		fenced("after a takeover")
		check(t, finish(ctx, st, lease))
		fenced("after the end")
		if _, result, err := st.Result(ctx, runID); err != nil || result.GetAnswer() != "done" {
			t.Errorf("result = %v, %v", result, err)
		}
	})
}

func TestWaitsForAMissingReplicaLeaveConnectionsForOtherRuns(t *testing.T) {
	url := redistest.Start(t)
	rdb, err := redisconn.Open(redisconn.Config{URL: url + "?pool_size=2&pool_timeout=1ms&max_retries=-1"})
	check(t, err)
	defer rdb.Close()
	st := store.New(rdb, store.Options{Lease: time.Minute, SessionTTL: time.Hour, MaxTurns: 10, Replicas: 1})
	_, opening := start(t, st)

	var waits sync.WaitGroup
	defer waits.Wait()
	for range 2 {
		waits.Go(func() {
			if st.Barrier(t.Context(), 0) == nil {
				t.Error("a write that no replica has was acknowledged")
			}
		})
	}
	for watcher := redistest.Client(t, url); watcher.InfoMap(t.Context(), "clients").Item("Clients", "blocked_clients") == "0" && !t.Failed(); {
		time.Sleep(time.Millisecond)
	}
	check(t, st.Save(t.Context(), opening.Lease, nil))
}

func TestLeasesAreRenewedWhileRunsHoldEveryConnection(t *testing.T) {
	st, rdb := open(t, redistest.Embedded(t)+"?pool_size=1&pool_timeout=1ms&max_retries=-1")
	_, live := start(t, st)
	_, ended := start(t, st)
	check(t, finish(t.Context(), st, ended.Lease))
	only := rdb.(*redis.Client).Conn()
	defer only.Close()
	check(t, only.Ping(t.Context()).Err())
	if st.Save(t.Context(), live.Lease, nil) == nil {
		t.Fatal("a connection is free")
	}

	// There are too many for one script.
	leases := append(slices.Repeat([]*store.Lease{live.Lease}, 1001), ended.Lease)
	if lost, err := st.Renew(t.Context(), leases); err != nil || !slices.Equal(lost, []*store.Lease{ended.Lease}) {
		t.Errorf("lost %v, %v", lost, err)
	}
}
