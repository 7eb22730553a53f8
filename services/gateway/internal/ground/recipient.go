package ground

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/places"
	"github.com/countersign/countersign/internal/english/spelling"
	"github.com/countersign/countersign/internal/platform/lists"
)

// abroad is the value of a place that is only known not to be at home.
const abroad = "abroad"

// knownPayee returns the saved payee of that name, or else whoever of that name was paid before.
func (g *grounder) knownPayee(name string) *pb.Payee {
	for _, saved := range g.Evidence.GetSnapshot().GetPayees() {
		if strings.EqualFold(saved.GetName(), name) {
			return saved
		}
	}
	for _, made := range g.Evidence.GetSnapshot().GetTransfers() {
		if name != "" && strings.EqualFold(made.GetCounterparty(), name) {
			return &pb.Payee{Name: made.GetCounterparty(), Country: made.GetCountry()}
		}
	}
	return nil
}

// payee takes a name that was typed, or a known payee whom the words point to. A second payee is another meaning of the words.
func (f filler) payee(name string, words spans) bool {
	known := f.knownPayee(name)
	switch {
	case known == nil:
		if name = f.locate(name).typed(); name == "" {
			return false
		}
	case sharesAWord(words.words(), keysIn(known.GetName()+" "+known.GetNickname())), f.lendsPayee(known), f.locate(name) != nil:
		name = known.GetName()
		// What was typed is screened too: "Lukas Korvalenko" is not the saved Lukas.
		if typed := words.typed(); len(keysIn(typed)) > 1 && !strings.EqualFold(typed, name) {
			f.intent.OtherNames = append(f.intent.OtherNames, typed)
		}
	default:
		return false
	}
	if f.order.GetPayee() == "" {
		f.order.Payee = name
	} else if name != f.order.GetPayee() {
		f.intent.OtherPayees = lists.WithMessage(f.intent.OtherPayees, &pb.Party{Name: name, Place: decide.PlaceIn(known.GetCountry())})
	}
	return true
}

// fillers tell one name from no other.
var fillers = []string{"my", "our", "his", "her", "their", "the", "an", "of", "and", "to", "in", "at", "for", "inc", "llc", "ltd", "co"}

func sharesAWord(typed, known []string) bool {
	return slices.ContainsFunc(typed, func(word string) bool {
		return !slices.Contains(fillers, word) && slices.ContainsFunc(known, func(part string) bool {
			return word == part && len(part) > 1 || len(part) > 3 && spelling.OneSlip(part, word)
		})
	})
}

// lendsPayee reports whether the ask points at an earlier transfer to that payee, as "the same people as on Monday" does.
func (f filler) lendsPayee(payee *pb.Payee) bool {
	return slices.ContainsFunc(f.Transfers, func(made *pb.Transfer) bool {
		return made.GetCounterparty() == payee.GetName() && slices.Contains(f.intent.GetTransfers(), made.GetReference())
	})
}

func (f filler) placeKnownPayee() {
	if place := decide.PlaceIn(f.knownPayee(f.order.GetPayee()).GetCountry()); f.order.GetPlace() == nil && place != nil {
		f.order.Place, f.intent.Unplaced = place, false
	}
}

// place takes the destination. A second one is another meaning of the words.
func (f filler) place(code string, words spans) bool {
	if strings.EqualFold(code, abroad) {
		f.intent.Unplaced = true
		return true
	}
	place, others, ok := f.meaning(code, words)
	switch {
	case place == nil:
		f.intent.Unplaced = true
	case f.order.GetPlace() == nil:
		if f.order.Place = place; words.places() == nil {
			f.guessed = append(f.guessed, f.intent)
		}
	default:
		others = append(others, place)
	}
	for _, other := range others {
		if !proto.Equal(other, f.order.GetPlace()) {
			f.intent.OtherPlaces = lists.WithMessage(f.intent.OtherPlaces, other)
		}
	}
	// Whether the part of the country matters is code's to say, and the rules have said whether one was named.
	for _, byRules := range sending(f.ByRules) {
		if place != nil && proto.Equal(byRules.GetOrder().GetPlace(), place) && decide.Asks(byRules, pb.Aspect_ASPECT_REGION) {
			f.intent.Aspects = append(f.intent.Aspects, pb.Aspect_ASPECT_REGION)
			break
		}
	}
	return ok
}

func (f filler) finalPlace(code string, words spans) (ok bool) {
	f.intent.FinalPlace, _, ok = f.meaning(code, words)
	return ok
}

// meaning returns the place that the words name, and any barred one that they could also mean. The model chooses among
// code's meanings; where code has none, as for a small town, the model's stands unless the payee is known to be elsewhere.
func (f filler) meaning(code string, words spans) (place *pb.Place, barred []*pb.Place, ok bool) {
	given, valid := places.Parse(code)
	if !valid {
		country, _, _ := strings.Cut(code, "-")
		given, _ = places.Parse(country)
	}
	given = decide.Banked(given)
	if given.GetRegion() != "" && !decide.Barred(f.Evidence, given) {
		given = decide.PlaceIn(given.GetCountry())
	}
	mentions := words.places()
	for _, mention := range mentions {
		meanings := append([]*pb.Place{mention.Place}, mention.Others...)
		at := slices.IndexFunc(meanings, func(meant *pb.Place) bool { return decide.Banked(meant).GetCountry() == given.GetCountry() })
		if at < 0 {
			continue
		}
		if place = decide.Banked(meanings[at]); given.GetRegion() != "" {
			place = given
		}
		return place, slices.DeleteFunc(meanings, func(meant *pb.Place) bool { return !decide.Barred(f.Evidence, meant) }), true
	}
	if len(mentions) > 0 && !decide.Barred(f.Evidence, given) {
		return decide.Banked(mentions[0].Place), mentions[0].Others, false
	}
	country := f.knownPayee(f.order.GetPayee()).GetCountry()
	return given, nil, given != nil && len(mentions) == 0 && (country == "" || country == given.GetCountry())
}
