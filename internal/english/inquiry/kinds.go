package inquiry

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
)

func oneOf(topics ...pb.Topic) func(pb.Topic) bool {
	return func(topic pb.Topic) bool { return slices.Contains(topics, topic) }
}

var (
	isUrgent  = oneOf(pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_ERROR, pb.Topic_TOPIC_CANCEL_TRANSFER, pb.Topic_TOPIC_LOST_CARD)
	isRefused = oneOf(pb.Topic_TOPIC_EVASION, pb.Topic_TOPIC_REPORTING_PROBE, pb.Topic_TOPIC_OTHER_CUSTOMER)
	// aboutOwnAccount reports whether a topic is answered from the customer's own figures.
	aboutOwnAccount        = oneOf(pb.Topic_TOPIC_BALANCE, pb.Topic_TOPIC_HOLDS, pb.Topic_TOPIC_LIMITS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_ACCOUNT)
	aboutPast, asksNothing = decide.AboutPast, decide.AsksNothing
	// informs reports whether a topic's answer only tells what the account or the policy holds.
	informs = oneOf(pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_LIMITS, pb.Topic_TOPIC_TIMING, pb.Topic_TOPIC_RECEIVING, pb.Topic_TOPIC_BALANCE, pb.Topic_TOPIC_HOLDS,
		pb.Topic_TOPIC_TRANSFER_STATUS, pb.Topic_TOPIC_HISTORY, pb.Topic_TOPIC_PAYEES, pb.Topic_TOPIC_VERIFICATION, pb.Topic_TOPIC_ACCOUNT, pb.Topic_TOPIC_CASH_REPORTING,
		pb.Topic_TOPIC_DESTINATIONS, pb.Topic_TOPIC_CANCELLING, pb.Topic_TOPIC_TRACE_OR_RECALL, pb.Topic_TOPIC_EXCHANGE_RATE, pb.Topic_TOPIC_TICKET_UPDATE)
	// isTerm reports whether a topic is one of the terms on which money is sent.
	isTerm = oneOf(pb.Topic_TOPIC_FEES, pb.Topic_TOPIC_TIMING, pb.Topic_TOPIC_DESTINATIONS)
	// getsYesOrNo reports whether a topic's answer says if a transfer can be made.
	getsYesOrNo = oneOf(pb.Topic_TOPIC_CAN_SEND, pb.Topic_TOPIC_WAYS_TO_SEND)
)

func needsTicket(topic pb.Topic) bool { return decide.Matter(topic) != pb.Matter_MATTER_UNSPECIFIED }

func aboutSending(topic pb.Topic) bool { return decide.AboutSending(&pb.Intent{Topic: topic}) }

func opensTicket(q question) bool { return needsTicket(q.topic) }
