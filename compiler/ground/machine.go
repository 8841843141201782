package ground

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// This file is what compiler/machine needs of the evaluator.

// Fork is an evaluator with a copy of the globals, and nothing in progress.
func (e *Evaluator) Fork() *Evaluator {
	return &Evaluator{
		Model: e.Model, host: e.host, terms: e.terms, loops: e.loops, globals: slices.Clone(e.globals),
		meter: meter{ctx: e.meter.ctx, maxGround: e.meter.maxGround, statement: e.meter.statement, abandoned: e.meter.abandoned, startSize: e.size()},
	}
}

// Native is the body of a function written in Go. Its arguments are known, and are only lent to it.
type Native func(caller *Evaluator, args []value.Value) (value.Value, error)

// DeclareNative makes name a function that is called as a `def` with those
// parameters is. It gives their sets, with nil where there is none.
func (e *Evaluator) DeclareNative(name *syntax.Name, params []*syntax.Parameter, body Native) (sets []*value.Set, err error) {
	defer e.catch(e.checkpoint(), &err)
	f := &function{def: &syntax.Def{Name: name, Params: params}, label: "`" + name.Text + "`", sets: make([]*value.Set, len(params))}
	for i, param := range params {
		if param.Set != nil {
			f.sets[i] = e.argumentSet(param.Set)
		}
	}
	f.native = func(e *Evaluator, args []value.Value, x syntax.Expr) value.Value {
		result, err := body(e, e.demandAll(args, x))
		if err == nil {
			return result
		}
		if mistake, ok := errors.AsType[*source.Error](err); ok && mistake.Span.File == nil {
			e.check(x, err)
		} else if ok && len(mistake.Notes) < shownCalls {
			err = mistake.Notef(x.Where(), "in %s, used", f.label)
		}
		panic(failure{err})
	}
	e.Set(name, f)
	return f.sets, nil
}

func (e *Evaluator) demandAll(args []value.Value, x syntax.Expr) []value.Value {
	for i, arg := range args {
		args[i] = e.demand(arg, argumentAt(x, i, len(args)))
	}
	return args
}

// Arguments evaluates the arguments of a call of a declared function, as the function would receive them.
func (e *Evaluator) Arguments(x *syntax.Call) (args []value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	f := e.callee(x.Callee).(*function)
	if args = e.evalAll(x.Args); len(args) != len(f.sets) {
		args = e.regroup(f.label, f.sets, args, x)
	}
	for i, set := range f.sets {
		if set != nil {
			args[i], _ = e.admit(f.label, set, args[i], argumentAt(x, i, len(args)))
		}
	}
	return e.demandAll(args, x), nil
}

// SetOf evaluates the set of a declaration.
func (e *Evaluator) SetOf(x syntax.Expr) (set *value.Set, err error) {
	defer e.catch(e.checkpoint(), &err)
	return e.set(x), nil
}

// KnownAmong is Known, where the set tells which of several members a name means.
func (e *Evaluator) KnownAmong(x syntax.Expr, set *value.Set) (v value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	return e.demand(settleAmong(e.eval(x), set), x), nil
}
