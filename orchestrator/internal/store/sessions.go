package store

import (
	"context"
	"fmt"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

const (
	// historyTurns is how far back a follow-up can reach. It keeps a turn's cost level however long the session is.
	historyTurns = 8
	// MaxWaitingTurns bounds the turns of one session that are running or waiting.
	MaxWaitingTurns = 32
)

// History returns the last turns of a run's session, and whether every earlier turn has ended.
func (s *Store) History(ctx context.Context, lease *Lease) (turns []*pb.Turn, ready bool, err error) {
	customer, session := lease.started.GetCustomerId(), lease.started.GetSessionId()
	got, err := run(ctx, s.rdb, turnScript,
		[]string{leasesKey(lease.shard), sessionKey(customer, session), lineKey(customer, session)},
		lease.started.GetRunId(), historyTurns)
	if err != nil {
		return nil, false, err
	}
	turns, err = decodeTurns(got.values)
	return turns, got.status == "ready", err
}

// Session returns every turn of a session, oldest first.
func (s *Store) Session(ctx context.Context, customerID, sessionID string) ([]*pb.Turn, error) {
	values, err := s.rdb.LRange(ctx, sessionKey(customerID, sessionID), 0, -1).Result()
	if err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	if len(values) == 0 {
		return nil, ErrNotFound
	}
	return decodeTurns(values)
}
