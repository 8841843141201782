package form

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Loop is All of the body over some items.
type Loop func(body Body) Form

// tally is a step that adds to a total what some tables give for some cells.
// A heuristic is often just that, and then runs without a call for each cell.
type tally struct {
	total   *int64
	lookups []lookup
}

// lookup is a table of the eight bits of a word from shift up, of which only the lowest width matter.
type lookup struct {
	word         *uint64
	shift, width uint8
	table        *[256]int32
}

// maxAddend keeps the sum of the tables for one word within an int32.
const maxAddend = 1 << 20

// newTally gives nil unless the item is a small number that depends on one small cell.
func newTally(total *int64, item Form) *tally {
	c, ok := item.(*cases)
	if !ok || !isSettled(c) || len(c.values) > 256 || len(c.values) < 2 ||
		slices.Min(c.integers()) < -maxAddend || slices.Max(c.integers()) > maxAddend {
		return nil
	}
	l := lookup{c.by.cell.word, c.by.cell.shift, uint8(Width(len(c.values))), new([256]int32)}
	for i := range l.table {
		if code := i & (1<<l.width - 1); code < len(c.values) {
			l.table[i] = int32(c.integers()[code])
		}
	}
	return &tally{total, []lookup{l}}
}

// add takes in the lookups of other, and makes one of neighbours that fit in eight bits.
func (t *tally) add(other *tally) {
	for _, next := range other.lookups {
		last := &t.lookups[len(t.lookups)-1]
		if next.word != last.word || next.shift < last.shift+last.width || next.shift+next.width > last.shift+8 {
			t.lookups = append(t.lookups, next)
			continue
		}
		both := new([256]int32)
		for i := range both {
			both[i] = last.table[i] + next.table[i>>(next.shift-last.shift)]
		}
		last.table, last.width = both, next.shift+next.width-last.shift
	}
}

// onlyWhere is the tally under a guard on its one cell, or nil.
func (t *tally) onlyWhere(guard Form) Form {
	g, ok := guard.(*cases)
	if t == nil || len(t.lookups) > 1 || !ok || !isSettled(g) {
		return nil
	}
	l := t.lookups[0]
	if l.word != g.by.cell.word || l.shift != g.by.cell.shift || int(l.width) != Width(len(g.values)) {
		return nil
	}
	guarded := *l.table
	for i := range guarded {
		if code := i & (1<<l.width - 1); code < len(g.values) && g.values[code] == value.Bool(false) {
			guarded[i] = 0
		}
	}
	l.table = &guarded
	return (&tally{t.total, []lookup{l}}).step()
}

func (t *tally) step() *truth {
	total, lookups := t.total, t.lookups
	return &truth{tally: t, get: func() bool {
		*total = fitting(value.AddInts(*total, lookAllUp(lookups)))
		return true
	}}
}

// sum is the total of a loop that is nothing but the tally.
func (t *tally) sum() *integer {
	lookups := t.lookups
	n := &integer{get: func() int64 { return lookAllUp(lookups) }}
	if word, tables := byBytes(lookups); tables != nil {
		n.real = func() float64 {
			w := *word
			return float64(tables[0][uint8(w)] + tables[1][uint8(w>>8)] + tables[2][uint8(w>>16)] + tables[3][uint8(w>>24)] +
				tables[4][uint8(w>>32)] + tables[5][uint8(w>>40)] + tables[6][uint8(w>>48)] + tables[7][uint8(w>>56)])
		}
	}
	for _, l := range lookups {
		n.low, n.high = n.low+int64(slices.Min(l.table[:])), n.high+int64(slices.Max(l.table[:]))
	}
	return n
}

// byBytes has a table for each byte of a word, if the lookups are of different bytes of that word. Else it gives nil.
func byBytes(lookups []lookup) (word *uint64, tables *[8][256]int32) {
	word, tables = lookups[0].word, new([8][256]int32)
	for i, l := range lookups {
		if l.word != word || l.shift%8 != 0 || i > 0 && l.shift <= lookups[i-1].shift {
			return nil, nil
		}
		tables[l.shift/8] = *l.table
	}
	return word, tables
}

func lookAllUp(lookups []lookup) (sum int64) {
	for i := range lookups {
		l := &lookups[i]
		sum += int64(l.table[uint8(*l.word>>(l.shift&63))])
	}
	return sum
}

// ofSort builds a loop whose items are all of a sort. If they are not, it gives
// nil, and either way the sorts that it met.
func ofSort(sort Sort, loop Loop, body Body) (_ Form, met Sort) {
	all := loop(func(item Form) Form {
		if met |= item.Sort(); met&^sort != 0 {
			return Bool(false)
		}
		return body(item)
	})
	if met&^sort != 0 {
		return nil, met
	}
	return all, met
}

// Count is how many of the items are true.
func (b *Builder) Count(loop Loop) Form {
	toInt, _ := value.FindBuiltin("int")
	return b.Sum(func(body Body) Form {
		return loop(func(item Form) Form { return body(b.Call(&value.Builtins[toInt], []Form{Condition(item)})) })
	})
}

// Sum adds the items from left to right. It gives nil unless they are known to be numbers.
func (b *Builder) Sum(loop Loop) Form {
	total := new(int64)
	all, met := ofSort(Whole, loop, func(item Form) Form {
		if t := newTally(total, item); t != nil {
			return t.step()
		}
		get := asInteger(item).get
		return Step(func() bool { n := get(); *total = fitting(value.AddInts(*total, n)); return true })
	})
	if t, ok := all.(*truth); ok && t.tally != nil {
		return t.tally.sum()
	} else if all != nil {
		run := Holds(all)
		return anyInteger(func() int64 { *total = 0; run(); return *total })
	}
	if met&^Number != 0 {
		return nil
	}
	sum := 0.0
	if all, _ = ofSort(Number, loop, func(item Form) Form {
		get := Float(item)
		return Step(func() bool { x := get(); sum = within(sum+x, exact-1); return true })
	}); all == nil {
		return nil
	}
	run := Holds(all)
	return &number{Number, func() float64 { sum = 0; run(); return sum }}
}

// Extreme is the largest or the smallest item. It gives nil unless they are known to be numbers.
func (b *Builder) Extreme(largest bool, loop Loop) Form {
	sign, best := 1.0, 0.0
	if !largest {
		sign = -1
	}
	all, met := ofSort(Number, loop, func(item Form) Form {
		get := Float(item)
		return Step(func() bool { x := sign * get(); best = max(best, x); return true })
	})
	if all == nil {
		return nil
	}
	run := Holds(all)
	get := func() float64 {
		best = math.Inf(-1)
		run()
		return within(sign*best, math.MaxFloat64)
	}
	if met&^Whole == 0 {
		return &integer{low: -exact, high: exact, get: func() int64 { return int64(get()) }}
	}
	return &number{met, get}
}

// Gather is what build makes of the list of the items.
func (b *Builder) Gather(loop Loop, build func([]value.Value) (value.Value, error)) Form {
	var items []value.Value
	run := Holds(loop(func(item Form) Form {
		get := Box(item)
		return Step(func() bool {
			if items = append(items, get()); len(items) > value.MaxItems {
				Bail()
			}
			return true
		})
	}))
	return &boxed{func() value.Value {
		items = nil
		run()
		return must(build(items))
	}}
}

// Only is the one item that a loop visits, which is in the set.
func (b *Builder) Only(set *value.Set, loop Loop) Form {
	var found int64
	run := Holds(loop(func(item Form) Form {
		place := asInteger(b.Place(item, set)).get
		return Step(func() bool {
			if found >= 0 {
				Bail()
			}
			found = place()
			return true
		})
	}))
	return b.Item(set, &integer{high: int64(set.Len() - 1), get: func() int64 {
		found = -1
		run()
		return fitting(found, found >= 0)
	}})
}
