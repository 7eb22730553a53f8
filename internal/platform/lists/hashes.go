package lists

// FindHash returns where a hash is among sorted ones. Hashes are spread evenly, so a few guesses from its value
// land beside it, which in a long list touches far less memory than a binary search.
func FindHash(sorted []uint32, hash uint32) (at int, found bool) {
	const guesses = 4
	last := len(sorted) - 1
	if last < 0 {
		return 0, false
	}
	for range guesses {
		ahead := (int64(hash) - int64(sorted[at])) * int64(last) >> 32
		at = min(max(at+int(ahead), 0), last)
	}
	for at > 0 && sorted[at] > hash {
		at--
	}
	for at < last && sorted[at] < hash {
		at++
	}
	return at, sorted[at] == hash
}
