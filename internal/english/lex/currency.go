package lex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	iso "golang.org/x/text/currency"
)

// otherCurrency is ISO 4217's code for money of no known currency.
const otherCurrency = "XXX"

// currencies holds signs and names. A name that several countries use stands for the commonest.
var currencies = func() map[string]string {
	byName := map[string]string{}
	for entry := range strings.SplitSeq("USD $ dollar dollars buck bucks dolars, EUR € euro euros, GBP £ pound pounds quid sterling, JPY ¥ yen, "+
		"INR ₹ rs rupee rupees, MXN peso pesos, CHF francs, CNY rmb yuan renminbi, NGN ₦ naira, AED dirham dirhams, RUB ₽ rubles roubles, "+
		"BRL reais, KRW ₩ won, PHP ₱, ZAR rand, PLN zloty zlotys, SEK kronor krona, NOK kroner krone, THB ฿ baht, KWD dinar dinars, "+
		"KES shillings ksh, SAR riyal riyals rials, ILS ₪ shekels, TRY ₺ lira, MYR ringgit, IDR rupiah, VND ₫ dong, BDT taka, GHS cedis, "+
		"UAH ₴ hryvnia hryvnias, PEN soles, HUF forint forints, CZK koruna, ETB birr, GTQ quetzales, CAD, AUD, NZD, SGD, HKD, PKR", ", ") {
		names := strings.Fields(entry)
		for _, name := range names[1:] {
			byName[name] = names[0]
		}
		if code := names[0]; code != "TRY" && code != "PEN" && code != "RUB" && code != "SAR" {
			byName[strings.ToLower(code)] = code
		}
	}
	return byName
}()

// dollars holds the words that say whose dollar is meant: "C$", "Canadian dollars".
var dollars = map[string]string{
	"us": "USD", "usd": "USD", "american": "USD", "c": "CAD", "ca": "CAD", "canadian": "CAD", "au": "AUD", "australian": "AUD", "aussie": "AUD",
	"nz": "NZD", "hk": "HKD", "singapore": "SGD", "mx": "MXN", "r": "BRL", "nt": "TWD", "taiwan": "TWD", "jamaican": "JMD",
}

// Currency returns the ISO 4217 code of a sign or a name, such as "euros", or "".
func Currency(word string) string { return currencies[word] }

// Dollar returns the ISO 4217 code of the dollar that a word such as "canadian" picks out, or "".
func Dollar(word string) string { return dollars[word] }

// isCurrencyCode accepts a code only in capitals, since many are also words.
func isCurrencyCode(text string) bool {
	if len(text) != 3 || text != strings.ToUpper(text) || text == otherCurrency || text == "ALL" {
		return false
	}
	_, err := iso.ParseISO(text)
	return err == nil
}

func (s *scanner) currency(at int) (code string, end int) {
	token, next := s.token(at), s.word(at+1)
	prefixed := next == "$" && s.token(at+1).Glued && token.Kind == Word
	sign, _ := utf8.DecodeRuneInString(token.Text)
	switch {
	case (next == "dollars" || prefixed) && dollars[token.Norm] != "":
		return dollars[token.Norm], at + 2
	case len(token.Norm) > 5 && dollars[token.Norm] != "" && s.token(at-1).Kind == Digits && (next == "to" || s.token(at+1).Kind != Word):
		return dollars[token.Norm], at + 1 // "3,000 Canadian"
	case currencies[token.Norm] != "":
		return currencies[token.Norm], at + 1
	case isCurrencyCode(token.Text):
		return token.Text, at + 1
	case prefixed && len(token.Text) <= 2 && token.Text == strings.ToUpper(token.Text):
		return otherCurrency, at + 2
	case unicode.Is(unicode.Sc, sign) && sign != '¢':
		return otherCurrency, at + 1
	case token.Kind == Word && len(token.Norm) > 4 && len(next) > 3 && currencies[next] != "" && currencies[next] != "USD":
		return currencies[next], at + 2 // "Mexican pesos"
	}
	return "", at
}
