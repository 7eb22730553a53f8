package lex

import (
	"strings"
	"unicode"
)

// maxHundredths keeps every product of a figure and a scale inside int64.
const maxHundredths = 1e15

var smallNumbers = map[string]int64{
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17,
	"eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70,
	"eighty": 80, "ninety": 90,
}

var scales = map[string]int64{
	"hundred": 100, "thousand": 1e3, "thousands": 1e3, "thou": 1e3, "k": 1e3, "grand": 1e3, "lakh": 1e5, "lakhs": 1e5, "lac": 1e5, "lacs": 1e5,
	"million": 1e6, "millions": 1e6, "mil": 1e6, "mill": 1e6, "mio": 1e6, "mln": 1e6, "mn": 1e6, "mm": 1e6, "crore": 1e7, "crores": 1e7,
	"billion": 1e9, "bln": 1e9, "bn": 1e9,
}

// slang holds the words that mean thousands after a figure, unless a plural follows: "ten large", but "two large wires".
var slang = set("large stacks racks bands g gs gees kay grands")

// someOf holds the words that leave a bare "hundred" or "thousand" open.
var someOf = set("few several couple of many some")

// scale returns what the word at that place multiplies a figure by, or zero.
func (s *scanner) scale(at int) int64 {
	word, next := s.word(at), s.word(at+1)
	switch {
	case s.token(at).Kind == Digits:
		return 0
	case slang[word] && s.word(at-1) != "one" && s.word(at-1) != "a" && (len(next) <= 3 || !strings.HasSuffix(next, "s")):
		return 1e3
	case word == "m" && (s.token(at).Glued || s.token(at).Text == "M"):
		return 1e6
	}
	return scales[word]
}

// figure reads an amount, a percentage or a bare number.
func (s *scanner) figure(at int) (Value, bool) {
	currency, start := "", at
	if len(s.word(at)) <= 3 { // Names of currencies follow their figures.
		currency, start = s.currency(at)
	}
	if currency != "" {
		start = s.skip(start, "$")
	}
	n, end, ok := s.number(start)
	if !ok {
		return Value{}, false
	}
	value := Value{Kind: Number, To: end, Hundredths: s.lowEnd(at, n, end), Currency: currency}
	next := end
	if s.joint(next, "-") {
		next++
	}
	after, afterEnd := s.currency(next)
	switch word := s.word(next); {
	case word == "%" || word == "percent" || word == "pct":
		value.Kind, value.To = Percent, next+1
	case word == "per" && s.word(next+1) == "cent":
		value.Kind, value.To = Percent, next+2
	case currency == "" && (word == "cents" || word == "cent" || word == "¢"):
		value.Kind, value.To, value.Hundredths, value.Currency = Amount, next+1, n/100, "USD"
	case after != "" && (s.token(next).Kind == Word || currency == "" && s.token(afterEnd).Kind != Digits):
		value.Kind, value.To, value.Currency = Amount, afterEnd, after
		if cents, end, ok := s.number(s.skip(afterEnd, "and")); ok && s.word(end) == "cents" {
			value.To, value.Hundredths = end+1, n+cents/100
		}
	case currency != "" || s.saysMoney(start, end):
		value.Kind = Amount
	case s.scale(end-1) == 1e5 || s.scale(end-1) == 1e7:
		value.Kind, value.Currency = Amount, "INR"
	}
	savingsPlan := currency == "" && (s.word(start) == "401" || s.word(start) == "403") && end == start+2 && len(s.word(start+1)) == 1
	return value, !savingsPlan && !s.runsOn(value.To)
}

// runsOn reports whether letters or digits are written against the end of a figure, which is then only partly read: "12O0", "5xyz".
func (s *scanner) runsOn(end int) bool {
	next := s.token(end)
	if !next.Glued || s.token(end-1).Kind != Digits {
		return false
	}
	return next.Kind == Word && !afterFigure[next.Norm] || next.Kind == Mark && strings.ContainsFunc(next.Text, unicode.IsNumber)
}

var afterFigure = set("x ish to for by")

// lowEnd gives the start of a range the scale of its end: the 15 of "15 to 20 thousand".
func (s *scanner) lowEnd(from int, n int64, end int) int64 {
	if word := s.word(end); n >= 1000_00 || word != "-" && word != "to" && word != "or" && (word != "and" || s.word(from-1) != "between") {
		return n
	}
	high, to, ok := s.number(s.skip(end+1, "$"))
	if scaled := n * s.scale(to-1); ok && scaled < high && high <= 10*scaled {
		return scaled
	}
	return n
}

// saysMoney reports whether a number has a scale that is used of money alone.
func (s *scanner) saysMoney(from, to int) bool {
	for at := from; at < to; at++ {
		if s.scale(at) == 1e3 && !strings.HasPrefix(s.word(at), "thousand") {
			return true
		}
	}
	return false
}

// number reads digits or words, with their scale, in hundredths.
func (s *scanner) number(at int) (n int64, end int, ok bool) {
	if s.word(at) == "." && s.token(at+1).Glued && s.word(at-1) == "$" {
		n, ok = parseDigits("0."+s.word(at+1), 1)
		return n, at + 2, ok
	}
	if s.token(at).Kind != Digits {
		return s.spelled(at)
	}
	digits, end := s.groups(at)
	if s.andAHalf(end) && !strings.ContainsAny(digits, ".,") {
		digits, end = digits+".50", end+3
	}
	scale := s.scale(end)
	if scale > 0 {
		end++
	}
	n, ok = parseDigits(digits, max(scale, 1))
	// "5 hundred thousand" and "2 grand and a half" would be read only in part.
	return n, end, ok && (scale == 0 || scales[s.word(end)] == 0 && !s.andAHalf(end))
}

// groups joins thousands that are parted by spaces or apostrophes: "15 000", "24 500,00", "25'000".
func (s *scanner) groups(at int) (digits string, end int) {
	digits, end = s.word(at), at+1
	for len(s.word(at)) <= 3 && len(digits) < 12 && !strings.ContainsAny(digits, ".,") {
		next := end
		if s.joint(next, "'") || s.joint(next, "_") || s.word(next) == "," && s.word(next+1) == "000" {
			next++
		}
		group, rest := s.word(next), ""
		if cut := strings.IndexAny(group, ".,"); cut >= 0 {
			group, rest = group[:cut], group[cut:]
		}
		// "2 500" may be two figures.
		plain := next > end || len(digits) > 1 || rest != "" || strings.HasPrefix(group, "0") || currencies[s.word(at-1)] != "" || s.token(next+1).Kind == Digits
		if s.token(next).Kind != Digits || len(group) != 3 || len(rest) > 3 || !plain {
			break
		}
		digits, end = digits+group+rest, next+1
	}
	return digits, end
}

func (s *scanner) andAHalf(at int) bool {
	return s.word(at) == "and" && s.word(at+1) == "a" && s.word(at+2) == "half"
}

// parseDigits reads "18,500.75", "15.000,00" and "1,00,000". It refuses what is finer than a hundredth.
func parseDigits(text string, scale int64) (hundredths int64, ok bool) {
	whole, fraction := text, ""
	if cut := strings.LastIndexAny(text, ".,"); cut >= 0 {
		mixed := strings.Contains(text, ".") && strings.Contains(text, ",")
		groups := len(text)-cut == 4 && !mixed && text[0] != '0' && (text[cut] == ',' || scale == 1)
		if !groups {
			whole, fraction = text[:cut], text[cut+1:]
			if strings.IndexByte(whole, text[cut]) >= 0 {
				return 0, false
			}
		}
	}
	for _, digit := range whole + fraction {
		if isDigit(digit) {
			if hundredths = hundredths*10 + int64(digit-'0')*100*scale; hundredths > maxHundredths {
				return 0, false
			}
		}
	}
	for range fraction {
		if hundredths%10 != 0 {
			return 0, false
		}
		hundredths /= 10
	}
	return hundredths, true
}

// spelled reads "twenty-five", "a hundred and ten", "six fifty", "one and a half", "half a million" and "one point five".
func (s *scanner) spelled(at int) (n int64, end int, ok bool) {
	var total, group int64
	next := at
	switch s.word(at) {
	case "a":
		group, next = 100, at+1
	case "half":
		group, next = 50, s.skip(at+1, "a")
	case "quarter":
		group, next = 25, s.skip(s.skip(at+1, "of"), "a")
	case "hundred", "thousand", "million":
		if currencies[s.word(at+1)] != "" && !someOf[s.word(at-1)] {
			group = 100
		}
	}
	for ; next < at+2*maxParts && total+group < maxHundredths/1e6; next++ {
		word := s.word(next)
		small, isSmall := smallNumbers[word]
		rest := group % 100_00
		switch {
		case isSmall && (rest == 0 || ok && rest >= 20_00 && rest%10_00 == 0 && small < 10):
			group += small * 100
		case ok && small >= 10 && group == rest && group > 0 && s.word(next+1) != "hundred" && !s.joint(next-1, "-") && !s.joint(next+1, "-"):
			group = (group + small) * 100 // As it is spoken, "six fifty" is 650.
		case word == "hundred" && group > 0 && (total == 0 || group < 10_00):
			group *= 100
		case s.scale(next) > 100 && group > 0 && group < maxHundredths/s.scale(next):
			total, group = total+group*s.scale(next), 0
		case ok && s.andAHalf(next):
			group, next = group+50*max(scales[s.word(next-1)], 1), next+2
		case ok && word == "point" && smallNumbers[s.word(next+1)] > 0:
			group, next = group+smallNumbers[s.word(next+1)]*10, next+1
		case ok && (s.joint(next, "-") || word == "and" && scales[s.word(next-1)] > 0 ||
			word == "," && scales[s.word(next-1)] > 100 && s.word(next+2) == "hundred"):
			continue
		default:
			return total + group, end, ok
		}
		end, ok = next+1, true
	}
	return total + group, end, ok
}
