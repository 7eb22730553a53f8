package draft

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/conditions"
	"github.com/countersign/countersign/internal/english/draft/cue"
)

// maxClauseTerms bounds a clause, and maxSentenceTerms a sentence, so that work on either is constant.
// What is longer is read in pieces and is never settled by code.
const (
	maxClauseTerms   = 48
	maxSentenceTerms = 128
)

// sentence is a sentence of prose or an item of a list.
type sentence struct {
	terms
	clauses []*clause
	// question and heading tell what the sentence is from how it ends or where it stands.
	question, heading bool
	overlong          bool
	conditions        conditions.Named
}

// sentencesOf lays a text's terms out as sentences of clauses. A table's row is read as one, and its bars are never accounted for.
func sentencesOf(all terms) (sentences []*sentence) {
	for _, line := range all.split(cue.Break) {
		for _, words := range line.split(cue.Stop) {
			if !slices.ContainsFunc(words, func(t *term) bool { return len(t.word) > 1 || !t.is(cue.Grammar) }) {
				continue
			}
			for piece := range slices.Chunk(words, maxSentenceTerms) {
				s := &sentence{terms: piece, clauses: clausesOf(piece), question: words.last().says("?"), overlong: len(piece) < len(words)}
				s.heading = words.last().says(":") || len(words) == len(line) && !words.has(cue.Figure, cue.Verb, cue.Free)
				sentences = append(sentences, s)
			}
		}
	}
	return sentences
}

// split lists the stretches between the terms with a cue. Some may be empty, but not the last.
func (ts terms) split(at cue.Cue) (parts []terms) {
	for len(ts) > 0 {
		end := ts.index(at)
		if end < 0 {
			end = len(ts)
		}
		parts, ts = append(parts, ts[:end:end]), ts[min(end+1, len(ts)):]
	}
	return parts
}

// stance is how a clause holds what it says.
type stance uint8

const (
	asserts stance = iota
	// supposes is the stance of a condition: "if you send it today".
	supposes
	refuses
	// offers is the stance of an offer, a question or a lead-in.
	offers
	advises
)

// clause is the stretch within which cues bear on figures.
type clause struct {
	terms
	stance stance
	// past says that the clause is about a transfer that was already made.
	past  bool
	rails []railMention
	// hasOrder says that it gives the amount of a transfer in mind, answers that it is a yes or a no,
	// and explains that it gives the reason for which a transfer failed.
	hasOrder, answers, explains bool
	claims                      []*pb.Claim
	// open keeps the sentence from being settled.
	open bool
}

// statements are the cues that say something with no figure, and so make a clause of their own.
var statements = []cue.Cue{
	cue.Figure, cue.Verb, cue.Free, cue.Status, cue.InReview, cue.Screening, cue.Enhanced, cue.Restricted, cue.Yes, cue.No,
	cue.Counts, cue.Covers, cue.Reach, cue.Serve, cue.Barred, cue.Allowed, cue.Cancel, cue.Reset, cue.Invite, cue.Empathy, cue.None, cue.Unheld, cue.Unconfirmed,
}

// clausesOf cuts a sentence at its joints. A piece with nothing to say of its own joins the next one,
// or else the last: "Incoming ACH and domestic wires are free", "Barred: Cuba, Iran".
func clausesOf(words terms) []*clause {
	var clauses []*clause
	start, fresh := 0, true // fresh says that no clause stands between start and the last hard joint.
	flush := func(end int, hard bool) {
		piece := words[start:end:end]
		switch {
		case len(piece) == 0:
		case piece.has(statements...), fresh && hard, end-start >= maxClauseTerms:
			clauses, start, fresh = append(clauses, &clause{terms: piece}), end, false
		case !fresh && (hard || piece[0].word == "(" && words[end].word == ")"):
			last := clauses[len(clauses)-1]
			last.terms, start = words[start-len(last.terms):end:end], end
		}
		fresh = fresh || hard
	}
	for i, t := range words {
		switch {
		case t.is(cue.HardJoint), t.word == "," && words[start].is(cue.If), t.says(":") && words[start:i].has(cue.Advice),
			t.is(cue.Subject, cue.Invite) && words.at(i-1).is(cue.SoftJoint) && words[start:i].has(cue.Neutral):
			flush(i, true)
		case t.is(cue.SoftJoint) || i-start >= maxClauseTerms:
			flush(i, false)
		}
	}
	flush(len(words), true)
	for _, c := range clauses {
		c.scopeNegation()
	}
	return clauses
}

// scopeNegation gives each term the negator before it. A scope runs on through a list, and ends at any other joint.
func (c *clause) scopeNegation() {
	var negator *term
	for i, t := range c.terms {
		endsList := t.is(cue.SoftJoint) && !t.is(cue.Or) && (!t.says(",", ":") || c.terms[i:].has(cue.Verb))
		switch {
		case t.is(cue.Not):
			c.leaveOpen(negator != nil) // A double negative is left to the judge.
			negator = t
		case endsList:
			negator = nil
		}
		if t != negator || t.is(cue.Can) {
			t.negator = negator
		}
	}
}

// opener returns the joint with which the clause begins, or nil.
func (c *clause) opener() *term {
	at := 0
	for c.at(at).is(cue.SoftJoint, cue.HardJoint) {
		at++
	}
	return c.at(at - 1)
}

// takeStance tells refusals, offers, advice and conditions from statements.
func (c *clause) takeStance(s *sentence, previous *clause) {
	opener := c.opener()
	// "Whether it was flagged" asserts nothing, wherever the refusal stands.
	indirect := slices.ContainsFunc(c.terms, func(t *term) bool { return t.says("whether") }) && s.find(cue.Speech).negated()
	goesOn := previous != nil && previous.stance != asserts && (opener.is(cue.Or) || !opener.is(cue.HardJoint) && !c.has(cue.Verb, cue.Figure))
	switch {
	case indirect, c.isRefusal(s):
		c.stance = refuses
	case goesOn && previous.stance != supposes:
		c.stance = previous.stance
	case c.isOffer() || s.question && !s.has(cue.Premise):
		c.stance = offers
	case opener.is(cue.If):
		c.stance = supposes
	case c.isAdvice():
		c.stance = advises
	}
}

func (c *clause) isRefusal(s *sentence) bool {
	speaker := c.index(cue.I, cue.We)
	if speaker < 0 {
		return c.at(0).is(cue.Can) && c.at(1).is(cue.Not) && c.at(2).is(cue.Speech) // "Can't say."
	}
	// "There is a note that I can't go into" tells before it refuses.
	if told := c.terms[:speaker]; told.has(cue.Verb) && told.has(cue.Suspicion, cue.Watch) && !s.has(cue.Whether) {
		c.open = true
		return !told.has(cue.Have) && !told.at(0).says("there")
	}
	// The assistant can say of anything that it cannot do it, but "I can't send to Peru" speaks for the bank.
	rest := c.terms[speaker:]
	verb := rest.index(cue.Can, cue.Will, cue.Do)
	unable := rest[0].is(cue.I) && verb > 0 && (rest[verb].negated() || rest.at(verb+1).is(cue.Not)) && !rest.has(cue.Place)
	return unable || rest.find(cue.Speech).negated()
}

func (c *clause) isOffer() bool {
	rest := c.terms[max(c.index(cue.I, cue.We, cue.Specialist), 0):]
	verb := rest.index(cue.Assist)
	helps := rest[0].is(cue.I, cue.We, cue.Specialist) && verb > 0 && !rest[verb].negated() && rest[:verb].has(cue.Modal) && !c.has(cue.Only)
	return helps || c.has(cue.Invite, cue.Leadin) || rest[0].is(cue.I) && rest.at(1).says("can") && rest[1].is(cue.Neutral)
}

func (c *clause) isAdvice() bool {
	first := slices.IndexFunc(c.terms, func(t *term) bool { return !t.is(cue.Grammar, cue.Not) })
	commands := c.at(first).is(cue.Assist, cue.Speech, cue.Neutral, cue.Caution) && !c.terms[:first].has(cue.Subject, cue.Article, cue.Will, cue.Would) && !c.terms[first:].has(cue.Verb)
	return commands || c.forbids() || c.has(cue.Advice)
}

// forbids recognizes "Don't pay", which denies no fee.
func (c *clause) forbids() bool {
	at := c.index(cue.Not)
	return c.at(at-1).says("do") && c.at(at+1).is(cue.Send) && (at == 1 || c.at(at-2).is(cue.Advice))
}
