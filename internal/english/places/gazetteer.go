package places

import (
	"embed"
	"strings"
	"sync"

	"github.com/tidwall/cities"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/countersign/countersign/internal/english/lex"
)

//go:embed data
var data embed.FS

// reserved holds the codes that CLDR names and ISO 3166 gives to no country.
const reserved = "AC CP DG EA EZ IC TA UN"

// kind says how well known a name is, and so how much context it needs. A higher kind takes a name
// from a lower one.
type kind int8

const (
	town       kind = iota + 1 // a place only after "in"
	city                       // a place after any preposition
	metropolis                 // a place wherever it stands
	demonym
	region
	country
)

// meaning is what a name stands for.
type meaning struct {
	code   string
	others []string
	kind   kind
	// rank is a city's position among those of its country, largest first.
	rank int
}

// gazetteer holds every known name.
type gazetteer struct {
	names map[string]meaning
	// starts holds the first words of every name, up to all of them, so that most words of a text cost one look-up.
	starts      map[string]bool
	codes       map[string]bool
	regionNames map[string]string
	// divided holds the countries of which codes has every subdivision.
	divided map[string]bool
	// lookalikes gives the list in words.txt that holds a name, if one does.
	lookalikes map[string]string
	// famous holds the names in which a typo is forgiven, by first letter.
	famous map[byte][]string
}

// world is built on first use, which keeps it out of the start of commands that read no text.
var world = sync.OnceValue(newGazetteer)

func newGazetteer() *gazetteer {
	g := &gazetteer{
		names:       make(map[string]meaning, len(cities.Cities)+1000),
		starts:      make(map[string]bool, 3*len(cities.Cities)/2),
		codes:       map[string]bool{},
		regionNames: map[string]string{},
		divided:     map[string]bool{},
		lookalikes:  map[string]string{},
		famous:      map[byte][]string{},
	}
	g.addCountries()
	g.addRegions()
	g.addCities()
	for list, names := range lex.Lists(data, "data/words.txt") {
		for _, name := range names {
			g.lookalikes[name] = list
		}
	}
	return g
}

func (g *gazetteer) addCountries() {
	for i := range 26 * 26 {
		code := string([]byte{'A' + byte(i/26), 'A' + byte(i%26)})
		parsed, err := language.ParseRegion(code)
		if err != nil || !parsed.IsCountry() || parsed.Canonicalize().String() != code || strings.Contains(reserved, code) {
			continue
		}
		if name := display.English.Regions().Name(parsed); name != "" {
			g.codes[code] = true
			g.add(name, meaning{code: code, kind: country})
		}
	}
	for code, names := range lex.Lists(data, "data/countries.txt") {
		g.addListed(code, names, country)
	}
}

func (g *gazetteer) addRegions() {
	for parent, states := range lex.Lists(data, "data/states.txt") {
		g.divided[parent] = true
		for _, state := range states {
			code, name, _ := strings.Cut(state, " ")
			g.codes[parent+"-"+code] = true
			g.add(name, meaning{code: parent, kind: region})
		}
	}
	for code, names := range lex.Lists(data, "data/regions.txt") {
		g.regionNames[code] = names[0]
		g.addListed(code, names, region)
	}
}

// addCities adds the best-known meanings first, since a name keeps the meaning that it has.
func (g *gazetteer) addCities() {
	for code, names := range lex.Lists(data, "data/cities.txt") {
		for _, name := range names {
			g.add(name, meaning{code: code, kind: metropolis})
		}
	}
	listed, ranked := map[string]int{}, map[string]int{}
	for _, c := range cities.Cities {
		listed[c.Country]++
	}
	for _, c := range cities.Cities {
		code, rank := g.names[key(c.Country)].code, ranked[c.Country]
		g.add(c.City, meaning{code: code, kind: kindOfCity(code, rank, listed[c.Country]), rank: rank + 1})
		ranked[c.Country]++
	}
}

// kindOfCity judges fame by rank. The list has no populations, but a short list means a small country.
func kindOfCity(code string, rank, listed int) kind {
	switch {
	case rank == 0, listed >= 60 && rank < 3, code == "US" && rank < 50:
		return metropolis
	case listed >= 60 && rank < 15, rank == 1, code == "US":
		return city
	default:
		return town
	}
}

// addListed adds a place's names, and the demonyms that follow a "|".
func (g *gazetteer) addListed(code string, list []string, k kind) {
	for _, item := range list {
		name, first, parted := strings.Cut(item, "|")
		if g.add(name, meaning{code: code, kind: k}); parted {
			k = demonym
			g.add(first, meaning{code: code, kind: k})
		}
	}
}

func (g *gazetteer) add(name string, m meaning) {
	name = key(name)
	known := g.names[name]
	if name == "" || m.code == "" || known.kind > m.kind {
		return
	}
	if known.kind == m.kind && known.rank <= m.rank {
		// Of two cities the larger keeps the name, but two towns are equally obscure, and two from data/ equally famous.
		alike := m.kind == town || m.kind == country || m.kind == metropolis && m.rank == 0
		if alike && m.code != known.code {
			known.others = append(known.others, m.code)
			g.names[name] = known
		}
		return
	}
	g.names[name] = m
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], ' ') {
		g.starts[name[:end]] = true
	}
	if m.kind >= metropolis && known.kind < metropolis {
		g.famous[name[0]] = append(g.famous[name[0]], name)
	}
}
