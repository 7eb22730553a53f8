package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// BookTTL is how long a rulebook or regulations outlive the last PutBooks.
const BookTTL = 30 * 24 * time.Hour

// LatestBooks names the books that were put last.
const LatestBooks = "latest"

func bookKey(name string) string { return "cs:book:" + name }

// PutBooks keeps the rulebook and the regulations of books under the given names, so that any
// orchestrator can resume a run that names them, or date a ticket while the services are down.
func (s *Store) PutBooks(ctx context.Context, books *pb.Evidence, names ...string) error {
	value, err := encode(books)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := s.rdb.Set(ctx, bookKey(name), value, BookTTL).Err(); err != nil {
			return fmt.Errorf("redis: %w", err)
		}
	}
	return nil
}

// Books returns what PutBooks kept under a name.
func (s *Store) Books(ctx context.Context, name string) (*pb.Evidence, error) {
	value, err := s.rdb.Get(ctx, bookKey(name)).Result()
	if errors.Is(err, redis.Nil) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	books := new(pb.Evidence)
	return books, decode(value, books)
}
