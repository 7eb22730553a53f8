package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/shard"
)

const (
	// An index is made afresh when it is maxBehind changes behind, and expires after holdersTTL.
	// Both come before the shard forgets a change that the index has not seen.
	maxBehind  = maxChanges / 20
	holdersTTL = resolvedTTL / 2

	seenField     = "seen"
	ticketsAtOnce = 500
)

// holders is a shard's index of held tickets. Its readers keep it up to date from the shard's changes,
// so it has what the first release stored, and what a replica of that release writes during an upgrade.
type holders struct {
	// entries gives for a ticket's ID its holder's digest, then its place among that holder's.
	entries map[string]string
	// from is the last change that the stored index has seen, and is empty when none is stored. to is the last change of all.
	from, to string
	// stale lists the tickets to read again. They are all that are open when the index is made afresh.
	stale  []string
	afresh bool
}

func holderOf(ticket *pb.Ticket) string {
	if ticket.GetStatus() != pb.TicketStatus_TICKET_STATUS_CLAIMED {
		return ""
	}
	return ticket.GetClaimedBy()
}

func heldPlace(ticket *pb.Ticket) string {
	return flag(!ticket.GetNewMessage()) + placesOf(ticket).rank
}

// heldBy gives the places of the tickets that someone holds, in no order.
func (s *Store) heldBy(ctx context.Context, holder string) (places []string, err error) {
	indexes, err := s.readHolders(ctx)
	if err == nil {
		err = s.listAfresh(ctx, indexes)
	}
	if err == nil {
		err = s.catchUp(ctx, indexes)
	}
	if err != nil {
		return nil, err
	}
	digest := Digest(holder)
	for _, index := range indexes {
		for _, entry := range index.entries {
			if place, held := strings.CutPrefix(entry, digest); held {
				places = append(places, place)
			}
		}
	}
	return places, nil
}

// readHolders reads each shard's index, and the changes that it has not seen.
func (s *Store) readHolders(ctx context.Context) ([]holders, error) {
	stored, err := onEveryShard(ctx, s.rdb, func(pipe redis.Pipeliner, each shard.Shard) *redis.MapStringStringCmd {
		return pipe.HGetAll(ctx, holdersKey(each))
	})
	if err != nil {
		return nil, err
	}
	unseen, err := onEveryShard(ctx, s.rdb, func(pipe redis.Pipeliner, each shard.Shard) *redis.XMessageSliceCmd {
		if seen := stored[each].Val()[seenField]; seen != "" {
			return pipe.XRevRangeN(ctx, changesKey(each), "+", "("+seen, maxBehind)
		}
		return pipe.XRevRangeN(ctx, changesKey(each), "+", "-", 1)
	})
	if err != nil {
		return nil, err
	}
	indexes := make([]holders, shard.Count)
	for each := range indexes {
		entries, changes := stored[each].Val(), unseen[each].Val()
		from := entries[seenField]
		delete(entries, seenField)
		index := holders{entries: entries, from: from, to: cmp.Or(from, beforeAny), afresh: from == "" || len(changes) == maxBehind}
		for _, change := range slices.Backward(changes) {
			index.to, index.stale = change.ID, append(index.stale, fmt.Sprint(change.Values["ticket"]))
		}
		slices.Sort(index.stale)
		index.stale = slices.Compact(index.stale)
		indexes[each] = index
	}
	return indexes, nil
}

// listAfresh empties the indexes that are to be made afresh, and gives them their shards' open tickets to read.
func (s *Store) listAfresh(ctx context.Context, indexes []holders) error {
	pipe, open := s.rdb.Pipeline(), map[int]*redis.StringSliceCmd{}
	for each, index := range indexes {
		if index.afresh {
			open[each] = pipe.ZRange(ctx, waitingKey(shard.Shard(each)), 0, -1)
		}
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return fmt.Errorf("redis: %w", err)
	}
	for each, ids := range open {
		indexes[each].entries, indexes[each].stale = map[string]string{}, ids.Val()
	}
	return nil
}

// catchUp reads the stale tickets, and stores the indexes that have moved on.
func (s *Store) catchUp(ctx context.Context, indexes []holders) error {
	var stale []string
	for _, index := range indexes {
		stale = append(stale, index.stale...)
	}
	entries := map[string]string{}
	for ids := range slices.Chunk(stale, ticketsAtOnce) {
		tickets, _, err := s.ticketsByID(ctx, ids)
		if err != nil {
			return err
		}
		for _, ticket := range tickets {
			if holder := holderOf(ticket); holder != "" {
				entries[ticket.GetId()] = Digest(holder) + heldPlace(ticket)
			}
		}
	}
	pipe := s.rdb.Pipeline()
	for each, index := range indexes {
		args := []any{index.from, index.to, flag(index.afresh), holdersTTL.Milliseconds()}
		for _, id := range index.stale {
			if entry := entries[id]; entry != index.entries[id] {
				index.entries[id], args = entry, append(args, id, entry)
			}
		}
		if index.to != index.from {
			holdersScript.Eval(ctx, pipe, []string{holdersKey(shard.Shard(each))}, args...)
		}
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return fmt.Errorf("redis: %w", err)
	}
	return nil
}
