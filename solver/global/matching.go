package global

// Hall's condition, for numbers that must all differ and have a literal for each value.
//
// Rule: each number must be matched with a value of its own among those that it has left.
//
// Reason: some numbers have fewer values left between them than they are, since none
// can take any other. Clauses alone would take exponentially long to see that.

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Option is a value of a number, counted from 0, with a literal that is false only if it does not take it.
type Option struct {
	Value int32
	Lit   sat.Lit
}

type matching struct {
	options [][]Option // by number
	size    int
	pace    pace

	chosen []Option // by number; its Value is -1 if there is none
	owner  []int32  // by value, or -1
	seen   []int    // by value: the last search that met it
	search int
	met    []int32 // the numbers that this search has met
}

// AddMatching fails when the numbers cannot all differ. It only adds strength: the caller
// must also see to it that no two take one value, and that each takes one of its options.
func AddMatching(s *sat.Solver, when sat.Lit, options [][]Option, values int) {
	m := &matching{options: options, owner: slices.Repeat([]int32{-1}, values), seen: make([]int, values)}
	s.WakeAfterConflicts(s.Add(m, when, sat.Costly))
	for _, each := range options {
		m.chosen, m.size = append(m.chosen, Option{Value: -1}), m.size+len(each)
	}
}

// Propagate mends the last matching, which backtracking never spoils.
func (m *matching) Propagate(s *sat.Solver) bool {
	if !m.pace.due(max(1, matchingPatience/m.size)) {
		return true
	}
	for number, option := range m.chosen {
		if option.Value >= 0 && s.Holds(option.Lit.Not()) {
			m.chosen[number].Value, m.owner[option.Value] = -1, -1
		}
	}
	for number := range m.chosen {
		if m.search, m.met = m.search+1, m.met[:0]; m.chosen[number].Value < 0 && !m.augment(s, int32(number)) {
			m.pace.paid()
			return s.Fail(m.shortage(s))
		}
	}
	return true
}

// augment finds a number a value that is free, or whose owner can be given another.
func (m *matching) augment(s *sat.Solver, number int32) bool {
	m.met = append(m.met, number)
	s.Charge(len(m.options[number]) / 2)
	for _, onlyFree := range []bool{true, false} {
		for _, option := range m.options[number] {
			owner := m.owner[option.Value]
			if onlyFree && owner >= 0 || m.seen[option.Value] == m.search || s.Holds(option.Lit.Not()) {
				continue
			}
			if m.seen[option.Value] = m.search; owner < 0 || m.augment(s, owner) {
				m.chosen[number], m.owner[option.Value] = option, number
				return true
			}
		}
	}
	return false
}

func (m *matching) shortage(s *sat.Solver) *sat.Reason {
	why := s.Because()
	for _, number := range m.met {
		for _, option := range m.options[number] {
			if m.seen[option.Value] != m.search {
				why.Lit(option.Lit.Not())
			}
		}
	}
	return why
}
