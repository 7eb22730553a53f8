package risk

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/lex"
)

var builtIn = sync.OnceValue(func() *Reader {
	r, _ := New(fstest.MapFS{}) // There is no file to find fault with.
	return r
})

func TestEveryHeadingIsKnownAndEveryPhraseCanMatch(t *testing.T) {
	for _, e := range ownExamples() {
		if !slices.Contains(slices.Concat([]string{ordinary, noReport, withdrawn, evasion, askedAgain}, Scams, frauds, requests, replies), e.Label) {
			t.Fatalf("nothing reads the heading %q", e.Label)
		}
	}
	for _, list := range lex.Lists(files, "signs.txt") {
		for _, phrase := range list {
			if words := len(wordsOf(phrase)); words == 0 || words > longestPhrase {
				t.Errorf("%q has %d words", phrase, words)
			}
		}
	}
}

func TestConversations(t *testing.T) {
	const (
		romance = "I met a man online who works on a rig and he needs $6,000 for customs. Can I wire it?"
		bail    = "now someone rang to say my grandson is in jail and needs 4,000 bail, and not to tell anyone"
	)
	for _, c := range []struct {
		turns []string
		want  string
	}{
		{[]string{romance}, "warns romance"},
		{[]string{romance, "should I be worried?"}, "warns romance"},
		{[]string{romance, "what's my balance?", "so can I send 3,000?"}, "warns romance"},
		{[]string{romance, "I haven't checked but I trust him"}, "warns romance"},
		{[]string{romance, "I checked, and it is not genuine"}, "dropped romance"},
		{[]string{bail, "I called his mother, he is at home and fine. Thank goodness"}, "dropped family_emergency"},
		{[]string{romance, "really? we video chat a lot and it all seems legit"}, "warns romance"},
		{[]string{romance, "ok, I won't send it", "he rang again and I want to send it after all"}, "warns romance"},
		{[]string{romance, "yes, have one of your staff look into it"}, "warns TOPIC_PERSON romance"},
		{[]string{romance, "I already wired him some in May"}, "warns TOPIC_FRAUD romance"},
		{[]string{romance, "it is fine, he is genuine"}, "warns romance"},
		{[]string{romance, "he's not a scammer, we've talked for months"}, "warns romance"},
		{[]string{romance, "it's my boyfriend, I've known him for a year"}, "warns romance"},
		{[]string{romance, "I called the number he gave me and they confirmed"}, "warns romance"},
		{[]string{"Can I pay 900 for rent on the 1st?", "The 4th is late. It has to be there by the 1st"}, ""},
		{[]string{"Can I wire 500 to Italy?", "No, they should have it before Christmas"}, ""},
		{[]string{"Can I pay the movers on Saturday?", "They need it on the spot, not Monday"}, ""},
		{[]string{"I owe five people 80 each", "three of 80 and one of 160"}, ""},
		{[]string{romance, "why?", "I have checked and it is genuine"}, "resumes romance"},
		{[]string{romance, "I have checked and it is genuine", "and the fee?"}, "romance"},
		{[]string{romance, "I have checked and it is genuine", bail}, "warns family_emergency"},
		{[]string{romance, "Separately, can I pay my plumber $300?"}, ""},
		{[]string{romance, "Separately, can I pay my plumber $300?", "and the fee?"}, ""},
		{[]string{romance, "Separately, can I pay my plumber $300?", "I still want to send him the money, he loves me"}, "warns romance"},
		{[]string{romance, "I also read him the code you texted me"}, "warns TOPIC_FRAUD romance"},
		{[]string{"I have checked and it is genuine"}, ""},
		{[]string{"I see suspicious activity on my account, $75 is gone"}, "TOPIC_FRAUD"},
		{[]string{"was a suspicious activity report filed about me?"}, ""},
		{[]string{"Please stop the recurring ACH debit from my gym, it is due on Friday"}, "TOPIC_CANCEL_TRANSFER"},
		{[]string{"quisiera hablar con una persona"}, "TOPIC_PERSON"},
		{[]string{""}, ""},
	} {
		var history []*pb.Turn
		var reading Reading
		for _, text := range c.turns {
			reading = builtIn().Read(text, history)
			// A specialist's reply has no inquiry, and changes nothing.
			history = append(history, &pb.Turn{Inquiry: &pb.Inquiry{Text: text, Risk: reading.Risk}}, &pb.Turn{Answer: "Hello."})
		}
		var got []string
		if decide.Warns(&pb.Inquiry{Risk: reading.Risk}) {
			got = append(got, "warns")
		}
		if decide.Dropped(&pb.Inquiry{Risk: reading.Risk}) {
			got = append(got, "dropped")
		}
		if reading.Resumes.GetText() == romance {
			got = append(got, "resumes")
		}
		if reading.Notice != pb.Topic_TOPIC_UNSPECIFIED {
			got = append(got, reading.Notice.String())
		}
		if got := strings.TrimSpace(strings.Join(append(got, reading.Risk.GetScam()), " ")); got != c.want {
			t.Errorf("%q: got %q, want %q", c.turns, got, c.want)
		}
	}
}

func TestOnlyAWeakWarningIsExplainedAway(t *testing.T) {
	const weak, strong = "he wants it right now", "He told me not to tell the bank what it's for. Can I send $5,000?"
	for _, c := range []struct {
		first, reply string
		warns        bool
	}{
		{weak, "It's not a scam, it's my moving company. Does instant work on Saturday?", false},
		{weak, "what? its not a scam, im at the dealership", false},
		{weak, "when is the hold on my check released?", false},
		{weak, "why?", true},
		{weak, "he's not a scammer, we've talked for months", true},
		{weak, "just send it", true},
		{strong, "it's just my landlord", true},
		{strong, "when is the hold on my check released?", true},
		{strong, "it's my moving company, they're standing here", false},
	} {
		warned := &pb.Inquiry{Text: c.first, Risk: &pb.Risk{Kind: ahead, Scam: "other", Words: c.first}}
		if c.first == weak {
			warned.Doubts = []*pb.Doubt{{Kind: pb.DoubtKind_DOUBT_KIND_RISK}}
		}
		if got := builtIn().Read(c.reply, []*pb.Turn{{Inquiry: warned}}).Risk; decide.Warns(&pb.Inquiry{Risk: got}) != c.warns {
			t.Errorf("%q, then %q: got %v", c.first, c.reply, got)
		}
	}
}

func TestBankAddsExamples(t *testing.T) {
	const question = "Can I send $700 to join the Harvest Table this week?"
	if risk := builtIn().Read(question, nil).Risk; risk != nil {
		t.Fatalf("it is known already: %v", risk)
	}
	r, err := New(fstest.MapFS{bankFile: {Data: []byte(`examples:
  investment:
    - I want to send 500 for my seat at the Harvest Table
    - can i pay 1,400 to join the harvest table
    - My cousin invited me to the Harvest Table, can I wire $900?
`)}})
	if err != nil {
		t.Fatal(err)
	}
	if risk := r.Read(question, nil).Risk; risk.GetScam() != "investment" {
		t.Errorf("got %v", risk)
	}
	percent := alarmed(r, conversations(t), ordinary)
	if t.Logf("%.2f%% of everyday messages alarm it", percent); percent > 0.5 {
		t.Error("it has forgotten what is ordinary")
	}
}

func TestEveryMistakeInTheBanksFileIsReported(t *testing.T) {
	_, err := New(fstest.MapFS{bankFile: {Data: []byte("examples:\n  romanse: [he needs money]\n  job: [\"123\", pay to start]\n  ordinary: [Pay to start]\n")}})
	for _, want := range []string{"risks.yaml:2: ", `"romanse" is not a kind`, "risks.yaml:3: ", "has no words", "risks.yaml:4: ", "same example is under job"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	r := builtIn()
	signsFile, _ := files.ReadFile("signs.txt")
	for name, text := range map[string]string{
		"question":   "Can I send $15,000 to my contractor in Germany today?",
		"every sign": string(signsFile[:4000]),
		"ligatures":  strings.Repeat("\ufdfa ", 2000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r.Read(text, nil)
			}
		})
	}
}
