package runner

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/countersign/countersign/orchestrator/internal/store"
)

// heldLeases are those that this orchestrator holds in one shard. They are renewed together: were each run to renew
// its own, thousands that wait on a model would queue for Redis's few connections until their leases ran out.
// Each shard keeps its own time, so a Cluster node that hangs holds up no other.
type heldLeases struct {
	mu sync.Mutex
	// cancels end each lease's run.
	cancels map[*store.Lease]context.CancelCauseFunc
	// stopRenewing is called when the last lease is given up.
	stopRenewing func()
}

// hold keeps a lease until release is called. The context ends with ErrFenced if the lease is lost.
func (r *Runner) hold(ctx context.Context, lease *store.Lease) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	held := &r.held[lease.Shard()]
	held.mu.Lock()
	defer held.mu.Unlock()
	if len(held.cancels) == 0 {
		held.cancels, held.stopRenewing = make(map[*store.Lease]context.CancelCauseFunc), r.keepRenewing(held)
	}
	held.cancels[lease] = cancel

	return ctx, func() {
		cancel(nil)
		held.mu.Lock()
		defer held.mu.Unlock()
		if delete(held.cancels, lease); len(held.cancels) == 0 {
			held.stopRenewing()
		}
	}
}

// keepRenewing starts no goroutine before the first renewal, as most runs have ended by then.
func (r *Runner) keepRenewing(held *heldLeases) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	every := r.Lease / renewalsPerLease
	timer := time.AfterFunc(every, func() {
		ticker := time.NewTicker(every)
		defer ticker.Stop()
		for ctx.Err() == nil {
			r.renew(ctx, held)
			select {
			case <-ctx.Done():
			case <-ticker.C:
			}
		}
	})
	return func() {
		timer.Stop()
		cancel()
	}
}

func (r *Runner) renew(ctx context.Context, held *heldLeases) {
	held.mu.Lock()
	cancels := maps.Clone(held.cancels)
	held.mu.Unlock()

	lost, err := r.Store.Renew(ctx, slices.Collect(maps.Keys(cancels)))
	for _, lease := range lost {
		cancels[lease](store.ErrFenced)
	}
	if err != nil && ctx.Err() == nil {
		// The runs go on. Should another orchestrator take one over, the store refuses this one's writes.
		r.Log.WarnContext(ctx, "renewing leases failed", "leases", len(cancels), "error", err)
	}
}
