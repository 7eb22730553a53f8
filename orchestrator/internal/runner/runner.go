// Package runner performs the graph's effects and saves its events. Every decision is the graph's.
package runner

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/trace"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/composer"
	"github.com/countersign/countersign/internal/english/inquiry"
	"github.com/countersign/countersign/internal/platform/shard"
	"github.com/countersign/countersign/orchestrator/internal/admission"
	"github.com/countersign/countersign/orchestrator/internal/bookstore"
	"github.com/countersign/countersign/orchestrator/internal/embedding"
	"github.com/countersign/countersign/orchestrator/internal/graph"
	"github.com/countersign/countersign/orchestrator/internal/insight"
	"github.com/countersign/countersign/orchestrator/internal/memory"
	"github.com/countersign/countersign/orchestrator/internal/store"
	"github.com/countersign/countersign/orchestrator/internal/ticketing"
)

// ErrBusy says that a request's run is still going on elsewhere.
var ErrBusy = errors.New("the run has not finished")

// Runner runs any number of runs at once. Set every exported field before the first.
type Runner struct {
	Account    pb.AccountServiceClient
	Policy     pb.PolicyServiceClient
	Regulatory pb.RegulatoryServiceClient
	Gateway    pb.GatewayServiceClient

	Reader   *inquiry.Reader
	Composer *composer.Composer
	Store    *store.Store
	Books    *bookstore.Store
	Tickets  *ticketing.Queue
	Memory   *memory.Memory
	Insights *insight.Recorder
	Gate     *admission.Gate
	Embedder *embedding.Embedder

	Limits *pb.RunLimits
	// Deadline bounds a run, and CallTimeout each call in it that involves no model.
	Deadline, CallTimeout time.Duration
	// Lease is the store's.
	Lease time.Duration

	Now     func() time.Time
	Log     *slog.Logger
	Tracer  trace.Tracer
	Metrics *Metrics

	held        [shard.Count]heldLeases
	roles       roleCache
	undelivered atomic.Bool
}

// Result is a finished run.
type Result struct {
	State    graph.State
	Response *pb.AskResponse
}

// Run takes a request to its end, which it reaches whether or not the caller is still waiting.
// A request whose ID has a run already gets that run's result. The digest names the request's content.
func (r *Runner) Run(ctx context.Context, started *pb.Started, digest string, progress func(*pb.Progress)) (Result, error) {
	arrived := r.Now()
	pass, err := r.Gate.Enter(ctx)
	if err != nil {
		return Result{}, err
	}
	defer pass.Leave()

	detached := context.WithoutCancel(ctx)
	started.RunId, started.Limits, started.ModelRoles = store.NewRunID(started.GetCustomerId()), r.Limits, r.modelRoles(detached)
	started.GraphVersion = graph.Version
	started.Traceparent, started.TraceId = traceOf(ctx)
	first := &pb.Event{At: timestamppb.New(arrived), Kind: &pb.Event_Started{Started: started}}
	opening, err := r.Store.Start(detached, first, digest)
	if err != nil {
		return Result{}, err
	}
	if opening.RepeatOf != "" {
		pass.Yield()
		return r.await(ctx, opening.RepeatOf)
	}

	run := r.newRun(opening.Lease, []*pb.Event{first}, pass)
	run.past, run.progress = opening.Past, progress
	run.answerBy, _ = ctx.Deadline()
	result, err := run.toEnd(detached)
	if errors.Is(err, store.ErrFenced) {
		pass.Yield()
		return r.await(ctx, started.GetRunId())
	}
	return result, err
}

// await waits for a run that is another's to finish.
func (r *Runner) await(ctx context.Context, runID string) (Result, error) {
	var result Result
	finished, err := poll(ctx, r.Deadline+2*r.Lease, func() (bool, error) {
		record, response, err := r.Store.Result(ctx, runID)
		if record != nil {
			result = Result{State: graph.Replay(record.GetEvents()), Response: response}
			result.State.Effect = graph.Finish{Outcome: record.GetOutcome()}
		}
		return record != nil, err
	})
	if err == nil && !finished {
		err = ErrBusy
	}
	return result, err
}

// poll tries until done says so or fails, at first often and then less so. It returns false when patience runs out.
func poll(ctx context.Context, patience time.Duration, done func() (bool, error)) (bool, error) {
	const firstPause, longestPause = 2 * time.Millisecond, 100 * time.Millisecond
	giveUp := time.After(patience)
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		if ok, err := done(); ok || err != nil {
			return ok, err
		}
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-giveUp:
			return false, nil
		case <-time.After(pause):
		}
	}
}
