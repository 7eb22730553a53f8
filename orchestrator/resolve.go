package orchestrator

import (
	"context"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/mask"
	"github.com/countersign/countersign/orchestrator/internal/desk"
)

func (s ticketServer) ResolveTicket(ctx context.Context, req *pb.ResolveTicketRequest) (*pb.ResolveTicketResponse, error) {
	switch {
	case isBlank(req.GetActionTaken()):
		return nil, blank("action_taken")
	case isBlank(req.GetReply()):
		return nil, blank("reply")
	}
	caller := auth.Caller(ctx)
	ticket, err := s.runner.Store.Ticket(ctx, req.GetTicketId())
	if err == nil {
		err = desk.HeldBy(ticket, caller)
	}
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}

	resolution := &pb.Resolution{ActionTaken: mask.Text(req.GetActionTaken()), Reply: mask.Text(req.GetReply())}
	brief := desk.Brief(ticket, "")
	brief.Status, brief.ActionTaken = pb.TicketStatus_TICKET_STATUS_RESOLVED, resolution.GetActionTaken()
	check, err := verify(ctx, s.runner, &pb.VerifyRequest{
		CustomerId: ticket.GetCustomerId(),
		AccountId:  ticket.GetAccountId(),
		Question:   ticket.GetMessages()[0].GetText(),
		Draft:      resolution.GetReply(),
	}, brief)
	if err != nil {
		return nil, err
	}
	if check.GetVerdict() != pb.Verdict_VERDICT_PASS {
		if isBlank(req.GetOverrideReason()) || !mayOverride(check) {
			return &pb.ResolveTicketResponse{Ticket: ticket, Check: check}, nil
		}
		resolution.OverrideReason = mask.Text(req.GetOverrideReason())
	}

	resolution.RunId = check.GetRunId()
	if ticket, err = s.runner.Desk.Resolve(ctx, caller, req.GetTicketId(), resolution); err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	return &pb.ResolveTicketResponse{Ticket: ticket, Check: check}, nil
}

// mayOverride holds only when the regulatory check ran and found no disclosure of a suspicious-activity report.
func mayOverride(check *pb.VerifyResponse) bool {
	ran := slices.ContainsFunc(check.GetChecks(), func(c *pb.Check) bool {
		return c.GetDimension() == pb.Dimension_DIMENSION_REGULATORY_ADHERENCE && !c.GetUnavailable()
	})
	discloses := slices.ContainsFunc(check.GetFindings(), func(f *pb.Finding) bool {
		return f.GetKind() == pb.FindingKind_FINDING_KIND_SAR_DISCLOSURE
	})
	return ran && !discloses
}
