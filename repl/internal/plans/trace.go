package plans

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// The steps at which a trace is cut, and the states that one line lists.
const (
	mostSearchSteps = 40
	mostListed      = 10
)

// trace words the steps of a search.
type trace struct {
	*result.SearchTrace
	names     stateNames
	options   search.Options
	heuristic string

	round   int
	visited []string
	paths   map[int][]string // to each node of a deepening search
}

// newTrace is the trace of a search of m, which has yet to run.
func newTrace(m *machine.Machine, p planner) *trace {
	t := &trace{names: newStateNames(m), options: p.Options, heuristic: p.heuristic, paths: map[int][]string{}}
	t.SearchTrace = &result.SearchTrace{Introduction: t.introduction()}
	return t
}

// observe notes a step, and reports whether it wants more.
func (t *trace) observe(step search.Step) bool {
	if t.Cut = len(t.Steps) == mostSearchSteps; t.Cut {
		return false
	}
	name := t.names.name(step.Node.State)
	traced := result.SearchStep{Headline: "Expand " + name + t.figures(step.Node)}
	if step.Round != t.round {
		t.round, traced.Round = step.Round, t.roundHeading(step.Bound)
	}
	add := func(label, text string) { traced.Lines = append(traced.Lines, [2]string{label, text}) }
	if t.names.numbers != nil {
		add("state", t.names.details(step.Node.State))
	}
	switch {
	case step.Goal:
		traced.Headline = name + t.figures(step.Node) + " is a goal."
	case step.AtLimit:
		traced.Headline = name + " is at the limit, and is no goal."
	default:
		t.describeExpansion(step, name, add)
	}
	t.Steps = append(t.Steps, traced)
	return true
}

func (t *trace) describeExpansion(step search.Step, name string, add func(label, text string)) {
	path, actions := append(slices.Clip(t.paths[step.Node.ID]), prose.Glued(name)), t.names.actions(step.Node.State)
	var byFate [search.Beyond + 1][]string
	for _, child := range step.Children {
		text := t.names.name(child.State)
		if child.Fate == search.Added && t.names.numbers != nil && child.Choice < len(actions) {
			text += " by " + actions[child.Choice]
		} else if child.Fate != search.Added && child.Fate != search.Repeated {
			text = t.entry(child.Node)
		}
		byFate[child.Fate], t.paths[child.ID] = append(byFate[child.Fate], prose.Glued(text)), path
	}
	for fate, label := range [...]string{"adds", "cheaper", "reopens", "skips", "too far"} {
		if len(byFate[fate]) > 0 {
			add(label, firstFew(byFate[fate]))
		}
	}
	frontier := lists.Map(step.Frontier[:min(len(step.Frontier), mostListed)], func(n search.Node) string { return prose.Glued(t.entry(n)) })
	add("frontier", firstFew(append(frontier, make([]string, len(step.Frontier)-len(frontier))...)))
	if t.options.Algorithm.Deepens() || t.options.Tree {
		add("path", lastFew(path))
		return
	}
	if !slices.Contains(t.visited, prose.Glued(name)) {
		t.visited = append(t.visited, prose.Glued(name))
	}
	add("visited", lastFew(t.visited))
}

func firstFew(items []string) string {
	switch {
	case len(items) == 0:
		return "empty"
	case len(items) > mostListed:
		return strings.Join(items[:mostListed], ", ") + " and " + prose.Glued(prose.Whole(len(items)-mostListed)+" more")
	}
	return strings.Join(items, ", ")
}

func lastFew(items []string) string {
	if more := len(items) - mostListed; more > 1 {
		return prose.Glued(prose.Whole(more)+" earlier, then ") + strings.Join(items[more:], ", ")
	}
	return strings.Join(items, ", ")
}

func (t *trace) roundHeading(bound float64) string {
	if t.options.Algorithm == search.IDAStar {
		return "Bound on f: " + prose.Figure(bound)
	}
	return "Limit on depth: " + prose.Figure(bound)
}

func (t *trace) figures(n search.Node) string {
	return " (" + nodeFigures(t.options, t.heuristic, n) + ")"
}

// nodeFigures gives those that mean something to the algorithm.
func nodeFigures(o search.Options, heuristic string, n search.Node) string {
	switch {
	case o.Algorithm == search.DepthLimited || o.Algorithm == search.IterativeDeepening:
		return "depth " + prose.Figure(n.G)
	case heuristic == "":
		return "g " + prose.Figure(n.G)
	case o.Algorithm == search.Greedy:
		return "g " + prose.Figure(n.G) + ", h " + prose.Figure(n.H)
	}
	return "g " + prose.Figure(n.G) + ", h " + prose.Figure(n.H) + ", f " + prose.Figure(n.F)
}

// entry is a node with what the algorithm orders it by.
func (t *trace) entry(n search.Node) string {
	name := t.names.name(n.State)
	switch algorithm := t.options.Algorithm; {
	case algorithm == search.Greedy:
		return name + " [" + prose.Figure(n.H) + "]"
	case t.heuristic != "" && t.options.Weight != 1:
		return fmt.Sprintf("%s [%s+%s×%s=%s]", name, prose.Figure(n.G), prose.Figure(t.options.Weight), prose.Figure(n.H), prose.Figure(n.F))
	case t.heuristic != "":
		return fmt.Sprintf("%s [%s+%s=%s]", name, prose.Figure(n.G), prose.Figure(n.H), prose.Figure(n.F))
	case algorithm == search.UniformCost || algorithm.Informed():
		return name + " [" + prose.Figure(n.G) + "]"
	}
	return name
}

func (t *trace) introduction() string {
	text := map[search.Algorithm]string{
		search.AStar:              "A* expands the state with the least f.",
		search.IDAStar:            "IDA* searches depth first within a bound on f, then again with the least f that was too far.",
		search.Greedy:             "Greedy search expands the state with the least h.",
		search.UniformCost:        "Uniform-cost search expands the state with the least g.",
		search.BreadthFirst:       "Breadth-first search expands the oldest state, and tests each for the goal as it is added.",
		search.DepthFirst:         "Depth-first search expands the newest state.",
		search.DepthLimited:       "Depth-limited search expands the newest state, unless it is at the limit.",
		search.IterativeDeepening: "Iterative deepening searches depth first, with a limit that grows by one.",
	}[t.options.Algorithm]
	switch {
	case t.options.Algorithm == search.Greedy:
		text += " g is the cost so far, and h is `" + t.heuristic + "`."
	case t.heuristic != "" && t.options.Weight != 1:
		text += " g is the cost so far, h is `" + t.heuristic + "`, and " + prose.Glued("f = g + "+prose.Figure(t.options.Weight)+" × h.")
	case t.heuristic != "":
		text += " g is the cost so far, h is `" + t.heuristic + "`, and " + prose.Glued("f = g + h.")
	case t.options.Algorithm != search.DepthLimited && t.options.Algorithm != search.IterativeDeepening:
		text += " g is the cost so far."
	}
	if shape := t.names.Shape(); t.names.numbers == nil && strings.HasPrefix(shape, "(") {
		text += " A state is written " + shape + "."
	}
	return text
}
