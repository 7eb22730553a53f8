package composer

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/countersign/countersign/internal/bankfile"
)

// bankFile is where a bank rewords the templates.
const bankFile = "answers.yaml"

//go:embed templates.yaml
var embedded embed.FS

// templateFile is the form of both the built-in templates and a bank's.
type templateFile struct {
	Customer map[string]string `yaml:"customer"`
	Agent    map[string]string `yaml:"agent"`
}

var builtIn = sync.OnceValues(func() (*Composer, error) {
	var file templateFile
	doc, problems := bankfile.DecodeYAML(embedded, "templates.yaml", &file)
	c := &Composer{customer: wording{}, agent: wording{}}
	return c, append(problems, c.adopt(file, doc)...).Err()
})

// reworded returns a copy of c with the bank's wording, or c itself when the bank has none.
func (c *Composer) reworded(bank fs.FS) (*Composer, error) {
	if _, err := fs.Stat(bank, bankFile); errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	var file templateFile
	doc, problems := bankfile.DecodeYAML(bank, bankFile, &file)
	for section, texts := range map[string]map[string]string{"customer": file.Customer, "agent": file.Agent} {
		for key, text := range texts {
			path := "$." + section + "." + key
			if err := c.mayReplace(key, text); err != nil {
				if !doc.Refused(path) {
					problems = append(problems, doc.Problem(path, err.Error()))
				}
				delete(texts, key)
			}
		}
	}
	own := &Composer{customer: maps.Clone(c.customer), agent: maps.Clone(c.agent)}
	problems = append(problems, own.adopt(file, doc)...)
	if len(problems) > 0 {
		return nil, problems
	}
	return own, nil
}

// adopt takes in the templates of a file. An agent gets the customer's wording, turned round, unless given their own.
func (c *Composer) adopt(file templateFile, doc *bankfile.Doc) bankfile.Problems {
	var problems bankfile.Problems
	put := func(w wording, path, key, text string) {
		t, err := parseTemplate(strings.Join(strings.Fields(text), " "))
		if err != nil {
			problems = append(problems, doc.Problem(path+key, err.Error()))
			return
		}
		w[key] = t
	}
	for key, text := range file.Customer {
		put(c.customer, "$.customer.", key, text)
		put(c.agent, "$.customer.", key, aboutCustomer(text))
	}
	for key, text := range file.Agent {
		put(c.agent, "$.agent.", key, text)
	}
	return problems
}

// mayReplace says why a text cannot stand for a template, as far as that shows without filling it in.
func (c *Composer) mayReplace(key, text string) error {
	standard, known := c.customer[key]
	if !known {
		return fmt.Errorf("there is no template called %q", key)
	}
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("%s is empty", key)
	}
	t, err := parseTemplate(text)
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	offered, certain := standard.placeholders()
	if key != handOffKey && key != outageKey {
		offered, certain = append(offered, bankPlaceholder), append(certain, bankPlaceholder)
	}
	used, unguarded := t.placeholders()
	for _, name := range used {
		if !slices.Contains(offered, name) {
			return fmt.Errorf("%s has no placeholder {%s}; it has %s", key, name, braced(offered))
		}
	}
	for _, name := range unguarded {
		if !slices.Contains(certain, name) {
			return fmt.Errorf("%s: {%s} is not always known, so it must stand in [square brackets] with the words that need it", key, name)
		}
	}
	for _, name := range certain {
		if name != bankPlaceholder && !slices.Contains(used, name) {
			return fmt.Errorf("%s leaves out {%s}", key, name)
		}
	}
	return nil
}

func braced(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return "{" + strings.Join(names, "}, {") + "}"
}
