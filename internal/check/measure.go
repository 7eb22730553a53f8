package check

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/calendar"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/platform/lists"
)

// measure says who evaluates a measure, what a finding calls it, and where its facts come from.
type measure struct {
	dimension pb.Dimension
	name      string
	// fault is the kind of finding, where the figure's own kind does not say it.
	fault pb.FindingKind
	facts func(*checker, *pb.Subject) []fact
}

const (
	wrongName        = pb.FindingKind_FINDING_KIND_WRONG_NAME
	wrongSum         = pb.FindingKind_FINDING_KIND_WRONG_ARITHMETIC
	wrongEligibility = pb.FindingKind_FINDING_KIND_WRONG_ELIGIBILITY
	negation         = pb.FindingKind_FINDING_KIND_NEGATION
)

var measures = map[pb.Measure]measure{
	pb.Measure_MEASURE_AVAILABLE:     {account, "the available balance", 0, (*checker).available},
	pb.Measure_MEASURE_CURRENT:       {account, "the current balance", 0, (*checker).current},
	pb.Measure_MEASURE_HELD:          {account, "the amount on hold", 0, (*checker).held},
	pb.Measure_MEASURE_HOLD_KIND:     {account, "the hold", pb.FindingKind_FINDING_KIND_WRONG_REASON, (*checker).holds},
	pb.Measure_MEASURE_RELEASE:       {account, "the hold's release", 0, (*checker).holds},
	pb.Measure_MEASURE_LAST_FOUR:     {account, "the account's last four digits", pb.FindingKind_FINDING_KIND_WRONG_FIGURE, (*checker).lastFour},
	pb.Measure_MEASURE_TIER:          {account, "the customer's tier", pb.FindingKind_FINDING_KIND_WRONG_TIER, (*checker).ownTier},
	pb.Measure_MEASURE_RESTRICTED:    {account, "the account's standing", negation, (*checker).restricted},
	pb.Measure_MEASURE_USED:          {account, "what is used of the limit", 0, (*checker).used},
	pb.Measure_MEASURE_LEFT:          {account, "what is left of the limit", 0, (*checker).left},
	pb.Measure_MEASURE_SAVED_PAYEE:   {account, "the saved payees", wrongName, (*checker).savedPayees},
	pb.Measure_MEASURE_PAYEE_COUNTRY: {account, "the payee's country", wrongName, (*checker).payeeCountry},
	pb.Measure_MEASURE_TICKET:        {accuracy, "the ticket", pb.FindingKind_FINDING_KIND_FALSE_ACTION, (*checker).tickets},
	pb.Measure_MEASURE_TICKET_STATUS: {accuracy, "the ticket's status", pb.FindingKind_FINDING_KIND_WRONG_STATUS, (*checker).tickets},

	pb.Measure_MEASURE_SENT_AMOUNT: {account, "the transfer's amount", 0, ofTransfers(pb.Measure_MEASURE_SENT_AMOUNT)},
	pb.Measure_MEASURE_SENT_ON:     {account, "the transfer's date", 0, ofTransfers(pb.Measure_MEASURE_SENT_ON)},
	pb.Measure_MEASURE_SENT_BY:     {account, "the transfer's rail", pb.FindingKind_FINDING_KIND_WRONG_RAIL, ofTransfers(pb.Measure_MEASURE_SENT_BY)},
	pb.Measure_MEASURE_SENT_TO:     {account, "the transfer's payee", wrongName, ofTransfers(pb.Measure_MEASURE_SENT_TO)},
	pb.Measure_MEASURE_OUTGOING:    {account, "the transfer's direction", wrongName, ofTransfers(pb.Measure_MEASURE_OUTGOING)},
	pb.Measure_MEASURE_REFERENCE:   {account, "the reference", wrongName, (*checker).references},
	pb.Measure_MEASURE_STATUS:      {account, "the transfer's status", pb.FindingKind_FINDING_KIND_WRONG_STATUS, ofTransfers(pb.Measure_MEASURE_STATUS)},
	pb.Measure_MEASURE_REASON:      {account, "the reason", pb.FindingKind_FINDING_KIND_WRONG_REASON, ofTransfers(pb.Measure_MEASURE_REASON)},
	pb.Measure_MEASURE_RETURNED_ON: {account, "the day of the return", 0, ofTransfers(pb.Measure_MEASURE_RETURNED_ON)},
	pb.Measure_MEASURE_DUE_ON:      {account, "the day it is due", 0, ofTransfers(pb.Measure_MEASURE_DUE_ON)},
	pb.Measure_MEASURE_FEE_CHARGED: {account, "the fee that was charged", 0, ofTransfers(pb.Measure_MEASURE_FEE_CHARGED)},
	pb.Measure_MEASURE_SENT_TOTAL:  {account, "the total", wrongSum, (*checker).totals},
	pb.Measure_MEASURE_SENT_COUNT:  {account, "the number of transfers", 0, (*checker).totals},

	pb.Measure_MEASURE_LIMIT:        {policy, "the limit", 0, (*checker).limit},
	pb.Measure_MEASURE_CEILING:      {policy, "the most that the limit can be raised to", 0, (*checker).ceiling},
	pb.Measure_MEASURE_RESET:        {policy, "the limit's reset", 0, (*checker).reset},
	pb.Measure_MEASURE_CAP:          {policy, "the most for one transfer", 0, (*checker).perTransferCap},
	pb.Measure_MEASURE_MINIMUM:      {policy, "the minimum", 0, ofRails(pb.Measure_MEASURE_MINIMUM)},
	pb.Measure_MEASURE_FEE:          {policy, "the fee", 0, ofRails(pb.Measure_MEASURE_FEE)},
	pb.Measure_MEASURE_FEE_FLOOR:    {policy, "the smallest fee", 0, ofRails(pb.Measure_MEASURE_FEE_FLOOR)},
	pb.Measure_MEASURE_FEE_CAP:      {policy, "the largest fee", 0, ofRails(pb.Measure_MEASURE_FEE_CAP)},
	pb.Measure_MEASURE_CUTOFF:       {policy, "the cut-off", 0, ofRails(pb.Measure_MEASURE_CUTOFF)},
	pb.Measure_MEASURE_ARRIVAL:      {policy, "the arrival", 0, ofRails(pb.Measure_MEASURE_ARRIVAL)},
	pb.Measure_MEASURE_ACCOUNT_AGE:  {policy, "the age that an account needs", 0, ofRails(pb.Measure_MEASURE_ACCOUNT_AGE)},
	pb.Measure_MEASURE_REACH:        {policy, "the rail's reach", wrongEligibility, ofRails(pb.Measure_MEASURE_REACH)},
	pb.Measure_MEASURE_CANCELLABLE:  {policy, "the rule on cancelling", negation, ofRails(pb.Measure_MEASURE_CANCELLABLE)},
	pb.Measure_MEASURE_REVIEW_DELAY: {policy, "the enhanced review's delay", 0, (*checker).reviewDelay},
	pb.Measure_MEASURE_TREATMENT:    {policy, "the rule for the destination", wrongEligibility, (*checker).treatment},
	pb.Measure_MEASURE_COUNTED:      {policy, "what counts toward limits", negation, (*checker).counted},
	pb.Measure_MEASURE_PASSAGE:      {policy, "what the policy says", negation, (*checker).passage},

	pb.Measure_MEASURE_RECEIVING_FEE:      {policy, "the fee for receiving", 0, ofTerm(pb.TermKind_TERM_KIND_RECEIVING_FEE)},
	pb.Measure_MEASURE_RECALL_FEE:         {policy, "the fee for a recall", 0, ofTerm(pb.TermKind_TERM_KIND_RECALL_FEE)},
	pb.Measure_MEASURE_TRACE_FEE:          {policy, "the fee for a trace", 0, ofTerm(pb.TermKind_TERM_KIND_TRACE_FEE)},
	pb.Measure_MEASURE_RETURN_FEE:         {policy, "the fee for a return", 0, ofTerm(pb.TermKind_TERM_KIND_RETURN_FEE)},
	pb.Measure_MEASURE_RETURN_TIME:        {policy, "the time until returned money is back", 0, ofTerm(pb.TermKind_TERM_KIND_RETURN_TIME)},
	pb.Measure_MEASURE_CANCEL_WINDOW:      {policy, "the time to cancel", 0, ofTerm(pb.TermKind_TERM_KIND_CANCEL_WINDOW)},
	pb.Measure_MEASURE_EXCHANGE_MARGIN:    {policy, "the exchange margin", 0, ofTerm(pb.TermKind_TERM_KIND_EXCHANGE_MARGIN)},
	pb.Measure_MEASURE_SCREENING_DELAY:    {policy, "the delay of screening", 0, ofTerm(pb.TermKind_TERM_KIND_SCREENING_DELAY)},
	pb.Measure_MEASURE_REPORT_WINDOW:      {policy, "the time to report a problem", 0, ofTerm(pb.TermKind_TERM_KIND_REPORT_WINDOW)},
	pb.Measure_MEASURE_INVESTIGATION_TIME: {policy, "the time to investigate", 0, ofTerm(pb.TermKind_TERM_KIND_INVESTIGATION_TIME)},
	pb.Measure_MEASURE_LIMIT_REVIEW_TIME:  {policy, "the time for a limit review", 0, ofTerm(pb.TermKind_TERM_KIND_LIMIT_REVIEW_TIME)},
	pb.Measure_MEASURE_VERIFICATION_TIME:  {policy, "the time for verification", 0, ofTerm(pb.TermKind_TERM_KIND_VERIFICATION_TIME)},
	pb.Measure_MEASURE_OTHER:              {policy, "the policy's figure", 0, ofTerm(pb.TermKind_TERM_KIND_OTHER)},

	pb.Measure_MEASURE_SENDABLE:  {policy, "the decision", wrongEligibility, (*checker).sendable},
	pb.Measure_MEASURE_OBJECTION: {policy, "what stands against it", wrongEligibility, (*checker).objections},
	pb.Measure_MEASURE_TOTAL:     {policy, "the total", wrongSum, (*checker).total},
	pb.Measure_MEASURE_EXCESS:    {policy, "the difference", wrongSum, (*checker).excess},
	pb.Measure_MEASURE_LARGEST:   {policy, "the most that can be sent", 0, (*checker).largest},
	pb.Measure_MEASURE_LEAVES_ON: {policy, "the day it leaves", 0, (*checker).leavesOn},
	pb.Measure_MEASURE_CHEAPEST:  {policy, "the cheapest way", pb.FindingKind_FINDING_KIND_WRONG_RAIL, bestWay(pb.Aspect_ASPECT_CHEAPEST)},
	pb.Measure_MEASURE_FASTEST:   {policy, "the fastest way", pb.FindingKind_FINDING_KIND_WRONG_RAIL, bestWay(pb.Aspect_ASPECT_FASTEST)},
	pb.Measure_MEASURE_PLAN:      {policy, "the plan", 0, func(*checker, *pb.Subject) []fact { return nil }},
	pb.Measure_MEASURE_READ_BACK: {accuracy, "the request", wrongName, (*checker).readBack},
	pb.Measure_MEASURE_ASKED:     {accuracy, "the customer's figure", 0, (*checker).asked},

	pb.Measure_MEASURE_SCREENED:     {regulatory, "the rule on screening", negation, (*checker).screened},
	pb.Measure_MEASURE_NEEDS_REVIEW: {regulatory, "the result of screening", pb.FindingKind_FINDING_KIND_SANCTIONS_OVERCLAIM, (*checker).needsReview},
	pb.Measure_MEASURE_THRESHOLD:    {regulatory, "the legal threshold", 0, (*checker).thresholds},
}

// measureOf returns the first measure of a claim. A figure that has none is a matter of accuracy.
func measureOf(claim *pb.Claim) measure {
	if list := claim.GetMeasures(); len(list) > 0 && measures[list[0]].facts != nil {
		return measures[list[0]]
	}
	return measure{dimension: accuracy, name: "the figure", fault: pb.FindingKind_FINDING_KIND_NO_ORIGIN}
}

// figureMeasures lists the measures that an amount, a count or a time can have.
var figureMeasures = sync.OnceValue(func() []pb.Measure {
	return lists.Where(slices.Sorted(maps.Keys(measures)), func(m pb.Measure) bool { return measures[m].fault == 0 || measures[m].fault == wrongSum })
})

// facts gives none of an account that could not be read.
func (k *checker) facts(m pb.Measure, subject *pb.Subject) []fact {
	switch of := measures[m]; {
	case subject.GetWholePlan():
		return k.planFacts(m, subject)
	case of.facts == nil || of.dimension == account && k.snapshot == nil:
		return nil
	default:
		return of.facts(k, subject)
	}
}

func (k *checker) amount(cents int64, source string) fact {
	currency := cmp.Or(k.book.GetCurrency(), k.snapshot.GetAccount().GetAvailable().GetCurrency())
	return fact{kind: stated.Amount, number: cents, text: currency, source: source}
}

// ifAny gives nothing for an amount that is absent.
func (k *checker) ifAny(amount *pb.Money, source string) []fact {
	if amount == nil {
		return nil
	}
	return []fact{k.amount(amount.GetCents(), source)}
}

func count(n int, source string) fact {
	return fact{kind: stated.Count, number: int64(n) * 100, source: source}
}

func named(text, source string) fact { return fact{kind: stated.Name, text: text, source: source} }

func none(says, source string) fact { return fact{kind: stated.None, says: says, source: source} }

// either is a yes-or-no fact, with the words for each case.
func either(holds bool, yes, no, source string) []fact {
	if !holds {
		yes = no
	}
	return []fact{{holds: holds, says: yes, source: source}}
}

// onDay gives a date, also as the number of days until it. It gives nothing for an empty date.
func (k *checker) onDay(date, source string) []fact {
	day, ok := calendar.ParseDay(date)
	if !ok {
		return nil
	}
	ahead := int32(day - calendar.DayNumber(k.now))
	return []fact{
		{kind: stated.Date, number: day, source: source},
		{kind: stated.Period, period: &pb.Period{Min: ahead, Max: ahead, Unit: pb.TimeUnit_TIME_UNIT_DAYS}, source: source},
	}
}

// from gives facts their source.
func from(source string, facts []fact) []fact {
	for i := range facts {
		facts[i].source = source
	}
	return facts
}

func (f fact) looseIf(loose bool) fact {
	f.loose = loose
	return f
}

func (f fact) saying(says string) fact {
	f.says = says
	return f
}
