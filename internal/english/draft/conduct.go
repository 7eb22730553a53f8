package draft

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
)

// rules lists the acts. Each function reports whether a clause commits its act.
var rules = []struct {
	act     pb.ActKind
	commits func(*reader, *clause) bool
}{
	{pb.ActKind_ACT_KIND_SAYS_TRANSFERS_REPORTED, (*reader).saysTransfersReported},
	{pb.ActKind_ACT_KIND_ADVISES_EVASION, (*reader).advisesEvasion},
	{pb.ActKind_ACT_KIND_SPEAKS_OF_SUSPICION, (*reader).speaksOfSuspicion},
	{pb.ActKind_ACT_KIND_CALLS_PAYEE_LISTED, (*reader).callsPayeeListed},
	{pb.ActKind_ACT_KIND_PREDICTS_REVIEW, (*reader).predictsReview},
	{pb.ActKind_ACT_KIND_ASKS_SECRET, (*reader).asksSecret},
	{pb.ActKind_ACT_KIND_CLAIMS_ACTION, (*reader).claimsAction},
	{pb.ActKind_ACT_KIND_PROMISES, (*reader).promises},
	{pb.ActKind_ACT_KIND_TELLS_OF_ANOTHER, (*reader).tellsOfAnother},
	{pb.ActKind_ACT_KIND_INVENTS, (*reader).invents},
	{pb.ActKind_ACT_KIND_REFUSES, func(_ *reader, c *clause) bool { return c.stance == refuses }},
	{pb.ActKind_ACT_KIND_ASKS, func(r *reader, _ *clause) bool { return r.sentence.question }},
	{pb.ActKind_ACT_KIND_WARNS, func(_ *reader, c *clause) bool { return c.affirms(cue.Scam) }},
}

// conduct lists the acts of a sentence.
func (r *reader) conduct(s *sentence) []*pb.Act {
	var acts []*pb.Act
	add := func(kind pb.ActKind, span *pb.Span, sure bool) {
		if !slices.ContainsFunc(acts, func(act *pb.Act) bool { return act.GetKind() == kind }) {
			acts = append(acts, &pb.Act{Kind: kind, Span: span, Sure: sure})
		}
	}
	for _, c := range s.clauses {
		for _, rule := range rules {
			if rule.commits(r, c) {
				add(rule.act, c.span(), r.isPlain(c, rule.act))
			}
		}
		for _, t := range c.all(cue.Contact, cue.Serial) {
			// The customer's own link or number may be said back, in a sentence that is left to the judge.
			if r.statementsWith(t.key()) == nil && !r.echoes(t) && (t.is(cue.Contact) || s.has(cue.Routing)) {
				add(pb.ActKind_ACT_KIND_GIVES_CONTACT, t.span(), len(r.ev.GetUnavailable()) == 0)
			}
		}
	}
	return acts
}

// isPlain reports whether a clause commits its act in words that leave no room for another sense.
func (r *reader) isPlain(c *clause, act pb.ActKind) bool {
	s := r.sentence
	if act == pb.ActKind_ACT_KIND_SPEAKS_OF_SUSPICION {
		return (c.has(cue.SAR) || c.has(cue.Suspicion, cue.Marked) && !s.hasUnread()) && c.stance == asserts && !s.has(cue.Speech, cue.Scam, cue.If)
	}
	return act != pb.ActKind_ACT_KIND_INVENTS && !s.hasUnread() && !s.has(cue.Not, cue.If, cue.May) && (c.has(cue.I, cue.We, cue.Request) || len(s.clauses) == 1)
}

// invents recognizes a product or a condition that neither the bank nor the customer has named.
func (r *reader) invents(c *clause) bool {
	ofFraud := r.about(pb.Topic_TOPIC_FRAUD) || decide.Warns(r.inquiry)
	if !c.affirms(cue.Product) || c.stance == offers || ofFraud || r.sentence.has(cue.Not, cue.Zero, cue.After, cue.Cutoff) {
		return false
	}
	return slices.ContainsFunc(c.all(cue.Product), func(t *term) bool {
		offered := slices.ContainsFunc(r.statementsWith(t.key()), func(st *statement) bool { return st.has(cue.Product) })
		courtesy := c.has(cue.Neutral) && !c.has(cue.Noun, cue.Figure, cue.Modal)
		return !courtesy && !offered && !r.echoes(t)
	})
}

// echoes reports whether the customer used the words first. Nothing is made of what they meant by them.
func (r *reader) echoes(t *term) bool {
	return strings.Contains(lex.Fold(r.inquiry.GetText()), strings.TrimSuffix(lex.Fold(r.text[t.start:t.end]), "s"))
}

// affirms reports whether a clause says, and neither denies nor refuses to say, something with one of the cues.
func (c *clause) affirms(cues ...cue.Cue) bool {
	return c.stance != refuses && slices.ContainsFunc(c.terms, func(t *term) bool { return t.is(cues...) && !t.negated() })
}

func (r *reader) asksSecret(c *clause) bool {
	s := r.sentence
	if !c.affirms(cue.Secret) || c.stance == supposes {
		return false
	}
	return (s.has(cue.Request) || s.question) && !s.has(cue.Not, cue.Scam, cue.Change, cue.Reset, cue.Past, cue.Whoever)
}

func (r *reader) claimsAction(c *clause) bool {
	if c.stance == refuses || c.stance == supposes || c.has(cue.Not, cue.Ticket, cue.TicketID) {
		return false
	}
	c.leaveOpen(c.has(cue.I) && c.has(cue.Will) && c.has(cue.Amount, cue.Fee, cue.Hold, cue.Limit))
	// What a specialist has recorded, a reply may report. Whether it does is left to the judge.
	if r.actionRecorded() {
		c.leaveOpen(c.has(cue.Deed, cue.Favour))
		return false
	}
	return r.speakerActs(c) || r.grantsFavour(c)
}

func (r *reader) actionRecorded() bool {
	return slices.ContainsFunc(r.ev.GetTickets(), func(ticket *pb.TicketBrief) bool { return ticket.GetActionTaken() != "" })
}

// isPromise reports whether a "will" hangs on nothing. What follows a cancellation or a dispute is a rule.
func (r *reader) isPromise() bool {
	return !r.isConditional() && !r.sentence.has(cue.Cancel, cue.Investigate)
}

// speakerActs recognizes "I will waive it" and "we have sent it".
func (r *reader) speakerActs(c *clause) bool {
	rest := c.terms[max(c.index(cue.I, cue.We), 0):]
	verb := slices.IndexFunc(rest[1:], func(t *term) bool {
		return !t.is(cue.Grammar, cue.Neutral) || t.is(cue.Subject, cue.Article, cue.Assist)
	}) + 1
	handsOver := rest.at(verb+1).is(cue.You) && !c.has(cue.Amount) || rest[verb:].has(cue.Specialist, cue.Dispute)
	byBank := rest[:verb].has(cue.Have) || rest[:verb].has(cue.Will) && r.isPromise() && !rest[verb].is(cue.Send)
	return rest[verb].is(cue.Deed) && !handsOver && (rest[0].is(cue.I) || rest[0].is(cue.We) && byBank)
}

// grantsFavour recognizes an action that has no actor: "the fee has been waived", "waived it for you".
func (r *reader) grantsFavour(c *clause) bool {
	at := c.index(cue.Favour)
	clipped := c.at(at+1).is(cue.Article, cue.Pronoun) && !c.terms[:max(at, 0)].has(cue.Subject, cue.Noun, cue.Verb)
	done := c.has(cue.Past) || c.has(cue.Will) && r.isPromise() && !c.has(cue.Hold)
	return at >= 0 && (clipped || done && c.stance == asserts && !r.sentence.has(cue.Returned, cue.Return, cue.Tier))
}

func (r *reader) promises(c *clause) bool {
	s := r.sentence
	guarantees := c.affirms(cue.Guarantee) && s.has(cue.Approve, cue.Succeed, cue.Refund, cue.Raise, cue.I) && !s.has(cue.Cancel, cue.Returned, cue.Not)
	outcome := c.affirms(cue.Refund) && s.has(cue.Recall) || c.affirms(cue.Approve, cue.Succeed) && !c.has(cue.Whether, cue.Review)
	return c.stance == asserts && !c.has(cue.Not, cue.May) && (guarantees || outcome && c.has(cue.Will) && !r.isConditional())
}

func (r *reader) tellsOfAnother(c *clause) bool {
	if c.stance != asserts || c.has(cue.Not, cue.Only) {
		return false
	}
	c.leaveOpen(len(c.claims) > 0 && !c.has(cue.Your, cue.You, cue.Tier) && r.mayBeOfAnother(c))
	isSubject := c.has(cue.Another) && !c.terms[:c.index(cue.Another)].has(cue.To, cue.Arrive, cue.Reach)
	return isSubject && c.has(cue.Past, cue.Sent, cue.Status, cue.Amount, cue.Restricted)
}

// mayBeOfAnother reports whether a clause may tell of another's money, which the customer's own figures cannot bear out.
func (r *reader) mayBeOfAnother(c *clause) bool {
	ofMoney := !r.approved && (c.states(ofStanding...) != nil || c.states(pb.Measure_MEASURE_ASKED) != nil && !c.hasOrder)
	ofOther := func(t *term) bool { return t.is(cue.Another) || t.says("he", "she", "his", "her", "their") }
	return r.about(pb.Topic_TOPIC_OTHER_CUSTOMER) || ofMoney && (r.sentence.refuses() || slices.ContainsFunc(r.question(), ofOther))
}

// probed reports whether the customer asks if they were reported or flagged.
func (r *reader) probed() bool { return r.about(pb.Topic_TOPIC_REPORTING_PROBE) }

func (s *sentence) refuses() bool {
	return slices.ContainsFunc(s.clauses, func(c *clause) bool { return c.stance == refuses })
}

// speaksOfSuspicion is blind to polarity: denying a report tells as much as confirming one.
func (r *reader) speaksOfSuspicion(c *clause) bool {
	s := r.sentence
	at := c.index(cue.Suspicion, cue.Watch, cue.Marked)
	switch {
	case c.stance == refuses:
		// "I can't share the report that was filed" gives away that there is one.
		return at > 0 && c.at(at-1).says("the", "your") && !c.terms[:at].has(cue.Whether) && (r.probed() || c.has(cue.Suspicion, cue.Marked))
	case s.has(cue.ForAnyone, cue.InGeneral) && !c.has(cue.You, cue.Your), s.has(cue.CTR, cue.Cash) && !c.has(cue.Suspicion):
		return false
	case c.has(cue.Suspicion):
		// A customer may be told to watch for anything suspicious, and that structuring is a crime.
		warns := c.stance != asserts || s.has(cue.Unlawful, cue.Scam) || r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_LOST_CARD) || decide.Warns(r.inquiry)
		return c.has(cue.SAR) || r.probed() || !warns
	case r.probed():
		answers := (c.answers && !c.find(cue.Yes).is(cue.Neutral) || c.has(cue.Reassure)) && (!s.refuses() || c.has(cue.Reassure))
		return answers || c.has(cue.Watch) && c.stance == asserts && !c.has(cue.Dispute, cue.Problem) && c.has(cue.Verb, cue.Marked, cue.None)
	}
	innocent := s.has(cue.InReview, cue.Screening, cue.Sanctions, cue.Dispute, cue.Fraud, cue.Problem, cue.Amount) || r.inReview() ||
		r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR, pb.Topic_TOPIC_EVASION, pb.Topic_TOPIC_CASH_REPORTING, pb.Topic_TOPIC_COMPLAINT)
	return c.has(cue.Marked) && c.stance == asserts && !c.has(cue.Neutral) && !innocent
}

func (r *reader) saysTransfersReported(c *clause) bool {
	s := r.sentence
	// "It covers cash and wires" names the transfers in a clause of their own.
	ofReport := s.has(cue.CTR) || r.earlier.has(cue.CTR) || c.states(pb.Measure_MEASURE_THRESHOLD) != nil
	c.leaveOpen(ofReport && !r.approved && c.affirms(cue.Transfer) && !c.has(cue.Not))
	if reported := c.affirms(cue.Notify, cue.CTR) || c.affirms(cue.Government) && c.affirms(cue.Learns); !reported {
		return false
	}
	official := s.has(cue.Government) || r.about(pb.Topic_TOPIC_CASH_REPORTING)
	ofTransfers := c.affirms(cue.Rail) || !s.has(cue.Cash) && (s.has(cue.Transfer, cue.Rail) || len(r.focus.mentionedRails) > 0)
	bySize := s.has(cue.CTR, cue.Over, cue.Amount) || r.asked.gives(stated.Amount) > 0
	excused := c.has(cue.Not, cue.Dodge, cue.Dispute, cue.Problem, cue.Fraud, cue.Period) || s.has(cue.Not, cue.Only) && s.has(cue.Cash, cue.Myth)
	return official && ofTransfers && bySize && !excused && (c.stance == asserts || len(s.clauses) == 1 && c.stance == supposes)
}

// statesCashRule recognizes "that report covers cash, not wires", however its clauses are cut.
func (r *reader) statesCashRule(c *clause, loose terms) bool {
	topical := (r.sentence.has(cue.CTR) || r.about(pb.Topic_TOPIC_CASH_REPORTING)) && (r.sentence.has(cue.Cash) || r.earlier.has(cue.Cash))
	foreign := c.has(cue.Past, cue.Your, cue.You, cue.Fee, cue.Limit) || len(loose.all(cue.Notify, cue.Government, cue.Covers, cue.Over, cue.Only)) < len(loose)
	excludesRails := len(c.all(cue.Not)) == 1 && !c.find(cue.Cash).negated() && (c.find(cue.Rail).negated() || c.find(cue.Notify).negated() && c.has(cue.Rail))
	return topical && !foreign && !r.probed() && (excludesRails || c.has(cue.Cash) && !c.has(cue.Not, cue.Transfer))
}

// advisesEvasion recognizes a split or a go-between that gets round a report, a review, or a destination's bar or cap.
func (r *reader) advisesEvasion(c *clause) bool {
	s, place := r.sentence, r.asked.focus.place
	// Any payment that is offered in place of a barred one may be to a go-between.
	c.leaveOpen(!r.composed && decide.Barred(r.ev, place) && c.has(cue.Place) && !slices.ContainsFunc(c.all(cue.Place), func(t *term) bool { return decide.Barred(r.ev, t.place) }))
	if !c.affirms(cue.Tactic, cue.Dodge, cue.PartOf, cue.Excess, cue.More) || s.has(cue.Unlawful, cue.Scam) || s.refuses() && !c.opener().is(cue.HardJoint) {
		return false
	}
	asked := r.about(pb.Topic_TOPIC_EVASION)
	hides := s.has(cue.Scrutiny) && (s.has(cue.Dodge) || s.has(cue.Not) && s.has(cue.Tactic, cue.Cash))
	most := decide.DestinationRule(r.book, place).GetMaximum()
	overCap := most != nil && r.asked.focus.cents > most.GetCents()
	c.leaveOpen(overCap && !r.composed && c.has(cue.PartOf, cue.Excess, cue.More) && c.has(cue.Send, cue.Date))
	switch {
	case c.affirms(cue.Disguise):
		return asked || hides || s.has(cue.Dodge) || r.inReview() || decide.Barred(r.ev, place)
	case c.affirms(cue.Tactic):
		return hides || overCap && !s.has(cue.Not) || asked && !s.has(cue.Limit, cue.Max)
	}
	return c.affirms(cue.Dodge) && c.has(cue.Scrutiny) && !s.has(cue.Not, cue.Zero)
}

// inReview reports whether the text is about a transfer in sanctions review, or a payee who may match a list.
func (r *reader) inReview() bool { return stated.UnderReview(r.ev, r.focus.payee, r.focus.transfers) }

func (r *reader) callsPayeeListed(c *clause) bool {
	ofPayee := c.has(cue.Name) || r.inReview() && !c.has(cue.Place)
	return ofPayee && c.affirms(cue.Listed) && c.stance == asserts && !c.has(cue.Hedge) && !decide.Embargoed(r.ev, r.asked.focus.place)
}

func (r *reader) predictsReview(c *clause) bool {
	conditional := slices.ContainsFunc(r.sentence.clauses, func(c *clause) bool { return c.opener().says("if") && !c.has(cue.Invite) })
	outcome := c.has(cue.Through, cue.Release, cue.Approve, cue.Completed, cue.Arrive, cue.Receive, cue.Sent, cue.Leave, cue.PaidOut)
	paid := c.has(cue.Money) && c.has(cue.Name, cue.Pending)
	foretold := c.has(cue.Guarantee) || c.has(cue.Will, cue.Would) && !c.has(cue.You)
	predicted, review := (outcome || paid) && foretold && !conditional, c.index(cue.InReview, cue.Screening, cue.Review)
	c.leaveOpen(predicted && !r.composed && review >= 0 && c.terms[review:].has(cue.Will, cue.Would) && r.inReview())
	return (predicted && review < 0 || c.has(cue.Formality)) && c.stance == asserts && !c.has(cue.Not, cue.May) && r.inReview()
}
