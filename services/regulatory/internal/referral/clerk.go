package referral

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/services/regulatory/internal/records"
)

const (
	inboxSize  = 1024
	outboxSize = 4096
	retryPause = 500 * time.Millisecond
	// drainTime bounds the filing that is done after a stop.
	drainTime = 5 * time.Second
)

// Clerk examines questions and files referrals, away from the requests that brought them.
// It has two queues, so that a store that is down holds up only referrals, not the far more numerous questions.
type Clerk struct {
	rules  Rules
	file   func(context.Context, *pb.Referral) error
	now    func() time.Time
	inbox  chan Observation
	outbox chan *pb.Referral
	// dropped counts what found a queue full, until that too is filed.
	dropped atomic.Int64
}

// NewClerk returns a clerk that does nothing until it is run.
func NewClerk(rules Rules, file func(context.Context, *pb.Referral) error, now func() time.Time) *Clerk {
	return &Clerk{
		rules: rules, file: file, now: now,
		inbox: make(chan Observation, inboxSize), outbox: make(chan *pb.Referral, outboxSize),
	}
}

// Show hands over an observation. It never waits, and does the same work whatever the observation holds.
func (c *Clerk) Show(o Observation) {
	select {
	case c.inbox <- o:
	default:
		c.dropped.Add(1)
	}
}

// Run works until ctx ends, and then files what is still queued. Call it once.
func (c *Clerk) Run(ctx context.Context) {
	filing, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	var filer sync.WaitGroup
	filer.Go(func() { c.fileAll(filing) })

	for ctx.Err() == nil {
		select {
		case o := <-c.inbox:
			c.examine(o)
		case <-ctx.Done():
		}
	}
	for range len(c.inbox) {
		c.examine(<-c.inbox)
	}
	close(c.outbox)
	defer time.AfterFunc(drainTime, giveUp).Stop()
	filer.Wait()
}

func (c *Clerk) examine(o Observation) {
	for _, referral := range c.rules.examine(o) {
		select {
		case c.outbox <- referral:
		default:
			c.dropped.Add(1)
		}
	}
}

func (c *Clerk) fileAll(ctx context.Context) {
	ticker := time.NewTicker(time.Minute)
	defer ticker.Stop()
	for {
		select {
		case referral, open := <-c.outbox:
			if !open {
				c.fileLosses(ctx)
				return
			}
			c.fileOne(ctx, referral)
		case <-ticker.C:
			c.fileLosses(ctx)
		}
	}
}

// fileOne tries until the store takes the referral or the drain runs out.
func (c *Clerk) fileOne(ctx context.Context, referral *pb.Referral) {
	for ctx.Err() == nil && c.file(ctx, referral) != nil {
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
		}
	}
}

// fileLosses tells compliance staff of a gap, in the one place where that may be said.
func (c *Clerk) fileLosses(ctx context.Context) {
	count := c.dropped.Swap(0)
	if count == 0 {
		return
	}
	at := c.now()
	referral := &pb.Referral{
		Trigger: lost, FiledAt: timestamppb.New(at),
		Detail: fmt.Sprintf("%d questions or referrals were dropped because a queue was full.", count),
	}
	referral.Id = records.ReferralID(referral, at.String())
	c.fileOne(ctx, referral)
}
