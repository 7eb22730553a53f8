package composer

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/platform/lists"
)

func (a *answer) fees(intent *pb.Intent) {
	if before, _ := a.lastTransfer(intent); before != nil && asks(intent, pb.Aspect_ASPECT_USED) && pointsBack(intent) {
		intent = &pb.Intent{Topic: intent.GetTopic(), Transfers: before.GetTransfers()}
	}
	switch {
	case asks(intent, pb.Aspect_ASPECT_TRACE, pb.Aspect_ASPECT_RECALL):
		a.traceOrRecall(intent)
	case asks(intent, pb.Aspect_ASPECT_USED):
		if a.has(account) {
			a.feesPaid(intent)
		}
	case len(intent.GetTransfers()) > 0 || intent.GetReference() != "":
		if a.has(account) {
			a.feesCharged(intent)
		}
	case asks(intent, pb.Aspect_ASPECT_RETURN):
		if !a.copyTerms(pb.TermKind_TERM_KIND_RETURN_FEE, a.rails(intent.GetOrder())) {
			a.fromPassages(intent)
		}
	case intent.GetIncoming():
		a.receiving(intent)
	case a.mayAskWhatWasPaid(intent):
		a.feesPaidOn(intent)
		a.sendingFees(intent)
	default:
		a.sendingFees(intent)
	}
}

func (a *answer) sendingFees(intent *pb.Intent) {
	order := intent.GetOrder()
	tiers := intent.GetTiers()
	if len(tiers) == 0 {
		tiers = []string{a.ownTier()}
	}
	rails := a.rails(order)
	if !a.reaches(rails[0], order.GetPlace()) {
		a.reach(rails[0])
		order = decide.OnRails(order)
		rails = a.rails(order)
	}
	rails = carrying(likeliest(rails, order), order)
	if most := decide.DestinationRule(a.book, order.GetPlace()).GetMaximum(); most != nil && order.GetAmount().GetCents() > most.GetCents() {
		a.destinationMaximum(order.GetPlace())
	}
	// Where the amount must go in parts, one fee is not what it would cost.
	way := decide.Proposed(a.ev)
	inParts := len(way.GetSteps()) > 1 && len(a.inq.GetIntents()) == 1 && a.ev.GetRegulations() != nil
	for _, rail := range rails {
		for _, tier := range tiers {
			a.railFee(rail, tier, order)
			if len(rails) == 1 && a.asksWhy(intent) {
				a.railFee(rail, tier, nil)
			}
		}
		if asks(intent, pb.Aspect_ASPECT_TOTAL) && len(intent.GetTiers()) == 0 && !inParts {
			a.total(rail, order)
		}
		if most := rail.GetMaximum(); most != nil && order.GetAmount().GetCents() > most.GetCents() {
			a.railMaximum(rail)
		}
		a.alsoTiming(intent, rail)
	}
	if len(rails) == 1 && len(intent.GetTiers()) == 0 && !mayUse(rails[0], a.ownTier()) {
		a.tierBar(rails[0])
	} else if order.GetAmount() != nil && a.ev.GetSnapshot().GetAccount().GetRestricted() {
		a.say("against_restricted", nil, evidence.AccountID).extra = true
	}
	if inParts {
		a.asOneExtra(func() { a.plan("plan_can", intent, way) })
	}
	a.extras(func() {
		if order.GetPayoutCurrency() != "" {
			a.copyTerms(pb.TermKind_TERM_KIND_EXCHANGE_MARGIN, rails)
		}
		if a.abroad(order.GetPlace()) {
			a.otherBanksFees(rails[0])
		}
	})
}

// carrying leaves out the rails that are too small for an order's amount, unless that leaves none.
func carrying(rails []*pb.Rail, order *pb.Order) []*pb.Rail {
	return lists.Narrow(rails, lists.Where(rails, func(rail *pb.Rail) bool {
		return rail.GetMaximum() == nil || order.GetAmount().GetCents() <= rail.GetMaximum().GetCents()
	}))
}

// otherBanksFees copies what the policy says, beside its exchange margin, of the fees that other banks take.
func (a *answer) otherBanksFees(rail *pb.Rail) {
	for _, term := range a.terms(pb.TermKind_TERM_KIND_EXCHANGE_MARGIN, rail) {
		a.copySection(term.GetSection(), func(sentence string) bool { return mentionsFee(sentence) && mentions(sentence, "bank", "banks") })
	}
}

// railFee gives a rail's fee on a tier: the figure where the order has an amount, and else the rule.
func (a *answer) railFee(rail *pb.Rail, tier string, order *pb.Order) {
	byTier := slices.ContainsFunc(rail.GetFees(), func(rule *pb.FeeRule) bool { return len(rule.GetTiers()) > 0 })
	if byTier && tier == "" || a.ev.GetSnapshot() == nil && slices.ContainsFunc(rail.GetFees(), quote.IsPersonal) {
		a.copySection(rail.GetSection(), mentionsFee)
		a.has(account)
		return
	}
	rules := reachableRules(rail, tier, order)
	if len(rules) == 0 {
		a.leaveOpen("no_passage")
		return
	}
	rule := rules[0]
	v := values{"rail": rail.GetName()}
	if len(rule.GetTiers()) > 0 || byTier && tier != a.ownTier() {
		v["tier"] = evidence.Tier(a.book, tier).GetName()
	}
	conditional := len(rules) > 1 || quote.IsPersonal(rule) || slices.ContainsFunc(rail.GetFees(), func(r *pb.FeeRule) bool {
		return len(r.GetChannels())+len(r.GetCurrencies()) > 0
	})

	key := "fee_flat"
	switch {
	case order.GetAmount() != nil && (conditional || rule.GetBasisPoints() > 0):
		key, v["amount"], v["fee"] = "fee_on_amount", money.Format(order.GetAmount()), money.Format(decide.Fee(a.ev, rail, tier, order))
	case conditional, rule.GetBasisPoints() > 0 && rule.GetFlat().GetCents() > 0:
		a.copySchedule(rail, tier, rules)
		return
	case rule.GetBasisPoints() > 0:
		key, v["percent"] = "fee_percent", money.FormatPercent(rule.GetBasisPoints())
		v["min"], v["max"] = formatIfSet(rule.GetMin()), formatIfSet(rule.GetMax())
	case rule.GetFlat().GetCents() == 0:
		key = "fee_free"
	default:
		v["fee"] = money.Format(rule.GetFlat())
	}
	a.say(key, v, cite(rail.GetSection())).tells("fee", rail.GetId())
}

// reachableRules returns the fee rules that could price an order, given what it leaves unsaid.
func reachableRules(rail *pb.Rail, tier string, order *pb.Order) []*pb.FeeRule {
	var rules []*pb.FeeRule
	for _, rule := range rail.GetFees() {
		channelOpen := len(rule.GetChannels()) > 0 && order.GetChannel() == ""
		currencyOpen := len(rule.GetCurrencies()) > 0 && order.GetPayoutCurrency() == ""
		if !lists.Admits(rule.GetTiers(), tier) || !channelOpen && !lists.Admits(rule.GetChannels(), order.GetChannel()) ||
			!currencyOpen && !lists.Admits(rule.GetCurrencies(), order.GetPayoutCurrency()) {
			continue
		}
		rules = append(rules, rule)
		if !channelOpen && !currencyOpen && rule.GetWhen() == nil && rule.GetFirstPerMonth() == 0 && rule.GetFrom() == nil && rule.GetUpTo() == nil {
			break
		}
	}
	return rules
}

// copySchedule copies the sentences that state some fee rules. The bank's own words put conditions better than a template could.
func (a *answer) copySchedule(rail *pb.Rail, tier string, rules []*pb.FeeRule) {
	ownFee := func(sentence string) bool { return mentionsFee(sentence) && a.aboutTiers(tier)(sentence) }
	statesRule := func(sentence string) bool {
		return ownFee(sentence) && slices.ContainsFunc(rules, func(rule *pb.FeeRule) bool {
			switch {
			case rule.GetBasisPoints() > 0:
				return strings.Contains(sentence, money.FormatPercent(rule.GetBasisPoints()))
			case rule.GetFlat().GetCents() > 0:
				return strings.Contains(sentence, money.Format(rule.GetFlat()))
			}
			return mentions(sentence, "free", "no", "nothing", "waived")
		})
	}
	if !a.copySection(rail.GetSection(), statesRule) && !a.copySection(rail.GetSection(), ownFee) {
		a.leaveOpen("no_passage")
	}
}

func (a *answer) total(rail *pb.Rail, order *pb.Order) {
	if order.GetAmount() == nil || a.ev.GetSnapshot() == nil {
		return
	}
	total := money.New(order.GetAmount().GetCents()+decide.Fee(a.ev, rail, a.ownTier(), order).GetCents(), a.book.GetCurrency())
	a.say("send_total", values{"total": money.Format(total)}, evidence.QuoteID, cite(rail.GetSection()))
}

func (a *answer) receiving(intent *pb.Intent) {
	if len(a.transfers(intent)) > 0 {
		a.status(intent)
		return
	}
	// The policy's bars are on sending, so whether such money would be let in is for a person to say.
	place := intent.GetOrder().GetPlace()
	if decide.Embargoed(a.ev, place) || decide.DestinationRule(a.book, place).GetTreatment() == pb.Treatment_TREATMENT_NOT_SERVED {
		a.leaveOpen("incoming_unconfirmed")
		return
	}
	asksFee := mentionsFee(intent.GetText()) || mentions(intent.GetText(), "charge", "charged", "much")
	if a.ev.GetSnapshot().GetAccount().GetRestricted() && !asksFee {
		a.leaveOpen("incoming_while_restricted")
		return
	}
	asksTime := mentions(intent.GetText(), "long", "when", "arrive", "arrived", "see", "comes", "coming", "shown")
	if asksTime && !asksFee {
		if a.remark("up_to_sender"); a.lastWasAbout(pb.Topic_TOPIC_RECEIVING) && mentions(intent.GetText(), "long", "when") {
			return // The fee has been told.
		}
	}
	said := false
	for _, term := range a.terms(pb.TermKind_TERM_KIND_RECEIVING_FEE, nil) {
		rails := slices.DeleteFunc(a.rails(intent.GetOrder()), func(rail *pb.Rail) bool { return !lists.Admits(term.GetRails(), rail.GetId()) })
		if len(rails) == 0 {
			continue
		}
		key := "fee_receiving"
		if term.GetAmount().GetCents() == 0 {
			key = "fee_receiving_free"
		}
		a.say(key, values{"rail": railNames(rails, "or"), "fee": money.Format(term.GetAmount())}, cite(term.GetSection()))
		said = true
	}
	if !said {
		a.fromPassages(intent)
	} else if asksTime {
		a.remark("up_to_sender")
	}
}

func (a *answer) traceOrRecall(intent *pb.Intent) {
	trace, recall := asks(intent, pb.Aspect_ASPECT_TRACE), asks(intent, pb.Aspect_ASPECT_RECALL)
	before := len(a.lines)
	if trace || !recall {
		a.copyTerms(pb.TermKind_TERM_KIND_TRACE_FEE, a.book.GetRails())
	}
	if recall || !trace {
		a.copyTerms(pb.TermKind_TERM_KIND_RECALL_FEE, a.book.GetRails())
	}
	if len(a.lines) == before {
		a.fromPassages(intent)
	}
	a.timeUnknown(intent)
	a.offer = a.offer || intent.GetTopic() == pb.Topic_TOPIC_TRACE_OR_RECALL // Only a person can start one.
}

// mayUse reports whether a tier may use a rail. An unknown tier is given the benefit of the doubt.
func mayUse(rail *pb.Rail, tier string) bool {
	return tier == "" || lists.Admits(rail.GetTiers(), tier)
}
