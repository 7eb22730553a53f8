package composer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/platform/lists"
)

func (a *answer) ownLimit(intent *pb.Intent, limit *pb.Limit) {
	usage := evidence.Usage(a.ev, limit.GetId())
	cites := []string{evidence.UsageID, cite(limit.GetSection())}
	v := values{"limit": limit.GetName()}
	if asks(intent, pb.Aspect_ASPECT_RESET) {
		a.reset(limit, usage)
	}
	if asks(intent, pb.Aspect_ASPECT_CEILING) {
		a.ceiling(limit)
	}
	left, used := asks(intent, pb.Aspect_ASPECT_LEFT), asks(intent, pb.Aspect_ASPECT_USED) || a.asksWhy(intent)
	switch {
	case asks(intent, pb.Aspect_ASPECT_RESET, pb.Aspect_ASPECT_CEILING) && !left && !used:
		if limit.GetAmount() != nil {
			a.extras(func() { a.ownLimit(&pb.Intent{}, limit) })
		}
	case usage == nil && limit.GetWindow() != pb.Window_WINDOW_TRANSFER:
		a.tierLimit(intent, limit)
	case limit.GetAmount() == nil:
		v["allowed"], v["left"] = strconv.Itoa(int(usage.GetAllowedCount())), strconv.Itoa(int(usage.GetLeftCount()))
		v["per"], v["window"] = a.per(limit), a.window(limit)
		a.say("limit_count", v, cites...)
	case limit.GetWindow() == pb.Window_WINDOW_TRANSFER:
		a.allowedBy(limit)
	case used:
		a.limitUsed(limit, usage)
		a.limitLeft(limit, usage).extraUnless(left)
	case left && !asks(intent, pb.Aspect_ASPECT_LARGEST):
		a.limitLeft(limit, usage)
	default:
		v["allowed"], v["left"], v["window"] = money.Format(usage.GetAllowed()), money.Format(usage.GetLeft()), a.window(limit)
		a.say("limit_and_left", v, cites...).tells("left", limit.GetId())
	}
}

func (a *answer) allowedBy(limit *pb.Limit) {
	if limit.GetAmount() == nil {
		a.tierLimit(nil, limit)
		return
	}
	a.say("limit", values{"limit": limit.GetName(), "allowed": money.Format(a.allowance(limit))}, evidence.UsageID, cite(limit.GetSection()))
}

func (a *answer) limitUsed(limit *pb.Limit, usage *pb.Usage) {
	v := values{"limit": limit.GetName(), "used": money.Format(usage.GetUsed()), "window": a.window(limit)}
	a.say("limit_used", v, evidence.UsageID, cite(limit.GetSection()))
}

func (a *answer) limitLeft(limit *pb.Limit, usage *pb.Usage) *line {
	v := values{"limit": limit.GetName(), "left": money.Format(usage.GetLeft()), "window": a.window(limit)}
	return a.say("limit_left", v, evidence.UsageID, cite(limit.GetSection())).tells("left", limit.GetId())
}

// tierLimit gives a limit as the policy sets it for a tier.
func (a *answer) tierLimit(intent *pb.Intent, limit *pb.Limit) {
	v := values{"tier": evidence.Tier(a.book, limit.GetTier()).GetName(), "limit": limit.GetName()}
	if limit.GetAmount() == nil {
		v["allowed"], v["per"] = strconv.Itoa(int(limit.GetCount())), a.per(limit)
		a.say("limit_count_of_tier", v, cite(limit.GetSection()))
		return
	}
	v["allowed"] = money.Format(limit.GetAmount())
	a.say("limit_of_tier", v, cite(limit.GetSection()))
	if asks(intent, pb.Aspect_ASPECT_CEILING) {
		a.limitReview(a.aboutTiers(limit.GetTier()))
	}
}

func (a *answer) reset(limit *pb.Limit, usage *pb.Usage) {
	cites := []string{evidence.UsageID, cite(cmp.Or(a.book.GetGeneralSections().GetUsage(), limit.GetSection()))}
	switch {
	case limit.GetWindow() == pb.Window_WINDOW_DAY && !limit.GetBusinessDay():
		a.say("limit_resets_daily", values{"limit": limit.GetName(), "zone": a.zone()}, cites...)
	case usage.GetResetsOn() != "":
		a.say("limit_resets", values{"limit": limit.GetName(), "date": a.date(usage.GetResetsOn())}, cites...)
	default:
		rolling := func(sentence string) bool { return mentions(sentence, "rolling") }
		if !a.copySection(a.book.GetGeneralSections().GetUsage(), rolling) {
			a.leaveOpen("no_passage")
		}
	}
}

func (a *answer) ceiling(limit *pb.Limit) {
	if !canBeRaised(limit) {
		if !a.limitReview(a.aboutTiers(limit.GetTier())) {
			a.leaveOpen("no_passage")
		}
		return
	}
	a.highest(limit)
	a.extras(func() { a.limitReview(a.aboutNoTier) })
}

func (a *answer) highest(limit *pb.Limit) {
	section := cite(cmp.Or(a.book.GetGeneralSections().GetCeilings(), limit.GetSection()))
	a.say("limit_ceiling", values{"limit": limit.GetName(), "ceiling": money.Format(limit.GetCeiling())}, section)
}

// prospects says when a limit resets and how high it can go, where that is known.
func (a *answer) prospects(limit *pb.Limit) {
	if usage := evidence.Usage(a.ev, limit.GetId()); usage.GetResetsOn() != "" {
		a.reset(limit, usage)
	}
	if canBeRaised(limit) {
		a.highest(limit)
	}
}

// whatCounts says what does and does not use up some limits.
func (a *answer) whatCounts(limits []*pb.Limit) {
	a.onlySomeRails(limits)
	if slices.ContainsFunc(a.lastTurn().GetInquiry().GetIntents(), (*pb.Intent).GetIncoming) {
		a.remark("incoming_not_counted")
		return
	}
	a.extras(func() {
		a.copySection(a.book.GetGeneralSections().GetUsage(), func(sentence string) bool { return mentions(sentence, "count", "counts") })
	})
}

// onlySomeRails says of a limit on some ways to send that the others do not count toward it.
func (a *answer) onlySomeRails(limits []*pb.Limit) {
	if some := lists.Where(limits, func(limit *pb.Limit) bool { return len(limit.GetRails()) > 0 }); len(some) == 1 && !mentions(a.inq.GetText(), "declined", "returned", "cancelled", "failed", "pending", "fee", "fees") {
		a.copySection(a.book.GetGeneralSections().GetUsage(), func(sentence string) bool {
			return strings.Contains(sentence, some[0].GetName()) && !mentions(sentence, "reset", "resets")
		})
		if len(a.lines) > 0 && strings.Contains(a.lines[len(a.lines)-1].text, some[0].GetName()) {
			a.remark("others_not_counted")
		}
	}
}

// whatUsed names the transfers that count toward some limits, where they are few.
func (a *answer) whatUsed(limits []*pb.Limit) {
	var counted []*pb.Transfer
	for _, limit := range limits {
		counted = lists.Union(counted, quote.Counted(a.book, a.ev.GetSnapshot(), limit, a.now)...)
	}
	if len(counted) <= maxListed {
		a.eachTransfer(counted)
	}
}

// howToRaise copies the policy on raising the customer's limits, less what it says of any others than these.
func (a *answer) howToRaise(limits []*pb.Limit) {
	a.limitReview(func(sentence string) bool {
		named := func(limit *pb.Limit) bool { return strings.Contains(sentence, limit.GetName()) }
		return a.aboutTiers(a.ownTier())(sentence) && (slices.ContainsFunc(limits, named) || !slices.ContainsFunc(a.book.GetLimits(), named))
	})
	if tiers := a.book.GetTiers(); len(tiers) > 1 && a.ownTier() == tiers[0].GetId() {
		a.howToReach([]string{tiers[1].GetId()})
	}
}

// limitReview copies the policy on changing a limit, and reports whether there is any.
func (a *answer) limitReview(keep filter) bool {
	terms := a.terms(pb.TermKind_TERM_KIND_LIMIT_REVIEW_TIME, nil)
	return len(terms) > 0 && a.copySection(terms[0].GetSection(), keep)
}

// tightestLimit says what is left of the limit that a rail would reach first, among those of one window if that is given.
func (a *answer) tightestLimit(rail *pb.Rail, window pb.Window) {
	if limit, usage := a.tightest(rail, window); limit != nil {
		a.limitLeft(limit, usage)
	}
}

func (a *answer) tightest(rail *pb.Rail, window pb.Window) (tightest *pb.Limit, least *pb.Usage) {
	for _, usage := range a.ev.GetUsage() {
		limit := evidence.Limit(a.book, a.ownTier(), usage.GetLimit())
		counts := runsOut(limit, rail.GetId()) && (window == pb.Window_WINDOW_UNSPECIFIED || window == limit.GetWindow())
		if counts && (least == nil || usage.GetLeft().GetCents() < least.GetLeft().GetCents()) {
			tightest, least = limit, usage
		}
	}
	return tightest, least
}

// runsOut reports whether a limit is a sum that transfers on a rail use up.
func runsOut(limit *pb.Limit, rail string) bool {
	return limit.GetAmount() != nil && limit.GetWindow() != pb.Window_WINDOW_TRANSFER && lists.Admits(limit.GetRails(), rail)
}

// tighterThanLimits says what would stop the customer before their limits do.
func (a *answer) tighterThanLimits(rails []*pb.Rail) {
	own := a.ev.GetSnapshot().GetAccount()
	aboveBalance := func(usage *pb.Usage) bool {
		return evidence.Limit(a.book, a.ownTier(), usage.GetLimit()).GetWindow() == pb.Window_WINDOW_DAY &&
			usage.GetLeft().GetCents() > own.GetAvailable().GetCents()
	}
	switch {
	case own.GetRestricted():
		a.restriction()
	case len(rails) == 1 && !mayUse(rails[0], a.ownTier()):
		a.tierBar(rails[0])
	case slices.ContainsFunc(a.ev.GetUsage(), aboveBalance):
		a.available()
		a.extras(func() { a.remark("balance_binds") })
	}
}

// allowance returns the customer's own figure for a limit, which a specialist may have raised.
func (a *answer) allowance(limit *pb.Limit) *pb.Money {
	if usage := evidence.Usage(a.ev, limit.GetId()); usage != nil {
		return usage.GetAllowed()
	}
	return limit.GetAmount()
}

func (a *answer) railMinimum(rail *pb.Rail) {
	key := "rail_minimum"
	if rail.GetMinimum() == nil {
		key = "rail_no_minimum"
	}
	a.say(key, values{"rail": rail.GetName(), "minimum": formatIfSet(rail.GetMinimum())}, cite(rail.GetSection()))
}

func (a *answer) railMaximum(rail *pb.Rail) {
	key := "rail_maximum"
	if rail.GetMaximum() == nil {
		key = "rail_no_maximum"
	}
	a.say(key, values{"rail": rail.GetName(), "maximum": formatIfSet(rail.GetMaximum())}, cite(rail.GetSection()))
}
