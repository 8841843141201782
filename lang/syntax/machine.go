package syntax

import "github.com/thus-lang/thus/lang/source"

// Machine is a `problem` or a `game`. Its body holds Var, Let, Def, View,
// Action, Property and Judgment statements.
type Machine struct {
	source.Span
	Game   bool
	Name   *Name
	Params []*Parameter
	Body   []Statement
}

// Action is an `action` or a `chance`. Clauses that are absent are nil.
type Action struct {
	source.Span
	Chance bool
	Name   *Name
	Loop   *Loop // the parameters; never nil
	When   Expr
	Cost   Expr
	Weight Expr
	SeenBy Expr
	Says   Expr
	Body   []Statement
}

// Role is the word that starts a Property.
type Role string

// The properties of a problem or game, then those of a judgment.
const (
	Goal        Role = "goal"
	Heuristic   Role = "heuristic" // has a Name
	Players     Role = "players"
	Turn        Role = "turn"
	Over        Role = "over"
	Utility     Role = "utility"
	Term        Role = "term"        // has a Label
	Coefficient Role = "coefficient" // has a Name
)

// Property is `goal E`, `heuristic NAME = E`, `term "LABEL" = E` and their kin.
type Property struct {
	source.Span
	Role  Role
	Name  *Name
	Label Expr
	Value Expr
}

// Judgment is `judgment NAME(PARAMS) { BODY }`; inside a Machine it has no name.
// Its body holds Property, Let and Def statements.
type Judgment struct {
	source.Span
	Name   *Name
	Params []*Parameter
	Body   []Statement
}

func (*Machine) statement()  {}
func (*Action) statement()   {}
func (*Property) statement() {}
func (*Judgment) statement() {}
