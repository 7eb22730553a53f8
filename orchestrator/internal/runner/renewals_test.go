package runner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	tracenoop "go.opentelemetry.io/otel/trace/noop"
	"google.golang.org/grpc"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
	"github.com/countersign/countersign/internal/platform/shard"
	"github.com/countersign/countersign/orchestrator/internal/admission"
	"github.com/countersign/countersign/orchestrator/internal/graph"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

// beforeScript is shown the keys of each script. An error stops the script from being sent.
type beforeScript func(keys []any) error

func (beforeScript) DialHook(next redis.DialHook) redis.DialHook { return next }

func (before beforeScript) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if err := before.show(cmds[0]); err != nil {
			return err
		}
		return next(ctx, cmds)
	}
}

func (before beforeScript) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if err := before.show(cmd); err != nil {
			return err
		}
		return next(ctx, cmd)
	}
}

func (before beforeScript) show(cmd redis.Cmder) error {
	if args := cmd.Args(); strings.HasPrefix(cmd.Name(), "eval") {
		return before(args[3 : 3+args[2].(int)])
	}
	return nil
}

func TestWaitingRunsShareOneRenewal(t *testing.T) {
	const runs = 20
	rdb := redistest.Client(t, redistest.Embedded(t))
	r := newRunner(t, rdb, time.Minute, tracenoop.Tracer{})
	runIDs, leases := make([]string, runs), make([]*store.Lease, runs)
	for i := range runs {
		started, lease := startRun(t, r)
		runIDs[i], leases[i] = started.GetRunId(), lease
	}
	mustWork(t, rdb.ZRem(t.Context(), shard.Of("c").Key("leases"), runIDs[0]).Err())

	// The first renewal that covers every run is reported.
	together := make(chan struct{}, 1)
	rdb.AddHook(beforeScript(func(keys []any) error {
		if len(keys) > runs && len(together) == 0 {
			together <- struct{}{}
		}
		return nil
	}))
	r.Lease = 40 * time.Millisecond // The store's is still a minute, so only the pace changes.
	contexts := make([]context.Context, runs)
	for i, lease := range leases {
		var release func()
		contexts[i], release = r.hold(t.Context(), lease)
		defer release()
	}

	for _, done := range []<-chan struct{}{together, contexts[0].Done()} {
		select {
		case <-done:
		case <-time.After(10 * time.Second):
			t.Fatal("no one script renewed every lease and found the lost one")
		}
	}
	if cause := context.Cause(contexts[0]); !errors.Is(cause, store.ErrFenced) {
		t.Errorf("the run whose lease was lost ended with %v", cause)
	}
	if i := slices.IndexFunc(contexts[1:], func(ctx context.Context) bool { return ctx.Err() != nil }); i >= 0 {
		t.Errorf("run %d was stopped too", i+1)
	}
}

// paidWriter's reply cost a call, so the run must save it.
type paidWriter struct{ pb.GatewayServiceClient }

func (paidWriter) Write(context.Context, *pb.WriteRequest, ...grpc.CallOption) (*pb.WriteResponse, error) {
	return &pb.WriteResponse{Draft: verbatim("Hello.", pb.Writer_WRITER_MODEL), ModelCalls: []*pb.ModelCall{{}}}, nil
}

func TestARunThatWaitedForAModelTakesAPlaceBeforeItWrites(t *testing.T) {
	rdb := redistest.Client(t, redistest.Embedded(t))
	r := newRunner(t, rdb, time.Minute, tracenoop.Tracer{})
	r.Gateway, r.Gate = paidWriter{}, admission.NewGate(admission.Limits{InFlight: 2, Working: 1}, banktest.Clock)
	started, lease := startRun(t, r)
	pass, err := r.Gate.Enter(t.Context())
	mustWork(t, err)
	run := r.newRun(lease, []*pb.Event{{Kind: &pb.Event_Started{Started: started}}}, pass)
	run.state.Effect = graph.Write{Writer: pb.Writer_WRITER_MODEL}

	rdb.AddHook(beforeScript(func([]any) error {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if _, err := r.Gate.Enter(ctx); err == nil {
			return errors.New("saved with the only place free")
		}
		return errors.New("saved from the only place")
	}))
	if err := run.toOutcome(t.Context()); err == nil || !strings.Contains(err.Error(), "from the only place") {
		t.Errorf("got %v", err)
	}
}
