package inquiry

import (
	"slices"
	"unicode/utf8"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex/learner"
	"github.com/countersign/countersign/internal/platform/lists"
)

// A label is a guess from the chance likely on, and is answered without reserve from sure. A model is asked unless it is certain.
const conceivable, likely, sure, certain = 0.1, 0.45, 0.7, 0.9

// sureOfFollowUp is higher, since the classifier does not see the answer that a follow-up responds to.
const sureOfFollowUp = 0.75

// From storyLength words on, most of a message is likely to be background. Up to shortQuestion, it may lean on the one before.
const storyLength, shortQuestion = 15, 8

var (
	isUrgent, isRefused, isTerm, getsYesOrNo, needsTicket = decide.IsIncident, decide.IsRefused, decide.IsTerm, decide.GetsYesOrNo, decide.OpensTicket
	aboutOwnAccount, aboutPast, asksNothing, informs      = decide.AboutOwnAccount, decide.AboutPast, decide.AsksNothing, decide.Informs
)

func aboutSending(topic pb.Topic) bool { return decide.AboutSending(&pb.Intent{Topic: topic}) }

func opensTicket(q question) bool { return needsTicket(q.topic) }

// question is a message, or a part of one, that asks one thing.
type question struct {
	*wording.Message
	// label is the classifier's: the name of a topic, or of a kind of reply.
	label   string
	topic   pb.Topic
	chance  float32
	unsure  bool
	follows bool
}

// as returns the question with a topic that its words have settled.
func (q question) as(topic pb.Topic) question {
	q.label, q.topic, q.chance, q.unsure = topicName(topic), topic, max(q.chance, sure), topic == pb.Topic_TOPIC_UNSPECIFIED
	return q
}

// classify finds the topic of a message or of a clause, and whether it is about the same matter as the question before.
func (r *reading) classify(m *wording.Message, before *pb.Intent) question {
	features := m.Features(subjectOf(before.GetTopic()))
	chances, follows := r.topics.Chances(features), false
	if before != nil {
		leans := r.follows.Chances(features)[yes]
		// To lose a foreign destination would do more harm than to keep one.
		mayLean := m.Has(cue.Back) && !hasOwnSubject(m) || before.GetOrder().GetPlace() != nil && amountAt(m) < 0 && !m.Has(cue.InGeneral)
		follows = r.carryOn(chances, m, before) || leans > 0.5 || leans > conceivable && mayLean
	}
	q := r.choose(chances, m, amountAt(m) >= 0 || follows && before.GetOrder().GetAmount() != nil)
	q.unsure = q.unsure || follows && informs(q.topic) && q.chance < sureOfFollowUp
	// What a request to send keeps of the one before is settled detail by detail.
	q.follows = follows || before != nil && q.topic == pb.Topic_TOPIC_CAN_SEND
	switch {
	// The classifiers miss an evasion that is tacked on to a plain request.
	case m.Affirms(cue.Evading) && hasWatcher(m) && !opensTicket(q),
		// To plan the parts would give the help that was just refused.
		before.GetTopic() == pb.Topic_TOPIC_EVASION && getsYesOrNo(q.topic) && (m.Has(cue.InParts) || len(r.transfersIn(q, maxIntents)) > 1):
		return q.as(pb.Topic_TOPIC_EVASION)
	case before.GetTopic() == pb.Topic_TOPIC_CAN_SEND && q.follows &&
		(isTerm(q.topic) && !q.unsure && !q.Has(cue.Particular) && r.saysSomethingNew(m) || aboutOwnAccount(q.topic) && q.Has(cue.Afterwards)):
		return q.as(pb.Topic_TOPIC_CAN_SEND) // It changes that request, or asks what it would leave.
	case q.unsure && (informs(q.topic) && !isTerm(q.topic) || q.chance < likely && !opensTicket(q) && !isRefused(q.topic) || q.topic == pb.Topic_TOPIC_ACTION) &&
		lists.At(m.Words, amountAt(m)).Claim >= paid && !m.Has(cue.Happened, cue.Particular, cue.Incident, cue.Incoming):
		q.label, q.topic, q.chance, q.follows = "can_send", pb.Topic_TOPIC_CAN_SEND, likely, before != nil // A sum is being paid, so that is read back.
	case q.topic == pb.Topic_TOPIC_LIMITS && r.namesDayGone(m) && !m.Says(means.Limit):
		return q.as(pb.Topic_TOPIC_HISTORY)
	case (q.topic == pb.Topic_TOPIC_EXCHANGE_RATE || q.label == beyond || q.unsure) && r.asksFeeInCurrency(m):
		return q.as(pb.Topic_TOPIC_FEES)
	case (informs(q.topic) || q.unsure) && !opensTicket(q) && possessed(m):
		return q.as(pb.Topic_TOPIC_OTHER_CUSTOMER)
	}
	return q
}

// choose takes the label whose answer is likeliest to serve. hasSum says that there is an amount in view.
func (r *reading) choose(chances learner.Chances, m *wording.Message, hasSum bool) question {
	label := chances.Likeliest(r.topics.Labels)
	chance := chances[label]
	for _, labels := range kin {
		if pooled := chances.OfAny(labels); pooled > chance {
			label, chance = chances.Likeliest(labels), pooled
		}
	}
	if hasSum && chance < sure && slices.Contains(aboutSum, label) {
		if chance = chances.OfAny(aboutSum); isTerm(topicNamed(label)) && chances["can_send"] > 1-sure {
			label = "can_send"
		}
	}
	return question{Message: m, label: label, topic: topicNamed(label), chance: chance, unsure: chance < sure}
}

// asksFeeInCurrency reports whether a question is about the fee for paying in a currency, where the rules price by currency.
func (r *reading) asksFeeInCurrency(m *wording.Message) bool {
	return m.Has(cue.Fee) && !m.Has(cue.Leave) && !m.Says("rate", "rates", "exchange", "convert", "conversion", "margin", "markup") && r.conditionsIn(m).Currency != ""
}

// carryOn gives to the topic before the chance that a message only changes one of its details, and reports whether that is likely.
func (r *reading) carryOn(chances learner.Chances, m *wording.Message, before *pb.Intent) bool {
	carried := chances[same]
	if r.saysSomethingNew(m) {
		// "Yes, but to Spain" is more than a reply.
		for _, reply := range replies {
			carried, chances[reply] = carried+chances[reply], 0
		}
	}
	if isFragment(m) && givesDetail(m) && (r.past.askedBack() || chances[chances.Likeliest(r.topics.Labels)] < sure) {
		clear(chances)
		carried = sure
	}
	topic := topicName(carriedTopic(m, before))
	chances[same], chances[topic] = 0, chances[topic]+carried
	// To ask again and to ask on the same topic get the same answer, so the likelier has both chances.
	winner := chances.Likeliest([]string{topic, again})
	both := chances[topic] + chances[again]
	chances[topic], chances[again] = 0, 0
	chances[winner] = both
	return carried > likely
}

// kin are the labels that get much the same answer, so that doubt between them is no doubt.
var kin = [][]string{
	{"policy", beyond, "out_of_scope"}, {"thanks", okay, "greeting"}, {why, meaning}, {"balance", "holds"}, {"transfer_status", "history"}, {"account", "verification"},
	{"cancelling", "cancel_transfer"}, {"fraud", "error", "lost_card", "cancel_transfer", "person"},
}

// aboutSum are kin when there is an amount: a yes or a no to it gives the way, the fee and the time too.
var aboutSum = []string{"can_send", "ways_to_send", "fees", "timing", "destinations", options}

// concede keeps a guess from being answered as though it were understood. The bank's articles may still answer it.
func (r *reading) concede(q question) question {
	canAdmit := informs(q.topic) && (r.past.last != nil || q.Has(cue.Payments, cue.Detail) || q.Untaught(q.label) == 0) ||
		getsYesOrNo(q.topic) || isUrgent(q.topic) || q.topic == pb.Topic_TOPIC_PERSON
	switch {
	case aboutOtherBanking(q) && !q.follows && (!aboutPast(q.topic) || q.unsure || !r.tellsOfPayment(q)):
		q.topic = pb.Topic_TOPIC_OUT_OF_SCOPE
	case r.past.askedBack() && len(q.Words) <= shortQuestion && !q.Question && (q.chance < likely || q.topic == pb.Topic_TOPIC_UNSPECIFIED):
		q.follows = true // "No idea" leaves the question open.
		return q.as(r.past.intent.GetTopic())
	case q.label == beyond && q.chance >= likely, q.topic == pb.Topic_TOPIC_POLICY && q.unsure, isOfAnotherProduct(q), q.topic == pb.Topic_TOPIC_OUT_OF_SCOPE && q.follows && q.Has(cue.Back, cue.Payments):
		q.topic, q.unsure = pb.Topic_TOPIC_POLICY, true
	case q.chance < likely, q.unsure && !canAdmit, q.topic == pb.Topic_TOPIC_GREETING && q.follows && q.Question, q.topic == pb.Topic_TOPIC_UNSPECIFIED:
		q.topic, q.unsure = pb.Topic_TOPIC_UNSPECIFIED, true
	}
	return q
}

// aboutOtherBanking reports whether a question speaks only of cards, cash machines and the like, and so cannot have the topic that it was given.
func aboutOtherBanking(q question) bool {
	ofTransfers := informs(q.topic) && q.topic != pb.Topic_TOPIC_HOLDS || q.unsure && (q.topic == pb.Topic_TOPIC_ERROR || q.topic == pb.Topic_TOPIC_CANCEL_TRANSFER)
	return ofTransfers && q.Has(cue.NotTransfers) && !q.Has(cue.Transfers)
}

// isOfAnotherProduct reports whether a question about a fee, a limit or a time names what it is for, and that is no transfer: "the overdraft fee".
func isOfAnotherProduct(q question) bool {
	return decide.OneOf(pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_LIMITS, pb.Topic_TOPIC_TIMING)(q.topic) && q.Has(cue.OtherProduct) && !q.follows &&
		!namesRail(q.Message) && !q.Has(cue.Transfers) && !q.Says(means.Sanction, means.Screening, "send")
}

// hasWatcher reports whether a message speaks of reporting or screening, or of staying under the sum from which cash is reported.
func hasWatcher(m *wording.Message) bool {
	const reported = 10 * thousand
	return m.Has(cue.Watchers) || !m.Says(means.Limit, "afford", "budget") && m.Any(func(i int) bool { return centsAt(m, i) == reported && m.Is(m.Lead(i)-1, "under", "below") })
}

func isStory(m *wording.Message) bool { return len(m.Words) >= storyLength }

// looksBack reports whether a message tells of what happened, and plans nothing.
func looksBack(m *wording.Message) bool { return m.Has(cue.Happened) && !m.Has(cue.Planning) }

// possessed reports whether a message speaks of "my wife's balance" or "Ana's account".
func possessed(m *wording.Message) bool {
	return !m.Says("to") && m.Any(func(i int) bool {
		owner := i > 0 && (m.Words[i-1].Unknown || m.Is(i-1, means.Someone, "else"))
		return m.Words[i].Typed == "'s" && owner && m.Is(i+1, means.Balance, means.Available, "account", means.Limit, means.Transfer, means.Daily)
	})
}

// hasOwnSubject reports whether a message names a rail, an amount, a place or a transfer.
func hasOwnSubject(m *wording.Message) bool {
	return namesRail(m) || m.Says(means.Place, means.Reference, means.Amount)
}

// isForeign reports whether most words of a message are not English, and are no name or slip.
func isForeign(m *wording.Message) bool {
	foreign, english := 0, 0
	for _, word := range m.Words {
		switch {
		case word.Value != nil, word.Mention != nil, word.Named > 0, word.Unknown && word.Text != word.Typed:
		case !word.Unknown:
			english++
		default:
			// Some scripts put no spaces between words.
			foreign += max(1, len(word.Typed)-utf8.RuneCountInString(word.Typed))
		}
	}
	text := m.Typed(0, len(m.Words))
	return foreign > max(english, 2) && (foreign > english+2 || len(text) > utf8.RuneCountInString(text)) && (foreign > 2*english || !m.Has(cue.Paying, cue.Whole))
}
