package ticketing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const maxNotes = 100

// AddNote adds a private note. Any specialist may, and no webhook tells of it.
func (q *Queue) AddNote(ctx context.Context, caller *pb.Caller, ticketID, text string) (*pb.Ticket, error) {
	return q.change(ctx, ticketID, func(ticket *pb.Ticket) (*store.TicketChange, error) {
		if !isOpen(ticket) {
			return nil, HeldBy(ticket, caller)
		}
		if len(ticket.GetNotes()) >= maxNotes {
			return nil, &ConflictError{fmt.Sprintf("ticket %s has %d notes, and takes no more", ticketID, maxNotes)}
		}
		ticket.Notes = append(ticket.Notes, &pb.Note{Text: text, Author: caller.GetSubject(), At: timestamppb.New(q.now())})
		change := q.recorded(ticket, caller, updated, &pb.StaffAction{Action: "AddNote", Note: text})
		change.Events = nil
		return change, nil
	})
}

// Update changes what a request sets. Any specialist may, so that a lead can sort the queue.
func (q *Queue) Update(ctx context.Context, caller *pb.Caller, req *pb.UpdateTicketRequest) (*pb.Ticket, error) {
	return q.change(ctx, req.GetTicketId(), func(ticket *pb.Ticket) (*store.TicketChange, error) {
		if !isOpen(ticket) {
			return nil, HeldBy(ticket, caller)
		}
		action := &pb.StaffAction{Action: "UpdateTicket"}
		note := func(field string, from, to any) {
			action.Changes = append(action.Changes, fmt.Sprintf("%s: %v to %v", field, from, to))
		}
		if matter := cmp.Or(req.GetMatter(), ticket.GetMatter()); matter != ticket.GetMatter() {
			note("matter", ticket.GetMatter(), matter)
			ticket.Matter = matter
			ticket.OtherMatters = slices.DeleteFunc(ticket.OtherMatters, func(other pb.Matter) bool { return other == matter })
			q.redate(ctx, ticket)
		}
		if from := priorityOf(ticket); cmp.Or(req.GetPriority(), from) != from {
			note("priority", from, req.GetPriority())
			ticket.Priority = req.GetPriority()
		}
		if session := cmp.Or(req.GetReplySessionId(), ticket.GetReplySessionId()); session != ticket.GetReplySessionId() {
			if !hasSession(session)(ticket) {
				return nil, &ConflictError{fmt.Sprintf("ticket %s has no message from session %q", ticket.GetId(), session)}
			}
			note("reply session", ticket.GetReplySessionId(), session)
			// Nobody has spoken in the new session yet.
			ticket.ReplySessionId, ticket.InConversation = session, false
		}
		if len(action.GetChanges()) == 0 {
			return nil, nil
		}
		return q.recorded(ticket, caller, updated, action), nil
	})
}

func priorityOf(ticket *pb.Ticket) pb.Priority {
	return cmp.Or(ticket.GetPriority(), pb.Priority_PRIORITY_NORMAL)
}

// Merge moves all that a duplicate holds to the ticket that stays, and closes the duplicate.
func (q *Queue) Merge(ctx context.Context, caller *pb.Caller, ticketID, duplicateID string) (*pb.Ticket, error) {
	return q.changeAmong(ctx, ticketID, func(ticket *pb.Ticket, all []*pb.Ticket) (*store.TicketChange, error) {
		duplicate := first(all, hasID(duplicateID))
		if duplicate == nil {
			return nil, &ConflictError{fmt.Sprintf("the customer of ticket %s has no ticket %q", ticketID, duplicateID)}
		}
		if duplicate.GetMergedInto() == ticketID {
			return nil, nil
		}
		if err := cmp.Or(freeFor(ticket, caller), freeFor(duplicate, caller)); err != nil {
			return nil, err
		}
		q.Complete(ctx, duplicate)
		added := absorb(ticket, duplicate)
		if len(ticket.GetMessages()) > maxMessages || len(ticket.GetReplies()) > maxReplies || len(ticket.GetNotes()) > maxNotes {
			return nil, &ConflictError{"together the tickets have more messages, replies or notes than one can hold; resolve one instead"}
		}
		duplicate.Status, duplicate.MergedInto = pb.TicketStatus_TICKET_STATUS_RESOLVED, ticketID
		duplicate.InConversation, duplicate.NewMessage = false, false
		duplicate.Resolution = &pb.Resolution{ActionTaken: "Merged into " + ticketID + ".", ResolvedBy: caller.GetSubject(), ResolvedAt: timestamppb.New(q.now())}
		duplicate.Revision++

		change := q.recorded(ticket, caller, updated, &pb.StaffAction{Action: "MergeTickets", DuplicateId: duplicateID})
		change.Duplicate, change.Added, change.Events = duplicate, added, append(change.Events, q.event(merged, duplicate))
		return change, nil
	})
}

// freeFor returns a ConflictError when a ticket is resolved, or someone else holds it.
func freeFor(ticket *pb.Ticket, caller *pb.Caller) error {
	if ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_OPEN {
		return nil
	}
	return HeldBy(ticket, caller)
}

// absorb gives a ticket what is in a duplicate, and whichever of the two is more urgent in each respect. It returns the messages that it gains.
func absorb(ticket, duplicate *pb.Ticket) (added []*pb.TicketMessage) {
	if keepsItsSession(duplicate, ticket) {
		ticket.ReplySessionId, ticket.InConversation = duplicate.GetReplySessionId(), duplicate.GetInConversation()
	}
	ticket.Status, ticket.ClaimedBy = max(ticket.GetStatus(), duplicate.GetStatus()), cmp.Or(ticket.GetClaimedBy(), duplicate.GetClaimedBy())
	ticket.NewMessage = ticket.GetNewMessage() || duplicate.GetNewMessage()
	ticket.Priority = min(priorityOf(ticket), priorityOf(duplicate))
	if duplicate.GetNoticedAt().AsTime().Before(ticket.GetNoticedAt().AsTime()) {
		ticket.NoticedAt = duplicate.GetNoticedAt()
	}
	if due := duplicate.GetDueAt(); due != nil && (ticket.GetDueAt() == nil || due.AsTime().Before(ticket.GetDueAt().AsTime())) {
		ticket.DueAt, ticket.DueCitation = due, duplicate.GetDueCitation()
	}
	absorbStake(ticket, duplicate)
	for _, matter := range mattersOf(duplicate) {
		widen(ticket, &pb.Need{Matter: matter}, Stake{})
	}

	added = slices.DeleteFunc(slices.Clone(duplicate.GetMessages()), func(m *pb.TicketMessage) bool { return hasRun(m.GetRunId())(ticket) })
	ticket.Messages = inOrder(ticket.GetMessages(), added)
	ticket.Replies = inOrder(ticket.GetReplies(), duplicate.GetReplies())
	ticket.Notes = inOrder(ticket.GetNotes(), duplicate.GetNotes())
	return added
}

// keepsItsSession reports whether replies go to a duplicate's session after a merge. Of two conversations, the one in which the customer wrote last goes on.
func keepsItsSession(duplicate, ticket *pb.Ticket) bool {
	if ticket.GetInConversation() {
		return duplicate.GetInConversation() && lastHeard(duplicate).After(lastHeard(ticket))
	}
	return duplicate.GetInConversation() || !slices.ContainsFunc(ticket.GetMessages(), byCustomer)
}

// lastHeard is the time of the latest message in a ticket's reply session.
func lastHeard(ticket *pb.Ticket) (at time.Time) {
	for _, message := range ticket.GetMessages() {
		if message.GetSessionId() == ticket.GetReplySessionId() {
			at = message.GetAt().AsTime()
		}
	}
	return at
}

// absorbStake adds up the amounts of different transfers. Otherwise both amounts are taken for the same money.
func absorbStake(ticket, duplicate *pb.Ticket) {
	own, other := ticket.GetAmountAtRisk(), duplicate.GetAmountAtRisk()
	different := ticket.GetReference() != "" && duplicate.GetReference() != "" && !isAbout(ticket, duplicate.GetReference())
	switch {
	case different && own != nil && own.GetCurrency() == other.GetCurrency():
		ticket.AmountAtRisk = money.New(own.GetCents()+other.GetCents(), own.GetCurrency())
	case other.GetCents() > own.GetCents():
		ticket.AmountAtRisk = other
	}
	if ticket.GetReference() == "" {
		ticket.Reference, ticket.Transfer = duplicate.GetReference(), duplicate.GetTransfer()
	}
	references := lists.Union(ticket.GetOtherReferences(), append(duplicate.GetOtherReferences(), duplicate.GetReference())...)
	ticket.OtherReferences = slices.DeleteFunc(references, func(r string) bool { return r == "" || strings.EqualFold(r, ticket.GetReference()) })
}

func inOrder[T dated](a, b []T) []T {
	return slices.SortedStableFunc(slices.Values(slices.Concat(a, b)), oldestFirst)
}
