package composer

import (
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
)

// maxExplained bounds the transfers whose status one answer gives.
const maxExplained = 3

// transfers returns the transfers that an intent is about. Money coming in is never answered with money that went out.
func (a *answer) transfers(intent *pb.Intent) []*pb.Transfer {
	var transfers []*pb.Transfer
	for _, reference := range intent.GetTransfers() {
		transfer := evidence.Transfer(a.ev.GetSnapshot(), reference)
		if transfer != nil && (transfer.GetIncoming() || !intent.GetIncoming()) {
			transfers = append(transfers, transfer)
		}
	}
	return transfers
}

// found returns the first few transfers of an intent, and says so when there is none.
func (a *answer) found(intent *pb.Intent, most int) []*pb.Transfer {
	transfers := a.transfers(intent)
	if len(transfers) == 0 {
		key := "transfer_not_found"
		if intent.GetIncoming() {
			key = "incoming_not_found"
		}
		a.say(key, nil, evidence.AccountID)
		a.offer = true
	}
	return transfers[:min(len(transfers), most)]
}

func (a *answer) status(intent *pb.Intent) {
	transfers := a.found(intent, maxListed)
	a.unmatched(intent)
	for i, transfer := range transfers {
		a.transfer(transfer).extraUnless(i < maxExplained)
		a.offer = a.offer || asks(intent, pb.Aspect_ASPECT_UNARRIVED) && a.shouldHaveArrived(transfer)
		if asks(intent, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_TOTAL) {
			a.feeCharged(transfer)
		}
	}
	if len(transfers) == 1 && !transfers[0].GetIncoming() && !asks(intent, pb.Aspect_ASPECT_FEE) {
		a.nextStep(intent, transfers[0])
		a.dueInTime(intent, transfers[0])
	}
}

// dueInTime says whether a pending transfer is due by the one day that the message names. On that very day it may be too late: "before Thursday".
func (a *answer) dueInTime(intent *pb.Intent, t *pb.Transfer) {
	days := decide.DaysNamed(a.inq, a.ev)
	if len(days) == 1 && days[0] != t.GetDueOn() && (days[0] > a.dayOf(nil) || asks(intent, pb.Aspect_ASPECT_ARRIVAL)) && t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_PENDING && t.GetDueOn() >= a.dayOf(nil) {
		a.remark(either(t.GetDueOn() < days[0], "due_by_then", "not_due_by_then"))
	}
}

// unmatched keeps transfers from passing for those to a payee or a place that none of them is known to have gone to.
func (a *answer) unmatched(intent *pb.Intent) {
	if found := len(a.transfers(intent)); found > 0 && intent.GetAssumed() == pb.Detail_DETAIL_PAYEE {
		a.remark(either(found == 1, "payee_unmatched", "payee_unmatched_list")).required = true
	}
}

func (a *answer) shouldHaveArrived(t *pb.Transfer) bool {
	overdue := t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_PENDING && t.GetDueOn() != "" && t.GetDueOn() < a.dayOf(nil)
	return overdue || t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED
}

func (a *answer) history(intent *pb.Intent) {
	if len(a.ev.GetSnapshot().GetTransfers()) == 0 && !intent.GetIncoming() {
		a.say("no_transfers", nil, evidence.AccountID)
		return
	}
	if len(a.transfers(intent)) == 0 && !intent.GetIncoming() && intent.GetReference() == "" {
		a.remark("none_like_that")
		return
	}
	transfers := a.found(intent, maxListed)
	a.unmatched(intent)
	if largest := asks(intent, pb.Aspect_ASPECT_LARGEST); largest != asks(intent, pb.Aspect_ASPECT_MINIMUM) && len(transfers) == 1 && movesMoney(transfers[0]) && !intent.GetIncoming() {
		a.remark(either(largest, "transfer_largest", "transfer_smallest"))
	} else if asks(intent, pb.Aspect_ASPECT_TOTAL, pb.Aspect_ASPECT_USED) {
		a.sum(a.transfers(intent))
		if asks(intent, pb.Aspect_ASPECT_FEE) {
			a.sumWithFees(a.transfers(intent))
		}
		if moved := lists.Where(a.transfers(intent), movesMoney); len(moved) < len(a.transfers(intent)) && !intent.GetIncoming() {
			a.remark(either(len(moved) == 0, "none_went_out", "only_what_went_out"))
		}
	}
	for i, transfer := range transfers {
		a.transfer(transfer).extraUnless(i < maxExplained)
		if asks(intent, pb.Aspect_ASPECT_FEE) {
			a.feeCharged(transfer)
		}
	}
	if len(transfers) < len(a.transfers(intent)) {
		a.say("transfers_more", nil, evidence.AccountID)
	} else if len(transfers) > 1 && intent.GetFollows() && len(lists.Where(transfers, movesMoney)) == len(transfers) {
		a.extras(func() { a.sum(transfers) }) // A total is what a follow-up on several is most often after.
	}
}

// sum adds up the transfers whose money moved or is moving. So that the sum can be checked, it is
// either all that went to one payee or shows its work.
func (a *answer) sum(transfers []*pb.Transfer) {
	moved := slices.DeleteFunc(slices.Clone(transfers), func(t *pb.Transfer) bool {
		return !movesMoney(t) || t.GetIncoming() != transfers[0].GetIncoming()
	})
	if len(moved) == 0 {
		return
	}
	var amounts, cites []string
	total := &pb.Money{}
	for _, transfer := range moved {
		amounts = append(amounts, money.Format(transfer.GetAmount()))
		cites = append(cites, evidence.TransferID(transfer.GetReference()))
		total = money.New(total.GetCents()+transfer.GetAmount().GetCents(), transfer.GetAmount().GetCurrency())
	}
	payee := moved[0].GetCounterparty()
	toPayee := slices.DeleteFunc(slices.Clone(a.ev.GetSnapshot().GetTransfers()), func(t *pb.Transfer) bool { return t.GetCounterparty() != payee })
	settled := !slices.ContainsFunc(moved, func(t *pb.Transfer) bool {
		return t.GetIncoming() || t.GetCounterparty() != payee || t.GetStatus() != pb.TransferStatus_TRANSFER_STATUS_COMPLETED
	})
	switch {
	case settled && len(toPayee) == len(moved) && plain(payee) != "":
		a.say("transfer_total_to", values{"payee": plain(payee), "total": money.Format(total)}, cites...)
	case len(moved) > 1 && len(moved) <= maxListed:
		a.say("transfer_total", values{"amounts": list(amounts, "and"), "total": money.Format(total)}, cites...)
	}
}

func movesMoney(t *pb.Transfer) bool {
	status := t.GetStatus()
	return status == pb.TransferStatus_TRANSFER_STATUS_COMPLETED || status == pb.TransferStatus_TRANSFER_STATUS_PENDING ||
		status == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW
}

func (a *answer) eachTransfer(transfers []*pb.Transfer) {
	for _, t := range transfers {
		a.transfer(t)
	}
}

// neverLeft says of a declined transfer what its customer most wants to know.
func (a *answer) neverLeft(t *pb.Transfer) {
	if t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_DECLINED && !t.GetIncoming() {
		a.remark("never_left").extra = true
	}
}

// transfer says what became of a transfer, and why.
func (a *answer) transfer(t *pb.Transfer) *line {
	v := values{"transfer": a.describe(t)}
	var key string
	switch t.GetStatus() {
	case pb.TransferStatus_TRANSFER_STATUS_COMPLETED:
		key = "transfer_completed"
	case pb.TransferStatus_TRANSFER_STATUS_DECLINED:
		key, v["why"] = "transfer_declined", a.because(t)
		if v["why"] == "" {
			v["reason"] = label(t.GetReasonText())
		}
	case pb.TransferStatus_TRANSFER_STATUS_RETURNED:
		key, v["returned"], v["code"], v["why"] = "transfer_returned", a.date(t.GetReturnedOn()), code(t.GetReturnCode()), label(t.GetReasonText())
	case pb.TransferStatus_TRANSFER_STATUS_CANCELLED:
		key = "transfer_cancelled"
	case pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW:
		key = "transfer_in_review"
	default:
		key, v["due"] = "transfer_pending", a.date(t.GetDueOn())
	}
	l := a.say(key, v, evidence.TransferID(t.GetReference()))
	if t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW {
		a.discloseUnlessMade(pb.Situation_SITUATION_COMPLIANCE_REVIEW, l)
	}
	return l
}

// describe names a transfer as its customer would know it.
func (a *answer) describe(t *pb.Transfer) string {
	v := values{"amount": money.Format(t.GetAmount()), "reference": code(t.GetReference())}
	if v["rail"] = evidence.Rail(a.book, t.GetRail()).GetName(); v["rail"] == "" {
		v["rail"] = a.phrase("any_rail", nil)
	}
	// Without the policy the bank's time zone is unknown, and so is the day.
	if a.book != nil {
		v["date"] = a.date(t.GetCreatedAt().AsTime().In(a.now.Location()).Format(time.DateOnly))
	}
	if t.GetIncoming() {
		v["payer"] = plain(t.GetCounterparty())
		return a.phrase("transfer_in", v)
	}
	v["payee"] = plain(t.GetCounterparty())
	return a.phrase("transfer_out", v)
}

var reasonKeys = map[pb.Reason]string{
	pb.Reason_REASON_EMBARGO:                "because_sanctions",
	pb.Reason_REASON_ACCOUNT_RESTRICTED:     "because_restricted",
	pb.Reason_REASON_DESTINATION_NOT_SERVED: "because_not_served",
	pb.Reason_REASON_ACCOUNT_AGE:            "because_account_age",
	pb.Reason_REASON_DESTINATION_LIMIT:      "because_destination_limit",
	pb.Reason_REASON_BELOW_MINIMUM:          "because_below_minimum",
	pb.Reason_REASON_TRANSFER_LIMIT:         "because_transfer_limit",
	pb.Reason_REASON_DAILY_LIMIT:            "because_daily_limit",
	pb.Reason_REASON_MONTHLY_LIMIT:          "because_monthly_limit",
	pb.Reason_REASON_ROLLING_LIMIT:          "because_rolling_limit",
	pb.Reason_REASON_COUNT_LIMIT:            "because_count_limit",
	pb.Reason_REASON_INSUFFICIENT_FUNDS:     "because_funds",
}

// because gives the reason for a declined transfer, where a template has it.
func (a *answer) because(t *pb.Transfer) string {
	if key, ok := reasonKeys[t.GetReason()]; ok {
		return a.phrase(key, nil)
	}
	if rail := evidence.Rail(a.book, t.GetRail()); t.GetReason() == pb.Reason_REASON_TIER && !mayUse(rail, a.ownTier()) {
		return a.phrase("because_tier", values{"tier": evidence.Tier(a.book, a.ownTier()).GetName(), "rail": rail.GetName()})
	}
	return ""
}

var limitWindows = map[pb.Reason]pb.Window{
	pb.Reason_REASON_DAILY_LIMIT:   pb.Window_WINDOW_DAY,
	pb.Reason_REASON_MONTHLY_LIMIT: pb.Window_WINDOW_MONTH,
	pb.Reason_REASON_ROLLING_LIMIT: pb.Window_WINDOW_ROLLING,
}

// nextStep says what the customer can expect or do about a transfer that did not go through.
func (a *answer) nextStep(intent *pb.Intent, t *pb.Transfer) {
	rail := evidence.Rail(a.book, t.GetRail())
	a.neverLeft(t)
	switch {
	case t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW:
		a.remark("review_time").extraUnless(asks(intent, pb.Aspect_ASPECT_ARRIVAL))
		a.say("send_review", nil)
		a.offer = true
	case t.GetReason() == pb.Reason_REASON_ACCOUNT_RESTRICTED && a.ev.GetSnapshot().GetAccount().GetRestricted():
		a.restriction()
	case rail == nil:
	case t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_RETURNED:
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_RETURN_TIME, []*pb.Rail{rail}) })
		if decide.ReturnIsBack(a.ev, t) {
			a.remark("return_is_back").extra = true
		}
		a.remark("after_return").extra = true
	case t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED && a.cameShort(t, rail):
		a.otherBanksFees(rail)
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_EXCHANGE_MARGIN, []*pb.Rail{rail}) })
	case asks(intent, pb.Aspect_ASPECT_UNARRIVED) && a.shouldHaveArrived(t):
		a.arrival(rail)
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_TRACE_FEE, []*pb.Rail{rail}) })
		a.remark("do_not_resend").extra = true
	case t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED && asks(intent, pb.Aspect_ASPECT_ARRIVAL),
		t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_PENDING && t.GetDueOn() == "":
		a.arrival(rail)
	case t.GetStatus() != pb.TransferStatus_TRANSFER_STATUS_DECLINED:
	case t.GetReason() == pb.Reason_REASON_INSUFFICIENT_FUNDS:
		a.extras(a.available)
		a.extras(a.eachHold)
	case t.GetReason() == pb.Reason_REASON_TIER && !mayUse(rail, a.ownTier()):
		a.extras(func() { a.howToReach(rail.GetTiers()[:1]) })
	case limitWindows[t.GetReason()] != pb.Window_WINDOW_UNSPECIFIED:
		if limit, _ := a.tightest(rail, limitWindows[t.GetReason()]); limit != nil {
			a.extras(func() { a.ownLimit(&pb.Intent{}, limit) })
		}
		a.remark("after_decline").extra = true
	}
}
