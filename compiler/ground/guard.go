package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/sat"
)

// guard notes that what is evaluated next matters only where f holds, until unguard is given the mark.
func (e *Evaluator) guard(f term.Formula) (mark int) {
	if mark = len(e.guards); f != term.True {
		e.guards = append(e.guards, f)
	}
	return mark
}

func (e *Evaluator) unguard(mark int) { e.guards = e.guards[:mark] }

// evalWhere evaluates x, which matters only where f holds.
func (e *Evaluator) evalWhere(f term.Formula, x syntax.Expr) value.Value {
	mark := e.guard(f)
	v := e.eval(x)
	e.unguard(mark)
	return v
}

// reach gives values of the unknowns under which f and the guards hold, or nil.
// Definitions count, but rules and clues do not, since those can be retracted.
func (e *Evaluator) reach(f term.Formula, at syntax.Node) Valuation {
	if e.solution != nil {
		if holds, _ := e.solution.Truth(f); holds {
			return e.solution
		}
		return nil
	}
	if f == term.False || slices.Contains(e.guards, f.Not()) {
		return nil
	}
	formulas := append(slices.Clone(e.guards), f)
	if e.satisfy(formulas, at) == nil {
		return nil
	}
	for _, unit := range e.Model.Units {
		if unit.Kind == model.Definition {
			formulas = append(formulas, unit.Formula)
		}
	}
	return e.satisfy(formulas, at)
}

// guardSolver holds only the meanings of formulas, so one serves for all questions about guards.
type guardSolver struct {
	encoder *encode.Encoder
	solver  *sat.Solver
}

// satisfy gives a valuation under which all the formulas hold, or nil.
func (e *Evaluator) satisfy(formulas []term.Formula, at syntax.Node) Valuation {
	s := e.guardSolver
	if s == nil {
		s = &guardSolver{encode.New(e.terms, encode.Portable, e.meter.maxGround), sat.New()}
	}
	e.guardSolver = nil // an encoder that stops half way is of no more use
	assumptions := make([]sat.Lit, len(formulas))
	for i, f := range formulas {
		var err error
		if assumptions[i], err = s.encoder.Implying(e.meter.Context, at.Where(), f); err != nil {
			panic(failure{err})
		}
	}
	s.solver.Reserve(s.encoder.Vars())
	s.encoder.Take().AddTo(s.solver)
	e.guardSolver = s
	if s.solver.Solve(e.meter.Context, assumptions...) == sat.Sat {
		return Total(e.terms, s.encoder.Decode(s.solver.Value))
	}
	e.stopIfAsked()
	return nil
}
