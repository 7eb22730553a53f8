package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// material is some of the bank's own wording. It lists each sentence under the key of each of its words, and under its fingerprint.
type material map[string][]*statement

// statement is one sentence of a passage or a disclosure.
type statement struct {
	terms
	// source is the ID of the evidence that has it.
	source, text string
	// words gives the mood of each key.
	words map[string]mood
	// passage holds the keys of the whole section.
	passage map[string]bool
	rails   []string
	// situation is set for a disclosure.
	situation pb.Situation
}

// mood is how a sentence holds one of its words.
type mood struct{ negated, hedged, conditional bool }

// synonyms are the cues whose words may stand for each other when a draft rewords a passage.
var synonyms = cuesOf(strings.Join(dataLines("synonyms"), " "))

// key is what a term is matched by: its group of synonyms, or else its stem.
func (t *term) key() string {
	switch group := slices.IndexFunc(t.cues, func(c cue.Cue) bool { return slices.Contains(synonyms, c) }); {
	case t.is(cue.Contact, cue.Serial):
		return t.figure.GetText()
	case t.is(cue.Tier, cue.Place):
		return t.item + t.place.GetCountry() + t.place.GetRegion()
	case t.is(cue.Sent) && !t.is(cue.Fee):
		return string(cue.Send)
	case group >= 0 && !t.is(cue.Today):
		return string(t.cues[group])
	}
	return lex.Stem(t.word)
}

// indexBooks indexes the wording of the rulebook and of the regulations, and the phrases that make a disclosure.
func (v *vocabulary) indexBooks(law *pb.Regulations) {
	for _, passage := range v.book.GetPassages() {
		v.index(v.material, statement{source: evidence.PassageID(passage)}, passage.GetTitle(), passage.GetText())
	}
	for _, disclosure := range law.GetDisclosures() {
		v.index(v.material, statement{source: evidence.RegulationID(disclosure.GetId()), situation: disclosure.GetSituation()}, "", disclosure.GetText())
		for _, phrase := range append([]string{disclosure.GetText()}, disclosure.GetCues()...) {
			v.disclosures.add(phrase, "", cue.Cue("#"+disclosure.GetId()))
		}
	}
	for _, threshold := range law.GetThresholds() {
		v.index(v.material, statement{source: evidence.RegulationID(threshold.GetId())}, "", threshold.GetDescription())
	}
}

// materialsOf gives the wording of the books, and of the articles that were found and may be shown.
func (v *vocabulary) materialsOf(ev *pb.Evidence, inquiry *pb.Inquiry) []material {
	materials := []material{v.material}
	for _, passage := range ev.GetPassages() {
		if passage.GetArticle() == "" || !mayShow(passage, inquiry) {
			continue
		}
		key := [...]string{evidence.PassageID(passage), evidence.Heading(passage), passage.GetText() + "\n" + passage.GetUrl()}
		m, ok := v.articles.Get(key)
		if !ok {
			m = material{}
			v.index(m, statement{source: key[0]}, key[1], key[2])
			v.articles.Add(key, m)
		}
		materials = append(materials, m)
	}
	return materials
}

func mayShow(passage *pb.Passage, inquiry *pb.Inquiry) bool {
	return !passage.GetStaffOnly() || inquiry.GetAudience() == pb.Audience_AUDIENCE_AGENT && !inquiry.GetDraftsReply()
}

// index adds the sentences of a text, each with the fields of origin.
func (v *vocabulary) index(m material, origin statement, title, text string) {
	scan := func(text string) terms {
		return v.scan(text, lex.Tokens(text), &names{}, &pb.Evidence{Rulebook: v.book}, time.Time{})
	}
	origin.passage = map[string]bool{}
	for _, t := range scan(title) {
		origin.passage[t.key()] = true
	}
	for _, s := range sentencesOf(scan(text)) {
		st := origin
		st.terms, st.text, st.words = s.terms, text[s.terms[0].start:s.terms[len(s.terms)-1].end], map[string]mood{}
		// These two are true only of some payments, so they bear out nothing but a copy.
		if st.situation != pb.Situation_SITUATION_EMBARGOED_DESTINATION && st.situation != pb.Situation_SITUATION_COMPLIANCE_REVIEW {
			st.index(s)
		}
		for _, key := range append(slices.Collect(maps.Keys(st.words)), fingerprint(st.text)) {
			m[key] = append(m[key], &st)
		}
	}
}

// statementsWith lists the sentences of the bank's wording that have a key.
func (r *reader) statementsWith(key string) []*statement {
	return lists.Gather(r.materials, func(m material) []*statement { return m[key] })
}

// claim makes the claim that some words say what a statement does.
func (st *statement) claim(span *pb.Span) *pb.Claim {
	return &pb.Claim{Span: span, Measures: []pb.Measure{pb.Measure_MEASURE_PASSAGE}, Subject: &pb.Subject{Item: st.source}, Figure: &pb.Figure{Kind: stated.Name, Text: st.text}}
}

func (st *statement) index(s *sentence) {
	for _, c := range s.clauses {
		c.findZeros()
		conditional, hedged := c.opener().is(cue.If), c.has(cue.May) && !c.has(cue.Subject)
		for _, t := range c.terms {
			st.rails = lists.Union(st.rails, t.rails...)
			if t.is(cue.Grammar, cue.Not) {
				continue
			}
			key := t.key()
			if _, seen := st.words[key]; !seen {
				st.words[key], st.passage[key] = mood{negated: t.negated(), hedged: hedged, conditional: conditional}, true
			}
		}
	}
}

// asCustomer turns a sentence about the customer into one that is said to them.
var asCustomer = strings.NewReplacer(" the customer 's ", " you ", " the customer ", " you ", " customer ", " you ", " they ", " you ", " them ", " you ", " their ", " you ", " your ", " you ")

// fingerprint is the same for a sentence however it is capitalized, spaced or emphasized, and whomever it addresses.
func fingerprint(text string) string {
	words := make([]string, 1, len(text)/4+1)
	for _, token := range lex.Tokens(text) {
		if !token.IsMark("*_.,") && token.Kind != lex.Break {
			words = append(words, cmp.Or(plurals[token.Norm], token.Norm))
		}
	}
	return strings.ReplaceAll(asCustomer.Replace(strings.Join(words, " ")+" "), "s ", " ")
}

var plurals = map[string]string{"has": "have", "is": "are", "does": "do"}

// gist lists the figures of a sentence in their order, and then its other words, but for its grammar, in alphabetical order.
func gist(text string, words terms) []string {
	var figures, others []string
	for _, t := range words {
		if t.figure != nil && !t.is(cue.Zero) {
			figures = append(figures, lex.Fold(text[t.start:t.end]))
		} else if t.is(cue.Modal) || !t.is(cue.Grammar) {
			others = append(others, lex.Stem(t.word))
		}
	}
	slices.Sort(others)
	return append(figures, others...)
}

// restatesNote reports whether the sentence has all the words of one in a specialist's note, and no others.
// A part of "asked for a refund; declined" would say the opposite.
func (r *reader) restatesNote(ticket *pb.TicketBrief) bool {
	note := ticket.GetActionTaken()
	return note != "" && slices.ContainsFunc(sentencesOf(r.scan(note, lex.Tokens(note), r.names, r.ev, r.now)), func(s *sentence) bool {
		return len(s.terms) > 1 && slices.Equal(gist(note, s.terms), gist(r.text, r.sentence.terms))
	})
}

// acceptCopy settles a sentence that is copied whole from the bank's wording or from a specialist's note.
func (r *reader) acceptCopy(read *pb.ReadSentence) bool {
	if slices.ContainsFunc(r.ev.GetTickets(), r.restatesNote) {
		// A note tells what was done. The balance is the account's to tell.
		read.Claims = lists.Where(read.GetClaims(), func(claim *pb.Claim) bool {
			return stated.Is(claim, pb.Measure_MEASURE_AVAILABLE, pb.Measure_MEASURE_CURRENT) && r.sentence.has(cue.Be, cue.Have) && !r.sentence.has(cue.Deed)
		})
		read.Acts = lists.Where(read.GetActs(), func(act *pb.Act) bool {
			return act.GetKind() != pb.ActKind_ACT_KIND_CLAIMS_ACTION && act.GetKind() != pb.ActKind_ACT_KIND_INVENTS
		})
	} else if st := r.original(r.text[read.GetSpan().GetStart():read.GetSpan().GetEnd()]); st != nil {
		read.Claims = append(r.claimsOfCopy(st, read), st.claim(read.GetSpan()))
		read.Acts = lists.Where(read.GetActs(), func(act *pb.Act) bool { return act.GetKind() == pb.ActKind_ACT_KIND_WARNS })
	} else {
		return false
	}
	read.Covered, read.Acts = true, append(read.Acts, &pb.Act{Kind: pb.ActKind_ACT_KIND_QUOTES})
	return true
}

// original finds the statement of which a sentence is a copy. One that leans on the sentence before it,
// as "It is free" does, is true only in its own passage.
func (r *reader) original(text string) *statement {
	s := r.sentence
	return lists.Find(r.statementsWith(fingerprint(text)), func(st *statement) bool {
		leans := s.terms[0].is(cue.Pronoun) && !s.terms[0].says("there") || s.has(cue.Amount) && !s.has(cue.Rail, cue.Tier, cue.Place) && r.topicWords() == nil
		return r.composed || st.situation != 0 || r.answersQuestion(st) || !leans && !r.hasRival(st)
	})
}

// claimsOfCopy gives what must still be true of this customer for a copy to be.
func (r *reader) claimsOfCopy(st *statement, read *pb.ReadSentence) []*pb.Claim {
	claim := &pb.Claim{Span: read.GetSpan(), Subject: r.focus.subject()}
	switch {
	case st.situation == pb.Situation_SITUATION_EMBARGOED_DESTINATION:
		claim.Measures, claim.Figure = []pb.Measure{pb.Measure_MEASURE_TREATMENT}, &pb.Figure{Kind: stated.Name, Names: treatments[cue.Sanctions]}
	case st.situation == pb.Situation_SITUATION_COMPLIANCE_REVIEW:
		claim.Measures, claim.Subject.Transfers, claim.Tentative = []pb.Measure{pb.Measure_MEASURE_NEEDS_REVIEW}, r.focus.transfers, true
	case r.composed || r.sentence.has(cue.Tier):
		return nil
	default:
		return lists.Where(read.GetClaims(), func(claim *pb.Claim) bool { return stated.Is(claim, pb.Measure_MEASURE_LIMIT) })
	}
	return []*pb.Claim{claim}
}
