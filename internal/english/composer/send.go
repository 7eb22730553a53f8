package composer

import (
	"cmp"
	"regexp"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

// canSend gives the quote's decision on a particular transfer.
func (a *answer) canSend(intent *pb.Intent) {
	if intent.GetIncoming() {
		if a.has(policy) {
			a.receiving(intent)
		}
		return
	}
	q := evidence.Quote(a.ev, intent.GetOrder())
	if len(q.GetOptions()) == 0 || a.ev.GetSnapshot() == nil || a.book == nil {
		a.undecided(intent)
		return
	}
	if compares(intent) && a.nothingAgainst(q) {
		a.everyWay(intent.GetOrder(), true)
		return
	}
	a.decision(intent, q)
}

func (a *answer) decision(intent *pb.Intent, q *pb.Quote) {
	switch best := q.GetOptions()[0]; {
	case q.GetDecision() == pb.Decision_DECISION_DENIED:
		a.denied(intent, q)
	case decide.Objects(best, pb.Reason_REASON_POSSIBLE_MATCH):
		a.discloseReview()
		if amount := q.GetOrder().GetAmount(); amount != nil && len(decide.Orders(a.inq)) > 1 {
			a.say("send_which", values{"amount": money.Format(amount)}, evidence.QuoteID, evidence.ScreeningID)
		} else {
			a.say("send_review", nil, evidence.QuoteID, evidence.ScreeningID)
		}
		a.feeOfOption(intent, best)
		a.offer = true
	case !a.nothingAgainst(q):
		a.leaveOpen("send_unscreened")
		a.feeOfOption(intent, best)
	case a.cheaperInParts(intent, q), a.inTimeAnotherWay(intent, q):
	default:
		option := decide.Preferred(intent, q)
		a.allowed(intent, q.GetOrder(), option)
		a.asOneExtra(func() { a.otherChoice(intent, q, option) })
		a.paysTwice(q.GetOrder())
	}
}

// nothingAgainst reports whether a quote allows its order or, if that has no amount, would allow some amount.
func (a *answer) nothingAgainst(q *pb.Quote) bool {
	options := q.GetOptions()
	return len(options) > 0 && len(options[0].GetObjections()) == 0 && options[0].GetLargestSendable() != nil &&
		a.ev.GetRegulations() != nil
}

// undecided says what holds for anyone, when a source that the decision needs is down.
func (a *answer) undecided(intent *pb.Intent) {
	if rails := a.rails(intent.GetOrder()); len(rails) == 1 {
		a.extras(func() {
			if a.reaches(rails[0], intent.GetOrder().GetPlace()) {
				a.cutoffAndArrival(rails[0])
			}
		})
	}
	if a.ev.GetSnapshot() == nil {
		a.lacksAccount("no_decision_account")
	} else {
		a.leaveOpen("no_decision_policy")
	}
}

var wantsFree = regexp.MustCompile(`(?i)\b(anything|something|any|for|it) free\b`)

func (a *answer) allowed(intent *pb.Intent, order *pb.Order, option *pb.RailQuote) {
	rail := evidence.Rail(a.book, option.GetRail())
	timely := decide.Meets(a.ev, intent, order, option)
	leavesThatDay, late := option.GetLeavesOn() == a.dayOf(order), timely != decide.OnTime
	a.sayItCanGo(intent, order, option, late)
	section := cite(rail.GetSection())
	inMinutes := rail.GetCutoff() == "" && option.GetArrivesBy() == a.dayOf(nil)
	dated := !leavesThatDay || intent.GetArriveBy() != "" && !inMinutes
	a.timeliness(timely, false)
	if dated {
		a.itsDates(order, option)
		if rail.GetReach() == pb.Reach_REACH_INTERNATIONAL {
			a.conditions(intent, order, option) // Its delays belong with its date.
		}
	}
	a.bothSides(order, option)
	a.hourUnknown(intent, option)
	a.whatIsLeft(intent, order, option)

	a.itsPrice(intent, option)
	if rail.GetCutoff() == "" && asks(intent, pb.Aspect_ASPECT_CUTOFF) && intent.GetArriveBy() == "" {
		a.cutoff(rail)
	}
	key := either(rail.GetCutoff() == "", "send_arrival", either(dated && rail.GetArrival().GetMax() == 0, "send_only_cutoff", "send_cutoff"))
	a.say(key, values{"cutoff": a.cutoffTime(rail), "arrival": a.arrivalTime(rail)}, section).
		tells("timing", rail.GetId()).extraUnless(order.GetMinute() > 0 || a.said("only_by_cutoff") || inMinutes && intent.GetArriveBy() != "" || asks(intent, pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_ARRIVAL, pb.Aspect_ASPECT_FASTEST))
	if !dated || rail.GetReach() != pb.Reach_REACH_INTERNATIONAL {
		a.conditions(intent, order, option)
	}
	if asks(intent, pb.Aspect_ASPECT_INSTRUCTION) {
		a.remark("send_yourself").required = true
	}
	if order.GetPayoutCurrency() != "" {
		a.extras(func() { a.copyTerms(pb.TermKind_TERM_KIND_EXCHANGE_MARGIN, []*pb.Rail{rail}) })
	}
	if late {
		a.asOneExtra(func() { a.wayToBeInTime(intent, rail) })
	}
}

// sayItCanGo opens the answer to a transfer that is allowed, with a yes only if all that was asked can be done.
func (a *answer) sayItCanGo(intent *pb.Intent, order *pb.Order, option *pb.RailQuote, late bool) {
	v := values{"amount": a.amountOf(order), "recipient": a.recipient(order), "rail": evidence.Rail(a.book, option.GetRail()).GetName()}
	if order.GetAmount() == nil {
		v["amount"] = a.phrase("up_to", values{"amount": money.Format(option.GetLargestSendable())})
	}
	if option.GetLeavesOn() == a.dayOf(order) || order.GetAmount() == nil {
		v["day"] = a.day(a.dayOf(order))
	}
	asksHow := intent.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND
	// A yes would be to more than can be done.
	qualified := a.said("too_slow", "may_be_too_slow") || a.tooSlow(intent, option) || a.putOff(intent, order, option) || late || asks(intent, pb.Aspect_ASPECT_RECURRING) ||
		intent.GetArriveBy() != "" && a.hourIsOpen(order, option) || a.wantsHour(intent, option) || option.GetFee().GetCents() > 0 && wantsFree.MatchString(intent.GetText())
	if seeksCheaper(intent) && option.GetFee().GetCents() > 0 && !late {
		a.noFreeWay(intent)
		qualified = true
	}
	a.say(either(asksHow || qualified, "send_can", "send_yes"), v, quoteCites(option)...)
	a.forbidPassingOn()
}

// itsPrice gives the fee of an option whose rail has just been named, and the total if that was asked.
func (a *answer) itsPrice(intent *pb.Intent, option *pb.RailQuote) {
	if option.GetFee() != nil {
		a.itsFee(option).extraUnless(asks(intent, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_TOTAL))
	} else {
		a.feeOfOption(intent, option)
	}
	if asks(intent, pb.Aspect_ASPECT_TOTAL) && option.GetTotal() != nil {
		a.say("send_total", values{"total": money.Format(option.GetTotal())}, evidence.QuoteID)
	}
}

// wayToBeInTime gives an earlier hour or day for a transfer that would be late, or another way to send it.
func (a *answer) wayToBeInTime(intent *pb.Intent, rail *pb.Rail) {
	if way := decide.Proposed(a.ev); (!a.howToBeInTime(intent, rail) || a.said("in_time_by_cutoff")) && way != nil && decide.Together(a.ev) == nil {
		a.plan("plan_instead", intent, way)
	}
}

// conditions adds what a yes comes with: the disclosures, what may delay it, and what was assumed.
func (a *answer) conditions(intent *pb.Intent, order *pb.Order, option *pb.RailQuote) {
	rail := evidence.Rail(a.book, option.GetRail())
	a.discloseSending(rail, cmp.Or(order.GetAmount(), option.GetLargestSendable()))
	if a.gaveArrivalDate() {
		a.delays(rail, order)
	} else {
		a.enhancedReview(order.GetPlace())
	}
	barred := decide.BarredAndSetAside(a.inq, a.ev)
	assumed := intent.GetAssumed() == pb.Detail_DETAIL_DESTINATION && order.GetPlace() == nil
	if (assumed || len(barred) > 0) && !a.said("against_domestic_rail") && rail.GetReach() == pb.Reach_REACH_DOMESTIC {
		a.reach(rail) // The yes does not hold if the payee turns out to be abroad.
	}
	for _, place := range barred {
		a.say("send_cannot", values{"amount": a.phrase("any_amount", nil), "recipient": placeName(place)}, evidence.ScreeningID).required = true
		if decide.Embargoed(a.ev, place) {
			a.disclose(pb.Situation_SITUATION_EMBARGOED_DESTINATION, "against_embargo")
		}
	}
}

// paysTwice follows a yes to a payment that is already on its way.
func (a *answer) paysTwice(order *pb.Order) {
	if made := decide.AlreadyUnderWay(a.ev.GetSnapshot(), order); made != nil {
		a.transfer(made)
		a.remark("second_pays_twice")
	}
}

// itsFee gives the fee of an option whose rail has just been named.
func (a *answer) itsFee(option *pb.RailQuote) *line {
	key := "send_fee"
	if option.GetFee().GetCents() == 0 {
		key = "send_free"
	}
	section := cite(evidence.Rail(a.book, option.GetRail()).GetSection())
	return a.say(key, values{"fee": money.Format(option.GetFee())}, evidence.QuoteID, section).tells("fee", option.GetRail())
}

// feeOfOption gives the fee or its rule, naming the rail, if it was asked for.
func (a *answer) feeOfOption(intent *pb.Intent, option *pb.RailQuote) {
	if asks(intent, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_TOTAL) {
		a.railFee(evidence.Rail(a.book, option.GetRail()), a.ownTier(), intent.GetOrder())
	}
}

// sendMost says how much could be sent on the option's rail. The caller adds the disclosures.
func (a *answer) sendMost(order *pb.Order, option *pb.RailQuote) {
	rail := evidence.Rail(a.book, option.GetRail())
	v := values{"largest": money.Format(option.GetLargestSendable()), "rail": rail.GetName(), "day": a.day(a.dayOf(order))}
	if a.abroad(order.GetPlace()) {
		v["place"] = placeName(order.GetPlace())
	}
	a.say("send_most", v, evidence.QuoteID, cite(rail.GetSection()))
}
