package claims

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// readPredicates reads what a clause states without a figure.
func (r *reader) readPredicates(c *clause, figures []*figure) {
	r.readStatus(c)
	r.readReason(c)
	r.readRestriction(c)
	if c.stance == refuses {
		return
	}
	r.readTicket(c)
	r.readTier(c)
	if c.stance == offers && !c.has("be") || c.stance == supposes {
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
	if best := c.find("cheapest", "fastest"); best != nil && len(c.rails) == 1 {
		measure := pb.Measure_MEASURE_FASTEST
		if best.is("cheapest") {
			measure = pb.Measure_MEASURE_CHEAPEST
		}
		c.claim(best, r.subjectOf(c), measure).Tentative = true
	}
}

func (r *reader) readRestriction(c *clause) {
	if t := c.find("restricted"); t != nil && !t.spent && c.stance != refuses {
		claim := c.claim(t, nil, pb.Measure_MEASURE_RESTRICTED)
		claim.Tentative = claim.GetTentative() || !c.has("your") || !c.has("be") || c.has("past", "place", "rail")
	}
	if t := c.find("identity"); t != nil {
		// Only a restricted account has an identity to confirm.
		claim := c.claim(t, nil, pb.Measure_MEASURE_RESTRICTED)
		claim.Negated, claim.Tentative = claim.GetNegated() && c.stance == asserts, true
	}
}

func (r *reader) readTicket(c *clause) {
	opened := c.find("opened")
	if opened != nil && c.stance == asserts && c.has("ticket", "ticket_id", "dispute", "specialist") && c.has("i", "we", "past") && !c.has("can", "would", "limit") {
		c.claim(opened, nil, pb.Measure_MEASURE_TICKET).Span = c.span()
	}
	if !r.sentence.has("ticket", "ticket_id") {
		return
	}
	var id string
	if t := r.sentence.find("ticket_id"); t != nil {
		id = t.figure.GetText()
	}
	for _, status := range [...]cue{"ticket_open", "ticket_claimed", "ticket_resolved"} {
		if t := c.find(status); t != nil && c.stance == asserts && !c.has("modal") {
			c.claimName(t, &pb.Subject{Item: id}, pb.Measure_MEASURE_TICKET_STATUS, string(status))
		}
	}
}

// readTier finds the customer's own tier in "you are on Basic", "your Basic account" and "as a Basic customer".
func (r *reader) readTier(c *clause) {
	for i, t := range c.terms {
		if !t.is("tier") || t.borrowed {
			continue
		}
		before := c.before(i)
		owner := c.terms[:max(slices.Index(c.terms, before), 0)]
		own := before.is("your") ||
			before.is("be") && (owner.at(len(owner)-1).is("you") || owner.at(len(owner)-1).is("tier_word") && owner.has("your") || owner.has("which") && r.sentence.has("last_four")) ||
			i >= 2 && c.terms[i-2].word == "as" && c.terms[i-1].is("indefinite") ||
			before != nil && before.word == ":" && owner.has("tier_word") ||
			c.at(i+1) != nil && c.terms[i+1].word == "(" && c.at(i+2) != nil && strings.HasPrefix(c.terms[i+2].word, "you")
		if own && c.stance != supposes && (!before.is("your") || !r.sentence.has("would")) {
			claim := c.claimName(t, nil, pb.Measure_MEASURE_TIER, t.tier)
			claim.Tentative = claim.GetTentative() || !before.is("be", "your") && r.sentence.has("would", "will")
		}
	}
}

// readCounting reads whether fees, or transfers of some status or rail, count toward a limit.
func (r *reader) readCounting(c *clause) {
	at := c.index("counts")
	if at < 0 || c.at(at+1).is("from") {
		return
	}
	subject := func(item string) *pb.Subject {
		s := &pb.Subject{Item: item}
		if limit := c.terms[at:].find("daily", "monthly"); limit != nil {
			s.Window = windowOf(limit)
		}
		return s
	}
	what := c.terms[:at]
	for _, t := range what.all("fee", "generic", "status", "in_review") {
		item := "fee"
		if !t.is("fee") {
			item = string(t.cues[slices.IndexFunc(t.cues, func(c cue) bool { return slices.Contains(statusWords, c) })])
		}
		t.spent = true
		c.claim(c.terms[at], subject(item), pb.Measure_MEASURE_COUNTED).Span = c.span()
	}
	if c.states(pb.Measure_MEASURE_COUNTED) == nil && (what.has("rail", "pronoun") && !r.earlier.has("fee") && !r.asked.has("fee", "status", "generic") && len(r.focus.transfers) == 0) {
		s := subject("")
		s.Rails = r.focus.rails
		c.claim(c.terms[at], s, pb.Measure_MEASURE_COUNTED).Tentative = !what.has("rail")
	}
}

func (r *reader) readCancelling(c *clause) {
	at := c.index("cancel")
	if at < 0 || !c.terms[:at].has("can") || c.terms[at].spent {
		return
	}
	r.eachRail(c, func(subject *pb.Subject) {
		if c.has("cutoff") {
			subject.Item = "cutoff"
			c.spend("leave")
		}
		claim := c.claim(c.terms[at], subject, pb.Measure_MEASURE_CANCELLABLE)
		claim.Span = c.span()
		claim.Tentative = claim.GetTentative() || len(c.rails) == 0 && len(r.asked.focus.rails) != 1
		// Whether it is too late for one particular transfer is not a rule of its rail.
		c.unsure = c.unsure || !claim.GetNegated() && len(r.asked.focus.transfers) > 0 && !c.has("indefinite", "plural")
	})
}

func (r *reader) readScreening(c *clause) {
	if t := c.find("screening"); t != nil && !t.borrowed {
		claim := c.claim(t, r.subjectOf(c), pb.Measure_MEASURE_SCREENED)
		if exempt := c.find("exempt"); exempt != nil {
			exempt.spent, claim.Negated = true, !exempt.negated()
		}
		claim.Tentative = claim.GetTentative() || claim.GetNegated() && c.has("dodge", "speech", "can")
		c.spend("sanctions")
	}
	if t := c.find("in_review"); t != nil && !t.spent && !t.is("generic") {
		subject := r.subjectOf(c)
		subject.Transfers = r.focus.transfers
		c.claim(t, subject, pb.Measure_MEASURE_NEEDS_REVIEW).Tentative = true
	}
}

// readTreatment reads how the bank treats destinations: served, sanctioned, not served by choice, or reviewed.
func (r *reader) readTreatment(c *clause) {
	mentions := slices.DeleteFunc(c.places(), func(t *term) bool { return !r.isAbroad(t.place) })
	if c.past || len(mentions) == 0 && (!r.isAbroad(r.focus.place) || c.has("each", "indefinite") && c.has("serve")) {
		return
	}
	for _, t := range c.all("serve", "sanctions", "chosen", "enhanced") {
		if t.spent && !t.borrowed || t.is("chosen") && c.terms[slices.Index(c.terms, t):].has("serve") {
			t.spent = true
			continue
		}
		treatment := string(t.cues[slices.IndexFunc(t.cues, func(c cue) bool { return slices.Contains(treatmentWords, c) })])
		subjects := []*pb.Subject{{Place: r.focus.place}}
		if len(mentions) > 0 {
			subjects = nil
		}
		for _, mention := range mentions {
			subjects, mention.spent = append(subjects, &pb.Subject{Place: mention.place}), true
		}
		for _, subject := range subjects {
			claim := c.claimName(t, subject, pb.Measure_MEASURE_TREATMENT, treatment)
			claim.Span = c.span()
			claim.Negated = claim.GetNegated() && !t.is("chosen")
			claim.Tentative = claim.GetTentative() || len(mentions) == 0 && (!t.is("sanctions") || !c.opener().is("because")) ||
				c.has("outside", "exempt") || t.is("sanctions") && !c.has("barred", "because", "be")
		}
		if t.is("sanctions") {
			c.spend("barred", "within")
		} else if t.is("chosen") {
			c.spend("within")
		}
	}
}

var treatmentWords = []cue{"serve", "sanctions", "chosen", "enhanced"}

// readReach reads "ACH reaches US accounts only".
func (r *reader) readReach(c *clause) {
	verb, place := c.find("reach"), c.find("place")
	if verb == nil && c.has("only") && len(c.rails) > 0 {
		verb = c.find("only")
	}
	if verb == nil || place == nil || len(c.rails) == 0 && len(r.focus.rails) == 0 {
		return
	}
	reach := "domestic"
	if r.isAbroad(place.place) != c.has("outside") {
		reach = "abroad"
	}
	r.eachRail(c, func(subject *pb.Subject) {
		if len(c.rails) == 0 {
			subject.Rails = r.focus.rails
		}
		c.claimName(verb, subject, pb.Measure_MEASURE_REACH, reach).Span = c.span()
	})
	c.unsure = c.unsure || c.has("only") && r.isAbroad(place.place)
	c.spend("only", "outside", "place", "allowed", "within", "available")
}

// readHours reads "it runs every day" as having no cut-off.
func (r *reader) readHours(c *clause) {
	for _, t := range c.all("always_open") {
		if len(r.focus.rails) > 0 && !r.sentence.has("specialist", "cancel", "reset", "invite", "neutral") {
			claim := c.claim(t, r.subjectOf(c), pb.Measure_MEASURE_CUTOFF)
			claim.Figure, claim.Tentative = &pb.Figure{Kind: kindNone}, claim.GetTentative() || len(c.rails) == 0 || t.negated() || c.has("not")
			c.spend("allowed", "available")
		}
	}
}

// readObjection reads whether a transfer in mind fits a limit or the balance.
func (r *reader) readObjection(c *clause) {
	word, reasons, holds := objectionIn(c)
	if word == nil || word.spent || c.past {
		return
	}
	if word.word == "reached" && c.has("count") {
		window := &pb.Subject{Window: r.focus.window}
		c.claim(word, window, pb.Measure_MEASURE_LEFT).Figure = &pb.Figure{Kind: kindCount}
		return
	}
	if r.focus.cents == 0 || c.has("must") {
		return
	}
	claim := c.claimName(word, r.subjectOf(c), pb.Measure_MEASURE_OBJECTION, reasons)
	claim.Span, claim.Negated = c.span(), !holds
	claim.Tentative = claim.GetTentative() || r.isConditional() || c.hasUnread() || c.has("raise", "can") || r.about(pb.Topic_TOPIC_LIMIT_CHANGE) || !c.hasOrder && !r.about(pb.Topic_TOPIC_CAN_SEND)
	c.spend("left", "available")
}

// objectionIn finds a comparison with a limit or the balance. holds says that the transfer runs into it.
func objectionIn(c *clause) (word *term, reasons string, holds bool) {
	if word = c.find("within", "covers", "over", "short"); word == nil {
		return nil, "", false
	}
	holds = word.is("over", "short") != word.negated()
	switch {
	case c.has("min"):
		return word, reasonList(pb.Reason_REASON_BELOW_MINIMUM), word.is("within", "short") != word.negated()
	case word.is("covers") && !c.has("limit"), c.has("balance", "available") && !c.has("limit"), word.word == "insufficient":
		reasons = reasonList(pb.Reason_REASON_INSUFFICIENT_FUNDS)
	case c.has("per_transfer", "max") && !c.has("rate"):
		reasons = reasonList(pb.Reason_REASON_TRANSFER_LIMIT, pb.Reason_REASON_DESTINATION_LIMIT)
	case !c.has("limit", "left"):
		return nil, "", false
	case c.has("monthly"):
		reasons = reasonList(pb.Reason_REASON_MONTHLY_LIMIT, pb.Reason_REASON_COUNT_LIMIT)
	case c.has("rolling"):
		reasons = reasonList(pb.Reason_REASON_ROLLING_LIMIT, pb.Reason_REASON_COUNT_LIMIT)
	case c.has("daily") && (c.has("rate", "left") || !c.has("today") || c.find("limit").item != ""):
		reasons = reasonList(pb.Reason_REASON_DAILY_LIMIT, pb.Reason_REASON_COUNT_LIMIT)
	default:
		reasons = reasonList(pb.Reason_REASON_DAILY_LIMIT, pb.Reason_REASON_MONTHLY_LIMIT, pb.Reason_REASON_ROLLING_LIMIT,
			pb.Reason_REASON_COUNT_LIMIT, pb.Reason_REASON_TRANSFER_LIMIT, pb.Reason_REASON_DESTINATION_LIMIT)
	}
	return word, reasons, holds
}

func reasonList(reasons ...pb.Reason) string {
	names := make([]string, len(reasons))
	for i, reason := range reasons {
		names[i] = pb.Reason_name[int32(reason)]
	}
	return strings.Join(names, ",")
}

// isConditional reports whether the sentence hangs on something other than a cut-off.
func (r *reader) isConditional() bool {
	return r.sentence.has("after", "reset", "release") || slices.ContainsFunc(r.sentence.clauses, func(c *clause) bool {
		return c.opener().is("if") && !c.has("clock", "cutoff", "invite")
	})
}

// permissionIn finds the word with which a clause says that a transfer can or cannot be sent.
func permissionIn(c *clause) (word *term, yes bool) {
	if can := c.index("can"); can >= 0 {
		rest := c.terms[can+1:]
		verb := slices.IndexFunc(rest, func(t *term) bool { return !t.is("glue", "not", "only") })
		if t := rest.at(verb); t.is("send", "sent", "go", "leave", "through", "transfer") || t != nil && t.word == "use" && len(c.rails) > 0 {
			return t, !t.negated()
		}
		if t := c.find("transfer"); verb < 0 && t != nil && c.has("i") {
			return t, true
		}
	}
	switch t := c.find("allowed", "barred", "available", "yes", "no"); {
	case t == nil || t.spent:
	case t.is("yes", "no"):
		if len(c.rails) > 0 && c.terms[0].borrowed {
			return t, t.is("yes")
		}
	case t.is("available") && (len(c.rails) == 0 && !c.has("place") || c.has("amount", "balance")):
	default:
		return t, t.is("barred") == t.negated()
	}
	if t := c.find("send"); t.negated() && c.has("we") {
		return t, false
	}
	return nil, false
}

// readPermission reads a yes or a no to sending.
func (r *reader) readPermission(c *clause, figures []*figure) {
	word, yes := permissionIn(c)
	if word == nil || word.spent && word.is("allowed", "available") || c.has("hold", "cancel", "specialist", "receive") || c.states(pb.Measure_MEASURE_REACH) != nil {
		return
	}
	if slices.ContainsFunc(figures, func(f *figure) bool { return f.role.family == "limit" || f.is("count") }) && !c.hasOrder {
		c.unsure = c.unsure || !yes // "You can send up to $500" is a claim about the figure.
		word.spent = true
		return
	}
	general := !c.hasOrder && (c.has("tier", "plural") || c.has("indefinite") && len(c.rails) > 0 && !r.about(pb.Topic_TOPIC_CAN_SEND))
	mentions := c.places()
	for i := range max(len(mentions), 1) {
		r.eachRail(c, func(subject *pb.Subject) {
			if general || len(mentions) > 0 && !c.hasOrder && !r.askedOf(mentions[i].place) {
				subject.Cents, subject.Payee, subject.Date = 0, "", ""
			}
			if general && (c.has("tier") || len(c.rails) > 0) {
				subject.Place = nil
			}
			if len(mentions) > 0 {
				subject.Place = mentions[i].place
			}
			if len(c.rails) == 0 && (len(mentions) > 0 && !r.askedOf(mentions[i].place) || general) {
				subject.Rails = nil
			}
			claim := c.claim(word, subject, pb.Measure_MEASURE_SENDABLE)
			claim.Span, claim.Negated = c.span(), !yes
			vague := !c.hasOrder && len(mentions) == 0 && !c.has("tier") && !r.about(pb.Topic_TOPIC_CAN_SEND)
			claim.Tentative = claim.GetTentative() || r.isConditional() || vague || c.has("more", "left", "within") && !c.hasOrder ||
				c.has("only", "over") || c.hasUnread() || !c.hasOrder && len(c.rails) == 0 && len(mentions) == 0 && len(r.focus.mentionedRails) > 1 && r.earlier != nil ||
				slices.ContainsFunc(figures, func(f *figure) bool { return f.role.measures == nil && !f.is("today") })
		})
	}
}
