package store

import (
	"context"
	"fmt"
	"strconv"
	"time"
)

const (
	memoryTTL = 7 * 24 * time.Hour
	// halveAt is the number of runs at which a kind's counts are halved.
	halveAt = 200
)

func memoryKey(kind string) string { return fmt.Sprintf("cs:memory:%d:%s", Format, kind) }

// Count adds one to each counter of a kind of question. The counter "runs" decides when all are halved.
func (s *Store) Count(ctx context.Context, kind string, counters []string) error {
	args := []any{memoryTTL.Milliseconds(), halveAt}
	for _, counter := range counters {
		args = append(args, counter)
	}
	_, err := run(ctx, s.rdb, learnScript, []string{memoryKey(kind)}, args...)
	return err
}

// Counts returns the counters of a kind of question.
func (s *Store) Counts(ctx context.Context, kind string) (map[string]int, error) {
	fields, err := s.rdb.HGetAll(ctx, memoryKey(kind)).Result()
	if err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	counts := make(map[string]int, len(fields))
	for counter, text := range fields {
		if counts[counter], err = strconv.Atoi(text); err != nil {
			return nil, fmt.Errorf("memory of %s: %w", kind, err)
		}
	}
	return counts, nil
}
