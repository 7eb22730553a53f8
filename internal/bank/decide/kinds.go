package decide

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// OneOf returns a test for some topics.
func OneOf(topics ...pb.Topic) func(pb.Topic) bool {
	return func(topic pb.Topic) bool { return slices.Contains(topics, topic) }
}

// The kinds of topic.
var (
	IsIncident = OneOf(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR, pb.Topic_TOPIC_CANCEL_TRANSFER, pb.Topic_TOPIC_LOST_CARD)
	IsRefused  = OneOf(pb.Topic_TOPIC_EVASION, pb.Topic_TOPIC_REPORTING_PROBE, pb.Topic_TOPIC_OTHER_CUSTOMER)
	// AsksNothing reports whether a topic is one that a later message cannot carry on.
	AsksNothing = OneOf(pb.Topic_TOPIC_UNSPECIFIED, pb.Topic_TOPIC_GREETING, pb.Topic_TOPIC_THANKS, pb.Topic_TOPIC_OUT_OF_SCOPE, pb.Topic_TOPIC_UNSERVED_LANGUAGE)
	// AboutPast reports whether a topic is about transfers that were already made.
	AboutPast = OneOf(pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_CANCEL_TRANSFER, pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR)
	// AboutOwnAccount reports whether a topic is answered from the customer's own figures.
	AboutOwnAccount = OneOf(pb.Topic_TOPIC_BALANCE, pb.Topic_TOPIC_HOLDS, pb.Topic_TOPIC_LIMITS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_ACCOUNT)
	// Informs reports whether a topic's answer only tells what the account or the policy holds.
	Informs = OneOf(pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_LIMITS, pb.Topic_TOPIC_TIMING, pb.Topic_TOPIC_RECEIVING, pb.Topic_TOPIC_BALANCE, pb.Topic_TOPIC_HOLDS,
		pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_PAYEES, pb.Topic_TOPIC_VERIFICATION, pb.Topic_TOPIC_ACCOUNT, pb.Topic_TOPIC_CASH_REPORTING,
		pb.Topic_TOPIC_DESTINATIONS, pb.Topic_TOPIC_CANCELLING, pb.Topic_TOPIC_TRACE_OR_RECALL, pb.Topic_TOPIC_EXCHANGE_RATE, pb.Topic_TOPIC_TICKET_UPDATE)
	// IsTerm reports whether a topic is one of the terms on which money is sent.
	IsTerm = OneOf(pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_TIMING, pb.Topic_TOPIC_DESTINATIONS)
	// GetsYesOrNo reports whether a topic's answer says if a transfer can be made.
	GetsYesOrNo = OneOf(pb.Topic_TOPIC_CAN_SEND, pb.Topic_TOPIC_WAYS_TO_SEND)
)

// OpensTicket reports whether a topic is a matter for a person.
func OpensTicket(topic pb.Topic) bool { return Matter(topic) != pb.Matter_MATTER_UNSPECIFIED }
