// Package ground turns a model's reading of a message into an inquiry, as far as the customer's words bear it out.
//
// A model only points at words. Code finds them in the conversation, reads for itself what it can, and holds
// the result against what the rules found. Whatever does not agree becomes a doubt, and is read back.
package ground

import (
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/platform/lists"
)

// Scene is what a model was shown, and what the rules made of it. Any part but Message and Now may be absent.
type Scene struct {
	Message string
	// Turns are oldest first.
	Turns    []*pb.Turn
	Evidence *pb.Evidence
	// Transfers are those of the customer's that the model was shown.
	Transfers []*pb.Transfer
	ByRules   *pb.Inquiry
	// Now is in the bank's time zone.
	Now time.Time
}

type grounder struct {
	Scene
	// texts are the message, then the customer's earlier ones and then the answers, each newest first.
	texts []*text
	inq   *pb.Inquiry
	// used and aside are the words that the model accounted for.
	used, aside spans
	// guessed are the intents whose place rests on the model's knowledge alone.
	guessed []*pb.Intent
}

// Inquiry returns the whole request, or false when the reading is of no use.
func Inquiry(reading Reading, scene Scene) (*pb.Inquiry, bool) {
	if !reading.inBounds() {
		return nil, false
	}
	g := newGrounder(scene)
	for _, ask := range reading.Asks {
		g.addAsk(ask)
	}
	g.readNotes(reading.Notes)
	if len(g.inq.GetIntents()) == 0 && len(reading.Notes) == 0 {
		return nil, false
	}
	for _, detail := range reading.Aside {
		for _, quotation := range detail.Words {
			g.aside = append(g.aside, g.locate(quotation)...)
		}
	}
	g.keepUrgent()
	if len(g.inq.GetIntents()) == 0 {
		g.inq.Intents, g.inq.Unsure = []*pb.Intent{{Text: g.Message, Order: &pb.Order{}, Missing: pb.Detail_DETAIL_TOPIC}}, true
	}
	g.accountForMentions()
	g.accountForRails()
	g.keepConditions()
	g.keepBarredPlaces(reading.Aside)
	g.keepDestinationsAbroad()
	g.keepNames(reading.Aside)
	return g.inq, true
}

func newGrounder(scene Scene) *grounder {
	g := &grounder{Scene: scene, texts: []*text{readText(scene.Message, scene.Evidence, scene.Now)}}
	for _, said := range []func(*pb.Turn) string{(*pb.Turn).GetQuestion, (*pb.Turn).GetAnswer} {
		for _, turn := range slices.Backward(scene.Turns) {
			g.texts = append(g.texts, readText(said(turn), scene.Evidence, scene.Now))
		}
	}
	g.inq = &pb.Inquiry{
		Text: scene.Message, Reader: pb.Reader_READER_MODEL, Audience: scene.ByRules.GetAudience(),
		Risk: proto.CloneOf(scene.ByRules.GetRisk()), DraftsReply: scene.ByRules.GetDraftsReply(),
	}
	return g
}

func (g *grounder) message() *text { return g.texts[0] }

func (g *grounder) book() *pb.Rulebook { return g.Evidence.GetRulebook() }

func (g *grounder) doubt(kind pb.DoubtKind, words string) {
	g.inq.Doubts = lists.WithMessage(g.inq.Doubts, &pb.Doubt{Kind: kind, Words: words})
}

// sending lists the intents that describe a transfer which the customer may go on to make.
func sending(inq *pb.Inquiry) []*pb.Intent {
	return slices.DeleteFunc(slices.Clone(inq.GetIntents()), func(intent *pb.Intent) bool { return !decide.AboutSending(intent) })
}

func (g *grounder) addAsk(ask Ask) {
	intent := &pb.Intent{
		Topic: named[pb.Topic](ask.Topic), Text: g.asked(ask), Order: &pb.Order{},
		Alternative: ask.has(alternative) && len(g.inq.GetIntents()) > 0, Incoming: ask.has(incoming),
	}
	isPlanned := strings.EqualFold(ask.Topic, planned)
	if intent.GetTopic() == pb.Topic_TOPIC_UNSPECIFIED && !isPlanned {
		return
	}
	for _, name := range ask.Aspects {
		if aspect := named[pb.Aspect](name); aspect != pb.Aspect_ASPECT_UNSPECIFIED && !decide.Asks(intent, aspect) {
			intent.Aspects = append(intent.Aspects, aspect)
		}
	}
	if isPlanned {
		// The message may repeat an earlier transfer's words of another, so it is searched last.
		g.fill(intent, ask.Details, slices.Concat(g.texts[1:], g.texts[:1]))
		g.inq.EarlierOrders = append(g.inq.EarlierOrders, slices.Repeat([]*pb.Order{intent.GetOrder()}, max(1, int(intent.GetCount())))...)
		return
	}
	g.fill(intent, ask.Details, g.texts)
	g.inq.Intents = append(g.inq.Intents, intent)
}

// asked gives the words of an ask, which are the whole message unless the model points at others.
func (g *grounder) asked(ask Ask) string {
	if g.locate(ask.Words...) == nil {
		return g.Message
	}
	parts := make([]string, len(ask.Words))
	for i, quotation := range ask.Words {
		parts[i] = g.locate(quotation).typed()
	}
	return strings.Join(parts, " ")
}
