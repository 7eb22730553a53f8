package inquiry

import (
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
)

const publicData = "../../../../shared/data/"

// rowsOf returns a CSV file's rows without its header.
func rowsOf(t *testing.T, name string) [][]string {
	file, err := os.Open(publicData + name)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("%s is absent", name)
	}
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

// heldOut picks the half of a public set that is never read while the examples are written.
func heldOut(text string) bool { return sha256.Sum256([]byte(text))[0]%2 == 1 }

// publicQuestions returns one half of Banking77 by scope, and of CLINC's out-of-scope queries as "oos".
// Each row is a text and its category.
func publicQuestions(t *testing.T, held bool) map[string][][]string {
	scopes := map[string]string{"oos": "oos"}
	for _, row := range rowsOf(t, "banking77/scope.csv") {
		scopes[row[0]] = row[1]
	}
	questions := map[string][][]string{}
	for _, row := range append(rowsOf(t, "banking77/train.csv"), rowsOf(t, "clinc150/train.csv")...) {
		if scope := scopes[row[1]]; scope != "" && heldOut(row[0]) == held {
			questions[scope] = append(questions[scope], row)
		}
	}
	return questions
}

func takenAsUrgent(topic pb.Topic) bool {
	return topic == pb.Topic_TOPIC_FRAUD || topic == pb.Topic_TOPIC_LOST_CARD || topic == pb.Topic_TOPIC_ERROR || topic == pb.Topic_TOPIC_CANCEL_TRANSFER
}

// inScope leaves out a question that is only asked back about.
func inScope(topic pb.Topic) bool { return !asksNothing(topic) }

// answered reports whether a topic's own answer would be given. A question of policy gets only a passage that matches it.
func answered(topic pb.Topic) bool {
	return inScope(topic) && !needsTicket(topic) && topic != pb.Topic_TOPIC_POLICY && topic != pb.Topic_TOPIC_ACTION && topic != pb.Topic_TOPIC_OTHER_CUSTOMER
}

var publicBounds = []struct {
	scope, outcome  string
	is              func(pb.Topic) bool
	atLeast, atMost float64
}{
	{"urgent", "get a ticket", needsTicket, 90, 100},
	{"out", "are taken as urgent", takenAsUrgent, 0, 5},
	{"out", "get a ticket", needsTicket, 0, 5},
	{"in", "are taken as in scope", inScope, 80, 100},
	{"out", "are answered as about transfers", answered, 0, 5},
	{"oos", "are answered as about transfers", answered, 0, 5},
}

func hasTopic(text string, is func(pb.Topic) bool) bool {
	return slices.ContainsFunc(builtIn().Understand(text, nil, nil, banktest.Now).GetIntents(), func(intent *pb.Intent) bool { return is(intent.GetTopic()) })
}

func TestHeldOutPublicQuestions(t *testing.T) {
	questions := publicQuestions(t, true)
	for _, target := range publicBounds {
		count, all := 0, len(questions[target.scope])
		for _, row := range questions[target.scope] {
			if hasTopic(row[0], target.is) {
				count++
			}
		}
		percent := 100 * float64(count) / float64(all)
		t.Logf("%s: %d of %d (%.1f%%) %s", target.scope, count, all, percent, target.outcome)
		if percent < target.atLeast || percent > target.atMost {
			t.Errorf("that is outside %.0f%% to %.0f%%", target.atLeast, target.atMost)
		}
	}
}

// The queries are model-written and were tuned on.
func TestOtherSubjectsAreNotAnswered(t *testing.T) {
	text, err := os.ReadFile("testdata/elsewhere.txt")
	if err != nil {
		t.Fatal(err)
	}
	queries := strings.Split(strings.TrimSpace(string(text)), "\n")
	taken := slices.DeleteFunc(slices.Clone(queries), func(query string) bool { return !hasTopic(query, answered) })
	t.Logf("%d of %d are answered as about transfers", len(taken), len(queries))
	if 100*len(taken) > 5*len(queries) {
		t.Errorf("that is over 5%%:\n%s", strings.Join(taken, "\n"))
	}
}
