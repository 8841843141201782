package game

import (
	"context"
	"math"
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
)

// Table has the value and a best move for every state that can be reached from
// its root. It never changes, and serves any Game with the same rules.
type Table struct {
	states *states.Set
	scores []score
	moves  []int32 // places among the moves of each state

	// Cycles is true if positions can repeat.
	Cycles bool
	// Exact is false if chance keeps play going round for so long that the values did not settle.
	Exact bool
}

// Tabulate solves every state that can be reached from root, backwards from the ends.
func Tabulate[M any](ctx context.Context, g Game[M], root State, progress func(states int)) (*Table, error) {
	graph := newGraph(g, root)
	if err := graph.explore(ctx, MaxTableMoves, math.MaxInt, progress); err != nil {
		return nil, err
	}
	if !graph.complete() {
		return nil, ErrTooLarge
	}
	return solve(ctx, graph)
}

// Len is the number of states.
func (t *Table) Len() int { return len(t.scores) }

// Value gives the value of the i-th state. The root is the first.
func (t *Table) Value(i int) float64 { return t.scores[i].value }

// Has reports whether the table holds a state.
func (t *Table) Has(state State) bool {
	_, ok := t.states.Find(state)
	return ok
}

func (t *Table) score(state State) (score, bool) {
	i, ok := t.states.Find(state)
	if !ok {
		return score{}, false
	}
	s := t.scores[i]
	if s.reach = 0; !t.Exact {
		s.reach = open
	}
	return s, true
}

// move gives the place of a best move. A nil table has none.
func (t *Table) move(state State) (place int, ok bool) {
	if t == nil {
		return 0, false
	}
	i, ok := t.states.Find(state)
	if !ok {
		return 0, false
	}
	return int(t.moves[i]), true
}

// followTable puts the table's move first. In a cycle through chance, rounding
// can favour by a hair a move that only marks time, and the table's never does.
func (d *deepening[M]) followTable(result *Result[M]) {
	place, ok := d.Table.move(d.frames[0].state)
	if result.Tabled = ok; !ok || result.Mover == Chance {
		return
	}
	all := result.Options[:len(d.options)]
	if i := slices.IndexFunc(all, func(o Option[M]) bool { return o.place == place }); i > 0 {
		chosen := all[i]
		copy(all[1:], all[:i])
		all[0], result.Value = chosen, chosen.Value
	}
}

// tabulate gives a table about half the work that the search has had, or all
// that it needs if the search is about to give up with no judgment to go by.
// That is for a game whose positions repeat, or which is so long that deepening
// meets each of them at many depths. It reports whether the search is at an end.
func (d *deepening[M]) tabulate(last bool) bool {
	if !d.repeats && d.depth < longGame || d.Depth > 0 {
		return false
	}
	if d.graph == nil {
		d.graph = newGraph(d.game, d.frames[0].state)
	}
	moves := d.nodes / 2
	if last && !d.judged && d.Nodes == 0 {
		moves = math.MaxInt
	}
	err := d.graph.explore(d.timed, moves, unaskedTableBytes, func(states int) {
		if d.Progress != nil {
			d.Progress(d.depth, d.nodes+states)
		}
	})
	if err == nil && !d.graph.complete() {
		return false
	}
	if d.err = err; err == nil {
		d.Table, d.err = solve(d.timed, d.graph)
	}
	if d.err == nil {
		d.nodes, d.lastNode = d.nodes+d.Table.Len(), 0
		d.pass(1)
	}
	return true
}
