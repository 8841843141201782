package games

import (
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

type gameStep = game.Step[machine.Move]

// working is the trace of `best` or `rank`: the passes, and the tree of the last.
func (a *analysis) working() *result.Working {
	w, found, options := &result.Working{}, a.Result, a.options
	if deals := len(a.deals); deals > 0 {
		w.Say("There is no one tree to show: each of " + value.Plural(deals, "deal") + " is searched apart. `rank` gives the averages.")
		return w
	}
	if len(found.Passes) > 1 {
		w.Heading("Passes")
		w.HeadedTable([]string{"depth", "nodes", "best", "value"}, lists.Map(found.Passes, func(pass game.Pass[machine.Move]) []string {
			return []string{prose.Whole(pass.Depth), prose.Whole(pass.Nodes), a.at.Text(pass.Move), prose.Figure(pass.Value)}
		}))
	}
	if len(found.Steps) == 0 {
		return w
	}
	tree := &gameTree{machine: a.at.Machine, players: playersOf(a.at), minimax: options.Minimax && !options.Prune, steps: found.Steps}
	tree.add("start", tree.mover(found.Mover), "-∞", "∞", prose.Figure(found.Value), "")
	tree.children(1, nil, "")
	tree.explain(w, len(found.Passes) > 1)
	if !options.Minimax {
		explainShortcuts(w, found)
	}
	return w
}

// explainShortcuts tells where the tree is not the one that a textbook would draw.
func explainShortcuts(w *result.Working, found *game.Result[machine.Move]) {
	var notes []string
	if slices.ContainsFunc(found.Steps, func(s *gameStep) bool { return s.Source == game.Remembered }) {
		notes = append(notes, "A position that was searched before, by way of other moves, keeps what was found then.")
	}
	if len(notes) > 0 || len(found.Passes) > 1 || searchesOnAtATie(found.Steps) {
		w.Say(strings.Join(append(notes, "A value equal to α or β does not prune while a sooner win may yet be found.",
			"For the textbook's tree, add "+prose.Glued("`using alphabeta(plain = true)`")+"."), " "))
	}
}

func searchesOnAtATie(steps []*gameStep) bool {
	return slices.ContainsFunc(steps, func(s *gameStep) bool { return s.Alpha == s.Beta })
}

// gameTree lays out steps as rows.
type gameTree struct {
	machine *machine.Machine
	players result.Players
	minimax bool
	steps   []*gameStep // that are yet to be laid out
	rows    [][]string
	cut     bool // whether a step has moves that were not kept
}

func (t *gameTree) explain(w *result.Working, deepened bool) {
	headings := []string{"", "to move", "α", "β", "value", ""}
	if deepened {
		w.Heading("The tree of the last pass")
	} else {
		w.Heading("The tree")
	}
	words := t.players[0] + " maximises and " + t.players[1] + " minimises."
	if t.minimax {
		headings = []string{"", "to move", "value", ""}
	} else {
		words += " On arrival at a position, " + t.players[0] + " is already sure of α and " + t.players[1] + " of β."
	}
	if deepened {
		words += " The likeliest moves go first."
	}
	w.Say(words)
	w.HeadedTable(headings, t.rows)
	if t.cut {
		w.NoteCut("The deeper levels are left out. To see a branch, trace from there with `after`.")
	}
}

func (t *gameTree) add(move, mover, alpha, beta, worth, note string) {
	if t.minimax {
		t.rows = append(t.rows, []string{move, mover, worth, note})
	} else {
		t.rows = append(t.rows, []string{move, mover, alpha, beta, worth, note})
	}
}

func (t *gameTree) mover(mover int) string {
	if mover == game.Chance {
		return "chance"
	}
	return t.players[mover]
}

// children lays out the steps at a ply that have one parent, and then the parent's pruned moves.
func (t *gameTree) children(ply int, parent *gameStep, indent string) {
	var pruned []machine.Move
	if parent != nil {
		pruned = parent.Pruned
	}
	for len(t.steps) > 0 && t.steps[0].Ply == ply {
		step := t.steps[0]
		t.steps = t.steps[1:]
		branch, below := "└ ", "  "
		if len(pruned) > 0 || t.hasSibling(ply) {
			branch, below = "├ ", "│ "
		}
		opened := len(t.steps) > 0 && t.steps[0].Ply > ply
		t.step(indent+branch, step, opened)
		if opened {
			t.children(ply+1, step, indent+below)
		}
	}
	for i, move := range pruned {
		branch := "├ "
		if i == len(pruned)-1 {
			branch = "└ "
		}
		t.add(indent+branch+t.machine.Text(move), "", "", "", "", "pruned: "+whyPruned(parent))
	}
}

func (t *gameTree) hasSibling(ply int) bool {
	for _, step := range t.steps {
		if step.Ply <= ply {
			return step.Ply == ply
		}
	}
	return false
}

func (t *gameTree) step(prefix string, step *gameStep, opened bool) {
	mover, worth, notes := "", prose.Figure(step.Value), []string{}
	if step.AtMost {
		worth = "≤ " + worth
	} else if step.AtLeast {
		worth = "≥ " + worth
	}
	if step.Move.Chance() {
		notes = append(notes, "odds "+prose.Figure(step.Move.Cost))
	}
	switch step.Source {
	case game.Searched:
		mover, t.cut = t.mover(step.Mover), t.cut || !opened
		if !opened && len(step.Pruned) > 0 {
			notes = append(notes, value.Plural(len(step.Pruned), "move")+" pruned")
		}
	case game.Ended:
		notes = append(notes, "game over")
	case game.Judged:
		notes = append(notes, "depth limit")
	case game.Remembered:
		notes = append(notes, "searched before")
	case game.Tabled:
		notes = append(notes, "from the table")
	case game.Repeated:
		notes = append(notes, "a repetition")
	case game.Bounded:
		notes = append(notes, "no end from here can matter")
	}
	alpha, beta := bound(step.Alpha), bound(step.Beta)
	if step.Source != game.Searched && step.Source != game.Remembered && step.Source != game.Bounded {
		alpha, beta = "", ""
	}
	t.add(prefix+t.machine.Text(step.Move), mover, alpha, beta, worth, strings.Join(notes, ", "))
}

func whyPruned(parent *gameStep) string {
	switch {
	case parent.Mover == game.Chance:
		return "the mean cannot come between α and β"
	case parent.AtMost:
		return prose.Figure(parent.Value) + " ≤ α = " + bound(parent.Alpha)
	case parent.AtLeast:
		return prose.Figure(parent.Value) + " ≥ β = " + bound(parent.Beta)
	}
	return "nothing can beat " + prose.Figure(parent.Value)
}

func bound(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "-∞"
	}
	return prose.Figure(x)
}
