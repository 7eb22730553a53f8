// Package library keeps the rulebooks and regulations, the "books", that runs name by hash:
// in memory for speed, in Redis for other replicas, and in the audit trail for good.
package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/evidence"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const (
	// republishAfter keeps books that stay in force well inside store.BookTTL.
	republishAfter = 24 * time.Hour
	// settleFor is how long an edition that comes back is not published again. While replicas of a
	// service disagree, editions alternate with every run.
	settleFor = 10 * time.Minute
)

// Library is safe for concurrent use.
type Library struct {
	store *store.Store
	now   func() time.Time
	shelf *evidence.Shelf

	latest     atomic.Pointer[edition]
	publishing sync.Mutex
	// lately holds the editions published within settleFor. It is guarded by publishing.
	lately []*edition
}

// edition is the pair of books that the services gave last.
type edition struct {
	books       *pb.Evidence
	publishedAt time.Time
}

// New returns an empty library.
func New(st *store.Store, now func() time.Time) *Library {
	library := &Library{store: st, now: now, shelf: evidence.NewShelf()}
	library.latest.Store(&edition{})
	return library
}

// Known returns the books that the services gave this process last. Either may be absent.
func (l *Library) Known() *pb.Evidence { return l.latest.Load().books }

// Latest is Known, or for a process that has seen no books, those that any replica saw last.
func (l *Library) Latest(ctx context.Context) *pb.Evidence {
	if books := l.Known(); books.GetRulebook() != nil && books.GetRegulations() != nil {
		return books
	}
	books, _ := l.store.Books(ctx, store.LatestBooks) // Having none is allowed for.
	return books
}

// Accept takes the books of evidence that has just been retrieved, and publishes any that are new.
func (l *Library) Accept(ctx context.Context, ev *pb.Evidence) error {
	whole, err := l.Whole(ctx, ev)
	if err != nil {
		return err
	}
	if l.next(whole) == nil {
		return nil
	}
	l.publishing.Lock()
	defer l.publishing.Unlock()
	next := l.next(whole)
	if next == nil {
		return nil
	}
	l.lately = slices.DeleteFunc(l.lately, func(e *edition) bool { return next.publishedAt.Sub(e.publishedAt) >= settleFor })
	if !slices.ContainsFunc(l.lately, func(e *edition) bool { return slices.Equal(hashesOf(e.books), hashesOf(next.books)) }) {
		if err := l.publish(ctx, next.books); err != nil {
			return fmt.Errorf("publish books: %w", err)
		}
		l.lately = append(l.lately, next)
	}
	l.latest.Store(next)
	return nil
}

// next returns the edition to publish, or nil when the latest will do.
func (l *Library) next(whole *pb.Evidence) *edition {
	latest, now := l.latest.Load(), l.now()
	rulebook := cmp.Or(whole.GetRulebook(), latest.books.GetRulebook())
	regulations := cmp.Or(whole.GetRegulations(), latest.books.GetRegulations())
	same := rulebook.GetHash() == latest.books.GetRulebook().GetHash() && regulations.GetHash() == latest.books.GetRegulations().GetHash()
	if same && (latest.books == nil || now.Sub(latest.publishedAt) < republishAfter) {
		return nil
	}
	return &edition{books: &pb.Evidence{Rulebook: rulebook, Regulations: regulations}, publishedAt: now}
}

func (l *Library) publish(ctx context.Context, books *pb.Evidence) error {
	names := hashesOf(books)
	if len(names) == 2 {
		names = append(names, store.LatestBooks)
	}
	if err := l.store.PutBooks(ctx, books, names...); err != nil {
		return err
	}
	return l.store.Audit(ctx, &pb.AuditRecord{
		Id:      store.NewRecordID("books"),
		At:      timestamppb.New(l.now()),
		Subject: &pb.AuditRecord_Books{Books: books},
	})
}

// Whole returns a copy of ev with its books in full.
func (l *Library) Whole(ctx context.Context, ev *pb.Evidence) (*pb.Evidence, error) {
	whole := evidence.Copy(ev)
	if l.shelf.Fill(whole) == nil {
		return whole, nil
	}
	// Another replica began the run, with books that this one has not seen.
	for _, hash := range hashesOf(ev) {
		books, err := l.store.Books(ctx, hash)
		if err == nil {
			err = l.shelf.Fill(books)
		}
		if err != nil {
			return nil, fmt.Errorf("book %s: %w", hash, err)
		}
	}
	return whole, l.shelf.Fill(whole)
}

func hashesOf(ev *pb.Evidence) []string {
	var hashes []string
	for _, hash := range []string{ev.GetRulebook().GetHash(), ev.GetRegulations().GetHash()} {
		if hash != "" {
			hashes = append(hashes, hash)
		}
	}
	return hashes
}
