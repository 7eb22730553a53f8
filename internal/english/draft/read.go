// Package draft reads a draft answer into claims and acts, for package check to hold against the evidence.
//
// Reading goes in stages, a file each. scan.go turns tokens into terms, using the word lists in data/ and the
// bank's own vocabulary. clause.go cuts terms into sentences and clauses. focus.go and past.go follow what a clause
// is about. role.go gives each figure a measure, predicate.go reads what is said without a figure, and conduct.go
// finds forbidden acts. weigh.go says how sure each figure's reading is. cover.go then asks whether any word is left
// unaccounted for, passages.go whether the bank's wording accounts for it, and link.go whether claims are tied to more.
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
	// maxValues is how many of a draft's values, and of its sentences, are listed one by one. After them, only its own words bear out an overlong sentence.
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
	all   terms
	names *names
	// materials holds the books' wording, and then that of each article in the evidence.
	materials []material
	// composed says that the composer wrote the draft, approved that it or a notice did, and supplied that a caller sent it.
	composed, approved, supplied bool
	valuesListed                 int

	inquiry *pb.Inquiry
	asked   request
	focus   focus
	// sentence is being read, and earlier is the one before.
	sentence *sentence
	earlier  terms
	// lastFigure is the claim to which a later "plus" or "that includes" relates its own.
	lastFigure *pb.Claim
}

// Read reads a draft. The inquiry and any part of the evidence may be absent.
func Read(draft *pb.Draft, inquiry *pb.Inquiry, ev *pb.Evidence) *pb.Reading {
	r := &reader{vocabulary: vocabularyOf(ev), ev: ev, now: decide.Now(ev), text: evidence.Text(draft), composed: draft.GetWriter() == pb.Writer_WRITER_COMPOSER}
	r.approved, r.supplied = r.composed || draft.GetWriter() == pb.Writer_WRITER_NOTICE, draft.GetWriter() == pb.Writer_WRITER_SUPPLIED
	r.names, r.materials = namesOf(inquiry, ev), r.materialsOf(ev, inquiry)
	r.answer(inquiry)
	tokens := lex.Tokens(r.text)
	reading := &pb.Reading{Asked: r.asked.figures, Disclosed: r.disclosedIn(tokens)}
	if r.all = r.scan(r.text, tokens, r.names, ev, r.now); r.composed {
		reading.Sentences = r.readComposed(draft, r.all)
	} else {
		reading.Sentences = r.readText(r.all)
	}
	if len(reading.GetSentences()) == 0 {
		// Signs alone, or nothing at all, are no answer that code can settle.
		reading.Sentences = []*pb.ReadSentence{{Span: &pb.Span{End: int32(len(r.text))}}}
	}
	return reading
}

// readText reads some terms of the draft.
func (r *reader) readText(words terms) []*pb.ReadSentence {
	var all []*pb.ReadSentence
	sentences := sentencesOf(words)
	for i, s := range sentences {
		r.readSentence(s)
		r.readAnswer(s, lists.At(sentences, i+1))
		r.holdToConditions(s)
		read := &pb.ReadSentence{Span: &pb.Span{Start: int32(s.terms[0].start), End: int32(s.terms[len(s.terms)-1].end)}}
		read.Acts, read.Covered = r.conduct(s), r.covers(s)
		for _, c := range s.clauses {
			for _, claim := range c.claims {
				claim.Sure = read.GetCovered() && r.isSure(c, claim)
			}
			read.Claims = append(read.Claims, c.claims...)
		}
		read.Values = r.valuesOf(s, read.GetClaims())
		if !s.overlong && !r.acceptCopy(read) {
			r.holdAgainstPassages(read)
		}
		if r.earlier = s.terms; len(all) > maxValues && s.overlong && sentences[i-1].overlong && len(read.GetActs()) == 0 {
			last := all[len(all)-1] // The rest is listed as one.
			last.Span.End, last.Values = read.GetSpan().GetEnd(), unparsed(last.GetSpan())
		} else {
			all = append(all, read)
		}
	}
	return all
}

// maxSimple is how many clauses, and how many amounts, a sentence may have and leave no doubt of what goes with what.
const maxSimple = 2

// isSure reports whether a claim stands in a short sentence that supposes nothing, has a role and a subject that are no guess,
// and could be explained by neither a misread question nor a specialist's action.
func (r *reader) isSure(c *clause, claim *pb.Claim) bool {
	s := r.sentence
	short := lists.Count(s.clauses, func(c *clause) bool { return !c.answers }) <= maxSimple && len(s.all(cue.Amount)) <= maxSimple
	plain := c.stance == asserts && !s.has(cue.Would, cue.If, cue.More) && (r.focus.mentionedTransfers <= 1 || c.past && len(s.all(cue.TransferID)) == 1 && len(s.all(cue.Amount)) <= 1)
	leans := c != s.clauses[0] && c.has(cue.Pronoun) && len(c.rails) == 0 && !c.hasOrder && !s.clauses[0].answers
	guessed := leans || slices.Contains(claim.GetDoubts(), stated.Anything)
	fromQuestion := claim.GetSubject().GetCents() > 0 && !c.hasOrder || c.past && !c.has(cue.Name) && !s.has(cue.TransferID) || c.answers
	misread := !r.understood() || r.inquiry.GetPartlyRead() || r.about(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR)
	return short && plain && !guessed && !r.actionRecorded() && (!fromQuestion || !misread)
}

func (r *reader) readSentence(s *sentence) {
	r.sentence = s
	s.conditions = r.conditionsIn(s)
	r.focus.beginSentence(s)
	for i, c := range s.clauses {
		c.takeStance(s, lists.At(s.clauses, i-1))
		if s.overlong = s.overlong || s.terms[0].start > maxClaimed; !s.overlong {
			r.readClause(c)
		}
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

// Parties lists the payees and places that a draft speaks of sending to.
func Parties(reading *pb.Reading) (parties []*pb.Party) {
	for _, claim := range lists.Gather(reading.GetSentences(), (*pb.ReadSentence).GetClaims) {
		party := &pb.Party{Name: claim.GetSubject().GetPayee(), Place: claim.GetSubject().GetPlace()}
		named := proto.Size(party) > 0 && stated.Is(claim, pb.Measure_MEASURE_SENDABLE, pb.Measure_MEASURE_NEEDS_REVIEW)
		if named && len(parties) < maxParties {
			parties = lists.WithMessage(parties, party)
		}
	}
	return parties
}
