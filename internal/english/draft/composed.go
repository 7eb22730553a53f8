package draft

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// readComposed reads the composer's draft line by line, since its citations say what each line is.
func (r *reader) readComposed(draft *pb.Draft, rest terms) (all []*pb.ReadSentence) {
	intents, answering, start := r.inquiry.GetIntents(), 0, 0
	for _, line := range draft.GetSentences() {
		span := &pb.Span{Start: int32(start), End: int32(start + len(line.GetText()))}
		count := sort.Search(len(rest), func(i int) bool { return rest[i].start > int(span.GetEnd()) })
		if n := intentCited(line); n != answering && n >= 1 && n <= len(intents) {
			r.answer(&pb.Inquiry{Text: intents[n-1].GetText(), Intents: intents[n-1 : n]})
			answering = n
		}
		if r.isOwnWording(line) {
			all = append(all, &pb.ReadSentence{Span: span, Covered: true, Acts: []*pb.Act{{Kind: pb.ActKind_ACT_KIND_QUOTES}}})
		} else if sentences := r.readText(rest[:count]); len(sentences) > 0 {
			r.readAsCited(line, sentences[len(sentences)-1])
			all = append(all, sentences...)
		}
		rest, start = rest[count:], int(span.GetEnd())+1
	}
	return all
}

// intentCited reads the 2 of "question:2".
func intentCited(line *pb.Sentence) int {
	const prefix = evidence.QuestionID + ":"
	id := lists.Find(line.GetCites(), func(id string) bool { return strings.HasPrefix(id, prefix) })
	n, _ := strconv.Atoi(strings.TrimPrefix(id, prefix))
	return n
}

// isOwnWording reports whether a line is a built-in remark, or a whole line of the article that it cites.
func (r *reader) isOwnWording(line *pb.Sentence) bool {
	text := strings.TrimSuffix(line.GetText(), ".")
	return slices.ContainsFunc(line.GetCites(), func(id string) bool {
		article := evidence.Found(r.ev, id)
		return id == evidence.WordingID || article.GetArticle() != "" && mayShow(article, r.inquiry) &&
			slices.ContainsFunc(strings.Split(article.GetText(), "\n"), func(own string) bool { return strings.TrimSuffix(own, ".") == text })
	})
}

// readAsCited reads again a sentence about a plan, a sum, or a question that reads the request back.
// The facts of a single transfer cannot bear those out.
func (r *reader) readAsCited(line *pb.Sentence, read *pb.ReadSentence) {
	switch {
	case slices.Contains(line.GetCites(), evidence.PlanID):
		read.Claims = planClaims(r.sentence)
	case r.sentence.terms[0].is(cue.Total) && len(r.sentence.all(cue.Amount)) > maxSimple:
		read.Claims = r.sumClaims()
	case slices.Contains(line.GetCites(), evidence.QuestionID) && r.sentence.question:
		read.Claims = []*pb.Claim{{Span: read.GetSpan(), Measures: []pb.Measure{pb.Measure_MEASURE_READ_BACK}}}
	default:
		return
	}
	read.Covered = read.Claims != nil && !r.sentence.hasUnread() && !r.sentence.has(cue.Product, cue.Guarantee, cue.Favour, cue.Clock, cue.Period, cue.Percent)
}

// sumClaims reads "together, A and B come to C", of transfers or of balances.
func (r *reader) sumClaims() (claims []*pb.Claim) {
	for _, t := range r.sentence.all(cue.Amount) {
		claims = append(claims, &pb.Claim{Span: t.span(), Measures: stated.Measures("SENT_AMOUNT AVAILABLE"), Figure: t.figure, Subject: &pb.Subject{Account: stated.AnyAccount}})
	}
	claims[len(claims)-1].Measures = stated.Measures("TOTAL")
	return claims
}

// planClaims reads a sentence about a whole plan, or about the step that its amount, rail, payee and day describe.
func planClaims(s *sentence) (claims []*pb.Claim) {
	step := &pb.Subject{WholePlan: true}
	add := func(measure pb.Measure, t *term, negated bool) {
		claims = append(claims, &pb.Claim{Span: t.span(), Measures: []pb.Measure{measure}, Subject: step, Figure: t.figure, Negated: negated})
	}
	for i, t := range s.terms {
		switch {
		case t.is(cue.Can, cue.Yes, cue.No) && t.figure == nil:
			add(pb.Measure_MEASURE_SENDABLE, t, t.is(cue.No) || s.at(i+1).is(cue.Not))
		case t.is(cue.Amount) && s.has(cue.Available):
			add(pb.Measure_MEASURE_AVAILABLE, t, false)
		case t.is(cue.Amount) && s.has(cue.Left):
			add(pb.Measure_MEASURE_LARGEST, t, false)
		case t.is(cue.Amount) && s.has(cue.Fee) && s.find(cue.Total).says("with", "total"):
			add(pb.Measure_MEASURE_TOTAL, t, false)
		case t.is(cue.Amount) && s.has(cue.Fee, cue.Free):
			add(pb.Measure_MEASURE_FEE, t, false)
		case t.is(cue.Date) && s.terms[:i].has(cue.Arrive):
			add(pb.Measure_MEASURE_ARRIVAL, t, false)
		case t.is(cue.Amount, cue.Count):
			if add(pb.Measure_MEASURE_PLAN, t, false); t.is(cue.Amount) {
				step.Cents = t.figure.GetNumber()
			}
		case t.is(cue.Date):
			step.Date = calendar.Day(t.figure.GetNumber()).Format(time.DateOnly)
		case t.is(cue.Rail):
			step.Rails = t.rails
		case t.is(cue.Name):
			step.Payee = t.item
		case t.is(cue.Place):
			step.Place = t.place
		}
	}
	return claims
}
