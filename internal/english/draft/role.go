package draft

import (
	"slices"
	"strings"
	"sync"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// role is a row of data/roles.txt, which explains the columns.
type role struct {
	family           string
	anchor           []cue.Cue
	context          []condition
	measures, doubts []pb.Measure
}

// condition asks for any of the cues, in the scope that its sign gives.
type condition struct {
	sign byte
	cues []cue.Cue
}

// roles holds the rows for each kind of figure.
var roles = sync.OnceValue(func() map[cue.Cue][]role {
	table := map[cue.Cue][]role{}
	for _, line := range dataLines("roles") {
		left, right, _ := strings.Cut(line, "=")
		measures, doubts, _ := strings.Cut(right, "?")
		fields := strings.Fields(left)
		row := role{family: fields[1], anchor: cuesOf(fields[2]), measures: stated.Measures(measures), doubts: stated.Measures(doubts)}
		for _, field := range fields[3:] {
			row.context = append(row.context, condition{sign: field[0], cues: cuesOf(field[1:])})
		}
		table[cue.Cue(fields[0])] = append(table[cue.Cue(fields[0])], row)
	}
	return table
})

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

// kind gives the cue of a figure's kind, such as its being an amount.
func (t *term) kind() cue.Cue { return t.cues[slices.Index(t.cues, cue.Figure)+1] }

// assignRoles finds what each figure of a clause measures.
func (r *reader) assignRoles(c *clause) (figures []*figure) {
	taken := make([]bool, len(c.terms))
	for i, t := range c.terms {
		if t.is(cue.Figure) {
			f := &figure{term: t, at: i, own: append(make(terms, 0, len(c.terms)), t)}
			if t.is(cue.Amount, cue.Count) {
				c.tie(f, taken)
			}
			figures = append(figures, f)
		}
	}
	for _, f := range figures {
		for distance := 1; !f.tied && distance < len(c.terms); distance++ {
			for _, i := range [...]int{f.at - distance, f.at + distance} {
				if t := c.at(i); t != nil && !t.is(cue.Amount) && (!taken[i] || !f.is(cue.Amount, cue.Count)) && isNearest(f, figures, i) {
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

func (r *reader) chooseRole(c *clause, f *figure) {
	nearest, families := len(f.own)+1, make([]string, 0, 4)
	var doubts []pb.Measure
	for _, row := range roles()[f.kind()] {
		if slices.Contains(families, row.family) || row.family == "weak" && len(families) > 0 {
			continue
		}
		distance := f.own.index(row.anchor...)
		if distance < 0 && row.anchor[0] != cue.Any || slices.ContainsFunc(row.context, func(k condition) bool { return !r.holds(k, c) }) {
			continue
		}
		families = append(families, row.family)
		if distance < nearest {
			doubts, f.role, nearest = lists.Union(doubts, f.role.measures...), row, distance
		} else {
			doubts = lists.Union(doubts, row.measures...)
		}
	}
	f.role.doubts = lists.Union(f.role.doubts, doubts...)
}

func (r *reader) holds(k condition, c *clause) bool {
	found := c.has(k.cues...) || k.cues[0] == cue.Then && c.past
	switch k.sign {
	case '!':
		return !found
	case '^':
		return found || r.sentence.has(k.cues...)
	case '~':
		return found || r.sentence.has(k.cues...) || r.earlier.has(k.cues...) || r.asked.has(k.cues...)
	}
	return found
}
