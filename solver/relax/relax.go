// Package relax bounds an objective during a search by linear programming.
//
// The linear constraints are solved with fractional values, within the bounds that
// hold at the time. Floating point only suggests how much of each row to take. The
// rows are then added up in exact integers, which gives an inequality that is true
// whatever was rounded, and the solver propagates and explains that like any other.
package relax

import (
	"math"

	"github.com/thus-lang/thus/solver/sat"
)

// Problem is what is known to be linear about some integers of a solver.
type Problem struct {
	Columns []sat.Int
	Rows    []Sum // each is at most zero
	Goal    Named // to be made small

	Squares   []Square
	Different [][]Named // the members of each list all differ
}

// Sum is a constant plus multiples of different columns.
type Sum struct {
	Terms    []Term
	Constant int64
}

// Term is a multiple of the column with that number.
type Term struct {
	Column int
	Weight int64
}

// Named is a sum, and the integer that equals it.
type Named struct {
	Sum
	X sat.Int
}

// Square says that a column is the square of a sum.
type Square struct {
	Column int
	Of     Sum
}

// relaxation is the propagator. Rows wait outside the tableau until they are broken.
type relaxation struct {
	Problem
	columns []column
	tableau *tableau
	active  []activeRow // by row variable of the tableau
	waiting []bool      // by row of the problem
	point   []float64   // the last solution, by column
	goal    float64     // the scale of the tableau's costs

	settled bool  // the last solution broke nothing
	cutoff  int64 // the goal's upper bound at that time
	rooted  bool  // the bounds of the different members have been tightened
	account account

	ranked  []ranked
	weights []int64 // by column: a sum that is being gathered
	terms   []sat.Term
}

// A column is scaled so that its range at the start is 0..1.
type column struct {
	low         int64
	width, size float64
}

type activeRow struct {
	Sum
	origin      int // its number in the problem, or cut, or vacant
	scale, size float64
	idle        int // solutions for which it has had slack
}

const cut, vacant = -1, -2

// Add makes the solver use the relaxation from now on. It constrains nothing new.
func Add(s *sat.Solver, p Problem) {
	n := len(p.Columns)
	r := &relaxation{Problem: p, point: make([]float64, n), weights: make([]int64, n), waiting: make([]bool, len(p.Rows))}
	h := s.Add(r, s.True(), sat.Costly)
	s.WakeOnHigh(p.Goal.X, h)
	for _, x := range p.Columns {
		s.WakeOnLow(x, h)
		s.WakeOnHigh(x, h)
		r.columns = append(r.columns, column{s.Low(x), float64(max(1, s.High(x)-s.Low(x))), magnitude(s, x)})
	}
	r.account = account{since: s.Work(), conflictsBefore: s.Conflicts()}
	r.restart()
	s.Dive()
}

func magnitude(s *sat.Solver, x sat.Int) float64 {
	return float64(max(1, -s.RootLow(x), -s.RootLow(x.Neg())))
}

// restart empties the tableau, and with it the errors of rounding.
func (r *relaxation) restart() {
	r.tableau, r.active = newTableau(len(r.columns)), nil
	for i := range r.waiting {
		r.waiting[i] = true
	}
	r.aimAt(r.Goal)
}

func (r *relaxation) aimAt(goal Named) {
	var scaled []entry
	scaled, r.goal, _ = r.scaled(goal.Sum)
	r.tableau.setCosts(scaled)
	r.settled = false
}

func (r *relaxation) Propagate(s *sat.Solver) bool {
	if !r.account.allows(s) {
		return true
	}
	before := s.Work()
	if r.tableau.pivots > pivotsPerRestart {
		r.restart()
	}
	ok := (r.rooted || r.tightenMembers(s)) && r.bound(s, r.Goal)
	r.account.note(s.Work()-before, !ok)
	return ok
}

// tightenMembers bounds each sum that must differ from others, since the cuts depend on those
// bounds: that y - x is positive where x < y is more than the bounds of x and y can show.
func (r *relaxation) tightenMembers(s *sat.Solver) bool {
	r.rooted = true
	defer r.aimAt(r.Goal)
	limit := s.Work() + firstAllowance/2
	for range tighteningPasses {
		for _, members := range r.Different {
			for _, member := range members {
				if len(member.Terms) < 2 || s.Work() > limit {
					continue
				}
				if r.aimAt(member); !r.bound(s, member) {
					return false
				}
			}
		}
	}
	return true
}

// bound minimises the goal that the tableau aims at, and propagates what that shows.
func (r *relaxation) bound(s *sat.Solver, goal Named) bool {
	t := r.tableau
	for j, x := range r.Columns {
		c := &r.columns[j]
		t.low[j], t.high[j] = float64(s.Low(x)-c.low)/c.width, float64(s.High(x)-c.low)/c.width
	}
	moved := t.followBounds()
	defer func() { s.Charge(len(r.Columns)/2 + t.work/stepsPerWork); t.work = 0 }()
	if !moved && r.settled && r.cutoff == s.High(goal.X) && t.mostBroken() < 0 {
		r.suggest(s)
		return true
	}
	if s.Level() == 0 && r.cutoff != s.High(goal.X) {
		s.Dive()
	}
	r.settled, r.cutoff = false, s.High(goal.X)
	ceiling := (float64(r.cutoff-r.atLows(goal.Sum)) + margin) / r.goal
	rounds := roundsInSearch
	if s.Level() == 0 {
		rounds = roundsAtRoot
	}
	for ; rounds > 0 && t.work < mostSteps; rounds-- {
		outcome, proof := t.optimise(ceiling, pivotsPerRound)
		if outcome == infeasible {
			return r.enforce(s, proof, Named{}, 0)
		}
		if outcome != optimal {
			break
		}
		for j, c := range r.columns {
			r.point[j] = float64(c.low) + float64(t.value[j]*c.width)
		}
		if r.settled = !r.separate(s); r.settled {
			break
		}
	}
	r.suggest(s)
	return r.enforce(s, t.costs, goal, 1/r.goal)
}

// suggest has the search try the nearest whole values first.
func (r *relaxation) suggest(s *sat.Solver) {
	for j, x := range r.Columns {
		s.Aim(x, int64(math.Round(r.point[j])))
	}
}

// scaled restates a sum's terms over the scaled columns, with the largest weight 1.
// Size bounds the magnitude of any part of the sum.
func (r *relaxation) scaled(sum Sum) (entries []entry, scale, size float64) {
	entries, scale, size = make([]entry, len(sum.Terms)), 1, math.Abs(float64(sum.Constant))
	for i, t := range sum.Terms {
		c := &r.columns[t.Column]
		entries[i] = entry{t.Column, float64(t.Weight) * c.width}
		scale, size = max(scale, math.Abs(entries[i].weight)), size+float64(math.Abs(float64(t.Weight))*c.size)
	}
	for i := range entries {
		entries[i].weight /= scale
	}
	return entries, scale, size
}

// atLows is the value of a sum where all scaled columns are zero.
func (r *relaxation) atLows(sum Sum) int64 {
	total := sum.Constant
	for _, t := range sum.Terms {
		total += t.Weight * r.columns[t.Column].low
	}
	return total
}

// enforce adds up the rows that hold a line of the tableau down, and so much of `goal <= goal.X`.
func (r *relaxation) enforce(s *sat.Solver, line []float64, goal Named, goalShare float64) bool {
	t := r.tableau
	share := func(i int) float64 {
		if r.active[i].origin == vacant {
			return 0
		}
		return t.share(len(r.columns)+i, line) / r.active[i].scale
	}
	_, _, size := r.scaled(goal.Sum)
	size = float64(goalShare * (size + magnitude(s, goal.X)))
	for i := range r.active {
		size += float64(share(i) * r.active[i].size)
	}
	if !(size > 0) {
		return true
	}
	// Shares are often simple fractions of the goal's, and then come out exact.
	unit := mostExact / size
	if goalShare > 0 {
		_, exponent := math.Frexp(unit * goalShare)
		unit = math.Ldexp(0.5, exponent) / goalShare
	}
	whole := func(share float64) int64 { return int64(math.Round(share * unit)) }
	limit := -r.gather(goal.Sum, whole(goalShare))
	for i := range r.active {
		limit -= r.gather(r.active[i].Sum, whole(share(i)))
	}
	r.terms = append(r.terms[:0], sat.Term{Weight: -whole(goalShare), X: goal.X})
	least, widest := r.terms[0].Weight*s.High(goal.X), int64(0)
	for j, weight := range r.weights {
		if x := r.Columns[j]; weight != 0 {
			low, high := weight*s.Low(x), weight*s.High(x)
			least, widest = least+min(low, high), max(widest, high-low, low-high)
			r.terms, r.weights[j] = append(r.terms, sat.Term{Weight: weight, X: x}), 0
		}
	}
	return least+widest <= limit && s.Level() > 0 || s.Enforce(r.terms, limit)
}

// gather adds a multiple of a sum's terms to the weights, and gives that of its constant.
func (r *relaxation) gather(sum Sum, times int64) int64 {
	if times != 0 {
		for _, t := range sum.Terms {
			r.weights[t.Column] += times * t.Weight
		}
		r.tableau.work += 2 * len(sum.Terms)
	}
	return times * sum.Constant
}

// account keeps the relaxation to the work that it is worth. It may always take a
// small share, and earns more with each conflict that it finds.
type account struct {
	since, conflictsBefore int64
	spent, conflicts       int64
}

func (a *account) note(work int64, conflict bool) {
	if a.spent += work; conflict {
		a.conflicts++
	}
}

func (a *account) allows(s *sat.Solver) bool {
	others := s.Work() - a.since - a.spent
	usualCost := others / max(1, s.Conflicts()-a.conflictsBefore)
	return a.spent <= firstAllowance+others/idleShare+conflictWorth*usualCost*a.conflicts
}
