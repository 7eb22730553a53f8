package inquiry

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/conditions"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/english/lex"
)

// fillOrder gives the transfer that a question has in mind: what it says, over what the question before said.
func (f *filler) fillOrder(intent *pb.Intent) {
	earlier, order := f.earlierPlan(), intent.GetOrder()
	if earlier.GetOrder().GetAmount() == nil && f.Has(cue.SameAgain) && !f.asksSameWay() {
		if found, likeness := f.describe(f.question).Fits(f.ev.GetSnapshot().GetTransfers()); likeness >= known.SameDetail && !found[0].GetIncoming() {
			earlier = &pb.Intent{Order: decide.Repeated(found[0])}
		}
	}
	order.Rails = f.railsNamed(earlier.GetOrder().GetRails())
	f.fillRecipient(intent, earlier)
	intent.Unplaced = intent.GetUnplaced() || order.GetPlace() == nil && earlier.GetForeignAmount() != nil
	if f.carryRails(intent, earlier); f.asksSameWay() && len(order.GetRails()) == 0 {
		order.Rails = decide.LastRail(f.ev.GetSnapshot(), order.GetPayee())
	}
	if f.topic == pb.Topic_TOPIC_TIMING && len(order.GetRails()) == 0 && f.Says(means.Sanction, means.Screening) {
		order.Rails = decide.RailsTo(f.ev.GetRulebook(), nil, true)
	}
	if order.GetPlace() != nil && !decide.Reaches(f.ev, order.GetRails(), order.GetPlace()) && f.Says(means.Place) && f.topic == pb.Topic_TOPIC_TIMING {
		intent.Topic = pb.Topic_TOPIC_CAN_SEND // The time of a rail that does not go there would mislead.
	}
	f.fillDays(intent, earlier)
	f.fillAmount(intent, earlier)
	f.fillCount(intent, earlier)
	if f.Has(cue.FreeWay) && !namesRail(f.Message) && f.topic != pb.Topic_TOPIC_WAYS_TO_SEND {
		order.Rails = decide.FreeRails(f.ev, order)
	}
	order.Channel, order.PayoutCurrency = earlier.GetOrder().GetChannel(), earlier.GetOrder().GetPayoutCurrency()
	for i, word := range f.Words {
		if code := lex.Currency(word.Typed); code != "" && code != f.homeCurrency() && f.Is(i-1, "in", "as") && word.Value == nil {
			bare := f.Is(i-2, means.Amount) && f.Words[i-2].Value.Currency == ""
			if order.PayoutCurrency = code; bare || f.before != nil && !f.Has(cue.Paying) && !f.Says(means.Want) {
				f.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, i, i+1) // It may be the sum that is in that currency.
			}
		}
	}
	order.NewRecipient = earlier.GetOrder().GetNewRecipient() && earlier.GetOrder().GetPayee() == order.GetPayee()
	named := f.conditionsIn(f.Message)
	named.Apply(order, f.ev.GetRulebook())
	f.inq.Unsure = f.inq.GetUnsure() || named.Vague
	if f.topic == pb.Topic_TOPIC_CAN_SEND {
		f.noteWhatIsOpen(intent, earlier)
	}
}

func (f *filler) asksSameWay() bool {
	return f.Has(cue.SameAgain) && (f.Says("way", "method") || f.before.GetMissing() == pb.Detail_DETAIL_RAIL)
}

// railsNamed returns the rails that the question itself asks about.
func (f *filler) railsNamed(earlier []string) []string {
	rails := f.railsIn(f.Message, earlier)
	others := slices.DeleteFunc(slices.Clone(rails), func(id string) bool { return slices.Contains(earlier, id) })
	oneFamily := !slices.ContainsFunc(rails, func(id string) bool { return !decide.SameFamily(f.ev, rails[:1], id) })
	switch {
	case f.topic == pb.Topic_TOPIC_WAYS_TO_SEND && oneFamily && f.Says("other", "else", "than", "cheaper", "faster") && reachIn(f.Message) == pb.Reach_REACH_UNSPECIFIED:
		return nil // It is weighed against the rest.
	case f.topic == pb.Topic_TOPIC_CAN_SEND && !f.Says("or") && slices.ContainsFunc(others, func(id string) bool { return !decide.SameFamily(f.ev, earlier, id) }):
		return others // Beside a new rail, the one of the question before is only remarked on.
	}
	return rails
}

// carryRails gives a question that names no rail those of the question before. One that only asks
// the fee or the time of that transfer is about the rail that its answer chose or offered, and so is "do that".
func (f *filler) carryRails(intent, earlier *pb.Intent) {
	order, rails := intent.GetOrder(), earlier.GetOrder().GetRails()
	if namesRail(f.Message) || len(order.GetRails()) > 0 || f.isWhole() || f.topic == pb.Topic_TOPIC_TIMING && f.Has(cue.Cheapest) || f.topic == pb.Topic_TOPIC_CAN_SEND && (f.Has(cue.Cheapest) || f.Has(cue.Further) && f.Has(cue.Recipient) && !f.Has(cue.SameAgain)) ||
		f.topic == pb.Topic_TOPIC_WAYS_TO_SEND && earlier.GetTopic() != f.topic || order.GetPlace() != nil && !decide.Reaches(f.ev, rails, order.GetPlace()) {
		return
	}
	order.Rails = rails
	unchanged := !f.Has(cue.Detail, cue.Several) || f.Says("it") && !hasOwnSubject(f.Message) && !getsYesOrNo(f.topic)
	ofDenied := f.topic == pb.Topic_TOPIC_LIMITS && len(rails) > 0 // "What is the most that way?"
	if (!getsYesOrNo(f.topic) || f.label == goAhead) && !ofDenied && unchanged && !namesParty(f.Message) && !f.sameMessage {
		if chosen := decide.RailChosen(earlier, f.ev, f.now); chosen != "" {
			order.Rails, intent.Assumed = []string{chosen}, pb.Detail_DETAIL_RAIL
		}
	}
}

func (r *reading) conditionsIn(m *wording.Message) conditions.Named {
	return conditions.Read(m.Typed(0, len(m.Words)), r.ev.GetRulebook())
}

// noteWhatIsOpen gives the detail that the words themselves leave open.
func (f *filler) noteWhatIsOpen(intent, earlier *pb.Intent) {
	order := intent.GetOrder()
	if rails := order.GetRails(); namesRail(f.Message) && !f.Says("or", "versus", "than") && reachIn(f.Message) == pb.Reach_REACH_UNSPECIFIED &&
		slices.ContainsFunc(rails, func(id string) bool { return !decide.SameFamily(f.ev, rails[:1], id) }) {
		f.doubt(pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE, 0, len(f.Words)) // Of two rails that are no choice, one may be ruled out.
	}
	switch {
	case f.Has(cue.SamePayee) && order.GetPayee() == "" && order.GetPlace() == nil && earlier == nil,
		decide.MayBeInReview(f.ev, order, f.namesDayGone(f.Message)) && !f.Has(cue.Recipient) && earlier == nil:
		intent.Missing = pb.Detail_DETAIL_PAYEE
	case f.asksSameWay() && len(order.GetRails()) == 0:
		intent.Missing = pb.Detail_DETAIL_RAIL
	case f.Has(cue.OtherService) && !namesRail(f.Message):
		intent.Missing, intent.Aspects = pb.Detail_DETAIL_RAIL, append(intent.Aspects, pb.Aspect_ASPECT_UNKNOWN_WAY)
	}
}

func namesRail(m *wording.Message) bool {
	return m.Says(means.Wire, means.ACH, means.Instant, means.Standard, means.Domestic, means.International, "wired")
}

// railsIn returns the IDs of the rails that a message allows, or nil when it names none. A bare
// "international" is read within the family of the earlier rails.
func (r *reading) railsIn(m *wording.Message, earlier []string) []string {
	book := r.ev.GetRulebook()
	named, kin, rejected := railWords(m)
	// In a story that names one rail exactly, another family is background unless it is offered as a choice.
	background := len(named) > 0 && isStory(m) && !m.Says("or", "versus", "than")
	kin = slices.DeleteFunc(kin, func(id string) bool { return background || decide.SameFamily(r.ev, named, id) })
	if reach := reachIn(m); reach != pb.Reach_REACH_UNSPECIFIED {
		reaching := decide.RailsTo(book, kin, reach == pb.Reach_REACH_INTERNATIONAL)
		if len(named)+len(kin) == 0 && slices.ContainsFunc(reaching, func(id string) bool { return decide.SameFamily(r.ev, earlier, id) }) {
			reaching = slices.DeleteFunc(reaching, func(id string) bool { return !decide.SameFamily(r.ev, earlier, id) })
		}
		if len(reaching) > 0 && (len(kin) > 0 || len(named) == 0) {
			kin = reaching
		}
	}
	var ids []string
	for _, rail := range book.GetRails() {
		id := rail.GetId()
		anyOther := len(named)+len(kin) == 0 && len(rejected) > 0 && !rail.GetNamedOnly()
		if slices.Contains(named, id) || (anyOther || slices.Contains(kin, id)) && !slices.Contains(rejected, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// railWords sorts the rails that a message names: exactly, by their family, and as not wanted.
func railWords(m *wording.Message) (named, kin, rejected []string) {
	for i, word := range m.Words {
		guessed := word.Unknown && word.Text != word.Typed && len(word.Typed) < 6
		list := &named
		switch {
		case word.Known == nil || word.Known.Kind != known.Rail || word.Named > 0 || guessed:
			continue
		case m.Rejected(i):
			list = &rejected
		case word.Known.Family:
			list = &kin
		}
		*list = slices.Compact(slices.Sorted(slices.Values(append(*list, word.Known.IDs...))))
	}
	return named, kin, rejected
}

// reachIn returns the reach that a message names, unless it names both.
func reachIn(m *wording.Message) pb.Reach {
	var home, abroad bool
	for i, word := range m.Words {
		// Beside a place, "his local bank" and "an international school" say nothing of the rail.
		ofRail := !m.Says(means.Place) || m.Is(i, "outside") || m.Is(i+1, means.Wire, means.ACH, means.Transfer) || m.Is(i-1, means.Wire, means.Send) || len(m.Words) < shortQuestion
		if (m.Is(i, means.Domestic) || m.Starts(cue.Abroad, i)) && ofRail && word.Named == 0 && !m.Rejected(i) {
			home, abroad = home || m.Is(i, means.Domestic), abroad || m.Starts(cue.Abroad, i)
		}
	}
	switch {
	case home == abroad:
		return pb.Reach_REACH_UNSPECIFIED
	case home:
		return pb.Reach_REACH_DOMESTIC
	}
	return pb.Reach_REACH_INTERNATIONAL
}

func (r *reading) homeCurrency() string {
	return cmp.Or(r.ev.GetRulebook().GetCurrency(), r.ev.GetSnapshot().GetAccount().GetAvailable().GetCurrency(), "USD")
}
