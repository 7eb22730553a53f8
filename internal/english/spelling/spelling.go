// Package spelling tells whether one word is a slip of the fingers away from another.
package spelling

import "strings"

// OneSlip reports whether typed is word with one byte added, dropped or changed, or two neighbours swapped.
func OneSlip(word, typed string) bool {
	a, b := differences(word, typed)
	return a != b && (len(a) <= 1 && len(b) <= 1 || swapped(a, b))
}

// Shuffled reports whether typed is word with two neighbours swapped or one letter doubled. These
// slips bring in no new letter, so they are safe to forgive in a short word.
func Shuffled(word, typed string) bool {
	a, b := differences(word, typed)
	return swapped(a, b) || a == "" && len(b) == 1 && strings.Replace(typed, b+b, b, 1) == word
}

// differences strips what two words share at both ends.
func differences(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

func swapped(a, b string) bool { return len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0] }
