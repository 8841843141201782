// Package logic is propositional inference as the textbooks teach it: truth
// tables, conversion to CNF, DPLL, WalkSAT, resolution, and forward and backward
// chaining.
//
// Each algorithm keeps to its textbook shape, so that its steps can be shown, but
// uses the counters and indexes that make a step cheap. Those that search report
// their steps to an observer, which may be nil; those that prove return the proof.
// A clause is known by its place in the list that was passed in.
package logic

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// ErrTooLarge refuses work that is past one of the package's limits.
var ErrTooLarge = errors.New("too large")

// Connective is the kind of a Sentence.
type Connective uint8

// The connectives. True is a conjunction of nothing, and false a disjunction of nothing.
const (
	Atomic Connective = iota // a symbol or its negation
	Negation
	Conjunction
	Disjunction
	Implication
	Biconditional
)

// Sentence is a propositional formula. It never changes, and may share parts with others.
type Sentence struct {
	Connective Connective
	Literal    sat.Lit
	Parts      []*Sentence
}

// Literal is the sentence that l holds.
func Literal(l sat.Lit) *Sentence { return &Sentence{Literal: l} }

// Not is the negation of s.
func Not(s *Sentence) *Sentence {
	switch {
	case s.Connective == Atomic:
		return Literal(s.Literal.Not())
	case s.Connective == Negation:
		return s.Parts[0]
	case len(s.Parts) == 0:
		return &Sentence{Connective: s.Connective.dual()}
	}
	return &Sentence{Connective: Negation, Parts: []*Sentence{s}}
}

// And holds when all the parts do.
func And(parts ...*Sentence) *Sentence { return junction(Conjunction, parts) }

// Or holds when one of the parts does.
func Or(parts ...*Sentence) *Sentence { return junction(Disjunction, parts) }

// Implies holds unless a does and b does not.
func Implies(a, b *Sentence) *Sentence {
	return &Sentence{Connective: Implication, Parts: []*Sentence{a, b}}
}

// Iff holds when a and b agree.
func Iff(a, b *Sentence) *Sentence {
	return &Sentence{Connective: Biconditional, Parts: []*Sentence{a, b}}
}

func (c Connective) dual() Connective { return Conjunction + Disjunction - c }

func junction(connective Connective, parts []*Sentence) *Sentence {
	kept := make([]*Sentence, 0, len(parts))
	for _, part := range parts {
		switch {
		case part.Connective == Atomic || len(part.Parts) > 0:
			kept = append(kept, part)
		case part.Connective != connective:
			return part
		}
	}
	if len(kept) == 1 {
		return kept[0]
	}
	return &Sentence{Connective: connective, Parts: kept}
}

// Clause is a disjunction of literals, in ascending order, no two of one symbol.
type Clause []sat.Lit

// union is the disjunction of two clauses, unless it is always true.
func union(a, b Clause) (Clause, bool) {
	clause := slices.Concat(a, b)
	slices.Sort(clause)
	clause = slices.Compact(clause)
	for i := 1; i < len(clause); i++ {
		if clause[i] == clause[i-1].Not() {
			return nil, false
		}
	}
	return clause, true
}

// Model gives each symbol a truth value.
type Model []bool

// Holds gives the truth of a literal.
func (m Model) Holds(l sat.Lit) bool { return m[l.Var()] != l.Negative() }

// CNF is a conjunction of clauses over the symbols below Symbols.
type CNF struct {
	Symbols int
	Clauses []Clause
}

// occurrences lists for each literal the clauses that have it.
func (cnf CNF) occurrences() [][]int {
	lists := make([][]int, 2*cnf.Symbols)
	for i, clause := range cnf.Clauses {
		for _, l := range clause {
			lists[l] = append(lists[l], i)
		}
	}
	return lists
}
