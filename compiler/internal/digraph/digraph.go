// Package digraph removes the vertices of a graph one by one, bridging each path
// through them. A cycle then shows as an edge from its last vertex to itself.
package digraph

import (
	"container/heap"
	"maps"
	"slices"
)

// EliminationOrder takes the vertex with the fewest paths through it, again and
// again. It gives nil if there would be too many paths in all.
func EliminationOrder(graph [][]int) []int {
	const pathsAllowed, pathsForEachEdge = 1_000_000, 4
	budget := pathsAllowed
	shape := New[struct{}](len(graph))
	for from, targets := range graph {
		for _, to := range targets {
			shape.Set(from, to, struct{}{})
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
		shape.Eliminate(next.vertex, func(from, to int, _, _ struct{}) {
			if from != to {
				shape.Set(from, to, struct{}{})
			}
		})
	}
	return order
}

// Graph is a directed graph with a label on each edge.
type Graph[Label any] struct {
	out []map[int]Label
	in  []map[int]bool
}

// New is a graph without edges.
func New[Label any](vertices int) Graph[Label] {
	g := Graph[Label]{out: make([]map[int]Label, vertices), in: make([]map[int]bool, vertices)}
	for v := range vertices {
		g.out[v], g.in[v] = map[int]Label{}, map[int]bool{}
	}
	return g
}

// Label is that of an edge, or the zero value if there is none.
func (g Graph[Label]) Label(from, to int) Label { return g.out[from][to] }

// Set adds an edge or changes its label.
func (g Graph[Label]) Set(from, to int, label Label) { g.out[from][to], g.in[to][from] = label, true }

// Targets lists the vertices that v has an edge to, in ascending order.
func (g Graph[Label]) Targets(v int) []int { return slices.Sorted(maps.Keys(g.out[v])) }

// Eliminate removes a vertex, and calls bypass for each path of two edges through it, in a fixed order.
func (g Graph[Label]) Eliminate(v int, bypass func(from, to int, first, second Label)) {
	targets := g.Targets(v)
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
