package runner

import (
	"context"
	"errors"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/orchestrator/internal/graph"
	"github.com/countersign/countersign/orchestrator/internal/memory"
)

// secondsBuckets has edges at the targets for a repair (0.5 s) and for a run (5 s).
var secondsBuckets = metric.WithExplicitBucketBoundaries(.002, .005, .01, .025, .05, .1, .25, .5, 1, 2, 3, 4, 5, 7.5, 10, 20, 40)

// Metrics are the instruments from which the loop's health is computed. docs/monitoring.md gives the formulas.
type Metrics struct {
	runs, cycles, findings, repairs, recalls, verifications metric.Int64Counter
	runTime, repairTime                                     metric.Float64Histogram
}

// NewMetrics creates the instruments.
func NewMetrics(meter metric.Meter) (*Metrics, error) {
	var errs []error
	counter := func(name, description string) metric.Int64Counter {
		instrument, err := meter.Int64Counter(name, metric.WithDescription(description))
		errs = append(errs, err)
		return instrument
	}
	timer := func(name, description string) metric.Float64Histogram {
		instrument, err := meter.Float64Histogram(name, metric.WithDescription(description), metric.WithUnit("s"), secondsBuckets)
		errs = append(errs, err)
		return instrument
	}
	metrics := &Metrics{
		runs:          counter("countersign.runs", "Questions answered, by quality, ending, and whether a repair or a loop occurred."),
		cycles:        counter("countersign.cycles", "Evaluations made to answer questions."),
		findings:      counter("countersign.findings", "Faults found in drafts of answers, by dimension and kind."),
		repairs:       counter("countersign.repairs", "Repairs made, by action."),
		recalls:       counter("countersign.memory.recalls", "Look-ups in evaluation memory, by whether it had a lesson."),
		verifications: counter("countersign.verifications", "Drafts checked by Verify, by verdict."),
		runTime:       timer("countersign.run.duration", "Time from a question's arrival to its recorded answer."),
		repairTime:    timer("countersign.repair.duration", "Time from a diagnosis to the start of the next draft."),
	}
	return metrics, errors.Join(errs...)
}

func (m *Metrics) finished(ctx context.Context, state graph.State, took time.Duration) {
	outcome := state.Outcome()
	switch {
	case outcome.GetEnding() == pb.Ending_ENDING_REFUSED:
		return
	case state.Started.GetVerify():
		m.verifications.Add(ctx, 1, metric.WithAttributes(attribute.String("verdict", word(state.Verdict()))))
		return
	}
	m.runs.Add(ctx, 1, metric.WithAttributes(
		attribute.String("quality", word(outcome.GetQuality())),
		attribute.String("ending", word(outcome.GetEnding())),
		attribute.Bool("repaired", len(state.Cycles) > 1),
		attribute.Bool("loop", outcome.GetLoopDetected())))
	m.cycles.Add(ctx, int64(len(state.Cycles)))
	m.runTime.Record(ctx, took.Seconds())
	m.recalls.Add(ctx, 1, metric.WithAttributes(attribute.Bool("hit", memory.Hit(state.Understood.GetLessons()))))
	for _, cycle := range state.Cycles {
		for _, finding := range cycle.GetFindings() {
			m.findings.Add(ctx, 1, metric.WithAttributes(
				attribute.String("dimension", word(finding.GetDimension())), attribute.String("kind", word(finding.GetKind()))))
		}
		for _, repair := range cycle.GetRepairs() {
			m.repairs.Add(ctx, 1, metric.WithAttributes(attribute.String("action", word(repair))))
		}
	}
}
