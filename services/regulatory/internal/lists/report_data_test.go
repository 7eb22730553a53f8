//go:build report

package lists

import (
	"encoding/csv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/countersign/countersign/services/regulatory/internal/names"
)

const sharedData = "../../../../../shared/data"

func sharedFile(t testing.TB, name string) *file {
	t.Helper()
	raw, err := os.ReadFile(filepath.Join(sharedData, name))
	if os.IsNotExist(err) {
		t.Skip("../shared/data is absent")
	}
	if err != nil {
		t.Fatal(err)
	}
	return &file{name: name, raw: raw}
}

func realEntries(t testing.TB) []names.Entry {
	t.Helper()
	entries, problems := readOFAC(sharedFile(t, "ofac/sdn.csv.gz"), sharedFile(t, "ofac/alt.csv.gz"))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return entries
}

// sharedRows returns a CSV's rows below its header.
func sharedRows(t testing.TB, name string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(string(sharedFile(t, name).raw))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func sharedNames(t testing.TB, name string) []string {
	t.Helper()
	var column []string
	for _, row := range sharedRows(t, name) {
		column = append(column, row[0])
	}
	return column
}

// combine joins one name of each list in every way.
func combine(first []string, rest ...[]string) []string {
	if len(rest) == 0 {
		return first
	}
	var all []string
	for _, tail := range combine(rest[0], rest[1:]...) {
		for _, head := range first {
			if !slices.Contains(strings.Fields(tail), head) {
				all = append(all, head+" "+tail)
			}
		}
	}
	return all
}

// These were written for this report by a model, from general knowledge of which names are common.
var (
	hispanicGiven    = strings.Fields("José Juan Luis Carlos Jorge Miguel Francisco Antonio Jesús Manuel Alejandro Pedro María Ana Rosa Carmen Guadalupe Laura Sofía Lucía")
	hispanicSurnames = strings.Fields("García Rodríguez Martínez Hernández López González Pérez Sánchez Ramírez Torres Flores Rivera Gómez Díaz Cruz Morales Reyes Gutiérrez Ortiz Ramos")
	arabicGiven      = strings.Fields("Mohammed Ahmed Ali Omar Hassan Ibrahim Khalid Yusuf Abdullah Mahmoud Mustafa Tariq Samir Fatima Aisha Maryam Layla Nour Zainab Huda")
	arabicSurnames   = strings.Fields("Ali Hassan Hussein Ahmed Ibrahim Saleh Khalil Haddad Mansour Nasser Abbas Said Hamdan Khoury Suleiman Awad Darwish Najjar Al-Masri Al-Sayed")
)

// A change rewrites a listed name as someone might type it.
type change func(r *rand.Rand, name string, person bool) string

func reorder(r *rand.Rand, name string, person bool) string {
	if surname, given, ok := strings.Cut(name, ", "); ok && person && r.IntN(2) == 0 {
		return given + " " + surname
	}
	words := strings.Fields(name)
	r.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return strings.Join(words, " ")
}

func recase(r *rand.Rand, name string, _ bool) string {
	return strings.Map(func(c rune) rune { return []rune{unicode.ToLower(c), unicode.ToUpper(c)}[r.IntN(2)] }, name)
}

func accent(r *rand.Rand, name string, _ bool) string {
	return strings.Map(func(c rune) rune {
		if i := strings.IndexRune("aeiounclsAEIOUN", c); i >= 0 && r.IntN(3) == 0 {
			return []rune("áèîøüñçłšÅÉÍÖÚÑ")[i]
		}
		return c
	}, name)
}

func repunctuate(r *rand.Rand, name string, _ bool) string {
	replacement := []rune{' ', -1}[r.IntN(2)]
	return strings.Map(func(c rune) rune {
		if unicode.IsPunct(c) {
			return replacement
		}
		return c
	}, name)
}

// resuffix drops, adds or swaps a firm's legal form.
func resuffix(r *rand.Rand, name string, person bool) string {
	if person {
		return name
	}
	forms := []string{
		"S.A. DE C.V.", "LIMITED LIABILITY COMPANY", "JOINT STOCK COMPANY", "CO., LTD.", "LIMITED", "LTDA.", "LTD.", "LTD", "L.L.C.",
		"LLC", "S.A.", "INC.", "CORPORATION", "COMPANY", "GMBH", "JSC", "OOO", "FZE",
	}
	for _, form := range forms {
		name = strings.TrimPrefix(strings.TrimSuffix(name, " "+form), form+" ")
	}
	return name + []string{"", "", " LLC", " Ltd.", ", Inc.", " S.A.", " Company", " Limited"}[r.IntN(8)]
}

func everything(r *rand.Rand, name string, person bool) string {
	for _, c := range []change{resuffix, reorder, repunctuate, recase, accent} {
		name = c(r, name, person)
	}
	return name
}

// typo adds, drops, changes or swaps one letter, anywhere in the name.
func typo(r *rand.Rand, name string, _ bool) string {
	letters := []rune(strings.ToLower(name))
	for range 100 {
		i, other, slipped := r.IntN(len(letters)), 'a'+r.Int32N(26), slices.Clone(letters)
		if !unicode.IsLetter(letters[i]) {
			continue
		}
		switch r.IntN(4) {
		case 0:
			slipped = slices.Insert(slipped, i, other)
		case 1:
			slipped = slices.Delete(slipped, i, i+1)
		case 2:
			slipped[i] = other
		case 3:
			j := min(i+1, len(letters)-1)
			slipped[i], slipped[j] = slipped[j], slipped[i]
		}
		if !slices.Equal(slipped, letters) {
			return string(slipped)
		}
	}
	return ""
}

// dropMiddle keeps a person's first given name and the surnames. It gives "" for anyone with no middle name.
func dropMiddle(_ *rand.Rand, name string, person bool) string {
	surname, given, _ := strings.Cut(name, ", ")
	if first, _, ok := strings.Cut(given, " "); ok && person {
		return first + " " + surname
	}
	return ""
}

// tenfold adds nine made-up entries for each real one. Words that many entries share stay, so that their
// postings grow tenfold; the others are replaced, so that the vocabulary does too.
func tenfold(entries []names.Entry) []names.Entry {
	uses := map[string]int{}
	for _, entry := range entries {
		for word := range strings.FieldsSeq(strings.Join(entry.Names, " ")) {
			uses[word]++
		}
	}
	all := slices.Clone(entries)
	for shift := range rune(9) {
		for _, entry := range entries {
			made := names.Entry{ID: entry.ID + string('a'+shift), Person: entry.Person, Weak: slices.Clone(entry.Weak)}
			for _, name := range entry.Names {
				words := strings.Fields(name)
				for i, word := range words {
					if uses[word] < 20 {
						words[i] = shiftConsonants(word, int(shift)+1)
					}
				}
				made.Names = append(made.Names, strings.Join(words, " "))
			}
			all = append(all, made)
		}
	}
	return all
}

func shiftConsonants(word string, by int) string {
	const consonants = "bcdfghjklmnprstvz"
	return strings.Map(func(c rune) rune {
		if i := strings.IndexRune(consonants, unicode.ToLower(c)); i >= 0 {
			return rune(consonants[(i+by)%len(consonants)])
		}
		return c
	}, word)
}
