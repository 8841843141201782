package explain

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Openable reports whether Open has something to show.
func (s *Step) Openable() bool {
	return len(s.Nested) > 0 || len(s.Units) > 1 && !s.ByShortcut && !s.indivisible && !s.Routine
}

// hasCases reports whether the facts leave open some atom that the step could be split on.
func (s *Step) hasCases() bool {
	sc := s.layout.restrict(s.layout.unitsAt(s.Units), s.Facts, nil)
	settled := map[sat.Var]bool{}
	for _, fact := range s.Facts {
		if settled[fact.Var()] = true; !fact.Negative() {
			for _, v := range s.layout.siblings(fact) {
				settled[v] = true
			}
		}
	}
	return slices.ContainsFunc(sc.outerAtoms(), func(v sat.Var) bool { return !settled[v] })
}

func (s *Step) isPlain() bool {
	return len(s.Units) == 0 || len(s.Units) == 1 && s.layout.countUnknowns(s.Facts) <= plainFacts
}

// countUnknowns counts sorted facts as they are read: all those about one function as one.
func (l *layout) countUnknowns(facts []sat.Lit) int {
	return len(slices.CompactFunc(slices.Clone(facts), func(a, b sat.Lit) bool {
		return l.function[a.Var()] >= 0 && l.function[a.Var()] == l.function[b.Var()]
	}))
}

// Unfinished reports whether the step only stands for the rest of a case, which
// is no simpler than the step that it is inside until it is split again.
func (s *Step) Unfinished() bool { return s.unfinished > 0 }

// Open returns Nested, with a refutation for each needed fact that it lacks. It opens a
// step of several units even if cheaper steps cannot do that: then each refutation takes
// the easy steps, and ends in one that cites the suppositions, needed or not,
// and opens into cases. So by opening again and again one always reaches easy steps.
func (s *Step) Open(ctx context.Context) ([]Refutation, error) {
	rest := *s
	rest.Needed = slices.DeleteFunc(slices.Clone(s.Needed), func(fact sat.Lit) bool {
		return slices.ContainsFunc(s.Nested, func(r Refutation) bool { return r.Assume == fact.Not() })
	})
	if len(s.Nested) > 0 && len(rest.Needed) == 0 || !s.Openable() {
		return s.Nested, nil
	}
	o := newOpener(ctx, &rest, 4*nestingBudget)
	o.byCases = true
	refutations, err := o.open()
	if err != nil {
		return nil, err
	}
	return slices.Concat(s.Nested, refutations), nest(ctx, innerSteps(refutations))
}

// nest fills in Nested, level by level, until the budget is spent. A technique's
// step has its own words, so it is opened only on request.
func nest(ctx context.Context, steps []*Step) error {
	var budget int64
	for _, step := range steps {
		budget = min(budget+budgetForEachUnit*int64(len(step.Units)), nestingBudget)
	}
	for i := 0; i < len(steps) && len(steps) < nestingSteps && budget > 0; i++ {
		step := steps[i]
		if step.isPlain() || step.ByShortcut || step.Technique != nil {
			continue
		}
		o := newOpener(ctx, step, budget)
		var err error
		if step.Nested, err = o.open(); err != nil {
			return err
		}
		budget -= o.meter.Spent
		steps = append(steps, innerSteps(step.Nested)...)
	}
	return nil
}

func innerSteps(refutations []Refutation) []*Step {
	var steps []*Step
	for _, r := range refutations {
		steps = append(steps, r.Steps...)
	}
	return steps
}

// opener opens one step, within that step's scope.
type opener struct {
	*state
	step    *Step
	scope   *scope
	byCases bool // go by cases where cheaper steps fail
}

func newOpener(ctx context.Context, step *Step, budget int64) *opener {
	sc := step.layout.restrict(step.layout.unitsAt(step.Units), step.Facts, step.Needed)
	t := newTheory(&sc.Problem, &searchBudget{})
	t.meter.start(ctx, budget)
	s := newState(t, Options{Effort: nestedEffort}, nil)
	s.heaviest = cmp.Or(step.unfinished, step.plainCost()) - 1
	return &opener{state: s, step: step, scope: sc}
}

func (o *opener) isLarge() bool { return len(o.step.Units) > fewUnits }

func (o *opener) open() ([]Refutation, error) {
	if !o.step.Contradiction {
		return o.refuteEach(negated(o.scope.goals))
	}
	o.begin(o.scope.facts)
	for _, cases := range o.splits() {
		// Some of the cases alone prove nothing.
		if refutations, err := o.refuteEach(cases); err != nil || len(refutations) == len(cases) {
			return refutations, err
		}
	}
	return nil, nil
}

func (o *opener) refuteEach(assumptions []sat.Lit) (refutations []Refutation, err error) {
	for _, assumption := range assumptions {
		enough := o.meter.stopped() || o.isLarge() && len(refutations) == fewRefutations
		if !o.step.Contradiction && !o.byCases && len(refutations) > 0 && enough {
			break
		}
		moves := o.refute(assumption)
		if err := o.meter.Err; err != nil && !errors.Is(err, errOverBudget) {
			return nil, err
		}
		if moves == nil && o.step.Contradiction {
			break
		}
		if moves == nil {
			continue
		}
		steps, err := o.present(moves)
		if err != nil {
			return nil, err
		}
		refutations = append(refutations, Refutation{o.scope.outer(assumption), steps})
	}
	return refutations, nil
}

func (o *opener) refute(assumption sat.Lit) []*move {
	r := route{state: o.state, given: append(slices.Clip(o.scope.facts), assumption), goal: none, atoms: o.Atoms}
	if r.hardMove = o.next; o.isLarge() {
		r.hardMove, r.propagationOnly = o.settleCase, true
	}
	if moves := r.find(); moves != nil || !o.byCases {
		return moves
	}
	return o.easyStepsThenCases(r)
}

// present turns moves within the scope into checked steps of the whole problem.
func (o *opener) present(moves []*move) ([]*Step, error) {
	steps := make([]*Step, len(moves))
	for i, m := range moves {
		units := make([]int, len(m.units))
		for j, u := range m.units {
			units[j] = o.step.Units[u]
		}
		outer := o.scope.outerSet
		steps[i] = o.step.layout.newStep(m, units, outer(m.facts), outer(m.derives), outer(m.needed))
		if m.unfinished {
			steps[i].unfinished = o.heaviest + 1
		}
		if err := steps[i].verify(o.meter.Context); err != nil {
			return nil, err
		}
	}
	return steps, nil
}
