package inquiry

import (
	"cmp"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
	"github.com/countersign/countersign/internal/english/lex"
	"github.com/countersign/countersign/internal/english/places"
	"github.com/countersign/countersign/internal/english/spelling"
	"github.com/countersign/countersign/internal/platform/lists"
)

func namesParty(m *wording.Message) bool {
	return m.Says(means.Place, means.Demonym) || m.Has(cue.Recipient) || m.Payee() != ""
}

// fillRecipient gives whom and where the money goes to, from the question or else from what was said before.
func (f *filler) fillRecipient(intent, earlier *pb.Intent) {
	order := intent.GetOrder()
	firm := f.fillPlace(intent)
	// After a question about a country, "400 to my aunt" goes there.
	ofCountry := earlier.GetOrder().GetAmount() == nil && earlier.GetOrder().GetPayee() == "" && !f.isWhole() || f.Says("there")
	someoneNew := f.fillPayee(intent, firm) || f.Has(cue.Recipient) && !f.Has(cue.SameRecipient) && !ofCountry && (getsYesOrNo(f.topic) || decide.AskedFor(f.past.recent, whom(f.Message)) != earlier)
	was, sum := earlier.GetOrder().GetPlace(), amountAt(f.Message)
	sameMoney := sum < 0 || centsAt(f.Message, sum) == earlier.GetOrder().GetAmount().GetCents()
	if f.Has(cue.Relaying) && was != nil && order.GetPlace() != nil || decide.Barred(f.ev, was) && (f.Has(cue.Relaying) || sameMoney && f.Has(cue.Carrying)) {
		intent.FinalPlace = cmp.Or(intent.GetFinalPlace(), earlier.GetFinalPlace(), was)
	}
	switch answering := f.before.GetMissing() != pb.Detail_DETAIL_UNSPECIFIED; {
	case answering && f.before.GetMissing() == pb.Detail_DETAIL_DESTINATION && order.GetPlace() == nil:
		// Of replies to "which country?" that name none, only "a person", "the state" and the like settle it.
		order.Payee, intent.Unplaced = earlier.GetOrder().GetPayee(), reachIn(f.Message) != pb.Reach_REACH_DOMESTIC && !f.Has(cue.NotTheCountry)
	case f.Has(cue.OnlySome) && order.GetPlace() == nil && order.GetPayee() == "" && earlier.GetFollows() && earlier.GetOrder().GetPlace() != nil:
		intent.Unplaced = true // Which of the places that were spoken of is not known.
	case earlier != nil && (answering && f.before.GetMissing() != pb.Detail_DETAIL_CONFIRMATION || !someoneNew):
		f.carryRecipient(intent, earlier)
	}
	if order.GetPayee() == "" && order.GetPlace() == nil && !intent.GetUnplaced() && reachIn(f.Message) != pb.Reach_REACH_DOMESTIC &&
		(f.Has(cue.Pronoun, cue.Recipient) || f.follows && !f.Has(cue.Paying)) {
		f.recallRecipient(intent)
	}
	intent.Unplaced = order.GetPlace() == nil && (intent.GetUnplaced() || reachIn(f.Message) == pb.Reach_REACH_INTERNATIONAL)
}

// fillPayee gives the payee, with the country of one whom the account knows unless another was firmly named. It reports whether it knows them.
func (f *filler) fillPayee(intent *pb.Intent, firm bool) bool {
	order := intent.GetOrder()
	from, to := f.PayeeAt()
	order.Payee, intent.OtherNames = f.Typed(from, to), f.OtherNames()
	for start, end := range f.Names {
		if f.Words[start].Used = start == from && to > from; start != from && (f.Words[start].Capital && f.Words[start].Named >= f.Words[from].Named && f.Is(start-1, "to") || f.Is(start-1, "and") || f.Is(start-2, "and") && f.Is(start-1, "to")) && !f.Rejected(start) &&
			!spelledWithin(f.Typed(start, end), order.GetPayee()) {
			f.doubt(pb.DoubtKind_DOUBT_KIND_UNACCOUNTED, start, end)
		}
	}
	// "My contractor in Ohio" is not the one in Germany.
	elsewhere := func(p *pb.Party) bool {
		return firm && from == to && !decide.Warns(f.inq) && p.GetPlace().GetCountry() != order.GetPlace().GetCountry()
	}
	if found := slices.DeleteFunc(f.knownPayees(f.Message), elsewhere); len(found) > 0 {
		order.Payee, intent.OtherPayees = found[0].GetName(), found[1:]
		if !firm && found[0].GetPlace() != nil {
			order.Place, intent.OtherPlaces, intent.Unplaced = found[0].GetPlace(), nil, false
		}
		return true
	}
	// "To Jordan" is a country, unless the customer has paid a Jordan or says where Jordan is.
	if place, ok := places.Parse(order.GetPayee()); ok && order.GetPlace() == nil && len(order.GetPayee()) > 2 && !f.Has(cue.Recipient) {
		if f.Says(means.International) || f.topic != pb.Topic_TOPIC_CAN_SEND || f.before.GetOrder().GetPlace() != nil {
			order.Payee, order.Place = "", place
		} else {
			intent.OtherPlaces, intent.Unplaced = []*pb.Place{place}, decide.Abroad(f.ev.GetRulebook(), place)
		}
	}
	return false
}

// carryRecipient keeps the earlier payee and place as far as the question neither replaces nor rejects them.
func (f *filler) carryRecipient(intent, earlier *pb.Intent) {
	order, was := intent.GetOrder(), earlier.GetOrder()
	inReview, named := slices.Contains(f.past.turn.GetPayeesInReview(), was.GetPayee()), order.GetPayee() != ""
	for i, word := range f.Words {
		if (word.Named > 0 || word.Mention != nil) && f.Rejected(i) && !inReview &&
			(word.Named > 0 && spelledWithin(word.Typed, was.GetPayee()) || word.Mention != nil && word.Mention.Place.GetCountry() == was.GetPlace().GetCountry()) {
			intent.Unplaced = word.Mention != nil && reachIn(f.Message) != pb.Reach_REACH_DOMESTIC
			return
		}
	}
	if !named && (order.GetPlace() == nil || was.GetPlace() == nil || inReview) {
		order.Payee = was.GetPayee()
	}
	samePayee := was.GetPayee() == "" || was.GetPayee() == order.GetPayee()
	if order.GetPlace() != nil || intent.GetUnplaced() || !samePayee && !f.Has(cue.Back) {
		return
	}
	// "And a domestic wire?" leaves Germany behind, but "what if I use ACH?" asks whether ACH gets there.
	leaves := reachIn(f.Message) != pb.Reach_REACH_UNSPECIFIED && !f.Has(cue.SameDestination) || f.isWhole() || f.topic != pb.Topic_TOPIC_CAN_SEND || f.sameMessage
	if !leaves || was.GetPlace() == nil || decide.Reaches(f.ev, order.GetRails(), was.GetPlace()) {
		order.Place, intent.FinalPlace = was.GetPlace(), earlier.GetFinalPlace()
		intent.Unplaced = earlier.GetUnplaced() && !leaves
	}
}

// recallRecipient takes "her" or "my sister" for someone whom an earlier message told of: "My sister lives in Tehran." That is a guess, and is read back.
func (f *filler) recallRecipient(intent *pb.Intent) {
	for _, turn := range f.past.recent {
		placed := slices.ContainsFunc(turn.GetInquiry().GetIntents(), func(i *pb.Intent) bool {
			return i.GetOrder().GetPayee() != "" || i.GetOrder().GetPlace() != nil || len(i.GetTransfers()) > 0
		})
		if placed && len(turn.GetInquiry().GetMentions()) > 0 && !slices.Contains(nameWords(turn.GetQuestion()), whom(f.Message)) {
			return
		}
		for _, mention := range turn.GetInquiry().GetMentions() {
			if mention.GetDetail() == pb.Detail_DETAIL_PAYEE && len(intent.GetOtherNames()) < mostRivals {
				intent.OtherNames = append(intent.OtherNames, mention.GetWords())
			}
			if mention.GetPlace() != nil && !decide.Barred(f.ev, intent.GetOrder().GetPlace()) {
				intent.Order.Place = mention.GetPlace()
				f.doubtWords(pb.DoubtKind_DOUBT_KIND_UNREAD_CLAUSE, mention.GetWords())
			}
		}
	}
}

// knownPayees returns the saved or earlier payees whom a message names best, by nickname or by part of their name.
func (r *reading) knownPayees(m *wording.Message) (best []*pb.Party) {
	from, to := m.PayeeAt()
	if m.In(cue.Title, from) {
		from = min(from+1, to)
	}
	said, bestScore := nameableWords(m), 1
	for _, payee := range decide.Payees(r.ev.GetSnapshot()) {
		// "Lukas Korvalenko" is not the saved Lukas, and "my contractor, Ivan" may be a new one.
		score := cmp.Or(said.score(payee.GetName()), said.nickname(payee.GetNickname()))
		if score < bestScore || !spelledWithin(m.Typed(from, to), payee.GetName()+" "+payee.GetNickname()) {
			continue
		}
		if score > bestScore {
			best, bestScore = nil, score
		}
		if len(best) <= mostRivals {
			best = append(best, &pb.Party{Name: payee.GetName(), Place: decide.PlaceIn(payee.GetCountry())})
		}
	}
	return best
}

// nameable holds the words of a message that may be part of a name, and whether each could stand for one alone.
type nameable map[string]bool

func nameableWords(m *wording.Message) nameable {
	const most = 100
	words, rejected := nameable{}, false
	for i, word := range m.Words {
		rejected = m.Rejected(i) || rejected && word.Named > 0 && m.Joined(i)
		introduced := m.Is(i-1, "a", "an", "new", "other", "different", "right", "correct") || m.Is(i+1, "is") && m.Is(i+2, means.Someone)
		if word.Value == nil && (word.Mention == nil || word.Named > 0) && !rejected && !introduced && (len(words) < most || word.Named > 0 && len(words) < 2*most) {
			words[word.Typed] = words[word.Typed] || (word.Unknown && (m.Joined(i+1) || !m.Is(i-1, "the")) || word.Named > 0) && !m.In(cue.Company, i)
			if _, said := words[word.Text]; !said {
				words[word.Text] = false
			}
		}
	}
	return words
}

// score counts the words of a name that were said. One word counts only if it is unusual or is given as a name.
func (n nameable) score(name string) int {
	score, telling := 0, false
	for _, part := range nameWords(name) {
		alone, said := n[part]
		if telling = telling || alone; said {
			score++
		}
	}
	if score == 1 && !telling {
		return 0
	}
	return score
}

func (n nameable) nickname(nickname string) int {
	words := nameWords(nickname)
	if slices.ContainsFunc(words, func(word string) bool { _, said := n[word]; return !said }) {
		return n.score(nickname)
	}
	return len(words)
}

// spelledWithin reports whether every word of a typed name is in a known one.
func spelledWithin(typed, known string) bool {
	parts := nameWords(known)
	return !slices.ContainsFunc(nameWords(typed), func(word string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return part == word || len(part) > 4 && spelling.OneSlip(part, word) })
	})
}

func nameWords(name string) []string {
	words := lists.Where(lex.Tokens(name), func(t lex.Token) bool { return t.Kind == lex.Word && t.Norm != "'s" && t.Norm != "" })
	return lists.Map(words, func(t lex.Token) string { return t.Norm })
}
