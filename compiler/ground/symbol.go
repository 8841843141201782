package ground

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// symbol is a `find` or a `derive`, as a value.
type symbol struct {
	*model.Symbol
	label   string      // for messages
	derived *derivation // nil for a `find`
}

func (*symbol) Kind() value.Kind { return value.KindFunction }
func (s *symbol) String() string { return s.Name }

func (e *Evaluator) applySymbol(s *symbol, args []value.Value, x syntax.Expr) value.Value {
	if len(args) != len(s.Params) {
		args = e.regroup(s.label, s.Params, args, x)
	}
	if !slices.ContainsFunc(args, holdsUnknown) {
		if result := e.symbolAt(s, args, x); result != undefined {
			return result
		}
	}
	admitted := make(value.Tuple, len(args))
	for i, arg := range args {
		admitted[i], _ = e.admit(s.label, s.Params[i], arg, argumentAt(x, i, len(args)))
	}
	domain, _ := value.Product(s.Params...)
	result := e.expand(admitted, domain, x, func(args value.Value) (value.Value, error) {
		return e.symbolAt(s, args.(value.Tuple), x), nil
	})
	if result == undefined && s.Range == nil {
		return formula{term: term.False}
	}
	return result
}

// symbolAt gives a symbol's value at known arguments, which is undefined outside its domain.
func (e *Evaluator) symbolAt(s *symbol, args []value.Value, x syntax.Expr) value.Value {
	if s.derived != nil && s.derived.domain.Has(keyOf(args)) {
		return e.derivedAt(s, args, x)
	}
	if v, ok := s.Lookup(args); ok {
		return e.variable(s, v, x)
	}
	return undefined
}

// variable is the value that stands for one variable of a symbol.
func (e *Evaluator) variable(s *symbol, v term.Var, x syntax.Expr) value.Value {
	if e.solution != nil && int(v) >= len(e.host.Solution()) {
		panic(e.failf(x, "%s was declared after the last solution was found; `solve` again", s.label))
	}
	return Unknown(e.terms, s.Symbol, v)
}

// Unknown is the value that stands for one variable of a symbol.
func Unknown(terms *term.Store, s *model.Symbol, v term.Var) value.Value {
	switch {
	case s.Range == nil:
		return formula{term: terms.Atom(v)}
	case s.Numeric:
		return number{term: terms.Variable(v)}
	}
	return choice{place: terms.Variable(v), among: s.Range}
}

func (e *Evaluator) find(s *syntax.Find) {
	var values *value.Set
	var domain term.Domain
	numeric := false
	if s.Set != nil {
		if values = e.set(s.Set); values.Len() == 0 {
			panic(e.failf(s.Set, "`%s` can have no value: its set of values is empty", s.Symbols[0].Name.Text))
		}
		domain, numeric = e.domainOf(values, s.Set)
	}
	for _, signature := range s.Symbols {
		declared := e.newSymbol(signature, s.Says)
		declared.Range, declared.Numeric = values, numeric
		e.addVariables(declared, domain)
		e.Set(signature.Name, declared)
	}
}

// addVariables puts a symbol into the model. domain is for a function.
func (e *Evaluator) addVariables(s *symbol, domain term.Domain) {
	e.reserve(float64(s.Len()) * float64(variableSize+len(domain.Listed)))
	s.First = term.Var(e.terms.Vars())
	for range s.Len() {
		if e.step(); s.Range == nil {
			e.terms.NewAtom()
		} else {
			e.terms.NewVariable(domain)
		}
	}
	e.Model.Symbols = append(e.Model.Symbols, s.Symbol)
}

// domainOf gives what the variables of a function hold: its values if those
// are all integers, else their places.
func (e *Evaluator) domainOf(values *value.Set, x syntax.Expr) (domain term.Domain, numeric bool) {
	if first, last, ok := values.Range(); ok {
		return term.Domain{Low: e.checkMagnitude(value.Int(first), x), High: e.checkMagnitude(value.Int(last), x)}, true
	}
	e.reserve(float64(values.Len()))
	items := e.spelledOut(values, x)
	e.refuseReals(items, x)
	if !all(items, isInteger) {
		return term.Domain{High: int64(len(items) - 1)}, false
	}
	numbers := make([]int64, len(items))
	for i, item := range items {
		numbers[i] = e.checkMagnitude(item.(value.Int), x)
	}
	return term.Listing(numbers), true
}

// newSymbol describes a symbol that has no variables yet.
func (e *Evaluator) newSymbol(signature *syntax.Signature, says syntax.Wording) *symbol {
	name := signature.Name.Text
	s := &symbol{
		Symbol: &model.Symbol{Name: e.prefix + name, At: signature.Span, Helper: strings.HasPrefix(name, "_")},
		label:  "`" + name + "`",
	}
	if i := slices.IndexFunc(e.Model.Symbols, func(other *model.Symbol) bool { return other.Name == s.Name }); i >= 0 && !s.Helper {
		panic(failure{e.Locate(source.Errorf(signature.Name.Span, "there is already an unknown called `%s`", s.Name).
			Notef(e.Model.Symbols[i].At, "it was declared"))})
	}
	for _, param := range signature.Params {
		s.Params = append(s.Params, e.argumentSet(param.Set))
	}
	if len(s.Params) == 1 {
		s.Tuples = s.Params[0]
	} else {
		var err error
		s.Tuples, err = value.Product(s.Params...)
		e.check(signature, err)
	}
	if says.Holds != nil || says.Fails != nil {
		s.Says = func(args []value.Value, v value.Value, holds bool) (text string, err error) {
			wording := says.Fails
			if holds {
				wording = says.Holds
			}
			if wording != nil {
				err = e.try(func() { text = e.say(s, signature, wording, args, v) })
			}
			return text, err
		}
	}
	return s
}

// argumentSet is a parameter's set, with the lists that data files give as tuples.
func (e *Evaluator) argumentSet(x syntax.Expr) *value.Set {
	set := e.set(x)
	if set.Len() == 0 || set.At(0).Kind() != value.KindList {
		return set
	}
	return value.NewSet(value.ListOf(e.spelledOut(set, x), asTuple)...).Named(set.Name)
}

func (e *Evaluator) say(s *symbol, signature *syntax.Signature, wording syntax.Expr, args []value.Value, it value.Value) string {
	return value.Display(e.invoke(s.label, signature.Params, args, signature, func() value.Value {
		e.setLocal(len(args), nil, it)
		return e.known(wording)
	}))
}
