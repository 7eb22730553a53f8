package composer

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check"
	"github.com/countersign/countersign/internal/english/draft"
)

// warningPrefix starts the name of every template of a warning.
const warningPrefix = "warn_"

// aboutOwnAffairs lists the topics that say nothing of a payment to come, and so are answered even after a warning.
var aboutOwnAffairs = []pb.Topic{
	pb.Topic_TOPIC_BALANCE, pb.Topic_TOPIC_HOLDS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_ACCOUNT,
	pb.Topic_TOPIC_CANCELLING, pb.Topic_TOPIC_TRACE_OR_RECALL, pb.Topic_TOPIC_TICKET_UPDATE, pb.Topic_TOPIC_REPORTING_PROBE, pb.Topic_TOPIC_THANKS,
}

// warn tells of a scam ahead, and reports whether that is the whole answer. Nothing is said of how the money could go.
func (a *answer) warn(intents []*pb.Intent) bool {
	risk := a.inq.GetRisk()
	needsPerson := func(intent *pb.Intent) bool { return decide.Matter(intent.GetTopic()) != pb.Matter_MATTER_UNSPECIFIED }
	bearsOnIt := func(intent *pb.Intent) bool {
		return !needsPerson(intent) && !slices.Contains(aboutOwnAffairs, intent.GetTopic()) && (!a.awaitsSpecialist() || decide.AboutSending(intent) || intent.GetTopic() == pb.Topic_TOPIC_EVASION)
	}
	if decide.Dropped(a.inq) {
		return a.letGo(intents)
	}
	if !decide.Warns(a.inq) || risk.GetWarned() && risk.GetWords() == "" && !slices.ContainsFunc(intents, bearsOnIt) {
		return false
	}
	kind := risk.GetScam()
	if _, known := a.wording[warningPrefix+kind+"_check"]; !known {
		kind = "other"
	}
	then := either(a.cannotBeGenuine(kind), "never", "then")
	parts := []string{"first", kind, kind + "_check", then}
	if risk.GetWarned() && len(a.turns) > 0 {
		// A second warning is shorter, and none is worded as the one before it.
		parts = []string{"again", kind + "_check", then}
		if a.inq.GetMove() == pb.Move_MOVE_ASKS_WHY || strings.Contains(a.turns[len(a.turns)-1].GetAnswer(), a.wording[warningPrefix+"again"].fill(nil, a.book.GetBank())) {
			parts = []string{"reason", kind, then}
		}
	}
	for i, part := range parts {
		l := a.say(warningPrefix+part, nil)
		l.cites, l.required, l.extra = []string{evidence.WordingID}, i == 0, i > 1
	}
	for _, intent := range intents {
		if needsPerson(intent) {
			a.ticket(intent)
			a.inReview(intent)
		} else if decide.AboutSending(intent) {
			a.barred(intent)
		}
	}
	if slices.ContainsFunc(intents, func(intent *pb.Intent) bool { return intent.GetTopic() == pb.Topic_TOPIC_FRAUD }) {
		a.offerHelpWithFraud()
	}
	a.offer = true
	a.does(pb.Disposition_DISPOSITION_WARNED)
	return true
}

// neverGenuine lists the scams whose request no honest party makes.
var neverGenuine = []string{"bank_impersonation", "advance_fee", "extortion", "recovery", "tech_support"}

// cannotBeGenuine reports whether it would mislead to speak of the request turning out genuine: by its kind, or since the customer has just been robbed.
func (a *answer) cannotBeGenuine(kind string) bool {
	robbed := func(turn *pb.Turn) bool { return turn.GetInquiry().GetRisk().GetKind() == pb.RiskKind_RISK_KIND_LOSS }
	return !a.doubts(pb.DoubtKind_DOUBT_KIND_RISK) && (slices.Contains(neverGenuine, kind) || slices.ContainsFunc(decide.Recent(a.turns), robbed))
}

// letGo answers a customer who gives up the payment that was warned of, and reports whether they ask nothing more.
func (a *answer) letGo(intents []*pb.Intent) bool {
	a.remark("dropped").required = true
	a.remark(either(a.inq.GetRisk().GetScam() == decide.ChangedDetails, "dropped_details", "dropped_advice")).required = true
	if slices.ContainsFunc(intents, hasSubstance) {
		return false
	}
	a.offer = true
	return true
}

// vetWarning checks a bank's warning. It is advice, which no evidence can confirm, so it passes unless it has a
// figure or the checks find fault with it.
func vetWarning(audience pb.Audience, t template) error {
	text := t.fill(nil, "the bank")
	if strings.ContainsFunc(text, unicode.IsDigit) {
		return errors.New("a warning may hold no figure, since nothing checks it when it is shown")
	}
	inq := &pb.Inquiry{Audience: audience, Risk: &pb.Risk{Kind: pb.RiskKind_RISK_KIND_SCAM_AHEAD, Warned: true}}
	written, ev := &pb.Draft{Sentences: []*pb.Sentence{{Text: text}}}, &pb.Evidence{Regulations: &pb.Regulations{}}
	request := &pb.EvaluateRequest{Draft: written, Reading: draft.Read(written, inq, ev), Inquiry: inq, Evidence: ev}
	for _, dimension := range dimensions {
		if findings := check.Run(dimension, request).GetFindings(); len(findings) > 0 {
			return errors.New("the warning fails: " + explain(findings[0]))
		}
	}
	return nil
}
