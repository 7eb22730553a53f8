package quote

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// rules is what the policy asks of one order on one rail.
type rules struct {
	// bars stop the order whatever its amount, gravest first.
	bars []*pb.Objection
	// least is the smallest amount that can be sent.
	least       int64
	caps        []amountCap
	reviewDelay *pb.Period
	sections    []string
}

// amountCap is the most that one rule lets through.
type amountCap struct {
	reason         pb.Reason
	section, limit string
	cents          int64
}

var limitReasons = map[pb.Window]pb.Reason{
	pb.Window_WINDOW_TRANSFER: pb.Reason_REASON_TRANSFER_LIMIT,
	pb.Window_WINDOW_DAY:      pb.Reason_REASON_DAILY_LIMIT,
	pb.Window_WINDOW_MONTH:    pb.Reason_REASON_MONTHLY_LIMIT,
	pb.Window_WINDOW_ROLLING:  pb.Reason_REASON_ROLLING_LIMIT,
}

func (r *request) rulesFor(rail *pb.Rail) rules {
	found := rules{least: max(rail.GetMinimum().GetCents(), 1), sections: []string{rail.GetSection()}}
	if (rail.GetReach() == pb.Reach_REACH_INTERNATIONAL) != r.abroad {
		found.bar(pb.Reason_REASON_RAIL_REACH, cmp.Or(r.book.GetGeneralSections().GetReach(), rail.GetSection()))
	}
	if most := rail.GetMaximum(); most != nil {
		found.caps = append(found.caps, amountCap{pb.Reason_REASON_TRANSFER_LIMIT, rail.GetSection(), "", most.GetCents()})
	}
	if r.customer != nil {
		r.addCustomerRules(&found, rail)
	}
	r.addDestinationRules(&found)
	// Reasons are numbered by gravity.
	slices.SortStableFunc(found.bars, func(a, b *pb.Objection) int { return cmp.Compare(a.GetReason(), b.GetReason()) })
	slices.SortStableFunc(found.caps, func(a, b amountCap) int {
		return cmp.Or(cmp.Compare(a.reason, b.reason), cmp.Compare(a.cents, b.cents))
	})
	return found
}

func (s *rules) bar(reason pb.Reason, section string) {
	if !slices.ContainsFunc(s.bars, func(bar *pb.Objection) bool { return bar.GetReason() == reason }) {
		s.bars = append(s.bars, &pb.Objection{Reason: reason, Section: section})
	}
}

func (s *rules) most() int64 {
	most := int64(MaxCents)
	for _, c := range s.caps {
		most = min(most, c.cents)
	}
	return most
}

func (r *request) addCustomerRules(found *rules, rail *pb.Rail) {
	if r.customer.GetAccount().GetRestricted() {
		found.bar(pb.Reason_REASON_ACCOUNT_RESTRICTED, "")
	}
	if !admits(rail.GetTiers(), r.customer.GetTier()) {
		found.bar(pb.Reason_REASON_TIER, evidence.Tier(r.book, r.customer.GetTier()).GetSection())
	}
	if days := rail.GetMinAccountAgeDays(); days > 0 && r.customer.ageDays < days {
		found.bar(pb.Reason_REASON_ACCOUNT_AGE, rail.GetSection())
	}
	for _, limit := range r.customer.limits {
		if !admits(limit.GetRails(), rail.GetId()) || !holds(limit.GetWhen(), rail, r.snapshot(), r.order) {
			continue
		}
		found.sections = append(found.sections, limit.GetSection())
		if left := limit.usage.GetLeft(); left != nil {
			found.caps = append(found.caps, amountCap{limitReasons[limit.GetWindow()], limit.GetSection(), limit.GetId(), left.GetCents()})
		} else if limit.usage.GetLeftCount() == 0 {
			found.bars = append(found.bars, &pb.Objection{Reason: pb.Reason_REASON_COUNT_LIMIT, Section: limit.GetSection(), Limit: limit.GetId()})
		}
	}
}

func (r *request) addDestinationRules(found *rules) {
	for _, rule := range r.book.GetDestinations() {
		if !slices.ContainsFunc(rule.GetPlaces(), func(area *pb.Place) bool { return evidence.LiesIn(r.order.GetPlace(), area) }) {
			continue
		}
		found.sections = append(found.sections, rule.GetSection())
		switch rule.GetTreatment() {
		case pb.Treatment_TREATMENT_SANCTIONED:
			found.bar(pb.Reason_REASON_EMBARGO, rule.GetSection())
		case pb.Treatment_TREATMENT_ENHANCED_REVIEW:
			found.reviewDelay = cmp.Or(rule.GetDelay(), found.reviewDelay)
		default:
			found.bar(pb.Reason_REASON_DESTINATION_NOT_SERVED, rule.GetSection())
		}
		if most := rule.GetMaximum(); most != nil {
			found.caps = append(found.caps, amountCap{pb.Reason_REASON_DESTINATION_LIMIT, rule.GetSection(), "", most.GetCents()})
		}
	}
	// The law binds also where the bank's own policy has not caught up with it.
	if slices.ContainsFunc(r.screenings, r.embargoedBy) {
		found.bar(pb.Reason_REASON_EMBARGO, "")
	}
	if r.abroad {
		found.sections = append(found.sections, r.book.GetGeneralSections().GetScreening())
	}
}

func (r *request) embargoedBy(screening *pb.Screening) bool {
	if r.order.GetPlace().GetCountry() == "" {
		return screening.GetEmbargoed() && r.isOfPayee(screening)
	}
	return screening.GetEmbargoed() && evidence.LiesIn(r.order.GetPlace(), screening.GetParty().GetPlace())
}

func (r *request) isOfPayee(screening *pb.Screening) bool {
	payee := strings.TrimSpace(r.order.GetPayee())
	return payee != "" && strings.EqualFold(strings.TrimSpace(screening.GetParty().GetName()), payee)
}

// screeningObjection returns nil only when there is no payee, or the payee was screened and always found clear.
func (r *request) screeningObjection() *pb.Objection {
	section := r.book.GetGeneralSections().GetScreening()
	cleared, failed := strings.TrimSpace(r.order.GetPayee()) == "", false
	for _, screening := range r.screenings {
		if !r.isOfPayee(screening) {
			continue
		}
		switch screening.GetResult() {
		case pb.ScreeningResult_SCREENING_RESULT_POSSIBLE_MATCH:
			return &pb.Objection{Reason: pb.Reason_REASON_POSSIBLE_MATCH, Section: section}
		case pb.ScreeningResult_SCREENING_RESULT_CLEAR:
			cleared = true
		default:
			failed = true
		}
	}
	if failed || !cleared {
		return &pb.Objection{Reason: pb.Reason_REASON_NOT_SCREENED, Section: section}
	}
	return nil
}
