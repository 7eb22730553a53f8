package speed

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/countersign/countersign/e2e/internal/rig"
)

// sink takes OTLP over HTTP. It decodes nothing until the load is over, as it shares the cores.
type sink struct {
	mu      sync.Mutex
	exports [][]byte
}

func (s *sink) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	export := make([]byte, max(r.ContentLength, 0))
	if _, err := io.ReadFull(r.Body, export); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.exports = append(s.exports, export)
}

// count returns the number of spans, and of traces that have spans of five services.
func (s *sink) count(t testing.TB) (spans, traces int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	servicesOf := make(map[string]map[string]bool)
	for _, export := range s.exports {
		request := new(collector.ExportTraceServiceRequest)
		check(t, proto.Unmarshal(export, request))
		for _, ofService := range request.GetResourceSpans() {
			service := ofService.GetResource().String()
			for _, ofScope := range ofService.GetScopeSpans() {
				for _, span := range ofScope.GetSpans() {
					id := string(span.GetTraceId())
					if servicesOf[id] == nil {
						servicesOf[id] = make(map[string]bool)
					}
					servicesOf[id][service] = true
					spans++
				}
			}
		}
	}
	for _, services := range servicesOf {
		if len(services) == 5 {
			traces++
		}
	}
	return spans, traces
}

func tracedThroughput(t *testing.T) figure {
	received := new(sink)
	server := httptest.NewServer(received)
	defer server.Close()
	tg := deploy(t, rig.Options{Env: []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + server.URL, "OTEL_TRACES_SAMPLER=always_on"}})
	report := tg.answerAll(flatOut())
	for _, p := range tg.processes {
		check(t, p.Terminate()) // Each exports its last spans as it stops.
	}
	spans, traces := received.count(t)
	runs := len(tg.questions) + report.Answered
	t.Logf("%.1f spans a run", float64(spans)/float64(runs))
	return figure{"throughput, every run traced", "400 runs a second",
		fmt.Sprintf("%.0f, with %d of %d traces across five services", report.Throughput, traces, runs)}
}
