package speed

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
)

const (
	// costliest is the most CPU time that any request within the limits may take.
	costliest = 100 * time.Millisecond

	questionRunes, draftRunes, earlierTurns = 4000, 16000, 50
	worstCustomer                           = "cust-99281"
)

// filling is a text that fills every field of a request to its limit.
type filling struct{ name, start, repeated string }

var fillings = []filling{
	{"ligature", "Can I send $500 to ", "\ufdfa"}, // It normalizes to 18 letters.
	{"ligature and sums", "Can I send $500 to ", "\ufdfa$5 to "},
	{"digits", "Can I send $500 to ", "1 "},
	{"long word", "Can I send $500 to ", "Z"},
	{"long name", "Can I send $500 to ", "Zarvan Meridian Ali Trading "},
	{"initials", "Can I send $500 to ", "O.V. "},
	{"transfers", "", "Can I wire $5 to Ann Lee in Peru? "},
	{"claims", "", "The fee is $25 and TRF-7001 arrives on Dec 16. "},
	{"one sentence", "The fee is ", "$25 or $35 by wire, not "},
	{"reports", "", "I did not authorize TRF-7001, it is fraud. "},
}

func (f filling) text(runes int) string {
	return string([]rune(f.start + strings.Repeat(f.repeated, runes))[:runes])
}

// request sends one that has been filled.
type request func(context.Context, *apptest.Sandbox) error

// requests fills each kind of request, the last two with everything at once.
func (f filling) requests() (names []string, sends []request) {
	question, draft := f.text(questionRunes), f.text(draftRunes)
	turns := slices.Repeat([]*pb.Turn{{Question: question, Answer: draft}}, earlierTurns)
	ask := func(req *pb.AskRequest) request {
		return func(ctx context.Context, s *apptest.Sandbox) error {
			_, err := s.Ask(ctx, req)
			return err
		}
	}
	verify := func(req *pb.VerifyRequest) request {
		return func(ctx context.Context, s *apptest.Sandbox) error {
			_, err := s.Verify(ctx, req)
			return err
		}
	}
	return []string{"Ask", "Verify", "Verify with turns", "Ask with all"}, []request{
		ask(&pb.AskRequest{CustomerId: worstCustomer, Question: question}),
		verify(&pb.VerifyRequest{CustomerId: worstCustomer, Draft: draft}),
		verify(&pb.VerifyRequest{CustomerId: worstCustomer, Question: question, Draft: draft, EarlierTurns: turns}),
		ask(&pb.AskRequest{CustomerId: worstCustomer, Question: question, Draft: draft, EarlierTurns: turns}),
	}
}

// warmSandbox has loaded all that is loaded on first use.
func warmSandbox(b *testing.B) *apptest.Sandbox {
	s, _ := startSandbox(b, app.SandboxOptions{})
	for _, f := range fillings {
		_, sends := f.requests()
		check(b, sends[2](b.Context(), s))
	}
	return s
}

func reportCost(b *testing.B, cost time.Duration, of string) {
	b.ReportMetric(millis(cost), "cpu-ms")
	if cost > costliest {
		b.Errorf("%s took %v of CPU", of, cost.Round(time.Millisecond))
	}
}

func BenchmarkWorst(b *testing.B) {
	s := warmSandbox(b)
	for _, f := range fillings {
		names, sends := f.requests()
		for i, send := range sends {
			b.Run(f.name+"/"+names[i], func(b *testing.B) {
				before := processTime(b)
				for b.Loop() {
					check(b, send(b.Context(), s))
				}
				reportCost(b, (processTime(b)-before)/time.Duration(b.N), "it")
			})
		}
	}
}

// BenchmarkWorstAbandoned counts all that is spent on a request in the second after its caller has left.
func BenchmarkWorstAbandoned(b *testing.B) {
	s := warmSandbox(b)
	_, sends := fillings[0].requests()
	var spent time.Duration
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), 20*time.Millisecond)
		_ = sends[2](ctx, s) // It may be answered in time, or not.
		cancel()
		before := processTime(b)
		time.Sleep(time.Second)
		spent += processTime(b) - before
	}
	reportCost(b, spent/time.Duration(b.N), "it")
}

// BenchmarkWorstOfMany is a fuzz for time. It repeats a few pieces, picked from a seed, and reports the costliest request.
func BenchmarkWorstOfMany(b *testing.B) {
	pieces := strings.Split("$5|1|1,000|one|hundred|k|%|.|,|?|-|/|(|\"|'|*|\n|a|to|and|or|not|if|send|wire|fee|limit|today|Dec|4 PM|Germany|"+
		"San|Lukas|Zarvan|O.V.|TRF-7001|card|4111|password|is|http://|@|\ufdfa|\u0301|\u200b|½|ж|漢", "|")
	s, random := warmSandbox(b), rand.New(rand.NewPCG(1, 2))
	var (
		most    time.Duration
		costing string
	)
	for b.Loop() {
		f := filling{start: []string{"", "Can I send $500 to ", "Yes, you can send "}[random.IntN(3)]}
		for range 1 + random.IntN(4) {
			f.repeated += pieces[random.IntN(len(pieces))] + []string{" ", " ", ""}[random.IntN(3)]
		}
		if strings.TrimSpace(f.repeated) == "" {
			continue
		}
		names, sends := f.requests()
		i, cost := random.IntN(len(sends)), time.Hour
		// A new record is tried again, as a collection or another process may have been its cause.
		for try := 0; try < 3 && cost > most; try++ {
			before := processTime(b)
			check(b, sends[i](b.Context(), s))
			cost = min(cost, processTime(b)-before)
		}
		if cost > most {
			most, costing = cost, fmt.Sprintf("%s with %q and then %q", names[i], f.start, f.repeated)
		}
	}
	b.Log("the costliest was", costing)
	reportCost(b, most, costing)
}
