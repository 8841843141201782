// Package sentence turns ground terms into the propositional sentences of the
// textbooks, for the algorithms whose working people read.
//
// Unlike package encode, it keeps to symbols that mean something to the author:
// one for each atom, and one for each value of a function. Arithmetic is spelled
// out case by case, so a wide integer or a large sum is refused.
package sentence

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// MaxSize bounds the parts of all the sentences of one Translator.
const MaxSize = 3_000_000

// WideError refuses a variable that has too many values for a symbol each.
type WideError struct{ Var term.Var }

func (e WideError) Error() string {
	return fmt.Sprintf("variable %d has more than %d values", e.Var, term.MaxNarrow)
}

// Translator writes sentences about some variables.
type Translator struct {
	terms  *term.Store
	vars   []term.Var // ascending
	firsts []sat.Var  // the first symbol of each, and then the number of symbols

	ctx   context.Context
	err   error
	size  int
	done  map[term.Formula]*logic.Sentence
	cases map[term.Number][]option
}

// New gives symbols to the variables, or fails with a WideError.
func New(ctx context.Context, terms *term.Store, vars []term.Var) (*Translator, error) {
	t := &Translator{
		terms: terms, vars: slices.Compact(slices.Sorted(slices.Values(vars))), firsts: []sat.Var{0},
		ctx: ctx, done: map[term.Formula]*logic.Sentence{}, cases: map[term.Number][]option{},
	}
	for _, v := range t.vars {
		symbols := terms.Domain(v).Len()
		switch {
		case symbols > term.MaxNarrow:
			return nil, WideError{v}
		case terms.IsAtom(v):
			symbols = 1
		case !t.spend(int(symbols)):
			return nil, t.err
		}
		t.firsts = append(t.firsts, sat.Var(t.Symbols())+sat.Var(symbols))
	}
	return t, nil
}

// Symbols is how many there are.
func (t *Translator) Symbols() int { return int(t.firsts[len(t.firsts)-1]) }

// Vars lists the variables that have symbols.
func (t *Translator) Vars() []term.Var { return t.vars }

// SymbolsOf lists the symbols of a variable: its one if it is an atom, and else one for each value.
func (t *Translator) SymbolsOf(v term.Var) (symbols []sat.Var) {
	i, _ := slices.BinarySearch(t.vars, v)
	for symbol := t.firsts[i]; symbol < t.firsts[i+1]; symbol++ {
		symbols = append(symbols, symbol)
	}
	return symbols
}

// Meaning gives the variable that has the value where the symbol is true. An atom's value is 1.
func (t *Translator) Meaning(symbol sat.Var) (v term.Var, value int64) {
	i := sort.Search(len(t.vars), func(i int) bool { return t.firsts[i+1] > symbol })
	if v = t.vars[i]; t.terms.IsAtom(v) {
		return v, 1
	}
	return v, t.terms.Domain(v).At(int64(symbol - t.firsts[i]))
}

// Decode reads a model. A variable without symbols gets its lowest value.
func (t *Translator) Decode(model logic.Model) term.Assignment {
	assignment := make(term.Assignment, t.terms.Vars())
	for v := range assignment {
		assignment[v] = t.terms.Domain(term.Var(v)).Low
	}
	for symbol := range sat.Var(t.Symbols()) {
		if model[symbol] {
			v, value := t.Meaning(symbol)
			assignment[v] = value
		}
	}
	return assignment
}

// OneValue gives the clauses that an integer variable has a value, which comes first, and no two.
func (t *Translator) OneValue(v term.Var) ([]logic.Clause, error) {
	symbols := t.SymbolsOf(v)
	if !t.spend(len(symbols) * len(symbols) / 2) {
		return nil, t.err
	}
	clauses := []logic.Clause{nil}
	for i, a := range symbols {
		clauses[0] = append(clauses[0], a.Lit())
		for _, b := range symbols[i+1:] {
			clauses = append(clauses, logic.Clause{a.Lit().Not(), b.Lit().Not()})
		}
	}
	return clauses, nil
}

// Sentence means what f does, wherever each variable has one value. It fails
// with logic.ErrTooLarge, after which the Translator is of no further use.
func (t *Translator) Sentence(f term.Formula) (*logic.Sentence, error) {
	s := t.formula(f)
	return s, t.err
}

func (t *Translator) spend(parts int) bool {
	if t.size += parts; t.size > MaxSize {
		t.err = logic.ErrTooLarge
	} else if t.err == nil {
		t.err = t.ctx.Err()
	}
	return t.err == nil
}

func truth(holds bool) *logic.Sentence {
	if holds {
		return logic.And()
	}
	return logic.Or()
}

// formula translates each sign by itself, since a denied comparison has a better sentence than `not`.
func (t *Translator) formula(f term.Formula) *logic.Sentence {
	if t.done[f] == nil {
		node := t.terms.Node(f.ID())
		if !t.spend(1 + len(node.Formulas)) {
			return truth(false)
		}
		t.done[f] = t.translate(node, !f.Negated())
	}
	return t.done[f]
}

func (t *Translator) translate(node term.Node, holds bool) *logic.Sentence {
	signed := func(f term.Formula) *logic.Sentence {
		if holds {
			return t.formula(f)
		}
		return t.formula(f.Not())
	}
	switch node.Op {
	case term.OpAtom:
		return sign(logic.Literal(t.SymbolsOf(node.Var())[0].Lit()), holds)
	case term.OpAnd:
		parts := make([]*logic.Sentence, len(node.Formulas))
		for i, part := range node.Formulas {
			parts[i] = signed(part)
		}
		if holds {
			return logic.And(parts...)
		}
		return logic.Or(parts...)
	case term.OpXor:
		return logic.Iff(t.formula(node.Formulas[0]), signed(node.Formulas[1].Not()))
	case term.OpIf:
		condition := node.Formulas[0]
		return logic.And(logic.Implies(t.formula(condition), signed(node.Formulas[1])),
			logic.Implies(t.formula(condition.Not()), signed(node.Formulas[2])))
	case term.OpEqual:
		return t.equal(node.Numbers[0], node.Ints[0], holds)
	case term.OpAtMost:
		return t.atMost(node.Numbers[0], node.Ints[0], holds)
	case term.OpDistinct:
		return sign(t.distinct(node.Numbers), holds)
	case term.OpCumulative, term.OpCircuit:
		return signed(t.terms.Decompose(node, t.spend))
	}
	return truth(holds)
}

func sign(s *logic.Sentence, holds bool) *logic.Sentence {
	if holds {
		return s
	}
	return logic.Not(s)
}
