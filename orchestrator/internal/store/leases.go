package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/shard"
)

const (
	// abandonedPerShard bounds one sweep.
	abandonedPerShard = 16
	// leasesPerScript bounds how long one renewal holds Redis up.
	leasesPerScript = 1000
)

// Renew extends leases, which must be of one shard. It returns those that were already lost.
// It is one pipeline, and so does not wait for the connections on which runs are started and saved.
func (s *Store) Renew(ctx context.Context, leases []*Lease) (lost []*Lease, err error) {
	pipe, replies := s.rdb.Pipeline(), []*redis.Cmd(nil)
	for batch := range slices.Chunk(leases, leasesPerScript) {
		keys, args := []string{leasesKey(batch[0].shard)}, []any{s.opt.Lease.Milliseconds()}
		for _, lease := range batch {
			runID := lease.started.GetRunId()
			keys, args = append(keys, runKey(lease.shard, runID)), append(args, runID, lease.fence)
		}
		replies = append(replies, renewScript.Eval(ctx, pipe, keys, args...))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	for batch, reply := range replies {
		places, err := reply.Int64Slice()
		if err != nil {
			return nil, fmt.Errorf("redis: %w", err)
		}
		for _, place := range places {
			lost = append(lost, leases[batch*leasesPerScript+int(place)])
		}
	}
	return lost, nil
}

// Abandoned lists runs whose leases have run out. Leases keep Redis's time, so that replicas need not agree on theirs.
// When some shards cannot be read, it returns the runs of the others with the error.
func (s *Store) Abandoned(ctx context.Context) ([]string, error) {
	now, err := s.rdb.Time(ctx).Result()
	if err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	expired := &redis.ZRangeBy{Min: "-inf", Max: "(" + strconv.FormatInt(now.UnixMilli(), 10), Count: abandonedPerShard}
	lists, err := onEveryShard(ctx, s.rdb, func(pipe redis.Pipeliner, each shard.Shard) *redis.StringSliceCmd {
		return pipe.ZRangeByScore(ctx, leasesKey(each), expired)
	})
	var runIDs []string
	for _, list := range lists {
		runIDs = append(runIDs, list.Val()...)
	}
	return runIDs, err
}

// Claim takes over an abandoned run and returns its saved events. It gives ErrFenced when another was first.
func (s *Store) Claim(ctx context.Context, runID string) (*Lease, []*pb.Event, error) {
	home, err := shardOfID(runID)
	if err != nil {
		return nil, nil, err
	}
	// A token is random rather than counted: a counter that a failover rolled back would give two owners the same one.
	fence := rand.Text()
	got, err := run(ctx, s.rdb, claimScript, []string{runKey(home, runID), leasesKey(home)}, runID, fence, s.opt.Lease.Milliseconds())
	if err != nil {
		return nil, nil, err
	}
	fields := make(map[string]string)
	for i := 0; i+1 < len(got.values); i += 2 {
		fields[got.values[i]] = got.values[i+1]
	}
	events, batches, err := decodeBatches(fields)
	if err != nil {
		return nil, nil, err
	}
	return &Lease{started: events[0].GetStarted(), shard: home, fence: fence, batches: batches}, events, nil
}

// onEveryShard sends one command for each shard, in one round trip to each node.
func onEveryShard[C redis.Cmder](ctx context.Context, rdb redis.Cmdable, command func(redis.Pipeliner, shard.Shard) C) ([]C, error) {
	commands := make([]C, shard.Count)
	pipe := rdb.Pipeline()
	for each := range shard.Shard(shard.Count) {
		commands[each] = command(pipe, each)
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return commands, fmt.Errorf("redis: %w", err)
	}
	return commands, nil
}
