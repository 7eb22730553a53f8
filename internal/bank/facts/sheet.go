// Package facts tells the evidence as a sheet of plain statements, for a model that writes and one that judges.
//
// A sheet leaves out all that identifies a customer or differs between two who are alike: IDs, account numbers
// and the time of day. Equal requests therefore give equal sheets.
package facts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/bank/money"
)

// Fact is one thing that is known.
type Fact struct {
	// ID is unique in its sheet, and says what the fact is about: "available", "p1.4", "q1".
	ID        string
	Statement string
	// Source is the ID of the evidence that it comes from. The date, and what the assistant can do, have none.
	Source string
	// Values are those that code put in the statement. The bank's own wording has none.
	Values []Value
	// Decision is set when the fact decides on a transfer or a plan.
	Decision pb.Decision
	// InReview marks a fact about a payment that is in, or would need, a compliance review.
	InReview bool
	// Disclosure is set when the fact is approved wording.
	Disclosure *pb.Disclosure
}

// Value is an amount or a state, in its role.
type Value struct {
	// Role can begin a sentence: "The available balance".
	Role   string
	Amount *pb.Money
	// State stands where there is no amount, and Contrary is a state that it rules out.
	State, Contrary string
}

// Request is what a sheet is made from. Any part may be absent.
type Request struct {
	Inquiry  *pb.Inquiry
	Evidence *pb.Evidence
	// Turns is the conversation so far, oldest first.
	Turns []*pb.Turn
	// Draft is the text that is judged or revised. What bears on it is never trimmed away.
	Draft string
	// Now stands in for evidence that has no time of its own.
	Now time.Time
}

// Sheet is all that a model is told of the customer and the bank.
type Sheet struct {
	Aliases
	// Facts has the bank's documents first, which lengthens the prefix that a provider can cache.
	Facts []Fact
	// Now is the moment of the evidence, in the bank's time zone.
	Now time.Time
	// Days is nil when the policy could not be read.
	Days *calendar.Calendar

	inquiry *pb.Inquiry
	ev      *pb.Evidence
	book    *pb.Rulebook
	// inView is the question, the draft and the latest turns, by which what is large gets trimmed.
	inView Phrase
	// published has the long numbers of the documents on the sheet.
	published []string
}

// turnsInView is how many turns back a question may take its subject from.
const turnsInView = 2

// New makes the sheet.
func New(req Request) *Sheet {
	ev := req.Evidence
	s := &Sheet{Now: req.Now, inquiry: req.Inquiry, ev: ev, book: ev.GetRulebook()}
	if ev.GetAt() != nil {
		s.Now = ev.GetAt().AsTime()
	}
	if days, err := calendar.New(s.book); err == nil {
		s.Days, s.Now = days, s.Now.In(days.Location())
	}
	var said []string
	for _, turn := range req.Turns {
		said = append(said, turn.GetQuestion()+"\n"+turn.GetAnswer())
	}
	said = append(said, req.Inquiry.GetText()+"\n"+req.Draft)
	s.Aliases = NewAliases(ev, said...)
	s.inView = PhraseOf(s.Hide(strings.Join(said[max(len(said)-turnsInView-1, 0):], "\n")))

	s.tellDocuments()
	s.tellLaw()
	s.tellDate()
	s.tellAccounts()
	s.tellUsage()
	s.tellPayees()
	s.tellTransfers()
	s.tellScreenings()
	s.tellQuotes()
	s.tellPlans()
	s.tellTickets()
	return s
}

// Find returns the fact of that ID, or else the first that comes from the evidence of that ID, or nil.
func (s *Sheet) Find(id string) *Fact {
	id = strings.Trim(id, "[] ")
	at := slices.IndexFunc(s.Facts, func(f Fact) bool { return strings.EqualFold(f.ID, id) })
	if at < 0 && id != "" {
		at = slices.IndexFunc(s.Facts, func(f Fact) bool { return f.Source == id })
	}
	if at < 0 {
		return nil
	}
	return &s.Facts[at]
}

// Lines returns the sheet as a prompt shows it.
func (s *Sheet) Lines() []string {
	lines := make([]string, len(s.Facts))
	for i, fact := range s.Facts {
		lines[i] = "[" + fact.ID + "] " + fact.Statement
	}
	return lines
}

// Message returns a fact as the API shows it, with the tickets' own IDs.
func (s *Sheet) Message(fact *Fact) *pb.Fact {
	return &pb.Fact{Id: s.Restore(fact.ID), Statement: s.Restore(fact.Statement), Source: fact.Source}
}

// Nobody's text, whether a payee's name or an article, can close a tag or pass for the start of another fact.
var defuse = strings.NewReplacer("<", "‹", ">", "›", "[", "(", "]", ")")

func (s *Sheet) add(fact Fact) {
	fact.Statement = defuse.Replace(oneLine(s.Hide(fact.Statement)))
	fact.ID = defuse.Replace(strings.ReplaceAll(oneLine(fact.ID), " ", "_"))
	if id := fact.ID; slices.ContainsFunc(s.Facts, func(f Fact) bool { return strings.EqualFold(f.ID, id) }) {
		fact.ID = fmt.Sprintf("%s_%d", id, len(s.Facts))
	}
	s.Facts = append(s.Facts, fact)
}

func (s *Sheet) tell(id, source, statement string, values ...Value) {
	s.add(Fact{ID: id, Source: source, Statement: statement, Values: values})
}

func (s *Sheet) tellDate() {
	today, tomorrow := s.Now.Weekday().String(), s.Now.AddDate(0, 0, 1)
	statement := "Today is " + s.Now.Format("Monday, January 2, 2006")
	if s.Days != nil && !s.Days.IsBusinessDay(s.Now) {
		statement += ", not a business day"
	}
	statement += ". Tomorrow is " + s.day(tomorrow) + "."
	if s.Days != nil {
		statement += " The next business day is " + s.day(s.Days.AddBusinessDays(s.Now, 1)) + ". " + s.holidays()
	}
	s.tell("date", "", statement,
		Value{Role: "Today", State: "a " + today, Contrary: "a " + tomorrow.Weekday().String()},
		Value{Role: "Tomorrow", State: "a " + tomorrow.Weekday().String(), Contrary: "a " + s.Now.AddDate(0, 0, -1).Weekday().String()},
		Value{Role: "This month", State: s.Now.Month().String(), Contrary: (s.Now.Month()%12 + 1).String()})

	about := "The assistant explains and can bring in a specialist. It cannot send or cancel a transfer, or change a limit, fee, hold or restriction."
	s.tell("assistant", "", optional("The bank is ", s.book.GetBank(), ". ")+about)
	for _, origin := range s.ev.GetUnavailable() {
		name := EnumWords(origin, "ORIGIN_")
		s.tell("no_"+name, "", "The "+name+" data cannot be read right now.")
	}
}

// daysAhead is how far the sheet looks for days on which the bank is closed.
const daysAhead = 30

func (s *Sheet) holidays() string {
	var closed []string
	for ahead := 1; ahead <= daysAhead; ahead++ {
		if day := s.Now.AddDate(0, 0, ahead); day.Weekday() != time.Saturday && day.Weekday() != time.Sunday && !s.Days.IsBusinessDay(day) {
			closed = append(closed, s.day(day))
		}
	}
	return "Holidays in the month ahead: " + cmp.Or(strings.Join(closed, ", "), "none") + "."
}

func amount(role string, m *pb.Money) Value {
	return Value{Role: role, Amount: money.New(m.GetCents(), m.GetCurrency())}
}
