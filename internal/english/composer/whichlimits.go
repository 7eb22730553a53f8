package composer

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

const daysPerWeek = 7

// tiersOfLimits returns the tiers that are named, or the one that the customer has just asked how to reach.
func (a *answer) tiersOfLimits(intent *pb.Intent) []string {
	movesUp := a.lastWasAbout(pb.Topic_TOPIC_VERIFICATION) || a.inq.GetIntents()[0].GetTopic() == pb.Topic_TOPIC_VERIFICATION
	if n := len(a.turns); n > 1 && mentions(intent.GetText(), "after", "new") && intent.GetOrder().GetAmount() == nil {
		// A question about the documents may have come between.
		movesUp = movesUp || slices.ContainsFunc(a.turns[n-2].GetInquiry().GetIntents(), func(asked *pb.Intent) bool {
			return asked.GetTopic() == pb.Topic_TOPIC_VERIFICATION || asked.GetTopic() == pb.Topic_TOPIC_LIMIT_CHANGE
		}) && a.lastTurn().GetDecision() == pb.Decision_DECISION_UNSPECIFIED
	}
	supposes := movesUp && mentions(intent.GetText(), "after", "then", "would", "will", "new")
	if !supposes {
		return intent.GetTiers()
	}
	tiers := a.book.GetTiers()
	if own := a.rank(a.ownTier()); len(a.tiersMeant(intent)) == 0 && own+1 < len(tiers) {
		return []string{tiers[own+1].GetId()}
	}
	return a.tiersMeant(intent)
}

// limitsMeant is limitsAsked, but that why so little is left is a question about the limits in use, whichever it names.
func (a *answer) limitsMeant(intent *pb.Intent, tier string, rails []*pb.Rail) []*pb.Limit {
	limits := a.limitsAsked(intent, tier, rails)
	inUse := lists.Where(a.limitsAsked(&pb.Intent{}, tier, rails), func(limit *pb.Limit) bool {
		return evidence.Usage(a.ev, limit.GetId()).GetUsed().GetCents() > 0
	})
	// "Why is it only $25,000?" is about the limit of that size.
	sums := lists.Where(a.inq.GetMentions(), func(m *pb.Mention) bool { return m.GetAmount() != nil })
	ofItsSize := len(sums) == 1 && len(limits) == 1 && sums[0].GetAmount().GetCents() == limits[0].GetAmount().GetCents()
	if a.asksWhy(intent) && tier == a.ownTier() && len(inUse) > 0 && !ofItsSize {
		return lists.Narrow(inUse, limits)
	}
	return limits
}

// limitsAsked returns the tier's limits that bind any of the rails and that the question is about.
// When the tier has none of the kind that was named, its other limits are the answer.
func (a *answer) limitsAsked(intent *pb.Intent, tier string, rails []*pb.Rail) []*pb.Limit {
	var binding, named, quoted []*pb.Limit
	question := strings.Join(strings.FieldsFunc(strings.ToLower(intent.GetText()), isSeparator), " ")
	for _, limit := range a.book.GetLimits() {
		binds := slices.ContainsFunc(rails, func(rail *pb.Rail) bool { return lists.Admits(limit.GetRails(), rail.GetId()) })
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
