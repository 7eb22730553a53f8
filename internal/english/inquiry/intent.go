package inquiry

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/platform/lists"
)

// filler reads the details of one question.
type filler struct {
	*reading
	question
	// before is what the question follows, or nil. sameMessage says that this message asked it.
	before      *pb.Intent
	sameMessage bool
}

func (f *filler) intent() *pb.Intent {
	intent := &pb.Intent{Topic: f.topic, Text: f.Typed(0, len(f.Words)), Follows: f.follows, Order: &pb.Order{}}
	if f.Question {
		intent.Text += "?"
	}
	if f.topic == pb.Topic_TOPIC_THANKS && !f.Says(means.Thanks) || f.label == remark && f.chance >= likely {
		intent.Aspects = []pb.Aspect{pb.Aspect_ASPECT_ACKNOWLEDGING}
	}
	if i := slices.IndexFunc(f.Words, func(w wording.Word) bool { return w.Text == means.Reference }); i >= 0 {
		intent.Reference = f.Words[i].Value.Text
	}
	if asksNothing(f.topic) && !f.namesOtherCustomer(intent.GetReference()) {
		return intent
	}
	intent.Aspects, intent.Tiers, intent.Incoming = f.aspects(), f.tiers(), f.incoming()
	if len(intent.GetTiers()) == 0 && f.topic != pb.Topic_TOPIC_CAN_SEND && (!f.Says("my", "mine") || f.Says("would")) {
		intent.Tiers = f.before.GetTiers()
	}
	switch {
	case f.namesOtherCustomer(intent.GetReference()) && !needsTicket(f.topic):
		return &pb.Intent{Topic: pb.Topic_TOPIC_OTHER_CUSTOMER, Text: intent.GetText(), Order: &pb.Order{}}
	case aboutPast(f.topic), f.topic == pb.Topic_TOPIC_FEES && f.asksFeeCharged():
		f.findTransfers(intent)
	case f.topic == pb.Topic_TOPIC_CANCELLING && (len(f.before.GetTransfers()) == 1 || f.Has(cue.ThatOne)) && len(f.transfersInHand()) == 1 && !f.Has(cue.InGeneral):
		intent.Transfers = []string{f.transfersInHand()[0].GetReference()}
	case intent.GetIncoming():
		f.fillIncoming(intent)
	case aboutSending(f.topic):
		f.fillOrder(intent)
	default:
		intent.Order.Rails = f.railsIn(f.Message, nil)
	}
	f.fillAccounts(intent)
	return intent
}

func (f *filler) incoming() bool {
	switch f.topic {
	case pb.Topic_TOPIC_RECEIVING:
		return true
	case pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_TIMING, pb.Topic_TOPIC_ERROR:
		// Someone whom the customer pays is waiting for money, unless they are said to send it.
		name := slices.IndexFunc(f.Words, func(word wording.Word) bool { return word.Named > 0 || word.Unknown })
		paysThem := len(f.knownPayees(f.Message)) > 0 && !f.Says("me", "us", "i", "we", "refund") && !f.Is(name-1, "from")
		return !paysThem && (f.Affirms(cue.Incoming) && !f.Has(cue.Outgoing) || f.before.GetIncoming() && !f.Says(means.Send, means.Sent))
	}
	return false
}

// fillIncoming gives the rails by which money would come. Its place is where it comes from.
func (f *filler) fillIncoming(intent *pb.Intent) {
	order := intent.GetOrder()
	order.Rails = f.railsIn(f.Message, f.before.GetOrder().GetRails())
	anyReach := reachIn(f.Message) == pb.Reach_REACH_UNSPECIFIED
	for _, word := range f.Words {
		if word.Mention != nil && (anyReach || decide.Barred(f.ev, word.Mention.Place)) {
			order.Place = word.Mention.Place
		}
	}
}

// namesOtherCustomer reports whether a reference has the form of this customer's ID, and is not theirs.
func (f *filler) namesOtherCustomer(reference string) bool {
	own := strings.ToUpper(f.ev.GetSnapshot().GetCustomerId())
	prefix, _, ok := strings.Cut(own, "-")
	return ok && strings.HasPrefix(reference, prefix+"-") && reference != own
}

// tiers returns the IDs of the tiers that a question names. The tier after "I am" is background.
func (f *filler) tiers() (ids []string) {
	for i, word := range f.Words {
		supposed := f.Is(i-3, "once", "if", "when", "after")
		if word.Known != nil && word.Known.Kind == known.Tier && (supposed || !f.After(cue.OwnTier, i)) && !slices.Contains(ids, word.Known.IDs[0]) {
			ids = append(ids, word.Known.IDs[0])
		}
	}
	return ids
}

// aspectsOf lists the aspects that mean something to each topic. Each has a cue of its own name.
var aspectsOf = map[pb.Topic][]pb.Aspect{
	pb.Topic_TOPIC_CAN_SEND: {
		pb.Aspect_ASPECT_FASTEST, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_TOTAL, pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_ARRIVAL,
		pb.Aspect_ASPECT_AFTERWARDS, pb.Aspect_ASPECT_IN_PARTS, pb.Aspect_ASPECT_RECURRING,
	},
	pb.Topic_TOPIC_WAYS_TO_SEND: {pb.Aspect_ASPECT_CHEAPEST, pb.Aspect_ASPECT_FASTEST, pb.Aspect_ASPECT_IN_PARTS},
	pb.Topic_TOPIC_FEES: {
		pb.Aspect_ASPECT_TOTAL, pb.Aspect_ASPECT_RETURN, pb.Aspect_ASPECT_TRACE, pb.Aspect_ASPECT_RECALL, pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_ARRIVAL,
	},
	pb.Topic_TOPIC_LIMITS: {
		pb.Aspect_ASPECT_DAILY, pb.Aspect_ASPECT_WEEKLY, pb.Aspect_ASPECT_MONTHLY, pb.Aspect_ASPECT_PER_TRANSFER, pb.Aspect_ASPECT_COUNT,
		pb.Aspect_ASPECT_MINIMUM, pb.Aspect_ASPECT_LEFT, pb.Aspect_ASPECT_USED, pb.Aspect_ASPECT_RESET, pb.Aspect_ASPECT_CEILING, pb.Aspect_ASPECT_LARGEST,
	},
	pb.Topic_TOPIC_BALANCE:         {pb.Aspect_ASPECT_CURRENT_BALANCE, pb.Aspect_ASPECT_EARLIER_BALANCE, pb.Aspect_ASPECT_ALL_ACCOUNTS},
	pb.Topic_TOPIC_TRANSFER_STATUS: {pb.Aspect_ASPECT_REASON, pb.Aspect_ASPECT_ARRIVAL, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_UNARRIVED},
	pb.Topic_TOPIC_HISTORY:         {pb.Aspect_ASPECT_TOTAL, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_LARGEST, pb.Aspect_ASPECT_MINIMUM},
	pb.Topic_TOPIC_TIMING:          {pb.Aspect_ASPECT_CUTOFF, pb.Aspect_ASPECT_ARRIVAL, pb.Aspect_ASPECT_FEE, pb.Aspect_ASPECT_NOW, pb.Aspect_ASPECT_TIME_ZONE},
	pb.Topic_TOPIC_TRACE_OR_RECALL: {pb.Aspect_ASPECT_TRACE, pb.Aspect_ASPECT_RECALL},
	pb.Topic_TOPIC_TICKET_UPDATE:   {pb.Aspect_ASPECT_UNWANTED},
	pb.Topic_TOPIC_LIMIT_CHANGE:    {pb.Aspect_ASPECT_DAILY, pb.Aspect_ASPECT_MONTHLY, pb.Aspect_ASPECT_LOWERING},
}

// cueOf returns the cue that is named as a value of an enum is, less a prefix.
func cueOf(name, prefix string) cue.Cue {
	return cue.Cue(strings.ToLower(strings.TrimPrefix(name, prefix)))
}

// spans gives the limit that "in a day" or "in a month" asks about, by its days.
var spans = map[int32]pb.Aspect{1: pb.Aspect_ASPECT_DAILY, 7: pb.Aspect_ASPECT_WEEKLY, 30: pb.Aspect_ASPECT_MONTHLY}

// ownAspects returns those that the question itself asks.
func (f *filler) ownAspects() []pb.Aspect {
	// "How much can I send a day?" asks for the limit, and not for what could go now.
	ofRule := f.topic == pb.Topic_TOPIC_LIMITS && f.Has(cue.Spread) && !f.Says("left", "still")
	aspects := lists.Where(aspectsOf[f.topic], func(aspect pb.Aspect) bool {
		c := cueOf(aspect.String(), "ASPECT_")
		return f.Has(c) && (aspect != pb.Aspect_ASPECT_FASTEST && !isInParts(aspect) || f.Affirms(c)) && (!ofRule || aspect != pb.Aspect_ASPECT_LARGEST && aspect != pb.Aspect_ASPECT_LEFT)
	})
	imperative := (f.Is(0, "send", "pay", "wire", "transfer", "ach", "move") && len(f.Words) > 1 || f.Has(cue.GoAhead)) && !f.Question && (!f.Says(means.Can, "yes", "will", "would", "is", "if") || f.Is(0, "okay", "yes"))
	span := slices.IndexFunc(f.Words, func(word wording.Word) bool { return word.Text == means.Period && word.Day != nil })
	switch {
	case f.label == withdraws:
		return []pb.Aspect{pb.Aspect_ASPECT_UNWANTED}
	case f.topic == pb.Topic_TOPIC_TICKET_UPDATE && addsToReport(f.whole):
		return nil
	case f.topic == pb.Topic_TOPIC_LIMITS && span >= 0 && spans[f.Words[span].Value.Max] != pb.Aspect_ASPECT_UNSPECIFIED:
		aspects = append(aspects, spans[f.Words[span].Value.Max])
	case f.topic == pb.Topic_TOPIC_CAN_SEND && (imperative || f.Has(cue.Instruction)):
		aspects = append(aspects, pb.Aspect_ASPECT_INSTRUCTION)
	case f.topic == pb.Topic_TOPIC_DESTINATIONS && f.Says(means.Place) && f.Has(cue.Whole),
		f.topic == pb.Topic_TOPIC_DESTINATIONS && f.Has(cue.Abroad) && !f.Says(means.Place, "countries", "where", "which", "what", "anywhere", means.Sanction, means.Restricted):
		aspects = append(aspects, pb.Aspect_ASPECT_WHETHER)
	}
	return aspects
}

// aspects returns a question's own, and those that it keeps of the one before.
func (f *filler) aspects() []pb.Aspect {
	aspects := f.ownAspects()
	// The transfer in hand was to go the fastest way, and the question leaves that so.
	hurried := getsYesOrNo(f.topic) && !f.isWhole() && !f.Has(cue.Cheapest, cue.FreeWay) && !f.Says("without") && !namesDay(f.Message)
	if hurried && decide.Asks(f.earlierPlan(), pb.Aspect_ASPECT_FASTEST) || getsYesOrNo(f.topic) && f.Any(func(i int) bool { return isShortWait(f.Message, i) }) {
		aspects = lists.Union(aspects, pb.Aspect_ASPECT_FASTEST)
	}
	if f.before.GetTopic() != f.topic || f.isWhole() || f.topic == pb.Topic_TOPIC_TICKET_UPDATE || f.Has(cue.Particular) && f.Says(means.Limit) && namesRail(f.Message) {
		return aspects
	}
	// "And this month?" keeps "left" and drops "today"; "so what is left?" does the reverse.
	said := aspects
	for _, earlier := range f.before.GetAspects() {
		replaced := slices.ContainsFunc(said, func(a pb.Aspect) bool {
			return namesLimit(a) == namesLimit(earlier) || a == pb.Aspect_ASPECT_RESET && earlier == pb.Aspect_ASPECT_PER_TRANSFER
		}) ||
			earlier == pb.Aspect_ASPECT_RECURRING && f.Says("just", "only", "once")
		if !replaced && slices.Contains(aspectsOf[f.topic], earlier) && earlier != pb.Aspect_ASPECT_FASTEST && (earlier != pb.Aspect_ASPECT_MINIMUM && earlier != pb.Aspect_ASPECT_COUNT || !f.Says("maximum", "much")) && (earlier != pb.Aspect_ASPECT_IN_PARTS || amountAt(f.Message) < 0) {
			aspects = append(aspects, earlier)
		}
	}
	return aspects
}

// isWhole reports whether a question is a new one with its own amount, and does not point back.
func (q question) isWhole() bool {
	return q.Has(cue.Whole) && !q.Has(cue.Back) && amountAt(q.Message) >= 0
}

// namesLimit tells the aspects that pick a limit from those that ask something of it.
func namesLimit(aspect pb.Aspect) bool {
	return aspect == pb.Aspect_ASPECT_DAILY || aspect == pb.Aspect_ASPECT_WEEKLY || aspect == pb.Aspect_ASPECT_MONTHLY || aspect == pb.Aspect_ASPECT_PER_TRANSFER
}
