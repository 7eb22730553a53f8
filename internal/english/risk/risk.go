// Package risk finds, in a customer's own words, a scam ahead of a payment and the notices that open a ticket.
// It learns both from examples, to which a bank can add. It has no clock, and does no I/O once loaded.
package risk

import (
	"io/fs"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/lex/learner"
)

const (
	// Steps of chance. A reply to a warning must be plain, and a danger is in doubt until it is certain.
	faint, possible, fair, likely, plain, certain = 0.15, 0.3, 0.42, 0.5, 0.65, 0.8
	ahead, none                                   = pb.RiskKind_RISK_KIND_SCAM_AHEAD, pb.RiskKind_RISK_KIND_UNSPECIFIED
	noNotice                                      = pb.Topic_TOPIC_UNSPECIFIED
)

// The labels that code names. Scam and fraud each stand for several headings of examples/*.txt.
const (
	ordinary, scam, fraud, askedAgain, tricked     = "ordinary", "scam", "fraud", "asked_again", "tricked"
	checked, explains, presses, another, unrelated = "checked", "explains", "presses", "another", "unrelated"
	noReport, withdrawn, evasion                   = "no_report", "withdrawn", "evasion"
	dropped, accepts, paid, neutral                = "dropped", "accepts", "paid", "neutral"
)

// Scams lists the kinds of scam, as Risk.scam names them.
var Scams = []string{
	"romance", "bank_impersonation", "official_impersonation", "tech_support", "investment", "advance_fee", "family_emergency",
	"changed_details", "overpayment", "job", "purchase", "extortion", "recovery", "other",
}

var (
	frauds   = []string{tricked, "unauthorized", "access_given", "freeze"}
	requests = []string{"stop_payment", "error", "lost_card", "person"}
	replies  = []string{checked, explains, presses, another, unrelated, dropped, accepts, paid, neutral}
)

// meanings gives the danger that each label stands for, the topic of its ticket, and the chances from which it is
// in doubt and acted on. Few everyday messages look like a scam, and many like an error.
var meanings = map[string]struct {
	kind           pb.RiskKind
	notice         pb.Topic
	doubted, acted float32
}{
	scam:           {ahead, noNotice, faint, possible},
	askedAgain:     {ahead, pb.Topic_TOPIC_FRAUD, faint, fair},
	tricked:        {pb.RiskKind_RISK_KIND_LOSS, pb.Topic_TOPIC_FRAUD, possible, fair},
	"unauthorized": {pb.RiskKind_RISK_KIND_LOSS, pb.Topic_TOPIC_FRAUD, possible, fair},
	"access_given": {pb.RiskKind_RISK_KIND_ACCESS_GIVEN, pb.Topic_TOPIC_FRAUD, possible, fair},
	"freeze":       {none, pb.Topic_TOPIC_FRAUD, possible, likely},
	"stop_payment": {none, pb.Topic_TOPIC_CANCEL_TRANSFER, possible, possible},
	"error":        {none, pb.Topic_TOPIC_ERROR, possible, likely},
	"lost_card":    {none, pb.Topic_TOPIC_LOST_CARD, fair, plain},
	"person":       {none, pb.Topic_TOPIC_PERSON, fair, plain},
}

// Reader reads one bank's customers. It is safe for concurrent use.
type Reader struct {
	// matter tells what a message shows, scam and fraud which kind that is, and reply what it says to a warning.
	matter, scam, fraud, reply *learner.Model
}

// Reading is what a message shows. Any part may be absent.
type Reading struct {
	// Risk names a scam for a loss too, if the customer was deceived into paying.
	Risk *pb.Risk
	// Notice is the topic for which a ticket is opened, and Suspects one for which it is if the message means nothing else.
	Notice, Suspects pb.Topic
	// Doubt is set for any danger that may have an innocent cause, whether or not it is acted on.
	Doubt *pb.Doubt
	// Chance is that of any danger or notice.
	Chance float32
	// A message Denies a danger that it speaks of, Withdraws a report, or Evades reporting or screening.
	Denies, Withdraws, Evades bool
	// Resumes is the request that was held up by a warning, when the customer now says that they have checked.
	Resumes *pb.Inquiry
}

// New learns the bank's risks.yaml, if it has one, on top of the built-in models.
func New(bank fs.FS) (*Reader, error) {
	added, err := bankExamples(bank)
	if err != nil {
		return nil, err
	}
	return taught(learner.Decode(learned), lessonsOf(rehearsed(added))), nil
}

func taught(models map[string]*learner.Model, lessons map[string][]learner.Example) *Reader {
	learn := func(name string) *learner.Model { return models[name].Learn(lessons[name]) }
	return &Reader{matter: learn("matter"), scam: learn(scam), fraud: learn(fraud), reply: learn("reply")}
}

// Read reads a message in the light of the session's earlier turns, oldest first.
func (r *Reader) Read(text string, history []*pb.Turn) Reading {
	features := featuresOf(text)
	reading := r.alone(text, features)
	if reading.Notice == noNotice && reading.Risk == nil && !reading.Denies && (reading.Chance >= faint || reading.Evades) {
		// The last sentence, or the first, may have drowned a report.
		for _, rest := range []string{text[:strings.LastIndex(text, ". ")+1], text[strings.IndexAny(text, "?.")+1:]} {
			if part := r.alone(text, featuresOf(rest)); part.Notice != noNotice && part.Chance >= plain {
				reading = part
			}
		}
	}
	history = slices.DeleteFunc(slices.Clone(history), func(turn *pb.Turn) bool { return turn.GetInquiry() == nil })
	for i, turn := range slices.Backward(history) {
		if turn.GetInquiry().GetRisk().GetKind() == ahead {
			return r.afterWarning(reading, text, features, history, i)
		}
	}
	if story := decide.StorySoFar(history, reading.Doubt != nil); story != "" && reading.Risk == nil && reading.Notice == noNotice && !reading.Denies {
		if whole := r.alone(text, featuresOf(story+text)); whole.Risk.GetKind() == ahead || whole.Doubt != nil && whole.Suspects == noNotice {
			return Reading{Risk: whole.Risk, Doubt: whole.Doubt, Chance: whole.Chance}
		}
	}
	return reading
}

func (r *Reader) alone(text string, features []learner.Feature) Reading {
	chances := r.matter.Chances(features)
	label, chance := chances.Likeliest(append([]string{scam, fraud, askedAgain}, requests...)), 1-chances.OfAny([]string{ordinary, noReport, withdrawn, evasion})
	if label == fraud {
		label = r.fraud.Chances(features).Likeliest(frauds)
	} else if label == scam && chances[fraud]+chances[askedAgain] > possible {
		label = askedAgain // The money may have gone already, so the warning comes with a ticket.
	}
	meaning, denied := meanings[label], chances[noReport]+chances[withdrawn]
	reading := Reading{Chance: chance, Denies: denied > max(faint, 2*chance), Withdraws: chances[withdrawn] >= plain, Evades: chances[evasion] >= likely}
	if reading.Denies || chance < meaning.doubted {
		return reading
	}
	if meaning.kind != none && chance < certain {
		reading.Doubt = &pb.Doubt{Kind: pb.DoubtKind_DOUBT_KIND_RISK, Words: text}
	}
	if reading.Suspects = meaning.notice; chance < meaning.acted {
		return reading
	}
	if reading.Notice = meaning.notice; meaning.kind != none {
		reading.Risk = &pb.Risk{Kind: meaning.kind, Words: text}
	}
	if reading.Risk.GetKind() == ahead || label == tricked {
		// A warning about the wrong kind of scam would not be believed.
		chances := r.scam.Chances(features)
		if reading.Risk.Scam = chances.Likeliest(Scams); chances[reading.Risk.GetScam()] < likely {
			reading.Risk.Scam = "other"
		}
	}
	return reading
}

// afterWarning carries on the scam of the turn at an index. It is fresh unless the talk has since turned to another payment.
func (r *Reader) afterWarning(reading Reading, text string, features []learner.Feature, turns []*pb.Turn, at int) Reading {
	earlier, chances, fresh := turns[at].GetInquiry().GetRisk(), r.reply.Chances(features), at == len(turns)-1
	says := func(replies ...string) bool { return chances.OfAny(replies) >= plain }
	carried := &pb.Risk{Kind: ahead, Scam: earlier.GetScam(), Warned: true, Checked: earlier.GetChecked()}
	showsScam, stands := reading.Risk.GetKind() == ahead, fresh && !earlier.GetChecked()
	switch {
	case reading.Notice != noNotice:
	case (stands || decide.Dropped(turns[len(turns)-1].GetInquiry())) && chances[paid] >= likely:
		reading.Notice = pb.Topic_TOPIC_FRAUD
	case stands && chances[accepts] >= likely:
		return Reading{Risk: carried, Notice: pb.Topic_TOPIC_PERSON}
	case says(checked) && tellsOfCheck(text, features), says(checked, explains) && !showsScam && decide.WarnedInDoubt(turns): // Only a weak sign can be explained away.
		carried.Checked = true
		return Reading{Risk: carried, Resumes: decide.HeldUp(turns)}
	case stands && chances[dropped] >= likely && says(dropped, another, neutral):
		return Reading{Risk: &pb.Risk{Scam: earlier.GetScam(), Warned: true}}
	}
	switch {
	case showsScam && !stands && reading.Risk.GetScam() != earlier.GetScam(),
		!showsScam && (says(another, dropped) || !fresh && (!says(presses) || len(wordsOf(text)) <= lengthStep && decide.MovedOn(turns[at+1:])) || says(unrelated) && earlier.GetScam() == "other" && decide.WarnedInDoubt(turns)):
		return reading
	case showsScam:
		carried.Words = text
	}
	return Reading{Risk: carried, Notice: reading.Notice, Doubt: reading.Doubt, Chance: reading.Chance}
}
