package risk

import (
	"embed"
	"io/fs"
	"slices"

	"github.com/countersign/countersign/internal/english/lex/learner"
)

const (
	bankFile = "risks.yaml"
	// maxExamples bounds the time that learning takes at start-up.
	maxExamples = 2000
)

//go:embed examples signs.txt
var files embed.FS

// learned holds the models that `make learn` made of examples/ and of the reader of questions' conversations.
//
//go:embed learned.gob
var learned []byte

// lessonsOf returns the examples of each model. Those of "matter" have the wider labels, on which more examples agree.
func lessonsOf(examples []learner.Filed) map[string][]learner.Example {
	lessons := map[string][]learner.Example{}
	for _, e := range examples {
		model, label, features := "matter", e.Label, featuresOf(e.Text)
		switch {
		case slices.Contains(replies, label):
			model = "reply"
		case slices.Contains(Scams, label):
			label = scam
		case slices.Contains(frauds, label):
			label = fraud
		}
		if label != e.Label {
			lessons[label] = append(lessons[label], learner.Example{Label: e.Label, Features: features})
		}
		lessons[model] = append(lessons[model], learner.Example{Label: label, Features: features})
	}
	return lessons
}

// rehearsed mixes a bank's examples with built-in ones, or they would teach that their everyday words are a danger too.
// With a third of the dangers, other messages keep the chances that they had.
func rehearsed(added []learner.Filed) []learner.Filed {
	if len(added) == 0 {
		return nil
	}
	mixed := append(slices.Repeat(added, learner.LeastUses), learner.BuiltIn(files, "ordinary")...)
	for three := range slices.Chunk(learner.BuiltIn(files, "scams", "notices"), 3) {
		mixed = append(mixed, three[0])
	}
	return mixed
}

func bankExamples(bank fs.FS) ([]learner.Filed, error) {
	var document struct {
		Examples map[string][]string `yaml:"examples,required"`
	}
	labels := slices.Concat([]string{ordinary, noReport, askedAgain}, Scams, frauds, requests)
	return learner.Load(bank, learner.BankFile{Name: bankFile, Key: "examples", Noun: "kind", Labels: labels, Most: maxExamples}, &document, &document.Examples)
}
