package inquiry

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex/learner"
)

const (
	questionsFile = "questions.yaml"
	// maxExamples bounds the time that learning takes at start-up.
	maxExamples = 20_000
	// rehearsals is how many built-in examples are learned again for each of a bank's.
	rehearsals = 5
)

//go:embed examples/*.txt
var exampleFiles embed.FS

// learned holds the models that `make learn` made of all that is under examples/.
//
//go:embed learned.gob
var learned []byte

func builtInExamples() []learner.Filed {
	return learner.BuiltIn(exampleFiles, "sending", "account", "tickets", "elsewhere")
}

// lexiconOf knows the words of the plain examples, which hold no names and no slips.
func lexiconOf(examples []learner.Filed) *wording.Lexicon {
	lexicon := wording.NewLexicon()
	for _, e := range examples {
		lexicon.Learn(e.Text, e.Label)
	}
	return lexicon
}

// teach reads a bank's examples as customers' messages are read, and makes their words known.
// Built-in ones are mixed in, or the bank's would teach that their everyday words mean their topic too.
func teach(lexicon *wording.Lexicon, added, builtIn []learner.Filed) (examples []learner.Example) {
	for _, e := range added {
		lexicon.Learn(lexicon.Read(e.Text, nil, time.Time{}).Plain(), e.Label)
	}
	mixed := slices.Repeat(added, learner.LeastUses)
	for i, most := 0, rehearsals*len(added); i < len(builtIn) && most > 0; i += max(1, len(builtIn)/most) {
		mixed = append(mixed, builtIn[i])
	}
	for _, e := range mixed {
		examples = append(examples, learner.Example{Label: e.Label, Features: lexicon.Read(e.Text, nil, time.Time{}).Features("")})
	}
	return examples
}

// subjectOf names the topic of the question before, for the classifier.
func subjectOf(topic pb.Topic) string {
	if asksNothing(topic) {
		return ""
	}
	return topicName(topic)
}

func topicNamed(name string) pb.Topic {
	return pb.Topic(pb.Topic_value["TOPIC_"+strings.ToUpper(name)])
}

func topicName(topic pb.Topic) string {
	return strings.ToLower(strings.TrimPrefix(pb.Topic_name[int32(topic)], "TOPIC_"))
}

func bankExamples(bank fs.FS) ([]learner.Filed, error) {
	var document struct {
		Topics map[string][]string `yaml:"topics,required"`
	}
	file := learner.BankFile{Name: questionsFile, Key: "topics", Noun: "topic", Most: maxExamples}
	for _, number := range slices.Sorted(maps.Keys(pb.Topic_name))[1:] {
		file.Labels = append(file.Labels, topicName(pb.Topic(number)))
	}
	return learner.Load(bank, file, &document, &document.Topics)
}
