package claims

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// How much each kind of likeness says that a clause means a transfer.
const (
	weightReference = 16
	weightAmount    = 6
	weightName      = 6
	weightDate      = 4
	weightFocus     = 5
	weightDetail    = 1

	// maxTransfers bounds how many transfers one clause can be about.
	maxTransfers = 12
)

// findPast decides whether a clause is about transfers that were already made, and about which.
func (r *reader) findPast(c *clause) {
	best, score := r.likeliestTransfers(c)
	c.past = r.soundsPast(c, best, score)
	if c.has("figure", "verb", "status") || c.past {
		r.focus.past = c.past
	}
	if !c.past {
		return
	}
	if len(best) > 0 && !slices.Equal(best, r.focus.transfers) {
		// "It went to ACME" may be about ACME's transfer, or be wrong about the one that was asked about.
		c.unsure = c.unsure || score < weightName+weightDate && len(r.focus.transfers) == 1 && (c.has("pronoun") && c.has("name") || !r.sentence.has("name", "amount", "transfer_id"))
		r.focus.mentionedTransfers++
	}
	if len(best) > 0 {
		r.focus.transfers = best
	}
}

func (r *reader) soundsPast(c *clause, best []string, score int) bool {
	told := c.has("status", "in_review", "past", "sent", "reason_text", "return_code")
	particular := slices.ContainsFunc(c.terms, func(t *term) bool { return t.is("name", "amount", "date") && !t.borrowed })
	switch {
	case c.has("transfer_id"):
		return true
	case c.has("generic", "ticket", "ticket_id") || r.sentence.has("period") && r.sentence.has("report", "cancel", "dispute") && !c.has("status", "amount") ||
		c.terms[0].is("indefinite") && !c.terms[0].is("each") && !c.has("past", "amount", "status", "name") || c.stance == supposes && !c.has("past"):
		return false
	case c.has("modal"):
		return r.focus.past && c.has("arrive", "due") && c.has("date") || told && c.has("status") && score > weightFocus && !c.has("can")
	case c.has("counts"):
		return false
	case c.has("hold", "balance", "available") && !c.has("status") && !r.givesReason(c):
		return false
	case told && !c.has("status", "in_review") && c.has("limit", "daily", "monthly", "used") && !c.has("name", "place", "fee") && !r.givesReason(c):
		return false // "You have sent $500 today" speaks of a limit.
	case told:
		return len(best) > 0 || particular && c.has("name", "transfer") || c.has("total")
	case !c.has("verb") && c.has("date") && r.sentence.has("status", "in_review", "transfer_id") && !r.sentence.has("modal"):
		return true // The date that leads an item of a list.
	case score >= weightAmount+weightDate && !r.about(pb.Topic_TOPIC_CAN_SEND, pb.Topic_TOPIC_FEES) && c.has("amount") && !c.has("today"),
		score > weightFocus+weightDetail && c.has("transfer") && c.has("your") && !r.about(pb.Topic_TOPIC_CAN_SEND):
		return true
	}
	general := slices.ContainsFunc(c.terms, func(t *term) bool { return t.is("plural") || t.is("indefinite") && !t.is("each") }) && c.has("rail", "verb")
	policy := c.has("period", "percent", "clock", "limit", "left", "min", "max", "trace", "recall", "tier", "screening", "receive") && !r.givesReason(c)
	return r.focus.past && len(best) > 0 && !policy && (!c.has("verb") || !general && !c.has("fee", "free"))
}

// givesReason reports whether a clause says why a transfer failed.
func (r *reader) givesReason(c *clause) bool {
	if !r.focus.past && !c.has("status") {
		return false
	}
	return c.has("reason", "reason_text", "return_code") || c.opener().is("because", "which") && r.sentence.has("status", "past", "return_code") ||
		c.has("over", "short") && c.has("limit", "money", "short") && !c.has("modal")
}

// likeliestTransfers returns the transfers that share the most with a clause.
func (r *reader) likeliestTransfers(c *clause) (references []string, best int) {
	marks := c.all("transfer_id", "amount", "name", "date", "place", "rail", "status", "in_review")
	// A clause that does not single out a transfer is about the one that the rest of its sentence does.
	var nearby terms
	if !c.has("transfer_id", "amount", "name") && c.has("date") {
		nearby = r.sentence.all("transfer_id", "amount", "name")
	} else if references := r.sentence.all("transfer_id"); len(references) == 1 {
		nearby = references
	}
	for _, transfer := range r.ev.GetSnapshot().GetTransfers() {
		score := 0
		if slices.Contains(r.focus.transfers, transfer.GetReference()) {
			score = weightFocus
		}
		for _, t := range marks {
			score += r.likeness(t, transfer)
		}
		for _, t := range nearby {
			score += r.likeness(t, transfer) / 2
		}
		if score > best {
			references, best = nil, score
		}
		if score == best && score > 0 && len(references) < maxTransfers {
			references = append(references, transfer.GetReference())
		}
	}
	return references, best
}

func (r *reader) likeness(t *term, transfer *pb.Transfer) int {
	switch {
	case t.is("transfer_id") && t.figure.GetText() == transfer.GetReference():
		return weightReference
	case t.is("amount") && t.figure.GetNumber() == transfer.GetAmount().GetCents():
		return weightAmount
	case t.is("name") && t.name == transfer.GetCounterparty():
		return weightName
	case t.is("date") && sameDay(t.figure, dayNumber(transfer.GetCreatedAt().AsTime().In(r.zone))):
		return weightDate
	case t.is("amount") && t.figure.GetNumber() == transfer.GetFee().GetCents() && t.figure.GetNumber() > 0,
		t.place != nil && t.place.GetCountry() == transfer.GetCountry(),
		slices.Contains(t.rails, transfer.GetRail()),
		t.is(statusCues[transfer.GetStatus()]) && !t.negated():
		return weightDetail
	}
	return 0
}

var statusCues = map[pb.TransferStatus]cue{
	pb.TransferStatus_TRANSFER_STATUS_PENDING:   "pending",
	pb.TransferStatus_TRANSFER_STATUS_COMPLETED: "completed",
	pb.TransferStatus_TRANSFER_STATUS_DECLINED:  "declined",
	pb.TransferStatus_TRANSFER_STATUS_RETURNED:  "returned",
	pb.TransferStatus_TRANSFER_STATUS_CANCELLED: "cancelled",
	pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW: "in_review",
}
