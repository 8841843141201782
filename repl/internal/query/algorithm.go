package query

import (
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Offer is an algorithm that a query can use.
type Offer struct {
	Name    string
	Options []string
	Traces  bool // whether `trace` can show its working
}

// Algorithm is the offer that a query took, with its options. The first bad
// Option is kept in Err, so that a caller reads them all and checks once.
type Algorithm struct {
	Offer
	Env      *Env
	Settings map[string]syntax.Expr
	Err      error
}

// Algorithm gives what the query is `using`, or else the first offer.
func (q *Env) Algorithm(offers ...Offer) (*Algorithm, error) {
	if len(q.Using) == 0 {
		return q.Take(nil, offers)
	}
	return q.Take(q.Using[0], offers)
}

// Plainly refuses `using` and `trace` for a query that has only one way.
func (q *Env) Plainly() error {
	switch {
	case len(q.Using) > 0:
		return q.Errorf(q.Using[0], "`%s` has no algorithms to choose from", q.Verb)
	case q.Trace:
		return q.Errorf(q, "`%s` has no working to trace", q.Verb)
	}
	return nil
}

// Take reads one of the algorithms after `using`, or with nil gives the first offer.
func (q *Env) Take(using *syntax.Algorithm, offers []Offer) (*Algorithm, error) {
	var names, tracing []string
	for _, offer := range offers {
		if names = append(names, offer.Name); offer.Traces {
			tracing = append(tracing, offer.Name)
		}
	}
	chosen := &Algorithm{Offer: offers[0], Env: q, Settings: map[string]syntax.Expr{}}
	if using != nil {
		i := slices.Index(names, using.Name.Text)
		if i < 0 {
			return nil, q.Errorf(using.Name, "`%s` has no algorithm `%s`%s", q.Verb, using.Name.Text, Choices(using.Name.Text, names))
		}
		chosen.Offer = offers[i]
		for _, option := range using.Options {
			switch name := option.Name.Text; {
			case !slices.Contains(chosen.Options, name):
				return nil, q.Errorf(option.Name, "`%s` has no option `%s`%s", chosen.Name, name, Choices(name, chosen.Options))
			case chosen.Settings[name] != nil:
				return nil, q.Errorf(option.Name, "`%s` is set twice", name)
			}
			chosen.Settings[option.Name.Text] = option.Value
		}
	}
	if q.Trace && !chosen.Traces {
		return nil, q.Errorf(q, "`%s` has no working to trace%s", chosen.Name, Choices("", tracing))
	}
	return chosen, nil
}

// Choices suggests what was meant, or lists what there is.
func Choices(word string, names []string) string {
	if advice := source.Suggest(word, names); advice != "" && word != "" || len(names) == 0 {
		return advice
	}
	return "; the choices are " + strings.Join(names, ", ")
}

// Option evaluates an option, or gives nil if it is not set.
func (a *Algorithm) Option(name string, valid func(value.Value) bool, wanted string) value.Value {
	expr := a.Settings[name]
	if expr == nil || a.Err != nil {
		return nil
	}
	v, err := a.Env.Evaluator.Known(expr)
	if err == nil && !valid(v) {
		err = a.Env.Errorf(expr, "`%s` is %s, not %s", name, wanted, value.Brief(v))
	}
	if a.Err = err; err != nil {
		return nil
	}
	return v
}

// Count reads an option that is a whole number, least or more.
func (a *Algorithm) Count(name string, least, otherwise int) int {
	v := a.Option(name, func(v value.Value) bool {
		n, ok := value.Whole(v)
		return ok && int64(least) <= n && n <= math.MaxInt
	}, "a whole number from "+value.Int(least).String()+" up")
	if v == nil {
		return otherwise
	}
	n, _ := value.Whole(v)
	return int(n)
}

// Between reads an option that is a number from low to high.
func (a *Algorithm) Between(name string, low, high float64, wanted string, otherwise float64) float64 {
	a.Option(name, func(v value.Value) bool {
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

// Chance reads an option that is a probability.
func (a *Algorithm) Chance(name string, otherwise float64) float64 {
	return a.Between(name, 0, 1, "a chance from 0 to 1", otherwise)
}

// Positive reads an option that is a number above 0.
func (a *Algorithm) Positive(name, noun string, otherwise float64) float64 {
	return a.Between(name, math.SmallestNonzeroFloat64, math.MaxFloat64, noun+" above 0", otherwise)
}

// Flag reads an option that is true or false.
func (a *Algorithm) Flag(name string, otherwise bool) bool {
	if v := a.Option(name, func(v value.Value) bool { return v.Kind() == value.KindBool }, "true or false"); v != nil {
		return v == value.Bool(true)
	}
	return otherwise
}

// Schedule reads the options `start` and `cooling` of annealing.
func (a *Algorithm) Schedule(otherwise float64) (start, cooling float64) {
	return a.Positive("start", "a temperature", otherwise),
		a.Between("cooling", math.SmallestNonzeroFloat64, 1, "a factor above 0 and at most 1", otherwise)
}
