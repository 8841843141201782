package ground

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/internal/digraph"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// definedAtom is one tuple of a definition.
type definedAtom struct {
	symbol     *symbol
	atom, body term.Formula
	possible   bool
	needs      []int // the atoms of its group that the body mentions
}

// complete gives each tuple of a group an atom, and a unit that makes the atom
// equal to its body. Further units keep cycles from supporting themselves.
func (e *Evaluator) complete(group []*symbol, everyTuple bool) {
	first := term.Var(e.terms.Vars())
	for _, s := range group {
		if s.derived.hasAtoms = true; !everyTuple {
			s.Tuples = s.derived.rank.Keys()
		}
		e.addVariables(s, term.Domain{})
	}
	e.defining = group
	defer func() { e.defining = nil }()
	var atoms []definedAtom
	for _, s := range group {
		for i := range s.Len() {
			atoms = append(atoms, e.defineAtom(s, s.Var(i)))
		}
	}
	for i := range atoms {
		for _, v := range e.terms.VarsOf(atoms[i].body.ID()) {
			// What can hold never needs what cannot, nor the other way round.
			if k := int(v - first); k >= 0 && k < len(atoms) && atoms[k].possible == atoms[i].possible {
				atoms[i].needs = append(atoms[i].needs, k)
			}
		}
	}
	for _, cycle := range cycles(len(atoms), func(i int) []int { return atoms[i].needs }) {
		switch one := atoms[cycle[0]]; {
		case !one.possible:
			e.addCycleUnit(one.symbol, e.supportedFromOutside(atoms, cycle))
		case !one.symbol.derived.fixed:
			e.addCycleUnit(one.symbol, e.supportedInOrder(atoms, cycle))
		}
	}
}

func (e *Evaluator) defineAtom(s *symbol, v term.Var) definedAtom {
	args := s.Args(v)
	defined := definedAtom{symbol: s, atom: e.terms.Atom(v), possible: s.derived.has(args)}
	e.inBody(s, args, func(body syntax.Expr) {
		var words string
		defined.body, words = e.definiens(body)
		unit := e.addTupleUnit(s, args, words, e.terms.Iff(defined.atom, defined.body))
		unit.Head, unit.Body = defined.atom, defined.body
	})
	return defined
}

// definiens grounds a definition's body, and words it to follow the head,
// leaving out the alternatives that known data rules out.
func (e *Evaluator) definiens(body syntax.Expr) (f term.Formula, words string) {
	alternatives := []syntax.Expr{body}
	if logic, ok := body.(*syntax.Logic); ok && logic.Op == syntax.Or {
		alternatives = logic.Operands
	}
	var open []term.Formula
	var texts []string
	for _, alternative := range alternatives {
		if e.cite(func() { f = e.formula(alternative) }); f == term.True {
			return f, " holds, since " + e.Quote(alternative)
		}
		if f != term.False {
			open, texts = append(open, f), append(texts, e.Quote(alternative))
		}
	}
	if len(open) == 0 {
		return term.False, " has no support: it needs " + e.Quote(body)
	}
	return e.terms.Or(open...), " exactly when " + strings.Join(texts, " or ")
}

// addTupleUnit adds what the definition says of one tuple, from inside its body. Without a label, words follow the head.
func (e *Evaluator) addTupleUnit(s *symbol, args []value.Value, words string, f term.Formula) *model.Unit {
	unit := e.addDefinitionUnit(s, s.Applied(args)+words, f)
	if label := s.derived.statement.Label; label != nil {
		unit.Text, unit.Labelled = value.Display(e.known(label)), true
	}
	return unit
}

func (e *Evaluator) addDefinitionUnit(s *symbol, text string, f term.Formula) *model.Unit {
	unit := &model.Unit{Kind: model.Definition, At: s.derived.statement.Span, Cost: definitionCost(s), Standing: model.Law, Formula: f, Text: text}
	e.Model.Add(unit)
	return unit
}

func (e *Evaluator) addCycleUnit(s *symbol, f term.Formula) {
	e.addDefinitionUnit(s, "A cycle of "+s.Name+" cannot support itself", f).Labelled = true
}

// definitionCost puts a helper's definition in the background, since a helper is never explained.
func definitionCost(s *symbol) int {
	if s.Helper {
		return 0
	}
	return model.RuleCost
}

// supportedFromOutside says that if any atom of a cycle holds, one holds
// without the help of the others. For atoms that can never hold, that is enough.
func (e *Evaluator) supportedFromOutside(atoms []definedAtom, cycle []int) term.Formula {
	return e.loopFormula(cycle, func(i int) (atom, support term.Formula) { return atoms[i].atom, atoms[i].body })
}

// loopFormula says that if any member's atom holds, some member has its support with all their atoms false.
func (e *Evaluator) loopFormula(cycle []int, member func(i int) (atom, support term.Formula)) term.Formula {
	without := e.terms.NewRewriter()
	atoms, supports := make([]term.Formula, len(cycle)), make([]term.Formula, len(cycle))
	for k, i := range cycle {
		atoms[k], supports[k] = member(i)
		without.ReplaceFormula(atoms[k], term.False)
	}
	for k, support := range supports {
		supports[k] = without.Formula(support)
	}
	return e.terms.Implies(e.terms.Or(atoms...), e.terms.Or(supports...))
}

// supportedInOrder says that the atoms of a cycle can be put in an order in
// which each that holds rests only on earlier ones.
func (e *Evaluator) supportedInOrder(atoms []definedAtom, cycle []int) term.Formula {
	graph := make([][]int, len(cycle))
	heads, bodies := make([]term.Formula, len(cycle)), make([]term.Formula, len(cycle))
	for from, i := range cycle {
		heads[from], bodies[from] = atoms[i].atom, atoms[i].body
		for _, need := range atoms[i].needs {
			if to, inside := slices.BinarySearch(cycle, need); inside && to != from {
				graph[from] = append(graph[from], to)
			}
		}
	}
	var order []int
	if len(graph) <= e.thresholds.eliminatedVertices {
		order = digraph.EliminationOrder(graph)
	}
	var earlier ordering
	if order != nil {
		if passages := e.passages(heads, bodies); passages != nil {
			return e.supportedByPaths(heads, passages, order)
		}
		earlier = e.byElimination(graph, order)
	} else {
		earlier = e.byLevels(graph)
	}
	// Support from outside is implied, but saves a solver much work.
	conditions := append([]term.Formula{e.supportedFromOutside(atoms, cycle)}, earlier.conditions...)
	for from, i := range cycle {
		e.step()
		earlierOnly := e.terms.NewRewriter()
		earlierOnly.ReplaceFormula(atoms[i].atom, term.False)
		for k, to := range graph[from] {
			need := atoms[cycle[to]].atom
			earlierOnly.ReplaceFormula(need, e.terms.And(need, earlier.edges[from][k]))
		}
		conditions = append(conditions, e.terms.Implies(atoms[i].atom, earlierOnly.Formula(atoms[i].body)))
	}
	return e.terms.And(conditions...)
}
