package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWords bounds the work of one comparison. OFAC's longest names have about 30.
const maxWords = 64

// latin spells the letters that Unicode does not decompose, and romanizes Cyrillic and Greek.
var latin = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i", 'ħ': "h", 'ə': "a",
	'а': "a", 'б': "b", 'в': "v", 'г': "g", 'д': "d", 'е': "e", 'ж': "zh", 'з': "z", 'и': "i", 'к': "k", 'л': "l",
	'м': "m", 'н': "n", 'о': "o", 'п': "p", 'р': "r", 'с': "s", 'т': "t", 'у': "u", 'ф': "f", 'х': "kh", 'ц': "ts",
	'ч': "ch", 'ш': "sh", 'щ': "shch", 'ъ': "", 'ы': "y", 'ь': "", 'э': "e", 'ю': "yu", 'я': "ya", 'і': "i", 'є': "ye",
	'ґ': "g", 'ј': "j", 'ѕ': "s",
	'α': "a", 'β': "v", 'γ': "g", 'δ': "d", 'ε': "e", 'ζ': "z", 'η': "i", 'θ': "th", 'ι': "i", 'κ': "k", 'λ': "l",
	'μ': "m", 'ν': "n", 'ξ': "x", 'ο': "o", 'π': "p", 'ρ': "r", 'σ': "s", 'ς': "s", 'τ': "t", 'υ': "y", 'φ': "f",
	'χ': "ch", 'ψ': "ps", 'ω': "o",
}

// split returns a name's words in lower case, without accents or punctuation.
func split(name string) []string {
	var b strings.Builder
	for _, r := range norm.NFKD.String(name) {
		r = unicode.ToLower(r)
		if spelled, ok := latin[r]; ok {
			b.WriteString(spelled)
			continue
		}
		switch {
		case strings.ContainsRune("'`’‘ʼʻʿʾ", r) || unicode.In(r, unicode.Mn, unicode.Cf):
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.':
			b.WriteRune(r)
		default:
			b.WriteByte(' ')
		}
	}
	// Letters that dots hold together are joined first, so that "LADY R S.A." ends in "r" and "sa".
	var words []string
	for dotted := range strings.FieldsSeq(b.String()) {
		words = append(words, joinLetters(strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' }))...)
	}
	words = joinLetters(words)
	return words[:min(len(words), maxWords)]
}

// joinLetters makes one word of "s a" or "z m", which were "S.A." and "Z. M.".
func joinLetters(words []string) []string {
	joined := words[:0]
	inRun := false
	for _, w := range words {
		single := len(w) == 1 && w[0] >= 'a'
		if single && inRun {
			joined[len(joined)-1] += w
		} else {
			joined = append(joined, w)
		}
		inRun = single
	}
	return joined
}

// Key is equal for two spellings that differ only in case, accents, punctuation or the order of words.
// It is empty for a name with no letter or digit.
func Key(name string) string {
	words := split(name)
	slices.Sort(words)
	return strings.Join(words, " ")
}

// Comparable reports whether a name can be written wholly in Latin letters, as the lists are.
// For any other, finding no match says nothing.
func Comparable(name string) bool {
	key := Key(name)
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool { return r >= utf8.RuneSelf })
}
