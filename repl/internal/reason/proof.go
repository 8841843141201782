package reason

import (
	"github.com/thus-lang/thus/compiler/symmetry"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// proof gives the question whether there is a better solution the help of decideHard:
// the arguments, and then a prover. Both serve one value only, so it waits for a lull.
type proof struct {
	account  *account
	prepared bool
	top      int64
	exactly  bool // the prover looks at the value top alone
	prover   *worker
}

func newProof() *tactic {
	t := &tactic{delay: proofDelay, account: account{share: proofShare, steadfast: true}}
	p := &proof{account: &t.account}
	t.turn, t.waits = p.turn, p.waits
	return t
}

func (p *proof) stale(o *optimiser) bool { return !p.prepared || p.top != o.top }

func (p *proof) waits(o *optimiser) bool {
	return p.stale(o) && o.spent-o.improved < (o.spent-o.began)/4
}

func (p *proof) turn(o *optimiser, limit int64) error {
	if p.stale(o) {
		p.account.share, p.account.favoured = proofShare, false
		if err := p.prepare(o); err != nil {
			return err
		}
	}
	if p.prover == nil || o.finished() {
		return nil
	}
	switch status := p.prover.solve(max(limit-o.spent, o.easy)); {
	case status == sat.Sat:
		_, err := o.offer(p.prover.session)
		return err
	case status == sat.Unsat && p.exactly:
		o.top--
		o.raise(*o.low)
	case status == sat.Unsat:
		o.raise(o.top + 1)
	}
	return nil
}

func (p *proof) prepare(o *optimiser) error {
	terms, first := o.model.Terms, !p.prepared
	*p = proof{account: p.account, prepared: true, top: o.top}
	goal := terms.AtMost(o.cost, o.top)
	t := newEvidence(o.ctx, &o.model, goal, o.easy)
	o.spent += 3 * o.easy
	if refuted, err := t.refutes(o.ctx); refuted || err != nil {
		if refuted {
			o.raise(o.top + 1)
		}
		return err
	}
	if first {
		o.raiseByTotals()
	}
	w, err := o.strictWorker()
	if err != nil {
		return err
	}
	combined := t.linear.Combine(o.ctx)
	if err := w.require(o.ctx, source.Span{}, combined); err != nil {
		return err
	}
	// A cost that is a variable may hide symmetry: under `colour(v) <= k` the colours
	// up to k are alike only once k is known. Then each value is a problem of its own.
	breaker := term.True
	if o.top-*o.low < maxCases && len(terms.VarsOf(o.cost.ID())) == 1 {
		breaker, err = symmetry.Breaker(o.ctx, &o.model, terms.Is(o.cost, o.top))
	}
	if p.exactly = breaker != term.True; p.exactly {
		goal = terms.Is(o.cost, o.top)
	} else if err == nil {
		breaker, err = symmetry.Breaker(o.ctx, &o.model, goal)
	}
	if err != nil {
		return err
	}
	if prover := w.newProver(o.ctx, terms.And(goal, combined), breaker); prover != nil {
		p.prover = &worker{session: prover, campaign: o.campaign}
	}
	if p.prover != nil && breaker != term.True {
		p.account.share, p.account.favoured = symmetryShare, true
	}
	return nil
}

// raiseByTotals finds, in strides that double and then halve, the least cost at which the totals add up.
func (o *optimiser) raiseByTotals() {
	for stride, growing := int64(1), true; stride > 0 && o.going(sat.Unlimited); {
		most := *o.low + min(stride-1, o.top-*o.low)
		o.spent += workPerLiteral * int64(o.model.Terms.Size())
		if totals.Read(o.ctx, &o.model, o.model.Terms.AtMost(o.cost, most)).Exceeded(o.ctx) {
			o.raise(most + 1)
		} else {
			growing = false
		}
		if growing {
			stride *= 2
		} else {
			stride /= 2
		}
	}
}
