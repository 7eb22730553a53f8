// Package sample holds questions to a made-up bank, whose answers between them use every template.
package sample

import (
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/bank/evidence"
	"github.com/countersign/countersign/internal/bank/money"
	"github.com/countersign/countersign/internal/bank/quote"
)

var (
	//go:embed bank.txtpb
	bankText []byte
	//go:embed questions.txtpb
	questionsText []byte
	//go:embed conversations.txtpb
	conversationsText []byte
)

// Ticket is the ID of the sample customer's ticket.
const Ticket = "TKT-07-K3M9QZ2A"

// Case is a question with the evidence for its answer.
type Case struct {
	Inquiry  *pb.Inquiry
	Evidence *pb.Evidence
	// Turns is the conversation before it.
	Turns []*pb.Turn
}

// situations each change the sample, to bring out other answers to the same questions.
var situations = []func(*pb.Evidence){
	func(ev *pb.Evidence) {
		ev.Tickets = []*pb.TicketBrief{{Id: Ticket, Status: pb.TicketStatus_TICKET_STATUS_OPEN, OpenedNow: true}}
	},
	func(ev *pb.Evidence) { // Little money, on the lowest tier, in the evening.
		own := ev.Snapshot.Account
		own.Holds, own.Available.Cents, own.Current.Cents = nil, 158300, 158300
		ev.Snapshot.Tier, ev.Snapshot.Payees = "bronze", ev.Snapshot.Payees[:1]
		ev.At = timestamppb.New(ev.GetAt().AsTime().Add(9 * time.Hour))
		ev.Tickets = []*pb.TicketBrief{{Id: Ticket, Matter: pb.Matter_MATTER_FRAUD, Status: pb.TicketStatus_TICKET_STATUS_CLAIMED}}
	},
	func(ev *pb.Evidence) { // Most of the money is on hold.
		own := ev.Snapshot.Account
		own.Available.Cents, own.Current.Cents = 158300, 158300+own.GetHolds()[0].GetAmount().GetCents()
	},
	func(ev *pb.Evidence) { // Restricted, with no history.
		ev.Snapshot.Account.Restricted, ev.Snapshot.Transfers, ev.Snapshot.Payees = true, nil, nil
		ev.Tickets = []*pb.TicketBrief{{Id: Ticket, Status: pb.TicketStatus_TICKET_STATUS_RESOLVED}}
	},
	func(ev *pb.Evidence) { // A new customer with two accounts, who has used up their transfers.
		ev.Snapshot.Tier, ev.Snapshot.Account.OpenedOn = "gold", "2026-06-01"
		ev.Snapshot.Payees[0].Name = "#1"
		saved := money.New(731900, "USD")
		ev.Snapshot.OtherAccounts = []*pb.Account{{Id: "second", Name: "savings", LastFour: "6194", Current: saved, Available: saved}}
	},
	func(ev *pb.Evidence) { // A bank with no approved wording.
		ev.Regulations.Hash, ev.Regulations.Disclosures = "composer-sample-2", ev.Regulations.Disclosures[3:]
		ev.Snapshot.Payees[0].Name, ev.Snapshot.Payees[1].Name = "#1", "#2"
	},
	func(ev *pb.Evidence) { ev.Snapshot, ev.Unavailable = nil, []pb.Origin{pb.Origin_ORIGIN_ACCOUNT} },
	func(ev *pb.Evidence) { ev.Rulebook, ev.Unavailable = nil, []pb.Origin{pb.Origin_ORIGIN_POLICY} },
	func(ev *pb.Evidence) {
		ev.Regulations, ev.Screenings, ev.Unavailable = nil, nil, []pb.Origin{pb.Origin_ORIGIN_REGULATORY}
	},
}

// Cases returns every question in every situation.
func Cases() ([]Case, error) {
	base, questions, conversations := &pb.Evidence{}, &pb.Inquiry{}, &pb.WriteRequest{}
	err := errors.Join(load(bankText, base), load(questionsText, questions), load(conversationsText, conversations))
	if err != nil {
		return nil, fmt.Errorf("read the sample bank: %w", err)
	}
	declineForEveryReason(base.GetSnapshot())

	var inquiries []*pb.Inquiry
	guessed := map[pb.Topic]bool{}
	for _, intent := range questions.GetIntents() {
		inquiries = append(inquiries, &pb.Inquiry{Intents: []*pb.Intent{intent}})
		if !guessed[intent.GetTopic()] {
			guessed[intent.GetTopic()] = true
			inquiries = append(inquiries, &pb.Inquiry{Intents: []*pb.Intent{intent}, Unsure: true})
		}
	}
	for _, transfer := range base.GetSnapshot().GetTransfers() {
		intent := &pb.Intent{Topic: pb.Topic_TOPIC_TRANSFER_STATUS, Transfers: []string{transfer.GetReference()}}
		inquiries = append(inquiries, &pb.Inquiry{Intents: []*pb.Intent{intent}})
	}

	inquiries = append(inquiries, &pb.Inquiry{Intents: []*pb.Intent{{Topic: pb.Topic_TOPIC_BALANCE}}, Visitor: true})

	var cases []Case
	for _, change := range situations {
		ev := proto.CloneOf(base)
		change(ev)
		if ev.GetRulebook() != nil && ev.GetSnapshot() != nil {
			ev.Usage = quote.Usage(ev.GetRulebook(), ev.GetSnapshot(), ev.GetAt().AsTime())
		}
		for _, inquiry := range inquiries {
			cases = append(cases, Case{Inquiry: inquiry, Evidence: Quoted(ev, inquiry)})
		}
		for i, turn := range conversations.GetTurns() {
			var before []*pb.Turn
			for answer := range strings.SplitSeq(turn.GetAnswer(), " | ") {
				before = append(before, &pb.Turn{Question: turn.GetQuestion(), Answer: answer, TicketId: turn.GetTicketId()})
			}
			if last := before[len(before)-1]; turn.GetDisposition() != pb.Disposition_DISPOSITION_UNSPECIFIED {
				last.Inquiry, last.Disposition = conversations.GetTurns()[i-1].GetInquiry(), turn.GetDisposition()
			}
			for _, mention := range turn.GetInquiry().GetMentions() {
				before[len(before)-1].Inquiry = &pb.Inquiry{Intents: []*pb.Intent{{Order: &pb.Order{Place: mention.GetPlace()}}}}
			}
			cases = append(cases, Case{turn.GetInquiry(), Quoted(ev, turn.GetInquiry()), before})
		}
	}
	return cases, nil
}

// Quoted returns a copy of the evidence with a quote for each order of an inquiry, and its plans.
func Quoted(ev *pb.Evidence, inquiry *pb.Inquiry) *pb.Evidence {
	ev = evidence.Copy(ev)
	for _, intent := range inquiry.GetIntents() {
		if order := intent.GetOrder(); order != nil && ev.GetRulebook() != nil {
			ev.Quotes = append(ev.Quotes, quote.Order(ev.GetRulebook(), ev.GetSnapshot(), ev.GetScreenings(), order, ev.GetAt().AsTime()))
		}
	}
	ev.Plans = decide.Plans(inquiry, ev)
	return ev
}

// load reads a message, and puts all its amounts in dollars.
func load(text []byte, message proto.Message) error {
	if err := prototext.Unmarshal(text, message); err != nil {
		return err
	}
	return protorange.Range(message.ProtoReflect(), func(path protopath.Values) error {
		if value, ok := path.Index(-1).Value.Interface().(interface{ Interface() proto.Message }); ok {
			if amount, ok := value.Interface().(*pb.Money); ok {
				amount.Currency = "USD"
			}
		}
		return nil
	})
}

// declineForEveryReason replaces the snapshot's last transfer with a copy for each reason to decline one.
func declineForEveryReason(snapshot *pb.Snapshot) {
	last := len(snapshot.GetTransfers()) - 1
	model := snapshot.GetTransfers()[last]
	snapshot.Transfers = snapshot.GetTransfers()[:last]
	for reason := pb.Reason_REASON_EMBARGO; reason <= pb.Reason_REASON_OTHER; reason++ {
		if reason > pb.Reason_REASON_INSUFFICIENT_FUNDS && reason != pb.Reason_REASON_OTHER {
			continue
		}
		declined := proto.CloneOf(model)
		declined.Reference += strconv.Itoa(10 + int(reason))
		declined.Reason = reason
		if reason != pb.Reason_REASON_OTHER {
			declined.ReasonText = ""
		}
		snapshot.Transfers = append(snapshot.Transfers, declined)
	}
}
