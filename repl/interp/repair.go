package interp

import (
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Conflict is some statements that cannot all hold.
type Conflict struct {
	Statements []Statement
	// Cheapest says that no conflict that is not listed before it costs less; proved so.
	Cheapest bool
}

func conflictOf(c result.Clash) Conflict { return Conflict{lists.Map(c.Uses, statementOf), c.Cheapest} }

// Repair is some statements without which there is a solution.
type Repair struct {
	Drop []Dropped
	// Cheapest is as in a Conflict, and Minimal says that each statement has to go or give; proved so.
	Cheapest, Minimal bool
	// Cost is that of the statements if their author has priced any, and otherwise 0.
	Cost int
	// Program applies the repair, when it is given to [Session.Exec].
	Program string
}

// Dropped is a statement that a repair gives up.
type Dropped struct {
	Statement
	// By is how far its limits have to give, or 0 if it has to go. Least says that less is too little; proved so.
	By    int64
	Least bool
	// Moves are changes to its limits that are enough.
	Moves []Move
	// Exceptions names the cases of its `forall` that have to go, and Instead what an earlier choice can become. Either may be "".
	Exceptions, Instead string
}

// Move changes a limit From one figure To another, in some Cases of its statement.
type Move = result.Move

func repairOf(w result.Way) Repair {
	return Repair{Drop: lists.Map(w.Drop, droppedOf), Cheapest: w.Cheapest, Minimal: !w.MaySpare, Cost: w.Cost, Program: w.Program()}
}

func droppedOf(d result.Dropped) Dropped {
	return Dropped{Statement: statementOf(d.Use), By: d.By, Least: d.Least, Moves: d.Moves, Exceptions: d.Exceptions, Instead: d.Instead}
}

// Choice is an unknown, and the values that it has in some solution.
type Choice struct {
	Unknown string
	State   string // chosen, forced or open
	Left
	// Before is what was left before the last choice, if that took some.
	Before *Left
}

// Left has Values in source syntax. An integer with very many has none, but only Low and High.
type Left = result.Left

func choiceOf(o result.Choosable) Choice {
	return Choice{Unknown: o.Unknown, State: string(o.State), Left: o.Left, Before: o.Before}
}
