package composer

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/platform/lists"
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
	byThen := intent.GetArriveBy() != "" && len(intent.GetAspects()) == 0
	if !later && !byThen && (!asks(intent, pb.Aspect_ASPECT_LARGEST) || asks(intent, pb.Aspect_ASPECT_MONTHLY)) || len(intent.GetTiers()) > 0 || a.ev.GetSnapshot() == nil ||
		asks(intent, pb.Aspect_ASPECT_COUNT, pb.Aspect_ASPECT_CEILING, pb.Aspect_ASPECT_PER_TRANSFER) {
		return false
	}
	order := decide.OnRails(intent.GetOrder(), intent.GetOrder().GetRails()...)
	order.Amount = nil
	switch q := decide.WhatIf(a.ev, order); {
	case a.nothingAgainst(q):
		inTime := lists.Where(q.GetOptions(), func(option *pb.RailQuote) bool {
			return len(option.GetObjections()) == 0 && decide.InTime(intent, option.GetArrivesBy())
		})
		most := slices.MaxFunc(lists.Narrow(q.GetOptions(), inTime), func(x, y *pb.RailQuote) int {
			return cmp.Compare(x.GetLargestSendable().GetCents(), y.GetLargestSendable().GetCents())
		})
		if len(q.GetOptions()) > 1 && a.onlyCapBinds(order, most) {
			a.mostInParts(order, q, most)
			return true
		}
		balanceBinds := a.largest(order, most)
		return later || balanceBinds && (!asks(intent, pb.Aspect_ASPECT_DAILY) || !a.isToday(order))
	case a.ev.GetSnapshot().GetAccount().GetRestricted():
		a.restriction()
		return true
	}
	return false
}
