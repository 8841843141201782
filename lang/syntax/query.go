package syntax

import "github.com/thus-lang/thus/lang/source"

// Verb is the words that start a query.
type Verb string

// The questions about a model.
const (
	Solve          Verb = "solve" // Subject is the number wanted, or nil; may have All
	CountSolutions Verb = "count solutions"
	Minimize       Verb = "minimize"
	Maximize       Verb = "maximize"
	WhatIf         Verb = "what if"
	Ask            Verb = "ask"
	Consequences   Verb = "consequences"
	Explain        Verb = "explain" // may have All
	Hint           Verb = "hint"    // Subject is the name of a technique, or nil
	HintWhere      Verb = "hint where"
	HintHow        Verb = "hint how"
	Why            Verb = "why"         // may have After and At
	WhyStep        Verb = "why step"    // has Step
	WhyClash       Verb = "why clash"   // has Step
	WhyOptimum     Verb = "why optimum" // parsed as a Why, since `optimum` may be a name
	Conflict       Verb = "conflict"    // Subject is the number wanted, or nil; may have All
	Repair         Verb = "repair"      // likewise; may have Keeping
	ShowChoices    Verb = "show choices"
	ShowCandidates Verb = "show candidates"
	Write          Verb = "write" // has To
	Redundant      Verb = "redundant"
)

// Recall is no question: its Subject says what the queries of the next statement are to choose.
const Recall Verb = "recall"

// Solves reports whether a query leaves a solution for `solution(...)`.
func (v Verb) Solves() bool { return v == Solve || v == Minimize || v == Maximize }

// The questions about a problem or game, which is the Subject. Each may have After.
const (
	Plan        Verb = "plan"
	Improve     Verb = "improve"
	CountStates Verb = "count states" // may have Depth
	CountPaths  Verb = "count paths"  // has Depth
	Audit       Verb = "audit"
	Compare     Verb = "compare" // the one query that may have several algorithms
	Best        Verb = "best"
	Rank        Verb = "rank"
	Tabulate    Verb = "tabulate"
	Play        Verb = "play"
)

// Query is `trace VERB SUBJECT after LIST depth N at N using ALGORITHM`.
// Parts that are absent are nil.
type Query struct {
	source.Span
	Trace   bool
	Verb    Verb
	All     bool // as in `solve all`
	Subject Expr
	Keeping Expr  // what a repair must make true
	To      Expr  // the file that `write` writes
	Step    []int // 7.2 is {7, 2}
	After   Expr
	Depth   Expr
	At      Expr
	Using   []*Algorithm
}

// Algorithm is `NAME(option = VALUE)`.
type Algorithm struct {
	source.Span
	Name    *Name // never bound
	Options []*Setting
}

func (*Query) statement() {}
