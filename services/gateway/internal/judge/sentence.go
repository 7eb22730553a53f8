package judge

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Sentence is one sentence of a draft, with the values that code found in it.
type Sentence struct {
	Text   string
	read   *pb.ReadSentence
	values []value
	// withoutValues is the text with its figures and names struck out.
	withoutValues string
}

type value struct {
	*pb.StatedValue
	words string
}

// digits finds what is figures to the eye, and idioms finds those that measure nothing: a list's numbers, and "24/7".
var (
	digits = regexp.MustCompile(`\p{Nd}+([.,]\p{Nd}+)*`)
	idioms = regexp.MustCompile(`(^|\s)\(?\d\d?[.)]\s|^\W*[Ss]tep \d\b|\b24/7\b`)
)

func sentenceOf(draft string, read *pb.ReadSentence) Sentence {
	start, end := read.GetSpan().GetStart(), read.GetSpan().GetEnd()
	s := Sentence{Text: draft[start:end], read: read}
	rest := []byte(s.Text)
	for _, found := range read.GetValues() {
		from, to := max(found.GetSpan().GetStart(), start), min(found.GetSpan().GetEnd(), end)
		if from >= to {
			continue
		}
		s.values = append(s.values, value{found, draft[from:to]})
		if found.GetKind() != pb.ValueKind_VALUE_KIND_DECISION {
			copy(rest[from-start:], strings.Repeat("_", int(to-from)))
		}
	}
	s.withoutValues = string(rest)
	// Whatever the reader passed over, no digit goes unbound.
	for _, found := range digits.FindAllString(idioms.ReplaceAllString(s.withoutValues, " "), -1) {
		s.values = append(s.values, value{&pb.StatedValue{Kind: pb.ValueKind_VALUE_KIND_UNPARSED}, found})
	}
	return s
}

// Figures returns the words of the figures for which a judge must give a basis, each once.
func (s Sentence) Figures() []string {
	var words []string
	for _, v := range s.values {
		if v.GetKind() == pb.ValueKind_VALUE_KIND_FIGURE && !v.saysToday() && !slices.Contains(words, v.words) {
			words = append(words, v.words)
		}
	}
	return words
}

// saysToday is true of a word that needs no basis, as it so often dates nothing: "How can I help today?"
func (v value) saysToday() bool { return strings.HasPrefix(strings.ToLower(v.words), "today") }

func (s Sentence) has(kind pb.ValueKind) bool {
	return slices.ContainsFunc(s.values, func(v value) bool { return v.GetKind() == kind })
}

// decides reports whether the rules found a yes or a no to a transfer.
func (s Sentence) decides() bool { return s.has(pb.ValueKind_VALUE_KIND_DECISION) }

// permissions returns the claims that a transfer can or cannot be sent.
func (s Sentence) permissions() []*pb.Claim {
	return lists.Where(s.read.GetClaims(), func(claim *pb.Claim) bool { return stated.Is(claim, pb.Measure_MEASURE_SENDABLE) })
}

// refuses reports whether the rules found a no.
func (s Sentence) refuses() bool {
	return slices.ContainsFunc(s.values, func(v value) bool { return v.GetKind() == pb.ValueKind_VALUE_KIND_DECISION && v.GetNegated() })
}

// namesUnknownProduct reports whether the rules found a product or a condition that the bank's material does not name.
func (s Sentence) namesUnknownProduct() bool {
	return slices.ContainsFunc(s.read.GetActs(), func(act *pb.Act) bool { return act.GetKind() == pb.ActKind_ACT_KIND_INVENTS })
}

// measuresOf returns what the rules take a figure to measure, where they are fairly sure.
func (s Sentence) measuresOf(v value) []pb.Measure {
	for _, claim := range s.read.GetClaims() {
		if proto.Equal(claim.GetFigure(), v.GetFigure()) && !claim.GetTentative() && !claim.GetNegated() {
			return claim.GetMeasures()
		}
	}
	return nil
}

// isClaimedOfBank reports whether the rules read an amount as a balance, a limit, a fee or another term of the policy.
func (s Sentence) isClaimedOfBank(v value) bool {
	ofTheCustomersMaking := func(m pb.Measure) bool {
		return m >= pb.Measure_MEASURE_SENT_AMOUNT && m < pb.Measure_MEASURE_LIMIT || m >= pb.Measure_MEASURE_SENDABLE
	}
	measures := s.measuresOf(v)
	return v.GetFigure().GetKind() == kindAmount && len(measures) > 0 && !slices.ContainsFunc(measures, ofTheCustomersMaking)
}
