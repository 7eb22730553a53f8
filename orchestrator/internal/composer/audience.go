package composer

import (
	"regexp"
	"strings"
	"sync"
)

// secondPerson finds "you" in its forms, with the word before it and any verb after it that must agree.
var secondPerson = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(\b(?:if|when|once|until|unless|before|after|to|for|with|from|help|tell) )?` +
		`\b(you(?:r|['’](?:re|ve|ll|d))?)\b( (?:have|are|were|do)(?:n['’]t)?\b)?`)
})

// thirdPerson gives what follows "the customer" in place of what followed "you".
var thirdPerson = strings.NewReplacer(
	"'re", " is", "'ve", " has", "'ll", " will", "'d", " would",
	" have", " has", " are", " is", " were", " was", " do", " does",
)

// aboutCustomer turns a template that speaks to the customer into one that speaks of them.
// The first mention is "the customer", and later ones are "they", with which no verb has to change.
func aboutCustomer(text string) string {
	if !strings.Contains(text, "you") && !strings.Contains(text, "You") {
		return text
	}
	mentioned := false
	return secondPerson().ReplaceAllStringFunc(text, func(match string) string {
		parts := secondPerson().FindStringSubmatch(match)
		before, you, verb := parts[1], parts[2], parts[3]
		ending := strings.ReplaceAll(strings.ToLower(you[len("you"):])+verb, "’", "'")
		possessive := strings.EqualFold(you, "your")

		var words string
		switch lead := strings.ToLower(strings.TrimSpace(before)); {
		case possessive && mentioned:
			words = "their" + verb
		case possessive:
			words = "the customer's" + verb
		case mentioned && strings.Contains(" to for with from help tell ", " "+lead+" "):
			words = "them" + ending
		case mentioned, ending == "" && strings.Contains(" if when once until unless before after ", " "+lead+" "):
			words = "they" + ending
		default:
			words = "the customer" + thirdPerson.Replace(ending)
		}
		mentioned = true
		if you[0] == 'Y' {
			words = capitalize(words)
		}
		return before + words
	})
}
