package composer

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/composer/sample"
)

// TestMain seeds the property tests. Flags on the command line still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "600", "rapid.nofailfile": "true", "rapid.shrinktime": "2s"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestEveryDraftPasses(t *testing.T) {
	c, draw := standard(t), scenarios(t, true)
	rapid.Check(t, func(t *rapid.T) {
		s, maxWords := draw(t), pick(chance{t}, 150, 150, 90)
		if err := tryChecks(c.Write(s.inq, s.ev, maxWords), s.inq, s.ev, int32(maxWords)); err != nil {
			t.Fatalf("%v\ninquiry: %v", err, s.inq)
		}
	})
}

// A draft that fails costs a ticket, and a follow-up in doubt is asked back with any of the subjects.
func TestEverySubjectCanBeAskedBack(t *testing.T) {
	cases, err := sample.Cases()
	if err != nil {
		t.Fatal(err)
	}
	c, ev := standard(t), cases[0].Evidence
	for topic := range subjects {
		inq := &pb.Inquiry{Intents: []*pb.Intent{{Topic: topic, Follows: true}}, Unsure: true}
		if err := tryChecks(c.Reply(inq, []*pb.Turn{{Answer: "Hello!"}}, ev, sampleWords), inq, ev, sampleWords); err != nil {
			t.Errorf("%s: %v", topic, err)
		}
	}
}

func TestEveryDraftIsWellFormed(t *testing.T) {
	c, draw := standard(t), scenarios(t, true)
	rapid.Check(t, func(t *rapid.T) {
		s := draw(t)
		draft := c.Write(s.inq, s.ev, 90)
		text := evidence.Text(draft)
		if words := len(strings.Fields(text)); words == 0 || words > 90 {
			t.Fatalf("%d words in %q\ninquiry: %v", words, text, s.inq)
		}
		for _, gap := range []string{"  ", " .", " ,", "{", "[", "()"} {
			if strings.Contains(text, gap) {
				t.Fatalf("a value is missing at %q in %q\ninquiry: %v", gap, text, s.inq)
			}
		}
		said := map[string]bool{}
		for _, sentence := range draft.GetSentences() {
			if said[sentence.GetText()] {
				t.Fatalf("%q is said twice in %q", sentence.GetText(), text)
			}
			said[sentence.GetText()] = true
			if strings.Contains(sentence.GetText(), "$") && len(sentence.GetCites()) == 0 {
				t.Fatalf("%q cites nothing", sentence.GetText())
			}
		}
		if draft.GetPartial() && !strings.Contains(text, "specialist") {
			t.Fatalf("a partial answer offers no person: %q", text)
		}
	})
}

func TestNoAnswerIsTheLastOneAgain(t *testing.T) {
	c, draw := standard(t), scenarios(t, true)
	rapid.Check(t, func(t *rapid.T) {
		s := draw(t)
		var turns []*pb.Turn
		for range 4 {
			draft := c.Reply(s.inq, turns, s.ev, sampleWords)
			if draft.GetDisposition() == pb.Disposition_DISPOSITION_DECLINED || !slices.ContainsFunc(s.inq.GetIntents(), hasSubstance) {
				return
			}
			turn := &pb.Turn{Answer: evidence.Text(draft), Disposition: draft.GetDisposition(), Inquiry: s.inq}
			if len(turns) > 0 && turn.GetAnswer() == turns[len(turns)-1].GetAnswer() {
				t.Fatalf("said again: %q\ninquiry: %v", turn.GetAnswer(), s.inq)
			}
			if err := tryChecks(draft, s.inq, s.ev, sampleWords); err != nil && len(turns) == 1 {
				t.Fatalf("%v\ninquiry: %v", err, s.inq)
			}
			turns = append(turns, turn)
		}
	})
}

func TestAYesIsTheDecision(t *testing.T) {
	c, draw := standard(t), scenarios(t, false)
	rapid.Check(t, func(t *rapid.T) {
		s := draw(t)
		text, doubted := evidence.Text(c.Write(s.inq, s.ev, sampleWords)), len(s.inq.GetDoubts()) > 0 && len(s.inq.GetIntents()) == 1
		if doubted && (strings.Contains(text, "Yes, ") || strings.HasPrefix(text, "No, ")) && s.inq.GetIntents()[0].GetMissing() == pb.Detail_DETAIL_CONFIRMATION {
			t.Fatalf("a request in doubt is decided: %q\ninquiry: %v", text, s.inq)
		}
		alone := slices.ContainsFunc(s.inq.GetIntents(), func(intent *pb.Intent) bool { return !decide.InPlan(intent) })
		if decide.Together(s.ev).GetDecision() == pb.Decision_DECISION_DENIED && !alone && strings.Contains(text, "Yes, ") {
			t.Fatalf("a yes to a part of a plan that is denied: %q\ninquiry: %v", text, s.inq)
		}
	})
}
