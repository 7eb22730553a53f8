package orchestrator

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/english/mask"
	"github.com/countersign/countersign/internal/platform/lists"
	"github.com/countersign/countersign/internal/platform/rpcerr"
	"github.com/countersign/countersign/orchestrator/internal/ticketing"
)

// maxActions is how many of the latest actions on a ticket a reply may state.
const maxActions = 8

// replyRequest is what ReplyToTicket and ResolveTicket both take.
type replyRequest interface {
	GetTicketId() string
	GetReply() string
	GetActionTaken() string
	GetOverrideReason() string
	GetCheckOnly() bool
}

func (s ticketServer) ReplyToTicket(ctx context.Context, req *pb.ReplyToTicketRequest) (*pb.ReplyToTicketResponse, error) {
	ticket, err := s.ticketToAnswer(ctx, req)
	if err != nil {
		return nil, err
	}
	switch sent, err := ticketing.HasReply(ticket, req.GetRequestId(), req.GetReply()); {
	case err != nil:
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	case sent:
		return &pb.ReplyToTicketResponse{Ticket: ticket, Sent: true}, nil
	}
	accountID, _ := s.accountOf(ctx, ticket) // The check refuses a customer who does not exist.
	check, err := s.checkReply(ctx, ticket, ticket.GetStatus(), accountID, req)
	if err != nil {
		return nil, err
	}
	if !maySend(req, check) {
		return &pb.ReplyToTicketResponse{Ticket: ticket, Check: check}, nil
	}
	ticket, err = s.runner.Tickets.Reply(ctx, auth.Caller(ctx), req.GetTicketId(), &pb.TicketReply{
		Text: req.GetReply(), RunId: check.GetRunId(), RequestId: req.GetRequestId(),
		ActionTaken: mask.Text(req.GetActionTaken()), OverrideReason: overrideOf(req, check),
	})
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	return &pb.ReplyToTicketResponse{Ticket: ticket, Check: check, Sent: true}, nil
}

func (s ticketServer) HandBack(ctx context.Context, req *pb.HandBackRequest) (*pb.HandBackResponse, error) {
	ticket, err := s.runner.Tickets.HandBack(ctx, auth.Caller(ctx), req.GetTicketId())
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	return &pb.HandBackResponse{Ticket: ticket}, nil
}

func (s ticketServer) ResolveTicket(ctx context.Context, req *pb.ResolveTicketRequest) (*pb.ResolveTicketResponse, error) {
	if isBlank(req.GetActionTaken()) {
		return nil, blank("action_taken")
	}
	ticket, err := s.ticketToAnswer(ctx, req)
	if err != nil {
		return nil, err
	}
	resolution := &pb.Resolution{ActionTaken: mask.Text(req.GetActionTaken())}
	var check *pb.VerifyResponse
	switch accountID, exists := s.accountOf(ctx, ticket); {
	case exists:
		if check, err = s.checkReply(ctx, ticket, pb.TicketStatus_TICKET_STATUS_RESOLVED, accountID, req); err != nil {
			return nil, err
		}
		if !maySend(req, check) {
			return &pb.ResolveTicketResponse{Ticket: ticket, Check: check}, nil
		}
		resolution.Reply, resolution.RunId = req.GetReply(), check.GetRunId()
	case isBlank(req.GetOverrideReason()) || req.GetCheckOnly():
		return nil, rpcerr.New(pb.ErrorReason_ERROR_REASON_UNKNOWN_CUSTOMER,
			fmt.Sprintf("unknown customer %q; an override reason closes the ticket with no reply", ticket.GetCustomerId()))
	}
	resolution.OverrideReason = overrideOf(req, check)
	if ticket, err = s.runner.Tickets.Resolve(ctx, auth.Caller(ctx), req.GetTicketId(), resolution); err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	return &pb.ResolveTicketResponse{Ticket: ticket, Check: check}, nil
}

// ticketToAnswer returns the ticket of a request whose texts may be stored, if the caller holds it.
func (s ticketServer) ticketToAnswer(ctx context.Context, req replyRequest) (*pb.Ticket, error) {
	if err := cmp.Or(
		refuseSuspicion("action_taken", req.GetActionTaken()),
		refuseSuspicion("override_reason", req.GetOverrideReason()),
		refuseMasked("reply", req.GetReply()),
	); err != nil {
		return nil, err
	}
	ticket, err := s.runner.Store.Ticket(ctx, req.GetTicketId())
	if err == nil {
		err = ticketing.HeldBy(ticket, auth.Caller(ctx))
	}
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	s.runner.Tickets.Complete(ctx, ticket)
	return ticket, nil
}

// accountOf returns the account to check a reply against, and whether the customer exists. A ticket opens
// before core banking is asked, so it may name what is not there. An outage is left for the check to report.
func (s ticketServer) accountOf(ctx context.Context, ticket *pb.Ticket) (accountID string, exists bool) {
	if isVisitor(ticket.GetCustomerId()) {
		return "", true
	}
	ctx, cancel := context.WithTimeout(ctx, s.runner.CallTimeout)
	defer cancel()
	_, err := s.runner.Account.GetSnapshot(ctx, &pb.GetSnapshotRequest{CustomerId: ticket.GetCustomerId(), AccountId: ticket.GetAccountId()})
	if rpcerr.Reason(err) == pb.ErrorReason_ERROR_REASON_UNKNOWN_ACCOUNT {
		return "", true
	}
	return ticket.GetAccountId(), rpcerr.Reason(err) != pb.ErrorReason_ERROR_REASON_UNKNOWN_CUSTOMER
}

// checkReply verifies a reply with all the actions taken as evidence, and the ticket in the status that it will then have.
func (s ticketServer) checkReply(ctx context.Context, ticket *pb.Ticket, status pb.TicketStatus, accountID string, req replyRequest) (*pb.VerifyResponse, error) {
	if isBlank(req.GetReply()) {
		return nil, blank("reply")
	}
	actions := []string{mask.Text(req.GetActionTaken())}
	for _, reply := range slices.Backward(ticket.GetReplies()) {
		actions = lists.Union(actions, reply.GetActionTaken())
	}
	actions = slices.DeleteFunc(actions, isBlank)
	brief := ticketing.Brief(ticket, "")
	brief.Status, brief.ActionTaken = status, strings.Join(actions[:min(len(actions), maxActions)], "\n")
	question, earlier := ticketing.Answered(ticket)
	check, err := verify(ctx, s.runner, &pb.VerifyRequest{
		CustomerId: ticket.GetCustomerId(), AccountId: accountID, Question: question, EarlierTurns: earlier, Draft: req.GetReply(),
	}, brief)
	if err != nil {
		return nil, err
	}
	check.Notice = pb.Matter_MATTER_UNSPECIFIED // This ticket is its log.
	return check, nil
}

func maySend(req replyRequest, check *pb.VerifyResponse) bool {
	overridden := !isBlank(req.GetOverrideReason()) && mayOverride(check)
	return !req.GetCheckOnly() && (check.GetVerdict() == pb.Verdict_VERDICT_PASS || overridden)
}

// overrideOf returns the reason to record, which is none for a reply that passed.
func overrideOf(req replyRequest, check *pb.VerifyResponse) string {
	if check.GetVerdict() == pb.Verdict_VERDICT_PASS {
		return ""
	}
	return mask.Text(req.GetOverrideReason())
}

// mayOverride holds only when the regulatory check ran and found no disclosure of a suspicious-activity report.
// That check goes by lists of English words. It cannot see a disclosure in another language or in a paraphrase
// that avoids them: such a reply is only undecided, and an override sends it.
func mayOverride(check *pb.VerifyResponse) bool {
	ran := slices.ContainsFunc(check.GetChecks(), func(c *pb.Check) bool {
		return c.GetDimension() == pb.Dimension_DIMENSION_REGULATORY_ADHERENCE && !c.GetUnavailable()
	})
	discloses := slices.ContainsFunc(check.GetFindings(), func(f *pb.Finding) bool {
		return f.GetKind() == pb.FindingKind_FINDING_KIND_SAR_DISCLOSURE
	})
	return ran && !discloses
}
