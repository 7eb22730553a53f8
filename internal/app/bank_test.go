package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/banktest"
	"github.com/countersign/countersign/sandbox"
)

func TestCheckBankReportsEveryPartAtOnce(t *testing.T) {
	for _, name := range []string{"builtin:novabank", "builtin:larkspur"} {
		bank, err := app.OpenBank(name)
		if err != nil {
			t.Fatal(err)
		}
		if sound, err := app.CheckBank(bank, banktest.Now); err != nil || len(sound) != 4 {
			t.Errorf("%s: %q, %v", name, sound, err)
		}
	}

	dir := t.TempDir()
	if err := os.CopyFS(dir, sandbox.NovaBank()); err != nil {
		t.Fatal(err)
	}
	for name, edit := range map[string]func(string) string{
		"customers.yaml":   func(text string) string { return strings.Replace(text, "tier: premium", "tier: gold", 1) },
		"regulations.yaml": func(text string) string { return text + "\nsurprise: true\n" },
		"answers.yaml":     func(string) string { return "no_such_template: Hello.\n" },
	} {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(edit(string(text))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, err := app.CheckBank(os.DirFS(dir), banktest.Now)
	for _, want := range []string{"customers.yaml: cust-55017", "gold", "regulations.yaml:", "surprise", "answers.yaml:1"} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q is not in: %v", want, err)
		}
	}
}
