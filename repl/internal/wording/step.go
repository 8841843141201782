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

// conclusion words what a step comes to, after its reasons.
func conclusion(s *result.Step) string {
	if s.Contradiction {
		return "which cannot be"
	}
	return "so " + Told(s.Findings)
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

// gist sums up what a step cites.
func gist(s *result.Step) string {
	clues := 0
	for _, use := range s.Uses {
		if isClue(use) {
			clues++
		}
	}
	var parts []string
	for _, part := range []struct {
		n    int
		noun string
	}{{clues, "clue"}, {len(s.Uses) - clues, "rule"}, {len(s.Premises()), "fact"}} {
		if part.n > 0 {
			parts = append(parts, value.Plural(part.n, part.noun))
		}
	}
	return "A long argument puts together " + prose.Listed(parts, "and")
}

func isClue(use result.Use) bool { return use.Kind == "clue" }

func isDefinition(use result.Use) bool { return use.Kind == "derive" }

// commonOpenings are first words that are surely no names, so that their case can be changed.
var commonOpenings = strings.Fields("The An Each Every No If There All At Exactly Just Only Nobody Nothing Neither None Everyone Row Column Box")

// after puts a label after some words.
func after(lead, label string) string {
	first, _, _ := strings.Cut(label, " ")
	if lead != "" && slices.Contains(commonOpenings, first) {
		label = strings.ToLower(label[:1]) + label[1:]
	}
	return lead + label
}

// restates reports whether words say just what some facts do, so that to conclude those would be a tautology.
func restates(words string, facts []result.Fact) bool {
	plain := func(text string) string { return strings.ToLower(strings.TrimSuffix(prose.Unglued(text), ".")) }
	sources := strings.Join(lists.Map(facts, func(fact result.Fact) string { return fact.Source }), " and ")
	more, starts := strings.CutPrefix(plain(words)+" ", plain(Told(facts))+" ") // as "... puttanesca sauce" does
	return len(facts) > 0 && (starts && len(strings.Fields(more)) <= 1 || words == sources)
}

// Unrevealing gives a step's statements, without the words of one that would give its conclusion away.
func Unrevealing(s *result.Step) []result.Use {
	return lists.Map(s.Uses, func(use result.Use) result.Use {
		if restates(Statement(use), s.Findings) {
			use.Text = "the " + use.Kind + " here"
		}
		return use
	})
}

// cutOff tells which nodes would lose their way to the rest.
func cutOff(cut result.CutOff) string {
	const mostNodes = 8
	nodes, verb := lists.Map(cut.Nodes, prose.Glued), " are cut off"
	if len(nodes) > mostNodes {
		nodes = append(nodes[:mostNodes-1], strconv.Itoa(len(nodes)-mostNodes+1)+" more")
	} else if len(nodes) == 1 {
		verb = " is cut off"
	}
	if cut.From != "" {
		verb += " from " + cut.From
	}
	switch words := prose.Listed(nodes, "and") + verb; len(cut.If) {
	case 0:
		return words
	case 1, 2:
		return "if " + strings.Join(lists.Map(cut.If, func(fact result.Fact) string { return fact.Words }), " or ") + ", then " + words
	default:
		return "otherwise " + words
	}
}

func cutOffs(cuts []result.CutOff) string { return strings.Join(lists.Map(cuts, cutOff), "; ") }
