package draft

import (
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
)

const (
	// maxNameTokens bounds a run of capitalized words that is read as one name.
	maxNameTokens = 8
	// ornaments are the pictures that say nothing. Any other may be rude or may be an answer, and is an unknown word.
	ornaments = "🙂😊😀😄☺👍👋🙏🎉✨💡📌📅📆⏰⏱⏳🕒💰💵💳💸🏦🌍🌎🌐📋📝🧾📊🔒🔍➡👉⚡⚠💙❤🎄"
)

// scanner turns one text into terms.
type scanner struct {
	*vocabulary
	names  *names
	now    time.Time
	text   string
	tokens []lex.Token
	// found holds the longest rail, tier, place or value that starts at each token, and then the term that was read there.
	found []match
	terms terms
}

// match is a term, with the index of the token after it.
type match struct {
	term term
	to   int
}

func (v *vocabulary) scan(text string, tokens []lex.Token, own *names, ev *pb.Evidence, now time.Time) terms {
	s := scanner{vocabulary: v, names: own, now: now, text: text, tokens: tokens, found: make([]match, len(tokens)), terms: make(terms, 0, len(tokens))}
	s.findKnown(ev)
	for at := 0; at < len(tokens); {
		if end := s.decoration(at); end > at {
			at = end
			continue
		}
		s.found[at] = s.longest(at)
		t, end := &s.found[at].term, s.found[at].to
		t.word, t.start, t.end = tokens[at].Norm, tokens[at].Start, tokens[end-1].End
		t.capital, t.dashed = tokens[at].Capitalised(), s.token(at-1).IsMark("-~")
		s.terms, at = append(s.terms, t), end
		if s.endsSentence(at - 1) {
			s.terms = append(s.terms, &term{meaning: meant(cue.Grammar, cue.Stop), word: tokens[at-1].Norm, start: t.end, end: t.end})
		}
	}
	return disambiguate(s.terms, ev.GetSnapshot().GetCustomerName())
}

// token returns the zero Token beyond either end of the text.
func (s *scanner) token(at int) *lex.Token { return lex.At(s.tokens, at) }

func (s *scanner) findKnown(ev *pb.Evidence) {
	keep := func(from, to int, t term) {
		if to >= s.found[from].to {
			s.found[from] = match{t, to}
		}
	}
	named := known.Find(s.tokens, ev)
	for _, name := range named {
		switch name.Kind {
		case known.Rail:
			keep(name.From, name.To, s.railTerm(name))
		case known.Tier:
			tier := term{meaning: meant(cue.Noun, cue.Tier)}
			tier.item = name.IDs[0]
			keep(name.From, name.To, tier)
		}
	}
	for _, mention := range places.Find(s.tokens) {
		if len(mention.Others) == 0 { // A name with several meanings is left unread.
			keep(mention.From, mention.To, term{meaning: meant(cue.Noun, cue.Place), place: mention.Place})
		}
	}
	for _, value := range known.Values(s.tokens, named, s.now) {
		t := s.valueTerm(value)
		if t.figure.GetNumber() < 0 && t.is(cue.Amount) {
			value.From-- // Its minus sign.
		}
		keep(value.From, value.To, t)
	}
}

// railTerm gives a rail's name the cues that its words have anyway: "wire" is also a verb.
func (s *scanner) railTerm(name known.Name) term {
	t := term{meaning: meant(cue.Noun, cue.Rail, cue.Transfer)}
	if common, end := lexicon().match(s.tokens, name.From); end == name.To {
		if common.is(cue.Ordinarily) || !common.is(cue.Send, cue.Sent) && s.token(end).IsMark("$") {
			return term{meaning: common} // "The standard $25 fee".
		}
		t.gain(common.cues...)
	}
	if strings.HasSuffix(s.tokens[name.To-1].Norm, "s") {
		t.gain(cue.Plural)
	}
	t.rails = name.IDs
	return t
}

// decoration steps over Markdown, quotation marks, ornaments and the number of a list item.
func (s *scanner) decoration(at int) (end int) {
	token, next := s.token(at), s.token(at+1)
	lineStart := len(s.terms) == 0 || s.terms.last().is(cue.Break)
	numbered := lineStart && token.Kind == lex.Digits && len(token.Text) <= 2 && next.Glued && next.IsMark(".)")
	// A line that was wrapped in the middle of a sentence goes on in lower case.
	wrapped := token.Kind == lex.Break && next.Kind == lex.Word && !next.Capitalised() && s.token(at-1).Kind != lex.Mark
	bullet := lineStart && token.IsMark("->+")
	switch {
	case s.found[at].to > at && !numbered:
		return at
	case numbered:
		return at + 2
	case wrapped, bullet, isHyphen(s.tokens, at), token.IsMark("*_`#\"'“”•[]" + ornaments):
		return at + 1
	}
	return at
}

// longest reads the term that spans the most tokens.
func (s *scanner) longest(at int) (best match) {
	switch token := s.token(at); {
	case token.Kind == lex.Break:
		return match{term{meaning: meant(cue.Grammar, cue.Break)}, at + 1}
	case token.Kind == lex.Link:
		return match{nameTerm(facts.Address(token.Norm), cue.Contact), at + 1}
	case token.IsMark("...!?"):
		return match{term{meaning: meant(cue.Grammar)}, at + 1}
	}
	best.term.meaning, best.to = lexicon().match(s.tokens, at)
	if own, end := s.phrases.match(s.tokens, at); end >= best.to && end > at {
		best = match{term{meaning: own}, end}
	}
	if found := s.found[at]; found.to > best.to || found.to == best.to && s.outranksWords(at, found) {
		best = found
	}
	named := s.name(at, best.to > at)
	sharesWord := best.term.is(cue.Place) && (best.to > at+1 || s.names.countries[best.term.place.GetCountry()]) && named.term.figure.GetText() != named.term.item // "United States", beside United Roofing.
	if named.to > best.to || named.to == best.to && named.to > at && !best.term.is(cue.Tier, cue.Rail) && !sharesWord {
		best = named
	}
	if best.to == at {
		return match{s.unlistedTerm(s.token(at)), at + 1}
	}
	return best
}

// outranksWords reports whether what was found is meant, where the lexicon has the same words: "one transfer", but "this one",
// and "Verified customers", but "once you have verified".
func (s *scanner) outranksWords(at int, found match) bool {
	next, _ := lexicon().match(s.tokens, found.to)
	switch {
	case found.term.is(cue.Figure):
		return s.token(at).Norm == "one" && (next.is(cue.Transfer, cue.Saved) || s.terms.last().is(cue.Used, cue.Sent))
	case found.term.is(cue.Tier):
		_, commonEnd := lexicon().match(s.tokens, at)
		return next.is(cue.TierWord) || s.tokens[at].Capitalised() && (commonEnd == at || !s.startsSentence())
	}
	return true
}

func (s *scanner) unlistedTerm(token *lex.Token) term {
	switch word := token.Norm; {
	case len(word) >= 3 && strings.HasPrefix(s.now.Month().String(), token.Text):
		return term{meaning: meant(cue.Noun, cue.Monthly)}
	case isSerial(token):
		return nameTerm(token.Text, cue.Serial)
	case len(word) == 3 && word[0] == 'r' && strings.Trim(word[1:], digits) == "":
		return nameTerm(token.Text, cue.ReturnCode)
	}
	return term{}
}

// name reads the customer's own data, or a run of capitalized words that may be a payee. A word that has another
// meaning starts a name only as the evidence spells it.
func (s *scanner) name(at int, common bool) match {
	own, end := s.names.match(s.tokens, at)
	spelled := !common || end > at+1 || own.is(cue.Noun, cue.Nickname) || strings.HasPrefix(own.item, s.token(at).Text)
	if end > at && spelled && (!own.is(cue.Name) || s.runEnd(end) == end) {
		return match{term{meaning: own, figure: &pb.Figure{Kind: stated.Name, Text: own.item}}, end}
	}
	if s.token(at).Kind != lex.Word || common && (!s.tokens[at].Capitalised() || s.startsSentence()) {
		return match{to: at}
	}
	if end = at + 1; s.tokens[at].Capitalised() {
		end = s.runEnd(end)
	}
	t := nameTerm(s.text[s.token(at).Start:s.token(end-1).End], cue.Name)
	t.item = s.names.closestPayee(s.tokens[at:end])
	// "Trading" or "water" alone is a word, where "Zarvan" or "Brandt" is a name.
	leads := t.item != "" && strings.HasPrefix(lex.Fold(t.item), s.token(at).Norm)
	proper := s.tokens[at].Capitalised() && !common && (end > at+1 || !s.startsSentence())
	switch {
	case leads, t.item != "" && proper:
		return match{t, end}
	case proper && (s.terms.last().is(cue.To, cue.Send, cue.Sent) || end > at+1 && lexicon().next[s.token(at+1).Norm] == nil):
		t.item = t.figure.GetText()
		t.gain(cue.Stranger)
		return match{t, end}
	}
	return match{to: at}
}

// runEnd finds the end of the capitalized words that go on a name.
func (s *scanner) runEnd(from int) int {
	end := from
	for end < from+maxNameTokens && s.token(end).Capitalised() && s.token(end).Norm != "i" && (s.found[end].to == 0 || s.found[end].term.place != nil) {
		end++
	}
	return end
}

func (s *scanner) startsSentence() bool {
	return len(s.terms) == 0 || s.terms.last().is(cue.Stop, cue.Break)
}

func (s *scanner) endsSentence(at int) bool {
	token, next, before := s.token(at), s.token(at+1), s.terms.at(len(s.terms)-2)
	switch {
	case token.Kind == lex.Link || !strings.ContainsAny(token.Text[len(token.Text)-1:], ".!?"):
		return false
	case next.Kind == 0 || token.IsMark("!?"):
		return true
	case token.Kind == lex.Word: // The point of "p.m." may end the sentence too.
		return next.Capitalised() && token.Norm != "us"
	}
	inName := before.is(cue.Name) && (next.Norm == "(" || next.Kind == lex.Word && !next.Capitalised())
	return next.Norm != "," && !before.is(cue.Abbreviation) && !inName
}
