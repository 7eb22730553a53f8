package composer

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// maxMeanings bounds the words that one answer explains.
const maxMeanings = 2

// meanings gives the template that explains each of the trade's words, the least familiar first.
var meanings = []struct {
	key   string
	words []string
}{
	{"means_review", []string{"compliance", "review"}},
	{"means_restricted", []string{"restricted"}},
	{"means_returned", []string{"returned"}},
	{"means_pending", []string{"pending"}},
	{"means_hold", []string{"hold", "holds", "held"}},
	{"means_tier", []string{"tier"}},
	{"means_sanctions", []string{"sanctions", "ofac", "screening"}},
	{"means_limit", []string{"limit"}},
	{"means_available", []string{"available"}},
	{"means_cutoff", []string{"cut", "cutoff"}},
	{"means_ticket", []string{"ticket"}},
}

var kindWords = map[pb.Hardship]string{
	pb.Hardship_HARDSHIP_ROBBED:   "sorry_robbed",
	pb.Hardship_HARDSHIP_BEREAVED: "sorry_bereaved",
	pb.Hardship_HARDSHIP_ILLNESS:  "sorry_illness",
}

func (a *answer) lastTurn() *pb.Turn {
	if len(a.turns) == 0 {
		return nil
	}
	return a.turns[len(a.turns)-1]
}

func (a *answer) missedLast() bool {
	last := a.lastTurn().GetDisposition()
	return last == pb.Disposition_DISPOSITION_NOT_UNDERSTOOD || last == pb.Disposition_DISPOSITION_NO_ANSWER_FOUND
}

// lastSaidHowToSend reports whether the last answer told the customer that, or how, an amount can go.
func (a *answer) lastSaidHowToSend() bool {
	last := a.lastTurn()
	return last.GetDisposition() == pb.Disposition_DISPOSITION_ANSWERED && last.GetDecision() != pb.Decision_DECISION_DENIED &&
		slices.ContainsFunc(last.GetInquiry().GetIntents(), func(intent *pb.Intent) bool { return a.weighsOrder(intent) && intent.GetOrder().GetAmount() != nil })
}

// toldLately reports whether a line was in one of the last few answers.
func (a *answer) toldLately(l *line) bool {
	return slices.ContainsFunc(decide.Recent(a.turns), func(turn *pb.Turn) bool { return strings.Contains(turn.GetAnswer(), l.text) })
}

// recallReach says that a rail stays at home, when an order has no place and the one before it was bound abroad.
func (a *answer) recallReach(order *pb.Order, rail *pb.Rail) {
	wasAbroad := func(intent *pb.Intent) bool { return a.abroad(intent.GetOrder().GetPlace()) }
	if order.GetPlace() == nil && rail.GetReach() == pb.Reach_REACH_DOMESTIC && slices.ContainsFunc(a.lastTurn().GetInquiry().GetIntents(), wasAbroad) {
		a.reach(rail)
	}
}

func (a *answer) lastWasAbout(topics ...pb.Topic) bool {
	return slices.ContainsFunc(a.lastTurn().GetInquiry().GetIntents(), func(before *pb.Intent) bool { return slices.Contains(topics, before.GetTopic()) })
}

func (a *answer) asksWhy(intent *pb.Intent) bool {
	return intent.GetText() != "" && a.inq.GetMove() == pb.Move_MOVE_ASKS_WHY || mentions(intent.GetText(), "why")
}

// sympathize opens with a kind word, once in a conversation.
func (a *answer) sympathize() {
	hardship := a.inq.GetHardship()
	told := func(turn *pb.Turn) bool { return turn.GetInquiry().GetHardship() == hardship }
	if key, ok := kindWords[hardship]; ok && a.inq.GetAudience() != pb.Audience_AUDIENCE_AGENT && !slices.ContainsFunc(a.turns, told) {
		a.remark(key).required = true
	}
}

// respond answers an intent in the way that the message's move calls for.
func (a *answer) respond(intent *pb.Intent) {
	switch move := a.inq.GetMove(); {
	case intent.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED:
		a.intent(intent)
	case move == pb.Move_MOVE_ASKS_WHY, move == pb.Move_MOVE_ASKS_MEANING:
		a.explain(intent)
	case move == pb.Move_MOVE_ASKS_OPTIONS:
		a.options(intent)
	default:
		a.intent(intent)
	}
}

// deniedQuote returns the quote that stands against an intent's order, unless its place is barred or a source is down.
func (a *answer) deniedQuote(intent *pb.Intent) *pb.Quote {
	order := intent.GetOrder()
	if !a.weighsOrder(intent) || decide.Barred(a.ev, order.GetPlace()) || decide.MayMatch(a.ev, order.GetPayee()) {
		return nil
	}
	if q := decide.WhatIf(a.ev, order); q.GetDecision() == pb.Decision_DECISION_DENIED {
		return q
	}
	return nil
}

// weighsOrder reports whether an intent asks whether or how its order can go, and the evidence can tell.
func (a *answer) weighsOrder(intent *pb.Intent) bool {
	topic := intent.GetTopic()
	return (topic == pb.Topic_TOPIC_CAN_SEND || topic == pb.Topic_TOPIC_WAYS_TO_SEND) && !intent.GetIncoming() &&
		a.book != nil && a.ev.GetSnapshot() != nil
}

// explain gives the figures behind a no, or else the answer again, with what its words mean.
func (a *answer) explain(intent *pb.Intent) {
	from, why := len(a.lines), a.inq.GetMove() == pb.Move_MOVE_ASKS_WHY
	q := a.deniedQuote(intent)
	if q != nil && !decide.GoesInParts(intent, a.ev) {
		a.refusal("send_cannot", q)
		if why {
			a.figuresBehind(q)
		}
	} else {
		a.intent(intent)
	}
	said := slices.Clone(a.lines[from:])
	saysYes := slices.ContainsFunc(said, func(l *line) bool { return slices.Contains(l.keys, "send_yes") })
	if (!why || saysYes) && slices.ContainsFunc(said, func(l *line) bool { return !l.extra }) {
		a.lines = append(a.lines[:from], slices.DeleteFunc(slices.Clone(said), func(l *line) bool { return l.extra })...)
	}
	switch {
	case why && saysYes:
		a.remark("why_yes")
	case why && a.said("against_not_served"):
		a.copySection(decide.DestinationRule(a.book, intent.GetOrder().GetPlace()).GetSection(), nil)
	case why && q == nil && (intent.GetTopic() == pb.Topic_TOPIC_LIMITS || intent.GetTopic() == pb.Topic_TOPIC_FEES && len(said) > 1):
		a.lines = append(a.lines[:from], said...) // Its figures are the reason.
	case why && a.said("limit_used"):
	case why && a.said("against_restricted"):
		a.remark("reason_unknown")
	case why && intent.GetTopic() == pb.Topic_TOPIC_HOLDS && a.said("hold"):
		a.remark("means_hold")
		a.remark("cannot_explain")
		a.offer = true
	case a.disposition == pb.Disposition_DISPOSITION_UNSPECIFIED:
		a.explainWords(said)
	}
}

// aboutReview says all that may be said of the review of a planned payment.
func (a *answer) aboutReview(intent *pb.Intent) {
	if !asks(intent, pb.Aspect_ASPECT_ARRIVAL) {
		a.remark("means_review")
		a.remark("cannot_explain")
	}
	a.remark("review_time")
	a.say("send_review", nil)
	a.offer = true
}

// figuresBehind gives the limits that stop an order, on any of its rails.
func (a *answer) figuresBehind(q *pb.Quote) {
	for _, option := range q.GetOptions() {
		for _, objection := range option.GetObjections() {
			limit := evidence.Limit(a.book, a.ownTier(), objection.GetLimit())
			usage := evidence.Usage(a.ev, limit.GetId())
			if usage.GetUsed().GetCents() > 0 && a.inWindow(q.GetOrder(), usage) {
				a.allowedBy(limit)
				a.limitUsed(limit, usage)
			}
			if len(q.GetOptions()) == 1 && len(option.GetObjections()) == 1 && usage != nil && a.inWindow(q.GetOrder(), usage) {
				a.asOneExtra(func() { a.whatUsed([]*pb.Limit{limit}) })
			}
			if usage.GetResetsOn() != "" {
				a.extras(func() { a.reset(limit, usage) })
			}
		}
	}
}

// explainWords says what is meant by the words that the customer asks about, or else by those in some lines.
func (a *answer) explainWords(lines []*line) {
	var said strings.Builder
	for _, l := range lines {
		said.WriteString(l.text + " ")
	}
	explained := 0
	for _, text := range []string{a.inq.GetText(), said.String()} {
		for _, m := range meanings {
			if explained < maxMeanings && mentions(text, m.words...) {
				a.remark(m.key)
				explained++
			}
		}
		if explained > 0 {
			return
		}
	}
	a.remark("cannot_explain")
	a.offer = true
}

// options says what the customer can do next.
func (a *answer) options(intent *pb.Intent) {
	if q := a.deniedQuote(intent); q != nil {
		a.waysRound(intent, q)
		return
	}
	compares := a.weighsOrder(intent) || a.book != nil && decide.AboutSending(intent) && len(intent.GetTransfers()) == 0 &&
		(intent.GetTopic() == pb.Topic_TOPIC_FEES || intent.GetTopic() == pb.Topic_TOPIC_TIMING)
	if anyRail := decide.OnRails(intent.GetOrder()); compares && a.nothingAgainst(decide.WhatIf(a.ev, intent.GetOrder())) {
		if anyRail.GetPlace() == nil && a.rails(intent.GetOrder())[0].GetReach() == pb.Reach_REACH_INTERNATIONAL {
			anyRail = intent.GetOrder()
		}
		a.everyWay(anyRail, true)
		return
	}
	a.intent(intent)
	if decide.AboutSending(intent) && decide.Barred(a.ev, intent.GetOrder().GetPlace()) {
		a.remark("no_other_way")
	}
	if transfers := a.transfers(intent); len(transfers) == 1 && intent.GetTopic() == pb.Topic_TOPIC_TRANSFER_STATUS {
		a.extras(func() { a.remedies(transfers[0]) })
	}
	if intent.GetTopic() == pb.Topic_TOPIC_TICKET_UPDATE && slices.ContainsFunc(a.ev.GetTickets(), unresolved) {
		a.remark("next_is_theirs")
		a.hasTicket = true
	}
	if a.ev.GetSnapshot().GetAccount().GetRestricted() && !a.partial {
		a.restriction()
	}
	a.offer = true
}

// waysRound gives all that is open to a customer whose order is denied.
func (a *answer) waysRound(intent *pb.Intent, q *pb.Quote) {
	nearest, from := decide.Best(q), len(a.lines)
	a.whatWouldWork(intent, nearest)
	for _, l := range a.lines[from:] {
		l.extra = false
	}
	if len(a.lines) == from {
		a.refusal("send_cannot", q)
	} else if decide.Objects(nearest, pb.Reason_REASON_INSUFFICIENT_FUNDS) {
		a.extras(a.eachHold)
	}
	a.extras(func() { a.limitsInTheWay(nearest) })
	a.offer = true
}

// remedies gives what can be done about a transfer that has been made.
func (a *answer) remedies(t *pb.Transfer) {
	rail := evidence.Rail(a.book, t.GetRail())
	switch {
	case rail == nil, t.GetIncoming():
	case t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_RETURNED:
		a.remark("after_return")
	case t.GetReason() == pb.Reason_REASON_INSUFFICIENT_FUNDS:
		a.remark("after_decline")
	case limitWindows[t.GetReason()] != pb.Window_WINDOW_UNSPECIFIED:
		a.limitReview(a.aboutNoTier)
	case movesMoney(t):
		a.cancellation(rail)
		a.copyTerms(pb.TermKind_TERM_KIND_TRACE_FEE, []*pb.Rail{rail})
		a.copyTerms(pb.TermKind_TERM_KIND_RECALL_FEE, []*pb.Rail{rail})
	}
}
