package mask

import (
	"slices"
	"strconv"
	"strings"
)

const (
	shortestSecret     = 3
	shortestIdentifier = 5 // four digits are the ending that people quote
	shortestUnlabelled = 8
	longestAmount      = 12
	shortestCard       = 13
	longestSecret      = 8
	longestRound       = 5 // digits before the zeros of a round sum
)

var (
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
	apart  []label // given from elsewhere in the sentence
	amount bool    // a currency stands beside it, or it has cents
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
	n.amount = n.amount || hasCents || unit.class == letters && unit.in(currencies) && n.label != identifier && n.label != holder
	// The first digits of "1,500", "3:45" or "2026/12/15" are not the whole of what a far label names.
	if goesOn := at(tokens, last+1).class == symbol && at(tokens, last+2).class == digits; !goesOn {
		n.apart = labelsApart(tokens, first, last)
	}
	if n.label == holder && slices.Contains(n.apart, sum) {
		n.label = unlabelled
	}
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

func (n number) hide() {
	groups := make([]string, 0, len(n.shape))
	for i := 0; i < len(n.tokens); i += 2 {
		groups = append(groups, n.tokens[i].text)
	}
	total, round := 0, isRound(groups)
	for _, length := range n.shape {
		total += length
	}
	switch {
	case isCard(strings.Join(groups, "")) && !round:
		hide(n.tokens)
	case n.amount, len(groups) == 3 && !slices.ContainsFunc(n.tokens, isSpace) && isDate(groups):
	case n.label == secret && total >= shortestSecret, (n.label == identifier || n.label == holder) && total >= shortestIdentifier:
		hide(n.tokens)
	case n.label == reference, isPublic(n.shape):
	case n.isNamedApart(total, round) && !isDate(groups):
		hide(n.tokens)
	case total <= longestAmount && (round || n.label == payment && len(groups) == 1):
	case total > shortestUnlabelled && len(n.shape) > 2 && !slices.ContainsFunc(n.tokens, isSpace):
		hide(n.tokens)
	default:
		n.hideParts()
	}
}

func (n number) isNamedApart(total int, round bool) bool {
	return slices.Contains(n.apart, secret) && total >= shortestSecret && total <= longestSecret ||
		slices.Contains(n.apart, identifier) && total >= shortestIdentifier ||
		slices.Contains(n.apart, holder) && total >= shortestUnlabelled-1 && !round
}

// isRound tells "250000000" and "10000-25000" from an account number that happens to end in zeros.
func isRound(groups []string) bool {
	return strings.HasSuffix(groups[len(groups)-1], "000") && !slices.ContainsFunc(groups, func(group string) bool {
		return len(group) > 3 && (!strings.HasSuffix(group, "0") || len(strings.TrimRight(group, "0")) > longestRound)
	})
}

func isPublic(shape []int) bool {
	return slices.ContainsFunc(publicShapes, func(public []int) bool { return slices.Equal(public, shape) })
}

// isDate reports whether the groups start with a day, a month and a year, in any usual order.
func isDate(groups []string) bool {
	if len(groups) < 3 {
		return false
	}
	a, b, year := groups[0], groups[1], groups[2]
	if len(a) == 4 {
		year, a, b = a, b, year
	}
	x, _ := strconv.Atoi(a) // What is no number is zero, and so no day.
	y, _ := strconv.Atoi(b)
	isYear := len(year) == 2 || len(year) == 4 && (strings.HasPrefix(year, "19") || strings.HasPrefix(year, "20"))
	return isYear && len(a) <= 2 && len(b) <= 2 && min(x, y) >= 1 && min(x, y) <= 12 && max(x, y) <= 31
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

// isCard reports whether digits are long enough for a payment card, and end in its check digit.
func isCard(digits string) bool {
	sum, double := 0, false
	for _, c := range slices.Backward([]byte(digits)) {
		digit := int(c - '0')
		if double {
			digit = digit*2/10 + digit*2%10
		}
		sum, double = sum+digit, !double
	}
	return len(digits) >= shortestCard && digits[0] != '0' && sum%10 == 0
}
