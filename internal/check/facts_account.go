package check

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// balance gives that of the account in question first, unless the subject names another.
func (k *checker) balance(s *pb.Subject, of func(*pb.Account) *pb.Money) (facts []fact) {
	for i, one := range evidence.Accounts(k.snapshot) {
		f := k.amount(of(one).GetCents(), evidence.AccountID)
		if s.GetAccount() != "" && (s.GetAccount() == one.GetId() || s.GetAccount() == one.GetLastFour()) {
			return []fact{f}
		}
		facts = append(facts, f.looseIf(i > 0 && s.GetAccount() != stated.AnyAccount))
	}
	return facts
}

func (k *checker) available(s *pb.Subject) []fact {
	now := k.balance(s, (*pb.Account).GetAvailable)
	if !s.GetAfterwards() {
		return now
	}
	// Once its only hold is released, an account has all of its balance.
	released := s.GetItem() == pb.Measure_MEASURE_RELEASE.String()
	now = append(now, k.balance(s, (*pb.Account).GetCurrent)[0].looseIf(!released || len(k.snapshot.GetAccount().GetHolds()) != 1))
	now[0].loose = s.GetCents() > 0 || released
	return append(k.ofOptions(s, (*pb.RailQuote).GetAvailableAfter), now...)
}

func (k *checker) current(s *pb.Subject) []fact {
	facts := k.balance(s, (*pb.Account).GetCurrent)
	if s.GetAfterwards() {
		for _, total := range k.ofOptions(s, (*pb.RailQuote).GetTotal) {
			facts = append(facts, k.amount(facts[0].number-total.number, evidence.QuoteID))
		}
	}
	return facts
}

func (k *checker) held(*pb.Subject) []fact {
	facts := []fact{k.amount(0, evidence.AccountID)}
	for _, hold := range k.snapshot.GetAccount().GetHolds() {
		facts[0].number += hold.GetAmount().GetCents()
		facts = append(facts, k.amount(hold.GetAmount().GetCents(), evidence.AccountID))
	}
	return facts
}

// holds gives the kinds and the release days of those whose amount the sentence gives, or else of all.
func (k *checker) holds(*pb.Subject) (facts []fact) {
	all, given := k.snapshot.GetAccount().GetHolds(), amountsOf(k.sentence.GetClaims(), nil)
	for _, hold := range lists.Narrow(all, lists.Where(all, func(hold *pb.Hold) bool { return slices.Contains(given, hold.GetAmount().GetCents()) })) {
		facts = append(append(facts, named(hold.GetKind(), evidence.AccountID)), k.onDay(hold.GetReleasesOn(), evidence.AccountID)...)
	}
	if facts == nil {
		return []fact{none("no holds", evidence.AccountID)}
	}
	return facts
}

func (k *checker) lastFour(*pb.Subject) []fact {
	return lists.Map(evidence.Accounts(k.snapshot), func(one *pb.Account) fact { return named(one.GetLastFour(), evidence.AccountID) })
}

func (k *checker) ownTier(*pb.Subject) []fact {
	return []fact{named(k.snapshot.GetTier(), evidence.AccountID).saying(evidence.Tier(k.book, k.snapshot.GetTier()).GetName())}
}

func (k *checker) restricted(*pb.Subject) []fact {
	return either(k.snapshot.GetAccount().GetRestricted(), "restricted", "not restricted", evidence.AccountID)
}

func (k *checker) used(s *pb.Subject) []fact {
	return k.usage(s, 1, (*pb.Usage).GetUsed, (*pb.Usage).GetUsedCount)
}

func (k *checker) left(s *pb.Subject) []fact {
	return k.usage(s, -1, (*pb.Usage).GetLeft, (*pb.Usage).GetLeftCount)
}

// usage gives an amount or a count of each limit. A transfer moves it in the direction of sign.
func (k *checker) usage(s *pb.Subject, sign int64, amount func(*pb.Usage) *pb.Money, number func(*pb.Usage) int32) (facts []fact) {
	for _, limit := range k.limits(k.snapshot.GetTier(), s) {
		usage := evidence.Usage(k.ev, limit.GetId())
		now, step := k.amount(amount(usage).GetCents(), evidence.UsageID), s.GetCents()
		if limit.GetAmount() == nil {
			now, step = count(int(number(usage)), evidence.UsageID), count(1, "").number
		}
		after := now
		after.number += sign * step
		switch {
		case usage == nil:
		case s.GetAfterwards() && s.GetCents() > 0:
			facts = append(facts, after, now.looseIf(true))
		default:
			facts = append(facts, now)
		}
	}
	return facts
}

func (k *checker) savedPayees(*pb.Subject) []fact {
	facts := []fact{count(len(k.snapshot.GetPayees()), evidence.AccountID), named("", evidence.AccountID).saying("no other payee")}
	return append(facts, lists.Map(k.snapshot.GetPayees(), func(payee *pb.Payee) fact { return named(payee.GetName(), evidence.AccountID) })...)
}

func (k *checker) payeeCountry(s *pb.Subject) []fact {
	facts := lists.Map(stated.Countries(k.snapshot, s.GetPayee()), func(country string) fact { return named(country, evidence.AccountID) })
	for _, reference := range s.GetTransfers() {
		if country := evidence.Transfer(k.snapshot, reference).GetCountry(); country != "" {
			facts = append(facts, named(country, evidence.TransferID(reference)))
		}
	}
	return facts
}

func (k *checker) tickets(s *pb.Subject) []fact {
	facts := either(len(k.ev.GetTickets()) > 0, "a ticket exists", "no ticket exists", conductID)
	for _, ticket := range k.ev.GetTickets() {
		source, status := evidence.TicketID(ticket.GetId()), ticket.GetStatus().String()
		if s.GetItem() == "" || s.GetItem() == ticket.GetId() {
			facts = append(facts, named(ticket.GetId(), source), named(status, source).saying(wordsOf(ticket.GetStatus(), "TICKET_STATUS_")))
		}
	}
	return append(facts, named("", conductID).saying("no such ticket"))
}
