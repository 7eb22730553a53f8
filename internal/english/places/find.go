package places

import (
	"slices"
	"strings"

	"github.com/countersign/countersign/internal/platform/lists"
)

// longestName is the most words that a name may have.
const longestName = 6

var (
	// locating words put a place after them; leading words may put a person there too.
	locating = []string{"in", "near", "outside", "inside", "within"}
	leading  = []string{"to", "2", "from", "into", "for", "about", "abt", "meant", "mean", "and", "or", "but", "via", "through", "thru", "of"}
	// fillers may stand between such a word and the name.
	fillers = []string{"the", "downtown", "northern", "southern", "eastern", "western"}
	// currencyWords turn a country's name into the name of its money.
	currencyWords = []string{"dollar", "dollars", "peso", "pesos", "franc", "francs", "pound", "pounds", "rupee", "rupees", "yen", "yuan"}
	// accountWords show that the "us" before them is the country.
	accountWords = []string{"account", "accounts", "acct", "bank", "based", "brokerage", "company", "vendor", "supplier", "wire"}
)

// match is a name at words[from:to].
type match struct {
	meaning
	name     string
	from, to int
}

func (g *gazetteer) find(words []word) []Mention {
	var mentions []Mention
	for i := 0; i < len(words); {
		m, ok := g.longest(words, i)
		if !ok {
			m, ok = g.misspelt(words, i)
		}
		if ok {
			m, ok = g.settle(words, m)
		}
		if !ok {
			i++
			continue
		}
		mentions = append(mentions, Mention{
			From: words[m.from].token, To: words[m.to-1].token + 1, Place: placeOf(m.code), Others: lists.Map(m.others, placeOf),
			Demonym: m.kind == demonym, WholeCountry: m.kind == country,
		})
		i = m.to
	}
	return mentions
}

// longest returns the longest name that starts at words[from].
func (g *gazetteer) longest(words []word, from int) (found match, ok bool) {
	name := ""
	for to := from + 1; to <= min(from+longestName, len(words)); to++ {
		if name += words[to-1].text; !g.starts[name] {
			break
		}
		if m, named := g.names[name]; named {
			found, ok = match{meaning: m, name: name, from: from, to: to}, true
		}
		name += " "
	}
	return found, ok
}

// settle decides from its neighbours whether a name is a place, and which.
func (g *gazetteer) settle(words []word, m match) (match, bool) {
	if slices.Contains(currencyWords, textAt(words, m.to)) || textAt(words, m.from-1) == "little" && m.kind != demonym {
		return m, false
	}
	// "The country of Jordan" is neither a state nor a person.
	if slices.Contains([]string{"country", "republic", "kingdom"}, textAt(words, m.from-2)) && textAt(words, m.from-1) == "of" {
		m.from -= 2
		return m, true
	}
	if g.mayBeNamesake(m) && g.isStateCode(words, m.to, m.code) && g.standsAlone(words, m) {
		return match{meaning: meaning{code: "US", kind: region}, from: m.from, to: m.to + 1}, true
	}
	if larger, ok := g.longest(words, m.to); ok && larger.kind >= region && g.lies(words, m, larger) {
		if !strings.HasPrefix(m.code, larger.code) && !slices.Contains(larger.others, m.code) {
			m.code = lists.Narrow(append([]string{larger.code}, larger.others...), []string{"US"})[0] // Athens is not in the Caucasus.
		}
		m.to, m.others, m.kind = larger.to, nil, region
		return m, true
	}
	return m, g.standsAlone(words, m)
}

// isStateCode reports whether a word is the "TX" of "Paris, TX", and not the "DE" of "Berlin, DE" or an "OK".
func (g *gazetteer) isStateCode(words []word, at int, country string) bool {
	return at < len(words) && g.codes["US-"+words[at].typed] && words[at].typed != country && !words[at].shouted && words[at].text != "ok" &&
		(words[at].afterMark || !slices.Contains([]string{"or", "in", "me", "hi", "id", "oh"}, words[at].text))
}

// mayBeNamesake reports whether a town of another country may bear a name. None is taken to bear a sanctioned region's own.
func (g *gazetteer) mayBeNamesake(m match) bool {
	return m.kind != demonym && (m.kind != region || len(m.code) > 2 && m.name != key(g.regionNames[m.code]))
}

// lies reports whether the country or state right after a name says where it is: "Paris, Texas".
func (g *gazetteer) lies(words []word, m, larger match) bool {
	if larger.name == "us" && !isUnitedStates(words, larger.from) {
		return false
	}
	if m.code[:2] == larger.code[:2] || slices.Contains(m.others, larger.code) || slices.Contains(larger.others, m.code) {
		return m.kind != demonym && m.name != "us"
	}
	// A list of countries is not an address.
	inState := g.mayBeNamesake(m) && larger.kind == region && len(larger.code) == 2
	// A state that is also a person's name must end the address: "in Dublin, Virginia".
	next := lists.At(words, larger.to)
	ends := (larger.code == "US" || slices.Contains(larger.others, "US")) && (next.text == "" || next.afterMark || slices.Contains([]string{"today", "tomorrow", "by", "for", "on", "and"}, next.text))
	return (m.kind <= metropolis || inState) && (g.lookalikes[larger.name] == "" || ends) && g.standsAlone(words, m)
}

// standsAlone reports whether a name is a place although no country follows it.
func (g *gazetteer) standsAlone(words []word, m match) bool {
	before := wordBefore(words, m.from)
	located := slices.Contains(locating, before)
	led := located || slices.Contains(leading, before)
	alone := m.to-m.from == len(words)
	switch {
	case m.name == "us":
		return isUnitedStates(words, m.from)
	case g.lookalikes[m.name] == "words":
		return located && words[m.from].capital && !words[m.from].shouted
	case g.lookalikes[m.name] == "people":
		return located
	case g.lookalikes[m.name] == "short":
		return alone || located || before == "to" && (m.name != "la" || m.to == len(words) || words[m.from].typed == "LA")
	case m.kind == town:
		return located && len(m.name) > 4
	case m.kind == city:
		// "Our Stuttgart distributor".
		describes := (before == "our" || before == "my") && words[m.from].capital && m.to < len(words) && !words[m.to].capital
		return alone || located && len(m.name) > 3 || (led || describes) && len(m.name) > 4
	default:
		return true
	}
}

// isUnitedStates tells the country from the pronoun.
func isUnitedStates(words []word, at int) bool {
	return words[at].typed == "US" && !words[at].shouted ||
		slices.Contains([]string{"the", "a", "my", "non", "another", "outside"}, textAt(words, at-1)) ||
		slices.Contains(accountWords, textAt(words, at+1)) || len(words) == 1
}

func wordBefore(words []word, at int) string {
	if slices.Contains(fillers, textAt(words, at-1)) {
		at--
	}
	return textAt(words, at-1)
}

func textAt(words []word, at int) string { return lists.At(words, at).text }
