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
	case c.has("generic", "ticket", "ticket_id") || c.has("period") && c.has("report", "cancel", "dispute") ||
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
	case score > weightFocus+weightDetail && c.has("transfer") && c.has("your") && !r.about(pb.Topic_TOPIC_CAN_SEND):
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

// readStatus reads what became of a transfer. Of several, it must be true of each.
func (r *reader) readStatus(c *clause) {
	if !c.past || c.stance == refuses || c.stance == supposes {
		return
	}
	for i, t := range c.terms {
		var status cue
		switch {
		case t.borrowed:
		case t.is("status", "in_review"):
			status = t.cues[slices.IndexFunc(t.cues, func(c cue) bool { return slices.Contains(statusWords, c) })]
		case t.is("through", "arrive", "leave") && c.terms[:i].has("past") && t.negated():
			status = "completed"
		case t.is("sent") && !c.has("status", "in_review") && !slices.Contains([]string{"made", "submitted", "placed", "initiated"}, t.word) && !c.has("fee"):
			status = "sent"
		}
		if status == "" {
			continue
		}
		for _, reference := range r.focus.transfers {
			claim := c.claimName(t, &pb.Subject{Transfers: []string{reference}}, pb.Measure_MEASURE_STATUS, string(status))
			claim.Tentative = claim.GetTentative() || c.has("payee_account", "hold") || len(r.focus.transfers) > 1 && !c.has("each") ||
				status == "sent" && (r.sentence.has("status", "in_review") || !c.has("verb", "subject", "to"))
		}
	}
}

var statusWords = []cue{"completed", "pending", "declined", "failed", "returned", "cancelled", "in_review"}

// readReason reads why a transfer failed.
func (r *reader) readReason(c *clause) {
	explains := c.opener().is("because") && r.sentence.has("declined", "returned", "failed") && len(r.focus.transfers) > 0 && !r.sentence.has("generic")
	if !explains && (!c.past || !r.givesReason(c)) {
		return
	}
	subject := &pb.Subject{Transfers: r.focus.transfers}
	for _, t := range c.all("reason_text", "return_code") {
		c.claimName(t, subject, pb.Measure_MEASURE_REASON, t.figure.GetText()).Negated = false
	}
	var reasons string
	cause := c.find("restricted", "too_new", "tier", "sanctions", "serve", "closed", "payee_account", "over", "short", "covers", "within")
	switch {
	case cause == nil || cause.is("restricted", "over", "short", "closed") && cause.negated():
		return
	case cause.is("restricted"):
		reasons = reasonList(pb.Reason_REASON_ACCOUNT_RESTRICTED)
	case cause.is("too_new"):
		reasons = reasonList(pb.Reason_REASON_ACCOUNT_AGE)
	case cause.is("tier") && c.has("not") && !c.has("limit"):
		c.spend("not")
		reasons = reasonList(pb.Reason_REASON_TIER)
	case cause.is("sanctions"):
		reasons = reasonList(pb.Reason_REASON_EMBARGO, pb.Reason_REASON_POSSIBLE_MATCH)
		c.spend("barred")
	case cause.is("serve") && cause.negated():
		reasons = reasonList(pb.Reason_REASON_DESTINATION_NOT_SERVED)
	case cause.is("closed"):
		reasons = "closed"
	case cause.is("payee_account") && c.has("faulty"):
		reasons = cause.word + " account " + c.find("faulty").word + "," + reasonList(pb.Reason_REASON_RETURNED)
		c.spend("faulty", "not")
	default:
		word, list, holds := objectionIn(c)
		if word == nil || !holds {
			return
		}
		cause, reasons = word, list
	}
	claim := c.claimName(cause, subject, pb.Measure_MEASURE_REASON, reasons)
	claim.Span, claim.Negated, c.explains = c.span(), false, true
}

// claimNames reads the names in a clause: payees, places, references, the kind of a hold and the account's number.
func (r *reader) claimNames(c *clause) {
	past := &pb.Subject{Transfers: r.focus.transfers}
	var payee *term
	for _, t := range c.terms {
		switch {
		case t.borrowed:
		case t.is("transfer_id"):
			c.claimName(t, nil, pb.Measure_MEASURE_REFERENCE, t.figure.GetText()).Negated = false
		case t.is("ticket_id"):
			c.claimName(t, nil, pb.Measure_MEASURE_TICKET, t.figure.GetText()).Negated = false
		case t.is("last_four"):
			c.claimName(t, nil, pb.Measure_MEASURE_LAST_FOUR, t.figure.GetText()).Negated = false
		case t.is("hold_kind") && c.stance != refuses && (r.sentence.has("release") || len(r.sentence.all("hold")) > 1 || r.asked.has("hold") || t.figure != nil):
			c.claimName(t, nil, pb.Measure_MEASURE_HOLD_KIND, t.holdKind()).Negated = false
		case t.is("name"):
			c.unsure = c.unsure || t.is("nickname") && payee != nil && payee.name != t.name && c.has("saved")
			payee = t
			r.claimPayee(c, t)
		case t.is("place") && c.past && !c.explains && !c.has("sanctions"):
			c.claimName(t, past, pb.Measure_MEASURE_PAYEE_COUNTRY, t.place.GetCountry()).Negated = false
		case t.is("place") && payee != nil && r.homeOf(payee.name) != nil && !r.askedOf(t.place):
			c.claimName(t, &pb.Subject{Payee: payee.name}, pb.Measure_MEASURE_PAYEE_COUNTRY, t.place.GetCountry()).Negated = false
		case t.is("place") && len(c.claims) > 0:
			// A transfer to another place than the one asked about is no answer that code can vouch for.
			t.spent = t.spent || !c.hasOrder || r.asked.focus.place == nil || r.askedOf(t.place)
		}
	}
	for _, mention := range c.rails {
		if t := c.at(mention.at); c.past && !c.explains && !t.borrowed && !t.is("send") && len(past.GetTransfers()) > 0 {
			c.claim(t, &pb.Subject{Transfers: r.focus.transfers, Rails: mention.named}, pb.Measure_MEASURE_SENT_BY).Negated = false
		}
	}
}

func (r *reader) claimPayee(c *clause, t *term) {
	var claim *pb.Claim
	switch written := t.figure.GetText(); {
	case c.past && len(r.focus.transfers) > 0:
		claim = c.claimName(t, &pb.Subject{Transfers: r.focus.transfers}, pb.Measure_MEASURE_SENT_TO, written)
		claim.Tentative = claim.GetTentative() || t.is("stranger") && len(r.focus.transfers) > 1
	case r.sentence.has("saved") || r.heading.has("saved"):
		claim = c.claimName(t, nil, pb.Measure_MEASURE_SAVED_PAYEE, written)
	case t.is("stranger"):
		return
	default:
		asked := len(r.asked.orders) > 1 || r.asked.focus.payee == "" || r.asked.focus.payee == t.name
		t.spent = sameName(written, t.name) && (asked || !c.hasOrder)
		return
	}
	claim.Negated = claim.GetNegated() && !c.past
}

func (r *reader) askedOf(place *pb.Place) bool {
	same := func(other *pb.Place) bool { return other != nil && other.GetCountry() == place.GetCountry() }
	return same(r.asked.focus.place) || slices.ContainsFunc(r.asked.orders, func(order *pb.Order) bool { return same(order.GetPlace()) })
}

// holdKind gives the words by which a term names a kind of hold: all of the account's own, or else the first.
func (t *term) holdKind() string {
	if t.figure != nil {
		return t.figure.GetText()
	}
	if t.word == "deposited" || t.word == "mobile" || t.word == "pending" {
		return "deposit"
	}
	return t.word
}
