package draft

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
)

func TestEveryCueIsNamedForItsHeading(t *testing.T) {
	source, err := os.ReadFile("cue/cue.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range regexp.MustCompile(`(?m)^\t(.+?) +Cue = (.+)$`).FindAllStringSubmatch(string(source), -1) {
		if values := strings.NewReplacer(`"`, "", "_", "").Replace(line[2]); !strings.EqualFold(line[1], values) {
			t.Errorf("%s are %s", line[1], line[2])
		}
	}
}

func TestTheTablesNameKnownCuesAndMeasures(t *testing.T) {
	source, err := os.ReadFile("cue/cue.go")
	if err != nil {
		t.Fatal(err)
	}
	var headings []cue.Cue
	for _, name := range []string{"grammar", "banking", "conduct", "neutral"} {
		for _, line := range dataLines(name) {
			if line[0] == '[' {
				headings = append(headings, cuesOf(strings.Trim(line, "[]"))...)
			}
		}
	}
	used := slices.Clone(synonyms)
	for _, rows := range roles() {
		for _, row := range rows {
			if len(row.measures) == 0 || slices.Contains(slices.Concat(row.measures, row.doubts), stated.Anything) {
				t.Errorf("the role of %v names no known measure", row.anchor)
			}
			used = append(used, row.anchor...)
			for _, k := range row.context {
				used = append(used, k.cues...)
			}
		}
	}
	for _, line := range dataLines("topics") {
		if line[0] == '[' {
			used = append(used, cuesOf(strings.Trim(line, "[]"))...)
		}
	}
	for name := range links {
		if group := slices.Contains([]cue.Cue{"limits", "events", "times", "sums"}, name); !group {
			used = append(used, cue.Cue(strings.TrimPrefix(string(name), "if_")))
		}
	}
	for _, c := range used {
		if !slices.Contains(headings, c) && !strings.Contains(string(source), `"`+string(c)+`"`) {
			t.Errorf("no word has the cue %q", c)
		}
	}
}

func TestTheTablesMisspellNoMeasure(t *testing.T) {
	for _, name := range []string{"roles", "nouns", "links"} {
		for _, word := range regexp.MustCompile(`[A-Z_]{3,}`).FindAllString(strings.Join(dataLines(name), " "), -1) {
			if stated.Measures(word) == nil {
				t.Errorf("%s.txt names %s, which is no measure", name, word)
			}
		}
	}
}
