package sat

import (
	"cmp"
	"slices"
)

// ladders ties bounds to the literals that stand for them. A literal that is
// assigned moves its bound, and a bound that moves assigns the literals it passes.
//
// The search makes a literal when it branches on a bound or learns a clause with
// one. Such a literal is temporary: once no clause has it, its variable is used again.
type ladders struct {
	all      []ladder  // by integer
	meanings []meaning // by variable, as far as the last that has one

	temporary []Var
	survivors int // how many of those the last recycling left
	free      []Var
}

// A ladder lists the literals of one integer.
type ladder struct {
	rungs []rung   // ascending
	near  [2]int32 // for each side, where its last climb ended
}

// A rung is a literal that holds exactly when the integer is at least some value.
type rung struct {
	least int64
	lit   Lit
}

// meaning is the bound of a variable's positive literal. Its side is 0 if there is none.
type meaning struct {
	least int64
	side  side
	kept  bool // a caller knows the literal
}

func (t *ladders) boundOf(l Lit) (b Bound, ok bool) {
	if int(l.Var()) >= len(t.meanings) {
		return Bound{}, false
	}
	m := &t.meanings[l.Var()]
	if b = (Bound{m.side, m.least}); l.Negative() {
		b = b.Not()
	}
	return b, m.side != 0
}

// find gives the place that b has, or would have, on its ladder.
func (t *ladders) find(b Bound) (on *ladder, at int, l Lit) {
	flip := Lit(b.side & 1)
	if flip == 1 {
		b = b.Not()
	}
	on = &t.all[b.side>>1]
	at, found := slices.BinarySearchFunc(on.rungs, b.least, func(r rung, k int64) int { return cmp.Compare(r.least, k) })
	if !found {
		return on, at, noLit
	}
	return on, at, on.rungs[at].lit ^ flip
}

// insert makes l stand for b, which has no literal yet.
func (t *ladders) insert(l Lit, b Bound, kept bool) {
	on, at, _ := t.find(b)
	if b.side&1 == 1 {
		l, b = l.Not(), b.Not()
	}
	on.rungs = slices.Insert(on.rungs, at, rung{b.least, l})
	if l.Negative() {
		b = b.Not()
	}
	t.meanings = extend(t.meanings, int(l.Var())+1)
	t.meanings[l.Var()] = meaning{b.least, b.side, kept}
}

// Literal is true exactly when b holds. It may be asked for at any time, even by a propagator.
func (s *Solver) Literal(b Bound) Lit {
	switch {
	case s.ints.sides[b.side].root >= b.least:
		return s.True()
	case s.ints.sides[b.side^1].root >= b.Not().least:
		return s.True().Not()
	}
	l := s.literal(b)
	s.ladders.meanings[l.Var()].kept = true
	s.order.enlist(l.Var())
	return l
}

// Link requires l to be true exactly when b holds.
func (s *Solver) Link(l Lit, b Bound) {
	s.reserveFor(l)
	s.backtrack(0)
	_, taken := s.ladders.boundOf(l)
	if _, _, existing := s.ladders.find(b); !taken && existing == noLit && s.values[l] == unset && !s.ints.holds(b) && !s.ints.holds(b.Not()) {
		s.ladders.insert(l, b, true)
		return
	}
	same := s.Literal(b)
	s.AddClause(l, same.Not())
	s.AddClause(l.Not(), same)
}

// literal finds or makes the literal of a bound that is open at level 0.
//
// If the bound is already decided, the literal gets the level at which that
// happened. So it stands on the trail out of order, and backtrack keeps it.
func (s *Solver) literal(b Bound) Lit {
	t := &s.ladders
	if _, _, l := t.find(b); l != noLit {
		return l
	}
	v := s.temporaryVar()
	l := v.Lit() ^ Lit(b.side&1)
	t.insert(l, b, false)
	s.phases[v] = phase{}
	if s.Value(v.Lit()) {
		s.phases[v].saved = isTrue
	}
	for _, l := range [...]Lit{l, l.Not()} {
		if b, _ := t.boundOf(l); s.ints.holds(b) {
			s.assign(l, byBound)
			s.origins[v].level = s.ints.events[s.ints.eventOf(b)].level
		}
	}
	return l
}

func (s *Solver) temporaryVar() (v Var) {
	t := &s.ladders
	if last := len(t.free) - 1; last >= 0 {
		v, t.free = t.free[last], t.free[:last]
		s.values[v.Lit()], s.values[v.Lit().Not()] = unset, unset
	} else {
		v = s.NewVar()
	}
	s.order.retire(v)
	t.temporary = append(t.temporary, v)
	return v
}

// climb assigns the literals that a side passed when it rose from old to b. One
// that is already false has yet to be propagated, and will meet the conflict then.
func (s *Solver) climb(b Bound, old int64) {
	on := &s.ladders.all[b.side>>1]
	rungs := on.rungs
	if len(rungs) == 0 {
		return
	}
	at := min(int(on.near[b.side&1]), len(rungs))
	passed := old // the rungs below at are those up to this value
	if b.side&1 == 1 {
		passed = -old
	}
	for at > 0 && rungs[at-1].least > passed {
		at--
	}
	for at < len(rungs) && rungs[at].least <= passed {
		at++
	}
	if b.side&1 == 0 {
		for ; at < len(rungs) && rungs[at].least <= b.least; at++ {
			if l := rungs[at].lit; s.values[l] == unset {
				s.assign(l, byBound)
			}
		}
	} else {
		for ; at > 0 && rungs[at-1].least > -b.least; at-- {
			if l := rungs[at-1].lit.Not(); s.values[l] == unset {
				s.assign(l, byBound)
			}
		}
	}
	on.near[b.side&1] = int32(at)
}

// crowded reports whether enough temporary literals are new to pay for a look at all clauses.
func (t *ladders) crowded() bool { return len(t.temporary) > t.survivors+t.survivors/2+fewTemporaries }

// recycle frees the temporary literals that are unassigned and in no clause.
// A free variable is false without being on the trail, so that nothing decides it.
func (s *Solver) recycle() {
	t := &s.ladders
	inClause := newBitset(s.Vars())
	for c := clauseRef(0); c < s.clauses.end(); c = s.clauses.next(c) {
		for _, l := range s.clauses.lits(c) {
			inClause.add(int32(l.Var()))
		}
	}
	t.temporary = slices.DeleteFunc(t.temporary, func(v Var) bool {
		l := v.Lit()
		if t.meanings[v].kept || s.rootValue(l) != unset {
			return true
		}
		if s.values[l] != unset || inClause.has(int32(v)) || len(s.watches.of(l))+len(s.watches.of(l.Not())) > 0 {
			return false
		}
		s.values[l], s.values[l.Not()], s.origins[v] = isFalse, isTrue, origin{0, noReason}
		t.meanings[v], t.free = meaning{}, append(t.free, v)
		return true
	})
	for i := range t.all {
		on := &t.all[i]
		on.rungs = slices.DeleteFunc(on.rungs, func(r rung) bool { return t.meanings[r.lit.Var()].side == 0 })
	}
	t.survivors = len(t.temporary)
}
