package inquiry

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
	"github.com/countersign/countersign/internal/platform/lists"
)

// How strongly a place claims to be where the money goes, weakest first.
const (
	// elsewhere is where the writer is, where someone used to be, or what a payment is for.
	elsewhere = iota
	// inName is part of a payee's name.
	inName
	// hinted is a demonym, or where someone is from.
	hinted
	// former is a barred place where someone or something once was. Beside another place it is asked about.
	former
	named
)

func (f *filler) placeClaim(at int) int {
	lead, mention := f.Lead(at), f.Words[at].Mention
	purpose := false
	for i := at - 1; i >= max(0, at-shortQuestion/2) && f.Joined(i+1) && !f.Is(i, "in", "to") && !purpose; i-- {
		purpose = f.Is(i, "for") && (mention.Demonym || f.Is(at-1, "about", "at", "on")) && amountAt(f.Message) >= 0 && !f.Is(at+1, means.Someone)
	}
	switch {
	case f.Rejected(at), purpose, f.Joined(lead) && f.After(cue.Elsewhere, lead),
		(f.After(cue.Abroad, at) || f.Is(lead-1, "outside")) && !decide.Abroad(f.ev.GetRulebook(), mention.Place):
		return elsewhere
	case f.Words[at].Named > 0:
		return inName
	case mention.Demonym && !f.Is(at+1, "bank", "account"), f.Is(lead-1, "from", "left"), f.Is(lead-2, "was", "were", "born"):
		return hinted
	case f.After(cue.Formerly, lead) && decide.Barred(f.ev, mention.Place):
		return former
	}
	return named
}

// fillPlace picks among the places that a question names, and notes the others that may be meant.
// It reports whether the pick is firm, as opposed to a hint.
func (f *filler) fillPlace(intent *pb.Intent) (firm bool) {
	claims, best := map[int]int{}, -1
	for i, word := range f.Words {
		if word.Mention == nil || len(claims) >= maxMentions/2 && (len(claims) >= maxMentions || !decide.Barred(f.ev, word.Mention.Place)) {
			continue
		}
		claims[i] = f.placeClaim(i)
		// Of two places that are equally named, a barred one decides.
		if claims[i] > claims[best] || best >= 0 && claims[i] == claims[best] && !decide.Barred(f.ev, f.Words[best].Mention.Place) {
			best = i
		}
	}
	order := intent.GetOrder()
	if claims[best] > hinted || claims[best] == hinted && reachIn(f.Message) != pb.Reach_REACH_DOMESTIC {
		f.Words[best].Used = true
		order.Place, intent.OtherPlaces = decide.Banked(f.Words[best].Mention.Place), slices.Clone(f.Words[best].Mention.Others)
	}
	for i, word := range f.Words {
		if claims[i] != elsewhere {
			f.noteOtherPlace(intent, decide.Banked(word.Mention.Place), claims[i], claims[best])
		}
		if len(f.inq.GetDoubts()) == 0 && order.GetPlace() != nil && i > best && f.putsElsewhere(order, best, i, claims[i]) {
			f.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, best, best+1)
		}
	}
	f.noteUnknownTown(intent, best)
	if order.GetPlace() == nil && f.before.GetMissing() == pb.Detail_DETAIL_DESTINATION {
		order.Place = lists.Find(f.before.GetOtherPlaces(), f.picks)
	}
	return claims[best] > hinted
}

// picks reports whether a reply tells one meaning of a place from the others: "the South one", "the country".
func (f *filler) picks(place *pb.Place) bool {
	first, _, _ := strings.Cut(strings.ToLower(places.Name(place)), " ")
	at := slices.IndexFunc(f.Words, func(word wording.Word) bool { return strings.TrimSuffix(word.Text, "ern") == first })
	abroad := lists.Where(f.before.GetOtherPlaces(), func(p *pb.Place) bool { return decide.Abroad(f.ev.GetRulebook(), p) })
	return at >= 0 && !f.Rejected(at) || len(abroad) == 1 && abroad[0] == place && f.Is(len(f.Words)-1, "country") && f.Is(len(f.Words)-2, "the") && !f.Has(cue.NotTheCountry)
}

// putsElsewhere reports whether a later word may place a barred town's namesake, or starts a request by a rail that does not reach the place told of.
func (f *filler) putsElsewhere(order *pb.Order, picked, at, claim int) bool {
	if decide.Barred(f.ev, order.GetPlace()) {
		return claim == named && !f.Words[picked].Mention.WholeCountry && !f.Has(cue.Relaying) && f.Words[at].Mention.Place.GetCountry() != order.GetPlace().GetCountry()
	}
	return f.Words[at].Claim >= paid && !decide.Reaches(f.ev, order.GetRails(), order.GetPlace()) &&
		slices.ContainsFunc(f.Words[picked+1:at], func(word wording.Word) bool { return word.Pause >= wording.Stop })
}

// noteOtherPlace keeps a place that was not picked: as where the money would end up, or as one that may be meant instead.
func (f *filler) noteOtherPlace(intent *pb.Intent, place *pb.Place, claim, pickedClaim int) {
	picked, barred := intent.GetOrder().GetPlace(), decide.Barred(f.ev, place)
	switch {
	case proto.Equal(place, picked), decide.Barred(f.ev, picked), place.GetRegion() == "" && place.GetCountry() == picked.GetCountry():
	case f.Has(cue.Relaying) && claim > inName && (barred || intent.GetFinalPlace() == nil):
		intent.FinalPlace = place
	case len(intent.GetOtherPlaces()) >= mostRivals && !barred, proto.Equal(place, f.before.GetOrder().GetPlace()):
	case claim >= former && (barred || pickedClaim == named), barred && picked == nil:
		intent.OtherPlaces = lists.WithMessage(intent.GetOtherPlaces(), place)
	}
}

// noteUnknownTown marks an order whose town is not known: as unplaced, or as depending on the region when its country is.
func (f *filler) noteUnknownTown(intent *pb.Intent, country int) {
	const longestAccount = 17
	place, masked := intent.GetOrder().GetPlace(), 0
	// A flag is a pair of these letters, and is not read.
	intent.Unplaced = strings.ContainsFunc(f.inq.GetText(), func(r rune) bool { return '\U0001F1E6' <= r && r <= '\U0001F1FF' })
	for i, word := range f.Words {
		strange := word.Unknown && len(word.Typed) > 3 && (word.Text == word.Typed || word.Capital) && lex.Currency(word.Typed) == ""
		// A masked number that is longer than any domestic account's is an IBAN, and its country is masked with it.
		if masked += strings.Count(word.Typed, "x"); strings.Trim(word.Typed, "x") != "" {
			masked = 0
		}
		switch {
		case place == nil:
			intent.Unplaced = intent.GetUnplaced() || strange && f.Is(i-1, "in", "near") || masked > longestAccount
		case strange && f.Words[country].Mention.WholeCountry && (f.Is(i-1, "in", "near") || f.Is(i-1, "to") && (i+1 == country || i+2 == country) || i == country+1) && !slices.Contains(intent.GetAspects(), pb.Aspect_ASPECT_REGION):
			intent.Aspects = append(intent.Aspects, pb.Aspect_ASPECT_REGION)
		}
	}
}
