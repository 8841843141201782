package ground

import (
	"container/heap"
	"maps"
	"slices"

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
	paths := newDigraph[[]term.Formula](len(graph))
	for from, targets := range graph {
		for _, to := range targets {
			edge := e.terms.Atom(e.terms.NewAtom())
			edges[from] = append(edges[from], edge)
			paths.set(from, to, []term.Formula{edge})
		}
	}
	for _, v := range order {
		paths.eliminate(v, func(from, to int, first, second []term.Formula) {
			e.step()
			through := e.terms.And(e.terms.Or(first...), e.terms.Or(second...))
			if from == to {
				conditions = append(conditions, through.Not())
			} else {
				paths.set(from, to, append(paths.out[from][to], through))
			}
		})
	}
	return ordering{edges, conditions}
}

// eliminationOrder takes the vertex with the fewest paths through it, again and
// again. It gives nil if there would be too many paths in all.
func eliminationOrder(graph [][]int) []int {
	const pathsAllowed, pathsForEachEdge = 1_000_000, 4
	budget := pathsAllowed
	shape := newDigraph[struct{}](len(graph))
	for from, targets := range graph {
		for _, to := range targets {
			shape.set(from, to, struct{}{})
			budget += pathsForEachEdge
		}
	}
	through := func(v int) int { return len(shape.in[v]) * len(shape.out[v]) }
	queue := make(vertexQueue, len(graph))
	for v := range queue {
		queue[v] = queued{v, through(v)}
	}
	heap.Init(&queue)
	var order []int
	for len(queue) > 0 {
		next := queue[0]
		if paths := through(next.vertex); paths > next.paths {
			queue[0].paths = paths
			heap.Fix(&queue, 0)
			continue
		}
		if budget -= through(next.vertex); budget < 0 {
			return nil
		}
		heap.Pop(&queue)
		order = append(order, next.vertex)
		shape.eliminate(next.vertex, func(from, to int, _, _ struct{}) {
			if from != to {
				shape.set(from, to, struct{}{})
			}
		})
	}
	return order
}

// digraph is a directed graph with a label on each edge.
type digraph[Label any] struct {
	out []map[int]Label
	in  []map[int]bool
}

func newDigraph[Label any](vertices int) digraph[Label] {
	g := digraph[Label]{out: make([]map[int]Label, vertices), in: make([]map[int]bool, vertices)}
	for v := range vertices {
		g.out[v], g.in[v] = map[int]Label{}, map[int]bool{}
	}
	return g
}

func (g digraph[Label]) set(from, to int, label Label) { g.out[from][to], g.in[to][from] = label, true }

// eliminate removes a vertex, and calls bypass for each path of two edges through it, in a fixed order.
func (g digraph[Label]) eliminate(v int, bypass func(from, to int, first, second Label)) {
	targets := slices.Sorted(maps.Keys(g.out[v]))
	for _, from := range slices.Sorted(maps.Keys(g.in[v])) {
		for _, to := range targets {
			bypass(from, to, g.out[from][v], g.out[v][to])
		}
		delete(g.out[from], v)
	}
	for _, to := range targets {
		delete(g.in[to], v)
	}
}

type queued struct{ vertex, paths int }

type vertexQueue []queued

func (q vertexQueue) Len() int      { return len(q) }
func (q vertexQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q vertexQueue) Less(i, j int) bool {
	return q[i].paths < q[j].paths || q[i].paths == q[j].paths && q[i].vertex < q[j].vertex
}

func (q *vertexQueue) Push(x any) { *q = append(*q, x.(queued)) }

func (q *vertexQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
