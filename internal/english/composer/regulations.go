package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/legal"
)

// barred says what stands before anything else about an order, and reports whether that ends the matter.
func (a *answer) barred(intent *pb.Intent) bool {
	order := intent.GetOrder()
	rule := decide.DestinationRule(a.book, order.GetPlace())
	sanctioned := decide.Embargoed(a.ev, order.GetPlace())
	barred := sanctioned || rule.GetTreatment() == pb.Treatment_TREATMENT_NOT_SERVED
	if barred {
		v := values{"amount": a.phrase("any_amount", nil), "recipient": placeName(order.GetPlace())}
		a.say(either(intent.GetMissing() == pb.Detail_DETAIL_CONFIRMATION, "send_cannot", "send_no"), v, cite(rule.GetSection()), evidence.ScreeningID)
		if sanctioned {
			a.disclose(pb.Situation_SITUATION_EMBARGOED_DESTINATION, "against_embargo")
		} else {
			a.say("against_not_served", values{"place": placeName(order.GetPlace())}, cite(rule.GetSection()))
		}
		if intent.GetFinalPlace() != nil {
			a.remark("no_go_between").required = true
		}
	}
	if decide.MayMatch(a.ev, order.GetPayee()) {
		a.discloseReview()
	}
	return barred
}

// forbidPassingOn qualifies a yes that follows a barred place, since no reading can rule out that the new payee is a go-between.
func (a *answer) forbidPassingOn() {
	refused := func(intent *pb.Intent) bool { return decide.Barred(a.ev, intent.GetOrder().GetPlace()) }
	askedForOne := func(turn *pb.Turn) bool { return slices.ContainsFunc(turn.GetInquiry().GetIntents(), refused) }
	if slices.ContainsFunc(a.turns[max(len(a.turns)-recentTurns, 0):], askedForOne) {
		a.remark("no_passing_on").required = true
	}
}

// disclose copies the approved wording for a situation, or uses a template when the regulations give none.
func (a *answer) disclose(situation pb.Situation, fallback string) {
	if !a.copyDisclosure(situation) {
		a.say(fallback, nil).required = true
	}
}

func (a *answer) copyDisclosure(situation pb.Situation) bool {
	disclosure := evidence.Disclosure(a.ev.GetRegulations(), situation)
	if disclosure != nil {
		a.copy(disclosure.GetText(), evidence.RegulationID(disclosure.GetId())).required = true
	}
	return disclosure != nil
}

func (a *answer) discloseReview() {
	a.disclose(pb.Situation_SITUATION_COMPLIANCE_REVIEW, "compliance_review")
}

// discloseSending adds what the law requires of an answer that says that an amount can be sent on a rail.
func (a *answer) discloseSending(rail *pb.Rail, amount *pb.Money) {
	required := func(situation pb.Situation) bool {
		law := a.ev.GetRegulations()
		below := func(t *pb.Threshold) bool {
			return t.GetSituation() == situation && amount.GetCents() < t.GetFrom().GetCents()
		}
		return evidence.Disclosure(law, situation).GetRequired() && !slices.ContainsFunc(law.GetThresholds(), below)
	}
	if rail.GetReach() == pb.Reach_REACH_INTERNATIONAL {
		a.disclose(pb.Situation_SITUATION_SENDING_ABROAD, "screening")
		if required(pb.Situation_SITUATION_REMITTANCE) {
			a.copyDisclosure(pb.Situation_SITUATION_REMITTANCE)
		}
	}
	if required(pb.Situation_SITUATION_RECORDKEEPING) {
		a.copyDisclosure(pb.Situation_SITUATION_RECORDKEEPING)
	}
}

func (a *answer) cashReporting(*pb.Intent) {
	if !a.copyDisclosure(pb.Situation_SITUATION_CASH_REPORTING) {
		a.leaveOpen("no_regulations")
	}
}

// discloseUnlessMade copies a disclosure, unless a line has already said one of its cues.
func (a *answer) discloseUnlessMade(situation pb.Situation, l *line) {
	if disclosure := evidence.Disclosure(a.ev.GetRegulations(), situation); legal.SaysCue(disclosure, l.text) {
		l.cites = append(l.cites, evidence.RegulationID(disclosure.GetId()))
	} else {
		a.copyDisclosure(situation)
	}
}
