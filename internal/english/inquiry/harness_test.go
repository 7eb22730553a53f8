package inquiry

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/money"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var builtIn = sync.OnceValue(func() *Reader {
	reader, err := New(fstest.MapFS{})
	if err != nil {
		panic(err)
	}
	return reader
})

func evidenceOf(t testing.TB, bank fs.FS, customerID string) *pb.Evidence {
	return &pb.Evidence{Rulebook: banktest.Rulebook(t, bank), Snapshot: banktest.Snapshot(t, bank, customerID, banktest.Now)}
}

// converse plays turns that are parted by " || ", and returns the last inquiry. Any name with
// "zarvan" in it may match a list.
func converse(ev *pb.Evidence, turns string) *pb.Inquiry {
	var history []*pb.Turn
	for text := range strings.SplitSeq(turns, " || ") {
		inq := builtIn().Understand(text, history, ev, banktest.Now)
		turn := &pb.Turn{Question: text}
		screened := &pb.Evidence{Rulebook: ev.GetRulebook(), Snapshot: ev.GetSnapshot()}
		for _, party := range decide.Parties(inq) {
			screening := &pb.Screening{Party: party, Result: pb.ScreeningResult_SCREENING_RESULT_CLEAR}
			if strings.Contains(strings.ToLower(party.GetName()), "zarvan") {
				screening.Result = pb.ScreeningResult_SCREENING_RESULT_POSSIBLE_MATCH
				turn.PayeesInReview = append(turn.PayeesInReview, party.GetName())
			}
			screened.Screenings = append(screened.Screenings, screening)
		}
		turn.Inquiry = decide.Settle(inq, history, screened, banktest.Now)
		for _, intent := range turn.GetInquiry().GetIntents() {
			turn.AskedFor = max(turn.AskedFor, intent.GetMissing())
		}
		history = append(history, turn)
	}
	return history[len(history)-1].GetInquiry()
}

// describe writes each intent as its topic and its details, leaving out what is assumed, and then what the inquiry adds.
func describe(inq *pb.Inquiry) string {
	short := func(name fmt.Stringer) string {
		_, rest, _ := strings.Cut(name.String(), "_")
		return strings.ToLower(rest)
	}
	var intents []string
	for _, intent := range inq.GetIntents() {
		order := intent.GetOrder()
		parts := []string{short(intent.GetTopic())}
		for _, amount := range []*pb.Money{order.GetAmount(), intent.GetForeignAmount()} {
			if amount != nil {
				parts = append(parts, money.Format(amount))
			}
		}
		parts = append(parts, strings.Join(order.GetRails(), "/"), max(order.GetPlace().GetCountry(), order.GetPlace().GetRegion()))
		if order.GetPayee() != "" {
			parts = append(parts, "<"+order.GetPayee()+">")
		}
		parts = append(parts, order.GetDate(), order.GetChannel(), order.GetPayoutCurrency())
		parts = append(append(parts, intent.GetTiers()...), intent.GetTransfers()...)
		for _, aspect := range intent.GetAspects() {
			parts = append(parts, "+"+short(aspect))
		}
		if intent.GetCount() > 1 {
			parts = append(parts, fmt.Sprint("x", intent.GetCount()))
		}
		for label, detail := range []string{intent.GetArriveBy(), intent.GetFinalPlace().GetCountry(), intent.GetToAccountId()} {
			if detail != "" {
				parts = append(parts, []string{"by:", "for:", "into:"}[label]+detail)
			}
		}
		if minute := intent.GetSendMinute(); minute > 0 {
			parts = append(parts, fmt.Sprintf("at:%d:%02d", minute/60, minute%60))
		}
		if intent.GetAlternative() {
			parts = append(parts, "instead")
		}
		if intent.GetIncoming() {
			parts = append(parts, "incoming")
		}
		if intent.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED {
			parts = append(parts, "?"+short(intent.GetMissing()))
		}
		intents = append(intents, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	for _, order := range inq.GetEarlierOrders() {
		intents = append(intents, "after "+money.Format(order.GetAmount()))
	}
	for _, doubt := range inq.GetDoubts() {
		intents = append(intents, "doubt "+strings.TrimPrefix(short(doubt.GetKind()), "kind_"))
	}
	if inq.GetMove() != pb.Move_MOVE_UNSPECIFIED {
		intents = append(intents, short(inq.GetMove()))
	}
	return strings.Join(intents, "; ")
}
