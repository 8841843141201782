// Package neighbourhood chooses what to keep of a solution, so that a search for a
// better one has little left to decide. It reads the model's structure from its terms.
//
// A choice is kept by its value. A time is kept only by its order among other times,
// so that a schedule can close up around the part that changes. Any other wide
// number, such as a makespan, is taken to follow from those and is always left free.
package neighbourhood

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

type role uint8

const (
	unused role = iota
	quantity
	choice
	time
)

// An order is a formula that puts one time before another, and that the model leaves open.
type order struct {
	holds         term.Formula
	first, second term.Var
}

// A task is one whose start depends on a single variable.
type task struct {
	term.Task
	time term.Var
}

type structure struct {
	model *model.Model
	terms *term.Store
	roles []role // by variable

	decisions, choices, times []term.Var

	orders    []order
	resources [][]task
	chained   [][]task                // those resources whose pairs are not among the orders
	attached  map[term.Var][]term.Var // by time: the choices that settle what its tasks use
	tours     []term.Tour
	prices    map[term.Number]term.Node // by successor: the table of its costs
	links     [][]term.ID               // by node: its parents and children within constraints
}

func read(m *model.Model, cost term.Number) *structure {
	s := &structure{
		model: m, terms: m.Terms, roles: make([]role, m.Terms.Vars()), links: make([][]term.ID, m.Terms.Len()),
		attached: map[term.Var][]term.Var{}, prices: map[term.Number]term.Node{},
	}
	walker, seen := s.terms.NewWalker(), map[term.Formula]bool{}
	for _, unit := range m.Units {
		for _, f := range s.terms.Conjuncts(nil, unit.Formula) {
			walker.Walk(f.ID(), s.readNode)
			s.readOrders(f, seen)
		}
	}
	walker.Walk(cost.ID(), s.readNode)
	for _, part := range s.terms.Node(cost.ID()).Numbers {
		if node := s.terms.Node(part.ID()); node.Op == term.OpTable {
			s.prices[node.Numbers[0]] = node
		}
	}
	if vars := s.terms.VarsOf(cost.ID()); len(vars) == 1 {
		s.roles[vars[0]] = unused
	}
	if s.choices, s.times = s.having(choice), s.having(time); len(s.choices)+len(s.times) == 0 {
		s.choices = s.having(quantity)
	}
	s.decisions = slices.Concat(s.choices, s.times)
	return s
}

// having leaves out the variables that a definition fixes.
func (s *structure) having(r role) (vars []term.Var) {
	for _, symbol := range s.model.Symbols {
		for i := 0; i < symbol.Len() && !symbol.Derived; i++ {
			if s.roles[symbol.Var(i)] == r {
				vars = append(vars, symbol.Var(i))
			}
		}
	}
	return vars
}

func (s *structure) cast(v term.Var, r role) { s.roles[v] = max(s.roles[v], r) }

func (s *structure) readNode(id term.ID, node term.Node) {
	for _, f := range node.Formulas {
		s.link(id, f.ID())
	}
	for _, n := range node.Numbers {
		s.link(id, n.ID())
	}
	switch node.Op {
	case term.OpAtom, term.OpVariable:
		if s.cast(node.Var(), quantity); s.terms.Domain(node.Var()).Len() <= fewValues {
			s.cast(node.Var(), choice)
		}
	case term.OpCumulative:
		s.readResource(node.Resource())
	case term.OpCircuit:
		s.tours = append(s.tours, node.Tour())
		fallthrough
	case term.OpEqual, term.OpTable, term.OpDistinct:
		for _, n := range node.Numbers {
			if v, ok := s.variable(n); ok {
				s.cast(v, choice)
			}
		}
	}
}

func (s *structure) link(parent, child term.ID) {
	if node := s.terms.Node(child); node.Op == term.OpAtom || node.Op == term.OpVariable || len(node.Formulas)+len(node.Numbers) > 0 {
		s.links[parent], s.links[child] = append(s.links[parent], child), append(s.links[child], parent)
	}
}

func (s *structure) variable(n term.Number) (term.Var, bool) {
	if node := s.terms.Node(n.ID()); node.Op == term.OpVariable {
		return node.Var(), true
	}
	return 0, false
}

// readOrders reports whether f compares two wide variables, and notes such comparisons where they are
// alternatives to each other. One that has no rival follows from the choices, and need not be kept.
func (s *structure) readOrders(f term.Formula, seen map[term.Formula]bool) bool {
	if compares, known := seen[f]; known {
		return compares
	}
	_, seen[f] = s.asOrder(f)
	var comparing []term.Formula
	for _, part := range s.partsOf(f) {
		if s.readOrders(part, seen) {
			comparing, seen[f] = append(comparing, part), true
		}
	}
	if f.Negated() && len(comparing) > 1 {
		for _, alternative := range comparing {
			for _, part := range s.terms.Conjuncts(nil, alternative) {
				if o, ok := s.asOrder(part); ok {
					s.cast(o.first, time)
					s.cast(o.second, time)
					s.orders = append(s.orders, o)
				}
			}
		}
	}
	return seen[f]
}

// partsOf gives the conjuncts or the alternatives of f.
func (s *structure) partsOf(f term.Formula) (parts []term.Formula) {
	if node := s.terms.Node(f.ID()); node.Op == term.OpAnd {
		for _, part := range node.Formulas {
			parts = append(parts, s.terms.Xor(part, term.Truth(f.Negated())))
		}
	}
	return parts
}

func (s *structure) asOrder(f term.Formula) (_ order, ok bool) {
	var wide []term.Var
	if node := s.terms.Node(f.ID()); node.Op == term.OpAtMost {
		for _, n := range s.terms.Node(node.Numbers[0].ID()).Numbers {
			if v, ok := s.variable(n); ok && s.terms.Domain(v).Len() > fewValues {
				wide = append(wide, v)
			}
		}
	}
	if len(wide) != 2 {
		return order{}, false
	}
	return order{f, wide[0], wide[1]}, true
}

func (s *structure) readResource(r term.Resource) {
	var tasks []task
	isMachine := len(r.Tasks) <= mostOrderedTasks
	for _, t := range r.Tasks {
		if vars := s.terms.VarsOf(t.Start.ID()); len(vars) == 1 {
			s.cast(vars[0], time)
			s.attached[vars[0]] = append(s.attached[vars[0]], s.terms.VarsOf(t.Present.ID(), t.Duration.ID(), t.Need.ID())...)
			tasks, isMachine = append(tasks, task{t, vars[0]}), isMachine && t.Present == term.True && s.terms.Clash(r, t, t)
		}
	}
	if s.resources = append(s.resources, tasks); !isMachine {
		s.chained = append(s.chained, tasks)
		return
	}
	for i, a := range tasks {
		for _, b := range tasks[:i] {
			s.orders = append(s.orders, order{s.terms.Precedes(a.Task, b.Task), a.time, b.time}, order{s.terms.Precedes(b.Task, a.Task), b.time, a.time})
		}
	}
}
