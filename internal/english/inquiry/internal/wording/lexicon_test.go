package wording

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
)

// A constant without its list would compile, and match nothing.
func TestEveryConstantHasItsWords(t *testing.T) {
	l := NewLexicon()
	concepts := slices.Collect(maps.Values(l.concepts))
	for _, file := range []string{"../cue/cue.go", "../means/means.go"} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`= "([@\w]+)"`).FindAllStringSubmatch(string(source), -1) {
			if name := match[1]; l.bits[cue.Cue(name)] == 0 && !slices.Contains(concepts, name) {
				t.Errorf("%s: %q has no words", file, name)
			}
		}
	}
}
