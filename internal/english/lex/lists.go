package lex

import (
	"io/fs"
	"iter"
	"strings"

	"github.com/countersign/countersign/internal/platform/lists"
)

// Lines returns the lines of an embedded file, without blank ones and comments.
func Lines(files fs.FS, name string) []string {
	file, err := fs.ReadFile(files, name)
	if err != nil {
		panic(err) // The files are embedded and their names are constants.
	}
	return lists.Where(strings.Split(string(file), "\n"), func(line string) bool { return line != "" && line[0] != '#' })
}

// Lists yields the label and the items of each "label: a, b" line of an embedded file.
func Lists(files fs.FS, name string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for _, line := range Lines(files, name) {
			label, items, ok := strings.Cut(strings.TrimSpace(line), ": ")
			if ok && !yield(label, strings.Split(items, ", ")) {
				return
			}
		}
	}
}
