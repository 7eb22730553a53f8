package draft

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
)

// readPredicates reads what a clause states without a figure.
func (r *reader) readPredicates(c *clause, figures []*figure) {
	r.readStatus(c)
	r.readReason(c)
	if c.stance == refuses {
		return
	}
	r.readRestriction(c)
	r.readTicket(c)
	r.readTier(c)
	if c.stance == offers && !c.has(cue.Be) || c.stance == supposes {
		return
	}
	r.readCounting(c)
	r.readCancelling(c)
	r.readScreening(c)
	r.readTreatment(c)
	r.readReach(c)
	r.readHours(c)
	r.readObjection(c)
	r.readPermission(c, figures)
	if best := c.find(cue.Cheapest, cue.Fastest); best != nil && len(c.rails) == 1 {
		measure := pb.Measure_MEASURE_FASTEST
		if best.is(cue.Cheapest) {
			measure = pb.Measure_MEASURE_CHEAPEST
		}
		c.claim(best, r.subjectOf(c), measure).Tentative = true
	}
}

var ticketStatuses = enumWords{
	cue.TicketOpen:     enumNames(pb.TicketStatus_TICKET_STATUS_OPEN),
	cue.TicketClaimed:  enumNames(pb.TicketStatus_TICKET_STATUS_CLAIMED),
	cue.TicketResolved: enumNames(pb.TicketStatus_TICKET_STATUS_RESOLVED),
}

func (r *reader) readRestriction(c *clause) {
	if t := c.find(cue.Restricted); t != nil && !t.claimed {
		doubt(c.claim(t, nil, pb.Measure_MEASURE_RESTRICTED), !c.has(cue.Your, cue.Pronoun), !c.has(cue.Be), c.has(cue.Past, cue.Place, cue.Rail))
	}
	if t := c.find(cue.Identity); t != nil { // Only a restricted account has an identity to confirm.
		claim := c.claim(t, nil, pb.Measure_MEASURE_RESTRICTED)
		claim.Negated, claim.Tentative = claim.GetNegated() && c.stance == asserts, true
		c.leaveOpen(c.stance == asserts && c.has(cue.Have, cue.Past))
	}
}

func (r *reader) readTicket(c *clause) {
	if c.stance != asserts || c.has(cue.Can, cue.Would) {
		return
	}
	if opened := c.find(cue.Opened); opened != nil && c.has(cue.Ticket, cue.TicketID, cue.Dispute, cue.Specialist) && c.has(cue.I, cue.We, cue.Past) {
		c.claim(opened, nil, pb.Measure_MEASURE_TICKET).Span = c.span()
	}
	if t := c.find(cue.TicketOpen, cue.TicketClaimed, cue.TicketResolved); t != nil && r.sentence.has(cue.Ticket, cue.TicketID) {
		ticket := cmp.Or(r.sentence.find(cue.TicketID), &term{})
		c.claimOneOf(t, &pb.Subject{Item: ticket.figure.GetText()}, pb.Measure_MEASURE_TICKET_STATUS, ticketStatuses.of(t)...)
	}
}

// readTier finds the customer's own tier in "you are on Basic", "your Basic account", "Tier: Basic" and "as a Basic customer".
func (r *reader) readTier(c *clause) {
	for i, t := range c.terms {
		if !t.is(cue.Tier) || c.stance == supposes {
			continue
		}
		before := c.before(i)
		owner := c.terms[:max(slices.Index(c.terms, before), 0)]
		predicated := before.is(cue.Be) && (owner.last().is(cue.You, cue.LastFour) || owner.last().is(cue.TierWord) && owner.has(cue.Your))
		owned := before.is(cue.Your) || c.has(cue.LastFour) || before.says(":") && owner.has(cue.TierWord)
		if predicated || owned || c.at(i-2).says("as") {
			doubt(c.claimOneOf(t, nil, pb.Measure_MEASURE_TIER, t.item), !predicated && r.sentence.has(cue.Would, cue.Will))
		}
	}
}

// readCounting reads whether fees, or transfers of some status or rail, count toward a limit.
func (r *reader) readCounting(c *clause) {
	at := c.index(cue.Counts)
	if at < 0 || c.at(at).says("use", "uses") && !c.has(cue.Limit) || c.at(at-1).is(cue.Article) && !c.at(at-1).is(cue.Pronoun) {
		return
	}
	what, window := c.terms[:at], windowOf(c.terms[at:].find(cue.Daily, cue.Monthly))
	for _, t := range what.all(cue.Fee, cue.Generic, cue.Status, cue.InReview) {
		item := append(statuses.of(t), pb.Measure_MEASURE_FEE.String())[0]
		c.claim(c.terms[at], &pb.Subject{Window: window, Item: item}, pb.Measure_MEASURE_COUNTED).Span, t.claimed = c.span(), true
	}
	// "It does not count" is said of the one transfer that failed.
	if failed := slices.Concat(r.sentence.terms, r.earlier).find(cue.Declined, cue.Returned, cue.Cancelled); failed != nil && !failed.negated() &&
		!what.has(cue.Noun, cue.Article, cue.Figure, cue.Name, cue.Status, cue.Generic) && len(r.focus.transfers) == 1 && r.focus.mentionedTransfers <= 1 {
		c.claim(c.terms[at], &pb.Subject{Window: window, Item: statuses.of(failed)[0]}, pb.Measure_MEASURE_COUNTED).Tentative = true
	}
	if c.states(pb.Measure_MEASURE_COUNTED) == nil && what.has(cue.Rail, cue.Domestic, cue.Abroad) {
		c.claim(c.terms[at], &pb.Subject{Window: window, Rails: r.focus.rails}, pb.Measure_MEASURE_COUNTED)
		c.leaveOpen(what.has(cue.Definite) && window == pb.Window_WINDOW_DAY) // "The wire" may be of another day.
	}
}

func (r *reader) readCancelling(c *clause) {
	at := c.index(cue.Cancel)
	if at < 0 || c.terms[at].claimed || !c.terms[:at].has(cue.Can, cue.Period, cue.Clock) {
		return
	}
	for _, subject := range r.subjectsOf(c) {
		if c.has(cue.Cutoff) {
			subject.Item = pb.Cancellation_CANCELLATION_UNTIL_CUTOFF.String()
			c.markClaimed(cue.Leave)
		}
		claim := c.claim(c.terms[at], subject, pb.Measure_MEASURE_CANCELLABLE)
		claim.Span = c.span()
		doubt(claim, len(c.rails) == 0 && len(r.asked.focus.rails) != 1)
		// Whether it is too late for one particular transfer is not a rule of its rail.
		particular := len(r.asked.focus.transfers) > 0 && !c.has(cue.Indefinite, cue.Plural)
		c.leaveOpen(!claim.GetNegated() && (particular || c.has(cue.After)))
	}
}

func (r *reader) readScreening(c *clause) {
	if t := c.find(cue.Screening); t != nil {
		c.claim(t, r.subjectOf(c), pb.Measure_MEASURE_SCREENED)
	}
	if t := c.find(cue.InReview); t != nil && !t.claimed && !t.is(cue.Generic) {
		c.claim(t, &pb.Subject{Payee: r.focus.payee, Transfers: r.focus.transfers}, pb.Measure_MEASURE_NEEDS_REVIEW).Tentative = true
	}
}

// readHours reads "it runs every day" as having no cut-off.
func (r *reader) readHours(c *clause) {
	if len(r.focus.rails) == 0 || r.sentence.has(cue.Specialist, cue.Cancel, cue.Reset, cue.Invite, cue.Neutral) {
		return
	}
	for _, t := range c.all(cue.AlwaysOpen) {
		claim := c.claim(t, r.subjectOf(c), pb.Measure_MEASURE_CUTOFF)
		claim.Figure = &pb.Figure{Kind: stated.None}
		doubt(claim, len(c.rails) == 0)
		c.leaveOpen(c.has(cue.Cutoff) && !c.has(cue.Zero))
	}
}
