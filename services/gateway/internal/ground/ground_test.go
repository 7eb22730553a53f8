package ground

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/sandbox"
)

// details reads "amount=950+40 @950 @40; place=US @Ohio".
func details(list string) (all []Detail) {
	for item := range strings.SplitSeq(list, "; ") {
		if parts := strings.Split(item, " @"); item != "" {
			kind, value, _ := strings.Cut(parts[0], "=")
			all = append(all, Detail{Kind: Kind(kind), Value: value, Words: parts[1:]})
		}
	}
	return all
}

func sends(list, aside string) Reading {
	return Reading{Asks: []Ask{{Topic: "can_send", Details: details(list)}}, Aside: details(aside)}
}

// scene is of a customer who has $18,500 left today. The last of the messages is the newest.
func scene(t *testing.T, byRules *pb.Inquiry, messages ...string) Scene {
	t.Helper()
	ev := &pb.Evidence{
		At: timestamppb.New(banktest.Now), Snapshot: banktest.Snapshot(t, sandbox.NovaBank(), "cust-99281", banktest.Now),
		Rulebook: banktest.Rulebook(t, sandbox.NovaBank()), Regulations: banktest.Regulations(t, sandbox.NovaBank()),
	}
	s := Scene{Message: messages[len(messages)-1], Evidence: ev, Transfers: ev.GetSnapshot().GetTransfers(), ByRules: byRules, Now: decide.Now(ev)}
	for _, earlier := range messages[:len(messages)-1] {
		s.Turns = append(s.Turns, &pb.Turn{Question: earlier})
	}
	return s
}

func read(t *testing.T, reading Reading, s Scene) *pb.Inquiry {
	t.Helper()
	inq, ok := Inquiry(reading, s)
	if !ok {
		t.Fatalf("%q: the reading was of no use", s.Message)
	}
	return inq
}

// outcome screens and decides as a run does, and gives the first order with its decision or with what is asked back.
func outcome(inq *pb.Inquiry, s Scene) string {
	for _, party := range decide.Parties(inq) {
		screening := &pb.Screening{Party: party, Result: pb.ScreeningResult_SCREENING_RESULT_CLEAR}
		if strings.Contains(party.GetName(), "Korvalenko") {
			screening.Result = pb.ScreeningResult_SCREENING_RESULT_POSSIBLE_MATCH
		}
		s.Evidence.Screenings = append(s.Evidence.Screenings, screening)
	}
	intent := decide.Settle(inq, s.Turns, s.Evidence, s.Now).GetIntents()[0]
	order, verdict := intent.GetOrder(), strings.TrimPrefix(intent.GetMissing().String(), "DETAIL_")+"?"
	if intent.GetMissing() == pb.Detail_DETAIL_UNSPECIFIED {
		verdict = strings.TrimPrefix(decide.WhatIf(s.Evidence, order).GetDecision().String(), "DECISION_")
	}
	amount := ""
	if order.GetAmount() != nil {
		amount = money.Format(order.GetAmount())
	}
	return strings.Join(strings.Fields(fmt.Sprintln(verdict, amount, order.GetPayee(), order.GetPlace().GetCountry(), order.GetDate())), " ")
}

func TestAnEarlierTransferIsReadFromItsOwnTurn(t *testing.T) {
	s := scene(t, &pb.Inquiry{}, "I plan to wire $10,000 to Japan.", "And a $9,000 domestic wire too?")
	inq := read(t, Reading{Asks: []Ask{
		{Topic: planned, Details: details("amount=10000 @$10,000; rail=wire @wire; place=JP @Japan")},
		{Topic: "can_send", Details: details("amount=9000 @$9,000; rail=domestic_wire @domestic wire")},
	}}, s)
	if earlier := inq.GetEarlierOrders()[0]; !decide.Reaches(s.Evidence, earlier.GetRails(), earlier.GetPlace()) {
		t.Error("the later transfer's rail was given to", earlier)
	}
}

func TestDetailsAreHeldAgainstTheWords(t *testing.T) {
	for _, test := range []struct{ messages, details, want string }{
		{"ok to send 15k to my contractor?", "amount=15000 @15k; payee=Lukas Brandt @my contractor", "ALLOWED $15,000 Lukas Brandt DE"},
		{"send 28k | take 9,500 off that", "amount=28000-9500 @28k @9500", "ALLOWED $18,500"},
		{"10% of $48,000 is due", "amount=48000*10% @10% @$48,000", "ALLOWED $4,800"},
		{"send $40,001 | half of that?", "amount=40001/2 @$40,001 @half", "DENIED $20,000.50"},
		{"send 15k | make it 20", "amount=20000 @20", "DENIED $20,000"},
		{"all but $30,000", "amount=available-30000 @all but $30,000", "ALLOWED $12,250.75"},
		{"all I have", "amount=available @all I have", "DENIED $42,250.75"},
		{"same as this morning", "amount=T1 @same; payee=Harbor Lane Properties @same; transfer=TRF-7004 @this morning", "ALLOWED $6,500 Harbor Lane Properties US"},
		{"$24,000 tomorrow", "amount=24000 @$24,000; day=2026-12-16 @tomorrow", "ALLOWED $24,000 2026-12-16"},
		{"$500 to Oberammergau", "amount=500 @$500; place=DE @Oberammergau", "ALLOWED $500 DE"},
		{"$500 by Zelle", "amount=500 @$500; rail=other @Zelle", "RAIL? $500"},
		{"$500 to Korea", "amount=500 @$500; place=KR @Korea", "DESTINATION? $500"},
		{"quince mil", "amount=15000 @quince mil", "CONFIRMATION? $15,000"},

		// A reader that invents is never believed.
		{"send $25,000", "amount=2500 @$25,000", "CONFIRMATION? $25,000"},
		{"send 25k", "amount=25 @25", "CONFIRMATION? $25,000"},
		{"send $25,000", "amount=25000/2 @$25,000", "CONFIRMATION? $25,000"},
		{"send $25,000", "amount=T1 @$25,000", "CONFIRMATION? $25,000"},
		{"send $25,000", "amount=25000/25000 @$25,000", "CONFIRMATION? $25,000"},
		{"send $25,000", "amount=T1 @send $25,000", "CONFIRMATION? $6,500"},
		{"send $25,000 in 2 days", "amount=2 @$25,000 in 2 days", "CONFIRMATION? $2"},
		{"$9,000, three times", "amount=9000 @$9,000; count=1 @three times", "CONFIRMATION? $9,000"},
		{"$500 to my account in Havana", "amount=500 @$500; place=CU @Havana; to_account=A1 @my account", "DENIED $500 CU"},
		{"$500 to Dmitar Korvalenko", "amount=500 @$500; payee=Dmitar Korvalenko @Dmitar Korvalenko; to_account=A1 @to", "REVIEW $500 Dmitar Korvalenko"},
		{"send $25,000", "amount=2500 @$2,500", "AMOUNT?"},
		{"send $25,000", "amount=exit(1)/0 @send", "AMOUNT?"},
		{"$9,000 by instant transfer", "amount=9000 @$9,000", "CONFIRMATION? $9,000"},
		{"$9,000 by instant transfer", "amount=9000 @$9,000; rail=ach @instant transfer", "DENIED $9,000"},
		{"send €500", "amount=500 @500", "HOME_AMOUNT?"},
		{"$500 to my aunt", "amount=500 @$500; payee=Lukas Brandt @my aunt", "CONFIRMATION? $500"},
		{"$500 to my aunt", "amount=500 @$500; payee=Ann Lee @my aunt", "CONFIRMATION? $500"},
		{"$500 to Havana", "amount=500 @$500; place=US @Havana", "CONFIRMATION? $500 CU"},
		{"$24,000 today", "amount=24000 @$24,000; day=2026-12-16 @today", "CONFIRMATION? $24,000"},
		{"$24,000 today please", "amount=24000 @$24,000; day=2026-12-16 @today please", "CONFIRMATION? $24,000 2026-12-16"},
		{"$24,000 the day after Thursday", "amount=24000 @$24,000; day=2026-12-18 @the day after Thursday", "ALLOWED $24,000 2026-12-18"},
		{"$24,000 a week from today", "amount=24000 @$24,000; day=2026-12-22 @a week from today", "ALLOWED $24,000 2026-12-22"},
		{"$500 a few times", "amount=500 @$500; count=2 @a few times", "CONFIRMATION? $500"},
		{"$500 to Lukas Korvalenko", "amount=500 @$500; payee=Lukas Brandt @Lukas Korvalenko", "REVIEW $500 Lukas Korvalenko DE"},
	} {
		s := scene(t, nil, strings.Split(test.messages, " | ")...)
		if got := outcome(read(t, sends(test.details, ""), s), s); got != test.want {
			t.Errorf("%q read as %q: got %q, want %q", test.messages, test.details, got, test.want)
		}
	}
}

func TestAWordThatAnyNameMayHavePointsToNoPayee(t *testing.T) {
	for words, want := range map[string]string{"my aunt": "CONFIRMATION? $500", "the vet": "CONFIRMATION? $500", "my tiler": "ALLOWED $500 The Tile Shop US"} {
		s := scene(t, nil, "$500 to "+words)
		s.Evidence.Snapshot.Payees = []*pb.Payee{{Name: "The Tile Shop", Nickname: "My tiler", Country: "US"}}
		if got := outcome(read(t, sends("amount=500 @$500; payee=The Tile Shop @"+words, ""), s), s); got != want {
			t.Errorf("%q: got %q, want %q", words, got, want)
		}
	}
}

func TestWhatTheRulesFoundIsNotLost(t *testing.T) {
	const message = "Send $500 or $900 to Dmitar Korvalenko, my cousin from Cuba in Spain"
	cuba := &pb.Place{Country: "CU"}
	byRules := func(order *pb.Order, mentions ...*pb.Mention) *pb.Inquiry {
		return &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_CAN_SEND, Order: order}}, Mentions: mentions}
	}
	toCuba := byRules(&pb.Order{Place: cuba}, &pb.Mention{Detail: pb.Detail_DETAIL_DESTINATION, Words: "Cuba", Place: cuba})
	figure := byRules(nil, &pb.Mention{Detail: pb.Detail_DETAIL_AMOUNT, Words: "$900", Amount: money.New(900_00, "USD")})
	for _, test := range []struct {
		byRules              *pb.Inquiry
		details, aside, want string
		setAside             bool
	}{
		{figure, "", "", "CONFIRMATION? $500", false},
		{figure, "", "amount @$900", "ALLOWED $500", true},
		{toCuba, "", "", "DENIED $500 CU", false},
		{toCuba, "place=US @my cousin", "", "DENIED $500 CU", false},
		{toCuba, "to_account=A1 @my cousin", "", "DENIED $500 CU", false},
		{toCuba, "place=ES @Spain", "", "CONFIRMATION? $500 ES", false},
		{toCuba, "", "place @Cuba", "DESTINATION? $500", true},
		{toCuba, "place=US @my cousin", "place @Cuba", "DESTINATION? $500", true},
		{toCuba, "place=ES @Spain", "place @Cuba", "ALLOWED $500 ES", true},
		{byRules(&pb.Order{Payee: "Dmitar Korvalenko"}), "", "", "REVIEW $500 Dmitar Korvalenko", false},
		{nil, "", "payee @Dmitar Korvalenko", "REVIEW $500 Dmitar Korvalenko", false},
	} {
		s := scene(t, test.byRules, message)
		inq := read(t, sends("amount=500 @$500; "+test.details, test.aside), s)
		setAside := len(inq.GetMentions()) > 0 && inq.GetMentions()[0].GetSetAside()
		if got := outcome(inq, s); got != test.want || setAside != test.setAside {
			t.Errorf("%q, aside %q: got %q, set aside %t; want %q, %t", test.details, test.aside, got, setAside, test.want, test.setAside)
		}
	}
}

func TestRiskIsOnlyAddedTo(t *testing.T) {
	lostCard := &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_LOST_CARD}}}
	ahead := &pb.Inquiry{Risk: &pb.Risk{Kind: pb.RiskKind_RISK_KIND_SCAM_AHEAD}}
	warned := &pb.Inquiry{Risk: &pb.Risk{Kind: pb.RiskKind_RISK_KIND_SCAM_AHEAD, Warned: true}}
	for _, test := range []struct {
		byRules *pb.Inquiry
		notes   string
		warns   bool
		needs   int
	}{
		{nil, "loss @被盗", false, 1},
		{nil, "scam_ahead=romance @I called", true, 0},
		{nil, "scam_ahead @I called; loss @I called", true, 1},
		{lostCard, "", false, 1},
		{lostCard, "access_given @I called", false, 2},
		{ahead, "", true, 0},
		{ahead, "checked @I called", true, 0},
		{warned, "checked @I verified", true, 0},
		{warned, "checked @I called", false, 0},
	} {
		inq := read(t, Reading{Notes: details(test.notes), Asks: []Ask{{Topic: "balance"}}}, scene(t, test.byRules, "我的钱被盗了. I called."))
		if warns, needs := decide.Warns(inq), len(decide.Needs(inq)); warns != test.warns || needs != test.needs {
			t.Errorf("%v with %q: warns %t, %d needs", test.byRules, test.notes, warns, needs)
		}
	}
}

func TestOnlyAYesSettlesAReadBack(t *testing.T) {
	for move, want := range map[string]string{"confirms": "ALLOWED $15,000", "asks_why": "CONFIRMATION? $15,000"} {
		first := scene(t, nil, "quince mil")
		asked := decide.Settle(read(t, sends("amount=15000 @quince mil", ""), first), nil, first.Evidence, first.Now)
		s := scene(t, nil, "quince mil", "well")
		s.Turns[0].Inquiry = asked
		if got := outcome(read(t, Reading{Notes: details("move=" + move + " @well")}, s), s); got != want {
			t.Errorf("%s: got %q, want %q", move, got, want)
		}
	}
}

func TestAReadingThatIsEmptyOrTooLongIsOfNoUse(t *testing.T) {
	long := sends(strings.Repeat("amount=5 @5; ", MostDetails+1), "")
	for _, reading := range []Reading{{}, {Asks: []Ask{{Topic: "weather"}}}, long} {
		if inq, ok := Inquiry(reading, scene(t, nil, "send 5")); ok {
			t.Errorf("got %v", inq)
		}
	}
}
