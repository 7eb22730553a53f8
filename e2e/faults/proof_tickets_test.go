package faults

import (
	"fmt"
	"slices"

	"github.com/countersign/countersign/e2e/internal/rig"
	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// checkTickets wants one ticket for each matter, and each notice once, in the ticket that its caller was told of.
func (p *proof) checkTickets() {
	// A notice has a session to itself, so a second run of it would show too.
	bySession, byMatter := make(map[string][]*pb.Ticket), make(map[string]string)
	for _, ticket := range p.listTickets() {
		p.seen[seenTickets]++
		matter := fmt.Sprint(ticket.GetCustomerId(), " ", ticket.GetMatter(), " ", ticket.GetReference())
		if other, taken := byMatter[matter]; taken {
			p.found(doubledTicket, "%s and %s are both %s", other, ticket.GetId(), matter)
		}
		byMatter[matter] = ticket.GetId()
		if ticket.GetMatter() == pb.Matter_MATTER_UNANSWERED {
			p.seen["tickets for questions left unanswered"]++
		}
		for _, message := range ticket.GetMessages() {
			bySession[message.GetSessionId()] = append(bySession[message.GetSessionId()], ticket)
		}
	}

	for _, r := range p.requests() {
		if r.matter == pb.Matter_MATTER_UNSPECIFIED {
			continue
		}
		p.seen["notices"]++
		tickets := bySession[r.GetSessionId()]
		switch {
		case len(tickets) > 1:
			p.found(doubledTicket, "%s is in %v", r.GetRequestId(), tickets)
		case len(tickets) == 0 && len(r.responses) == 0:
			p.found(unfinishedRun, "%s left no ticket", r.GetRequestId())
		case len(tickets) == 0 || tickets[0].GetMatter() != r.matter || tickets[0].GetCustomerId() != r.GetCustomerId() ||
			slices.ContainsFunc(r.responses, func(told *pb.AskResponse) bool { return told.GetTicketId() != tickets[0].GetId() }):
			p.found(lostTicket, "%s was told %v, and is in %v", r.GetRequestId(), r.responses, tickets)
		}
	}
}

func (p *proof) listTickets() []*pb.Ticket {
	var tickets []*pb.Ticket
	for next := (&pb.ListTicketsRequest{PageSize: 500}); ; {
		var page *pb.ListTicketsResponse
		rig.Await(p.t, "the tickets", func() (err error) {
			page, err = p.tickets.ListTickets(p.t.Context(), next)
			return err
		})
		tickets = append(tickets, page.GetTickets()...)
		if next.PageToken = page.GetNextPageToken(); next.GetPageToken() == "" {
			return tickets
		}
	}
}
