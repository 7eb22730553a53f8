package composer

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/english/composer/sample"
	"github.com/countersign/countersign/sandbox"
)

// exchange is an inquiry in protobuf's text form, and the whole answer to it. Amounts are in dollars.
type exchange struct {
	inquiry, answer string
	does            pb.Disposition
}

const (
	askedBack     = pb.Disposition_DISPOSITION_ASKED_BACK
	notUnderstood = pb.Disposition_DISPOSITION_NOT_UNDERSTOOD
	declined      = pb.Disposition_DISPOSITION_DECLINED
)

func wire(dollars int, rest string) string {
	return fmt.Sprintf(`intents {topic: TOPIC_CAN_SEND order {amount {cents: %d00 currency: "USD"} rails: "domestic_wire"} %s}`, dollars, rest)
}

// talk settles, answers and checks each inquiry of a NovaBank customer in turn, as a run does.
func talk(t *testing.T, customer string, exchanges ...exchange) {
	t.Helper()
	bank := sandbox.NovaBank()
	ev := novaBank(t, nil).ev
	ev.Snapshot = banktest.Snapshot(t, bank, customer, banktest.Now)
	ev.Usage = quote.Usage(ev.GetRulebook(), ev.GetSnapshot(), banktest.Now)
	var turns []*pb.Turn
	for _, e := range exchanges {
		inq := &pb.Inquiry{}
		if err := prototext.Unmarshal([]byte(`text: "…" `+e.inquiry), inq); err != nil {
			t.Fatal(err)
		}
		inq = decide.Settle(inq, turns, ev, banktest.Now)
		quoted := sample.Quoted(ev, inq)
		draft := standard(t).Reply(inq, turns, quoted, sampleWords)
		text := evidence.Text(draft)
		if does := cmp.Or(e.does, pb.Disposition_DISPOSITION_ANSWERED); text != e.answer || draft.GetDisposition() != does {
			t.Errorf("%s\n got %s: %s\nwant %s: %s", e.inquiry, draft.GetDisposition(), text, does, e.answer)
		}
		if err := tryChecks(draft, inq, quoted, sampleWords); err != nil {
			t.Error(err)
		}
		turns = append(turns, &pb.Turn{Answer: text, Inquiry: inq, AskedFor: draft.GetAsksFor(), Disposition: draft.GetDisposition()})
	}
}

func TestAHouseIsPaidForInTwoWires(t *testing.T) {
	const steps = "You can send $18,500 by domestic wire today, to arrive by Dec 15. " +
		"Then you can send $21,500 by domestic wire on Dec 16, to arrive by Dec 16. The fees come to $50 in total."
	const no = "can't send $40,000 by domestic wire today. That is over your daily limit: you have $18,500 left today. "
	talk(t, "cust-99281",
		exchange{inquiry: wire(40_000, ""), answer: "No, you " + no + "You can send $40,000 in 2 transfers instead. " + steps},
		exchange{inquiry: wire(40_000, "") + "move: MOVE_ASKS_WHY", answer: "You " + no + "Your daily limit is $25,000. " +
			"You have used $6,500 of your daily limit today. Your $6,500 domestic wire to Harbor Lane Properties on Dec 15 (TRF-7004) was completed. Your daily limit resets at midnight ET."},
		exchange{inquiry: wire(40_000, "aspects: ASPECT_IN_PARTS"),
			answer: "Yes, you can send $40,000 in 2 transfers. " + steps + " You have $18,500 of your daily limit left today."},
	)
}

func TestTransfersThatFitOnlyOneAtATimeGetNoYes(t *testing.T) {
	talk(t, "cust-99281", exchange{inquiry: wire(8000, "count: 3"), answer: "No, you can't make all of those transfers. " +
		"Together they come to $24,000. You have $18,500 of your daily limit left today. They can all go like this instead. " +
		"You can send 2 transfers of $8,000 by domestic wire today, to arrive by Dec 15. " +
		"Then you can send $8,000 by domestic wire on Dec 16, to arrive by Dec 16. The fees come to $75 in total."})
}

func TestADoubtIsReadBackAndTheSecondMissOffersAPerson(t *testing.T) {
	talk(t, "cust-99281",
		exchange{wire(8000, "") + "doubts {kind: DOUBT_KIND_MULTIPLIER}",
			"I want to be sure that I understood. Are you asking about sending just one transfer of $8,000 by domestic wire?", askedBack},
		exchange{wire(8000, "") + "move: MOVE_DENIES", "Sorry, I misunderstood. Could you tell me a little more about what you need?", notUnderstood},
		exchange{"intents {}", "I'm sorry, I still haven't understood. Would you like to talk to a specialist?", notUnderstood},
		exchange{"intents {}", "I'm sorry that I haven't been more help. Would you like to talk to a specialist?", notUnderstood},
	)
}

func TestNothingIsSentRoundACapOrABar(t *testing.T) {
	const to = `intents {topic: TOPIC_CAN_SEND order {amount {cents: 1200000 currency: "USD"} place {country: "%s"}} %s}`
	talk(t, "cust-66209",
		exchange{inquiry: fmt.Sprintf(to, "NG", "aspects: ASPECT_IN_PARTS"), answer: "No, you can't send $12,000 to Nigeria by international wire. " +
			"Transfers to Nigeria are limited to $7,500 per transfer. I can't help with splitting a payment to get past that limit."},
		exchange{inquiry: fmt.Sprintf(to, "MX", `final_place {country: "SY"}`),
			answer: "No, you can't send money to Syria. We don't serve Syria. That holds too when someone else would pass the money on."},
		exchange{`intents {topic: TOPIC_CAN_SEND count: 2 order {amount {cents: 600000 currency: "USD"} place {country: "NG"}}}`,
			"I can't confirm all of those transfers. Transfers to Nigeria are limited to $7,500 per transfer. I can't help with splitting a payment to get past that limit. Would you like to talk to a specialist?", declined},
	)
}

func TestTheBalanceIsGivenWhenItBindsBeforeTheLimit(t *testing.T) {
	const most = "You can send up to $3,020 by standard ACH today. Your available balance is $3,020."
	talk(t, "cust-73120",
		exchange{inquiry: "intents {topic: TOPIC_LIMITS aspects: ASPECT_LARGEST} hardship: HARDSHIP_BEREAVED", answer: "I'm very sorry for your loss. " + most},
		exchange{inquiry: "intents {topic: TOPIC_LIMITS aspects: ASPECT_LARGEST} hardship: HARDSHIP_BEREAVED", answer: most},
		exchange{inquiry: wire(500, ""), answer: "Yes, you can send $500 by domestic wire today. Your available balance is $3,020. " +
			"The fee is $25. The cut-off is 4:00 PM ET, and it arrives the same business day."},
	)
}

func TestAGuessDoesNotPassForTheAnswer(t *testing.T) {
	const balance = "Your available balance is $33,900."
	const guess = "Sorry, I didn't understand what you are asking beyond my last answer. Could you tell me a little more about what you need?"
	const named = "I may have misread you, but I took that to be about the balance. " + balance + " Would you like to talk to a specialist?"
	talk(t, "cust-31877", exchange{"intents {topic: TOPIC_BALANCE} unsure: true", named, pb.Disposition_DISPOSITION_NO_ANSWER_FOUND})

	ev, inq := novaEvidence(t, "cust-31877"), &pb.Inquiry{Text: "Can I have that in writing?", Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_BALANCE}}}
	before := []*pb.Turn{{Answer: balance, Inquiry: &pb.Inquiry{Text: "What do I have?"}}}
	if got := evidence.Text(standard(t).Reply(inq, before, ev, sampleWords)); got != guess {
		t.Errorf("another question got the same answer as %q", got)
	}
	inq.Unsure, before[0].Answer = true, "There is no fee."
	draft := standard(t).Reply(inq, before, ev, sampleWords)
	if got := evidence.Text(draft); !strings.HasSuffix(got, "Are you asking about the balance?") || draft.GetAsksFor() != pb.Detail_DETAIL_CONFIRMATION {
		t.Errorf("a guessed follow-up got %q", got)
	}
}

func TestAnOKAfterAYesIsToldThatNothingWasSent(t *testing.T) {
	talk(t, "cust-73120",
		exchange{inquiry: wire(500, ""), answer: "Yes, you can send $500 by domestic wire today. Your available balance is $3,020. " +
			"The fee is $25. The cut-off is 4:00 PM ET, and it arrives the same business day."},
		exchange{inquiry: "intents {topic: TOPIC_THANKS aspects: ASPECT_ACKNOWLEDGING}",
			answer: "I can't send money myself, so nothing has been sent. Is there anything else I can help with?"},
	)
}

func TestALimitThatAnExceptionMayLiftInAChannelGivesNoDecision(t *testing.T) {
	for channel, want := range map[string]pb.Decision{"": pb.Decision_DECISION_DENIED, "branch": pb.Decision_DECISION_UNSPECIFIED} {
		ev, order := novaEvidence(t, "cust-99281"), &pb.Order{Amount: money.New(30_000_00, "USD"), Rails: []string{"domestic_wire"}, Channel: channel}
		ev.Rulebook = proto.CloneOf(ev.GetRulebook())
		ev.Rulebook.Channels = []string{"online", "branch"}
		ev.Rulebook.Exceptions = []*pb.Exception{{Section: "2.2", Sentence: "A teller may go above it.", Overturns: pb.Decision_DECISION_DENIED}}
		inq := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_CAN_SEND, Order: order}}}
		ev = sample.Quoted(ev, inq)
		text := evidence.Text(standard(t).Write(inq, ev, sampleWords))
		if got := decide.Decision(inq, ev); got != want || strings.HasPrefix(text, "No, ") != (channel == "") || !strings.Contains(text, "A teller") {
			t.Errorf("channel %q: got %s, want %s: %s", channel, got, want, text)
		}
	}
}
