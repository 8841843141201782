package ground

import (
	"context"
	"math"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/work"
)

// growth refuses a statement that is too large, as early as that can be told.
type growth struct {
	work.Meter // of the steps of all statements
	maxGround  int

	statement source.Span
	startSize int
	steps     int
	depths    []int32    // of the terms, once there are enough for one to be too deep
	loops     []progress // outermost first
	// abandoned is the size of the terms of refused statements. They stay in the
	// store, but must not count against the statements that follow.
	abandoned int
	// data is the size of the tuples that definitions have derived.
	data int
}

func newGrowth(ctx context.Context, maxGround int) growth {
	return growth{Meter: work.Meter{Context: ctx, Limit: work.Unlimited, Interval: stepsBetweenChecks}, maxGround: maxGround}
}

type progress struct{ done, of int }

// Begin starts the count of work for a statement, or for one turn of a `while`.
func (e *Evaluator) Begin(ctx context.Context, statement source.Span) {
	m := &e.meter
	m.Context, m.statement = ctx, statement
	if len(m.loops) == 0 {
		m.startSize, m.steps = e.size(), 0
	}
}

func (e *Evaluator) size() int {
	return e.terms.Size() + unitSize*(len(e.Model.Units)+len(e.Model.Wishes)) + e.meter.data - e.meter.abandoned
}

// step counts one turn of a loop, or one call.
func (e *Evaluator) step() {
	e.stopIfAsked() // every time, since one step may go through a large value
	e.meter.steps++
	if e.meter.Spent++; e.meter.Due() {
		e.checkMeter()
	}
}

func (e *Evaluator) stopIfAsked() {
	if err := e.meter.Context.Err(); err != nil {
		panic(failure{err})
	}
}

func (e *Evaluator) checkMeter() {
	m := &e.meter
	if e.terms.Len() > maxTermDepth && m.deepestNew(e.terms) > maxTermDepth {
		panic(e.limitf("this statement builds a term that is nested more deeply than the limit of %s levels; "+
			"`forall`, `exists`, `count` and `sum` build flat ones", value.Grouped(maxTermDepth)))
	}
	grown := e.size() - m.startSize
	if expected, over := m.project(grown, m.maxGround); over || e.size() > m.maxGround {
		e.refuse(float64(m.startSize) + expected)
	}
	if expected, over := m.project(m.steps, m.maxSteps()); over || m.steps > m.maxSteps() {
		e.refuseSteps(expected)
	}
}

func (m *growth) maxSteps() int { return min(m.maxGround, math.MaxInt/stepsPerSize) * stepsPerSize }

func (e *Evaluator) refuseSteps(steps float64) {
	panic(e.limitf("this statement is too large: its loops take about %s steps, and the limit is %s; "+
		"raising --max-ground raises that too", rounded(steps), value.Grouped(int64(e.meter.maxSteps()))))
}

// deepestNew gives the depth of the deepest term since it was last called.
func (m *growth) deepestNew(terms *term.Store) (deepest int32) {
	for id := len(m.depths); id < terms.Len(); id++ {
		node, depth := terms.Node(term.ID(id)), int32(0)
		for _, f := range node.Formulas {
			depth = max(depth, m.depths[f.ID()]+1)
		}
		for _, n := range node.Numbers {
			depth = max(depth, m.depths[n]+1)
		}
		m.depths, deepest = append(m.depths, depth), max(deepest, depth)
	}
	return deepest
}

// project scales what the statement has used by how far its loops have come.
// The less it has used, the further past the limit it must be heading to be
// refused, since its first turns may not be typical.
func (m *growth) project(used, limit int) (expected float64, over bool) {
	fraction, width := 0.0, 1.0
	for _, loop := range m.loops {
		width /= float64(loop.of)
		fraction += width * float64(loop.done)
	}
	expected = float64(used) / (fraction + width)
	const leastEvidence, leastExcess = 0.001, 2
	share, excess := float64(used)/float64(limit), expected/float64(limit)
	return expected, share > leastEvidence && excess > leastExcess && share*excess > 0.4
}

// reserve refuses at once a statement that is about to add this much.
func (e *Evaluator) reserve(size float64) {
	if total := float64(e.size()) + size; total > float64(e.meter.maxGround) {
		e.refuse(total)
	}
}

func (e *Evaluator) refuse(size float64) {
	e.meter.abandoned += e.size() - e.meter.startSize
	panic(e.limitf("this statement is too large: it takes the model to a size of about %s, and the limit is %s; "+
		"raise it with --max-ground", rounded(size), value.Grouped(int64(e.meter.maxGround))))
}

func (e *Evaluator) limitf(format string, args ...any) failure {
	return failure{source.Limitf(e.usersPlace(e.meter.statement), format, args...)}
}

// rounded writes an estimate to two significant digits, never rounding down.
func rounded(estimate float64) string {
	unit := math.Max(1, math.Pow10(int(math.Log10(estimate))-1))
	estimate = math.Ceil(estimate/unit) * unit
	if estimate >= math.MaxInt64 {
		return value.Real(estimate).String()
	}
	return value.Grouped(int64(estimate))
}
