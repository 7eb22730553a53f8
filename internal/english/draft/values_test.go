package draft

import (
	"strings"
	"testing"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

func TestADraftOfFiguresListsFewValuesAndLeavesNoneOut(t *testing.T) {
	for _, text := range []string{strings.Repeat("7 ", 4000), strings.Repeat("It is $7.\n", 1600)} {
		reading := Read(&pb.Draft{Sentences: []*pb.Sentence{{Text: text}}}, nil, nil)

		listed, rest := 0, []byte(text)
		for _, sentence := range reading.GetSentences() {
			if sentence.GetCovered() && sentence.GetSpan().GetStart() > maxClaimed {
				t.Fatalf("%v is taken as settled", sentence.GetSpan())
			}
			for _, value := range sentence.GetValues() {
				listed++
				clear(rest[value.GetSpan().GetStart():value.GetSpan().GetEnd()])
			}
		}
		if at := strings.IndexByte(string(rest), '7'); at >= 0 || listed > 2*maxValues {
			t.Errorf("%d values are listed, and the first figure outside them is at %d", listed, at)
		}
	}
}
