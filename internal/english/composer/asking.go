package composer

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

const (
	// maxAskBacks is how many times in a row a detail is asked for before a person is offered.
	maxAskBacks = 2
	// maxChoices bounds what is listed when asking which one is meant.
	maxChoices = 4
)

// notUnderstood says so, and asks again. The second miss in a row offers a person instead.
func (a *answer) notUnderstood() {
	a.does(pb.Disposition_DISPOSITION_NOT_UNDERSTOOD)
	switch understood := func(intent *pb.Intent) bool { return intent.GetTopic() != pb.Topic_TOPIC_UNSPECIFIED }; {
	case a.inq.GetMisses() > 1 || a.missedLast() || a.inq.GetFailedClarifications() >= maxAskBacks:
		a.remark("still_lost").required = true
		a.partial, a.offer = true, true
		return
	case a.inq.GetMove() == pb.Move_MOVE_DENIES:
		a.remark("misread")
	case slices.ContainsFunc(a.inq.GetIntents(), understood):
		a.remark("rest_not_understood").required = true
	default:
		a.remark("not_understood")
	}
	a.question = cmp.Or(a.question, &pb.Intent{Missing: pb.Detail_DETAIL_TOPIC})
}

// acknowledge answers a feeling or a fact that asks nothing. Beside a question it needs no word of its own.
func (a *answer) acknowledge() {
	if slices.ContainsFunc(a.inq.GetIntents(), func(intent *pb.Intent) bool { return hasSubstance(intent) && !decide.IsRemark(intent) }) {
		return
	}
	if len(a.lines) == 0 {
		a.remark("heard")
	}
	if len(a.turns) == 0 {
		a.question = &pb.Intent{Missing: pb.Detail_DETAIL_TOPIC}
		return
	}
	a.remark("ask_me_more")
	a.does(pb.Disposition_DISPOSITION_ASKED_BACK)
	a.offer = true
}

// ask notes a detail to ask back for, or gives up on it when that has failed too often.
func (a *answer) ask(intent *pb.Intent) {
	switch {
	case a.inq.GetFailedClarifications() >= maxAskBacks:
		a.leaveOpen("ask_no_more")
	// A request is read back only once it is whole.
	case a.question == nil, a.question.GetMissing() == pb.Detail_DETAIL_CONFIRMATION:
		a.question = intent
	}
}

func (a *answer) askBack(intent *pb.Intent) {
	switch intent.GetMissing() {
	case pb.Detail_DETAIL_CONFIRMATION:
		a.readBack()
	case pb.Detail_DETAIL_AMOUNT:
		a.askAmount(intent)
	case pb.Detail_DETAIL_DESTINATION:
		a.say(either(asks(intent, pb.Aspect_ASPECT_REGION), "ask_region", "ask_destination"), nil)
	case pb.Detail_DETAIL_DATE:
		a.say("ask_date", nil)
	case pb.Detail_DETAIL_RAIL:
		if asks(intent, pb.Aspect_ASPECT_UNKNOWN_WAY) {
			a.say("unknown_way", nil)
		}
		a.say("ask_rail", nil)
	case pb.Detail_DETAIL_TRANSFER:
		a.askWhichTransfer(intent)
	case pb.Detail_DETAIL_PAYEE:
		a.askPayee(intent)
	case pb.Detail_DETAIL_HOME_AMOUNT:
		a.say("ask_home_amount", values{"currency": a.currencyName()})
	case pb.Detail_DETAIL_COUNT:
		a.remark("ask_count")
	case pb.Detail_DETAIL_ACCOUNT:
		a.remark("ask_account")
	default:
		a.say("ask_topic", nil)
	}
}

// readBack says what the request was taken to be, and asks whether that is right.
func (a *answer) readBack() {
	if a.doubts(pb.DoubtKind_DOUBT_KIND_RISK) {
		a.remark("take_care").required = true
	} else {
		a.remark("checking").extra = true
	}
	var requests []string
	conjunction := "and"
	for _, intent := range a.inq.GetIntents() {
		if intent.GetMissing() != pb.Detail_DETAIL_CONFIRMATION {
			continue
		}
		count := intent.GetCount()
		if a.doubts(pb.DoubtKind_DOUBT_KIND_MULTIPLIER) {
			count = max(count, 1)
		} else if count == 1 {
			count = 0
		}
		requests = append(requests, a.request(intent.GetOrder(), count))
		conjunction = either(intent.GetAlternative(), "or", conjunction)
	}
	if len(requests) == 0 {
		l := a.say("ask_subject", values{"subject": a.subject()})
		a.readsBack(l)
		a.trust(l) // A subject is no request, and the checks would look for one in its words.
		return
	}
	a.readsBack(a.say(either(len(a.inq.GetEarlierOrders()) > 0, "read_back_further", "read_back"), values{"request": list(requests, conjunction)}))
}

// request describes an order. A count of zero goes unsaid.
func (a *answer) request(order *pb.Order, count int32) string {
	v := values{"amount": a.amountOf(order), "recipient": a.recipient(order)}
	if count > 0 && order.GetAmount() != nil {
		v["amount"] = a.transfersOf(int(count), order.GetAmount())
	}
	if rails := a.rails(order); len(order.GetRails()) > 0 && len(rails) == 1 {
		v["rail"] = rails[0].GetName()
	}
	if slices.ContainsFunc(a.inq.GetIntents(), func(intent *pb.Intent) bool { return !a.isToday(intent.GetOrder()) }) {
		v["day"] = a.day(a.dayOf(order))
	}
	return a.phrase("request", v)
}

func (a *answer) doubts(kind pb.DoubtKind) bool {
	return slices.ContainsFunc(a.inq.GetDoubts(), func(doubt *pb.Doubt) bool { return doubt.GetKind() == kind })
}

func (a *answer) readsBack(l *line) { l.cites, l.required = []string{evidence.QuestionID}, true }

func (a *answer) askAmount(intent *pb.Intent) {
	var amounts []string
	for _, amount := range intent.GetOtherAmounts() {
		amounts = append(amounts, money.Format(amount))
	}
	a.askWhich(amounts, "ask_amount")
}

func (a *answer) askPayee(intent *pb.Intent) {
	var payees []string
	for _, payee := range intent.GetOtherPayees() {
		payees = append(payees, a.recipient(&pb.Order{Payee: payee.GetName(), Place: payee.GetPlace()}))
	}
	a.askWhich(payees, "ask_payee")
}

// askWhich offers a few choices, or asks an open question when they cannot all be named and told apart.
func (a *answer) askWhich(choices []string, open string) {
	distinct := slices.Compact(slices.Sorted(slices.Values(choices)))
	if len(choices) < 2 || len(choices) > maxChoices || len(distinct) < len(choices) || distinct[0] == "" {
		a.say(open, nil)
		return
	}
	a.readsBack(a.say("ask_which", values{"choices": list(choices, "or")}))
}

func (a *answer) askWhichTransfer(intent *pb.Intent) {
	candidates := a.transfers(intent)
	a.unmatched(intent)
	for _, transfer := range candidates[:min(len(candidates), maxChoices)] {
		a.extras(func() { a.transfer(transfer) })
	}
	a.say("ask_transfer", nil)
}
