package decide

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// keepAssumption keeps a follow-up on the fee or the time of a transfer at home, when the last answer took it to stay there.
func keepAssumption(intent *pb.Intent, turns []*pb.Turn, book *pb.Rulebook) {
	order, topic := intent.GetOrder(), intent.GetTopic()
	if len(turns) == 0 || !intent.GetFollows() || order.GetPlace() != nil || intent.GetUnplaced() || len(order.GetRails()) < 2 ||
		topic != pb.Topic_TOPIC_FEES && topic != pb.Topic_TOPIC_TIMING {
		return
	}
	assumed := func(before *pb.Intent) bool {
		return asksToSend(before) && isWhole(before) && before.GetOrder().GetPlace() == nil && !before.GetUnplaced()
	}
	if home := RailsTo(book, order.GetRails(), false); len(home) > 0 && slices.ContainsFunc(turns[len(turns)-1].GetInquiry().GetIntents(), assumed) {
		order.Rails = home
	}
}

// keepUrgency has a follow-up that asks for a cheaper way take the day that it names as the deadline, where the transfer in hand had to hurry.
func keepUrgency(inq *pb.Inquiry, intent *pb.Intent, turns []*pb.Turn, ev *pb.Evidence) {
	if !getsYesOrNo(intent) || !intent.GetFollows() || !Asks(intent, pb.Aspect_ASPECT_CHEAPEST) || len(inq.GetIntents()) > 1 {
		return
	}
	days := DaysNamed(inq, ev)
	if len(days) != 1 {
		return
	}
	before, _ := LastAsked(Recent(turns))
	stillToday := days[0] == DayOf(ev, nil) && Asks(before, pb.Aspect_ASPECT_FASTEST) && intent.GetArriveBy() == ""
	if stillToday || intent.GetArriveBy() != "" && days[0] > intent.GetArriveBy() && days[0] == intent.GetOrder().GetDate() {
		intent.Order.Date, intent.ArriveBy = before.GetOrder().GetDate(), days[0]
	}
}

// cancelsWhatWasSent keeps "cancel it and send it another way" on the transfer that is under way, whose sum and payee the question has taken.
func cancelsWhatWasSent(intent *pb.Intent, turns []*pb.Turn, ev *pb.Evidence) {
	if intent.GetTopic() == pb.Topic_TOPIC_CANCELLING && len(intent.GetTransfers()) == 0 && len(Planned(Recent(turns))) == 0 {
		if made := AlreadyUnderWay(ev.GetSnapshot(), intent.GetOrder()); made != nil {
			intent.Transfers = []string{made.GetReference()}
		}
	}
}

// pricesWhatIsPlanned takes the fee of a payment to someone whom no past transfer is known to have gone to for that of the one that is planned.
func pricesWhatIsPlanned(intent *pb.Intent, turns []*pb.Turn) {
	if intent.GetTopic() != pb.Topic_TOPIC_FEES || intent.GetAssumed() != pb.Detail_DETAIL_PAYEE || !intent.GetFollows() {
		return
	}
	if planned := LastPlanned(Recent(turns)); len(planned) == 1 {
		intent.Transfers, intent.Assumed, intent.Aspects = nil, pb.Detail_DETAIL_UNSPECIFIED, without(intent.Aspects, pb.Aspect_ASPECT_USED)
		intent.Order = changed(planned[0].GetOrder(), func(o *pb.Order) { o.Payee = "" }) // It has not been screened for this answer.
	}
}
