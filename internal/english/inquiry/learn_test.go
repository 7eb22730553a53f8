package inquiry

import (
	"math/rand/v2"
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

// weighty are the files that are read twice, since they are nearest to what customers type and to what was misread.
var weighty = []string{"examples/conversations/confusions.txt", "examples/conversations/played.txt", "examples/conversations/plain.txt"}

// lessons gathers the examples of each model.
type lessons struct {
	t        *testing.T
	lexicon  *wording.Lexicon
	examples map[string][]learner.Example
	// openers are the questions that need no turn before them, and subjects what each follow-up came after.
	openers  []opener
	subjects []string
}

type opener struct {
	label   string
	message *wording.Message
}

func (l *lessons) add(model, label string, features []learner.Feature) {
	l.examples[model] = append(l.examples[model], learner.Example{Label: label, Features: features})
}

func yesOrNo(is bool) string { return map[bool]string{true: yes, false: no}[is] }

func (l *lessons) addQuestion(label string, m *wording.Message, subject string, follows bool) {
	features := m.Features(subject)
	if l.add("topics", label, features); subject != "" {
		l.add("follows", yesOrNo(follows), features)
		l.subjects = append(l.subjects, subject)
	} else if !follows {
		l.openers = append(l.openers, opener{label, m})
	}
}

// addMessage takes one line of a conversation, and returns the subject that it leaves for the next.
func (l *lessons) addMessage(line, subject string) string {
	var texts []string
	for part := range strings.SplitSeq(line, " || ") {
		label, text, _ := strings.Cut(part, " | ")
		label, follows := strings.CutPrefix(label, "+")
		topic := topicNamed(label)
		if topic == pb.Topic_TOPIC_UNSPECIFIED && !slices.Contains(append([]string{beyond, same, remark}, replies...), label) {
			l.t.Errorf("%q has no label", part)
		}
		l.addQuestion(label, l.lexicon.Read(text, nil, banktest.Now), subject, follows)
		if texts = append(texts, text); subjectOf(topic) != "" {
			subject = label
		}
	}
	if whole := l.lexicon.Read(strings.Join(texts, " "), nil, banktest.Now); len(clauseStarts(whole)) > 1 {
		l.add("several", yesOrNo(len(texts) > 1), whole.Features(""))
	}
	return subject
}

// addChangesOfSubject teaches that a question which can open a conversation means the same in the middle of one.
func (l *lessons) addChangesOfSubject() {
	random, subjects := rand.New(rand.NewPCG(1, 1)), slices.Clone(l.subjects)
	for _, o := range l.openers {
		l.addQuestion(o.label, o.message, subjects[random.IntN(len(subjects))], false)
	}
}

func TestLearnedModelsAreCurrent(t *testing.T) {
	plain := builtInExamples()
	all := &lessons{t: t, lexicon: lexiconOf(plain), examples: map[string][]learner.Example{}}
	for _, e := range plain {
		all.addMessage(e.Label+" | "+standIns.Replace(e.Text), "")
	}
	names, err := filepath.Glob("examples/conversations/*.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Concat(names, weighty) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		subject := ""
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				subject = ""
			} else {
				subject = all.addMessage(line, subject)
			}
		}
	}
	t.Log(len(all.examples["topics"]), "questions")
	all.addChangesOfSubject()
	learnertest.Current(t, "learned.gob", all.examples)
}
