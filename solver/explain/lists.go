package explain

import (
	"iter"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// lists maps small integers to lists of integers, in two flat arrays.
type lists struct {
	starts []int32
	items  []int32
}

// groupBy collects by key, in order, the items that list adds. It calls list twice.
func groupBy(keys int, list func(add func(key, item int32))) lists {
	starts := make([]int32, keys+2)
	list(func(key, _ int32) { starts[key+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items := make([]int32, starts[keys+1])
	list(func(key, item int32) {
		items[starts[key+1]] = item
		starts[key+1]++
	})
	return lists{starts[:keys+1], items}
}

func (l lists) of(key int32) []int32 { return l.items[l.starts[key]:l.starts[key+1]] }

// marks is a set of small integers that is emptied in constant time.
type marks struct {
	stamps []uint32
	now    uint32
}

func newMarks(size int) marks { return marks{make([]uint32, size), 1} }

func (m *marks) clear() {
	if m.now++; m.now == 0 {
		clear(m.stamps)
		m.now = 1
	}
}

func (m *marks) has(i int32) bool { return m.stamps[i] == m.now }

// add reports whether i is new.
func (m *marks) add(i int32) bool {
	if m.has(i) {
		return false
	}
	m.stamps[i] = m.now
	return true
}

// clausesOf yields each clause with its position.
func clausesOf(cnf *sat.CNF) iter.Seq2[int32, []sat.Lit] {
	return func(yield func(int32, []sat.Lit) bool) {
		for i := range cnf.Len() {
			if !yield(int32(i), cnf.Clause(i)) {
				return
			}
		}
	}
}

// sortedSet returns the distinct items in ascending order, in a new slice.
func sortedSet[T ~int32 | ~int](items []T) []T {
	set := slices.Clone(items)
	slices.Sort(set)
	return slices.Compact(set)
}

func convert[To, From ~int32 | ~int](items []From) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = To(item)
	}
	return converted
}

func appendClauses(to, from *sat.CNF) {
	for _, clause := range clausesOf(from) {
		to.Add(clause...)
	}
}
