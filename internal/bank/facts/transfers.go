package facts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

func (s *Sheet) tellTransfers() {
	if s.ev.GetSnapshot() == nil {
		return
	}
	all := s.ev.GetSnapshot().GetTransfers()
	told := trimmed(all, mostTransfers, func(t *pb.Transfer) bool {
		asked := func(intent *pb.Intent) bool { return slices.Contains(intent.GetTransfers(), t.GetReference()) }
		return slices.ContainsFunc(s.inquiry.GetIntents(), asked) || s.inView.Has(t.GetReference()) || s.names(t.GetCounterparty())
	})
	extent := fmt.Sprintf("All recent transfers (%d) follow, newest first.", len(all))
	if len(told) < len(all) {
		extent = fmt.Sprintf("Recent transfers (%d), newest first. Only %d are shown, so no total follows from them.", len(all), len(told))
	}
	s.tell("history", evidence.AccountID, extent,
		Value{Role: "The number of recent transfers", State: strconv.Itoa(len(all)), Contrary: strconv.Itoa(len(all) + 3)})
	for _, transfer := range told {
		s.tellTransfer(transfer)
	}
}

func (s *Sheet) tellTransfer(t *pb.Transfer) {
	what := money.Format(t.GetAmount()) + " " + s.railName(t.GetRail()) + optional(" to ", label(t.GetCounterparty()), "")
	if t.GetIncoming() {
		what = money.Format(t.GetAmount()) + " incoming " + s.railName(t.GetRail()) + optional(" from ", label(t.GetCounterparty()), "")
	}
	if t.GetCountry() != s.book.GetHomeCountry() {
		what += optional(" in ", placeName(&pb.Place{Country: t.GetCountry()}), "")
	}
	if t.GetCreatedAt() != nil {
		what += ", made " + s.dateOf(t.GetCreatedAt().AsTime())
	}
	account := ""
	for _, other := range s.ev.GetSnapshot().GetOtherAccounts() {
		if other.GetId() == t.GetAccountId() {
			account = "on the account" + s.accountName(other)
		}
	}
	charged := fee(money.New(t.GetFee().GetCents(), t.GetAmount().GetCurrency()))

	name := "Transfer " + Clean(t.GetReference())
	values := []Value{amount("The amount of t"+name[1:], t.GetAmount())}
	switch t.GetStatus() {
	case pb.TransferStatus_TRANSFER_STATUS_COMPLETED:
		values = append(values, Value{Role: name, State: "completed", Contrary: "declined"})
	case pb.TransferStatus_TRANSFER_STATUS_DECLINED, pb.TransferStatus_TRANSFER_STATUS_PENDING:
		values = append(values, Value{Role: name, State: EnumWords(t.GetStatus(), "TRANSFER_STATUS_"), Contrary: "completed"})
	}
	s.add(Fact{
		ID: t.GetReference(), Source: evidence.TransferID(t.GetReference()), Statement: clauses(what, account, charged, s.outcome(t)),
		Values: values, InReview: t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW,
	})
}

// reasons says why a transfer was stopped.
var reasons = map[pb.Reason]string{
	pb.Reason_REASON_EMBARGO:                "sanctions bar the destination",
	pb.Reason_REASON_ACCOUNT_RESTRICTED:     "the account is restricted",
	pb.Reason_REASON_DESTINATION_NOT_SERVED: "the bank does not serve the destination",
	pb.Reason_REASON_TIER:                   "the customer's tier cannot send this way",
	pb.Reason_REASON_RAIL_REACH:             "this way does not reach the destination",
	pb.Reason_REASON_ACCOUNT_AGE:            "the account is too new to send this way",
	pb.Reason_REASON_BELOW_MINIMUM:          "below the minimum",
	pb.Reason_REASON_TRANSFER_LIMIT:         "over the per-transfer limit",
	pb.Reason_REASON_DESTINATION_LIMIT:      "over the destination's per-transfer limit",
	pb.Reason_REASON_DAILY_LIMIT:            "over the daily limit",
	pb.Reason_REASON_MONTHLY_LIMIT:          "over the monthly limit",
	pb.Reason_REASON_ROLLING_LIMIT:          "over the rolling limit",
	pb.Reason_REASON_COUNT_LIMIT:            "over the limit on the number of transfers",
	pb.Reason_REASON_INSUFFICIENT_FUNDS:     "not enough available balance",
	// A model that is never told why cannot say that a payee is listed.
	pb.Reason_REASON_POSSIBLE_MATCH: "a compliance review applies",
	pb.Reason_REASON_NOT_SCREENED:   "sanctions screening cannot be completed right now",
}

func (s *Sheet) outcome(t *pb.Transfer) string {
	why := optional(": ", cmp.Or(reasons[t.GetReason()], label(t.GetReasonText())), "")
	switch t.GetStatus() {
	case pb.TransferStatus_TRANSFER_STATUS_PENDING:
		return "pending" + optional(", due by ", s.date(t.GetDueOn()), "")
	case pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW:
		return "pending in compliance (sanctions) review, outcome and duration unknown" // The source's words may name a list.
	case pb.TransferStatus_TRANSFER_STATUS_RETURNED:
		return "returned by the receiving bank" + optional(" ", s.date(t.GetReturnedOn()), "") + optional(", code ", Clean(t.GetReturnCode()), "") + why
	case pb.TransferStatus_TRANSFER_STATUS_DECLINED:
		return "declined" + why
	case pb.TransferStatus_TRANSFER_STATUS_UNSPECIFIED:
		return "status unknown"
	}
	return EnumWords(t.GetStatus(), "TRANSFER_STATUS_")
}
