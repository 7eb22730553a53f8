// Package conditions finds the words that put a transfer under a condition of a bank's rules: a new recipient, a channel or
// a payout currency. Questions, a model's readings and drafts all go through it, so that they are quoted alike.
package conditions

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Named holds the conditions that a text names. A kind on which no rule turns is left out.
type Named struct {
	NewRecipient      bool
	Channel, Currency string
	// Unclear says that the text also denies a condition, or gives a choice of channels or currencies.
	Unclear bool
	// Vague says that it leaves a foreign currency unnamed, where the rules tell one from another.
	Vague bool
}

// Any reports whether the text speaks of a condition at all.
func (n Named) Any() bool { return n != Named{} }

// Apply puts an order under the conditions.
func (n Named) Apply(order *pb.Order, book *pb.Rulebook) {
	order.NewRecipient = order.GetNewRecipient() || n.NewRecipient
	order.Channel = cmp.Or(n.Channel, order.GetChannel())
	if order.PayoutCurrency = cmp.Or(n.Currency, order.GetPayoutCurrency()); order.GetPayoutCurrency() == book.GetCurrency() {
		order.PayoutCurrency = ""
	}
}

// Read finds the conditions in a text.
func Read(text string, book *pb.Rulebook) (named Named) {
	ruled := kindsIn(book)
	if ruled == (kinds{}) {
		return named
	}
	var channels, currencies []string
	words := lists.Where(lex.Norms(lex.Tokens(text)), func(word string) bool { return word != "-" })
	for i := range words {
		before, rest := strings.Join(words[max(i-reach, 0):i], " ")+" ", strings.Join(words[i:min(i+2*reach, len(words))], " ")+" "
		isNew := ruled.recipient && (newParty.MatchString(rest) || neverPaid.MatchString(rest) && party.MatchString(before+rest))
		channel, currency := channelAt(rest, book), currencyAt(rest, book)
		isChannel, isCurrency := ruled.channel && channel != "", ruled.currency && currency != ""
		switch {
		case !isNew && !isChannel && !isCurrency:
		case denial.MatchString(before):
			named.Unclear = true
		case isNew:
			named.NewRecipient = true
		case isChannel:
			named.Channel, channels = channel, lists.Union(channels, channel)
		default:
			named.Currency, currencies = currency, lists.Union(currencies, currency)
		}
	}
	if len(channels) > 1 || len(currencies) > 1 {
		named.Channel, named.Currency, named.Unclear = "", "", true
	}
	named.Vague = ruled.foreign && named.Currency == money.SomeForeign
	named.Unclear = named.Unclear || named.Vague
	return named
}

// kinds says which kinds of condition a bank's rules have.
type kinds struct{ recipient, channel, currency, foreign bool }

func kindsIn(book *pb.Rulebook) (k kinds) {
	fees, cutoffs := lists.Gather(book.GetRails(), (*pb.Rail).GetFees), lists.Gather(book.GetRails(), (*pb.Rail).GetCutoffs)
	all := append(lists.Map(book.GetLimits(), (*pb.Limit).GetWhen), lists.Map(cutoffs, (*pb.CutoffRule).GetWhen)...)
	for _, fee := range fees {
		all = append(all, fee.GetWhen(), &pb.Condition{Channels: fee.GetChannels(), Currencies: fee.GetCurrencies()})
	}
	for _, when := range all {
		k.recipient, k.channel = k.recipient || when.GetNewRecipient(), k.channel || len(when.GetChannels()) > 0
		for _, code := range when.GetCurrencies() {
			k.currency, k.foreign = true, k.foreign || code != book.GetCurrency()
		}
	}
	return k
}

// reach is how many words before a condition can bear on it.
const reach = 6

const (
	payee  = `(recipient|payee|contact)s?`
	person = `(` + payee + `|beneficiary|person|people|friend|landlord|vendor|supplier)`
	anyone = `(some|any)(one|body)`
	paid   = `(paid|sent|wired|transferred)`
)

// Each pattern is matched against folded words, with a space after each.
var (
	newParty = regexp.MustCompile(`^(new ` + person + `|new \S+ ` + payee + `|` + anyone + ` new|` + person + ` is new|first (payment|transfer) to|first time paying) `)
	// neverPaid needs a party near it, which tells "I have never paid him" from "I have never sent a wire".
	neverPaid = regexp.MustCompile(`^(never ` + paid + `|have not ` + paid + ` (.* )?before|first time|(just|newly|recently) added) `)
	party     = regexp.MustCompile(`\b(` + person + `|` + anyone + `|him|her|them|whom?) `)
	// denial ends the words before a condition, as in "not at a branch" and "instead of online".
	denial = regexp.MustCompile(`\b(not|unless|except|than|instead|without) ((an?|the|at|in|to|by|of|for|it|is|'s|are|they|s?he|my|going|go|using) )*$`)

	someCurrency = regexp.MustCompile(`^(foreign|local|another) currency `)
	// A sign belongs to an amount, and so is no currency here.
	paidIn = regexp.MustCompile(`^(?:in|as|gets?|receives?) (\pL+) (dollars )?`)
)

// channelWords are other words for the channels that most banks have.
var channelWords = map[string][]string{
	"branch": {"branches", "in person", "teller"},
	"online": {"the app", "your app", "website"},
}

func channelAt(rest string, book *pb.Rulebook) string {
	starts := func(phrase string) bool {
		return strings.HasPrefix(rest, phrase+" ") && !strings.HasPrefix(rest, phrase+" number ")
	}
	return lists.Find(book.GetChannels(), func(channel string) bool {
		return starts(lex.Fold(channel)) || slices.ContainsFunc(channelWords[lex.Fold(channel)], starts)
	})
}

func currencyAt(rest string, book *pb.Rulebook) string {
	switch match := paidIn.FindStringSubmatch(rest); {
	case someCurrency.MatchString(rest):
		return money.SomeForeign
	case match == nil:
		return ""
	case match[1] == "dollars":
		return book.GetCurrency()
	case match[2] != "":
		return lex.Dollar(match[1])
	default:
		return lex.Currency(match[1])
	}
}
