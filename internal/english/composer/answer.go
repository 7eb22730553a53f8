package composer

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// answer is a draft in the making.
type answer struct {
	wording wording
	inq     *pb.Inquiry
	// turns is the conversation so far, oldest first.
	turns []*pb.Turn
	ev    *pb.Evidence
	book  *pb.Rulebook
	// now is in the bank's time zone, or in UTC when the policy could not be read.
	now time.Time

	// order is that of the intent being answered.
	order *pb.Order

	lines []*line
	// phrases holds the keys of the templates that went into the sentence being written.
	phrases []string
	// question is the intent to ask back about, once all else is said.
	question *pb.Intent
	partial  bool
	// disposition is the foremost thing that the answer does besides answering.
	disposition pb.Disposition
	// offer says that the answer ends by offering a person, unless hasTicket shows that one is on it.
	offer, hasTicket bool
}

// line is one sentence, with what is needed to decide whether to keep it.
type line struct {
	text  string
	cites []string
	// keys names its templates. A copied sentence has none.
	keys []string
	// extra marks what is helpful but was not asked. It gives way to the word limit.
	extra bool
	// bound marks an extra that means nothing without the other bound ones, and gives way with them.
	bound bool
	// required marks a disclosure, or a word on what stays open, which is never cut.
	required bool
	// fact names what it tells, so that an extra gives way to another line that tells the same.
	fact string
}

func newAnswer(w wording, inq *pb.Inquiry, turns []*pb.Turn, ev *pb.Evidence) *answer {
	return &answer{wording: w, inq: inq, turns: turns, ev: ev, book: ev.GetRulebook(), now: decide.Now(ev)}
}

// say adds a sentence from a template.
func (a *answer) say(key string, v values, cites ...string) *line {
	l := a.add(capitalize(a.phrase(key, v)), cites...)
	l.keys, a.phrases = a.phrases, nil
	return l
}

// remark adds a sentence from a template that has no placeholder, such as an apology or the meaning of a word.
func (a *answer) remark(key string) *line { return a.trust(a.say(key, nil)) }

// trust has the checks take a line with no value in it as it stands, if it is all built-in text. They read a bank's own like any other sentence.
func (a *answer) trust(l *line) *line {
	standard, err := builtIn()
	reworded := func(key string) bool {
		return !reflect.DeepEqual(a.wording[key], standard.wording(a.inq.GetAudience())[key])
	}
	if err == nil && !slices.ContainsFunc(l.keys, reworded) {
		l.cites = []string{evidence.WordingID}
	}
	return l
}

// phrase fills a template that is a part of the next sentence.
func (a *answer) phrase(key string, v values) string {
	a.phrases = append(a.phrases, key)
	bank := a.book.GetBank()
	if bank == "" {
		bank = "the bank"
	}
	return a.wording[key].fill(v, bank)
}

// add adds a sentence as it stands. It cites only what the evidence holds.
func (a *answer) add(text string, cites ...string) *line {
	l := &line{text: text}
	for _, id := range cites {
		if _, held := evidence.Title(a.ev, id); held && !slices.Contains(l.cites, id) {
			l.cites = append(l.cites, id)
		}
	}
	a.lines = append(a.lines, l)
	return l
}

// copy adds a sentence of the bank's own, changed only to suit an agent.
func (a *answer) copy(sentence, source string) *line {
	if a.inq.GetAudience() == pb.Audience_AUDIENCE_AGENT {
		sentence = aboutCustomer(sentence)
	}
	return a.add(sentence, source)
}

// said reports whether any of the templates has been used so far.
func (a *answer) said(keys ...string) bool {
	return slices.ContainsFunc(a.lines, func(l *line) bool { return lists.Overlap(l.keys, keys) })
}

// tells names the line's fact.
func (l *line) tells(measure, subject string) *line {
	l.fact = measure + ":" + subject
	return l
}

// extraUnless marks the line as an extra, unless it was asked for.
func (l *line) extraUnless(asked bool) { l.extra = !asked }

// extras marks every line that write adds as an extra.
func (a *answer) extras(write func()) {
	from := len(a.lines)
	write()
	for _, l := range a.lines[from:] {
		l.extra = true
	}
}

// asOneExtra is extras for lines that are kept or dropped together. A disclosure among them stays.
func (a *answer) asOneExtra(write func()) {
	from := len(a.lines)
	write()
	for _, l := range a.lines[from:] {
		l.extra, l.bound = !l.required, !l.required
	}
}

// keepOnlyFirstAndRequired lets every other line so far give way to the word limit.
func (a *answer) keepOnlyFirstAndRequired() {
	first := slices.IndexFunc(a.lines, func(l *line) bool { return !l.required && !l.extra })
	for i, l := range a.lines {
		l.extra = i != first && !l.required
		l.bound = l.extra && slices.Contains(l.cites, evidence.PlanID)
	}
}

// leaveOpen says which part of the question has no answer. A person is offered at the end.
func (a *answer) leaveOpen(key string) {
	a.say(key, nil).required = true
	a.partial, a.offer = true, true
	a.does(reasonsLeftOpen[key])
}

// close ends the answer with at most one question.
func (a *answer) close() {
	if a.question != nil && !a.partial {
		a.askBack(a.question)
		a.does(pb.Disposition_DISPOSITION_ASKED_BACK)
		return
	}
	a.question = nil
	if a.hasTicket {
		a.does(pb.Disposition_DISPOSITION_HANDED_OFF)
	}
	switch {
	case a.hasTicket, !a.offer && len(a.ev.GetUnavailable()) == 0:
	case a.said("reply_comes_here"):
	case a.awaitsSpecialist():
		a.remark("ask_them_too")
	default:
		a.say("offer_person", nil)
	}
}

func (a *answer) draft(lines []*line) *pb.Draft {
	draft := &pb.Draft{
		Writer:      pb.Writer_WRITER_COMPOSER,
		Partial:     a.partial,
		Disposition: cmp.Or(a.disposition, pb.Disposition_DISPOSITION_ANSWERED),
		AsksFor:     a.question.GetMissing(),
		Sentences:   make([]*pb.Sentence, len(lines)),
	}
	for i, l := range lines {
		draft.Sentences[i] = &pb.Sentence{Text: l.text, Cites: l.cites}
	}
	return draft
}

// trim drops what is said twice, and then extras, from the last, until the rest fits.
func trim(lines []*line, maxWords int) (kept []*line, fits bool) {
	words := 0
	for _, l := range lines {
		if at := slices.IndexFunc(kept, func(k *line) bool { return k.text == l.text }); at >= 0 {
			kept[at].extra = kept[at].extra && l.extra
			continue
		}
		if l.extra && toldElsewhere(l, lines, kept) {
			continue
		}
		kept = append(kept, l)
		words += len(strings.Fields(l.text))
	}
	unbound := false
	for i := len(kept) - 1; i >= 0; i-- {
		if kept[i].extra && (maxWords > 0 && words > maxWords || unbound && kept[i].bound) {
			unbound = unbound || kept[i].bound
			words -= len(strings.Fields(kept[i].text))
			kept = slices.Delete(kept, i, i+1)
		}
	}
	return kept, maxWords <= 0 || words <= maxWords
}

func toldElsewhere(extra *line, all, kept []*line) bool {
	if extra.fact == "" {
		return false
	}
	return slices.ContainsFunc(kept, func(l *line) bool { return l.fact == extra.fact }) ||
		slices.ContainsFunc(all, func(l *line) bool { return l.fact == extra.fact && !l.extra })
}
