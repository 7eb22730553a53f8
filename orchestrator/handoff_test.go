package orchestrator_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
	"github.com/countersign/countersign/internal/audit"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/platform/redisconn/redistest"
	"github.com/countersign/countersign/internal/platform/shard"
	"github.com/countersign/countersign/orchestrator"
)

const (
	aPerson  = "I want to talk to a person"
	aLimit   = "Please raise my wire limit"
	conflict = pb.ErrorReason_ERROR_REASON_TICKET_CONFLICT
)

// sure fails the test that it is then given, if there was an error.
func sure[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// talk opens a ticket in session "s", on which the sandbox's own user then replies.
func talk(t *testing.T, s *apptest.Sandbox) (ticketID string) {
	t.Helper()
	id := ask(t, s, &pb.AskRequest{Question: aPerson, SessionId: "s"}).GetTicketId()
	claim(t, s, "sandbox", id)
	if response := sure(s.ReplyToTicket(t.Context(), &pb.ReplyToTicketRequest{TicketId: id, Reply: rightBalance}))(t); !response.GetSent() {
		t.Fatalf("the reply was not sent: %v", response.GetCheck())
	}
	return id
}

func ticketOf(t *testing.T, s *apptest.Sandbox, id string) *pb.Ticket {
	t.Helper()
	return sure(s.GetTicket(t.Context(), &pb.GetTicketRequest{TicketId: id}))(t).GetTicket()
}

func repliesIn(t *testing.T, s *apptest.Sandbox, sessionID string) (replies []string) {
	t.Helper()
	for _, turn := range sure(s.GetSession(t.Context(), &pb.GetSessionRequest{CustomerId: customer, SessionId: sessionID}))(t).GetTurns() {
		if turn.GetQuestion() == "" {
			replies = append(replies, turn.GetAnswer())
		}
	}
	return replies
}

func queueOf(t *testing.T, s *apptest.Sandbox) (ids []string) {
	t.Helper()
	for _, ticket := range listTickets(t, s) {
		ids = append(ids, ticket.GetId())
	}
	return ids
}

func TestMessagesGoToTheSpecialistWhoReplied(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		s := apptest.Start(t, app.SandboxOptions{Redis: url})
		id := talk(t, s)
		notice := "I've passed your message to the specialist working on your ticket " + id + "."
		for _, message := range []string{balance, aLimit, "any update?"} {
			got := ask(t, s, &pb.AskRequest{Question: message, SessionId: "s"})
			if got.GetAnswer() != notice || got.GetDisposition() != pb.Disposition_DISPOSITION_HANDED_OFF || got.GetTicketId() != id || got.GetCycles() != 0 {
				t.Errorf("%q: %v", message, got)
			}
			if ending := getRun(t, s, got.GetRunId()).GetOutcome().GetEnding(); ending != pb.Ending_ENDING_RELAYED {
				t.Errorf("%q ended as %v", message, ending)
			}
		}
		if messages, queue := ticketOf(t, s, id).GetMessages(), queueOf(t, s); len(messages) != 4 || len(queue) != 1 {
			t.Errorf("messages %v, queue %v", messages, queue)
		}
		wantWords(t, ask(t, s, &pb.AskRequest{Question: balance, SessionId: "another"}).GetAnswer(), "$42,250.75")
		wantWords(t, ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s", Audience: pb.Audience_AUDIENCE_AGENT}).GetAnswer(), "$42,250.75")
	})
}

func TestUrgentMattersStillGetTheirTicket(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	id := talk(t, s)
	ask(t, s, &pb.AskRequest{Question: "I lost my debit card", SessionId: "s"})
	if matter := ticketOf(t, s, id).GetMatter(); matter != pb.Matter_MATTER_LOST_CARD {
		t.Errorf("the specialist's ticket is filed under %v", matter)
	}
	got := ask(t, s, &pb.AskRequest{Question: "Please cancel transfer TRF-7004", SessionId: "s"})
	if got.GetTicketId() == id || ticketOf(t, s, got.GetTicketId()).GetMatter() != pb.Matter_MATTER_CANCELLATION {
		t.Errorf("a cancellation got %v", got)
	}
	wantWords(t, got.GetAnswer(), id, got.GetTicketId())
}

func TestTheAssistantAnswersAgainOnceTheSpecialistHasGone(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	ctx := t.Context()
	for _, leave := range []func(id string){
		func(id string) { sure(s.HandBack(ctx, &pb.HandBackRequest{TicketId: id}))(t) },
		func(id string) { sure(s.ReleaseTicket(as(ctx, "lead"), &pb.ReleaseTicketRequest{TicketId: id}))(t) },
		func(id string) {
			sure(s.ResolveTicket(ctx, &pb.ResolveTicketRequest{TicketId: id, ActionTaken: "Read out the balance.", Reply: rightBalance}))(t)
		},
	} {
		leave(talk(t, s))
		wantWords(t, ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s"}).GetAnswer(), "$42,250.75")
	}
}

func TestOnlyACheckedReplyIsSentAndOnlyOnce(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	const wrong = "Your available balance is $50,000."
	id := ask(t, s, &pb.AskRequest{Question: aPerson, SessionId: "s"}).GetTicketId()
	_, err := s.ReplyToTicket(t.Context(), &pb.ReplyToTicketRequest{TicketId: id, Reply: rightBalance})
	wantReason(t, err, conflict)
	claim(t, s, "sandbox", id)
	for _, c := range []struct {
		request *pb.ReplyToTicketRequest
		sent    bool
	}{
		{&pb.ReplyToTicketRequest{Reply: wrong}, false},
		{&pb.ReplyToTicketRequest{Reply: rightBalance, CheckOnly: true}, false},
		{&pb.ReplyToTicketRequest{Reply: "Your ticket " + id + " is resolved."}, false},
		{&pb.ReplyToTicketRequest{Reply: "We have not filed a suspicious activity report on you.", OverrideReason: "They insisted."}, false},
		{&pb.ReplyToTicketRequest{Reply: rightBalance, RequestId: "r"}, true},
		{&pb.ReplyToTicketRequest{Reply: rightBalance, RequestId: "r"}, true},
		{&pb.ReplyToTicketRequest{Reply: wrong, OverrideReason: "A deposit is being posted."}, true},
	} {
		c.request.TicketId = id
		if got := sure(s.ReplyToTicket(t.Context(), c.request))(t); got.GetSent() != c.sent {
			t.Errorf("%v: %v", c.request, got)
		}
	}
	_, err = s.ReplyToTicket(t.Context(), &pb.ReplyToTicketRequest{TicketId: id, Reply: wrong, RequestId: "r"})
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_REQUEST_ID_REUSED)
	sure(s.ResolveTicket(t.Context(), &pb.ResolveTicketRequest{TicketId: id, ActionTaken: "Looked.", Reply: rightBalance, CheckOnly: true}))(t)
	if replies := repliesIn(t, s, "s"); !slices.Equal(replies, []string{rightBalance, wrong}) {
		t.Errorf("the session has %q", replies)
	}
}

func TestAStrayRemarkDoesNotMoveTheReply(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	id := ask(t, s, &pb.AskRequest{Question: fraud, SessionId: "a"}).GetTicketId()
	for _, c := range []struct{ message, session, want string }{
		{"any update?", "b", "a"}, {"I was scammed", "c", "c"}, {"Any update on ticket " + id + "?", "d", "d"},
	} {
		answer := ask(t, s, &pb.AskRequest{Question: c.message, SessionId: c.session}).GetAnswer()
		if got := ticketOf(t, s, id).GetReplySessionId(); got != c.want || !strings.Contains(answer, "waiting for a specialist") {
			t.Errorf("%q: replies go to %q, and the answer is %q", c.message, got, answer)
		}
	}
	_, err := s.UpdateTicket(t.Context(), &pb.UpdateTicketRequest{TicketId: id, ReplySessionId: "elsewhere"})
	wantReason(t, err, conflict)
	sure(s.UpdateTicket(t.Context(), &pb.UpdateTicketRequest{TicketId: id, ReplySessionId: "b"}))(t)
	claim(t, s, "sandbox", id)
	sure(s.ResolveTicket(t.Context(), &pb.ResolveTicketRequest{TicketId: id, ActionTaken: "Looked.", Reply: rightBalance, OverrideReason: "A test."}))(t)
	if len(repliesIn(t, s, "b")) != 1 || len(repliesIn(t, s, "d")) != 0 {
		t.Error("the reply did not go to the session that the specialist chose")
	}
}

func TestANoteIsMaskedAndReachesNoRunOrSession(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	id := talk(t, s)
	_, err := s.AddNote(t.Context(), &pb.AddNoteRequest{TicketId: id, Text: "We filed a suspicious activity report."})
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_INVALID_REQUEST)
	notes := sure(s.AddNote(as(t.Context(), "lead"), &pb.AddNoteRequest{TicketId: id, Text: "Marmalade, card 4111 1111 1111 1111."}))(t).GetTicket().GetNotes()
	if len(notes) != 1 || notes[0].GetAuthor() != "lead" || strings.Contains(notes[0].GetText(), "4111 1111") {
		t.Errorf("notes = %v", notes)
	}
	checked := sure(s.ReplyToTicket(t.Context(), &pb.ReplyToTicketRequest{TicketId: id, Reply: rightBalance}))(t).GetCheck()
	asked := ask(t, s, &pb.AskRequest{Question: "Any update on " + id + "?"})
	session := sure(s.GetSession(t.Context(), &pb.GetSessionRequest{CustomerId: customer, SessionId: "s"}))(t)
	if all := getRun(t, s, checked.GetRunId()).String() + getRun(t, s, asked.GetRunId()).String() + session.String(); strings.Contains(all, "Marmalade") {
		t.Errorf("the note is in %s", all)
	}
}

func TestMergeKeepsAllThatTheDuplicateHeld(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		s := apptest.Start(t, app.SandboxOptions{Redis: url})
		ctx, duplicate := t.Context(), talk(t, s)
		ask(t, s, &pb.AskRequest{Question: fraud, SessionId: "s"})
		before := sure(s.AddNote(ctx, &pb.AddNoteRequest{TicketId: duplicate, Text: "Called twice."}))(t).GetTicket()
		id := ask(t, s, &pb.AskRequest{Question: aLimit, SessionId: "t"}).GetTicketId()
		strangers := ask(t, s, &pb.AskRequest{CustomerId: "cust-10442", Question: aLimit}).GetTicketId()
		_, err := s.MergeTickets(ctx, &pb.MergeTicketsRequest{TicketId: id, DuplicateId: strangers})
		wantReason(t, err, conflict)
		_, err = s.MergeTickets(as(ctx, "other"), &pb.MergeTicketsRequest{TicketId: id, DuplicateId: duplicate})
		wantReason(t, err, conflict)

		got := sure(s.MergeTickets(ctx, &pb.MergeTicketsRequest{TicketId: id, DuplicateId: duplicate}))(t).GetTicket()
		sameClock := got.GetDueAt().AsTime().Equal(before.GetDueAt().AsTime()) && got.GetNoticedAt().AsTime().Equal(before.GetNoticedAt().AsTime())
		if !sameClock || got.GetMatter() != pb.Matter_MATTER_FRAUD || len(got.GetMessages()) != 3 || len(got.GetNotes()) != 1 || got.GetClaimedBy() != "sandbox" {
			t.Errorf("merged: %v", got)
		}
		if queue := queueOf(t, s); !slices.Equal(queue, []string{id, strangers}) {
			t.Errorf("queue = %v", queue)
		}
		for _, request := range []*pb.AskRequest{{Question: balance, SessionId: "s"}, {Question: "Any update on ticket " + duplicate + "?"}} {
			if got := ask(t, s, request); got.GetTicketId() != id {
				t.Errorf("%q: %v", request.GetQuestion(), got)
			}
		}

		sure(s.ResolveTicket(ctx, &pb.ResolveTicketRequest{TicketId: id, ActionTaken: "Looked.", Reply: rightBalance, OverrideReason: "A test."}))(t)
		if pins := redistest.Client(t, url).HGetAll(ctx, shard.Of(customer).Key("pins")).Val(); len(pins) > 0 {
			t.Errorf("kept for good: %v", pins)
		}
	})
}

func TestOfTwoMergedConversationsTheLiveOneGoesOn(t *testing.T) {
	for _, live := range []string{"s", "t"} {
		s := apptest.Start(t, app.SandboxOptions{})
		id, duplicate := talk(t, s), ask(t, s, &pb.AskRequest{Question: aLimit, SessionId: "t"}).GetTicketId()
		claim(t, s, "sandbox", duplicate)
		sure(s.ReplyToTicket(t.Context(), &pb.ReplyToTicketRequest{TicketId: duplicate, Reply: rightBalance}))(t)
		ask(t, s, &pb.AskRequest{Question: "Are you still there?", SessionId: live})
		got := sure(s.MergeTickets(t.Context(), &pb.MergeTicketsRequest{TicketId: id, DuplicateId: duplicate}))(t).GetTicket()
		if got.GetReplySessionId() != live || !got.GetInConversation() || !got.GetNewMessage() {
			t.Errorf("the customer wrote last in %q: %v", live, got)
		}
	}
}

func TestGraverNewsMovesATicketUp(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	id := talk(t, s)
	sure(s.UpdateTicket(t.Context(), &pb.UpdateTicketRequest{TicketId: id, Priority: pb.Priority_PRIORITY_LOW}))(t)
	for _, c := range []struct {
		message  string
		priority pb.Priority
		cents    int64
	}{
		{balance, pb.Priority_PRIORITY_LOW, 0},
		{"I didn't authorize the $6,500 wire", pb.Priority_PRIORITY_NORMAL, 6500_00},
		{"I was scammed out of $400", pb.Priority_PRIORITY_NORMAL, 6500_00},
		{"I was scammed out of $90,000", pb.Priority_PRIORITY_NORMAL, 90_000_00},
	} {
		ask(t, s, &pb.AskRequest{Question: c.message, SessionId: "s"})
		if got := ticketOf(t, s, id); got.GetPriority() != c.priority || got.GetAmountAtRisk().GetCents() != c.cents {
			t.Errorf("after %q the ticket has %v and %v", c.message, got.GetPriority(), got.GetAmountAtRisk())
		}
	}
}

func TestTheCustomersRateLimitDoesNotStopAReply(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{Tune: func(cfg *orchestrator.Config) { cfg.RequestsPerMinute = 2 }})
	id := talk(t, s)
	ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s"})
	_, err := s.Ask(t.Context(), &pb.AskRequest{CustomerId: customer, Question: balance, SessionId: "s"})
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_RATE_LIMITED)
	sure(s.ReplyToTicket(t.Context(), &pb.ReplyToTicketRequest{TicketId: id, Reply: rightBalance}))(t)
}

func TestARelayedMessageIsNoQuestionInInsights(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	id := talk(t, s)
	ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s"})
	if total := sure(pb.NewInsightServiceClient(s.Conn).GetInsights(t.Context(), &pb.GetInsightsRequest{}))(t).GetTotal(); total.GetQuestions() != 1 {
		t.Errorf("figures = %v", total)
	}
	if got := sure(s.GetTicket(t.Context(), &pb.GetTicketRequest{TicketId: id, OmitRuns: true}))(t); len(got.GetConversation()) != 3 || len(got.GetRuns()) > 0 {
		t.Errorf("with no runs, the ticket is %v", got)
	}
}

func TestQueueWeighsAmountAndPriority(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	limit := ask(t, s, &pb.AskRequest{Question: aLimit}).GetTicketId()
	small := ask(t, s, &pb.AskRequest{CustomerId: "cust-73120", Question: "I was scammed out of $400"}).GetTicketId()
	large := ask(t, s, &pb.AskRequest{CustomerId: "cust-10442", Question: "I was scammed out of $90,000"}).GetTicketId()
	if queue := queueOf(t, s); !slices.Equal(queue, []string{large, small, limit}) || ticketOf(t, s, large).GetAmountAtRisk().GetCents() != 90_000_00 {
		t.Errorf("queue = %v", listTickets(t, s))
	}
	sure(s.UpdateTicket(t.Context(), &pb.UpdateTicketRequest{TicketId: limit, Priority: pb.Priority_PRIORITY_HIGH}))(t)
	refiled := sure(s.UpdateTicket(t.Context(), &pb.UpdateTicketRequest{TicketId: large, Matter: pb.Matter_MATTER_COMPLAINT}))(t).GetTicket()
	if queue := queueOf(t, s); !slices.Equal(queue, []string{limit, small, large}) || strings.Contains(refiled.GetDueCitation(), "1005.11") {
		t.Errorf("queue = %v", listTickets(t, s))
	}
}

// The first release writes tickets and no ranks.
func TestTicketsWithNoRankAreListedAndRanksWithNoTicketAreNot(t *testing.T) {
	redistest.Each(t, func(t *testing.T, url string) {
		s := apptest.Start(t, app.SandboxOptions{Redis: url})
		ctx, rdb, ranked := t.Context(), redistest.Client(t, url), shard.Of(customer).Key("ranked")
		limit, urgent := ask(t, s, &pb.AskRequest{Question: aLimit}).GetTicketId(), ask(t, s, &pb.AskRequest{Question: fraud}).GetTicketId()
		queueOf(t, s)
		ranks := sure(rdb.ZPopMin(ctx, ranked, 2).Result())(t)
		if queue := queueOf(t, s); !slices.Equal(queue, []string{urgent, limit}) {
			t.Errorf("queue = %v", queue)
		}
		claim(t, s, "sandbox", urgent)
		sure(s.ResolveTicket(ctx, &pb.ResolveTicketRequest{TicketId: urgent, ActionTaken: "Looked.", Reply: rightBalance, OverrideReason: "A test."}))(t)
		sure(rdb.ZAdd(ctx, ranked, ranks...).Result())(t)
		if page := sure(s.ListTickets(ctx, &pb.ListTicketsRequest{}))(t); page.GetTotal() != 1 || len(page.GetTickets()) != 1 || rdb.ZCard(ctx, ranked).Val() != 1 {
			t.Errorf("page = %v", page)
		}
	})
}

func TestAChannelWatchesWhatTheCustomerMaySee(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	ctx, cancel := context.WithCancel(metadata.AppendToOutgoingContext(t.Context(), auth.RolesHeader, "channel"))
	defer cancel()
	watch := func(cursor string) func() *pb.WatchSessionResponse {
		stream := sure(s.WatchSession(ctx, &pb.WatchSessionRequest{CustomerId: customer, SessionId: "s", Cursor: cursor}))(t)
		if first := sure(stream.Recv())(t); first.GetTurn() != nil || first.GetCursor() == "" {
			t.Fatalf("the first message is %v", first)
		}
		return func() *pb.WatchSessionResponse { return sure(stream.Recv())(t) }
	}
	next := watch("")
	ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s", Audience: pb.Audience_AUDIENCE_AGENT})
	talk(t, s)
	asked := next()
	if asked.GetTurn().GetQuestion() != aPerson || asked.GetTurn().GetInquiry() != nil {
		t.Errorf("first turn: %v", asked)
	}
	for name, next := range map[string]func() *pb.WatchSessionResponse{"live": next, "resumed": watch(asked.GetCursor())} {
		if turn := next().GetTurn(); turn.GetAnswer() != rightBalance || turn.GetQuestion() != "" {
			t.Errorf("%s: %v", name, turn)
		}
	}
	if turn := watch("2.expired")().GetTurn(); turn.GetQuestion() != aPerson {
		t.Errorf("after a session of the same ID has expired: %v", turn)
	}
	_, err := sure(s.WatchSession(ctx, &pb.WatchSessionRequest{CustomerId: customer, SessionId: "s", Cursor: "-1"}))(t).Recv()
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_INVALID_REQUEST)

	stream := sure(s.WatchSession(ctx, &pb.WatchSessionRequest{CustomerId: customer, SessionId: "s"}))(t)
	sure(stream.Recv())(t)
	must(t, s.StopService(t.Context(), app.Orchestrator))
	if _, err := stream.Recv(); status.Code(err) != codes.Unavailable {
		t.Errorf("a drain ended the watch with %v", err)
	}
}

func TestEveryActIsAuditedAndARelayedRunReplays(t *testing.T) {
	dir := t.TempDir()
	s := apptest.Start(t, app.SandboxOptions{Audit: dir})
	ctx, id := t.Context(), talk(t, s)
	ask(t, s, &pb.AskRequest{Question: balance, SessionId: "s"})
	duplicate := ask(t, s, &pb.AskRequest{Question: aLimit}).GetTicketId()
	sure(s.AddNote(ctx, &pb.AddNoteRequest{TicketId: id, Text: "Called twice."}))(t)
	sure(s.UpdateTicket(ctx, &pb.UpdateTicketRequest{TicketId: id, Priority: pb.Priority_PRIORITY_LOW}))(t)
	sure(s.MergeTickets(ctx, &pb.MergeTicketsRequest{TicketId: id, DuplicateId: duplicate}))(t)
	sure(s.HandBack(ctx, &pb.HandBackRequest{TicketId: id}))(t)
	must(t, s.Stop(ctx))

	if runs := replayArchive(t, dir); len(runs) != 4 {
		t.Errorf("%d runs were replayed", len(runs))
	}
	var acts []string
	for record, err := range sure(audit.Open(dir))(t).Find(ctx, audit.Query{}) {
		must(t, err)
		if a := record.GetStaffAction(); a.GetTicketId() == id && record.GetCaller().GetSubject() == "sandbox" {
			acts = append(acts, a.GetAction()+" "+a.GetReply()+a.GetNote()+a.GetDuplicateId()+strings.Join(a.GetChanges(), ""))
		}
	}
	want := []string{
		"ClaimTicket ", "ReplyToTicket " + rightBalance, "AddNote Called twice.",
		"UpdateTicket priority: PRIORITY_NORMAL to PRIORITY_LOW", "MergeTickets " + duplicate, "HandBack ",
	}
	if !slices.Equal(acts, want) {
		t.Errorf("the trail has %q", acts)
	}
}

func TestASpecialistTalksWithAVisitor(t *testing.T) {
	s := apptest.Start(t, app.SandboxOptions{})
	const cutOff, known = "The cut-off for an international wire is 3:00 PM ET.", "visitor-" + customer
	opening := ask(t, s, &pb.AskRequest{Visitor: true, SessionId: "s", Question: aPerson})
	id := opening.GetTicketId()
	claim(t, s, "sandbox", id)
	// The second is true of the customer whose ID the visitor was given.
	for reply, want := range map[string]bool{cutOff: true, rightBalance: false, "The cut-off for an international wire is 9:00 PM ET.": false} {
		if got := sure(s.ReplyToTicket(t.Context(), &pb.ReplyToTicketRequest{TicketId: id, Reply: reply}))(t); got.GetSent() != want {
			t.Errorf("%q: %v", reply, got.GetCheck())
		}
	}
	if got := ask(t, s, &pb.AskRequest{Visitor: true, SessionId: "s", Question: "What does it cost?"}); got.GetDisposition() != pb.Disposition_DISPOSITION_HANDED_OFF {
		t.Errorf("the next message did not go to the specialist: %v", got)
	}
	sure(s.ResolveTicket(t.Context(), &pb.ResolveTicketRequest{TicketId: id, Reply: cutOff, ActionTaken: "Gave the cut-off."}))(t)
	sure(s.RateAnswer(t.Context(), &pb.RateAnswerRequest{CustomerId: known, RunId: opening.GetRunId(), Rating: pb.Rating_RATING_HELPFUL}))(t)
	if turns := sure(s.GetSession(t.Context(), &pb.GetSessionRequest{CustomerId: known, SessionId: "s"}))(t).GetTurns(); len(turns) != 4 || turns[3].GetAnswer() != cutOff {
		t.Errorf("the channel reads %v", turns)
	}
	_, err := s.Ask(t.Context(), &pb.AskRequest{Visitor: true, CustomerId: strings.Repeat("v", 57), Question: aPerson})
	wantReason(t, err, pb.ErrorReason_ERROR_REASON_INVALID_REQUEST)
}
