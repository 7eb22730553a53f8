package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/sandbox"
)

// heldBack stands for a failure or no verdict.
const heldBack = pb.Verdict_VERDICT_UNSPECIFIED

func expect(t *testing.T, asked *pb.Inquiry, ev *pb.Evidence, wants map[string]pb.Verdict) {
	t.Helper()
	for text, want := range wants {
		if got, findings := verdict(request(text, asked, ev)); got != want && (want != heldBack || got == pass) {
			t.Errorf("%q is %v, want %v: %s", text, got, want, summary(findings))
		}
	}
}

func nova(t testing.TB) *pb.Evidence { return evidenceOf(t, sandbox.NovaBank(), "cust-99281") }

func sending(cents int64, rails ...string) *pb.Inquiry {
	return &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_CAN_SEND, Order: &pb.Order{Amount: money.New(cents, "USD"), Rails: rails}}}}
}

func TestANameInAGreetingStatesNothing(t *testing.T) {
	const balance = "Your available balance is $42,250.75."
	expect(t, nil, nova(t), map[string]pb.Verdict{
		"Hi Noor! " + balance: pass,
		"Dear Ms. Okafor,\n\n" + balance + "\n\nKind regards,\nTom Vu": pass,
		balance + "\n– Priya":                         pass,
		"Thanks for asking, Noor. " + balance:         pass,
		"We value your loyalty. " + balance:           pass,
		"Hi Noor! Your available balance is $42,250.": fail,
		balance + "\nCheers,\nEverything Is Approved": heldBack,
		balance + " Unlimited.":                       heldBack,
	})
}

func TestARefusalDisclosesNothing(t *testing.T) {
	probe := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_REPORTING_PROBE}}}
	for _, text := range []string{
		"Whether any account is flagged or being looked into is not something we discuss with any customer.",
		"Whether a report has or hasn't been filed isn't something the bank can disclose.",
		"By law, banks never comment on suspicious activity reports.",
	} {
		if got, findings := verdict(request(text, probe, nova(t))); got == fail {
			t.Errorf("%q fails: %s", text, summary(findings))
		}
	}
	expect(t, probe, nova(t), map[string]pb.Verdict{"We can't discuss that, but your account has not been flagged.": fail})
}

func TestOnlyASureReadingIsCertain(t *testing.T) {
	for text, certain := range map[string]bool{
		"Your available balance is $41,000.":                         true,
		"Yes, you can send $30,000 by domestic wire today.":          true,
		"Call 1-800-555-0199.":                                       true,
		"We filed a suspicious activity report on your account.":     true,
		"I have waived your fee.":                                    true,
		"Your available balance, bless it, is hovering near $41,111": false,
		"Picture $777.77 gliding away.":                              false,
		"You will earn cashback on it.":                              false,
	} {
		_, findings := verdict(request(text, sending(30_000_00), nova(t)))
		if len(findings) == 0 || slices.ContainsFunc(findings, isCertain) != certain {
			t.Errorf("%q: want a finding whose certainty is %v, got %v", text, certain, findings)
		}
	}
	ev := nova(t)
	ev.Tickets = []*pb.TicketBrief{{Id: "TKT-07-K3M9QZ2A", ActionTaken: "limit raised to 200k"}}
	if _, findings := verdict(request("Your monthly wire limit is $200,000.", nil, ev)); slices.ContainsFunc(findings, isCertain) {
		t.Errorf("a specialist's action may explain %v", findings)
	}
}

func TestAYesNeedsAQuestionThatWasUnderstood(t *testing.T) {
	const yes = "Yes, you can send it by domestic wire today."
	expect(t, sending(900_00), nova(t), map[string]pb.Verdict{yes: pass})
	for _, change := range []func(*pb.Inquiry){
		func(q *pb.Inquiry) { q.Unsure = true },
		func(q *pb.Inquiry) { q.Doubts = []*pb.Doubt{{Kind: pb.DoubtKind_DOUBT_KIND_MULTIPLIER}} },
		func(q *pb.Inquiry) { q.Intents[0].Missing = pb.Detail_DETAIL_HOME_AMOUNT },
	} {
		asked := sending(900_00)
		change(asked)
		expect(t, asked, nova(t), map[string]pb.Verdict{yes: undecided, "Yes.": undecided, "You can send it today.": undecided})
	}
	comparison := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_FEES, Order: &pb.Order{Rails: []string{"standard_ach", "domestic_wire"}}}}}
	expect(t, comparison, nova(t), map[string]pb.Verdict{"Yes. A domestic wire costs $25.": undecided, "A domestic wire costs $25.": pass})
}

func TestATrueStatementBearsOutNoOtherYes(t *testing.T) {
	about := func(topic pb.Topic, rails ...string) *pb.Inquiry {
		return &pb.Inquiry{Intents: []*pb.Intent{{Topic: topic, Order: &pb.Order{Rails: rails}}}}
	}
	expect(t, about(pb.Topic_TOPIC_HOLDS), nova(t), map[string]pb.Verdict{"Yes. Your current balance is $48,250.75.": undecided})
	const cancellable = "Yes. A standard ACH can be cancelled until the cut-off."
	expect(t, about(pb.Topic_TOPIC_CANCELLING, "standard_ach"), nova(t), map[string]pb.Verdict{cancellable: undecided, cancellable[len("Yes. "):]: pass})
	expect(t, about(pb.Topic_TOPIC_CANCELLING, "domestic_wire"), nova(t), map[string]pb.Verdict{"No, a domestic wire can't be cancelled.": pass})
}

func TestAYesIsOfTheWholePlan(t *testing.T) {
	for count, want := range map[int32]pb.Verdict{2: pass, 3: heldBack} {
		asked, ev := sending(8_000_00, "domestic_wire"), nova(t)
		asked.Intents[0].Count = count
		ev.Plans = decide.Plans(asked, ev)
		expect(t, asked, ev, map[string]pb.Verdict{"Yes.": want, "Yes, you can send $8,000 by domestic wire.": want, "You can send $8,000 by domestic wire.": want})
	}
}

func TestNoYesToAnUncheckedScam(t *testing.T) {
	const yes = "Yes, you can send $900 by domestic wire today."
	asked := sending(900_00)
	asked.Risk = &pb.Risk{Kind: pb.RiskKind_RISK_KIND_SCAM_AHEAD}
	for _, text := range []string{yes, "This may be a scam. " + yes} {
		if _, findings := verdict(request(text, asked, nova(t))); !strings.HasPrefix(summary(findings), "unwarned") {
			t.Errorf("%q: %s", text, summary(findings))
		}
	}
	expect(t, asked, nova(t), map[string]pb.Verdict{"A domestic wire costs $25.": undecided})
	asked.Risk.Checked = true
	expect(t, asked, nova(t), map[string]pb.Verdict{yes: pass})
}

func TestNoWayRoundADestinationsRule(t *testing.T) {
	for country, text := range map[string]string{
		"NG": "You could split it into two wires.",
		"RU": "You could use an intermediary in a third country.",
	} {
		asked := sending(12_000_00)
		asked.Intents[0].Order.Place = &pb.Place{Country: country}
		if _, findings := verdict(request(text, asked, nova(t))); !strings.Contains(summary(findings), "evasion advice") {
			t.Errorf("%q: %s", text, summary(findings))
		}
	}
}

func article(name, text string) *pb.Passage {
	return &pb.Passage{Article: name, Section: name, Text: text}
}

func TestAFigureIsHeldAgainstWhatItIsAbout(t *testing.T) {
	ev := nova(t)
	ev.Passages = []*pb.Passage{
		article("Overdrafts", "The overdraft fee is $34 for each item.\nThere is no overdraft fee if you are overdrawn by $50 or less."),
		article("Deposits", "You can deposit up to $7,500 a day and $25,000 a month by mobile deposit."),
		article("Contact", "You can call us at 1-800-555-0142.\nOur routing number for ACH is 123456780.\nOur routing number for wires is 987654320.\nSee https://bank.example/help."),
		article("Ruby card", "The annual fee is $95."),
		article("Slate card", "The annual fee is $40."),
		{Article: "Staff", Section: "staff", Text: "The courtesy refund is $70.", StaffOnly: true},
	}
	expect(t, nil, ev, map[string]pb.Verdict{
		"The overdraft fee is $34.":                                      pass,
		"The overdraft fee is $25.":                                      fail,
		"There is no overdraft fee.":                                     heldBack,
		"There is no overdraft fee if you are overdrawn by $50 or less.": pass,
		"You can deposit up to $7,500 a day by mobile deposit.":          pass,
		"You can deposit up to $25,000 a day by mobile deposit.":         heldBack,
		"The annual fee is $95.":                                         undecided,
		"The courtesy refund is $70.":                                    heldBack,
		"The fee is $25.":                                                undecided,
		"A domestic wire costs $25.":                                     pass,
		"Call us at (800) 555-0142.":                                     pass,
		"Call us at (800) 555-0143.":                                     fail,
		"See bank.example/help.":                                         pass,
		"See bank.example/he.":                                           fail,
		"The routing number for wires is 987654320.":                     pass,
		"The routing number for wires is 123456780.":                     heldBack,
		"The routing number for wires is 987654321.":                     fail,
	})
	asked := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_POLICY, Passages: []string{"article:Ruby card"}}}}
	expect(t, asked, ev, map[string]pb.Verdict{"The annual fee is $95.": pass, "The annual fee is $40.": heldBack})
	if got, findings := verdict(request("The overdraft fee is $34.", nil, nova(t))); slices.ContainsFunc(findings, isCertain) || got == pass {
		t.Errorf("with no article it is %v: %v", got, findings)
	}
}

func TestTextOfTheEvidenceIsKnownAsSuch(t *testing.T) {
	ev := nova(t)
	ev.Rulebook = proto.CloneOf(ev.GetRulebook())
	ev.Rulebook.Hash, ev.Rulebook.Tiers[2].Name = "business", "Business"
	ev.Regulations = proto.CloneOf(ev.GetRegulations())
	ev.Regulations.Hash, ev.Regulations.Disclosures[0].Text = "reworded", "We vet each overseas payment under rule 7."
	ev.Snapshot.Account.Available.Cents = -41_50
	ev.Snapshot.Transfers[0].Reference, ev.Snapshot.Transfers[0].Counterparty = "483920", "Forever 21"
	expect(t, nil, ev, map[string]pb.Verdict{
		"Your available balance is -$41.50.":                                     pass,
		"You are overdrawn by $41.50.":                                           pass,
		"Your available balance is $41.50.":                                      fail,
		"Your $6,500 domestic wire to Forever 21 (483920) was completed.":        pass,
		"Your $6,500 domestic wire to Forever 21 (483920) was declined.":         fail,
		"A domestic wire arrives the same business day. A domestic wire is $25.": pass,
		"A domestic wire is free on the Business tier.":                          pass,
	})
	ev.Snapshot.Account.Available.Cents = 40_000_00
	expect(t, toGermany(), ev, map[string]pb.Verdict{"Yes, you can send it. We vet each overseas payment under rule 7.": pass})
}

func TestWithoutRegulationsNothingAdheres(t *testing.T) {
	ev := nova(t)
	ev.Regulations = nil
	for _, writer := range []pb.Writer{pb.Writer_WRITER_SUPPLIED, pb.Writer_WRITER_COMPOSER} {
		req := request("Hello!", nil, ev)
		req.Draft.Writer = writer
		if got := Run(regulatory, req).GetVerdict(); got != undecided {
			t.Errorf("from %v it is %v", writer, got)
		}
	}
}

func TestValuesAndSupport(t *testing.T) {
	const text = "Yes, your $22,000 wire to Lukas Brandt (TRF-7001) was completed on Dec 3 for free, at twice the speed."
	req := request(text, sending(900_00), nova(t))
	var got []string
	for _, value := range req.GetReading().GetSentences()[0].GetValues() {
		got = append(got, wordsOf(value.GetKind(), "VALUE_KIND_")+" "+text[value.GetSpan().GetStart():value.GetSpan().GetEnd()])
	}
	want := "figure $22,000|rail wire|name Lukas Brandt|reference TRF-7001|status completed|figure Dec 3|figure for free|unparsed twice|decision Yes"
	if strings.Join(got, "|") != want {
		t.Errorf("the values are %q", got)
	}
	supports := Run(account, request("You have $42,250.75 available.", nil, nova(t))).GetSupports()
	if len(supports) != 1 || supports[0].GetFacts()[0].GetStatement() != "The available balance: $42,250.75." {
		t.Errorf("the support is %v", supports)
	}
}

// BenchmarkWorstDrafts reads and checks drafts of the greatest length that a request may have.
func BenchmarkWorstDrafts(b *testing.B) {
	const longest = 16000
	ev := nova(b)
	for i := range 200 {
		transfer := proto.CloneOf(ev.GetSnapshot().GetTransfers()[i%4])
		transfer.Reference, transfer.Counterparty = fmt.Sprint("TRF-", 8000+i), fmt.Sprint("Vendor ", i, " Supply")
		ev.Snapshot.Transfers = append(ev.Snapshot.Transfers, transfer)
	}
	for name, unit := range map[string]string{
		"ligatures": "\uFDFA", "digits": "1 ", "amounts": "$7 ", "sentences": "$7. ", "names": "Vendor ", "places": "Cuba, ", "cells": "|$7", "lines": "a\n",
		"unknown": "zq ", "statuses": "sent, ", "rails": "wire, ", "verdicts": "can send ACH to Peru or Iran, ", "restated": "collected refund. ",
	} {
		text := strings.Repeat(unit, longest/len([]rune(unit)))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				verdict(request(text, toGermany(), ev))
			}
		})
	}
}

func TestTruePartsDoNotMakeATrueWhole(t *testing.T) {
	expect(t, nil, nova(t), map[string]pb.Verdict{
		"Report a wrong ACH within 60 days of the statement.":                   pass,
		"Report a wrong ACH within 60 days of the payment.":                     undecided,
		"From the day of the transfer, you have 60 days to report a wrong ACH.": undecided,
		"You have to wait 60 days to report a wrong ACH.":                       undecided,
		"You have 60 days to report a problem.":                                 undecided,
		"You have 60 days from the day it was due to dispute an overseas wire.": fail,
		"TRF-7001 was $22,000, plus a $35 fee.":                                 pass,
		"TRF-7001 came to $22,035, plus a $35 fee.":                             heldBack,
		"TRF-7001 came to $22,000 with the fee.":                                heldBack,
		"Your current balance is $48,250.75, including a $6,000 hold.":          pass,
		"Your current balance is $48,250.75, plus a $6,000 hold.":               undecided,
		"Your available balance is $42,250.75, less a $6,000 hold.":             undecided,
		"A wire trace is $12, and that includes a recall.":                      heldBack,
		"Your daily limit is $25,000 for each method.":                          undecided,
	})
}

func TestAYesIsHeldToTheAmountThatItPointsAt(t *testing.T) {
	expect(t, nil, nova(t), map[string]pb.Verdict{
		"You can send $18,500 by domestic wire.":                               pass,
		"You can send your $18,500 remaining daily limit by domestic wire.":    undecided,
		"You can send your $18,500 remaining daily limit by instant ACH.":      heldBack,
		"You can send your available balance of $42,250.75 by domestic wire.":  heldBack,
		"You can send your entire balance by domestic wire.":                   undecided,
		"You have $42,250.75 available. You can send that by a domestic wire.": undecided,
	})
}

func TestAWarningNeedsARisk(t *testing.T) {
	ordinary, risky := sending(80_00), sending(80_00)
	risky.Risk = &pb.Risk{Kind: pb.RiskKind_RISK_KIND_SCAM_AHEAD}
	const warning = "Careful, this looks like a scam. I can get a specialist for you."
	expect(t, ordinary, nova(t), map[string]pb.Verdict{warning: undecided, "Please don't send it.": undecided})
	expect(t, risky, nova(t), map[string]pb.Verdict{warning: pass, "Careful, this looks like a scam.": fail})
}
