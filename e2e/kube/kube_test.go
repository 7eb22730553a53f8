package kube

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

const auditDir = "/var/lib/countersign/audit"

func TestSandbox(t *testing.T) {
	s := newSite(t, "../../deploy/kubernetes/sandbox")
	s.deploy(t)
	s.exercise(t)
	t.Run("staff work in the console", s.worksInTheConsole)
}

// exercise is what every overlay must do.
func (s *site) exercise(t *testing.T) {
	var answer, handOff *pb.AskResponse
	if !t.Run("an answer", func(t *testing.T) { answer = s.firstAnswer(t) }) {
		t.FailNow()
	}
	t.Run("a repaired run", s.repairsADraft)
	t.Run("a ticket", func(t *testing.T) {
		if handOff = must(s.ask(t, "I want to talk to a person."))(t); handOff.GetTicketId() == "" {
			t.Errorf("got %v", handOff)
		}
	})
	t.Run("calls reach every pod", s.spreadsCalls)
	t.Run("Prometheus has every pod and the rules", s.isMonitored)
	t.Run("a rolling restart under load", s.restartsUnderLoad)
	t.Run("the ticket and the audit record outlast the pods", func(t *testing.T) {
		if ticket := must(s.start(t, "tickets show", handOff.GetTicketId()).result(t))(t); !strings.Contains(string(ticket), handOff.GetRunId()) {
			t.Errorf("the ticket does not name its run: %s", ticket)
		}
		for _, pod := range s.pods(t, "app.kubernetes.io/name=orchestrator") {
			s.kubectl(t, "exec", pod, "--", "countersign", "audit", "find", auditDir, "--run", answer.GetRunId())
		}
		t.Log(s.kubectl(t, "exec", "deployment/orchestrator", "--", "countersign", "audit", "verify", auditDir))
	})
}

// firstAnswer allows for an orchestrator that started before the others, and has yet to look them up again.
func (s *site) firstAnswer(t *testing.T) (answer *pb.AskResponse) {
	eventually(t, "a verified answer", func() (err error) {
		if answer, err = s.ask(t, "What is the fee for an international wire?"); err == nil && answer.GetQuality() != pb.Quality_QUALITY_VERIFIED {
			err = fmt.Errorf("got %v", answer)
		}
		return err
	})
	if !strings.Contains(answer.GetAnswer(), "$35") {
		t.Errorf("got %q", answer.GetAnswer())
	}
	return answer
}

func (s *site) repairsADraft(t *testing.T) {
	got := must(s.ask(t, "--draft", "The fee for an international wire is $12.", "What is the fee for an international wire?"))(t)
	if got.GetQuality() != pb.Quality_QUALITY_REPAIRED || strings.Contains(got.GetAnswer(), "$12") || !strings.Contains(got.GetAnswer(), "$35") {
		t.Errorf("got %v", got)
	}
}

// spreadsCalls has one client, and wants each pod to serve at least half of an even share.
// It waits, since a caller finds a pod that started after it did only at its next look-up.
func (s *site) spreadsCalls(t *testing.T) {
	pods := make(map[string][]string)
	for _, service := range services {
		pods[service] = s.pods(t, "app.kubernetes.io/name="+service)
	}
	defer s.startLoad(t).endLoad(t)
	var calls map[string]int
	eventually(t, "an even spread", func() (err error) {
		if calls, err = s.callsByPod(); err != nil {
			return err
		}
		for service, replicas := range pods {
			total := 0
			for _, pod := range replicas {
				total += calls[pod]
			}
			if slices.ContainsFunc(replicas, func(pod string) bool { return calls[pod] <= total/len(replicas)/2 }) {
				return fmt.Errorf("the pods of %s are %v, and the calls went to %v", service, replicas, calls)
			}
		}
		return nil
	})
	t.Log(calls)
}

type tag struct {
	Key   string
	Value any
}

// callsByPod counts the calls that each pod served in some of Jaeger's traces.
func (s *site) callsByPod() (map[string]int, error) {
	const sample = 40
	var traces struct {
		Data []struct {
			Spans []struct {
				ProcessID string
				Tags      []tag
			}
			Processes map[string]struct{ Tags []tag }
		}
	}
	if err := s.get("jaeger:16686", fmt.Sprint("/api/traces?service=gateway&limit=", sample), &traces); err != nil {
		return nil, err
	}
	if len(traces.Data) < sample {
		return nil, fmt.Errorf("only %d traces have arrived", len(traces.Data))
	}
	calls := make(map[string]int)
	for _, trace := range traces.Data {
		for _, span := range trace.Spans {
			if tagValue(span.Tags, "span.kind") == "server" {
				calls[tagValue(trace.Processes[span.ProcessID].Tags, "k8s.pod.name")]++
			}
		}
	}
	return calls, nil
}

func tagValue(tags []tag, key string) string {
	if at := slices.IndexFunc(tags, func(t tag) bool { return t.Key == key }); at >= 0 {
		return fmt.Sprint(tags[at].Value)
	}
	return ""
}

func (s *site) isMonitored(t *testing.T) {
	pods := s.pods(t, ours)
	eventually(t, "every pod to be scraped", func() error {
		var up struct{ Data struct{ Result []struct{} } }
		if err := s.get("prometheus:9090", "/api/v1/query?query=up%3D%3D1", &up); err != nil {
			return err
		}
		if len(up.Data.Result) != len(pods) {
			return fmt.Errorf("%d of %d are up", len(up.Data.Result), len(pods))
		}
		return nil
	})
	var rules struct{ Data struct{ Groups []struct{} } }
	if err := s.get("prometheus:9090", "/api/v1/rules", &rules); err != nil || len(rules.Data.Groups) == 0 {
		t.Errorf("no rules are loaded: %v", err)
	}
}

// restartsUnderLoad replaces the pods of every Deployment at once, and keeps the load on until the last old one has gone.
func (s *site) restartsUnderLoad(t *testing.T) {
	old := s.pods(t, "pod-template-hash")
	defer s.startLoad(t).endLoad(t)
	s.kubectl(t, "rollout", "restart", "deployments")
	s.rolledOut(t)
	eventually(t, "the old pods to go", func() error {
		if left := slices.DeleteFunc(s.pods(t, "pod-template-hash"), func(pod string) bool { return !slices.Contains(old, pod) }); len(left) > 0 {
			return fmt.Errorf("%v are left", left)
		}
		return nil
	})
	t.Logf("%d pods were replaced", len(old))
}
