package check

import (
	"cmp"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/quote"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// tierOf is empty when the subject is the customer and the account could not be read.
func (k *checker) tierOf(s *pb.Subject) string { return cmp.Or(s.GetTier(), k.snapshot.GetTier()) }

// limits lists a tier's limits that a subject may mean. A count and an amount of one window go by the same name.
func (k *checker) limits(tier string, s *pb.Subject) []*pb.Limit {
	byName := evidence.Limit(k.book, tier, s.GetItem())
	return lists.Where(k.book.GetLimits(), func(limit *pb.Limit) bool {
		sibling := byName == nil || limit == byName || (limit.GetAmount() == nil) != (byName.GetAmount() == nil)
		return limit.GetTier() == tier && sibling && (s.GetWindow() == 0 || s.GetWindow() == limit.GetWindow())
	})
}

func (k *checker) limit(s *pb.Subject) (facts []fact) {
	for _, limit := range k.limits(k.tierOf(s), s) {
		f, own := k.amount(limit.GetAmount().GetCents(), evidence.PolicyID(limit.GetSection())), evidence.Usage(k.ev, limit.GetId()).GetAllowed()
		if limit.GetAmount() == nil {
			f = count(int(limit.GetCount()), f.source)
		} else if own != nil && own.GetCents() != f.number && s.GetTier() == "" {
			f = k.amount(own.GetCents(), evidence.UsageID)
		}
		facts = append(facts, f)
	}
	return facts
}

func (k *checker) ceiling(s *pb.Subject) (facts []fact) {
	for _, limit := range k.limits(k.tierOf(s), s) {
		section := cmp.Or(k.book.GetGeneralSections().GetCeilings(), limit.GetSection())
		facts = append(facts, k.ifAny(limit.GetCeiling(), evidence.PolicyID(section))...)
	}
	return facts
}

func (k *checker) reset(s *pb.Subject) (facts []fact) {
	source := evidence.PolicyID(k.book.GetGeneralSections().GetUsage())
	for _, limit := range k.limits(k.snapshot.GetTier(), s) {
		if day := evidence.Usage(k.ev, limit.GetId()).GetResetsOn(); day != "" {
			facts = append(append(facts, k.onDay(day, source)...), fact{kind: stated.Clock, source: source})
		}
		if limit.GetWindow() == pb.Window_WINDOW_DAY { // "Tonight at midnight".
			facts = append(facts, fact{kind: stated.Date, number: calendar.DayNumber(k.now), source: source})
		}
	}
	return facts
}

// ofTerm gives the terms of a kind. Those about other rails than the subject's confirm nothing, and count only when there are no others.
func ofTerm(kind pb.TermKind) func(*checker, *pb.Subject) []fact {
	return func(k *checker, s *pb.Subject) (facts []fact) {
		all := lists.Where(evidence.Terms(k.book, kind, k.tierOf(s)), func(term *pb.Term) bool {
			return kind != pb.TermKind_TERM_KIND_OTHER || s.GetItem() == "" || s.GetItem() == term.GetName()
		})
		own := lists.Where(all, func(term *pb.Term) bool {
			return len(term.GetRails()) == 0 || len(s.GetRails()) == 0 || lists.Overlap(term.GetRails(), s.GetRails())
		})
		for _, term := range lists.Narrow(all, own) {
			f := k.amount(term.GetAmount().GetCents(), evidence.PolicyID(term.GetSection()))
			if term.GetPeriod() != nil {
				f.kind, f.period = stated.Period, term.GetPeriod()
			} else if term.GetAmount() == nil {
				f.kind, f.number = stated.Percent, int64(term.GetBasisPoints())
			}
			// What is said of "a wire" is not confirmed by a term for one kind of wire.
			narrower := !k.composed() && len(all) > 1 && len(lists.Narrow(s.GetRails(), term.GetRails())) < len(s.GetRails())
			unnamed := len(s.GetRails()) == 0 && len(all) > 1 && term.GetPeriod() != nil && !k.composed() // It may be another rail's period.
			facts = append(facts, f.looseIf(own == nil || narrower || unnamed))
		}
		return facts
	}
}

// destinationRules gives the rule for a place, or all the rules for no place.
func (k *checker) destinationRules(place *pb.Place) []*pb.DestinationRule {
	return lists.Where(k.book.GetDestinations(), func(rule *pb.DestinationRule) bool {
		return place == nil || rule == decide.DestinationRule(k.book, place)
	})
}

func (k *checker) reviewDelay(s *pb.Subject) (facts []fact) {
	for _, rule := range k.destinationRules(s.GetPlace()) {
		if rule.GetDelay() != nil {
			facts = append(facts, fact{kind: stated.Period, period: rule.GetDelay(), source: evidence.PolicyID(rule.GetSection())})
		}
	}
	return facts
}

func (k *checker) treatment(s *pb.Subject) []fact {
	rule := decide.DestinationRule(k.book, s.GetPlace())
	treatment, source := rule.GetTreatment(), evidence.PolicyID(cmp.Or(rule.GetSection(), k.book.GetGeneralSections().GetScreening()))
	if decide.Embargoed(k.ev, s.GetPlace()) {
		treatment = pb.Treatment_TREATMENT_SANCTIONED
	} else if k.book == nil || s.GetPlace() == nil {
		return nil
	}
	return []fact{named(treatment.String(), source).saying(strings.Replace(wordsOf(treatment, "TREATMENT_"), "unspecified", "served", 1))}
}

func (k *checker) counted(s *pb.Subject) []fact {
	if k.book == nil {
		return nil
	}
	source := evidence.PolicyID(k.book.GetGeneralSections().GetUsage())
	if s.GetItem() != "" {
		status, isTransfer := pb.TransferStatus_value[s.GetItem()] // Anything else is a fee.
		counts := isTransfer && quote.Counts(&pb.Transfer{Status: pb.TransferStatus(status)})
		return either(counts, "it counts toward the limits", "it does not count toward the limits", source)
	}
	var facts []fact
	for _, limit := range k.limits(k.tierOf(s), s) {
		for _, rail := range s.GetRails() {
			counts := lists.Admits(limit.GetRails(), rail)
			facts = append(facts, either(counts, "it counts toward the "+limit.GetName(), "it does not count toward the "+limit.GetName(), source)...)
		}
	}
	return facts
}

// passage bears out what the reader found in a passage, and so refutes a claim that denies it.
func (k *checker) passage(s *pb.Subject) []fact {
	return []fact{named(k.claim.GetFigure().GetText(), s.GetItem())}
}
