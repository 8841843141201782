package logic

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Conversion is the way from a sentence to clauses. A stage that changes nothing is the same pointer.
type Conversion struct {
	Original, WithoutIff, WithoutImplies, NotInwards *Sentence
	Clauses                                          []Clause
	// NewSymbols is how many were made to keep the clauses few.
	NewSymbols int
}

// Converter turns sentences into clauses.
type Converter struct {
	// Symbols is the number in use. New ones are numbered from it.
	Symbols int
	written int
}

// Convert gives clauses that can be satisfied exactly where s holds.
func (c *Converter) Convert(ctx context.Context, s *Sentence) (Conversion, error) {
	return c.convert(ctx, s, true)
}

// Equivalent gives clauses with no new symbols, however many that takes.
func (c *Converter) Equivalent(ctx context.Context, s *Sentence) ([]Clause, error) {
	conversion, err := c.convert(ctx, s, false)
	return conversion.Clauses, err
}

func (c *Converter) convert(ctx context.Context, s *Sentence, naming bool) (Conversion, error) {
	conversion, before := Conversion{Original: s}, c.Symbols
	conversion.WithoutIff = replace(s, Biconditional, func(a, b *Sentence) *Sentence { return And(Implies(a, b), Implies(b, a)) })
	conversion.WithoutImplies = replace(conversion.WithoutIff, Implication, func(a, b *Sentence) *Sentence { return Or(Not(a), b) })
	conversion.NotInwards = notInwards(conversion.WithoutImplies)
	d := distributor{Converter: c, ctx: ctx, naming: naming, done: map[*Sentence][]Clause{}}
	clauses := d.clauses(conversion.NotInwards)
	conversion.Clauses, conversion.NewSymbols = slices.Concat(clauses, d.definitions), c.Symbols-before
	return conversion, d.err
}

// rewriter applies a rule to each shared part once. The rule calls again for the parts that it wants rewritten.
func rewriter(rule func(s *Sentence, again func(*Sentence) *Sentence) *Sentence) (rewrite func(*Sentence) *Sentence) {
	done := map[*Sentence]*Sentence{}
	rewrite = func(s *Sentence) *Sentence {
		if s.Connective == Atomic {
			return s
		}
		if done[s] == nil {
			done[s] = rule(s, rewrite)
		}
		return done[s]
	}
	return rewrite
}

// withParts is s with each part changed, or s itself if none is.
func withParts(s *Sentence, change func(*Sentence) *Sentence) *Sentence {
	parts := make([]*Sentence, len(s.Parts))
	for i, part := range s.Parts {
		parts[i] = change(part)
	}
	switch {
	case slices.Equal(parts, s.Parts):
		return s
	case s.Connective == Negation:
		return Not(parts[0])
	}
	return &Sentence{Connective: s.Connective, Parts: parts}
}

func replace(s *Sentence, connective Connective, with func(a, b *Sentence) *Sentence) *Sentence {
	return rewriter(func(s *Sentence, again func(*Sentence) *Sentence) *Sentence {
		if s = withParts(s, again); s.Connective == connective {
			return with(s.Parts[0], s.Parts[1])
		}
		return s
	})(s)
}

func notInwards(s *Sentence) *Sentence {
	var denied func(*Sentence) *Sentence
	deMorgan := rewriter(func(s *Sentence, _ func(*Sentence) *Sentence) *Sentence {
		return &Sentence{Connective: s.Connective.dual(), Parts: withParts(s, denied).Parts}
	})
	denied = func(s *Sentence) *Sentence {
		if s.Connective == Atomic {
			return Not(s)
		}
		return deMorgan(s)
	}
	return rewriter(func(s *Sentence, again func(*Sentence) *Sentence) *Sentence {
		if s.Connective == Negation {
			return denied(again(s.Parts[0]))
		}
		return withParts(s, again)
	})(s)
}

// distributor finds the clauses of a sentence made of literals, `and` and `or`.
type distributor struct {
	*Converter
	ctx    context.Context
	err    error
	naming bool

	done        map[*Sentence][]Clause
	definitions []Clause // of the new symbols
}

func (d *distributor) spend(literals int) bool {
	if d.written += literals; d.written > MaxLiterals {
		d.err = ErrTooLarge
	}
	return d.err == nil
}

func (d *distributor) clauses(s *Sentence) []Clause {
	if s.Connective == Atomic {
		return []Clause{{s.Literal}}
	}
	clauses, done := d.done[s]
	if done || d.err != nil {
		return clauses
	}
	if d.err = d.ctx.Err(); s.Connective == Disjunction {
		clauses = d.distribute(s.Parts)
	} else {
		for _, part := range s.Parts {
			if more := d.clauses(part); d.spend(len(more)) {
				clauses = append(clauses, more...)
			}
		}
	}
	d.done[s] = clauses
	return clauses
}

func (d *distributor) distribute(parts []*Sentence) []Clause {
	// Parts of one clause are gathered first, so that a long disjunction is sorted once.
	var common Clause
	var factors [][]Clause
	size := 1
	for _, part := range parts {
		clauses := d.clauses(part)
		if d.naming && len(clauses) > 1 && size*len(clauses) > mostDistributed {
			clauses = d.name(part)
		}
		if len(clauses) == 1 {
			common = append(common, clauses[0]...)
		} else {
			factors, size = append(factors, clauses), size*len(clauses)
		}
	}
	clauses := d.product([]Clause{nil}, []Clause{common})
	for _, factor := range factors {
		clauses = d.product(clauses, factor)
	}
	return clauses
}

func (d *distributor) product(left, right []Clause) (clauses []Clause) {
	for _, a := range left {
		for _, b := range right {
			if !d.spend(1 + len(a) + len(b)) {
				return nil
			}
			if clause, ok := union(a, b); ok {
				clauses = append(clauses, clause)
			}
		}
	}
	return clauses
}

// name makes a literal that implies s, and stands for it from now on. It is
// negative if s has only negative literals, so that Horn sentences give Horn clauses.
func (d *distributor) name(s *Sentence) []Clause {
	name := sat.Var(d.Symbols).Lit()
	d.Symbols++
	if !slices.ContainsFunc(d.done[s], func(clause Clause) bool { return clause.positives() > 0 }) {
		name = name.Not()
	}
	d.definitions = append(d.definitions, d.product([]Clause{{name.Not()}}, d.done[s])...)
	d.done[s] = []Clause{{name}}
	return d.done[s]
}
