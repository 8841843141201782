package ground

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

const (
	// MaxCost keeps the total of any explanation far from overflow.
	MaxCost = 1_000_000_000
	// maxInstances is the largest `forall` whose instances are kept for explanations.
	maxInstances = 20_000
)

// impossibleValue is a comparison of a term with a value that it never has.
type impossibleValue struct {
	at      syntax.Expr
	subject term.Number
	value   value.Value
}

func (e *Evaluator) assert(s *syntax.Assert) {
	unit := &model.Unit{Kind: model.Clue, At: s.Span, Cost: model.ClueCost}
	if s.Word == syntax.Rule {
		unit.Kind, unit.Cost = model.Rule, model.RuleCost
	}
	if s.Label != nil {
		unit.Text, unit.Labelled = value.Display(e.known(s.Label)), true
	}
	if s.Cost != nil {
		unit.Cost = e.cost(s)
	}
	e.impossible = nil
	e.cite(func() { unit.Formula, unit.Instances = e.withInstances(s.Formula) })

	if s.Word == syntax.Given || s.Word == syntax.Tell && s.Cost == nil {
		if facts, ok := e.Model.Facts(unit.Formula); ok {
			e.give(unit, facts)
			return
		}
		e.refuseAsGiven(s, unit.Formula)
	}
	if !unit.Labelled {
		unit.Text = e.Filled(s.Formula)
	}
	e.Model.Units = append(e.Model.Units, unit)
}

func (e *Evaluator) cost(s *syntax.Assert) int {
	if s.Word == syntax.Given {
		panic(e.failf(s.Cost, "a given fact always costs 1; use `clue` to set a cost"))
	}
	v := e.known(s.Cost)
	cost, ok := value.Whole(v)
	if !ok || cost < 0 || cost > MaxCost {
		panic(e.failf(s.Cost, "a cost is a whole number from 0 to %s, not %s", value.Grouped(MaxCost), value.Brief(v)))
	}
	return int(cost)
}

// withInstances grounds a formula, keeping the instances of an outer `forall` apart.
func (e *Evaluator) withInstances(expr syntax.Expr) (term.Formula, []model.Instance) {
	x, ok := expr.(*syntax.Quantified)
	if !ok || x.Quantifier != syntax.Forall {
		return e.formula(expr), nil
	}
	var instances []model.Instance
	parts := junction{decisive: term.False}
	e.each(x.Loop, relevanceOf(x), func(guard term.Formula) bool {
		f := e.instance(x, guard)
		if parts = parts.with(f); f != term.True && len(instances) <= maxInstances {
			instances = append(instances, model.Instance{Formula: f, Bindings: e.bindings(x.Loop)})
		}
		return !parts.decided
	})
	if len(instances) > maxInstances {
		instances = nil
	}
	return parts.result(e.terms), instances
}

func (e *Evaluator) bindings(loop *syntax.Loop) []value.Field {
	names := e.plan(loop).names
	fields := make([]value.Field, 0, len(names))
	for _, name := range names {
		if v := e.eval(name); !holdsUnknown(v) {
			fields = append(fields, value.Field{Name: name.Text, Value: v})
		}
	}
	return fields
}

// give adds a unit for each fact.
func (e *Evaluator) give(statement *model.Unit, facts []term.Formula) {
	for _, f := range facts {
		unit := &model.Unit{
			Kind: model.Given, At: e.usersPlace(statement.At), Cost: model.GivenCost, Formula: f,
			Text: statement.Text, Labelled: statement.Labelled,
		}
		if !unit.Labelled {
			fact, _ := e.Model.Fact(f)
			unit.Text = fact.String()
		}
		e.Model.Units = append(e.Model.Units, unit)
	}
}

// refuseAsGiven fails unless s is a `tell` whose formula can go on as a clue.
func (e *Evaluator) refuseAsGiven(s *syntax.Assert, f term.Formula) {
	if never := e.impossible; f == term.False && never != nil {
		if node := e.terms.Node(never.subject.ID()); node.Op == term.OpVariable {
			symbol := e.Model.SymbolOf(node.Var())
			panic(e.failf(never.at, "`%s` is never %s; its values are %s",
				symbol.Text(node.Var()), value.Brief(never.value), value.Brief(symbol.Range)))
		}
	}
	switch {
	case s.Word == syntax.Tell:
	case f == term.False:
		panic(e.failf(s.Formula, "this is false whatever the unknowns are, so it cannot be given"))
	default:
		panic(e.failf(s.Formula, "this is not a fact; use `clue` (a fact is `p(a)`, `not p(a)`, `f(a) = v` or `f(a) != v`)"))
	}
}
