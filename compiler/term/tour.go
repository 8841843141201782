package term

import (
	"slices"

	"github.com/thus-lang/thus/compiler/internal/digraph"
	"github.com/thus-lang/thus/lang/value"
)

// Tour leads from each node that is Visited to the node whose code is its Next.
type Tour struct {
	Codes   []int64 // ascending
	Next    []Number
	Visited []Formula
}

// Tour reads an OpCircuit.
func (n Node) Tour() Tour { return Tour{n.Ints, n.Numbers, n.Formulas} }

// Circuit holds when the nodes that are visited make one round trip. What it
// implies of the successors stands beside it, for the methods that know only that.
func (s *Store) Circuit(t Tour) Formula {
	if len(t.Codes) < 2 {
		return s.Permutation(t)
	}
	s.circuits = true
	return s.And(s.Permutation(t), s.formula(Node{Op: OpCircuit, Formulas: t.Visited, Numbers: t.Next, Ints: t.Codes}))
}

// HasCircuit reports whether any node is an OpCircuit.
func (s *Store) HasCircuit() bool { return s.circuits }

func (t Tour) holds(operands Operands) bool {
	next, skipped := make([]int, len(t.Codes)), make([]bool, len(t.Codes))
	for i := range next {
		place, found := slices.BinarySearch(t.Codes, operands.Value(t.Next[i]))
		if next[i], skipped[i] = place, !operands.Holds(t.Visited[i]); !found {
			next[i] = -1
		}
	}
	return value.TourFaults(next, skipped) == 0
}

// Permutation holds when the nodes that are visited make any number of round trips.
// A node that is not visited counts as its own successor, so that no other may lead to it.
func (s *Store) Permutation(t Tour) Formula {
	var conditions []Formula
	successors := make([]Number, len(t.Next))
	for i, visited := range t.Visited {
		conditions = append(conditions, s.Implies(visited, s.Among(t.Next[i], t.Codes)))
		successors[i] = s.Either(visited, t.Next[i], t.Codes[i])
	}
	return s.And(append(conditions, s.Distinct(successors...))...)
}

// Arc holds when the tour goes from one node straight to another. Both are places in Codes.
func (s *Store) Arc(t Tour, from, to int) Formula {
	return s.And(t.Visited[from], s.Is(t.Next[from], t.Codes[to]))
}

// oneCycle eliminates the nodes one by one. A cycle closes at the last of its
// nodes, and then no node that is left may be visited.
func (s *Store) oneCycle(t Tour, spend func(int) bool) Formula {
	const sizeOfPath = 4
	graph, paths := make([][]int, len(t.Codes)), digraph.New[[]Formula](len(t.Codes))
	closing := make([][]Formula, len(t.Codes))
	for from := range graph {
		if !spend(len(graph)) {
			return False
		}
		for to := range graph {
			switch arc := s.Arc(t, from, to); {
			case from == to:
				closing[from] = []Formula{arc}
			case arc != False:
				graph[from] = append(graph[from], to)
				paths.Set(from, to, []Formula{arc})
			}
		}
	}
	order := digraph.EliminationOrder(graph)
	for v := len(order); v < len(graph); v++ { // too dense for the order to matter
		order = append(order, v)
	}
	going := true
	for _, v := range order {
		paths.Eliminate(v, func(from, to int, first, second []Formula) {
			if going = going && spend(sizeOfPath); !going {
				return
			}
			through := s.And(s.Or(first...), s.Or(second...))
			if from == to {
				closing[from] = append(closing[from], through)
			} else {
				paths.Set(from, to, append(paths.Label(from, to), through))
			}
		})
	}
	var conditions []Formula
	laterVisited := False
	for _, v := range slices.Backward(order) {
		conditions = append(conditions, s.And(laterVisited, s.Or(closing[v]...)).Not())
		laterVisited = s.Or(laterVisited, t.Visited[v])
	}
	return s.And(conditions...)
}
