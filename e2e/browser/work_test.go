//go:build browser

package browser

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/measure/scoring"
	"github.com/countersign/countersign/orchestrator"
)

func TestANewcomerSeesAWrongDraftCaught(t *testing.T) {
	_, site := serve(t, app.SandboxOptions{Activity: true})
	b := open(t, site, "/")
	b.sees("Ask about a payment", "$42,250.75 available")
	b.look("try-empty")

	b.click("Catch a wrong draft")
	b.find("mark", "$48,250.75")
	b.find("ins", "$42,250.75")
	b.find(".reply .bubble", "$42,250.75")
	b.look("try-caught")
	if *screenshots != "" {
		b.must(b.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: 1320, Height: 698, DeviceScaleFactor: 1.5}))
		b.eval(`() => document.activeElement.blur()`)
		b.save("caught")
	}
	b.click("Helpful")
	b.find("[aria-pressed=true]", "Helpful")

	b.click("Paste a draft")
	b.fill("Draft", "A domestic wire costs $99.")
	b.click("Send")
	b.find("mark", "$99")
	b.find("ins", "$25")

	b.choose("Chat as", "cust-10442")
	b.click("New chat")
	b.sees("$1,830.20 available", "Ask about a payment")
}

func TestTheChatWorksByKeyboardAndKeepsTextAsText(t *testing.T) {
	sandbox, site := serve(t, app.SandboxOptions{})
	b := open(t, site, "/")
	const markup = `What is my balance? <img src=x onerror="document.title='run'"></textarea>`
	for tabs := 0; b.eval(`() => document.activeElement.id`) != "question"; tabs++ {
		if tabs > 25 {
			t.Fatal("the Tab key does not reach the question")
		}
		b.must(b.page.Keyboard.Type(input.Tab))
	}
	b.must(b.page.InsertText(markup))
	b.must(b.page.Keyboard.Type(input.Enter))
	b.find(".reply .bubble", "")
	b.find(".bubble.mine", markup)
	if got := b.eval(`() => [document.querySelectorAll('main img').length, document.activeElement.id, document.getElementById('say').textContent.slice(0, 7)].join()`); got != "0,question,Answer:" {
		t.Errorf("images, focus and what a screen reader is told: %s", got)
	}

	b.must(sandbox.Stop(t.Context()))
	b.fill("Question", "What are my limits?")
	b.click("Send")
	b.find("[role=alert]", "cannot be reached")
	if kept := b.eval(`() => document.getElementById('question').value`); kept != "What are my limits?" {
		t.Errorf("after a failure the question is %q", kept)
	}
}

// downloadCase reads the page's download as `eval` does.
func (b *tab) downloadCase() scoring.Case {
	cases, err := scoring.Read("download", strings.NewReader(b.eval(`async () => (await fetch(document.querySelector('[download]').href)).text()`)))
	b.must(err)
	return cases[0]
}

func TestAnAgentFindsARunAndDownloadsIt(t *testing.T) {
	options := app.SandboxOptions{Activity: true}
	options.Console.TraceURL = "https://traces.example/trace/{trace_id}"
	_, site := serve(t, options)
	b := open(t, site, "/")
	b.workAs("Agent")
	b.lacks("Inbox")
	b.click("Runs")
	b.find("a", "Older runs")
	b.look("runs")

	b.fill("Customer", "cust-73120")
	b.choose("Finding", "Figure in the wrong role")
	b.click("Search")
	b.find("a", "Clear")
	b.lacks("checkbook")
	b.click("What is my available balance?")
	b.find("mark", "$5,020")
	b.find(".facts dd", "$3,020")
	b.sees("Evaluated 2", "Draft 2")
	b.look("run")
	if trace := *b.find("a", "Trace").MustAttribute("href"); len(trace) != len("https://traces.example/trace/")+32 {
		t.Errorf("the trace is at %s", trace)
	}
	if got := b.downloadCase(); got.Label != "fail" || got.Draft != "Your available balance is $5,020." {
		t.Errorf("the download is %+v", got)
	}

	b.visit("/runs?customer=cust-99281")
	b.click("What about $18,000?")
	b.sees("Quote for $18,000")
	b.look("run-quote")
	if got := b.downloadCase(); len(got.Turns) != 2 || got.Expect.Decision != "allowed" {
		t.Errorf("the download is %+v", got)
	}
	b.visit("/inbox")
	b.sees("needs the role specialist")
	b.look("refused")
}

func TestASpecialistTalksWithACustomerAndResolves(t *testing.T) {
	_, site := serve(t, app.SandboxOptions{})
	specialist := open(t, site, "/inbox")
	specialist.sees("Nothing is waiting")
	specialist.look("inbox-empty")

	customer := open(t, site, "/?customer=cust-55017")
	customer.fill("Question", "I didn't authorize the $90,000 wire to Northgate Escrow")
	customer.click("Send")
	customer.sees("Handed off")

	specialist.find("td", "$90,000") // With no reload.
	specialist.click("I didn't authorize")
	specialist.click("Claim")
	specialist.fill("Reply", "Your available balance is $1,000.")
	specialist.fill("Private note", "Rang the branch first.")
	specialist.click("Add note")
	specialist.find(".bubble.note", "Rang the branch first.")
	specialist.press("button", "Send")
	specialist.sees("Not sent")
	specialist.find("mark", "$1,000")
	specialist.look("ticket")

	const reply = "Your available balance is $212,400."
	specialist.fill("Reply", reply)
	specialist.press("button", "Check")
	specialist.sees("The reply passes every check")
	specialist.press("button", "Send")
	customer.find(".bubble.person", reply)
	customer.lacks("$1,000")
	customer.lacks("Rang the branch")

	customer.fill("Question", "I was abroad that day")
	customer.click("Send")
	customer.sees("The message went to the specialist")
	specialist.find(".bubble.customer", "I was abroad that day")
	customer.fill("Question", "I lost my debit card too")
	customer.click("Send")
	specialist.find("#matters", "Lost card") // With no reload.
	specialist.click("Inbox")
	specialist.click("Held by me (1)")
	specialist.sees("You hold 1 ticket")
	specialist.find("td", "New message")
	specialist.look("inbox-held")
	specialist.click("I didn't authorize")
	specialist.fill("Reply", "Our courier collects passports on Fridays.")
	specialist.press("button", "Send")
	specialist.sees("could not confirm")
	specialist.fill("Why it is right", "Agreed by phone.")
	specialist.press("button", "Send")
	specialist.sees("Sent although it did not pass: Agreed by phone.")
	specialist.click("Hand back")
	specialist.sees("The assistant answers this customer again")

	specialist.fill("Reply", reply)
	specialist.fill("What you did", "Confirmed the balance.")
	specialist.click("Send and resolve")
	specialist.sees("Resolved by sandbox")
	specialist.click("Back to the inbox")
	specialist.sees("Nothing is waiting")
}

func TestASpecialistRefilesAndMergesTickets(t *testing.T) {
	sandbox, site := serve(t, app.SandboxOptions{Activity: true})
	if _, err := sandbox.Ask(t.Context(), &pb.AskRequest{CustomerId: "cust-84455", Question: "I need my daily limit raised"}); err != nil {
		t.Fatal(err)
	}
	b := open(t, site, "/inbox")
	b.find("tbody tr:first-child", "$90,000")
	b.look("inbox")
	b.click("I want to talk to a person")
	b.click("Change the matter")
	b.choose("Matter", "Complaint")
	b.choose("Priority", "High")
	b.click("Save")
	b.find("h1", "Complaint")
	b.sees("High priority")
	b.click("Merge into this")
	b.find(".bubble.customer", "I need my daily limit raised")
	b.lacks("Also open")

	b.workAs("Auditor")
	b.sees("I need my daily limit raised")
	b.lacks("Claim")
}

func TestAnAuditorLearnsWhichArticleToWrite(t *testing.T) {
	sandbox, site := serve(t, app.SandboxOptions{Activity: true, Guard: orchestrator.GuardShadow})
	if _, err := sandbox.Guard(t.Context(), &pb.GuardRequest{CustomerId: "cust-99281", Question: "What does a domestic wire cost?", Draft: "A domestic wire costs $99."}); err != nil {
		t.Fatal(err)
	}
	b := open(t, site, "/")
	b.workAs("Auditor")
	b.click("Insights")
	b.find(".groups > li:first-child", "checkbook")
	b.find(".legend", "No answer found")
	b.find(".rows", "1 (100%)")
	b.look("insights")
	b.click("7 days")
	b.find(".ticks", "Dec 15")
	b.click("2 unhelpful")
	b.sees("Do you offer car loans?")
	b.lacks("What's my balance?")
}

func TestComplianceDismissesAReferralAndClearsAMatch(t *testing.T) {
	sandbox, site := serve(t, app.SandboxOptions{Activity: true})
	b := open(t, site, "/compliance")
	b.sees("needs the role compliance")
	b.lacks("cust-66209")
	b.workAs("Compliance")
	b.sees("Evasion question", "cust-66209")
	b.look("compliance")

	b.click("Mark as unfounded")
	b.fill("Why it is unfounded", "A question for a course")
	b.click("Dismiss")
	b.sees("Unfounded", "A question for a course")

	b.click("Zarvan Meridian Trading")
	b.sees("ZARVAN MERIDIAN TRADING LLC")
	b.look("compliance-match")
	b.fill("Why this is not", "Another registration number")
	b.click("Clear the match")
	b.sees("No payee of the last 25 hours is waiting")
	answer, err := sandbox.Ask(t.Context(), &pb.AskRequest{CustomerId: "cust-31877", Question: "Can I wire $4,000 to Zarvan Meridian Trading?"})
	if err != nil || answer.GetDecision() != pb.Decision_DECISION_ALLOWED {
		t.Errorf("after the clearance: %v, %v", answer, err)
	}
}
