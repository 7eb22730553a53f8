package inquiry

import (
	"cmp"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// lateInDay is a minute that is past any cut-off, and leaves time for an instant transfer to arrive.
const lateInDay = 23*60 + 1

// tie is what a day or an hour is said of.
type tie int

const (
	// toThePast is said of what has happened, of money that is to come in, or of the customer's other doings.
	toThePast tie = iota
	// toAnEvent is said of the occasion: "we close on Friday".
	toAnEvent
	// toNothing stands alone, or in a question with no telling verb: "and Friday?".
	toNothing
	toSending
	toArrival
)

func namesDay(m *wording.Message) bool {
	return slices.ContainsFunc(m.Words, func(word wording.Word) bool { return word.Day != nil })
}

func (r *reading) namesDayGone(m *wording.Message) bool {
	return slices.ContainsFunc(m.Words, func(w wording.Word) bool { return w.Day != nil && dateOf(w.Day) < r.now.Format(time.DateOnly) })
}

func dateOf(day *lex.Value) string { return day.Day.Format(time.DateOnly) }

// isVagueDay reports whether words give a day that code cannot date, such as one that is given by another: "the day after Christmas".
func isVagueDay(clause *wording.Message, at int) bool {
	word, other := clause.Words[at], lists.At(clause.Words, at+2)
	span := clause.Is(at, "day", "week", means.Date) || clause.Is(at, means.Period) && word.Value.Unit != pb.TimeUnit_TIME_UNIT_MINUTES && word.Value.Unit != pb.TimeUnit_TIME_UNIT_HOURS
	byAnother := clause.Is(at+1, "later", "earlier") || clause.Is(at+1, "after", "before") && (other.Day != nil || other.Concept == means.Weekend || slices.Contains([]string{"", "that", "next"}, other.Text) && (!clause.Is(at, means.Date) || !clause.Is(at+2, "that")))
	next := clause.Is(at-1, "the") && (word.Typed == "next" || word.Typed == "following") && clause.Is(at, means.Period, "one")
	vague := span && byAnother || word.Day == nil && clause.Starts(cue.SomeDay, at)
	return vague && (isQuestion(clause) || tieOf(clause, at) >= toNothing) || next && slices.Contains([]tie{toNothing, toSending}, tieOf(clause, at))
}

// isShortWait reports whether a word gives only minutes or hours for the money to get there: "in the next hour".
func isShortWait(m *wording.Message, at int) bool {
	wait := m.Words[at].Value
	short := m.Is(at, means.Period) && (wait.Unit == pb.TimeUnit_TIME_UNIT_MINUTES || wait.Unit == pb.TimeUnit_TIME_UNIT_HOURS && wait.Max <= 12)
	return short && m.Is(m.Lead(at)-1, "in", "within", "next", "under", "than", "inside", "have", "got")
}

// tieOf goes back from a word of a clause to the nearest verb that tells what it is said of.
func tieOf(clause *wording.Message, at int) tie {
	const reach = 12
	bare, told := true, false
	for i := at - 1; i >= max(0, at-reach); i-- {
		switch word := clause.Words[i]; {
		case clause.In(cue.Change, i), clause.Has(cue.Credit) && !clause.Has(cue.Whole), clause.Is(i, "already"), clause.Is(i, means.Sent) && looksBack(clause):
			return toThePast
		case clause.In(cue.Delivering, i) && !clause.In(cue.Busy, i), i == 0 && clause.Is(i, "there") && at == 1:
			return toArrival
		case clause.In(cue.Dispatching, i):
			return toSending
		default:
			bare = bare && (word.Named > 0 || word.Value != nil || word.Day != nil || clause.In(cue.Padding, i) || clause.In(cue.Detail, i) || clause.In(cue.Several, i) || clause.In(cue.TheRest, i))
			told = told || len(word.Text) > 5 && strings.HasSuffix(word.Text, "ed")
		}
	}
	first := min(pastPreamble(clause, 0), at)
	own := clause.Is(first, "i", "we") && !clause.Has(cue.Occasion, cue.Paying)
	switch {
	case clause.Words[at].Day == nil && (clause.Has(cue.Busy) || own && clause.Is(at-1, "until", "till", "til", "after", "around")):
		return toSending // The hour at which the customer is free.
	case bare && !clause.Is(at+1, "is"), isQuestion(clause), clause.Is(first, "if"), clause.Words[first].Claim > aside, clause.Is(at-1, means.Amount), clause.Is(at-2, means.Amount):
		return toNothing
	case told, looksBack(clause), clause.Is(clause.Lead(at)-1, "from", "starting"), own:
		return toThePast
	}
	return toAnEvent
}

// fillDays gives the day and hour at which a transfer would be made, and the day by which it should be there.
// A day is that of sending only when it is said of the sending. The day of an occasion is a deadline.
func (f *filler) fillDays(intent, earlier *pb.Intent) {
	if f.isWhole() {
		earlier = nil
	}
	sendOn, due := f.daysNamed(intent, earlier)
	today, was := f.now.Format(time.DateOnly), earlier.GetOrder().GetDate()
	// One who asks when to send has no day of sending yet, and the day in hand is the deadline.
	if sendOn == "" && f.Has(cue.WhenToSend) && (earlier.GetArriveBy() != "" || f.Has(cue.ByThen, cue.Delivering) || f.Says("day", "date")) {
		sendOn, due = today, cmp.Or(due, earlier.GetArriveBy(), was)
	}
	// A day of sending that cannot meet a new deadline is given up, and an hour goes with its day.
	if due != "" && (due < was || due == was && (!isQuestion(f.Message) || f.Says("when"))) {
		sendOn = cmp.Or(sendOn, today)
	}
	if sendOn == "" && !f.Says("morning") && (f.sameMessage || !f.whole.Has(cue.NewHour)) {
		intent.SendMinute = earlier.GetSendMinute()
	}
	intent.Order.Date, intent.ArriveBy = cmp.Or(sendOn, was), cmp.Or(due, earlier.GetArriveBy())
	intent.TimeZone = decide.ZoneGiven(f.past.recent)
	for i, word := range f.Words {
		if f.After(cue.InZone, i) || f.Is(i+1, "time") {
			intent.TimeZone = cmp.Or(lex.Zone(word.Typed), intent.GetTimeZone())
		}
	}
	for from, clause := range f.Parts(wording.Comma) {
		for i := range clause.Words {
			f.fillHour(intent, clause, from, i)
		}
	}
	if intent.GetOrder().GetDate() == today {
		intent.Order.Date = ""
	}
}

// daysNamed returns the day of sending and the deadline that the question itself gives.
func (f *filler) daysNamed(intent, earlier *pb.Intent) (sendOn, due string) {
	today, occasion := f.now.Format(time.DateOnly), ""
	was := max(earlier.GetOrder().GetDate(), today) // It gives way to any other day.
	for from, clause := range f.Parts(wording.Comma) {
		for i := range clause.Words {
			word := &clause.Words[i]
			day, tied := f.dayAt(clause, i, earlier)
			switch {
			case word.Day != nil && word.Day.Form == lex.Impossible, isVagueDay(clause, i) && (getsYesOrNo(f.topic) || !isStory(f.Message)),
				word.Text == "that" && clause.Starts(cue.ThatDay, i) && f.topic == pb.Topic_TOPIC_CAN_SEND && was == today && earlier.GetArriveBy() == "" && !namesDay(f.whole):
				intent.Missing, word.Used = pb.Detail_DETAIL_DATE, true
				return "", ""
			case day < today, day == today && tied < toNothing, tied == toNothing && earlier != nil && f.Says("why") && !f.Says("not"):
			case tied < toNothing && (f.Has(cue.ThatDay) || f.Is(len(f.Words)-1, "then") || f.Has(cue.Busy) && f.Says("then")):
				occasion, word.Used = day, true
			case tied == toArrival, tied == toAnEvent && due == "" && (getsYesOrNo(f.topic) || f.Says("when", means.Last)):
				due, word.Used = day, true
			case tied < toNothing:
			case sendOn == "", sendOn == was && earlier != nil && !f.Has(cue.InParts), clause.After(cue.Retracting, i):
				sendOn, word.Used = day, true
			case day != sendOn && (day != was || earlier == nil) && !f.Has(cue.InParts):
				f.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, from+i, from+i+1)
			}
		}
	}
	return cmp.Or(sendOn, occasion), due
}

// dayAt returns the day that a word of a clause names, if any, and what it is said of.
func (f *filler) dayAt(clause *wording.Message, at int, earlier *pb.Intent) (string, tie) {
	word, lead := clause.Words[at], clause.Lead(at)
	if isShortWait(clause, at) && getsYesOrNo(f.topic) {
		return f.now.Format(time.DateOnly), toArrival
	}
	if word.Text == "now" && at > pastPreamble(clause, 0) && !clause.Rejected(at) && tieOf(clause, at) == toSending {
		return f.now.Format(time.DateOnly), toSending
	}
	// "Within five days of today" names no day, and to a limit "in a day" is its span.
	if word.Day == nil || clause.Rejected(at) || clause.Is(at-2, means.Period) && clause.Is(at-1, "of") || word.Text == means.Period && f.topic == pb.Topic_TOPIC_LIMITS {
		return "", toNothing
	}
	day, tied := dateOf(word.Day), tieOf(clause, at)
	feast := word.Text == "new" && clause.Is(at+1, "year", "years") || word.Concept == means.Weekend && word.Text != "weekend"
	switch {
	case clause.After(cue.Arriving, lead) && clause.Joined(lead), clause.Is(at-1, means.Clock) && clause.After(cue.Arriving, at-1), tied == toNothing && day == earlier.GetArriveBy(),
		(f.Has(cue.WhenToSend) || f.Has(cue.ByThen) && (tied != toSending || earlier.GetArriveBy() == "")) && !f.Has(cue.Busy) && day > f.now.Format(time.DateOnly),
		tied != toSending && tied != toThePast && word.Text == means.Today && f.topic == pb.Topic_TOPIC_WAYS_TO_SEND && f.Has(cue.Cheapest):
		tied = toArrival
	case getsYesOrNo(f.topic) && (tied == toSending && clause.Is(lead-1, "for") && !f.Says("schedule") || tied != toArrival && feast && !clause.Is(lead-1, "on", "in", "until", "about")):
		tied = toAnEvent
	}
	return day, tied
}

// fillHour gives the hour of sending, in the bank's zone. An hour to arrive by is a doubt, since arrival is only known by the day.
func (f *filler) fillHour(intent *pb.Intent, clause *wording.Message, from, at int) {
	minute, ok := f.minuteAt(clause, at, intent.GetTimeZone())
	if !ok {
		return
	}
	latest := clause.Is(at-1, "by", "before") && !clause.Has(cue.Busy)
	switch tied := tieOf(clause, at); {
	case tied == toArrival, tied != toSending && latest && getsYesOrNo(f.topic):
		if intent.ArriveBy = cmp.Or(intent.GetArriveBy(), intent.GetOrder().GetDate(), f.now.Format(time.DateOnly)); minute != lateInDay {
			f.doubt(pb.DoubtKind_DOUBT_KIND_CONDITION, from+at, from+at+1)
		}
	case tied < toNothing, clause.After(cue.CutoffIs, at), minute == lateInDay && clause.Says(means.Clock) && !clause.Is(at, means.Clock):
	case latest:
		intent.SendMinute = 0
	case clause.Is(at-1, "after"), clause.Has(cue.Busy): // One who is free at the cut-off has missed it.
		intent.SendMinute = int32(minute + 1)
	default:
		intent.SendMinute = int32(minute)
	}
}

// minuteAt reads a time of day: "2pm Pacific", "after 3", "tonight". One in a zone that is not known is taken to be late.
func (f *filler) minuteAt(m *wording.Message, at int, zone string) (int, bool) {
	const dawn, noon = 8 * 60, 12 * 60
	typed := strings.ToLower(m.Typed(at, at+1))
	if !m.Is(at, means.Clock) && !isBareHour(m, at) {
		// "Is it after the cut-off?" supposes nothing.
		return lateInDay, m.Starts(cue.Evening, at) && !m.Is(at-2, "is") && !m.Is(at+2, means.Date) || typed == "tonight" || typed == "this evening" ||
			strings.HasPrefix(typed, "same") && m.Is(at, means.Period) && tieOf(m, at) == toArrival && (f.topic != pb.Topic_TOPIC_WAYS_TO_SEND || !namesDay(f.Message))
	}
	said := *m.Words[at].Value
	said.Minute, said.Text = said.Minute+int(said.Hundredths/100)*60, cmp.Or(said.Text, zone)
	late := m.Has(cue.Busy, cue.Evening) || strings.Contains(m.Typed(0, len(m.Words)), "night")
	// Without "am" or "morning", nobody means the small hours.
	if !strings.Contains(typed, "m") && !m.Says("morning") && (said.Minute < dawn || late && said.Minute < noon-60) {
		said.Minute += noon
	}
	// One that falls on the next day at the bank is late too.
	if clock := said.In(f.ev.GetRulebook().GetTimeZoneNames()); clock.Text == "" && said.Minute-clock.Minute < noon {
		return clock.Minute, true
	}
	return lateInDay, true
}

func isBareHour(m *wording.Message, at int) bool {
	value := m.Words[at].Value
	return value != nil && value.Kind == lex.Number && value.Hundredths <= 12_00 && (lex.Zone(lists.At(m.Words, at+1).Typed) != "" ||
		m.After(cue.AtHour, at) && m.Joined(at) && (!m.Joined(at+1) || m.Words[at+1].Day != nil || m.In(cue.Grammar, at+1)))
}
