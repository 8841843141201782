package ground

import (
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// This file is what a generator of puzzles needs of the evaluator.

// Invoke calls the `def` that name declares. The result may hold unknowns.
func (e *Evaluator) Invoke(name *syntax.Name, args ...value.Value) (v value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	f, ok := e.global(name).(*function)
	if !ok || len(f.sets) != len(args) {
		panic(e.failf(name, "`%s` must be a `def` with %s", name.Text, value.Plural(len(args), "parameter")))
	}
	return e.applyFunction(f, args, name), nil
}

// Reveal gives what v is in a solution, and the formula which says so. The first is nil if v is undefined there.
func (e *Evaluator) Reveal(v value.Value, solution Valuation, at syntax.Expr) (shown value.Value, holds term.Formula, err error) {
	defer e.catch(e.checkpoint(), &err)
	if shown = Under(solution, v); shown != nil {
		holds, err = e.equal(v, shown, at)
		e.check(at, err)
	}
	return shown, holds, nil
}
