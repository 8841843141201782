package model

import (
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// Fact is a formula about one variable, read back in the model's terms. For a
// predicate it is `= 1` or `!= 1`. Only a wide integer has facts that are bounds.
type Fact struct {
	Symbol   *Symbol
	Var      term.Var
	Relation value.Relation // Equal, NotEqual, LessOrEqual or GreaterOrEqual
	Code     int64
}

// Fact reads f as a fact, if it is one.
func (m *Model) Fact(f term.Formula) (Fact, bool) {
	fact := Fact{Relation: value.Equal, Code: 1}
	if f.Negated() {
		fact.Relation = value.NotEqual
	}
	node := m.Terms.Node(f.ID())
	isBound := node.Op == term.OpAtMost
	if isBound || node.Op == term.OpEqual {
		fact.Code = node.Ints[0]
		node = m.Terms.Node(node.Numbers[0].ID())
	}
	if node.Op != term.OpAtom && node.Op != term.OpVariable {
		return Fact{}, false
	}
	fact.Var = node.Var()
	if fact.Symbol = m.SymbolOf(fact.Var); fact.Symbol == nil {
		return Fact{}, false
	}
	if isBound {
		fact.Relation = value.LessOrEqual
		if f.Negated() {
			fact.Relation, fact.Code = value.GreaterOrEqual, fact.Code+1
		}
	}
	return fact, !isBound || fact.Symbol.Wide()
}

// Facts splits f into facts, if it is a conjunction of nothing else.
func (m *Model) Facts(f term.Formula) ([]term.Formula, bool) {
	parts := m.Terms.Conjuncts(nil, f)
	for _, part := range parts {
		if _, ok := m.Fact(part); !ok {
			return nil, false
		}
	}
	return parts, true
}

// String writes the fact in source syntax.
func (f Fact) String() string {
	subject := f.Symbol.Text(f.Var)
	switch {
	case f.Symbol.Range != nil:
		return subject + " " + f.Relation.String() + " " + f.Symbol.Range.Spell(f.Symbol.Decode(f.Code))
	case f.Relation == value.NotEqual:
		return "not " + subject
	}
	return subject
}

// Said gives the fact in its author's words, or "" if there are none for it.
func (f Fact) Said() (string, error) {
	if f.Symbol.Says == nil || f.Relation != value.Equal && f.Relation != value.NotEqual {
		return "", nil
	}
	return f.Symbol.Says(f.Symbol.Args(f.Var), f.Symbol.Decode(f.Code), f.Relation == value.Equal)
}
