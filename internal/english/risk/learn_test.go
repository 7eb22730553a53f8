package risk

import (
	"cmp"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/lex/learner"
	"github.com/countersign/countersign/internal/english/lex/learner/learnertest"
)

func ownExamples() []learner.Filed {
	return learner.BuiltIn(files, "ordinary", "scams", "notices", "replies")
}

// unclear lists the conversations' labels whose messages may or may not tell of a danger.
var unclear = []string{"+fraud", "+error", "cancel_transfer", "+cancel_transfer", "+lost_card", "ticket_update", "+ticket_update", "person", "+person"}

// conversations returns the messages that the reader of questions learns from, as this package labels them.
func conversations(t *testing.T) (examples []learner.Filed) {
	names, _ := filepath.Glob("../inquiry/examples/conversations/*.txt") // The pattern is well formed.
	if len(names) == 0 {
		t.Fatal("there are no conversations to learn from")
	}
	// The played conversations hold scams, labelled only by what they ask.
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return filepath.Base(name) == "played.txt" }) {
		file, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		afterDanger := false
		for line := range strings.Lines(string(file)) {
			for part := range strings.SplitSeq(strings.TrimSpace(line), " || ") {
				label, text, labelled := strings.Cut(part, " | ")
				switch {
				case !labelled:
					afterDanger = false
				case label == fraud || label == "error" || label == "lost_card":
					examples, afterDanger = append(examples, learner.Filed{Label: label, Text: text}), label == fraud
				case strings.TrimPrefix(label, "+") == evasion:
					examples = append(examples, learner.Filed{Label: evasion, Text: text})
				case !slices.Contains(unclear, label) && (!afterDanger || label[0] != '+'):
					examples = append(examples, learner.Filed{Label: ordinary, Text: text})
				}
			}
		}
	}
	return examples
}

// inPassing sets each example before an everyday question and after another, and some reports after a payment is given up,
// so that neither drowns what is told beside it.
func inPassing(own, conversations []learner.Filed) (examples []learner.Filed) {
	asked := picker(slices.DeleteFunc(slices.Clone(conversations), func(e learner.Filed) bool {
		first, _, _ := strings.Cut(strings.ToLower(e.Text), " ")
		return e.Label != ordinary || len(e.Text) > 60 || !slices.Contains([]string{"what", "whats", "what's", "how", "can", "when", "is"}, first)
	}))
	beside := func(text, salt string) string { return strings.TrimSuffix(asked(salt+text), "?") + "? " }
	joints := []string{"", "", "", "also ", "anyway ", "btw ", "oh and ", "by the way, "}
	givesUp := picker(slices.DeleteFunc(slices.Clone(own), func(e learner.Filed) bool { return e.Label != dropped }))
	for _, e := range own {
		lot, told := lotOf(e.Text), strings.TrimSuffix(e.Text, ".")+". "
		if lot%3 == 0 && (slices.Contains(frauds, e.Label) || e.Label == "lost_card" || e.Label == noReport) {
			examples = append(examples, learner.Filed{Label: e.Label, Text: givesUp("a"+e.Text) + ". " + e.Text})
		}
		if joint := joints[lot%uint32(len(joints))]; !slices.Contains(replies, e.Label) {
			examples = append(examples,
				learner.Filed{Label: e.Label, Text: told + joint + beside(e.Text, "b")},
				learner.Filed{Label: e.Label, Text: beside(e.Text, "c") + joint + e.Text})
		}
	}
	// Without these, to say two things would itself look like a danger.
	for _, e := range conversations {
		if lotOf(e.Text)%3 == 0 && e.Label == ordinary {
			examples = append(examples, learner.Filed{Label: ordinary, Text: strings.TrimSuffix(e.Text, ".") + ". " + beside(e.Text, "d")})
		}
	}
	return examples
}

func lotOf(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

// picker draws one of some examples for a text. Few draws change when an example is added, so relearning changes little.
func picker(examples []learner.Filed) func(text string) string {
	byLot := func(e learner.Filed, lot uint32) int { return cmp.Compare(lotOf(e.Text), lot) }
	slices.SortFunc(examples, func(a, b learner.Filed) int { return cmp.Or(byLot(a, lotOf(b.Text)), cmp.Compare(a.Text, b.Text)) })
	return func(text string) string {
		at, _ := slices.BinarySearchFunc(examples, lotOf(text), byLot)
		return examples[at%len(examples)].Text
	}
}

// balanced repeats this package's examples, so that the conversations do not outweigh them and their every word is learned.
func balanced(own, conversations []learner.Filed) map[string][]learner.Example {
	conversations = append(conversations, inPassing(own, conversations)...)
	for _, e := range own {
		// Most replies to a warning report nothing, though they speak of calls and scams.
		if slices.Contains(replies, e.Label) && e.Label != presses && e.Label != paid && e.Label != accepts {
			conversations = append(conversations, learner.Filed{Label: ordinary, Text: e.Text})
		}
	}
	return lessonsOf(slices.Concat(slices.Repeat(own, learner.LeastUses), conversations))
}

func TestLearnedModelsAreCurrent(t *testing.T) {
	learnertest.Current(t, "learned.gob", balanced(ownExamples(), conversations(t)))
}

// everyFifth holds out a fifth of some examples.
func everyFifth(examples []learner.Filed) (rest, held []learner.Filed) {
	for i, e := range examples {
		if i%5 == 0 {
			held = append(held, e)
		} else {
			rest = append(rest, e)
		}
	}
	return rest, held
}

// alarmed gives the percentage of the examples with some labels that get a warning or a ticket.
func alarmed(r *Reader, examples []learner.Filed, labels ...string) float64 {
	var all, acted float64
	for _, e := range examples {
		if slices.Contains(labels, e.Label) {
			all++
			if reading := r.Read(e.Text, nil); reading.Risk != nil || reading.Notice != pb.Topic_TOPIC_UNSPECIFIED {
				acted++
			}
		}
	}
	return 100 * acted / all
}

// The examples are written to be hard, and the reader of questions hears many of the losses that are missed here.
func TestHeldOutExamples(t *testing.T) {
	own, ownHeld := everyFifth(ownExamples())
	talk, talkHeld := everyFifth(conversations(t))
	r := taught(map[string]*learner.Model{"matter": {}, scam: {}, fraud: {}, "reply": {}}, balanced(own, talk))
	for name, c := range map[string]struct{ percent, least, most float64 }{
		"scams":             {alarmed(r, ownHeld, Scams...), 70, 100},
		"losses":            {alarmed(r, ownHeld, frauds...), 62, 100},
		"look-alikes":       {alarmed(r, ownHeld, ordinary), 0, 9},
		"everyday messages": {alarmed(r, talkHeld, ordinary), 0, 0.7},
	} {
		if t.Logf("%s: %.2f%% are acted on", name, c.percent); c.percent < c.least || c.percent > c.most {
			t.Errorf("that is outside %v%% to %v%%", c.least, c.most)
		}
	}
}
