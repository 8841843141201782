package ground

import (
	"github.com/thus-lang/thus/compiler/internal/digraph"
	"github.com/thus-lang/thus/compiler/term"
)

// An ordering is a formula for each edge of a graph, and conditions under which
// the edges that hold can be any set without a cycle, and no other.
type ordering struct {
	edges      [][]term.Formula
	conditions []term.Formula
}

// byLevels gives each vertex a level, which an edge must descend. That is
// linear in size, but a solver is slow to see that a large cycle is hopeless.
func (e *Evaluator) byLevels(graph [][]int) ordering {
	edges := make([][]term.Formula, len(graph))
	levels := make([]term.Number, len(graph))
	for v := range levels {
		// A wide range is encoded in bits, which keeps each comparison small.
		levels[v] = e.terms.Variable(e.terms.NewVariable(term.Domain{High: int64(max(len(graph), term.MaxNarrow))}))
	}
	for from, targets := range graph {
		for _, to := range targets {
			edges[from] = append(edges[from], e.terms.Less(levels[to], levels[from]))
		}
	}
	return ordering{edges: edges}
}

// byElimination removes the vertices one by one, bridging each path through
// them. That lets propagation see every cycle.
func (e *Evaluator) byElimination(graph [][]int, order []int) ordering {
	edges := make([][]term.Formula, len(graph))
	var conditions []term.Formula
	paths := digraph.New[[]term.Formula](len(graph))
	for from, targets := range graph {
		for _, to := range targets {
			edge := e.terms.Atom(e.terms.NewAtom())
			edges[from] = append(edges[from], edge)
			paths.Set(from, to, []term.Formula{edge})
		}
	}
	for _, v := range order {
		paths.Eliminate(v, func(from, to int, first, second []term.Formula) {
			e.step()
			through := e.terms.And(e.terms.Or(first...), e.terms.Or(second...))
			if from == to {
				conditions = append(conditions, through.Not())
			} else {
				paths.Set(from, to, append(paths.Label(from, to), through))
			}
		})
	}
	return ordering{edges, conditions}
}
