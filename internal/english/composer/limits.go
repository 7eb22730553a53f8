package composer

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
)

const daysPerWeek = 7

func (a *answer) limits(intent *pb.Intent) {
	order := intent.GetOrder()
	rails := a.rails(order)
	usual := !slices.ContainsFunc(intent.GetAspects(), func(aspect pb.Aspect) bool { return aspect != pb.Aspect_ASPECT_LARGEST })
	if !a.reaches(rails[0], order.GetPlace()) {
		a.reach(rails[0])
	}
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

	tiers := intent.GetTiers()
	if len(tiers) == 0 {
		if !a.has(account) {
			return
		}
		tiers = []string{a.ownTier()}
	}
	for _, tier := range tiers {
		a.limitsOfTier(intent, tier, rails)
	}
	if len(intent.GetTiers()) == 0 && (asks(intent, pb.Aspect_ASPECT_USED) || a.asksWhy(intent)) {
		a.asOneExtra(func() { a.whatUsed(a.limitsAsked(intent, a.ownTier(), rails)) })
	} else if len(intent.GetTiers()) == 0 && (usual || asks(intent, pb.Aspect_ASPECT_LEFT)) {
		a.tighterThanLimits(rails)
	}
}

func (a *answer) limitsOfTier(intent *pb.Intent, tier string, rails []*pb.Rail) {
	limits := a.limitsAsked(intent, tier, rails)
	if a.asksWhy(intent) && tier == a.ownTier() { // Why so little is left is a question about those in use.
		limits = lists.Narrow(limits, lists.Where(limits, func(limit *pb.Limit) bool { return evidence.Usage(a.ev, limit.GetId()).GetUsed().GetCents() > 0 }))
	}
	for _, limit := range limits {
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
	if !asks(intent, pb.Aspect_ASPECT_LARGEST) || len(intent.GetTiers()) > 0 || a.ev.GetSnapshot() == nil ||
		asks(intent, pb.Aspect_ASPECT_MONTHLY, pb.Aspect_ASPECT_COUNT, pb.Aspect_ASPECT_CEILING, pb.Aspect_ASPECT_PER_TRANSFER) {
		return false
	}
	order := decide.OnRails(intent.GetOrder(), intent.GetOrder().GetRails()...)
	order.Amount = nil
	switch q := decide.WhatIf(a.ev, order); {
	case a.nothingAgainst(q):
		return a.largest(order, slices.MaxFunc(q.GetOptions(), func(x, y *pb.RailQuote) int {
			return cmp.Compare(x.GetLargestSendable().GetCents(), y.GetLargestSendable().GetCents())
		})) && (!asks(intent, pb.Aspect_ASPECT_DAILY) || !a.isToday(order))
	case a.ev.GetSnapshot().GetAccount().GetRestricted():
		a.restriction()
		return true
	}
	return false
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

// limitsAsked returns the tier's limits that bind any of the rails and that the question is about.
// When the tier has none of the kind that was named, its other limits are the answer.
func (a *answer) limitsAsked(intent *pb.Intent, tier string, rails []*pb.Rail) []*pb.Limit {
	var binding, named, quoted []*pb.Limit
	question := strings.Join(strings.FieldsFunc(strings.ToLower(intent.GetText()), isSeparator), " ")
	for _, limit := range a.book.GetLimits() {
		binds := slices.ContainsFunc(rails, func(rail *pb.Rail) bool { return applies(limit.GetRails(), rail.GetId()) })
		inUse := tier == a.ownTier() && evidence.Usage(a.ev, limit.GetId()) != nil
		ofOtherAccounts := limit.GetFirstDays() > 0 || len(limit.GetWhen().GetAccounts()) > 0 && tier == a.ownTier()
		if limit.GetTier() != tier || !binds || ofOtherAccounts && !inUse {
			continue
		}
		neverRunsOut := limit.GetWindow() == pb.Window_WINDOW_TRANSFER && asks(intent, pb.Aspect_ASPECT_LEFT, pb.Aspect_ASPECT_USED, pb.Aspect_ASPECT_RESET)
		if limit.GetAmount() != nil && !neverRunsOut {
			binding = append(binding, limit)
		}
		if namesLimit(intent, limit) {
			named = append(named, limit)
		}
		if strings.Contains(question, strings.Join(strings.FieldsFunc(strings.ToLower(limit.GetName()), isSeparator), " ")) {
			quoted = append(quoted, limit)
		}
	}
	// A limit that only its own name picks out, such as a rolling one, is the one that is meant.
	if slices.ContainsFunc(quoted, func(limit *pb.Limit) bool { return !slices.Contains(named, limit) }) {
		return quoted
	}
	if len(named) > 0 {
		return named
	}
	capped := !slices.ContainsFunc(rails, func(rail *pb.Rail) bool { return rail.GetMaximum() == nil }) ||
		decide.DestinationRule(a.book, intent.GetOrder().GetPlace()).GetMaximum() != nil
	if asks(intent, pb.Aspect_ASPECT_PER_TRANSFER) && capped {
		return nil
	}
	if asks(intent, pb.Aspect_ASPECT_CEILING) && slices.ContainsFunc(binding, canBeRaised) {
		return slices.DeleteFunc(binding, func(limit *pb.Limit) bool { return !canBeRaised(limit) })
	}
	return binding
}

func isSeparator(r rune) bool { return r == ' ' || r == '-' }

func canBeRaised(limit *pb.Limit) bool { return limit.GetCeiling() != nil }

func namesLimit(intent *pb.Intent, limit *pb.Limit) bool {
	if counts := limit.GetAmount() == nil; counts || asks(intent, pb.Aspect_ASPECT_COUNT) {
		return counts && asks(intent, pb.Aspect_ASPECT_COUNT)
	}
	switch limit.GetWindow() {
	case pb.Window_WINDOW_TRANSFER:
		return asks(intent, pb.Aspect_ASPECT_PER_TRANSFER)
	case pb.Window_WINDOW_DAY:
		return asks(intent, pb.Aspect_ASPECT_DAILY)
	case pb.Window_WINDOW_MONTH:
		return asks(intent, pb.Aspect_ASPECT_MONTHLY)
	}
	switch limit.GetRollingDays() {
	case 1:
		return asks(intent, pb.Aspect_ASPECT_DAILY)
	case daysPerWeek:
		return asks(intent, pb.Aspect_ASPECT_WEEKLY)
	}
	return asks(intent, pb.Aspect_ASPECT_MONTHLY)
}
