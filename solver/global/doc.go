// Package global propagates constraints on many integers at once: machines and
// resources, round trips, and values that must all differ.
//
// An Add function that takes a literal `when` holds its constraint where that does. Each
// propagator has a file, which opens with the rule that it applies and the reason that
// it gives. One propagator of each constraint is enough to check it; the others
// only prune, and are run less often while they find nothing (pace.go).
package global
