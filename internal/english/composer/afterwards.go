package composer

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

// beforePlanned follows figures of the account, where a transfer is planned, with what it would leave or with a word that they do not allow for it.
func (a *answer) beforePlanned(intent *pb.Intent) {
	gaveLeft, justPlanned := a.said("limit_left", "limit_and_left"), a.lastSaidHowToSend()
	if len(intent.GetTiers()) > 0 || !a.isToday(intent.GetOrder()) && (!gaveLeft || !asks(intent, pb.Aspect_ASPECT_AFTERWARDS)) {
		return
	}
	hasSum := func(asked *pb.Intent) bool { return decide.AboutSending(asked) && asked.GetOrder().GetAmount() != nil }
	supposes := asks(intent, pb.Aspect_ASPECT_AFTERWARDS) || len(a.inq.GetEarlierOrders()) > 0 ||
		mentions(intent.GetText(), "after", "afterwards") && slices.ContainsFunc(slices.Concat(a.inq.GetIntents(), a.lastTurn().GetInquiry().GetIntents()), hasSum)
	followsPlan := intent.GetFollows() && len(decide.Planned(decide.Recent(a.turns))) > 1
	switch order, option := a.plannedToday(); {
	case gaveLeft && option != nil && (asks(intent, pb.Aspect_ASPECT_LEFT) || intent.GetFollows() && justPlanned):
		a.asOneExtra(func() { a.ifItGoes(order, option) })
	case supposes, gaveLeft && (justPlanned || followsPlan), justPlanned && intent.GetTopic() == pb.Topic_TOPIC_BALANCE && len(a.inq.GetIntents()) == 1:
		a.remark("before_planned").required = true
	}
}

// leftAfter gives what the transfer in question would leave, and reports whether that was asked.
func (a *answer) leftAfter(intent *pb.Intent) bool {
	supposes := asks(intent, pb.Aspect_ASPECT_LEFT, pb.Aspect_ASPECT_LARGEST) && mentions(intent.GetText(), "after", "afterwards", "would")
	if !supposes && !asks(intent, pb.Aspect_ASPECT_AFTERWARDS) || !a.isToday(intent.GetOrder()) || len(intent.GetTiers()) > 0 {
		return false
	}
	order, option := a.plannedToday()
	if option != nil {
		a.ifItGoes(order, option)
	}
	return option != nil
}

// plannedToday returns the one transfer that the customer means to make, and its way, if it can go today.
func (a *answer) plannedToday() (*pb.Order, *pb.RailQuote) {
	recent := decide.Recent(a.turns)
	planned := decide.LastPlanned(recent)
	if len(planned) != 1 || planned[0].GetMissing() != pb.Detail_DETAIL_UNSPECIFIED || len(a.inq.GetIntents()) > 1 || !a.isToday(planned[0].GetOrder()) ||
		slices.ContainsFunc(recent, func(turn *pb.Turn) bool { return len(turn.GetPayeesInReview()) > 0 || decide.Warns(turn.GetInquiry()) }) {
		return nil, nil
	}
	order := proto.CloneOf(planned[0].GetOrder())
	order.Payee = "" // It was screened for an earlier answer, and not for this one.
	if q := decide.WhatIf(a.ev, order); a.nothingAgainst(q) && !decide.Barred(a.ev, order.GetPlace()) {
		return order, decide.Preferred(planned[0], q)
	}
	return nil, nil
}

// ifItGoes names a planned transfer, and gives what it would leave.
func (a *answer) ifItGoes(order *pb.Order, option *pb.RailQuote) {
	a.sayItCanGo(&pb.Intent{Topic: pb.Topic_TOPIC_WAYS_TO_SEND}, order, option, false)
	a.leftAfterwards(order, option)
	a.discloseSending(evidence.Rail(a.book, option.GetRail()), order.GetAmount())
}

// whatIsLeft gives the bound that matters today, which is the balance or the tightest limit, or else what would be left of both.
func (a *answer) whatIsLeft(intent *pb.Intent, order *pb.Order, option *pb.RailQuote) {
	if order.GetAmount() == nil || !a.isToday(order) || a.gaveArrivalDate() && !asks(intent, pb.Aspect_ASPECT_AFTERWARDS) {
		return
	}
	rail := evidence.Rail(a.book, option.GetRail())
	if !asks(intent, pb.Aspect_ASPECT_AFTERWARDS) && a.lastAskedWhatIsLeft() {
		a.extras(func() { a.leftAfterwards(order, option) })
		return
	}
	if !asks(intent, pb.Aspect_ASPECT_AFTERWARDS) {
		_, usage := a.tightest(rail, pb.Window_WINDOW_UNSPECIFIED)
		if usage == nil || a.inq.GetAccountId() != "" || a.ev.GetSnapshot().GetAccount().GetAvailable().GetCents() < usage.GetLeft().GetCents() {
			a.extras(a.available)
		} else {
			a.extras(func() { a.tightestLimit(rail, pb.Window_WINDOW_UNSPECIFIED) })
		}
		return
	}
	a.leftAfterwards(order, option)
}

// lastAskedWhatIsLeft reports whether the question before was on the balance or on what is left of a limit, so that a sum is most likely to be set against that.
func (a *answer) lastAskedWhatIsLeft() bool {
	before := cmp.Or(a.lastTurn().GetInquiry().GetIntents()...)
	left := before.GetTopic() == pb.Topic_TOPIC_BALANCE || asks(before, pb.Aspect_ASPECT_LEFT) && !asks(before, pb.Aspect_ASPECT_LARGEST, pb.Aspect_ASPECT_COUNT)
	return left && len(a.inq.GetIntents()) == 1 && len(a.ev.GetSnapshot().GetOtherAccounts()) == 0
}

// leftAfterwards gives what an order would leave of each limit on its rail, and of the balance.
func (a *answer) leftAfterwards(order *pb.Order, option *pb.RailQuote) {
	for _, usage := range a.ev.GetUsage() {
		if limit := evidence.Limit(a.book, a.ownTier(), usage.GetLimit()); runsOut(limit, option.GetRail()) {
			left := money.New(usage.GetLeft().GetCents()-order.GetAmount().GetCents(), a.book.GetCurrency())
			v := values{"limit": limit.GetName(), "left": money.Format(left), "window": a.window(limit)}
			a.say("send_leaves_limit", v, evidence.QuoteID, evidence.UsageID, cite(limit.GetSection()))
		}
	}
	a.say("send_leaves_balance", values{"available": money.Format(option.GetAvailableAfter())}, evidence.QuoteID, evidence.AccountID)
}
