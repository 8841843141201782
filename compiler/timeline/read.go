// Package timeline shows why a schedule cannot be met, as a planner would: by
// the window of time that each task has, by paths of tasks that follow one
// another, by stretches in which a resource is overloaded, and by cases.
//
// It reads only bounds, gaps between two unknowns, choices between two gaps, and
// resources whose tasks have known sizes. What it leaves out can only make a
// schedule harder to meet, so a refutation of the rest is one of the model.
package timeline

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Zero stands for time 0 in a Gap, which then is a bound.
const Zero term.Number = 0

// Gap says that Then is at least so much later than First. Each is a variable, or Zero.
type Gap struct {
	First, Then term.Number
	Least       int64
}

// Not is the opposite.
func (g Gap) Not() Gap { return Gap{g.Then, g.First, 1 - g.Least} }

// Formula is the gap as a term.
func (g Gap) Formula(terms *term.Store) term.Formula {
	sum := terms.NewSum()
	if g.First != Zero {
		sum.Add(1, g.First)
	}
	if g.Then != Zero {
		sum.Add(-1, g.Then)
	}
	difference, _ := sum.Total() // no time is near overflow
	return terms.AtMost(difference, -g.Least)
}

// Source is the part of a statement that an inference uses.
type Source struct {
	Unit    *model.Unit
	Formula term.Formula
}

// Schedule is what a model says about times.
type Schedule struct {
	model *model.Model
	terms *term.Store
	// Each point has two sides: 2i is its value, and 2i+1 the negative of that. So every
	// bound is a lower bound, and one rule serves both ends of a window. Point 0 is Zero.
	points    []term.Number
	placeOf   map[term.Number]int
	arcs      [][]arc // by the side that they leave
	pairs     []pair
	hasPair   map[[2]Gap]bool
	resources []resource
	usedBy    [][]int // the resources of each point
	longGap   bool
}

// arc says that one side is at least so much above another: always, or if a pair has that order.
type arc struct {
	to          int
	least       int64
	source      Source
	pair, order int // pair is -1 for always
}

// pair says that one of two gaps holds.
type pair struct {
	orders [2]Gap
	sides  [2][2]int // of each order: the value of First, and the negative of Then
	source Source
}

type resource struct {
	tasks    []task
	capacity int64
	// source is the statement of the whole resource. Without one, there is a statement for each pair.
	source Source
	apart  map[[2]int]Source
}

// task starts at the value of a side plus an offset.
type task struct {
	side                   int
	offset, duration, need int64
}

// mirrored is the task with time running backwards.
func (t task) mirrored() task { return task{t.side ^ 1, -t.offset - t.duration, t.duration, t.need} }

// Read gives the schedule in a model, or nil if it does not look like one: a puzzle that puts five houses in order does not.
func Read(m *model.Model) *Schedule {
	s := &Schedule{model: m, terms: m.Terms, placeOf: map[term.Number]int{}, hasPair: map[[2]Gap]bool{}}
	s.place(Zero)
	for _, unit := range m.Units {
		for _, f := range m.Terms.Conjuncts(nil, unit.Formula) {
			s.read(Source{unit, f})
		}
	}
	if !s.longGap && len(s.resources) == 0 {
		return nil
	}
	s.gatherMachines()
	return s
}

func (s *Schedule) place(point term.Number) int {
	i, known := s.placeOf[point]
	if !known {
		i, s.placeOf[point] = len(s.points), len(s.points)
		s.points, s.arcs, s.usedBy = append(s.points, point), append(s.arcs, nil, nil), append(s.usedBy, nil)
	}
	return i
}

func (s *Schedule) read(source Source) {
	switch node := s.terms.Node(source.Formula.ID()); {
	case node.Op == term.OpCumulative && !source.Formula.Negated():
		s.readResource(node.Resource(), source)
	case node.Op == term.OpAnd && len(node.Formulas) == 2:
		if a, b := s.gaps(node.Formulas[0].Not()), s.gaps(node.Formulas[1].Not()); len(a) == 1 && len(b) == 1 && s.isWhole(node.Formulas...) {
			s.addPair(a[0], b[0], source)
		}
	default:
		for _, gap := range s.gaps(source.Formula) {
			s.addArcs(gap, arc{source: source, pair: -1})
		}
	}
}

// isWhole reports whether the formulas are comparisons of the kind that one gap says all of.
func (s *Schedule) isWhole(formulas ...term.Formula) bool {
	return !slices.ContainsFunc(formulas, func(f term.Formula) bool { return s.terms.Op(f.ID()) != term.OpAtMost })
}

// gaps lists some that follow from a comparison.
func (s *Schedule) gaps(f term.Formula) []Gap {
	node := s.terms.Node(f.ID())
	if node.Op != term.OpAtMost && (node.Op != term.OpEqual || f.Negated()) {
		return nil
	}
	first, then := node.Numbers[0], Zero
	if sum := s.terms.Node(first.ID()); sum.Op == term.OpSum && len(sum.Numbers) == 2 && slices.Equal(sum.Ints, []int64{1, -1, 0}) {
		first, then = sum.Numbers[0], sum.Numbers[1]
	}
	switch gap := (Gap{first, then, -node.Ints[0]}); {
	case f.Negated():
		return s.betweenVariables(gap.Not())
	case node.Op == term.OpEqual:
		return append(s.betweenVariables(gap), s.betweenVariables(Gap{then, first, node.Ints[0]})...)
	default:
		return s.betweenVariables(gap)
	}
}

// betweenVariables spells out a gap after the latest of some times, or before the earliest.
func (s *Schedule) betweenVariables(g Gap) (gaps []Gap) {
	for _, first := range s.operands(g.First, term.OpMax) {
		for _, then := range s.operands(g.Then, term.OpMin) {
			a, ahead, isFirst := s.offsetOf(first)
			b, behind, isThen := s.offsetOf(then)
			if isFirst && isThen && a != b && max(g.Least, -g.Least) <= latestTime {
				gaps = append(gaps, Gap{a, b, g.Least + ahead - behind})
			}
		}
	}
	return gaps
}

func (s *Schedule) operands(n term.Number, op term.Op) []term.Number {
	if node := s.terms.Node(n.ID()); node.Op == op {
		return node.Numbers
	}
	return []term.Number{n}
}

// offsetOf reads n as an integer unknown, or Zero, plus a constant.
func (s *Schedule) offsetOf(n term.Number) (point term.Number, offset int64, ok bool) {
	node := s.terms.Node(n.ID())
	switch low, high := s.terms.Bounds(n); {
	case n == Zero:
		return Zero, 0, true
	case max(-low, high) > latestTime:
	case low == high:
		return Zero, low, true
	case node.Op == term.OpVariable:
		symbol := s.model.SymbolOf(node.Var())
		return n, 0, symbol != nil && symbol.Numeric
	case node.Op == term.OpSum && len(node.Ints) == 2 && len(node.Numbers) == 1 && node.Ints[0] == 1:
		point, _, ok = s.offsetOf(node.Numbers[0])
		return point, node.Ints[1], ok
	}
	return Zero, 0, false
}

func (s *Schedule) addArcs(g Gap, a arc) {
	first, then := 2*s.place(g.First), 2*s.place(g.Then)
	for _, sides := range [][2]int{{first, then}, {then + 1, first + 1}} {
		if a.to, a.least = sides[1], g.Least; a.to > 1 {
			s.arcs[sides[0]] = append(s.arcs[sides[0]], a)
		}
	}
	s.longGap = s.longGap || first > 0 && then > 0 && g.Least > 1 && s.terms.Values(g.Then).Len() > fewTimes
}

func (s *Schedule) addPair(a, b Gap, source Source) {
	p := pair{orders: [2]Gap{a, b}, source: source}
	if s.hasPair[p.orders] { // as when two tasks clash over several resources
		return
	}
	s.hasPair[p.orders] = true
	for order, gap := range p.orders {
		s.addArcs(gap, arc{pair: len(s.pairs), order: order})
		p.sides[order] = [2]int{2 * s.place(gap.First), 2*s.place(gap.Then) + 1}
	}
	s.pairs = append(s.pairs, p)
}

// readResource keeps the tasks that surely take place and have known sizes, against the largest capacity that there may be.
func (s *Schedule) readResource(r term.Resource, source Source) {
	read := resource{source: source}
	_, read.capacity = s.terms.Bounds(r.Capacity)
	for _, t := range r.Tasks {
		point, offset, isPlain := s.offsetOf(t.Start)
		duration, isTimed := s.terms.Fixed(t.Duration)
		need, isSized := s.terms.Fixed(t.Need)
		if t.Present != term.True || !isPlain || !isTimed || !isSized || duration > latestTime || max(need, read.capacity) > largestNeed {
			continue
		}
		for _, other := range read.tasks {
			if earlier := s.points[other.side/2]; need+other.need > read.capacity && earlier != point {
				s.addPair(Gap{earlier, point, other.offset + other.duration - offset}, Gap{point, earlier, offset + duration - other.offset}, source)
			}
		}
		read.tasks = append(read.tasks, task{2 * s.place(point), offset, duration, need})
	}
	if len(read.tasks) > 0 {
		s.addResource(read)
	}
}

func (s *Schedule) addResource(r resource) {
	for _, t := range r.tasks {
		s.usedBy[t.side/2] = append(s.usedBy[t.side/2], len(s.resources))
	}
	s.resources = append(s.resources, r)
}

// gatherMachines grows each pair of tasks that a statement of its own keeps apart into a set of which all are kept apart.
func (s *Schedule) gatherMachines() {
	gaps, apart, others := map[[2]int]int64{}, map[[2]int]Source{}, map[int][]int{}
	var loose [][2]int
	for _, p := range s.pairs {
		a, b, there, back := p.sides[0][0], p.sides[1][0], p.orders[0], p.orders[1]
		isLoose := s.terms.Op(p.source.Formula.ID()) == term.OpAnd && there.First == back.Then && there.Then == back.First
		if isLoose && min(a, b) > 0 && min(there.Least, back.Least) > 0 && gaps[[2]int{a, b}] == 0 {
			gaps[[2]int{a, b}], gaps[[2]int{b, a}], apart[[2]int{a, b}], apart[[2]int{b, a}] = there.Least, back.Least, p.source, p.source
			others[a], others[b], loose = append(others[a], b), append(others[b], a), append(loose, [2]int{a, b})
		}
	}
	covered := map[[2]int]bool{}
	for _, seed := range loose {
		if covered[seed] || len(s.resources) > len(s.points) {
			continue
		}
		sides := seed[:]
		for _, other := range others[seed[0]] {
			if !slices.ContainsFunc(sides, func(side int) bool { return gaps[[2]int{side, other}] == 0 }) {
				sides = append(sides, other)
			}
		}
		machine := resource{capacity: 1, apart: apart}
		for _, a := range sides {
			t := task{side: a, duration: latestTime, need: 1}
			for _, b := range sides {
				if covered[[2]int{a, b}] = true; a != b {
					t.duration = min(t.duration, gaps[[2]int{a, b}])
				}
			}
			machine.tasks = append(machine.tasks, t)
		}
		if len(sides) > 2 {
			s.addResource(machine)
		}
	}
}
