package graph

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/evidence"
)

func (s State) retrieveAll() State {
	s.Effect = Retrieve{Origins: []pb.Origin{pb.Origin_ORIGIN_ACCOUNT, pb.Origin_ORIGIN_POLICY, pb.Origin_ORIGIN_REGULATORY}}
	return s
}

// onRefused ends the run once the message has its tickets: a notice is logged even when core banking does not know its sender.
func (s State) onRefused(refused *pb.Refused) State {
	s.refused = refused
	return s.proceed()
}

func (s State) onRetrieved(retrieved *pb.Retrieved) State {
	for _, origin := range retrieved.GetEvidence().GetUnavailable() {
		if slices.Contains(s.Evidence.GetUnavailable(), origin) && s.retrieved {
			return s.giveUp(pb.Ending_ENDING_OUTAGE)
		}
	}
	before := s.Evidence
	s.Evidence, s.retrieved = withRetrieved(before, retrieved), true
	// Searching the same policy again would find the same passages, and could cost model calls.
	if s.search.done && samePolicy(before, s.Evidence) {
		s.Evidence.Passages = before.GetPassages()
	} else if slices.Contains(retrieved.GetAsked(), pb.Origin_ORIGIN_POLICY) {
		s.search = search{}
	}
	return s.withAccountMeant().proceed()
}

func samePolicy(before, after *pb.Evidence) bool {
	return !slices.Contains(before.GetUnavailable(), pb.Origin_ORIGIN_POLICY) && before.GetRulebook().GetHash() == after.GetRulebook().GetHash()
}

// withRetrieved replaces what came from each source that was asked, so that a source which has
// gone down leaves nothing old behind.
func withRetrieved(old *pb.Evidence, retrieved *pb.Retrieved) *pb.Evidence {
	ev, fresh := evidence.Copy(old), retrieved.GetEvidence()
	for _, origin := range retrieved.GetAsked() {
		switch origin {
		case pb.Origin_ORIGIN_ACCOUNT:
			ev.Snapshot = fresh.GetSnapshot()
		case pb.Origin_ORIGIN_POLICY:
			ev.Rulebook, ev.Passages = fresh.GetRulebook(), fresh.GetPassages()
		case pb.Origin_ORIGIN_REGULATORY:
			ev.Regulations, ev.Screenings = fresh.GetRegulations(), fresh.GetScreenings()
		}
	}
	ev.Unavailable = slices.DeleteFunc(slices.Clone(old.GetUnavailable()), func(origin pb.Origin) bool {
		return slices.Contains(retrieved.GetAsked(), origin)
	})
	ev.Unavailable = append(ev.Unavailable, fresh.GetUnavailable()...)
	return ev
}

func withQuotes(old *pb.Evidence, quoted *pb.Quoted) *pb.Evidence {
	ev := withUnavailable(old, quoted.GetUnavailable()...)
	ev.At, ev.Usage, ev.Quotes, ev.Plans = quoted.GetQuotedAt(), quoted.GetUsage(), quoted.GetQuotes(), quoted.GetPlans()
	ev.Screenings = with(ev.GetScreenings(), quoted.GetScreenings()...)
	return ev
}

func withUnavailable(old *pb.Evidence, origins ...pb.Origin) *pb.Evidence {
	ev := evidence.Copy(old)
	for _, origin := range origins {
		if !slices.Contains(ev.GetUnavailable(), origin) {
			ev.Unavailable = with(ev.GetUnavailable(), origin)
		}
	}
	return ev
}

// sameFacts compares evidence apart from when it was read. Screenings are left out, as their order and
// number vary with when each party became known; what they change shows in the quotes.
func sameFacts(a, b *pb.Evidence) bool {
	timeless := func(ev *pb.Evidence) *pb.Evidence {
		ev = evidence.Copy(ev)
		ev.At, ev.Screenings = nil, nil
		if ev.GetSnapshot() != nil {
			ev.Snapshot = proto.CloneOf(ev.GetSnapshot())
			ev.Snapshot.AsOf = nil
		}
		return ev
	}
	return proto.Equal(timeless(a), timeless(b))
}
