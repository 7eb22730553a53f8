package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"google.golang.org/grpc"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/orchestrator/internal/runner"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const (
	defaultPageSize = 50
	// maxConversation keeps a ticket with many long sessions inside one gRPC message.
	maxConversation = 500
)

type ticketServer struct {
	pb.UnimplementedTicketServiceServer
	runner *runner.Runner
}

func (s ticketServer) ListTickets(ctx context.Context, req *pb.ListTicketsRequest) (*pb.ListTicketsResponse, error) {
	filter := store.Filter{CustomerID: req.GetCustomerId()}
	if req.GetHeldByMe() {
		filter.Holder = auth.Caller(ctx).GetSubject()
	}
	page, err := s.runner.Store.Queue(ctx, filter, req.GetPageToken(), cmp.Or(int(req.GetPageSize()), defaultPageSize))
	if err != nil {
		return nil, s.statusOf(ctx, err, "")
	}
	s.runner.Tickets.Complete(ctx, page.GetTickets()...)
	return page, nil
}

func (s ticketServer) WatchTickets(req *pb.WatchTicketsRequest, stream grpc.ServerStreamingServer[pb.WatchTicketsResponse]) error {
	ctx := stream.Context()
	cursor, err := s.runner.Store.OpenCursor(ctx, req.GetCursor())
	if err != nil {
		return s.statusOf(ctx, err, "")
	}
	if err := stream.Send(&pb.WatchTicketsResponse{Cursor: cursor.String()}); err != nil {
		return err
	}
	return s.statusOf(ctx, watch(ctx, func() error {
		changes, err := s.runner.Store.Changes(ctx, cursor)
		if err != nil {
			return err
		}
		for _, change := range changes {
			s.runner.Tickets.Complete(ctx, change.Ticket)
			if err := stream.Send(&pb.WatchTicketsResponse{Ticket: change.Ticket, Cursor: change.Cursor}); err != nil {
				return err
			}
		}
		return nil
	}), "")
}

func (s ticketServer) GetTicket(ctx context.Context, req *pb.GetTicketRequest) (*pb.GetTicketResponse, error) {
	ticket, err := s.runner.Store.Ticket(ctx, req.GetTicketId())
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	s.runner.Tickets.Complete(ctx, ticket)
	response := &pb.GetTicketResponse{Ticket: ticket}
	var sessions []string
	for _, message := range ticket.GetMessages() {
		// A message's run may not have added its turn yet, so what is not found is left out.
		record, err := s.runner.Store.Run(ctx, message.GetRunId())
		if err == nil {
			response.Runs = append(response.Runs, View(record))
			if !slices.Contains(sessions, message.GetSessionId()) {
				sessions = append(sessions, message.GetSessionId())
				var turns []*pb.Turn
				turns, err = s.runner.Store.Session(ctx, ticket.GetCustomerId(), message.GetSessionId())
				response.Conversation = append(response.Conversation, spoken(turns)...)
			}
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, s.statusOf(ctx, err, req.GetTicketId())
		}
	}
	slices.SortStableFunc(response.Conversation, func(a, b *pb.Turn) int { return a.GetAt().AsTime().Compare(b.GetAt().AsTime()) })
	response.Conversation = response.Conversation[max(len(response.Conversation)-maxConversation, 0):]
	return response, nil
}

func (s ticketServer) ClaimTicket(ctx context.Context, req *pb.ClaimTicketRequest) (*pb.ClaimTicketResponse, error) {
	ticket, err := s.runner.Tickets.Claim(ctx, auth.Caller(ctx), req.GetTicketId())
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	return &pb.ClaimTicketResponse{Ticket: ticket}, nil
}

func (s ticketServer) ReleaseTicket(ctx context.Context, req *pb.ReleaseTicketRequest) (*pb.ReleaseTicketResponse, error) {
	ticket, err := s.runner.Tickets.Release(ctx, auth.Caller(ctx), req.GetTicketId())
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	return &pb.ReleaseTicketResponse{Ticket: ticket}, nil
}

func (s ticketServer) statusOf(ctx context.Context, err error, ticketID string) error {
	return statusOf(ctx, s.runner.Log, err, "ticket", ticketID)
}
