package timeline

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// round is a tour that leaves home, and takes time from each stop to the next. Whatever
// its order, of two stops one is then reached after the other, by at least the quickest way.
type round struct {
	term.Tour
	source Source
	home   int
	times  []term.Number // by stop
	legs   [][]*leg      // by the two stops; nil where the tour cannot go, or comes home
	least  [][]int64     // the quickest way between them, which does not pass home
}

// leg is the gap that a statement puts between two stops if the one follows the other.
type leg struct {
	Gap
	source Source
}

// readRounds adds what follows from each tour that visits all its stops in time.
func (r *reader) readRounds() {
	for _, source := range r.rest {
		node := r.terms.Node(source.formula.ID())
		if node.Op != term.OpCircuit || source.formula.Negated() || len(node.Ints) > mostValues ||
			slices.ContainsFunc(node.Formulas, func(visited term.Formula) bool { return visited != term.True }) {
			continue
		}
		if o := r.roundOf(node.Tour()); o != nil {
			o.source, o.source.Legs = source, o.units()
			r.rounds, r.evident = append(r.rounds, o), true
		}
	}
	for _, o := range r.rounds {
		r.addOrders(o)
	}
}

// addOrders says that home comes first, that other stops come in some order, and which that is for the first and the last.
// They are not taken for tasks on a machine, since a stop has no duration of its own.
func (r *reader) addOrders(o *round) {
	after := func(a, b int) Gap { return Gap{o.times[a], o.times[b], o.least[a][b]} }
	formula := func(g Gap) term.Formula { return Fact{Gap: g}.Formula(r.terms) }
	saying := func(f term.Formula) Source { return Source{Unit: o.source.Unit, Legs: o.source.Legs, formula: f} }
	for a := range o.times {
		for b := range o.times {
			switch gap := after(a, b); {
			case a == b || b == o.home:
			case a == o.home:
				r.addGaps([]Gap{gap}, saying(formula(gap)))
			default:
				if a < b {
					r.addPair(gap, after(b, a), saying(r.terms.Or(formula(gap), formula(after(b, a)))))
				}
				isOutermost := r.terms.Or(r.terms.Arc(o.Tour, o.home, a), r.terms.Arc(o.Tour, b, o.home))
				r.rest = append(r.rest, saying(r.terms.Implies(isOutermost, formula(gap))))
			}
		}
	}
}

// roundOf is nil unless every way into every stop but one is a leg, and each stop has a time of its own.
func (r *reader) roundOf(tour term.Tour) *round {
	n := len(tour.Codes)
	o, ends := &round{Tour: tour, home: -1, times: make([]term.Number, n)}, map[term.Formula][2]int{}
	for a := range n {
		o.legs = append(o.legs, make([]*leg, n))
		for b := range n {
			if arc := r.terms.Arc(tour, a, b); a != b {
				ends[arc.Not()] = [2]int{a, b}
			}
		}
	}
	for _, source := range r.rest {
		options := r.optionsOf(source.formula)
		for i := 0; i < len(options) && len(options) == 2; i++ {
			if at, isArc := ends[options[i]]; isArc && o.legs[at[0]][at[1]] == nil {
				// Of an equation, the gap that looks forward will do.
				if gaps := slices.DeleteFunc(r.gapsOf(options[1-i]), func(g Gap) bool { return g.Least < 0 || g.Least > latestTime }); len(gaps) == 1 {
					o.legs[at[0]][at[1]], o.times[at[0]] = &leg{gaps[0], source}, gaps[0].First
				}
			}
		}
	}
	for b := range n {
		for a := range n {
			if l := o.legs[a][b]; o.mayGo(r.terms, a, b) && (l == nil || l.First != o.times[a] || l.Then != o.times[b]) {
				if o.home >= 0 {
					return nil
				}
				o.home = b
			}
		}
	}
	if o.home < 0 || len(slices.Compact(slices.Sorted(slices.Values(o.times)))) < n {
		return nil
	}
	o.measure()
	return o
}

// mayGo reports whether the tour could go straight from a to b, and is not home then.
func (o *round) mayGo(terms *term.Store, a, b int) bool {
	return a != b && b != o.home && terms.Arc(o.Tour, a, b) != term.False
}

// measure finds the quickest ways, by the method of Floyd and Warshall.
func (o *round) measure() {
	for a, legs := range o.legs {
		legs[o.home] = nil
		o.least = append(o.least, slices.Repeat([]int64{latestTime}, len(legs)))
		for b, l := range legs {
			if l != nil {
				o.least[a][b] = l.Least
			}
		}
		o.least[a][a] = 0
	}
	for via := range o.least {
		for _, from := range o.least {
			for b := range from {
				from[b] = min(from[b], from[via]+o.least[via][b])
			}
		}
	}
}

func (o *round) units() (units []*model.Unit) {
	seen := map[*model.Unit]bool{}
	for _, l := range slices.Concat(o.legs...) {
		if l != nil && !seen[l.source.Unit] {
			units, seen[l.source.Unit] = append(units, l.source.Unit), true
		}
	}
	return units
}

// checkRound proves each leg, and that none would make a way quicker than it is taken to be.
func (c *Checker) checkRound(ctx context.Context, o *round) bool {
	for a, legs := range o.legs {
		for b, l := range legs {
			if !o.mayGo(c.terms, a, b) {
				continue
			}
			if l == nil || o.least[a][a] != 0 || slices.ContainsFunc(o.least, func(from []int64) bool { return from[b] > from[a]+l.Least }) ||
				!c.refutes(ctx, l.source.formula, c.terms.Arc(o.Tour, a, b), Fact{Gap: Gap{o.times[a], o.times[b], l.Least}}.Formula(c.terms).Not()) {
				return false
			}
		}
	}
	return true
}

// closesEarly reports whether the successors that are fixed make a round trip without some stop that is visited.
func closesEarly(tour term.Node, spans []span) bool {
	n := len(tour.Ints)
	visited, next, sure := spans[:n], spans[n:], 0
	for _, s := range visited {
		sure += int(s.low)
	}
	for start := range n {
		for at, length := start, 1; length < sure && visited[at].low == 1 && next[at].isFixed(); length++ {
			var isStop bool
			if at, isStop = slices.BinarySearch(tour.Ints, next[at].low); !isStop {
				break
			} else if at == start {
				return true
			}
		}
	}
	return false
}
