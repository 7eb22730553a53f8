package prompt

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/services/gateway/internal/brief"
	"github.com/countersign/countersign/services/gateway/internal/provider"
)

// Ruling is the judge's word on one sentence.
type Ruling struct {
	// Sentence is an index into the sentences that were judged.
	Sentence  int
	Supported bool
	// Quote is what the judge says that the evidence says.
	Quote string
}

type judgeReply struct {
	Verdicts []struct {
		Number    int    `json:"number"`
		Quote     string `json:"quote"`
		Supported string `json:"supported"`
	} `json:"verdicts"`
}

// Judge asks for a ruling on each sentence. The rulings come in order, at most one to a sentence.
func Judge(inquiry *pb.Inquiry, sentences []string, file *brief.File, notes []brief.Note) Prompt[[]Ruling] {
	var user data
	user.evidence(notes)
	if inquiry.GetText() != "" {
		user.block("question", quoted(file.Anonymize(inquiry.GetText())))
	}
	user.block("sentences", numbered(each(sentences, file.Anonymize))...)

	// The quote comes before the answer, so that the model looks before it decides.
	verdict := object(map[string]provider.Schema{
		"number":    ordinal(len(sentences)),
		"quote":     text(400),
		"supported": {Type: "string", Enum: []string{"yes", "no"}},
	})
	schema := object(map[string]provider.Schema{"verdicts": list(verdict, len(sentences), len(sentences))})
	return build(pb.ModelRole_MODEL_ROLE_JUDGE, &user, schema, func(reply judgeReply) ([]Ruling, bool) {
		return readRulings(reply, len(sentences))
	})
}

func readRulings(reply judgeReply, sentences int) ([]Ruling, bool) {
	rulings := map[int]Ruling{}
	for _, verdict := range reply.Verdicts {
		answer := strings.ToLower(verdict.Supported)
		if verdict.Number < 1 || verdict.Number > sentences || answer != "yes" && answer != "no" {
			return nil, false
		}
		// Of two verdicts on one sentence, a no stands.
		if earlier, ok := rulings[verdict.Number]; !ok || earlier.Supported {
			rulings[verdict.Number] = Ruling{Sentence: verdict.Number - 1, Supported: answer == "yes", Quote: verdict.Quote}
		}
	}
	inOrder := slices.SortedFunc(maps.Values(rulings), func(a, b Ruling) int { return a.Sentence - b.Sentence })
	return inOrder, len(inOrder) > 0
}

func numbered(texts []string) []string {
	lines := make([]string, len(texts))
	for i, text := range texts {
		lines[i] = strconv.Itoa(i+1) + ". " + quoted(text)
	}
	return lines
}

func ordinal(last int) provider.Schema {
	return provider.Schema{Type: "integer", Grammar: map[string]any{"minimum": 1, "maximum": last}}
}
