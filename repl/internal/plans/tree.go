package plans

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/solver/search"
)

// mostTreeNodes is about as many as Graphviz can lay out for someone to read.
const mostTreeNodes = 500

// tree is the tree that a search grows; of a deepening search, that of the last round.
type tree struct {
	names     stateNames
	options   search.Options
	heuristic string

	nodes   []treeNode
	current map[int]int // from the ID of a node to where it last joined the tree
	round   int
	order   int
	cut     bool
}

type treeNode struct {
	search.Node
	parent  int // -1 for the root
	action  string
	dropped bool
	order   int // of its expansion; 0 if there was none
	onPlan  bool
}

// newTree is the tree of a search of m, which has yet to run.
func newTree(m *machine.Machine, p planner) *tree {
	return &tree{names: newStateNames(m), options: p.Options, heuristic: p.heuristic}
}

// observe notes a step, and reports whether it wants more.
func (t *tree) observe(step search.Step) bool {
	if t.nodes == nil || step.Round != t.round {
		t.nodes, t.current = []treeNode{{Node: step.Node, parent: -1}}, map[int]int{step.Node.ID: 0}
		t.round, t.order = step.Round, 0
	}
	if t.cut = len(t.nodes)+len(step.Children) > mostTreeNodes; t.cut {
		return false
	}
	at := t.current[step.Node.ID]
	for node := at; step.Goal && node >= 0; node = t.nodes[node].parent {
		t.nodes[node].onPlan = true
	}
	if step.Goal || step.AtLimit {
		return true
	}
	t.order++
	t.nodes[at].order = t.order
	actions := t.names.actions(step.Node.State)
	for _, child := range step.Children[:min(len(step.Children), len(actions))] {
		dropped := child.Fate == search.Repeated || child.Fate == search.Beyond
		if !dropped {
			t.current[child.ID] = len(t.nodes)
		}
		t.nodes = append(t.nodes, treeNode{Node: child.Node, parent: at, action: actions[child.Choice], dropped: dropped})
	}
	return true
}

// dotOpening marks a file as a tree of ours.
const dotOpening = "digraph search {\n"

// save writes a tree, over no file but another such tree.
func (q Query) save(t *tree, path string) error {
	if old, _ := fs.ReadFile(q.Files, path); len(old) > 0 && !bytes.HasPrefix(old, []byte(dotOpening)) {
		return fmt.Errorf("%s exists and is not a search tree that Thus wrote; remove it, or choose another name", path)
	}
	return q.WriteFile(path, []byte(t.dot()))
}

// dot writes the tree for Graphviz.
func (t *tree) dot() string {
	var dot strings.Builder
	caption := t.names.Name + " by " + string(t.options.Algorithm) + ". Numbers give the order of expansion; dashed states were dropped."
	if t.cut {
		caption += " The tree is cut at " + prose.Whole(len(t.nodes)) + " states; the search went on."
	}
	fmt.Fprintf(&dot, dotOpening+"  label=%s;\n  node [shape=box, style=rounded];\n", dotText(caption))
	for i, node := range t.nodes {
		look := ""
		if node.onPlan {
			look = ", color=darkgreen, penwidth=2.5"
		} else if node.dropped {
			look = ", color=gray, fontcolor=gray, style=dashed"
		}
		fmt.Fprintf(&dot, "  n%d [label=%s%s];\n", i, t.label(node), look)
		if node.parent >= 0 {
			fmt.Fprintf(&dot, "  n%d -> n%d [label=%s%s];\n", node.parent, i, dotText(node.action), look)
		}
	}
	return dot.String() + "}\n"
}

func (t *tree) label(node treeNode) string {
	name := t.names.details(node.State)
	if t.names.numbers == nil {
		name = t.names.name(node.State)
	}
	if node.order > 0 {
		name = fmt.Sprint(node.order, ". ", name)
	}
	return dotText(name, nodeFigures(t.options, t.heuristic, node.Node))
}

// dotText quotes lines so that Graphviz takes nothing in them for an escape or an entity.
func dotText(lines ...string) string {
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	return `"` + strings.Join(lists.Map(lines, func(line string) string { return escaper.Replace(prose.Printable(line)) }), `\n`) + `"`
}
