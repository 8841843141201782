package sat

// differences propagates every constraint x + gap <= y, as a graph whose arcs
// carry lower bounds forward. Each constraint also has a mirrored arc, from -y to
// -x. An arc whose condition is open makes it false once x + gap cannot be at most y.
//
// A tag is twice a side, or one more than twice the number of an arc. A cue is twice
// the number of an arc, plus one if it made its condition false.
type differences struct {
	handle Handle
	arcs   []arc   // each followed by its mirror
	out    [][]arc // by side: copies, to be read in one sweep
	seen   int     // the arcs that have been propagated since they were added

	between map[[2]side][]int32 // the arcs with an open condition, by their ends
}

type arc struct {
	gap      int64
	from, to side
	when     Lit
	number   int32
}

func (s *Solver) addDifference(when Lit, from side, gap int64, to side) {
	if s.differences == nil {
		s.differences = &differences{between: map[[2]side][]int32{}}
		s.differences.handle = s.register(s.differences, Cheap)
	}
	d := s.differences
	d.out = extend(d.out, len(s.ints.lows))
	first := int32(len(d.arcs))
	for _, a := range [...]arc{{gap, from, to, when, first}, {gap, to ^ 1, from ^ 1, when, first + 1}} {
		if len(d.out[a.from]) == 0 {
			s.ListenToLow(Int{side: a.from}, d.handle, 2*int32(a.from))
		}
		d.arcs, d.out[a.from] = append(withRoom(d.arcs, 1), a), append(d.out[a.from], a)
	}
	s.Listen(when, d.handle, 2*first+1)
	s.Wake(d.handle)
	if s.values[when] == unset {
		d.excludeOpposites(s, first)
	}
}

// excludeOpposites says in clauses that x cannot come both before and after y.
// So the two conditions of "one or the other first" are one decision.
func (d *differences) excludeOpposites(s *Solver, number int32) {
	a := d.arcs[number]
	if a.from > a.to^1 {
		a = d.arcs[number+1]
	}
	back := [2]side{a.to, a.from}
	if back[0] > back[1]^1 {
		back = [2]side{a.from ^ 1, a.to ^ 1}
	}
	for _, other := range d.between[back] {
		if opposite := d.arcs[other]; a.gap+opposite.gap > 0 {
			s.AddClause(a.when.Not(), opposite.when.Not())
		}
	}
	if ends := [2]side{a.from, a.to}; len(d.between[ends]) < parallelArcs {
		d.between[ends] = append(d.between[ends], a.number)
	}
}

// Propagate follows the new arcs in topological order, which settles a long chain in one pass.
func (d *differences) Propagate(s *Solver) bool {
	var order []side
	visited := newBitset(len(d.out))
	var visit func(x side)
	visit = func(x side) {
		if visited.has(int32(x)) {
			return
		}
		visited.add(int32(x))
		for _, a := range d.out[x] {
			if s.Holds(a.when) {
				visit(a.to)
			}
		}
		order = append(order, x)
	}
	for ; d.seen < len(d.arcs); d.seen++ {
		visit(d.arcs[d.seen].from)
	}
	for i := len(order) - 1; i >= 0; i-- {
		if !d.follow(s, d.out[order[i]]) {
			return false
		}
	}
	return true
}

func (d *differences) Notify(s *Solver, tag int32) bool {
	if tag&1 == 0 {
		return d.follow(s, d.out[tag>>1])
	}
	return d.follow(s, d.arcs[tag>>1:][:2])
}

func (d *differences) Undo(int32) {}

func (d *differences) follow(s *Solver, arcs []arc) bool {
	lows, values := s.ints.lows, s.values
	s.work += int64(len(arcs) / 2)
	for i := range arcs {
		a := &arcs[i]
		reach := lows[a.from] + a.gap
		if reach <= lows[a.to] {
			continue
		}
		switch values[a.when] {
		case isTrue:
			if !s.TightenOnCue(Bound{a.to, reach}, 2*a.number) {
				return false
			}
		case unset:
			if reach > -lows[a.to^1] {
				s.ImplyOnCue(a.when.Not(), 2*a.number+1)
			}
		}
	}
	return true
}

func (d *differences) Explain(s *Solver, cue int32, b Bound, why *Reason) {
	a := &d.arcs[cue>>1]
	if cue&1 == 0 {
		why.Lit(a.when)
		why.Bound(Bound{a.from, b.least - a.gap})
		return
	}
	high := -s.LowThen(Int{side: a.to ^ 1})
	why.Bound(Bound{a.from, high + 1 - a.gap}, Bound{a.to ^ 1, -high})
}

func (d *differences) inequalityOf(cue int32) inequality {
	a := &d.arcs[cue>>1]
	return inequality{a.when, []term{{1, a.from}, {1, a.to ^ 1}}, -a.gap}
}
