package draft

import (
	"cmp"
	"embed"
	"slices"
	"strings"
	"sync"

	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

//go:embed data
var data embed.FS

// meaning is what a phrase stands for.
type meaning struct {
	cues []cue.Cue
	// marks has the mark of each cue, so that most cues are ruled out without comparing strings.
	marks uint64
	// rails are those that the phrase may name.
	rails []string
	// item is what the evidence calls it: the ID of a tier, a limit or an account, or the name of a payee or a service.
	item string
}

func meant(cues ...cue.Cue) meaning { return meaning{cues: cues, marks: marksOf(cues)} }

func marksOf(cues []cue.Cue) (marks uint64) {
	for _, c := range cues {
		marks |= c.Mark()
	}
	return marks
}

func (m *meaning) is(cues ...cue.Cue) bool {
	for _, c := range cues {
		if m.marks&c.Mark() != 0 && slices.Contains(m.cues, c) {
			return true
		}
	}
	return false
}

// become replaces the cues.
func (m *meaning) become(cues ...cue.Cue) { m.cues, m.marks = cues, marksOf(cues) }

// gain adds cues without writing to a slice that the lexicon shares.
func (m *meaning) gain(cues ...cue.Cue) { m.become(lists.Union(m.cues, cues...)...) }

// lose removes cues without writing to a slice that the lexicon shares.
func (m *meaning) lose(cues ...cue.Cue) {
	m.become(slices.DeleteFunc(slices.Clone(m.cues), func(c cue.Cue) bool { return slices.Contains(cues, c) })...)
}

// phrases is a tree of words in which each path spells a phrase.
type phrases struct {
	meaning
	next map[string]*phrases
}

// lexicon holds the phrases that mean the same at every bank.
var lexicon = sync.OnceValue(func() *phrases {
	root := &phrases{}
	for _, name := range []string{"grammar", "banking", "conduct", "neutral", "topics"} {
		var cues []cue.Cue
		for _, line := range dataLines(name) {
			if heading, ok := strings.CutPrefix(line, "["); ok {
				cues = cuesOf(strings.TrimSuffix(heading, "]"))
				continue
			}
			for pattern := range strings.SplitSeq(line, ",") {
				root.addPattern(strings.Fields(pattern), cues)
			}
		}
	}
	root.next[","] = root.next["comma"]
	delete(root.next, "comma")
	return root
})

func dataLines(name string) []string { return lex.Lines(data, "data/"+name+".txt") }

func cuesOf(list string) []cue.Cue {
	return lists.Map(strings.Fields(strings.ReplaceAll(list, "/", " ")), func(name string) cue.Cue { return cue.Cue(name) })
}

func (p *phrases) addPattern(words []string, cues []cue.Cue) {
	if len(words) == 0 {
		p.gain(cues...)
		return
	}
	choices, optional := strings.CutSuffix(words[0], "?")
	if optional {
		p.addPattern(words[1:], cues)
	}
	for word := range strings.SplitSeq(choices, "/") {
		p.child(cmp.Or(word, "/")).addPattern(words[1:], cues)
	}
}

func (p *phrases) child(word string) *phrases {
	if p.next[word] == nil {
		if p.next == nil {
			p.next = map[string]*phrases{}
		}
		p.next[word] = &phrases{}
	}
	return p.next[word]
}

// add gives cues to a phrase that is given as plain text, and says what the evidence calls it.
func (p *phrases) add(text, item string, cues ...cue.Cue) {
	tokens := lex.Tokens(strings.TrimRight(text, ". "))
	for i, token := range tokens {
		if !isHyphen(tokens, i) {
			p = p.child(token.Norm)
		}
	}
	p.gain(cues...)
	p.item = item
}

// match finds the longest phrase at a token. It returns at itself as the end when there is none.
func (p *phrases) match(tokens []lex.Token, at int) (found meaning, end int) {
	end = at
	for next := at; next < len(tokens); next++ {
		if next > at && isHyphen(tokens, next) {
			continue
		}
		if p = p.next[tokens[next].Norm]; p == nil {
			break
		}
		if len(p.cues) > 0 {
			found, end = p.meaning, next+1
		}
	}
	return found, end
}

// isHyphen tells the dash inside "cut-off" from one that parts clauses.
func isHyphen(tokens []lex.Token, at int) bool {
	return tokens[at].Norm == "-" && tokens[at].Text != "—" && tokens[at].Glued && at+1 < len(tokens) && tokens[at+1].Glued
}
