package cases_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
)

var rewrite = flag.Bool("rewrite", false, "replace the answers in testdata with the present ones")

// In a transcript, "@ CUSTOMER" or "@ CUSTOMER agent" starts a session and "> " asks in it. The other lines are output.
func TestTranscripts(t *testing.T) {
	for file, bank := range map[string]string{"testdata/novabank.txt": "", "testdata/larkspur.txt": "../larkspur"} {
		t.Run(file, func(t *testing.T) {
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := play(t, apptest.Start(t, app.SandboxOptions{Bank: bank}), string(want))
			if *rewrite {
				if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("the answers changed (-was +is); if they are right, run with -rewrite:\n%s", diff)
			}
		})
	}
}

func play(t *testing.T, client pb.AssistantServiceClient, transcript string) string {
	var out strings.Builder
	var customer, audience, session string
	for line := range strings.Lines(transcript) {
		switch kind, rest, _ := strings.Cut(strings.TrimSpace(line), " "); kind {
		case "@":
			customer, audience, _ = strings.Cut(rest, " ")
			session = ""
			out.WriteString(line)
		case ">":
			request := &pb.AskRequest{CustomerId: customer, SessionId: session, Question: rest}
			if audience == "agent" {
				request.Audience = pb.Audience_AUDIENCE_AGENT
			}
			response, err := client.Ask(t.Context(), request)
			if err != nil {
				t.Fatalf("%s: %v", rest, err)
			}
			session = response.GetSessionId()
			fmt.Fprintf(&out, "> %s\n%s\n\n", rest, show(response))
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func show(response *pb.AskResponse) string {
	answer := response.GetAnswer()
	if ticket := response.GetTicketId(); ticket != "" {
		answer = strings.ReplaceAll(answer, ticket, "TICKET")
	}
	notes := []string{strings.ToLower(strings.TrimPrefix(response.GetQuality().String(), "QUALITY_"))}
	for _, source := range response.GetSources() {
		notes = append(notes, strings.TrimSuffix(source.GetId(), ":"+response.GetTicketId()))
	}
	return answer + "\n(" + strings.Join(notes, " ") + ")"
}
