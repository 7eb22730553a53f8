package draft

import (
	"cmp"
	"slices"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/platform/lists"
)

// ownTier stands for the tier of the customer, whatever that is.
const ownTier = ""

// focus is what the text is about so far. A clause that does not name its subject has this one.
type focus struct {
	rails     []string
	tier      string
	window    pb.Window
	item      string
	place     *pb.Place
	payee     string
	cents     int64
	date      string
	transfers []string
	// The conditions of the transfer in mind.
	channel, currency string
	newRecipient      bool
	// past says that the last clause was about a transfer that was already made.
	past bool

	// What has been mentioned at all may be what an unclear clause means.
	mentionedRails, mentionedTiers []string
	mentionedTransfers             int
}

func (f *focus) subject() *pb.Subject {
	return &pb.Subject{
		Rails: f.rails, Tier: f.tier, Place: f.place, Payee: f.payee, Cents: f.cents, Date: f.date,
		Channel: f.channel, PayoutCurrency: f.currency, NewRecipient: f.newRecipient,
	}
}

func (f *focus) adopt(order *pb.Order) {
	f.rails, f.place, f.payee = order.GetRails(), order.GetPlace(), order.GetPayee()
	f.cents, f.date = order.GetAmount().GetCents(), order.GetDate()
	f.channel, f.currency, f.newRecipient = order.GetChannel(), order.GetPayoutCurrency(), order.GetNewRecipient()
}

// beginSentence returns to the customer's own tier, unless the sentence goes on about another, and takes on its conditions.
func (f *focus) beginSentence(s *sentence) {
	if !s.terms[0].says("it", "they", "their") || s.has(cue.You) {
		f.tier = ownTier
	}
	f.channel, f.currency = cmp.Or(s.conditions.Channel, f.channel), cmp.Or(s.conditions.Currency, f.currency)
	f.newRecipient = f.newRecipient || s.conditions.NewRecipient
}

func windowOf(t *term) pb.Window {
	windows := []pb.Window{pb.Window_WINDOW_DAY, pb.Window_WINDOW_MONTH, pb.Window_WINDOW_ROLLING, pb.Window_WINDOW_TRANSFER}
	return lists.Find(windows, func(window pb.Window) bool { return t.is(windowCues[window]) })
}

// railMention is a rail, or a family of rails, that a clause names.
type railMention struct {
	// at is its place among the clause's terms.
	at int
	// named are the rails that its words allow, and rails those that the context leaves of them.
	named, rails []string
}

// notice moves the focus to what a clause names.
func (r *reader) notice(c *clause) {
	f := &r.focus
	if t := c.find(cue.Name); t != nil && t.item != f.payee {
		if f.payee != "" || f.place == nil {
			f.place = r.homeOf(t.item)
		}
		f.payee = t.item
	}
	// "US sanctions" and "US accounts only" name no destination.
	if t := c.places().last(); t != nil && (r.isAbroad(t.place) || !c.has(cue.Sanctions, cue.Reach, cue.Only)) {
		f.place = t.place
	}
	for _, t := range c.all(cue.Tier) {
		f.tier, f.mentionedTiers = t.item, lists.Union(f.mentionedTiers, t.item)
	}
	if t := c.find(cue.Daily, cue.Monthly, cue.Rolling, cue.PerTransfer); t != nil && (!t.is(cue.Today) || c.has(cue.Limit, cue.Left, cue.Used, cue.Sent)) {
		f.window, f.item = windowOf(t), t.item
	}
	c.rails = r.railMentions(c)
	for _, mention := range c.rails {
		f.rails, f.mentionedRails = mention.rails, lists.Union(f.mentionedRails, mention.rails...)
	}
}

// homeOf returns the country in which the account knows a payee to be, or nil.
func (r *reader) homeOf(payee string) *pb.Place {
	return decide.PlaceIn(lists.At(stated.Countries(r.ev.GetSnapshot(), payee), 0))
}

func (r *reader) isAbroad(place *pb.Place) bool { return decide.Abroad(r.book, place) }

// places lists the places that a clause names, without a country of which it also names a region.
func (c *clause) places() terms {
	all := c.all(cue.Place)
	return lists.Where(all, func(t *term) bool {
		hasPart := t.place.GetRegion() == "" && slices.ContainsFunc(all, func(part *term) bool {
			return part.place.GetCountry() == t.place.GetCountry() && part.place.GetRegion() != ""
		})
		t.claimed = t.claimed || hasPart
		return !hasPart
	})
}

// contrastsPlaces reports whether a clause has several places that are no plain list: "Peru, unlike Cuba".
func (c *clause) contrastsPlaces() bool {
	return lists.Count(c.all(cue.Place), func(t *term) bool { return !c.before(slices.Index(c.terms, t)).is(cue.SoftJoint, cue.Place) }) > 1
}

func (r *reader) railMentions(c *clause) (mentions []railMention) {
	for i, t := range c.terms {
		m := railMention{at: i, named: t.rails}
		if m.named == nil && t.is(cue.Abroad, cue.Domestic) {
			m.named = decide.RailsTo(r.book, nil, t.is(cue.Abroad))
		}
		if m.rails = m.named; r.focus.place != nil && !c.past {
			m.rails = lists.Narrow(m.rails, decide.RailsTo(r.book, nil, r.isAbroad(r.focus.place)))
		}
		if m.rails = lists.Narrow(m.rails, r.focus.rails); m.named != nil {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// noticeOrder takes the amount and the day of a transfer in mind from the figures that were read as such.
func (r *reader) noticeOrder(c *clause, figures []*figure) {
	for _, f := range figures {
		switch {
		case f.is(cue.Today) && c.has(cue.Send) && !c.past:
			r.focus.date = ""
		case c.past, !slices.Contains(f.role.measures, pb.Measure_MEASURE_ASKED):
		case f.is(cue.Amount) && (f.figure.GetText() == "" || f.figure.GetText() == r.book.GetCurrency()):
			r.focus.cents, c.hasOrder = f.figure.GetNumber(), true
		case f.is(cue.Date):
			r.focus.date = calendar.Day(f.figure.GetNumber()).Format(time.DateOnly)
		}
	}
}

// subjectOf says what a clause is about. What it does not name may be any rail or tier that has been mentioned.
func (r *reader) subjectOf(c *clause) *pb.Subject {
	subject := r.focus.subject()
	if c.past {
		subject.Transfers = r.focus.transfers
	}
	atHome := r.focus.place == nil && !r.about(pb.Topic_TOPIC_EXCHANGE_RATE)
	if atHome && len(c.rails) == 0 && r.asked.focus.cents > 0 && r.understood() && !r.composed {
		subject.Rails = lists.Narrow(subject.Rails, decide.RailsTo(r.book, nil, false)) // It is quoted as one at home.
	}
	if r.focus.place != nil && len(c.rails) == 0 {
		reaching := decide.RailsTo(r.book, nil, r.isAbroad(r.focus.place))
		if subject.Rails = lists.Narrow(subject.Rails, reaching); subject.Rails == nil {
			subject.Rails = reaching
		}
	}
	// Of two prices in one clause, what it names may go with either.
	several := len(c.all(cue.Amount)) > max(len(c.rails), 1) && !c.hasOrder || len(c.all(cue.Period)) > 1
	if several || len(c.rails) == 0 {
		subject.OtherRails = r.focus.mentionedRails
	}
	if several || len(c.all(cue.Tier)) != 1 {
		subject.OtherTiers = lists.Union(r.focus.mentionedTiers, ownTier)
	}
	// "It normally costs $25" and "it costs $25, but is free on Premium" give the price of tiers that they do not name.
	if r.sentence.has(cue.Ordinarily) || !c.has(cue.Tier) && r.focus.tier == ownTier && (r.sentence.has(cue.Tier, cue.Verify) || r.about(pb.Topic_TOPIC_VERIFICATION)) {
		subject.OtherTiers = lists.Union(subject.OtherTiers, lists.Map(r.book.GetTiers(), (*pb.Tier).GetId)...)
	}
	return subject
}

// subjectsOf gives a subject for each rail that a clause names, or else one for the rail in focus.
func (r *reader) subjectsOf(c *clause) (subjects []*pb.Subject) {
	for _, mention := range c.rails {
		subject := r.subjectOf(c)
		subject.Rails = mention.rails
		subjects = append(subjects, subject)
	}
	if subjects == nil {
		return []*pb.Subject{r.subjectOf(c)}
	}
	return subjects
}
