package draft

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// readObjection reads whether a transfer in mind fits a limit or the balance.
func (r *reader) readObjection(c *clause) {
	word, reasons, holds := objectionIn(c)
	switch {
	case word == nil, word.claimed, c.past, c.has(cue.Fee) && c.has(cue.Max, cue.Min):
	case word.says("reached") && c.has(cue.Count):
		c.claim(word, &pb.Subject{Window: r.focus.window}, pb.Measure_MEASURE_LEFT).Figure = &pb.Figure{Kind: stated.Count}
	case r.focus.cents > 0 && !c.has(cue.Must):
		claim := c.claimOneOf(word, r.subjectOf(c), pb.Measure_MEASURE_OBJECTION, reasons...)
		claim.Span, claim.Negated = c.span(), !holds
		unasked := !c.hasOrder && !r.about(pb.Topic_TOPIC_CAN_SEND)
		doubt(claim, r.isConditional(), unasked, c.has(cue.Raise), decide.Together(r.ev) != nil || r.sentence.find(cue.Each).says("each"), !c.has(cue.Limit, cue.Left, cue.Balance, cue.Available, cue.Max, cue.Min))
		c.markClaimed(cue.Left, cue.Available)
	}
}

// objectionIn finds a comparison with a limit or the balance. holds says that the transfer runs into it.
func objectionIn(c *clause) (word *term, reasons []string, holds bool) {
	if word = c.find(cue.Within, cue.Covers, cue.Over, cue.Short); word == nil {
		return nil, nil, false
	}
	switch window := cmp.Or(c.find(cue.Monthly), c.find(cue.Rolling), c.find(cue.Daily)); {
	case c.has(cue.Min), word.is(cue.Sized) && word.is(cue.Short):
		return word, enumNames(pb.Reason_REASON_BELOW_MINIMUM), word.is(cue.Within, cue.Short) != word.negated()
	case !c.has(cue.Limit) && (c.has(cue.Covers, cue.Balance, cue.Available) || word.says("insufficient")):
		reasons = enumNames(pb.Reason_REASON_INSUFFICIENT_FUNDS)
	case c.has(cue.PerTransfer, cue.Max) && !c.has(cue.Rate):
		reasons = enumNames(pb.Reason_REASON_TRANSFER_LIMIT, pb.Reason_REASON_DESTINATION_LIMIT)
	case !c.has(cue.Limit, cue.Left, cue.Sized):
		return nil, nil, false
	case window != nil && !window.is(cue.Today):
		reasons = causes[windowCues[windowOf(window)]]
	default:
		reasons = causes[cue.Limit]
	}
	return word, reasons, word.is(cue.Over, cue.Short) != word.negated()
}

// isConditional reports whether the sentence hangs on something other than a cut-off.
func (r *reader) isConditional() bool {
	return r.sentence.has(cue.After, cue.Reset, cue.Release) || slices.ContainsFunc(r.sentence.clauses, func(c *clause) bool {
		return c.opener().is(cue.If) && !c.has(cue.Clock, cue.Cutoff, cue.Invite)
	})
}

// permissionIn finds the word with which a clause says that a transfer can or cannot be sent.
func permissionIn(c *clause) (word *term, yes bool) {
	can := c.index(cue.Can)
	verb := terms(lists.Where(c.terms[can+1:], func(t *term) bool { return !t.is(cue.Grammar, cue.Not, cue.Only) })).at(0)
	exceeds := c.at(can-2).is(cue.Over) && !c.at(can-2).negated() // "$500 is more than you can send".
	t := c.find(cue.Allowed, cue.Barred, cue.Available, cue.Includes)
	ofWay := (len(c.rails) > 0 || c.has(cue.Place)) && !c.has(cue.Amount, cue.Balance)
	switch {
	case can >= 0 && verb.is(cue.Send, cue.Sent, cue.Go, cue.Leave, cue.Through, cue.Transfer):
		return verb, verb.negated() == exceeds
	case c.has(cue.We) && c.has(cue.Send) && (c.find(cue.Send).negated() || c.has(cue.Place)):
		return c.find(cue.Send), !c.find(cue.Send).negated()
	case t == nil || t.claimed:
	case t.is(cue.Barred, cue.Allowed) && !c.has(cue.Limit, cue.Recall, cue.Trace), t.is(cue.Available, cue.Includes) && ofWay:
		return t, t.is(cue.Barred) == t.negated()
	}
	return nil, false
}

// readPermission reads a yes or a no to sending.
func (r *reader) readPermission(c *clause, figures []*figure) {
	word, yes := permissionIn(c)
	if word == nil || c.has(cue.Hold, cue.Cancel, cue.Specialist, cue.Receive) {
		return
	}
	if !c.hasOrder && slices.ContainsFunc(figures, func(f *figure) bool { return f.role.family == "limit" || f.is(cue.Count) }) {
		word.claimed = true // "You can send up to $500" is a claim about the figure.
		c.leaveOpen(!yes, c.has(cue.Left, cue.Today) && c.has(cue.Limit) && !r.composed)
		return
	}
	// A yes to "it" is worth no more than the reading of the question.
	misread := r.about(pb.Topic_TOPIC_CAN_SEND) && !r.understood() && !r.composed
	several := len(r.asked.orders) > 1 && !r.composed
	hintsAtLess := !yes && c.has(cue.PerTransfer, cue.Much) && !c.has(cue.Over) // "Not in one wire."
	// The place that was named last may be an aside, under another rule than the customer's.
	aside := !c.has(cue.Place) && r.asked.focus.place != nil && decide.DestinationRule(r.book, r.focus.place) != decide.DestinationRule(r.book, r.asked.focus.place)
	c.leaveOpen(hintsAtLess, aside, yes && (misread || several || r.pointsAtAmount(c)))
	places := c.places()
	for i := range max(len(places), 1) {
		for _, subject := range r.subjectsOf(c) {
			r.aimPermission(c, subject, places.at(i))
			claim := c.claim(word, subject, pb.Measure_MEASURE_SENDABLE)
			claim.Span, claim.Negated = c.span(), !yes
			doubt(claim, several, aside, misread && !c.hasOrder, c.has(cue.Count), r.isConditional(), isQualified(c), r.isVague(c, word))
		}
	}
}

// pointsAtAmount reports whether a yes is to an amount that it does not give as the one to send: "your whole balance", "all of it".
func (r *reader) pointsAtAmount(c *clause) bool {
	afterAmount := r.focus.cents == 0 && (r.sentence.has(cue.Amount) || r.earlier.has(cue.Amount))
	pointed := c.has(cue.Balance, cue.Available, cue.Left) && c.has(cue.Can) || r.sentence.has(cue.Hold) || afterAmount && c.has(cue.Pronoun, cue.Each, cue.Money)
	return pointed && !c.hasOrder && !r.composed
}

// aimPermission keeps of the transfer in mind what a yes or a no is about. place is nil where the clause names none.
func (r *reader) aimPermission(c *clause, subject *pb.Subject, place *term) {
	elsewhere := place != nil && !r.askedOf(place.place)
	if !c.hasOrder && (elsewhere || c.has(cue.Tier, cue.Plural, cue.Includes)) {
		subject.Cents, subject.Payee, subject.Date = 0, "", ""
	}
	if place != nil {
		subject.Place = place.place
	}
}

// isQualified reports whether a clause says more than a plain yes or no, which may change what it permits.
func isQualified(c *clause) bool {
	relative := c.at(0).is(cue.Before) || c.terms[:max(c.index(cue.Can), 0)].has(cue.Amount) && c.has(cue.You) // "The $500 you can send".
	partial := !c.hasOrder && c.has(cue.More, cue.Left, cue.Within, cue.UpTo, cue.PartOf, cue.Amount)
	return relative || partial || c.hasUnread() || c.has(cue.Only, cue.Over, cue.Much)
}

// isVague reports whether it is in doubt which transfer a yes or a no is about.
func (r *reader) isVague(c *clause, word *term) bool {
	asked, own := r.about(pb.Topic_TOPIC_CAN_SEND), c.hasOrder && r.focus.cents != r.asked.focus.cents
	switch {
	case own && c.at(c.index(cue.Amount)-1).says("for"):
		return true // In "you can send a wire for $35" the amount may be the fee.
	case c.has(cue.Place):
		return word.is(cue.Barred) && word.negated() || c.contrastsPlaces() // That a country is not barred says nothing of this customer.
	case c.hasOrder:
		return own && !asked && len(c.rails) == 0 // In "$900 can be sent" it may be a balance.
	}
	unnamed := !c.has(cue.Transfer, cue.Rail, cue.Name) && (word.is(cue.Allowed, cue.Barred, cue.Available) || !c.has(cue.Subject, cue.Money, cue.None))
	return unnamed || !c.has(cue.Tier) && !asked
}
