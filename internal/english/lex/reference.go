package lex

import "strings"

const (
	maxPrefix = 5
	// maxParts bounds the pieces of a reference or a telephone number.
	maxParts = 12
)

// reference reads a short prefix and a serial number. A space may part them only where the prefix is no word.
func (s *scanner) reference(at int) (Value, bool) {
	word := s.word(at)
	if s.token(at).Kind != Word || word == "" || s.token(at+1).Kind != Digits && !s.joint(at+1, "-") && !isDigit(rune(word[len(word)-1])) {
		return Value{}, false
	}
	prefix := strings.TrimRight(word, "0123456789")
	if len(prefix) < 2 || !isASCIILetter(prefix[0]) || len(prefix) > maxPrefix || currencies[prefix] != "" || months[prefix] != 0 {
		return Value{}, false
	}
	serial, end := word[len(prefix):], at+1
	switch {
	case serial != "":
	case s.joint(end, "-"):
		for end++; end < at+maxParts && s.token(end).Glued; end++ {
			if kind := s.token(end).Kind; kind != Word && kind != Digits && !s.joint(end, "-") {
				break
			}
			serial += s.word(end)
		}
	case !strings.ContainsAny(prefix, "aeiouy") && prefix != "pls" && prefix != "plz":
		serial, end = s.word(end), end+1
	}
	if len(serial) < 3 || !isDigit(rune(serial[0])) || !isDigit(rune(serial[1])) || strings.ContainsAny(serial, ",.") {
		return Value{}, false
	}
	return Value{Kind: Reference, To: end, Text: strings.ToUpper(prefix + "-" + serial)}, true
}

// phone reads groups of digits such as "1-800-555-0199", "(800) 555 0199" or "555-0199".
func (s *scanner) phone(at int) (Value, bool) {
	if s.token(s.skip(at, "+", "(")).Kind != Digits {
		return Value{}, false
	}
	var digits, last string
	end, groups := at, 0
	for next := at; next < at+maxParts; next++ {
		token := s.token(next)
		if groups > 2 && len(digits) == groups { // No number starts with three single digits.
			return Value{}, false
		}
		if token.Kind == Digits && !strings.Contains(token.Text, ",") && strings.Count(token.Text, ".") != 1 {
			last = token.Text[strings.LastIndexByte(token.Text, '.')+1:]
			digits, end = digits+strings.ReplaceAll(token.Text, ".", ""), next+1
			groups += 1 + strings.Count(token.Text, ".")
		} else if !token.IsMark("+()-") {
			break
		}
	}
	long := len(digits) >= 10 && groups >= 3 && len(last) == 4
	local := len(digits) == 7 && end == at+3 && s.joint(at+1, "-") && len(last) == 4 && !strings.HasSuffix(last, "00")
	return Value{Kind: Phone, To: end, Text: digits}, long || local
}
