package store_test

import (
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
	"github.com/countersign/countersign/internal/platform/shard"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

func TestTheIndexOfHoldersIsMadeAfresh(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		st, rdb := open(t, url)
		ctx, home := t.Context(), shard.Of(customer)
		give := func(id, holder string) {
			check(t, st.ChangeTickets(ctx, customer, func([]*pb.Ticket) (*store.TicketChange, error) {
				return &store.TicketChange{Ticket: &pb.Ticket{Id: id, CustomerId: customer, Status: pb.TicketStatus_TICKET_STATUS_CLAIMED, ClaimedBy: holder}}, nil
			}))
		}
		wantHeld := func(when, id string) {
			for range 2 { // The second reads what the first stored.
				page, err := st.Queue(ctx, store.Filter{Holder: "ann"}, "", 10)
				if err != nil || page.GetTotal() != 1 || len(page.GetTickets()) != 1 || page.GetTickets()[0].GetId() != id {
					t.Fatalf("%s: %v, %v", when, page, err)
				}
			}
		}
		first, second, busy := store.NewTicketID(customer), store.NewTicketID(customer), store.NewTicketID(customer)
		give(first, "ann")
		wantHeld("at first", first)

		give(first, "bo")
		give(second, "ann")
		for range 600 {
			check(t, rdb.Do(ctx, "XADD", home.Key("changes"), "*", "ticket", busy).Err())
		}
		wantHeld("far behind", second)

		if ttl := rdb.PTTL(ctx, home.Key("holders")).Val(); ttl <= 0 || ttl >= rdb.PTTL(ctx, home.Key("changes")).Val() {
			t.Errorf("the index is kept for %v", ttl)
		}
		check(t, rdb.Del(ctx, home.Key("holders"), home.Key("changes")).Err())
		wantHeld("once the index and the changes have expired", second)
	})
}
