package ticketing

import (
	"context"
	"fmt"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

// ConflictError says why a ticket's state does not allow an action.
type ConflictError struct{ Cause string }

func (e *ConflictError) Error() string { return e.Cause }

// Claim gives a ticket to the caller. Claiming one's own ticket again changes nothing.
func (q *Queue) Claim(ctx context.Context, caller *pb.Caller, ticketID string) (*pb.Ticket, error) {
	return q.change(ctx, ticketID, func(ticket *pb.Ticket) (*store.TicketChange, error) {
		if ticket.GetStatus() != pb.TicketStatus_TICKET_STATUS_OPEN {
			return nil, HeldBy(ticket, caller)
		}
		ticket.Status, ticket.ClaimedBy, ticket.InConversation = pb.TicketStatus_TICKET_STATUS_CLAIMED, caller.GetSubject(), false
		return q.recorded(ticket, caller, claimed, &pb.StaffAction{Action: "ClaimTicket"}), nil
	})
}

// Release puts a claimed ticket back in the queue. Any specialist may, so that none is stranded with someone who has gone home.
func (q *Queue) Release(ctx context.Context, caller *pb.Caller, ticketID string) (*pb.Ticket, error) {
	return q.change(ctx, ticketID, func(ticket *pb.Ticket) (*store.TicketChange, error) {
		if ticket.GetStatus() != pb.TicketStatus_TICKET_STATUS_CLAIMED {
			return nil, HeldBy(ticket, caller)
		}
		ticket.Status, ticket.ClaimedBy, ticket.InConversation = pb.TicketStatus_TICKET_STATUS_OPEN, "", false
		return q.recorded(ticket, caller, released, &pb.StaffAction{Action: "ReleaseTicket"}), nil
	})
}

// Resolve closes the caller's ticket and adds its checked reply, if it has one, to the customer's session.
func (q *Queue) Resolve(ctx context.Context, caller *pb.Caller, ticketID string, resolution *pb.Resolution) (*pb.Ticket, error) {
	resolution.ResolvedBy, resolution.ResolvedAt = caller.GetSubject(), timestamppb.New(q.now())
	return q.change(ctx, ticketID, func(ticket *pb.Ticket) (*store.TicketChange, error) {
		if err := HeldBy(ticket, caller); err != nil {
			return nil, err
		}
		ticket.Status, ticket.Resolution = pb.TicketStatus_TICKET_STATUS_RESOLVED, resolution
		ticket.InConversation, ticket.NewMessage = false, false
		change := q.recorded(ticket, caller, resolved, &pb.StaffAction{
			Action:      "ResolveTicket",
			RunId:       resolution.GetRunId(),
			ActionTaken: resolution.GetActionTaken(),
			Reply:       resolution.GetReply(),
			Reason:      resolution.GetOverrideReason(),
		})
		if resolution.GetReply() == "" {
			return change, nil
		}
		return withReply(change, &pb.Turn{Answer: resolution.GetReply(), RunId: resolution.GetRunId(), At: resolution.GetResolvedAt(), TicketId: ticketID}), nil
	})
}

// HeldBy returns a ConflictError unless the caller holds the ticket.
func HeldBy(ticket *pb.Ticket, caller *pb.Caller) error {
	switch {
	case isMerged(ticket):
		return &ConflictError{fmt.Sprintf("ticket %s was merged into %s", ticket.GetId(), ticket.GetMergedInto())}
	case !isOpen(ticket):
		return &ConflictError{fmt.Sprintf("ticket %s is already resolved", ticket.GetId())}
	case ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_OPEN:
		return &ConflictError{fmt.Sprintf("ticket %s is not claimed", ticket.GetId())}
	case ticket.GetClaimedBy() != caller.GetSubject():
		return &ConflictError{fmt.Sprintf("ticket %s is claimed by %q", ticket.GetId(), ticket.GetClaimedBy())}
	}
	return nil
}

// Record returns the audit record of a staff action.
func (q *Queue) Record(caller *pb.Caller, customerID string, action *pb.StaffAction) *pb.AuditRecord {
	return &pb.AuditRecord{
		Id:         store.NewRecordID("action"),
		At:         timestamppb.New(q.now()),
		CustomerId: customerID,
		Caller:     caller,
		Subject:    &pb.AuditRecord_StaffAction{StaffAction: action},
	}
}

// recorded returns the change that a specialist has made to a ticket, with its audit record and its webhook.
func (q *Queue) recorded(ticket *pb.Ticket, caller *pb.Caller, kind string, action *pb.StaffAction) *store.TicketChange {
	ticket.Revision++
	action.TicketId = ticket.GetId()
	return &store.TicketChange{Ticket: ticket, Record: q.Record(caller, ticket.GetCustomerId(), action), Events: []*pb.WebhookEvent{q.event(kind, ticket)}}
}

func (q *Queue) change(ctx context.Context, ticketID string, decide func(*pb.Ticket) (*store.TicketChange, error)) (*pb.Ticket, error) {
	return q.changeAmong(ctx, ticketID, func(ticket *pb.Ticket, _ []*pb.Ticket) (*store.TicketChange, error) { return decide(ticket) })
}

// changeAmong shows decide all of the customer's tickets too.
func (q *Queue) changeAmong(ctx context.Context, ticketID string, decide func(*pb.Ticket, []*pb.Ticket) (*store.TicketChange, error)) (*pb.Ticket, error) {
	ticket, err := q.store.Ticket(ctx, ticketID)
	if err != nil {
		return nil, err
	}
	err = q.store.ChangeTickets(ctx, ticket.GetCustomerId(), func(tickets []*pb.Ticket) (*store.TicketChange, error) {
		if ticket = first(tickets, hasID(ticketID)); ticket == nil {
			return nil, store.ErrNotFound
		}
		q.Complete(ctx, ticket)
		return decide(ticket, tickets)
	})
	return ticket, err
}
