package interp

import (
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// offer is an algorithm that a query can use.
type offer struct {
	name    string
	options []string
	traces  bool // whether `trace` can show its working
}

// algorithm is the offer that a query took, with its options. The first bad
// option is kept in err, so that a caller reads them all and checks once.
type algorithm struct {
	offer
	session  *Session
	settings map[string]syntax.Expr
	err      error
}

// algorithm gives what the query is `using`, or else the first offer.
func (r request) algorithm(offers ...offer) (*algorithm, error) {
	if len(r.Using) == 0 {
		return r.take(nil, offers)
	}
	return r.take(r.Using[0], offers)
}

// plainly refuses `using` and `trace` for a query that has only one way.
func (r request) plainly() error {
	switch {
	case len(r.Using) > 0:
		return r.errorf(r.Using[0], "`%s` has no algorithms to choose from", r.Verb)
	case r.Trace:
		return r.errorf(r, "`%s` has no working to trace", r.Verb)
	}
	return nil
}

func (r request) take(using *syntax.Algorithm, offers []offer) (*algorithm, error) {
	var names, tracing []string
	for _, offer := range offers {
		if names = append(names, offer.name); offer.traces {
			tracing = append(tracing, offer.name)
		}
	}
	chosen := &algorithm{offer: offers[0], session: r.Session, settings: map[string]syntax.Expr{}}
	if using != nil {
		i := slices.Index(names, using.Name.Text)
		if i < 0 {
			return nil, r.errorf(using.Name, "`%s` has no algorithm `%s`%s", r.Verb, using.Name.Text, choices(using.Name.Text, names))
		}
		chosen.offer = offers[i]
		for _, option := range using.Options {
			switch name := option.Name.Text; {
			case !slices.Contains(chosen.options, name):
				return nil, r.errorf(option.Name, "`%s` has no option `%s`%s", chosen.name, name, choices(name, chosen.options))
			case chosen.settings[name] != nil:
				return nil, r.errorf(option.Name, "`%s` is set twice", name)
			}
			chosen.settings[option.Name.Text] = option.Value
		}
	}
	if r.Trace && !chosen.traces {
		return nil, r.errorf(r, "`%s` has no working to trace%s", chosen.name, choices("", tracing))
	}
	return chosen, nil
}

// choices suggests what was meant, or lists what there is.
func choices(word string, names []string) string {
	if advice := source.Suggest(word, names); advice != "" && word != "" || len(names) == 0 {
		return advice
	}
	return "; the choices are " + strings.Join(names, ", ")
}

// option evaluates an option, or gives nil if it is not set.
func (a *algorithm) option(name string, valid func(value.Value) bool, wanted string) value.Value {
	expr := a.settings[name]
	if expr == nil || a.err != nil {
		return nil
	}
	v, err := a.session.evaluator.Known(expr)
	if err == nil && !valid(v) {
		err = a.session.errorf(expr, "`%s` is %s, not %s", name, wanted, value.Brief(v))
	}
	if a.err = err; err != nil {
		return nil
	}
	return v
}

// count reads an option that is a whole number, least or more.
func (a *algorithm) count(name string, least, otherwise int) int {
	v := a.option(name, func(v value.Value) bool {
		n, ok := value.Whole(v)
		return ok && int64(least) <= n && n <= math.MaxInt
	}, "a whole number from "+value.Int(least).String()+" up")
	if v == nil {
		return otherwise
	}
	n, _ := value.Whole(v)
	return int(n)
}

// between reads an option that is a number from low to high.
func (a *algorithm) between(name string, low, high float64, wanted string, otherwise float64) float64 {
	a.option(name, func(v value.Value) bool {
		switch v := v.(type) {
		case value.Int:
			otherwise = float64(v)
		case value.Real:
			otherwise = float64(v)
		default:
			return false
		}
		return low <= otherwise && otherwise <= high
	}, wanted)
	return otherwise
}

func (a *algorithm) chance(name string, otherwise float64) float64 {
	return a.between(name, 0, 1, "a chance from 0 to 1", otherwise)
}

// positive reads an option that is a number above 0.
func (a *algorithm) positive(name, noun string, otherwise float64) float64 {
	return a.between(name, math.SmallestNonzeroFloat64, math.MaxFloat64, noun+" above 0", otherwise)
}

// flag reads an option that is true or false.
func (a *algorithm) flag(name string, otherwise bool) bool {
	if v := a.option(name, func(v value.Value) bool { return v.Kind() == value.KindBool }, "true or false"); v != nil {
		return v == value.Bool(true)
	}
	return otherwise
}

// schedule reads the options `start` and `cooling` of annealing.
func (a *algorithm) schedule(otherwise float64) (start, cooling float64) {
	return a.positive("start", "a temperature", otherwise),
		a.between("cooling", math.SmallestNonzeroFloat64, 1, "a factor above 0 and at most 1", otherwise)
}
