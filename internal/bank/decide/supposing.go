package decide

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// AfterHolds moves an inquiry's transfers that name no day to when the last hold is released. It reports whether that day is known.
func AfterHolds(inq *pb.Inquiry, ev *pb.Evidence) bool {
	days := lists.Map(ev.GetSnapshot().GetAccount().GetHolds(), (*pb.Hold).GetReleasesOn)
	if len(days) == 0 || slices.Contains(days, "") {
		return false
	}
	for _, intent := range inq.GetIntents() {
		if getsYesOrNo(intent) && intent.GetOrder().GetDate() == "" {
			intent.Order = changed(intent.GetOrder(), func(o *pb.Order) { o.Date = slices.Max(days) })
		}
	}
	return true
}

// AfterUpgrade has an inquiry's transfers weighed on the second tier too. It reports false unless the customer is on the first, and free to send.
func AfterUpgrade(inq *pb.Inquiry, ev *pb.Evidence) bool {
	tiers := ev.GetRulebook().GetTiers()
	if len(tiers) < 2 || ev.GetSnapshot().GetTier() != tiers[0].GetId() || ev.GetSnapshot().GetAccount().GetRestricted() || len(inq.GetIntents()) != 1 {
		return false
	}
	inq.Intents[0].Tiers = []string{tiers[1].GetId()}
	return true
}

// OnTierSupposed quotes an intent's order on the one other tier that it names. It is nil when there is no such tier.
func OnTierSupposed(intent *pb.Intent, ev *pb.Evidence) *pb.Quote {
	snapshot, tiers := ev.GetSnapshot(), intent.GetTiers()
	if len(tiers) != 1 || snapshot == nil || tiers[0] == snapshot.GetTier() || intent.GetOrder().GetAmount() == nil {
		return nil
	}
	ev = evidence.Copy(ev)
	ev.Snapshot = &pb.Snapshot{
		Tier: tiers[0], Account: snapshot.GetAccount(), OtherAccounts: snapshot.GetOtherAccounts(), Payees: snapshot.GetPayees(), Transfers: snapshot.GetTransfers(),
	}
	return begin(ev).Quote(intent.GetOrder())
}
