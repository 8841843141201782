package ground

import (
	"context"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Evaluator runs declarations and assertions, and evaluates expressions.
type Evaluator struct {
	// Model is what has been declared and asserted so far.
	Model *model.Model

	host  Host
	terms *term.Store

	globals []value.Value
	trail   trail
	members map[string]int // the slot of the last member with each name
	views   []View
	tables  []*data.Table // the CSV files that have been read
	waiting []*symbol     // definitions that use something that is not defined yet
	prefix  string        // of the names that the running module declares

	techniques []*Technique
	position   *position // set in the evaluator of a Matcher
	forked     bool

	locals []local
	base   int           // where the locals of the current call start
	calls  []frame       // the calls and modules in progress
	args   []value.Value // arguments that are being gathered
	depth  int           // of nested evaluation

	// touched rises whenever an unknown goes into a formula. A formula stays
	// unknown even if it folds to a constant, so that whether a program is
	// accepted never hangs on how well it was simplified.
	touched int
	// asked rises with each call of `known`, `possible` or `solution`.
	asked int
	// trying is true inside the outermost call that was given an unknown.
	trying bool
	// impossible is the last `f = v` whose v is outside the range of f.
	impossible *impossibleValue
	// limits has the comparisons of the statement that is being grounded, and is nil outside one.
	limits []model.Limit
	met    traits // of that statement
	// solution is set inside `solution(...)`, where every unknown has a value.
	solution     Valuation
	lastSolution cachedSolution
	// guards holds the unknown conditions under which what is being evaluated matters.
	guards      []term.Formula
	guardSolver *guardSolver // nil until it is needed

	// citing keeps definitions over known data as atoms; cited says that one was met.
	citing, cited bool
	folded        bool       // whether a settled tuple was met, which has no atom
	defining      []*symbol  // the definitions whose own units are being made
	justifier     *justifier // set inside Question

	meter      growth
	sizes      value.SizeChecker
	texts      value.TextCache
	thresholds thresholds
	loops      map[*syntax.Loop]*loopPlan
	// indexes hold values of globals, so they go whenever one changes. A fork has none.
	indexes map[indexKey]*loopIndex
}

type local struct {
	name  *syntax.Name // nil for a parameter without one
	value value.Value
}

type frame struct {
	at   source.Span
	name string
	base int // of the caller's locals
}

// New is an evaluator with an empty model. maxGround bounds the model's size.
func New(host Host, maxGround int) *Evaluator {
	m := model.New()
	return &Evaluator{
		Model: m, host: host, terms: m.Terms, members: map[string]int{}, thresholds: defaultThresholds,
		meter: newGrowth(context.Background(), maxGround),
		loops: map[*syntax.Loop]*loopPlan{}, indexes: map[indexKey]*loopIndex{},
	}
}

// Set gives a declared name its value.
func (e *Evaluator) Set(name *syntax.Name, v value.Value) {
	if name.Binding.Local {
		e.setLocal(name.Binding.Slot, name, v)
	} else {
		e.SetGlobal(name.Binding.Slot, v)
	}
}

func (e *Evaluator) setLocal(slot int, name *syntax.Name, v value.Value) {
	for len(e.locals) <= e.base+slot {
		e.locals = append(e.locals, local{})
	}
	e.locals[e.base+slot] = local{name, v}
}

// Block runs body, then drops the locals that it declared.
func (e *Evaluator) Block(body func() error) error {
	mark := len(e.locals)
	defer func() { e.locals = e.locals[:mark] }()
	return body()
}

// InModule runs the statements of a module that s uses.
func (e *Evaluator) InModule(s *syntax.Use, body func() error) error {
	prefix, calls := e.prefix, len(e.calls)
	defer func() { e.prefix, e.calls = prefix, e.calls[:calls] }()
	if s.Alias != nil {
		e.prefix += s.Alias.Text + "."
	}
	e.calls = append(e.calls, frame{at: s.Span, name: s.Target.Source(), base: e.base})
	return body()
}

// Value evaluates x; the result may hold unknowns.
func (e *Evaluator) Value(x syntax.Expr) (v value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	return e.eval(x), nil
}

// Known evaluates x, which must not depend on an unknown.
func (e *Evaluator) Known(x syntax.Expr) (v value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	return e.known(x), nil
}

// Shown is Known for a value that is only printed.
func (e *Evaluator) Shown(x syntax.Expr) (v value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	v = e.shown(x)
	e.needMemory(printedCopies * printedBytes(v))
	return v, nil
}

// Truth evaluates a condition, which must not depend on an unknown.
func (e *Evaluator) Truth(x syntax.Expr) (holds bool, err error) {
	defer e.catch(e.checkpoint(), &err)
	e.step()
	return e.truth(x), nil
}

// Formula grounds a condition.
func (e *Evaluator) Formula(x syntax.Expr) (f term.Formula, err error) {
	defer e.catch(e.checkpoint(), &err)
	e.cite(func() { f = e.formula(x) })
	return f, nil
}

// Numbers grounds an integer expression, or a tuple of them, and gives the condition under which it is defined.
func (e *Evaluator) Numbers(x syntax.Expr) (numbers []term.Number, defined term.Formula, err error) {
	defer e.catch(e.checkpoint(), &err)
	v := e.eval(x)
	parts, isTuple := v.(value.Tuple)
	if !isTuple || len(parts) == 0 {
		parts = value.Tuple{v}
	}
	defined = term.True
	for _, part := range parts {
		n := e.asNumber(part, x)
		numbers, defined = append(numbers, n.term), e.terms.And(defined, n.defined)
	}
	return numbers, defined, nil
}

// Bind declares the names of a pattern with the parts of v.
func (e *Evaluator) Bind(pattern *syntax.Pattern, v value.Value) (err error) {
	defer e.catch(e.checkpoint(), &err)
	e.bind(pattern, v)
	return nil
}

// Each runs body for each choice of a `for` statement's variables, until it gives false.
func (e *Evaluator) Each(loop *syntax.Loop, body func() (bool, error)) (err error) {
	defer e.catch(e.checkpoint(), &err)
	extent := mayStop
	if loop.For != nil && !e.plan(loop).breaks {
		extent = visitsAll
	}
	e.eachKnown(loop, extent, func() bool {
		var more bool
		more, err = body()
		return more && err == nil
	})
	return err
}
