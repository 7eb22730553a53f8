package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/countersign/countersign/internal/bankfile"
	"github.com/countersign/countersign/internal/rulebook"
	"github.com/countersign/countersign/orchestrator"
	"github.com/countersign/countersign/sandbox"
	"github.com/countersign/countersign/sandbox/corebank"
	"github.com/countersign/countersign/services/account"
	"github.com/countersign/countersign/services/policy"
	"github.com/countersign/countersign/services/regulatory"
)

// builtIn marks the name of an example bank, where a folder is expected.
const builtIn = "builtin:"

// OpenBank returns the files of a folder, or of an example bank named as builtin:NAME. The default is the sandbox's.
func OpenBank(dir string) (fs.FS, error) {
	if name, ok := strings.CutPrefix(dir, builtIn); ok || dir == "" {
		return sandbox.Bank(name)
	}
	info, err := os.Stat(dir)
	if err != nil {
		return nil, fmt.Errorf("the bank's folder: %w", err)
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("the bank's folder: %s is a file", dir)
	}
	return os.DirFS(dir), nil
}

// CheckBank validates every file of a bank and runs its policy tests. It returns a line for each
// part that is sound, and every mistake of the others.
func CheckBank(bank fs.FS, at time.Time) (sound []string, err error) {
	now := clockFrom(at)
	note := func(summary string, partErr error) {
		if partErr == nil {
			sound = append(sound, summary)
		}
		err = errors.Join(err, partErr)
	}
	if core, coreErr := corebank.New(bank, now, ""); coreErr == nil {
		note(fmt.Sprintf("customers: %d", len(core.CustomerIDs())), checkCustomers(bank, core, now()))
		note(policy.Check(bank, core.Snapshot, now))
	} else {
		// The policy's tests need the customers, but its own mistakes can still be told.
		_, policyErr := policy.New(bank, now)
		err = errors.Join(coreErr, policyErr)
	}
	note(regulatory.Check(regulatory.Config{}, bank, now))
	note("questions and answers: sound", orchestrator.CheckWording(bank))
	return sound, err
}

// checkCustomers reports tiers, rails and limits that the customers have and the policy lacks.
// A policy that does not load is left for its own check to report.
func checkCustomers(bank fs.FS, core *corebank.Server, now time.Time) error {
	versions, problems := rulebook.Load(bank)
	if len(problems) > 0 {
		return nil
	}
	book, err := versions.At(now)
	if err != nil {
		return nil //nolint:nilerr // The policy's own check reports it.
	}
	var errs []error
	for _, id := range core.CustomerIDs() {
		snapshot, err := core.Snapshot(id, now)
		if err == nil {
			err = account.Config{HistoryDays: sandboxHistoryDays}.Fits(book, snapshot)
		}
		if err != nil {
			errs = append(errs, bankfile.Problem{File: "customers.yaml", Cause: id + ": " + err.Error()})
		}
	}
	return errors.Join(errs...)
}
