// Package composer writes answers by filling templates from the evidence. It needs no model, does no I/O
// once loaded, and is checked like any other writer.
package composer

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// Composer writes drafts in one bank's wording. It is safe for concurrent use.
type Composer struct {
	customer, agent wording
	// addressesAgent holds the built-in templates in which "you" is the agent, and so is never turned round.
	addressesAgent map[string]bool
}

// New returns a composer with the built-in wording, as reworded by the bank's answers.yaml if it has one.
// The error lists every line of that file that is malformed or that the checks would not pass.
func New(bank fs.FS) (*Composer, error) {
	standard, err := builtIn()
	if err != nil {
		return nil, err
	}
	return standard.reworded(bank)
}

// Write answers every intent of the inquiry from the evidence, of which any part may be absent.
// It keeps within maxWords, unless that is zero or too few for one sentence and the disclosures that it needs.
func (c *Composer) Write(inq *pb.Inquiry, ev *pb.Evidence, maxWords int) *pb.Draft {
	return c.Reply(inq, nil, ev, maxWords)
}

// Reply is Write in a conversation, whose earlier turns are given oldest first.
func (c *Composer) Reply(inq *pb.Inquiry, turns []*pb.Turn, ev *pb.Evidence, maxWords int) *pb.Draft {
	draft, _ := c.compose(inq, turns, ev, maxWords)
	return draft
}

// HandOff returns the notice that a specialist has taken over. Without a ticket it is the outage notice.
func (c *Composer) HandOff(ticket *pb.TicketBrief, audience pb.Audience) string {
	if ticket == nil {
		return c.Outage(audience)
	}
	return c.notice(audience, handOffKey, values{"ticket": ticket.GetId()})
}

// Relayed returns the notice that a message has gone to the specialist who holds a ticket. It names the other tickets that the message needed.
func (c *Composer) Relayed(held *pb.TicketBrief, others []*pb.TicketBrief, audience pb.Audience) string {
	text := c.notice(audience, relayedKey, values{"ticket": held.GetId()})
	for _, ticket := range others {
		text += " " + c.notice(audience, otherTicketKey, values{"ticket": ticket.GetId()})
	}
	return text
}

// Outage returns the notice that no answer can be given at present.
func (c *Composer) Outage(audience pb.Audience) string {
	return c.notice(audience, outageKey, nil)
}

const (
	handOffKey     = "notice_hand_off"
	outageKey      = "notice_outage"
	relayedKey     = "notice_relayed"
	otherTicketKey = "notice_other_ticket"
)

func isNotice(key string) bool { return strings.HasPrefix(key, "notice_") }

func (c *Composer) notice(audience pb.Audience, key string, v values) string {
	return capitalize(c.wording(audience)[key].fill(v, ""))
}

func (c *Composer) wording(audience pb.Audience) wording {
	if audience == pb.Audience_AUDIENCE_AGENT {
		return c.agent
	}
	return c.customer
}

// compose returns the draft, and the lines from which its sentences were made.
// Only a refusal or a courtesy may be the last answer over again.
func (c *Composer) compose(inq *pb.Inquiry, turns []*pb.Turn, ev *pb.Evidence, maxWords int) (*pb.Draft, []*line) {
	draft, lines := c.tell(firstTime, inq, turns, ev, maxWords)
	if len(turns) == 0 || draft.GetDisposition() == pb.Disposition_DISPOSITION_DECLINED && !draft.GetPartial() || !slices.ContainsFunc(inq.GetIntents(), hasSubstance) {
		return draft, lines
	}
	last := turns[len(turns)-1].GetAnswer()
	wasFirst := last == evidence.Text(draft)
	if !wasFirst && (len(turns) < 2 || turns[len(turns)-2].GetAnswer() != evidence.Text(draft)) {
		return draft, lines
	}
	second, secondLines := c.tell(secondTime, inq, turns, ev, maxWords)
	switch {
	case wasFirst:
		return second, secondLines
	case last == evidence.Text(second):
		return c.tell(thirdTime, inq, turns, ev, maxWords)
	}
	return draft, lines
}

// tell writes the answer in one way, within the word limit.
func (c *Composer) tell(how telling, inq *pb.Inquiry, turns []*pb.Turn, ev *pb.Evidence, maxWords int) (*pb.Draft, []*line) {
	intents := barsFirst(inq.GetIntents(), ev)
	write := func(answered int, cutShort bool) (*answer, []*line, bool) {
		a := newAnswer(c.wording(inq.GetAudience()), inq, turns, ev)
		a.body(intents[:answered])
		a.retell(how)
		if cutShort {
			a.keepOnlyFirstAndRequired()
		}
		if cutShort || answered < len(intents) {
			a.leaveOpen("no_room")
		}
		a.close()
		lines, fits := trim(a.lines, maxWords)
		return a, lines, fits
	}
	// What does not fit is named as left open: later intents go first, and then the end of the first.
	a, lines, fits := write(len(intents), false)
	for answered := len(intents) - 1; answered > 0 && !fits; answered-- {
		a, lines, fits = write(answered, false)
	}
	if !fits {
		a, lines, _ = write(min(len(intents), 1), true)
	}
	return a.draft(lines), lines
}

// body says all that comes before the closing question.
func (a *answer) body(intents []*pb.Intent) {
	if a.warn(intents) {
		return
	}
	a.sympathize()
	if a.inq.GetMove() == pb.Move_MOVE_DENIES {
		a.notUnderstood()
		return
	}
	if first := slices.IndexFunc(intents, decide.InPlan); first >= 0 && decide.Together(a.ev) != nil && a.together(intents[first], decide.Together(a.ev)) {
		intents = slices.DeleteFunc(slices.Clone(intents), decide.InPlan)
	}
	for _, intent := range intents {
		from := len(a.lines)
		a.respond(intent)
		if len(a.inq.GetIntents()) > 1 {
			citeQuestion(a.lines[from:], slices.Index(a.inq.GetIntents(), intent))
		}
	}
	a.exceptions()
	if a.inq.GetUnsure() && a.onlyInforms() {
		a.nameGuess()
	}
	a.afterGuess()
}

// citeQuestion tells the checks which of several intents some lines answer, and so what their "it" means.
func citeQuestion(lines []*line, index int) {
	for _, l := range lines {
		l.cites = append(l.cites, "question:"+strconv.Itoa(index+1))
	}
}

// barsFirst moves a report of fraud, and the intents that the law bars or holds up, to the front.
func barsFirst(intents []*pb.Intent, ev *pb.Evidence) []*pb.Intent {
	var barred, rest []*pb.Intent
	for _, intent := range intents {
		order := intent.GetOrder()
		if intent.GetTopic() == pb.Topic_TOPIC_FRAUD || decide.Embargoed(ev, order.GetPlace()) || decide.MayMatch(ev, order.GetPayee()) {
			barred = append(barred, intent)
		} else {
			rest = append(rest, intent)
		}
	}
	return append(barred, rest...)
}

// cite returns the ID of a policy section.
func cite(section string) string { return evidence.PolicyID(section) }
