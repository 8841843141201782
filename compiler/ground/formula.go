package ground

import (
	"errors"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// formula evaluates a condition. Known parts fold away, and what they make
// irrelevant is never evaluated.
func (e *Evaluator) formula(expr syntax.Expr) term.Formula {
	e.depth++
	f := e.connective(expr)
	e.depth--
	return f
}

func (e *Evaluator) connective(expr syntax.Expr) term.Formula {
	switch x := expr.(type) {
	case *syntax.Not:
		return e.formula(x.Operand).Not()
	case *syntax.Logic:
		return e.logic(x)
	case *syntax.Comparison:
		return e.comparison(x)
	case *syntax.Quantified:
		if x.Quantifier != syntax.The {
			return e.quantified(x)
		}
	}
	touched := e.touched
	v := e.eval(expr)
	if known, ok := v.(value.Bool); ok {
		e.touched = touched
		return term.Truth(bool(known))
	}
	return e.asFormula(v, expr)
}

func (e *Evaluator) asFormula(v value.Value, x syntax.Expr) term.Formula {
	switch v := v.(type) {
	case value.Bool:
		return term.Truth(bool(v))
	case formula:
		e.touched++
		return v.term
	case choice, *union:
		result := e.byCases(v, nil, x, func(option value.Value) (value.Value, error) {
			if !isTruth(option) {
				return nil, notACondition(option)
			}
			return option, nil
		})
		return truthOf(result)
	}
	panic(e.failf(x, "%v", notACondition(v)))
}

// truthOf is the formula of a truth value, and false for one that is undefined.
func truthOf(v value.Value) term.Formula {
	if f, ok := v.(formula); ok {
		return f.term
	}
	return term.Truth(v == value.Bool(true))
}

func notACondition(v value.Value) error {
	message := value.Describe(v) + " where true or false is needed"
	if v.Kind() == value.KindFunction {
		message += "; give `" + v.String() + "` its arguments"
	}
	return errors.New(message)
}

// truth evaluates a condition that must be known.
func (e *Evaluator) truth(x syntax.Expr) bool {
	touched := e.touched
	v := e.truthValue(e.formula(x), touched)
	return e.demand(v, x) == value.Bool(true)
}

// condition evaluates a condition that picks what is evaluated next. Inside
// `solution(...)` it is known, like everything else.
func (e *Evaluator) condition(x syntax.Expr) term.Formula {
	if e.solution != nil {
		return term.Truth(e.truth(x))
	}
	return e.formula(x)
}

func (e *Evaluator) logic(x *syntax.Logic) term.Formula {
	switch x.Op {
	case syntax.Xor:
		return e.terms.Xor(e.formula(x.Operands[0]), e.formula(x.Operands[1]))
	case syntax.Iff:
		return e.terms.Iff(e.formula(x.Operands[0]), e.formula(x.Operands[1]))
	case syntax.Implies:
		premise := e.condition(x.Operands[0])
		if premise == term.False {
			return term.True
		}
		mark := e.guard(premise)
		conclusion := e.formula(x.Operands[1])
		e.unguard(mark)
		return e.terms.Implies(premise, conclusion)
	}
	var room [8]term.Formula
	parts := junction{decisive: term.Truth(x.Op == syntax.Or), open: room[:0]}
	mark := len(e.guards)
	for _, operand := range x.Operands {
		f := e.condition(operand)
		if parts = parts.with(f); parts.decided {
			break
		}
		if x.Op == syntax.Or {
			f = f.Not()
		}
		e.guard(f)
	}
	e.unguard(mark)
	return parts.result(e.terms)
}

// junction gathers the parts of an `and` or an `or`.
type junction struct {
	decisive term.Formula // False for `and`, True for `or`
	decided  bool
	open     []term.Formula
}

func (j junction) with(f term.Formula) junction {
	if f == j.decisive {
		j.decided = true
	} else if f != j.decisive.Not() {
		j.open = append(j.open, f)
	}
	return j
}

func (j junction) result(terms *term.Store) term.Formula {
	switch {
	case j.decided:
		return j.decisive
	case len(j.open) == 0:
		return j.decisive.Not()
	case j.decisive == term.True:
		return terms.Or(j.open...)
	}
	return terms.And(j.open...)
}

func (e *Evaluator) quantified(x *syntax.Quantified) term.Formula {
	parts := junction{decisive: term.Truth(x.Quantifier == syntax.Exists)}
	e.each(x.Loop, mayStop, relevanceOf(x), func(guard term.Formula) bool {
		parts = parts.with(e.instance(x, guard))
		return !parts.decided
	})
	return parts.result(e.terms)
}

// relevanceOf says which instances can change a quantifier's value.
func relevanceOf(x *syntax.Quantified) relevance {
	return relevance{expr: x.Body, holds: x.Quantifier != syntax.Forall}
}

// instance is what the current choice of variables adds to a quantifier.
func (e *Evaluator) instance(x *syntax.Quantified, guard term.Formula) term.Formula {
	body := e.condition(x.Body)
	switch {
	case guard == term.True:
		return body
	case x.Quantifier == syntax.Forall:
		return e.terms.Implies(guard, body)
	}
	return e.terms.And(guard, body)
}

// the is the one item for which the body holds.
func (e *Evaluator) the(x *syntax.Quantified) value.Value {
	touched := e.touched
	var guards []term.Formula
	var items []value.Value
	e.each(x.Loop, visitsAll, relevanceOf(x), func(guard term.Formula) bool {
		if f := e.instance(x, guard); f != term.False {
			guards, items = append(guards, f), append(items, e.chosen(x.Loop))
		}
		return true
	})
	switch {
	case e.touched != touched && len(items) == 0:
		return undefined
	case e.touched != touched:
		return e.selectAmong(guards, items, e.terms.Is(e.terms.Count(guards...), 1), x)
	case len(items) == 0:
		panic(e.failf(x, "`the` needs exactly one item that fits, and none does"))
	case len(items) > 1:
		panic(e.failf(x, "`the` needs exactly one item that fits, and both %s and %s do", value.Brief(items[0]), value.Brief(items[1])))
	}
	return items[0]
}

// chosen is the value of a loop's one pattern, or the tuple of those of several.
func (e *Evaluator) chosen(loop *syntax.Loop) value.Value {
	var values value.Tuple
	for _, binder := range loop.Binders {
		for _, pattern := range binder.Patterns {
			values = append(values, e.repack(pattern))
		}
	}
	if len(values) == 1 {
		return values[0]
	}
	return values
}

func (e *Evaluator) repack(pattern *syntax.Pattern) value.Value {
	if pattern.Name != nil {
		return e.eval(pattern.Name)
	}
	return value.Tuple(value.ListOf(pattern.Parts, e.repack))
}

func truthValueOf(f term.Formula) value.Value {
	if f == term.True || f == term.False {
		return value.Bool(f == term.True)
	}
	return formula{term: f}
}
