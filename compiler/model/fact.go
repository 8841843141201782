package model

import (
	"slices"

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

// Facts splits f into facts, if it is a conjunction of nothing else. A list of
// the values that an unknown may have stands for the facts that exclude the rest.
func (m *Model) Facts(f term.Formula) (facts []term.Formula, ok bool) {
	for _, part := range m.Terms.Conjuncts(nil, f) {
		if _, isFact := m.Fact(part); isFact {
			facts = append(facts, part)
		} else if excluded, isList := m.exclusions(part); isList {
			facts = append(facts, excluded...)
		} else {
			return nil, false
		}
	}
	return facts, true
}

// ListingBounds rewrites each conjunct of f that bounds an unknown of few values as the list of
// the values that it leaves, so that such a bound can be given as that of a wide integer can.
func (m *Model) ListingBounds(f term.Formula) term.Formula {
	parts := m.Terms.Conjuncts(nil, f)
	for i, part := range parts {
		if fact, isFact := m.Fact(part); !isFact && fact.Symbol != nil {
			var left []int64
			domain := m.Terms.Domain(fact.Var)
			for k := range domain.Len() {
				if code := domain.At(k); code == fact.Code || (code < fact.Code) == (fact.Relation == value.LessOrEqual) {
					left = append(left, code)
				}
			}
			parts[i] = m.Terms.Among(m.Terms.Variable(fact.Var), left)
		}
	}
	return m.Terms.And(parts...)
}

// exclusions reads f as `x = 3 or x = 7`, and gives `x != v` for each other value.
func (m *Model) exclusions(f term.Formula) (excluded []term.Formula, ok bool) {
	denied := m.Terms.Conjuncts(nil, f.Not())
	if len(denied) < 2 {
		return nil, false
	}
	first, _ := m.Fact(denied[0])
	for _, part := range denied {
		if fact, ok := m.Fact(part); !ok || fact.Var != first.Var || fact.Relation != value.NotEqual || fact.Symbol.Wide() {
			return nil, false
		}
	}
	for _, is := range m.Terms.Cases(first.Var) {
		if !slices.Contains(denied, is.Not()) {
			excluded = append(excluded, is.Not())
		}
	}
	return excluded, true
}

// Excludes reports whether the fact rules out one of a function's few values.
func (f Fact) Excludes() bool {
	return f.Relation == value.NotEqual && f.Symbol.Range != nil && !f.Symbol.Wide()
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
