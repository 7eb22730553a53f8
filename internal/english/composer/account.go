package composer

import (
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/platform/lists"
)

// maxListed bounds the holds, payees or transfers in one answer.
const maxListed = 5

func (a *answer) balance(intent *pb.Intent) {
	own := a.ev.GetSnapshot().GetAccount()
	others := a.ev.GetSnapshot().GetOtherAccounts()
	defer a.beforePlanned(intent)
	if asks(intent, pb.Aspect_ASPECT_EARLIER_BALANCE) {
		a.leaveOpen("no_earlier_balance")
	}
	switch {
	case len(others) > 0 && a.inq.GetAccountId() != "" && !asks(intent, pb.Aspect_ASPECT_ALL_ACCOUNTS):
		a.balanceOf(own, asks(intent, pb.Aspect_ASPECT_CURRENT_BALANCE))
		a.extras(a.eachHold)
	case len(others) > 0:
		// The question may be about any of them, so each is named.
		for _, each := range slices.Concat([]*pb.Account{own}, others[:min(len(others), maxListed-1)]) {
			a.balanceOf(each, asks(intent, pb.Aspect_ASPECT_CURRENT_BALANCE))
		}
		if asks(intent, pb.Aspect_ASPECT_ALL_ACCOUNTS) && len(others) < maxListed {
			a.balanceTotal()
		}
	case own.GetCurrent().GetCents() == own.GetAvailable().GetCents() && !asks(intent, pb.Aspect_ASPECT_CURRENT_BALANCE):
		a.available()
	default:
		a.bothBalances()
		a.extras(a.eachHold)
	}
	if slices.ContainsFunc(decide.DaysNamed(a.inq, a.ev), func(day string) bool { return day > a.dayOf(nil) }) && len(a.inq.GetIntents()) == 1 {
		a.remark("balance_is_todays").required = true
	}
	if mentions(intent.GetText(), "after") && a.lastSaidHowToSend() {
		a.remark("send_yourself") // The balance is not what the transfer in question would leave.
	} else if mentions(intent.GetText(), "already", "after", "include", "includes", "including", "included", "deducted", "taken", "pending") && slices.ContainsFunc(a.ev.GetSnapshot().GetTransfers(), movesMoney) {
		a.remark("balance_is_net").extra = true
	}
	if own.GetRestricted() {
		a.extras(a.restriction)
	}
}

// balanceTotal adds up the available balances. It shows its work, so that it can be checked.
func (a *answer) balanceTotal() {
	var amounts []string
	total := &pb.Money{}
	for _, each := range evidence.Accounts(a.ev.GetSnapshot()) {
		amounts = append(amounts, money.Format(each.GetAvailable()))
		total = money.New(total.GetCents()+each.GetAvailable().GetCents(), each.GetAvailable().GetCurrency())
	}
	a.say("transfer_total", values{"amounts": list(amounts, "and"), "total": money.Format(total)}, evidence.AccountID)
}

func (a *answer) balanceOf(one *pb.Account, withCurrent bool) {
	v := values{"name": label(one.GetName()), "last_four": code(one.GetLastFour()), "available": money.Format(one.GetAvailable())}
	// The checks read no name of an account but these, and its last digits tell it apart as well.
	if !mentions(v["name"], "checking", "savings") && v["last_four"] != "" {
		v["name"] = ""
	}
	if withCurrent || one.GetCurrent().GetCents() != one.GetAvailable().GetCents() {
		v["current"] = money.Format(one.GetCurrent())
	}
	a.say("balance_of_account", v, evidence.AccountID).tells("balance", "")
}

func (a *answer) available() {
	if snapshot := a.ev.GetSnapshot(); len(snapshot.GetOtherAccounts()) > 0 {
		a.balanceOf(snapshot.GetAccount(), false)
		return
	}
	available := money.Format(a.ev.GetSnapshot().GetAccount().GetAvailable())
	a.say("balance", values{"available": available}, evidence.AccountID).tells("balance", "")
}

func (a *answer) holds(intent *pb.Intent) {
	own := a.ev.GetSnapshot().GetAccount()
	if own.GetRestricted() {
		a.restriction()
	}
	if len(own.GetHolds()) == 0 {
		a.say("no_holds", nil, evidence.AccountID)
	}
	if a.eachHold(); len(own.GetHolds()) > 0 && !a.toldLately(a.lines[len(a.lines)-1]) && !a.asksWhy(intent) {
		a.remark("means_hold").extra = true
	}
	if len(own.GetHolds()) == 0 || len(a.ev.GetSnapshot().GetOtherAccounts()) > 0 {
		a.extras(a.available)
	} else {
		a.extras(a.bothBalances)
	}
	// What is "held up" may be a transfer.
	underWay := lists.Where(a.ev.GetSnapshot().GetTransfers(), func(t *pb.Transfer) bool {
		return t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_IN_REVIEW ||
			t.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_PENDING && (len(own.GetHolds()) == 0 || mentions(intent.GetText(), "pending"))
	})
	a.asOneExtra(func() { a.eachTransfer(underWay[:min(len(underWay), maxExplained)]) })
}

func (a *answer) bothBalances() {
	own := a.ev.GetSnapshot().GetAccount()
	v := values{"available": money.Format(own.GetAvailable()), "current": money.Format(own.GetCurrent())}
	a.say("balance_and_current", v, evidence.AccountID).tells("balance", "")
}

func (a *answer) eachHold() {
	holds := a.ev.GetSnapshot().GetAccount().GetHolds()
	for _, hold := range holds[:min(len(holds), maxListed)] {
		v := values{"amount": money.Format(hold.GetAmount()), "kind": label(hold.GetKind()), "date": a.date(hold.GetReleasesOn())}
		a.say("hold", v, evidence.AccountID)
	}
}

func (a *answer) restriction() {
	a.say("against_restricted", nil, evidence.AccountID)
	a.offer = true
}

func (a *answer) payees(*pb.Intent) {
	saved := a.ev.GetSnapshot().GetPayees()
	var names []string
	for _, payee := range saved {
		if name := plain(payee.GetName()); name != "" && len(names) < maxListed {
			names = append(names, name)
		}
	}
	key := "payees"
	switch {
	case len(saved) == 0:
		key = "no_payees"
	case len(names) == 0:
		a.leaveOpen("payees_unlisted")
		return
	case len(names) < len(saved):
		key = "payees_some"
	case len(names) == 1:
		key = "payee"
	}
	a.say(key, values{"payees": list(names, "and")}, evidence.AccountID)
}
