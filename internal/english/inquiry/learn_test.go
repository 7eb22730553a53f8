package inquiry

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex/learner"
	"github.com/countersign/countersign/internal/english/lex/learner/learnertest"
)

// standIns fill the placeholders of a plain example.
var standIns = strings.NewReplacer(
	"{amount}", "$640", "{place}", "Spain", "{date}", "Friday", "{today}", "today", "{reference}", "TRF-1234", "{period}", "3 days",
	"{clock}", "3pm", "{number}", "3", "{name}", "Orlen",
)

// lessons holds the examples of each model.
type lessons map[string][]learner.Example

func (l lessons) add(model, label string, features []learner.Feature) {
	l[model] = append(l[model], learner.Example{Label: label, Features: features})
}

func yesOrNo(is bool) string { return map[bool]string{true: yes, false: no}[is] }

// addMessage learns one line of a conversation, and returns the subject that it leaves for the next.
func (l lessons) addMessage(t *testing.T, lexicon *wording.Lexicon, line, subject string) string {
	parts := strings.Split(line, " || ")
	var texts []string
	for _, part := range parts {
		label, text, _ := strings.Cut(part, " | ")
		label, follows := strings.CutPrefix(label, "+")
		topic := topicNamed(label)
		if topic == pb.Topic_TOPIC_UNSPECIFIED && !slices.Contains(replies, label) && !slices.Contains([]string{beyond, same, remark}, label) {
			t.Errorf("%q has no label", part)
			continue
		}
		features := lexicon.Read(text, nil, banktest.Now).Features(subject)
		if l.add("topics", label, features); subject != "" {
			l.add("follows", yesOrNo(follows), features)
		}
		if texts = append(texts, text); subjectOf(topic) != "" {
			subject = label
		}
	}
	if whole := lexicon.Read(strings.Join(texts, " "), nil, banktest.Now); len(clauseStarts(whole)) > 1 {
		l.add("several", yesOrNo(len(parts) > 1), whole.Features(""))
	}
	return subject
}

func TestLearnedModelsAreCurrent(t *testing.T) {
	plainExamples, all := builtInExamples(), lessons{}
	lexicon := lexiconOf(plainExamples)
	for _, e := range plainExamples {
		all.add("topics", e.Label, lexicon.Read(standIns.Replace(e.Text), nil, banktest.Now).Features(""))
	}
	names, err := filepath.Glob("examples/conversations/*.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		subject := ""
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				subject = ""
			} else {
				subject = all.addMessage(t, lexicon, line, subject)
			}
		}
	}
	t.Log(len(all["topics"]), "examples for", slices.Sorted(maps.Keys(all)))
	learnertest.Current(t, "learned.gob", all)
}
