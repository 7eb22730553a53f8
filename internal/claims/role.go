package claims

import (
	"slices"
	"strings"
	"sync"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// role is a row of data/roles.txt, which explains the columns.
type role struct {
	family           string
	anchor           []cue
	context          []condition
	measures, doubts []pb.Measure
}

// condition asks for any of the cues, in the scope that its sign gives.
type condition struct {
	sign byte
	cues []cue
}

// roles holds the rows for each kind of figure.
var roles = sync.OnceValue(func() map[cue][]role {
	table := map[cue][]role{}
	for _, line := range dataLines("roles") {
		left, right, _ := strings.Cut(line, "=")
		measures, doubts, _ := strings.Cut(right, "?")
		fields := strings.Fields(left)
		row := role{family: fields[1], anchor: cuesOf(fields[2], "/"), measures: measuresOf(measures), doubts: measuresOf(doubts)}
		for _, field := range fields[3:] {
			row.context = append(row.context, condition{sign: field[0], cues: cuesOf(field[1:], "/")})
		}
		table[cue(fields[0])] = append(table[cue(fields[0])], row)
	}
	return table
})

func measuresOf(names string) []pb.Measure {
	var list []pb.Measure
	for name := range strings.FieldsSeq(names) {
		list = append(list, pb.Measure(pb.Measure_value["MEASURE_"+name]))
	}
	return list
}

// figure is a figure of a clause, with the terms that belong to it.
type figure struct {
	*term
	at int
	// own are the terms that belong to it, nearest first, starting with itself.
	own terms
	// tied says that the words right next to it say what it is, as in "a $25 fee".
	tied bool
	// guessed says that nothing in its clause does.
	guessed bool
	role    role
}

func (f *figure) kind() cue { return f.cues[slices.Index(f.cues, "figure")+1] }

// assignRoles finds what each figure of a clause measures.
func (r *reader) assignRoles(c *clause) []*figure {
	var figures []*figure
	taken := make([]bool, len(c.terms))
	for i, t := range c.terms {
		if t.is("figure") {
			f := &figure{term: t, at: i, own: terms{t}}
			if t.is("amount", "count") {
				c.tie(f, taken)
			}
			figures = append(figures, f)
		}
	}
	for _, f := range figures {
		for distance := 1; !f.tied && distance < len(c.terms); distance++ {
			for _, i := range [...]int{f.at - distance, f.at + distance} {
				if t := c.at(i); t != nil && (t.borrowed || (!taken[i] || !f.is("amount", "count")) && isNearest(f, figures, i)) {
					f.own = append(f.own, t)
				}
			}
		}
		r.chooseRole(c, f)
	}
	return figures
}

// isNearest reports whether no other untied figure of the same kind is nearer to a term. A tie goes to the later one.
func isNearest(f *figure, figures []*figure, at int) bool {
	distance := func(f *figure) int { return max(2*(at-f.at)+1, 2*(f.at-at)) }
	return !slices.ContainsFunc(figures, func(other *figure) bool {
		return !other.tied && other.kind() == f.kind() && distance(other) < distance(f)
	})
}

// heads are the nouns that say what the figure next to them is.
var heads = []cue{"limit", "fee", "max", "min", "balance", "hold", "trace", "recall", "service"}

// tie gives a figure the words of its own phrase: "$35 international wire fee", "daily limit of $2,500", "a $600 wire".
func (c *clause) tie(f *figure, taken []bool) {
	end := f.at + 1
	for ; c.at(end).is("noun", "available", "status") && !c.at(end).is("figure", "sent", "name", "soft"); end++ {
		if c.terms[f.at:end].has(heads...) && !c.at(end).is(heads...) {
			break
		}
	}
	start, before, next := f.at, c.before(f.at), c.at(f.at+1)
	if c.at(f.at - 1).is("of") {
		for start--; c.at(start-1).is("noun") && !c.at(start-1).is("figure") && !taken[start-1]; start-- {
		}
	}
	ahead, behind := c.terms[f.at+1:end], c.terms[start:f.at]
	whole := before.is("your", "of") && c.terms[max(f.at-3, 0):f.at].has("of") && c.terms[:f.at].has("amount", "count") && !behind.has("noun")
	switch {
	case f.is("zero"):
		return
	case ahead.has(heads...) && !f.is("count"), ahead.has("limit"):
		f.own, start = append(f.own, ahead...), f.at
	case behind.has(heads...):
		f.own, end = append(f.own, behind...), f.at+1
	case whole && !c.has("hold", "balance") && !ahead.has("available"):
		f.gain("limit")
		f.own = append(f.own, ahead...)
	case f.is("count"):
		return
	case next.is("of") && c.terms[f.at:].has("limit") && !before.is("send"):
		f.gain("part")
		return
	case next.is("over", "short") && !c.at(f.at-1).is("send"), before.is("short"), before.is("by") && c.has("over", "short"):
		f.gain("excess")
		start, end = f.at, f.at
	case ahead.has("transfer") && !ahead.has("rate", "plural") || behind.has("transfer") || c.isOrderAmount(f):
		f.gain("order", "money")
		start, end = f.at, f.at
	default:
		return
	}
	f.tied = true
	for i := start; i < end; i++ {
		taken[i] = true
	}
}

// isOrderAmount recognizes "send $500", "the fee on $500", "$500 to Peru" and "$500 is over the limit".
func (c *clause) isOrderAmount(f *figure) bool {
	before, next, after := c.before(f.at), c.at(f.at+1), c.at(f.at+2)
	if before.is("name") || before.is("more") && !c.has("can") || before != nil && before.word == "full" {
		before = c.before(f.at - 1)
	}
	switch {
	case f.qualifier == pb.Qualifier_QUALIFIER_UP_TO || next.is("rate", "per_transfer", "more", "left") || c.past:
		return false
	case before.is("send") && (!before.is("fee") || c.has("name")):
		return true
	case c.terms[:f.at].has("percent") && c.terms[:f.at].has("amount") && !c.has("fee"):
		return false
	case c.at(f.at-1).is("of") && c.at(f.at-2).is("percent"), c.at(f.at-1).is("filler") && c.at(f.at-1).is("for"):
		return true
	case next.is("to") && after.is("name", "place"), next.is("by") && after.is("rail"):
		return !c.terms[:f.at].has("fee", "max")
	}
	rest := c.terms[f.at+1:]
	verb := rest.index("within", "over", "short", "send", "sent", "go")
	return !c.terms[:f.at].has("noun") && verb >= 0 && (next.is("verb") || next.is("within", "over")) && !rest[:verb].has("noun", "left", "available")
}

func (r *reader) chooseRole(c *clause, f *figure) {
	nearest, families := len(f.own)+1, make([]string, 0, 4)
	var doubts []pb.Measure
	for _, row := range roles()[f.kind()] {
		if slices.Contains(families, row.family) || row.family == "weak" && len(families) > 0 {
			continue
		}
		distance := f.own.index(row.anchor...)
		if distance < 0 && row.anchor[0] != "-" || slices.ContainsFunc(row.context, func(k condition) bool { return !r.holds(k, c, f) }) {
			continue
		}
		families = append(families, row.family)
		if distance < nearest {
			doubts, f.role, nearest = union(doubts, f.role.measures...), row, distance
		} else {
			doubts = union(doubts, row.measures...)
		}
	}
	f.role.doubts = union(f.role.doubts, doubts...)
}

func (r *reader) holds(k condition, c *clause, f *figure) bool {
	words := c.terms
	if f.tied && !f.is("order") && (k.sign == '!' || slices.Contains(k.cues, "fee") || slices.Contains(k.cues, "per_transfer")) {
		words = f.own
	}
	found := words.has(k.cues...)
	switch k.cues[0] {
	case "then":
		found = c.past
	case "what_if":
		found = r.sentence.has("would", "will")
	case "other_tier":
		return r.focus.tier != "" && r.focus.tier != r.ev.GetSnapshot().GetTier()
	}
	switch k.sign {
	case '!':
		return !found
	case '^':
		return found || r.sentence.has(k.cues...)
	case '~':
		return found || r.sentence.has(k.cues...) || r.heading.has(k.cues...) || r.earlier.has(k.cues...) || r.asked.has(k.cues...)
	}
	return found
}

// zeroable are the cues whose denial is a figure: "no fee", "nothing is on hold".
var zeroable = []cue{"fee", "hold", "cutoff", "max", "min", "used", "left", "saved"}

// findZeros turns "free", "no fee" and "Holds: none" into figures.
func (c *clause) findZeros() {
	for i, t := range c.terms {
		if t.is("free") && !t.borrowed {
			t.figure, t.cues = &pb.Figure{Kind: kindNone}, []cue{"figure", "amount", "free", "zero"}
		}
		if !t.is("not") || t.borrowed || c.stance == refuses || c.stance == advises {
			continue
		}
		anchor := c.deniedBy(i)
		if anchor == nil {
			continue
		}
		t.figure, t.cues = &pb.Figure{Kind: kindNone}, []cue{"figure", "amount", "zero"}
		if anchor.is("cutoff") {
			t.cues[1] = "clock"
		} else if anchor.is("saved", "transfer") {
			t.cues[1] = "count"
		}
		for _, other := range c.terms {
			if other.negator == t {
				other.negator = nil
			}
		}
	}
}

// deniedBy returns the term of which a negator says that there is none.
func (c *clause) deniedBy(at int) *term {
	rest := c.terms[at+1:]
	if rest.has("can", "counts", "covers", "refund", "release") {
		return nil
	}
	next := slices.IndexFunc(rest, func(t *term) bool { return !t.is("glue", "money", "per_transfer") && t.word != "recent" })
	switch anchor := rest.at(next); {
	case anchor.is("sent") && rest.at(next+1) != nil && rest[next+1].word == "anything" && c.has("daily", "monthly"):
		return anchor
	case anchor.is(zeroable...) && (rest.at(next+1).is("amount") || rest.at(next+1).is("article") && rest.at(next+2).is("amount") && !anchor.is("used")):
		return nil
	case anchor.is(zeroable...):
		return anchor
	case !c.terms[at].is("none"):
		return nil
	case anchor.is("plural") && !anchor.is("rail") && c.at(at-1).is("have") && !rest[next+1:].has("noun", "status"):
		return anchor
	case rest.at(0).is("of"):
		return rest.find("used", "left", "hold")
	case next < 0 || c.at(at-1).is("fee"):
		return c.terms[:at].find(zeroable...)
	}
	return nil
}
