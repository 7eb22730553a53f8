package policy

import (
	"fmt"
	"io/fs"
	"time"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/services/policy/internal/policytest"
)

// Check validates a bank's policy folder and runs its policy tests, which take their customers from snapshots.
// The error lists every mistake and every failed test, each with its file and line.
func Check(bank fs.FS, snapshots func(customerID string, at time.Time) (*pb.Snapshot, error), now func() time.Time) (summary string, err error) {
	library, problems := readLibrary(bank)
	suite, more := policytest.Load(bank)
	if err := append(problems, more...).Err(); err != nil {
		return "", err
	}
	book, err := library.versions.At(now())
	if err != nil {
		return "", err
	}
	if err := suite.Run(library.versions, snapshots).Err(); err != nil {
		return "", err
	}
	summary = fmt.Sprintf("%s, version %s: %d rails, %d tiers, %d sections; %d policy tests pass",
		book.GetBank(), book.GetVersion(), len(book.GetRails()), len(book.GetTiers()), len(book.GetPassages()), suite.Len())
	for _, version := range library.versions {
		if version.From.After(now()) {
			summary += fmt.Sprintf("; version %s takes effect on %s", version.Book.GetVersion(), version.Book.GetEffectiveOn())
		}
	}
	return summary, nil
}
