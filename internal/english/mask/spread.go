package mask

import (
	"slices"
	"strings"
)

// longestRun is the most groups that a card number has.
const longestRun = 5

var wideJoiners = set("/ \\ , _ | —")

// run is groups of digits with any separator between them. Lists of sums and dates look the same,
// so it takes more to hide one than to hide a number.
type run struct {
	groups []*token
	// commas is the index of the first group that follows a comma, or zero.
	commas int
}

// hideSpread hides the numbers that are typed with wide or unusual separators: "4111 - 1111 - 1111 - 1111".
func hideSpread(tokens []token) {
	inReferences, groups := false, make([]*token, 0, longestRun)
	for i, t := range tokens {
		if t.class == letters {
			inReferences = false
		}
		if t.class != digits || beside(tokens, i, -1).in(currencies) {
			continue
		}
		near := labelBefore(tokens, i)
		if inReferences = inReferences || near == reference; inReferences {
			continue
		}
		if r, last := readRun(tokens, i, groups); len(r.groups) > 1 {
			r.hide(append(labelsApart(tokens, i, last), near))
		}
	}
}

// readRun also returns the index of the run's last token. It stops before a sum, and keeps its groups in room.
func readRun(tokens []token, first int, room []*token) (r run, last int) {
	r.groups = room
	for i := first; at(tokens, i).class == digits && len(r.groups) < longestRun && !isSum(tokens, i); {
		r.groups, last = append(r.groups, &tokens[i]), i
		for i++; i < len(tokens) && i <= last+3 && (tokens[i].class == space || tokens[i].in(joiners) || tokens[i].in(wideJoiners)); i++ {
			if tokens[i].text == "," && r.commas == 0 {
				r.commas = len(r.groups)
			}
		}
	}
	return r, last
}

// isSum reports whether the group at i has a currency, cents or thousands after it.
func isSum(tokens []token, i int) bool {
	unit, mark, next := beside(tokens, i, +1), at(tokens, i+1), at(tokens, i+2)
	return unit.class == letters && unit.in(currencies) ||
		next.class == digits && (mark.text == "." && next.length() == 2 || mark.text == "," && next.length() == 3)
}

func (r run) hide(named []label) {
	shape := make([]int, 0, longestRun)
	for _, group := range r.groups {
		shape = append(shape, group.length())
	}
	isNamed := slices.Contains(named, identifier)
	for _, want := range cardShapes {
		size := len(want)
		if size > len(shape) || !slices.Equal(want, shape[:size]) {
			continue
		}
		part := run{groups: r.groups[:size]}
		// Commas or three groups of four may be a list, and a fifth group may be a sum after the card.
		doubtful := r.commas > 0 && r.commas < size || size == longestRun || size == 3 && want[1] == 4
		if isNamed && size < longestRun || !part.isSums() && (!doubtful || isCard(part.digits())) {
			part.cover()
			return
		}
	}
	// Where the first group is hidden already, the rest is something else, such as an expiry date.
	fits := isNamed && len(r.digits()) >= shortestIdentifier && !r.groups[0].hidden || slices.Contains(named, secret) && slices.Equal(shape, []int{3, 3})
	if fits && r.commas == 0 && !r.isSums() && !isDate(r.texts()) && !isPublic(shape) {
		r.cover()
	}
}

// isSums reports whether every group is as round as sums tend to be.
func (r run) isSums() bool {
	return !slices.ContainsFunc(r.groups, func(t *token) bool { return !strings.HasSuffix(t.text, "0") && !strings.HasSuffix(t.text, "5") })
}

func (r run) texts() []string {
	texts := make([]string, len(r.groups))
	for i, group := range r.groups {
		texts[i] = group.text
	}
	return texts
}

func (r run) digits() string { return strings.Join(r.texts(), "") }

func (r run) cover() {
	for _, group := range r.groups {
		group.hidden = true
	}
}
