package sat

// Enforce is for a propagator that has found an inequality which follows from the constraints
// alone. It propagates that once, and reports whether it can hold. The limits are those of AddLinear.
func (s *Solver) Enforce(terms []Term, limit int64) bool {
	p := &s.propagators
	caller := p.running
	defer func() { p.running = caller }()
	if s.lemmas == nil {
		s.lemmas = &lemmas{handle: Handle(len(p.all))}
		p.all = append(p.all, registered{explainer: s.lemmas, when: noLit})
	}
	p.running = s.lemmas.handle
	q, least, most := s.normalise(s.True(), terms, limit)
	s.work += 4 * int64(len(terms))
	if limit < least {
		return s.Fail(s.Because())
	}
	return limit >= most || q.propagate(s, s.lemmas.add(q, int32(len(s.ints.events))))
}

// lemmas keeps the inequalities of Enforce for as long as what they gave may have to be explained.
type lemmas struct {
	handle Handle
	stack  []lemma
}

type lemma struct {
	inequality
	firstEvent int32
}

// add first drops those whose events have all been undone. The result is a cue.
func (p *lemmas) add(q inequality, events int32) int32 {
	for len(p.stack) > 0 && p.stack[len(p.stack)-1].firstEvent >= events {
		p.stack = p.stack[:len(p.stack)-1]
	}
	p.stack = append(p.stack, lemma{q, events})
	return int32(len(p.stack) - 1)
}

func (p *lemmas) Explain(s *Solver, cue int32, b Bound, why *Reason) { p.stack[cue].explain(s, b, why) }
