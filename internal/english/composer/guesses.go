package composer

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// subjects gives the template that names each topic that only informs.
var subjects = map[pb.Topic]string{
	pb.Topic_TOPIC_FEES:            "subject_fees",
	pb.Topic_TOPIC_LIMITS:          "subject_limits",
	pb.Topic_TOPIC_BALANCE:         "subject_balance",
	pb.Topic_TOPIC_HOLDS:           "subject_holds",
	pb.Topic_TOPIC_TRANSFER_STATUS: "subject_transfers",
	pb.Topic_TOPIC_HISTORY:         "subject_transfers",
	pb.Topic_TOPIC_PAYEES:          "subject_payees",
	pb.Topic_TOPIC_TIMING:          "subject_timing",
	pb.Topic_TOPIC_DESTINATIONS:    "subject_destinations",
	pb.Topic_TOPIC_CANCELLING:      "subject_cancelling",
	pb.Topic_TOPIC_TRACE_OR_RECALL: "subject_recalls",
	pb.Topic_TOPIC_RECEIVING:       "subject_receiving",
	pb.Topic_TOPIC_EXCHANGE_RATE:   "subject_currency",
	pb.Topic_TOPIC_VERIFICATION:    "subject_tiers",
	pb.Topic_TOPIC_ACCOUNT:         "subject_account",
}

// onlyInforms reports whether the answer so far gives facts, and neither decides, asks, declines nor hands off.
func (a *answer) onlyInforms() bool {
	return a.disposition == pb.Disposition_DISPOSITION_UNSPECIFIED && a.question == nil && !a.hasTicket &&
		slices.ContainsFunc(a.inq.GetIntents(), hasSubstance) && !slices.ContainsFunc(a.inq.GetIntents(), a.weighsOrder) &&
		!a.said("send_no", "outcome_unknown", "in_time", "too_late", "business_day", "no_business_day")
}

// mustSay reports whether the answer so far has a line that may not be left out, such as a disclosure.
func (a *answer) mustSay() bool {
	return slices.ContainsFunc(a.lines, func(l *line) bool { return l.required })
}

// subject names what the question was taken to be about, or is empty.
func (a *answer) subject() string {
	var keys, named []string
	for _, intent := range a.inq.GetIntents() {
		if key, ok := subjects[intent.GetTopic()]; ok && !slices.Contains(keys, key) {
			keys, named = append(keys, key), append(named, a.phrase(key, nil))
		}
	}
	return list(named, "and")
}

// nameGuess opens by saying what the question was taken to be about, and keeps to that.
// A follow-up is misread more often than a first question, so it is asked back instead, though not twice in a row.
func (a *answer) nameGuess() {
	switch subject := a.subject(); {
	case subject == "":
		a.admitGuess("nearest", nil)
	case len(a.turns) == 0, a.mustSay(), a.lastTurn().GetAskedFor() == pb.Detail_DETAIL_CONFIRMATION:
		a.admitGuess("took_as", values{"subject": subject})
	default:
		a.lines, a.offer, a.question = nil, false, &pb.Intent{Missing: pb.Detail_DETAIL_CONFIRMATION}
	}
}

// afterGuess follows the answer on a subject that the customer has confirmed. That settles the subject, and not the question.
func (a *answer) afterGuess() {
	if a.inq.GetMove() == pb.Move_MOVE_CONFIRMS && a.onlyInforms() {
		a.remark("may_not_settle").required = true
		a.offer = true
	}
}

// admitGuess keeps facts that may be beside the question from passing for its answer.
func (a *answer) admitGuess(key string, v values) {
	const mostLines = 3
	for i := len(a.lines) - 1; i >= mostLines; i-- {
		if l := a.lines[i]; l.extra && !l.bound && !l.required && !slices.Contains(l.keys, "transfer_out") { // A list stays whole.
			a.lines = slices.Delete(a.lines, i, i+1)
		}
	}
	a.openWith(key, v)
	a.does(pb.Disposition_DISPOSITION_NO_ANSWER_FOUND)
	a.offer = true
}

// openWith puts a remark before all that has been said.
func (a *answer) openWith(key string, v values) {
	opening := a.trust(a.say(key, v))
	opening.required = true
	a.lines = slices.Insert(a.lines[:len(a.lines)-1], 0, opening)
}

// telling is a way to put an answer. The later ones are for an answer that has just been given.
type telling int

const (
	firstTime telling = iota
	secondTime
	thirdTime
)

// retell changes an answer so that it is not the last one over again.
// A new message that gets the same answer may well have been misread, and the answer says so.
func (a *answer) retell(how telling) {
	again := how == secondTime
	asksAnew := a.inq.GetMove() == pb.Move_MOVE_UNSPECIFIED || a.inq.GetMove() == pb.Move_MOVE_REPEATS
	reworded := a.inq.GetText() != a.lastTurn().GetInquiry().GetText()
	switch {
	case how == firstTime:
	case a.disposition == pb.Disposition_DISPOSITION_NOT_UNDERSTOOD && a.partial && !slices.ContainsFunc(a.lines, statesDuty):
		a.lines = nil
		a.remark(either(again, "sorry_again", "person_is_best")).required = true
	case a.question != nil && !a.partial:
		a.remark(either(again, "still_need", "sorry_again")).required = true
	case again && a.inq.GetMove() == pb.Move_MOVE_REPEATS && !a.partial:
		a.openWith("to_be_clear", nil)
	case again && asksAnew && a.onlyInforms() && a.keepOnlyTimes():
	case again && asksAnew && a.onlyInforms() && a.asksForPart():
		a.openWith("to_be_clear", nil)
	case again && asksAnew && !a.partial && a.asksAnewOfSamePlan():
		a.openWith(either(a.said("send_no", "send_cannot", "plan_no"), "still_no", "to_be_clear"), nil)
	case again && asksAnew && !a.partial && !a.hasTicket && a.seeksConfirmation():
		a.openWith("to_be_clear", nil)
	case a.inq.GetMove() == pb.Move_MOVE_UNSPECIFIED && reworded && a.mayGoUnsaid() && !a.seeksConfirmation():
		a.admitMiss(again)
	case again && asksAnew && reworded && !a.hasTicket && !a.partial:
		a.openWith("same_answer", nil)
	case again && asksAnew:
		a.remark("something_else").required = true
	default:
		a.remark(either(again, "nothing_to_add", "sorry_again")).required = true
		a.offer = true
	}
}

// admitMiss takes the place of an answer that has just been given. It asks once, and then offers a person.
func (a *answer) admitMiss(ask bool) {
	a.lines, a.offer, a.disposition = nil, !ask, pb.Disposition_DISPOSITION_NOT_UNDERSTOOD
	a.remark(either(ask, "not_understood_beyond", "person_is_best")).required = true
	if ask {
		a.question = &pb.Intent{Missing: pb.Detail_DETAIL_TOPIC}
	}
}

// mayGoUnsaid reports whether an answer holds no ticket, warning, restriction, bar or review, which are told however often they come up.
func (a *answer) mayGoUnsaid() bool {
	stopped := func(intent *pb.Intent) bool {
		return decide.Barred(a.ev, intent.GetOrder().GetPlace()) || decide.MayMatch(a.ev, intent.GetOrder().GetPayee())
	}
	decides := slices.ContainsFunc(a.inq.GetIntents(), a.weighsOrder)
	restricted := decides && a.ev.GetSnapshot().GetAccount().GetRestricted()
	return !a.hasTicket && !a.partial && !restricted && !decide.Warns(a.inq) && !slices.ContainsFunc(a.inq.GetIntents(), stopped) && (decides || !a.mustSay())
}

// seeksConfirmation reports whether a message asks to hear the answer again, or says the sum back to be sure of it.
func (a *answer) seeksConfirmation() bool {
	text := a.inq.GetText()
	saysSum := slices.ContainsFunc(a.inq.GetMentions(), func(m *pb.Mention) bool { return m.GetAmount() != nil })
	allUsed := !slices.ContainsFunc(a.inq.GetMentions(), (*pb.Mention).GetSetAside)
	return mentions(text, "confirm", "repeat", "recap", "sure", "correct", "definitely") || saysSum && allUsed ||
		slices.ContainsFunc([]string{"right", "again", "yes"}, func(last string) bool {
			return strings.HasSuffix(strings.ToLower(strings.TrimRight(text, "?.! ")), " "+last)
		})
}

// statesDuty reports whether a line is a disclosure or a bar, without which the draft would fail its check.
func statesDuty(l *line) bool {
	return l.required && len(l.cites) > 0 && !slices.Contains(l.cites, evidence.WordingID)
}

// asksForPart reports whether a follow-up that gets the last answer was surely understood: it newly asks for a
// time or a sum that the answer gives, or only says which transfer or place is meant.
func (a *answer) asksForPart() bool {
	intent, before := cmp.Or(a.inq.GetIntents()...), cmp.Or(a.lastTurn().GetInquiry().GetIntents()...)
	isNew := func(aspect pb.Aspect) bool { return asks(intent, aspect) && !asks(before, aspect) }
	says := func(word string, answers ...string) bool {
		return mentions(intent.GetText(), word) && slices.ContainsFunc(a.lines, func(l *line) bool { return mentions(l.text, answers...) })
	}
	gives := says("when", "released", "due", "arrives") || says("cost", "costs", "fee", "free") || says("left", "left")
	describes := len(intent.GetTransfers()) == 1 && !strings.HasSuffix(intent.GetText(), "?") || intent.GetOrder().GetPlace().GetCountry() != before.GetOrder().GetPlace().GetCountry()
	otherRail := len(intent.GetOrder().GetRails()) > 0 && !slices.Equal(intent.GetOrder().GetRails(), before.GetOrder().GetRails())
	return !a.inq.GetUnsure() && intent.GetFollows() &&
		(gives || otherRail && intent.GetTopic() == pb.Topic_TOPIC_LIMITS || describes && len(a.inq.GetMentions()) > 0 || isNew(pb.Aspect_ASPECT_ARRIVAL) || isNew(pb.Aspect_ASPECT_FEE) || isNew(pb.Aspect_ASPECT_LEFT))
}

// asksAnewOfSamePlan reports whether a follow-up that gets the last decision again was read as a new day, or as a new side of the same transfers.
func (a *answer) asksAnewOfSamePlan() bool {
	intent, before := cmp.Or(a.inq.GetIntents()...), cmp.Or(a.lastTurn().GetInquiry().GetIntents()...)
	isNew := func(aspect pb.Aspect) bool { return !asks(before, aspect) && aspect != pb.Aspect_ASPECT_AFTERWARDS }
	return a.weighsOrder(intent) && a.weighsOrder(before) && !a.inq.GetUnsure() && !a.hasTicket && !decide.Warns(a.inq) &&
		(intent.GetArriveBy() != before.GetArriveBy() || slices.ContainsFunc(intent.GetAspects(), isNew))
}

// keepOnlyTimes narrows an answer to the periods in it, if it has other lines too and how long is what was asked.
func (a *answer) keepOnlyTimes() bool {
	kept := lists.Where(a.lines, func(l *line) bool { return l.required || mentions(l.text, "day", "days", "minutes", "long") })
	narrows := mentions(a.inq.GetText(), "long") && len(kept) < len(a.lines) && slices.ContainsFunc(kept, func(l *line) bool { return !l.required })
	if narrows = narrows && !a.lastWasAbout(pb.Topic_TOPIC_TRANSFER_STATUS); narrows {
		a.lines = kept
	}
	return narrows
}
