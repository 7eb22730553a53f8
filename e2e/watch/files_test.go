package watch

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/goccy/go-yaml"
)

const (
	root      = "../../"
	rulesFile = root + "deploy/monitoring/rules.yaml"
)

type rule struct{ Record, Alert, Expr string }

func readRules(t *testing.T) (rules []rule) {
	var file struct{ Groups []struct{ Rules []rule } }
	check(t, yaml.Unmarshal([]byte(readFile(t, rulesFile)), &file))
	for _, group := range file.Groups {
		rules = append(rules, group.Rules...)
	}
	if len(rules) == 0 {
		t.Fatal("no rules")
	}
	return rules
}

type panelQuery struct{ Expr, LegendFormat string }

func readDashboard(t *testing.T) (queries []panelQuery) {
	var dashboard struct {
		Panels []struct{ Targets []panelQuery }
	}
	check(t, json.Unmarshal([]byte(readFile(t, root+"deploy/monitoring/dashboard.json")), &dashboard))
	for _, panel := range dashboard.Panels {
		queries = append(queries, panel.Targets...)
	}
	if len(queries) == 0 {
		t.Fatal("no queries")
	}
	return queries
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func get(t *testing.T, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func getJSON[T any](t *testing.T, url string) (value T, err error) {
	body, err := get(t, url)
	if err == nil {
		err = json.Unmarshal(body, &value)
	}
	return value, err
}
