// Package manual answers `thus doc` and `:help`. It keeps no copy of what is
// said elsewhere: modules are documented by their own comments, and built-in
// functions by their table. Only the words of the language are described here.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/stdlib"
)

// Manual describes the language and some modules.
type Manual struct {
	modules []string
	source  func(module string) (text string, found bool)
}

// Standard is the manual of the standard modules.
func Standard() Manual { return Manual{stdlib.Names(), stdlib.Source} }

// entry is something that can be looked up.
type entry struct {
	name, usage, about string
}

func (e entry) String() string {
	return strings.TrimRight(e.usage+"\n"+indent(e.about), "\n") + "\n"
}

func indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			indented.WriteString("    ")
		}
		indented.WriteString(line)
	}
	return indented.String()
}

// Topics lists the modules, built-in functions and words of the language.
func (m Manual) Topics() []string {
	topics := slices.Clone(m.modules)
	for _, e := range slices.Concat(words(), builtins()) {
		topics = append(topics, e.name)
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// Index is a page that names every topic.
func (m Manual) Index() (string, error) {
	var page strings.Builder
	page.WriteString("Modules (use NAME)\n")
	for _, name := range m.modules {
		module, err := m.module(name)
		if err != nil {
			return "", err
		}
		page.WriteString(wrap(fmt.Sprintf("  %-13s", name), " ", strings.Fields(module.summary())))
	}
	for _, section := range []struct {
		title   string
		entries []entry
	}{{"Statements", statements}, {"Queries", queries}, {"Expressions", expressions}, {"Built-in functions", builtins()}} {
		fmt.Fprintf(&page, "\n%s\n%s", section.title, wrapNames(section.entries))
	}
	return page.String(), nil
}

func wrapNames(entries []entry) string {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.name
	}
	return wrap("", "  ", names)
}

// wrap fills lines with words, each after a gap, to the right of head.
func wrap(head, gap string, words []string) string {
	const columns = 80
	text, line := "", head
	for _, word := range words {
		if len(line)+len(gap)+len(word) > columns {
			text, line = text+line+"\n", strings.Repeat(" ", len(head))
		}
		line += gap + word
	}
	return text + line + "\n"
}

// Lookup describes everything that has the name: a module, a word, a built-in
// function, or a declaration in a module, which may be written `module.name`.
func (m Manual) Lookup(name string) (string, error) {
	if slices.Contains(m.modules, name) {
		module, err := m.module(name)
		return module.String(), err
	}
	pages := Word(name)
	candidates := m.Topics()
	for _, moduleName := range m.modules {
		module, err := m.module(moduleName)
		if err != nil {
			return "", err
		}
		for _, e := range module.entries {
			candidates = append(candidates, e.name)
			if e.name == name || moduleName+"."+e.name == name {
				e.usage += "    (use " + moduleName + ")"
				pages = append(pages, e.String())
			}
		}
	}
	if pages == nil {
		return "", source.Errorf(source.Span{}, "there is no module, function or word `%s`%s", name, source.Suggest(name, candidates))
	}
	return strings.Join(pages, "\n"), nil
}

// Word describes each word of the language, and each built-in function, that has the name.
func Word(name string) (pages []string) {
	for _, e := range slices.Concat(words(), builtins()) {
		if e.name == name {
			pages = append(pages, e.String())
		}
	}
	return pages
}

func (m Manual) module(name string) (Page, error) {
	text, _ := m.source(name)
	file, err := syntax.Parse(source.NewFile(name+".thus", text))
	if err != nil {
		return Page{}, err
	}
	return Describe(file, name), nil
}

func builtins() []entry {
	entries := make([]entry, len(value.Builtins))
	for i, b := range value.Builtins {
		entries[i] = entry{b.Name, b.Name + "(" + b.Params + ")", b.Doc}
	}
	return entries
}
