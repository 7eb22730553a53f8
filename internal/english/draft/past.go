package draft

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/platform/lists"
)

// maxTransfers bounds how many transfers one clause can be about.
const maxTransfers = 12

// findPast decides whether a clause is about transfers that were already made, and about which.
func (r *reader) findPast(c *clause) {
	meant := r.likeliestTransfers(c)
	c.past = r.soundsPast(c, meant != nil)
	if c.past || c.has(cue.Figure, cue.Verb, cue.Status) {
		r.focus.past = c.past
	}
	if !c.past || meant == nil {
		return
	}
	if !slices.Equal(meant, r.focus.transfers) {
		// "It went to ACME" may be about ACME's transfer, or be wrong about the one that was asked about.
		strays := len(r.focus.transfers) > 0 && !lists.Overlap(meant, r.focus.transfers)
		c.leaveOpen(strays && !r.composed && (r.focus.mentionedTransfers == 0 || c.has(cue.Pronoun)))
		r.focus.transfers = meant
		r.focus.mentionedTransfers++
	}
	newest := r.ev.GetSnapshot().GetTransfers()[0].GetReference()
	c.leaveOpen(c.has(cue.Latest) && c.has(cue.Transfer) && !c.has(cue.Plural) && r.asked.focus.payee == "" && !slices.Contains(meant, newest))
}

func (r *reader) soundsPast(c *clause, fits bool) bool {
	told := c.has(cue.Status, cue.InReview, cue.Past, cue.Sent, cue.ReasonText, cue.ReturnCode)
	switch {
	case c.has(cue.TransferID):
		return true
	case r.soundsGeneral(c), r.isOfAccount(c, told):
		return false
	case c.has(cue.Modal):
		return r.focus.past && c.has(cue.Arrive, cue.Due) && c.has(cue.Date)
	case told:
		return fits || c.has(cue.Total, cue.Name)
	}
	ofPolicy := c.has(cue.Period, cue.Percent, cue.Clock, cue.Limit, cue.Left, cue.Min, cue.Max, cue.Trace, cue.Recall, cue.Tier, cue.Screening, cue.Receive) && !r.givesReason(c)
	ofAny := c.has(cue.Verb) && c.has(cue.Plural, cue.Indefinite, cue.Fee, cue.Free) && !c.has(cue.Each)
	return r.focus.past && fits && !ofPolicy && !ofAny && !r.sentence.has(cue.Would)
}

// soundsGeneral reports whether a clause gives a rule or a supposition, or is about a ticket.
func (r *reader) soundsGeneral(c *clause) bool {
	anyOne := c.terms[0].is(cue.Indefinite) && !c.has(cue.Each, cue.Past, cue.Amount, cue.Status, cue.Name)
	return c.has(cue.Generic, cue.Ticket, cue.TicketID) || anyOne || c.stance == supposes && !c.has(cue.Past)
}

// isOfAccount reports whether a clause is about a balance or a limit, as "you have sent $500 today" is.
func (r *reader) isOfAccount(c *clause, told bool) bool {
	balance := c.has(cue.Hold, cue.Balance, cue.Available) && !c.has(cue.Status)
	usage := told && c.has(cue.Limit, cue.Daily, cue.Monthly, cue.Used) && !c.has(cue.Status, cue.InReview, cue.Name, cue.Place, cue.Fee, cue.Pronoun)
	return c.has(cue.Counts) || (balance || usage) && !r.givesReason(c)
}

// givesReason reports whether a clause says why a transfer failed.
func (r *reader) givesReason(c *clause) bool {
	introduced := c.opener().is(cue.Because, cue.Which) && r.sentence.has(cue.Status, cue.Past, cue.ReturnCode)
	shortfall := c.has(cue.Over, cue.Short) && c.has(cue.Limit, cue.Money, cue.Short)
	return (r.focus.past || c.has(cue.Status)) && (c.has(cue.Reason, cue.ReasonText, cue.ReturnCode) || introduced || shortfall && !c.has(cue.Modal))
}

// likeliestTransfers returns the transfers that a clause's words fit best. Those in focus stay there unless others fit better.
func (r *reader) likeliestTransfers(c *clause) []string {
	words := c.terms
	// A clause that does not single out a transfer is about the one that the rest of its sentence does.
	if cited := r.sentence.all(cue.TransferID); len(cited) == 1 {
		words = slices.Concat(words, cited)
	} else if c.has(cue.Date) && !c.has(cue.Amount, cue.Name) && len(r.sentence.all(cue.Amount)) <= 1 {
		words = slices.Concat(words, r.sentence.all(cue.Name, cue.Amount))
	}
	for _, t := range words.all(cue.TransferID) {
		if evidence.Transfer(r.ev.GetSnapshot(), t.figure.GetText()) != nil {
			return []string{t.figure.GetText()}
		}
	}
	description, all := r.describe(words), r.ev.GetSnapshot().GetTransfers()
	best, likeness := description.Fits(all)
	inFocus, focusLikeness := description.Fits(lists.Where(all, func(t *pb.Transfer) bool { return slices.Contains(r.focus.transfers, t.GetReference()) }))
	// A day alone turns to another transfer only at the head of an item of a list.
	leads := c == r.sentence.clauses[0] && !c.has(cue.Verb)
	switch gain := likeness - focusLikeness; {
	case inFocus != nil && (gain == 0 || gain <= known.SameDay && !leads):
		best = inFocus
	case likeness == 0:
		return nil
	}
	return lists.Map(best[:min(len(best), maxTransfers)], (*pb.Transfer).GetReference)
}

func (r *reader) describe(words terms) (d known.Description) {
	for _, t := range words {
		switch {
		case t.is(cue.Amount) && !t.is(cue.Zero):
			d.Amounts = append(d.Amounts, t.figure.GetNumber())
		case t.is(cue.Name):
			d.Payees = append(d.Payees, t.item)
		case t.is(cue.Date):
			d.Days = append(d.Days, *t.value)
		case t.is(cue.Status, cue.InReview) && !t.negated() && !words.has(cue.Each):
			d.Statuses = append(d.Statuses, pb.TransferStatus(pb.TransferStatus_value[statuses.of(t)[0]]))
		}
		d.Rails = append(d.Rails, t.rails...)
	}
	return d
}

// readStatus reads what became of a transfer. Of several, it must be true of each.
func (r *reader) readStatus(c *clause) {
	if !c.past || c.stance == refuses || c.stance == supposes {
		return
	}
	for i, t := range c.terms {
		status, sent := statuses.of(t), t.is(cue.Sent) && !c.has(cue.Status, cue.InReview, cue.Fee) && !t.says("made", "submitted", "placed", "initiated")
		if sent {
			status = slices.Concat(statuses[cue.Completed], statuses[cue.Pending], statuses[cue.InReview])
		}
		if !sent && !t.is(cue.Status, cue.InReview) {
			continue
		}
		// "Was pending" says that it no longer is, and "is being returned" that it has not been yet.
		ongoing, before := t.is(cue.Pending, cue.InReview), c.before(i)
		ofOther := before.is(cue.Be) && c.at(slices.Index(c.terms, before)-1).is(cue.Account, cue.Fee) && !sent
		c.leaveOpen(ofOther, ongoing && before.says("was", "were"), !ongoing && before.says("being"), t.says("received") && c.has(cue.From))
		for _, reference := range r.focus.transfers {
			claim := c.claimOneOf(t, &pb.Subject{Transfers: []string{reference}}, pb.Measure_MEASURE_STATUS, status...)
			// "Sent" may only tell of the attempt.
			attempted := sent && (!c.has(cue.Verb, cue.Subject, cue.To) || r.sentence.has(cue.Status, cue.InReview))
			doubt(claim, attempted, len(r.focus.transfers) > 1 && !c.has(cue.Each))
		}
	}
}

var statuses = enumWords{
	cue.Completed: enumNames(pb.TransferStatus_TRANSFER_STATUS_COMPLETED),
	cue.Pending:   enumNames(pb.TransferStatus_TRANSFER_STATUS_PENDING),
	cue.Declined:  enumNames(pb.TransferStatus_TRANSFER_STATUS_DECLINED),
	cue.Failed:    enumNames(pb.TransferStatus_TRANSFER_STATUS_DECLINED, pb.TransferStatus_TRANSFER_STATUS_RETURNED),
	cue.Returned:  enumNames(pb.TransferStatus_TRANSFER_STATUS_RETURNED),
	cue.Cancelled: enumNames(pb.TransferStatus_TRANSFER_STATUS_CANCELLED),
	cue.InReview:  enumNames(pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW),
}

// causes gives the reasons that one word tells.
var causes = enumWords{
	cue.Restricted: enumNames(pb.Reason_REASON_ACCOUNT_RESTRICTED),
	cue.TooNew:     enumNames(pb.Reason_REASON_ACCOUNT_AGE),
	cue.Tier:       enumNames(pb.Reason_REASON_TIER),
	cue.Sanctions:  enumNames(pb.Reason_REASON_EMBARGO, pb.Reason_REASON_POSSIBLE_MATCH),
	cue.Serve:      enumNames(pb.Reason_REASON_DESTINATION_NOT_SERVED),
	cue.Daily:      enumNames(pb.Reason_REASON_DAILY_LIMIT, pb.Reason_REASON_COUNT_LIMIT),
	cue.Monthly:    enumNames(pb.Reason_REASON_MONTHLY_LIMIT, pb.Reason_REASON_COUNT_LIMIT),
	cue.Rolling:    enumNames(pb.Reason_REASON_ROLLING_LIMIT, pb.Reason_REASON_COUNT_LIMIT),
	cue.Limit: enumNames(pb.Reason_REASON_DAILY_LIMIT, pb.Reason_REASON_MONTHLY_LIMIT, pb.Reason_REASON_ROLLING_LIMIT,
		pb.Reason_REASON_COUNT_LIMIT, pb.Reason_REASON_TRANSFER_LIMIT, pb.Reason_REASON_DESTINATION_LIMIT),
}

// readReason reads why a transfer failed.
func (r *reader) readReason(c *clause) {
	because := c.opener().is(cue.Because) && r.sentence.has(cue.Declined, cue.Returned, cue.Failed) && len(r.focus.transfers) > 0 && !r.sentence.has(cue.Generic)
	if !because && (!c.past || !r.givesReason(c)) {
		return
	}
	subject := &pb.Subject{Transfers: r.focus.transfers}
	for _, t := range c.all(cue.ReasonText, cue.ReturnCode) {
		c.claimName(t, subject, pb.Measure_MEASURE_REASON, t.figure.GetText())
	}
	cause, reasons, holds := objectionIn(c)
	switch word := c.find(cue.Restricted, cue.TooNew, cue.Tier, cue.Sanctions, cue.Serve, cue.Closed, cue.Cutoff); {
	case c.has(cue.PayeeAccount) && c.has(cue.Faulty):
		cause, holds = c.find(cue.PayeeAccount), true
		reasons = append(r.names.meanings(cause.word+" account "+c.find(cue.Faulty).word), pb.Reason_REASON_RETURNED.String())
	case word != nil && cause == nil:
		// "Basic cannot" and "we do not serve" are reasons, and "it was not restricted" is none.
		cause, reasons, holds = word, append(r.names.meanings(word.word), causes.of(word)...), c.has(cue.Not) == word.is(cue.Tier, cue.Serve)
	}
	if !holds {
		c.leaveOpen(because && len(c.claims) == 0) // A reason is given, and was not understood.
		return
	}
	c.markClaimed(cue.Not, cue.Barred, cue.Faulty, cue.Covers)
	claim := c.claimOneOf(cause, subject, pb.Measure_MEASURE_REASON, reasons...)
	claim.Span, claim.Negated, c.explains = c.span(), false, true
}
