package runner

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"
)

// errUnfinished stands for the result of a job that panicked.
var errUnfinished = errors.New("the call did not finish")

// inParallel calls do for each index below n, the last on the calling goroutine, and waits for all.
// A job that panics leaves its result unset, and the run goes on as it would after a failed call.
func (r *run) inParallel(ctx context.Context, n int, do func(i int)) {
	job := func(i int) {
		defer r.survivePanic(ctx, r.state.Started.GetRunId())
		do(i)
	}
	var others sync.WaitGroup
	for i := range n - 1 {
		others.Go(func() { job(i) })
	}
	job(n - 1)
	others.Wait()
}

// together is inParallel for different jobs.
func (r *run) together(ctx context.Context, jobs ...func()) {
	r.inParallel(ctx, len(jobs), func(i int) { jobs[i]() })
}

// survivePanic keeps one run from ending the process, and then each replica that resumes it.
// The panic's value is not logged, as it may quote the customer.
func (r *Runner) survivePanic(ctx context.Context, runID string) {
	if recover() != nil {
		r.Log.ErrorContext(ctx, "a run panicked", "run_id", runID, "stack", string(debug.Stack()))
	}
}
