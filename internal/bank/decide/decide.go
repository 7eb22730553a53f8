// Package decide makes every decision on an inquiry, whichever reader gave it: whom to screen, which
// details to ask for, what to quote, how several transfers go together, and who is needed.
// It is pure and holds no English.
package decide

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// byGravity lists the decisions, the gravest last. One that could not be made outranks a yes.
var byGravity = []pb.Decision{
	pb.Decision_DECISION_ALLOWED, pb.Decision_DECISION_UNSPECIFIED, pb.Decision_DECISION_REVIEW, pb.Decision_DECISION_DENIED,
}

func graver(a, b pb.Decision) pb.Decision {
	return byGravity[max(slices.Index(byGravity, a), slices.Index(byGravity, b))]
}

// Decision is the gravest of those on the transfers that a settled inquiry asks about, alone and together.
// There is none while a source is down, or while the customer is being warned of a scam.
func Decision(inq *pb.Inquiry, ev *pb.Evidence) pb.Decision {
	if len(ev.GetUnavailable()) > 0 || Warns(inq) || !slices.ContainsFunc(inq.GetIntents(), asksToSend) {
		return pb.Decision_DECISION_UNSPECIFIED
	}
	gravest := pb.Decision_DECISION_ALLOWED
	if together := Together(ev); together != nil {
		gravest = together.GetDecision()
	}
	for _, intent := range inq.GetIntents() {
		switch q := evidence.Quote(ev, intent.GetOrder()); {
		case !asksToSend(intent), GoesInParts(intent, ev):
		case intent.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED, MayBeLifted(ev, q), AwaitsHolds(ev, intent.GetOrder(), Best(q)):
			gravest = graver(gravest, pb.Decision_DECISION_UNSPECIFIED)
		default:
			gravest = graver(gravest, q.GetDecision())
		}
	}
	return gravest
}

// GoesInParts reports whether the customer would send an amount in parts, and a way to do so in time was found.
func GoesInParts(intent *pb.Intent, ev *pb.Evidence) bool {
	way := Proposed(ev)
	willing := Asks(intent, pb.Aspect_ASPECT_IN_PARTS) || Asks(intent, pb.Aspect_ASPECT_CHEAPEST) && intent.GetFollows()
	return willing && len(way.GetSteps()) > 1 && InTime(intent, way.GetArrivesBy())
}

// Asks reports whether an intent asks about any of these sides of its topic.
func Asks(intent *pb.Intent, aspects ...pb.Aspect) bool {
	return slices.ContainsFunc(intent.GetAspects(), func(aspect pb.Aspect) bool { return slices.Contains(aspects, aspect) })
}

// IsRemark reports whether an intent is a feeling or a fact, which asks nothing.
func IsRemark(intent *pb.Intent) bool {
	return intent.GetTopic() == pb.Topic_TOPIC_UNSPECIFIED && Asks(intent, pb.Aspect_ASPECT_ACKNOWLEDGING)
}

func asksToSend(intent *pb.Intent) bool {
	return intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && !intent.GetIncoming()
}

// AboutSending reports whether an intent's order describes a transfer that the customer may go on to make.
func AboutSending(intent *pb.Intent) bool {
	switch intent.GetTopic() {
	case pb.Topic_TOPIC_CAN_SEND, pb.Topic_TOPIC_WAYS_TO_SEND, pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_LIMITS, pb.Topic_TOPIC_TIMING,
		pb.Topic_TOPIC_DESTINATIONS, pb.Topic_TOPIC_CANCELLING, pb.Topic_TOPIC_EXCHANGE_RATE:
		return !intent.GetIncoming()
	}
	return false
}
