package store

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/shard"
)

// firstFence is the fencing token of the orchestrator that starts a run.
const firstFence = "1"

// Lease is the right to write one run. It is lost for good once it has run out.
type Lease struct {
	started *pb.Started
	shard   shard.Shard
	fence   string
	// batches counts what has been saved. Only Save uses it, so Renew may run beside Save.
	batches int
}

// Shard is that of the run's customer.
func (l *Lease) Shard() shard.Shard { return l.shard }

func (l *Lease) keys(more ...string) []string {
	return append([]string{runKey(l.shard, l.started.GetRunId()), leasesKey(l.shard)}, more...)
}

// Opening is what Start found.
type Opening struct {
	// RepeatOf is the run that the request ID already has. When it is set, nothing was started.
	RepeatOf string
	Lease    *Lease
	// Past is empty while the run is queued; see History.
	Past
}

// Start saves a run's first event, takes its lease and joins its session's line.
// The digest names the request's content, to tell a retry from a conflict.
func (s *Store) Start(ctx context.Context, first *pb.Event, digest string) (Opening, error) {
	started := first.GetStarted()
	customer, session := started.GetCustomerId(), started.GetSessionId()
	lease := &Lease{started: started, shard: shard.Of(customer), fence: firstFence, batches: 1}
	events, err := encode(&pb.EventBatch{Events: []*pb.Event{first}})
	if err != nil {
		return Opening{}, err
	}
	if started.GetRequestId() == "" {
		digest = ""
	}
	history := historyTurns
	if session == "" {
		history = 0
	}
	perMinute := s.opt.PerMinute
	if started.GetResolves() != nil {
		perMinute = 0 // A customer who writes too fast must not stop a specialist's reply.
	}
	got, err := run(ctx, s.rdb, startScript,
		lease.keys(requestKey(customer, started.GetRequestId()), rateKey(customer), sessionKey(customer, session), lineKey(customer, session), conversationsKey(customer)),
		started.GetRunId(), digest, events, s.opt.Lease.Milliseconds(), runTTL.Milliseconds(), RequestTTL.Milliseconds(),
		perMinute, s.opt.MaxTurns, MaxWaitingTurns, history)
	if err != nil {
		return Opening{}, err
	}
	if got.status == "repeat" {
		runID, firstDigest, _ := strings.Cut(got.values[0], " ")
		if firstDigest != digest {
			return Opening{}, ErrRequestReused
		}
		return Opening{RepeatOf: runID}, nil
	}
	past, err := pastOf(got)
	return Opening{Lease: lease, Past: past}, err
}

// Save adds events to a run and renews its lease.
func (s *Store) Save(ctx context.Context, lease *Lease, events []*pb.Event) error {
	batch, err := encode(&pb.EventBatch{Events: events})
	if err != nil {
		return err
	}
	_, err = run(ctx, s.rdb, saveScript, lease.keys(),
		lease.started.GetRunId(), lease.fence, s.opt.Lease.Milliseconds(), batchField(lease.batches), batch)
	if err == nil {
		lease.batches++
	}
	return err
}

// Ending is all that a run leaves behind. It may lack a turn and an observation.
type Ending struct {
	Record      *pb.AuditRecord
	Response    *pb.AskResponse
	Turn        *pb.Turn
	Observation *pb.ObserveRequest
}

// Finish ends a run in one write.
func (s *Store) Finish(ctx context.Context, lease *Lease, ending Ending) error {
	record, recordErr := encodeRecord(ending.Record)
	response, responseErr := encode(ending.Response)
	turn, turnErr := encodeIfSet(ending.Turn)
	observation, observationErr := encodeIfSet(ending.Observation)
	if err := errors.Join(recordErr, responseErr, turnErr, observationErr); err != nil {
		return err
	}
	home, customer, session := lease.shard, lease.started.GetCustomerId(), lease.started.GetSessionId()
	_, err := s.runDurably(ctx, finishScript,
		lease.keys(sessionKey(customer, session), lineKey(customer, session), pinsKey(home), outboxKey(home), observationsKey(home)),
		lease.started.GetRunId(), lease.fence, record, response, turn, observation, runTTL.Milliseconds(), s.opt.SessionTTL.Milliseconds())
	return err
}

// Result returns a finished run and its response, or two nils while it is running.
func (s *Store) Result(ctx context.Context, runID string) (*pb.RunRecord, *pb.AskResponse, error) {
	home, err := shardOfID(runID)
	if err != nil {
		return nil, nil, err
	}
	got, err := s.runDurably(ctx, resultScript, []string{runKey(home, runID)})
	if err != nil || got.status == "running" {
		return nil, nil, err
	}
	record, err := decodeRecord(got.values[0])
	if err != nil {
		return nil, nil, err
	}
	result := new(pb.AskResponse)
	return record, result, decode(got.values[1], result)
}

// Run returns what is saved of a run. It has an outcome once it has finished.
func (s *Store) Run(ctx context.Context, runID string) (*pb.RunRecord, error) {
	home, err := shardOfID(runID)
	if err != nil {
		return nil, err
	}
	fields, err := s.rdb.HGetAll(ctx, runKey(home, runID)).Result()
	switch {
	case err != nil:
		return nil, fmt.Errorf("redis: %w", err)
	case len(fields) == 0:
		return nil, ErrNotFound
	case fields["record"] != "":
		return decodeRecord(fields["record"])
	}
	events, _, err := decodeBatches(fields)
	return &pb.RunRecord{Events: events}, err
}

func batchField(n int) string { return "events:" + strconv.Itoa(n) }

func decodeBatches(fields map[string]string) (events []*pb.Event, batches int, err error) {
	for ; fields[batchField(batches)] != ""; batches++ {
		batch := new(pb.EventBatch)
		if err := decode(fields[batchField(batches)], batch); err != nil {
			return nil, 0, err
		}
		events = append(events, batch.GetEvents()...)
	}
	if len(events) == 0 {
		return nil, 0, ErrNotFound
	}
	return events, batches, nil
}
