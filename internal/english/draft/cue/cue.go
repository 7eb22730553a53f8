// Package cue names the classes of words by which a draft is read.
package cue

// Cue is a heading of the word lists in ../data, or a class that the reader gives to a term from where it stands.
type Cue string

// Mark hashes a cue, which is never empty, to one bit, so that most cues are ruled out without comparing strings.
func (c Cue) Mark() uint64 {
	return 1 << ((uint(c[0])*7 + uint(c[len(c)-1])*29 + uint(len(c))*11) % 64)
}

// The classes that say what a word needs before its sentence is settled.
const (
	Grammar, Neutral, Noun Cue = "grammar", "neutral", "noun"
)

// What the scanner finds.
const (
	Figure, Amount, Count, Percent, Date, Clock    Cue = "figure", "amount", "count", "percent", "date", "clock"
	Period, Today, Zero, Rail, Tier, Place, Name   Cue = "period", "today", "zero", "rail", "tier", "place", "name"
	Nickname, Stranger, Addressee, Contact, Serial Cue = "nickname", "stranger", "addressee", "contact", "serial"
	TransferID, TicketID, LastFour, ReturnCode     Cue = "transfer_id", "ticket_id", "last_four", "return_code"
	ReasonText, AccountName, Service, HoldKind     Cue = "reason_text", "account_name", "service", "hold_kind"
	Break, Stop                                    Cue = "break", "stop"
)

// Grammar.
const (
	Subject, I, We, You, Your, Pronoun            Cue = "subject", "i", "we", "you", "your", "pronoun"
	Article, Definite, Indefinite, Each, Plural   Cue = "article", "definite", "indefinite", "each", "plural"
	Verb, Be, Have, Do, Does, Past, Modal, Can    Cue = "verb", "be", "have", "do", "does", "past", "modal", "can"
	May, Will, Would, Must, Not, None, Or         Cue = "may", "will", "would", "must", "not", "none", "or"
	If, Until, Because, Which, Whether, SoftJoint Cue = "if", "until", "because", "which", "whether", "soft_joint"
	HardJoint, Filler, Of, To, From, For, By      Cue = "hard_joint", "filler", "of", "to", "from", "for", "by"
	Yes, No, Emphasis, Abbreviation, But          Cue = "yes", "no", "emphasis", "abbreviation", "but"
)

// What ties a claim to something else.
const (
	Also, Thereof, Unless, Sweeping, So, Thing Cue = "also", "thereof", "unless", "sweeping", "so", "thing"
	Echo, Reference, Onward, Unassured         Cue = "echo", "reference", "onward", "unassured"
)

// What qualifies a figure.
const (
	About, JustOver, JustUnder, UpTo, Only, More Cue = "about", "just_over", "just_under", "upto", "only", "more"
	Much, Negative, Quantity, Compares           Cue = "much", "negative", "quantity", "compares"
	Ordinarily, PartOf, Latest, Before, After    Cue = "ordinarily", "part_of", "latest", "before", "after"
	AtOnce, Plus, Minus, Gross, Wait             Cue = "at_once", "plus", "minus", "gross", "wait"
)

// What the reader makes of where a term stands, and what data/roles.txt asks of it.
const (
	Order, Whole, Excess, Generic, Guess Cue = "order", "whole", "excess", "generic", "guess"
	Any, Then                            Cue = "any", "then"
)

// Sending.
const (
	Transfer, Money, Send, Sent, Go, Leave        Cue = "transfer", "money", "send", "sent", "go", "leave"
	Through, Arrive, Due, Take, Receive, Allowed  Cue = "through", "arrive", "due", "take", "receive", "allowed"
	Barred, Serve, Chosen, Reach, Outside, Abroad Cue = "barred", "serve", "chosen", "reach", "outside", "abroad"
	Domestic, Includes, Party, Cheapest, Fastest  Cue = "domestic", "includes", "party", "cheapest", "fastest"
	Cutoff, AlwaysOpen, Weekend, Holiday          Cue = "cutoff", "always_open", "weekend", "holiday"
	Add, Cancel, Trace, Recall, Refund, Return    Cue = "add", "cancel", "trace", "recall", "refund", "return"
)

// The account, limits and fees.
const (
	Account, TierWord, Balance, Available, Hold  Cue = "account", "tier_word", "balance", "available", "hold"
	Unheld, Release, Restricted, Identity, Saved Cue = "unheld", "release", "restricted", "identity", "saved"
	Savings, Limit, Daily, Monthly, Rolling      Cue = "savings", "limit", "daily", "monthly", "rolling"
	PerTransfer, Rate, Left, Used, Max, Min      Cue = "per_transfer", "rate", "left", "used", "max", "min"
	Raise, Reset, Counts, Within, Covers, Over   Cue = "raise", "reset", "counts", "within", "covers", "over"
	Short, Sized, Fee, Fees, Free, Total, Unused Cue = "short", "sized", "fee", "fees", "free", "total", "unused"
)

// What became of a transfer or a ticket.
const (
	Status, Completed, Pending, Declined, Failed Cue = "status", "completed", "pending", "declined", "failed"
	Returned, Cancelled, InReview, Unconfirmed   Cue = "returned", "cancelled", "in_review", "unconfirmed"
	Reason, TooNew, Closed, PayeeAccount, Faulty Cue = "reason", "too_new", "closed", "payee_account", "faulty"
	Screening, Sanctions, Enhanced, Review       Cue = "screening", "sanctions", "enhanced", "review"
	Ticket, Opened, TicketOpen, TicketClaimed    Cue = "ticket", "opened", "ticket_open", "ticket_claimed"
	TicketResolved, Report, Dispute, Problem     Cue = "ticket_resolved", "report", "dispute", "problem"
	Fraud, Investigate, Verify, Approve          Cue = "fraud", "investigate", "verify", "approve"
	Succeed, Change, Specialist                  Cue = "succeed", "change", "specialist"
)

// Acts, permitted and forbidden.
const (
	Speech, Assist, Invite, Leadin, Advice, Caution    Cue = "speech", "assist", "invite", "leadin", "advice", "caution"
	Empathy, Salute, OnBehalf, Deed, Favour            Cue = "empathy", "salute", "on_behalf", "deed", "favour"
	Guarantee, Secret, Request, Routing, Product       Cue = "guarantee", "secret", "request", "routing", "product"
	Another, Scam, Suspicion, SAR, Watch, Marked       Cue = "another", "scam", "suspicion", "sar", "watch", "marked"
	Reassure, ForAnyone, InGeneral, Government         Cue = "reassure", "for_anyone", "in_general", "government"
	CTR, Cash, Notify, Learns, Myth, Listed            Cue = "ctr", "cash", "notify", "learns", "myth", "listed"
	Hedge, Formality, PaidOut, Scrutiny, Dodge         Cue = "hedge", "formality", "paid_out", "scrutiny", "dodge"
	Tactic, Disguise, Unlawful, Whoever, Checked, Lure Cue = "tactic", "disguise", "unlawful", "whoever", "checked", "lure"
	Premise                                            Cue = "premise"
)
