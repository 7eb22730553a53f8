package mask

import (
	"slices"
	"strings"
)

// label is what the words before a number say that it is.
type label int

const (
	unlabelled label = iota
	secret           // a PIN or a one-time code
	identifier       // an account, card or tax number
	reference
	payment // the object of "send" or "wire"
)

const (
	shortestSecret     = 3
	shortestIdentifier = 5 // four digits are the ending that people quote
	shortestUnlabelled = 8
	longestAmount      = 12
	shortestCard       = 13
	labelReach         = 10 // tokens, spaces among them
)

var (
	labels = map[label]map[string]bool{
		secret:     set("pin cvv cvc cvv2 otp passcode password code"),
		identifier: set("account acct acc card visa mastercard amex routing aba rtn ssn social tin itin ein passport license licence"),
		reference:  set("ref reference trace confirmation ticket invoice order case transaction"),
		payment:    set("send sending sent wire transfer pay move withdraw deposit"),
	}
	fillers    = set("number num no nr is was s its it my the id security : # = . - ' ’ ( \"")
	currencies = set("$ € £ ¥ usd eur gbp dollar dollars buck bucks euro euros pound pounds peso pesos yen k grand")
	joiners    = set("- . ‐ ‑ – −")

	// Lengths of the groups in which cards, social security numbers and account numbers are printed.
	cardShapes   = [][]int{{4, 4, 4, 4, 3}, {4, 4, 4, 4}, {4, 6, 5}, {4, 6, 4}, {3, 2, 4}, {4, 4, 4}}
	publicShapes = [][]int{{3, 3, 4}, {1, 3, 3, 4}, {4, 2, 2}, {2, 2, 4}, {5, 4}} // phones, dates, ZIP+4
)

// number is groups of digits with one separator between each two, so its groups are its even tokens.
type number struct {
	tokens []token
	shape  []int
	label  label
	amount bool // a currency stands beside it, or it has cents
}

func hideNumbers(tokens []token) {
	for i := 0; i < len(tokens); i++ {
		if tokens[i].class == digits && !tokens[i].hidden {
			n := readNumber(tokens, i)
			n.hide()
			i += len(n.tokens) - 1
		}
	}
}

func readNumber(tokens []token, first int) number {
	n := number{label: labelBefore(tokens, first), shape: []int{tokens[first].length()}}
	n.amount = beside(tokens, first, -1).in(currencies)
	last := first
	for joins(at(tokens, last+1)) && at(tokens, last+2).class == digits {
		if startsAmount(tokens, last+2) || n.amount && tokens[last+1].class == space && tokens[last+2].length() != 3 {
			break
		}
		last += 2
		n.shape = append(n.shape, tokens[last].length())
	}
	n.tokens = tokens[first : last+1]
	hasCents := len(n.shape) == 2 && n.shape[1] == 2 && tokens[first+1].text == "."
	unit := beside(tokens, last, +1)
	n.amount = n.amount || hasCents || unit.class == letters && unit.in(currencies) && n.label != identifier
	return n
}

func joins(t token) bool { return t.in(joiners) || t.class == space && t.length() <= 2 }

// startsAmount reports whether the group at i is the "500" of "account 12345678 500 dollars".
func startsAmount(tokens []token, i int) bool {
	unit := beside(tokens, i, +1)
	grouped := at(tokens, i+1).text == "," && at(tokens, i+2).class == digits
	return tokens[i-1].class == space && tokens[i].text[0] != '0' && (grouped || unit.class == letters && unit.in(currencies))
}

// beside returns the nearest token in that direction that is not a space.
func beside(tokens []token, i, step int) token {
	if next := at(tokens, i+step); next.class != space {
		return next
	}
	return at(tokens, i+2*step)
}

func labelBefore(tokens []token, first int) label {
	for i := first - 1; i >= max(0, first-labelReach); i-- {
		t := tokens[i]
		if t.class == space || t.in(fillers) {
			continue
		}
		for name, words := range labels {
			if t.in(words) {
				return name
			}
		}
		// Letters that touch the number, as in "TRF-1234", make it a reference.
		if t.class == letters && (i == first-1 || i == first-2 && tokens[i+1].text == "-") {
			return reference
		}
		break
	}
	return unlabelled
}

func (n number) hide() {
	total, longest := 0, slices.Max(n.shape)
	for _, length := range n.shape {
		total += length
	}
	round := strings.HasSuffix(n.tokens[len(n.tokens)-1].text, "000")
	switch {
	case total >= shortestCard && n.tokens[0].text[0] != '0' && n.passesLuhn() && !round:
		hide(n.tokens)
	case n.amount:
	case n.label == secret && total >= shortestSecret, n.label == identifier && total >= shortestIdentifier:
		hide(n.tokens)
	case n.label == reference:
	case total <= longestAmount && (round || n.label == payment && longest == total):
	case slices.ContainsFunc(publicShapes, func(shape []int) bool { return slices.Equal(shape, n.shape) }):
	case total > shortestUnlabelled && len(n.shape) > 2 && !slices.ContainsFunc(n.tokens, isSpace):
		hide(n.tokens)
	default:
		n.hideParts()
	}
}

func isSpace(t token) bool { return t.class == space }

// hideParts finds the sensitive groups among others, such as a card number before its expiry date.
func (n number) hideParts() {
	for i, length := range n.shape {
		if length >= shortestUnlabelled {
			n.tokens[2*i].hidden = true
		}
		for _, shape := range cardShapes {
			if end := i + len(shape); end <= len(n.shape) && slices.Equal(shape, n.shape[i:end]) {
				hide(n.tokens[2*i : 2*end-1])
			}
		}
	}
}

// passesLuhn reports whether the digits end in a payment card's check digit.
func (n number) passesLuhn() bool {
	sum, double := 0, false
	for i := len(n.tokens) - 1; i >= 0; i -= 2 {
		for _, c := range slices.Backward([]byte(n.tokens[i].text)) {
			digit := int(c - '0')
			if double {
				digit = digit*2/10 + digit*2%10
			}
			sum, double = sum+digit, !double
		}
	}
	return sum%10 == 0
}
