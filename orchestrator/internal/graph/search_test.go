package graph_test

import (
	"strconv"
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// hits are passages whose sections are their positions.
func hits(grades ...pb.Grade) *pb.Searched {
	searched := &pb.Searched{}
	for i, grade := range grades {
		searched.Hits = append(searched.Hits, &pb.Hit{Passage: &pb.Passage{Section: strconv.Itoa(i)}, Grade: grade, BeyondTopic: true})
	}
	return searched
}

func TestSearchIsGradedAndRewordedOnce(t *testing.T) {
	const relevant, unsure = pb.Grade_GRADE_RELEVANT, pb.Grade_GRADE_UNSURE
	for name, test := range map[string]struct {
		roles      []pb.ModelRole
		graderDown bool
		found      []*pb.Searched
		steps      string
		sections   string
	}{
		"code is sure":                      {everyRole, false, []*pb.Searched{hits(relevant)}, "Search", "0"},
		"passages are bounded":              {nil, false, []*pb.Searched{hits(relevant, relevant, relevant, relevant)}, "Search", "012"},
		"with no model, unsure is no hit":   {nil, false, []*pb.Searched{hits(unsure)}, "Search", ""},
		"a model overrules code's choice":   {everyRole, false, []*pb.Searched{hits(relevant, unsure)}, "Search Grade", "1"},
		"code's stands when no model tells": {everyRole, true, []*pb.Searched{hits(relevant, unsure)}, "Search Grade", "0"},
		"a model rewords once":              {everyRole, false, []*pb.Searched{hits(unsure), hits(unsure)}, "Search Grade Reword Search Grade", ""},
		"what a rewording finds is graded":  {everyRole, false, []*pb.Searched{hits(), hits(relevant, relevant)}, "Search Reword Search Grade", "1"},
		"a search that fails ends it":       {everyRole, false, []*pb.Searched{{Unavailable: true}}, "Search", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := world{
				started:    &pb.Started{Limits: limits(3), ModelRoles: test.roles},
				understood: &pb.Understood{Inquiry: &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_POLICY}}}},
				search:     func(n int) *pb.Searched { return test.found[n-1] },
				graderDown: test.graderDown,
			}
			sections := ""
			for _, passage := range w.run().Evidence.GetPassages() {
				sections += passage.GetSection()
			}
			if !strings.Contains(w.steps(), "Understand "+test.steps+" Quote") || sections != test.sections {
				t.Errorf("%s, with the passages %q", w.steps(), sections)
			}
		})
	}
}

func TestARepairSearchesAgainOnlyWhenThePolicyHasChanged(t *testing.T) {
	for hashAtRepair, searches := range map[string]int{"rules": 1, "new rules": 2} {
		w := world{
			understood: &pb.Understood{Inquiry: &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_POLICY}}}},
			search:     func(int) *pb.Searched { return hits(pb.Grade_GRADE_RELEVANT) },
			evaluate: func(n int, evaluated *pb.Evaluated) {
				if n == 1 {
					fail(evaluated, pb.Dimension_DIMENSION_POLICY_COMPLIANCE, pb.FindingKind_FINDING_KIND_WRONG_FIGURE)
				}
			},
			retrieve: func(n int, ev *pb.Evidence) {
				if n == 2 {
					ev.Rulebook.Hash = hashAtRepair
				}
			},
		}
		if passages := w.run().Evidence.GetPassages(); w.retrievals != 2 || w.searches != searches || len(passages) != 1 {
			t.Errorf("%s: %s, with %d passages", hashAtRepair, w.steps(), len(passages))
		}
	}
}
