package timeline

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/thus-lang/thus/compiler/term"
)

// rule is a statement of any form. All that is known of it is whether it can still hold under some bounds.
type rule struct {
	source  Source
	options []estimate // one of which holds
	reads   []int      // differences first, since a gap says more than the bounds that follow from it
	size    int64
}

func (r *reader) addRule(source Source) {
	added, options := rule{source: source}, []term.Formula{source.formula}
	if f := source.formula; r.terms.Op(f.ID()) == term.OpAnd && r.sole.Of(f.ID()) == term.SeveralVars {
		options = r.optionsOf(f)
	}
	for _, option := range options {
		e := r.estimateFormula(option)
		added.options, added.reads, added.size = append(added.options, e), append(added.reads, e.reads...), added.size+int64(e.size)
	}
	slices.Sort(added.reads)
	added.reads = slices.Compact(added.reads)
	sort.SliceStable(added.reads, func(i, k int) bool {
		return r.quantities[added.reads[i]].isDifference() && !r.quantities[added.reads[k]].isDifference()
	})
	for _, q := range added.reads {
		r.quantities[q].rules = append(r.quantities[q].rules, len(r.rules))
	}
	r.rules = append(r.rules, added)
}

func (s *state) fails(r *rule) bool {
	s.meter.Spent += estimateWork * r.size
	return !slices.ContainsFunc(r.options, func(option estimate) bool { return option.of(s.lows).high == 1 })
}

// openOptions lists those that may hold. It gives none if one surely does.
func (s *state) openOptions(r *rule) (open []*estimate, holds bool) {
	s.meter.Spent += estimateWork * r.size
	open = s.optionRoom[:0]
	for i := range r.options {
		if truth := r.options[i].of(s.lows); truth.low == 1 {
			return nil, true
		} else if truth.high == 1 {
			open = append(open, &r.options[i])
		}
	}
	s.optionRoom = open
	return open, false
}

// applyRules draws one conclusion from a rule, and reports whether there was one.
func (s *state) applyRules() bool {
	for len(s.stirred) > 0 && s.goesOn() {
		i := s.stirred[0]
		if s.apply(&s.rules[i]) {
			return true
		}
		s.stirred, s.isStirred[i] = s.stirred[1:], false
	}
	return false
}

func (s *state) apply(r *rule) bool {
	open, holds := s.openOptions(r)
	if len(open) == 0 && !holds {
		s.absurdity = s.infer(Broken, Fact{}, []Source{r.source}, s.because(r.reads, -1, func() bool { return s.fails(r) })...)
		return true
	}
	for _, q := range r.reads {
		// Only what all the open options read can rule them all out.
		if holds || !s.goesOn() || slices.ContainsFunc(open, func(option *estimate) bool { return !slices.Contains(option.reads, q) }) {
			continue
		}
		if s.quantities[q].isChoice() {
			if s.ruleOutValues(r, q) {
				return true
			}
		} else if s.cutOff(r, 2*q) || s.cutOff(r, 2*q+1) {
			return true
		}
	}
	return false
}

// failsWith tries a rule with another bound on one side.
func (s *state) failsWith(r *rule, b bound) bool {
	was := s.lows[b.side]
	s.lows[b.side] = b.low
	fails := s.fails(r)
	s.lows[b.side] = was
	return fails
}

// cutOff raises a side past the values for which a rule fails.
func (s *state) cutOff(r *rule, side int) bool {
	known := s.spanOf(side)
	failsUpTo := func(k int64) bool { return s.failsWith(r, bound{side ^ 1, -k}) }
	if known.isFixed() || !failsUpTo(known.low) {
		return false
	}
	bad, good := known.low, known.high
	for good-bad > 1 {
		if middle := bad + (good-bad)/2; failsUpTo(middle) {
			bad = middle
		} else {
			good = middle
		}
	}
	premises := s.because(r.reads, side^1, func() bool { return failsUpTo(bad) })
	s.conclude(Narrowed, bound{side, good}, []Source{r.source}, premises...)
	return true
}

// ruleOutValues names the value of a choice if a rule leaves one, and else those that it does not leave.
func (s *state) ruleOutValues(r *rule, q int) bool {
	all := s.quantities[q].values
	failing := func(among uint64) (values uint64) {
		for among &^= uint64(s.lows[2*q]); among != 0; among &= among - 1 {
			if v := among & -among; s.failsWith(r, bound{2 * q, int64(all &^ v)}) {
				values |= v
			}
		}
		return values
	}
	left := all &^ uint64(s.lows[2*q])
	out := failing(left)
	if out == left { // the last one is left for the rule to break on
		out &= out - 1
	}
	if out == 0 {
		return false
	}
	if bits.OnesCount64(left&^out) == 1 {
		out |= all &^ left
	}
	premises := s.because(r.reads, -1, func() bool { return failing(out) == out&^uint64(s.lows[2*q]) })
	s.conclude(Narrowed, bound{2 * q, int64(out)}, []Source{r.source}, premises...)
	return true
}

// because gives as few and as early bounds on some quantities as keep a test true. It passes over one side.
func (s *state) because(quantities []int, but int, test func() bool) (premises []*Inference) {
	var was []bound
	for _, q := range quantities {
		for side := 2 * q; side <= 2*q+1; side++ {
			if side == but || s.lows[side] == s.declared[side] {
				continue
			}
			if was = append(was, bound{side, s.lows[side]}); s.quantities[q].isChoice() {
				premises = append(premises, s.fewestExclusions(side, test)...)
			} else if needed := s.earliestBound(side, test); needed != nil {
				premises = append(premises, needed)
			}
		}
	}
	for _, b := range was {
		s.lows[b.side] = b.low
	}
	return premises
}

// earliestBound lowers a side as far as a test allows. It gives nil if the side needs no bound.
func (s *state) earliestBound(side int, test func() bool) *Inference {
	if s.lows[side] = s.declared[side]; test() {
		return nil
	}
	needed := s.bounds[side]
	for ; needed.earlier != nil; needed = needed.earlier {
		if s.lows[side] = needed.earlier.low; !test() {
			break
		}
	}
	s.lows[side] = needed.low
	return needed
}

// fewestExclusions gives a choice back the values that a test can do with.
func (s *state) fewestExclusions(side int, test func() bool) (needed []*Inference) {
	for i := s.bounds[side]; i != nil; i = i.earlier {
		needed = append(needed, i)
	}
	keep := func(some []*Inference) {
		s.lows[side] = 0
		for _, i := range some {
			s.lows[side] |= i.low
		}
	}
	for at := len(needed) - 1; at >= 0; at-- {
		fewer := slices.Delete(slices.Clone(needed), at, at+1)
		if keep(fewer); test() {
			needed = fewer
		}
	}
	keep(needed)
	return needed
}
