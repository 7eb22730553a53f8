package legal

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// Deadlines returns those that bind a matter about a transfer on a rail. For a transfer abroad, a deadline that is
// only for those displaces the general ones. While the rail is not known, it may be any of them.
func Deadlines(law *pb.Regulations, matter pb.Matter, rail *pb.Rail) []*pb.Deadline {
	var general, special []*pb.Deadline
	abroad := rail.GetReach() == pb.Reach_REACH_INTERNATIONAL
	ofFamily := func(family string) bool { return strings.EqualFold(family, rail.GetFamily()) }
	for _, d := range law.GetDeadlines() {
		switch {
		case !slices.Contains(d.GetMatters(), matter):
		case d.GetAbroadOnly():
			special = append(special, d)
		case rail == nil || abroad || !slices.ContainsFunc(d.GetExceptDomestic(), ofFamily):
			general = append(general, d)
		}
	}
	switch {
	case rail == nil:
		return append(general, special...)
	case abroad && len(special) > 0:
		return special
	}
	return general
}

// SaysCue reports whether a plain sentence makes a disclosure in its own words.
func SaysCue(disclosure *pb.Disclosure, sentence string) bool {
	words := " " + strings.ToLower(strings.TrimRight(sentence, ".")) + " "
	return slices.ContainsFunc(disclosure.GetCues(), func(cue string) bool { return strings.Contains(words, " "+strings.ToLower(cue)+" ") })
}

// Embargoed reports whether the law bars payments to a place.
func Embargoed(law *pb.Regulations, place *pb.Place) bool {
	return slices.ContainsFunc(law.GetEmbargoes(), func(e *pb.Embargo) bool { return evidence.LiesIn(place, e.GetPlace()) })
}
