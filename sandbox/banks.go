// Package sandbox holds the example banks, as the files that a real bank would fill in.
package sandbox

import (
	"embed"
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

func folder(files embed.FS, name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // Only an invalid name fails, and both names are constants.
	}
	return sub
}
