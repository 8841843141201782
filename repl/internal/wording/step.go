package wording

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// BackgroundFails is the contradiction that cites nothing.
const BackgroundFails = "The statements of cost 0 cannot hold even on their own."

// Statement is how a statement reads when it is cited.
func Statement(use result.Use) string {
	const longest = 400 // an unlabelled statement can be a page long
	if use.Words != "" {
		return use.Words
	}
	return runewidth.Truncate(use.Text, longest, " ...")
}

// Conclusion words what a step comes to.
func Conclusion(s *result.Step) string {
	switch {
	case s.Contradiction && len(s.Uses)+len(s.Facts) == 0:
		return BackgroundFails
	case s.Contradiction:
		return "which cannot be."
	case len(s.Uses)+len(s.Facts) == 0 && s.Says == "":
		const mostShown = 6
		evident := Phrases(s.Needed())
		if more := len(evident) - mostShown; more > 1 {
			evident = append(evident[:mostShown], strconv.Itoa(more)+" more such facts")
		}
		return prose.Ended("From the start, " + Clauses(evident))
	}
	return prose.Ended("so " + Clauses(Phrases(s.Needed())))
}

// Cited is the statement, with the instances that were used.
func Cited(use result.Use) string {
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

// Gist sums up what a step cites.
func Gist(s *result.Step) string {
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

// After puts a label after some words. Only a first word that is surely no name loses its capital.
func After(lead, label string) string {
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

// Sourced words facts, with the steps that they came from.
func Sourced(facts []result.Fact) string {
	return Clauses(lists.Map(together(facts), (*phrase).withOrigins))
}
