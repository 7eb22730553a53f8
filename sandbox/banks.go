// Package sandbox holds the example banks, as the files that a real bank would fill in.
package sandbox

import (
	"embed"
	"fmt"
	"io/fs"
)

//go:embed novabank
var novaBank embed.FS

//go:embed larkspur
var larkspur embed.FS

// NovaBank returns the files of the default sandbox bank.
func NovaBank() fs.FS { return folder(novaBank, "novabank") }

// Larkspur returns the files of a second bank, which uses the kinds of rule that NovaBank does not.
func Larkspur() fs.FS { return folder(larkspur, "larkspur") }

// Bank returns an example bank by name. The empty name is the default.
func Bank(name string) (fs.FS, error) {
	switch name {
	case "", "novabank":
		return NovaBank(), nil
	case "larkspur":
		return Larkspur(), nil
	}
	return nil, fmt.Errorf("there is no example bank %q; there are novabank and larkspur", name)
}

func folder(files embed.FS, name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // Only an invalid name fails, and both names are constants.
	}
	return sub
}
