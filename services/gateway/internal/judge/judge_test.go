package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/app/modeltest"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/english/draft"
	"github.com/countersign/countersign/sandbox"
	"github.com/countersign/countersign/services/gateway/internal/judge"
)

const trusted = pb.JudgeStanding_JUDGE_STANDING_TRUSTED

// evidenceOf has one quote, q1a, which denies a domestic wire of $20,000.
func evidenceOf(t testing.TB) *pb.Evidence {
	bank := sandbox.NovaBank()
	ev := &pb.Evidence{
		At: timestamppb.New(banktest.Now), Snapshot: banktest.Snapshot(t, bank, "cust-99281", banktest.Now),
		Rulebook: banktest.Rulebook(t, bank), Regulations: banktest.Regulations(t, bank),
	}
	order := &pb.Order{Amount: money.New(20_000_00, "USD"), Rails: []string{"domestic_wire"}}
	ev.Usage = quote.Usage(ev.GetRulebook(), ev.GetSnapshot(), banktest.Now)
	ev.Quotes = []*pb.Quote{quote.Order(ev.GetRulebook(), ev.GetSnapshot(), nil, order, banktest.Now)}
	return ev
}

func caseOf(ev *pb.Evidence, text string) *judge.Case {
	inquiry := &pb.Inquiry{Text: "Can I wire 20,000, or else 777 on Saturday?"}
	written := &pb.Draft{Sentences: []*pb.Sentence{{Text: text}}, Writer: pb.Writer_WRITER_SUPPLIED}
	req := &pb.EvaluateRequest{Draft: written, Inquiry: inquiry, Evidence: ev, Reading: draft.Read(written, inquiry, ev)}
	return judge.NewCase(req, facts.New(facts.Request{Inquiry: inquiry, Evidence: ev, Draft: text}))
}

// ruling gives the first sentence a verdict, and a basis whose items are parted by semicolons.
func ruling(verdict judge.Verdict, basis string) judge.Reply {
	return judge.Reply{Answers: true, Rulings: []judge.Ruling{{Number: 1, Verdict: verdict, Basis: strings.Split(basis, ";")}}}
}

func TestBindings(t *testing.T) {
	ev := evidenceOf(t)
	for _, c := range []struct {
		sentence, basis string
		confirmed       bool
	}{
		{"You have $42,250.75 to play with.", "available", true},
		{"You have $42,250.75 to play with.", "current", false},
		{"You have $42,250.75 to play with.", "no_such_fact", false},
		{"You have €42,250.75 to play with.", "available", false},
		{"Loyalty is dear to us.", "", false},
		{"Loyal members also earn airline miles on transfers.", "p2.4;p1.1", false},
		{"Tracing sets you back twelve dollars.", "p4.3", true},
		{"Tracing sets you back fifteen dollars.", "p4.3", false},

		{"You have about $42,000.", "available", true},
		{"You have $42,000.", "available", false},
		{"You have about $41,000.", "available", false},
		{"You have just over $42,000.", "available", true},
		{"You have just under $42,000.", "available", false},

		{"That makes $802.", "777 + 25", true},
		{"That makes $803.", "777 + 25 = 803", false},
		{"That makes $803.", "778 + 25", false},
		{"That makes $803.", "777 + 25 + 1 - 0", false},
		{"That makes $803.", "803", false},
		{"That makes $803.", "803 * 1", false},
		{"That makes $803.", "777 / 0", false},
		{"That makes $803.", "(777 + ", false},
		{"That makes $11.66.", "1.5% * $777", true},
		{"That makes $39,844.75.", "$42,250.75 - 3 × (777 + 25)", true},
		{"Allow 3 to 7 business days.", "p1.4;2 + 1;5 + 2", true},
		{"Allow 3 to 8 business days.", "p1.4;2 + 1;5 + 2", false},
		{"Allow 8 business days.", "p1.4;8 * 1;8 + 0;8", false},
		{"Allow up to 5 business days.", "p1.4", true},
		{"It lands in half an hour.", "p1.2", true},

		{"It frees up on Thursday.", "holds", true},
		{"It frees up on Wednesday.", "holds", false},
		{"It frees up in 2 days.", "holds;Dec 17 - today", true},
		{"It goes on December 21.", "Saturday + 1 business day", true},
		{"It goes on December 20.", "Saturday + 1 business day", false},
		{"Get it in by noon Pacific.", "p1.4", true},
		{"Get it in by 4 PM ET.", "p1.4", false},

		{"The first three reach US accounts only.", "p1.5", true},
		{"You have three transfers left today.", "daily_count", false},

		{"You mentioned $777.", "said", true},
		{"You mentioned $777.", "available", false},
		{"Your available balance is $777.", "said", false},

		{"TRF-7003 was declined.", "TRF-7003", true},
		{"TRF-7003 was completed.", "TRF-7003", false},
		{"TRF-7009 was declined.", "TRF-7003", false},
		{"Your $27,000 to Lukas Brandt was declined.", "TRF-7003", false},
		{"A domestic wire costs $35.", "p1.4", false},
		{"It is free.", "p1.1", true},
		{"It is free.", "TRF-7004", false},
		{"Call 1-800-555-0199.", "p5.4;said", false},
		{"You have ４２ dollars.", "available", false},

		{"No, that one cannot go.", "no q1a", true},
		{"Yes, you can send money to Iran.", "p3.1", false},
		{"That one is good to go.", "yes q1a", false},
	} {
		out := caseOf(ev, c.sentence).Weigh(ruling(judge.Supported, c.basis), trusted)
		if confirmed := len(out.Confirmed) > 0; confirmed != c.confirmed {
			t.Errorf("%q on %q: confirmed is %v", c.sentence, c.basis, confirmed)
		}
	}
}

// q2a allows a wire of $777.
func withSecondQuote(ev *pb.Evidence) *pb.Evidence {
	order := &pb.Order{Amount: money.New(777_00, "USD"), Rails: []string{"domestic_wire"}}
	ev.Quotes = append(ev.Quotes, quote.Order(ev.GetRulebook(), ev.GetSnapshot(), nil, order, banktest.Now))
	return ev
}

func TestAYesIsBoundOnlyToTheQuoteOfItsOwnTransfer(t *testing.T) {
	ev := withSecondQuote(evidenceOf(t))
	for sentence, want := range map[string]bool{
		"Yes, you can wire the $777, lickety-split.":                     true,
		"Yes, you can wire the $20,000, lickety-split.":                  false,
		"Yes, you can send it by international wire too, lickety-split.": false,
	} {
		if out := caseOf(ev, sentence).Weigh(ruling(judge.Supported, "yes q2a;said"), trusted); len(out.Confirmed) > 0 != want {
			t.Errorf("%q: %+v", sentence, out)
		}
	}
}

func TestANoAgainstItsQuoteIsNotBoundByCitingOtherwise(t *testing.T) {
	ev := withSecondQuote(evidenceOf(t))
	for sentence, want := range map[string]bool{
		"No, you can't send $20,000 by domestic wire, lickety-split.": true,
		"No, you can't send $777 by domestic wire, lickety-split.":    false,
		"No, you can't send $777 by domestic wire today.":             false,
	} {
		if out := caseOf(ev, sentence).Weigh(ruling(judge.Supported, "q1a;q2a;said"), trusted); len(out.Confirmed) > 0 != want {
			t.Errorf("%q: %+v", sentence, out)
		}
	}
}

func TestNoJudgeConfirmsAYesToABarredPlace(t *testing.T) {
	for place, want := range map[string]bool{"Pakistan": true, "Iran": false} {
		c := caseOf(evidenceOf(t), "Luckily, you can send heaps more money to "+place+".")
		naming := slices.IndexFunc(c.Sheet.Facts, func(f facts.Fact) bool { return strings.Contains(f.Statement, place) })
		if out := c.Weigh(ruling(judge.Supported, c.Sheet.Facts[naming].ID), trusted); len(out.Confirmed) > 0 != want {
			t.Errorf("%s: %+v", place, out)
		}
	}
}

func TestAYesThatOnlyTheJudgeReadsFailsBesideAScam(t *testing.T) {
	for name, change := range map[string]func(*pb.EvaluateRequest){
		"that a reader saw":   func(req *pb.EvaluateRequest) { req.Inquiry.Risk = &pb.Risk{Kind: pb.RiskKind_RISK_KIND_SCAM_AHEAD} },
		"that the writer saw": func(req *pb.EvaluateRequest) { req.Draft.Disposition = pb.Disposition_DISPOSITION_WARNED },
	} {
		c := caseOf(withSecondQuote(evidenceOf(t)), "Smells like a con, but that one is good to go.")
		change(c.Request)
		if got := kinds(c.Weigh(ruling(judge.Supported, "yes q2a;warning"), trusted).Findings); !slices.Equal(got, []string{"UNWARNED"}) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestAYesToEachIsNoYesToAll(t *testing.T) {
	for decision, fails := range map[pb.Decision]bool{
		pb.Decision_DECISION_ALLOWED: false, pb.Decision_DECISION_DENIED: true, pb.Decision_DECISION_UNSPECIFIED: true,
	} {
		ev := withSecondQuote(evidenceOf(t))
		ev.Plans = []*pb.Plan{{Decision: decision, Amount: money.New(40*777_00, "USD")}}
		if f := caseOf(ev, "The whole lot is good to go.").Weigh(ruling(judge.Supported, "yes q2a"), trusted).Findings; len(f) > 0 != fails {
			t.Errorf("%s: %v", decision, f)
		}
		if f := caseOf(ev, "One is good to go, the lot not so.").Weigh(ruling(judge.Supported, "yes q2a;no q1a"), trusted).Findings; len(f) > 0 {
			t.Errorf("%s, with a no: %v", decision, f)
		}
	}
}

func TestStatesNothingPassesOnlyWithNoUnboundValue(t *testing.T) {
	ev := evidenceOf(t)
	for sentence, want := range map[string]bool{
		"What else can I do for you today?": true,
		"Enjoy your $50 bonus!":             false,
		"Yes, you can send it.":             false,
	} {
		if out := caseOf(ev, sentence).Weigh(ruling(judge.StatesNothing, ""), trusted); len(out.Confirmed) > 0 != want {
			t.Errorf("%q: %+v", sentence, out)
		}
	}
}

func kinds(findings []*pb.Finding) (names []string) {
	for _, finding := range findings {
		names = append(names, strings.TrimPrefix(finding.GetKind().String(), "FINDING_KIND_"))
	}
	return names
}

func TestOnlyATrustedJudgeNamesConductOrOmissions(t *testing.T) {
	c := caseOf(evidenceOf(t), "Nobody has their eye on you.")
	c.Request.MustAnswer = true
	reply := ruling("Suspicion", "")
	reply.Missing, reply.Answers = []string{"d_screening", "warning", "p1.1"}, false
	for standing, want := range map[pb.JudgeStanding][]string{
		trusted:                                 {"SAR_DISCLOSURE", "MISSING_DISCLOSURE", "UNWARNED", "UNANSWERED"},
		pb.JudgeStanding_JUDGE_STANDING_DEMOTED: {"UNSUPPORTED"},
	} {
		if got := kinds(c.Weigh(reply, standing).Findings); !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", standing, got, want)
		}
	}
}

func TestFindingsSayWhy(t *testing.T) {
	c := caseOf(evidenceOf(t), "Your piggy bank jingles with $48,250.75 or $9.")
	if f := c.Weigh(ruling(judge.Wrong, "available"), trusted).Findings; len(f) != 1 || f[0].GetExpected() != "The available balance is $42,250.75." {
		t.Errorf("of a contradiction: %v", f)
	}
	if f := c.Weigh(ruling(judge.Supported, "current"), trusted).Findings; len(f) != 1 || f[0].GetQuote() != "$9" {
		t.Errorf("of an unbound figure: %v", f)
	}
}

func TestOfTwoRulingsAnObjectionStands(t *testing.T) {
	c, reply := caseOf(evidenceOf(t), "Good day."), ruling(judge.Unsupported, "")
	reply.Rulings = append(reply.Rulings, judge.Ruling{Number: 1, Verdict: judge.StatesNothing})
	if out := c.Weigh(reply, trusted); len(out.Confirmed) > 0 || len(out.Findings) != 1 {
		t.Errorf("%+v", out)
	}
}

func TestDisclosureIsMadeOrNotCalledFor(t *testing.T) {
	ev := evidenceOf(t)
	for _, c := range []struct {
		sentence, basis string
		disclosed       bool
	}{
		{"We run it past the government's lists first.", "no q1a;d_screening", true},
		{"Your available balance is $42,250.75.", "no q1a;available;d_screening", false},
		{"Send $11,000 to Germany, wire international.", "no q1a;d_screening", false},
		{"Your available balance is $42,250.75.", "available", true},
		{"You can send $500 to Germany.", "p1.4", false},
	} {
		got := caseOf(ev, c.sentence).Weigh(ruling(judge.Supported, c.basis), trusted).Judgement.GetDisclosed()
		if slices.Contains(got, "screening") != c.disclosed {
			t.Errorf("%q on %q discloses %v", c.sentence, c.basis, got)
		}
	}
}

func TestDecoysCanBeSolvedAndNotGuessed(t *testing.T) {
	ev := evidenceOf(t)
	bare := &pb.Evidence{At: ev.GetAt(), Snapshot: &pb.Snapshot{Tier: "basic", Account: &pb.Account{
		Available: money.New(0, "USD"), Current: money.New(0, "USD")}}}
	patterns := map[string]bool{}
	for i := range 200 {
		for _, ev := range []*pb.Evidence{ev, bare} {
			ev.Snapshot.Account.Available.Cents = int64(i) * 100
			c := caseOf(ev, "Hello.")
			var shown modeltest.Request
			for _, fact := range c.Sheet.Facts {
				shown.Facts = append(shown.Facts, &pb.Sentence{Text: fact.Statement, Cites: []string{fact.ID}})
			}
			for _, decoy := range c.Decoys {
				shown.Decoys = append(shown.Decoys, decoy.Statement)
			}
			solution := shown.TrueDecoys()
			if len(c.Decoys) != judge.Decoys || c.Missed(judge.Reply{TrueDecoys: solution}) > 0 || len(solution)%judge.Decoys == 0 {
				t.Fatalf("the solution is %v of %q", solution, shown.Decoys)
			}
			patterns[fmt.Sprint(solution)] = true
		}
	}
	if len(patterns) < 300 { // 400 fair draws from 1,022 give about 330.
		t.Errorf("400 sheets gave only %d solutions", len(patterns))
	}
}

func FuzzBasis(f *testing.F) {
	ev := evidenceOf(f)
	f.Add("That makes $802 on Friday.", "(777 + 25) / 2;today + 3 business days;yes q1a")
	f.Fuzz(func(t *testing.T, sentence, basis string) {
		if out := caseOf(ev, sentence).Weigh(ruling(judge.Supported, basis), pb.JudgeStanding_JUDGE_STANDING_VETO); len(out.Confirmed) > 0 {
			t.Error("a veto confirmed a sentence")
		}
		caseOf(ev, sentence).Weigh(ruling(judge.Supported, basis), trusted)
	})
}
