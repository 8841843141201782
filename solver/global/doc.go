// Package global propagates constraints on many integers at once: machines and
// resources, round trips, and values that must all differ.
//
// Each Add function holds its constraint where the literal `when` does. Each file
// has one propagator, and opens with the rule that it applies and the reason that
// it gives. One propagator of each constraint is enough to check it; the others
// only prune, and are run less often while they find nothing (pace.go).
package global
