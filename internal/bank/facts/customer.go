package facts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
)

// Beyond these, only what the question or the draft names is told, and as many again at most.
const (
	mostAccounts  = 8
	mostHolds     = 10
	mostPayees    = 12
	mostTransfers = 15
)

// trimmed returns the first few items, and as many of the rest that are wanted.
func trimmed[T any](items []T, few int, wanted func(T) bool) []T {
	kept := slices.Clone(items[:min(len(items), few)])
	for _, item := range items[len(kept):] {
		if len(kept) < 2*few && wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func (s *Sheet) tellAccounts() {
	snapshot := s.ev.GetSnapshot()
	if snapshot == nil {
		return
	}
	account, others := snapshot.GetAccount(), snapshot.GetOtherAccounts()
	of := ""
	if len(others) > 0 {
		of = " of the account in question"
	}
	s.tell("available", evidence.AccountID, "The available balance"+of+" is "+money.Format(account.GetAvailable())+".",
		amount("The available balance"+of, account.GetAvailable()))
	s.tell("current", evidence.AccountID, "The current (ledger) balance"+of+" is "+money.Format(account.GetCurrent())+".",
		amount("The current balance"+of, account.GetCurrent()))
	s.tellHolds(account, of)

	if name := snapshot.GetCustomerName(); name != "" {
		s.tell("customer", evidence.AccountID, "The customer's name is "+label(name)+".")
	}
	tier := cmp.Or(evidence.Tier(s.book, snapshot.GetTier()).GetName(), snapshot.GetTier())
	onTier := Value{Role: "The customer", State: "on the " + tier + " tier", Contrary: "not on the " + tier + " tier"}
	standing := Value{Role: "The account in question", State: "not restricted", Contrary: "restricted"}
	restriction := "is not restricted"
	if account.GetRestricted() {
		standing.State, standing.Contrary = standing.Contrary, standing.State
		restriction = "is restricted: nothing can be sent, whatever is left of the limits, until the customer confirms their identity with a specialist"
	}
	s.tell("account", evidence.AccountID, "The customer is on the "+tier+" tier. The account in question"+s.accountName(account)+
		optional(", opened ", s.date(account.GetOpenedOn()), ",")+" "+restriction+".", onTier, standing)

	for i, other := range trimmed(others, mostAccounts, func(a *pb.Account) bool { return s.inView.Has(a.GetName()) }) {
		restricted := ""
		if other.GetRestricted() {
			restricted = "restricted"
		}
		s.tell("account"+strconv.Itoa(i+2), evidence.AccountID, "Another account"+s.accountName(other)+": "+clauses(
			"available "+money.Format(other.GetAvailable()), "current "+money.Format(other.GetCurrent()), s.holds(other), restricted))
	}
}

// accountName shows the ending of the number only to a model that has it already.
func (s *Sheet) accountName(account *pb.Account) string {
	name := optional(" ", label(account.GetName()), "")
	if s.inView.Has(account.GetLastFour()) {
		name += " ending in " + account.GetLastFour()
	}
	return name
}

func (s *Sheet) holds(account *pb.Account) string {
	var holds []string
	for _, hold := range account.GetHolds()[:min(len(account.GetHolds()), mostHolds)] {
		holds = append(holds, money.Format(hold.GetAmount())+optional(" ", Clean(hold.GetKind()), "")+" hold"+
			optional(", released ", s.date(hold.GetReleasesOn()), ""))
	}
	if more := len(account.GetHolds()) - len(holds); more > 0 {
		holds = append(holds, strconv.Itoa(more)+" more holds")
	}
	return strings.Join(holds, "; ")
}

func (s *Sheet) tellHolds(account *pb.Account, of string) {
	held := money.New(0, account.GetCurrent().GetCurrency())
	for _, hold := range account.GetHolds() {
		held.Cents += hold.GetAmount().GetCents()
	}
	statement := "Holds" + of + ": " + s.holds(account) + "."
	switch {
	case len(account.GetHolds()) == 0:
		statement = "Holds" + of + ": none, " + money.Format(held) + "."
	case len(account.GetHolds()) > 1:
		statement += " Together " + money.Format(held) + "."
	}
	s.tell("holds", evidence.AccountID, statement, amount("The sum of the holds"+of, held))
}

func (s *Sheet) tellUsage() {
	for _, use := range s.ev.GetUsage() {
		limit := s.limit(use.GetLimit())
		name, resets := cmp.Or(limit.GetName(), "limit"), optional("resets ", s.date(use.GetResetsOn()), "")
		if days := limit.GetRollingDays(); days == 1 {
			resets = "counted over the last 24 hours"
		} else if days > 1 {
			resets = fmt.Sprintf("counted over the last %d days", days)
		}
		lead := "The customer's " + name + " is "
		switch {
		case use.GetAllowed() == nil:
			s.tell(use.GetLimit(), evidence.UsageID, lead+clauses(strconv.Itoa(int(use.GetAllowedCount())),
				fmt.Sprintf("used %d; left %d", use.GetUsedCount(), use.GetLeftCount()), resets))
		case limit.GetWindow() == pb.Window_WINDOW_TRANSFER:
			s.tell(use.GetLimit(), evidence.UsageID, lead+format(use.GetAllowed())+" per transfer.", amount("The customer's "+name, use.GetAllowed()))
		default:
			s.tell(use.GetLimit(), evidence.UsageID, lead+clauses(format(use.GetAllowed()), "used "+format(use.GetUsed()), "left "+format(use.GetLeft()), resets),
				amount("The customer's whole "+name, use.GetAllowed()),
				amount("What has been used of the "+name, use.GetUsed()),
				amount("What is left of the "+name, use.GetLeft()))
		}
	}
}

func (s *Sheet) tellPayees() {
	if s.ev.GetSnapshot() == nil {
		return
	}
	all := s.ev.GetSnapshot().GetPayees()
	var names []string
	for _, payee := range trimmed(all, mostPayees, func(p *pb.Payee) bool { return s.names(p.GetName()) || s.inView.Has(p.GetNickname()) }) {
		names = append(names, label(payee.GetName())+optional(", nickname ", label(payee.GetNickname()), "")+
			optional(", in ", placeName(&pb.Place{Country: payee.GetCountry()}), ""))
	}
	if len(names) < len(all) {
		names = append(names, "and others")
	}
	s.tell("payees", evidence.AccountID, fmt.Sprintf("Saved payees (%d): %s", len(all), cmp.Or(strings.Join(names, "; "), "none"))+".",
		Value{Role: "The number of saved payees", State: strconv.Itoa(len(all)), Contrary: strconv.Itoa(len(all) + 2)})
}

// names reports whether the question or the draft has the first word of a name.
func (s *Sheet) names(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	return s.inView.Has(first)
}

func (s *Sheet) tellTickets() {
	for _, ticket := range s.ev.GetTickets() {
		state := "is open, waiting for a specialist"
		switch {
		case ticket.GetOpenedNow():
			state = "has just been opened for a specialist"
		case ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_CLAIMED:
			state = "is with a specialist"
		case ticket.GetStatus() == pb.TicketStatus_TICKET_STATUS_RESOLVED:
			state = "is resolved"
		}
		source := evidence.TicketID(ticket.GetId())
		s.tell(s.Hide(ticket.GetId()), source, "Ticket "+ticket.GetId()+" ("+EnumWords(ticket.GetMatter(), "MATTER_")+
			optional(", about ", ticket.GetReference(), "")+") "+state+".")
		if action := label(s.Hide(ticket.GetActionTaken())); action != "" {
			s.tell("action", source, "The specialist did this, and may say so as \"I\" or \"we\"; the other facts may not show it yet: "+action)
		}
	}
}
