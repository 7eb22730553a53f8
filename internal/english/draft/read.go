// Package draft reads a draft answer into claims and acts, for package check to hold against the evidence.
//
// Reading goes in stages, a file each. scan.go turns tokens into terms, using the word lists in data/ and the
// bank's own vocabulary. layout.go and clause.go cut terms into sentences and clauses. focus.go and past.go follow
// what a clause is about. role.go gives each figure a measure, predicate.go reads what is said without a figure,
// and conduct.go finds forbidden acts. weigh.go says how sure each figure's reading is. cover.go then asks whether
// any word is left unaccounted for, and passages.go whether the bank's own wording accounts for it.
//
// Two rules run through all of it. A claim can fail only when its role and its subject are sure; any other is
// tentative, and can only be confirmed. A sentence can pass only when no word is left that could change its meaning.
package draft

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

const (
	// maxParties bounds the screenings that one draft can cause.
	maxParties = 16
	// maxValues is how many of a draft's values are listed one by one. After them, only its own words bear out an overlong sentence.
	maxValues = 500
	// maxClaimed is the byte of a draft after which only values and acts are read. It is five times the usual limit on an answer.
	maxClaimed = 4500
)

// reader holds what reading one draft has learned so far.
type reader struct {
	*vocabulary
	ev    *pb.Evidence
	now   time.Time
	text  string
	names *names
	// materials holds the books' wording, and then that of each article in the evidence.
	materials []material
	// composed says that the composer wrote the draft.
	composed     bool
	valuesListed int

	inquiry *pb.Inquiry
	asked   request
	focus   focus
	// sentence is being read. heading is the line that introduces it, and earlier is the sentence before.
	sentence         *sentence
	heading, earlier terms
	// previous is the last claim that had a figure, from which "and instant at $5,000" takes its measure.
	previous *pb.Claim
}

// Read reads a draft. The inquiry and any part of the evidence may be absent.
func Read(draft *pb.Draft, inquiry *pb.Inquiry, ev *pb.Evidence) *pb.Reading {
	r := &reader{vocabulary: vocabularyOf(ev), ev: ev, now: decide.Now(ev), text: evidence.Text(draft), composed: draft.GetWriter() == pb.Writer_WRITER_COMPOSER}
	r.names, r.materials = namesOf(inquiry, ev), r.materialsOf(ev, inquiry)
	r.answer(inquiry)
	tokens := lex.Tokens(r.text)
	reading := &pb.Reading{Asked: r.asked.figures, Disclosed: r.disclosedIn(tokens)}
	if all := r.scan(r.text, tokens, r.names, ev, r.now); r.composed {
		reading.Sentences = r.readComposed(draft, all)
	} else {
		reading.Sentences = r.readText(all, 0)
	}
	if len(reading.GetSentences()) == 0 {
		// Signs alone, or nothing at all, are no answer that code can settle.
		reading.Sentences = []*pb.ReadSentence{{Span: &pb.Span{End: int32(len(r.text))}}}
	}
	return reading
}

// readText reads some terms of the draft. So many sentences of the same answer came before them.
func (r *reader) readText(words terms, before int) []*pb.ReadSentence {
	var all []*pb.ReadSentence
	sentences := append(sentencesOf(words), nil)
	for i, s := range sentences[:len(sentences)-1] {
		r.readSentence(s)
		r.readAnswer(s, sentences[i+1], before+i)
		r.holdToConditions(s)
		read := &pb.ReadSentence{Span: &pb.Span{Start: int32(s.terms[0].start), End: int32(s.terms[len(s.terms)-1].end)}}
		read.Acts, read.Covered = r.conduct(s), r.covers(s)
		for _, c := range s.clauses {
			for _, claim := range c.claims {
				claim.Sure = read.GetCovered() && r.isSimple(c) && r.isFirm(c, claim)
			}
			read.Claims = append(read.Claims, c.claims...)
		}
		read.Values = r.valuesOf(s, read.GetClaims())
		if !s.overlong && !r.acceptCopy(read) {
			r.holdAgainstPassages(read)
		}
		all = append(all, read)
		r.remember(s)
	}
	return all
}

// isFirm reports whether a claim's role is no guess, and neither a misread question nor a specialist's action could explain it.
func (r *reader) isFirm(c *clause, claim *pb.Claim) bool {
	guessed := slices.Contains(claim.GetDoubts(), stated.Anything) || claim.GetFigure().GetKind() == stated.Percent && !c.has(cue.Fee, cue.Rail, cue.Margin)
	fromQuestion := claim.GetSubject().GetCents() > 0 && !c.hasOrder || c.past && !c.has(cue.TransferID, cue.Name) || c.answers
	misread := !r.understood() || r.inquiry.GetPartlyRead() || r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR)
	return !guessed && !r.actionRecorded() && (!fromQuestion || !misread)
}

// maxSimple is how many clauses, and how many figures, a sentence may have and leave no doubt of what goes with what.
const maxSimple = 2

// isSimple reports whether a clause stands in a short sentence that supposes nothing, and takes no subject from the one before.
func (r *reader) isSimple(c *clause) bool {
	s := r.sentence
	short := len(lists.Where(s.clauses, func(c *clause) bool { return !c.answers })) <= maxSimple && len(s.all(cue.Amount)) <= maxSimple
	leans := c != s.clauses[0] && c.has(cue.Pronoun) && len(c.rails) == 0 && !c.hasOrder && !s.clauses[0].answers
	return short && !leans && c.stance == asserts && !s.has(cue.Would, cue.If, cue.More) && r.focus.mentionedTransfers <= 1
}

func (r *reader) readSentence(s *sentence) {
	r.sentence, r.previous = s, nil
	r.focus.beginSentence(s, r.heading)
	r.noticeConditions(s)
	var before *clause
	for _, c := range s.clauses {
		c.takeStance(s, before)
		if s.overlong = s.overlong || s.terms[0].start > maxClaimed; !s.overlong {
			r.readClause(c)
		}
		before = c
	}
}

func (r *reader) readClause(c *clause) {
	c.findZeros()
	r.findPast(c)
	r.notice(c)
	figures := r.assignRoles(c)
	r.noticeOrder(c, figures)
	r.readPredicates(c, figures)
	r.claimFigures(c, figures)
	r.claimNames(c)
}

func (r *reader) remember(s *sentence) {
	r.earlier = s.terms
	if s.heading && !s.row {
		r.heading = s.terms
	} else if s.has(cue.Verb) && s.has(cue.Subject) {
		r.heading = nil // Prose ends the list that a heading introduced.
	}
}

// Parties lists the payees and places that a draft speaks of sending to.
func Parties(reading *pb.Reading) (parties []*pb.Party) {
	for _, sentence := range reading.GetSentences() {
		for _, claim := range sentence.GetClaims() {
			party := &pb.Party{Name: claim.GetSubject().GetPayee(), Place: claim.GetSubject().GetPlace()}
			isNew := proto.Size(party) > 0 && !slices.ContainsFunc(parties, func(other *pb.Party) bool { return proto.Equal(other, party) })
			if isNew && len(parties) < maxParties && stated.Is(claim, pb.Measure_MEASURE_SENDABLE, pb.Measure_MEASURE_NEEDS_REVIEW) {
				parties = append(parties, party)
			}
		}
	}
	return parties
}
