package neighbourhood

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Chooser draws the neighbourhoods of one model's solutions.
type Chooser struct {
	*structure
	// Kinds are those that suit the model. There are none if it has nothing to decide.
	Kinds []*Kind

	random    *rand.Rand
	penalties []term.Formula
	solution  term.Assignment
	values    *term.Evaluation
}

// Kind is a way to pick decisions that belong together, and how many of them to pick.
type Kind struct {
	pick func(c *Chooser, count int) []term.Var
	// local says that the times which are picked change places only with each other.
	local bool

	size, most float64
	searches   int
}

// Neighbourhood is formulas that hold in a solution.
type Neighbourhood struct {
	// Kept are to hold still. If there are none, the neighbourhood is the whole model.
	Kept []term.Formula
	// Freed may change.
	Freed []term.Formula
	// Chain is kept too. It orders tasks in ways that the model does not speak of.
	Chain []term.Formula
}

// New reads a model. The penalties are formulas that add to the cost; neighbourhoods favour those that hold.
func New(m *model.Model, cost term.Number, penalties []term.Formula, seed uint64) *Chooser {
	c := &Chooser{structure: read(m, cost), random: rand.New(rand.NewPCG(seed, 0)), penalties: penalties, values: m.Terms.Evaluate(nil)}
	offer := func(suits bool, pick func(*Chooser, int) []term.Var, local bool) {
		if all := float64(len(c.decisions)); suits && all > 0 {
			c.Kinds = append(c.Kinds, &Kind{pick: pick, local: local, size: max(1, min(firstSize, all/4)), most: all})
		}
	}
	tabular := slices.ContainsFunc(c.decisions, func(v term.Var) bool { return len(m.SymbolOf(v).Params) > 1 })
	offer(len(c.times) > 0, (*Chooser).timeWindow, true)
	offer(len(c.resources) > 1 && len(c.chained) < len(c.resources), (*Chooser).machines, true)
	offer(len(c.tours) > 0, (*Chooser).nearbyNodes, false)
	offer(len(c.tours) > 0, (*Chooser).stretchOfTour, false)
	offer(tabular, (*Chooser).rows, false)
	offer(tabular && len(c.choices) > 0, (*Chooser).block, false)
	offer(len(c.tours) == 0 && slices.ContainsFunc(c.choices, func(v term.Var) bool { return !c.terms.IsAtom(v) }), (*Chooser).sameValues, false)
	offer(true, (*Chooser).connected, false)
	offer(true, (*Chooser).anyAtAll, false)
	return c
}

// Adapt makes the kind's neighbourhoods larger if the last was searched to the end, and otherwise smaller.
func (k *Kind) Adapt(exhausted bool) {
	k.searches++
	factor := max(slowestChange, 1+1/math.Sqrt(float64(1+k.searches)))
	if !exhausted {
		factor = 1 / factor
	}
	k.size = max(1, min(k.size*factor, k.most))
}

// Around draws a neighbourhood of a solution.
func (c *Chooser) Around(solution term.Assignment, kind *Kind) (n Neighbourhood) {
	if kind.size == kind.most {
		return n
	}
	c.solution = solution
	c.values.Reset(solution)
	free := make([]bool, len(c.roles))
	for _, v := range kind.pick(c, int(kind.size)) {
		free[v] = true
		for _, other := range c.attached[v] {
			free[other] = true
		}
	}
	frees := func(a, b term.Var) bool { return free[a] && free[b] || !kind.local && (free[a] || free[b]) }
	add := func(f term.Formula, freed bool) {
		if freed {
			n.Freed = append(n.Freed, f)
		} else {
			n.Kept = append(n.Kept, f)
		}
	}
	for _, v := range c.choices {
		add(c.terms.Has(v, solution[v]), free[v])
	}
	for _, o := range c.orders {
		if c.values.Holds(o.holds) {
			add(o.holds, frees(o.first, o.second))
		}
	}
	for _, tasks := range c.chained {
		running := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return !c.values.Holds(t.Present) || free[t.time] && !kind.local })
		c.forNeighboursInTime(running, func(a, b task) {
			if !frees(a.time, b.time) {
				n.Chain = append(n.Chain, c.terms.Precedes(a.Task, b.Task))
			}
		})
	}
	return n
}

// forNeighboursInTime visits the pairs of which one ends before the other starts, with no whole task between them.
func (c *Chooser) forNeighboursInTime(tasks []task, visit func(a, b task)) {
	start := func(t task) int64 { return c.values.Value(t.Start) }
	end := func(t task) int64 { return start(t) + c.values.Value(t.Duration) }
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(start(a), start(b)) })
	for _, a := range tasks {
		next, _ := slices.BinarySearchFunc(tasks, end(a), func(t task, moment int64) int { return cmp.Compare(start(t), moment) })
		for firstEnd := int64(math.MaxInt64); next < len(tasks) && start(tasks[next]) < firstEnd; next++ {
			visit(a, tasks[next])
			firstEnd = min(firstEnd, end(tasks[next]))
		}
	}
}
