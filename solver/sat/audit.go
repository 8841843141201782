package sat

import (
	"fmt"
	"slices"
)

// Audit checks every reason that a propagator gives from now on, and reports
// those that are wrong. A reason must hold when it is given, and no model may have
// it without its conclusion. So a test should add all its constraints and then
// enumerate, comparing the models with brute force. It is slow, and keeps everything.
func (s *Solver) Audit(report func(error)) { s.audit = &auditor{report: report} }

// An auditor tries each nogood, which is a reason with the opposite of its conclusion, on each model.
type auditor struct {
	report  func(error)
	nogoods []*Reason
	tried   int // how many of them have met all the models
	models  []snapshot
}

type snapshot struct {
	values []truth
	lows   []int64
}

// auditPremises checks the end of a reason against the time when there were so
// many events, and starts a nogood with it.
func (s *Solver) auditPremises(why *Reason, from extent, events int32) *Reason {
	nogood := &Reason{}
	nogood.add(why, from, why.extent())
	if slices.ContainsFunc(nogood.lits, func(l Lit) bool { return !s.Holds(l) }) ||
		slices.ContainsFunc(nogood.bounds, func(b Bound) bool { return s.ints.lowBefore(b.side, events) < b.least }) {
		s.audit.report(fmt.Errorf("the reason %v does not hold", *nogood))
	}
	s.audit.nogoods = append(s.audit.nogoods, nogood)
	return nogood
}

func (s *Solver) auditInference(from inference, b Bound) *Reason {
	var why Reason
	s.explain(from, b, &why)
	return s.auditPremises(&why, extent{}, from.events)
}

func (s *Solver) auditLiteral(l Lit, from inference) { s.auditInference(from, Bound{}).Lit(l.Not()) }

func (s *Solver) auditBound(b Bound, from inference) {
	b.least = min(b.least, 1-s.ints.lows[b.side^1]) // no more is ever asked for
	s.auditInference(from, b).Bound(b.Not())
}

// auditModels is called at the end of each search, with whether the trail is a model.
func (s *Solver) auditModels(found bool) {
	a := s.audit
	for _, model := range a.models {
		s.tryNogoods(a.nogoods[a.tried:], model)
	}
	if a.tried = len(a.nogoods); found {
		a.models = append(a.models, snapshot{slices.Clone(s.values), slices.Clone(s.ints.lows)})
		s.tryNogoods(a.nogoods, a.models[len(a.models)-1])
	}
}

func (s *Solver) tryNogoods(nogoods []*Reason, model snapshot) {
	breaks := func(b Bound) bool { return int(b.side) >= len(model.lows) || model.lows[b.side] < b.least }
	fails := func(l Lit) bool {
		if b, ok := s.ladders.boundOf(l); ok {
			return breaks(b)
		}
		return int(l) >= len(model.values) || model.values[l] != isTrue
	}
	for _, nogood := range nogoods {
		if !slices.ContainsFunc(nogood.lits, fails) && !slices.ContainsFunc(nogood.bounds, breaks) {
			s.audit.report(fmt.Errorf("a reason rules out %v, which a model has", *nogood))
		}
	}
}
