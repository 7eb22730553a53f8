package inquiry

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/platform/lists"
)

// pointedAt returns those of several transfers that a word picks by sum, place, rail, position or what it was called: "the 5k", "tuition".
func pointedAt(m *wording.Message, plan []*pb.Intent) (pointed []*pb.Intent) {
	askedIn := lists.Map(plan, func(planned *pb.Intent) []string { return nameWords(planned.GetText()) })
	for i, word := range m.Words[:min(len(m.Words), maxMentions)] {
		fitting := lists.Where(plan, func(planned *pb.Intent) bool {
			order, place := planned.GetOrder(), slices.Index(plan, planned)
			switch {
			case word.Value != nil:
				return order.GetAmount().GetCents() == centsAt(m, i)
			case word.Mention != nil:
				return word.Mention.Place.GetCountry() == order.GetPlace().GetCountry() && (!m.Rejected(i) || m.Is(i-1, "the"))
			case m.Is(i-1, "the") && (m.Is(i, lists.At([]string{"first", "second", "third", "fourth"}, place)) || m.Is(i, "last") && place == len(plan)-1 || word.Known != nil && lists.Overlap(word.Known.IDs, order.GetRails())):
				return true
			}
			called := slices.Contains([]string{"to", "for", "my", "the", "our"}, lists.At(askedIn[place], slices.Index(askedIn[place], word.Typed)-1))
			return called && (!m.In(cue.Padding, i) && word.Known == nil || m.Is(i, means.Someone)) || word.Named > 0 && spelledWithin(word.Typed, order.GetPayee())
		})
		if len(fitting) > 0 && len(fitting) < len(plan) {
			pointed = lists.Union(pointed, fitting...)
		}
	}
	if len(pointed) == 0 && m.Has(cue.Dropping) && m.Has(cue.AllOfThem) && !m.Question {
		return plan
	}
	return pointed
}

// earlierPlan is the transfer, planned or made, from which a question takes what it leaves unsaid, or nil.
func (f *filler) earlierPlan() *pb.Intent {
	if f.before == nil || f.topic == pb.Topic_TOPIC_LIMITS && f.before.GetTopic() != f.topic && f.Has(cue.Daily, cue.Monthly) {
		return nil
	}
	if pointed := pointedAt(f.Message, decide.Planned(f.past.recent)); len(pointed) > 0 {
		return pointed[0]
	}
	onePayee := f.Has(cue.Pronoun) && len(slices.Compact(lists.Map(f.transfersInHand(), (*pb.Transfer).GetCounterparty))) < 2
	return decide.Antecedent(decide.InHand(f.before, f.past.recent, f.Has(cue.Back)), f.ev.GetSnapshot(), decide.Pointing{Topic: f.topic, AtTransfer: f.Has(cue.Back) || !f.Has(cue.Whole, cue.InGeneral), AtPayee: onePayee})
}

// replan reads a follow-up that changes some transfers of a plan, and reports whether it was one: "tuition has to be today, my brother can wait".
func (r *reading) replan(q question) bool {
	plan := decide.NewRevision(r.past.recent, maxIntents)
	fits := getsYesOrNo(q.topic) || q.unsure && !opensTicket(q) || q.topic == pb.Topic_TOPIC_UNSPECIFIED
	adds := amountAt(q.Message) >= 0 && q.Is(0, "and", "plus") && !plan.Has(centsAt(q.Message, amountAt(q.Message)))
	newPayee := q.Payee() != "" && !slices.ContainsFunc(plan.Transfers, func(planned *pb.Intent) bool { return spelledWithin(q.Payee(), planned.GetOrder().GetPayee()) })
	if !fits || adds || dropsUnclearly(q.Message) || q.Any(func(i int) bool { return isVagueDay(q.Message, i) }) ||
		newPayee || q.isWhole() && (q.Has(cue.Paying) || !q.Has(cue.Dropping)) || q.Has(cue.Further, cue.Adding, cue.Subtracting, cue.Reckoning, cue.Relaying, cue.WhenToSend) || len(pointedAt(q.Message, plan.Transfers)) == 0 {
		return false
	}
	var pointed []*pb.Intent
	for from, to := 0, 1; to <= len(q.Words); to++ {
		sharesVerb := q.Is(to+1, "the", "my") && to+3 == len(q.Words) // "Skip the 2k and the 3k."
		if q.Joined(to) && !q.Is(to, "but", "then") && (!q.Is(to, "and") || sharesVerb || !tellsHow(q.Part(from, to))) {
			continue
		}
		clause := filler{reading: r, question: question{Message: q.Part(from, to), topic: pb.Topic_TOPIC_CAN_SEND}}
		if own := pointedAt(clause.Message, plan.Transfers); len(own) > 0 {
			pointed = own
		} else if clause.Says("others", "other", "rest", "else") {
			pointed = plan.Untouched()
		}
		for _, planned := range pointed {
			clause.revise(plan, planned)
		}
		from = to
	}
	r.inq.Intents = plan.Intents()
	return true
}

// drops reports whether the message calls off a transfer that is only planned. To cancel one that may have gone is another matter.
func (r *reading) drops() bool {
	m, plan := r.whole, decide.Planned(r.past.recent)
	if m.Question || m.Has(cue.Fee, cue.Particular, cue.Waiting) || spares(m) {
		return false
	}
	if m.Is(0, "cancel") {
		tellsOfSending := func(said *wording.Message) bool { return said.Says(means.Sent, "done", "did", "went", "gone") }
		return !decide.AnyUnderWay(r.ev, plan) && !tellsOfSending(m) && !r.saidLately(tellsOfSending)
	}
	// What follows the verb must be a transfer: "I'll drop by" gives up nothing.
	hasObject := m.Any(func(i int) bool {
		return m.After(cue.Dropping, i) && (!m.Joined(i) || m.In(cue.Back, i) || m.Words[i].Named > 0 || m.Is(i, "the", "my", "about"))
	})
	return m.Affirms(cue.Dropping) && (hasObject || m.In(cue.Dropping, len(m.Words)-1) || len(pointedAt(m, plan)) > 0)
}

// spares reports whether a word may turn a drop round: "I can't skip Lukas", "all except Lukas". An opening "no," does not.
func spares(m *wording.Message) bool {
	return m.Any(func(i int) bool { return m.Starts(cue.Sparing, i) && !m.In(cue.Dropping, i) && (i > 0 || m.Joined(1)) })
}

// dropsUnclearly reports whether a drop comes with words that may undo it, or move its sum to another transfer.
func dropsUnclearly(m *wording.Message) bool {
	return (m.Affirms(cue.Dropping) || m.Is(0, "cancel")) && (spares(m) || m.Has(cue.Reckoning, cue.Adding, cue.Subtracting, cue.Further))
}

func tellsHow(m *wording.Message) bool {
	return namesDay(m) || m.Has(cue.Waiting, cue.Dropping) || namesRail(m) && !m.Says("unchanged", "same")
}

// revise gives one transfer of a plan what a clause says of it.
func (f *filler) revise(plan *decide.Revision, planned *pb.Intent) {
	f.fillDays(planned, planned)
	planned.OtherNames = lists.Union(planned.GetOtherNames(), f.whole.OtherNames()...)
	if rails := f.railsIn(f.Message, nil); len(rails) > 0 && tellsHow(f.Message) && !lists.Overlap(rails, planned.GetOrder().GetRails()) {
		planned.Order.Rails = rails
	}
	if f.Says(means.Place) {
		f.fillPlace(planned)
	}
	resized := lists.At(f.Words, amountAt(f.Message)).Claim > quoted && !plan.Has(centsAt(f.Message, amountAt(f.Message)))
	switch {
	case resized:
		f.fillAmount(planned, nil)
	case f.Affirms(cue.Dropping) && !f.Has(cue.Waiting):
		plan.Drop(planned)
	case f.Has(cue.Waiting) && (!f.Says("not") || !f.Says("wait", "later")) && !f.Is(0, "wait"):
		plan.Postpone(planned, f.now)
	case f.Says("just", "only", "alone") || len(f.Words) == len(f.whole.Words) && isQuestion(f.Message) && !tellsHow(f.Message) && !f.Says(means.Place, "first"):
		plan.SingleOut(planned)
	case tellsHow(f.Message) || f.Has(cue.Fastest) || f.Says("first", "priority", "important"):
		plan.PutFirst(planned)
	case f.whole.Affirms(cue.Dropping) && slices.Contains(plan.Untouched(), planned) && (!isFragment(f.Message) || amountAt(f.Message) >= 0):
		f.doubt(pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE, 0, len(f.Words)) // It may be given what another was to have.
	}
}
