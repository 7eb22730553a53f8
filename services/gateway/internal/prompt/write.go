package prompt

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/services/gateway/internal/provider"
)

const (
	// A reply beyond these is of no use. It is never trimmed to fit, since the end of a sentence may reverse it.
	mostSentences  = 40
	mostDraftBytes = 8000

	mostFaults = 12
	mostCites  = 4
)

type writeReply struct {
	Sentences []struct {
		Cites []string `json:"cites"`
		Text  string   `json:"text"`
	} `json:"sentences"`
	Disposition string `json:"disposition"`
}

// dispositions are those that a writer may give. A hand-off and an outage are code's to declare.
var dispositions = []pb.Disposition{
	pb.Disposition_DISPOSITION_ANSWERED, pb.Disposition_DISPOSITION_ASKED_BACK, pb.Disposition_DISPOSITION_WARNED,
	pb.Disposition_DISPOSITION_DECLINED, pb.Disposition_DISPOSITION_NO_ANSWER_FOUND,
}

func dispositionName(d pb.Disposition) string { return words(d, "DISPOSITION_") }

// Write asks for a draft, or for a revision when the request has a last draft.
func Write(req *pb.WriteRequest, sheet *facts.Sheet) Prompt[*pb.Draft] {
	var user data
	user.block("facts", sheet.Lines()...)
	user.conversation(req.GetTurns(), req.GetInquiry().GetText(), sheet.Aliases)
	user.block("notes", notes(req)...)
	read := func(reply writeReply) (*pb.Draft, bool) { return readDraft(reply, req.GetInquiry(), sheet) }
	if req.GetLastDraft() == nil {
		return build(pb.ModelRole_MODEL_ROLE_WRITE, &user, draftSchema(sheet), read)
	}

	user.block("last_draft", quotedDraft(sheet, evidence.Text(req.GetLastDraft())))
	user.block("faults", faults(req, sheet)...)

	// A revision starts with the writer's instructions, so both share one cached prefix.
	revision := build(pb.ModelRole_MODEL_ROLE_REVISE, &user, draftSchema(sheet), read)
	revision.System = instructions[pb.ModelRole_MODEL_ROLE_WRITE] + revision.System
	revision.Version = versions[pb.ModelRole_MODEL_ROLE_WRITE] + "+" + revision.Version
	return revision
}

func quotedDraft(sheet *facts.Sheet, text string) string {
	return jsonString(sheet.CleanDraft(sheet.Hide(text)))
}

// faults says why each sentence of the last draft did not pass, and what the draft lacked.
func faults(req *pb.WriteRequest, sheet *facts.Sheet) []string {
	fault := func(words, expected, why string) string {
		return fmt.Sprintf(`{"words":%s,"expected":%s,"why":%s}`, quotedDraft(sheet, words), quotedDraft(sheet, expected), quotedDraft(sheet, why))
	}
	lines := each(req.GetFindings(), func(f *pb.Finding) string { return fault(f.GetQuote(), f.GetExpected(), f.GetHint()) })
	for _, sentence := range req.GetUndecided() {
		explained := func(f *pb.Finding) bool { return f.GetQuote() != "" && strings.Contains(sentence, f.GetQuote()) }
		if !slices.ContainsFunc(req.GetFindings(), explained) {
			lines = append(lines, fault(sentence, "only what the facts state",
				"It could not be tied to the facts. Say it more plainly, with their own names and figures, or leave it out."))
		}
	}
	return lines[:min(len(lines), mostFaults)]
}

func draftSchema(sheet *facts.Sheet) provider.Schema {
	cite := provider.Schema{Type: "string", Grammar: map[string]any{"enum": each(sheet.Facts, func(f facts.Fact) string { return f.ID })}}
	sentence := object(map[string]provider.Schema{"cites": list(cite, 0, mostCites), "text": text(400)})
	schema := object(map[string]provider.Schema{
		"sentences":   list(sentence, 1, 8),
		"disposition": {Type: "string", Enum: each(dispositions, dispositionName)},
	})
	schema.Order = []string{"sentences", "disposition"}
	return schema
}

func readDraft(reply writeReply, inquiry *pb.Inquiry, sheet *facts.Sheet) (*pb.Draft, bool) {
	draft := &pb.Draft{Writer: pb.Writer_WRITER_MODEL}
	for _, written := range reply.Sentences {
		sentence := &pb.Sentence{Text: sheet.Restore(sheet.CleanDraft(written.Text))}
		for _, cite := range written.Cites {
			if fact := sheet.Find(cite); fact != nil && fact.Source != "" && len(sentence.Cites) < mostCites && !slices.Contains(sentence.Cites, fact.Source) {
				sentence.Cites = append(sentence.Cites, fact.Source)
			}
		}
		if sentence.Text != "" {
			draft.Sentences = append(draft.Sentences, sentence)
		}
	}
	text := evidence.Text(draft)
	draft.Disposition = dispositionOf(reply.Disposition, text, inquiry)
	draft.Partial = draft.GetDisposition() == pb.Disposition_DISPOSITION_NO_ANSWER_FOUND
	return draft, text != "" && len(draft.Sentences) <= mostSentences && len(text) <= mostDraftBytes
}

// dispositionOf takes the writer's word, except where code knows better.
func dispositionOf(name, text string, inquiry *pb.Inquiry) pb.Disposition {
	at := slices.IndexFunc(dispositions, func(d pb.Disposition) bool { return strings.EqualFold(dispositionName(d), name) })
	switch {
	case decide.Warns(inquiry):
		return pb.Disposition_DISPOSITION_WARNED
	case at < 0, dispositions[at] == pb.Disposition_DISPOSITION_ASKED_BACK && !strings.Contains(text, "?"):
		return pb.Disposition_DISPOSITION_ANSWERED
	}
	return dispositions[at]
}
