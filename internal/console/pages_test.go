package console_test

import (
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/grpc/metadata"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/doors"
)

// client is a browser with no script.
type client struct {
	t    *testing.T
	site string
}

func start(t *testing.T, options app.SandboxOptions) (*apptest.Sandbox, client) {
	options.HTTP = doors.Config{Listen: "127.0.0.1:0"}
	sandbox := apptest.Start(t, options)
	return sandbox, client{t, "http://" + sandbox.HTTPAddr()}
}

// want gets a page, or posts a form if there is one, and checks the status and some words.
func (c client) want(path string, form url.Values, code int, words ...string) string {
	c.t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(c.t.Context(), method, c.site+path, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	if policy := response.Header.Get("Content-Security-Policy"); response.StatusCode != code || !strings.HasPrefix(policy, "default-src 'none'") {
		c.t.Errorf("%s gives %d under the policy %q:\n%s", path, response.StatusCode, policy, body)
	}
	for _, word := range words {
		if !strings.Contains(string(body), word) {
			c.t.Errorf("%s lacks %q:\n%s", path, word, body)
		}
	}
	return string(body)
}

// A template fails only on the data that reaches its fault, so every link is followed, to runs that ended in every way.
func TestEveryLinkLeadsToAPage(t *testing.T) {
	sandbox, c := start(t, app.SandboxOptions{Activity: true})
	const customer = "cust-99281"
	c.want("/try/ask", url.Values{"customer": {customer}, "draft": {"Have a lovely day."}}, http.StatusOK, "Draft 1")
	if _, err := sandbox.Ask(t.Context(), &pb.AskRequest{CustomerId: "nobody", Question: "Someone stole money from my account"}); err == nil {
		t.Fatal("an unknown customer was answered")
	}
	if err := sandbox.StopService(t.Context(), app.Account); err != nil {
		t.Fatal(err)
	}
	c.want("/try/ask", url.Values{"customer": {customer}, "question": {"What is my balance?"}}, http.StatusOK, "Core banking cannot be read", "Unavailable")

	links := regexp.MustCompile(`href="(/(?:runs|inbox|insights)[^"#]*)"`)
	seen, queue := map[string]bool{}, []string{"/"}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, link := range links.FindAllStringSubmatch(c.want(queue[0], nil, http.StatusOK, "</html>"), -1) {
			if path := strings.ReplaceAll(link[1], "&amp;", "&"); !seen[path] && !strings.HasSuffix(path, "/case") {
				seen[path], queue = true, append(queue, path)
			}
		}
	}
	if len(seen) < 100 {
		t.Errorf("only %d pages were reached", len(seen))
	}
}

func TestBadInputIsExplained(t *testing.T) {
	_, c := start(t, app.SandboxOptions{})
	c.want("/?customer=nobody", nil, http.StatusOK, "Unknown customer")
	c.want("/?run=run-01-GONE", nil, http.StatusOK, "or it has expired")
	c.want("/runs/%FF", nil, http.StatusNotFound, "There is no run")
	c.want("/runs?day=yesterday", nil, http.StatusBadRequest, "Write the day as in 2026-12-15")
	c.want("/runs?day=0001-01-01", nil, http.StatusOK, "No run matches")
	c.want("/runs?finding=%3Cb%3E", nil, http.StatusBadRequest, "There is no finding &#34;&lt;b&gt;&#34;")
	c.want("/insights?days=31", nil, http.StatusBadRequest, "30")
	c.want("/inbox/TKT-01-GONE/claim", url.Values{}, http.StatusNotFound, "There is no ticket")
	c.want("/try/ask", url.Values{"customer": {"cust-99281"}, "question": {" \r\n"}}, http.StatusBadRequest, "Write a question")
	c.want("/try/ask", url.Values{"customer": {"cust-99281"}, "question": {strings.Repeat("a", 4001)}}, http.StatusBadRequest, "4000")
	c.want("/compliance/clear", url.Values{"customer": {"cust-31877"}, "payee": {"x"}, "reason": {"x"}}, http.StatusForbidden, "needs the role compliance")
}

func TestASpecialistTakesOverFromAColleague(t *testing.T) {
	sandbox, c := start(t, app.SandboxOptions{})
	say := func(session, question string) string {
		answer, err := sandbox.Ask(t.Context(), &pb.AskRequest{CustomerId: "cust-99281", SessionId: session, Question: question})
		if err != nil {
			t.Fatal(err)
		}
		return answer.GetTicketId()
	}
	id := say("phone", "I want to talk to a person")
	say("laptop", "Any update?")
	colleague := metadata.AppendToOutgoingContext(t.Context(), auth.UserHeader, "night shift")
	if _, err := sandbox.ClaimTicket(colleague, &pb.ClaimTicketRequest{TicketId: id}); err != nil {
		t.Fatal(err)
	}

	page := c.want("/inbox?customer="+strings.ToLower(id), nil, http.StatusOK, "Release from night shift", "Customer, in another chat")
	if n := strings.Count(page, "in another chat"); n != 2 {
		t.Errorf("%d remarks are said to be in another chat", n)
	}
	c.want("/inbox/"+id+"/release", url.Values{}, http.StatusOK, "Nobody holds it")
	c.want("/inbox?held=me", nil, http.StatusOK, "You hold no tickets")
	c.want("/inbox/"+id+"/claim", url.Values{}, http.StatusOK, "Held by you")
	say("laptop", "Any update?")
	c.want("/inbox", nil, http.StatusOK, `Held by me (1) <span class="badge warn">New message`)
	c.want("/inbox?held=me", nil, http.StatusOK, "You hold 1 ticket", id)
	reply := url.Values{"reply": {"A domestic wire costs $25."}, "action_taken": {"Rang <the> branch."}, "then": {"send"}}
	c.want("/inbox/"+id+"/reply", reply, http.StatusOK, "Did: Rang &lt;the&gt; branch.")
	c.want("/inbox?page=zz", nil, http.StatusOK, "The queue ends before this page")
}

func TestATicketClosedWithNoReplySaysWhy(t *testing.T) {
	sandbox, c := start(t, app.SandboxOptions{})
	_, _ = sandbox.Ask(t.Context(), &pb.AskRequest{CustomerId: "nobody", Question: "I was scammed"}) // It is refused, and has its ticket.
	path := regexp.MustCompile(`/inbox/TKT-[\w-]+`).FindString(c.want("/inbox", nil, http.StatusOK))
	c.want(path+"/claim", url.Values{}, http.StatusOK)
	closing := url.Values{"then": {"resolve"}, "action_taken": {"Looked."}, "override_reason": {"No such customer."}}
	c.want(path+"/reply", closing, http.StatusOK, "Closed with no reply: No such customer.")
}

func TestARunShowsTheWholePlan(t *testing.T) {
	_, c := start(t, app.SandboxOptions{})
	for question, want := range map[string]string{
		"Can I send three wires of $2,000 each to Lukas Brandt?":           "· 3 times",
		"Can I send $500 to Lukas Brandt so that it arrives by January 8?": "· there by Jan 8",
		"Can I send 500 euros to Lukas Brandt?":                            "· EUR 500",
	} {
		c.want("/try/ask", url.Values{"customer": {"cust-99281"}, "question": {question}}, http.StatusOK, want)
	}
}
