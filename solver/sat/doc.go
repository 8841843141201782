// Package sat decides, enumerates and counts the models of propositional
// formulas in conjunctive normal form.
//
// [Solver] is a conflict-driven clause-learning engine made for many related
// calls: it takes assumptions, blames a subset of them when there is no model,
// keeps what it has learnt and propagated from one call to the next, and stops
// after a given amount of work, which is a count and never a time. Clauses and
// watch lists live in flat arrays without pointers, and a binary clause lives
// in the watch lists alone. [Solver.Backbone] and [Solver.Enumerate] are built
// on assumptions, so they leave the solver's formula as it was.
// [Solver.AddAtMost] limits a weighted sum without any clauses.
//
// [Count] counts models exactly, projected on chosen variables. It multiplies
// independent parts, and within a part races enumeration against counters that
// remember the formulas left by partial assignments. Those work on a residual,
// a second and plainer propagator that knows which clauses are still open.
//
// [SolveWithGophersat] is an independent engine for second opinions.
// [ParseDIMACS] and [WriteDIMACS] exchange formulas with other programs.
package sat
