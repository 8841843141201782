// Package form builds typed closures for expressions whose value depends on a
// few bit fields. It knows the language's values and operators, not its syntax.
//
// A Form is what is known of an expression before it runs. Each operation picks
// the fastest way that its operands allow:
//
//   - on constants it is carried out at once;
//   - on cases, which are functions of one small number, it is carried out for
//     every case and leaves a table, so members, tuples and texts cost no more
//     at run time than the number that picks them;
//   - integers, reals and truth values get closures of their own Go type;
//   - anything else runs on boxed values, through package value.
//
// No closure words an error. At a mistake, or anything else that it does not
// handle, it bails out (see Attempt) and leaves the whole job to an interpreter.
// The one duty of this package is so never to give a wrong value, nor any value
// where the interpreter would give an error.
package form

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Form is an expression that is ready to run.
type Form interface {
	Sort() Sort
}

// Sort is a set of the sorts of value that a form may give.
type Sort uint8

// The sorts.
const (
	Whole Sort = 1 << iota
	Real
	Boolean
	Pair // a tuple of two integers
	Other
	// Unsettled is a name that several types declare. Only Settle makes it usable.
	Unsettled

	Number = Whole | Real
	Any    = Number | Boolean | Pair | Other
)

// Is reports whether every value of f is of the sort.
func Is(f Form, sort Sort) bool { return f.Sort()&^sort == 0 }

// SortOf gives the sort of one value.
func SortOf(v value.Value) Sort {
	switch v := v.(type) {
	case value.Int:
		return Whole
	case value.Real:
		return Real
	case value.Bool:
		return Boolean
	case value.Tuple:
		if len(v) == 2 && SortOf(v[0]) == Whole && SortOf(v[1]) == Whole {
			return Pair
		}
	}
	if v.Kind() == value.KindUnknown {
		return Unsettled
	}
	return Other
}

type (
	constant struct{ value value.Value }

	// failed bails out whenever it is reached.
	failed struct{}

	// cases has the value at one place of a table.
	cases struct {
		by *integer // from 0; cases with the same by vary together
		*table
	}

	integer struct {
		low, high int64
		get       func() int64
		real      func() float64 // if set, a quicker way to float64(get())
		cell      *Cell          // if set, the value is low plus what the cell holds
		fixed     bool           // whether it is the constant low
	}

	// number is a real, or if its sort says so perhaps an integer that a real holds exactly.
	number struct {
		sort Sort
		get  func() float64
	}

	// truth is a condition, or a step that gives whether to go on.
	truth struct {
		get   func() bool
		masks *masks // if set, the same test in a shape that merges with others
		tally *tally // likewise, for a step that adds to a total
		edits edits  // and for one that writes to fixed cells

		appending appending // and for one that adds to a list
	}

	// tuple is a tuple or list of known length.
	tuple struct {
		kind  value.Kind
		parts []Form
	}

	// interval is first..last.
	interval struct{ first, last Form }

	boxed struct{ get func() value.Value }
)

func (f constant) Sort() Sort { return SortOf(f.value) }
func (failed) Sort() Sort     { return 0 }
func (f *cases) Sort() Sort   { return f.sort }
func (*integer) Sort() Sort   { return Whole }
func (f *number) Sort() Sort  { return f.sort }
func (*truth) Sort() Sort     { return Boolean }
func (*interval) Sort() Sort  { return Other }
func (*boxed) Sort() Sort     { return Any }

func (f *tuple) Sort() Sort {
	sort := SortOfAll(f.parts)
	if f.kind == value.KindTuple && len(f.parts) == 2 && sort == Whole {
		return Pair
	}
	return Other | sort&Unsettled
}

// SortOfAll is the union of the forms' sorts.
func SortOfAll(forms []Form) (sort Sort) {
	for _, f := range forms {
		sort |= f.Sort()
	}
	return sort
}

// Known is the form of a constant.
func Known(v value.Value) Form { return constant{v} }

// Bool is the form of a constant truth value.
func Bool(holds bool) Form { return constant{value.Bool(holds)} }

// Failed is the form of a mistake, or of what is left to the interpreter.
func Failed() Form { return failed{} }

// Step is a statement: run reports whether what follows it runs too.
func Step(run func() bool) Form { return &truth{get: run} }

// Boxed is the form of what get gives, which bails out unless that is of the sort.
func Boxed(sort Sort, get func() value.Value) Form {
	switch f := (&boxed{get}); sort {
	case Whole:
		return asInteger(f)
	case Boolean:
		return Condition(f)
	case Real, Number:
		return &number{sort, Float(f)}
	default:
		return f
	}
}

// Tuple is a tuple or a list of the parts.
func Tuple(kind value.Kind, parts []Form) Form {
	if anyFailed(parts...) || kind == value.KindList && SortOfAll(parts)&Unsettled != 0 {
		return failed{}
	}
	if items := mapForms(parts, ValueOf); !slices.Contains(items, nil) && SortOfAll(parts)&Unsettled == 0 {
		return constant{gathered(kind, items)}
	}
	return &tuple{kind, parts}
}

func gathered(kind value.Kind, items []value.Value) value.Value {
	if kind == value.KindTuple {
		return value.Tuple(items)
	}
	return value.List(items)
}

// ValueOf gives the value of a constant, and nil for any other form.
func ValueOf(f Form) value.Value {
	c, _ := f.(constant)
	return c.value
}

// IsBool reports whether f is that constant.
func IsBool(f Form, holds bool) bool {
	b, ok := ValueOf(f).(value.Bool)
	return ok && bool(b) == holds
}

func anyFailed(forms ...Form) bool {
	for _, f := range forms {
		if f.Sort() == 0 {
			return true
		}
	}
	return false
}

// Builder makes forms that may share tables. Its closures serve one goroutine.
type Builder struct {
	// Work counts what has been built, in units of about one closure.
	Work int
	// Check is called now and then from a running loop, and may bail out.
	Check func()

	turns    int
	contents map[*Cell]Form
	tables   map[*value.Set]*table
	grids    map[*value.Set]*grid
	keys     map[*value.Map]*value.Set
}

// NewBuilder is a builder whose loops call check.
func NewBuilder(check func()) *Builder {
	return &Builder{
		Check: check, contents: map[*Cell]Form{},
		tables: map[*value.Set]*table{}, grids: map[*value.Set]*grid{}, keys: map[*value.Map]*value.Set{},
	}
}

// Tick counts one turn of a running loop.
func (b *Builder) Tick() {
	if b.turns++; b.turns&0xfff == 0 {
		b.Check()
	}
}

type bailout struct{}

// Bail abandons the running Attempt.
func Bail() { panic(bailout{}) }

// Attempt runs code, and reports whether it came to its end without bailing out.
func Attempt[T any](code func() T) (result T, ok bool) {
	defer func() {
		if !ok {
			if cause := recover(); cause != (bailout{}) {
				panic(cause)
			}
		}
	}()
	return code(), true
}

func bails[T any]() func() T {
	return func() T { panic(bailout{}) }
}

func always[T any](v T) func() T {
	return func() T { return v }
}

func must[T any](v T, err error) T {
	if err != nil {
		Bail()
	}
	return v
}
