// Package admission decides which runs an orchestrator takes on.
//
// A burst waits in line for a bounded number of working places. Sustained overload shows as a line
// that is slow to move, and new runs are then refused at once. A run that waits for a model gives its
// place up and takes one again afterwards, so slow models cost memory but not throughput, and
// thousands of replies at once do not starve the renewal of leases.
package admission

import (
	"container/list"
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// ErrOverloaded refuses a run.
var ErrOverloaded = errors.New("overloaded")

// Limits bound the runs of one orchestrator.
type Limits struct {
	// InFlight counts every run: waiting in line, working, or waiting for a model.
	InFlight int
	Working  int
	// Patience is how long the head of the line may have waited before new runs are refused.
	Patience time.Duration
}

// Gate is safe for concurrent use.
type Gate struct {
	limits Limits
	now    func() time.Time
	places *semaphore.Weighted

	mu       sync.Mutex
	inFlight int
	// line holds the time at which each waiting run arrived, oldest first.
	line list.List
}

// NewGate returns a gate with nothing in flight.
func NewGate(limits Limits, now func() time.Time) *Gate {
	return &Gate{limits: limits, now: now, places: semaphore.NewWeighted(int64(limits.Working))}
}

// Pass is one run's admission. It is for use by one goroutine at a time.
type Pass struct {
	gate    *Gate
	working bool
}

// Enter refuses a run at once, or waits for its working place.
func (g *Gate) Enter(ctx context.Context) (*Pass, error) {
	arrival, err := g.join()
	if err != nil {
		return nil, err
	}
	err = g.places.Acquire(ctx, 1)

	g.mu.Lock()
	defer g.mu.Unlock()
	g.line.Remove(arrival)
	if err != nil {
		g.inFlight--
		return nil, err
	}
	return &Pass{gate: g, working: true}, nil
}

func (g *Gate) join() (*list.Element, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := g.now()
	if g.inFlight >= g.limits.InFlight {
		return nil, ErrOverloaded
	}
	if head := g.line.Front(); head != nil && now.Sub(head.Value.(time.Time)) > g.limits.Patience {
		return nil, ErrOverloaded
	}
	g.inFlight++
	return g.line.PushBack(now), nil
}

// InFlight counts the runs that have entered and not left.
func (g *Gate) InFlight() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.inFlight
}

// Yield gives up the working place before a long wait.
func (p *Pass) Yield() {
	if p.working {
		p.working = false
		p.gate.places.Release(1)
	}
}

// Rejoin waits for a working place, if the run has yielded its own. A run that was let in is never refused.
func (p *Pass) Rejoin(ctx context.Context) error {
	if p.working {
		return nil
	}
	err := p.gate.places.Acquire(ctx, 1)
	p.working = err == nil
	return err
}

// Leave ends the run. Call it once.
func (p *Pass) Leave() {
	p.Yield()
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	p.gate.inFlight--
}
