// Package prompt builds what each role asks of a model, and reads what comes back.
//
// The instructions are the files in files/, named ROLE.VERSION.txt. They come first and never vary.
// All else follows as data between tags, masked, and with no character that could close a tag.
package prompt

import (
	"embed"
	"encoding/json"
	"strings"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/bank/facts"
	"github.com/countersign/countersign/services/gateway/internal/provider"
)

//go:embed files
var files embed.FS

// versions names each role's file. Runs record the version, so change it with the file.
var versions = map[pb.ModelRole]string{
	pb.ModelRole_MODEL_ROLE_UNDERSTAND: "understand.v2",
	pb.ModelRole_MODEL_ROLE_GRADE:      "grade.v2",
	pb.ModelRole_MODEL_ROLE_REWRITE:    "rewrite.v1",
	pb.ModelRole_MODEL_ROLE_WRITE:      "write.v2",
	pb.ModelRole_MODEL_ROLE_REVISE:     "revise.v2",
	pb.ModelRole_MODEL_ROLE_JUDGE:      "judge.v2",
}

// Prompt is a request whose reply reads as a T.
type Prompt[T any] struct {
	Role          pb.ModelRole
	Name, Version string
	System, User  string
	Schema        provider.Schema
	// Read reports whether the reply is of use.
	Read func(reply string) (T, bool)
}

// build makes a prompt whose reply is decoded as JSON into a Reply, and then handed to read.
func build[Reply, T any](role pb.ModelRole, user *data, schema provider.Schema, read func(Reply) (T, bool)) Prompt[T] {
	return Prompt[T]{
		Role: role, Name: words(role, "MODEL_ROLE_"), Version: versions[role],
		// The builder's spare room would be held for as long as the model takes.
		System: instructions[role], User: strings.Clone(user.String()), Schema: schema,
		Read: func(text string) (none T, ok bool) {
			var reply Reply
			if json.Unmarshal([]byte(text), &reply) != nil {
				return none, false
			}
			return read(reply)
		},
	}
}

// instructions holds each role's text, which all its prompts share.
var instructions = func() map[pb.ModelRole]string {
	texts := make(map[pb.ModelRole]string)
	for role, version := range versions {
		text, err := files.ReadFile("files/" + version + ".txt")
		if err != nil {
			panic(err) // The files are built in.
		}
		texts[role] = string(text)
	}
	return texts
}()

// data is the part of a prompt that varies.
type data struct{ strings.Builder }

// block adds lines between tags, unless there are none.
func (d *data) block(tag string, lines ...string) {
	if len(lines) > 0 {
		d.WriteString("<" + tag + ">\n" + strings.Join(lines, "\n") + "\n</" + tag + ">\n")
	}
}

// quoted makes someone's text a JSON string on one line, in which even < and > are escaped.
func quoted(text string) string { return jsonString(facts.Clean(text)) }

func jsonString(text string) string {
	encoded, _ := json.Marshal(text) // A string always marshals.
	return string(encoded)
}

// words names an enum's value as a prompt does: FINDING_KIND_WRONG_FIGURE is "wrong_figure".
func words(value interface{ String() string }, prefix string) string {
	return strings.ToLower(strings.TrimPrefix(value.String(), prefix))
}

func each[T any](items []T, line func(T) string) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = line(item)
	}
	return lines
}

func object(properties map[string]provider.Schema) provider.Schema {
	return provider.Schema{Type: "object", Properties: properties}
}

func list(item provider.Schema, fewest, most int) provider.Schema {
	return provider.Schema{Type: "array", Items: &item, Grammar: map[string]any{"minItems": fewest, "maxItems": most}}
}

func text(longest int) provider.Schema {
	return provider.Schema{Type: "string", Grammar: map[string]any{"maxLength": longest}}
}
