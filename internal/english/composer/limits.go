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

func (a *answer) limits(intent *pb.Intent) {
	order := intent.GetOrder()
	rails := a.rails(order)
	usual := !slices.ContainsFunc(intent.GetAspects(), func(aspect pb.Aspect) bool { return aspect != pb.Aspect_ASPECT_LARGEST })
	if !a.reaches(rails[0], order.GetPlace()) {
		a.reach(rails[0])
	}
	if a.leftAfter(intent) || a.roomAfter(intent) {
		return
	}
	defer a.beforePlanned(intent)
	if a.leadIn(intent) {
		return
	}
	if usual || asks(intent, pb.Aspect_ASPECT_PER_TRANSFER) {
		a.destinationMaximum(order.GetPlace())
	}
	for _, rail := range rails {
		if asks(intent, pb.Aspect_ASPECT_MINIMUM) {
			a.railMinimum(rail)
		}
		named := len(order.GetRails()) > 0 && rail.GetMaximum() != nil
		if usual && named || asks(intent, pb.Aspect_ASPECT_PER_TRANSFER) && decide.DestinationRule(a.book, order.GetPlace()).GetMaximum() == nil {
			a.railMaximum(rail)
		}
	}
	if len(intent.GetAspects()) == 1 && asks(intent, pb.Aspect_ASPECT_MINIMUM) {
		return
	}

	tiers := a.tiersOfLimits(intent)
	if len(tiers) == 0 {
		if !a.has(account) {
			return
		}
		tiers = []string{a.ownTier()}
	}
	for _, tier := range tiers {
		a.limitsOfTier(intent, tier, rails)
	}
	if len(tiers) == 1 && tiers[0] == a.ownTier() {
		a.besideLimits(intent, rails, usual)
	}
}

// besideLimits adds to the customer's own limits what the question may be after: what counts toward them, what used them, or what binds first.
func (a *answer) besideLimits(intent *pb.Intent, rails []*pb.Rail, usual bool) {
	limits := a.limitsMeant(intent, a.ownTier(), rails)
	switch {
	case intent.GetIncoming(), mentions(intent.GetText(), "receive", "receiving"):
		a.remark("incoming_not_counted")
	case mentions(intent.GetText(), "count", "counts", "toward", "towards", "against", "eat", "fee", "fees", "declined", "returned") && !asks(intent, pb.Aspect_ASPECT_COUNT),
		mentions(intent.GetText(), "use") && mentions(intent.GetText(), "up") && !mentions(intent.GetText(), "did"):
		a.whatCounts(limits)
	case asks(intent, pb.Aspect_ASPECT_USED), a.asksWhy(intent):
		a.asOneExtra(func() { a.whatUsed(limits) })
	case usual, asks(intent, pb.Aspect_ASPECT_LEFT):
		a.tighterThanLimits(rails)
	}
	if len(limits) == 1 && !asks(intent, pb.Aspect_ASPECT_LEFT, pb.Aspect_ASPECT_USED, pb.Aspect_ASPECT_LARGEST, pb.Aspect_ASPECT_CEILING) {
		a.extras(func() { a.prospects(limits[0]) })
	}
	if intent.GetOrder().GetAmount() != nil && !intent.GetFollows() && !a.asksWhy(intent) && !a.offer {
		if q := a.deniedQuote(&pb.Intent{Topic: pb.Topic_TOPIC_CAN_SEND, Order: intent.GetOrder()}); q != nil {
			a.asOneExtra(func() { a.refusal("send_cannot", q) })
		}
	}
}

func (a *answer) limitsOfTier(intent *pb.Intent, tier string, rails []*pb.Rail) {
	for _, limit := range a.limitsMeant(intent, tier, rails) {
		if tier == a.ownTier() && len(intent.GetTiers()) < 2 {
			a.ownLimit(intent, limit)
		} else {
			a.tierLimit(intent, limit)
		}
	}
}

// leadIn answers what a question about limits is really after, before the limits themselves are given.
// It reports whether the limits are beside the point, since something else stops the customer first.
func (a *answer) leadIn(intent *pb.Intent) bool {
	// What is left today says nothing of a later day.
	namesDay := slices.ContainsFunc(a.inq.GetMentions(), func(m *pb.Mention) bool { return m.GetDetail() == pb.Detail_DETAIL_DATE })
	later := namesDay && !a.isToday(intent.GetOrder()) && !asks(intent, pb.Aspect_ASPECT_RESET, pb.Aspect_ASPECT_USED)
	if !later && (!asks(intent, pb.Aspect_ASPECT_LARGEST) || asks(intent, pb.Aspect_ASPECT_MONTHLY)) || len(intent.GetTiers()) > 0 || a.ev.GetSnapshot() == nil ||
		asks(intent, pb.Aspect_ASPECT_COUNT, pb.Aspect_ASPECT_CEILING, pb.Aspect_ASPECT_PER_TRANSFER) {
		return false
	}
	order := decide.OnRails(intent.GetOrder(), intent.GetOrder().GetRails()...)
	order.Amount = nil
	switch q := decide.WhatIf(a.ev, order); {
	case a.nothingAgainst(q):
		balanceBinds := a.largest(order, slices.MaxFunc(q.GetOptions(), func(x, y *pb.RailQuote) int {
			return cmp.Compare(x.GetLargestSendable().GetCents(), y.GetLargestSendable().GetCents())
		}))
		return later || balanceBinds && (!asks(intent, pb.Aspect_ASPECT_DAILY) || !a.isToday(order))
	case a.ev.GetSnapshot().GetAccount().GetRestricted():
		a.restriction()
		return true
	}
	return false
}

// beforePlanned tells one who asks what would be left after a transfer that the figures do not allow for it.
func (a *answer) beforePlanned(intent *pb.Intent) {
	planned := slices.ContainsFunc(slices.Concat(a.inq.GetIntents(), a.lastTurn().GetInquiry().GetIntents()), func(asked *pb.Intent) bool {
		return decide.AboutSending(asked) && asked.GetOrder().GetAmount() != nil
	})
	if (len(a.inq.GetEarlierOrders()) > 0 || planned && mentions(intent.GetText(), "after", "afterwards")) && a.isToday(intent.GetOrder()) && len(intent.GetTiers()) == 0 {
		a.remark("before_planned").required = true
	}
}

// leftAfter gives what the transfer in question would leave, and reports whether that was asked.
func (a *answer) leftAfter(intent *pb.Intent) bool {
	recent := slices.Clone(a.turns)
	slices.Reverse(recent)
	before := decide.Planned(recent)
	if len(before) != 1 || before[0].GetMissing() != pb.Detail_DETAIL_UNSPECIFIED || !mentions(intent.GetText(), "after", "afterwards", "would") || !a.isToday(intent.GetOrder()) ||
		slices.ContainsFunc(recent, func(turn *pb.Turn) bool { return len(turn.GetPayeesInReview()) > 0 || decide.Warns(turn.GetInquiry()) }) ||
		!asks(intent, pb.Aspect_ASPECT_LEFT, pb.Aspect_ASPECT_LARGEST) || asks(intent, pb.Aspect_ASPECT_MONTHLY) {
		return false
	}
	sent := proto.CloneOf(before[0])
	sent.Topic, sent.Aspects = pb.Topic_TOPIC_WAYS_TO_SEND, append(sent.Aspects, pb.Aspect_ASPECT_AFTERWARDS)
	sent.Order.Payee = "" // It was screened for the last answer, and not for this one.
	q := decide.WhatIf(a.ev, sent.GetOrder())
	if !a.isToday(sent.GetOrder()) || sent.GetCount() > 1 || !a.nothingAgainst(q) {
		return false
	}
	a.decision(sent, q)
	return true
}

// largest gives the most that an option lets through, and what keeps it from being more. It reports whether that is the balance.
func (a *answer) largest(order *pb.Order, option *pb.RailQuote) (balanceBinds bool) {
	rail, most := evidence.Rail(a.book, option.GetRail()), option.GetLargestSendable().GetCents()
	a.sendMost(order, option)
	a.discloseSending(rail, option.GetLargestSendable())
	over := decide.OnRails(order, rail.GetId())
	over.Amount = money.New(most+1, a.book.GetCurrency())
	for _, objection := range decide.WhatIf(a.ev, over).GetOptions()[0].GetObjections() {
		limit := evidence.Limit(a.book, a.ownTier(), objection.GetLimit())
		switch usage := evidence.Usage(a.ev, limit.GetId()); {
		case objection.GetReason() == pb.Reason_REASON_INSUFFICIENT_FUNDS:
			a.available()
			balanceBinds = true
		case objection.GetReason() == pb.Reason_REASON_DESTINATION_LIMIT:
			a.destinationMaximum(order.GetPlace())
		case limit == nil:
			a.railMaximum(rail)
		case usage != nil && limit.GetWindow() != pb.Window_WINDOW_TRANSFER && a.isToday(order):
			a.extras(func() { a.limitLeft(limit, usage) })
		}
	}
	return balanceBinds
}
