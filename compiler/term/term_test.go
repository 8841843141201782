package term_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
)

const rounds = 1500

func TestFormulasKeepTheirMeaning(t *testing.T) {
	for seed := range uint64(rounds) {
		g := termtest.New(seed)
		f := g.Formula(3)
		evaluation := g.Store.Evaluate(nil)
		for a := range termtest.Assignments(g.Store) {
			if evaluation.Reset(a); evaluation.Holds(f.Term) != f.Holds(a) {
				t.Fatalf("seed %d: at %v the formula should be %v", seed, a, f.Holds(a))
			}
		}
	}
}

func TestNumbersKeepTheirMeaningAndBounds(t *testing.T) {
	for seed := range uint64(rounds) {
		g := termtest.New(seed)
		n := g.Number(3)
		values, evaluation := g.Store.Values(n.Term), g.Store.Evaluate(nil)
		for a := range termtest.Assignments(g.Store) {
			if !n.Defined.Holds(a) {
				continue
			}
			evaluation.Reset(a)
			if got, want := evaluation.Value(n.Term), n.Value(a); got != want || !values.Has(want) {
				t.Fatalf("seed %d: at %v got %d, want %d, which should be in %v", seed, a, got, want, values)
			}
		}
	}
}

func TestRewriterSubstitutes(t *testing.T) {
	const atom, integer = 0, 2
	for seed := range uint64(rounds / 3) {
		g := termtest.New(seed)
		s, f := g.Store, g.Formula(3)
		k := s.Domain(integer).High
		rewriter := s.NewRewriter()
		rewriter.ReplaceFormula(s.Atom(atom).Not(), term.False)
		rewriter.ReplaceNumber(s.Variable(integer), s.Constant(k))
		copied := rewriter.Formula(f.Term)
		if vars := s.VarsOf(copied.ID()); slices.Contains(vars, atom) || slices.Contains(vars, integer) {
			t.Fatalf("seed %d: the copy still mentions %v", seed, vars)
		}
		for a := range termtest.Assignments(s) {
			if a[atom] == 1 && a[integer] == k && s.Evaluate(a).Holds(copied) != f.Holds(a) {
				t.Fatalf("seed %d: the copy differs at %v", seed, a)
			}
		}
	}
}

func TestEqualTermsAreShared(t *testing.T) {
	s := term.NewStore()
	p, q, r := s.Atom(s.NewAtom()), s.Atom(s.NewAtom()), s.Atom(s.NewAtom())
	x, y := s.Variable(s.NewVariable(term.Domain{High: 9})), s.Variable(s.NewVariable(term.Domain{High: 9}))
	for name, pair := range map[string][2]term.Formula{
		"and in any order":    {s.And(p, s.And(q, r)), s.And(r, q, p, q)},
		"de Morgan":           {s.Or(p, q).Not(), s.And(p.Not(), q.Not())},
		"xor":                 {s.Xor(p.Not(), q), s.Iff(q, p)},
		"either side":         {s.Equal(x, y), s.Equal(y, x)},
		"strict and not":      {s.Less(x, y), s.LessOrEqual(y, x).Not()},
		"a count of none":     {s.Is(s.Count(p, q, r), 0), s.Or(p, q, r).Not()},
		"outside the domain":  {s.Is(x, 10), term.False},
		"a bound on a max":    {s.AtMost(s.Max(x, y), 3), s.And(s.AtMost(x, 3), s.AtMost(y, 3))},
		"a negated term":      {s.Is(s.Negative(x), -3), s.Is(x, 3)},
		"a repeated distinct": {s.Distinct(x, y, x), term.False},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: formulas %d and %d differ", name, pair[0], pair[1])
		}
	}
}

func TestOverflowIsRefused(t *testing.T) {
	s := term.NewStore()
	x := s.Variable(s.NewVariable(term.Domain{High: 1 << 40}))
	if _, err := s.Product(x, x); !errors.Is(err, term.ErrOverflow) {
		t.Errorf("product: %v", err)
	}
	sum := s.NewSum()
	sum.Add(1<<22, x)
	if _, err := sum.Total(); !errors.Is(err, term.ErrOverflow) {
		t.Errorf("sum: %v", err)
	}
}
