// Package ground is the one evaluator of the language. On known values it is an
// interpreter; where an unknown is involved it builds shared terms, and the
// statements that assert them become the labelled units of a model (assert.go).
//
// An unknown is a value like any other (unknown.go), so it passes through
// functions, lists and maps untouched. Connectives, comparisons, arithmetic and
// aggregates have terms of their own. Every other operation on an unknown goes
// by cases: it is applied to each value that the unknown may have (cases.go),
// and the results are merged into one (merge.go). A name that several types
// declare travels the same way, until what it meets settles it (ambiguous.go).
//
// A map that an unknown looks up must have each key that can get past the
// conditions around the lookup (lookup.go), which a small solver decides (guard.go).
//
// A `derive` waits until all that it uses is declared (derive.go). Its least
// fixpoint gives the tuples that can hold (fixpoint.go), and those get atoms and
// units (completion.go). A large one over known data stays a table, of which `why`
// grounds only the part that it needs (justify.go).
//
// A loop tests each part of its guard as early as that cannot change the result
// (plan.go). A large loop or fixpoint does not try every choice: its condition is
// written as joins of tables (filter.go), which propose the choices worth
// evaluating (index.go). A filter can spare work, but never decides a value.
// The sizes at which these shortcuts start are in tuning.go.
//
// Inside the package a mistake in the program unwinds as a panic (fail.go), and
// so does a statement that grows too large (meter.go). Every exported method
// turns that back into an error and leaves the evaluator usable.
package ground
