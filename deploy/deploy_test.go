package deploy_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"

	"github.com/countersign/countersign/internal/app"
)

const (
	// lookupEvery is the least time between two DNS look-ups of a gRPC client.
	lookupEvery = 30 * time.Second
	// dnsCache is how long CoreDNS may keep an answer, as clusters usually set it up.
	dnsCache = 30 * time.Second
)

// settingsFiles reads every settings*.yaml below this folder, by path.
func settingsFiles(t *testing.T) map[string]app.Settings {
	t.Helper()
	files := make(map[string]app.Settings)
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(entry.Name(), "settings") {
			return err
		}
		if files[path], err = app.ReadSettings(path); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d settings files: %v", len(files), err)
	}
	return files
}

func TestSettingsAreAcceptedAndProductionIsGuarded(t *testing.T) {
	for path, settings := range settingsFiles(t) {
		if settings.InsecureNoAuth && !strings.Contains(path, "sandbox") {
			t.Errorf("%s sets insecure_no_auth", path)
		}
	}
}

// No test runs the Compose file, so it is held to the settings that it shares with the sandbox overlay.
func TestComposePublishesTheAPIAndTheConsoleOnLoopback(t *testing.T) {
	text, err := os.ReadFile("compose.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var compose struct {
		Services map[string]struct{ Ports []string }
		Configs  map[string]struct{ File string }
	}
	if err := yaml.Unmarshal(text, &compose); err != nil {
		t.Fatal(err)
	}
	settings := settingsFiles(t)[compose.Configs["settings"].File]
	for _, listen := range []string{settings.Listen, settings.HTTP.Listen} {
		if ports := compose.Services["orchestrator"].Ports; !slices.Contains(ports, "127.0.0.1"+listen+listen) {
			t.Errorf("the orchestrator listens on %q, and Compose publishes %v", listen, ports)
		}
	}
}

// A rollout loses no call only while these figures, which are in different files, fit together.
func TestAPodOutlastsItsCallersViewOfDNS(t *testing.T) {
	sleep, grace := podSeconds(t, "containers[0].lifecycle.preStop.sleep.seconds"), podSeconds(t, "terminationGracePeriodSeconds")
	if sleep <= lookupEvery+dnsCache {
		t.Errorf("a pod stops %v after it leaves DNS, before its callers must have noticed", sleep)
	}
	for path, settings := range settingsFiles(t) {
		if settings.ProbeListen == "" {
			continue // The stand-in for core banking serves no gRPC.
		}
		// gRPC adds up to a tenth to the age.
		if age := settings.MaxConnectionAge; age == 0 || age+age/10 > lookupEvery {
			t.Errorf("%s: with max_connection_age %v, callers do not look the service up every %v", path, age, lookupEvery)
		}
		if sleep+settings.StopTimeout >= grace {
			t.Errorf("%s: the pod is killed after %v, before stop_timeout has run out", path, grace)
		}
	}
}

func TestProductionFitsManagedRedisAndAnyDNS(t *testing.T) {
	files := settingsFiles(t)
	orchestrator := files["kubernetes/production/settings-orchestrator.yaml"].Orchestrator
	regulatory := files["kubernetes/production/settings-services.yaml"].Regulatory
	if orchestrator.WaitFsync || regulatory.WaitFsync || orchestrator.WaitReplicas == 0 || regulatory.WaitReplicas != orchestrator.WaitReplicas {
		t.Error("both services must wait for replicas, and neither for an fsync, which managed services refuse")
	}
	open := portsOpenToAnywhere(t)
	for _, port := range []int{53, 6378, 6379, 6380, 10000, 26379} {
		if !open[port] {
			t.Errorf("the network policies do not let port %d out to any address", port)
		}
	}
}

func portsOpenToAnywhere(t *testing.T) map[int]bool {
	t.Helper()
	manifest, err := os.ReadFile("kubernetes/production/network.yaml")
	if err != nil {
		t.Fatal(err)
	}
	open := map[int]bool{}
	for document := range strings.SplitSeq(string(manifest), "\n---\n") {
		var policy struct {
			Spec struct {
				Egress []struct {
					To    []struct{}
					Ports []struct {
						Port    int
						EndPort int `yaml:"endPort"`
					}
				}
			}
		}
		if err := yaml.Unmarshal([]byte(document), &policy); err != nil {
			t.Fatal(err)
		}
		for _, rule := range policy.Spec.Egress {
			for _, ports := range rule.Ports {
				for port := ports.Port; len(rule.To) == 0 && port <= max(ports.Port, ports.EndPort); port++ {
					open[port] = true
				}
			}
		}
	}
	return open
}

func podSeconds(t *testing.T, field string) time.Duration {
	t.Helper()
	manifest, err := os.Open("kubernetes/base/every-deployment.yaml")
	if err != nil {
		t.Fatal(err)
	}
	defer manifest.Close()
	path, err := yaml.PathString("$.spec.template.spec." + field)
	if err != nil {
		t.Fatal(err)
	}
	var seconds int
	if err := path.Read(manifest, &seconds); err != nil {
		t.Fatalf("%s: %v", field, err)
	}
	return time.Duration(seconds) * time.Second
}
