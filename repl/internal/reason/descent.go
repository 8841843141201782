package reason

import (
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/solver/sat"
)

// descent asks for a better solution again and again, until there is none.
//
// Its stride grows with each success, up to half the gap that is left, so a
// wide range takes logarithmically many calls. A long stride is only a guess
// and gets a small budget: the one hard proof is that the best cannot be bettered.
type descent struct {
	relaxed bool
	stride  int64     // in grains
	last    []bool    // the solver's last model
	spared  []sat.Lit // each avoids a penalty
	greedy  bool
}

func (d *descent) turn(o *optimiser, limit int64) error {
	w, err := o.strictWorker()
	if err == nil {
		err = d.prepare(o, w)
	}
	for err == nil && o.going(limit) {
		d.stride = max(1, min(d.stride, o.grainsLeft()/2))
		budget := limit - o.spent
		if d.stride > 1 {
			budget = w.uniquenessBudget()
		}
		var status sat.Status
		switch status, err = o.try(o.better(d.stride), budget); status {
		case sat.Unknown:
			if d.stride /= strideGrowth; d.stride > 0 {
				d.steer(w.solver)
			}
		case sat.Sat:
			d.last, d.stride = w.solver.Model(), strideGrowth*d.stride
			d.steer(w.solver)
		}
	}
	return err
}

// prepare spares an easy problem the cost of a relaxation.
func (d *descent) prepare(o *optimiser, w *worker) (err error) {
	if d.spared == nil {
		d.spared, err = w.literals(lists.Map(o.cores.penalties, func(p penalty) term.Formula { return p.when.Not() }))
		d.steer(w.solver)
	}
	if !d.relaxed && o.spent-o.began >= o.easy && err == nil {
		d.relaxed = true
		_, err = w.relax(o.ctx, o.cost)
	}
	return err
}

// steer sets the values that the solver tries first. Each call starts from
// the last solution, and every other one also tries to avoid each penalty.
func (d *descent) steer(solver *sat.Solver) {
	for v, holds := range d.last {
		if l := sat.Var(v).Lit(); holds {
			solver.Prefer(l)
		} else {
			solver.Prefer(l.Not())
		}
	}
	if d.greedy = !d.greedy; d.greedy {
		for _, l := range d.spared {
			solver.Prefer(l)
		}
	}
}

// probe raises the bound by short searches for solutions that are far better than the best.
func probe(o *optimiser, limit int64) error {
	budget := (limit - o.spent) / probesPerTurn
	for step := max(1, (o.grainsLeft()-1)/2); step > 0 && o.going(limit); {
		status, err := o.try(o.better(max(1, o.grainsLeft()+1-step)), budget)
		if err != nil {
			return err
		}
		if status == sat.Unknown {
			step /= 4
		}
		step = min(step, o.grainsLeft()/2)
	}
	return nil
}

// grainsLeft is the gap that is still open, in grains.
func (o *optimiser) grainsLeft() int64 { return (o.top + 1 - *o.low) / max(1, o.grain) }

// better is the highest cost that is so many grains below the best, where a part of a grain counts as one.
func (o *optimiser) better(grains int64) int64 { return o.top - (grains-1)*max(1, o.grain) }

func (o *optimiser) strictWorker() (*worker, error) {
	w, err := o.hire(&o.strict)
	if err != nil {
		return nil, err
	}
	return w, w.limit(o.cost, o.top)
}

// try has the strict solver look for a solution that costs at most so much, and notes the outcome.
// It is helped by any formulas that hold in all such solutions.
func (o *optimiser) try(most, budget int64, implied ...term.Formula) (status sat.Status, err error) {
	w, err := o.strictWorker()
	if err != nil {
		return sat.Unknown, err
	}
	assumptions, err := w.literals(implied)
	if err != nil {
		return sat.Unknown, err
	}
	if most < o.top {
		assumptions = append(assumptions, w.costing(most))
	}
	switch status = w.solve(budget, assumptions...); {
	case status == sat.Sat:
		w.solver.Polish(o.ctx, w.cost)
		_, err = o.offer(w.session)
	case status == sat.Unsat && len(w.solver.Core()) == 0:
		o.raise(o.top + 1)
	case status == sat.Unsat:
		o.raise(most + 1)
	}
	o.raise(w.solver.RootLow(w.cost))
	return status, err
}
