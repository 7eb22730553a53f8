package wording

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/known"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
)

// smallestAmount is the least bare number, in hundredths, that is taken for money rather than a count.
const smallestAmount = 10_00

// Read reads a message against the evidence, which may be nil. Dates count from now, in its zone.
func (l *Lexicon) Read(text string, ev *pb.Evidence, now time.Time) *Message {
	typed := lex.Tokens(text)
	// There is one word for each token at first. A value or a place then takes in the words that it spans.
	words, ends := make([]Word, len(typed)), make([]int, len(typed))
	names := known.Find(typed, ev)
	values := known.Values(typed, names, now)
	tokens := l.plainTokens(typed, words, names, values)
	if !slices.Equal(tokens, typed) {
		names = known.Find(tokens, ev)
		values = known.Values(tokens, names, now)
	}
	for i, name := range names {
		words[name.From].Known = &names[i]
		if name.Kind == known.Payee {
			for at := name.From; at < name.To; at++ {
				words[at].Named = surelyNamed
			}
		}
		if name.Kind == known.Rail && !slices.ContainsFunc(tokens[name.From:name.To], l.isRailWord) {
			// The examples know no rail of this bank's, so it stands as one that they do know.
			words[name.From].Text, words[name.From].Unknown, ends[name.From] = "ach", false, name.To
		}
	}
	for _, mention := range places.Find(typed) {
		words[mention.From].Mention, words[mention.From].Text, ends[mention.From] = &mention, means.Place, mention.To
		if mention.Demonym {
			words[mention.From].Text = means.Demonym
		}
	}
	for _, value := range values {
		words[value.From].Value, words[value.From].Text, ends[value.From] = &value, placeholder(&value, now), value.To
		words[value.From].Mention = nil
	}
	m := &Message{lexicon: l, whole: text, Words: make([]Word, 0, len(tokens)+2)}
	m.gather(tokens, typed, words, ends, now)
	m.findCues()
	m.markNames()
	return m
}

func (l *Lexicon) isRailWord(t lex.Token) bool {
	return t.Norm == "wired" || slices.Contains([]string{means.Wire, means.ACH, means.Instant, means.Standard, means.International}, l.concepts[t.Norm])
}

// plainTokens spells out shorthand and mends slips, outside values and the evidence's own names.
// It notes in words which tokens were unknown.
func (l *Lexicon) plainTokens(typed []lex.Token, words []Word, names []known.Name, values []lex.Value) []lex.Token {
	fixed := make([]bool, len(typed))
	fix := func(from, to int) { copy(fixed[from:to], slices.Repeat([]bool{true}, to-from)) }
	for _, value := range values {
		if value.Kind != lex.Reference || typed[value.To-1].Glued { // "snd 500" has the form of one.
			fix(value.From, value.To)
		}
	}
	tokens := slices.Clone(typed)
	for i, token := range typed {
		if i > 0 && typed[i-1].Kind == lex.Digits && token.Glued {
			if meant, ok := l.spellings[typed[i-1].Norm+token.Norm]; ok { // "2day"
				tokens[i-1].Kind, tokens[i-1].Norm, tokens[i].Norm = lex.Word, "", meant
			}
		} else if meant, ok := l.spellings[token.Norm]; ok && !fixed[i] {
			tokens[i].Kind, tokens[i].Norm = lex.Word, meant
		}
	}
	for _, name := range names {
		fix(name.From, name.To)
	}
	for i, token := range tokens {
		words[i].Unknown = token.Kind == lex.Word && token.Norm != "" && l.uses[token.Norm] == 0 && !strings.Contains(token.Norm, " ")
		if words[i].Unknown && !fixed[i] && l.phrases[token.Norm] == nil {
			tokens[i].Norm = cmp.Or(l.mend(token.Norm), token.Norm)
		}
	}
	return tokens
}

// gather makes the message's words of its tokens, and pauses of its marks.
func (m *Message) gather(tokens, typed []lex.Token, words []Word, ends []int, now time.Time) {
	shouted := !strings.ContainsFunc(m.whole, unicode.IsLower)
	var pause Pause
	for at := 0; at < len(tokens); {
		word, token, end := words[at], tokens[at], max(ends[at], at+1)
		switch {
		case word.Text != "":
			word.Unknown = false
		case token.Kind == lex.Digits && word.Named == 0:
			word.Text, end = leftover(tokens, at, ends)
		case (token.Kind == lex.Word || token.Kind == lex.Digits) && token.Norm != "":
			word.Text = token.Norm
		default:
			pause = max(pause, pauseOf(tokens, at))
			at++
			continue
		}
		word.Typed, word.Start, word.End, word.Pause = typed[at].Norm, token.Start, tokens[end-1].End, pause
		word.Capital = !shouted && len(m.Words) > 0 && pause < Stop && token.Capitalised() && token.Text != "I"
		if word.Value != nil && word.Value.Kind == lex.Date {
			word.Day = word.Value
		} else if day, ok := lex.LooseDay(typed, at, now); ok {
			word.Day = &day
		}
		m.add(word)
		at, pause = end, 0
	}
	m.Question = pause == QuestionMark
}

// leftover reads digits that are in no value: an ordinal, or a figure that could not be read.
func leftover(tokens []lex.Token, at int, ends []int) (text string, end int) {
	for end = at; end == at || end < len(tokens) && tokens[end].Glued && ends[end] == 0 && tokens[end].Kind != lex.Mark && tokens[end].Kind != lex.Break; end++ {
		text += tokens[end].Norm
	}
	if suffix := strings.TrimLeft(text, "0123456789"); slices.Contains([]string{"st", "nd", "rd", "th", "s"}, suffix) || text == "401k" {
		return text, end
	}
	return means.Unread, end
}

// Learn makes the words of an example known, so that they are neither mended nor taken for names.
// The example is already plain, with placeholders for its values.
func (l *Lexicon) Learn(example, topic string) {
	for text := range strings.FieldsSeq(example) {
		l.learn(text)
		l.taught[[2]string{topic, l.root(text)}] = true
	}
}

// Untaught counts the words that say something, and that no example of a topic has.
func (m *Message) Untaught(topic string) (n int) {
	for i, word := range m.Words {
		small := word.Named > 0 || word.Text[0] == '{' || word.Known != nil || m.In(cue.Grammar, i) || m.In(cue.Padding, i) || m.In(cue.Courtesy, i) || m.In(cue.Asking, i) || m.In(cue.Agreeing, i)
		if !small && !m.lexicon.taught[[2]string{topic, m.lexicon.root(word.Text)}] {
			n++
		}
	}
	return n
}

// add appends a word, or several where shorthand stood for several.
func (m *Message) add(word Word) {
	for text := range strings.FieldsSeq(word.Text) {
		word.Text, word.Concept = text, cmp.Or(m.lexicon.concepts[text], text)
		m.Words = append(m.Words, word)
		word.Pause, word.Known, word.Day = 0, nil, nil
	}
}

var placeholders = map[lex.ValueKind]string{
	lex.Amount: means.Amount, lex.Date: means.Date, lex.Clock: means.Clock, lex.Period: means.Period, lex.Reference: means.Reference,
}

func placeholder(v *lex.Value, now time.Time) string {
	switch {
	case v.Kind == lex.Number && v.Hundredths >= smallestAmount:
		return means.Amount
	case v.Kind == lex.Number && v.Hundredths == 100:
		return "one"
	case v.Kind == lex.Date && v.Form == lex.Exact && v.Matches(now):
		return means.Today
	}
	return cmp.Or(placeholders[v.Kind], means.Number)
}

func pauseOf(tokens []lex.Token, at int) Pause {
	// A mark with no space after it is a slip or part of a word: "cut-off", "can i.send".
	if at+1 < len(tokens) && tokens[at+1].Glued && (tokens[at].Norm == "." || tokens[at].Norm == "-") || at > 0 && tokens[at-1].Norm == "versus" {
		return 0
	}
	switch tokens[at].Norm {
	case "?":
		return QuestionMark
	case ".", "!", ";", "\n":
		return Stop
	case ",", ":", "-", "(", ")":
		return Comma
	}
	return 0
}

// Plain returns the message in the form that Learn reads. Unknown words are kept as they were typed.
func (m *Message) Plain() string {
	words := make([]string, len(m.Words))
	for i, word := range m.Words {
		switch {
		case word.Named > 0 && word.Capital:
			words[i] = means.Name
		case word.Unknown:
			words[i] = word.Typed
		default:
			words[i] = word.Text
		}
	}
	return strings.Join(slices.Compact(words), " ")
}
