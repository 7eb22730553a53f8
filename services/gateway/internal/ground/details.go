package ground

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/currency"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// filler puts the details of one ask into its intent.
type filler struct {
	*grounder
	intent *pb.Intent
	order  *pb.Order
}

// takers read each kind of detail, in this order: a payee may rest on a transfer, and a place on a payee.
// Each is given the value and where its words stand, and reports whether the words bear the value out.
var takers = []struct {
	kind Kind
	take func(f filler, value string, words spans) bool
}{
	{Transfer, filler.transfer}, {Payee, filler.payee}, {Place, filler.place}, {FinalPlace, filler.finalPlace},
	{Amount, filler.amount}, {Count, filler.count}, {Rail, filler.rail},
	{Day, filler.day}, {Deadline, filler.deadline}, {Time, filler.time},
	{FromAccount, filler.fromAccount}, {ToAccount, filler.toAccount},
	{Tier, filler.tier}, {Channel, filler.channel}, {PaidIn, filler.paidIn},
}

func (g *grounder) fill(intent *pb.Intent, details []Detail, texts []*text) {
	f := filler{g, intent, intent.GetOrder()}
	for _, taker := range takers {
		for _, detail := range ofKind(details, taker.kind) {
			words := locateIn(texts, detail.Words)
			if words == nil || !taker.take(f, strings.TrimSpace(detail.Value), words) {
				g.doubt(pb.DoubtKind_DOUBT_KIND_UNGROUNDED, words.typed())
			}
			g.used = append(g.used, words...)
			intent.Follows = intent.GetFollows() || words != nil && !words.in(g.message())
		}
	}
	f.placeKnownPayee()
	f.completeTransfers(details)
}

func (f filler) transfer(reference string, words spans) bool {
	if typed, ok := words.only(lex.Reference); ok {
		reference, f.intent.Reference = typed.Text, cmp.Or(f.intent.GetReference(), typed.Text)
	} else if typed := f.message().find(reference); typed != nil {
		f.intent.Reference = cmp.Or(f.intent.GetReference(), reference)
	}
	made := evidence.Transfer(f.Evidence.GetSnapshot(), reference)
	if made != nil && !slices.Contains(f.intent.GetTransfers(), reference) {
		f.intent.Transfers = append(f.intent.Transfers, reference)
	}
	return made != nil || f.intent.GetReference() != ""
}

// completeTransfers leaves a list or a total to the rules when the model could not see every transfer, or picked none.
func (f filler) completeTransfers(details []Detail) {
	if f.intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND {
		f.intent.Transfers, f.intent.Reference = nil, "" // They only lent the new transfer their details.
	}
	all := f.Evidence.GetSnapshot().GetTransfers()
	if f.intent.GetTopic() != pb.Topic_TOPIC_HISTORY || len(f.Transfers) == len(all) && len(details) > 0 {
		return
	}
	if same := intentOn(f.ByRules, pb.Topic_TOPIC_HISTORY); same != nil {
		f.intent.Transfers = same.GetTransfers()
	} else if len(f.Transfers) < len(all) {
		f.intent.Transfers, f.intent.Missing = nil, pb.Detail_DETAIL_TRANSFER
	}
}

func intentOn(inq *pb.Inquiry, topic pb.Topic) *pb.Intent {
	for _, intent := range inq.GetIntents() {
		if intent.GetTopic() == topic {
			return intent
		}
	}
	return nil
}

// rail takes a rail's ID or a family's name. Any other value is a way to send that the bank does not have.
func (f filler) rail(value string, words spans) bool {
	var ids []string
	for _, rail := range f.book().GetRails() {
		if strings.EqualFold(value, rail.GetId()) || strings.EqualFold(value, rail.GetFamily()) && !rail.GetNamedOnly() {
			ids = append(ids, rail.GetId())
		}
	}
	named := words.rails()
	if named != nil {
		ids = slices.DeleteFunc(ids, func(id string) bool { return !slices.Contains(named, id) })
	}
	agrees := named == nil || len(ids) > 0
	switch {
	case !agrees:
		ids = named
	case len(ids) == 0 && f.intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND:
		f.intent.Missing, f.intent.Aspects = pb.Detail_DETAIL_RAIL, append(f.intent.Aspects, pb.Aspect_ASPECT_UNKNOWN_WAY)
	}
	f.order.Rails = slices.Compact(append(f.order.Rails, ids...))
	return agrees
}

func (f filler) day(value string, words spans) bool {
	day, ok := f.date(value, words)
	if day > f.Now.Format(time.DateOnly) {
		f.order.Date = day
	}
	return ok
}

func (f filler) deadline(value string, words spans) bool {
	day, ok := f.date(value, words)
	if day >= f.Now.Format(time.DateOnly) {
		f.intent.ArriveBy = day
	}
	return ok
}

// date gives code's own reading where the words are just a date, and else the model's, as for "the day after New Year".
// That is in doubt when the words have another date, and nothing that moves it.
func (f filler) date(value string, words spans) (day string, ok bool) {
	given, err := time.ParseInLocation(time.DateOnly, value, f.Now.Location())
	read, whole := words.only(lex.Date)
	switch {
	case whole && read.Form == lex.Impossible, !whole && err != nil:
		if f.intent.GetTopic() == pb.Topic_TOPIC_CAN_SEND {
			f.intent.Missing = pb.Detail_DETAIL_DATE
		}
		return "", true
	case whole && !read.Matches(given):
		return read.Day.Format(time.DateOnly), false
	}
	dates := words.values(lex.Date)
	moved := len(words.values(lex.Period, lex.Number)) > 0 || lists.Overlap(words.words(), shifts)
	return value, len(dates) == 0 || moved || slices.ContainsFunc(dates, func(v lex.Value) bool { return v.Matches(given) })
}

// shifts are the words by which a day is given from another.
var shifts = []string{"after", "before", "from", "following", "prior", "ahead", "next", "later", "earlier", "eve", "week", "month"}

func (f filler) time(value string, words spans) bool {
	given, err := time.Parse("15:04", value)
	minute := given.Hour()*60 + given.Minute()
	if read, whole := words.only(lex.Clock); whole && read.Text == "" {
		minute = read.Minute
	} else if err != nil {
		return false
	}
	f.intent.SendMinute, f.order.Minute = int32(minute), int32(minute)
	return true
}

// account returns the ID of an account, which a model knows by its place in the list, from 1.
func (f filler) account(value string) string {
	accounts := evidence.Accounts(f.Evidence.GetSnapshot())
	if n, err := strconv.Atoi(strings.TrimLeft(value, "Aa")); err == nil && n >= 1 && n <= len(accounts) {
		return accounts[n-1].GetId()
	}
	return ""
}

func (f filler) fromAccount(value string, _ spans) bool {
	id := f.account(value)
	if id == "" {
		f.intent.Missing = pb.Detail_DETAIL_ACCOUNT
	}
	// A plan is quoted from one account.
	f.inq.AccountId = cmp.Or(f.inq.GetAccountId(), id)
	return id == "" || id == f.inq.GetAccountId()
}

func (f filler) toAccount(value string, _ spans) bool {
	if f.intent.ToAccountId = f.account(value); f.intent.GetToAccountId() != "" && !decide.Asks(f.intent, pb.Aspect_ASPECT_OWN_ACCOUNTS) {
		f.intent.Aspects = append(f.intent.Aspects, pb.Aspect_ASPECT_OWN_ACCOUNTS)
	}
	return true
}

func (f filler) tier(value string, _ spans) bool {
	for _, tier := range f.book().GetTiers() {
		if strings.EqualFold(value, tier.GetId()) || strings.EqualFold(value, tier.GetName()) {
			f.intent.Tiers = append(f.intent.Tiers, tier.GetId())
		}
	}
	return true
}

func (f filler) channel(value string, _ spans) bool {
	for _, channel := range f.book().GetChannels() {
		if strings.EqualFold(value, channel) {
			f.order.Channel = channel
		}
	}
	return true
}

func (f filler) paidIn(value string, _ spans) bool {
	unit, err := currency.ParseISO(value)
	if err == nil && unit.String() != f.book().GetCurrency() {
		f.order.PayoutCurrency = unit.String()
	}
	return err == nil
}
