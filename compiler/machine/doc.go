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
// A Machine serves one goroutine.
package machine
