package records

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/services/regulatory/internal/names"
)

func clearanceKey(customerID, payee string) string {
	return prefix + "clearance:" + digest(customerID, names.Key(payee))
}

// Clear records a clearance in place of any earlier one. The journal keeps both.
func (s *Store) Clear(ctx context.Context, clearance *pb.Clearance) error {
	stored, err := encode(clearance)
	if err != nil {
		return err
	}
	entries := make([]string, len(clearance.GetMatches()))
	for i, match := range clearance.GetMatches() {
		entries[i] = match.GetList() + " " + match.GetEntryId() + " " + match.GetName()
	}
	life := clearance.GetExpiresAt().AsTime().Sub(clearance.GetClearedAt().AsTime())
	_, err = s.rdb.TxPipelined(ctx, func(tx redis.Pipeliner) error {
		s.journal(ctx, tx, "clear_match", clearance.GetClearedBy(), "customer", clearance.GetCustomerId(),
			"payee", clearance.GetPayee(), "reason", clearance.GetReason(), "entries", strings.Join(entries, "; "))
		tx.Set(ctx, clearanceKey(clearance.GetCustomerId(), clearance.GetPayee()), stored, life)
		return nil
	})
	if err != nil {
		return fmt.Errorf("record clearance: %w", err)
	}
	return nil
}

// Cleared reports whether a customer's payee has a clearance that covers every one of its matches.
func (s *Store) Cleared(ctx context.Context, customerID, payee string, matches []*pb.ListMatch) (bool, error) {
	stored, err := s.rdb.Get(ctx, clearanceKey(customerID, payee)).Result()
	if errors.Is(err, redis.Nil) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("read clearance: %w", err)
	}
	clearance := &pb.Clearance{}
	if err := decode(stored, clearance); err != nil {
		return false, err
	}
	if !s.now().Before(clearance.GetExpiresAt().AsTime()) {
		return false, nil
	}
	for _, match := range matches {
		// The name counts too, as a bank's own list may reuse an ID or have none.
		if !slices.ContainsFunc(clearance.GetMatches(), func(seen *pb.ListMatch) bool {
			return seen.GetList() == match.GetList() && seen.GetEntryId() == match.GetEntryId() && seen.GetName() == match.GetName()
		}) {
			return false, nil
		}
	}
	return true, nil
}
