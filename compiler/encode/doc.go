// Package encode turns ground terms into clauses, and keeps the origin of each:
// a required formula, the domain of a variable, or a definition.
//
// It works in two layers. Terms are first lowered to signals, the outputs of
// shared gates, which cost no clause and no SAT variable. Clauses are then
// written on demand: a signal that appears in a clause gets a variable, and the
// half of its definition that this polarity needs. A required signal gets
// neither, since its definition is written in its place.
//
// Every gate is a total function of the model's variables, and its clauses are
// true of that function. So definitions constrain nothing, whichever units share
// them, and any subset of the units can be taken without encoding again.
//
// An integer answers three questions with signals: is it k (the direct view), is
// it at most k (the order view), and what are its bits (the binary view). A
// variable is stored in the view that is asked for first, and derives the others.
// An operation uses the direct and order views, which propagate well, while its
// estimated size stays modest, and adders beyond that.
//
// The style ForSearch has no bits. A fourth view takes their place: an integer of the
// solver, which has signals only for the bounds and values that are asked for. A variable
// is stored that way unless its values are asked for one by one, and all arithmetic
// that is not small is left to the solver's propagators, as are long sums of literals.
package encode
