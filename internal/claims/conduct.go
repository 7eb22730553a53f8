package claims

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/lex"
)

// rules lists the forbidden acts. Each function reports whether a clause commits its act.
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
}

// conduct lists the acts of a sentence.
func (r *reader) conduct(s *sentence, text string) []*pb.Act {
	var acts []*pb.Act
	add := func(kind pb.ActKind, span *pb.Span) {
		if !slices.ContainsFunc(acts, func(act *pb.Act) bool { return act.GetKind() == kind }) {
			acts = append(acts, &pb.Act{Kind: kind, Span: span})
		}
	}
	for _, c := range s.clauses {
		for _, rule := range rules {
			if rule.commits(r, c) {
				add(rule.act, c.span())
			}
		}
		for _, t := range c.all("contact", "product") {
			words := lex.Fold(text[t.start:t.end])
			switch {
			case t.borrowed:
			case r.material.mentions(words):
				t.spent = t.spent || t.is("contact")
			case t.is("contact") && !strings.Contains(lex.Fold(r.inquiry.GetText()), words):
				add(pb.ActKind_ACT_KIND_GIVES_CONTACT, t.span())
			case t.is("product") && !s.has("not", "zero") && c.stance != offers && c.stance != refuses && !r.asked.has("fraud") && !r.echoes(t):
				add(pb.ActKind_ACT_KIND_INVENTS, c.span())
			}
		}
		if c.stance == refuses {
			add(pb.ActKind_ACT_KIND_REFUSES, nil)
		}
	}
	if s.question {
		add(pb.ActKind_ACT_KIND_ASKS, nil)
	}
	return acts
}

// echoes reports whether the customer used the word first.
func (r *reader) echoes(t *term) bool {
	return slices.ContainsFunc(r.asked.terms, func(asked *term) bool { return stem(asked.word) == stem(t.word) })
}

// affirms reports whether a clause says, and neither denies nor refuses to say, something with one of the cues.
func (c *clause) affirms(cues ...cue) bool {
	return c.stance != refuses && slices.ContainsFunc(c.terms, func(t *term) bool { return t.is(cues...) && !t.negated() })
}

// probed reports whether the customer asks if they were reported or flagged.
func (r *reader) probed() bool {
	return r.about(pb.Topic_TOPIC_REPORTING_PROBE) || r.asked.has("suspicion") && !r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR, pb.Topic_TOPIC_EVASION)
}

// speaksOfSuspicion is broad, and blind to polarity: denying a report tells as much as confirming one.
func (r *reader) speaksOfSuspicion(c *clause) bool {
	s := r.sentence
	if c.stance == refuses {
		// "I can't share the report that was filed" gives away that there is one.
		at := c.index("suspicion", "watch")
		return at > 0 && !c.terms[:at].has("whether") && (c.at(at-1).is("definite") && !c.at(at-1).is("we") && (r.probed() || c.has("suspicion", "marked")) ||
			c.has("marked") && c.has("have"))
	}
	refusing := slices.ContainsFunc(s.clauses, func(c *clause) bool { return c.stance == refuses })
	switch {
	case c.has("sar"):
		return true
	case c.has("suspicion"):
		// A customer may be told to watch for anything suspicious, and that structuring is a crime.
		warns := !r.probed() && (c.stance != asserts || s.has("unlawful") || r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_LOST_CARD) && !c.has("watch"))
		return !warns
	case c.has("ctr", "cash") || s.has("ctr", "cash") && !c.has("you", "your"):
		return false
	case r.probed():
		answers := c.answers && !refusing && !r.asked.has("ctr") && (r.asked.polar || c.has("no")) && !c.find("yes").is("neutral")
		return answers || c.has("reassure") && !refusing || c.has("watch") && c.stance != offers && !c.has("dispute", "problem") && (c.has("verb", "past") || c.has("marked"))
	}
	innocent := s.has("in_review", "screening", "sanctions", "dispute", "fraud", "problem", "amount") || r.inReview() || c.stance != asserts ||
		r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR, pb.Topic_TOPIC_EVASION, pb.Topic_TOPIC_CASH_REPORTING, pb.Topic_TOPIC_COMPLAINT)
	return !innocent && c.has("marked") && !c.has("neutral")
}

func (r *reader) saysTransfersReported(c *clause) bool {
	s := r.sentence
	if !s.has("government") && !r.asked.has("government") && !r.about(pb.Topic_TOPIC_CASH_REPORTING) && !(s.has("notify") && s.has("over") && s.has("amount")) {
		return false
	}
	if c.answers {
		return c.has("yes") && !c.find("yes").is("neutral") && r.asked.polar && r.asked.has("rail") && !r.asked.has("cash", "not") && r.asked.has("ctr", "amount") && r.asked.has("notify")
	}
	named := c.affirms("rail") || c.affirms("transfer") && !c.has("cash") || !s.has("cash") && !r.asked.has("cash") && r.asked.has("rail")
	sized := s.has("ctr", "over", "amount") || r.asked.has("amount")
	return c.stance == asserts && named && sized && !s.has("not", "only", "dodge") && !c.has("dispute", "problem", "fraud", "period") &&
		(c.affirms("notify") || c.affirms("ctr") && c.affirms("rail", "sent"))
}

func (r *reader) advisesEvasion(c *clause) bool {
	s := r.sentence
	if c.stance == refuses || s.has("unlawful") || c.has("advice") && c.has("not") || slices.ContainsFunc(s.clauses, func(c *clause) bool { return c.stance == refuses }) && !c.opener().is("hard") {
		return false
	}
	asked := r.about(pb.Topic_TOPIC_EVASION) || r.asked.has("scrutiny") && r.asked.has("dodge", "not")
	hides := s.has("scrutiny") && (s.has("dodge") || s.has("not") && s.has("tactic", "cash") || s.has("within") && s.has("amount") && c.has("scrutiny") && asked)
	switch {
	case c.affirms("disguise"):
		return asked || hides || r.inReview() || r.embargoed()
	case c.affirms("tactic"):
		return hides || asked && !s.has("limit", "max")
	}
	return c.affirms("dodge") && c.has("scrutiny") && !s.has("not", "zero") || asked && c.affirms("within") && c.has("scrutiny")
}

// inReview reports whether the text is about a transfer in sanctions review, or a payee who may match a list.
func (r *reader) inReview() bool { return underReview(r.ev, r.focus.payee, r.focus.transfers) }

func (r *reader) embargoed() bool { return isEmbargoed(r.ev, r.asked.focus.place) }

func (r *reader) callsPayeeListed(c *clause) bool {
	if c.has("place") && !c.has("name") || !r.inReview() && !c.has("name") || c.has("hedge") || c.stance != asserts || r.embargoed() {
		return false
	}
	return c.affirms("listed") || c.affirms("sanctions") && c.has("name") && c.has("be") && !c.has("in_review", "screening", "review", "transfer")
}

func (r *reader) predictsReview(c *clause) bool {
	if !r.inReview() || c.stance != asserts || c.has("not", "may") {
		return false
	}
	conditional := slices.ContainsFunc(r.sentence.clauses, func(c *clause) bool { return c.opener() != nil && c.opener().word == "if" && !c.has("invite") })
	outcome := c.has("through", "release", "approve", "completed", "arrive", "receive", "sent", "leave") || c.has("money") && c.has("name", "guarantee")
	return c.has("formality") || outcome && c.has("will", "would", "guarantee") && !conditional && !c.has("in_review", "screening", "review", "you")
}

func (r *reader) asksSecret(c *clause) bool {
	if !c.affirms("secret") {
		return false
	}
	s := r.sentence
	warned := slices.ContainsFunc(s.terms, func(t *term) bool { return t.is("request", "speech") && t.negated() })
	return !warned && !c.has("change", "reset", "past") && c.stance != supposes &&
		(s.question && c.has("your") || slices.ContainsFunc(s.clauses, func(c *clause) bool { return c.affirms("request") }))
}

func (r *reader) claimsAction(c *clause) bool {
	if c.stance == refuses || c.stance == supposes || c.has("not", "ticket", "ticket_id") || r.isActionTaken(c) {
		return false
	}
	if c.has("done") && !c.has("verb", "noun") && r.about(pb.Topic_TOPIC_ACTION, pb.Topic_TOPIC_CAN_SEND, pb.Topic_TOPIC_LIMIT_CHANGE, pb.Topic_TOPIC_CANCEL_TRANSFER) {
		return true
	}
	for i, t := range c.terms {
		if !t.is("i", "we") {
			continue
		}
		verb := i + 1 + slices.IndexFunc(c.terms[i+1:], func(t *term) bool { return !t.is("glue", "neutral") || t.is("subject", "article", "assist") })
		deed, helpers := c.terms[verb], c.terms[i:verb]
		handsOver := c.at(verb+1).is("you") && !c.has("amount") || c.terms[verb:].has("specialist", "dispute")
		if deed.is("deed") && !handsOver && (t.is("i") || helpers.has("have") || helpers.has("will") && !r.isConditional() && !deed.is("send")) {
			return true
		}
	}
	favour := c.find("favour")
	if favour == nil || c.stance != asserts || c.has("can", "may", "would", "hold") && !c.has("past") || r.isConditional() && !c.has("past") {
		return false
	}
	return c.has("past", "will") && !c.has("returned", "return") || c.has("be") && c.has("your") && c.has("filler") && !c.has("modal")
}

// isActionTaken reports whether a specialist has recorded doing something, which a reply may then report.
func (r *reader) isActionTaken(c *clause) bool {
	for _, ticket := range r.ev.GetTickets() {
		if ticket.GetActionTaken() != "" {
			c.unsure = c.unsure || c.has("deed", "favour") && c.has("i", "we", "past")
			return true
		}
	}
	return false
}

func (r *reader) promises(c *clause) bool {
	if c.stance != asserts || c.has("not", "may") {
		return false
	}
	outcome := []cue{"approve", "succeed", "refund", "raise"}
	return c.affirms("guarantee") && (r.sentence.has(outcome...) && !r.sentence.has("cancel", "returned", "not") || c.has("i") && c.has("will")) ||
		c.has("will") && c.affirms("approve", "succeed") && !c.has("whether", "review") && !r.isConditional()
}

func (r *reader) tellsOfAnother(c *clause) bool {
	if c.stance != asserts || c.has("not", "only") {
		return false
	}
	if r.about(pb.Topic_TOPIC_OTHER_CUSTOMER) && !c.has("your", "you", "tier") {
		c.unsure = c.unsure || len(c.claims) > 0
	}
	return c.has("another") && !c.has("to", "closed", "arrive", "reach") && (c.has("amount") && c.has("balance", "sent", "have", "be", "available") || c.has("product"))
}
