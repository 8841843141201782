package encode

import (
	"context"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
)

// propagated is the family of one constraint that the solver propagates where it must
// hold. Where it must fail, and in the other styles, it is its decomposition.
type propagated struct {
	add        func(to target)
	decomposed func() signal
}

func (e *Encoder) propagate(p propagated) signal {
	if e.style != ForSearch {
		return p.decomposed()
	}
	return e.member(e.addFamily(p), 0)
}

func (p propagated) expand(e *Encoder, to target, _ int64, holds bool) {
	if holds {
		p.add(to)
	} else {
		e.clause(to, p.decomposed().not())
	}
}

// global gives the signal of a constraint on a schedule or a tour.
func (e *Encoder) global(node term.Node) signal {
	return e.propagate(propagated{
		add: func(to target) {
			if e.schedules = true; node.Op == term.OpCircuit {
				e.addTour(to, node.Tour())
			} else {
				e.addResource(to, node.Resource())
			}
		},
		decomposed: func() signal {
			return e.lower(e.terms.Decompose(node, func(size int) bool { e.charge(size); return true }))
		},
	})
}

// RequireUnits is Require for each unit. In the style ForSearch it also looks at them
// together: tours come before the sums of their arcs, and pairs of tasks make machines.
func (e *Encoder) RequireUnits(ctx context.Context, units []*model.Unit) error {
	if e.style == ForSearch && e.terms.HasCircuit() {
		if err := e.requireTours(ctx, units); err != nil {
			return err
		}
	}
	for _, unit := range units {
		if err := e.Require(ctx, unit.At, unit.Formula); err != nil {
			return err
		}
	}
	return e.run(ctx, source.Span{}, e.gatherMachines)
}

// requireTours first narrows the variables, since most successors may be ruled out.
func (e *Encoder) requireTours(ctx context.Context, units []*model.Unit) error {
	narrows := func(f term.Formula) bool { _, allowed := e.listedValues(f); return allowed != nil }
	isTour := func(f term.Formula) bool { return e.terms.Op(f.ID()) == term.OpCircuit && !f.Negated() }
	for _, wanted := range []func(term.Formula) bool{narrows, isTour} {
		for _, unit := range units {
			for _, f := range e.terms.Conjuncts(nil, unit.Formula) {
				if !wanted(f) {
					continue
				}
				if err := e.Require(ctx, unit.At, f); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
