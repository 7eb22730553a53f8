package ticketing

import (
	"context"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const (
	// maxReplies bounds a ticket. The reply that resolves it comes on top.
	maxReplies = 100
	// maxTurnsBefore is how much of a ticket's conversation a reply is checked in.
	maxTurnsBefore = 8
)

// Reply adds a checked reply to the customer's session, whose next messages then come to the caller's ticket.
func (q *Queue) Reply(ctx context.Context, caller *pb.Caller, ticketID string, reply *pb.TicketReply) (*pb.Ticket, error) {
	reply.Author, reply.At = caller.GetSubject(), timestamppb.New(q.now())
	return q.change(ctx, ticketID, func(ticket *pb.Ticket) (*store.TicketChange, error) {
		if err := HeldBy(ticket, caller); err != nil {
			return nil, err
		}
		if sent, err := HasReply(ticket, reply.GetRequestId(), reply.GetText()); sent || err != nil {
			return nil, err
		}
		if len(ticket.GetReplies()) >= maxReplies {
			return nil, &ConflictError{fmt.Sprintf("ticket %s has %d replies, and can only be resolved", ticketID, maxReplies)}
		}
		ticket.Replies, ticket.InConversation, ticket.NewMessage = append(ticket.Replies, reply), true, false
		change := q.recorded(ticket, caller, replied, &pb.StaffAction{
			Action: "ReplyToTicket", RunId: reply.GetRunId(), ActionTaken: reply.GetActionTaken(), Reply: reply.GetText(), Reason: reply.GetOverrideReason(),
		})
		return withReply(change, &pb.Turn{Answer: reply.GetText(), RunId: reply.GetRunId(), At: reply.GetAt(), TicketId: ticketID}), nil
	})
}

// HasReply reports whether the reply of a request ID was sent. It fails when that reply had another text.
func HasReply(ticket *pb.Ticket, requestID, text string) (bool, error) {
	for _, reply := range ticket.GetReplies() {
		if requestID == "" || reply.GetRequestId() != requestID {
			continue
		}
		if reply.GetText() != text {
			return false, store.ErrRequestReused
		}
		return true, nil
	}
	return false, nil
}

func withReply(change *store.TicketChange, turn *pb.Turn) *store.TicketChange {
	change.Reply, change.Events = turn, append(change.Events, replyEvent(change.Ticket, turn))
	return change
}

// HandBack lets the assistant answer again. Doing it twice does it once.
func (q *Queue) HandBack(ctx context.Context, caller *pb.Caller, ticketID string) (*pb.Ticket, error) {
	return q.change(ctx, ticketID, func(ticket *pb.Ticket) (*store.TicketChange, error) {
		if err := HeldBy(ticket, caller); err != nil || !ticket.GetInConversation() {
			return nil, err
		}
		ticket.InConversation = false
		return q.recorded(ticket, caller, handedBack, &pb.StaffAction{Action: "HandBack"}), nil
	})
}

// Relay gives a message to the specialist who spoke last in its session, and returns their ticket. It is nil when none is talking there.
func (q *Queue) Relay(ctx context.Context, message Message) (*pb.TicketBrief, error) {
	started := message.Started
	var ticket *pb.Ticket
	err := q.store.ChangeTickets(ctx, started.GetCustomerId(), func(tickets []*pb.Ticket) (*store.TicketChange, error) {
		if ticket = talkingTo(tickets, started); ticket == nil || hasRun(started.GetRunId())(ticket) {
			return nil, nil
		}
		// A full ticket changes too, so that its holder hears of the message.
		return q.heard(ctx, ticket, message, collect(ticket, message, nil)), nil
	})
	if err != nil || ticket == nil {
		return nil, err
	}
	return Brief(ticket, started.GetRunId()), nil
}

func talkingTo(tickets []*pb.Ticket, started *pb.Started) (talking *pb.Ticket) {
	for _, ticket := range tickets {
		// The first release ends no conversation when it releases or resolves a ticket.
		here := ticket.GetInConversation() && ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_CLAIMED && ticket.GetReplySessionId() == started.GetSessionId()
		// An agent who looks into a customer's session is not the one spoken to.
		spokenTo := started.GetAudience() != pb.Audience_AUDIENCE_AGENT || !slices.ContainsFunc(ticket.GetMessages(), byCustomer)
		if here && spokenTo && (talking == nil || lastReply(ticket).After(lastReply(talking))) {
			talking = ticket
		}
	}
	return talking
}

func lastReply(ticket *pb.Ticket) time.Time {
	return ticket.GetReplies()[len(ticket.GetReplies())-1].GetAt().AsTime()
}

// drawsReplies reports whether replies should go to the session of a new message. Once the customer has
// written, only a message that names the ticket or reports its urgent matter again moves them. Any other may be a stray remark.
func drawsReplies(ticket *pb.Ticket, started *pb.Started, need *pb.Need) bool {
	switch {
	case ticket.GetInConversation():
		return false
	case !slices.ContainsFunc(ticket.GetMessages(), byCustomer):
		return true
	}
	return started.GetAudience() != pb.Audience_AUDIENCE_AGENT && (namedIn(started.GetQuestion())(ticket) || decide.IsUrgent(need.GetMatter()))
}

// replySession falls back on the first session in which the customer wrote, or the last of all when only agents did.
func replySession(ticket *pb.Ticket) string {
	session := ticket.GetReplySessionId()
	if session != "" {
		return session
	}
	for _, message := range ticket.GetMessages() {
		if session = message.GetSessionId(); byCustomer(message) {
			break
		}
	}
	return session
}

func byCustomer(message *pb.TicketMessage) bool {
	return message.GetAudience() != pb.Audience_AUDIENCE_AGENT
}

// Answered returns the message that a specialist's next reply answers, and what was said on the ticket before it.
// That is the first message until a conversation has begun, and then the latest.
func Answered(ticket *pb.Ticket) (question string, earlier []*pb.Turn) {
	messages := ticket.GetMessages()
	if len(ticket.GetReplies()) == 0 {
		return messages[0].GetText(), nil
	}
	for _, message := range messages[:len(messages)-1] {
		earlier = append(earlier, &pb.Turn{Question: message.GetText(), At: message.GetAt()})
	}
	for _, reply := range ticket.GetReplies() {
		earlier = append(earlier, &pb.Turn{Answer: reply.GetText(), At: reply.GetAt()})
	}
	slices.SortStableFunc(earlier, oldestFirst)
	return messages[len(messages)-1].GetText(), earlier[max(len(earlier)-maxTurnsBefore, 0):]
}

type dated interface{ GetAt() *timestamppb.Timestamp }

func oldestFirst[T dated](a, b T) int {
	return a.GetAt().AsTime().Compare(b.GetAt().AsTime())
}
