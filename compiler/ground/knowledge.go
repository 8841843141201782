package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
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

func (e *Evaluator) retract(s *syntax.Retract) {
	var target value.Value
	e.cite(func() { target = e.eval(s.Target) })
	var matches func(*model.Unit) bool
	switch target := target.(type) {
	case value.Text:
		matches = e.labelled(string(target), s.Target)
	case value.List:
		matches = e.among(target, s.Target)
	default:
		matches = e.stating(e.asFormula(target, s.Target), s.Target)
	}
	e.Model.Units = slices.DeleteFunc(slices.Clone(e.Model.Units), func(unit *model.Unit) bool {
		return unit.Kind != model.Definition && matches(unit)
	})
}

func (e *Evaluator) labelled(label string, x syntax.Expr) func(*model.Unit) bool {
	matches := func(unit *model.Unit) bool { return unit.Kind != model.Definition && unit.Text == label }
	if slices.ContainsFunc(e.Model.Units, matches) {
		return matches
	}
	var labels []string
	for _, unit := range e.Model.Units {
		if unit.Kind != model.Definition {
			labels = append(labels, unit.Text)
		}
	}
	panic(e.failf(x, "nothing has this label%s", source.Suggest(label, labels)))
}

// among matches the statements that an answer cites, as in `retract it.drop`.
func (e *Evaluator) among(uses value.List, x syntax.Expr) func(*model.Unit) bool {
	var cited []value.Value
	for _, use := range uses {
		text, noText := value.Lookup(use, value.Text("text"))
		at, noPlace := value.Lookup(use, value.Text("at"))
		if noText != nil || noPlace != nil {
			panic(e.failf(x, "`retract` takes a label, a formula, or a list of statements such as `it.drop` after `repair`"))
		}
		cited = append(cited, value.Tuple{text, at})
	}
	wanted := value.NewSet(cited...)
	return func(unit *model.Unit) bool {
		return wanted.Has(value.Tuple{value.Text(unit.Text), value.Text(unit.At.FileLine())})
	}
}

// stating matches the units that state f: as a whole, or fact by fact.
func (e *Evaluator) stating(f term.Formula, x syntax.Expr) func(*model.Unit) bool {
	stated := map[term.Formula]bool{}
	for _, unit := range e.Model.Units {
		stated[unit.Formula] = stated[unit.Formula] || unit.Kind != model.Definition
	}
	parts, areFacts := e.Model.Facts(f)
	if stated[f] || !areFacts || len(parts) == 0 {
		parts = []term.Formula{f}
	}
	wanted := map[term.Formula]bool{}
	for _, part := range parts {
		wanted[part] = true
		if fact, isFact := e.Model.Fact(part); isFact && !stated[part] {
			panic(e.failf(x, "`%s` was never given, so it cannot be taken back", fact))
		} else if !stated[part] {
			panic(e.failf(x, "no statement says just this, so it cannot be taken back"))
		}
	}
	return func(unit *model.Unit) bool { return wanted[unit.Formula] }
}
