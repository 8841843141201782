package ground

import (
	"math"
	"slices"
)

// components gives the strongly connected components of a graph, each in
// ascending order and after all those that it has edges to (Tarjan's method).
func components(vertices int, edges func(v int) []int) [][]int {
	const finished = math.MaxInt
	var result [][]int
	var stack []int
	low := make([]int, vertices) // 0 until visited; then the least depth in stack that it reaches
	var visit func(v int)
	visit = func(v int) {
		stack = append(stack, v)
		depth := len(stack)
		low[v] = depth
		for _, next := range edges(v) {
			if low[next] == 0 {
				visit(next)
			}
			low[v] = min(low[v], low[next])
		}
		if low[v] == depth {
			component := slices.Sorted(slices.Values(stack[depth-1:]))
			for _, member := range component {
				low[member] = finished
			}
			result, stack = append(result, component), stack[:depth-1]
		}
	}
	for v := range vertices {
		if low[v] == 0 {
			visit(v)
		}
	}
	return result
}

// cycles gives the components in which a vertex can reach itself.
func cycles(vertices int, edges func(v int) []int) [][]int {
	return slices.DeleteFunc(components(vertices, edges), func(component []int) bool {
		return len(component) == 1 && !slices.Contains(edges(component[0]), component[0])
	})
}
