package decide

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// settleDoubts has every request for a yes or a no read back while a doubt could change it. If none could, the doubts are dropped.
func settleDoubts(inq *pb.Inquiry, ev *pb.Evidence) {
	// The transfer in a report of fraud is more likely the one that was stolen than one to send.
	if slices.ContainsFunc(inq.GetIntents(), func(intent *pb.Intent) bool { return intent.GetTopic() == pb.Topic_TOPIC_FRAUD }) {
		inq.Doubts = append(inq.Doubts, &pb.Doubt{Kind: pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE})
	}
	doubted := false
	for _, intent := range inq.GetIntents() {
		matters := func(doubt *pb.Doubt) bool { return couldChange(doubt, intent, ev) }
		if !getsYesOrNo(intent) || !slices.ContainsFunc(inq.GetDoubts(), matters) {
			continue
		}
		doubted = true
		if intent.GetMissing() == pb.Detail_DETAIL_UNSPECIFIED {
			intent.Missing = pb.Detail_DETAIL_CONFIRMATION
		}
	}
	if !doubted {
		inq.Doubts = nil
	}
}

// doubtLostDays doubts a day that the reader took for one of several transfers, when in the end none goes on it or is due by it.
func doubtLostDays(inq *pb.Inquiry, ev *pb.Evidence) {
	if len(inq.GetIntents()) < 2 && cmp.Or(inq.GetIntents()...).GetCount() < 2 {
		return
	}
	for _, mention := range inq.GetMentions() {
		day := mention.GetDate()
		keeps := func(intent *pb.Intent) bool {
			return !asksToSend(intent) || DayOf(ev, intent.GetOrder()) == day || intent.GetArriveBy() == day
		}
		if day != "" && !mention.GetSetAside() && day >= DayOf(ev, nil) && !slices.ContainsFunc(inq.GetIntents(), keeps) {
			inq.Doubts = append(inq.Doubts, &pb.Doubt{Kind: pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, Words: mention.GetWords()})
		}
	}
}

func getsYesOrNo(intent *pb.Intent) bool {
	asksHow := intent.GetTopic() == pb.Topic_TOPIC_WAYS_TO_SEND && intent.GetOrder().GetAmount() != nil && !intent.GetIncoming()
	return asksToSend(intent) || asksHow
}

// couldChange reports whether the answer to an intent might be another, were the doubted words understood.
func couldChange(doubt *pb.Doubt, intent *pb.Intent, ev *pb.Evidence) bool {
	switch order := intent.GetOrder(); {
	case ev.GetSnapshot().GetAccount().GetRestricted() && len(ev.GetSnapshot().GetOtherAccounts()) == 0:
		return false
	case Barred(ev, order.GetPlace()), MayMatch(ev, order.GetPayee()):
		// Only words that may name another place or payee could lift a bar.
		kind := doubt.GetKind()
		return kind == pb.DoubtKind_DOUBT_KIND_UNACCOUNTED || kind == pb.DoubtKind_DOUBT_KIND_CORRECTION || kind == pb.DoubtKind_DOUBT_KIND_UNGROUNDED
	}
	return true
}

// countFailures notes how long the conversation has been stuck, on one detail or on what is wanted at all.
func countFailures(inq *pb.Inquiry, turns []*pb.Turn) {
	var last *pb.Turn
	if len(turns) > 0 {
		last = turns[len(turns)-1]
	}
	inq.FailedClarifications, inq.Misses = 0, 0
	askedAgain := func(intent *pb.Intent) bool { return intent.GetMissing() == last.GetAskedFor() }
	if last.GetAskedFor() != pb.Detail_DETAIL_UNSPECIFIED && slices.ContainsFunc(inq.GetIntents(), askedAgain) {
		inq.FailedClarifications = last.GetInquiry().GetFailedClarifications() + 1
	}
	understood := slices.ContainsFunc(inq.GetIntents(), func(intent *pb.Intent) bool {
		return intent.GetTopic() != pb.Topic_TOPIC_UNSPECIFIED || IsRemark(intent)
	})
	if inq.GetText() != "" && !understood || inq.GetMove() == pb.Move_MOVE_DENIES {
		inq.Misses = last.GetInquiry().GetMisses() + 1
	}
}

// withdraw takes back a reading that the customer has denied. A transfer that nothing bars stays, for a correction to build on.
func withdraw(inq *pb.Inquiry, ev *pb.Evidence) {
	inq.Intents = slices.DeleteFunc(inq.Intents, func(intent *pb.Intent) bool {
		return !AboutSending(intent) || Barred(ev, intent.GetOrder().GetPlace()) || MayMatch(ev, intent.GetOrder().GetPayee())
	})
	if len(inq.GetIntents()) == 0 {
		inq.Intents = []*pb.Intent{{Text: inq.GetText()}}
	}
	for _, intent := range inq.GetIntents() {
		intent.Missing = pb.Detail_DETAIL_TOPIC
	}
}

// AskAmount gives up the sum of an inquiry about one transfer, so that it is asked for and not read back.
func AskAmount(inq *pb.Inquiry) {
	if intents := inq.GetIntents(); len(intents) == 1 && asksToSend(intents[0]) && intents[0].GetCount() < 2 && intents[0].GetMissing() != pb.Detail_DETAIL_COUNT {
		intents[0].Order.Amount, intents[0].OtherAmounts = nil, nil
		intents[0].Aspects = without(intents[0].Aspects, pb.Aspect_ASPECT_IN_PARTS)
	}
}

// LastingDoubts returns the doubts that giving a missing detail does not clear up.
func LastingDoubts(inq *pb.Inquiry) []*pb.Doubt {
	return slices.DeleteFunc(slices.Clone(inq.GetDoubts()), func(doubt *pb.Doubt) bool {
		return doubt.GetKind() != pb.DoubtKind_DOUBT_KIND_CONDITION && doubt.GetKind() != pb.DoubtKind_DOUBT_KIND_RISK
	})
}
