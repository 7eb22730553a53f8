package judge

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/internal/english/places"
)

// spellings returns the ways in which a fact may name what a value does.
func (b *binder) spellings(v value) []string {
	spellings := []string{v.words}
	for _, name := range v.GetFigure().GetNames() {
		switch v.GetKind() {
		case pb.ValueKind_VALUE_KIND_STATUS:
			spellings = append(spellings, strings.TrimPrefix(strings.TrimPrefix(name, "TRANSFER_STATUS_"), "IN_"))
		case pb.ValueKind_VALUE_KIND_RAIL:
			spellings = append(spellings, evidence.Rail(b.ev.GetRulebook(), name).GetName())
		case pb.ValueKind_VALUE_KIND_TIER:
			spellings = append(spellings, evidence.Tier(b.ev.GetRulebook(), name).GetName())
		case pb.ValueKind_VALUE_KIND_PLACE:
			spellings = append(spellings, places.Name(&pb.Place{Country: name, Region: name}))
		}
	}
	return append(spellings, v.GetFigure().GetText())
}

func (b *binder) isHome(v value) bool {
	return v.GetKind() == pb.ValueKind_VALUE_KIND_PLACE && slices.Contains(v.GetFigure().GetNames(), b.ev.GetRulebook().GetHomeCountry())
}

// isKnownName reports whether a payee or a place is on the sheet or in the customer's words.
func (b *binder) isKnownName(v value) bool {
	return b.isHome(v) || slices.ContainsFunc(b.spellings(v), b.words().Has)
}

var namedKinds = [...]pb.ValueKind{
	pb.ValueKind_VALUE_KIND_STATUS, pb.ValueKind_VALUE_KIND_NAME, pb.ValueKind_VALUE_KIND_PLACE,
	pb.ValueKind_VALUE_KIND_RAIL, pb.ValueKind_VALUE_KIND_TIER,
}

// namesAgree is false when a sentence rests on a fact about one status, payee, place, rail or tier, and names only others.
// It asks for one of each kind and not for all, since a sentence may well set two side by side.
func (b *binder) namesAgree(sentence Sentence, basis basis) bool {
	for _, kind := range namedKinds {
		named, agrees := false, false
		for _, v := range sentence.values {
			if v.GetKind() == kind && !v.GetNegated() && !b.isHome(v) {
				named, agrees = true, agrees || slices.ContainsFunc(b.spellings(v), basis.words.Has) || b.citesRail(v, basis)
			}
		}
		if named && !agrees && slices.ContainsFunc(basis.facts, func(f *facts.Fact) bool { return b.isAboutOne(kind, f) }) {
			return false
		}
	}
	return true
}

// citesRail is for a bank whose section on a rail calls it by another name than its rules do.
func (b *binder) citesRail(v value, basis basis) bool {
	return v.GetKind() == pb.ValueKind_VALUE_KIND_RAIL && slices.ContainsFunc(v.GetFigure().GetNames(), func(id string) bool {
		source := evidence.PolicyID(evidence.Rail(b.ev.GetRulebook(), id).GetSection())
		return slices.ContainsFunc(basis.facts, func(f *facts.Fact) bool { return f.Source == source })
	})
}

func (b *binder) isAboutOne(kind pb.ValueKind, fact *facts.Fact) bool {
	isTransfer := strings.HasPrefix(fact.Source, evidence.TransferID(""))
	switch kind {
	case pb.ValueKind_VALUE_KIND_RAIL:
		return isTransfer || slices.ContainsFunc(b.ev.GetRulebook().GetRails(), func(r *pb.Rail) bool { return fact.Source == evidence.PolicyID(r.GetSection()) })
	case pb.ValueKind_VALUE_KIND_TIER:
		return slices.ContainsFunc(b.ev.GetRulebook().GetTiers(), func(t *pb.Tier) bool { return facts.PhraseOf(fact.Statement).Has(t.GetName() + " tier") })
	}
	return isTransfer
}
