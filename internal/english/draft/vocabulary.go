package draft

import (
	"cmp"
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/check/stated"
	"github.com/countersign/countersign/internal/english/draft/cue"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/platform/lists"
)

const (
	// cachedBooks covers the versions of the books that can be in use at once.
	cachedBooks = 16
	// cachedArticles bounds the passages of articles that are kept indexed.
	cachedArticles = 512
)

// lru.New fails only for a size below one.
var vocabularies, _ = lru.New[[2]string, *vocabulary](cachedBooks)

// vocabulary is what one bank's rulebook and regulations add to the lexicon.
type vocabulary struct {
	book    *pb.Rulebook
	phrases *phrases
	// disclosures holds the phrases that make a disclosure, each with a cue "#ID" for those that it makes.
	disclosures phrases
	material    material
	// articles holds the material of the passages that were lately found.
	articles *lru.Cache[[3]string, material]
}

var windowCues = map[pb.Window]cue.Cue{
	pb.Window_WINDOW_TRANSFER: cue.PerTransfer, pb.Window_WINDOW_DAY: cue.Daily,
	pb.Window_WINDOW_MONTH: cue.Monthly, pb.Window_WINDOW_ROLLING: cue.Rolling,
}

func vocabularyOf(ev *pb.Evidence) *vocabulary {
	book, law := ev.GetRulebook(), ev.GetRegulations()
	key := [2]string{book.GetHash(), law.GetHash()}
	hashed := (book == nil || key[0] != "" && len(book.GetRails()) > 0) && (law == nil || key[1] != "" && len(law.GetDisclosures()) > 0)
	if v, ok := vocabularies.Get(key); ok && hashed {
		return v
	}
	v := &vocabulary{book: book, phrases: &phrases{}, material: material{}}
	v.articles, _ = lru.New[[3]string, material](cachedArticles)
	v.phrases.add(book.GetBank(), "", cue.Grammar, cue.Subject, cue.We)
	for _, limit := range book.GetLimits() {
		v.phrases.add(limit.GetName(), limit.GetId(), cue.Noun, cue.Limit, cmp.Or(windowCues[limit.GetWindow()], cue.Rolling))
		if limit.GetRollingDays() > 0 && limit.GetCount() > 0 {
			v.phrases.add(fmt.Sprintf("every %d days", limit.GetRollingDays()), limit.GetId(), cue.Noun, cue.Rolling, cue.Rate)
		}
	}
	for _, term := range book.GetTerms() {
		if term.GetKind() == pb.TermKind_TERM_KIND_OTHER {
			v.phrases.add(term.GetName(), term.GetName(), cue.Noun, cue.Service)
		}
	}
	v.indexBooks(law)
	if hashed {
		vocabularies.Add(key, v)
	}
	return v
}

// disclosedIn lists the disclosures of which the text holds the wording or a cue.
func (v *vocabulary) disclosedIn(tokens []lex.Token) (ids []string) {
	for at := range tokens {
		// The longest phrase may start with another disclosure's.
		for found, end := v.disclosures.match(tokens, at); end > at; found, end = v.disclosures.match(tokens[:end-1], at) {
			ids = lists.Union(ids, lists.Map(found.cues, func(id cue.Cue) string { return string(id[1:]) })...)
		}
	}
	slices.Sort(ids)
	return ids
}

// names holds the customer's own data that a draft may repeat, whole or in part.
type names struct {
	phrases
	// texts lists, for each word, the payees, the kinds of hold and the reasons that have it.
	texts     map[string][]string
	has       map[[2]string]bool
	payees    map[string]bool
	countries map[string]bool
}

func namesOf(inquiry *pb.Inquiry, ev *pb.Evidence) *names {
	n := &names{texts: map[string][]string{}, has: map[[2]string]bool{}, payees: map[string]bool{}, countries: map[string]bool{}}
	for _, payee := range ev.GetSnapshot().GetPayees() {
		n.add(payee.GetNickname(), payee.GetName(), cue.Name, cue.Nickname)
		n.addPayee(payee.GetName())
	}
	for _, transfer := range ev.GetSnapshot().GetTransfers() {
		n.addPayee(transfer.GetCounterparty())
		if transfer.GetStatus() == pb.TransferStatus_TRANSFER_STATUS_RETURNED || transfer.GetReason() == pb.Reason_REASON_OTHER {
			n.addText(transfer.GetReasonText(), cue.ReasonText)
		}
	}
	for _, hold := range ev.GetSnapshot().GetAccount().GetHolds() {
		n.addText(hold.GetKind(), cue.Noun, cue.Hold, cue.HoldKind)
	}
	for _, account := range evidence.Accounts(ev.GetSnapshot()) {
		n.add(account.GetName(), account.GetId(), cue.Noun, cue.Account, cue.TierWord, cue.AccountName)
	}
	for _, order := range stated.Orders(inquiry) {
		n.addPayee(order.GetPayee())
		n.countries[order.GetPlace().GetCountry()] = true
	}
	for _, passage := range ev.GetPassages() {
		n.add(`article "`+passage.GetArticle()+`"`, "", cue.Neutral)
		n.add(`article "`+evidence.Heading(passage)+`"`, "", cue.Neutral)
	}
	return n
}

func (n *names) addPayee(name string) {
	if !n.payees[name] {
		n.payees[name] = true
		n.addText(name, cue.Name)
	}
}

func (n *names) addText(text string, cues ...cue.Cue) {
	n.add(text, text, cues...)
	for _, token := range lex.Tokens(text) {
		if pair := [2]string{text, token.Norm}; !n.has[pair] {
			n.has[pair], n.texts[token.Norm] = true, append(n.texts[token.Norm], text)
		}
	}
}

// meanings lists the texts that have all of the words.
func (n *names) meanings(words string) (texts []string) {
	for i, token := range lists.Where(lex.Tokens(words), func(token lex.Token) bool { return token.Kind != lex.Mark }) {
		if i == 0 {
			texts = n.texts[token.Norm]
		}
		texts = lists.Where(texts, func(text string) bool { return n.has[[2]string{text, token.Norm}] })
	}
	return texts
}

// closestPayee returns a payee who has the first word of a run that any has.
func (n *names) closestPayee(run []lex.Token) string {
	for _, token := range run {
		if payee := lists.Find(n.texts[token.Norm], func(text string) bool { return n.payees[text] }); payee != "" && len(token.Norm) > 1 {
			return payee
		}
	}
	return ""
}
