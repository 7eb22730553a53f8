package names

import (
	"hash/maphash"
	"slices"
)

// candidates returns, in order, the listed names that share enough with the typed one to be worth comparing.
func (x *Index) candidates(typed []word) []uint32 {
	// Each hit is a name's number and a word that it shares.
	var hits table
	for _, id := range x.nearWords(typed) {
		for _, posting := range x.postings.find(id) {
			hits.add(uint32(posting), id)
		}
	}
	slices.Sort(hits)

	var found []uint32
	for i := 0; i < len(hits); {
		number, from := uint32(hits[i]>>32), i
		var shared float32
		for ; i < len(hits) && uint32(hits[i]>>32) == number; i++ {
			shared += x.words[uint32(hits[i])].weight
		}
		if i-from > 1 || shared > personalWeight || shared >= 0.3*x.names[number].weight {
			found = append(found, number)
		}
	}
	var letters uint32
	for i := range typed {
		letters += lettersKey(&typed[i])
	}
	for _, anagram := range x.anagrams.find(letters) {
		found = append(found, uint32(anagram))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// nearWords returns the listed words that resemble a typed word, or two typed words run together.
func (x *Index) nearWords(typed []word) []uint32 {
	var near []uint32
	for i := range typed {
		spellingKeys(&typed[i], func(key uint32) {
			for _, spelling := range x.spellings.find(key) {
				if likeness(&typed[i], &x.words[uint32(spelling)]) > 0 {
					near = append(near, uint32(spelling))
				}
			}
		})
		if i == 0 {
			continue
		}
		joined := typed[i-1].text + typed[i].text
		for _, spelling := range x.spellings.find(uint32(maphash.String(seed, joined))) {
			if x.words[uint32(spelling)].text == joined {
				near = append(near, uint32(spelling))
			}
		}
	}
	slices.Sort(near)
	return slices.Compact(near)
}
