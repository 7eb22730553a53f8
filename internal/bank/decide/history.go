package decide

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Payees returns the saved payees, and then the others whom the customer has paid.
func Payees(snapshot *pb.Snapshot) []*pb.Payee {
	payees := slices.Clone(snapshot.GetPayees())
	for _, made := range snapshot.GetTransfers() {
		if !made.GetIncoming() && !slices.ContainsFunc(payees, func(p *pb.Payee) bool { return p.GetName() == made.GetCounterparty() }) {
			payees = append(payees, &pb.Payee{Name: made.GetCounterparty(), Country: made.GetCountry()})
		}
	}
	return payees
}

// UnderWay reports whether a transfer has been made and has not yet come to an end.
func UnderWay(t *pb.Transfer) bool {
	return t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_PENDING || t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW
}

// Ago returns how many calendar weeks, which start on Monday, and how many calendar months before now a transfer was made.
func Ago(t *pb.Transfer, now time.Time) (weeks, months int) {
	const week, year = 7, 12
	made := t.GetCreatedAt().AsTime().In(now.Location())
	monday := func(day time.Time) int { return int(calendar.DayNumber(day)) - (int(day.Weekday())+week-1)%week }
	return (monday(now) - monday(made)) / week, (now.Year()-made.Year())*year + int(now.Month()-made.Month())
}

// Repeated returns a transfer that was made as an order to send it again.
func Repeated(t *pb.Transfer) *pb.Order {
	return &pb.Order{Amount: t.GetAmount(), Rails: []string{t.GetRail()}, Payee: t.GetCounterparty(), Place: PlaceIn(t.GetCountry())}
}

// LastRail returns the rail by which a payee was last paid, if they were.
func LastRail(snapshot *pb.Snapshot, payee string) []string {
	for _, made := range snapshot.GetTransfers() {
		if payee != "" && made.GetCounterparty() == payee && !made.GetIncoming() {
			return []string{made.GetRail()}
		}
	}
	return nil
}

// keepExtreme narrows a question about the largest or the smallest of some transfers to that one, among those that were not turned back.
func keepExtreme(intent *pb.Intent, snapshot *pb.Snapshot) {
	largest := Asks(intent, pb.Aspect_ASPECT_LARGEST)
	if intent.GetTopic() != pb.Topic_TOPIC_HISTORY || largest == Asks(intent, pb.Aspect_ASPECT_MINIMUM) {
		return
	}
	var best *pb.Transfer
	for _, reference := range intent.GetTransfers() {
		t := evidence.Transfer(snapshot, reference)
		went := t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED || UnderWay(t)
		more := t.GetAmount().GetCents() - best.GetAmount().GetCents()
		if went && (best == nil || more != 0 && more > 0 == largest) {
			best = t
		}
	}
	if best != nil {
		intent.Transfers = []string{best.GetReference()}
	}
}

// AlreadyUnderWay returns the transfer under way that pays an order's sum to its payee, or nil.
func AlreadyUnderWay(snapshot *pb.Snapshot, order *pb.Order) *pb.Transfer {
	return lists.Find(snapshot.GetTransfers(), func(t *pb.Transfer) bool {
		return UnderWay(t) && !t.GetIncoming() && order.GetPayee() != "" && t.GetCounterparty() == order.GetPayee() && proto.Equal(t.GetAmount(), order.GetAmount())
	})
}

// AnyUnderWay reports whether a transfer of a plan is AlreadyUnderWay.
func AnyUnderWay(ev *pb.Evidence, plan []*pb.Intent) bool {
	return slices.ContainsFunc(plan, func(planned *pb.Intent) bool { return AlreadyUnderWay(ev.GetSnapshot(), planned.GetOrder()) != nil })
}

// ReturnIsBack reports whether the time in which the policy gives back the money of a returned transfer has run out.
func ReturnIsBack(ev *pb.Evidence, t *pb.Transfer) bool {
	days, err := calendar.New(ev.GetRulebook())
	if err != nil {
		return false
	}
	returned, err := days.Day(t.GetReturnedOn())
	return err == nil && slices.ContainsFunc(evidence.Terms(ev.GetRulebook(), pb.TermKind_TERM_KIND_RETURN_TIME, ev.GetSnapshot().GetTier()), func(term *pb.Term) bool {
		return lists.Admits(term.GetRails(), t.GetRail()) && days.Date(days.Add(returned, term.GetPeriod())) < DayOf(ev, nil)
	})
}
