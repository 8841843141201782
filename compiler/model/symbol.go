package model

import (
	"strings"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Symbol is a declared unknown, with one variable for each tuple of arguments.
type Symbol struct {
	Name string // with the prefix of its module, if that was used `as` something
	At   source.Span

	// Params is the set of each argument as declared.
	Params []*value.Set

	// Tuples holds the arguments of each variable, in the variables' order:
	// the value of the one parameter, or else a tuple with a part for each.
	// For a derived symbol it leaves out the tuples that can never hold.
	Tuples *value.Set
	First  term.Var

	// Range is the set of a function's values, and nil for a predicate. The
	// variables hold the values themselves if Numeric, else their places in Range.
	Range   *value.Set
	Numeric bool

	// Helper symbols are never shown or explained, and solutions that differ
	// only in them are one solution.
	Helper bool

	// Derived symbols are fixed by their definition once the others are chosen.
	Derived bool

	// Says words the fact that the symbol at args has, or lacks, the value.
	// The value of a predicate is true. It gives "" if the author did not say.
	Says func(args []value.Value, v value.Value, holds bool) (string, error)
}

// Len is the number of variables.
func (s *Symbol) Len() int { return s.Tuples.Len() }

// Var is the i-th variable.
func (s *Symbol) Var(i int) term.Var { return s.First + term.Var(i) }

// Args gives the arguments of one of the symbol's variables, one for each parameter.
func (s *Symbol) Args(v term.Var) []value.Value {
	key := s.Tuples.At(int(v - s.First))
	if len(s.Params) == 1 {
		return []value.Value{key}
	}
	return key.(value.Tuple)
}

// Lookup is the inverse of Args.
func (s *Symbol) Lookup(args []value.Value) (term.Var, bool) {
	if len(args) == 1 {
		i, ok := s.Tuples.Find(args[0])
		return s.Var(i), ok
	}
	i, ok := s.Tuples.FindTuple(args)
	return s.Var(i), ok
}

// Text writes one of the symbol's variables in source syntax: `pit(1, 2)`.
func (s *Symbol) Text(v term.Var) string { return s.Applied(s.Args(v)) }

// Applied writes the symbol at the arguments in source syntax.
func (s *Symbol) Applied(args []value.Value) string {
	if len(args) == 0 {
		return s.Name
	}
	sets := s.Params
	if parts, ok := args[0].(value.Tuple); ok && len(sets) == 1 {
		args, sets = parts, sets[0].Factors()
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		if i < len(sets) {
			texts[i] = sets[i].Spell(arg)
		} else {
			texts[i] = arg.String()
		}
	}
	return s.Name + "(" + strings.Join(texts, ", ") + ")"
}

// Decode gives the value that a variable of the symbol stands for when it holds code.
func (s *Symbol) Decode(code int64) value.Value {
	switch {
	case s.Range == nil:
		return value.Bool(code == 1)
	case s.Numeric:
		return value.Int(code)
	}
	return s.Range.At(int(code))
}

// Wide reports whether facts about the symbol are bounds rather than exclusions.
func (s *Symbol) Wide() bool { return s.Numeric && s.Range.Len() > term.MaxNarrow }
