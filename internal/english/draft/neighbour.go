package draft

import (
	"cmp"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
)

// disambiguate settles the words whose meaning depends on a neighbour.
func disambiguate(ts terms, customer string) terms {
	for i, t := range ts {
		switch {
		case t.capital && isAddressee(ts, i, customer):
			t.meaning, t.figure, t.place = meant(cue.Neutral, cue.Addressee), nil, nil
		case t.is(cue.Figure):
			settleFigure(ts, i)
		case t.is(cue.No, cue.Yes):
			settleAnswer(t, ts.at(i-1), ts.at(i+1))
		case t.is(cue.Rail) && (!ts.at(i-1).is(cue.Modal, cue.To, cue.Subject, cue.Not) || t.is(cue.Plural, cue.Sent)):
			t.lose(cue.Send) // "A wire" is no verb.
		default:
			settleWord(ts, i)
		}
	}
	return ts
}

// maxSignature bounds the terms of a name with its title and department.
const maxSignature = 8

// isAddressee recognizes a word of the name in a greeting or a signature: "Hi Ana,", "Thanks, Ana.", "Regards, Tom Hill, Payments".
// Where the customer's name is known, a greeting must use it.
func isAddressee(ts terms, at int, customer string) bool {
	lead := at - 1
	for ts.at(lead).is(cue.Break, cue.Abbreviation, cue.Stop) || ts.at(lead).says(",", "-", ".") {
		lead--
	}
	inName := func(t *term) bool {
		return t != nil && (t.capital || t.is(cue.Break) || t.says(",", "-", "&", "|")) && !t.is(cue.Verb, cue.Figure, cue.Status, cue.Favour)
	}
	end := at
	for end < at+maxSignature && inName(ts.at(end)) {
		end++
	}
	signs := end == len(ts) && (ts.at(lead).is(cue.Salute, cue.Addressee) || ts[at].dashed && (ts.around(at, at-lead, 0).has(cue.Break) || ts[at].unread() && ts.around(at, at-lead, 0).has(cue.Stop)))
	greeted := ts.at(lead).is(cue.Salute, cue.Addressee, cue.Empathy) && !ts[lead:at].has(cue.Stop, cue.Break)
	setOff := ts.at(at-1).says(",") && ts.around(at, maxReach, 0).has(cue.Neutral, cue.Yes, cue.No)
	stands := !ts.at(at+1).is(cue.Noun, cue.Verb, cue.Article, cue.Figure, cue.Filler)
	own := customer == "" || strings.Contains(" "+lex.Fold(customer)+" ", " "+ts[at].word+" ")
	isName := ts[at].unread() || ts[at].is(cue.Name, cue.Place)
	return signs || (greeted || setOff) && stands && own && isName
}

var qualifiers = map[cue.Cue]pb.Qualifier{
	cue.About: pb.Qualifier_QUALIFIER_ABOUT, cue.JustOver: pb.Qualifier_QUALIFIER_OVER,
	cue.JustUnder: pb.Qualifier_QUALIFIER_UNDER, cue.UpTo: pb.Qualifier_QUALIFIER_UP_TO,
}

func settleFigure(ts terms, i int) {
	t, previous := ts[i], ts.at(i-1)
	for word, qualifier := range qualifiers {
		if previous.is(word) {
			t.qualifier, previous.claimed = cmp.Or(t.qualifier, qualifier), true
		}
	}
	switch {
	case previous.is(cue.Only):
		previous.claimed = true
	case previous.is(cue.Negative) && t.is(cue.Amount):
		t.figure.Number, previous.claimed = -t.figure.GetNumber(), true
	case previous.is(cue.Within) && t.is(cue.Period):
		t.qualifier = cmp.Or(t.qualifier, pb.Qualifier_QUALIFIER_UP_TO)
		previous.become(cue.Grammar)
	case previous.is(cue.From) && t.is(cue.Date):
		previous.gain(cue.Onward)
	}
}

// settleAnswer tells an answer, which stands alone, from "no fee".
func settleAnswer(t, previous, next *term) {
	switch {
	case previous.is(cue.Indefinite):
		t.become(cue.Neutral) // "That is not a yes or a no."
	case next == nil || next.is(cue.Stop, cue.Break, cue.HardJoint) || next.says(",", "-", ":", "(", ")", "!", "."):
		t.lose(cue.Not, cue.None, cue.Guarantee)
	case t.is(cue.Not, cue.Neutral, cue.Grammar):
		t.lose(cue.No, cue.Yes)
	}
}

func settleWord(ts terms, i int) {
	t, previous, next := ts[i], ts.at(i-1), ts.at(i+1)
	switch {
	case t.word == "'s" && (previous.is(cue.Grammar) && !previous.is(cue.We) || next.is(cue.Grammar, cue.Not)):
		t.lose(cue.Article)
	case t.word == "'s":
		t.lose(cue.Verb, cue.Be)
	case t.is(cue.Status, cue.InReview) && isGeneric(ts, i):
		t.lose(cue.Status)
		t.gain(cue.Generic)
	case t.is(cue.Until) && ts.around(i+1, 0, 1).has(cue.Date, cue.Clock, cue.Cutoff):
		t.become(cue.Grammar, cue.Until, cue.Before)
	case t.says("each") && !next.is(cue.Noun) && !next.says("way"):
		t.lose(cue.Sweeping)
	case t.says("due") && next.is(cue.Report, cue.Dispute, cue.Speech):
		t.become(cue.Noun, cue.Due) // "From the day it was due to report it" gives no cause.
	case t.is(cue.Add) && next.is(cue.UpTo) && ts.at(i+2).is(cue.Amount):
		t.meaning, next.meaning = meant(cue.Noun, cue.Total), meant(cue.Grammar)
	case t.is(cue.Through) && !next.is(cue.HardJoint, cue.After) && ts.around(i+1, 0, 2).has(cue.Screening, cue.InReview, cue.Enhanced, cue.Review, cue.Sanctions):
		t.become(cue.Noun)
	case (t.is(cue.Through, cue.PaidOut, cue.Arrive) || t.says("get") && previous.is(cue.Name) && next.says("it")) && ts.around(i, maxReach, 0).find(cue.Verb).says("did") && !ts.around(i+1, 0, maxReach).has(cue.Date):
		t.become(cue.Status, cue.Completed)
	case t.says("not") && (i == 0 || previous.says(",") && ts.at(i-2).is(cue.Empathy) && i <= maxReach) && namesOnlyAnAmount(ts[i+1:]):
		t.become(cue.No) // "Not $8,000", "not at that size".
	case t.is(cue.Party) && next.says(":"), t.says("other") && previous.says("the") && next.is(cue.Amount):
		t.lose(cue.Party, cue.Thing)
	}
}

func namesOnlyAnAmount(ts terms) bool {
	end := ts.index(cue.SoftJoint, cue.HardJoint, cue.Stop, cue.Break)
	words := ts[:max(end, 0)]
	return words.has(cue.Money, cue.Amount) && len(words.all(cue.Grammar, cue.Money, cue.Amount, cue.Today)) == len(words) && !words.has(cue.Each, cue.Sweeping)
}

// isGeneric tells the status in "declined transfers" or "a returned ACH" from that of a particular transfer.
func isGeneric(ts terms, at int) bool {
	next := at + 1
	for next <= at+maxReach && ts.at(next).is(cue.Status, cue.SoftJoint) {
		next++
	}
	return ts.at(next).is(cue.Transfer) && (ts.at(next).is(cue.Plural) || ts.at(at-1).is(cue.Indefinite))
}
