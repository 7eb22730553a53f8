package inquiry

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

const maxDoubts, maxMentions = 8, 64

// doubt notes words of a question that may change the request.
func (f *filler) doubt(kind pb.DoubtKind, from, to int) { f.doubtWords(kind, f.Typed(from, to)) }

func (r *reading) doubtWords(kind pb.DoubtKind, words string) {
	if len(r.inq.GetDoubts()) < maxDoubts {
		r.inq.Doubts = append(r.inq.Doubts, &pb.Doubt{Kind: kind, Words: words})
	}
}

// noteTheRest accounts for the words that gave no detail.
func (r *reading) noteTheRest() {
	hardships := []pb.Hardship{pb.Hardship_HARDSHIP_BEREAVED, pb.Hardship_HARDSHIP_ROBBED, pb.Hardship_HARDSHIP_ILLNESS}
	r.inq.Hardship = lists.Find(hardships, func(h pb.Hardship) bool { return r.whole.Has(cueOf(h.String(), "HARDSHIP_")) })
	r.inq.DraftsReply = r.whole.Has(cue.Drafting)
	r.noteMentions()
	if r.inq.PartlyRead = !r.isPlain(); r.inq.GetMove() != pb.Move_MOVE_UNSPECIFIED {
		return
	}
	decides := slices.ContainsFunc(r.inq.GetIntents(), func(intent *pb.Intent) bool { return getsYesOrNo(intent.GetTopic()) })
	if decides {
		r.doubtSigns()
		said := decide.Said{Sum: amountAt(r.whole) >= 0, Rail: namesRail(r.whole), Pays: r.whole.Has(cue.Pays, cue.Whole), More: !isFragment(r.whole)}
		if len(r.inq.GetDoubts()) == 0 && (r.inq.GetUnsure() || said.MayBeMisread(r.inq, r.past.recent, r.ev, r.now)) {
			r.doubtWords(pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE, r.inq.GetText())
		}
	}
	switch {
	case r.past.askedBack() && r.past.last.GetAskedFor() != pb.Detail_DETAIL_CONFIRMATION && r.inq.GetIntents()[0].GetFollows():
		for _, doubt := range decide.LastingDoubts(r.past.last.GetInquiry()) {
			r.doubtWords(doubt.GetKind(), doubt.GetWords())
		}
	case len(r.inq.GetDoubts()) > 0, !decide.AsksTheSame(r.inq, r.past.last.GetInquiry()):
	case decides && (!isQuestion(r.whole) || r.whole.Has(cue.Supposing) || r.whole.Untaught("can_send") > 0 || r.past.askedBack() || slices.ContainsFunc(r.inq.GetMentions(), (*pb.Mention).GetSetAside)):
		r.doubtWords(pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE, r.inq.GetText()) // Something was said, and nothing came of it.
	case slices.ContainsFunc(r.whole.Words, isUnusedTime), r.whole.Has(cue.Narrowing), decides && r.whole.Says("much", "many"):
		r.inq.Unsure = true // The last answer over again would pass for one that allows for these words.
	case r.whole.Untaught(topicName(r.inq.GetIntents()[0].GetTopic())) == 0 && r.sureness >= sureOfFollowUp,
		r.sureness >= certain && !decides && isQuestion(r.whole) && !isStory(r.whole):
		r.inq.Move = pb.Move_MOVE_REPEATS
	}
}

func isUnusedTime(w wording.Word) bool {
	return !w.Used && (w.Day != nil && (w.Value == nil || w.Text == means.Today) || w.Text == means.Period)
}

// isPlain reports whether a message leaves a model nothing to add: it changes a detail of the question
// before, or it opens the conversation with one question, in its topic's own words, that is like no other topic.
func (r *reading) isPlain() bool {
	m, topic := r.whole, cmp.Or(r.inq.GetIntents()...).GetTopic()
	switch {
	case r.inq.GetMove() != pb.Move_MOVE_UNSPECIFIED, topic == pb.Topic_TOPIC_THANKS:
		return len(m.Words) <= shortQuestion/2
	case len(r.inq.GetIntents()) > 1, r.inq.GetRisk() != nil, isStory(m), m.Untaught(topicName(topic)) > 0, getsYesOrNo(topic) && m.Has(cue.Supposing):
		return false
	case r.past.last != nil:
		return topic == r.past.intent.GetTopic() && isFragment(m) && givesDetail(m) && !decide.AsksTheSame(r.inq, r.past.last.GetInquiry())
	}
	return r.sureness >= certain
}

// doubtSigns notes the words that multiply, correct or qualify a request, where no rule has made use of them.
func (r *reading) doubtSigns() {
	m, sum, from, was := r.whole, amountAt(r.whole), 0, r.past.intent.GetOrder().GetAmount().GetCents()
	// The sentences that lead up to the sum are background.
	for start, sentence := range m.Parts(wording.Stop) {
		if at := amountAt(sentence); at >= 0 && sentence.Words[at].Used {
			from = start
			break
		}
	}
	// A sum that is neither paid nor asked about may be past, or no transfer.
	if sum >= 0 && m.Words[sum].Claim < paid && r.past.intent.GetTopic() != pb.Topic_TOPIC_CAN_SEND && !r.past.askedBack() && !strings.Contains(r.inq.GetText(), "?") &&
		!m.Has(cue.Whole, cue.Particular, cue.Permission, cue.Delivering, cue.Arriving) && !isFragment(m) && !namesDay(m) && (!namesRail(m) || m.Is(sum+1, "for")) ||
		sum >= 0 && m.Words[sum].Claim == quoted && m.Words[sum].Used && m.Says("why") {
		r.doubtWords(pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE, r.inq.GetText())
	}
	several := len(r.inq.GetIntents())+len(r.inq.GetEarlierOrders()) > 1 || slices.ContainsFunc(r.inq.GetIntents()[0].GetAspects(), isInParts)
	for i, word := range m.Words {
		kind := pb.DoubtKind_DOUBT_KIND_UNSPECIFIED
		switch {
		case i >= from && word.Text == means.Number && m.Is(i-1, "all") && decide.Miscounts(r.inq, centsAt(m, i)/100):
			kind = pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE
		case word.Used, word.Unknown:
		case m.Starts(cue.Credit, i) && sum < 0, m.Starts(cue.Supposing, i) && r.leavesOpen(m.Part(i, min(i+shortQuestion, len(m.Words)))):
			kind = pb.DoubtKind_DOUBT_KIND_CONDITION
		case i < from, word.Text == "twice" && i < sum:
		case multiplies(m, i), m.Starts(cue.TheRest, i) && m.In(cue.Pays, i-1) && !several,
			m.Starts(cue.Everything, i) && sum >= 0 && centsAt(m, sum) != r.ev.GetSnapshot().GetAccount().GetAvailable().GetCents():
			if kind = pb.DoubtKind_DOUBT_KIND_MULTIPLIER; sum >= 0 && !m.Has(cue.Spread) && !m.Is(i, "automatically", "recurring", "twice") && (m.Words[sum].Claim < asked || max(sum-i, i-sum) <= 3) {
				decide.AskAmount(r.inq) // A yes must not confirm a sum that is known to be wrong.
			}
		case !several && counts(m, i, sum), r.isStray(i, sum), m.Starts(cue.Adding, i) && r.past.intent != nil && !m.Has(cue.Absolute, cue.Further):
			kind = pb.DoubtKind_DOUBT_KIND_MULTIPLIER
		case word.Text == means.Period && word.Value.Unit == pb.TimeUnit_TIME_UNIT_BUSINESS_DAYS && m.Is(i-1, "in"),
			sum < 0 && was > 0 && word.Text == means.Amount && centsAt(m, i) >= hundred && centsAt(m, i) != was && !m.Rejected(i): // It may replace the earlier sum.
			kind = pb.DoubtKind_DOUBT_KIND_UNACCOUNTED
		}
		if kind != pb.DoubtKind_DOUBT_KIND_UNSPECIFIED {
			r.doubtWords(kind, m.Typed(i, min(i+shortQuestion/2, len(m.Words))))
		}
	}
}

// leavesOpen reports whether a condition rests on a change to the account that the answer cannot allow for.
func (r *reading) leavesOpen(condition *wording.Message) bool {
	allowedFor := condition.Says(means.Hold) && !r.whole.Says("now") && decide.AfterHolds(r.inq, r.ev) ||
		(condition.Says(means.Verify) || r.past.intent.GetTopic() == pb.Topic_TOPIC_VERIFICATION) && decide.AfterUpgrade(r.inq, r.ev)
	return !allowedFor && condition.Has(cue.Change)
}

// isStray reports whether a small number after the one sum may work on it: "they took off six".
func (r *reading) isStray(at, sum int) bool {
	m, alone := r.whole, len(r.inq.GetIntents())+len(r.inq.GetEarlierOrders()) == 1
	return alone && sum >= 0 && at > sum && m.Words[sum].Claim < asked && m.Words[at].Text == means.Number && centsAt(m, at) > 100 && !isBareHour(m, at) && !m.Is(at-1, "the", "or")
}

// multiplies reports whether a word makes a sum another one: "half", "8%", "a week".
func multiplies(m *wording.Message, at int) bool {
	value := m.Words[at].Value
	return m.Starts(cue.Multiplying, at) || m.Starts(cue.Spread, at) && m.Is(at-1, means.Amount) && m.Words[at-1].Used || value != nil && value.Kind == lex.Percent && !m.Has(cue.Fee)
}

// counts reports whether a word may say that there is more than one payment: "both", "four invoices", "two months". sum is where the amount stands.
func counts(m *wording.Message, at, sum int) bool {
	word := m.Words[at]
	plural := word.Text == means.Number && word.Value.Kind == lex.Number && m.Joined(at+1) && (strings.HasSuffix(m.Words[at+1].Text, "s") || m.Is(at+1, "of") || m.Starts(cue.Counted, at+1))
	months := word.Text == means.Period && word.Value.Max >= 14 && word.Value.Unit == pb.TimeUnit_TIME_UNIT_DAYS && m.In(cue.Pays, at-1)
	return (plural || months) && (at > sum && sum >= 0 || m.Is(at+1, "at") || m.Is(at+2, "of", "at") || sum-at < shortQuestion && m.Is(m.Lead(sum)-1, "of", "at")) ||
		at > sum && (m.Starts(cue.AllOfThem, at) || m.Is(at, means.Place) && m.Is(at+1, "and") && m.Is(at+2, means.Place))
}

// noteMentions lists every figure, name, place and day of the message.
func (r *reading) noteMentions() {
	m := r.whole
	add := func(from, to int, mention *pb.Mention) {
		if len(r.inq.GetMentions()) < maxMentions {
			mention.Words, mention.SetAside = m.Typed(from, to), !m.Words[from].Used
			r.inq.Mentions = append(r.inq.Mentions, mention)
		}
	}
	for from, to := range m.Names {
		add(from, to, &pb.Mention{Detail: pb.Detail_DETAIL_PAYEE})
	}
	for i, word := range m.Words {
		switch {
		case word.Mention != nil:
			add(i, i+1, &pb.Mention{Detail: pb.Detail_DETAIL_DESTINATION, Place: word.Mention.Place})
		case word.Day != nil:
			add(i, i+1, &pb.Mention{Detail: pb.Detail_DETAIL_DATE, Date: dateOf(word.Day)})
		case word.Text == means.Unread:
			add(i, i+1, &pb.Mention{Detail: pb.Detail_DETAIL_AMOUNT})
		case word.Named == 0 && (word.Text == means.Amount || word.Claim > aside):
			add(i, i+1, &pb.Mention{Detail: pb.Detail_DETAIL_AMOUNT, Amount: money.New(word.Value.Hundredths, cmp.Or(word.Value.Currency, r.homeCurrency()))})
		}
	}
}
