package decide

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// standing is what the customer has said of one transfer of several. Those that are to go sort in its order.
type standing int

const (
	singledOut standing = iota - 2
	putFirst
	untouched
	postponed
	dropped
)

// Revision is a plan that the customer is changing.
type Revision struct {
	// Transfers are copies, to be changed in place.
	Transfers []*pb.Intent
	standings map[*pb.Intent]standing
}

// NewRevision starts from the Planned transfers. It has none unless there are from two to most, each of its own.
func NewRevision(recent []*pb.Turn, most int) *Revision {
	plan := Planned(recent)
	if len(plan) < 2 || len(plan) > most || slices.ContainsFunc(plan, func(intent *pb.Intent) bool { return intent.GetCount() > 1 }) {
		return &Revision{}
	}
	return &Revision{Transfers: lists.Map(plan, proto.CloneOf), standings: map[*pb.Intent]standing{}}
}

// Has reports whether one of the transfers is of that sum.
func (r *Revision) Has(cents int64) bool {
	return slices.ContainsFunc(r.Transfers, func(intent *pb.Intent) bool { return intent.GetOrder().GetAmount().GetCents() == cents })
}

// Untouched returns the transfers that have not been moved or dropped.
func (r *Revision) Untouched() []*pb.Intent { return r.with(untouched) }

func (r *Revision) with(s standing) []*pb.Intent {
	return lists.Where(r.Transfers, func(intent *pb.Intent) bool { return r.standings[intent] == s })
}

// Drop takes a transfer out of the plan.
func (r *Revision) Drop(intent *pb.Intent) { r.standings[intent] = dropped }

// SingleOut has a transfer decided without the others.
func (r *Revision) SingleOut(intent *pb.Intent) { r.raise(intent, singledOut) }

// PutFirst gives a transfer the first call on the limits and the balance.
func (r *Revision) PutFirst(intent *pb.Intent) { r.raise(intent, putFirst) }

func (r *Revision) raise(intent *pb.Intent, to standing) {
	if r.standings[intent] <= untouched {
		r.standings[intent] = min(r.standings[intent], to)
	}
}

// Postpone puts a transfer last, and tomorrow at the earliest.
func (r *Revision) Postpone(intent *pb.Intent, now time.Time) {
	r.standings[intent] = postponed
	intent.Order.Date = max(intent.GetOrder().GetDate(), now.AddDate(0, 0, 1).Format(time.DateOnly))
	if intent.GetArriveBy() < intent.GetOrder().GetDate() {
		intent.ArriveBy = ""
	}
}

// Intents returns the transfers that are still to go, in order. With none left, the customer has only called them off.
func (r *Revision) Intents() []*pb.Intent {
	intents := r.with(singledOut)
	if len(intents) == 0 {
		intents = lists.Where(r.Transfers, func(intent *pb.Intent) bool { return r.standings[intent] != dropped })
	}
	if len(intents) == 0 {
		return calledOff()
	}
	slices.SortStableFunc(intents, func(a, b *pb.Intent) int { return cmp.Compare(r.standings[a], r.standings[b]) })
	for _, intent := range intents {
		intent.Aspects = without(intent.Aspects, terms...)
		if intent.Follows = true; intent.GetMissing() == pb.Detail_DETAIL_CONFIRMATION {
			intent.Missing = pb.Detail_DETAIL_UNSPECIFIED
		}
	}
	return intents
}
