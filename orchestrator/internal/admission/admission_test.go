package admission_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/countersign/countersign/orchestrator/internal/admission"
)

func TestABurstWaitsButASlowLineRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := admission.NewGate(admission.Limits{InFlight: 3, Working: 1, Patience: time.Second}, time.Now)
		first, _ := gate.Enter(t.Context())
		entered := make(chan *admission.Pass, 1)
		go func() {
			pass, _ := gate.Enter(t.Context())
			entered <- pass
		}()

		time.Sleep(2 * time.Second)
		if _, err := gate.Enter(t.Context()); !errors.Is(err, admission.ErrOverloaded) || len(entered) > 0 {
			t.Fatalf("behind a slow line: %v, with %d let in", err, len(entered))
		}

		first.Yield()
		second := <-entered
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := gate.Enter(impatient); !errors.Is(err, context.DeadlineExceeded) || gate.InFlight() != 2 {
			t.Fatalf("a caller who left the line: %v, with %d in flight", err, gate.InFlight())
		}

		second.Yield()
		third, _ := gate.Enter(t.Context())
		if _, err := gate.Enter(t.Context()); !errors.Is(err, admission.ErrOverloaded) {
			t.Fatalf("a fourth run in flight: %v", err)
		}
		for _, pass := range []*admission.Pass{first, second, third} {
			pass.Leave()
		}
		if gate.InFlight() != 0 {
			t.Errorf("%d still in flight", gate.InFlight())
		}
	})
}

func TestARunThatYieldedWaitsForAPlaceButIsNeverRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := admission.NewGate(admission.Limits{InFlight: 2, Working: 1, Patience: time.Second}, time.Now)
		waiting, _ := gate.Enter(t.Context())
		waiting.Yield()
		working, _ := gate.Enter(t.Context())
		back := make(chan error, 1)
		go func() { back <- waiting.Rejoin(t.Context()) }()

		time.Sleep(time.Minute)
		if len(back) > 0 {
			t.Fatalf("two runs share one place: %v", <-back)
		}
		working.Leave()
		if err := <-back; err != nil {
			t.Fatal(err)
		}
	})
}
