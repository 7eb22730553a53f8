package inquiry

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
)

func bankWith(questions string) fs.FS {
	return fstest.MapFS{questionsFile: {Data: []byte(questions)}}
}

func TestEveryBuiltInHeadingIsATopic(t *testing.T) {
	taught := map[pb.Topic]bool{pb.Topic_TOPIC_UNSERVED_LANGUAGE: true}
	for _, example := range builtInExamples() {
		taught[topicNamed(example.Label)] = true
	}
	for number := range pb.Topic_name {
		if topic := pb.Topic(number); taught[topic] == (topic == pb.Topic_TOPIC_UNSPECIFIED) {
			t.Errorf("%v has examples: %v", topic, taught[topic])
		}
	}
}

func TestABankTeachesItsOwnWords(t *testing.T) {
	reader, err := New(bankWith(`
topics:
  balance:
    - How full is my piggy?
    - What's in the piggy today?
  policy:
    - Do you notarize documents?
    - Can you notarize a form?
  out_of_scope:
    - Can I send $20 with Zippo?
    - Does Zippo charge a fee?
`))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]pb.Topic{
		"how full is the piggy":          pb.Topic_TOPIC_BALANCE,
		"can you notarize my documents":  pb.Topic_TOPIC_POLICY,
		"does zippo charge a fee for me": pb.Topic_TOPIC_OUT_OF_SCOPE,
	} {
		topicBy := func(r *Reader) pb.Topic { return r.Understand(text, nil, nil, banktest.Now).GetIntents()[0].GetTopic() }
		if got := topicBy(reader); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
		if want != pb.Topic_TOPIC_OUT_OF_SCOPE && topicBy(builtIn()) == want {
			t.Errorf("%q needs no example of the bank's", text)
		}
	}
}

func TestMistakesInQuestionsAreAllReported(t *testing.T) {
	_, err := New(bankWith(fmt.Sprintf(`topics:
  balance:
    - How full is it?
    - "???"
  feez:
    - Is it free?
  holds:
    - how  full is it?
    - %s
`, strings.Repeat("long ", 300))))
	for _, want := range []string{
		"questions.yaml:4: ", "has no words", `"feez" is not a topic`, "questions.yaml:8: ", "same example is under balance", "longer than 1000 bytes",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error lacks %q:\n%v", want, err)
		}
	}
}
