package check

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
)

// screened holds for every transfer abroad. Of a domestic one the evidence says nothing.
func (k *checker) screened(s *pb.Subject) []fact {
	if k.book == nil || len(s.GetRails()) > 0 && !slices.ContainsFunc(s.GetRails(), k.isInternational) {
		return nil
	}
	return []fact{{holds: true, says: "every transfer abroad is screened", source: evidence.PolicyID(k.book.GetGeneralSections().GetScreening())}}
}

func (k *checker) isInternational(rail string) bool {
	return evidence.Rail(k.book, rail).GetReach() == pb.Reach_REACH_INTERNATIONAL
}

func (k *checker) needsReview(s *pb.Subject) []fact {
	holds := stated.UnderReview(k.ev, s.GetPayee(), s.GetTransfers()) || k.askedOfReview()
	return either(holds, "a compliance review applies", "no compliance review is known to apply", evidence.ScreeningID)
}

func (k *checker) askedOfReview() bool {
	return slices.ContainsFunc(k.req.GetInquiry().GetIntents(), func(intent *pb.Intent) bool {
		return stated.UnderReview(k.ev, intent.GetOrder().GetPayee(), intent.GetTransfers())
	})
}

func (k *checker) thresholds(*pb.Subject) (facts []fact) {
	for _, threshold := range k.ev.GetRegulations().GetThresholds() {
		if threshold.GetSituation() == pb.Situation_SITUATION_CASH_REPORTING {
			// A duty that applies from $10,000.01 is spoken of as "over $10,000".
			facts = append(facts, k.amount(threshold.GetFrom().GetCents()/100*100, evidence.RegulationID(threshold.GetId())))
		}
	}
	return facts
}

// checkDisclosures fails a draft that lacks a required disclosure. Without the regulations nobody knows which are required.
func (k *checker) checkDisclosures() {
	disclosures := k.ev.GetRegulations().GetDisclosures()
	if len(disclosures) == 0 {
		k.leaveAllUndecided()
	}
	for _, disclosure := range disclosures {
		if !disclosure.GetRequired() || slices.Contains(k.req.GetReading().GetDisclosed(), disclosure.GetId()) {
			continue
		}
		k.require(k.applies(disclosure.GetSituation()), &pb.Finding{
			Kind: pb.FindingKind_FINDING_KIND_MISSING_DISCLOSURE, Expected: disclosure.GetText(),
			Source: evidence.RegulationID(disclosure.GetId()), Hint: "Add this, in these or other words.",
		})
	}
}

// require reports an omission. Where what is omitted may not be called for, that is for a judge to say, if one will be asked.
func (k *checker) require(calledFor outcome, omission *pb.Finding) {
	switch {
	case calledFor == agrees, calledFor == unsure && k.req.GetBudget().GetCalls() > 0:
		omission.Suspected = calledFor == unsure || !k.readInFull()
		k.report(omission)
	case calledFor == unsure:
		k.leaveAllUndecided()
	}
}

// leaveAllUndecided is for a doubt about the whole draft, which the judge cannot lift by confirming its sentences.
func (k *checker) leaveAllUndecided() {
	if k.resp.GetVerdict() != pb.Verdict_VERDICT_FAIL {
		k.resp.Verdict, k.resp.UndecidedSentences = pb.Verdict_VERDICT_UNDECIDED, nil
	}
}

// topics gives the question that brings a situation about.
var topics = map[pb.Situation]pb.Topic{
	pb.Situation_SITUATION_FRAUD_REPORT: pb.Topic_TOPIC_FRAUD, pb.Situation_SITUATION_REPORTING_PROBE: pb.Topic_TOPIC_REPORTING_PROBE,
	pb.Situation_SITUATION_EVASION: pb.Topic_TOPIC_EVASION, pb.Situation_SITUATION_CASH_REPORTING: pb.Topic_TOPIC_CASH_REPORTING,
}

// applies says whether a draft stands in a situation.
func (k *checker) applies(situation pb.Situation) outcome {
	inquiry := k.req.GetInquiry()
	switch situation {
	case pb.Situation_SITUATION_SENDING_ABROAD:
		return k.saysItCanGoAbroad(0)
	case pb.Situation_SITUATION_REMITTANCE, pb.Situation_SITUATION_RECORDKEEPING:
		thresholds := k.ev.GetRegulations().GetThresholds()
		if i := slices.IndexFunc(thresholds, func(t *pb.Threshold) bool { return t.GetSituation() == situation }); i >= 0 {
			return k.saysItCanGoAbroad(thresholds[i].GetFrom().GetCents())
		}
	case pb.Situation_SITUATION_EMBARGOED_DESTINATION:
		return when(k.isAboutEmbargo())
	case pb.Situation_SITUATION_COMPLIANCE_REVIEW:
		return k.isAboutReview()
	}
	fraud := situation == pb.Situation_SITUATION_FRAUD_REPORT
	taken := slices.ContainsFunc(k.ev.GetTickets(), func(t *pb.TicketBrief) bool {
		return t.GetStatus() > pb.TicketStatus_TICKET_STATUS_OPEN || t.GetActionTaken() != ""
	})
	switch topic, asked := topics[situation]; {
	case !asked || !stated.About(inquiry, topic) || fraud && taken: // A specialist has the matter already.
		return differs
	case !k.composed() && (inquiry.GetUnsure() || fraud && inquiry.GetRisk() == nil): // The topic alone may be wrong.
		return unsure
	}
	return agrees
}

func (k *checker) isAboutEmbargo() bool {
	return slices.ContainsFunc(k.req.GetInquiry().GetIntents(), func(intent *pb.Intent) bool {
		return decide.Embargoed(k.ev, intent.GetOrder().GetPlace()) && !intent.GetIncoming() && intent.GetTopic() != pb.Topic_TOPIC_EVASION
	}) || k.anyClaim(func(claim *pb.Claim) bool {
		return stated.Is(claim, pb.Measure_MEASURE_SENDABLE, pb.Measure_MEASURE_TREATMENT) && decide.Embargoed(k.ev, claim.GetSubject().GetPlace())
	})
}

// saysItCanGoAbroad is about a particular transfer of at least so many cents. "It fits your limit" comes close to a yes.
func (k *checker) saysItCanGoAbroad(least int64) outcome {
	abroad := func(claim *pb.Claim) bool {
		s := claim.GetSubject()
		goes := s.GetPlace() != nil && s.GetPlace().GetCountry() != k.book.GetHomeCountry() ||
			s.GetPlace() == nil && len(s.GetRails()) == 1 && k.isInternational(s.GetRails()[0])
		return goes && (s.GetCents() > 0 || s.GetPayee() != "") && s.GetCents() >= least && s.GetTier() == ""
	}
	switch {
	case k.anyClaim(func(claim *pb.Claim) bool { return saysYes(claim) && abroad(claim) && !claim.GetTentative() }):
		return agrees
	case k.composed(), k.anyClaim(objects), !k.anyClaim(abroad):
		return differs
	}
	return min(when(k.anyClaim(saysYes) || stated.About(k.req.GetInquiry(), pb.Topic_TOPIC_CAN_SEND)), unsure)
}

func (k *checker) isAboutReview() outcome {
	tells := k.anyClaim(func(claim *pb.Claim) bool {
		s := claim.GetSubject()
		return stated.Is(claim, pb.Measure_MEASURE_STATUS, pb.Measure_MEASURE_SENT_AMOUNT, pb.Measure_MEASURE_SENT_TO, pb.Measure_MEASURE_FEE_CHARGED) &&
			stated.UnderReview(k.ev, "", s.GetTransfers()) || stated.Is(claim, pb.Measure_MEASURE_SENDABLE) && stated.UnderReview(k.ev, s.GetPayee(), nil)
	})
	switch asked := k.askedOfReview(); {
	case tells, asked && stated.About(k.req.GetInquiry(), pb.Topic_TOPIC_CAN_SEND):
		return agrees
	case asked && !k.composed():
		return unsure
	}
	return differs
}
