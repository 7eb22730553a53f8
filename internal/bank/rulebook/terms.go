package rulebook

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/english/places"
	"github.com/countersign/countersign/internal/platform/lists"
)

func (c *compiler) destinations(entries []destinationEntry) {
	listed := map[string]bool{}
	for i, entry := range entries {
		path := item("$.destinations", i)
		rule := &pb.DestinationRule{
			Section:   c.section(path+".section", entry.Section),
			Treatment: pb.Treatment(c.choose(path+".treatment", entry.Treatment, "TREATMENT_", pb.Treatment_value)),
			Maximum:   c.money(path+".maximum", entry.Maximum),
			Delay:     entry.Delay.Proto(),
		}
		barred := rule.GetTreatment() == pb.Treatment_TREATMENT_SANCTIONED || rule.GetTreatment() == pb.Treatment_TREATMENT_NOT_SERVED
		if barred && (entry.Maximum != nil || entry.Delay != nil) {
			c.fail(path+".treatment", "nothing is sent to these places, so they can have no maximum or delay")
		}
		for j, name := range entry.Places {
			at := item(path+".places", j)
			place := c.place(at, name)
			switch key := place.GetCountry() + place.GetRegion(); {
			case place == nil:
				c.unsound[rule.GetSection()] = true
			case listed[key]:
				c.fail(at, "%s is listed twice", places.Name(place))
			default:
				listed[key] = true
				rule.Places = append(rule.Places, place)
			}
		}
		c.distrust(path, rule.GetSection())
		c.book.Destinations = append(c.book.Destinations, rule)
	}
}

func (c *compiler) terms(entries []termEntry) {
	for i, entry := range entries {
		path := item("$.terms", i)
		term := &pb.Term{
			Kind:    pb.TermKind(c.choose(path+".kind", entry.Kind, "TERM_KIND_", pb.TermKind_value)),
			Name:    c.text(path+".name", entry.Name),
			Section: c.section(path+".section", entry.Section),
			Rails:   c.refs(path+".rails", entry.Rails, "$.rails", c.railIDs),
			Tiers:   c.refs(path+".tiers", entry.Tiers, "$.tiers", c.tierIDs),
		}
		var given []string
		if entry.Amount != nil {
			given, term.Value = append(given, "amount"), &pb.Term_Amount{Amount: c.money(path+".amount", entry.Amount)}
		}
		if entry.Period != nil {
			given, term.Value = append(given, "period"), &pb.Term_Period{Period: entry.Period.Proto()}
		}
		if entry.Percent != nil {
			given, term.Value = append(given, "percent"), &pb.Term_BasisPoints{BasisPoints: int32(*entry.Percent)}
		}
		if wanted := valueKeys(term.GetKind()); c.doc.Sound(path) && (len(given) != 1 || !slices.Contains(wanted, given[0])) {
			c.fail(path, "a term of this kind takes one value: %s", strings.Join(wanted, " or "))
		}
		c.distrust(path, term.GetSection())
		c.book.Terms = append(c.book.Terms, term)
	}
	for i, rail := range c.book.GetRails() {
		hasWindow := slices.ContainsFunc(c.book.GetTerms(), func(term *pb.Term) bool {
			return term.GetKind() == pb.TermKind_TERM_KIND_CANCEL_WINDOW && lists.Admits(term.GetRails(), rail.GetId())
		})
		if rail.GetCancellation() == pb.Cancellation_CANCELLATION_WITHIN_WINDOW && !hasWindow && c.doc.Sound("$.terms") {
			c.fail(item("$.rails", i)+".cancellation", "add a term of the kind cancel_window for this rail")
		}
	}
}

// valueKeys names the keys that may give the value of a kind of term.
func valueKeys(kind pb.TermKind) []string {
	switch kind {
	case pb.TermKind_TERM_KIND_RECEIVING_FEE, pb.TermKind_TERM_KIND_RECALL_FEE, pb.TermKind_TERM_KIND_TRACE_FEE, pb.TermKind_TERM_KIND_RETURN_FEE:
		return []string{"amount"}
	case pb.TermKind_TERM_KIND_EXCHANGE_MARGIN:
		return []string{"percent"}
	case pb.TermKind_TERM_KIND_OTHER, pb.TermKind_TERM_KIND_UNSPECIFIED:
		return []string{"amount", "period", "percent"}
	default:
		return []string{"period"}
	}
}
