// Package cases holds model-labelled drafts and questions about NovaBank.
package cases

import (
	"embed"
	"io/fs"
	"time"
)

//go:embed questions-*.jsonl
var questions embed.FS

// Questions returns the files of questions, one JSON object a line.
func Questions() fs.FS { return questions }

// LabelledAt returns the moment for which the labels hold.
func LabelledAt() time.Time { return time.Date(2026, time.December, 15, 16, 0, 0, 0, time.UTC) }
