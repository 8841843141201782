package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/internal/digraph"
	"github.com/thus-lang/thus/compiler/term"
)

// In a cycle such as reachability's, no atom needs two others at once. Then an atom
// holds just when a path leads from it out of the cycle, and no order has to be guessed.

// A way is enough for a body to hold: its condition, with the vertex that it leads to.
type way struct {
	to   int // past the last vertex for a way out of the cycle
	when term.Formula
}

// A passage is a body taken apart: it holds when its guard and one of its ways do. With the
// guard kept aside, the two directions of an undirected edge share all their formulas.
type passage struct {
	guard term.Formula
	ways  []way
}

// wayFinder takes the bodies of one cycle apart.
type wayFinder struct {
	terms    *term.Store
	vertices map[term.Formula]int
	found    map[term.Formula][]way
	tangled  bool // some body is no choice of ways
}

// passages gives nil if some body is no passage.
func (e *Evaluator) passages(atoms, bodies []term.Formula) (passages []passage) {
	w := wayFinder{terms: e.terms, vertices: map[term.Formula]int{}, found: map[term.Formula][]way{}}
	for v, atom := range atoms {
		w.vertices[atom] = v
	}
	for _, body := range bodies {
		e.step()
		if passages = append(passages, w.passage(body)); w.tangled {
			return nil
		}
	}
	return passages
}

// passage takes apart a formula that mentions the cycle.
func (w *wayFinder) passage(f term.Formula) passage {
	parts := w.terms.Conjuncts(nil, f)
	i := slices.IndexFunc(parts, w.mentionsCycle)
	guards := slices.Concat(parts[:i], parts[i+1:])
	w.tangled = w.tangled || slices.ContainsFunc(guards, w.mentionsCycle)
	return passage{w.terms.And(guards...), w.ways(parts[i])}
}

func (w *wayFinder) ways(f term.Formula) []way {
	if v, isAtom := w.vertices[f]; isAtom {
		return []way{{v, term.True}}
	}
	if w.found[f] == nil {
		w.found[f] = w.split(f)
	}
	return w.found[f]
}

func (w *wayFinder) split(f term.Formula) (ways []way) {
	node := w.terms.Node(f.ID())
	switch {
	case !w.mentionsCycle(f):
		return []way{{len(w.vertices), f}}
	case node.Op != term.OpAnd:
		w.tangled = true
		return []way{}
	case f.Negated():
		for _, part := range slices.Clone(node.Formulas) {
			ways = append(ways, w.ways(part.Not())...)
		}
		return w.merged(ways)
	}
	inner := w.passage(f)
	for _, next := range inner.ways {
		ways = append(ways, way{next.to, w.terms.And(next.when, inner.guard)})
	}
	return ways
}

// merged leaves one way to each vertex, so that shared parts cannot multiply them.
func (w *wayFinder) merged(ways []way) (merged []way) {
	slices.SortStableFunc(ways, func(a, b way) int { return a.to - b.to })
	for _, next := range ways {
		if last := len(merged) - 1; last >= 0 && merged[last].to == next.to {
			merged[last].when = w.terms.Or(merged[last].when, next.when)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func (w *wayFinder) mentionsCycle(f term.Formula) bool {
	return slices.ContainsFunc(w.terms.VarsOf(f.ID()), func(v term.Var) bool {
		_, inside := w.vertices[w.terms.VarID(v).Formula()]
		return inside
	})
}

// supportedByPaths removes the vertices one by one, bridging each path through them. Each
// atom must then have a path to a later one that holds, or out of the cycle. So propagation
// alone makes every atom false that is cut off.
func (e *Evaluator) supportedByPaths(atoms []term.Formula, passages []passage, order []int) term.Formula {
	atoms = append(slices.Clip(atoms), term.True)
	paths := digraph.New[[]term.Formula](len(atoms))
	add := func(from, to int, when term.Formula) {
		if from != to {
			paths.Set(from, to, append(paths.Label(from, to), when))
		}
	}
	for from, p := range passages {
		for _, w := range p.ways {
			add(from, w.to, w.when)
		}
	}
	var conditions []term.Formula
	for _, v := range order {
		var supports []term.Formula
		for _, to := range paths.Targets(v) {
			supports = append(supports, e.terms.And(e.terms.Or(paths.Label(v, to)...), atoms[to]))
		}
		conditions = append(conditions, e.terms.Implies(atoms[v], e.terms.And(passages[v].guard, e.terms.Or(supports...))))
		paths.Eliminate(v, func(from, to int, first, second []term.Formula) {
			if e.step(); from != to {
				add(from, to, e.terms.And(e.terms.Or(first...), passages[v].guard, e.terms.Or(second...)))
			}
		})
	}
	return e.terms.And(conditions...)
}
