// Package lists treats short slices as sets that keep their order.
package lists

import (
	"slices"

	"google.golang.org/protobuf/proto"
)

// Union appends the items that the list lacks, without writing to a slice that others may share.
func Union[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

// WithMessage appends a message, unless the list has its equal.
func WithMessage[M proto.Message](list []M, item M) []M {
	if slices.ContainsFunc(list, func(other M) bool { return proto.Equal(other, item) }) {
		return list
	}
	return append(list, item)
}

// Overlap reports whether two lists have an item in common.
func Overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}

// Where returns the items that pass a test, in a new slice.
func Where[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Find returns the first item that passes a test, or the zero value.
func Find[T any](items []T, test func(T) bool) T { return At(items, slices.IndexFunc(items, test)) }

// At returns the zero value beyond either end.
func At[T any](items []T, i int) (item T) {
	if i >= 0 && i < len(items) {
		item = items[i]
	}
	return item
}

// Map returns what a function makes of each item, or nil if there are none.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Gather joins the lists that a function makes of each item.
func Gather[T, U any](items []T, listOf func(T) []U) (all []U) {
	for _, item := range items {
		all = append(all, listOf(item)...)
	}
	return all
}

// Count returns how many items pass the test.
func Count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// Narrow keeps the items that are also in other, or all of them if none is.
func Narrow[T comparable](items, other []T) []T {
	if both := Where(items, func(item T) bool { return slices.Contains(other, item) }); both != nil {
		return both
	}
	return items
}

// Admits reports whether a list has an item, or is empty and so restricts nothing.
func Admits[T comparable](list []T, item T) bool {
	return len(list) == 0 || slices.Contains(list, item)
}
