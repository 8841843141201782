// Package resolve ties each name in a tree to its declaration, loads the
// modules that the tree uses, and reports all such mistakes together before
// anything runs.
//
// A name declared at the top of a file gets a global slot. Every other name is
// local: its slot is the number of locals alive in the enclosing call when it
// is declared, so the evaluator keeps them on a plain stack.
//
// One Resolver serves a whole session, and can rewind to any earlier statement.
package resolve

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// It is the global slot of `it`.
const It = 0

// maxErrors keeps one missing declaration from filling the screen.
const maxErrors = 20

// Resolver holds the names declared so far.
type Resolver struct {
	// Interactive lets a definition call one that has not been typed yet.
	Interactive bool

	load    Loader
	top     *scope
	globals int
	it      *syntax.Binding
	undo    []func()
	// builtinCalls has the built-ins that typed definitions call. In a file, a later definition
	// of such a name would take those calls over, so at the prompt it is refused.
	builtinCalls map[string]*syntax.Name

	scope   *scope
	locals  int // alive in the current call
	inLoop  bool
	defines bool // inside a body that runs later, and so may call later definitions
	modules modules
	errors  []*source.Error
}

// New is a resolver with only the built-in names.
func New(load Loader) *Resolver {
	r := &Resolver{load: load, top: newScope(nil), globals: It + 1, builtinCalls: map[string]*syntax.Name{}}
	r.it = &syntax.Binding{Meaning: syntax.IsConstant, Slot: It}
	r.modules.shared = map[string]*scope{}
	r.scope = r.top
	return r
}

// Mark is a point to which the resolver can rewind.
type Mark int

// Mark is the present point.
func (r *Resolver) Mark() Mark { return Mark(len(r.undo)) }

// Rewind forgets what was declared since the mark.
func (r *Resolver) Rewind(mark Mark) {
	for _, undo := range slices.Backward(r.undo[mark:]) {
		undo()
	}
	r.undo = r.undo[:mark]
}

// File resolves a file in the session's scope, and gives the mark before each
// of its statements. After an error nothing is declared.
func (r *Resolver) File(file *syntax.File) ([]Mark, error) {
	start := r.Mark()
	marks := r.file(file)
	err := r.takeErrors()
	if err != nil {
		r.Rewind(start)
	}
	return marks, err
}

// Inspect is File for an editor. It gives every mistake, and what could be declared stays so.
func (r *Resolver) Inspect(file *syntax.File) []*source.Error {
	r.file(file)
	mistakes := r.errors
	r.errors = nil
	return mistakes
}

func (r *Resolver) file(file *syntax.File) []Mark {
	marks := make([]Mark, len(file.Statements))
	r.modules.open, r.modules.loaded = []string{r.load.Identify(file.Source)}, 0
	r.announce(file.Statements)
	for i, statement := range file.Statements {
		marks[i] = r.Mark()
		r.statement(statement)
	}
	r.top.later = nil
	return marks
}

// Expr resolves an expression on its own in the session's scope.
func (r *Resolver) Expr(expr syntax.Expr) error {
	r.expr(expr)
	return r.takeErrors()
}

// Names lists the names that the session has declared or brought in, in order.
// Those behind a module's alias are given with it.
func (r *Resolver) Names() []string {
	var names []string
	for name, entry := range r.top.names {
		names = append(names, name)
		if entry.binding.Meaning == syntax.IsModule {
			for inner := range maps.Keys(entry.binding.Names) {
				names = append(names, name+"."+inner)
			}
		}
	}
	slices.Sort(names)
	return names
}

// Lookup gives what a name means in the session's scope, or nil.
func (r *Resolver) Lookup(name string) *syntax.Binding { return r.top.lookup(name) }

// reported is an error that is already on the list.
type reported struct{ err *source.Error }

// Notef adds a note to it.
func (r reported) Notef(at source.Span, format string, args ...any) {
	r.err.Notes = append(r.err.Notes, source.Note{Span: at, Message: fmt.Sprintf(format, args...)})
}

func (r *Resolver) errorf(at syntax.Node, format string, args ...any) reported {
	return r.report(source.Errorf(at.Where(), format, args...))
}

func (r *Resolver) report(err *source.Error) reported {
	r.errors = append(r.errors, err)
	return reported{err}
}

func (r *Resolver) takeErrors() error {
	var all []error
	for _, err := range r.errors[:min(len(r.errors), maxErrors)] {
		all = append(all, err)
	}
	if more := len(r.errors) - maxErrors; more > 0 {
		all = append(all, source.Errorf(source.Span{}, "... and %d more", more))
	}
	r.errors = nil
	return errors.Join(all...)
}
