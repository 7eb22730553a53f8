package composer

import (
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/lex"
)

const (
	offer        = " Would you like to talk to a specialist?"
	cannotAnswer = "I'm sorry, I can't answer that from what I can see, and I don't want to guess." + offer
)

func TestTheAccountIsToldAsItStands(t *testing.T) {
	talk(t, "cust-66209",
		exchange{inquiry: `intents {topic: TOPIC_ACCOUNT text: "is anything wrong"}`,
			answer: "Your account is not restricted. Your checking account ending in 5149 has an available balance of $61,000. You are on the Verified tier."},
		exchange{inquiry: `intents {topic: TOPIC_VERIFICATION text: "how do I move up"}`,
			answer: "You are on the Verified tier. You have been verified already. You can join Premium by invitation only."},
		exchange{inquiry: `intents {topic: TOPIC_VERIFICATION tiers: "premium"}`, answer: "You can join Premium by invitation only."},
		exchange{inquiry: `intents {topic: TOPIC_ACCOUNT text: "what comes with it" follows: true}`,
			answer: "You are on the Verified tier. On the Premium tier, your daily limit is $100,000 across all ways of sending. " +
				"On the Premium tier, your monthly wire limit is $500,000. On the Premium tier, you can make 25 transfers a day. " +
				"The Premium tier includes international wires. A domestic wire is free on the Premium tier. The fee for an international wire is $20 on the Premium tier."},
	)
}

func TestARemarkIsNoMiss(t *testing.T) {
	talk(t, "cust-66209",
		exchange{inquiry: "intents {topic: TOPIC_BALANCE} intents {aspects: ASPECT_ACKNOWLEDGING}", answer: "Your available balance is $61,000."},
		exchange{"intents {aspects: ASPECT_ACKNOWLEDGING}", "I hear you, and I'd like to help. Tell me what you need next, and I'll do what I can." + offer, askedBack},
	)
}

func TestAQuestionBeyondTheTopicsGetsOnlyAPassageThatAnswersIt(t *testing.T) {
	letters := &pb.Passage{Article: "Statements and letters", Section: "letters", Title: "Bank letters", Text: "A bank letter costs $8."}
	rules := novaEvidence(t, "cust-66209").GetRulebook()
	for _, test := range []struct {
		question string
		passage  *pb.Passage
		answers  bool
	}{
		{"will you cover my late fee", evidence.Passage(rules, "1.5"), false},
		{"will the other bank charge her", letters, false},
		{"can I get a bank letter for that", letters, true},
		{"how long do I have to report it", evidence.Passage(rules, "5.3"), true},
	} {
		ev, passage := novaEvidence(t, "cust-66209"), proto.CloneOf(test.passage)
		passage.Excerpt = lex.Sentences(passage.GetText())
		ev.Passages = []*pb.Passage{passage}
		intent := &pb.Intent{Topic: pb.Topic_TOPIC_POLICY, Follows: true, Passages: []string{evidence.PassageID(passage)}}
		before := []*pb.Turn{{Inquiry: &pb.Inquiry{Intents: []*pb.Intent{about(pb.Topic_TOPIC_FEES)}}}}
		got := evidence.Text(standard(t).Reply(&pb.Inquiry{Text: test.question, Intents: []*pb.Intent{intent}}, before, ev, sampleWords))
		if (got != cannotAnswer) != test.answers {
			t.Errorf("%s: %s", test.question, got)
		}
	}
}

func TestOnlyAnUnauthorizedTransferIsSaidToBeInvestigated(t *testing.T) {
	const unknown = "I can't say whether or when the money will come back."
	for scam, want := range map[string]string{
		"":         unknown + " We investigate an ACH dispute within 10 business days, or give your account a provisional credit while the investigation continues." + offer,
		"purchase": unknown + offer,
	} {
		report := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_FRAUD, Reference: "TRF-7102"}}, Risk: &pb.Risk{Kind: pb.RiskKind_RISK_KIND_LOSS, Scam: scam}}
		inq := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_POLICY, Text: "will I get it back", Follows: true}}}
		if got := evidence.Text(standard(t).Reply(inq, []*pb.Turn{{Inquiry: report}}, novaEvidence(t, "cust-10442"), sampleWords)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
