package watch

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"github.com/countersign/countersign/e2e/internal/rig"
)

var (
	grouping = regexp.MustCompile(`\b(?:by|on) \(([^)]*)\)`)
	// selector matches a name with its matchers, or a function's name with its bracket.
	selector = regexp.MustCompile(`\b([a-zA-Z_][\w:]*)(?:\{([^}]*)\}|(\())?`)
	matcher  = regexp.MustCompile(`(\w+)(?:=~|!~|!=|=)"([^"]*)"`)
	// notOurs are PromQL's own words, and the series that Prometheus adds.
	notOurs = []string{"sum", "max", "and", "or", "unless", "offset", "up"}
)

// exposed is every series that a process serves.
type exposed model.Vector

func scrape(t *testing.T, addr string) (series exposed) {
	body, err := get(t, "http://"+addr+"/metrics")
	check(t, err)
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(body))
	check(t, err)
	for _, family := range families {
		samples, err := expfmt.ExtractSamples(&expfmt.DecodeOptions{}, family)
		check(t, err)
		series = append(series, samples...)
	}
	return series
}

// has reports whether a metric has a label, with that value unless it is empty.
func (e exposed) has(metric, label, value string) bool {
	return slices.ContainsFunc(e, func(s *model.Sample) bool {
		found, ok := s.Metric[model.LabelName(label)]
		return string(s.Metric[model.MetricNameLabel]) == metric && ok && (value == "" || value == string(found))
	})
}

// lacks lists the metrics, labels and label values that an expression names, and that are neither exposed nor recorded.
func (e exposed) lacks(expr string, recorded []string) (missing []string) {
	need := func(metric, label, value string) {
		if !e.has(metric, label, value) {
			missing = append(missing, fmt.Sprintf("%s{%s=%q}", metric, label, value))
		}
	}
	for _, found := range selector.FindAllStringSubmatch(grouping.ReplaceAllString(expr, " "), -1) {
		metric, matchers, isCall := found[1], found[2], found[3] != ""
		if isCall || slices.Contains(notOurs, metric) || slices.Contains(recorded, metric) {
			continue
		}
		need(metric, model.MetricNameLabel, "")
		for _, m := range matcher.FindAllStringSubmatch(matchers, -1) {
			for value := range strings.SplitSeq(m[2], "|") {
				need(metric, m[1], value)
			}
		}
		for _, labels := range grouping.FindAllStringSubmatch(expr, -1) {
			for label := range strings.FieldsSeq(strings.ReplaceAll(labels[1], ",", " ")) {
				need(metric, label, "")
			}
		}
	}
	return missing
}

// awaitGauges waits for the background loops, which register their gauges after the sandbox has started to serve.
func awaitGauges(t *testing.T, addr string) {
	rig.Await(t, "the gauges", func() error {
		const gauges = `countersign_tickets_open or countersign_audit_backlog or countersign_source_failing{source="policy|sanctions"}`
		if missing := scrape(t, addr).lacks(gauges, nil); len(missing) > 0 {
			return fmt.Errorf("no %v", missing)
		}
		return nil
	})
}

func TestRulesAndDashboardNameOnlyWhatIsExposed(t *testing.T) {
	s := newStage(t)
	s.play(t)
	s.verify(t)
	awaitGauges(t, s.MetricsAddr())
	series := scrape(t, s.MetricsAddr())

	var recorded, exprs []string
	for _, r := range readRules(t) {
		recorded, exprs = append(recorded, r.Record), append(exprs, r.Expr)
	}
	for _, query := range readDashboard(t) {
		exprs = append(exprs, query.Expr)
	}
	for _, expr := range exprs {
		if missing := series.lacks(expr, recorded); len(missing) > 0 {
			t.Errorf("%s\nneeds %v", expr, missing)
		}
	}

	for _, mistaken := range []string{
		`rate(countersign_run_total[5m])`, `countersign:runs:rate1m`, `countersign_runs_total{end="cap"}`,
		`countersign_runs_total{ending=~"cap|stalled"}`, `sum by (kind) (countersign_runs_total)`,
	} {
		if len(series.lacks(mistaken, recorded)) == 0 {
			t.Errorf("the mistake in %s goes unseen", mistaken)
		}
	}

	manual := readFile(t, root+"docs/monitoring.md")
	for _, sample := range series {
		name := regexp.MustCompile(`_(bucket|sum|count)$`).ReplaceAllString(string(sample.Metric[model.MetricNameLabel]), "")
		if strings.HasPrefix(name, "countersign_") && !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("docs/monitoring.md does not list %s", name)
			manual += "`" + name + "`"
		}
	}
}

func TestCountersOfTheLoopExistBeforeAnyRun(t *testing.T) {
	const counters = `countersign_runs_total{ending=~"passed|cap|stuck|outage|deadline", repaired="true", loop="true"}
		or countersign_cycles_total or countersign_memory_recalls_total{hit="true"}
		or countersign_failed_checks_total{dimension="freshness"} or countersign_missing_evidence_total{part="account"}`
	s := newStage(t)
	before := scrape(t, s.MetricsAddr())
	if missing := before.lacks(counters, nil); len(missing) > 0 {
		t.Errorf("absent at the start: %v", missing)
	}
	s.play(t)
	for _, sample := range scrape(t, s.MetricsAddr()) {
		known := slices.ContainsFunc(before, func(b *model.Sample) bool { return b.Metric.Equal(sample.Metric) })
		if !known && sample.Metric[model.MetricNameLabel] == "countersign_runs_total" {
			t.Errorf("%v was born above zero", sample.Metric)
		}
	}
}

func TestEveryAlertHasATestAndARunbookSection(t *testing.T) {
	tests, runbook := readFile(t, root+"deploy/monitoring/rules_test.yaml"), readFile(t, root+"docs/runbook.md")
	for _, r := range readRules(t) {
		if r.Alert == "" {
			continue
		}
		if !strings.Contains(tests, `alertname="`+r.Alert+`"`) {
			t.Errorf("rules_test.yaml never sees %s fire", r.Alert)
		}
		if !strings.Contains(runbook, "\n### "+r.Alert+"\n") {
			t.Errorf("docs/runbook.md has no section on %s", r.Alert)
		}
	}
}
