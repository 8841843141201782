package sentence

import (
	"errors"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

func everyVar(terms *term.Store) (vars []term.Var) {
	for v := range term.Var(terms.Vars()) {
		vars = append(vars, v)
	}
	return vars
}

type evaluation struct {
	model logic.Model
	known map[*logic.Sentence]bool
}

func (e evaluation) holds(s *logic.Sentence) (holds bool) {
	if holds, ok := e.known[s]; ok {
		return holds
	}
	switch s.Connective {
	case logic.Atomic:
		return e.model.Holds(s.Literal)
	case logic.Negation:
		holds = !e.holds(s.Parts[0])
	case logic.Conjunction:
		holds = !slices.ContainsFunc(s.Parts, func(part *logic.Sentence) bool { return !e.holds(part) })
	case logic.Disjunction:
		holds = slices.ContainsFunc(s.Parts, e.holds)
	case logic.Implication:
		holds = !e.holds(s.Parts[0]) || e.holds(s.Parts[1])
	case logic.Biconditional:
		holds = e.holds(s.Parts[0]) == e.holds(s.Parts[1])
	}
	e.known[s] = holds
	return holds
}

func TestASentenceMeansWhatItsFormulaDoes(t *testing.T) {
	for seed := range uint64(400) {
		g := termtest.New(seed)
		f := g.Formula(3)
		translator, _ := New(t.Context(), g.Store, everyVar(g.Store))
		s, err := translator.Sentence(f.Term)
		denial, denialErr := translator.Sentence(f.Term.Not())
		if err := errors.Join(err, denialErr); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for assignment := range termtest.Assignments(g.Store) {
			e := evaluation{make(logic.Model, translator.Symbols()), map[*logic.Sentence]bool{}}
			for symbol := range sat.Var(len(e.model)) {
				v, value := translator.Meaning(symbol)
				e.model[symbol] = assignment[v] == value
			}
			if want := f.Holds(assignment); e.holds(s) != want || e.holds(denial) == want || !slices.Equal(translator.Decode(e.model), assignment) {
				t.Fatalf("seed %d: wrong at %v", seed, assignment)
			}
		}
	}
}

func TestAtMostOneGivesAClauseForEachPair(t *testing.T) {
	terms := term.NewStore()
	var atoms []term.Formula
	for range 5 {
		atoms = append(atoms, terms.Atom(terms.NewAtom()))
	}
	translator, _ := New(t.Context(), terms, everyVar(terms))
	s, _ := translator.Sentence(terms.AtMost(terms.Count(atoms...), 1))
	conversion, err := (&logic.Converter{Symbols: 5}).Convert(t.Context(), s)
	if err != nil || len(conversion.Clauses) != 10 || slices.ContainsFunc(conversion.Clauses, func(c logic.Clause) bool { return len(c) != 2 }) {
		t.Error(err, conversion.Clauses)
	}
}

func TestWhatCannotBeSpelledOutIsRefused(t *testing.T) {
	terms := term.NewStore()
	x, y := terms.NewVariable(term.Domain{High: 1023}), terms.NewVariable(term.Domain{High: 1023})
	product, _ := terms.Product(terms.Variable(x), terms.Variable(y))
	translator, _ := New(t.Context(), terms, everyVar(terms))
	if _, err := translator.Sentence(terms.Is(product, 1000)); !errors.Is(err, logic.ErrTooLarge) {
		t.Error(err)
	}
	wide := terms.NewVariable(term.Domain{High: term.MaxNarrow})
	if _, err := New(t.Context(), terms, everyVar(terms)); !errors.Is(err, WideError{wide}) {
		t.Error(err)
	}
}
