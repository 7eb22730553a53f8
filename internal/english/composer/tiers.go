package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// standing gives what the named tiers include, or the customer's own, or else the state of the account.
func (a *answer) standing(intent *pb.Intent) {
	own, tiers := a.ev.GetSnapshot().GetAccount(), a.tiersMeant(intent)
	aboutTier := len(tiers) > 0 || mentions(intent.GetText(), "tier", "tiers", "level", "type", "kind")
	switch {
	case !aboutTier && mentions(intent.GetText(), "number", "digits", "four", "last", "end", "ends", "ending") && !mentions(intent.GetText(), "restricted", "restriction", "frozen", "blocked"):
		a.balanceOf(own, false)
		a.remark("only_last_digits")
		return
	case own.GetRestricted():
		if a.restriction(); a.asksWhy(intent) {
			a.remark("reason_unknown")
		}
	case !aboutTier:
		a.say("not_restricted", nil, evidence.AccountID)
	}
	if !aboutTier {
		a.extras(func() {
			a.balanceOf(own, false)
			a.eachHold()
			if !own.GetRestricted() {
				a.ownTierIs()
			}
		})
		return
	}
	a.ownTierIs()
	for _, id := range tiers {
		a.copySection(evidence.Tier(a.book, id).GetSection(), a.aboutTiers(id))
		a.extras(func() { a.feesUnlikeOwn(id) })
	}
	if len(tiers) == 0 && !own.GetRestricted() {
		a.extras(func() { a.copySection(evidence.Tier(a.book, a.ownTier()).GetSection(), a.aboutTiers(a.ownTier())) })
	}
}

// tiersMeant returns the tiers that an intent names, or else those of the question that it follows.
func (a *answer) tiersMeant(intent *pb.Intent) []string {
	if before := a.lastTurn().GetInquiry().GetIntents(); len(intent.GetTiers()) == 0 && intent.GetFollows() && len(before) > 0 {
		return before[0].GetTiers()
	}
	return intent.GetTiers()
}

// rank is a tier's place from the lowest, or -1.
func (a *answer) rank(tier string) int {
	return slices.IndexFunc(a.book.GetTiers(), func(t *pb.Tier) bool { return t.GetId() == tier })
}

func (a *answer) ownTierIs() {
	a.say("tier", values{"tier": evidence.Tier(a.book, a.ownTier()).GetName()}, evidence.AccountID)
}

// feesUnlikeOwn gives the fees that another tier has to itself.
func (a *answer) feesUnlikeOwn(tier string) {
	for _, rail := range a.book.GetRails() {
		special := func(rule *pb.FeeRule) bool {
			return slices.Contains(rule.GetTiers(), tier) && !slices.Contains(rule.GetTiers(), a.ownTier())
		}
		if mayUse(rail, tier) && slices.ContainsFunc(rail.GetFees(), special) {
			a.railFee(rail, tier, nil)
		}
	}
}

// verification says how to reach the tiers that are named, or else the next one.
func (a *answer) verification(intent *pb.Intent) {
	tiers := a.book.GetTiers()
	own := a.rank(a.ownTier())
	wanted := slices.DeleteFunc(slices.Clone(a.tiersMeant(intent)), func(id string) bool { return a.rank(id) <= own })
	switch {
	case len(wanted) > 0, own < 0:
	case a.ev.GetSnapshot().GetAccount().GetRestricted():
		// The identity that they were told to confirm has nothing to do with their tier.
		a.restriction()
		a.remark("not_the_tier")
		a.timeUnknown(intent)
		return
	case len(tiers) == 1:
	case own == 0:
		wanted = []string{tiers[1].GetId()}
	default:
		a.ownTierIs()
		a.remark("already_verified")
		switch {
		case len(intent.GetTiers()) > 0 || mentions(intent.GetText(), "document", "documents", "id", "identity", "verify", "verification"):
			a.remark("for_reference")
			wanted = []string{tiers[1].GetId()}
		case own+1 < len(tiers):
			wanted = []string{tiers[own+1].GetId()}
		default:
			return
		}
	}
	if !a.howToReach(wanted) {
		a.fromPassages(intent)
	}
	if len(wanted) == 1 && a.lastWasAbout(pb.Topic_TOPIC_LIMITS) {
		a.extras(func() { a.copySection(evidence.Tier(a.book, wanted[0]).GetSection(), a.aboutTiers(wanted...)) })
	}
}

// howToReach copies what the policy says of reaching those tiers, or any tier when none is given.
func (a *answer) howToReach(tiers []string) bool {
	said, keep := false, true
	// The steps that follow a tier's name belong to that tier.
	steps := func(sentence string) bool {
		if len(a.tiersIn(sentence)) > 0 {
			keep = a.aboutTiers(tiers...)(sentence)
		}
		return keep
	}
	for _, term := range a.terms(pb.TermKind_TERM_KIND_VERIFICATION_TIME, nil) {
		said = a.copySection(term.GetSection(), steps) || said
	}
	return said
}

// ownTier is empty when the account could not be read.
func (a *answer) ownTier() string { return a.ev.GetSnapshot().GetTier() }
