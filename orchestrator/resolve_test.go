package orchestrator_test

import (
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
)

// heldTicket opens a fraud ticket, also where the request is refused, and claims it.
func heldTicket(t *testing.T, s *apptest.Sandbox, customerID, accountID string) string {
	t.Helper()
	_, err := s.Ask(t.Context(), &pb.AskRequest{CustomerId: customerID, AccountId: accountID, Question: fraud, SessionId: "s"})
	tickets := listTickets(t, s)
	if len(tickets) != 1 {
		t.Fatalf("%d tickets after %v", len(tickets), err)
	}
	claim(t, s, "holder", tickets[0].GetId())
	return tickets[0].GetId()
}

func resolve(t *testing.T, s *apptest.Sandbox, req *pb.ResolveTicketRequest) *pb.ResolveTicketResponse {
	t.Helper()
	response, err := s.ResolveTicket(as(t.Context(), "holder"), req)
	if err != nil || response.GetTicket().GetStatus() != pb.TicketStatus_TICKET_STATUS_RESOLVED {
		t.Fatalf("not resolved: %v, %v", response, err)
	}
	return response
}

func lastAnswer(t *testing.T, s *apptest.Sandbox, customerID, sessionID string) string {
	session, _ := s.GetSession(t.Context(), &pb.GetSessionRequest{CustomerId: customerID, SessionId: sessionID})
	if turns := session.GetTurns(); len(turns) > 0 {
		return turns[len(turns)-1].GetAnswer()
	}
	return ""
}

func TestReplyGoesToTheCustomersSession(t *testing.T) {
	for want, audience := range map[string]pb.Audience{"first": pb.Audience_AUDIENCE_CUSTOMER, "last": pb.Audience_AUDIENCE_AGENT} {
		s := apptest.Start(t, app.SandboxOptions{})
		id := ask(t, s, &pb.AskRequest{Question: fraud, SessionId: "first", Audience: audience}).GetTicketId()
		ask(t, s, &pb.AskRequest{Question: fraud, SessionId: "last", Audience: pb.Audience_AUDIENCE_AGENT})
		claim(t, s, "holder", id)
		response := resolve(t, s, &pb.ResolveTicketRequest{TicketId: id, ActionTaken: "Called.", Reply: rightBalance, OverrideReason: "Agreed."})
		if got := lastAnswer(t, s, customer, want); got != rightBalance {
			t.Errorf("session %q ends with %q", want, got)
		}
		if notice := response.GetCheck().GetNotice(); notice != pb.Matter_MATTER_UNSPECIFIED {
			t.Errorf("the check asks for the ticket's own notice, %v, to be logged", notice)
		}
	}
}

func TestTicketWithAnUnknownAccountIsResolved(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	id := heldTicket(t, s, customer, "acct-typo")
	ask(t, s, &pb.AskRequest{Question: fraud, SessionId: "later"})
	const reply = "I waived the $25 fee on TRF-7004."
	resolve(t, s, &pb.ResolveTicketRequest{TicketId: id, ActionTaken: "Waived the $25 fee on TRF-7004.", Reply: reply})
	if got := lastAnswer(t, s, customer, "later"); got != reply {
		t.Errorf("the session ends with %q", got)
	}
}

func TestTicketOfAnUnknownCustomerClosesWithAReasonAndNoReply(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	request := &pb.ResolveTicketRequest{TicketId: heldTicket(t, s, "nobody", ""), ActionTaken: "Searched.", Reply: "Unchecked."}
	_, err := s.ResolveTicket(as(t.Context(), "holder"), request)
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_UNKNOWN_CUSTOMER)

	request.OverrideReason = "No such customer."
	resolution := resolve(t, s, request).GetTicket().GetResolution()
	if resolution.GetReply() != "" || resolution.GetOverrideReason() != request.GetOverrideReason() || lastAnswer(t, s, "nobody", "s") != "" {
		t.Errorf("resolution = %v", resolution)
	}
}

func TestAMatchIsNotClearedForAnUnknownCustomer(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	_, err := s.ClearMatch(t.Context(), &pb.ClearMatchRequest{CustomerId: "nobody", Payee: "Zarvan Meridian Trading", Reason: "Another firm."})
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_UNKNOWN_CUSTOMER)
}

func TestStaffTextThatMayNotBeStoredOrSentIsRefused(t *testing.T) {
	const report = "Filed a suspicious activity report on this customer."
	s := apptest.Start(t, app.SandboxOptions{})
	id := heldTicket(t, s, customer, "")
	for want, request := range map[string]*pb.ResolveTicketRequest{
		"action_taken speaks":                      {ActionTaken: report, Reply: rightBalance},
		"override_reason speaks":                   {ActionTaken: "Called.", Reply: "Done.", OverrideReason: report},
		`character 25, after "tracking number is"`: {ActionTaken: "Mailed.", Reply: "Your tracking number is 48291377.", OverrideReason: "Fine."},
		"reply is empty":                           {ActionTaken: "Called.", OverrideReason: "No need."},
	} {
		request.TicketId = id
		_, err := s.ResolveTicket(as(t.Context(), "holder"), request)
		wantReason(t, err, pb.ErrorReason_ERROR_REASON_INVALID_REQUEST)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "48291377") {
			t.Errorf("want %s, got %v", want, err)
		}
	}
	_, err := s.ClearMatch(t.Context(), &pb.ClearMatchRequest{CustomerId: "cust-31877", Payee: "Zarvan Meridian Trading", Reason: report})
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_INVALID_REQUEST)

	const reply = "We mailed a new card to zip code 78701."
	resolve(t, s, &pb.ResolveTicketRequest{TicketId: id, ActionTaken: "Reversed the fraudulent wire and mailed a card.", Reply: reply, OverrideReason: "I mailed it."})
	if got := lastAnswer(t, s, customer, "s"); got != reply {
		t.Errorf("the session ends with %q", got)
	}
}
