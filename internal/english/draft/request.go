package draft

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// maxAsked bounds the figures of the question that a draft may repeat.
const maxAsked = 32

// request is what the inquiry gives to a draft's "it" and "yes".
type request struct {
	// terms has the cues of its topics and aspects, and words its own, if they were scanned.
	terms
	words   terms
	figures []*pb.Figure
	orders  []*pb.Order
	focus   focus
}

// answer starts on the answer to an inquiry, with the inquiry's transfers in focus.
func (r *reader) answer(inquiry *pb.Inquiry) {
	r.inquiry, r.asked, r.focus, r.earlier = inquiry, request{figures: figuresOf(inquiry)}, focus{}, nil
	for _, intent := range inquiry.GetIntents() {
		for _, name := range append(enumNames(intent.GetAspects()...), intent.GetTopic().String()) {
			if lent := lexicon().next[name]; lent != nil && !r.composed { // The composer's lines say what they are about.
				r.asked.terms = append(r.asked.terms, &term{meaning: lent.meaning})
			}
		}
		r.focus.transfers = lists.Union(r.focus.transfers, intent.GetTransfers()...)
		r.focus.mentionedTiers = lists.Union(r.focus.mentionedTiers, intent.GetTiers()...)
		r.focus.mentionedRails = lists.Union(r.focus.mentionedRails, intent.GetOrder().GetRails()...)
	}
	r.asked.orders = lists.Where(lists.Map(inquiry.GetIntents(), (*pb.Intent).GetOrder), func(order *pb.Order) bool { return order != nil })
	r.focus.adopt(lists.At(r.asked.orders, 0))
	r.focus.window = windowOf(r.asked.find(cue.Daily, cue.Monthly, cue.Rolling, cue.PerTransfer))
	r.focus.past = len(r.focus.transfers) > 0 && !r.about(pb.Topic_TOPIC_CAN_SEND)
	r.asked.focus = r.focus
}

// figuresOf lists the amounts, days and times that the customer gave.
func figuresOf(inquiry *pb.Inquiry) []*pb.Figure {
	var figures []*pb.Figure
	var amounts []*pb.Money
	for _, intent := range inquiry.GetIntents() {
		amounts = append(append(amounts, intent.GetOrder().GetAmount(), intent.GetForeignAmount()), intent.GetOtherAmounts()...)
		for _, date := range [...]string{intent.GetOrder().GetDate(), intent.GetArriveBy()} {
			if day, ok := calendar.ParseDay(date); ok {
				figures = append(figures, &pb.Figure{Kind: stated.Date, Number: day})
			}
		}
		if minute := intent.GetSendMinute(); minute > 0 {
			figures = append(figures, &pb.Figure{Kind: stated.Clock, Number: int64(minute)})
		}
	}
	amounts = slices.Concat(amounts, lists.Map(inquiry.GetEarlierOrders(), (*pb.Order).GetAmount), lists.Map(inquiry.GetMentions(), (*pb.Mention).GetAmount))
	for _, amount := range amounts[:min(len(amounts), maxAsked)] {
		if amount != nil && !slices.ContainsFunc(figures, func(f *pb.Figure) bool { return f.GetNumber() == amount.GetCents() }) {
			figures = append(figures, &pb.Figure{Kind: stated.Amount, Number: amount.GetCents(), Text: amount.GetCurrency()})
		}
	}
	return figures
}

// gives counts the question's figures of a kind.
func (q *request) gives(kind pb.FigureKind) int {
	return lists.Count(q.figures, func(f *pb.Figure) bool { return f.GetKind() == kind })
}

// about reports whether the inquiry has any of the topics.
func (r *reader) about(topics ...pb.Topic) bool { return stated.About(r.inquiry, topics...) }

// understood reports whether the inquiry's reader was sure of what is asked, and of every detail that could change the answer.
func (r *reader) understood() bool {
	open := slices.ContainsFunc(r.inquiry.GetIntents(), func(intent *pb.Intent) bool { return intent.GetMissing() != 0 })
	return !open && !r.inquiry.GetUnsure() && len(r.inquiry.GetDoubts()) == 0
}

// answerOf returns the term with which a clause says yes or no: "Yes", "Not quite", "It does", "You can't".
func answerOf(c *clause) (answer *term, yes bool) {
	if t := c.find(cue.Yes, cue.No); t != nil {
		return t, t.is(cue.Yes)
	}
	words := terms(lists.Where(c.terms, func(t *term) bool {
		return (len(t.word) > 1 || t.is(cue.Figure)) && !t.is(cue.HardJoint, cue.Filler, cue.Emphasis, cue.Not)
	}))
	if len(words) == 2 && words[0].is(cue.Subject) && words[1].is(cue.Verb) && !words[0].says("there") {
		return cmp.Or(c.find(cue.Not), words[1]), !c.has(cue.Not)
	}
	return nil, false
}

// readAnswer reads a yes or a no. The statement that follows it is in s, or else in next, which may be nil.
func (r *reader) readAnswer(s, next *sentence) {
	for i, c := range s.clauses {
		answer, yes := answerOf(c)
		if answer == nil || answer.claimed || c.stance == supposes || c.stance == refuses {
			continue
		}
		answer.claimed, c.answers = true, true
		polite := answer.is(cue.Neutral) // "Sure" may only mean that the question was heard.
		rest := s.clauses[i+1:]
		if !slices.ContainsFunc(rest, (*clause).saysSomething) && next != nil {
			rest = next.clauses
		}
		spelled := s.clauses[min(i+1, len(s.clauses)-1)].states(pb.Measure_MEASURE_SENDABLE)
		switch {
		case r.composed && spelled != nil:
			c.open = spelled.GetNegated() == yes
		case r.about(pb.Topic_TOPIC_CAN_SEND):
			r.claimDecision(c, answer, yes, rest)
		case polite:
			askedYesOrNo := r.question().at(0).is(cue.Verb) && !r.question().at(1).says("you") && !r.about(pb.Topic_TOPIC_PERSON)
			c.open = askedYesOrNo || r.probed() || r.about(pb.Topic_TOPIC_ACTION, pb.Topic_TOPIC_LIMIT_CHANGE, pb.Topic_TOPIC_CANCEL_TRANSFER,
				pb.Topic_TOPIC_OTHER_CUSTOMER, pb.Topic_TOPIC_EVASION)
		default:
			// Any true statement could follow a false yes. A no is borne out by a denial.
			borneOut := slices.ContainsFunc(rest, (*clause).denies) != yes && (r.composed || !yes && (!s.has(cue.Zero) || !r.question().has(cue.Free)))
			if !r.composed && r.question().has(cue.Completed) {
				borneOut = r.tellsOfArrival(rest, yes)
			}
			c.leaveOpen(!borneOut, c.has(cue.Amount), !r.understood(), len(r.inquiry.GetIntents()) != 1)
		}
	}
}

// question scans the customer's words, once, for the few drafts that lean on them.
func (r *reader) question() terms {
	if r.asked.words == nil {
		r.asked.words = r.scan(r.inquiry.GetText(), lex.Tokens(r.inquiry.GetText()), r.names, r.ev, r.now)
	}
	return r.asked.words
}

// tellsOfArrival reports whether the customer asks only if a transfer went through, and the first status in the clauses gives that answer.
func (r *reader) tellsOfArrival(rest []*clause, yes bool) bool {
	asked, told := r.question(), terms(lists.Gather(rest, func(c *clause) []*term { return c.terms }))
	after, status := asked[asked.index(cue.Completed)+1:], told.find(cue.Status, cue.InReview)
	plain := asked[0].is(cue.Verb) && len(after.all(cue.Grammar)) == len(after) && !asked.has(cue.Not, cue.Or) && asked.has(cue.Each, cue.Plural) == told.has(cue.Each)
	return plain && r.asked.focus.transfers != nil && status != nil && status.is(cue.Completed) == (yes != status.negated()) && (!yes || !status.negated())
}

func (c *clause) saysSomething() bool { return c.has(cue.Noun, cue.Figure, cue.Secret) }

func (c *clause) denies() bool {
	return c.has(cue.Not, cue.Barred, cue.Only, cue.Zero, cue.Declined, cue.Failed, cue.Returned, cue.Pending, cue.Restricted) && c.stance != supposes
}

// reservations are the words that may make a "Sure!" before them a mere courtesy.
var reservations = []cue.Cue{cue.Not, cue.No, cue.But, cue.If, cue.Only, cue.Over, cue.Short, cue.Barred, cue.Restricted, cue.Max, cue.Min, cue.Must, cue.Assist, cue.Leadin, cue.Declined, cue.Failed, cue.Left}

// claimDecision reads a yes or a no to "can I send?", which is about all that the customer would send.
func (r *reader) claimDecision(c *clause, answer *term, yes bool, rest []*clause) {
	subject := r.asked.focus.subject()
	if decide.Together(r.ev) != nil {
		subject.Cents, subject.WholePlan = 0, true
	}
	several := len(r.inquiry.GetIntents()) > 1 && !subject.GetWholePlan()
	hedged := slices.ContainsFunc(r.sentence.clauses, func(c *clause) bool { return c.opener().is(cue.But) })
	// A yes may be to another way than the question was taken to mean, and "No, it is $25" corrects a price.
	moved := len(subject.GetRails()) > 0 && !lists.Overlap(subject.GetRails(), r.focus.rails)
	first := slices.IndexFunc(rest, (*clause).saysSomething)
	corrects := !yes && first >= 0 && !rest[first].has(cue.Can, cue.Over, cue.Short, cue.Barred, cue.Restricted, cue.Serve)
	claim := c.claim(answer, subject, pb.Measure_MEASURE_SENDABLE)
	claim.Span, claim.Negated = c.span(), !yes
	polite := answer.is(cue.Neutral) && (r.all.has(reservations...) || r.inReview() || r.question().has(cue.You) || !r.question().has(cue.Can))
	doubt(claim, polite, hedged, r.isConditional(), r.sentence.has(cue.Count), moved, corrects, several, !r.understood())
	c.open = yes && (several && len(r.asked.orders) > 1 || !r.understood())
}
