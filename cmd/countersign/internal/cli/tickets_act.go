package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// ticketResponse is what every action on a ticket gives.
type ticketResponse interface {
	proto.Message
	GetTicket() *pb.Ticket
}

// ticketAction returns a command that acts on one ticket, and prints how it then stands.
func ticketAction(use, short string, act func(ctx context.Context, tickets pb.TicketServiceClient, id string) (ticketResponse, error)) *cobra.Command {
	c := client{target: target{needsState: true}}
	return c.command(&cobra.Command{Use: use, Short: short, Args: oneArgument("ticket ID")}, func(ctx context.Context, args []string) error {
		response, err := act(ctx, c.tickets, args[0])
		if err != nil {
			return err
		}
		c.show(response, func() { c.out.ticketLine(response.GetTicket()) })
		return nil
	})
}

func newTicketsClaimCommand() *cobra.Command {
	return ticketAction("claim TICKET_ID", "Take a ticket, which only one person can hold",
		func(ctx context.Context, tickets pb.TicketServiceClient, id string) (ticketResponse, error) {
			return tickets.ClaimTicket(ctx, &pb.ClaimTicketRequest{TicketId: id})
		})
}

func newTicketsReleaseCommand() *cobra.Command {
	return ticketAction("release TICKET_ID", "Put a ticket back in the queue, whoever holds it",
		func(ctx context.Context, tickets pb.TicketServiceClient, id string) (ticketResponse, error) {
			return tickets.ReleaseTicket(ctx, &pb.ReleaseTicketRequest{TicketId: id})
		})
}

func newTicketsHandBackCommand() *cobra.Command {
	return ticketAction("hand-back TICKET_ID", "Let the assistant answer the customer again, and keep the ticket",
		func(ctx context.Context, tickets pb.TicketServiceClient, id string) (ticketResponse, error) {
			return tickets.HandBack(ctx, &pb.HandBackRequest{TicketId: id})
		})
}

func newTicketsNoteCommand() *cobra.Command {
	var text string
	cmd := ticketAction("note TICKET_ID --text TEXT", "Add a note that the customer never sees",
		func(ctx context.Context, tickets pb.TicketServiceClient, id string) (ticketResponse, error) {
			return tickets.AddNote(ctx, &pb.AddNoteRequest{TicketId: id, Text: text})
		})
	requiredFlag(cmd, &text, "text", "the note's `TEXT`")
	return cmd
}

func newTicketsMergeCommand() *cobra.Command {
	var into string
	cmd := ticketAction("merge TICKET_ID --into TICKET_ID", "Move all that a duplicate holds to another ticket, and close it",
		func(ctx context.Context, tickets pb.TicketServiceClient, id string) (ticketResponse, error) {
			return tickets.MergeTickets(ctx, &pb.MergeTicketsRequest{TicketId: into, DuplicateId: id})
		})
	requiredFlag(cmd, &into, "into", "the `ID` of the ticket that stays")
	return cmd
}

func newTicketsUpdateCommand() *cobra.Command {
	var matterName, priorityName, session string
	cmd := ticketAction("update TICKET_ID", "Change a ticket's matter, its priority or the session that replies go to",
		func(ctx context.Context, tickets pb.TicketServiceClient, id string) (ticketResponse, error) {
			matter, matterErr := valueOf[pb.Matter]("matter", matterName)
			priority, priorityErr := valueOf[pb.Priority]("priority", priorityName)
			if err := errors.Join(matterErr, priorityErr); err != nil {
				return nil, err
			}
			return tickets.UpdateTicket(ctx, &pb.UpdateTicketRequest{TicketId: id, Matter: matter, Priority: priority, ReplySessionId: session})
		})
	cmd.Flags().StringVar(&matterName, "matter", "", "file it under `MATTER`: "+words(valuesOf[pb.Matter]()))
	cmd.Flags().StringVar(&priorityName, "priority", "", "give it `PRIORITY`: "+words(valuesOf[pb.Priority]()))
	cmd.Flags().StringVar(&session, "reply-to", "", "send replies to the session of this `ID`")
	cmd.MarkFlagsOneRequired("matter", "priority", "reply-to")
	return cmd
}

type enum interface {
	~int32
	protoreflect.Enum
}

// valuesOf lists an enum's values, but for the unspecified one.
func valuesOf[E enum]() (values []E) {
	described := E(0).Descriptor().Values()
	for i := 1; i < described.Len(); i++ {
		values = append(values, E(described.Get(i).Number()))
	}
	return values
}

// valueOf reads a flag that names a value as word does. An empty one is unspecified.
func valueOf[E enum](flag, name string) (E, error) {
	typed := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(name))
	for _, value := range append(valuesOf[E](), 0) {
		if word(value) == typed {
			return value, nil
		}
	}
	return 0, fmt.Errorf("--%s is %q; it must be one of %s", flag, name, words(valuesOf[E]()))
}
