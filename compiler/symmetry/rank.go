package symmetry

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// orbits names, for each variable, one of the variables that the swaps can turn it into.
func (d *detector) orbits(swaps []*swap) []term.Var {
	orbits := make([]term.Var, d.terms.Vars())
	for v := range orbits {
		orbits[v] = term.Var(v)
	}
	find := func(v term.Var) term.Var {
		for orbits[v] != v {
			v, orbits[v] = orbits[v], orbits[orbits[v]]
		}
		return v
	}
	for _, s := range swaps {
		for v, image := range s.vars {
			a, b := find(v), find(image)
			orbits[max(a, b)] = min(a, b)
		}
	}
	for v := range orbits {
		orbits[v] = find(term.Var(v))
	}
	return orbits
}

// rankVariables fixes the order of the word. Any order is sound, but the first
// variables are pinned down most, so they should be the most tightly knit: if
// they are a clique of a graph to be coloured, their colours are simply known.
// Orbits are peeled off the model loosest first, and ranked in reverse.
func (d *detector) rankVariables(orbits []term.Var) []int32 {
	sizes := make([]float64, len(orbits))
	for _, orbit := range orbits {
		sizes[orbit]++
	}
	neighbours := d.neighbours(orbits)
	degrees, peeled := make([]int, len(orbits)), make([]int, len(orbits))
	queue := &looseFirst{}
	enqueue := func(orbit term.Var) { heap.Push(queue, knit{orbit, float64(degrees[orbit]) / sizes[orbit]}) }
	for v, orbit := range orbits {
		if degrees[v] = len(neighbours[v]); term.Var(v) == orbit {
			enqueue(orbit)
		}
	}
	for turn := 1; queue.Len() > 0; turn++ {
		orbit := heap.Pop(queue).(knit).orbit
		if peeled[orbit] != 0 {
			continue
		}
		peeled[orbit] = turn
		for _, other := range neighbours[orbit] {
			degrees[other]--
		}
		slices.Sort(neighbours[orbit])
		for _, other := range slices.Compact(neighbours[orbit]) {
			if peeled[other] == 0 {
				enqueue(other)
			}
		}
	}
	word := make([]term.Var, len(orbits))
	for v := range word {
		word[v] = term.Var(v)
	}
	slices.SortStableFunc(word, func(a, b term.Var) int { return cmp.Compare(peeled[orbits[b]], peeled[orbits[a]]) })
	ranks := make([]int32, len(word))
	for rank, v := range word {
		ranks[v] = int32(rank)
	}
	return ranks
}

// Only small constraints knit variables together, and only so many are counted.
const (
	maxKnitNodes = 24
	maxKnitPairs = 1 << 20
)

// neighbours lists, for each orbit, an orbit for each pair of variables that share a constraint.
func (d *detector) neighbours(orbits []term.Var) [][]term.Var {
	neighbours, pairs := make([][]term.Var, len(orbits)), 0
	for _, f := range d.constraints {
		vars := d.varsOfSmall(f)
		if pairs += len(vars) * len(vars); pairs > maxKnitPairs {
			break
		}
		for _, a := range vars {
			for _, b := range vars {
				if a != b {
					neighbours[orbits[a]] = append(neighbours[orbits[a]], orbits[b])
				}
			}
		}
	}
	return neighbours
}

// varsOfSmall lists the variables of a formula, or none if it is large.
func (d *detector) varsOfSmall(f term.Formula) (vars []term.Var) {
	nodes := append(make([]term.ID, 0, maxKnitNodes), f.ID())
	for i := 0; i < len(nodes); i++ {
		node := d.terms.Node(nodes[i])
		if len(nodes)+len(node.Formulas)+len(node.Numbers) > maxKnitNodes {
			return nil
		}
		if node.Op == term.OpAtom || node.Op == term.OpVariable {
			vars = append(vars, node.Var())
		}
		eachChild(node, func(child term.ID) { nodes = append(nodes, child) })
	}
	return vars
}

type knit struct {
	orbit  term.Var
	degree float64 // for each of its variables
}

// looseFirst is a heap. Among equals, the last declared is peeled first and so ranked last.
type looseFirst []knit

func (q looseFirst) Len() int      { return len(q) }
func (q looseFirst) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *looseFirst) Push(x any)   { *q = append(*q, x.(knit)) }

func (q looseFirst) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(q[i].degree, q[j].degree), cmp.Compare(q[j].orbit, q[i].orbit)) < 0
}

func (q *looseFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
