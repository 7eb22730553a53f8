package claims

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// covers reports whether every word of a sentence is accounted for.
func (r *reader) covers(s *sentence) bool {
	covered := !s.overlong
	for _, c := range s.clauses {
		covered = r.settles(c) && !c.unsure && covered
	}
	return covered
}

func (r *reader) settles(c *clause) bool {
	var loose, nouns terms
	for _, t := range c.terms {
		switch {
		case t.borrowed || t.is("not") || t.is("glue"):
		case t.is("place") && (t.spent || c.stance == offers && c.has("or")):
		case t.is("noun") && !t.is("place") || t.cues == nil && r.isEchoedNoun(c, t):
			nouns = append(nouns, t)
		case !t.spent && !t.is("neutral") && !c.excuses(t):
			loose = append(loose, t)
		}
	}
	if len(loose) == 0 && !c.deniesSomething() && (len(c.claims) > 0 || r.statesNothing(c, nouns)) {
		return true
	}
	return r.restates(c, loose, nouns)
}

// isEchoedNoun recognizes the customer's own word for a thing, as in "your mortgage".
func (r *reader) isEchoedNoun(c *clause, t *term) bool {
	return c.at(slices.Index(c.terms, t)-1).is("definite") && r.echoes(t)
}

// harmless are the words that add no condition of the bank's when they stand after "if".
var harmless = []cue{
	"status", "within", "covers", "over", "short", "after", "release", "cancel", "verify", "faulty", "left", "reset", "more", "available", "leave",
}

// excuses reports whether the stance of a clause keeps a known word from stating anything.
func (c *clause) excuses(t *term) bool {
	switch {
	case t.cues == nil || t.is("figure", "name", "place", "contact"):
		return false
	case c.stance == refuses:
		return true
	case c.stance == offers:
		return !t.is("favour", "guarantee", "product", "secret", "suspicion", "listed", "tactic", "only", "approve", "refund", "at_once") && (!t.is("deed") || t.is("raise"))
	case c.stance == supposes:
		return t.is(harmless...)
	case c.stance == advises:
		return t.is("secret", "request") && t.negated() || t.is("payee_account", "verify", "after", "more", "at_once", "reset")
	}
	return c.label && !t.is("status", "allowed", "barred") || t.is("secret") && t.negated() || t.is("about", "more") && t.word != "another"
}

// deniesSomething reports whether a "not" is left that no claim took and that bears on more than a courtesy.
func (c *clause) deniesSomething() bool {
	for i, t := range c.terms {
		if t.is("not") && !t.spent && !t.borrowed && c.stance != refuses && c.stance != supposes && c.stance != advises {
			if rest := c.terms[i+1:]; !rest.has("neutral") || rest.has("noun", "figure", "specialist") || len(c.claims) > 0 {
				return true
			}
		}
	}
	return false
}

// statesNothing reports whether a clause that has no claim is an act, a heading or a courtesy.
// Nouns and glue alone can make a statement, as in "there is a fee", so they need one of these.
func (r *reader) statesNothing(c *clause, nouns terms) bool {
	switch {
	case c.stance == supposes:
		return !c.has("specialist", "review") || c.has("neutral")
	case c.stance == refuses || c.label || c.answers:
		return true
	case c.stance == offers:
		return !c.has("send") || c.has("you") && c.index("you") > c.index("invite") || !c.has("invite") || !slices.ContainsFunc(c.terms, func(t *term) bool { return t.word == "me" || t.word == "shall" }) || c.has("you") && c.has("whether", "if")
	case len(nouns) == 0:
		return c.has("neutral") || !c.has("verb")
	}
	afterNoun := c.terms[slices.Index(c.terms, nouns[0]):]
	if !c.has("verb") {
		return r.sentence.heading && !c.has("send", "go", "arrive", "name") || c.has("empathy") || c.stance == advises && (!c.has("send") || c.has("not")) ||
			len(r.sentence.clauses) > 1 && !c.has("neutral", "subject", "arrive", "go", "take") && slices.ContainsFunc(r.sentence.clauses, func(c *clause) bool { return len(c.claims) > 0 })
	}
	return !afterNoun.has("verb") && (c.has("empathy") && !c.has("have") || c.stance == advises && !c.has("send", "fee") || c.has("specialist") && c.has("neutral"))
}

// restates holds a clause against the passages. Its loose words must all be in one sentence of them, and so must
// its nouns if it has no claim. Agreement settles the clause, and agreement in all but polarity refutes it.
func (r *reader) restates(c *clause, loose, nouns terms) bool {
	needed := loose
	if len(c.claims) == 0 {
		needed = append(needed, slices.DeleteFunc(slices.Clone(nouns), func(t *term) bool {
			return t.is("transfer", "money", "account", "tier_word", "must") || len(loose) > 0 && len(t.cues) == 1
		})...)
	}
	if len(needed) == 0 || c.stance == asserts && c.has("past") && !c.has("generic", "due") || slices.ContainsFunc(loose, func(t *term) bool { return t.is("name", "figure") || t.is("counts") && t.negated() }) {
		return false
	}
	if period := c.find("period"); period != nil && loose.has("start") {
		needed = slices.Insert(slices.Clone(needed), 0, period)
		loose = needed[:len(loose)+1]
	}
	var opposed *statement
	for _, st := range r.material.statements[needed[0].key()] {
		agrees, opposes := r.compareWith(st, c, needed, len(loose))
		if agrees {
			c.claims = append(c.claims, &pb.Claim{Span: c.span(), Measures: []pb.Measure{pb.Measure_MEASURE_PASSAGE}, Subject: &pb.Subject{Item: st.section}})
			return true
		}
		if opposes {
			opposed = st
		}
	}
	if opposed != nil && c.stance == asserts && len(needed) > 1 && !r.isConditional() {
		c.claims = append(c.claims, &pb.Claim{
			Span: c.span(), Measures: []pb.Measure{pb.Measure_MEASURE_PASSAGE}, Subject: &pb.Subject{Item: opposed.section},
			Figure: &pb.Figure{Kind: kindName, Text: opposed.text}, Negated: true,
		})
	}
	return false
}

func (r *reader) compareWith(st *statement, c *clause, needed terms, loose int) (agrees, opposes bool) {
	var theirs mood
	negated := c.deniesSomething() || slices.ContainsFunc(needed, func(t *term) bool { return t.negated() && !t.negator.spent })
	theirs.conditional = true
	for i, t := range needed {
		m, ok := st.words[t.key()]
		if !ok && (i < loose || loose == 0 || !st.passage[t.key()]) {
			return false, false
		}
		theirs = mood{negated: theirs.negated || m.negated, hedged: theirs.hedged || m.hedged, conditional: theirs.conditional && (m.conditional || !ok)}
	}
	related := func(words terms, keys func(string) bool) bool {
		return slices.ContainsFunc(words, func(t *term) bool { return !t.is("glue") && !slices.Contains(needed, t) && keys(t.key()) })
	}
	inPassage := func(key string) bool { return st.passage[key] }
	inCondition := func(key string) bool { return slices.Contains(st.conditions, key) }
	switch {
	case loose == 0 && st.shared(c) < 3,
		len(needed) == 1 && st.shared(c) < 2 && !related(r.sentence.terms, inPassage) && !related(r.earlier, inPassage),
		theirs.conditional && c.stance == asserts && c.has("verb") && !c.opener().is("or"),
		c.stance == supposes && !theirs.conditional,
		theirs.hedged && !c.has("may", "can"),
		len(st.rails) > 0 && slices.ContainsFunc(c.rails, func(m railMention) bool { return !slices.Contains(st.rails, narrow(m.rails, st.rails)[0]) }),
		len(st.rails) > 0 && len(c.rails) == 0 && len(r.focus.rails) > 0 && !slices.Contains(st.rails, narrow(r.focus.rails, st.rails)[0]),
		len(st.tiers) > 0 && c.has("tier") && !slices.Contains(st.tiers, r.focus.tier),
		len(st.conditions) > 0 && !theirs.conditional && !related(r.sentence.terms, inCondition) && !related(r.earlier, inCondition) && !related(r.asked.terms, inCondition) &&
			!slices.ContainsFunc(needed, func(t *term) bool { return inCondition(t.key()) }):
		return false, false
	}
	return negated == theirs.negated, negated != theirs.negated && !theirs.hedged
}

// shared counts the words of a clause that a statement has too.
func (st *statement) shared(c *clause) int {
	count := 0
	for _, t := range c.terms {
		if _, ok := st.words[t.key()]; ok && !t.is("glue") {
			count++
		}
	}
	return count
}
