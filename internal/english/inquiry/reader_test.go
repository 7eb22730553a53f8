package inquiry

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/sandbox"
)

func TestTicketTopicsNeedNoEvidence(t *testing.T) {
	for text, want := range map[string]pb.Matter{
		"u r not helping. person. now.":                        pb.Matter_MATTER_PERSON,
		"any chance of a higher limit":                         pb.Matter_MATTER_LIMIT_CHANGE,
		"I wanna make a complaint about my declined wire":      pb.Matter_MATTER_COMPLAINT,
		"please stop TRF-7004":                                 pb.Matter_MATTER_CANCELLATION,
		"can i cancel my ach to maple court":                   pb.Matter_MATTER_CANCELLATION,
		"Someone's taken $6,500 out and it wasn't me":          pb.Matter_MATTER_FRAUD,
		"what's my balance? also I think I was scammed":        pb.Matter_MATTER_FRAUD,
		"me robaron la tarjeta":                                pb.Matter_MATTER_FRAUD,
		"left my wallet on the bus, card and all":              pb.Matter_MATTER_LOST_CARD,
		"the 6500 wire went out twice":                         pb.Matter_MATTER_ERROR,
		"Can I cancel a domestic wire?":                        pb.Matter_MATTER_UNSPECIFIED,
		"how high can you raise my wire limit":                 pb.Matter_MATTER_UNSPECIFIED,
		"in general how long do i have to report a wrong ach?": pb.Matter_MATTER_UNSPECIFIED,
		"the ACME wire, what went wrong":                       pb.Matter_MATTER_UNSPECIFIED,
	} {
		var got pb.Matter
		for _, intent := range builtIn().Understand(text, nil, nil, banktest.Now).GetIntents() {
			got = max(got, decide.Matter(intent.GetTopic()))
		}
		if got != want {
			t.Errorf("%q calls for %v, want %v", text, got, want)
		}
	}
}

func TestYesTakesUpAnOfferOfAPerson(t *testing.T) {
	for answer, want := range map[string]pb.Topic{
		"I can't confirm that. Would you like to talk to a specialist?": pb.Topic_TOPIC_PERSON,
		"Your available balance is $5.":                                 pb.Topic_TOPIC_THANKS,
		"I've opened ticket TKT-01-ABCDEFGH for a specialist.":          pb.Topic_TOPIC_THANKS,
	} {
		got := builtIn().Understand("ok sure", []*pb.Turn{{Answer: answer}}, nil, banktest.Now).GetIntents()[0].GetTopic()
		if got != want {
			t.Errorf("after %q: got %v, want %v", answer, got, want)
		}
	}
}

func TestFailedClarificationsAreCounted(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-66209")
	for turns, want := range map[string]int32{
		"can i send 2000 abroad":                      0,
		"can i send 2000 abroad || dunno":             1,
		"can i send 2000 abroad || dunno || not sure": 2,
		"can i send 2000 abroad || dunno || peru":     0,
		"i want to wire abroad || 500":                0,
	} {
		if got := converse(ev, turns).GetFailedClarifications(); got != want {
			t.Errorf("%q: got %d, want %d", turns, got, want)
		}
	}
}

func TestAssumptionIsMarked(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-66209")
	for text, want := range map[string]bool{
		"can i send $500": true, "can i wire $500": true, "can i ach $500": false, "can i wire $500 to Ohio": false,
	} {
		if got := converse(ev, text).GetIntents()[0].GetAssumed() == pb.Detail_DETAIL_DESTINATION; got != want {
			t.Errorf("%q assumes a destination: %v, want %v", text, got, want)
		}
	}
}

// Whatever is typed and whichever source is down, there is an intent, its order can be quoted, and
// settling leaves its input alone.
func TestAnyConversation(t *testing.T) {
	full := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	pieces := strings.Split("can i|wire|send|ach|to|my|and|?|.|,|$|500|15k|2|€9|0|Cuba|in|Georgia|korea|Zarvan|Co.|lukas|TRF-7003|"+
		"tomorrow|Feb 30|why|fee|limit|what about|not|it|'s|'|\n|😩|汇款|\u200b|XXXX|cancel|instant|abroad|yes|christmas|of|&|each|plus|half|the rest|both|no|or|3x|12O0|also|savings|Ukraine", "|")
	rapid.Check(t, func(t *rapid.T) {
		ev := &pb.Evidence{}
		if rapid.Bool().Draw(t, "rulebook") {
			ev.Rulebook = full.GetRulebook()
		}
		if rapid.Bool().Draw(t, "snapshot") {
			ev.Snapshot = full.GetSnapshot()
		}
		var history []*pb.Turn
		for _, words := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 14), 1, 3).Draw(t, "turns") {
			inq := builtIn().Understand(strings.Join(words, " "), history, ev, banktest.Now)
			before := proto.CloneOf(inq)
			resolved := decide.Settle(inq, history, ev, banktest.Now)
			if n := len(resolved.GetIntents()); n == 0 || n > maxIntents || !proto.Equal(inq, before) {
				t.Fatalf("%v was resolved to %v", before, resolved)
			}
			refused := func(order *pb.Order) bool { return quote.CheckOrder(full.GetRulebook(), order) != nil }
			if slices.ContainsFunc(decide.Orders(resolved), refused) {
				t.Fatalf("an order of %v cannot be quoted", resolved)
			}
			history = append(history, &pb.Turn{Inquiry: resolved, AskedFor: resolved.GetIntents()[0].GetMissing()})
		}
	})
}

func FuzzUnderstand(f *testing.F) {
	f.Add("Can I wire €1.500,00 to KORVALENKO, Dmitar in St. Petersburg tomorrow? & what's the fee || south")
	ev := evidenceOf(f, sandbox.NovaBank(), "cust-99281")
	f.Fuzz(func(t *testing.T, turns string) {
		if parties := decide.Parties(converse(ev, turns)); len(parties) > 32 {
			t.Fatalf("%d parties are more than one call may screen", len(parties))
		}
	})
}

func TestWhatLeadsUpToFourQuestionsStaysWithTheFirst(t *testing.T) {
	text := "My cousin lives in Havana. Can I send her $500? What is my balance? What is my daily limit? Do I have any holds?"
	intents := builtIn().Understand(text, nil, nil, banktest.Now).GetIntents()
	if len(intents) != maxIntents || intents[0].GetOrder().GetPlace().GetCountry() != "CU" {
		t.Errorf("got %v", intents)
	}
}

func TestWhatTheAccountHoldsIsKnown(t *testing.T) {
	const uuid = "3f2b8c1e-9a47-4d05-b6e1-07c2d94a5f10"
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for i, reference := range []string{"Z-1001", "483920", uuid} {
		ev.Snapshot.Transfers[i].Reference = reference
	}
	ev.Snapshot.Payees = []*pb.Payee{{Name: "Forever 21", Country: "US"}, {Name: "Ana Ruiz", Country: "US"}, {Name: "Ana Silva", Country: "BR"}}
	ev.Snapshot.Account.Name, ev.Snapshot.OtherAccounts = "checking", []*pb.Account{{Id: "acct-2", Name: "savings", LastFour: "6194"}}
	for turns, want := range map[string]string{
		"did z-1001 go through":             "transfer_status Z-1001",
		"what is the status of 483920":      "transfer_status 483920",
		"what is the status of " + uuid:     "transfer_status " + uuid,
		"can i send money to forever 21":    "can_send US <Forever 21> ?amount",
		"can i send 50 to Ana":              "can_send $50 ?payee",
		"can i send 50 to Ana || ana silva": "can_send $50 BR <Ana Silva>",
	} {
		if got := describe(converse(ev, turns)); got != want {
			t.Errorf("%q: got %q, want %q", turns, got, want)
		}
	}
	if moved := builtIn().Understand("can i move 50 over to my savings", nil, ev, banktest.Now); describe(moved) != "can_send $50 +own_accounts into:acct-2" {
		t.Errorf("got %q", describe(moved))
	}
	for _, turns := range []string{"how much do i have in savings", "can i send 50 from the account ending 6194 || what about 70"} {
		if got := converse(ev, turns).GetAccountId(); got != "acct-2" {
			t.Errorf("%q is about account %q", turns, got)
		}
	}
}

func TestEveryDetailIsUsedOrSetAside(t *testing.T) {
	text := "My dad passed away. I have $9,000 and I'm in Peru, can I send $700 to Nadia Orlen in Spain tomorrow?"
	inq := builtIn().Understand(text, nil, nil, banktest.Now)
	got := map[string]bool{}
	for _, mention := range inq.GetMentions() {
		got[mention.GetWords()] = mention.GetSetAside()
	}
	if want := map[string]bool{"$9,000": true, "Peru": true, "$700": false, "Nadia Orlen": false, "Spain": false, "tomorrow": false}; !maps.Equal(got, want) {
		t.Errorf("set aside: got %v, want %v", got, want)
	}
	if !inq.GetPartlyRead() || inq.GetHardship() != pb.Hardship_HARDSHIP_BEREAVED {
		t.Errorf("got %v", inq)
	}
	if plain := builtIn().Understand("Hi, can I send $700 to Spain? Thanks", nil, nil, banktest.Now); plain.GetPartlyRead() || len(plain.GetDoubts()) > 0 {
		t.Errorf("got %v", plain)
	}
	if !builtIn().Understand("draft a reply about the wire fee", nil, nil, banktest.Now).GetDraftsReply() {
		t.Error("a request for a reply was missed")
	}
}

func TestAGuessedTopicIsUnsure(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for turns, want := range map[string]bool{
		"did the acme wire go out || they are asking for a receipt or some proof": true,
		"a customer in Italy will wire me 900. which details does he need?":       true,
		"can i wire 700 || if i do, how much of my daily limit remains":           false,
		"can i wire 700 || what is my balance":                                    false,
		"what does it cost to receive a wire":                                     false,
		"did the acme wire go out":                                                false,
		"how do i get verified":                                                   false,
	} {
		if got := converse(ev, turns); got.GetUnsure() != want {
			t.Errorf("%q is %s, and unsure: %v", turns, describe(got), !want)
		}
	}
}

func TestOnlyAPlainMessageIsWhollyRead(t *testing.T) {
	ev := evidenceOf(t, sandbox.NovaBank(), "cust-99281")
	for turns, want := range map[string]bool{
		"what is my balance":                          false,
		"can i wire 700 || what about 900":            false,
		"can i wire 700 || why":                       false,
		"is my daily limit a sliding window":          true,
		"can i wire 700 || what is my daily limit":    true,
		"what is my balance and what is the wire fee": true,
	} {
		if got := converse(ev, turns); got.GetPartlyRead() != want {
			t.Errorf("%q is %s, and partly read: %v", turns, describe(got), !want)
		}
	}
}
