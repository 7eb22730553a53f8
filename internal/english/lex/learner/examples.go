package learner

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/countersign/countersign/internal/bank/bankfile"
	"github.com/countersign/countersign/internal/english/lex"
)

// maxExampleBytes bounds the time that one of a bank's examples takes to learn.
const maxExampleBytes = 1000

// Filed is a text that is filed under a label.
type Filed struct{ Label, Text string }

// BuiltIn reads examples/NAME.txt for each name, where "[label]" heads the texts of that label.
func BuiltIn(files fs.FS, names ...string) (examples []Filed) {
	for _, name := range names {
		var label string
		for _, line := range lex.Lines(files, "examples/"+name+".txt") {
			if line[0] == '[' {
				label = strings.Trim(line, "[]")
			} else {
				examples = append(examples, Filed{label, line})
			}
		}
	}
	return examples
}

// BankFile describes an optional YAML file of at most Most examples, listed under Key by label. Noun is what a label is called.
type BankFile struct {
	Name, Key, Noun string
	Labels          []string
	Most            int
}

// Load decodes the file into document, of which byLabel is the field. It reports every mistake.
func Load[T any](bank fs.FS, f BankFile, document *T, byLabel *map[string][]string) (examples []Filed, err error) {
	if _, err := fs.Stat(bank, f.Name); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	doc, problems := bankfile.DecodeYAML(bank, f.Name, document)
	filed := map[string]string{}
	for _, label := range slices.Sorted(maps.Keys(*byLabel)) {
		if !slices.Contains(f.Labels, label) {
			problems = append(problems, doc.Problem("$."+f.Key+"."+label, fmt.Sprintf("%q is not a %s; the %[2]ss are %s", label, f.Noun, strings.Join(f.Labels, ", "))))
		}
		for i, text := range (*byLabel)[label] {
			path, folded := fmt.Sprintf("$.%s.%s[%d]", f.Key, label, i), strings.Join(strings.Fields(lex.Fold(text)), " ")
			switch {
			case doc.Refused(path):
			case len(text) > maxExampleBytes:
				problems = append(problems, doc.Problem(path, fmt.Sprintf("the example is longer than %d bytes", maxExampleBytes)))
			case !strings.ContainsFunc(text, unicode.IsLetter):
				problems = append(problems, doc.Problem(path, "the example has no words"))
			case filed[folded] != "" && filed[folded] != label:
				problems = append(problems, doc.Problem(path, "the same example is under "+filed[folded]))
			}
			filed[folded], examples = label, append(examples, Filed{label, text})
		}
	}
	if len(examples) > f.Most {
		problems = append(problems, doc.Problem("$."+f.Key, fmt.Sprintf("there are %d examples, and at most %d are allowed", len(examples), f.Most)))
	}
	return examples, problems.Err()
}
