package encode

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/global"
	"github.com/thus-lang/thus/solver/sat"
)

// addResource hands a resource to the solver. Tasks of which no two fit together are a
// machine. If they all are, and few, the order of each pair is the best thing to branch on.
func (e *Encoder) addResource(to target, r term.Resource) {
	r.Tasks = slices.DeleteFunc(slices.Clone(r.Tasks), func(t term.Task) bool { return e.lower(t.Present) == never })
	terms, tasks := e.terms, make([]global.Task, len(r.Tasks))
	e.expand(to, e.lower(terms.AtLeast(r.Capacity, 0)))
	for i, t := range r.Tasks {
		tasks[i] = global.Task{
			Start: e.integer(t.Start), Duration: e.integer(t.Duration), End: e.integer(terms.End(t)), Need: e.integer(t.Need),
			Present: e.useBothWays(e.lower(t.Present)),
		}
		e.expand(to, e.lower(terms.Implies(t.Present, terms.LessOrEqual(t.Need, r.Capacity))))
	}
	var machine []global.Task
	for i, t := range r.Tasks {
		if terms.Clash(r, t, t) {
			machine = append(machine, tasks[i])
			machine[len(machine)-1].Need = sat.Constant(1)
		}
	}
	if len(machine) > 2 {
		global.AddMachine(e.leave(len(machine)), e.condition(to), machine)
	}
	if len(machine) < len(tasks) || len(tasks) > e.limits.orderedTasks {
		global.AddResource(e.leave(len(tasks)), e.condition(to), tasks, e.integer(r.Capacity))
		return
	}
	for i, a := range r.Tasks {
		for _, b := range r.Tasks[:i] {
			e.keepApart(to, b, a)
		}
	}
}

// keepApart has no order hold unless both tasks are present, so the search never orders one that is absent.
func (e *Encoder) keepApart(to target, a, b term.Task) {
	present := e.and(e.lower(a.Present), e.lower(b.Present))
	if present == always {
		e.expand(to, e.lower(e.terms.Apart(a, b)))
		return
	}
	orders := e.inputs(2)
	for i, order := range []term.Formula{e.terms.Precedes(a, b), e.terms.Precedes(b, a)} {
		e.expand(target(orders[i]), present)
		e.expand(target(orders[i]), e.lower(order))
	}
	e.clause(to, e.lower(a.Present).not(), e.lower(b.Present).not(), orders[0], orders[1])
}

func (e *Encoder) integer(n term.Number) sat.Int { return e.number(n).integer(e) }

// pairs are the required clauses which say that one of two tasks ends before the other starts.
type pairs struct {
	gaps   map[[2]term.Number]int64 // how long after the first the second starts, if it does come after
	others map[term.Number][]term.Number
	loose  [][2]term.Number // those that are new since machines were last gathered
}

// notePair looks at a required clause, given as the formulas that may not both hold.
func (e *Encoder) notePair(denied []term.Formula) {
	if len(denied) != 2 || e.style != ForSearch {
		return
	}
	a, gap, b := e.precedence(denied[0].Not())
	c, back, d := e.precedence(denied[1].Not())
	p := &e.pairs
	if gap <= 0 || back <= 0 || a != d || b != c || p.gaps[[2]term.Number{a, b}] > 0 {
		return
	}
	if p.gaps == nil {
		p.gaps, p.others = map[[2]term.Number]int64{}, map[term.Number][]term.Number{}
	}
	p.gaps[[2]term.Number{a, b}], p.gaps[[2]term.Number{b, a}] = gap, back
	p.others[a], p.others[b], p.loose = append(p.others[a], b), append(p.others[b], a), append(p.loose, [2]term.Number{a, b})
}

// precedence reads f as first + gap <= second. The gap is 0 if it is no such thing.
func (e *Encoder) precedence(f term.Formula) (first term.Number, gap int64, second term.Number) {
	node := e.terms.Node(f.ID())
	if node.Op != term.OpAtMost {
		return 0, 0, 0
	}
	switch sum := e.terms.Node(node.Numbers[0].ID()); {
	case !sum.IsDifference():
		return 0, 0, 0
	case f.Negated():
		return sum.Numbers[1], node.Ints[0] + 1, sum.Numbers[0]
	default:
		return sum.Numbers[0], -node.Ints[0], sum.Numbers[1]
	}
}

// gatherMachines grows each new pair that is in no machine yet into a set of tasks that are all kept apart.
// Where sets overlap much, as in a colouring, few are worth having, so it stops when they outweigh the pairs.
func (e *Encoder) gatherMachines() {
	p, covered := &e.pairs, map[[2]term.Number]bool{}
	effort := effortPerPair * len(p.loose)
	for _, pair := range p.loose {
		if covered[pair] || effort < 0 {
			continue
		}
		starts := pair[:]
		for _, other := range p.others[pair[0]] {
			if effort--; !slices.ContainsFunc(starts, func(start term.Number) bool { return p.gaps[[2]term.Number{start, other}] == 0 }) {
				starts = append(starts, other)
			}
		}
		if effort -= len(starts) * len(starts); len(starts) < 3 {
			continue
		}
		tasks := make([]global.Task, len(starts))
		for i, a := range starts {
			duration := int64(term.MaxMagnitude)
			for _, b := range starts {
				covered[[2]term.Number{a, b}], duration = true, min(duration, cmp.Or(p.gaps[[2]term.Number{a, b}], duration))
			}
			start := e.integer(a)
			tasks[i] = global.Task{Start: start, Duration: sat.Constant(duration), End: start.Plus(duration), Need: sat.Constant(1), Present: e.condition(required)}
		}
		global.AddMachine(e.leave(len(tasks)), e.condition(required), tasks)
		e.schedules = true
	}
	p.loose = nil
}
