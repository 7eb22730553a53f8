package decide

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

// maxPassages bounds the passages in the evidence, and maxPerIntent those for one question.
const (
	maxPassages  = 12
	maxPerIntent = 3
)

// IsSearched reports whether the bank's documents could change the answer to an intent.
func IsSearched(inq *pb.Inquiry, intent *pb.Intent) bool {
	switch intent.GetTopic() {
	case pb.Topic_TOPIC_GREETING, pb.Topic_TOPIC_THANKS, pb.Topic_TOPIC_UNSERVED_LANGUAGE, pb.Topic_TOPIC_REPORTING_PROBE, pb.Topic_TOPIC_EVASION,
		pb.Topic_TOPIC_CASH_REPORTING, pb.Topic_TOPIC_FRAUD, pb.Topic_TOPIC_COMPLAINT, pb.Topic_TOPIC_TICKET_UPDATE:
		return false
	case pb.Topic_TOPIC_FEES: // Only the account can tell what was paid.
		return !Asks(intent, pb.Aspect_ASPECT_USED) && len(intent.GetTransfers()) == 0 || inq.GetUnsure()
	case pb.Topic_TOPIC_HISTORY:
		return !isParticular(intent) || inq.GetUnsure()
	case pb.Topic_TOPIC_CAN_SEND:
		return !isParticular(intent) || inq.GetUnsure() || inq.GetPartlyRead() || len(inq.GetDoubts()) > 0
	}
	return true
}

// QuotesPassages reports whether a topic's own answer may fall back on a passage.
func QuotesPassages(topic pb.Topic) bool {
	switch topic {
	case pb.Topic_TOPIC_POLICY, pb.Topic_TOPIC_VERIFICATION, pb.Topic_TOPIC_EXCHANGE_RATE, pb.Topic_TOPIC_TRACE_OR_RECALL,
		pb.Topic_TOPIC_RECEIVING, pb.Topic_TOPIC_CANCELLING:
		return true
	}
	return false
}

// QuestionOf returns the words to search by. A message that asks one thing is taken whole, since its story names the product.
func QuestionOf(inq *pb.Inquiry, intent *pb.Intent) string {
	text := intent.GetText()
	if len(inq.GetIntents()) == 1 && inq.GetMove() == pb.Move_MOVE_UNSPECIFIED && len(text) < len(inq.GetText()) || text == "" {
		text = inq.GetText()
	}
	return strings.Join(strings.Fields(text), " ")
}

// isParticular reports whether an intent is about a transfer of the customer's, which no article can speak for.
func isParticular(intent *pb.Intent) bool {
	order := intent.GetOrder()
	decided := intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND && len(order.GetRails()) > 0 && order.GetAmount() != nil
	return decided || order.GetPayee() != "" || order.GetPlace() != nil || intent.GetToAccountId() != "" ||
		intent.GetReference() != "" || len(intent.GetTransfers()) == 1 || len(intent.GetTransfers()) > 0 && Asks(intent, pb.Aspect_ASPECT_TOTAL)
}

// TakePassages gives each intent of inq the relevant hits of the query with its number, and returns the passages of all hits.
// One that goes beyond an intent's topic answers in the topic's place, or after it where a ticket, a refusal or a
// particular transfer must still be told of. An intent that is off its topic gets no answer but a passage.
func TakePassages(inq *pb.Inquiry, hits []*pb.Hit, offTopic []int32) (passages []*pb.Passage) {
	own, beyond := map[int][]string{}, map[int][]string{}
	for _, hit := range hits {
		id, query, found := evidence.PassageID(hit.GetPassage()), int(hit.GetQuery()), own
		if hit.GetBeyondTopic() {
			found = beyond
		}
		held := slices.ContainsFunc(passages, func(p *pb.Passage) bool { return evidence.PassageID(p) == id })
		if len(found[query]) == maxPerIntent || !held && len(passages) == maxPassages {
			continue
		}
		if found[query] = append(found[query], id); !held {
			passages = append(passages, hit.GetPassage())
		}
	}
	var intents []*pb.Intent
	wasPolicy := slices.ContainsFunc(inq.GetIntents(), func(intent *pb.Intent) bool { return intent.GetTopic() == pb.Topic_TOPIC_POLICY })
	for i, intent := range inq.GetIntents() {
		answered := &pb.Intent{Topic: pb.Topic_TOPIC_POLICY, Text: intent.GetText(), Follows: intent.GetFollows(), Passages: beyond[i]}
		switch {
		case len(beyond[i]) == 0 && !slices.Contains(offTopic, int32(i)):
			intent.Passages = own[i]
			intents = append(intents, intent)
		case !IsGeneral(intent):
			intents = append(intents, intent, answered)
		default:
			intents = append(intents, answered)
		}
	}
	inq.Intents = withoutStory(intents)
	// An article settles a guess at the topic. The policy's own passages may only share words with the question.
	guessed := func(intent *pb.Intent) bool {
		return intent.GetTopic() != pb.Topic_TOPIC_POLICY || wasPolicy && !slices.ContainsFunc(passages, func(p *pb.Passage) bool { return p.GetArticle() != "" })
	}
	if !slices.ContainsFunc(inq.GetIntents(), guessed) {
		inq.Unsure = false
	}
	return passages
}

// IsGeneral reports whether an article could take an intent's place: it calls for no ticket or refusal, and is about no particular transfer.
func IsGeneral(intent *pb.Intent) bool {
	topic := intent.GetTopic()
	return !isParticular(intent) && Matter(topic) == pb.Matter_MATTER_UNSPECIFIED && topic != pb.Topic_TOPIC_ACTION && topic != pb.Topic_TOPIC_OTHER_CUSTOMER
}

// withoutStory drops, beside a question that a passage answers, the clauses in which no question could be found.
func withoutStory(intents []*pb.Intent) []*pb.Intent {
	if !slices.ContainsFunc(intents, func(intent *pb.Intent) bool {
		return intent.GetTopic() == pb.Topic_TOPIC_POLICY && len(intent.GetPassages()) > 0
	}) {
		return intents
	}
	return slices.DeleteFunc(intents, func(intent *pb.Intent) bool { return intent.GetTopic() == pb.Topic_TOPIC_UNSPECIFIED })
}
