// Package machine runs problems, games and judgments.
//
// Declare makes a `problem` or `game` a function whose value is an Instance,
// and Build makes that a Machine: a start state, the moves from any state, and
// what the model says of a state. A State is a few words with one bit field, a
// cell, for each value of each `var`.
//
// What a machine means is defined by the interpreter (interpret.go), which runs
// the model's text on the one evaluator of the language, with the state
// variables as functions that read the cells.
//
// Each job that is asked for more than a few times, such as the goal test or the
// body of an action, is then compiled (compile*.go) to the closures of package
// form. The evaluator folds what does not depend on the state, loops over fixed
// sets are unrolled and functions inlined, within bounds on size. An expression
// that form has no way for calls the evaluator. Compiled code that meets a
// mistake bails out, and the interpreter does that job again to word the error.
//
// A Machine is also a search.Graph (graph.go). Where a problem's moves depend on
// a few small variables they are listed once (move_cache.go), and a deepening search
// has a quicker way through compiled code (expand.go).
//
// A Machine serves one goroutine.
package machine
