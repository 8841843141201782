package sat

import "sort"

// side is an integer variable or its negative, which are neighbours as the
// literals of a Var are. Only lower bounds are kept: an upper bound is a lower
// bound of the other side. Sides 0 and 1 are the constant zero.
type side int32

// Int is an integer variable, or its negative, plus a constant. Its values must
// lie within ±MaxInt. The zero Int is the constant 0.
type Int struct {
	side   side
	offset int64
}

// MaxInt leaves room for the difference of any two integers.
const MaxInt = 1<<62 - 1

// Constant is the integer that is always k.
func Constant(k int64) Int { return Int{offset: k} }

// Neg is -x.
func (x Int) Neg() Int { return Int{x.side ^ 1, -x.offset} }

// Plus is x + k.
func (x Int) Plus(k int64) Int { return Int{x.side, x.offset + k} }

// Bound says that an integer is at least, or at most, some value. It takes no
// memory, and has a literal only once the search or a caller needs one.
type Bound struct {
	side  side
	least int64
}

// AtLeast is the bound x >= k.
func (x Int) AtLeast(k int64) Bound { return Bound{x.side, k - x.offset} }

// AtMost is the bound x <= k.
func (x Int) AtMost(k int64) Bound { return x.Neg().AtLeast(-k) }

// Not is the opposite bound.
func (b Bound) Not() Bound { return Bound{b.side ^ 1, 1 - b.least} }

// Least is the k for which b is x.AtLeast(k).
func (b Bound) Least(x Int) int64 { return b.least + x.offset }

// integers holds the bounds of the integer variables, and how they came about.
type integers struct {
	lows  []int64     // by side
	sides []sideState // by side
	model []int64     // lows, in the last model

	events    []event // oldest first; those of level 0 are dropped once they are propagated
	announced int     // how many of them the propagators have been told
}

type sideState struct {
	root     int64  // the bound at level 0
	latest   int32  // its last event, or noEvent
	passes   int32  // how often it has risen in turn in the round of that event; see creep.go
	history  []rise // its events, oldest first
	watchers []watcher
}

// A rise is an event in the history of its side.
type rise struct {
	old   int64
	event int32
}

// An event is the rise of a lower bound.
type event struct {
	Bound
	level int32
	at    int32 // the length of the trail when it happened
	why   inference
}

const noEvent = -1

// NewInt adds an integer variable. Time and memory do not depend on its range.
func (s *Solver) NewInt(low, high int64) Int {
	n := &s.ints
	n.lows = append(n.lows, low, -high)
	n.sides = append(n.sides, sideState{root: low, latest: noEvent}, sideState{root: -high, latest: noEvent})
	s.ladders.all = append(s.ladders.all, ladder{})
	s.splits.add(side(len(n.lows) - 2))
	s.refuted = s.refuted || low > high
	return Int{side: side(len(n.lows) - 2)}
}

// Low is the least value that x can still take.
func (s *Solver) Low(x Int) int64 { return s.ints.lows[x.side] + x.offset }

// High is the greatest value that x can still take.
func (s *Solver) High(x Int) int64 { return x.offset - s.ints.lows[x.side^1] }

// RootLow is the least value that x can take whatever is decided or assumed.
func (s *Solver) RootLow(x Int) int64 { return s.ints.sides[x.side].root + x.offset }

// IntValue is the value of x in the last model found, where a newer variable has its least.
func (s *Solver) IntValue(x Int) int64 {
	if int(x.side) < len(s.ints.model) {
		return s.ints.model[x.side] + x.offset
	}
	if x.side&1 == 1 {
		return -s.RootLow(x.Neg())
	}
	return s.RootLow(x)
}

func (n *integers) holds(b Bound) bool { return n.lows[b.side] >= b.least }
func (n *integers) fixed(x side) bool  { return n.lows[x] == -n.lows[x^1] }

// eventOf is the event that made b hold, or noEvent if it holds at level 0.
func (n *integers) eventOf(b Bound) int32 {
	state := &n.sides[b.side]
	if b.least <= state.root {
		return noEvent
	}
	history := state.history
	if history[len(history)-1].old < b.least {
		return state.latest
	}
	return history[sort.Search(len(history)-1, func(i int) bool { return history[i].old >= b.least })-1].event
}

// lowBefore is the bound that a side had when there were only so many events.
func (n *integers) lowBefore(x side, events int32) int64 {
	state := &n.sides[x]
	if state.latest < events {
		return n.lows[x]
	}
	history := state.history
	return history[sort.Search(len(history)-1, func(i int) bool { return history[i].event >= events })].old
}

// raise makes a bound hold that does not yet, and reports whether it can.
func (s *Solver) raise(b Bound, why inference) bool {
	n := &s.ints
	if high := -n.lows[b.side^1]; b.least > high {
		beyond := Bound{b.side, high + 1}
		failure := s.beginFailure()
		s.explain(why, beyond, failure)
		failure.Bound(beyond.Not())
		return false
	}
	state, old := &n.sides[b.side], n.lows[b.side]
	switch {
	case state.latest < s.round.firstEvent:
		state.passes = 0
	case int(state.latest) < n.announced:
		state.passes++
	}
	state.history = append(state.history, rise{old, int32(len(n.events))})
	n.events = append(n.events, event{b, int32(len(s.levels)), int32(len(s.trail)), why})
	n.lows[b.side], state.latest = b.least, int32(len(n.events)-1)
	if len(s.levels) == 0 {
		state.root = b.least
	}
	s.work++
	s.climb(b, old)
	return true
}

// undo keeps the first events, and takes back the rest.
func (n *integers) undo(keep int) {
	for i := len(n.events) - 1; i >= keep; i-- {
		x := n.events[i].side
		state := &n.sides[x]
		last := len(state.history) - 1
		n.lows[x], state.history, state.latest = state.history[last].old, state.history[:last], noEvent
		if last > 0 {
			state.latest = state.history[last-1].event
		}
	}
	n.events, n.announced = n.events[:keep], keep
}

// forgetEvents is for level 0, whose events are never undone or explained.
func (n *integers) forgetEvents() {
	for i := range n.events {
		state := &n.sides[n.events[i].side]
		state.history, state.latest = state.history[:0], noEvent
	}
	n.events, n.announced = n.events[:0], 0
}
