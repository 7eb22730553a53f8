package inquiry

import (
	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/decide"
	"github.com/countersign/countersign/internal/english/inquiry/internal/cue"
	"github.com/countersign/countersign/internal/english/inquiry/internal/means"
	"github.com/countersign/countersign/internal/english/inquiry/internal/wording"
)

// turnsElsewhere reports whether words after a warning name somebody who had no part in it, or the account that was paid before.
func (r *reading) turnsElsewhere(m *wording.Message) bool {
	warned := decide.LastWarned(r.past.recent)
	for i := 0; warned != nil && i < len(m.Words); i++ {
		usual := m.Is(i, "usual", "old", "original", "regular", "normal", "existing", "saved", "file", "always") && !m.Is(i-2, "of", "not", "than")
		another := m.Is(i, "rent", "mortgage", "separately", "unrelated") || m.Is(i-1, "my", "our") && (m.Is(i, means.Someone) || m.Is(i-2, "to", "pay"))
		if usual && warned.GetRisk().GetScam() == decide.ChangedDetails || another && !decide.WarnedOf(r.past.recent, m.Words[i].Typed) {
			return true
		}
	}
	return false
}

// lossBesideWarning finds a loss told in passing, which giving up the payment would drown.
func (r *reading) lossBesideWarning() pb.Topic {
	for _, part := range r.whole.Parts(wording.Comma) {
		paid := part.Has(cue.HasPaid) && part.Says(means.Amount, "money", "some") || part.Says(means.Amount) && part.Says("gone", "lost")
		switch {
		case isQuestion(part), part.Has(cue.Supposing), part.Says("not", "never", "no", "almost", "nearly", "would"):
		case paid && !r.turnsElsewhere(part):
			return pb.Topic_TOPIC_FRAUD
		case part.Says("stolen", "lost") && r.borneOut(part, pb.Topic_TOPIC_LOST_CARD):
			return pb.Topic_TOPIC_LOST_CARD
		}
	}
	return pb.Topic_TOPIC_UNSPECIFIED
}
