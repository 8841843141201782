package termtest

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Global is a random constraint on a schedule or a tour.
func (g *Generator) Global() Formula {
	if g.IntN(3) == 0 {
		return g.circuit()
	}
	return g.cumulative()
}

// sometimes is true more often than not, and else depends on an atom.
func (g *Generator) sometimes() Formula {
	if g.IntN(3) > 0 {
		return always
	}
	v := g.atoms[g.IntN(len(g.atoms))]
	return Formula{g.Store.Atom(v), func(a term.Assignment) bool { return a[v] == 1 }}
}

// small is a constant in low..high more often than not, and else a variable.
func (g *Generator) small(low, high int64) Number {
	if g.IntN(4) == 0 {
		return g.Number(0)
	}
	return g.constant(g.Between(low, high))
}

func (g *Generator) cumulative() Formula {
	type task struct {
		start, duration, need Number
		present               Formula
	}
	capacity := g.small(1, 4)
	resource, tasks := term.Resource{Capacity: capacity.Term}, make([]task, 2+g.IntN(3))
	for i := range tasks {
		t := task{g.Number(0), g.small(0, 3), g.small(1, 2), g.sometimes()}
		tasks[i] = t
		resource.Tasks = append(resource.Tasks, term.Task{Start: t.start.Term, Duration: t.duration.Term, Need: t.need.Term, Present: t.present.Term})
	}
	return Formula{g.Store.Cumulative(resource), func(a term.Assignment) bool {
		for _, first := range tasks {
			time, load := first.start.Value(a), int64(0)
			for _, t := range tasks {
				if start := t.start.Value(a); t.present.Holds(a) && start <= time && time < start+t.duration.Value(a) {
					load += max(0, t.need.Value(a))
				}
			}
			if load > capacity.Value(a) {
				return false
			}
		}
		return true
	}}
}

func (g *Generator) circuit() Formula {
	next := several(2+g.IntN(3), g.Number, 0)
	visited := each(next, func(Number) Formula { return g.sometimes() })
	first, _ := g.Store.Bounds(next[0].Term)
	var codes []int64
	for i := range next {
		codes = append(codes, first+int64(i))
	}
	tour := term.Tour{Codes: codes, Next: each(next, numberTerm), Visited: each(visited, formulaTerm)}
	return Formula{g.Store.Circuit(tour), func(a term.Assignment) bool {
		left := slices.DeleteFunc(slices.Clone(codes), func(code int64) bool { return !visited[code-first].Holds(a) })
		if len(left) == 0 {
			return true
		}
		home := left[0]
		for at := home; ; {
			at = next[at-first].Value(a)
			place := slices.Index(left, at)
			if place < 0 {
				return false
			}
			if left = slices.Delete(left, place, place+1); at == home {
				return len(left) == 0
			}
		}
	}}
}
