package lex

import (
	"slices"
	"strconv"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// ValueKind is the class of a value.
type ValueKind uint8

// The classes of value.
const (
	// Amount is marked as money: "$5", "15k", "9 grand", "200 euros".
	Amount ValueKind = iota + 1
	// Number is bare: "3", "15,000", "twenty-five". It may be a count, or an amount without its sign.
	Number
	// Percent is "1.5%" or "one percent".
	Percent
	// Date is "Dec 17", "12/17", "tomorrow", "last Friday" or "5 days ago".
	Date
	// Clock is a time of day: "3 PM ET", "15:00", "noon".
	Clock
	// Period is "30 minutes", "1-3 business days" or "the same business day".
	Period
	// Reference is "TRF-7301", "trf 7301" or "TKT-07-K3M9QZ2A".
	Reference
	// Phone is a telephone number.
	Phone
)

// Value is a figure that spans tokens[From:To].
type Value struct {
	Kind     ValueKind
	From, To int
	// Hundredths holds an Amount in cents, a Number times 100, and a Percent in basis points.
	Hundredths int64
	// Currency is an Amount's ISO 4217 code. It is empty for "15k" and "9 grand".
	Currency string
	// Day is a Date's midnight, in the zone of now. Where Form leaves it open, it is the next such day, today included.
	Day  time.Time
	Form DateForm
	// Minute is a Clock's minutes after midnight.
	Minute int
	// Min, Max and Unit give a Period. Both ends are equal in "2 days". Weeks and months come as 7 and 30 days, and seconds as no minutes.
	Min, Max int32
	Unit     pb.TimeUnit
	// Text is a Reference in capitals with a dash after its prefix, a Phone's digits, or a Clock's zone, such as "ET".
	Text string
}

// Values reads the values of a text in order. Relative dates count from now, in its zone.
// A figure that can be read only in part gives no value.
func Values(tokens []Token, now time.Time) []Value {
	s := newScanner(tokens, now)
	values := make([]Value, 0, lists.Count(tokens, func(t Token) bool { return t.Kind == Digits }))
	for at := 0; at < len(tokens); {
		value, ok := s.value(at)
		if !ok {
			at = s.past(at)
			continue
		}
		value.From = at
		values = append(values, value)
		at = value.To
	}
	return values
}

// past steps over a token that starts no value. The rest of a figure goes with it, so that no part is read as the whole.
func (s *scanner) past(at int) int {
	if s.token(at).Kind != Digits {
		return at + 1
	}
	if _, end, ok := s.number(at); ok {
		at = end - 1
	}
	for at++; s.token(at).Glued && s.token(at).Kind != Break && !s.token(at).IsMark(",.;:?!()-/"); {
		at++
	}
	return at
}

// scanner's methods each try to read one kind of value at a token.
type scanner struct {
	tokens []Token
	today  time.Time
}

func newScanner(tokens []Token, now time.Time) *scanner {
	year, month, day := now.Date()
	return &scanner{tokens: tokens, today: time.Date(year, month, day, 0, 0, 0, 0, now.Location())}
}

func (s *scanner) value(at int) (Value, bool) {
	switch s.word(at) {
	case "you", "your", "to", "of", "is", "and", "in", "it", "can", "on", "for", "we", "i", "have", "send", ",", "?":
		return Value{}, false // A third of all tokens are these, and none starts a value.
	}
	for _, read := range [...]func(*scanner, int) (Value, bool){
		(*scanner).reference, (*scanner).phone, (*scanner).date, (*scanner).clock, (*scanner).period, (*scanner).figure,
	} {
		if value, ok := read(s, at); ok {
			return value, true
		}
	}
	return Value{}, false
}

func (s *scanner) token(at int) *Token { return At(s.tokens, at) }

func (s *scanner) word(at int) string { return s.token(at).Norm }

// skip steps over the token at that place if it is one of the words.
func (s *scanner) skip(at int, words ...string) int {
	if slices.Contains(words, s.word(at)) {
		return at + 1
	}
	return at
}

// joint reports whether the token is the sign, with no space on either side.
func (s *scanner) joint(at int, sign string) bool {
	return s.word(at) == sign && s.token(at).Glued && s.token(at+1).Glued
}

// whole reads a token of plain digits.
func (s *scanner) whole(at int) (n int, ok bool) {
	token := s.token(at)
	if token.Kind != Digits || len(token.Text) > 15 || strings.ContainsAny(token.Text, ",.") {
		return 0, false
	}
	n, err := strconv.Atoi(token.Text)
	return n, err == nil
}
