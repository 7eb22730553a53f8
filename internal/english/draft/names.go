package draft

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// claimName claims a name, which a "not" denies only from right before it: "to Germany, not Austria".
func (c *clause) claimName(t *term, subject *pb.Subject, measure pb.Measure, names ...string) *pb.Claim {
	if c.at(slices.Index(c.terms, t)-1) != t.negator && measure != pb.Measure_MEASURE_SAVED_PAYEE {
		t.negator = nil
	}
	return c.claimOneOf(t, subject, measure, names...)
}

// claimNames reads the names in a clause: payees, places, references, the kind of a hold and the account's number.
func (r *reader) claimNames(c *clause) {
	var payee *term
	for i, t := range c.terms {
		switch {
		case t.is(cue.TransferID):
			c.claimName(t, nil, pb.Measure_MEASURE_REFERENCE, t.figure.GetText())
		case t.is(cue.TicketID):
			c.claimName(t, nil, pb.Measure_MEASURE_TICKET, t.figure.GetText())
		case t.is(cue.LastFour):
			c.claimName(t, nil, pb.Measure_MEASURE_LAST_FOUR, t.figure.GetText())
		case t.is(cue.HoldKind) && c.stance != refuses:
			ofHold := r.sentence.has(cue.Release) || len(r.sentence.all(cue.Hold)) > 1 || r.asked.has(cue.Hold)
			kinds := r.names.meanings(cmp.Or(t.figure.GetText(), strings.TrimSuffix(t.word, "ed")))
			doubt(c.claimName(t, nil, pb.Measure_MEASURE_HOLD_KIND, kinds...), !ofHold, c.has(cue.Zero, cue.Not))
		case t.is(cue.Name):
			c.leaveOpen(payee != nil && payee.item != t.item && (payee.is(cue.Nickname) && !c.at(i-1).says("and") || t.is(cue.Nickname)))
			payee = t
			r.claimPayee(c, t)
		case t.is(cue.Place) && c.past && !c.explains:
			c.claimName(t, &pb.Subject{Transfers: r.focus.transfers}, pb.Measure_MEASURE_PAYEE_COUNTRY, t.place.GetCountry())
		case t.is(cue.Place) && payee != nil && r.homeOf(payee.item) != nil && !r.askedOf(t.place):
			c.claimName(t, &pb.Subject{Payee: payee.item}, pb.Measure_MEASURE_PAYEE_COUNTRY, t.place.GetCountry())
		case t.is(cue.Place) && len(c.claims) > 0:
			r.presumeServed(c, t)
		}
	}
	for _, mention := range c.rails {
		if t := c.at(mention.at); c.past && !c.explains && !t.is(cue.Send) && len(r.focus.transfers) > 0 {
			doubt(c.claim(&term{start: t.start, end: t.end}, &pb.Subject{Transfers: r.focus.transfers, Rails: mention.named}, pb.Measure_MEASURE_SENT_BY), c.has(cue.Max, cue.Limit))
		}
	}
}

// presumeServed reads "a wire to Peru costs $35" as saying too that Peru is served.
func (r *reader) presumeServed(c *clause, t *term) {
	// A transfer to another place than the one asked about is no answer that code can vouch for.
	t.claimed = t.claimed || !c.hasOrder || r.asked.focus.place == nil || r.askedOf(t.place)
	if t.claimed && r.isAbroad(t.place) && c.states(pb.Measure_MEASURE_SENDABLE, pb.Measure_MEASURE_TREATMENT, pb.Measure_MEASURE_REACH, pb.Measure_MEASURE_REASON) == nil {
		c.claimName(t, &pb.Subject{Place: t.place}, pb.Measure_MEASURE_TREATMENT, treatments[cue.Serve]...).Tentative = true
	}
}

func (r *reader) claimPayee(c *clause, t *term) {
	meanings, at := r.names.meanings(t.figure.GetText()), slices.Index(c.terms, t)
	c.leaveOpen(c.at(at-1).is(cue.Tier, cue.Place)) // Another name may end in the same word.
	switch sent := (&pb.Subject{Transfers: r.focus.transfers}); {
	case c.past && len(r.focus.transfers) > 0:
		doubt(c.claimName(t, sent, pb.Measure_MEASURE_SENT_TO, meanings...), t.is(cue.Stranger) && len(r.focus.transfers) > 1)
		if side := c.at(at - 1); side.is(cue.To, cue.From) {
			direction := &pb.Claim{Span: c.span(), Measures: []pb.Measure{pb.Measure_MEASURE_OUTGOING}, Subject: sent, Negated: side.is(cue.From)}
			doubt(direction, c.stance != asserts, r.sentence.has(cue.Returned, cue.Return, cue.Refund, cue.Recall))
			c.leaveOpen(c.at(at - 2).is(cue.Returned))
			c.claims = append(c.claims, direction)
		}
	case r.sentence.has(cue.Saved) || r.earlier.has(cue.Saved):
		c.claimName(t, nil, pb.Measure_MEASURE_SAVED_PAYEE, meanings...)
	default:
		asked := len(r.asked.orders) > 1 || r.asked.focus.payee == "" || r.asked.focus.payee == t.item
		t.claimed = slices.Contains(meanings, t.item) && (asked || !c.hasOrder)
	}
}

func (r *reader) askedOf(place *pb.Place) bool {
	return slices.ContainsFunc(r.asked.orders, func(order *pb.Order) bool { return order.GetPlace().GetCountry() == place.GetCountry() })
}

var treatments = enumWords{
	cue.Serve:     enumNames(pb.Treatment_TREATMENT_UNSPECIFIED, pb.Treatment_TREATMENT_ENHANCED_REVIEW),
	cue.Sanctions: enumNames(pb.Treatment_TREATMENT_SANCTIONED),
	cue.Chosen:    enumNames(pb.Treatment_TREATMENT_NOT_SERVED),
	cue.Enhanced:  enumNames(pb.Treatment_TREATMENT_ENHANCED_REVIEW),
}

// readTreatment reads how the bank treats destinations: served, sanctioned, not served by choice, or reviewed.
func (r *reader) readTreatment(c *clause) {
	named := terms(lists.Where(c.places(), func(t *term) bool { return r.isAbroad(t.place) }))
	inherited := named == nil
	if inherited {
		named = terms{{place: r.focus.place}}
	}
	if c.past || !r.isAbroad(named[0].place) {
		return
	}
	for _, t := range c.all(cue.Serve, cue.Sanctions, cue.Chosen, cue.Enhanced) {
		for _, place := range named {
			claim := c.claimOneOf(t, &pb.Subject{Place: place.place}, pb.Measure_MEASURE_TREATMENT, treatments.of(t)...)
			claim.Span, claim.Negated, place.claimed = c.span(), claim.GetNegated() && !t.is(cue.Chosen), true
			doubt(claim, inherited && !c.opener().is(cue.Because), c.contrastsPlaces(), t.is(cue.Sanctions) && !c.has(cue.Barred, cue.Because, cue.Be))
		}
		if t.is(cue.Sanctions, cue.Chosen) {
			c.markClaimed(cue.Barred, cue.Within)
		}
	}
}

// readReach reads "ACH reaches US accounts only".
func (r *reader) readReach(c *clause) {
	verb, place := c.find(cue.Reach, cue.Only), c.find(cue.Place)
	if verb == nil || place == nil || len(c.rails) == 0 && (verb.is(cue.Only) || !c.has(cue.Pronoun, cue.Which)) {
		return
	}
	reach := pb.Reach_REACH_DOMESTIC
	if r.isAbroad(place.place) || c.has(cue.Outside) {
		reach = pb.Reach_REACH_INTERNATIONAL
	}
	for _, subject := range r.subjectsOf(c) {
		c.claimOneOf(verb, subject, pb.Measure_MEASURE_REACH, reach.String()).Span = c.span()
	}
	c.leaveOpen(c.has(cue.Only) && r.isAbroad(place.place))
	c.markClaimed(cue.Reach, cue.Only, cue.Outside, cue.Place, cue.Allowed, cue.Within, cue.Available)
}
