package draft

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// ofRails are the measures that belong to a rail. The same words are used of an overdraft, a card or a deposit.
var ofRails = stated.Measures("FEE FEE_CAP FEE_FLOOR TOTAL LIMIT CAP MINIMUM LARGEST CUTOFF ARRIVAL")

// topicWords lists the words of the sentence that name something of which only a passage knows.
func (r *reader) topicWords() terms {
	return lists.Where(r.sentence.terms, func(t *term) bool {
		foreign := (t.unread() || t.is(cue.Product, cue.Savings))
		return foreign && slices.ContainsFunc(r.statementsWith(t.key()), func(st *statement) bool { return st.has(cue.Figure) && st.rails == nil })
	})
}

// holdAgainstPassages takes the figures of a sentence away from the rails where it is about something else,
// as "the overdraft fee is $34" is. One statement must then give them all, or else the sentence is undecided.
func (r *reader) holdAgainstPassages(read *pb.ReadSentence) {
	s, topic := r.sentence, r.topicWords()
	misplaced := slices.ContainsFunc(read.GetClaims(), func(claim *pb.Claim) bool {
		return claim.GetFigure() != nil && (stated.Is(claim, ofRails...) || claim.GetMeasures() == nil)
	})
	if topic == nil || !misplaced || s.has(cue.Rail) || s.question {
		return
	}
	about := lists.Where(r.statementsWith(topic[0].key()), func(st *statement) bool { return st.rails == nil && st.hasWordsOf(topic, false) })
	read.Claims, read.Covered = nil, false
	for _, st := range about {
		if st.hasWordsOf(s.terms, true) && st.givesFigures(s.terms) && st.has(cue.Not) == s.has(cue.Not) && (r.answersQuestion(st) || !r.hasRival(st)) {
			read.Claims, read.Covered = []*pb.Claim{st.claim(read.GetSpan())}, true
			return
		}
	}
	for _, t := range s.all(cue.Figure) {
		given := slices.ContainsFunc(about, func(st *statement) bool { return st.hasFigure(t) })
		other := slices.IndexFunc(about, func(st *statement) bool { return st.hasWordsOf(s.terms, true) && st.has(t.kind()) })
		if !given && other >= 0 && t.qualifier != pb.Qualifier_QUALIFIER_ABOUT && !s.has(cue.Not, cue.If, cue.Would, cue.Past) {
			denial := about[other].claim(t.span())
			denial.Negated, read.Claims = true, append(read.Claims, denial)
		}
	}
}

// hasWordsOf reports whether a statement has all the words that matter. Unless strict, any of them may be elsewhere in its passage.
func (st *statement) hasWordsOf(words terms, strict bool) bool {
	return !slices.ContainsFunc(words, func(t *term) bool {
		plain := !strict || len(t.cues) == 1 && t.is(cue.Noun)
		return !st.hasKey(t) && !t.is(cue.Grammar, cue.Neutral, cue.Figure, cue.Not) && (!plain || !st.passage[t.key()])
	})
}

// givesFigures reports whether a statement has each figure, with the same word after it where it has several.
// Where it sets a condition, none may be left out.
func (st *statement) givesFigures(words terms) bool {
	for i, t := range words {
		at := slices.IndexFunc(st.terms, func(own *term) bool { return proto.Equal(own.figure, t.figure) })
		if t.is(cue.Figure) && (at < 0 || len(st.all(t.kind())) > 1 && !sameWord(st.at(at+1), words.at(i+1))) {
			return false
		}
	}
	return !st.has(cue.If, cue.Over, cue.Only) || words.has(cue.If, cue.Over, cue.Only) && len(words.all(cue.Figure)) == len(st.all(cue.Figure))
}

func sameWord(a, b *term) bool { return a != nil && b != nil && a.key() == b.key() }

func (st *statement) hasFigure(figure *term) bool {
	return slices.ContainsFunc(st.terms, func(t *term) bool { return t.is(cue.Figure) && proto.Equal(t.figure, figure.figure) })
}

// answersQuestion reports whether the search found a statement's passage to be the one that answers the question.
func (r *reader) answersQuestion(st *statement) bool {
	return slices.ContainsFunc(r.inquiry.GetIntents(), func(intent *pb.Intent) bool {
		return len(intent.GetPassages()) > 0 && intent.GetPassages()[0] == st.source
	})
}

// hasRival reports whether another passage says the same with other figures, as the articles on two products do.
func (r *reader) hasRival(st *statement) bool {
	first := slices.IndexFunc(st.terms, func(t *term) bool { return !t.is(cue.Grammar, cue.Not, cue.Figure) })
	return first >= 0 && st.has(cue.Figure) && slices.ContainsFunc(r.statementsWith(st.terms[first].key()), func(other *statement) bool {
		return other.source != st.source && other.hasWordsOf(st.terms, true) && !other.givesFigures(st.terms)
	})
}

// start lists the words that say what a period runs from.
func (ts terms) start() (words terms) {
	within := false
	for i, t := range ts {
		opens := t.says("of", "after", "since") && ts.at(i-1).is(cue.Period) || t.says("from", "starting", "once") && !t.is(cue.Identity) && !ts.at(i-1).is(cue.Money, cue.Transfer, cue.Add)
		if within = opens || within && !t.is(cue.To, cue.SoftJoint, cue.HardJoint, cue.Stop); within && !t.is(cue.Grammar) {
			words = append(words, t)
		}
	}
	return words
}

// startsElsewhere reports whether a period is given a start that no passage gives it.
func (r *reader) startsElsewhere(period *term) bool {
	start := r.sentence.start()
	return start != nil && !slices.ContainsFunc(start, func(t *term) bool {
		return !t.says("date", "day", "time") && slices.ContainsFunc(r.statementsWith(t.key()), func(st *statement) bool {
			return st.hasFigure(period) && slices.ContainsFunc(st.start(), func(own *term) bool { return own.key() == t.key() || t.is(cue.Transfer) && own.is(cue.Send) })
		})
	})
}

// restates holds a clause against the passages. Its loose words must all be in one sentence of them, and so must
// its nouns if it has no claim. Agreement settles the clause.
func (r *reader) restates(c *clause, loose, nouns terms) bool {
	needed := loose
	if len(c.claims) == 0 {
		needed = append(needed, slices.DeleteFunc(slices.Clone(nouns), func(t *term) bool {
			return t.is(cue.Transfer, cue.Money, cue.Account, cue.TierWord, cue.Must) || len(loose) > 0 && len(t.cues) == 1 && !loose.has(cue.Only)
		})...)
	}
	// A passage states rules, and so bears out no name, no figure and nothing that happened.
	happened := c.stance == asserts && (c.has(cue.Past) || c.past && c.has(cue.Sent, cue.Status, cue.Pronoun, cue.Amount)) && !c.has(cue.Generic, cue.Due)
	particular := loose.has(cue.Grammar, cue.Name, cue.Figure, cue.Counts, cue.Unassured)
	qualifies := loose.has(cue.Status, cue.After) && c.has(cue.Figure) || loose.has(cue.Only, cue.Noun) && c.has(cue.Amount)
	if len(needed) == 0 || happened || particular || qualifies {
		return false
	}
	st := lists.Find(r.statementsWith(needed[0].key()), func(st *statement) bool { return r.agreesWith(st, c, needed, len(loose)) })
	if st != nil {
		c.claims = append(c.claims, st.claim(c.span()))
	}
	return st != nil
}

// agreesWith holds a clause against one sentence of a passage. The first loose of the needed words must be in
// that sentence, and the others in its section.
func (r *reader) agreesWith(st *statement, c *clause, needed terms, loose int) bool {
	onlyNouns := !slices.ContainsFunc(needed[:loose], func(t *term) bool { return !t.is(cue.Noun) })
	if onlyNouns && lists.Count(c.terms, st.hasKey) < minShared {
		return false
	}
	if loose == 0 || needed.has(cue.Only) {
		loose = len(needed)
	}
	theirs := mood{conditional: true}
	for i, t := range needed {
		m, ok := st.words[t.key()]
		if !ok && (i < loose || !st.passage[t.key()]) {
			return false
		}
		theirs.negated, theirs.hedged = theirs.negated || m.negated, theirs.hedged || m.hedged
		theirs.conditional = theirs.conditional && (m.conditional || !ok)
	}
	negated := c.deniesSomething() || slices.ContainsFunc(needed, func(t *term) bool { return t.negated() && !t.negator.claimed })
	return negated == theirs.negated && r.sameSubject(st, c, needed) && r.sameMood(st, c, theirs)
}

// minShared is how many words a clause of nouns alone must share with a sentence to restate it.
const minShared = 3

// sameSubject reports whether a clause is about the statement's rails and tiers, and shares more than one word with it.
func (r *reader) sameSubject(st *statement, c *clause, needed terms) bool {
	otherRail := slices.ContainsFunc(r.subjectsOf(c), func(s *pb.Subject) bool {
		return st.rails != nil && s.Rails != nil && !lists.Overlap(s.Rails, st.rails)
	})
	otherTier := st.has(cue.Tier) && c.has(cue.Tier) && !st.hasKey(c.all(cue.Tier).last())
	inPassage := func(t *term) bool { return !t.is(cue.Grammar) && t != needed[0] && st.passage[t.key()] }
	return !otherRail && !otherTier && (len(needed) > 1 || slices.ContainsFunc(slices.Concat(r.sentence.terms, r.earlier), inPassage))
}

// sameMood reports whether a clause keeps the statement's hedge, its condition and its "and".
func (r *reader) sameMood(st *statement, c *clause, theirs mood) bool {
	inCondition := func(t *term) bool { return st.words[t.key()].conditional && !t.is(cue.Transfer) }
	dropsCondition := st.find(cue.If).says("if", "when", "only") && !slices.ContainsFunc(slices.Concat(r.sentence.terms, r.earlier, r.asked.terms), inCondition)
	assertsCondition := theirs.conditional && c.stance == asserts && c.has(cue.Verb) && !c.opener().is(cue.Or)
	addsCondition := c.stance == supposes && !theirs.conditional
	dropsHedge := theirs.hedged && !c.has(cue.May, cue.Can)
	addsChoice := c.has(cue.Or) && !c.has(cue.Not) && !st.has(cue.Or)
	return !dropsCondition && !assertsCondition && !addsCondition && !dropsHedge && !addsChoice
}

func (st *statement) hasKey(t *term) bool {
	_, ok := st.words[t.key()]
	return ok
}
