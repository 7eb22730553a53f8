package runner

import (
	"context"
	"errors"
	"sync"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/admission"
	"github.com/countersign/countersign/orchestrator/internal/graph"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const (
	// renewalsPerLease lets two renewals in a row fail before the lease is lost.
	renewalsPerLease = 4
	// maxResumptions is when a run that keeps killing its orchestrator is ended instead of tried again.
	maxResumptions = 5
)

// Sweep resumes the runs of orchestrators that have gone silent, until ctx ends and those runs have too.
func (r *Runner) Sweep(ctx context.Context) {
	var resumed sync.WaitGroup
	defer resumed.Wait()
	ticker := time.NewTicker(r.Lease / renewalsPerLease)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		runIDs, err := r.Store.Abandoned(ctx)
		if err != nil && ctx.Err() == nil {
			r.Log.WarnContext(ctx, "looking for abandoned runs failed", "error", err)
		}
		for _, runID := range runIDs {
			pass, err := r.Gate.Enter(ctx)
			if err != nil {
				break // Another replica, or a later sweep, has room.
			}
			resumed.Go(func() {
				defer pass.Leave()
				defer r.survivePanic(ctx, runID)
				if err := r.resume(context.WithoutCancel(ctx), runID, pass); err != nil && !errors.Is(err, store.ErrFenced) {
					r.Log.WarnContext(ctx, "resuming a run failed", "run_id", runID, "error", err)
				}
			})
		}
	}
}

// resume goes on from the last saved event. A run is never saved between passing and delivery, so
// whatever it delivers is evaluated here, freshness included.
func (r *Runner) resume(ctx context.Context, runID string, pass *admission.Pass) error {
	lease, events, err := r.Store.Claim(ctx, runID)
	if err != nil {
		return err
	}
	run := r.newRun(lease, events, pass)
	ctx, span := r.Tracer.Start(inTrace(ctx, run.state.Started.GetTraceparent()), "resume", trace.WithAttributes(attribute.String("countersign.run.id", runID)))
	defer span.End()
	r.Log.InfoContext(ctx, "resuming a run", "run_id", runID)

	run.apply(ctx, &pb.Event{Kind: &pb.Event_Resumed{Resumed: &pb.Resumed{GraphVersion: graph.Version}}})
	if err := run.save(ctx); err != nil {
		return err
	}
	if run.state.Resumptions > maxResumptions {
		run.deadline = time.Now()
	}
	run.past.Queued = run.state.Started.GetSessionId() != ""
	_, err = run.toEnd(ctx)
	return err
}
