package inquiry

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// inHand returns what was asked of the matter that a question follows, newest first. "Back to that wire" reaches past another matter.
func (f *filler) inHand() []*pb.Intent {
	if f.before == nil {
		return nil
	}
	asked := []*pb.Intent{f.before}
	for _, turn := range f.past.recent {
		for _, intent := range slices.Backward(turn.GetInquiry().GetIntents()) {
			if intent != f.before && !asksNothing(intent.GetTopic()) {
				asked = append(asked, intent)
			}
		}
		first := asked[len(asked)-1]
		opened := !first.GetFollows() && slices.Contains(turn.GetInquiry().GetIntents(), first)
		if opened && (!f.Has(cue.Back) || aboutPast(first.GetTopic()) || decide.AboutSending(first)) {
			break
		}
	}
	return asked
}

// earlierPlan is the transfer, planned or made, from which a question takes what it leaves unsaid, or nil.
func (f *filler) earlierPlan() *pb.Intent {
	if f.before == nil || f.topic == pb.Topic_TOPIC_LIMITS && f.before.GetTopic() != f.topic && f.Has(cue.Daily, cue.Monthly) {
		return nil
	}
	if plan := f.past.plan(); len(plan) > 1 && slices.ContainsFunc(plan, f.pointsAt) {
		return lists.Find(plan, f.pointsAt)
	}
	var aside *pb.Intent
	for _, asked := range f.inHand() {
		made := evidence.Transfer(f.ev.GetSnapshot(), cmp.Or(asked.GetTransfers()...))
		switch {
		case len(asked.GetTransfers()) == 1 && made != nil && !made.GetIncoming() && (f.Has(cue.Back) || !f.Has(cue.Whole, cue.InGeneral)):
			return &pb.Intent{Order: &pb.Order{Amount: made.GetAmount(), Rails: []string{made.GetRail()}, Payee: made.GetCounterparty(), Place: placeIn(made.GetCountry())}}
		case f.Has(cue.Pronoun) && made != nil && !made.GetIncoming() && !slices.ContainsFunc(f.transfersInHand(), func(other *pb.Transfer) bool { return other.GetCounterparty() != made.GetCounterparty() }):
			return &pb.Intent{Order: &pb.Order{Payee: made.GetCounterparty(), Place: placeIn(made.GetCountry())}}
		case aboutPast(asked.GetTopic()), len(asked.GetTransfers()) > 0:
			return aside
		case !decide.AboutSending(asked), asked.GetAssumed() == pb.Detail_DETAIL_RAIL:
		case asked.GetTopic() != f.topic && onlyAsksTerms(asked):
			if aside.GetOrder().GetPlace() == nil && (aside == nil || asked.GetOrder().GetPlace() != nil) {
				aside = asked // It may have dropped what the plan before it still has.
			}
		default:
			return asked
		}
	}
	return aside
}

// onlyAsksTerms reports whether a question about sending holds no sum and no place of a plan.
func onlyAsksTerms(asked *pb.Intent) bool {
	order, topic := asked.GetOrder(), asked.GetTopic()
	return order.GetAmount() == nil && topic != pb.Topic_TOPIC_CAN_SEND && (order.GetPlace() == nil || topic == pb.Topic_TOPIC_LIMITS)
}

// pointsAt reports whether a question picks one of several transfers by its sum, place or payee: "the 5k", "the Ohio one".
func (f *filler) pointsAt(planned *pb.Intent) bool {
	order := planned.GetOrder()
	if at := amountAt(f.Message); at >= 0 {
		return order.GetAmount().GetCents() == centsAt(f.Message, at)
	}
	for i, word := range f.Words {
		if word.Mention != nil && word.Mention.Place.GetCountry() == order.GetPlace().GetCountry() && !f.Rejected(i) {
			return true
		}
	}
	return f.Payee() != "" && spelledWithin(f.Payee(), order.GetPayee())
}

func placeIn(country string) *pb.Place {
	if country == "" {
		return nil
	}
	return &pb.Place{Country: country}
}

// railChosen returns the rail that the answer to a question chose, or "" if it chose none.
func (r *reading) railChosen(asked *pb.Intent) string {
	prefers := asked.GetArriveBy() != "" || decide.Asks(asked, pb.Aspect_ASPECT_CHEAPEST) || decide.Asks(asked, pb.Aspect_ASPECT_FASTEST)
	chose := asked.GetTopic() == pb.Topic_TOPIC_CAN_SEND || asked.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND && prefers
	if !chose || asked.GetOrder().GetAmount() == nil || asked.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED || asked.GetUnplaced() || r.ev.GetRulebook() == nil {
		return ""
	}
	ev := &pb.Evidence{Rulebook: r.ev.GetRulebook(), Snapshot: r.ev.GetSnapshot(), At: timestamppb.New(r.now)}
	if option := decide.Preferred(asked, decide.WhatIf(ev, asked.GetOrder())); len(option.GetObjections()) == 0 {
		return option.GetRail()
	}
	return ""
}
