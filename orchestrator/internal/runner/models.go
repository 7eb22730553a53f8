package runner

import (
	"context"
	"sync"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/graph"
)

const (
	// composerReserve is kept back from models, for a repair, the composer's draft and its evaluation.
	composerReserve = time.Second
	// shortestModelCall is the least time that is worth spending a call on.
	shortestModelCall = 50 * time.Millisecond

	rolesFreshFor   = 30 * time.Second
	rolesRetryAfter = time.Second
	rolesTimeout    = 500 * time.Millisecond
)

// roleCache remembers which roles have a model, which saves each run a call.
type roleCache struct {
	mu         sync.Mutex
	roles      []pb.ModelRole
	freshUntil time.Time
}

// modelRoles returns the gateway's last answer. With none, there is no model.
func (r *Runner) modelRoles(ctx context.Context) []pb.ModelRole {
	r.roles.mu.Lock()
	defer r.roles.mu.Unlock()
	if time.Now().Before(r.roles.freshUntil) {
		return r.roles.roles
	}
	ctx, cancel := context.WithTimeout(ctx, rolesTimeout)
	defer cancel()
	freshFor := rolesRetryAfter
	if listed, err := r.Gateway.ListRoles(ctx, &pb.ListRolesRequest{}); err == nil {
		r.roles.roles, freshFor = listed.GetRoles(), rolesFreshFor
	}
	r.roles.freshUntil = time.Now().Add(freshFor)
	return r.roles.roles
}

// modelCalls is one step's use of models, within what is left of the run's budget and time.
type modelCalls struct {
	run   *run
	spent []*pb.ModelCall
}

// begin returns the context and the budget for a call, or false when the role has no model or nothing is left for it.
func (m *modelCalls) begin(ctx context.Context, role pb.ModelRole) (context.Context, context.CancelFunc, *pb.Budget, bool) {
	state := m.run.state.Spend(m.spent)
	timeout := m.run.modelTime()
	if role != pb.ModelRole_MODEL_ROLE_JUDGE {
		timeout = timeout * 2 / 3 // Whatever this call gives is of no use without time for the calls after it.
	}
	if !state.CanCall(role) || timeout < shortestModelCall {
		return ctx, func() {}, nil, false
	}
	if role != pb.ModelRole_MODEL_ROLE_JUDGE {
		m.run.pass.Yield() // The judge is called beside four checks that need the place.
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	return ctx, cancel, state.Budget(), true
}

func (m *modelCalls) add(calls []*pb.ModelCall) { m.spent = append(m.spent, calls...) }

func (r *run) modelTime() time.Duration {
	left := time.Until(r.deadline)
	if !r.answerBy.IsZero() {
		left = min(left, time.Until(r.answerBy))
	}
	return left - min(composerReserve, r.Deadline/4)
}

// modelOf names the model whose reply became the latest draft.
func modelOf(state graph.State) string {
	name := ""
	for _, call := range state.ModelCalls {
		writes := call.GetRole() == pb.ModelRole_MODEL_ROLE_WRITE || call.GetRole() == pb.ModelRole_MODEL_ROLE_REVISE
		if writes && call.GetFault() == "" {
			name = call.GetModel()
		}
	}
	return name
}
