package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// route is a search for the steps from some givens to one goal.
//
// Cheapest steps taken blindly reach the goal by detours. So a sketch first
// spreads from the givens in waves of easy steps, with a hard one only when a
// wave is empty, and is cut down to the facts that the goal rests on. Then
// cheapest steps are taken to those facts alone.
type route struct {
	*state
	given           []sat.Lit
	goal            sat.Lit   // none for the contradiction
	atoms           []sat.Var // what the sketch may derive
	hardMove        func() *move
	propagationOnly bool // leave the easy steps that propagation misses to hardMove
}

// find returns nil if the meter stops it, or there is no route light enough.
func (r *route) find() []*move {
	sketch := r.sketch()
	if sketch == nil {
		return nil
	}
	sketch = r.prune(sketch)
	r.lookAhead(sketch)
	r.begin(r.given)
	waypoints := []sat.Lit{r.goal}
	options := r.options
	defer func() { r.options = options }()
	for _, m := range sketch {
		waypoints = append(waypoints, m.needed...)
		for _, lit := range m.needed {
			r.target(lit).spare = m.reason
		}
		if m.contradiction {
			r.contradiction.spare = m.reason
		}
		if !m.optimal && m.weight > r.easy() {
			r.options.Effort = (options.Effort + 7) / 8 // the full effort has failed once already
		}
	}
	r.aim(waypoints)
	return r.complete(r.walk(func() []*move { return listOf(r.next()) }))
}

// lookAhead moves the reference to agree with the sketch, so that it need not
// move again at every step. The last fact is left out: it may break Background.
func (r *route) lookAhead(sketch []*move) {
	if r.consistent || len(sketch) < 3 {
		return
	}
	r.begin(r.given)
	for _, m := range sketch[:len(sketch)-2] {
		r.learn(m.derives)
	}
	r.refreshReference()
}

func (r *route) sketch() []*move {
	r.begin(r.given)
	r.aim(append([]sat.Lit{r.goal}, r.candidates(r.atoms)...))
	return r.walk(func() []*move {
		if wave := r.propagation(); wave != nil {
			return wave
		}
		if wave := r.wave(); wave != nil {
			return wave
		}
		return listOf(r.hardMove())
	})
}

func listOf(m *move) []*move {
	if m == nil {
		return nil
	}
	return []*move{m}
}

// propagation is a quick stand-in for many waves, which are slow while there is
// no solution to measure from.
func (r *route) propagation() []*move {
	if r.consistent {
		return nil
	}
	moves := r.unitPropagation()
	if hard := slices.IndexFunc(moves, func(m *move) bool { return m.weight > r.easy() }); hard >= 0 {
		moves = moves[:hard]
	}
	if len(moves) == 0 {
		return nil
	}
	return moves
}

// wave finds a step for every target that has an easy one, or just for the goal.
func (r *route) wave() []*move {
	if r.propagationOnly {
		return nil
	}
	r.refreshReference()
	defer r.meter.allow(r.options.Effort)()
	r.raiseAbove(r.target(r.goal), r.easy())
	var moves []*move
	for {
		t := r.target(r.goal)
		if r.upperBound(t) > min(t.lowerBound, r.easy()) {
			t, _ = r.deepen(r.easy())
		}
		if t == nil {
			return moves
		}
		m := &move{reason: t.best, optimal: true, contradiction: t.lit == none}
		if !m.contradiction {
			m.derives = []sat.Lit{t.lit}
		}
		if t.lit == r.goal {
			return []*move{m}
		}
		moves = append(moves, m)
		r.dequeue(t)
	}
}

// walk takes the moves on offer until it is at the goal, and returns those that it rests on.
func (r *route) walk(offer func() []*move) []*move {
	taken := []*move{}
	for r.goal == none || r.known[r.goal] == 0 {
		moves := offer()
		if moves == nil || r.meter.Err != nil {
			return nil
		}
		for _, m := range moves {
			m := *m
			m.reason = r.recite(m.reason)
			if m.contradiction {
				return r.slice(append(taken, &m))
			}
			// An earlier move of the same wave may have decided it.
			if r.known[m.derives[0]] == 0 {
				r.learn(m.derives)
				taken = append(taken, &m)
			}
		}
	}
	return r.slice(taken)
}
