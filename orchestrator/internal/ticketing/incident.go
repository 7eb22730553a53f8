package ticketing

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
)

// sides gives, for a matter, the others that are a side of the same incident when one conversation has both.
var sides = map[pb.Matter][]pb.Matter{
	pb.Matter_MATTER_FRAUD:     {pb.Matter_MATTER_CANCELLATION, pb.Matter_MATTER_LOST_CARD, pb.Matter_MATTER_ERROR},
	pb.Matter_MATTER_ERROR:     {pb.Matter_MATTER_CANCELLATION},
	pb.Matter_MATTER_COMPLAINT: {pb.Matter_MATTER_CANCELLATION, pb.Matter_MATTER_FRAUD, pb.Matter_MATTER_LOST_CARD, pb.Matter_MATTER_ERROR},
}

// ticketFor returns the ticket that a need belongs on, or nil.
func ticketFor(tickets []*pb.Ticket, need *pb.Need, started *pb.Started) *pb.Ticket {
	tickets = slices.DeleteFunc(slices.Clone(tickets), isMerged)
	matter, reference := need.GetMatter(), need.GetReference()
	sameKind := func(ticket *pb.Ticket) bool { return slices.Contains(mattersOf(ticket), matter) }
	noOtherTransfer := func(ticket *pb.Ticket) bool {
		return ticket.GetReference() == "" || reference == "" || isAbout(ticket, reference) || len(tickets) >= maxTickets
	}
	sameIncident := func(ticket *pb.Ticket) bool {
		related := slices.ContainsFunc(mattersOf(ticket), func(other pb.Matter) bool {
			return isVague(matter) || isVague(other) && matter < other || slices.Contains(sides[matter], other) || slices.Contains(sides[other], matter)
		})
		return related && (hasSession(started.GetSessionId())(ticket) || isAbout(ticket, reference))
	}
	// A specialist may have resolved the ticket of a run that is now being resumed.
	if ticket := first(tickets, hasRun(started.GetRunId()), noOtherTransfer, func(t *pb.Ticket) bool { return sameKind(t) || sameIncident(t) }); ticket != nil {
		return ticket
	}
	if ticket := first(tickets, isOpen, sameKind, noOtherTransfer); ticket != nil && !isVague(matter) {
		return ticket
	}
	if ticket := first(tickets, isOpen, sameIncident, noOtherTransfer); ticket != nil {
		return ticket
	}
	return first(tickets, isOpen, sameKind, noOtherTransfer)
}

// isVague reports whether a matter starts no clock of its own, and so is about whatever the conversation is about.
func isVague(matter pb.Matter) bool {
	return matter == pb.Matter_MATTER_PERSON || matter == pb.Matter_MATTER_UNANSWERED
}

func mattersOf(ticket *pb.Ticket) []pb.Matter {
	return append([]pb.Matter{ticket.GetMatter()}, ticket.GetOtherMatters()...)
}

func isAbout(ticket *pb.Ticket, reference string) bool {
	return reference != "" && (ticket.GetReference() == reference || slices.Contains(ticket.GetOtherReferences(), reference))
}

// Stake is what a message puts at risk. Either part may be unknown.
type Stake struct {
	Transfer *pb.Transfer
	// Named is the largest amount in the customer's words.
	Named *pb.Money
}

// widen adds to a ticket what a need tells of its incident, and reports whether any of that was new.
func widen(ticket *pb.Ticket, need *pb.Need, stake Stake) (changed bool) {
	transfer := stake.Transfer
	if matters := mattersOf(ticket); !isVague(need.GetMatter()) && !slices.Contains(matters, need.GetMatter()) {
		matters = append(slices.DeleteFunc(matters, isVague), need.GetMatter())
		slices.Sort(matters)
		ticket.Matter, ticket.OtherMatters, changed = matters[0], matters[1:], true
	}
	if reference := cmp.Or(transfer.GetReference(), need.GetReference()); ticket.GetReference() == "" && reference != "" {
		ticket.Reference, changed = reference, true
	}
	if ticket.GetTransfer() == nil && transfer != nil && strings.EqualFold(transfer.GetReference(), ticket.GetReference()) {
		ticket.Transfer, changed = transfer, true
		if len(ticket.GetOtherReferences()) == 0 {
			ticket.AmountAtRisk = transfer.GetAmount()
		}
	}
	// An amount that fits no transfer may be a further loss.
	if (ticket.GetTransfer() == nil || transfer == nil) && decide.IsUrgent(need.GetMatter()) && stake.Named.GetCents() > ticket.GetAmountAtRisk().GetCents() {
		ticket.AmountAtRisk, changed = stake.Named, true
	}
	return changed
}
