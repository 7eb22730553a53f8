package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/legal"
)

// ticket names the ticket that holds an intent's matter. Without one, it only offers a person.
func (a *answer) ticket(intent *pb.Intent) {
	tickets := a.ev.GetTickets()
	if len(tickets) == 0 {
		a.leaveOpen("needs_specialist")
		return
	}
	// Several matters of one message may share a ticket, which is then filed under the gravest.
	at := slices.IndexFunc(tickets, func(t *pb.TicketBrief) bool { return t.GetMatter() == decide.Matter(intent.GetTopic()) })
	ticket := tickets[max(at, 0)]
	key := "ticket_joined"
	switch {
	case ticket.GetOpenedNow():
		key = "ticket_opened"
	case ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_OPEN:
		key = "ticket_open"
	}
	a.say(key, values{"ticket": ticket.GetId()}, evidence.TicketID(ticket.GetId()))
	if !ticket.GetOpenedNow() && ticket.GetStatus() != pb.TicketStatus_TICKET_STATUS_RESOLVED && intent.GetTopic() != pb.Topic_TOPIC_PERSON {
		a.remark("ticket_added")
	}
	a.hasTicket = true
}

// awaitsSpecialist reports whether one of the last few turns had a ticket, and no specialist has been heard from since.
func (a *answer) awaitsSpecialist() bool {
	if slices.ContainsFunc(a.ev.GetTickets(), func(t *pb.TicketBrief) bool { return t.GetStatus() == pb.TicketStatus_TICKET_STATUS_RESOLVED }) {
		return false
	}
	for _, turn := range slices.Backward(a.turns[max(len(a.turns)-recentTurns, 0):]) {
		if turn.GetTicketId() != "" {
			return turn.GetQuestion() != ""
		}
	}
	return false
}

func (a *answer) ticketUpdate(intent *pb.Intent) {
	tickets := a.ev.GetTickets()
	if asks(intent, pb.Aspect_ASPECT_UNWANTED) {
		a.remark(either(slices.ContainsFunc(tickets, unresolved), "ticket_unwanted", "no_ticket_then"))
		return
	}
	if len(tickets) == 0 {
		a.say("ticket_not_found", nil)
		a.offer = true
	}
	for _, ticket := range tickets[:min(len(tickets), maxExplained)] {
		key := "ticket_open"
		switch ticket.GetStatus() {
		case pb.TicketStatus_TICKET_STATUS_CLAIMED:
			key = "ticket_claimed"
		case pb.TicketStatus_TICKET_STATUS_RESOLVED:
			key = "ticket_resolved"
		}
		a.say(key, values{"ticket": ticket.GetId()}, evidence.TicketID(ticket.GetId()))
	}
	if at := slices.IndexFunc(tickets, unresolved); at >= 0 {
		a.remark("reply_comes_here").extra = true
		a.extras(func() {
			a.whatComesNext(intent, tickets[at].GetMatter(), tickets[at].GetReference())
			a.copyAnywhere(func(sentence string) bool {
				return mentions(sentence, "specialist", "specialists") && mentions(sentence, "hours")
			})
		})
	}
}

func unresolved(t *pb.TicketBrief) bool {
	return t.GetStatus() != pb.TicketStatus_TICKET_STATUS_RESOLVED
}

func (a *answer) person(intent *pb.Intent) {
	if mentions(intent.GetText(), "real", "bot", "robot", "ai", "automated") {
		a.remark("automated")
	}
	a.ticket(intent)
}

// sorry is for the customer. An agent only passes the matter on.
func (a *answer) sorry() {
	switch {
	case a.inq.GetAudience() == pb.Audience_AUDIENCE_AGENT, a.inq.GetHardship() != pb.Hardship_HARDSHIP_UNSPECIFIED:
	case a.awaitsSpecialist() && !slices.ContainsFunc(a.ev.GetTickets(), (*pb.TicketBrief).GetOpenedNow): // It has been said.
	case a.inq.GetRisk().GetKind() == pb.RiskKind_RISK_KIND_LOSS && !a.mayBeInnocent():
		a.remark("sorry_robbed")
	default:
		a.say("sorry", nil)
	}
}

// mayBeInnocent reports whether what sounds like a loss may be none: the reader is unsure, or the money never left.
func (a *answer) mayBeInnocent() bool {
	return a.doubts(pb.DoubtKind_DOUBT_KIND_RISK) || slices.ContainsFunc(a.inq.GetIntents(), func(intent *pb.Intent) bool {
		transfers := a.transfers(intent)
		return len(transfers) == 1 && !movesMoney(transfers[0])
	})
}

func (a *answer) complaint(intent *pb.Intent) {
	a.sorry()
	a.ticket(intent)
}

func (a *answer) limitChange(intent *pb.Intent) {
	a.ticket(intent)
	if a.book == nil {
		return
	}
	asked := a.limitsAsked(intent, a.ownTier(), a.book.GetRails())
	a.extras(func() {
		if asks(intent, pb.Aspect_ASPECT_LOWERING) {
			a.limitReview(a.aboutNoTier)
		} else {
			a.howToRaise(asked)
		}
		for _, limit := range asked {
			a.allowedBy(limit)
		}
	})
}

func (a *answer) fraud(intent *pb.Intent) {
	a.sorry()
	if exposesAccess(a.inq) && !exposesAccess(a.lastTurn().GetInquiry()) {
		a.remark("secure_access").required = true
	}
	transfers := a.transfers(intent)
	named := len(transfers) == 1 && !transfers[0].GetIncoming()
	if named {
		a.transfer(transfers[0])
	}
	tricked := a.inq.GetRisk().GetScam() != "" || decide.Warns(a.lastTurn().GetInquiry())
	if tricked && a.lastTurn().GetInquiry().GetRisk().GetKind() != pb.RiskKind_RISK_KIND_LOSS {
		a.remark(either(a.mayBeInnocent(), "send_no_more_if", "send_no_more")).extra = true
	}
	if a.mayDispute(intent) {
		a.copyDisclosure(pb.Situation_SITUATION_FRAUD_REPORT)
	} else if named && movesMoney(transfers[0]) || tricked && len(transfers) == 0 && len(intent.GetOrder().GetRails()) > 0 {
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_RECALL_FEE, a.railsOf(intent)) })
	}
	a.ticket(intent)
	if named && movesMoney(transfers[0]) && a.mayDispute(intent) {
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_INVESTIGATION_TIME, a.railsOf(intent)) })
	}
	a.inviteDetails(intent)
	a.offerHelpWithFraud()
	a.inReview(intent)
}

// exposesAccess reports whether a message tells of a code or a login that may be in another's hands.
func exposesAccess(inq *pb.Inquiry) bool {
	return inq.GetRisk().GetKind() == pb.RiskKind_RISK_KIND_ACCESS_GIVEN || slices.ContainsFunc(inq.GetIntents(), func(intent *pb.Intent) bool {
		return intent.GetTopic() == pb.Topic_TOPIC_FRAUD && mentions(inq.GetText(), "code", "passcode", "password", "login")
	})
}

// offerHelpWithFraud falls back on the approved wording, which may cite a law that does not cover this loss.
func (a *answer) offerHelpWithFraud() {
	disclosure := evidence.Disclosure(a.ev.GetRegulations(), pb.Situation_SITUATION_FRAUD_REPORT)
	if at := slices.IndexFunc(a.lines, func(l *line) bool { return legal.SaysCue(disclosure, l.text) }); at >= 0 {
		a.lines[at].required = true
	} else {
		a.copyDisclosure(pb.Situation_SITUATION_FRAUD_REPORT)
	}
}

// mayDispute reports whether money left without the customer's say, and by no rail for which the law sets no procedure.
// A transfer that they were tricked into sending is not unauthorized. One that is not known, as in an outage, may be disputed.
func (a *answer) mayDispute(intent *pb.Intent) bool {
	uncovered := func(t *pb.Transfer) bool {
		return len(legal.Deadlines(a.ev.GetRegulations(), pb.Matter_MATTER_FRAUD, evidence.Rail(a.book, t.GetRail()))) == 0
	}
	risk, transfers := a.inq.GetRisk(), a.transfers(intent)
	left := len(transfers) == 0 || slices.ContainsFunc(transfers, movesMoney)
	return risk.GetKind() == pb.RiskKind_RISK_KIND_LOSS && risk.GetScam() == "" && left && !slices.ContainsFunc(transfers, uncovered)
}

func (a *answer) lostCard(intent *pb.Intent) {
	a.sorry()
	a.extras(func() {
		a.copyAnywhere(func(sentence string) bool { return mentions(sentence, "lost", "stolen") && mentions(sentence, "card") })
	})
	a.ticket(intent)
}

func (a *answer) transferError(intent *pb.Intent) {
	a.sorry()
	transfers := a.transfers(intent)
	if len(transfers) == 1 {
		a.transfer(transfers[0])
		a.extras(func() { a.likelyCause(intent, transfers[0]) })
	} else if len(transfers) <= maxListed {
		a.extras(func() { a.eachTransfer(transfers) })
	}
	a.ticket(intent)
	a.inviteDetails(intent)
	a.inReview(intent)
}

// cancelTransfer first says whether the transfer can still be stopped, and what is left to try.
func (a *answer) cancelTransfer(intent *pb.Intent) {
	if rails := a.railsOf(intent); len(rails) == 1 {
		a.extras(func() { a.cancelling(intent) })
	} else {
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_RECALL_FEE, rails) })
	}
	if !a.said("cancel_too_late", "cancel_never", "never_left") {
		a.say("cancel_specialist", nil)
	}
	a.ticket(intent)
	a.inviteDetails(intent)
	a.inReview(intent)
}

// inReview tells of any of an intent's transfers that is in review, as every answer about one must.
func (a *answer) inReview(intent *pb.Intent) {
	for _, transfer := range a.transfers(intent) {
		if transfer.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW {
			a.transfer(transfer)
			return
		}
	}
}
