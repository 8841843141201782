package ground

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Host supplies what the built-in functions need from outside.
type Host interface {
	// Possible reports whether f holds in some solution.
	Possible(ctx context.Context, f term.Formula) (bool, error)
	// Solution is the last solution found, or nil.
	Solution() term.Assignment
	// Random gives the random numbers of the running statement.
	Random() *rand.Rand
	// Open reads the data file that a program names at the given place.
	Open(path string, at source.Span) (*source.File, error)
	// Standard reports whether a file is part of the standard library. A mistake
	// that shows up there is reported where the user's own text led to it.
	Standard(file *source.File) bool
}

// asksSolver reports whether a built-in makes a known value of an unknown one.
func asksSolver(name string) bool {
	return name == "known" || name == "possible" || name == "options" || name == "labels" || name == "arguments" || name == "solution"
}

// callHost calls the built-ins that are not functions of their arguments alone.
func (e *Evaluator) callHost(name string, x *syntax.Call) value.Value {
	if isRandom(name) {
		e.asked++
		e.met.random = true
		return e.callRandom(name, x)
	}
	e.met.host = true
	arg := x.Args[0]
	touched, solution, guards := e.touched, e.solution, e.guards
	defer func() { e.touched, e.solution, e.guards = touched, solution, guards }()
	e.solution, e.guards = nil, nil
	if asksSolver(name) {
		e.asked++
	}
	switch name {
	case "possible":
		return value.Bool(e.possible(e.formula(arg)))
	case "options":
		return e.options(arg)
	case "labels":
		return e.labels(arg)
	case "arguments":
		return e.argumentsIn(arg)
	case "known":
		if e.possible(e.formula(arg).Not()) {
			return value.Bool(false)
		}
		if !e.possible(term.True) {
			panic(e.failf(x, "the model has no solution, so nothing is known; `explain` shows why"))
		}
		return value.Bool(true)
	case "solution":
		assignment := e.host.Solution()
		if assignment == nil {
			panic(e.failf(x, "there is no solution to look at: the last `solve` found none, or there has been none yet"))
		}
		e.solution = e.lastSolution.valuation(e.terms, assignment)
		return e.known(arg)
	case "fail":
		panic(e.failf(x, "%s", value.Display(e.known(arg))))
	}
	return e.readFile(name, x)
}

// InSolution is the value of x in the host's solution, as `solution(x)` gives it.
func (e *Evaluator) InSolution(x syntax.Expr) (v value.Value, err error) {
	defer e.catch(e.checkpoint(), &err)
	defer func(outer Valuation) { e.solution = outer }(e.solution)
	e.solution = Total(e.terms, e.host.Solution())
	return e.known(x), nil
}

func (e *Evaluator) possible(f term.Formula) bool {
	possible, err := e.host.Possible(e.meter.Context, f)
	if err != nil {
		panic(failure{err})
	}
	return possible
}

func (e *Evaluator) readFile(reader string, x *syntax.Call) value.Value {
	v := e.known(x.Args[0])
	path, ok := v.(value.Text)
	if !ok {
		panic(e.failf(x.Args[0], "`%s` needs the path of a file, not %s", reader, value.Describe(v)))
	}
	file, err := e.host.Open(string(path), x.Span)
	e.check(x.Args[0], err)
	if reader == "read_text" {
		return value.Text(file.Text)
	}
	e.needMemory(dataFileBytes * float64(len(file.Text)))
	read := data.JSON
	switch {
	case reader == "read_csv":
		return e.readTable(file, x)
	case strings.EqualFold(filepath.Ext(file.Name), ".jsonl"):
		read = data.JSONLines
	}
	v, err = read(file)
	e.check(x, err)
	return v
}

func (e *Evaluator) readTable(file *source.File, x *syntax.Call) value.Value {
	var options value.Value
	if len(x.Args) > 1 {
		options = e.known(x.Args[1])
	}
	table, err := data.CSV(file, options)
	e.check(x, err)
	e.tables = slices.DeleteFunc(slices.Clone(e.tables), func(t *data.Table) bool { return t.File.Name == file.Name })
	e.tables = append(e.tables, table)
	return table.Rows
}
