package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
)

// feesPaid gives the fees of an intent's transfers, or says that there were none.
func (a *answer) feesPaid(intent *pb.Intent) {
	if len(a.transfers(intent)) == 0 {
		if slices.ContainsFunc(a.ev.GetSnapshot().GetTransfers(), func(t *pb.Transfer) bool { return t.GetFee().GetCents() > 0 }) {
			a.remark("fees_none_on_those")
		} else {
			a.say("fees_none", nil, evidence.AccountID)
		}
		return
	}
	a.feesCharged(intent)
	if intent.GetFollows() && len(decide.Planned(decide.Recent(a.turns))) > 0 {
		a.remark("before_planned").required = true
	}
}

// mayAskWhatWasPaid reports whether a question on fees, with no sum to price, is for a total or follows one on what has been sent.
func (a *answer) mayAskWhatWasPaid(intent *pb.Intent) bool {
	ofUse := intent.GetFollows() && slices.ContainsFunc(decide.InHand(intent, decide.Recent(a.turns), false), func(asked *pb.Intent) bool {
		return asked.GetTopic() == pb.Topic_TOPIC_LIMITS && asks(asked, pb.Aspect_ASPECT_USED)
	})
	total := asks(intent, pb.Aspect_ASPECT_TOTAL) && intent.GetAssumed() == pb.Detail_DETAIL_PAYEE // The reader looked for past transfers.
	return (total || ofUse) && intent.GetOrder().GetAmount() == nil && len(intent.GetTiers()) == 0 && a.ev.GetSnapshot() != nil
}

// feesPaidOn gives the fees that the customer's transfers on an intent's rails were charged.
func (a *answer) feesPaidOn(intent *pb.Intent) {
	paid, rails := &pb.Intent{}, a.rails(intent.GetOrder())
	for _, t := range a.ev.GetSnapshot().GetTransfers() {
		if t.GetFee().GetCents() > 0 && slices.Contains(rails, evidence.Rail(a.book, t.GetRail())) {
			paid.Transfers = append(paid.Transfers, t.GetReference())
		}
	}
	if len(paid.GetTransfers()) == lists.Count(a.ev.GetSnapshot().GetTransfers(), movesMoney) && intent.GetFollows() {
		paid.Aspects = intent.GetAspects() // The checks can confirm a total with fees only of them all.
	}
	if len(paid.GetTransfers()) > 0 {
		a.feesCharged(paid)
	}
}

// feesInAll adds up the fees of several transfers.
func (a *answer) feesInAll(transfers []*pb.Transfer) {
	var total int64
	for _, t := range transfers {
		total += t.GetFee().GetCents()
	}
	if len(transfers) > 1 && total > 0 {
		a.say("fees_total", values{"total": money.Format(money.New(total, a.book.GetCurrency()))}, evidence.AccountID)
	}
}

// feesCharged gives the fees of transfers that were made. A total may be meant with the amounts or without, so it gives both.
func (a *answer) feesCharged(intent *pb.Intent) {
	a.feesInAll(a.transfers(intent))
	if asks(intent, pb.Aspect_ASPECT_TOTAL) {
		defer a.sumWithFees(a.transfers(intent))
		if a.said("fees_total") {
			a.inReview(intent)
			return
		}
	}
	found := a.found(intent, maxListed)
	if len(found) == 1 {
		a.unmatched(intent)
	}
	for _, transfer := range found {
		a.feeCharged(transfer)
		if len(found) <= maxExplained { // A reference alone would not tell the customer what the fee was for.
			a.extras(func() { a.transfer(transfer) })
		}
		if len(found) == 1 && transfer.GetFee().GetCents() > 0 && (intent.GetFollows() || a.asksWhy(intent)) {
			a.extras(func() { a.feeBehind(transfer) })
		}
		if transfer.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW {
			a.discloseReview()
		}
	}
}

func (a *answer) feeCharged(t *pb.Transfer) {
	key := "transfer_fee"
	if t.GetFee().GetCents() == 0 {
		key = "transfer_no_fee"
	}
	a.say(key, values{"reference": code(t.GetReference()), "fee": money.Format(t.GetFee())}, evidence.TransferID(t.GetReference()))
}

// feeBehind gives the rule by which a transfer was charged, and the way that would cost less.
func (a *answer) feeBehind(t *pb.Transfer) {
	rail := evidence.Rail(a.book, t.GetRail())
	if rail == nil || t.GetIncoming() {
		return
	}
	a.railFee(rail, a.ownTier(), nil)
	alike := &pb.Order{Rails: decide.RailsTo(a.book, nil, rail.GetReach() == pb.Reach_REACH_INTERNATIONAL)}
	if best := decide.Best(decide.WhatIf(a.ev, alike)); best.GetFee() != nil && best.GetFee().GetCents() == 0 {
		a.railFee(evidence.Rail(a.book, best.GetRail()), a.ownTier(), nil)
	}
}

// sumWithFees gives all that some transfers took from the account, if each of them went out.
func (a *answer) sumWithFees(transfers []*pb.Transfer) {
	var cents int64
	var cites []string
	for _, t := range transfers {
		if !movesMoney(t) || t.GetIncoming() || len(transfers) > maxListed {
			return
		}
		cents += t.GetAmount().GetCents() + t.GetFee().GetCents()
		cites = append(cites, evidence.TransferID(t.GetReference()))
	}
	if len(cites) > 0 && a.book != nil {
		a.say("transfer_total_with_fees", values{"total": money.Format(money.New(cents, a.book.GetCurrency()))}, cites...)
	}
}
