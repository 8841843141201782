package explain

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// splits lists ways to divide a contradiction into cases: by an atom, or by the
// values left to its function, which read better if they are few.
func (o *opener) splits() [][]sat.Lit {
	both := o.cases()
	if both == nil {
		return nil
	}
	var values []sat.Lit
	for _, v := range o.siblings(both[0]) {
		if o.known[v.Lit()] == 0 {
			values = append(values, v.Lit())
		}
	}
	switch {
	case len(values) < 2 || len(values) > manyValues:
		return [][]sat.Lit{both}
	case len(values) <= fewValues:
		return [][]sat.Lit{values, both}
	}
	return [][]sat.Lit{both, values}
}

// cases picks the atom whose two values together propagate the most.
func (o *opener) cases() []sat.Lit {
	solver, assumptions := o.engine(), o.assuming(o.allUnits(), o.knownFacts)
	reach := func(lit sat.Lit) int {
		if implied, ok := solver.Propagate(append(assumptions, lit)...); ok {
			return len(implied) - len(assumptions)
		}
		return o.Vars
	}
	var best []sat.Lit
	most, tried := -1, 0
	for _, v := range o.Atoms {
		if o.known[v.Lit()] != 0 {
			continue
		}
		if score := reach(v.Lit()) * reach(v.Lit().Not()); score > most {
			best, most = []sat.Lit{v.Lit(), v.Lit().Not()}, score
		}
		if tried++; tried == splitCandidates {
			break
		}
	}
	return best
}

// settleCase is the step that rules out the easier of two cases.
func (o *opener) settleCase() *move {
	o.refreshReference()
	o.holdKnown()
	o.enforce(o.allUnits())
	var easier untrimmed
	for conflicts, cases := 0, o.cases(); easier.reason == nil && len(cases) > 0; conflicts = 2*conflicts + 1 {
		if o.meter.stopped() {
			return nil
		}
		for _, lit := range cases {
			if o.denyWithin(lit, conflicts) != sat.Unsat {
				continue
			}
			if r := o.newReason(o.core()); easier.reason == nil || r.weight < easier.weight {
				easier = untrimmed{o.target(lit), r}
			}
		}
	}
	if easier.reason != nil {
		easier.reason = o.trim(easier.reason, easier.target.lit)
	}
	if easier.reason == nil || easier.weight > o.heaviest {
		return o.next()
	}
	return &move{reason: easier.reason, derives: []sat.Lit{easier.target.lit}}
}

// easyStepsThenCases always succeeds: where the easy steps end short of the
// contradiction, one more step reaches it, and is left to be split.
func (o *opener) easyStepsThenCases(r route) []*move {
	if errors.Is(o.meter.Err, errOverBudget) {
		o.meter.start(o.meter.Context, unlimited)
	}
	heaviest := o.heaviest
	defer func() { o.heaviest = heaviest }()
	o.heaviest = slices.Max(o.weights) + o.lightest - 1 // any one unit, but not the heaviest with another
	r.begin(r.given)
	r.aim(append([]sat.Lit{none}, r.candidates(r.atoms)...))
	return r.complete(r.walk(func() []*move {
		if m := o.next(); m != nil {
			return []*move{m}
		}
		return listOf(o.closingMove(r.given, heaviest))
	}))
}

// closingMove derives the contradiction from all that is known. Once trimmed it
// may be as heavy as the step being opened, or that very step. Then it keeps the
// suppositions, so that the cases narrow.
func (o *opener) closingMove(supposed []sat.Lit, heaviest int) *move {
	o.holdKnown()
	o.enforce(o.allUnits())
	if o.deny(none) != sat.Unsat {
		return nil
	}
	found := o.newReason(o.core())
	r := o.trim(found, none)
	switch {
	case r == nil:
		return nil
	case r.weight <= heaviest:
		return &move{reason: r, contradiction: true}
	case !slices.ContainsFunc(r.facts, func(l sat.Lit) bool { return !slices.Contains(o.scope.facts, l) }):
		r = found // trimming has led back to the step itself
	}
	return &move{reason: o.newReason(r.units, slices.Concat(r.facts, supposed)), contradiction: true, unfinished: true}
}
