package console

import (
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

type queuePage struct {
	*visit
	*pb.ListTicketsResponse
}

func (c *console) showQueue(v *visit) error {
	if id := strings.ToUpper(v.Field("customer")); strings.HasPrefix(id, "TKT-") {
		return v.goTo(ticketAddress(id, ""))
	}
	queue, err := c.tickets.ListTickets(v.ctx, &pb.ListTicketsRequest{CustomerId: v.Field("customer"), PageToken: v.Field("page")})
	if err != nil {
		return err
	}
	return v.show("queue", queuePage{v, queue})
}

// Holds reports whether the person holds a ticket.
func (v *visit) Holds(ticket *pb.Ticket) bool {
	return ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_CLAIMED && ticket.GetClaimedBy() == v.Caller.GetSubject()
}

// Opening is the customer's first message on a ticket.
func (queuePage) Opening(ticket *pb.Ticket) string {
	const runes = 140
	if len(ticket.GetMessages()) == 0 {
		return ticket.GetId()
	}
	text := []rune(ticket.GetMessages()[0].GetText())
	if len(text) > runes {
		return string(text[:runes]) + "…"
	}
	return string(text)
}

// Awaited reports whether the customer has written since the holder's last reply.
func (queuePage) Awaited(ticket *pb.Ticket) bool {
	replies, messages := ticket.GetReplies(), ticket.GetMessages()
	return len(replies) > 0 && len(messages) > 0 && messages[len(messages)-1].GetAt().AsTime().After(replies[len(replies)-1].GetAt().AsTime())
}
