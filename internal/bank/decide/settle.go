package decide

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// Settle returns a copy of a reader's inquiry in which each intent says what must be asked back before it
// can be answered. A detail or a doubt that could not change the answer is not asked about.
//
// The evidence should hold the screenings of the inquiry's Parties. Any part of it may be absent.
func Settle(inq *pb.Inquiry, turns []*pb.Turn, ev *pb.Evidence, now time.Time) *pb.Inquiry {
	inq, ev = proto.CloneOf(cmp.Or(inq, &pb.Inquiry{})), evidence.Copy(ev)
	ev.At, ev.Quotes = timestamppb.New(now), nil
	keepDeadline(inq)
	var before *pb.Intent
	for _, intent := range inq.GetIntents() {
		if intent.GetTopic() == pb.Topic_TOPIC_UNSPECIFIED {
			intent.Missing = pb.Detail_DETAIL_TOPIC
		}
		keepExtreme(intent, ev.GetSnapshot())
		pricesWhatIsPlanned(intent, turns)
		if AboutSending(intent) {
			intent.Order = cmp.Or(intent.GetOrder(), &pb.Order{})
			keepAssumption(intent, turns, ev.GetRulebook())
			keepUrgency(inq, intent, turns, ev)
			doubtDeadline(intent, turns)
			cancelsWhatWasSent(intent, turns, ev)
			settling{ev, intent, intent.GetOrder()}.settle()
			if before.GetMissing() == pb.Detail_DETAIL_DESTINATION && intent.GetFollows() && !asksToSend(intent) {
				intent.Order.Place, intent.Missing = nil, before.GetMissing() // It leans on a place that is in question.
			}
			before = intent
		}
	}
	recallCappedPart(inq, turns, ev)
	doubtLostDays(inq, ev)
	settleDoubts(inq, ev)
	if inq.GetMove() == pb.Move_MOVE_DENIES {
		withdraw(inq, ev)
	}
	countFailures(inq, turns)
	return inq
}

// keepDeadline leaves the day of sending open when the customer asks how money can be there by that same day.
// What they said before of that amount and day was the need, and no question of its own.
func keepDeadline(inq *pb.Inquiry) {
	at := slices.IndexFunc(inq.GetIntents(), func(intent *pb.Intent) bool {
		return intent.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND && intent.GetArriveBy() != "" && intent.GetOrder().GetAmount() != nil
	})
	if at < 0 {
		return
	}
	how := inq.GetIntents()[at]
	inq.Intents = slices.DeleteFunc(inq.Intents, func(intent *pb.Intent) bool {
		order := intent.GetOrder()
		return asksToSend(intent) && cmp.Or(order.GetDate(), intent.GetArriveBy()) == how.GetArriveBy() && proto.Equal(order.GetAmount(), how.GetOrder().GetAmount()) &&
			order.GetPayee() == how.GetOrder().GetPayee() && proto.Equal(order.GetPlace(), how.GetOrder().GetPlace())
	})
	if how.GetOrder().GetDate() == how.GetArriveBy() {
		how.Order.Date = ""
	}
}

// settling is one intent about sending, with its order.
type settling struct {
	ev     *pb.Evidence
	intent *pb.Intent
	order  *pb.Order
}

func (s settling) settle() {
	s.order.Minute = s.intent.GetSendMinute()
	if asksToSend(s.intent) && Asks(s.intent, pb.Aspect_ASPECT_FASTEST) && !IsBusinessDay(s.ev.GetRulebook(), s.order.GetDate()) {
		// Money that is wanted at once on a day when the bank is closed is of no use on the next business day.
		s.intent.ArriveBy = cmp.Or(s.intent.GetArriveBy(), s.order.GetDate())
	}
	s.preferListedName()
	if s.ev.GetRulebook() == nil {
		return
	}
	s.stayWithinBank()
	s.followGoBetween()
	s.choosePlace()
	asksWhether := s.order.GetPayee() != "" || s.order.GetPlace() != nil && Asks(s.intent, pb.Aspect_ASPECT_WHETHER)
	if s.intent.GetTopic() == pb.Topic_TOPIC_DESTINATIONS && asksWhether && s.stopped(s.order) {
		// That the country is served would be a true answer, and a misleading one.
		s.intent.Topic = pb.Topic_TOPIC_CAN_SEND
	}
	switch s.intent.GetTopic() {
	case pb.Topic_TOPIC_CAN_SEND:
		s.findMissing()
	case pb.Topic_TOPIC_DESTINATIONS, pb.Topic_TOPIC_WAYS_TO_SEND:
		if s.placeMatters() {
			s.askPlace()
		}
	}
}

// findMissing notes the detail to ask back for, if one would change the answer, or else the one that is assumed.
func (s settling) findMissing() {
	intent, order, book := s.intent, s.order, s.ev.GetRulebook()
	unplaced := order.GetPlace() == nil && (intent.GetUnplaced() || len(RailsTo(book, order.GetRails(), false)) == 0)
	switch {
	case intent.GetMissing() == pb.Detail_DETAIL_ACCOUNT: // Another account may have the money.
	case s.payeeMatters():
		intent.OtherPayees = slices.Insert(intent.OtherPayees, 0, &pb.Party{Name: order.GetPayee(), Place: order.GetPlace()})
		order.Payee, order.Place, intent.Missing = "", nil, pb.Detail_DETAIL_PAYEE
	case s.placeMatters():
		s.askPlace()
	case s.amountMatters():
		intent.OtherAmounts = slices.Insert(intent.OtherAmounts, 0, order.GetAmount())
		order.Amount, intent.Missing = nil, pb.Detail_DETAIL_AMOUNT
	case s.stopped(order) && (!unplaced || s.stoppedAbroad()):
		intent.Missing = pb.Detail_DETAIL_UNSPECIFIED
	case intent.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED:
	case intent.GetForeignAmount() != nil && order.GetAmount() == nil:
		intent.Missing = pb.Detail_DETAIL_HOME_AMOUNT
	case order.GetAmount() == nil:
		intent.Missing = pb.Detail_DETAIL_AMOUNT
	case unplaced:
		intent.Missing = pb.Detail_DETAIL_DESTINATION
	case order.GetPlace() == nil && len(RailsTo(book, order.GetRails(), true)) > 0:
		intent.Assumed = pb.Detail_DETAIL_DESTINATION
	}
}

// preferListedName makes the payee of any reading of the name that may match a list.
func (s settling) preferListedName() {
	names := append([]string{s.order.GetPayee()}, s.intent.GetOtherNames()...)
	if at := slices.IndexFunc(names, func(name string) bool { return name != "" && MayMatch(s.ev, name) }); at >= 0 {
		s.order.Payee = names[at]
	}
}

// stayWithinBank puts a move between the customer's own accounts on the bank's rails for that. A name that may match a list stays the payee.
func (s settling) stayWithinBank() {
	to := s.intent.GetToAccountId()
	if to == "" && !Asks(s.intent, pb.Aspect_ASPECT_OWN_ACCOUNTS) || MayMatch(s.ev, s.order.GetPayee()) {
		return
	}
	book := s.ev.GetRulebook()
	s.order.Payee, s.order.Place, s.intent.Unplaced = "", &pb.Place{Country: book.GetHomeCountry()}, false
	if len(s.order.GetRails()) == 0 {
		for _, rail := range book.GetRails() {
			if rail.GetOwnAccounts() {
				s.order.Rails = append(s.order.Rails, rail.GetId())
			}
		}
	}
	switch {
	case len(s.order.GetRails()) == 0:
		s.intent.Topic = pb.Topic_TOPIC_POLICY
	case to != "" && to == s.ev.GetSnapshot().GetAccount().GetId():
		s.intent.Missing = pb.Detail_DETAIL_ACCOUNT
	}
}

// followGoBetween sends an order to where the money would end up, when a bar or a cap there would stop it.
func (s settling) followGoBetween() {
	final := s.intent.GetFinalPlace()
	most := DestinationRule(s.ev.GetRulebook(), final).GetMaximum()
	if !Barred(s.ev, final) && (most == nil || s.order.GetAmount().GetCents() <= most.GetCents()) {
		return
	}
	s.order.Place, s.order.Rails, s.intent.OtherPlaces, s.intent.OtherPayees = final, nil, nil, nil
	if !MayMatch(s.ev, s.order.GetPayee()) {
		s.order.Payee = ""
	}
}

// choosePlace drops the meanings of a place that the named rails do not reach, unless that leaves none.
func (s settling) choosePlace() {
	if len(s.intent.GetOtherPlaces()) == 0 {
		return
	}
	book := s.ev.GetRulebook()
	meanings := slices.DeleteFunc(append([]*pb.Place{s.order.GetPlace()}, s.intent.GetOtherPlaces()...), func(place *pb.Place) bool {
		return len(RailsTo(book, s.order.GetRails(), Abroad(book, place))) == 0 && !Barred(s.ev, place)
	})
	s.intent.OtherPlaces = nil
	if len(meanings) > 0 {
		s.order.Place, s.intent.OtherPlaces = meanings[0], meanings[1:]
		// A name that is also a country's is only a name when no named rail goes there.
		s.intent.Unplaced = s.intent.GetUnplaced() && len(meanings) > 1
	}
}

// placeMatters reports whether another meaning of the words for the place would get another answer.
func (s settling) placeMatters() bool {
	place, book := s.order.GetPlace(), s.ev.GetRulebook()
	inRegion := Asks(s.intent, pb.Aspect_ASPECT_REGION) && dependsOnRegion(s.ev, place)
	if !inRegion && len(s.intent.GetOtherPlaces()) == 0 {
		return false
	}
	deniedHere := denied(WhatIf(s.ev, s.order))
	return inRegion && !deniedHere || slices.ContainsFunc(s.intent.GetOtherPlaces(), func(other *pb.Place) bool {
		if place == nil { // The payee's name holds a place.
			return Barred(s.ev, other) && !deniedHere
		}
		deniedThere := denied(WhatIf(s.ev, changed(s.order, func(o *pb.Order) { o.Place = other })))
		return deniedThere != deniedHere || !deniedHere && Abroad(book, other) != Abroad(book, place)
	})
}

func (s settling) askPlace() {
	place, others := s.order.GetPlace(), s.intent.GetOtherPlaces()
	s.intent.Aspects = slices.DeleteFunc(s.intent.Aspects, func(aspect pb.Aspect) bool { return aspect == pb.Aspect_ASPECT_REGION })
	if place != nil {
		if len(others) == 0 || others[0].GetCountry() == place.GetCountry() {
			s.intent.Aspects = append(s.intent.Aspects, pb.Aspect_ASPECT_REGION)
		}
		s.intent.OtherPlaces = slices.Insert(others, 0, place)
	}
	s.order.Place, s.intent.Missing = nil, pb.Detail_DETAIL_DESTINATION
}

// amountMatters reports whether the message has several figures that could be the amount, and only some would be denied.
func (s settling) amountMatters() bool {
	return s.order.GetAmount() != nil && slices.ContainsFunc(s.intent.GetOtherAmounts(), func(other *pb.Money) bool {
		return denied(WhatIf(s.ev, changed(s.order, func(o *pb.Order) { o.Amount = other }))) != denied(WhatIf(s.ev, s.order))
	})
}

// payeeMatters reports whether the name fits several payees, of whom any could be paid.
func (s settling) payeeMatters() bool {
	payable := func(payee *pb.Party) bool {
		return !denied(WhatIf(s.ev, changed(s.order, func(o *pb.Order) { o.Payee, o.Place = payee.GetName(), payee.GetPlace() })))
	}
	others := s.intent.GetOtherPayees()
	return len(others) > 0 && s.order.GetPayee() != "" && (!denied(WhatIf(s.ev, s.order)) || slices.ContainsFunc(others, payable))
}

// stopped reports whether an order is denied or held for review whatever else is said of it.
func (s settling) stopped(order *pb.Order) bool {
	q := WhatIf(s.ev, order)
	return denied(q) || Objects(Best(q), pb.Reason_REASON_POSSIBLE_MATCH)
}

// stoppedAbroad reports the same of the order as it would be if it left the country.
func (s settling) stoppedAbroad() bool {
	rails := RailsTo(s.ev.GetRulebook(), s.order.GetRails(), true)
	return len(rails) == 0 || s.stopped(OnRails(s.order, rails...))
}
