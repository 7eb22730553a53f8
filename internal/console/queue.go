package console

import (
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

type queuePage struct {
	*visit
	*pb.ListTicketsResponse
	// Mine says that only the person's own tickets are listed.
	Mine bool
	// Held counts those, and has the first of them. It is nil for someone who can hold none.
	Held *pb.ListTicketsResponse
}

func (c *console) showQueue(v *visit) error {
	if id := strings.ToUpper(v.Field("customer")); strings.HasPrefix(id, "TKT-") {
		return v.goTo(ticketAddress(id, ""))
	}
	page := queuePage{visit: v, Mine: v.Field("held") == "me"}
	var err error
	page.ListTicketsResponse, err = c.tickets.ListTickets(v.ctx, &pb.ListTicketsRequest{CustomerId: v.Field("customer"), HeldByMe: page.Mine, PageToken: v.Field("page")})
	if err == nil && v.May("TicketService/ClaimTicket") {
		page.Held, err = c.tickets.ListTickets(v.ctx, &pb.ListTicketsRequest{HeldByMe: true, PageSize: 1})
	}
	if err != nil {
		return err
	}
	return v.show("queue", page)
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
