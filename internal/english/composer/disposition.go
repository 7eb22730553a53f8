package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// byProminence lists what an answer can do, the foremost last. An answer that does several is counted under the foremost.
var byProminence = []pb.Disposition{
	pb.Disposition_DISPOSITION_DECLINED,
	pb.Disposition_DISPOSITION_NO_ANSWER_FOUND,
	pb.Disposition_DISPOSITION_UNAVAILABLE,
	pb.Disposition_DISPOSITION_ASKED_BACK,
	pb.Disposition_DISPOSITION_NOT_UNDERSTOOD,
	pb.Disposition_DISPOSITION_HANDED_OFF,
	pb.Disposition_DISPOSITION_WARNED,
}

// reasonsLeftOpen gives what an answer does when it leaves a question open with each template.
var reasonsLeftOpen = map[string]pb.Disposition{
	"no_account":           pb.Disposition_DISPOSITION_UNAVAILABLE,
	"no_policy":            pb.Disposition_DISPOSITION_UNAVAILABLE,
	"no_regulations":       pb.Disposition_DISPOSITION_UNAVAILABLE,
	"no_decision_account":  pb.Disposition_DISPOSITION_UNAVAILABLE,
	"no_decision_policy":   pb.Disposition_DISPOSITION_UNAVAILABLE,
	"send_unscreened":      pb.Disposition_DISPOSITION_UNAVAILABLE,
	"no_passage":           pb.Disposition_DISPOSITION_NO_ANSWER_FOUND,
	"cannot_answer":        pb.Disposition_DISPOSITION_NO_ANSWER_FOUND,
	"no_earlier_balance":   pb.Disposition_DISPOSITION_NO_ANSWER_FOUND,
	"incoming_unconfirmed": pb.Disposition_DISPOSITION_NO_ANSWER_FOUND,
	"payees_unlisted":      pb.Disposition_DISPOSITION_NO_ANSWER_FOUND,
	"send_too_many":        pb.Disposition_DISPOSITION_DECLINED,
	"needs_specialist":     pb.Disposition_DISPOSITION_DECLINED,
	"ask_no_more":          pb.Disposition_DISPOSITION_NOT_UNDERSTOOD,
}

// does notes something that the answer does.
func (a *answer) does(disposition pb.Disposition) {
	if slices.Index(byProminence, disposition) > slices.Index(byProminence, a.disposition) {
		a.disposition = disposition
	}
}
