package main

import (
	"strings"
	"testing"

	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
)

func TestAsk(t *testing.T) {
	var out strings.Builder
	if err := ask(t.Context(), apptest.Start(t, app.SandboxOptions{}).Addr(), &out); err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(out.String(), "DECISION_ALLOWED, QUALITY_VERIFIED\n") {
		t.Errorf("printed %q", out.String())
	}
}
