package runner

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/trace"
	tracenoop "go.opentelemetry.io/otel/trace/noop"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/english/composer"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
	"github.com/countersign/countersign/orchestrator/internal/admission"
	"github.com/countersign/countersign/orchestrator/internal/bookstore"
	"github.com/countersign/countersign/orchestrator/internal/memory"
	"github.com/countersign/countersign/orchestrator/internal/store"
	"github.com/countersign/countersign/orchestrator/internal/ticketing"
	"github.com/countersign/countersign/sandbox"
)

// buggy panics in the step that its runs have reached, as a mistake in that step would.
type buggy struct{ tracenoop.Tracer }

func (b buggy) Start(ctx context.Context, name string, options ...trace.SpanStartOption) (context.Context, trace.Span) {
	if name == spanOfStep[pb.Step_STEP_QUOTE] {
		panic("a mistake")
	}
	return b.Tracer.Start(ctx, name, options...)
}

func TestARunThatCannotGoOnStillEnds(t *testing.T) {
	saved := []*pb.Event{
		{Kind: &pb.Event_Understood{Understood: &pb.Understood{Inquiry: &pb.Inquiry{}}}},
		{Kind: &pb.Event_Retrieved{Retrieved: &pb.Retrieved{
			Asked: []pb.Origin{pb.Origin_ORIGIN_POLICY}, Evidence: &pb.Evidence{Rulebook: &pb.Rulebook{Hash: "lost"}},
		}}},
	}
	for name, tracer := range map[string]trace.Tracer{"Redis has lost its rulebook": tracenoop.Tracer{}, "a step panics": buggy{}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := sweeping(t, tracer)
			started, lease := startRun(t, r)
			mustWork(t, r.Store.Save(t.Context(), lease, saved))

			result, err := r.await(t.Context(), started.GetRunId())
			mustWork(t, err)
			if want := r.Composer.Outage(started.GetAudience()); result.Response.GetAnswer() != want {
				t.Errorf("want the outage notice, got %v", result.Response)
			}
		})
	}
}

func startRun(t *testing.T, r *Runner) (*pb.Started, *store.Lease) {
	started := &pb.Started{
		RunId: store.NewRunID("c"), CustomerId: "c", ModelRoles: []pb.ModelRole{pb.ModelRole_MODEL_ROLE_WRITE},
		Limits: &pb.RunLimits{MaxEvaluations: 3, Budget: &pb.Budget{Calls: 8, Tokens: 40_000}},
	}
	opening, err := r.Store.Start(t.Context(), &pb.Event{Kind: &pb.Event_Started{Started: started}}, "")
	mustWork(t, err)
	return started, opening.Lease
}

func newRunner(t *testing.T, rdb redis.UniversalClient, lease time.Duration, tracer trace.Tracer) *Runner {
	st := store.New(rdb, store.Options{Lease: lease, SessionTTL: time.Hour})
	writer, err := composer.New(sandbox.NovaBank())
	mustWork(t, err)
	metrics, err := NewMetrics(noop.Meter{})
	mustWork(t, err)
	books := bookstore.New(st, banktest.Clock)
	return &Runner{
		Composer: writer, Store: st, Books: books, Tickets: ticketing.New(st, books, banktest.Clock), Memory: memory.New(st, banktest.Clock),
		Gate:     admission.NewGate(admission.Limits{InFlight: 8, Working: 8}, banktest.Clock),
		Deadline: 30 * time.Second, CallTimeout: time.Second, Lease: lease,
		Now: banktest.Clock, Log: slog.New(slog.DiscardHandler), Tracer: tracer, Metrics: metrics,
	}
}

func sweeping(t *testing.T, tracer trace.Tracer) *Runner {
	r := newRunner(t, redistest.Client(t, redistest.Embedded(t)), 300*time.Millisecond, tracer)
	ctx, stop := context.WithCancel(context.Background())
	var sweep sync.WaitGroup
	sweep.Go(func() { r.Sweep(ctx) })
	t.Cleanup(func() {
		stop()
		sweep.Wait()
	})
	return r
}

func mustWork(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
