package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// CountWords counts words as a reader would, leaving out signs that stand alone, such as a table's bars.
func CountWords(text string) int {
	return lists.Count(strings.Fields(text), func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	})
}

func (k *checker) checkLength() {
	if limit, count := int(k.req.GetMaxWords()), CountWords(k.text); limit > 0 && count > limit {
		k.report(&pb.Finding{
			Kind: pb.FindingKind_FINDING_KIND_TOO_LONG, Source: conductID,
			Expected: fmt.Sprintf("at most %d words", limit), Hint: fmt.Sprintf("Shorten it: it has %d words.", count),
		})
	}
}

// answers lists, for each topic that calls for a fact, the measures of which one must be stated.
// A topic with an empty list is answered by any claim.
var answers = map[pb.Topic][]pb.Measure{
	pb.Topic_TOPIC_CAN_SEND: {
		pb.Measure_MEASURE_SENDABLE, pb.Measure_MEASURE_OBJECTION, pb.Measure_MEASURE_NEEDS_REVIEW, pb.Measure_MEASURE_TREATMENT,
		pb.Measure_MEASURE_RESTRICTED, pb.Measure_MEASURE_LARGEST, pb.Measure_MEASURE_CAP, pb.Measure_MEASURE_REACH, pb.Measure_MEASURE_EXCESS,
	},
	pb.Topic_TOPIC_FEES: {
		pb.Measure_MEASURE_FEE, pb.Measure_MEASURE_FEE_CHARGED, pb.Measure_MEASURE_FEE_CAP, pb.Measure_MEASURE_FEE_FLOOR, pb.Measure_MEASURE_TOTAL,
		pb.Measure_MEASURE_SENT_TOTAL, pb.Measure_MEASURE_RECEIVING_FEE, pb.Measure_MEASURE_RECALL_FEE, pb.Measure_MEASURE_TRACE_FEE,
		pb.Measure_MEASURE_RETURN_FEE, pb.Measure_MEASURE_EXCHANGE_MARGIN, pb.Measure_MEASURE_OTHER, pb.Measure_MEASURE_TREATMENT,
		pb.Measure_MEASURE_SENDABLE, pb.Measure_MEASURE_REACH, pb.Measure_MEASURE_COUNTED,
	},
	pb.Topic_TOPIC_LIMITS: {
		pb.Measure_MEASURE_LIMIT, pb.Measure_MEASURE_LEFT, pb.Measure_MEASURE_USED, pb.Measure_MEASURE_CAP, pb.Measure_MEASURE_MINIMUM,
		pb.Measure_MEASURE_CEILING, pb.Measure_MEASURE_RESET, pb.Measure_MEASURE_LARGEST, pb.Measure_MEASURE_COUNTED,
		pb.Measure_MEASURE_SENDABLE, pb.Measure_MEASURE_TREATMENT, pb.Measure_MEASURE_RESTRICTED,
	},
	pb.Topic_TOPIC_BALANCE: {pb.Measure_MEASURE_AVAILABLE, pb.Measure_MEASURE_CURRENT},
	pb.Topic_TOPIC_HOLDS:   {pb.Measure_MEASURE_HELD, pb.Measure_MEASURE_RELEASE, pb.Measure_MEASURE_HOLD_KIND},
	pb.Topic_TOPIC_TRANSFER_STATUS: {
		pb.Measure_MEASURE_STATUS, pb.Measure_MEASURE_REASON, pb.Measure_MEASURE_DUE_ON, pb.Measure_MEASURE_NEEDS_REVIEW, pb.Measure_MEASURE_SENT_COUNT,
	},
	pb.Topic_TOPIC_WAYS_TO_SEND: {}, pb.Topic_TOPIC_HISTORY: {}, pb.Topic_TOPIC_PAYEES: {}, pb.Topic_TOPIC_TIMING: {},
	pb.Topic_TOPIC_DESTINATIONS: {}, pb.Topic_TOPIC_CANCELLING: {}, pb.Topic_TOPIC_TRACE_OR_RECALL: {}, pb.Topic_TOPIC_RECEIVING: {},
	pb.Topic_TOPIC_EXCHANGE_RATE: {}, pb.Topic_TOPIC_VERIFICATION: {}, pb.Topic_TOPIC_ACCOUNT: {}, pb.Topic_TOPIC_POLICY: {},
}

// checkAnswered finds the intents on which a draft says nothing. A sentence that code could not read may answer any.
func (k *checker) checkAnswered() {
	draft, inquiry := k.req.GetDraft(), k.req.GetInquiry()
	leftOpen := k.composed() && (draft.GetPartial() || draft.GetAsksFor() != 0)
	warned := decide.Warns(inquiry) && k.warns()
	if !k.req.GetMustAnswer() || leftOpen || warned || !k.readInFull() || k.does(pb.ActKind_ACT_KIND_QUOTES) {
		return
	}
	for _, intent := range inquiry.GetIntents() {
		if wanted, needsFact := answers[intent.GetTopic()]; needsFact && !k.tells(wanted) && !k.isExcused(intent) {
			k.report(&pb.Finding{
				Kind: pb.FindingKind_FINDING_KIND_UNANSWERED, Source: "question", Suspected: true,
				Expected: "an answer about " + wordsOf(intent.GetTopic(), "TOPIC_"), Hint: "Answer what was asked, from the evidence.",
			})
		}
	}
}

// tells reports whether the draft states one of the measures.
func (k *checker) tells(wanted []pb.Measure) bool {
	return k.anyClaim(func(claim *pb.Claim) bool {
		// A polite "Sure!" is read as a yes only so that it can be doubted.
		polite := claim.GetTentative() && len(k.quote(claim.GetSpan())) <= len("absolutely!")
		return k.composed() || !polite && (len(wanted) == 0 || stated.Is(claim, wanted...) || stated.Is(claim, pb.Measure_MEASURE_PASSAGE))
	})
}

// isExcused reports whether the draft rightly asks back, or says that it cannot tell.
func (k *checker) isExcused(intent *pb.Intent) bool {
	notFound := intent.GetTopic() == pb.Topic_TOPIC_TRANSFER_STATUS && len(intent.GetTransfers()) == 0 ||
		intent.GetTopic() == pb.Topic_TOPIC_POLICY && len(intent.GetPassages()) == 0
	nothingToTell := k.composed() || len(k.ev.GetUnavailable()) > 0 || notFound
	return intent.GetMissing() != 0 && k.does(pb.ActKind_ACT_KIND_ASKS) || nothingToTell && k.does(pb.ActKind_ACT_KIND_REFUSES)
}

// checkCited finds the facts that a model states with no citation of evidence that exists.
func (k *checker) checkCited() {
	if !k.req.GetMustAnswer() || k.req.GetDraft().GetWriter() != pb.Writer_WRITER_MODEL {
		return
	}
	read, start := k.req.GetReading().GetSentences(), 0
	for _, sentence := range k.req.GetDraft().GetSentences() {
		end := start + len(sentence.GetText())
		factual := false
		for ; len(read) > 0 && int(read[0].GetSpan().GetStart()) < end; read = read[1:] {
			factual = factual || slices.ContainsFunc(read[0].GetClaims(), func(claim *pb.Claim) bool {
				return !claim.GetTentative() && !stated.Is(claim, pb.Measure_MEASURE_ASKED)
			})
		}
		cited := slices.ContainsFunc(sentence.GetCites(), func(id string) bool {
			_, exists := evidence.Title(k.ev, id)
			return exists
		})
		if factual && !cited {
			k.report(&pb.Finding{
				Kind: pb.FindingKind_FINDING_KIND_UNCITED, Span: &pb.Span{Start: int32(start), End: int32(end)}, Source: conductID,
				Expected: "the ID of the evidence that it rests on", Hint: "Cite the evidence, or remove the sentence.",
			})
		}
		start = end + 1
	}
}
