package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Conclusion words what a step comes to.
func Conclusion(s *result.Step) string {
	switch {
	case s.Contradiction && len(s.Uses)+len(s.Facts) == 0:
		return backgroundFails
	case s.Contradiction:
		return "which cannot be."
	case len(s.Uses)+len(s.Facts) == 0:
		const mostShown = 6
		evident := phrases(s.Needed())
		if more := len(evident) - mostShown; more > 1 {
			evident = append(evident[:mostShown], strconv.Itoa(more)+" more such facts")
		}
		return prose.Ended("From the start, " + clauses(evident))
	}
	return prose.Ended("so " + clauses(phrases(s.Needed())))
}

// cited is the statement, with the instances that were used.
func cited(use result.Use) string {
	if len(use.Instances) == 0 {
		return Statement(use)
	}
	shownInstances := 4
	if strings.Contains(use.Instances[0], " = ") {
		shownInstances = 2 // they are long
	}
	shown := lists.Map(use.Instances[:min(len(use.Instances), shownInstances)], prose.Glued)
	if more := len(use.Instances) - len(shown); more > 0 {
		shown = append(shown, prose.Glued(strconv.Itoa(more)+" more"))
	}
	return Statement(use) + " (here" + prose.Glue + prose.Listed(shown, "and") + ")"
}

// gist sums up what a step cites.
func gist(s *result.Step) string {
	clues := 0
	for _, use := range s.Uses {
		if use.Kind == "clue" {
			clues++
		}
	}
	var parts []string
	for _, part := range []struct {
		n    int
		noun string
	}{{clues, "clue"}, {len(s.Uses) - clues, "rule"}, {len(s.Facts), "fact"}} {
		if part.n > 0 {
			parts = append(parts, value.Plural(part.n, part.noun))
		}
	}
	return "A long argument puts together " + prose.Listed(parts, "and") + ","
}

// after puts a label after some words. Only a first word that is surely no name loses its capital.
func after(lead, label string) string {
	first, _, _ := strings.Cut(label, " ")
	if lead != "" && slices.Contains([]string{"The", "An", "Each", "Every", "No", "If", "There", "All", "At", "Exactly"}, first) {
		label = strings.ToLower(label[:1]) + label[1:]
	}
	return lead + label
}

// Premise is some facts that a step uses, and the numbers of the steps that they came from.
type Premise struct {
	Words string   `json:"words"`
	From  []string `json:"from,omitempty"`
}

// Premises words the facts that a step uses.
func Premises(s *result.Step) []Premise {
	return lists.Map(together(s.Facts), func(p *phrase) Premise { return Premise{Words: prose.Unglued(p.String()), From: origins(p.facts)} })
}
