package composer

import (
	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

// feesPaid gives the fees of an intent's transfers, or says that there were none.
func (a *answer) feesPaid(intent *pb.Intent) {
	if len(a.transfers(intent)) == 0 {
		a.say("fees_none", nil, evidence.AccountID)
		return
	}
	a.feesCharged(intent)
}

// feesInAll adds up the fees of several transfers. The checks can confirm the sum of all fees, and no other.
func (a *answer) feesInAll(transfers []*pb.Transfer) {
	sum := func(transfers []*pb.Transfer) (cents int64) {
		for _, t := range transfers {
			cents += t.GetFee().GetCents()
		}
		return cents
	}
	if total := sum(transfers); len(transfers) > 1 && total > 0 && total == sum(a.ev.GetSnapshot().GetTransfers()) {
		a.say("fees_total", values{"total": money.Format(money.New(total, a.book.GetCurrency()))}, evidence.AccountID)
	}
}

func (a *answer) feesCharged(intent *pb.Intent) {
	if asks(intent, pb.Aspect_ASPECT_TOTAL) && (!mentionsFee(intent.GetText()) || mentions(intent.GetText(), "with", "including", "plus")) {
		a.sumWithFees(a.transfers(intent))
	}
	a.feesInAll(a.transfers(intent))
	if a.said("transfer_total_with_fees") && a.said("fees_total") {
		a.inReview(intent)
		return
	}
	found := a.found(intent, maxListed)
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
