package orchestrator_test

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
	"github.com/countersign/countersign/internal/app/banktest"
	"github.com/countersign/countersign/internal/doors"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
	"github.com/countersign/countersign/orchestrator/internal/graph"
	"github.com/countersign/countersign/orchestrator/internal/insight"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

const (
	openTickets = 10_000
	runsInADay  = 200_000
)

// BenchmarkConsolePages times whole pages over HTTP, on a real Redis.
func BenchmarkConsolePages(b *testing.B) {
	url := redistest.Start(b)
	s := apptest.Start(b, app.SandboxOptions{Redis: url, Activity: true, HTTP: doors.Config{Listen: "127.0.0.1:0"}})
	st := store.New(redistest.Client(b, url), store.Options{})
	fraud := ask(b, s, &pb.AskRequest{Question: "I didn't authorize the $6,500 wire"})
	repaired := ask(b, s, &pb.AskRequest{Question: "What is my available balance?", Draft: "Your available balance is $48,250.75."})
	copyTicket(b, st, fraud.GetTicketId())
	repeatRuns(b, s, st)
	began := time.Now()
	sure(s.ListTickets(b.Context(), &pb.ListTicketsRequest{HeldByMe: true}))(b)
	b.Log("the first list of held tickets, which makes their index, took", time.Since(began))

	for _, page := range []struct{ name, path, role string }{
		{"try", "/?session=" + repaired.GetSessionId() + "&run=" + repaired.GetRunId(), "specialist"},
		{"run", "/runs/" + repaired.GetRunId(), "specialist"},
		{"search", "/runs", "specialist"},
		{"search-fruitless", "/runs?customer=" + customer + "&disposition=unavailable", "specialist"},
		{"inbox", "/inbox", "specialist"},
		{"inbox-held", "/inbox?held=me", "specialist"},
		{"ticket", "/inbox/" + fraud.GetTicketId(), "specialist"},
		{"insights-day", "/insights", "auditor"},
		{"insights-month", "/insights?days=30", "auditor"},
		{"compliance", "/compliance", "compliance"},
	} {
		b.Run(page.name, func(b *testing.B) {
			request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, "http://"+s.HTTPAddr()+page.path, http.NoBody)
			if err != nil {
				b.Fatal(err)
			}
			request.Header.Set("Cookie", "countersign_role=role="+page.role)
			for b.Loop() {
				response, err := http.DefaultClient.Do(request)
				if err != nil || response.StatusCode != http.StatusOK {
					b.Fatal(response, err)
				}
				_, _ = io.Copy(io.Discard, response.Body)
				response.Body.Close()
			}
		})
	}
}

// copyTicket gives a real ticket to many other customers. The sandbox's user holds a quarter of them.
func copyTicket(b *testing.B, st *store.Store, id string) {
	original, err := st.Ticket(b.Context(), id)
	for i := 0; i < openTickets && err == nil; i++ {
		ticket := proto.CloneOf(original)
		ticket.CustomerId = fmt.Sprint("other-", i)
		ticket.Id = store.NewTicketID(ticket.GetCustomerId())
		if i%4 == 0 {
			ticket.Status, ticket.ClaimedBy = pb.TicketStatus_TICKET_STATUS_CLAIMED, "sandbox"
		}
		err = st.ChangeTickets(b.Context(), ticket.GetCustomerId(), func([]*pb.Ticket) (*store.TicketChange, error) {
			return &store.TicketChange{Ticket: ticket}, nil
		})
	}
	if err != nil {
		b.Fatal(err)
	}
}

// repeatRuns notes the sandbox's real runs over and over, as a full day and a thinner month before it.
// The lists have their true length, but name few records; a page reads as many either way. No two unanswered questions are alike.
func repeatRuns(b *testing.B, s *apptest.Sandbox, st *store.Store) {
	listed, err := pb.NewInsightServiceClient(s.Conn).SearchRuns(b.Context(), &pb.SearchRunsRequest{PageSize: 100})
	if err != nil {
		b.Fatal(err)
	}
	var runs []graph.State
	for _, run := range listed.GetRuns() {
		record, err := st.Run(b.Context(), run.GetRunId())
		if err != nil {
			b.Fatal(err)
		}
		runs = append(runs, graph.Replay(record.GetEvents()))
	}
	recorder, subjects := insight.New(st, time.Now, slog.Default()), strings.Fields(
		"branch loan card mortgage coin notary safe bond check pin app tax trust student travel crypto rate gift cash teller fax stamp visa lien will")
	for i := range 2 * runsInADay {
		run, ago := runs[i%len(runs)], 24*time.Hour/runsInADay*time.Duration(i)
		if i >= runsInADay {
			ago = 24*time.Hour + 29*(ago-24*time.Hour)
		}
		run.Started.Question = "Do you have"
		for n := i; n > 0; n /= len(subjects) {
			run.Started.Question += " " + subjects[n%len(subjects)]
		}
		if recorder.Note(run, banktest.Now.Add(-ago), time.Millisecond); i%5000 == 4999 {
			recorder.Flush(b.Context())
		}
	}
}
