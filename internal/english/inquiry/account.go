package inquiry

import (
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

// fillAccounts gives the customer's own accounts that a question names, as in "from savings to checking". A follow-up keeps them.
func (f *filler) fillAccounts(intent *pb.Intent) {
	if f.before != nil && !f.sameMessage {
		f.inq.AccountId = f.past.turn.GetInquiry().GetAccountId()
	}
	if f.topic == pb.Topic_TOPIC_CAN_SEND && !namesParty(f.Message) {
		intent.ToAccountId = f.before.GetToAccountId()
	}
	accounts := evidence.Accounts(f.ev.GetSnapshot())
	for _, account := range accounts[:len(accounts)*min(len(f.ev.GetSnapshot().GetOtherAccounts()), 1)] {
		name := strings.Fields(strings.TrimSuffix(lex.Fold(account.GetName()), " account"))
		for at, word := range f.Words {
			// "Savings" is enough for "Way2Save Savings".
			byName := len(name) > 0 && word.Typed == name[len(name)-1] && f.tellsApart(accounts, account, at)
			if !byName && (word.Typed != account.GetLastFour() || !f.Is(at-1, "account", "ending") && !f.Is(at-2, "ending")) {
				continue
			}
			before := at - 1
			for at-before < shortQuestion && (f.Is(before, "my", "our", "the", "account", "ending") || f.Is(before, name...) || f.Is(before, "in") && f.Is(before-1, "ending")) {
				before--
			}
			switch {
			case f.Is(before, "his", "her", "their", "is", "for") && !aboutOwnAccount(f.topic):
			case f.Is(before, "to", "into") && aboutSending(f.topic):
				intent.ToAccountId = account.GetId()
			default:
				f.inq.AccountId = account.GetId()
			}
		}
	}
	if intent.GetToAccountId() != "" {
		intent.Order.Payee, intent.OtherNames, intent.Aspects = "", nil, append(intent.Aspects, pb.Aspect_ASPECT_OWN_ACCOUNTS)
	}
}

// tellsApart reports whether the word at, which ends an account's name, ends no other's or comes after the rest of it.
func (f *filler) tellsApart(accounts []*pb.Account, account *pb.Account, at int) bool {
	namesakes := lists.Count(accounts, func(other *pb.Account) bool { return strings.Contains(lex.Fold(other.GetName()), f.Words[at].Typed) })
	return namesakes == 1 || at > 0 && strings.Contains(lex.Fold(account.GetName()), lex.Fold(f.Typed(at-1, at+1)))
}
