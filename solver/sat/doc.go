// Package sat decides, enumerates and counts the models of propositional
// formulas in conjunctive normal form, and searches over integers and propagators.
//
// [Solver] is a conflict-driven clause-learning engine made for many related
// calls: it takes assumptions, blames a subset of them when there is no model,
// keeps what it has learnt and propagated from one call to the next, and stops
// after a given amount of work, which is a count and never a time. Clauses and
// watch lists live in flat arrays without pointers, and a binary clause lives
// in the watch lists alone. [Solver.Backbone] and [Solver.Enumerate] are built
// on assumptions, so they leave the solver's formula as it was.
//
// A [Propagator] enforces a constraint without clauses, and gives a [Reason] for what it
// infers, so that the solver learns from it as from a clause. [Solver.Audit] checks those
// reasons in tests. Sums of literals, linear constraints, products and choices among integers
// are built in, and each has a file that opens with its rule and its reason.
//
// An [Int] is held as two bounds, whose changes are events on a trail of their own. Conflict
// analysis resolves events and literals alike. A [Bound] gets a literal only when the search
// branches on it or learns a clause with it, and loses it when no clause has it any more. This
// is lazy clause generation, and its cost does not depend on the width of a range. Bounds that
// push each other in a circle are stopped by adding up the inequalities of the circle.
//
// [Count] counts models exactly, projected on chosen variables. It multiplies
// independent parts, and within a part races enumeration against counters that
// remember the formulas left by partial assignments. Those work on a residual,
// a second and plainer propagator that knows which clauses are still open.
//
// [SolveWithGophersat] is an independent engine for second opinions.
// [ParseDIMACS] and [WriteDIMACS] exchange formulas with other programs.
package sat
