// Package speed measures Countersign as real processes, and prints each figure beside its target.
// It fails only when a request goes unanswered, never on a time. docs/performance.md has the method.
package speed
