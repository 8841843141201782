package sat

import "slices"

// Option is an integer that counts where a literal holds.
type Option struct {
	When Lit
	X    Int
}

// AddAtLeastOneOf requires some option to count, and z to be at least each that does.
// A minimum, a maximum and a lookup are all made of this.
func (s *Solver) AddAtLeastOneOf(z Int, options []Option) {
	h := s.register(&choice{z, slices.Clone(options)}, Cheap)
	some := make([]Lit, len(options))
	for i, option := range options {
		some[i] = option.When
		s.AddLinear(option.When, []Term{{1, option.X}, {-1, z}}, 0)
		s.WakeOn(option.When.Not(), h)
		s.WakeOnLow(option.X, h)
	}
	s.AddClause(some...)
}

// choice makes z at least the least option that may still count. The reason is
// that each option is at least that much, or does not count.
type choice struct {
	z       Int
	options []Option
}

func (p *choice) Propagate(s *Solver) bool {
	least := s.High(p.z) + 1
	for _, option := range p.options {
		if s.work++; !s.Holds(option.When.Not()) {
			if least = min(least, s.Low(option.X)); least <= s.Low(p.z) {
				return true
			}
		}
	}
	why := s.Because()
	for _, option := range p.options {
		if s.Low(option.X) >= least {
			why.Bound(option.X.AtLeast(least))
		} else {
			why.Lit(option.When.Not())
		}
	}
	return s.Tighten(p.z.AtLeast(least), why)
}
