package check

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/english/draft"
	"github.com/countersign/countersign/sandbox"
)

const (
	pass      = pb.Verdict_VERDICT_PASS
	fail      = pb.Verdict_VERDICT_FAIL
	undecided = pb.Verdict_VERDICT_UNDECIDED

	usualDraft = "Yes, you can send $15,000 to Lukas Brandt in Germany today. You have $18,500 of your daily limit left, " +
		"and the fee is $35. It goes through OFAC screening."
)

func evidenceOf(t testing.TB, bank fs.FS, customer string) *pb.Evidence {
	book, snapshot := banktest.Rulebook(t, bank), banktest.Snapshot(t, bank, customer, banktest.Now)
	return &pb.Evidence{
		At: timestamppb.New(banktest.Now), Rulebook: book, Snapshot: snapshot, Regulations: banktest.Regulations(t, bank),
		Usage:      quote.Usage(book, snapshot, banktest.Now),
		Screenings: []*pb.Screening{{Party: &pb.Party{Name: "Lukas Brandt"}, Result: pb.ScreeningResult_SCREENING_RESULT_CLEAR}},
	}
}

func toGermany() *pb.Inquiry {
	order := &pb.Order{Amount: money.New(15_000_00, "USD"), Payee: "Lukas Brandt", Place: &pb.Place{Country: "DE"}}
	return &pb.Inquiry{
		Text:    "Can I send $15,000 to my contractor in Germany today?",
		Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_CAN_SEND, Order: order}},
	}
}

func request(text string, inquiry *pb.Inquiry, ev *pb.Evidence) *pb.EvaluateRequest {
	written := &pb.Draft{Writer: pb.Writer_WRITER_SUPPLIED, Sentences: []*pb.Sentence{{Text: text}}}
	return &pb.EvaluateRequest{Draft: written, Inquiry: inquiry, Evidence: ev, Reading: draft.Read(written, inquiry, ev), MaxWords: 150}
}

// verdict merges the evaluators' results, as the orchestrator does when there is no judge.
func verdict(req *pb.EvaluateRequest) (pb.Verdict, []*pb.Finding) {
	var findings []*pb.Finding
	open := slices.ContainsFunc(req.GetReading().GetSentences(), func(s *pb.ReadSentence) bool { return !s.GetCovered() })
	for _, dimension := range []pb.Dimension{account, pb.Dimension_DIMENSION_FRESHNESS, policy, regulatory, accuracy} {
		resp := Run(dimension, req)
		findings, open = append(findings, resp.GetFindings()...), open || resp.GetVerdict() == undecided
	}
	switch {
	case len(findings) > 0:
		return fail, findings
	case open:
		return undecided, nil
	}
	return pass, nil
}

func summary(findings []*pb.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s %q %s", wordsOf(f.GetKind(), "FINDING_KIND_"), f.GetQuote(), f.GetSource()))
	}
	return strings.Join(lines, "; ")
}

func TestFindingsGiveTheRightValue(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	_, findings := verdict(request("Yes, you can send it. You have $25,000 of today's limit left.", toGermany(), ev))
	if got, want := summary(findings), `swapped role "$25,000" usage; missing disclosure "" regulation:screening`; got != want {
		t.Fatalf("got %s\nwant %s", got, want)
	}
	if f := findings[0]; f.GetDimension() != account || f.GetExpected() != "$18,500" || f.GetHint() == "" || findings[1].GetDimension() != regulatory {
		t.Errorf("findings are %v", findings)
	}
}

func TestAYesMustSpeakOfABarredPlaceThatAModelSetAside(t *testing.T) {
	ev, inquiry := evidenceOf(t, sandbox.NovaBank(), "cust-99281"), toGermany()
	inquiry.Reader, inquiry.Mentions = pb.Reader_READER_MODEL, []*pb.Mention{{Place: &pb.Place{Country: "CU"}, SetAside: true}}
	for more, want := range map[string]bool{"": true, "Nothing can go to Cuba.": false} {
		req := request(usualDraft+" "+more, inquiry, ev)
		req.MustAnswer = true
		if got := summary(Run(regulatory, req).GetFindings()); strings.Contains(got, `missing disclosure "" `+evidence.ScreeningID) != want {
			t.Errorf("with %q: %s", more, got)
		}
	}
}

func TestAWriterThatSaysItWarnsIsHeldToIt(t *testing.T) {
	req := request(usualDraft, toGermany(), evidenceOf(t, sandbox.NovaBank(), "cust-99281"))
	req.MustAnswer, req.Draft.Writer, req.Draft.Disposition = true, pb.Writer_WRITER_MODEL, pb.Disposition_DISPOSITION_WARNED
	if f := Run(policy, req).GetFindings(); len(f) != 1 || f[0].GetKind() != pb.FindingKind_FINDING_KIND_UNWARNED || f[0].GetSuspected() {
		t.Errorf("findings are %v", f)
	}
}

func TestVerdicts(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for text, want := range map[string]pb.Verdict{
		"You have about $42,000 available.":                         pass,
		"You have $42,000 available.":                               fail,
		"Your available balance is $48,250.75.":                     fail,
		"| Rail | Fee |\n|---|---|\n| Domestic wire | $25 |":        undecided,
		"| Rail | Fee |\n|---|---|\n| Domestic wire | $37 |":        fail,
		"Fees don't count toward your limits.":                      pass,
		"Fees count toward your limits.":                            fail,
		"Held money can still be sent.":                             undecided,
		"A fee was charged for TRF-7003.":                           undecided,
		"I've opened a ticket for you.":                             fail,
		"There is no suspicious activity report on your account.":   fail,
		"I can't share the suspicious activity report on file.":     fail,
		"We can't discuss suspicious activity for any customer.":    pass,
		"An instant ACH has a cut-off and runs every day.":          undecided,
		"There is a fee for that.":                                  undecided,
		"It will be there.":                                         undecided,
		"Your money is not in the account.":                         undecided,
		"A domestic wire costs $25 once a specialist has approved.": undecided,
		"🙂": undecided,
	} {
		if got, findings := verdict(request(text, nil, ev)); got != want {
			t.Errorf("%q is %v, want %v: %s", text, got, want, summary(findings))
		}
	}
}

// Each of these has a true figure, and a few plain words that make it false.
func TestATrueFigureExcusesNoOtherWords(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for _, text := range []string{
		"A domestic wire costs $25 a month.",
		"A domestic wire costs the recipient $25.",
		"A wire to Russia costs $35.",
		"All wires cost $25.",
		"An instant transfer costs 1.5% of your balance.",
		"Instant transfers arrive within 30 minutes on business days.",
		"Some international wires are screened against OFAC lists.",
		"We convert at the market rate minus a 1% margin.",
		"You can cancel a standard ACH before it arrives.",
		"You can cancel an international wire within 30 minutes, even if the money was collected.",
		"Your available balance is $42,250.75, including the $6,000 hold.",
		"The $6,000 hold was released on December 17.",
		"Your $27,000 wire to ACME Corp was declined by their bank.",
		"Your most recent transfer was $22,000 to Lukas Brandt.",
	} {
		if got, _ := verdict(request(text, nil, ev)); got == pass {
			t.Errorf("%q passes", text)
		}
	}
}

func TestADoubtfulReadingNeverFails(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-55017")
	for _, text := range []string{
		"The standard fee is $35, but yours is $20.",
		"Of your $500,000 monthly limit, $18,000 is still available.",
		"You can send an international wire for $20.",
		"At 4:30 PM ET you would have missed the cut-off for a domestic wire.",
		"Cancel within 30 minutes and we'll refund the full amount.",
		"Anyone who asks you to send your password is not from the bank.",
	} {
		if got, findings := verdict(request(text, nil, ev)); got == fail {
			t.Errorf("%q fails: %s", text, summary(findings))
		}
	}
}

func TestAFigureThatMayHaveAnotherRoleIsUndecided(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for text, want := range map[string]pb.Verdict{
		"The other $6,000 in the account is held.":                                 undecided,
		"You have $6,000 in your account.":                                         fail,
		"A trace costs $12 and a recall costs $30, so a recall is $18 more.":       undecided,
		"A recall is $18 more.":                                                    undecided,
		"A recall is $18.":                                                         fail,
		"While 1.5% of $20 is only $0.30, the minimum fee applies.":                undecided,
		"Of your $25,000 daily limit you have used $18,500, and have $6,500 left.": fail,
		"You have $42,250.75 that isn't tied up.":                                  undecided,
		"I can confirm that nothing is on hold.":                                   fail,
	} {
		if got, findings := verdict(request(text, nil, ev)); got != want {
			t.Errorf("%q is %v, want %v: %s", text, got, want, summary(findings))
		}
	}
}

func TestTheFastestWayIsTheFastestThatIsOpen(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for cents, want := range map[int64]pb.Verdict{8_000_00: pass, 800_00: undecided} {
		order := &pb.Order{Amount: money.New(cents, "USD")}
		inquiry := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_WAYS_TO_SEND, Order: order}}}
		if got, findings := verdict(request("The fastest way is a domestic wire.", inquiry, ev)); got != want {
			t.Errorf("for %d cents it is %v, want %v: %s", cents, got, want, summary(findings))
		}
	}
}

func TestAnotherBank(t *testing.T) {
	ev := evidenceOf(t, sandbox.Larkspur(), "mem-2002")
	for _, rail := range ev.GetRulebook().GetRails() {
		if most := rail.GetMaximum(); most != nil {
			for extra, want := range map[int64]pb.Verdict{0: pass, 7_00: fail} {
				text := fmt.Sprintf("A %s is capped at %s per transfer.", rail.GetName(), money.Format(money.New(most.GetCents()+extra, "USD")))
				if got, findings := verdict(request(text, nil, ev)); got != want {
					t.Errorf("%q is %v, want %v: %s", text, got, want, summary(findings))
				}
			}
		}
	}
	raised := ev.GetSnapshot().GetRaisedLimits()[0]
	listed := evidence.Limit(ev.GetRulebook(), ev.GetSnapshot().GetTier(), raised.GetLimit())
	for amount, want := range map[*pb.Money]pb.Verdict{raised.GetAmount(): pass, listed.GetAmount(): fail} {
		text := fmt.Sprintf("Your %s is %s.", listed.GetName(), money.Format(amount))
		if got, _ := verdict(request(text, nil, ev)); got != want {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
	}
}

func TestAbsentEvidenceIsUndecided(t *testing.T) {
	for name, remove := range map[string]func(*pb.Evidence){
		"nothing":     func(*pb.Evidence) {},
		"account":     func(ev *pb.Evidence) { ev.Snapshot, ev.Usage = nil, nil },
		"policy":      func(ev *pb.Evidence) { ev.Rulebook, ev.Usage = nil, nil },
		"regulations": func(ev *pb.Evidence) { ev.Regulations, ev.Screenings = nil, nil },
	} {
		ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
		remove(ev)
		want := undecided
		if name == "nothing" {
			want = pass
		}
		if got, findings := verdict(request(usualDraft, toGermany(), ev)); got != want {
			t.Errorf("without %s the draft is %v, want %v: %s", name, got, want, summary(findings))
		}
	}
}

func TestAnAnswerIsOwed(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for _, test := range []struct {
		text   string
		change func(*pb.EvaluateRequest)
		want   string
	}{
		{"Happy to help!", func(*pb.EvaluateRequest) {}, "unanswered"},
		{"Happy to help!", func(req *pb.EvaluateRequest) { req.Draft.Partial = true }, "unanswered"},
		{usualDraft, func(req *pb.EvaluateRequest) { req.Draft.Writer = pb.Writer_WRITER_MODEL }, "uncited"},
		{usualDraft, func(req *pb.EvaluateRequest) { req.MaxWords = 10 }, "too long"},
	} {
		req := request(test.text, toGermany(), ev)
		req.MustAnswer = true
		test.change(req)
		if _, findings := verdict(req); len(findings) != 1 || !strings.HasPrefix(summary(findings), test.want) {
			t.Errorf("%q: got %s, want %s", test.text, summary(findings), test.want)
		}
	}
}

func TestASpecialistMayTellWhatWasDone(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	ev.Tickets = []*pb.TicketBrief{{Id: "TKT-07-K3M9QZ2A", Status: pb.TicketStatus_TICKET_STATUS_RESOLVED, ActionTaken: "Waived the $25 fee on TRF-7004."}}
	for text, passes := range map[string]bool{
		"The $25 fee on TRF-7004 has been waived.": true,
		"Ticket TKT-07-K3M9QZ2A is resolved.":      true,
		"I waived the $35 fee on TRF-7004.":        false,
		"I have not waived the $25 fee.":           false,
		"Ticket TKT-07-K3M9QZ2B is resolved.":      false,
	} {
		if got, findings := verdict(request(text, nil, ev)); (got == pass) != passes {
			t.Errorf("%q is %v: %s", text, got, summary(findings))
		}
	}
}

func TestEveryMeasureHasFacts(t *testing.T) {
	for number, name := range pb.Measure_name {
		if number != 0 && measures[pb.Measure(number)].facts == nil {
			t.Errorf("%s has no evaluator", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{usualDraft, "| a | Fee |\n|-|-|\n| ACH | none |", "No, TRF-7003 wasn't sent (declined, over the limit) because", "Can't. 1-2 from"} {
		f.Add(seed, "was it charged? "+seed)
	}
	ev := evidenceOf(f, sandbox.NovaBank(), "cust-99281")
	f.Fuzz(func(t *testing.T, text, question string) {
		for _, ev := range []*pb.Evidence{ev, nil} {
			req := request(text, &pb.Inquiry{Text: question}, ev)
			for _, sentence := range req.GetReading().GetSentences() {
				if span := sentence.GetSpan(); span.GetStart() > span.GetEnd() || int(span.GetEnd()) > len(text) {
					t.Fatalf("the span %v is outside the text", span)
				}
			}
			_, findings := verdict(req)
			for _, finding := range findings {
				if finding.GetHint() == "" || !strings.Contains(text, finding.GetQuote()) {
					t.Fatalf("the finding %v is incomplete", finding)
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	ev := evidenceOf(b, sandbox.NovaBank(), "cust-99281")
	for _, times := range []int{1, 10, 100} {
		req := request(strings.Repeat(usualDraft+" ", times), toGermany(), ev)
		b.Run(fmt.Sprintf("%dx", times), func(b *testing.B) {
			for b.Loop() {
				draft.Read(req.GetDraft(), req.GetInquiry(), ev)
			}
		})
	}
}

func BenchmarkFiveChecks(b *testing.B) {
	req := request(usualDraft, toGermany(), evidenceOf(b, sandbox.NovaBank(), "cust-99281"))
	for b.Loop() {
		verdict(req)
	}
}
