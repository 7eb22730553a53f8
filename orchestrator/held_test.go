package orchestrator_test

import (
	"slices"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
)

// wantHeld reads someone's tickets a page of one at a time.
func wantHeld(t *testing.T, s *apptest.Sandbox, holder, customerID string, want ...string) {
	t.Helper()
	var got []string
	request := &pb.ListTicketsRequest{HeldByMe: true, CustomerId: customerID, PageSize: 1}
	for range len(want) + 1 {
		page := sure(s.ListTickets(as(t.Context(), holder), request))(t)
		if int(page.GetTotal()) != len(want) {
			t.Errorf("%s holds %d tickets in all, not %d", holder, page.GetTotal(), len(want))
		}
		for _, ticket := range page.GetTickets() {
			got = append(got, ticket.GetId())
		}
		if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
			break
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s holds %v, not %v", holder, got, want)
	}
}

func TestASpecialistListsWhatTheyHold(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		s := apptest.Start(t, app.SandboxOptions{Redis: url})
		ctx := t.Context()
		wantHeld(t, s, "sandbox", "")
		talking := talk(t, s)
		scam := ask(t, s, &pb.AskRequest{CustomerId: "cust-10442", Question: "I was scammed out of $400"}).GetTicketId()
		limit := ask(t, s, &pb.AskRequest{Question: aLimit}).GetTicketId()
		claim(t, s, "sandbox", scam)
		claim(t, s, "other", limit)
		wantHeld(t, s, "sandbox", "", scam, talking)
		wantHeld(t, s, "sandbox", customer, talking)
		wantHeld(t, s, "other", "", limit)

		ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s"})
		wantHeld(t, s, "sandbox", "", talking, scam)
		sure(s.ReplyToTicket(ctx, &pb.ReplyToTicketRequest{TicketId: talking, Reply: rightBalance}))(t)
		wantHeld(t, s, "sandbox", "", scam, talking)

		ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s"})
		sure(s.HandBack(ctx, &pb.HandBackRequest{TicketId: talking}))(t)
		sure(s.ReleaseTicket(ctx, &pb.ReleaseTicketRequest{TicketId: limit}))(t)
		sure(s.MergeTickets(ctx, &pb.MergeTicketsRequest{TicketId: limit, DuplicateId: talking}))(t)
		wantHeld(t, s, "sandbox", "", limit, scam)
		wantHeld(t, s, "other", "")
		sure(s.ResolveTicket(ctx, &pb.ResolveTicketRequest{TicketId: limit, ActionTaken: "Looked.", Reply: rightBalance, OverrideReason: "A test."}))(t)
		wantHeld(t, s, "sandbox", "", scam)
	})
}
