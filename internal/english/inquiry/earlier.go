package inquiry

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// earlierPlan is the transfer, planned or made, from which a question takes what it leaves unsaid, or nil.
func (f *filler) earlierPlan() *pb.Intent {
	if f.before == nil || f.topic == pb.Topic_TOPIC_LIMITS && f.before.GetTopic() != f.topic && f.Has(cue.Daily, cue.Monthly) {
		return nil
	}
	if plan := decide.Planned(f.past.recent); len(plan) > 1 && len(pointedAt(f.Message, plan)) > 0 {
		return pointedAt(f.Message, plan)[0]
	}
	onePayee := f.Has(cue.Pronoun) && len(slices.Compact(lists.Map(f.transfersInHand(), (*pb.Transfer).GetCounterparty))) < 2
	inHand := decide.InHand(f.before, f.past.recent, f.Has(cue.Back))
	return decide.Antecedent(inHand, f.ev.GetSnapshot(), decide.Pointing{Topic: f.topic, AtTransfer: f.Has(cue.Back) || !f.Has(cue.Whole, cue.InGeneral), AtPayee: onePayee})
}
