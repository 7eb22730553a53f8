package insight

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/graph"
	"github.com/countersign/countersign/orchestrator/internal/store"
)

// The counters of an hour. Those of dispositions, findings and ratings have the enum values' names.
const (
	questions           = "questions"
	cycles              = "cycles"
	passedAtOnce        = "passed_at_once"
	repaired            = "repaired"
	microseconds        = "microseconds"
	shadowDrafts        = "shadow_drafts"
	shadowStopped       = "shadow_stopped"
	shadowNeedingTicket = "shadow_needing_ticket"
	shadowFinding       = "shadow:"
)

func countsOf(run graph.State, took time.Duration) map[string]int64 {
	if run.Started.GetShadow() {
		return shadowCountsOf(run)
	}
	// A message that went to a specialist was no question for the loop, and would count as its failure.
	if run.Started.GetVerify() || run.Outcome().GetEnding() == pb.Ending_ENDING_RELAYED {
		return nil
	}
	counts := map[string]int64{
		questions: 1, cycles: int64(len(run.Cycles)), microseconds: took.Microseconds(), run.Outcome().GetDisposition().String(): 1,
	}
	if passed := run.Outcome().GetEnding() == pb.Ending_ENDING_PASSED; passed && len(run.Cycles) == 1 {
		counts[passedAtOnce] = 1
	} else if passed {
		counts[repaired] = 1
	}
	for _, kind := range findingsOf(run) {
		counts[kind.String()] = 1
	}
	return counts
}

func shadowCountsOf(run graph.State) map[string]int64 {
	counts := map[string]int64{shadowDrafts: 1}
	if run.Verdict() != pb.Verdict_VERDICT_PASS {
		counts[shadowStopped] = 1
	}
	if len(run.Understood.GetNeeds()) > 0 {
		counts[shadowNeedingTicket] = 1
	}
	for _, kind := range findingsOf(run) {
		counts[shadowFinding+kind.String()] = 1
	}
	return counts
}

// Report gives the figures and the unanswered questions of the last days.
func (r *Recorder) Report(ctx context.Context, days int) (*pb.GetInsightsResponse, error) {
	r.Flush(ctx)
	last := store.HourOf(r.now())
	first := last + 1 - store.Hour(24*days)
	hours, err := r.store.Counters(ctx, first, last)
	if err != nil {
		return nil, err
	}
	wordings, err := r.store.Unanswered(ctx, first, last, wordingsGrouped)
	if err != nil {
		return nil, err
	}

	report, total := &pb.GetInsightsResponse{Unanswered: group(wordings)}, map[string]int64{}
	for i, counts := range hours {
		report.Hours = append(report.Hours, figuresOf(first+store.Hour(i), counts))
		for name, n := range counts {
			total[name] += n
		}
	}
	report.Total = figuresOf(first, total)
	return report, nil
}

func figuresOf(since store.Hour, counts map[string]int64) *pb.Figures {
	figures := &pb.Figures{
		Since:     timestamppb.New(since.Start()),
		Questions: counts[questions], Cycles: counts[cycles], PassedAtOnce: counts[passedAtOnce], Repaired: counts[repaired],
		Time:    durationpb.New(time.Duration(counts[microseconds]) * time.Microsecond),
		Helpful: max(counts[pb.Rating_RATING_HELPFUL.String()], 0), Unhelpful: max(counts[pb.Rating_RATING_UNHELPFUL.String()], 0),
		ShadowDrafts: counts[shadowDrafts], ShadowStopped: counts[shadowStopped], ShadowNeedingTicket: counts[shadowNeedingTicket],
		Findings: findingCounts(counts, ""), ShadowFindings: findingCounts(counts, shadowFinding),
	}
	for number := range pb.Disposition(len(pb.Disposition_name)) {
		if n := counts[number.String()]; n > 0 {
			figures.Dispositions = append(figures.Dispositions, &pb.DispositionCount{Disposition: number, Count: n})
		}
	}
	return figures
}

func findingCounts(counts map[string]int64, prefix string) (found []*pb.FindingCount) {
	for name, n := range counts {
		if kind, ok := strings.CutPrefix(name, prefix); ok && pb.FindingKind_value[kind] != 0 {
			found = append(found, &pb.FindingCount{Kind: pb.FindingKind(pb.FindingKind_value[kind]), Count: n})
		}
	}
	slices.SortFunc(found, func(a, b *pb.FindingCount) int {
		return cmp.Or(cmp.Compare(b.GetCount(), a.GetCount()), cmp.Compare(a.GetKind(), b.GetKind()))
	})
	return found
}
