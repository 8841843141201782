package syntax

import "github.com/thus-lang/thus/lang/source"

// File is a parsed source file.
type File struct {
	Source     *source.File
	Statements []Statement
	Comments   []source.Span
}

// Statement is anything that runs on its own line.
type Statement interface {
	Node
	statement()
}

// Param is `param NAME = DEFAULT`.
type Param struct {
	source.Span
	Name    *Name
	Default Expr // nil when required
}

// RightSide is what stands after the `=` of `let` or `var`, or after `:=`.
// Text such as `best - 1` or `hint` reads as both; the resolver then keeps
// Expr if the first word is a name in scope, and Query if not.
type RightSide struct {
	Expr  Expr
	Query *Query
}

// Let is `let PATTERN = VALUE`.
type Let struct {
	source.Span
	Pattern *Pattern
	Value   RightSide
}

// Var is `var NAME = VALUE`. In a problem or game it is part of the state, and
// may have parameters and a set.
type Var struct {
	source.Span
	Name   *Name
	Params []*Parameter
	Set    Expr
	Value  RightSide
}

// Assign is `TARGET := VALUE`. The target is a Name, or a Call of one.
type Assign struct {
	source.Span
	Target Expr
	Value  RightSide
}

// Type is `type NAME = SET`.
type Type struct {
	source.Span
	Name *Name
	Set  Expr
}

// Parameter is `name`, `name: SET`, or just `SET`. A `def`, problem, game or
// judgment always has the name; a `find`, `derive` or `var` always has the set.
type Parameter struct {
	source.Span
	Name *Name
	Set  Expr
}

// Def is `def NAME(PARAMS) = BODY`.
type Def struct {
	source.Span
	Name   *Name
	Params []*Parameter
	Body   Expr
}

// Signature names an unknown and its arguments.
type Signature struct {
	source.Span
	Name   *Name
	Params []*Parameter
}

// Wording is `says HOLDS else FAILS`. Either may be nil.
type Wording struct {
	Holds, Fails Expr
}

// Find is `find a, b(S): SET says ... else ...`.
type Find struct {
	source.Span
	Symbols []*Signature
	Set     Expr // nil for propositions and predicates
	Says    Wording
}

// Derive is `derive "LABEL": NAME(PARAMS) says ... = BODY`.
type Derive struct {
	source.Span
	Label  Expr // sees the parameters; may be nil
	Symbol *Signature
	Says   Wording
	Body   Expr
}

// Setting is `name = VALUE` among the arguments of a module or an algorithm.
type Setting struct {
	Name  *Name // never bound
	Value Expr
}

// Use is `use NAME(SETTINGS) as ALIAS` or `use "PATH"(SETTINGS) as ALIAS`.
type Use struct {
	source.Span
	Target   source.Span // the name or path as written
	Standard string      // one of these two is set
	Path     string
	Settings []*Setting
	Alias    *Name
	Module   *File // set by the resolver; nil if the module has already run
}

// View is `view "TITLE": ROWS`, a picture of the model or of a state.
type View struct {
	source.Span
	Title Expr // may be nil
	Rows  Expr
}

// Assertion is the word that starts an Assert.
type Assertion string

// The ways to state knowledge.
const (
	Given Assertion = "given"
	Rule  Assertion = "rule"
	Clue  Assertion = "clue"
	Tell  Assertion = "tell"
	Wish  Assertion = "wish"
)

// Assert is `rule "LABEL" firm cost N: FORMULA` and its kin.
type Assert struct {
	source.Span
	Word    Assertion
	Label   Expr // may be nil
	Cost    Expr // may be nil
	Firm    bool // never to be dropped
	Formula Expr
	// Weight and Priority may be set in a Wish, which has no Cost.
	Weight, Priority Expr
}

// Retract is `retract LABEL` or `retract FORMULA`; or else `relax` and the same, with or without `by AMOUNT`.
type Retract struct {
	source.Span
	Target  Expr
	Relaxes bool
	By      Expr
}

// For is `for LOOP { BODY }`.
type For struct {
	source.Span
	Loop *Loop
	Body []Statement
}

// If is `if CONDITION { THEN } else { ELSE }`. In `else if`, Else is one If.
type If struct {
	source.Span
	Condition  Expr
	Then, Else []Statement
}

// While is `while CONDITION { BODY }`.
type While struct {
	source.Span
	Condition Expr
	Body      []Statement
}

// Break leaves the nearest loop.
type Break struct {
	source.Span
}

// Print is `print VALUE`, or a bare expression.
type Print struct {
	source.Span
	Value Expr
	Bare  bool // written without `print`
}

// Expect is `expect CONDITION`.
type Expect struct {
	source.Span
	Condition Expr
}

func (*Param) statement()   {}
func (*Let) statement()     {}
func (*Var) statement()     {}
func (*Assign) statement()  {}
func (*Type) statement()    {}
func (*Def) statement()     {}
func (*Find) statement()    {}
func (*Derive) statement()  {}
func (*Use) statement()     {}
func (*View) statement()    {}
func (*Assert) statement()  {}
func (*Retract) statement() {}
func (*For) statement()     {}
func (*If) statement()      {}
func (*While) statement()   {}
func (*Break) statement()   {}
func (*Print) statement()   {}
func (*Expect) statement()  {}
