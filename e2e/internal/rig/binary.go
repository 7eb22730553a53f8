package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var binary struct {
	sync.Mutex
	path string
}

// Binary returns the program that COUNTERSIGN_BINARY names, or else builds it once from the work tree.
func Binary(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("COUNTERSIGN_BINARY"); path != "" {
		return path
	}
	binary.Lock()
	defer binary.Unlock()
	if binary.path != "" {
		return binary.path
	}
	// Each test package has its own copy, as packages are tested side by side.
	root := projectRoot(t)
	path := filepath.Join(root, ".cache", "e2e", filepath.Base(os.Args[0]), "countersign")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/countersign")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("build countersign: %v\n%s", err, output)
	}
	binary.path = path
	return path
}

func projectRoot(t testing.TB) string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.work")); missing == nil {
			return dir
		}
	}
	t.Fatalf("no go.work above the working directory: %v", err)
	return ""
}
