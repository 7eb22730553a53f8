package names

import "slices"

// A comparison adds up evidence in points: each shared word gives its weight, and each word
// that only one name has takes some away.
const (
	longListBar = 6
	// A list this short is seldom matched by chance, so less evidence is enough.
	shortList    = 500
	shortListBar = 3.5

	// wholeBonus is for finding every word of a listed name that has several.
	wholeBonus = 3
	// weakAliasBonus is for a typed word that is in one of the entry's weak aliases.
	weakAliasBonus = 1.5

	strayCost         = 2.5
	strayNameCost     = 4
	strayGenericCost  = 1.5
	droppedGivenCost  = 1
	droppedCommonCost = 0.5
	// droppedShare of its weight is lost with any other listed word.
	droppedShare = 0.5
	// conflictCost is for each word that seems to stand in the place of a different one.
	conflictCost = 2
)

// tally sums up an alignment.
type tally struct {
	points float32
	// found counts the listed name's substantive words that were typed, and inexact those among them that were respelled.
	found, inexact int
	// Only substantive words count as dropped or stray. The telling ones are not generic.
	dropped, droppedTelling int
	strays, straysTelling   int
	surnameFound            bool
}

// compare reports whether a typed name may stand for a listed one, and how much of the two agrees.
func (x *Index) compare(typed []word, name *listedName) (float32, bool) {
	var (
		words   [2][maxWords]*word
		credits [2][maxWords]float32
	)
	for i := range typed {
		words[0][i] = &typed[i]
	}
	for i, id := range x.wordIDs(name) {
		words[1][i] = &x.words[id]
	}
	a := alignment{
		typed:  side{words[0][:len(typed)], credits[0][:len(typed)]},
		listed: side{words[1][:name.length], credits[1][:name.length]},
	}
	a.align()

	entry := &x.entries[name.entry]
	var t tally
	t.addListed(a.listed, name, entry.Person)
	t.addTyped(a.typed, entry)
	if !t.enough(x.bar, entry.Person) && a.agreement() < 1 {
		return 0, false
	}
	return a.agreement(), true
}

func (t *tally) addListed(listed side, name *listedName, person bool) {
	for i, w := range listed.words {
		credit := listed.credit[i]
		t.points += credit * w.weight
		if !w.substantive() {
			continue
		}
		surname := i >= int(name.surnameFrom) && i < int(name.surnameTo)
		if credit > 0 {
			t.found++
			t.surnameFound = t.surnameFound || surname
			if credit < 1 {
				t.inexact++
			}
			continue
		}
		t.dropped++
		switch {
		case person:
			t.droppedTelling++
			t.points -= droppedGivenCost
		case w.weight <= genericWeight:
			t.points -= droppedCommonCost
		default:
			t.droppedTelling++
			t.points -= droppedShare * w.weight
		}
	}
}

func (t *tally) addTyped(typed side, entry *Entry) {
	for i, w := range typed.words {
		switch {
		case typed.credit[i] > 0 || !w.substantive() || w.class == filler:
			continue
		case t.found > 0 && inWeakAlias(entry, w.text):
			t.points += weakAliasBonus
			continue
		case w.weight <= genericWeight:
			t.points -= strayGenericCost
		case w.class == personal:
			t.points -= strayNameCost
			t.straysTelling++
		default:
			t.points -= strayCost
			t.straysTelling++
		}
		t.strays++
	}
}

func inWeakAlias(entry *Entry, text string) bool {
	return slices.ContainsFunc(entry.Weak, func(alias string) bool { return slices.Contains(split(alias), text) })
}

func (t *tally) enough(bar float32, person bool) bool {
	switch {
	case t.found == 0:
		return false
	case t.dropped == 0 && t.strays == 0 && t.inexact == 0:
		return true
	case person && t.dropped > 0 && !t.surnameFound:
		return false
	}
	points := t.points - conflictCost*float32(min(t.straysTelling, t.droppedTelling))
	if t.dropped == 0 && t.found > 1 {
		points += wholeBonus
	}
	return points >= bar
}
