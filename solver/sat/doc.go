// Package sat decides, enumerates and counts the models of propositional
// formulas in conjunctive normal form.
//
// [Solver] is a conflict-driven clause-learning engine made for many related
// calls: it takes assumptions, blames a subset of them when there is no model,
// keeps what it has learnt and propagated from one call to the next, and stops
// after a given amount of work, which is a count and never a time. Clauses and
// watch lists live in flat arrays without pointers, and a binary clause lives
// in the watch lists alone.
package sat
