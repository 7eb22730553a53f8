// Package places finds countries, regions and cities in what people write.
//
// Country names come from CLDR, and each country's largest cities from a public-domain list.
// The files under data/ add what those lack.
package places

import (
	"regexp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/lex"
)

// Mention is a place that a text names.
type Mention struct {
	// From and To bound its tokens; To is exclusive.
	From, To int
	// Place is the likeliest meaning.
	Place *pb.Place
	// Others are further meanings of an ambiguous name, such as "San Jose" or "Korea".
	Others []*pb.Place
	// Demonym marks a word such as "Cuban", which may describe a person who lives elsewhere.
	Demonym bool
	// WholeCountry says that the words name a country, and no town or region of it.
	WholeCountry bool
}

// Find returns the places that the tokens name, in order. The longest name wins, and a town and
// the country or state after it are one mention.
func Find(tokens []lex.Token) []Mention { return world().find(wordsOf(tokens)) }

// Name returns what to call a place inside a sentence, without an article: "Cuba", "Crimea".
func Name(place *pb.Place) string {
	if name, ok := world().regionNames[place.GetRegion()]; ok {
		return name
	}
	region, err := language.ParseRegion(place.GetCountry())
	if err != nil {
		return place.GetCountry()
	}
	name, _, _ := strings.Cut(display.English.Regions().Name(region), " (")
	return strings.TrimSuffix(strings.ReplaceAll(name, " & ", " and "), " SAR China")
}

// Parse reads the name or ISO 3166 code of a country or region, as a bank's files give it: "Cuba",
// "CU", "Crimea", "UA-43". It accepts no typo, no city and no ambiguous short form, such as "Korea".
func Parse(name string) (*pb.Place, bool) {
	g := world()
	code := strings.ToUpper(strings.TrimSpace(name))
	if parts := subdivision.FindStringSubmatch(code); g.codes[code] || parts != nil && g.codes[parts[1]] && !g.divided[parts[1]] {
		return placeOf(code), true
	}
	found := g.names[strings.TrimPrefix(key(name), "the ")]
	if found.kind < region || len(found.others) > 0 && key(Name(placeOf(found.code))) != key(name) {
		return nil, false
	}
	return placeOf(found.code), true
}

var subdivision = regexp.MustCompile(`^([A-Z]{2})-[A-Z0-9]{1,3}$`)

// placeOf turns "CU" or "UA-43" into a place.
func placeOf(code string) *pb.Place {
	if country, _, ok := strings.Cut(code, "-"); ok {
		return &pb.Place{Country: country, Region: code}
	}
	return &pb.Place{Country: code}
}
