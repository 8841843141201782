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
// It keeps no indexes, since its native functions may read a state that changes.
func (e *Evaluator) Fork() *Evaluator {
	return &Evaluator{
		Model: e.Model, host: e.host, terms: e.terms, loops: e.loops, members: e.members, tables: e.tables, thresholds: e.thresholds, globals: slices.Clone(e.globals), forked: true,
		meter: growth{Meter: e.meter.Meter, maxGround: e.meter.maxGround, statement: e.meter.statement, abandoned: e.meter.abandoned, startSize: e.size()},
	}
}

// Native is the body of a function written in Go. Its arguments are known, and are only lent to it.
type Native func(caller *Evaluator, args []value.Value) (value.Value, error)

// DeclareNative makes name a function that is called as a `def` with those
// parameters is. It gives their sets, with nil where there is none.
func (e *Evaluator) DeclareNative(name *syntax.Name, params []*syntax.Parameter, body Native) (sets []*value.Set, err error) {
	defer e.catch(e.checkpoint(), &err)
	f := newFunction(&syntax.Def{Name: name, Params: params}, e.argumentSet)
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

// Settled is v, with the collection telling which of several members a name in it means.
func Settled(v value.Value, among value.Sequence) value.Value { return settleAmong(v, among) }

// IsConstant reports whether v is known, or is only a name that several types declare.
func IsConstant(v value.Value) bool {
	_, ambiguous := v.(*ambiguousName)
	return ambiguous || !holdsUnknown(v)
}

// Callee evaluates what a call calls.
func (e *Evaluator) Callee(x syntax.Expr) (v value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	return e.callee(x), nil
}

// Definition gives the `def` that v is, and the sets of its parameters; or nil.
// A function written in Go has no Body.
func Definition(v value.Value) (*syntax.Def, []*value.Set) {
	if f, ok := v.(*function); ok {
		return f.def, f.sets
	}
	return nil, nil
}

// Level is one pattern of a loop, with the guards that are tested once it is bound.
type Level struct {
	Pattern *syntax.Pattern
	Set     syntax.Expr // nil if it shares that of the level before
	Guards  []syntax.Expr
}

// Levels gives a loop as the evaluator runs it, outermost first.
func (e *Evaluator) Levels(loop *syntax.Loop) []Level {
	var levels []Level
	for _, l := range e.plan(loop).levels {
		if !l.fresh {
			l.set = nil
		}
		levels = append(levels, Level{l.pattern, l.set, l.guards})
	}
	return levels
}
