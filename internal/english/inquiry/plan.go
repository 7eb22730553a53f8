package inquiry

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/platform/lists"
)

func isInParts(aspect pb.Aspect) bool { return aspect == pb.Aspect_ASPECT_IN_PARTS }

// requestIn drops a lead-up that tells of a payment to someone else, and returns whom it named: "I paid Lukas, can I send 500 to my sister?"
func (r *reading) requestIn(q question) (question, []string) {
	cut := max(amountAt(q.Message), 0)
	for q.Joined(cut) && !q.Is(cut, "and", "but", "so", "now") {
		cut--
	}
	told, request := q.Part(0, cut), q.Part(cut, len(q.Words))
	bearsOnIt := slices.ContainsFunc(told.Words, func(w wording.Word) bool {
		return w.Mention != nil && decide.Barred(r.ev, w.Mention.Place) || (w.Concept == means.Someone || w.Named > 0) && request.Says(w.Text)
	})
	if q.topic != pb.Topic_TOPIC_CAN_SEND || !told.Says(means.Amount, "paid", "wired", "sent") || !r.isPast(told) || bearsOnIt || !namesParty(told) || !namesParty(request) ||
		!request.Says(means.Place) && request.Says(means.Again, "another", "same", "there") || told.Has(cue.Recipient) && request.Payee() != "" {
		return q, nil
	}
	q.Message = request
	return q, slices.DeleteFunc(append(told.OtherNames(), told.Payee()), func(name string) bool { return name == "" })
}

// transfersIn parts a question that joins several transfers into at most so many. Other questions come back as they are.
// A payment that is only told of is no part of a plan.
func (r *reading) transfersIn(q question, most int) (parts []question) {
	from, sum := 0, -1
	mayJoin := (q.topic == pb.Topic_TOPIC_CAN_SEND || q.topic == pb.Topic_TOPIC_FEES && !q.Says("or") || getsYesOrNo(q.topic) && q.Has(cue.TheRest)) && !q.Says("between")
	for at := 0; mayJoin && at < len(q.Words) && len(parts)+1 < most; at++ {
		if cut := nextSum(q.Message, sum, at); cut > from && !r.isPast(q.Part(from, cut)) && !r.isPast(q.Part(cut, min(at+shortQuestion/2, len(q.Words)))) {
			q.topic = pb.Topic_TOPIC_CAN_SEND // Its answer adds up the fees.
			part := q
			part.Message, part.follows = q.Part(from, cut), q.follows || from > 0
			parts, from = append(parts, part), cut
		}
		if claim := q.Words[at].Claim; claim > quoted || claim == quoted && q.Has(cue.AllOfThem) {
			sum = at
		}
	}
	q.Message, q.follows = q.Part(from, len(q.Words)), q.follows || from > 0
	return append(parts, q)
}

// nextSum returns where another transfer starts, if the word at is its sum, and else zero.
func nextSum(m *wording.Message, sum, at int) int {
	rest := m.Starts(cue.TheRest, at) && (m.Is(at+2, means.Date) || m.Is(at+3, means.Date) || namesRail(m.Part(at, min(at+shortQuestion/2, len(m.Words)))))
	if sum < 0 || m.Words[at].Claim == corrected || m.Words[at].Claim == aside && !rest {
		return 0
	}
	sent := func(i int) bool {
		return m.Words[i].Claim >= paid || m.Has(cue.AllOfThem) || rest || m.Has(cue.Paying) && lists.Count(m.Words[:min(len(m.Words), maxMentions)], func(w wording.Word) bool { return w.Claim == plain }) > 2 ||
			m.Is(i+1, "for", "now") || i > 0 && (m.Words[i-1].Named > 0 || m.Words[i-1].Capital || m.Is(i-1, means.Someone)) || namesDay(m.Part(i, min(i+3, len(m.Words))))
	}
	for cut := at; cut > sum && at-cut <= shortQuestion && !m.Is(cut, "so", "but"); cut-- {
		listed := m.Words[cut].Pause == wording.Comma && (cut == at || m.Starts(cue.Supposing, 0) && m.In(cue.Pays, verbOfPaying(m, sum)) && !m.Says("not") || m.Has(cue.AllOfThem)) || m.Is(cut, "plus") && cut > sum+1
		if (listed || m.Is(cut, "and", "then", "also", "or")) && sent(sum) && sent(at) {
			return cut
		}
	}
	return 0
}

// shareDetails gives the earlier transfers of one question what only its last one names: "5k today and 5k tomorrow to Lukas, by wire".
func (r *reading) shareDetails(parts []question, intents []*pb.Intent) {
	last := intents[len(intents)-1].GetOrder()
	for i, part := range parts {
		intent, order := intents[i], intents[i].GetOrder()
		intent.Alternative = i > 0 && part.Has(cue.Alternative) && (part.Is(0, "or") || !r.whole.Has(cue.AllOfThem, cue.Further))
		if len(parts) == 1 {
			return
		}
		intent.Aspects = slices.DeleteFunc(intent.Aspects, isInParts)
		// A sum may be background when nothing pays it in its sentence, or when the request only starts after it.
		at, leadsUp := amountAt(part.Message), i == 0 && parts[1].Has(cue.Whole) && parts[1].Says(means.Want) && !part.Has(cue.Permission, cue.Whole) && !parts[1].Has(cue.Further)
		if at >= 0 && (leadsUp || part.Words[at].Claim < paid && (i == 0 || part.Words[0].Pause >= wording.Stop) && !isFragment(part.Message)) && !r.whole.Has(cue.AllOfThem, cue.Total, cue.TheRest) {
			r.doubtWords(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, part.Typed(at, at+1))
		}
		decide.Share(r.ev.GetRulebook(), order, last, !namesParty(part.Message) && !namesRail(part.Message))
		// "Two wires: 14k to one and 12k to the other" counts the parts.
		if int(intent.GetCount()) == len(parts) && !part.Has(cue.Apiece) {
			intent.Count = 0
		}
	}
}

// followUp reads what the message says of the transfers in hand.
func (r *reading) followUp() decide.FollowUp {
	m := r.whole
	return decide.FollowUp{
		Cheaper: m.Has(cue.Cheapest, cue.FreeWay) && !namesRail(m), Pointed: pointedAt(m, decide.Planned(r.past.recent)),
		Relaxed: m.Has(cue.Waiting) && m.Says("rush", "hurry") || !m.Says("not") && !m.Has(cue.Paying) && (m.Has(cue.Waiting) || namesDay(m) && m.Says("fine")),
		Leaves:  !m.Says(means.Hold, "was") && (m.Has(cue.Afterwards) || m.Says("after") && m.Has(cue.Back, cue.AllOfThem)),
		OfLimit: m.Says(means.Limit), Supposes: m.Has(cue.Supposing) && m.Has(cue.Pays) && amountAt(m) < 0, Besides: m.Says("more", "else", "after", "still") || m.Has(cue.Afterwards) && m.Says("if"),
		Drops: r.drops(), Unclear: dropsUnclearly(m), NewSum: amountAt(m) >= 0 && !decide.NewRevision(r.past.recent, maxIntents).Has(centsAt(m, amountAt(m))),
		Corrected: m.Has(cue.AllOfThem) && r.saidLately(func(said *wording.Message) bool { return said.Has(cue.Retracting) }),
		OfAll:     m.Has(cue.AllOfThem), Rail: namesRail(m), OneDay: lists.Count(m.Words, func(w wording.Word) bool { return w.Day != nil }) == 1,
	}
}

// keepEarlierOrders keeps the transfers of earlier turns in the plan, when the message adds to them, changes the last of them, or asks about them all.
func (r *reading) keepEarlierOrders() {
	m, plan, intent := r.whole, decide.PlannedOrders(r.past.recent, r.ev, r.now), r.inq.GetIntents()[0]
	if len(plan) == 0 || !aboutSending(intent.GetTopic()) || !intent.GetFollows() || len(r.inq.GetIntents()) > 1 && !m.Has(cue.Further) {
		return
	}
	order, was := intent.GetOrder(), plan[len(plan)-1]
	stated := amountAt(m) >= 0 && centsAt(m, amountAt(m)) == order.GetAmount().GetCents()
	differs := order.GetDate() != was.GetDate() || namesParty(m) && order.GetPayee() != was.GetPayee() || m.Has(cue.Recipient) || m.Says(means.Someone)
	both := len(plan) == 1 && differs && m.Has(cue.AllOfThem)
	// "What about" offers an alternative, unless it is about one more.
	oneMore := m.Has(cue.Further) && !m.Says("or", "instead", "rather", "otherwise", "forget", "not") && (!m.Says("another") || m.Is(amountAt(m)-1, "another"))
	switch {
	case intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && stated && m.Is(amountAt(m)-1, "other", "remaining", "leftover") && len(plan) == 1:
		r.inq.EarlierOrders = decide.FirstPart(was, order, r.past.recent)
	case intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && stated && (both || oneMore || !m.Has(cue.Alternative)) && (!m.Has(cue.AllOfThem) || m.Has(cue.Adding) || len(plan) == 1) &&
		(both || m.Has(cue.Further) || m.Is(pastPreamble(m, 0)-1, "and", "plus", "then") && (differs || namesRail(m) && m.Says(means.Period)) && !proto.Equal(order.GetAmount(), was.GetAmount())):
		r.inq.EarlierOrders = plan
	case len(plan) > 1 && (amountAt(m) < 0 || !stated && m.Words[amountAt(m)].Claim < paid) && m.Has(cue.AllOfThem, cue.Total) && len(plan) <= maxIntents && r.past.intent.GetCount() < 2:
		r.inq.Intents = r.followUp().InTotal(plan, intent)
	case intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && len(r.inq.GetIntents()) == 1 && (!m.Has(cue.Whole) || m.Has(cue.Back)) && !m.Says("just", "only"):
		r.inq.EarlierOrders = decide.Unchanged(plan, order, r.past.intent.GetCount() > 1)
	}
}
