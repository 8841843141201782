package syntax

import (
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Node is any part of the tree.
type Node interface {
	Where() source.Span
}

// Expr is an expression. Brackets leave no node, but the span of a node
// includes the brackets around its operands.
type Expr interface {
	Node
	expr()
}

// Literal is a number, a text without interpolation, true, false or null.
type Literal struct {
	source.Span
	Value value.Value
}

// Template is a text with interpolation. Its plain stretches are Literals.
type Template struct {
	source.Span
	Parts []Expr
}

// Name is a use or a declaration of a name, `it` included.
type Name struct {
	source.Span
	Text    string
	Binding *Binding // set by the resolver
}

// Not is `not X`.
type Not struct {
	source.Span
	Operand Expr
}

// Negate is `-X`.
type Negate struct {
	source.Span
	Operand Expr
}

// Connective is an operator on truth values.
type Connective uint8

// The connectives.
const (
	And Connective = iota
	Or
	Xor
	Implies
	Iff
)

// Logic joins truth values. A run of `and`s, or of `or`s, is one node however
// long; the other connectives have two operands.
type Logic struct {
	source.Span
	Op       Connective
	Operands []Expr
}

// Comparison is `A < B <= C`: Ops[i] stands between Operands[i] and Operands[i+1].
type Comparison struct {
	source.Span
	Ops      []value.Relation
	Operands []Expr
}

// Binary is arithmetic or a range.
type Binary struct {
	source.Span
	Op          value.Operator
	Left, Right Expr
}

// Conditional is `if C then A else B`.
type Conditional struct {
	source.Span
	Condition, Then, Else Expr
}

// Pattern is a name, or a bracketed list of patterns that unpacks a tuple.
type Pattern struct {
	source.Span
	Name  *Name // nil when the pattern unpacks
	Parts []*Pattern
}

// Binder is `a, (b, c) in S`: each pattern runs over S.
type Binder struct {
	Patterns []*Pattern
	Set      Expr
}

// Loop is the head of a quantifier, comprehension, action or `for` statement.
type Loop struct {
	Binders []*Binder
	Guard   Expr // the `where` clause, or nil
	For     *For // the statement that it is the head of, or nil; set by the resolver
}

// Quantifier is the word that starts a Quantified.
type Quantifier uint8

// The quantifiers.
const (
	Forall Quantifier = iota
	Exists
	The
)

// Quantified is `forall LOOP: BODY` and its kin.
type Quantified struct {
	source.Span
	Quantifier Quantifier
	Loop       *Loop
	Body       Expr
}

// LetIn is `let PATTERN = VALUE: BODY`.
type LetIn struct {
	source.Span
	Pattern     *Pattern
	Value, Body Expr
}

// Collection is a written-out tuple, list, set or map.
type Collection struct {
	source.Span
	Kind  value.Kind
	Keys  []Expr // of a map
	Items []Expr
}

// Comprehension builds a list, set or map from a loop.
type Comprehension struct {
	source.Span
	Kind value.Kind
	Key  Expr // of a map
	Item Expr
	Loop *Loop
}

// Call is `f(a, b)`.
type Call struct {
	source.Span
	Callee Expr
	Args   []Expr
}

// Index is `X[KEY]`. In `m[a, b]` the key is a tuple.
type Index struct {
	source.Span
	Of, Key Expr
}

// Field is `X.name`: a map's entry, a type's member or a module's name.
type Field struct {
	source.Span
	Of   Expr
	Name *Name // bound only when Of names a module or a type with that member
}

func (*Literal) expr()       {}
func (*Template) expr()      {}
func (*Name) expr()          {}
func (*Not) expr()           {}
func (*Negate) expr()        {}
func (*Logic) expr()         {}
func (*Comparison) expr()    {}
func (*Binary) expr()        {}
func (*Conditional) expr()   {}
func (*Quantified) expr()    {}
func (*LetIn) expr()         {}
func (*Collection) expr()    {}
func (*Comprehension) expr() {}
func (*Call) expr()          {}
func (*Index) expr()         {}
func (*Field) expr()         {}
