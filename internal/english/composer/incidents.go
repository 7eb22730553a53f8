package composer

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// recentTurns is how far back a ticket or an incident is still what the conversation is about.
const recentTurns = 3

// likelyCause gives what the account and the policy show of a transfer that seems to have gone wrong.
func (a *answer) likelyCause(intent *pb.Intent, t *pb.Transfer) {
	rail := evidence.Rail(a.book, t.GetRail())
	amount, fee := t.GetAmount().GetCents(), t.GetFee().GetCents()
	twin := func(other *pb.Transfer) bool {
		return other != t && movesMoney(other) && other.GetAmount().GetCents() == amount
	}
	switch {
	case rail == nil, t.GetIncoming():
	case !movesMoney(t):
		a.nextStep(intent, t)
	case fee > 0 && a.quotes(func(cents int64) bool { return cents == fee || cents == amount+fee }):
		a.feeCharged(t)
	case mentions(a.inq.GetText(), "twice", "double", "duplicate"):
		if !slices.ContainsFunc(a.ev.GetSnapshot().GetTransfers(), twin) {
			a.remark("only_one")
		}
	case a.cameShort(t, rail):
		a.otherBanksFees(rail)
	case t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_COMPLETED:
		a.copyTerms(pb.TermKind_TERM_KIND_TRACE_FEE, []*pb.Rail{rail})
		a.copyTerms(pb.TermKind_TERM_KIND_RECALL_FEE, []*pb.Rail{rail})
		a.copyTerms(pb.TermKind_TERM_KIND_INVESTIGATION_TIME, []*pb.Rail{rail})
	}
}

// cameShort reports whether the message says that less came of a transfer abroad than was sent.
func (a *answer) cameShort(t *pb.Transfer, rail *pb.Rail) bool {
	mostOfIt := func(cents int64) bool { return cents < t.GetAmount().GetCents() && cents > t.GetAmount().GetCents()/2 }
	return rail.GetReach() == pb.Reach_REACH_INTERNATIONAL && (mentions(a.inq.GetText(), "less", "short") || a.quotes(mostOfIt))
}

// lastTransfer returns the question before a follow-up, past any word on a ticket, if that was about just one transfer.
func (a *answer) lastTransfer(intent *pb.Intent) (*pb.Intent, *pb.Transfer) {
	turn := lists.Find(decide.Recent(a.turns), func(turn *pb.Turn) bool {
		topic := cmp.Or(turn.GetInquiry().GetIntents()...).GetTopic()
		return topic != pb.Topic_TOPIC_TICKET_UPDATE && !decide.AsksNothing(topic)
	})
	for _, before := range turn.GetInquiry().GetIntents() {
		if transfers := a.transfers(before); len(transfers) == 1 && (intent.GetFollows() || pointsBack(intent)) {
			return before, transfers[0]
		}
	}
	return nil, nil
}

func pointsBack(intent *pb.Intent) bool { return mentions(intent.GetText(), "it", "that") }

// quotes reports whether the message has an amount that passes a test.
func (a *answer) quotes(test func(cents int64) bool) bool {
	return slices.ContainsFunc(a.inq.GetMentions(), func(m *pb.Mention) bool { return m.GetAmount() != nil && test(m.GetAmount().GetCents()) })
}

// inviteDetails asks for what a specialist will need, when a new ticket is about no transfer that is known.
func (a *answer) inviteDetails(intent *pb.Intent) {
	if len(a.transfers(intent)) == 0 && a.said("ticket_opened") {
		a.remark("add_details").extra = true
	}
}

// whatComesNext gives what the policy says of a matter that a specialist has: how long it takes, and what can be tried.
func (a *answer) whatComesNext(intent *pb.Intent, matter pb.Matter, reference string) {
	if matter == pb.Matter_MATTER_LIMIT_CHANGE {
		a.limitReview(a.aboutNoTier)
	}
	asksOptions := a.inq.GetMove() == pb.Move_MOVE_ASKS_OPTIONS
	if !asksOutcome(intent) && !asksOptions || matter != pb.Matter_MATTER_FRAUD && matter != pb.Matter_MATTER_ERROR {
		return
	}
	risk := a.riskTold()
	if risk.GetKind() == pb.RiskKind_RISK_KIND_ACCESS_GIVEN && reference == "" {
		if asksOptions {
			a.remark("secure_access")
		}
		return
	}
	rails, known := a.railsReported(reference)
	if mentions(intent.GetText(), "dispute", "report") && mentions(intent.GetText(), "have") {
		a.copyTerms(pb.TermKind_TERM_KIND_REPORT_WINDOW, rails)
		a.remark("already_reported")
		return
	}
	tricked, asksTime := risk.GetScam() != "", mentions(intent.GetText(), "long") && !mentions(intent.GetText(), "back", "refund")
	if !asksTime {
		a.remark("outcome_unknown")
	}
	if !tricked { // What a customer was tricked into sending is not disputed.
		a.copyTerms(pb.TermKind_TERM_KIND_INVESTIGATION_TIME, rails)
	}
	if asksTime {
		a.timeUnknown(intent)
	} else if known || tricked || mentionsFee(intent.GetText()) {
		a.copyTerms(pb.TermKind_TERM_KIND_RECALL_FEE, rails)
	}
}

// railsReported returns the rails of the transfers that a ticket is about, or every rail if those are not known.
func (a *answer) railsReported(reference string) (rails []*pb.Rail, known bool) {
	references := []string{reference}
	for _, turn := range a.turns[max(len(a.turns)-recentTurns, 0):] {
		for _, intent := range turn.GetInquiry().GetIntents() {
			if reference == "" && decide.IsUrgent(decide.Matter(intent.GetTopic())) {
				references = append(references, intent.GetTransfers()...)
			}
		}
	}
	for _, t := range a.transfers(&pb.Intent{Transfers: references}) {
		if rail := evidence.Rail(a.book, t.GetRail()); rail != nil {
			rails = lists.Union(rails, rail)
		}
	}
	if len(rails) == 0 {
		return a.book.GetRails(), false
	}
	return rails, true
}

// riskTold returns the latest danger that the conversation has shown, or nil.
func (a *answer) riskTold() *pb.Risk {
	risk := a.inq.GetRisk()
	for i := len(a.turns) - 1; i >= 0 && risk.GetKind() == pb.RiskKind_RISK_KIND_UNSPECIFIED; i-- {
		risk = a.turns[i].GetInquiry().GetRisk()
	}
	return risk
}

func asksOutcome(intent *pb.Intent) bool {
	ofReply := mentions(intent.GetText(), "hear", "reply", "wait", "someone", "somebody")
	return !ofReply && mentions(intent.GetText(), "back", "refund", "refunded", "recover", "long", "investigation")
}

// recentNeed returns the gravest thing for which one of the last few turns needed a person, or nil.
func (a *answer) recentNeed() *pb.Need {
	for _, turn := range slices.Backward(a.turns[max(len(a.turns)-recentTurns, 0):]) {
		if needs := decide.Needs(turn.GetInquiry()); len(needs) > 0 {
			return needs[0]
		}
	}
	return nil
}

// action says what the assistant cannot do, and how the hold or the transfer in question stands.
func (a *answer) action(intent *pb.Intent) {
	refuses("action", true)(a, intent)
	a.extras(func() {
		a.remark("only_informs")
		if before, transfer := a.lastTransfer(intent); transfer != nil {
			a.transfer(transfer)
			a.nextStep(before, transfer)
		}
		if mentions(intent.GetText(), "hold", "held") || intent.GetFollows() && a.lastWasAbout(pb.Topic_TOPIC_HOLDS, pb.Topic_TOPIC_BALANCE) {
			a.eachHold()
		}
	})
}
