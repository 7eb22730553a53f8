package inquiry

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// mostRepeats bounds how many times one amount is taken to be sent, and mostRivals the other figures that are kept.
const mostRepeats, mostRivals = 50, 3

// fillAmount gives the amount in the bank's currency, or else notes that it was given in another.
// It gives none where the words change the earlier one without saying plainly to what.
func (f *filler) fillAmount(intent, earlier *pb.Intent) {
	at, was := amountAt(f.Message), earlier.GetOrder().GetAmount().GetCents()
	if was > 0 && f.remarksOn(at, was) || f.before.GetMissing() == pb.Detail_DETAIL_COUNT && centsAt(f.Message, at) <= 100*mostRepeats {
		at = -1
	}
	cents, reckoned := f.reckon(at, was)
	switch {
	case reckoned:
	case at >= 0:
		cents = f.statedSum(intent, at, was)
	case f.Says(means.Currency) && f.before.GetMissing() == pb.Detail_DETAIL_CONFIRMATION:
		intent.Missing = pb.Detail_DETAIL_HOME_AMOUNT // "Yes, in euros" does not confirm a sum that was read back in dollars.
	case f.Has(cue.Everything) && f.topic == pb.Topic_TOPIC_CAN_SEND && (was == 0 || !f.Says("it", "thing")):
		cents = f.ev.GetSnapshot().GetAccount().GetAvailable().GetCents()
	case f.Has(cue.SomeOtherAmount, cue.Reckoning), f.Has(cue.TheRest) && !f.Says("split", "some"), f.Says(means.Number) && f.Has(cue.Retracting) && amountAt(f.Message) < 0 && isFragment(f.Message):
	case f.topic != pb.Topic_TOPIC_LIMITS:
		cents, intent.ForeignAmount = was, earlier.GetForeignAmount()
	}
	if cents > 0 && cents <= quote.MaxCents {
		intent.Order.Amount = money.New(cents, f.homeCurrency())
	}
}

// remarksOn reports whether a figure of a follow-up is a fee or a total of the last answer, and no new sum. One that may be either is a doubt.
func (f *filler) remarksOn(at int, was int64) bool {
	if at < 0 || f.Words[at].Claim > plain || centsAt(f.Message, at) == was || f.Has(cue.Adding, cue.Subtracting) {
		return false
	}
	cents, lead, given := centsAt(f.Message, at), f.Lead(at), f.Words[at].Claim == quoted
	tried := f.After(cue.Trying, lead) || f.Is(lead-1, "on", "for", "and") || f.Is(at+1, "then", "it", "even", "instead", means.Today, means.Date)
	switch feeSized := cents < hundred && cents*10 < was; {
	case cents >= 100 && (tried || len(f.Words) == 1 && !given):
	case cents < 100, feeSized && (given || f.Is(at-1, "the") || f.Has(cue.Cheapest)), f.Has(cue.Total) && (given || f.topic == pb.Topic_TOPIC_FEES):
		return true
	case given && f.Joined(at+1):
		f.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, at, at+1)
	}
	return false
}

// twoWays matches a figure whose separator may be a slip or a foreign habit: "5,00", "5.000", and a bare "2.5".
var twoWays = regexp.MustCompile(`^(\$?\d+,\d\d?|\$?\d+\.\d{3}|\d+\.\d)$`)

// statedSum returns the figure at a word with one that "plus" adds to it, and notes the others that may be meant.
func (f *filler) statedSum(intent *pb.Intent, at int, was int64) int64 {
	word := &f.Words[at]
	if word.Used = true; word.Value == nil || strings.HasSuffix(f.Typed(max(at-1, 0), at+1), " -"+f.Typed(at, at+1)) && f.In(cue.Pays, at-1) {
		return 0
	}
	cents := word.Value.Hundredths
	if currency := cmp.Or(word.Value.Currency, f.homeCurrency()); currency != f.homeCurrency() {
		intent.ForeignAmount = money.New(cents, currency)
		return 0
	}
	for _, other := range []int{at - 2, at + 2} {
		if f.Is((at+other)/2, "plus") && lists.At(f.Words, other).Claim > quoted {
			cents, f.Words[other].Used = cents+centsAt(f.Message, other), true
		}
	}
	f.weighRivals(intent, at, was)
	next := at + 1
	// An unknown word may be a scale or a currency.
	unknownUnit := word.Value.Kind == lex.Number && f.Joined(next) && f.Words[next].Unknown && f.Words[next].Named == 0 &&
		f.Words[next].Text == f.Words[next].Typed && !f.In(cue.Determiner, at-1)
	if unknownUnit || f.Is(at-1, "over", "than", "above", "least") || twoWays.MatchString(f.Typed(at, next)) {
		f.doubt(pb.DoubtKind_DOUBT_KIND_UNREAD_FIGURE, at, next)
	}
	// After $30,000, "25" is most likely thousands, and after "forty-three hundred", "fifty-one" is hundreds.
	for _, scale := range []int64{1000, 100} {
		if word.Value.Kind == lex.Number && cents < hundred && cents*scale <= 4*was && (scale > 100 || word.Typed[0] > '9') && !f.Part(max(at-3, 0), min(at+2, len(f.Words))).Says("just", "only", "even") {
			f.doubt(pb.DoubtKind_DOUBT_KIND_UNREAD_FIGURE, at, next)
			return cents * scale
		}
	}
	return cents
}

// weighRivals notes the other figures that could be the amount. Only one that the question itself pays, or a correction, is sure beside them.
func (f *filler) weighRivals(intent *pb.Intent, at int, was int64) {
	best := f.Words[at].Claim
	for i, word := range f.Words {
		cents := centsAt(f.Message, i)
		restated := (cents == centsAt(f.Message, at) || cents == was) && !f.Is(i-1, "another")
		outranked := best == corrected || best >= paid && word.Claim == told && (i < at || best == asked) || best == asked && word.Claim < asked && i < at || best >= paid && word.Claim == plain && cents*1000 < centsAt(f.Message, at)
		// Bare digits before a noun describe it: "a 2019 Ford", "4821 Maple Street".
		describes := best == asked && word.Claim == plain && strings.Trim(f.Typed(i, i+1), "0123456789") == "" && f.Joined(i+1) && f.Words[i+1].Text[0] != '{' && !f.In(cue.Grammar, i+1) && !f.In(cue.Padding, i+1)
		if word.Claim <= quoted || word.Used || restated || outranked || describes {
			continue
		}
		f.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, i, i+1)
		if cents > 0 && cents <= quote.MaxCents && len(intent.GetOtherAmounts()) < mostRivals && cmp.Or(word.Value.Currency, f.homeCurrency()) == f.homeCurrency() {
			intent.OtherAmounts = append(intent.OtherAmounts, money.New(cents, f.homeCurrency()))
		}
	}
}

// factors gives what each word makes of an amount, in twelfths.
var factors = map[string]int64{"double": 24, "doubled": 24, "twice": 24, "triple": 36, "tripled": 36, "treble": 36, "half": 6, "halve": 6, "third": 4, "quarter": 3}

// reckon works out an amount that is given by the earlier one: "double it", "2k less", "the rest".
func (f *filler) reckon(at int, was int64) (cents int64, ok bool) {
	if f.sameMessage && at < 0 && f.Has(cue.TheRest) {
		first := filler{reading: f.reading, question: question{Message: f.whole}, before: f.past.intent}
		return first.earlierPlan().GetOrder().GetAmount().GetCents() - was, true
	}
	figure, another := centsAt(f.Message, at), namesParty(f.Message) || namesDay(f.Message) || f.Has(cue.AmountTo) && !f.Is(at+2, "it", "that", "cover", "be", "make")
	changes := figure > 0 && !another && !f.Has(cue.Absolute, cue.Reckoning) && cmp.Or(f.Words[at].Value.Currency, f.homeCurrency()) == f.homeCurrency()
	for i, word := range f.Words {
		switch {
		case was == 0, f.sameMessage:
			return 0, false
		case at < 0 && factors[word.Text] > 0 && !f.Is(i-1, "other") && (f.In(cue.Reckoning, i) || isFragment(f.Message) && word.Text != "twice"):
			f.Words[i].Used = true
			return was * factors[word.Text] / 12, true
		case changes && f.Starts(cue.Subtracting, i):
			f.Words[i].Used, f.Words[at].Used = true, true
			return was - figure, true
		case changes && at-i <= 3 && f.Starts(cue.Adding, i):
			f.Words[i].Used, f.Words[at].Used = true, true
			return was + figure, true
		}
	}
	return 0, false
}

// fillCount gives how many times the amount is to be sent: "3 x $9,000", "two wires of 14k", "950 each to two people".
func (f *filler) fillCount(intent, earlier *pb.Intent) {
	sum, apiece := amountAt(f.Message), f.Has(cue.Apiece) || f.before.GetMissing() == pb.Detail_DETAIL_COUNT
	if sum < 0 && !f.sameMessage {
		if intent.Count = earlier.GetCount(); intent.GetCount() > 1 && (f.Has(cue.OnlySome) || f.Says("single")) {
			intent.Count = 0
			f.doubt(pb.DoubtKind_DOUBT_KIND_MULTIPLIER, 0, len(f.Words))
		}
	}
	// "40k in two wires" is one sum in parts, "into two wires of 20k" two sums, and "40 chairs at $120 each" a price.
	if f.Has(cue.Spread, cue.Reckoning) || f.Has(cue.InParts) && !apiece && !f.Is(sum-1, "of") || f.Is(sum-1, "at") && !f.Has(cue.Repeating) && !f.Says(means.Transfer, "wires", "invoices", "bills") || intent.GetOrder().GetAmount() == nil {
		return
	}
	for i, word := range f.Words {
		n := centsAt(f.Message, i) / 100
		if n < 2 || n > mostRepeats || word.Used || word.Value.Kind != lex.Number || !f.In(cue.Repeating, i) && !apiece || word.Claim > plain && len(f.Words) > 1 {
			continue
		}
		if !apiece && (f.Has(cue.Total) || sum < 0) {
			f.doubt(pb.DoubtKind_DOUBT_KIND_MULTIPLIER, 0, len(f.Words)) // The sum may be that of them all.
		}
		intent.Count, intent.Aspects = int32(n), slices.DeleteFunc(intent.Aspects, isInParts)
		for j := range f.Words {
			f.Words[j].Used = f.Words[j].Used || centsAt(f.Message, j) == n*100 || f.Is(j, "each") || f.In(cue.Apiece, j) || f.In(cue.Repeating, j) || f.In(cue.AllOfThem, j)
		}
		return
	}
	if apiece && !f.whole.Says("and") && f.topic == pb.Topic_TOPIC_CAN_SEND {
		intent.Missing = pb.Detail_DETAIL_COUNT
	}
}
