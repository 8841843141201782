package ground

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// failure is the panic that carries an error out of the evaluator.
type failure struct{ err error }

// checkpoint is the height of every stack that a failure leaves as it was.
type checkpoint struct {
	locals, base, calls, args, depth, loops, guards int
	solution                                        Valuation
}

func (e *Evaluator) checkpoint() checkpoint {
	return checkpoint{len(e.locals), e.base, len(e.calls), len(e.args), e.depth, len(e.meter.loops), len(e.guards), e.solution}
}

// catch is deferred, and turns a failure into err.
func (e *Evaluator) catch(at checkpoint, err *error) {
	caught := recover()
	if caught == nil {
		return
	}
	e.locals, e.base, e.calls, e.args = e.locals[:at.locals], at.base, e.calls[:at.calls], e.args[:at.args]
	e.depth, e.meter.loops, e.solution = at.depth, e.meter.loops[:at.loops], at.solution
	e.unguard(at.guards)
	failed, ok := caught.(failure)
	if !ok {
		panic(caught)
	}
	*err = failed.err
}

// try runs f, and gives the error with which it fails.
func (e *Evaluator) try(f func()) (err error) {
	defer e.catch(e.checkpoint(), &err)
	f()
	return nil
}

// mistaken runs f, and reports whether it came upon a mistake in the program.
// Any other failure, such as an interruption, goes on its way.
func (e *Evaluator) mistaken(f func()) bool {
	err := e.try(f)
	if err != nil && !isMistake(err) {
		panic(failure{err})
	}
	return err != nil
}

func isMistake(err error) bool {
	placed, ok := errors.AsType[*source.Error](err)
	return ok && placed.Fault == source.BadInput
}

// failf gives the failure to panic with.
func (e *Evaluator) failf(at syntax.Node, format string, args ...any) failure {
	return failure{e.Locate(source.Errorf(at.Where(), format, args...))}
}

// check fails at a node if err is not nil.
func (e *Evaluator) check(at syntax.Node, err error) {
	if err != nil {
		panic(e.failureAt(at, err))
	}
}

// failureAt places err, and names the cell of a CSV file that a misused value came from.
func (e *Evaluator) failureAt(at syntax.Node, err error) failure {
	placed := source.At(at.Where(), err)
	if misused, ok := errors.AsType[*value.Misused](err); ok {
		data.NoteOrigin(placed, misused.Values, e.tables)
	}
	return failure{e.Locate(placed)}
}

// shownCalls is how many of the calls in progress an error lists.
const shownCalls = 3

// Locate adds to a new error the values of the loop variables and the calls in progress.
func (e *Evaluator) Locate(err *source.Error) *source.Error {
	calls, locals, base := e.calls, e.locals, e.base
	leave := func() frame {
		call := calls[len(calls)-1]
		calls, locals, base = calls[:len(calls)-1], locals[:base], call.base
		return call
	}
	for len(calls) > 0 && e.host.Standard(err.Span.File) {
		err.Span = leave().at
	}
	for len(calls) > 0 && len(locals) > base && locals[base].name != nil && e.host.Standard(locals[base].name.File) {
		leave() // the user's own text was passed in, and the module's variables mean nothing to them
	}
	err.Message += withValues(locals[base:])
	for last := err.Span; len(calls) > 0 && len(err.Notes) < shownCalls; {
		// A recursion is told once.
		if call := leave(); call.at != last && !e.host.Standard(call.at.File) {
			err = err.Notef(call.at, "in %s%s, used", call.name, withValues(locals[base:]))
			last = call.at
		}
	}
	return err
}

// usersPlace is at, or if that is in a standard module, the place in the user's text that led there.
func (e *Evaluator) usersPlace(at source.Span) source.Span {
	for i := len(e.calls) - 1; i >= 0 && e.host.Standard(at.File); i-- {
		at = e.calls[i].at
	}
	return at
}

// boundValues gives the loop variables and parameters among locals whose values are known.
func boundValues(locals []local) (bound []value.Field) {
	for _, l := range locals {
		if l.name != nil && l.name.Binding.Meaning == syntax.IsBound && !holdsUnknown(l.value) {
			bound = append(slices.Grow(bound, len(locals)-len(bound)), value.Field{Name: l.name.Text, Value: l.value})
		}
	}
	return bound
}

// withValues gives ", with `d = 5`" for the bound values among locals.
func withValues(locals []local) string {
	var shown []string
	for _, bound := range boundValues(locals) {
		shown = append(shown, fmt.Sprintf("`%s = %s`", bound.Name, value.Brief(bound.Value)))
	}
	if len(shown) == 0 {
		return ""
	}
	return ", with " + strings.Join(slices.Compact(shown), ", ")
}

// quoted gives the source of a node for a message.
func quoted(node syntax.Node) string {
	const longest = 40
	text := []rune(strings.Join(strings.Fields(node.Where().Source()), " "))
	if len(text) > longest {
		return "`" + string(text[:longest]) + "...`"
	}
	return "`" + string(text) + "`"
}
