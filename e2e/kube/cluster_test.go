package kube

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/template"
	"time"
)

const (
	imageVariable = "COUNTERSIGN_KUBE_IMAGE"
	// ours selects the five services' Deployments and pods.
	ours = "app.kubernetes.io/part-of=countersign"
	// patience allows for images to be pulled.
	patience = 5 * time.Minute
)

var services = []string{"orchestrator", "account", "policy", "regulatory", "gateway"}

// site is an overlay, deployed in a namespace that lasts for one test.
type site struct {
	Namespace, ImageName, ImageTag string
	// Overlay is a path from dir, since Kustomize takes no absolute one.
	Overlay string
	// Secured says that it is the production overlay, with TLS and tokens.
	Secured bool
	// dir holds the kustomization that puts the overlay in the namespace, and the files that it names.
	dir string
}

func newSite(t *testing.T, overlay string) *site {
	t.Helper()
	image := os.Getenv(imageVariable)
	if image == "" {
		t.Skip("needs a cluster: run make kube-test or make kind-test")
	}
	colon := strings.LastIndex(image, ":")
	if colon <= strings.LastIndex(image, "/") {
		t.Fatalf("the image is %q; write it as NAME:TAG", image)
	}
	dir := must(filepath.EvalSymlinks(t.TempDir()))(t)
	return &site{
		Namespace: "countersign-test-" + suffix(), ImageName: image[:colon], ImageTag: image[colon+1:], dir: dir,
		Overlay: must(filepath.Rel(dir, must(filepath.Abs(overlay))(t)))(t),
	}
}

// deploy starts what the services need and then the services, and waits for all their replicas.
func (s *site) deploy(t *testing.T) {
	t.Helper()
	s.write(t, "kustomization.yaml", render(t, "kustomization.yaml.tmpl", s))
	s.write(t, "questions.jsonl", read(t, "testdata/questions.jsonl"))
	t.Cleanup(func() {
		if t.Failed() {
			s.describe(t)
		}
		s.kubectl(t, "delete", "namespace", s.Namespace, "--wait=false", "--ignore-not-found")
	})
	s.kubectl(t, "apply", "--kustomize", s.dir, "--selector", "app.kubernetes.io/part-of!=countersign")
	s.rolledOut(t)
	if s.Secured {
		s.kubectl(t, "wait", "job/bank", "--for=condition=Complete", "--timeout", patience.String())
	}
	s.kubectl(t, "apply", "--kustomize", s.dir)
	eventually(t, "two replicas of each service", func() error {
		for _, service := range services {
			if pods := s.pods(t, "app.kubernetes.io/name="+service); len(pods) < 2 {
				return fmt.Errorf("%s has the pods %v", service, pods)
			}
		}
		return nil
	})
	s.rolledOut(t)
}

func (s *site) rolledOut(t *testing.T) {
	t.Helper()
	for name := range strings.FieldsSeq(s.kubectl(t, "get", "deployments,statefulsets", "--output=name")) {
		s.kubectl(t, "rollout", "status", name, "--timeout", patience.String())
	}
}

// pods lists those that match, the ones that are stopping included.
func (s *site) pods(t *testing.T, selector string) []string {
	t.Helper()
	return strings.Fields(s.kubectl(t, "get", "pods", "--selector", selector, "--output=jsonpath={.items[*].metadata.name}"))
}

// get reads JSON from a Service's HTTP port, by way of the API server.
func (s *site) get(service, path string, into any) error {
	body, err := s.run("", "get", "--raw", "/api/v1/namespaces/"+s.Namespace+"/services/"+service+"/proxy"+path)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(body), into)
}

func (s *site) describe(t *testing.T) {
	for _, args := range [][]string{
		{"get", "pods", "--output=wide"},
		{"get", "events", "--field-selector=type=Warning"},
		{"logs", "--selector", ours, "--prefix", "--tail=5", "--ignore-errors"},
	} {
		out, err := s.run("", args...)
		t.Logf("kubectl %s: %v\n%s", args[0], err, out)
	}
}

func (s *site) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return must(s.run("", args...))(t)
}

// run does not take the test's context, which has ended by the time that the namespace is deleted.
func (s *site) run(input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience+time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "kubectl", append([]string{"--namespace", s.Namespace}, args...)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), err, &stderr)
	}
	return string(out), err
}

func (s *site) write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	return string(must(os.ReadFile(path))(t))
}

func render(t *testing.T, name string, data any) string {
	t.Helper()
	var out strings.Builder
	if err := must(template.ParseFiles("testdata/"+name))(t).Execute(&out, data); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func eventually(t *testing.T, what string, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("waiting for %s: %v", what, err)
		}
		time.Sleep(2 * time.Second)
	}
}

func suffix() string { return strings.ToLower(rand.Text()[:6]) }

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
