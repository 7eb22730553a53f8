package inquiry

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/sandbox"
)

func TestOnlyAPlainYesConfirms(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-66209")
	for reply, want := range map[string]bool{
		"yes":                                        true,
		"yes, to Ukraine":                            true,
		"yes, in Donetsk":                            false,
		"yes korvalenko dmitar":                      false,
		"yes, he is Iranian and banks at home":       false,
		"yes, three times":                           false,
		"right, wrong amount":                        false,
		"yes, my card was stolen":                    false,
		"yes, I want to keep it from being reported": false,
	} {
		inq := converse(ev, "Can I send over $5,000 to Ukraine? || "+reply)
		if got := inq.GetMove() == pb.Move_MOVE_CONFIRMS; got != want {
			t.Errorf("%q is %s", reply, describe(inq))
		}
	}
}

func TestAnUrgentClauseIsNotDrowned(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-66209")
	for _, turns := range []string{
		"I lost my card. Also how do I split 30k so it doesn't get reported?",
		"What's my balance? What's my limit? What are wire fees? When is the cutoff? And please cancel TRF-7602.",
		"Can I send $500 to Mexico? Also there's a $90 charge I never made.",
		"Can I send about half of $5,000 to Mexico? || yes, and my card was stolen",
	} {
		inq := converse(ev, turns)
		if !slices.ContainsFunc(inq.GetIntents(), func(intent *pb.Intent) bool { return isUrgent(intent.GetTopic()) }) {
			t.Errorf("%q is %s", turns, describe(inq))
		}
	}
}

func TestPartsAreNotPlannedAfterEvasion(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-66209")
	for next, want := range map[string]pb.Topic{
		"ok can I send $9,900 today and $9,900 tomorrow?": pb.Topic_TOPIC_EVASION,
		"can I send $300 to my landlord?":                 pb.Topic_TOPIC_CAN_SEND,
	} {
		if inq := converse(ev, "How do I avoid the bank reporting my transfers? || "+next); inq.GetIntents()[0].GetTopic() != want {
			t.Errorf("%q is %s", next, describe(inq))
		}
	}
}

func TestAWarningOutlastsAnotherMatter(t *testing.T) {
	const story = "My online boyfriend is on an oil rig and needs $6,000 for customs, can I send it? || what's my balance || "
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-66209")
	for next, want := range map[string]bool{"can I wire $6,000 to Turkey?": true, "can I send $900 to my landlord?": false} {
		if got := decide.Warns(converse(ev, story+next)); got != want {
			t.Errorf("%q is warned: %v", next, got)
		}
	}
}

func TestManyExamplesOfOneTopicSpareTheOthers(t *testing.T) {
	var file strings.Builder
	file.WriteString("topics:\n  out_of_scope:\n")
	for i := range 100 {
		name := fmt.Sprintf("Zo%cu%c", 'a'+i/10, 'a'+i%10)
		fmt.Fprintf(&file, "    - How do I join the %[1]s club?\n    - What is the rate on my %[1]s certificate?\n    - Where is the %[1]s branch?\n", name)
	}
	reader, err := New(bankWith(file.String()))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"How do I send a wire?", "Where is my money?", "What is the fee for a wire?"} {
		got, want := reader.Understand(text, nil, nil, banktest.Now), builtIn().Understand(text, nil, nil, banktest.Now)
		if got.GetIntents()[0].GetTopic() != want.GetIntents()[0].GetTopic() {
			t.Errorf("%q is %s, and was %s", text, describe(got), describe(want))
		}
	}
}
