// Package learnertest keeps the models that the program embeds in step with their examples.
package learnertest

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"flag"
	"hash/crc32"
	"os"
	"testing"

	"github.com/countersign/countersign/internal/english/lex/learner"
)

var learn = flag.Bool("learn", false, "learn the embedded models anew")

// Current fails unless the models in a file were learned from just these examples. With -learn, it writes them first.
func Current(t *testing.T, file string, examples map[string][]learner.Example) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	digest := func(name string) uint32 {
		sum := crc32.NewIEEE()
		for _, e := range examples[name] {
			must(binary.Write(sum, binary.LittleEndian, append([]learner.Feature{{Hash: learner.Hash(0, e.Label)}}, e.Features...)))
		}
		return sum.Sum32()
	}
	if *learn {
		models := map[string]*learner.Model{}
		for name := range examples {
			models[name] = new(learner.Model).Learn(examples[name])
			models[name].Digest = digest(name)
		}
		var encoded bytes.Buffer
		must(gob.NewEncoder(&encoded).Encode(models))
		must(os.WriteFile(file, encoded.Bytes(), 0o600))
	}
	stored, err := os.ReadFile(file)
	must(err)
	models := learner.Decode(stored)
	for name := range examples {
		if models[name] == nil || models[name].Digest != digest(name) {
			t.Errorf("the learned model %q is stale, since an example or a word list has changed: run `make learn`", name)
		}
	}
}
