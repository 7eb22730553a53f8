package ticketing

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const (
	// maxMessages bounds a ticket. Later ones are still in their sessions and in the audit trail.
	maxMessages = 100
	// maxTickets is the number at which a customer's notice joins an open ticket of its kind, whatever transfer it names.
	maxTickets = 50
)

// Message is a customer's message, in the run that holds the lease.
type Message struct {
	Lease   *store.Lease
	Started *pb.Started
	// At is the time of notice.
	At *timestamppb.Timestamp
}

// Open opens a ticket for a need, or adds the message to the one that its incident has.
// Doing it twice for one run does it once.
func (q *Queue) Open(ctx context.Context, message Message, need *pb.Need, stake Stake) (*pb.TicketBrief, error) {
	started := message.Started
	var ticket *pb.Ticket
	err := q.store.ChangeTickets(ctx, started.GetCustomerId(), func(tickets []*pb.Ticket) (*store.TicketChange, error) {
		if ticket = ticketFor(tickets, need, started); ticket == nil {
			ticket = &pb.Ticket{
				Id:         store.NewTicketID(started.GetCustomerId()),
				CustomerId: started.GetCustomerId(),
				AccountId:  started.GetAccountId(),
				Matter:     need.GetMatter(),
				Status:     pb.TicketStatus_TICKET_STATUS_OPEN,
				NoticedAt:  message.At,
			}
		}
		added := collect(ticket, message, need)
		if widened := isOpen(ticket) && widen(ticket, need, stake); widened {
			q.redate(ctx, ticket)
			// Whoever put the ticket last did not know this.
			if decide.IsUrgent(need.GetMatter()) && ticket.GetPriority() == pb.Priority_PRIORITY_LOW {
				ticket.Priority = pb.Priority_PRIORITY_NORMAL
			}
		} else if added == nil {
			return nil, nil
		}
		return q.heard(ctx, ticket, message, added), nil
	})
	if err != nil {
		return nil, err
	}
	return Brief(ticket, started.GetRunId()), nil
}

// FollowUp finds the ticket that "any update?" asks after and, if it is open, adds the message to it.
// It returns none when the customer has no ticket.
func (q *Queue) FollowUp(ctx context.Context, message Message) ([]*pb.TicketBrief, error) {
	started := message.Started
	var ticket *pb.Ticket
	err := q.store.ChangeTickets(ctx, started.GetCustomerId(), func(tickets []*pb.Ticket) (*store.TicketChange, error) {
		if ticket = askedAfter(tickets, started); ticket == nil || !isOpen(ticket) {
			return nil, nil
		}
		if added := collect(ticket, message, nil); added != nil {
			return q.heard(ctx, ticket, message, added), nil
		}
		return nil, nil
	})
	if err != nil || ticket == nil {
		return nil, err
	}
	return []*pb.TicketBrief{Brief(ticket, started.GetRunId())}, nil
}

// Existing returns the tickets of which a draft for these needs may speak, and changes none.
// With no needs, it is the one that "any update?" would find.
func (q *Queue) Existing(ctx context.Context, started *pb.Started, needs []*pb.Need) ([]*pb.TicketBrief, error) {
	tickets, err := q.store.Tickets(ctx, started.GetCustomerId())
	if err != nil {
		return nil, err
	}
	var briefs []*pb.TicketBrief
	add := func(ticket *pb.Ticket) {
		if ticket != nil {
			briefs = append(briefs, Brief(ticket, started.GetRunId()))
		}
	}
	for _, need := range needs {
		add(ticketFor(tickets, need, started))
	}
	if len(needs) == 0 {
		add(askedAfter(tickets, started))
	}
	return briefs, nil
}

func askedAfter(tickets []*pb.Ticket, started *pb.Started) *pb.Ticket {
	named, inSession := namedIn(started.GetQuestion()), hasSession(started.GetSessionId())
	ticket := cmp.Or(first(tickets, named), first(tickets, isOpen, inSession), first(tickets, inSession), first(tickets, isOpen), first(tickets))
	for range tickets {
		if isMerged(ticket) {
			ticket = cmp.Or(first(tickets, hasID(ticket.GetMergedInto())), ticket)
		}
	}
	return ticket
}

// collect adds a message, which may come with a need, to a ticket. It returns nothing when the ticket has it already or is full.
func collect(ticket *pb.Ticket, message Message, need *pb.Need) []*pb.TicketMessage {
	started := message.Started
	if hasRun(started.GetRunId())(ticket) || len(ticket.GetMessages()) >= maxMessages {
		return nil
	}
	if drawsReplies(ticket, started, need) {
		ticket.ReplySessionId = started.GetSessionId()
	}
	added := &pb.TicketMessage{
		Text: started.GetQuestion(), At: message.At, RunId: started.GetRunId(), SessionId: started.GetSessionId(), Audience: started.GetAudience(),
	}
	ticket.Messages = append(ticket.Messages, added)
	return []*pb.TicketMessage{added}
}

// heard returns the change that a message has made to a ticket.
func (q *Queue) heard(ctx context.Context, ticket *pb.Ticket, message Message, added []*pb.TicketMessage) *store.TicketChange {
	q.Complete(ctx, ticket)
	kind := updated
	if ticket.GetRevision() == 0 {
		kind = opened
	}
	ticket.Revision++
	ticket.NewMessage = ticket.GetNewMessage() || ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_CLAIMED
	event := q.event(kind, ticket)
	event.Data.Ticket.Messages = added
	return &store.TicketChange{Ticket: ticket, Added: added, Lease: message.Lease, Events: []*pb.WebhookEvent{event}}
}

func namedIn(question string) func(*pb.Ticket) bool {
	question = strings.ToUpper(question)
	return func(ticket *pb.Ticket) bool { return strings.Contains(question, ticket.GetId()) }
}

func hasRun(runID string) func(*pb.Ticket) bool {
	return func(ticket *pb.Ticket) bool {
		return slices.ContainsFunc(ticket.GetMessages(), func(m *pb.TicketMessage) bool { return m.GetRunId() == runID })
	}
}

func hasSession(sessionID string) func(*pb.Ticket) bool {
	return func(ticket *pb.Ticket) bool {
		return slices.ContainsFunc(ticket.GetMessages(), func(m *pb.TicketMessage) bool { return m.GetSessionId() == sessionID })
	}
}
