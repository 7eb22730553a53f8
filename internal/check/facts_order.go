package check

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// orderOf makes an order of a subject. What a draft never restates comes from the question.
func (k *checker) orderOf(s *pb.Subject) *pb.Order {
	order := &pb.Order{
		Rails: s.GetRails(), Payee: s.GetPayee(), Place: s.GetPlace(), Date: s.GetDate(),
		Channel: s.GetChannel(), PayoutCurrency: s.GetPayoutCurrency(), NewRecipient: s.GetNewRecipient(),
	}
	if s.GetCents() > 0 {
		order.Amount = money.New(s.GetCents(), k.book.GetCurrency())
	}
	intents := k.req.GetInquiry().GetIntents()
	for _, intent := range intents {
		if len(intents) == 1 || intent.GetOrder().GetAmount().GetCents() == s.GetCents() {
			order.Minute = cmp.Or(order.GetMinute(), intent.GetOrder().GetMinute())
		}
	}
	return order
}

// options quotes the transfer that a subject has in mind, best first.
func (k *checker) options(s *pb.Subject) []*pb.RailQuote {
	if k.book == nil {
		return nil
	}
	order := k.orderOf(s)
	encoded, _ := proto.Marshal(order) // It is made of strings that a message held.
	key := [...]string{string(encoded), s.GetTier(), s.GetAccount()}
	if k.quotes[key] == nil {
		snapshot := k.payingFrom(s)
		if snapshot != nil && k.tierOf(s) != snapshot.GetTier() {
			snapshot = &pb.Snapshot{Tier: s.GetTier(), Account: snapshot.GetAccount(), Transfers: snapshot.GetTransfers()}
		}
		k.quotes[key] = quote.Order(k.book, snapshot, k.ev.GetScreenings(), order, k.now)
	}
	return k.quotes[key].GetOptions()
}

// barsEveryone are the reasons that come from the policy alone, and not from this customer's account.
var barsEveryone = []pb.Reason{
	pb.Reason_REASON_EMBARGO, pb.Reason_REASON_DESTINATION_NOT_SERVED, pb.Reason_REASON_TIER, pb.Reason_REASON_RAIL_REACH,
}

func (k *checker) sendable(s *pb.Subject) []fact {
	options := k.options(s)
	if len(options) == 0 && decide.Embargoed(k.ev, s.GetPlace()) {
		return []fact{{says: "it cannot be sent: embargo", source: evidence.ScreeningID}}
	}
	for _, objection := range decide.Best(&pb.Quote{Options: options}).GetObjections() {
		switch reason := objection.GetReason(); {
		case s.GetTier() != "" && s.GetCents() == 0 && !slices.Contains(barsEveryone, reason):
			// What a tier may do does not depend on this account.
		case reason == pb.Reason_REASON_NOT_SCREENED:
			return nil
		case reason == pb.Reason_REASON_POSSIBLE_MATCH:
			return []fact{{says: "a compliance review comes first", source: evidence.ScreeningID, loose: k.claim.GetNegated()}}
		default:
			return []fact{{says: "it cannot be sent: " + describe(objection), source: evidence.QuoteID}}
		}
	}
	if k.snapshot == nil || len(options) == 0 {
		return nil
	}
	return []fact{{holds: true, says: "it can be sent", source: evidence.QuoteID}}
}

func (k *checker) objections(s *pb.Subject) []fact {
	options := k.options(s)
	if len(options) == 0 || s.GetCents() == 0 {
		return nil
	}
	var facts []fact
	for i, option := range options {
		for _, objection := range option.GetObjections() {
			// That it fits is said of the best rail; that it does not may be said of another.
			if i == 0 || !k.claim.GetNegated() {
				facts = append(facts, fact{kind: stated.Name, text: objection.GetReason().String(), says: describe(objection), source: evidence.QuoteID, loose: i > 0})
			}
		}
	}
	if k.snapshot == nil && !slices.ContainsFunc(facts, func(f fact) bool { return k.compare(k.claim, f) == agrees }) {
		return nil
	}
	return append(facts, none("nothing of the kind", evidence.QuoteID))
}

// bestWay says whether the subject's rail is the one that suits a question with an aspect.
func bestWay(aspect pb.Aspect) func(*checker, *pb.Subject) []fact {
	return func(k *checker, s *pb.Subject) []fact {
		all := &pb.Quote{Options: k.options(alter(s, func(s *pb.Subject) { s.Rails = nil }))}
		best := decide.Preferred(&pb.Intent{Aspects: []pb.Aspect{aspect}}, all)
		return either(slices.Equal(s.GetRails(), []string{best.GetRail()}), "that rail", "another rail", evidence.QuoteID)
	}
}

func (k *checker) askedFigures() []fact {
	return lists.Map(k.req.GetReading().GetAsked(), func(figure *pb.Figure) fact {
		return fact{kind: stated.Kind(figure), number: figure.GetNumber(), text: figure.GetText(), source: evidence.QuestionID}
	})
}

// asked gives the figures of the question. A draft may also suppose an amount of its own: where the question
// has none, or where the amount is the most that can be sent.
func (k *checker) asked(s *pb.Subject) []fact {
	facts := k.askedFigures()
	if !stated.Is(k.claim, pb.Measure_MEASURE_ASKED) {
		return facts
	}
	for _, intent := range k.req.GetInquiry().GetIntents() { // It may suppose the last day that meets a deadline, too.
		if len(s.GetRails()) == 1 && k.book != nil {
			facts = append(facts, k.onDay(decide.LastToSend(k.ev, intent, s.GetRails()[0]).GetOrder().GetDate(), evidence.QuoteID)...)
		}
	}
	hasAmount := slices.ContainsFunc(facts, func(f fact) bool { return f.kind == stated.Amount })
	own := fact{kind: stated.Kind(k.claim.GetFigure()), number: k.claim.GetFigure().GetNumber(), text: k.book.GetCurrency(), source: evidence.QuestionID}
	own.loose = hasAmount || own.kind != stated.Amount || own.number != s.GetCents() || len(k.sentence.GetClaims()) < 2
	return append(append(facts, own), k.largest(s)...)
}

func describe(objection *pb.Objection) string {
	says := wordsOf(objection.GetReason(), "REASON_")
	if objection.GetBound() != nil {
		says += " (" + money.Format(objection.GetBound()) + ")"
	}
	return says
}

// ofOptions gives an amount of each option that has it.
func (k *checker) ofOptions(s *pb.Subject, of func(*pb.RailQuote) *pb.Money) []fact {
	return lists.Gather(k.options(s), func(option *pb.RailQuote) []fact { return k.ifAny(of(option), evidence.QuoteID) })
}

func (k *checker) total(s *pb.Subject) []fact {
	facts := k.ofOptions(s, (*pb.RailQuote).GetTotal)
	for i := range facts {
		facts[i].loose = i > 0 && len(s.GetRails()) == 0
	}
	return append(facts, k.sumOfOperands()...)
}

// sumOfOperands adds up the other amounts of the sentence, each of which is a claim that is checked in its turn.
func (k *checker) sumOfOperands() []fact {
	operands, sum := amountsOf(k.sentence.GetClaims(), k.claim), k.amount(0, evidence.QuoteID)
	if len(operands) < 2 {
		return nil
	}
	for _, cents := range operands {
		sum.number += cents
	}
	return []fact{sum}
}

func (k *checker) excess(s *pb.Subject) (facts []fact) {
	if operands := amountsOf(k.sentence.GetClaims(), k.claim); len(operands) == 2 {
		facts = append(facts, k.amount(max(operands[0]-operands[1], operands[1]-operands[0]), evidence.QuoteID))
	}
	if len(s.GetTransfers()) > 0 {
		return facts // By how much a past transfer was over is not known.
	}
	for _, objection := range lists.Gather(k.options(s), (*pb.RailQuote).GetObjections) {
		facts = append(facts, k.ifAny(objection.GetExcess(), evidence.QuoteID)...)
	}
	return facts
}

func (k *checker) largest(s *pb.Subject) []fact {
	return k.ofOptions(alter(s, func(s *pb.Subject) { s.Cents = 0 }), (*pb.RailQuote).GetLargestSendable)
}

func (k *checker) leavesOn(s *pb.Subject) (facts []fact) {
	for _, option := range k.options(s) {
		if day, ok := calendar.ParseDay(option.GetLeavesOn()); ok {
			facts = append(facts, fact{kind: stated.Date, number: day, source: evidence.QuoteID})
		}
		if option.GetCutoffAt() != nil { // It leaves on the same business day, or on the next after the cut-off.
			facts = append(facts, businessDays(0, 0), businessDays(1, 1))
		}
	}
	return facts
}

func businessDays(least, most int32) fact {
	return fact{kind: stated.Period, period: &pb.Period{Min: least, Max: most, Unit: pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS}, source: evidence.QuoteID}
}
