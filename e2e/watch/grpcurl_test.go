package watch

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/countersign/countersign/internal/app"
	"github.com/countersign/countersign/internal/app/apptest"
)

const documentedAddr = "127.0.0.1:50051"

var (
	// grpcurlLine matches a command with the lines that continue it, and the comment after it that shows part of its output.
	grpcurlLine = regexp.MustCompile(`(?m)^(?:\$ )?(grpcurl (?:.*\\\n)*.*)\n(?:# prints (.*))?`)
	printedID   = regexp.MustCompile(`"(?:run_id|runId)": "([^"]+)"`)
)

func TestGrpcurlLinesOfTheDocsRun(t *testing.T) {
	if _, err := exec.LookPath("grpcurl"); err != nil {
		t.Skip("grpcurl is not on PATH")
	}
	for _, page := range []string{"README.md", "docs/runbook.md"} {
		t.Run(page, func(t *testing.T) {
			lines := grpcurlLine.FindAllStringSubmatch(readFile(t, root+page), -1)
			if len(lines) == 0 {
				t.Fatal("no line starts with grpcurl")
			}
			addr, runID := apptest.Start(t, app.SandboxOptions{}).Addr(), ""
			for _, line := range lines {
				command, prints := line[1], line[2]
				if !strings.Contains(command, documentedAddr) {
					t.Fatalf("%s\ndoes not name %s, so it cannot be pointed at the test's sandbox", command, documentedAddr)
				}
				command = strings.NewReplacer(documentedAddr, addr, "RUN_ID", runID).Replace(command)
				output, err := exec.CommandContext(t.Context(), "sh", "-c", command).CombinedOutput()
				if err != nil || len(output) == 0 || !strings.Contains(string(output), prints) {
					t.Errorf("%s\nshould print %s, and gave %v:\n%s", command, prints, err, output)
				}
				if id := printedID.FindSubmatch(output); id != nil {
					runID = string(id[1])
				}
			}
		})
	}
}
