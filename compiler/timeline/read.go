package timeline

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// reader builds a Schedule.
type reader struct {
	*Schedule
	model    *model.Model
	placeOf  map[[2]term.Number]int // of a time or a difference
	choiceOf map[term.Var]int
	hasPair  map[[2]bound]bool
	apart    apartness
	rest     []Source // that are no gaps between two times, pairs or resources
	tables   *tabulator
	// evident is true once something has been read that only a schedule would say.
	evident bool
}

// Read gives the schedule in a model, or nil if it does not look like one: a puzzle that puts five houses in order does not.
func Read(m *model.Model) *Schedule { return read(m, false) }

// ReadAmounts takes the integers of any model for times, so that their ranges can be worked out as windows are.
func ReadAmounts(m *model.Model) *Schedule { return read(m, true) }

func read(m *model.Model, evident bool) *Schedule {
	r := &reader{
		evident:  evident,
		Schedule: &Schedule{terms: m.Terms, quantities: []quantity{{}}, arcs: [][]arc{nil, nil}, sole: m.Terms.NewSoleVars()},
		model:    m, placeOf: map[[2]term.Number]int{{}: 0}, choiceOf: map[term.Var]int{}, hasPair: map[[2]bound]bool{}, apart: newApartness(),
	}
	summed, rows := summedResources(m)
	for _, unit := range m.Units {
		for _, f := range m.Terms.Conjuncts(nil, unit.Formula) {
			if !rows[f] {
				r.readAll(Source{Unit: unit, formula: m.Terms.Spread(f)})
			}
		}
	}
	for _, source := range summed {
		r.readAll(source)
	}
	r.readRounds()
	if r.gatherMachines(); !r.evident && len(r.resources) == 0 {
		return nil
	}
	if r.tables = newTabulator(m.Terms); r.evident {
		r.placeAmounts()
	}
	if r.readBounds(); r.evident {
		r.readRules()
		r.gatherPools()
	}
	if r.measureResources(); !r.evident && !r.isCrowded() {
		return nil
	}
	return r.Schedule
}

// isCrowded reports whether many things that must differ plainly have too few places.
func (s *Schedule) isCrowded() bool {
	prover := s.Prover(context.Background(), nil)
	prover.allow(glanceWork)
	root := prover.root
	return root.absurdity != nil && root.absurdity.Load != nil && len(root.absurdity.Load.Claims) >= leastCrowd
}

// sideOf gives the side that is one time minus another.
func (r *reader) sideOf(first, then term.Number) int {
	if first > then {
		return r.sideOf(then, first) + 1
	}
	if place, known := r.placeOf[[2]term.Number{first, then}]; known {
		return 2 * place
	}
	q := quantity{first: first, then: then, ends: [2]int{0, 2 * len(r.quantities)}}
	if q.isDifference() {
		q.ends = [2]int{r.sideOf(Zero, first), r.sideOf(Zero, then)}
	} else {
		q.listed[0] = r.terms.Values(then).Listed
		for _, k := range slices.Backward(q.listed[0]) {
			q.listed[1] = append(q.listed[1], -k)
		}
	}
	side := r.add(q)
	if r.placeOf[[2]term.Number{first, then}] = side / 2; !q.isDifference() {
		r.times = append(r.times, side)
		return side
	}
	for _, by := range []int{side, side + 1} {
		early, late := r.endsOf(by)
		r.arcs[early], r.arcs[late] = append(r.arcs[early], arc{late ^ 1, by}), append(r.arcs[late], arc{early ^ 1, by})
	}
	return side
}

func (r *reader) add(q quantity) (side int) {
	r.quantities, r.arcs = append(r.quantities, q), append(r.arcs, nil, nil)
	return 2 * (len(r.quantities) - 1)
}

func (r *reader) boundOf(g Gap) bound { return bound{r.sideOf(g.First, g.Then), g.Least} }

func (r *reader) isPlaced(n term.Number) bool { return r.placeOf[[2]term.Number{Zero, n}] > 0 }

// mayBeTime reports whether n is an integer unknown.
func (r *reader) mayBeTime(n term.Number) bool {
	node := r.terms.Node(n.ID())
	if node.Op != term.OpVariable || !isNear(r.terms, n) {
		return false
	}
	symbol := r.model.SymbolOf(node.Var())
	return symbol != nil && symbol.Numeric
}

func (r *reader) breadth(n term.Number) int64 { return r.terms.Values(n).Len() }

func (r *reader) readAll(source Source) {
	for _, source.formula = range r.terms.Conjuncts(nil, source.formula) {
		r.read(source)
	}
}

func (r *reader) read(source Source) {
	f := source.formula
	node := r.terms.Node(f.ID())
	if node.Op == term.OpCumulative && !f.Negated() {
		r.readResource(node.Resource(), source)
		return
	}
	if node.Op == term.OpXor {
		a, b := node.Formulas[0], r.terms.Xor(node.Formulas[1], term.Truth(f.Negated()))
		r.noteClause([]term.Formula{a, b}, source)
		r.noteClause([]term.Formula{a.Not(), b.Not()}, source)
	} else {
		r.noteClause(r.optionsOf(f), source)
	}
	if gaps := r.gapsOf(f); gaps != nil && gaps[0].First != Zero && gaps[0].Then != Zero {
		r.addGaps(gaps, source)
	} else if either, isPair := r.pairOf(f); isPair {
		r.addPair(either[0], either[1], source)
	} else {
		r.rest = append(r.rest, source)
	}
}

func (r *reader) addGaps(gaps []Gap, source Source) {
	for _, gap := range gaps {
		r.gaps = append(r.gaps, stated{r.boundOf(gap), source})
	}
}

func (r *reader) addPair(a, b Gap, source Source) {
	// Two tasks may clash over several resources.
	if either := [2]bound{r.boundOf(a), r.boundOf(b)}; !r.hasPair[either] {
		r.hasPair[either], r.pairs = true, append(r.pairs, pair{either, []Source{source}})
	}
}

// placeAmounts takes the unknowns that are reckoned with to be like times, so that only those that are mere labels become choices.
func (r *reader) placeAmounts() {
	place := func(numbers ...term.Number) {
		for _, n := range numbers {
			for _, part := range append([]term.Number{n}, r.summands(n)...) {
				if r.mayBeTime(part) {
					r.sideOf(Zero, part)
				}
			}
		}
	}
	walker := r.terms.NewWalker()
	visit := func(_ term.ID, node term.Node) {
		switch node.Op {
		case term.OpAtMost, term.OpEqual:
			n := node.Numbers[0]
			if areSame := node.Op == term.OpEqual && node.Ints[0] == 0 && r.terms.Node(n.ID()).IsDifference(); !areSame {
				place(r.summands(n)...)
			}
			if r.mayBeTime(n) && r.breadth(n) > mostValues {
				place(n)
			}
		case term.OpMax, term.OpMin, term.OpProduct, term.OpDiv, term.OpMod:
			place(node.Numbers...)
		}
	}
	for _, source := range r.rest {
		walker.Walk(source.formula.ID(), visit)
	}
	for _, resource := range r.resources {
		place(resource.capacity.Number)
		for _, t := range resource.tasks {
			place(t.Duration, t.Need)
		}
	}
}

func (r *reader) summands(n term.Number) []term.Number {
	if node := r.terms.Node(n.ID()); node.Op == term.OpSum {
		return node.Numbers
	}
	return nil
}

// readBounds takes those on times out of the rest. A bound that is given for a time of few
// values is kept as a fact for each value that it rules out, and so is put together again.
func (r *reader) readBounds() {
	excluded := map[term.Formula]*model.Unit{}
	r.rest = slices.DeleteFunc(r.rest, func(source Source) bool {
		if fact, _ := r.model.Fact(source.formula); source.Unit.Kind == model.Given && fact.Symbol != nil {
			excluded[source.formula.Not()] = source.Unit
		}
		gaps := r.gapsOf(source.formula)
		if gaps == nil || !r.isPlaced(max(gaps[0].First, gaps[0].Then)) {
			return false
		}
		r.addGaps(gaps, source)
		return true
	})
	joined := map[term.Formula]bool{}
	for i := 0; i < len(r.times) && len(excluded) > 0; i++ {
		time := r.quantities[r.times[i]/2].then
		values := r.terms.Values(time)
		for _, way := range []struct{ from, step int64 }{{0, 1}, {values.Len() - 1, -1}} {
			var given *model.Unit
			at := way.from
			for ; at != values.Len()-1-way.from && excluded[r.terms.Is(time, values.At(at))] != nil; at += way.step {
				is := r.terms.Is(time, values.At(at))
				given, joined[is.Not()] = new(*excluded[is]), true
			}
			if given != nil {
				if given.Formula = r.terms.AtMost(time, values.At(at)); way.step > 0 {
					given.Formula = r.terms.AtLeast(time, values.At(at))
				}
				r.addGaps(r.gapsOf(given.Formula), Source{Unit: given, formula: given.Formula})
			}
		}
	}
	r.rest = slices.DeleteFunc(r.rest, func(source Source) bool { return joined[source.formula] })
}

// readRules takes all that is left. Among times, `all_different` is a machine.
func (r *reader) readRules() {
	for i := 0; i < len(r.rest); i++ { // a resource may add to them
		source := r.rest[i]
		node := r.terms.Node(source.formula.ID())
		if node.Op != term.OpDistinct || source.formula.Negated() || slices.ContainsFunc(node.Numbers, func(n term.Number) bool { return !r.isPlaced(n) }) {
			r.addRule(source)
			continue
		}
		machine := term.Resource{Capacity: r.terms.Constant(1)}
		for _, n := range node.Numbers {
			machine.Tasks = append(machine.Tasks, term.Task{Start: n, Duration: machine.Capacity, Need: machine.Capacity})
		}
		source.formula = r.terms.Cumulative(machine)
		r.read(source)
	}
}
