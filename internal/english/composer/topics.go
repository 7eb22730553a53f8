package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
)

// source is a set of the sources that an answer rests on.
type source uint8

const (
	account source = 1 << iota
	policy
)

// topic is how one kind of question is answered.
type topic struct {
	needs source
	write func(*answer, *pb.Intent)
	// outbound marks a question about money that would go somewhere, before which a regulatory bar comes.
	outbound bool
}

var topics = map[pb.Topic]topic{
	pb.Topic_TOPIC_CAN_SEND:          {write: (*answer).canSend, outbound: true},
	pb.Topic_TOPIC_WAYS_TO_SEND:      {write: (*answer).ways, needs: account | policy, outbound: true},
	pb.Topic_TOPIC_FEES:              {write: (*answer).fees, needs: policy, outbound: true},
	pb.Topic_TOPIC_LIMITS:            {write: (*answer).limits, needs: policy, outbound: true},
	pb.Topic_TOPIC_BALANCE:           {write: (*answer).balance, needs: account},
	pb.Topic_TOPIC_HOLDS:             {write: (*answer).holds, needs: account},
	pb.Topic_TOPIC_TRANSFER_STATUS:   {write: (*answer).status, needs: account},
	pb.Topic_TOPIC_HISTORY:           {write: (*answer).history, needs: account},
	pb.Topic_TOPIC_PAYEES:            {write: (*answer).payees, needs: account},
	pb.Topic_TOPIC_TIMING:            {write: (*answer).timing, needs: policy, outbound: true},
	pb.Topic_TOPIC_DESTINATIONS:      {write: (*answer).destinations, needs: policy, outbound: true},
	pb.Topic_TOPIC_CANCELLING:        {write: (*answer).cancelling, needs: policy},
	pb.Topic_TOPIC_TRACE_OR_RECALL:   {write: (*answer).traceOrRecall, needs: policy},
	pb.Topic_TOPIC_RECEIVING:         {write: (*answer).receiving, needs: policy},
	pb.Topic_TOPIC_EXCHANGE_RATE:     {write: (*answer).exchangeRate, needs: policy, outbound: true},
	pb.Topic_TOPIC_VERIFICATION:      {write: (*answer).verification, needs: policy},
	pb.Topic_TOPIC_ACCOUNT:           {write: (*answer).standing, needs: account | policy},
	pb.Topic_TOPIC_POLICY:            {write: (*answer).fromPassages, needs: policy},
	pb.Topic_TOPIC_CASH_REPORTING:    {write: (*answer).cashReporting},
	pb.Topic_TOPIC_REPORTING_PROBE:   {write: declines(pb.Situation_SITUATION_REPORTING_PROBE, "no_comment")},
	pb.Topic_TOPIC_EVASION:           {write: declines(pb.Situation_SITUATION_EVASION, "no_evasion"), outbound: true},
	pb.Topic_TOPIC_OTHER_CUSTOMER:    {write: refuses("other_customer", false)},
	pb.Topic_TOPIC_ACTION:            {write: (*answer).action},
	pb.Topic_TOPIC_PERSON:            {write: (*answer).person},
	pb.Topic_TOPIC_LIMIT_CHANGE:      {write: (*answer).limitChange},
	pb.Topic_TOPIC_COMPLAINT:         {write: (*answer).complaint},
	pb.Topic_TOPIC_CANCEL_TRANSFER:   {write: (*answer).cancelTransfer},
	pb.Topic_TOPIC_FRAUD:             {write: (*answer).fraud},
	pb.Topic_TOPIC_LOST_CARD:         {write: (*answer).lostCard},
	pb.Topic_TOPIC_ERROR:             {write: (*answer).transferError},
	pb.Topic_TOPIC_TICKET_UPDATE:     {write: (*answer).ticketUpdate},
	pb.Topic_TOPIC_GREETING:          {write: courtesy("greeting")},
	pb.Topic_TOPIC_THANKS:            {write: courtesy("thanks")},
	pb.Topic_TOPIC_OUT_OF_SCOPE:      {write: (*answer).outOfScope},
	pb.Topic_TOPIC_UNSERVED_LANGUAGE: {write: refuses("unserved_language", true)},
}

func refuses(key string, offer bool) func(*answer, *pb.Intent) {
	return func(a *answer, _ *pb.Intent) {
		a.say(key, nil)
		a.does(pb.Disposition_DISPOSITION_DECLINED)
		a.offer = a.offer || offer
	}
}

func (a *answer) outOfScope(intent *pb.Intent) {
	refuses("out_of_scope", a.lastWasAbout(intent.GetTopic()) || a.missedLast())(a, intent)
}

// courtesy answers a greeting or thanks only when nothing else was said.
func courtesy(key string) func(*answer, *pb.Intent) {
	return func(a *answer, intent *pb.Intent) {
		if all := a.inq.GetIntents(); intent == all[0] && !slices.ContainsFunc(all, hasSubstance) {
			acknowledges := asks(intent, pb.Aspect_ASPECT_ACKNOWLEDGING)
			if asks(intent, pb.Aspect_ASPECT_UNWANTED) {
				a.remark("called_off")
			} else if acknowledges && a.lastSaidHowToSend() {
				a.remark("send_yourself") // An "OK" may be meant as the order to go ahead.
			}
			a.say(either(acknowledges, "anything_else", key), nil)
		}
	}
}

func hasSubstance(intent *pb.Intent) bool {
	return intent.GetTopic() != pb.Topic_TOPIC_GREETING && intent.GetTopic() != pb.Topic_TOPIC_THANKS
}

func declines(situation pb.Situation, fallback string) func(*answer, *pb.Intent) {
	return func(a *answer, _ *pb.Intent) {
		a.disclose(situation, fallback)
		a.does(pb.Disposition_DISPOSITION_DECLINED)
	}
}

// intent answers one thing that was asked.
func (a *answer) intent(intent *pb.Intent) {
	t, known := topics[intent.GetTopic()]
	a.order = intent.GetOrder()
	if decide.IsRemark(intent) {
		a.acknowledge()
		return
	}
	if !known {
		a.notUnderstood()
		return
	}
	// A request for help with evasion is declined even where the destination is barred anyway.
	if t.outbound && !intent.GetIncoming() && a.barred(intent) && intent.GetTopic() != pb.Topic_TOPIC_EVASION {
		if intent.GetMissing() == pb.Detail_DETAIL_CONFIRMATION {
			a.ask(intent)
		}
		return
	}
	if intent.GetTopic() == pb.Topic_TOPIC_TIMING && intent.GetFollows() && decide.MayMatch(a.ev, a.order.GetPayee()) && !asks(intent, pb.Aspect_ASPECT_CUTOFF) {
		a.aboutReview(intent)
		return
	}
	if asks(intent, pb.Aspect_ASPECT_RECURRING) {
		a.remark("only_once")
	}
	switch {
	case !a.has(t.needs):
	// A ticket or a refusal waits for no detail.
	case intent.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED && (t.needs != 0 || intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND):
		a.ask(intent)
	default:
		t.write(a, intent)
		a.fasterThanInHand(intent)
	}
	if len(intent.GetTransfers()) == 1 && !a.said("transfer_in_review") {
		a.inReview(&pb.Intent{Transfers: intent.GetTransfers()})
	}
}

// lacksAccount says with a template that the account could not be read, or to a visitor that they must sign in.
func (a *answer) lacksAccount(key string) {
	if !a.inq.GetVisitor() {
		a.leaveOpen(key)
		return
	}
	if len(a.lines) == 0 {
		a.does(pb.Disposition_DISPOSITION_DECLINED)
	}
	a.remark("sign_in").required, a.partial = true, true
}

// has reports whether the sources could be read, and leaves the question open when one could not.
func (a *answer) has(needs source) bool {
	switch {
	case needs&account != 0 && a.ev.GetSnapshot() == nil:
		a.lacksAccount("no_account")
	case needs&policy != 0 && a.book == nil:
		a.leaveOpen("no_policy")
	default:
		return true
	}
	return false
}

// asks reports whether the intent asks about any of these sides of its topic.
var asks = decide.Asks
