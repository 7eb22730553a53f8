package runner

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/admission"
	"github.com/countersign/countersign/orchestrator/internal/graph"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

// run is one run in the hands of the orchestrator that holds its lease.
type run struct {
	*Runner
	lease    *store.Lease
	pass     *admission.Pass
	progress func(*pb.Progress)

	state  graph.State
	events []*pb.Event
	// saved counts the events that are in the store.
	saved int

	// past has yet to be read while it is queued.
	past store.Past
	// supplied is the conversation that came with the request, once it has been read.
	supplied []*pb.Turn

	deadline time.Time
	// answerBy is the caller's deadline, if any. Models are cut off in time for it, though the run outlives it.
	answerBy time.Time
	spans    cycleSpans
}

func (r *Runner) newRun(lease *store.Lease, saved []*pb.Event, pass *admission.Pass) *run {
	return &run{Runner: r, lease: lease, pass: pass, state: graph.Replay(saved), events: saved, saved: len(saved)}
}

// toEnd performs effects until the graph finishes. After an error the lease runs out, and the run is resumed.
func (r *run) toEnd(ctx context.Context) (Result, error) {
	leased, release := r.hold(ctx, r.lease)
	defer release()
	if err := r.toOutcome(leased); err != nil {
		// A call that was cut short by the loss of the lease reports only that it was cancelled.
		return Result{}, cmp.Or(context.Cause(leased), err)
	}
	// Finishing ends the lease, which must not cut short the wait for durability.
	return r.finish(ctx)
}

func (r *run) toOutcome(ctx context.Context) error {
	if err := r.waitForTurn(ctx); err != nil {
		return err
	}
	if r.deadline.IsZero() {
		r.deadline = time.Now().Add(r.Deadline)
	}

	defer r.endCycle(ctx)
	// The graph's step limit bounds this loop.
	for r.state.Outcome() == nil {
		event, err := r.perform(ctx)
		if lost := context.Cause(ctx); lost != nil {
			return lost
		}
		if err != nil {
			return err
		}
		// A run that waited for a model takes a place before it writes, so that thousands do not queue for Redis at once.
		if err := r.pass.Rejoin(ctx); err != nil {
			return err
		}
		r.apply(ctx, event)
		// Reads are simply repeated on resume, so only what cost money or changed the world is saved.
		if r.state.Outcome() == nil && (len(event.GetModelCalls()) > 0 || event.GetTicketed() != nil) {
			if err := r.save(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) perform(ctx context.Context) (*pb.Event, error) {
	switch effect := r.state.Effect.(type) {
	case graph.Understand:
		return r.step(ctx, pb.Step_STEP_UNDERSTAND, r.understand)
	case graph.OpenTickets:
		r.endCycle(ctx)
		return r.step(ctx, pb.Step_STEP_OPEN_TICKET, func(ctx context.Context) (*pb.Event, error) { return r.openTickets(ctx, effect.Needs) })
	case graph.Notify:
		return r.notify(ctx, effect.Ticket), nil
	case graph.Acknowledge:
		return r.notice(ctx, r.Composer.Relayed(effect.Ticket, effect.Others, r.state.Started.GetAudience())), nil
	}

	if !time.Now().Before(r.deadline) {
		return &pb.Event{Kind: &pb.Event_Expired{Expired: &pb.Expired{}}}, nil
	}
	switch effect := r.state.Effect.(type) {
	case graph.Retrieve:
		return r.step(ctx, pb.Step_STEP_RETRIEVE, func(ctx context.Context) (*pb.Event, error) { return r.retrieve(ctx, effect.Origins) })
	case graph.Reread:
		return r.step(ctx, pb.Step_STEP_UNDERSTAND, r.reread)
	case graph.Search:
		return r.step(ctx, pb.Step_STEP_SEARCH, func(ctx context.Context) (*pb.Event, error) { return r.search(ctx, effect), nil })
	case graph.Grade:
		return r.step(ctx, pb.Step_STEP_SEARCH, func(ctx context.Context) (*pb.Event, error) { return r.grade(ctx, effect), nil })
	case graph.Reword:
		return r.step(ctx, pb.Step_STEP_SEARCH, func(ctx context.Context) (*pb.Event, error) { return r.reword(ctx, effect), nil })
	case graph.Quote:
		return r.step(ctx, pb.Step_STEP_QUOTE, r.quote)
	case graph.Write:
		r.beginCycle(ctx)
		return r.step(ctx, pb.Step_STEP_WRITE, func(ctx context.Context) (*pb.Event, error) { return r.write(ctx, effect.Writer) })
	case graph.Evaluate:
		r.beginCycle(ctx)
		return r.step(ctx, pb.Step_STEP_EVALUATE, r.evaluate)
	}
	return nil, fmt.Errorf("run %s waits for %T, which cannot be performed", r.state.Started.GetRunId(), r.state.Effect)
}

func (r *run) apply(ctx context.Context, event *pb.Event) {
	event.At = timestamppb.New(r.Now())
	r.events = append(r.events, event)
	r.state = graph.Next(r.state, event)
	if event.GetEvaluated() != nil {
		r.traceDiagnosis(ctx)
	}
}

func (r *run) save(ctx context.Context) error {
	if err := r.Store.Save(ctx, r.lease, r.events[r.saved:]); err != nil {
		return err
	}
	r.saved = len(r.events)
	return nil
}

// waitForTurn keeps a session's turns in order. A turn that will not end holds the next up for only so long.
func (r *run) waitForTurn(ctx context.Context) error {
	if !r.past.Queued {
		return nil
	}
	r.pass.Yield()
	_, err := poll(ctx, 2*(r.Deadline+r.Lease), func() (_ bool, err error) {
		r.past, err = r.Store.History(ctx, r.lease)
		return !r.past.Queued, err
	})
	if err != nil {
		return err
	}
	return r.pass.Rejoin(ctx)
}

// callContext bounds a call that involves no model.
func (r *run) callContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, min(r.CallTimeout, time.Until(r.deadline)))
}

// warn logs a fault that the run goes on without. It gives the status code alone, as a message may quote the customer.
func (r *run) warn(ctx context.Context, what string, err error) {
	r.Log.WarnContext(ctx, what+" failed", "run_id", r.state.Started.GetRunId(), "cause", causeOf(err))
}
