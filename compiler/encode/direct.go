package encode

import (
	"maps"
	"slices"
)

// direct has a signal for each value. Its order view is a ladder of gates.
type direct struct {
	n         *number
	equations []signal
	ladder    familyID
}

func (e *Encoder) newDirect(n *number, equations []signal) *direct {
	d := &direct{n: n, equations: equations}
	d.ladder = e.addFamily(d)
	return d
}

func (d *direct) is(_ *Encoder, n *number, k int64) signal { return d.equations[n.place(k)] }
func (d *direct) bits(e *Encoder, n *number) []signal      { return n.bitsByCases(e) }

func (d *direct) atMost(e *Encoder, n *number, k int64) signal {
	switch place := int(n.place(k)); place {
	case 0:
		return d.equations[0]
	case len(d.equations) - 2:
		return d.equations[place+1].not()
	}
	return e.member(d.ladder, k)
}

// expand defines a rung of the ladder. The last clause of each half is
// redundant, and moves a bound past a value that is ruled out.
func (d *direct) expand(e *Encoder, to target, k int64, holds bool) {
	n, place := d.n, d.n.place(k)
	this, next := d.equations[place], d.equations[place+1]
	below, above := n.atMost(e, k-1), n.atMost(e, n.at(place+1)).not()
	if holds {
		e.clause(to, next.not())
		e.clause(to, above.not())
		e.clause(to, this, below)
	} else {
		e.clause(to, this.not())
		e.clause(to, below.not())
		e.clause(to, next, above)
	}
}

func (d *direct) read(n *number, inputs []bool) int64 {
	return n.at(uint64(slices.Index(inputs, true)))
}

// cases gathers, for each value of a number, the signals under which it has
// that value. Exactly one of all the signals must hold.
type cases map[int64][]signal

func (c cases) add(when signal, k int64) { c[k] = append(c[k], when) }

func (e *Encoder) byCases(c cases) *number {
	possible := slices.Sorted(maps.Keys(c))
	equations := make([]signal, len(possible))
	for i, k := range possible {
		equations[i] = e.or(c[k]...)
	}
	if len(possible) == 2 {
		// One signal, which rules the other value's cases out whichever way it goes.
		guards := slices.Concat(c[possible[0]], c[possible[1]])
		options := slices.Repeat([]signal{never}, len(guards))
		copy(options, slices.Repeat([]signal{always}, len(c[possible[0]])))
		equations[0] = e.choose(guards, options)
		equations[1] = equations[0].not()
	}
	n := e.newNumber(listing(possible), 1, nil)
	n.form = e.newDirect(n, equations)
	return n
}

// table is to[i] where n is from[i], and to[0] elsewhere.
func (e *Encoder) table(n *number, from, to []int64) *number {
	c := cases{}
	if n.count() <= 2*uint64(len(from)) {
		e.prepareValues(n)
	}
	var listed []signal
	for i, k := range from {
		if n.has(k) {
			listed = append(listed, n.is(e, k))
			c.add(n.is(e, k), to[i])
		}
	}
	if !n.coveredBy(from) {
		c.add(e.or(listed...).not(), to[0])
	}
	return e.byCases(c)
}

// tabulate applies an operation to each pair of values, if they are few enough.
func (e *Encoder) tabulate(a, b *number, operation func(x, y int64) int64) (*number, bool) {
	pairs := a.count() * b.count()
	if a == b {
		pairs = a.count()
	}
	if max(a.count(), b.count()) > e.limits.narrow || pairs > e.limits.products {
		return nil, false
	}
	c := cases{}
	for x := range a.all() {
		if a == b {
			c.add(a.is(e, x), operation(x, x))
			continue
		}
		for y := range b.all() {
			c.add(e.and(a.is(e, x), b.is(e, y)), operation(x, y))
		}
	}
	return e.byCases(c), true
}

// selectionByCases is the option whose guard holds, if each is a constant or a small
// table. A lookup such as distance[x][y] then has a signal for each pair, which is
// what a solver needs to learn about, and a bound for each entry and no more.
func (e *Encoder) selectionByCases(guards []signal, options []*number) (*number, bool) {
	entries := uint64(0)
	for _, n := range options {
		if n.fixed() {
			continue
		}
		if _, isTable := n.form.(*direct); !isTable {
			return nil, false
		}
		entries += n.count()
	}
	if entries > e.limits.cases {
		return nil, false
	}
	c := cases{}
	for i, n := range options {
		for k := range n.all() {
			c.add(e.and(guards[i], n.is(e, k)), k)
		}
	}
	return e.byCases(c), true
}
