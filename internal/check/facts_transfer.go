package check

import (
	"cmp"
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// akin gives what a status is easily taken for.
var akin = map[pb.TransferStatus]pb.TransferStatus{
	pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW: pb.TransferStatus_TRANSFER_STATUS_PENDING,
	pb.TransferStatus_TRANSFER_STATUS_RETURNED:  pb.TransferStatus_TRANSFER_STATUS_DECLINED,
}

// transfers lists those that a subject names, or all if it names none.
func (k *checker) transfers(s *pb.Subject) []*pb.Transfer {
	return lists.Where(k.snapshot.GetTransfers(), func(t *pb.Transfer) bool {
		return len(s.GetTransfers()) == 0 || slices.Contains(s.GetTransfers(), t.GetReference())
	})
}

// ofTransfers gathers a measure of each transfer of a subject.
func ofTransfers(measure pb.Measure) func(*checker, *pb.Subject) []fact {
	return func(k *checker, s *pb.Subject) []fact {
		return lists.Gather(k.transfers(s), func(t *pb.Transfer) []fact {
			return from(evidence.TransferID(t.GetReference()), k.ofTransfer(measure, t, s))
		})
	}
}

func (k *checker) ofTransfer(measure pb.Measure, t *pb.Transfer, s *pb.Subject) []fact {
	switch measure {
	case pb.Measure_MEASURE_SENT_AMOUNT:
		return []fact{{kind: stated.Amount, number: t.GetAmount().GetCents(), text: t.GetAmount().GetCurrency()}}
	case pb.Measure_MEASURE_FEE_CHARGED:
		return []fact{k.amount(t.GetFee().GetCents(), "")}
	case pb.Measure_MEASURE_SENT_ON:
		return []fact{{kind: stated.Date, number: calendar.DayNumber(t.GetCreatedAt().AsTime().In(k.now.Location()))}}
	case pb.Measure_MEASURE_RETURNED_ON:
		return k.onDay(t.GetReturnedOn(), "")
	case pb.Measure_MEASURE_DUE_ON:
		return k.onDay(t.GetDueOn(), "")
	case pb.Measure_MEASURE_SENT_BY:
		return []fact{{holds: slices.Contains(s.GetRails(), t.GetRail()), says: evidence.Rail(k.book, t.GetRail()).GetName()}}
	case pb.Measure_MEASURE_SENT_TO:
		return []fact{named(t.GetCounterparty(), "")}
	case pb.Measure_MEASURE_OUTGOING:
		return either(!t.GetIncoming(), "it went to "+t.GetCounterparty(), "it came from "+t.GetCounterparty(), "")
	case pb.Measure_MEASURE_STATUS:
		says := wordsOf(t.GetStatus(), "TRANSFER_STATUS_")
		return []fact{named(t.GetStatus().String(), "").saying(says), named(akin[t.GetStatus()].String(), "").saying(says).looseIf(true)}
	}
	reason := named(t.GetReason().String(), "").saying(cmp.Or(t.GetReasonText(), wordsOf(t.GetReason(), "REASON_")))
	switch t.GetReason() {
	case pb.Reason_REASON_UNSPECIFIED:
		return nil
	case pb.Reason_REASON_RETURNED, pb.Reason_REASON_OTHER:
		return []fact{reason.looseIf(true), named(t.GetReasonText(), ""), named(t.GetReturnCode(), "")}
	}
	return []fact{reason}
}

func (k *checker) references(*pb.Subject) []fact {
	typed := lists.Map(k.req.GetInquiry().GetIntents(), func(intent *pb.Intent) fact { return named(intent.GetReference(), evidence.QuestionID).looseIf(true) })
	held := lists.Map(k.snapshot.GetTransfers(), func(t *pb.Transfer) fact { return named(t.GetReference(), evidence.TransferID(t.GetReference())) })
	return append(append(typed, held...), none("no such transfer", evidence.AccountID))
}

// totals gives the amounts, the fees and the number of the transfers that a total may be of: those to the same payee
// as the subject's, the subject's own, and all that were sent this month.
func (k *checker) totals(s *pb.Subject) []fact {
	meant, all := k.transfers(s), lists.Where(k.snapshot.GetTransfers(), quote.Counts)
	samePayee := lists.Where(all, func(t *pb.Transfer) bool {
		return len(s.GetTransfers()) > 0 && len(meant) > 0 && t.GetCounterparty() == meant[0].GetCounterparty()
	})
	month := time.Date(k.now.Year(), k.now.Month(), 1, 0, 0, 0, 0, k.now.Location())
	thisMonth := lists.Where(all, func(t *pb.Transfer) bool { return !t.GetCreatedAt().AsTime().Before(month) })
	facts := k.sumOfOperands()
	for i, group := range [...][]*pb.Transfer{samePayee, meant, thisMonth} {
		var amounts, fees int64
		for _, t := range group {
			amounts, fees = amounts+t.GetAmount().GetCents(), fees+t.GetFee().GetCents()
		}
		tooWide := i == 2 && s.GetPayee() != "" && len(s.GetTransfers()) > 0
		for _, cents := range [...]int64{amounts, amounts + fees, fees} {
			lacksFees := s.GetItem() == pb.Measure_MEASURE_FEE.String() && cents != amounts+fees
			facts = append(facts, k.amount(cents, evidence.AccountID).looseIf(tooWide && cents != fees || group == nil || lacksFees))
		}
		facts = append(facts, count(len(group), evidence.AccountID).looseIf(tooWide || group == nil))
	}
	return facts
}
