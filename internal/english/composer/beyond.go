package composer

import (
	"slices"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/platform/lists"
)

// beyond says that a question has no answer here, unless it asks what will come of a matter that was just reported.
func (a *answer) beyond(intent *pb.Intent) {
	before := len(a.lines)
	if need := a.recentNeed(); need != nil && intent.GetFollows() && asksOutcome(intent) {
		a.whatComesNext(intent, need.GetMatter(), need.GetReference())
	}
	if mentions(intent.GetText(), "limit", "limits") && mentions(intent.GetText(), "incoming", "receive", "receiving") && a.book != nil {
		a.remark("incoming_not_counted")
	}
	// "Does that count toward it?" leaves out the word that a search needs.
	if a.lastWasAbout(pb.Topic_TOPIC_LIMITS) && mentions(intent.GetText(), "count", "counts") && a.ev.GetSnapshot() != nil {
		if a.whatCounts(a.limitsAsked(&pb.Intent{}, a.ownTier(), a.book.GetRails())); len(a.lines) > before {
			return
		}
	}
	if len(a.lines) == before {
		a.leaveOpen("cannot_answer")
	}
	a.offer = true
}

// mayBeBeyond reports whether the rules took a question for one about the customer's own case, which no topic settles.
func (a *answer) mayBeBeyond(intent *pb.Intent) bool {
	return intent.GetTopic() == pb.Topic_TOPIC_POLICY && a.inq.GetReader() != pb.Reader_READER_MODEL && (intent.GetFollows() || a.inq.GetUnsure())
}

// strays reports whether an article would answer a follow-up on something else, which does not name its subject.
func (a *answer) strays(intent *pb.Intent, passage *pb.Passage) bool {
	if passage.GetArticle() == "" || !intent.GetFollows() || len(a.turns) == 0 || a.lastWasAbout(pb.Topic_TOPIC_POLICY) {
		return false
	}
	const shortest, enough = 4, 2
	title := lists.Where(strings.FieldsFunc(strings.ToLower(evidence.Heading(passage)), notLetter), func(word string) bool { return len(word) >= shortest })
	title = lists.Union(nil, title...)
	named := lists.Count(title, func(word string) bool {
		return mentions(a.inq.GetText(), word, word+"s", strings.TrimSuffix(word, "s"))
	})
	return named < min(enough, (len(title)+1)/2)
}

// bringsUpFault reports whether a passage of the policy is on reporting a fault, though nobody has spoken of one.
func (a *answer) bringsUpFault(passage *pb.Passage) bool {
	onFaults := func(text string) bool {
		return mentions(text, "dispute", "disputes", "unauthorized", "wrong", "error", "report", "problem")
	}
	return passage.GetArticle() == "" && onFaults(strings.Join(passage.GetExcerpt(), " ")) && len(a.turns) > 0 && a.recentNeed() == nil &&
		!onFaults(a.inq.GetText()) && !onFaults(a.lastTurn().GetInquiry().GetText())
}

// statesRules reports whether a passage is on a rail or a tier. A question that it answers would have had their topic,
// so any other only shares its words.
func (a *answer) statesRules(passage *pb.Passage) bool {
	general := a.book.GetGeneralSections()
	sections := []string{general.GetReach(), general.GetFunds(), general.GetBusinessDays()}
	for _, rail := range a.book.GetRails() {
		sections = append(sections, rail.GetSection())
	}
	for _, tier := range a.book.GetTiers() {
		sections = append(sections, tier.GetSection())
	}
	return passage.GetArticle() == "" && slices.Contains(sections, passage.GetSection())
}

// timeUnknown says that the policy gives no time, to one who asks how long and has been told none.
func (a *answer) timeUnknown(intent *pb.Intent) {
	if mentions(intent.GetText(), "long") && !slices.ContainsFunc(a.lines, func(l *line) bool { return mentions(l.text, "day", "days", "hours") }) {
		a.remark("time_unknown")
	}
}
