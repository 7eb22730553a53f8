package composer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/evidence"
	"github.com/countersign/countersign/internal/money"
)

func (a *answer) limits(intent *pb.Intent) {
	order := intent.GetOrder()
	rails := a.rails(order)
	usual := len(intent.GetAspects()) == 0
	if usual || asks(intent, pb.Aspect_ASPECT_PER_TRANSFER) {
		a.destinationMaximum(order.GetPlace())
	}
	for _, rail := range rails {
		if asks(intent, pb.Aspect_ASPECT_MINIMUM) {
			a.railMinimum(rail)
		}
		named := len(order.GetRails()) > 0 && rail.GetMaximum() != nil
		if usual && named || asks(intent, pb.Aspect_ASPECT_PER_TRANSFER) && destinationRule(a.book, order.GetPlace()).GetMaximum() == nil {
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
		for _, limit := range a.limitsAsked(intent, tier, rails) {
			if tier == a.ownTier() && len(intent.GetTiers()) < 2 {
				a.ownLimit(intent, limit)
			} else {
				a.tierLimit(intent, limit)
			}
		}
	}
	if len(intent.GetTiers()) == 0 && (usual || asks(intent, pb.Aspect_ASPECT_LEFT)) {
		a.tighterThanLimits(rails)
	}
}

// limitsAsked returns the tier's limits that bind any of the rails and that the question is about.
// When the tier has none of the kind that was named, its other limits are the answer.
func (a *answer) limitsAsked(intent *pb.Intent, tier string, rails []*pb.Rail) []*pb.Limit {
	var binding, named, quoted []*pb.Limit
	question := strings.Join(strings.FieldsFunc(strings.ToLower(intent.GetText()), isSeparator), " ")
	for _, limit := range a.book.GetLimits() {
		binds := slices.ContainsFunc(rails, func(rail *pb.Rail) bool { return applies(limit.GetRails(), rail.GetId()) })
		outgrown := limit.GetFirstDays() > 0 && (tier != a.ownTier() || evidence.Usage(a.ev, limit.GetId()) == nil)
		if limit.GetTier() != tier || !binds || outgrown {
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
		destinationRule(a.book, intent.GetOrder().GetPlace()).GetMaximum() != nil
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
	default:
		return asks(intent, pb.Aspect_ASPECT_MONTHLY)
	}
}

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
	left, used := asks(intent, pb.Aspect_ASPECT_LEFT), asks(intent, pb.Aspect_ASPECT_USED)
	switch {
	case asks(intent, pb.Aspect_ASPECT_RESET, pb.Aspect_ASPECT_CEILING) && !left && !used:
	case usage == nil && limit.GetWindow() != pb.Window_WINDOW_TRANSFER:
		a.tierLimit(intent, limit)
	case limit.GetAmount() == nil:
		v["allowed"], v["left"] = strconv.Itoa(int(usage.GetAllowedCount())), strconv.Itoa(int(usage.GetLeftCount()))
		v["per"], v["window"] = a.per(limit), a.window(limit)
		a.say("limit_count", v, cites...)
	case limit.GetWindow() == pb.Window_WINDOW_TRANSFER:
		v["allowed"] = money.Format(a.allowance(limit))
		a.say("limit", v, cites...)
	case used:
		v["used"], v["window"] = money.Format(usage.GetUsed()), a.window(limit)
		a.say("limit_used", v, cites...)
		a.limitLeft(limit, usage).extraUnless(left)
	case left:
		a.limitLeft(limit, usage)
	default:
		v["allowed"], v["left"], v["window"] = money.Format(usage.GetAllowed()), money.Format(usage.GetLeft()), a.window(limit)
		a.say("limit_and_left", v, cites...).tells("left", limit.GetId())
	}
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
		a.limitReview(limit.GetTier())
	}
}

func (a *answer) reset(limit *pb.Limit, usage *pb.Usage) {
	cites := []string{evidence.UsageID, cite(cmp.Or(a.book.GetGeneralSections().GetUsage(), limit.GetSection()))}
	switch {
	case limit.GetWindow() == pb.Window_WINDOW_DAY:
		a.say("limit_resets_daily", values{"limit": limit.GetName(), "zone": a.zone()}, cites...)
	case usage.GetResetsOn() != "":
		a.say("limit_resets", values{"limit": limit.GetName(), "date": a.date(usage.GetResetsOn())}, cites...)
	case limit.GetWindow() == pb.Window_WINDOW_ROLLING:
		a.say("limit_rolls", values{"limit": limit.GetName(), "period": days(limit.GetRollingDays())}, cites...)
	}
}

func (a *answer) ceiling(limit *pb.Limit) {
	if !canBeRaised(limit) {
		a.limitReview(limit.GetTier())
		return
	}
	cites := []string{cite(cmp.Or(a.book.GetGeneralSections().GetCeilings(), limit.GetSection()))}
	a.say("limit_ceiling", values{"limit": limit.GetName(), "ceiling": money.Format(limit.GetCeiling())}, cites...)
	a.say("limit_change", nil, cites...)
}

// limitReview gives the policy on changing a limit, as far as it bears on a tier.
func (a *answer) limitReview(tier string) {
	for _, term := range a.terms(pb.TermKind_TERM_KIND_LIMIT_REVIEW_TIME, nil) {
		if a.copySection(term.GetSection(), a.aboutTiers(tier)) {
			return
		}
	}
	a.say("limit_change", nil)
}

// tightestLimit says what is left of the limit that a rail would reach first, among those of one window if that is given.
func (a *answer) tightestLimit(rail *pb.Rail, window pb.Window) {
	var tightest *pb.Limit
	var least *pb.Usage
	for _, usage := range a.ev.GetUsage() {
		limit := evidence.Limit(a.book, a.ownTier(), usage.GetLimit())
		counts := limit.GetAmount() != nil && limit.GetWindow() != pb.Window_WINDOW_TRANSFER && applies(limit.GetRails(), rail.GetId())
		counts = counts && (window == pb.Window_WINDOW_UNSPECIFIED || window == limit.GetWindow())
		if counts && (least == nil || usage.GetLeft().GetCents() < least.GetLeft().GetCents()) {
			tightest, least = limit, usage
		}
	}
	if tightest != nil {
		a.limitLeft(tightest, least)
	}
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
		a.extras(a.available)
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
