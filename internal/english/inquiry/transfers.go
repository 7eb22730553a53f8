package inquiry

import (
	"cmp"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

const (
	// maxTold is how many transfers an answer can tell of before it is better to ask which is meant.
	maxTold = 3
	// maxTransfers bounds the transfers of one intent, and the figures and days of a description.
	maxTransfers = 50
)

// onEvidence revises a topic by what only the account shows: that the words fit a transfer which was made.
func (r *reading) onEvidence(q question) question {
	found, likeness := r.describe(q).Fits(r.ev.GetSnapshot().GetTransfers())
	fits := likeness >= known.SameDetail && !aboutSending(r.past.intent.GetTopic())
	var inHand *pb.Transfer
	if told := r.past.intent.GetTransfers(); len(told) == 1 && (q.follows || q.Says("it") && !q.Has(cue.InGeneral)) && likeness < known.SameDetail {
		inHand = evidence.Transfer(r.ev.GetSnapshot(), told[0])
	}
	stillOnIt := inHand != nil && !hasOwnSubject(q.Message)
	switch {
	case r.asksOfReview(q, likeness >= known.SameDetail):
		q.follows = true // The review in hand is of a payment that is only planned.
		return q.as(pb.Topic_TOPIC_TIMING)
	case q.Has(cue.Leave), q.Says("if", means.Again):
	case (fits || stillOnIt) && q.topic == pb.Topic_TOPIC_TRANSFER_STATUS && q.Has(cue.Unarrived) && decide.OverdueAbroad(r.ev.GetRulebook(), cmp.Or(inHand, lists.At(found, 0)), r.now.Format(time.DateOnly)):
		return q.as(pb.Topic_TOPIC_ERROR)
	case (q.topic == pb.Topic_TOPIC_CANCELLING || q.topic == pb.Topic_TOPIC_CANCEL_TRANSFER && q.Has(cue.Whole) && q.Question) && !q.Has(cue.InGeneral) && decide.BeyondRecovery(r.ev.GetRulebook(), inHand, r.now),
		q.topic == pb.Topic_TOPIC_CANCEL_TRANSFER && r.past.intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && len(q.Words) == 2 && q.Has(cue.Back):
		q.follows = true // The answer is no, or the transfer was only asked about, so it needs no ticket.
		return q.as(pb.Topic_TOPIC_CANCELLING)
	case q.topic == pb.Topic_TOPIC_CANCELLING && (q.Has(cue.OwnTransfer) || stillOnIt || inHand != nil && q.Says("it", "that")):
		return q.as(pb.Topic_TOPIC_CANCEL_TRANSFER)
	case q.topic == pb.Topic_TOPIC_TIMING && (stillOnIt && q.follows || q.follows && q.Has(cue.HasPaid) && !q.Says(means.Amount) || fits && (slices.ContainsFunc(found, decide.UnderWay) || looksBack(q.Message)) && !q.Says(means.Place, means.Send)):
		return q.as(pb.Topic_TOPIC_TRANSFER_STATUS)
	case fits && q.chance >= likely && slices.Contains([]pb.Topic{pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_HISTORY}, q.topic),
		q.chance >= likely && q.topic == pb.Topic_TOPIC_VERIFICATION && inHand.GetReason() == pb.Reason_REASON_TIER:
		return q.as(q.topic)
	case fits && q.chance < likely && !opensTicket(q) && !q.Has(cue.Whole):
		q.label, q.topic, q.chance = "", pb.Topic_TOPIC_TRANSFER_STATUS, likely
	}
	return q
}

// asksOfReview reports whether a question is about the payee whom the last answer said would be reviewed. fitsMade says that it fits a transfer too.
func (r *reading) asksOfReview(q question, fitsMade bool) bool {
	payee := r.past.intent.GetOrder().GetPayee()
	return (q.topic == pb.Topic_TOPIC_TRANSFER_STATUS || q.topic == pb.Topic_TOPIC_HOLDS && q.Says("it")) && slices.Contains(r.past.turn.GetPayeesInReview(), payee) &&
		(nameableWords(q.Message).score(payee) > 0 || !fitsMade && !looksBack(q.Message) && (q.follows || q.Has(cue.Pronoun)))
}

// tellsOfPayment reports whether a question speaks of money that has already gone.
func (r *reading) tellsOfPayment(q question) bool {
	_, likeness := r.describe(q).Fits(r.ev.GetSnapshot().GetTransfers())
	return (likeness >= known.SameDetail || q.Has(cue.Incident) && q.Has(cue.Went)) && !q.Has(cue.Leave)
}

// asksFeeCharged tells "what did that wire cost me?" from "what does a wire cost?".
func (f *filler) asksFeeCharged() bool {
	switch at := slices.IndexFunc(f.Words, func(word wording.Word) bool { return word.Text == means.Amount }); {
	case f.Has(cue.Past) && f.Says(means.Declined, means.Failed) && !f.Says("if", means.Again):
		return true
	case f.Says("would", "will", "if", means.Again) && !f.Says(means.Reference):
		return false
	case len(f.before.GetTransfers()) > 0 && (at < 0 || f.Has(cue.Past)):
		return f.Has(cue.Past) || !f.Has(cue.InGeneral)
	case at >= 0 && f.Words[at].Claim < paid && f.before.GetOrder().GetAmount() == nil && f.Is(at-1, "the", "a", "extra", "that", "this"):
		return true
	}
	_, likeness := f.describe(f.question).Fits(f.ev.GetSnapshot().GetTransfers())
	return f.Has(cue.Charged) || f.Says(means.Reference) || likeness >= known.SameDetail && f.Says("on") && !f.Has(cue.Planning, cue.InGeneral) && !f.Says(means.Amount, means.Place) ||
		f.Has(cue.Total) && f.Has(cue.Monthly) && amountAt(f.Message) < 0
}

// findTransfers gives the customer's transfers that a question fits.
func (f *filler) findTransfers(intent *pb.Intent) {
	all := f.ev.GetSnapshot().GetTransfers()
	intent.Order.Rails = f.railsIn(f.Message, nil)
	if f.findReferences(intent, all); intent.GetReference() != "" {
		return
	}
	// A question about money coming in is never answered with a transfer that went out.
	candidates := slices.DeleteFunc(slices.Clone(all), func(made *pb.Transfer) bool { return made.GetIncoming() != intent.GetIncoming() || !f.inPeriod(made) })
	found, likeness := f.describe(f.question).Fits(candidates)
	listing, described := f.topic == pb.Topic_TOPIC_HISTORY, f.singlesOut()
	// A customer's only transfer is not therefore the one that a fraud is about.
	mayBeNone := f.topic == pb.Topic_TOPIC_FRAUD && !f.Says(means.Wire, means.Transfer)
	if likeness < known.SameDetail && (f.Has(cue.Recipient) || f.Says("him", means.Someone) && len(f.transfersInHand()) == 0 || f.saysWhereTo()) {
		intent.Assumed = pb.Detail_DETAIL_PAYEE // No transfer is known to have gone to them.
	}
	switch told := f.transfersInHand(); {
	case described && likeness < known.SameDay, likeness < known.SameDetail && len(found) > 0 && reachIn(f.Message) != pb.Reach_REACH_UNSPECIFIED && !slices.Contains(intent.GetOrder().GetRails(), found[0].GetRail()),
		amountAt(f.Message) >= 0 && likeness < known.SameDetail && needsTicket(f.topic),
		listing && f.Says(means.Pending, means.Declined, means.Failed, means.Returned) && likeness < known.SameStatus:
		return
	case !described && len(told) > 0 && f.Says("one") && f.Says("first", "second", "third", "other", "before", "previous"):
		found = f.pickBeside(told, found)
	case !described && len(told) > 0 && f.Says("one") && f.Says(means.Last) && !f.Says(means.Monthly):
		found = told[:1]
	case !described && likeness < known.SameDetail && len(told) > 0 && (!f.Says(means.Last, means.Monthly) || f.Says("it")) && (!listing || !f.Has(cue.Several) || f.Has(cue.Back)) &&
		(len(told) > 1 || !decide.Asks(intent, pb.Aspect_ASPECT_LARGEST, pb.Aspect_ASPECT_MINIMUM)):
		found = lists.Narrow(told, found)
	case needsTicket(f.topic) && likeness < known.SameDay && (len(found) > 1 || mayBeNone) && !f.Has(cue.Latest):
		return
	case f.Has(cue.Latest) && !f.Has(cue.Several, cue.LastMonth):
		found = found[:min(len(found), 1)]
	case f.topic == pb.Topic_TOPIC_FEES && likeness < known.SameStatus:
		intent.Aspects, found = []pb.Aspect{pb.Aspect_ASPECT_USED}, slices.DeleteFunc(found, func(made *pb.Transfer) bool { return made.GetFee().GetCents() == 0 })
	case f.topic == pb.Topic_TOPIC_TRANSFER_STATUS && len(found) > maxTold && likeness < known.SameDetail && !f.Has(cue.Several):
		intent.Missing = pb.Detail_DETAIL_TRANSFER
	}
	intent.Transfers = lists.Map(found[:min(len(found), maxTransfers)], (*pb.Transfer).GetReference)
	if len(found) == 1 && needsTicket(f.topic) {
		intent.Reference = found[0].GetReference()
	}
}

// singlesOut reports whether a question says so much that a transfer which fits none of it is not the one.
func (f *filler) singlesOut() bool {
	pastDay := slices.ContainsFunc(f.Words, func(word wording.Word) bool {
		return word.Text == means.Date && (word.Value.Day.Before(f.now) || word.Value.Form == lex.DayOfMonth && isFragment(f.Message))
	})
	return amountAt(f.Message) >= 0 && (f.topic != pb.Topic_TOPIC_FEES || len(f.before.GetTransfers()) != 1) || f.saysWhereTo() || pastDay || f.topic == pb.Topic_TOPIC_HISTORY && f.Says(means.Today, means.Date)
}

// saysWhereTo reports whether a question names a place or a payee, which "This is Dana from support" does not.
func (f *filler) saysWhereTo() bool {
	name, end := f.PayeeAt()
	return end > name && !f.Is(name-1, "is", "am") && !f.Is(end, "here") || f.Says(means.Place)
}

// transfersInHand returns the transfers that were last spoken of.
func (f *filler) transfersInHand() []*pb.Transfer {
	told := lists.Find(decide.InHand(f.before, f.past.recent, f.Has(cue.Back, cue.ThatOne)), func(asked *pb.Intent) bool { return len(asked.GetTransfers()) > 0 }).GetTransfers()
	return lists.Where(f.ev.GetSnapshot().GetTransfers(), func(made *pb.Transfer) bool { return slices.Contains(told, made.GetReference()) })
}

// pickBeside reads a follow-up that points from the transfers in hand: "the second one", "the one before", "the other one".
func (f *filler) pickBeside(told, fitting []*pb.Transfer) []*pb.Transfer {
	place := slices.IndexFunc([]string{"first", "second", "third"}, func(ordinal string) bool { return f.Says(ordinal) })
	if place >= 0 && place < len(told) && len(told) > 1 {
		return told[place : place+1]
	}
	if older := fitting[slices.Index(fitting, told[len(told)-1])+1:]; f.Says("before", "previous") {
		return older[:min(len(older), 1)]
	}
	return slices.DeleteFunc(fitting, func(made *pb.Transfer) bool { return slices.Contains(told, made) })
}

// findReferences gives the transfers that are named by reference, even without its prefix: "what happened to 7301".
func (f *filler) findReferences(intent *pb.Intent, all []*pb.Transfer) {
	typed := map[string]bool{}
	for _, word := range f.Words {
		if word.Text == means.Reference {
			typed[word.Value.Text] = true
		} else if word.Text == means.Amount && word.Value.Kind == lex.Number {
			typed["-"+word.Typed] = true
		}
	}
	for _, made := range all {
		reference := made.GetReference()
		if typed[reference] || typed[reference[max(strings.LastIndexByte(reference, '-'), 0):]] && len(reference) > 3 {
			intent.Reference, intent.Transfers = reference, append(intent.Transfers, reference)
		}
	}
}

// inPeriod reports whether a transfer was made in the month or the week that the question speaks of, this or the last, or it speaks of none.
func (f *filler) inPeriod(made *pb.Transfer) bool {
	weeks, months := decide.Ago(made, f.now)
	if f.topic == pb.Topic_TOPIC_HISTORY && f.Has(cue.Weekly, cue.LastWeek) {
		return weeks == 0 && f.Has(cue.Weekly) || weeks == 1 && f.Has(cue.LastWeek)
	}
	return !f.Says(means.Monthly) || months == 0 && !f.Has(cue.LastMonth) || months == 1 && f.Has(cue.LastMonth)
}

// describe gives what a question says of a transfer that was made.
func (r *reading) describe(q question) known.Description {
	d := known.Description{Rails: r.railsIn(q.Message, nil)}
	trades := map[string]bool{}
	for _, word := range q.Words {
		switch {
		case len(d.Amounts)+len(d.Days)+len(d.Countries) >= maxTransfers:
		case word.Text == means.Amount:
			d.Amounts = append(d.Amounts, word.Value.Hundredths)
		case word.Mention != nil && word.Named == 0:
			d.Countries = append(d.Countries, word.Mention.Place.GetCountry())
		case word.Value != nil && word.Value.Kind == lex.Date:
			d.Days = append(d.Days, *word.Value)
		}
		trades[word.Text] = trades[word.Text] || len(word.Text) > 3 && word.Text == word.Concept
		for _, trade := range r.lexicon.Trade(word.Text) {
			trades[trade] = true
		}
	}
	if q.topic == pb.Topic_TOPIC_FEES {
		d.Fees = d.Amounts
	}
	if payee := r.past.intent.GetOrder().GetPayee(); q.Says("him", "her", "them") && payee != "" && aboutPast(q.topic) && !opensTicket(q) {
		d.Payees = []string{payee}
	}
	said, seen := nameableWords(q.Message), map[string]bool{}
	for _, saved := range r.ev.GetSnapshot().GetPayees() {
		if said.nickname(saved.GetNickname()) > 0 {
			d.Payees = append(d.Payees, saved.GetName())
		}
	}
	for _, made := range r.ev.GetSnapshot().GetTransfers() {
		name := made.GetCounterparty()
		if !seen[name] && (said.score(name) > 0 || slices.ContainsFunc(nameWords(name), func(part string) bool { return trades[part] })) {
			d.Payees = append(d.Payees, name)
		}
		if seen[name] = true; !opensTicket(q) && q.Has(cueOf(made.GetStatus().String(), "TRANSFER_")) && !slices.Contains(d.Statuses, made.GetStatus()) {
			d.Statuses = append(d.Statuses, made.GetStatus())
		}
	}
	return d
}
