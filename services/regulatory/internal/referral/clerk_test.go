package referral

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// flakyStore takes referrals only while it is up.
type flakyStore struct {
	up    atomic.Bool
	filed []*pb.Referral
}

func (s *flakyStore) file(_ context.Context, referral *pb.Referral) error {
	if !s.up.Load() {
		return errors.New("down")
	}
	s.filed = append(s.filed, referral)
	return nil
}

func evasion(n int) Observation {
	inquiry := &pb.Inquiry{Text: fmt.Sprint(n), Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_EVASION}}}
	return Observation{Request: &pb.ObserveRequest{CustomerId: "cust-1", Inquiry: inquiry}, At: time.Now()}
}

func TestReferralsOutlastAnOutageAndTheOverflowIsFiled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := &flakyStore{}
		clerk := NewClerk(Rules{}, store.file, time.Now)
		ctx, stop := context.WithCancel(t.Context())
		go func() {
			defer stop()
			// One is in the filer's hands, so three are too many.
			for i := range outboxSize + 4 {
				clerk.Show(evasion(i))
				synctest.Wait()
			}
			time.Sleep(time.Hour)
			store.up.Store(true)
		}()
		clerk.Run(ctx)

		var referred int
		var losses []string
		for _, referral := range store.filed {
			if referral.GetTrigger() == lost {
				losses = append(losses, referral.GetDetail())
			} else {
				referred++
			}
		}
		if referred != outboxSize+1 || len(losses) != 1 || !strings.HasPrefix(losses[0], "3 ") {
			t.Errorf("filed %d referrals, and the losses %q", referred, losses)
		}
	})
}

func TestAStopDoesNotWaitForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clerk := NewClerk(Rules{}, (&flakyStore{}).file, time.Now)
		for i := range 2 * inboxSize {
			clerk.Show(evasion(i))
		}
		ctx, stop := context.WithCancel(t.Context())
		stop()
		started := time.Now()
		clerk.Run(ctx)
		if took := time.Since(started); took != drainTime {
			t.Errorf("stopped after %v", took)
		}
	})
}

func TestAMistakeInTheFlagsDoesNotQuoteThem(t *testing.T) {
	_, err := OnFile(fstest.MapFS{fileName: {Data: []byte("referrals:\n  - cust-7: 2026-01-01\n")}})
	if err == nil || !strings.HasPrefix(err.Error(), "referrals.yaml:2:") || strings.Contains(err.Error(), "cust-7") {
		t.Errorf("got %v", err)
	}
}
