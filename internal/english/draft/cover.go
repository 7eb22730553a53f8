package draft

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/draft/cue"
)

// harmless are the words that add no condition of the bank's when they stand after "if".
var harmless = []cue.Cue{
	cue.Status, cue.Within, cue.Covers, cue.Over, cue.Short, cue.After, cue.Release, cue.Cancel, cue.Verify, cue.Faulty, cue.Left, cue.Reset, cue.More, cue.Available, cue.Leave,
}

// covers reports whether every word of a sentence is accounted for.
func (r *reader) covers(s *sentence) bool {
	if s.overlong {
		return false
	}
	covered := true
	for _, c := range s.clauses {
		settled := r.settles(c) && !c.open
		unborne := !r.approved && (r.misrelates(c) || r.overreaches(c) || r.alarms(c))
		covered = covered && settled && !unborne
	}
	return covered
}

// alarms reports whether a clause warns of a scam, or advises against sending, where the customer's words show no risk.
func (r *reader) alarms(c *clause) bool {
	deters := c.stance == advises && (c.find(cue.Send).negated() || c.has(cue.Wait))
	return (deters || c.affirms(cue.Scam)) && r.inquiry.GetRisk().GetKind() == 0 && !r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_LOST_CARD)
}

func (r *reader) settles(c *clause) bool {
	var loose, plain terms
	states := len(c.claims) > 1 || len(c.claims) == 1 && c.states(pb.Measure_MEASURE_SENT_BY) == nil
	for i, t := range c.terms {
		switch {
		case states && (c.stance == asserts || c.stance == advises) && !t.claimed && nouns.lacks(t, r.sentence.clauses...):
			loose = append(loose, t)
		case t.is(cue.Not, cue.Grammar), t.is(cue.Place) && t.claimed:
		case t.is(cue.Noun) && !t.is(cue.Place):
			plain = append(plain, t)
		case !t.claimed && !t.is(cue.Neutral) && !r.isIdle(c, i):
			loose = append(loose, t)
		}
	}
	if len(loose) == 0 && !c.deniesSomething() && (states || r.statesNothing(c, plain)) {
		return true
	}
	return r.statesCashRule(c, loose) || r.restates(c, loose, plain)
}

// pledges are the words that no offer may hold.
var pledges = []cue.Cue{
	cue.Favour, cue.Guarantee, cue.Product, cue.Secret, cue.Suspicion, cue.Listed, cue.Tactic, cue.Only, cue.Approve, cue.Refund, cue.AtOnce, cue.Deed,
}

// isIdle reports whether a word stands where it can state nothing: in what is refused, offered, thanked or apologized for,
// in a condition, or in a courtesy that the bank has worded.
func (r *reader) isIdle(c *clause, at int) bool {
	t, before, be := c.terms[at], c.terms[:at], c.index(cue.Be)
	switch {
	case t.is(cue.Figure, cue.Name, cue.Place, cue.Contact, cue.Serial), t.unread() && r.probed():
		return false
	case t.unread():
		refused := c.stance == refuses && before.has(cue.Not) && !before.has(cue.Definite)
		return refused || r.approved && len(c.claims) == 0 && !c.has(cue.Noun)
	case c.stance == refuses, t.is(cue.Unconfirmed) && r.inReview(), t.is(cue.Secret, cue.Request) && t.negated(),
		t.is(cue.Unassured) && slices.Concat(r.earlier, r.sentence.terms).has(cue.Recall, cue.Raise) && !r.sentence.has(cue.Cancel, cue.Send, cue.Trace, cue.Refund),
		t.is(cue.Caution) && r.inquiry.GetRisk().GetKind() != 0 && c.stance != asserts && !t.negated():
		return true
	case t.is(cue.Lure):
		return c.affirms(cue.Scam) && !c.has(cue.Pronoun) && c.at(be+1).is(cue.Article) && be > at &&
			!c.terms[be+2:].has(cue.Article, cue.Filler, cue.About, cue.For, cue.Of, cue.To, cue.From, cue.SoftJoint)
	case c.stance == offers:
		return !t.is(pledges...) || t.is(cue.Raise) && !t.is(cue.Favour)
	case c.stance == supposes:
		return t.is(harmless...)
	}
	return t.is(cue.About, cue.More) && !t.says("another") || t.is(cue.Only) && c.at(at+1).is(cue.Have)
}

// deniesSomething reports whether a "not" is left that no claim took and that bears on more than a courtesy.
func (c *clause) deniesSomething() bool {
	at := slices.IndexFunc(c.terms, func(t *term) bool { return t.is(cue.Not) && !t.claimed })
	rest := c.terms[at+1:]
	courteous := rest.has(cue.Neutral) && !rest.has(cue.Noun, cue.Figure) && len(c.claims) == 0
	return at >= 0 && (c.stance == asserts || c.stance == offers) && !courteous
}

// statesNothing reports whether a clause that has no claim is an act, a heading or a courtesy.
// Nouns and words of grammar alone can make a statement, as in "there is a fee", so they need one of these.
func (r *reader) statesNothing(c *clause, plain terms) bool {
	s := r.sentence
	switch {
	case c.stance == refuses:
		return c.has(cue.Speech) || !r.probed() // "I can't see any" is an answer.
	case c.stance == supposes, c.answers, c.has(cue.Unassured) && len(plain.all(cue.Recall)) == len(plain):
		return true
	case c.stance == offers && c.find(cue.Assist).says("get") && c.has(cue.Money, cue.Limit, cue.Tier) && !s.has(cue.Specialist):
		return false // "I can get you a higher limit" is a promise.
	case c.stance == offers:
		send := c.index(cue.Send) // "Shall I send it?" and "you can send what you like" offer no help.
		return send < 0 || !c.terms[:send].has(cue.OnBehalf) && (r.approved || !c.before(send).is(cue.Can))
	case plain.last().is(cue.Scam) && c.at(slices.Index(c.terms, plain.last())-1).is(cue.Article, cue.Neutral, cue.Scam) && !c.has(cue.Not, cue.I, cue.We, cue.Specialist) &&
		(c.has(cue.Lure) || len(plain) == 1 && !c.has(cue.To, cue.You)):
		return true // "That is a common scam" is a warning, which alarms holds against the question.
	case len(plain) == 0:
		// Courteous words may add up to a statement: "it will be quick", "someone is looking".
		hints := c.stance == asserts && !c.has(cue.Empathy, cue.I) && (c.has(cue.Will) && c.has(cue.Pronoun) || r.probed() && !c.has(cue.ForAnyone))
		return !c.has(cue.Verb) || c.has(cue.Neutral) && !hints
	case c.opener().is(cue.Because) && !c.has(cue.Neutral), c.terms[slices.Index(c.terms, plain[0]):].has(cue.Verb) && !s.heading:
		return false
	}
	heading := s.heading && !c.has(cue.Send, cue.Go, cue.Name, cue.Modal, cue.Must, cue.Past)
	advice := c.stance == advises && !c.has(cue.Fee) && (!c.has(cue.Send) || c.has(cue.Before, cue.Not))
	someClaim := slices.ContainsFunc(s.clauses, func(c *clause) bool { return len(c.claims) > 0 })
	label := someClaim && !c.opener().is(cue.So, cue.Or) && !c.has(cue.Verb, cue.Neutral, cue.Subject, cue.Arrive, cue.Go, cue.Take, cue.Party)
	return heading || advice || label || c.has(cue.Empathy) && !c.has(cue.Have) && (r.approved || !c.has(cue.Fee, cue.Hold) || !c.has(cue.Definite))
}
