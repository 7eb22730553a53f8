package decide

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/platform/lists"
)

// ChangedDetails is the scam in which a real debt is to be paid to a false account.
const ChangedDetails = "changed_details"

// Warns reports whether the answer must warn of a scam, and so decides on no transfer.
func Warns(inq *pb.Inquiry) bool {
	return inq.GetRisk().GetKind() == pb.RiskKind_RISK_KIND_SCAM_AHEAD && !inq.GetRisk().GetChecked()
}

// MustWarn reports whether a draft is held to warning of a scam and giving no yes: when a reader saw one, or its own writer did.
func MustWarn(inq *pb.Inquiry, draft *pb.Draft) bool {
	return Warns(inq) || draft.GetDisposition() == pb.Disposition_DISPOSITION_WARNED
}

// Dropped reports whether the customer was warned, and now gives up the payment as it was asked of them.
func Dropped(inq *pb.Inquiry) bool {
	return inq.GetRisk().GetWarned() && inq.GetRisk().GetKind() == pb.RiskKind_RISK_KIND_UNSPECIFIED
}

// Standing returns the turns before an inquiry, which may be nil, as a follow-up should see them: once changed
// payment details have been dropped, the debt remains, and is owed to the usual account.
func Standing(history []*pb.Turn, inq *pb.Inquiry, ev *pb.Evidence) []*pb.Turn {
	standing, dropped := slices.Clone(history), Dropped(inq)
	for i, turn := range slices.Backward(history) {
		earlier := turn.GetInquiry()
		if dropped = dropped || Dropped(earlier); dropped && Warns(earlier) && earlier.GetRisk().GetScam() == ChangedDetails {
			standing[i] = proto.CloneOf(turn)
			toUsualAccount(standing[i].GetInquiry(), ev)
		}
	}
	return standing
}

// toUsualAccount forgets where the false instructions said to pay.
func toUsualAccount(inq *pb.Inquiry, ev *pb.Evidence) {
	inq.Mentions, inq.Doubts = nil, nil
	for i, intent := range inq.GetIntents() {
		order := &pb.Order{Amount: intent.GetOrder().GetAmount(), Payee: intent.GetOrder().GetPayee()}
		saved := lists.Find(ev.GetSnapshot().GetPayees(), func(payee *pb.Payee) bool { return payee.GetName() == order.GetPayee() })
		if saved.GetCountry() != "" {
			order.Place = &pb.Place{Country: saved.GetCountry()}
		}
		unplaced := saved == nil && Abroad(ev.GetRulebook(), intent.GetOrder().GetPlace())
		inq.Intents[i] = &pb.Intent{Topic: intent.GetTopic(), Text: intent.GetText(), Order: order, Unplaced: unplaced}
	}
}

// StorySoFar returns the last few messages as sentences, if one of them may have begun a story that the next goes on with: it was
// not understood, or only told of something. With a faint sign in the next, any may have. The turns are given oldest first.
func StorySoFar(turns []*pb.Turn, faintSign bool) (story string) {
	const mostTurns, leastBytes, mostBytes = 3, 30, 1000
	begun := faintSign
	for _, turn := range slices.Backward(turns[max(len(turns)-mostTurns, 0):]) {
		inq := turn.GetInquiry()
		doubted := inq.GetUnsure() || slices.ContainsFunc(inq.GetDoubts(), ofRisk)
		if turn.GetTicketId() != "" && !doubted || inq.GetMove() == pb.Move_MOVE_CONFIRMS || len(story)+len(inq.GetText()) > mostBytes {
			break
		}
		tells := slices.ContainsFunc(inq.GetIntents(), func(intent *pb.Intent) bool {
			return AsksNothing(intent.GetTopic()) || !AboutSending(intent) && !strings.HasSuffix(intent.GetText(), "?") && len(intent.GetText()) > leastBytes
		})
		story, begun = inq.GetText()+". "+story, begun || tells || doubted
	}
	if !begun {
		return ""
	}
	return story
}

func ofRisk(doubt *pb.Doubt) bool { return doubt.GetKind() == pb.DoubtKind_DOUBT_KIND_RISK }

// LastWarned returns the latest inquiry that was warned, unless the customer has checked since. The turns are given newest first.
func LastWarned(recent []*pb.Turn) *pb.Inquiry {
	for _, turn := range recent {
		if inq := turn.GetInquiry(); Warns(inq) {
			return inq
		} else if inq.GetRisk().GetChecked() {
			break
		}
	}
	return nil
}

// WarnAgain keeps a warning when the customer comes back to sending, after dropping the payment or after another matter.
// Elsewhere says that their words turn to somebody else, or to the usual account. The recent turns are given newest first.
func WarnAgain(inq *pb.Inquiry, recent []*pb.Turn, elsewhere bool) {
	dropped, movedOn := Dropped(inq), false
	for i, turn := range recent {
		earlier := turn.GetInquiry()
		if inq.GetRisk().GetKind() != pb.RiskKind_RISK_KIND_UNSPECIFIED || earlier.GetRisk().GetChecked() {
			return
		}
		if !Warns(earlier) {
			dropped, movedOn = dropped || Dropped(earlier), movedOn || MovedOn(recent[i:i+1])
			continue
		}
		anySum := !elsewhere && !movedOn && (dropped || !WarnedInDoubt(recent))
		returns := func(intent *pb.Intent) bool {
			return (i > 0 || dropped) && namesSum(earlier, intent.GetOrder().GetAmount().GetCents()) || anySum && requestsPayment(intent) && !paysAnother(intent, recent)
		}
		if slices.ContainsFunc(inq.GetIntents(), returns) {
			inq.Risk = &pb.Risk{Kind: pb.RiskKind_RISK_KIND_SCAM_AHEAD, Scam: earlier.GetRisk().GetScam(), Warned: true}
		}
	}
}

// MovedOn reports whether another payment was asked about in some turns after a warning. A bare sum is then about that one.
func MovedOn(since []*pb.Turn) bool {
	return slices.ContainsFunc(since, func(turn *pb.Turn) bool { return slices.ContainsFunc(turn.GetInquiry().GetIntents(), requestsPayment) })
}

func namesSum(inq *pb.Inquiry, cents int64) bool {
	return cents > 0 && slices.ContainsFunc(inq.GetMentions(), func(m *pb.Mention) bool { return m.GetAmount().GetCents() == cents })
}

func requestsPayment(intent *pb.Intent) bool {
	return AboutSending(intent) && (intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND || intent.GetOrder().GetAmount() != nil && !intent.GetFollows())
}

// paysAnother reports whether a request has a payee whom no warning was about.
func paysAnother(intent *pb.Intent, turns []*pb.Turn) bool {
	payee := intent.GetOrder().GetPayee()
	same := func(warned *pb.Intent) bool { return warned.GetOrder().GetPayee() == payee }
	return payee != "" && !slices.ContainsFunc(turns, func(turn *pb.Turn) bool {
		return Warns(turn.GetInquiry()) && slices.ContainsFunc(turn.GetInquiry().GetIntents(), same)
	})
}

// WarnedOf reports whether a payee's name, as typed, is in a message that was warned.
func WarnedOf(turns []*pb.Turn, name string) bool {
	return slices.ContainsFunc(turns, func(turn *pb.Turn) bool {
		return Warns(turn.GetInquiry()) && strings.Contains(strings.ToLower(turn.GetInquiry().GetText()), strings.ToLower(name))
	})
}

// Completed reports whether one of some sums, in cents, is that of a transfer which went out and was completed.
func Completed(ev *pb.Evidence, sums []int64) bool {
	return slices.ContainsFunc(ev.GetSnapshot().GetTransfers(), func(t *pb.Transfer) bool {
		return !t.GetIncoming() && t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED && slices.Contains(sums, t.GetAmount().GetCents())
	})
}

// HeldUp returns the last request with an amount among the turns that were warned, or else the first of them.
func HeldUp(turns []*pb.Turn) (held *pb.Inquiry) {
	hasAmount := func(intent *pb.Intent) bool { return intent.GetOrder().GetAmount() != nil }
	for _, turn := range slices.Backward(turns) {
		if inq := turn.GetInquiry(); (Warns(inq) || Dropped(inq)) && !slices.ContainsFunc(held.GetIntents(), hasAmount) {
			held = inq
		} else if held != nil || inq.GetRisk().GetChecked() {
			break
		}
	}
	return held
}

// WarnedInDoubt reports whether every message that showed a scam left room for an innocent cause.
func WarnedInDoubt(turns []*pb.Turn) bool {
	return !slices.ContainsFunc(turns, func(turn *pb.Turn) bool {
		inq := turn.GetInquiry()
		return Warns(inq) && inq.GetRisk().GetWords() != "" && !slices.ContainsFunc(inq.GetDoubts(), ofRisk)
	})
}
