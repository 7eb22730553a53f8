package provider

import (
	"maps"
	"slices"
)

// Schema is the part of JSON Schema that every provider enforces. Models write an object's
// properties in alphabetical order.
type Schema struct {
	Type       string
	Properties map[string]Schema
	Items      *Schema
	Enum       []string
	// Grammar has further keywords, which keep a small local model on track. Hosted providers are not
	// sent them: some refuse bounds, and all of them compile each new schema before its first use.
	Grammar map[string]any
}

func (s Schema) keywords(withGrammar bool) map[string]any {
	keywords := map[string]any{"type": s.Type}
	if s.Properties != nil {
		properties := make(map[string]any, len(s.Properties))
		for name, property := range s.Properties {
			properties[name] = property.keywords(withGrammar)
		}
		keywords["properties"] = properties
		keywords["required"] = slices.Sorted(maps.Keys(s.Properties))
		keywords["additionalProperties"] = false
	}
	if s.Items != nil {
		keywords["items"] = s.Items.keywords(withGrammar)
	}
	if s.Enum != nil {
		keywords["enum"] = s.Enum
	}
	if withGrammar {
		maps.Copy(keywords, s.Grammar)
	}
	return keywords
}
