package lists_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/countersign/countersign/internal/platform/lists"
)

func TestFindHashAgreesWithABinarySearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	even := make([]uint32, 5000)
	for i := range even {
		even[i] = random.Uint32()
	}
	slices.Sort(even)
	for _, sorted := range [][]uint32{nil, {7}, {0, 1, 2, 3, math.MaxUint32}, slices.Compact(even)} {
		for _, near := range append([]uint32{0, 7}, sorted...) {
			for _, hash := range []uint32{near - 1, near, near + 1} {
				want, isThere := slices.BinarySearch(sorted, hash)
				if at, found := lists.FindHash(sorted, hash); found != isThere || found && at != want {
					t.Fatalf("%d among %d: got %d, %v; want %d, %v", hash, len(sorted), at, found, want, isThere)
				}
			}
		}
	}
}
