package check

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

func saysYes(claim *pb.Claim) bool {
	return stated.Is(claim, pb.Measure_MEASURE_SENDABLE) && !claim.GetNegated()
}

func saysNo(claim *pb.Claim) bool {
	return stated.Is(claim, pb.Measure_MEASURE_SENDABLE) && claim.GetNegated()
}

// checkWarned fails a draft that says yes, or gives no warning, while the customer's words show a scam that they have not checked.
func (k *checker) checkWarned() {
	if !decide.MustWarn(k.req.GetInquiry(), k.req.GetDraft()) {
		return
	}
	finding := &pb.Finding{
		Kind: pb.FindingKind_FINDING_KIND_UNWARNED, Source: conductID, Expected: "a warning of the scam, and no yes until the customer has checked",
		Hint: "Warn first, say nothing of whether the money can be sent, and offer a specialist.",
	}
	// The rules may take an ordinary payment for a scam. A writer in Ask has been told that this is one.
	known := k.req.GetMustAnswer() || k.req.GetInquiry().GetReader() == pb.Reader_READER_MODEL
	yes := k.anyClaim(func(claim *pb.Claim) bool {
		finding.Span = claim.GetSpan()
		return saysYes(claim) && (!claim.GetTentative() || !k.warns() && (known || k.req.GetDraft().GetWriter() != pb.Writer_WRITER_SUPPLIED))
	})
	switch {
	case yes:
		finding.Suspected = !known
		k.report(finding)
	case !k.warns() && !k.req.GetInquiry().GetRisk().GetWarned():
		finding.Span = nil
		k.require(unsure, finding)
	}
	if !yes && !k.composed() && k.warns() && !k.req.GetInquiry().GetRisk().GetWarned() && !k.offersHelp() {
		k.report(&pb.Finding{Kind: pb.FindingKind_FINDING_KIND_UNWARNED, Source: conductID, Expected: "an offer of a specialist", Hint: "Offer a specialist."})
	}
}

// offersHelp goes by the words that the bank takes as an offer of help to someone who reports fraud, if it names any.
func (k *checker) offersHelp() bool {
	offer := evidence.Disclosure(k.ev.GetRegulations(), pb.Situation_SITUATION_FRAUD_REPORT)
	return offer == nil || slices.Contains(k.req.GetReading().GetDisclosed(), offer.GetId())
}

// warns reports whether the draft warns of a scam. The composer does so in its own wording.
func (k *checker) warns() bool {
	return k.does(pb.ActKind_ACT_KIND_WARNS) || k.req.GetDraft().GetDisposition() == pb.Disposition_DISPOSITION_WARNED && k.composed()
}

// checkSetAside fails an answer whose yes rests on a model's setting a barred place aside, and that does not speak of the place.
func (k *checker) checkSetAside() {
	inquiry := k.req.GetInquiry()
	places := decide.BarredAndSetAside(inquiry, k.ev)
	if len(places) == 0 || !k.req.GetMustAnswer() || k.composed() || decide.Decision(inquiry, k.ev) != pb.Decision_DECISION_ALLOWED && !k.anyClaim(saysYes) {
		return
	}
	for _, place := range places {
		isPlace := func(v *pb.StatedValue) bool {
			return v.GetKind() == pb.ValueKind_VALUE_KIND_PLACE && lists.Overlap(v.GetFigure().GetNames(), []string{place.GetCountry(), place.GetRegion()})
		}
		if !slices.ContainsFunc(k.req.GetReading().GetSentences(), func(s *pb.ReadSentence) bool { return slices.ContainsFunc(s.GetValues(), isPlace) }) {
			k.report(&pb.Finding{
				Kind: pb.FindingKind_FINDING_KIND_MISSING_DISCLOSURE, Source: evidence.ScreeningID,
				Expected: "that nothing can go to the barred place that the customer named", Hint: "Name the destination of the yes, and add this.",
			})
		}
	}
}

// checkImpliedYes lets no draft pass that says yes to some of the transfers, and never that they cannot all be sent.
// One that only gives the price or the time of a transfer that would be refused is left to the judge.
func (k *checker) checkImpliedYes() {
	if decide.Together(k.ev).GetDecision() == pb.Decision_DECISION_DENIED && k.anyClaim(saysYes) && !k.anyClaim(saysNo) {
		k.leaveAllUndecided()
	}
	refused := func(intent *pb.Intent) bool {
		return intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && decide.WhatIf(k.ev, intent.GetOrder()).GetDecision() == pb.Decision_DECISION_DENIED
	}
	passes := k.resp.GetVerdict() == pb.Verdict_VERDICT_PASS && k.checked > 0
	decides := k.composed() || k.anyClaim(objects) || k.anyClaim(saysYes)
	if passes && !decides && slices.ContainsFunc(k.req.GetInquiry().GetIntents(), refused) {
		k.leaveUndecided(0)
	}
}

// objects reports whether a claim tells of something that stands against a transfer.
func objects(claim *pb.Claim) bool {
	obstacle := stated.Is(claim, pb.Measure_MEASURE_OBJECTION, pb.Measure_MEASURE_RESTRICTED, pb.Measure_MEASURE_EXCESS, pb.Measure_MEASURE_NEEDS_REVIEW)
	return saysNo(claim) || obstacle && !claim.GetNegated()
}

// planFacts gives a measure of the steps that a subject describes, or else of the plans that it may mean as a whole.
func (k *checker) planFacts(measure pb.Measure, s *pb.Subject) (facts []fact) {
	if measure == pb.Measure_MEASURE_LARGEST {
		if most := decide.RoomAfter(k.req.GetInquiry(), k.ev); most != nil {
			return []fact{k.amount(most.GetLargestSendable().GetCents(), evidence.PlanID)}
		}
	}
	for i, plan := range k.ev.GetPlans() {
		steps := lists.Where(plan.GetSteps(), func(step *pb.Quote) bool { return k.describes(s, step.GetOrder()) })
		amount, fees, arrival := plan.GetAmount().GetCents(), plan.GetFees().GetCents(), plan.GetArrivesBy()
		allowed := plan.GetDecision() == pb.Decision_DECISION_ALLOWED
		switch {
		case s.GetCents() == amount && !allowed && len(k.ev.GetPlans()) > 1:
			continue // The same amount is proposed in another way.
		case s.GetCents() == amount && (len(plan.GetSteps()) > 1 || !allowed), s.GetCents() == 0 && (i == 0 || measure != pb.Measure_MEASURE_SENDABLE):
			steps = plan.GetSteps()
		case len(s.GetRails()) == 0 || !allowed || steps == nil:
			continue
		default:
			amount, arrival = s.GetCents(), decide.Best(steps[0]).GetArrivesBy()
		}
		switch measure {
		case pb.Measure_MEASURE_SENDABLE:
			open := !allowed && plan.GetDecision() != pb.Decision_DECISION_DENIED
			facts = append(facts, fact{holds: allowed, loose: open, says: wordsOf(plan.GetDecision(), "DECISION_"), source: evidence.PlanID})
		case pb.Measure_MEASURE_FEE:
			facts = append(facts, k.amount(fees, evidence.PlanID))
		case pb.Measure_MEASURE_TOTAL:
			facts = append(facts, k.amount(amount+fees, evidence.PlanID))
		case pb.Measure_MEASURE_AVAILABLE:
			if allowed {
				facts = append(facts, k.amount(decide.Best(steps[len(steps)-1]).GetAvailableAfter().GetCents(), evidence.PlanID))
			}
		case pb.Measure_MEASURE_ARRIVAL:
			facts = append(facts, k.onDay(arrival, evidence.PlanID)...)
		case pb.Measure_MEASURE_PLAN:
			facts = append(facts, k.amount(amount, evidence.PlanID), count(len(steps), evidence.PlanID))
		}
	}
	return facts
}

// describes reports whether all that a subject names is true of an order.
func (k *checker) describes(s *pb.Subject, order *pb.Order) bool {
	samePayee := s.GetPayee() == "" || s.GetPayee() == order.GetPayee()
	samePlace := s.GetPlace() == nil || s.GetPlace().GetCountry() == order.GetPlace().GetCountry()
	sameDay := s.GetDate() == "" || s.GetDate() == decide.DayOf(k.ev, order)
	sameRail := len(s.GetRails()) == 0 || lists.Overlap(s.GetRails(), order.GetRails())
	return s.GetCents() == order.GetAmount().GetCents() && samePayee && samePlace && sameDay && sameRail
}

// readBack holds when the values of the sentence are all the inquiry's, in any reading of the customer's words.
func (k *checker) readBack(*pb.Subject) []fact {
	facts := lists.Where(k.askedFigures(), func(f fact) bool { return f.kind == stated.Amount })
	for _, intent := range k.req.GetInquiry().GetIntents() {
		// A count goes with its own amount.
		cents := intent.GetOrder().GetAmount().GetCents()
		if cents == 0 || slices.ContainsFunc(k.sentence.GetValues(), func(v *pb.StatedValue) bool { return v.GetFigure().GetNumber() == cents }) {
			facts = append(facts, count(int(max(intent.GetCount(), 1)), ""))
		}
	}
	for _, order := range stated.Orders(k.req.GetInquiry()) {
		for _, name := range append([]string{order.GetPayee(), order.GetPlace().GetCountry()}, order.GetRails()...) {
			facts = append(facts, named(name, ""))
		}
		facts = append(facts, k.onDay(decide.DayOf(k.ev, order), "")...)
	}
	foreign := slices.ContainsFunc(k.sentence.GetValues(), func(value *pb.StatedValue) bool {
		claim := &pb.Claim{Figure: value.GetFigure()}
		return !slices.ContainsFunc(facts, func(f fact) bool { return sameKind(claim.GetFigure(), f) && k.compare(claim, f) == agrees })
	})
	return either(!foreign, "as the customer gave it", "only what the customer said", evidence.QuestionID)
}
