package ground

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// impossibleValue is a comparison of a term with a value that it never has.
type impossibleValue struct {
	at      syntax.Expr
	subject term.Number
	value   value.Value
}

func (e *Evaluator) assert(s *syntax.Assert) {
	if s.Word == syntax.Wish {
		e.wish(s)
		return
	}
	unit := &model.Unit{Kind: model.Clue, At: s.Span, Cost: model.ClueCost, Standing: e.standing(s)}
	if s.Word == syntax.Rule {
		unit.Kind, unit.Cost = model.Rule, model.RuleCost
	}
	e.label(unit, s)
	if s.Cost != nil {
		if s.Word == syntax.Given {
			panic(e.failf(s.Cost, "a given fact always costs 1; use `clue` to set a cost"))
		}
		unit.Cost = e.cost(s.Cost)
		unit.Priced = unit.Cost > 0 && !e.host.Standard(s.File)
	}
	e.impossible, e.folded, e.limits, e.met = nil, false, []model.Limit{}, traits{}
	e.cite(func() { unit.Formula, unit.Instances = e.withInstances(s.Formula) })
	unit.Limits, unit.Firm = e.limitsOf(s.Formula, unit.Formula), s.Firm

	if s.Word == syntax.Given || s.Word == syntax.Tell && s.Cost == nil {
		facts, ok := e.Model.Facts(unit.Formula)
		if !ok && s.Word == syntax.Given { // a bound that is told stays one clue
			facts, ok = e.Model.Facts(e.Model.ListingBounds(unit.Formula))
		}
		if ok {
			e.give(unit, facts, s.Formula)
			return
		}
		e.refuseAsGiven(s, unit.Formula)
	}
	if !unit.Labelled {
		unit.Text = e.Quote(s.Formula)
	}
	unit.ReadLeeway = e.leewayReader(s.Formula, unit.Formula)
	e.Model.Add(unit)
}

func (e *Evaluator) label(unit *model.Unit, s *syntax.Assert) {
	if s.Label != nil {
		unit.Text, unit.Labelled = value.Display(e.known(s.Label)), true
		if _, varies := s.Label.(*syntax.Template); !varies {
			unit.Bindings = boundValues(e.locals[e.base:])
		}
	}
}

// standing tells an entry from the puzzle, and notes where the puzzle was set.
func (e *Evaluator) standing(s *syntax.Assert) model.Standing {
	switch {
	case s.Word == syntax.Rule:
		return model.Law
	case s.Word == syntax.Tell && s.Cost == nil:
		return model.Told
	case e.Model.Setter == "":
		e.Model.Setter = s.File.Name
	case s.Word == syntax.Given && s.File.Name != e.Model.Setter && !e.host.Standard(s.File):
		return model.Added
	}
	return model.Printed
}

func (e *Evaluator) cost(x syntax.Expr) int { return int(e.amount("a cost", x)) }

func (e *Evaluator) amount(noun string, x syntax.Expr) int64 {
	v := e.known(x)
	n, ok := value.Whole(v)
	if !ok || n < 0 || n > maxCost {
		var advice string
		if fraction, isReal := v.(value.Real); isReal && fraction > 0 && fraction < maxCost {
			advice = "; scale them all, as in `round(10 * " + e.Quote(x) + ")`"
		}
		e.check(x, value.MisuseOf(v, fmt.Errorf("%s is a whole number from 0 to %s, not %s%s", noun, value.Grouped(maxCost), value.Brief(v), advice)))
	}
	return n
}

// withInstances grounds a formula, keeping the instances of an outer `forall` apart.
func (e *Evaluator) withInstances(expr syntax.Expr) (term.Formula, []model.Instance) {
	x, ok := expr.(*syntax.Quantified)
	if !ok || x.Quantifier != syntax.Forall {
		return e.formula(expr), nil
	}
	var instances []model.Instance
	parts := junction{decisive: term.False}
	e.each(x.Loop, mayStop, relevanceOf(x), func(guard term.Formula) bool {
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
func (e *Evaluator) give(statement *model.Unit, facts []term.Formula, x syntax.Expr) {
	whole := e.wholeLimit(statement, facts, x)
	for _, f := range facts {
		unit := &model.Unit{
			Kind: model.Given, At: e.usersPlace(statement.At), Cost: model.GivenCost, Standing: statement.Standing, Formula: f,
			Firm: statement.Firm, Text: statement.Text, Labelled: statement.Labelled, Bindings: statement.Bindings, ReadLeeway: e.leewayOfBound(f), Whole: whole,
		}
		if len(facts) == 1 {
			unit.Limits = statement.Limits
		}
		if !unit.Labelled {
			fact, _ := e.Model.Fact(f)
			unit.Text = fact.String()
		}
		if e.Model.Add(unit); whole != nil {
			whole.Number = unit.Number
		}
	}
}

// wholeLimit is one unit for a statement whose facts all rule out values beyond some limit, and otherwise nil.
func (e *Evaluator) wholeLimit(statement *model.Unit, facts []term.Formula, x syntax.Expr) *model.Unit {
	if len(facts) < 2 || slices.ContainsFunc(facts, func(f term.Formula) bool { fact, _ := e.Model.Fact(f); return !fact.Excludes() }) {
		return nil
	}
	whole := *statement
	whole.Kind, whole.At, whole.Cost = model.Clue, e.usersPlace(whole.At), model.GivenCost
	whole.Formula, whole.Limits, whole.ReadLeeway = e.terms.And(facts...), nil, e.leewayReader(x, whole.Formula)
	leeway, err := whole.Leeway()
	if e.check(x, err); leeway == nil {
		return nil
	}
	if !whole.Labelled {
		whole.Text = e.Quote(x)
	}
	return &whole
}

// refuseAsGiven fails unless the formula can go on as a clue: that of a `tell`, or a
// fact that a large definition makes false, which contradicts it as it would a small one.
func (e *Evaluator) refuseAsGiven(s *syntax.Assert, f term.Formula) {
	if never := e.impossible; f == term.False && never != nil {
		if node := e.terms.Node(never.subject.ID()); node.Op == term.OpVariable {
			symbol := e.Model.SymbolOf(node.Var())
			panic(e.failf(never.at, "`%s` is never %s; its values are %s",
				symbol.Text(node.Var()), value.Brief(never.value), value.Brief(symbol.Range)))
		}
	}
	switch {
	case s.Word == syntax.Tell, f == term.False && e.folded:
	case f == term.False:
		panic(e.failf(s.Formula, "this is false whatever the unknowns are, so it cannot be given"))
	default:
		panic(e.failf(s.Formula, "this is not a fact; use `clue` (a fact is `p(a)`, `not p(a)`, `f(a) = v`, `f(a) != v`, `f(a) <= v` or `f(a) in S`)"))
	}
}
