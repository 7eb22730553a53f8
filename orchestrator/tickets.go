package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"google.golang.org/grpc"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/platform/lists"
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
	if response.Conversation, err = s.conversationOf(ctx, ticket); err == nil && !req.GetOmitRuns() {
		response.Runs, err = s.runsOf(ctx, ticket)
	}
	if err != nil {
		return nil, s.statusOf(ctx, err, req.GetTicketId())
	}
	return response, nil
}

// conversationOf leaves out a session that is not found, since a message's run may not have added its turn yet.
func (s ticketServer) conversationOf(ctx context.Context, ticket *pb.Ticket) (conversation []*pb.Turn, err error) {
	var sessions []string
	for _, message := range ticket.GetMessages() {
		sessions = lists.Union(sessions, message.GetSessionId())
	}
	for _, session := range sessions {
		turns, err := s.runner.Store.Session(ctx, ticket.GetCustomerId(), session)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		conversation = append(conversation, spoken(turns)...)
	}
	slices.SortStableFunc(conversation, func(a, b *pb.Turn) int { return a.GetAt().AsTime().Compare(b.GetAt().AsTime()) })
	return conversation[max(len(conversation)-maxConversation, 0):], nil
}

func (s ticketServer) runsOf(ctx context.Context, ticket *pb.Ticket) (runs []*pb.Run, err error) {
	for _, message := range ticket.GetMessages() {
		switch record, err := s.runner.Store.Run(ctx, message.GetRunId()); {
		case err == nil:
			runs = append(runs, View(record))
		case !errors.Is(err, store.ErrNotFound):
			return nil, err
		}
	}
	return runs, nil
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
