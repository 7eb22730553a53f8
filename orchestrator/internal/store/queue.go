package store

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/shard"
)

// rerankEvery is the number of listings after which ranks are compared with tickets, even though they are as many.
const rerankEvery = 16

// Filter narrows the queue. What is empty leaves nothing out.
type Filter struct{ CustomerID, Holder string }

// placeOf gives a ticket's place in the narrowed queue, which is empty when it has none.
func (f Filter) placeOf(ticket *pb.Ticket) string {
	switch {
	case f.Holder == "":
		return placesOf(ticket).rank
	case f.Holder == holderOf(ticket):
		return heldPlace(ticket)
	}
	return ""
}

// Queue returns a page of the unresolved tickets, most urgent first. Of a holder's, those with a new message come first.
func (s *Store) Queue(ctx context.Context, filter Filter, after string, size int) (*pb.ListTicketsResponse, error) {
	ranks, total, err := s.ranksAfter(ctx, filter, after, size+1)
	if err != nil {
		return nil, err
	}
	slices.Sort(ranks)
	page := &pb.ListTicketsResponse{Total: int32(total)}
	if len(ranks) > size {
		ranks, page.NextPageToken = ranks[:size], ranks[size-1]
	}
	ids := make([]string, len(ranks))
	for i, rank := range ranks {
		ids[i] = idOfPlace(rank)
	}
	tickets, _, err := s.ticketsByID(ctx, ids)
	page.Tickets = slices.DeleteFunc(tickets, func(ticket *pb.Ticket) bool { return filter.placeOf(ticket) == "" })
	return page, err
}

// ranksAfter gives at least the first so many places that follow one, in no order, and counts all that there are.
func (s *Store) ranksAfter(ctx context.Context, filter Filter, after string, count int) (ranks []string, total int64, err error) {
	switch {
	case filter.CustomerID != "":
		var tickets []*pb.Ticket
		tickets, err = s.Tickets(ctx, filter.CustomerID)
		for _, ticket := range tickets {
			if place := filter.placeOf(ticket); place != "" {
				ranks = append(ranks, place)
			}
		}
	case filter.Holder != "":
		ranks, err = s.heldBy(ctx, filter.Holder)
	default:
		return s.headsAfter(ctx, after, count)
	}
	total = int64(len(ranks))
	return slices.DeleteFunc(ranks, func(rank string) bool { return rank <= after }), total, err
}

func (s *Store) headsAfter(ctx context.Context, after string, perShard int) (ranks []string, total int64, err error) {
	if total, err = s.countRanked(ctx); err != nil {
		return nil, 0, err
	}
	lists, err := onEveryShard(ctx, s.rdb, func(pipe redis.Pipeliner, each shard.Shard) *redis.StringSliceCmd {
		return pipe.ZRangeByLex(ctx, rankedKey(each), &redis.ZRangeBy{Min: "(" + after, Max: "+", Count: int64(perShard)})
	})
	for _, list := range lists {
		ranks = append(ranks, list.Val()...)
	}
	return ranks, total, err
}

// countRanked counts the unresolved tickets, and sees to it that they have their ranks.
func (s *Store) countRanked(ctx context.Context) (total int64, err error) {
	var ranked []*redis.IntCmd
	waiting, err := onEveryShard(ctx, s.rdb, func(pipe redis.Pipeliner, each shard.Shard) *redis.IntCmd {
		ranked = append(ranked, pipe.ZCard(ctx, rankedKey(each)))
		return pipe.ZCard(ctx, waitingKey(each))
	})
	if err != nil {
		return 0, err
	}
	suspect := s.listings.Add(1)%rerankEvery == 1
	for each, count := range waiting {
		total += count.Val()
		suspect = suspect || count.Val() != ranked[each].Val()
	}
	if suspect {
		err = s.rerank(ctx)
	}
	return total, err
}

// Backlog counts the unresolved tickets and gives the time of the oldest notice, which is zero when there are none.
func (s *Store) Backlog(ctx context.Context) (count int64, oldest time.Time, err error) {
	var counts []*redis.IntCmd
	heads, err := onEveryShard(ctx, s.rdb, func(pipe redis.Pipeliner, each shard.Shard) *redis.ZSliceCmd {
		counts = append(counts, pipe.ZCard(ctx, waitingKey(each)))
		return pipe.ZRangeWithScores(ctx, waitingKey(each), 0, 0)
	})
	for i, head := range heads {
		count += counts[i].Val()
		for _, first := range head.Val() {
			if noticed := time.UnixMilli(int64(first.Score)); oldest.IsZero() || noticed.Before(oldest) {
				oldest = noticed
			}
		}
	}
	return count, oldest, err
}
