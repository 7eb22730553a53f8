package console

import (
	"cmp"
	"crypto/rand"
	"slices"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

type ticketPage struct {
	*visit
	*pb.GetTicketResponse
	Account accountView
	// Others are the customer's other open tickets.
	Others []*pb.Ticket
	// replyChat is the session that replies go to, if the ticket has others.
	replyChat []*pb.Turn
	// Check is that of a reply that was not sent.
	Check *checked
}

func (c *console) ticket(v *visit) (ticketPage, error) {
	got, err := c.tickets.GetTicket(v.ctx, &pb.GetTicketRequest{TicketId: v.id(), OmitRuns: true})
	page := ticketPage{visit: v, GetTicketResponse: got}
	if err != nil {
		return page, err
	}
	ticket := got.GetTicket()
	if len(page.Sessions()) > 1 {
		session, _ := c.assistant.GetSession(v.ctx, &pb.GetSessionRequest{CustomerId: ticket.GetCustomerId(), SessionId: ticket.GetReplySessionId()})
		page.replyChat = session.GetTurns() // Without it, the chats are only not told apart.
	}
	if v.refreshing() {
		return page, nil
	}
	page.Account = c.account(v, ticket.GetCustomerId(), ticket.GetAccountId())
	open, err := c.tickets.ListTickets(v.ctx, &pb.ListTicketsRequest{CustomerId: ticket.GetCustomerId()})
	page.Others = lists.Where(open.GetTickets(), func(other *pb.Ticket) bool { return other.GetId() != ticket.GetId() })
	return page, err
}

func (c *console) showTicket(v *visit) error {
	page, err := c.ticket(v)
	if err != nil {
		return err
	}
	return v.show("ticket", page)
}

// Workable reports whether the person may change the ticket.
func (p ticketPage) Workable() bool {
	return p.May("TicketService/UpdateTicket") && p.Ticket.GetStatus() != pb.TicketStatus_TICKET_STATUS_RESOLVED
}

// RequestID makes a reply that is sent twice from one page arrive once.
func (ticketPage) RequestID() string { return rand.Text() }

// Matters lists what a ticket can be filed under.
func (ticketPage) Matters() []pb.Matter { return choices[pb.Matter]() }

// Priorities lists those that a ticket can have.
func (ticketPage) Priorities() []pb.Priority { return choices[pb.Priority]() }

// Sessions gives the first message of each session that a reply could go to.
func (p ticketPage) Sessions() (firsts []*pb.TicketMessage) {
	for _, message := range p.Ticket.GetMessages() {
		if !slices.ContainsFunc(firsts, func(first *pb.TicketMessage) bool { return first.GetSessionId() == message.GetSessionId() }) {
			firsts = append(firsts, message)
		}
	}
	return firsts
}

// remark is one entry of a ticket's story. Its kind is a class of the style sheet.
type remark struct {
	Kind, Who, Text, RunID, Did, Override string
	At                                    *timestamppb.Timestamp
	// Elsewhere says that it is not in the chat that replies go to.
	Elsewhere bool
}

// Story sets the conversation and the notes in order of time.
func (p ticketPage) Story() (story []remark) {
	replies := slices.Clone(p.Ticket.GetReplies())
	if r := p.Ticket.GetResolution(); r != nil {
		replies = append(replies, &pb.TicketReply{Author: r.GetResolvedBy(), RunId: r.GetRunId(), OverrideReason: r.GetOverrideReason()})
	}
	for _, turn := range p.Conversation {
		elsewhere := p.replyChat != nil && !hasRun(p.replyChat, turn.GetRunId())
		answer := remark{Kind: "assistant", Who: "Assistant", Text: turn.GetAnswer(), RunID: turn.GetRunId(), At: turn.GetAt(), Elsewhere: elsewhere}
		if turn.GetQuestion() != "" {
			story = append(story, remark{Kind: "customer", Who: cmp.Or(label(turn.GetAudience()), "Customer"), Text: turn.GetQuestion(), At: turn.GetAt(), Elsewhere: elsewhere})
		} else {
			answer.Kind, answer.Who = "person", "Specialist"
		}
		if i := slices.IndexFunc(replies, func(reply *pb.TicketReply) bool { return reply.GetRunId() == turn.GetRunId() }); i >= 0 {
			answer.Who, answer.Did, answer.Override = replies[i].GetAuthor(), replies[i].GetActionTaken(), replies[i].GetOverrideReason()
		}
		story = append(story, answer)
	}
	// A message whose run gave no answer, or whose session has expired, is in no turn.
	for _, message := range p.Ticket.GetMessages() {
		if !hasRun(p.Conversation, message.GetRunId()) {
			story = append(story, remark{Kind: "customer", Who: cmp.Or(label(message.GetAudience()), "Customer"), Text: message.GetText(), At: message.GetAt()})
		}
	}
	for _, note := range p.Ticket.GetNotes() {
		story = append(story, remark{Kind: "note", Who: "Private note by " + note.GetAuthor(), Text: note.GetText(), At: note.GetAt()})
	}
	slices.SortStableFunc(story, func(a, b remark) int { return a.At.AsTime().Compare(b.At.AsTime()) })
	return story
}

func hasRun(turns []*pb.Turn, runID string) bool {
	return slices.ContainsFunc(turns, func(turn *pb.Turn) bool { return turn.GetRunId() == runID })
}
