package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/value"
)

// State is everything that statements change.
type State struct {
	model   model.Model
	changes int // on the trail
	terms   int // in the store
	// abandoned and data are those of the meter.
	abandoned, data int
	views           []View
	waiting         []*symbol
	techniques      []*Technique
}

// trail holds the values that globals had at each snapshot, so that a snapshot
// costs only what changes after it.
type trail struct {
	changes []change
	saved   map[int]bool // the slots that changed since the last snapshot; nil before the first
}

type change struct {
	slot int
	was  value.Value
}

// State takes a snapshot.
func (e *Evaluator) State() State {
	e.trail.saved = map[int]bool{}
	return State{
		model: e.Model.Snapshot(), terms: e.terms.Len(), abandoned: e.meter.abandoned, data: e.meter.data,
		changes: len(e.trail.changes), views: slices.Clip(e.views), waiting: e.waiting, techniques: slices.Clip(e.techniques),
	}
}

// Restore returns to a snapshot. Those taken after it are then void.
func (e *Evaluator) Restore(state State) {
	e.undoChanges(state.changes)
	e.trail = trail{changes: e.trail.changes[:state.changes], saved: map[int]bool{}}
	*e.Model, e.views, e.waiting = state.model.Snapshot(), state.views, state.waiting
	e.techniques = state.techniques
	clear(e.indexes)
}

// moment marks the values that the globals have now, for revisit.
func (e *Evaluator) moment() int {
	if e.trail.saved == nil || len(e.trail.saved) > 0 {
		e.trail.saved = map[int]bool{}
	}
	return len(e.trail.changes)
}

// revisit gives the globals the values that they had at a moment, until leave is called.
func (e *Evaluator) revisit(moment int) (leave func()) {
	globals, indexes := e.globals, e.indexes
	e.globals, e.indexes = slices.Clone(globals), map[indexKey]*loopIndex{}
	e.undoChanges(moment)
	return func() { e.globals, e.indexes = globals, indexes }
}

func (e *Evaluator) undoChanges(since int) {
	for _, c := range slices.Backward(e.trail.changes[since:]) {
		e.globals[c.slot] = c.was
	}
}

// Reclaim frees all that was made since a snapshot, which must just have been
// restored. Nothing outside the evaluator may go on using a term from since then.
func (e *Evaluator) Reclaim(state State) {
	e.terms.Truncate(state.terms)
	e.Model.Symbols, e.Model.Units, e.Model.Wishes = slices.Clone(e.Model.Symbols), slices.Clone(e.Model.Units), slices.Clone(e.Model.Wishes)
	e.meter.abandoned, e.meter.data, e.meter.depths = state.abandoned, state.data, nil
	e.locals, e.args, e.guardSolver, e.lastSolution = nil, nil, nil, cachedSolution{}
	e.sizes, e.texts = value.SizeChecker{}, value.TextCache{}
}

// Global gives the value in a global slot, or nil if it has none yet.
func (e *Evaluator) Global(slot int) value.Value {
	if slot >= len(e.globals) {
		return nil
	}
	return e.globals[slot]
}

// SetGlobal fills a global slot.
func (e *Evaluator) SetGlobal(slot int, v value.Value) {
	if missing := slot + 1 - len(e.globals); missing > 0 {
		e.globals = append(e.globals, make([]value.Value, missing)...)
	}
	if t := &e.trail; t.saved != nil && !t.saved[slot] {
		t.changes, t.saved[slot] = append(t.changes, change{slot, e.globals[slot]}), true
	}
	if e.globals[slot] != nil {
		clear(e.indexes)
	}
	e.globals[slot] = v
}
