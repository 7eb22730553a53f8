package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/money"
)

const maxPageSize = 500

func newTicketsCommand() *cobra.Command {
	return group("tickets", "Work the specialists' queue",
		newTicketsListCommand(),
		newTicketsWatchCommand(),
		newTicketsShowCommand(),
		newTicketsClaimCommand(),
		newTicketsReleaseCommand(),
		newTicketsReplyCommand(),
		newTicketsHandBackCommand(),
		newTicketsNoteCommand(),
		newTicketsUpdateCommand(),
		newTicketsMergeCommand(),
		newTicketsResolveCommand(),
	)
}

func newTicketsListCommand() *cobra.Command {
	c := client{target: target{needsState: true}}
	request := &pb.ListTicketsRequest{}
	cmd := &cobra.Command{Use: "list", Short: "List the tickets that are not resolved, most urgent first", Args: cobra.NoArgs}
	cmd.Flags().StringVar(&request.CustomerId, "customer", "", "only those of the customer with this `ID`")
	cmd.Flags().BoolVar(&request.HeldByMe, "mine", false, "only those that you hold, those with a new message first")
	limit := cmd.Flags().Int("limit", 100, "list at most `N`")
	return c.command(cmd, func(ctx context.Context, _ []string) (err error) {
		all := &pb.ListTicketsResponse{}
		all.Tickets, all.NextPageToken, err = collect(*limit, func(size int32, token string) ([]*pb.Ticket, string, error) {
			request.PageSize, request.PageToken = size, token
			page, err := c.tickets.ListTickets(ctx, request)
			all.Total = page.GetTotal()
			return page.GetTickets(), page.GetNextPageToken(), err
		})
		if err != nil {
			return err
		}
		rows := [][]string{{"TICKET", "MATTER", "STATUS", "CUSTOMER", "NOTICED", "DUE", "AMOUNT", "PRIORITY"}}
		for _, t := range all.GetTickets() {
			state := standing(t)
			if t.GetNewMessage() {
				state += ", new message"
			}
			rows = append(rows, []string{
				t.GetId(), word(t.GetMatter()), state, t.GetCustomerId(), moment(t.GetNoticedAt()), moment(t.GetDueAt()), atRisk(t), word(t.GetPriority()),
			})
		}
		empty := "No tickets are waiting."
		if request.GetHeldByMe() {
			empty = "You hold no tickets."
		}
		c.show(all, func() { c.out.list(rows, empty, all.GetNextPageToken() != "") })
		return nil
	})
}

// collect reads pages until it has limit items or there are no more. It returns the token of the page after.
func collect[Item any](limit int, page func(size int32, token string) ([]Item, string, error)) (items []Item, token string, err error) {
	if limit < 1 {
		return nil, "", errors.New("--limit must be at least 1")
	}
	for {
		more, next, err := page(int32(min(limit-len(items), maxPageSize)), token)
		if err != nil {
			return nil, "", err
		}
		if items = append(items, more...); next == "" || next == token || len(items) >= limit {
			return items, next, nil
		}
		token = next
	}
}

// list shows a table, or says that it is empty, and says when --limit cut it short.
func (p *printer) list(rows [][]string, empty string, more bool) {
	if len(rows) == 1 {
		p.line(plain, "%s", empty)
	} else {
		p.table(rows)
	}
	if more {
		p.line(yellow, "There may be more; raise --limit.")
	}
}

func standing(t *pb.Ticket) string {
	switch {
	case t.GetMergedInto() != "":
		return "merged into " + t.GetMergedInto()
	case t.GetStatus() == pb.TicketStatus_TICKET_STATUS_RESOLVED:
		return "resolved by " + oneLine(t.GetResolution().GetResolvedBy())
	case t.GetStatus() != pb.TicketStatus_TICKET_STATUS_CLAIMED:
		return word(t.GetStatus())
	case t.GetInConversation():
		return "claimed by " + oneLine(t.GetClaimedBy()) + ", in conversation"
	}
	return "claimed by " + oneLine(t.GetClaimedBy())
}

func atRisk(t *pb.Ticket) string {
	if t.GetAmountAtRisk() == nil {
		return ""
	}
	return money.Format(t.GetAmountAtRisk())
}

func (p *printer) ticketLine(t *pb.Ticket) {
	p.line(plain, "%s (%s, %s) is %s", t.GetId(), word(t.GetMatter()), oneLine(t.GetCustomerId()), standing(t))
}

func newTicketsShowCommand() *cobra.Command {
	c := client{target: target{needsState: true}}
	cmd := &cobra.Command{Use: "show TICKET_ID", Short: "Show a ticket with its conversation, evidence and rejected drafts", Args: oneArgument("ticket ID")}
	return c.command(cmd, func(ctx context.Context, args []string) error {
		response, err := c.tickets.GetTicket(ctx, &pb.GetTicketRequest{TicketId: args[0]})
		if err != nil {
			return err
		}
		c.show(response, func() { c.out.ticket(response) })
		return nil
	})
}

func (p *printer) ticket(r *pb.GetTicketResponse) {
	t := r.GetTicket()
	p.ticketLine(t)
	p.field("Also", words(t.GetOtherMatters()))
	p.field("Priority", word(t.GetPriority()))
	p.field("Transfer", strings.Join(append([]string{t.GetReference()}, t.GetOtherReferences()...), ", "))
	p.field("Amount", atRisk(t))
	p.field("Noticed", moment(t.GetNoticedAt()))
	p.field("Due", strings.TrimSpace(moment(t.GetDueAt())+" "+t.GetDueCitation()))
	for _, message := range t.GetMessages() {
		p.field("Message", moment(message.GetAt())+" in "+oneLine(message.GetSessionId())+": "+message.GetText())
	}
	p.field("Reply to", oneLine(t.GetReplySessionId()))
	for _, note := range t.GetNotes() {
		p.field("Note", moment(note.GetAt())+" by "+oneLine(note.GetAuthor())+": "+note.GetText())
	}
	for _, reply := range t.GetReplies() {
		p.field("Action", reply.GetActionTaken())
		p.field("Reply", moment(reply.GetAt())+" by "+oneLine(reply.GetAuthor())+": "+reply.GetText())
		p.field("Override", reply.GetOverrideReason())
	}
	p.field("Action", t.GetResolution().GetActionTaken())
	p.field("Reply", t.GetResolution().GetReply())
	p.field("Override", t.GetResolution().GetOverrideReason())
	p.line(bold, "\nConversation")
	p.turns(r.GetConversation())
	for _, run := range r.GetRuns() {
		p.line(bold, "\nRun %s", run.GetId())
		p.evidence(run.GetEvidence())
		p.rejectedDrafts(run)
	}
}

func requiredFlag(cmd *cobra.Command, value *string, name, usage string) {
	cmd.Flags().StringVar(value, name, "", usage)
	_ = cmd.MarkFlagRequired(name) // It fails only for a flag that is not defined.
}
