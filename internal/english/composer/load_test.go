package composer

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

func withAnswers(text string) (*Composer, error) {
	return New(fstest.MapFS{bankFile: {Data: []byte(text)}})
}

func TestBankRewordsTemplates(t *testing.T) {
	c, err := withAnswers(`
customer:
  balance_and_current: >
    You have {available} available,
    and your current balance is {current}.
  thanks: You're very welcome!
  notice_outage: Sorry, I can't help right now.
agent:
  notice_outage: I can't answer right now.
`)
	if err != nil {
		t.Fatal(err)
	}
	write := func(c *Composer, topic pb.Topic, audience pb.Audience) string {
		s := novaBank(t, nil, about(topic))
		s.inq.Audience = audience
		return evidence.Text(c.Write(s.inq, s.ev, sampleWords))
	}
	customer, agent := pb.Audience_AUDIENCE_CUSTOMER, pb.Audience_AUDIENCE_AGENT
	for got, want := range map[string]string{
		write(c, pb.Topic_TOPIC_BALANCE, customer):           "You have $42,250.75 available, and your current balance is $48,250.75.",
		write(c, pb.Topic_TOPIC_BALANCE, agent):              "The customer has $42,250.75 available, and their current balance",
		write(c, pb.Topic_TOPIC_THANKS, agent):               "You're welcome!",
		write(standard(t), pb.Topic_TOPIC_BALANCE, customer): "Your available balance is",
		c.Outage(customer):                                   "Sorry, I can't help right now.",
		c.HandOff(nil, agent):                                "I can't answer right now.",
	} {
		if !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to start with %q", got, want)
		}
	}
}

func TestBankTemplateIsRefused(t *testing.T) {
	for line, cause := range map[string]string{
		"send_fees: The fee is {fee}.":                                   "send_fees: there is no template of that name",
		"send_fee: The fee is {cost}.":                                   "no placeholder {cost} here; this template has {fee}, {bank}",
		"send_fee: The fee is small.":                                    "{fee} must stay in the text",
		"send_fee: The fee is {fee.":                                     `a "{" is not followed`,
		"send_fee: The fee[ is {fee}.":                                   `a "[" has no partner`,
		`send_fee: " "`:                                                  "empty",
		"hold: You have a {amount} hold until {date}.":                   "{date} is not always known",
		"send_fee: The fee is {fee}, and we donate it to kittens.":       "kittens",
		"send_free: The fee is $35.":                                     "$35",
		"balance: Your daily limit is {available}.":                      "daily limit",
		"send_yes: No, you can't send {amount} by {rail}.":               "fails",
		"ticket_opened: I've opened ticket {ticket} and waived the fee.": "waived",
		"notice_outage: Please reply with your password.":                "password",
		"notice_outage: Sorry, {bank} can't answer right now.":           "this template has none",
		"notice_hand_off: Ticket {ticket} is open. Call 555-010-9999.":   "555-010-9999",
	} {
		_, err := withAnswers("customer:\n  thanks: You're welcome!\n  " + line + "\n")
		if err == nil || !strings.HasPrefix(err.Error(), "answers.yaml:3: ") || !strings.Contains(err.Error(), cause) ||
			strings.Contains(err.Error(), "\n") {
			t.Errorf("%s\ngot %v\nwant one problem on line 3 with %q", line, err, cause)
		}
	}
}

func TestEveryMistakeIsReportedAtOnce(t *testing.T) {
	_, err := withAnswers("customer:\n  nope: Hello.\n  sorry:\nagents:\n  thanks: Thanks.\n")
	for _, want := range []string{"answers.yaml:2: ", "answers.yaml:3: ", "answers.yaml:4: "} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a problem at %s", err, want)
		}
	}
}

// A bank may start from a copy of the built-in file.
func TestBuiltInFileIsAValidBankFile(t *testing.T) {
	text, err := embedded.ReadFile("templates.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := withAnswers(string(text)); err != nil {
		t.Error(err)
	}
}

// A bank may have copied the templates of an earlier release whole, or reworded them.
func TestReleasedTemplatesStillLoad(t *testing.T) {
	for _, file := range []string{"testdata/released-templates.yaml", "testdata/reworded-templates.yaml"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := withAnswers(string(text)); err != nil {
			t.Error(file, err)
		}
	}
}
