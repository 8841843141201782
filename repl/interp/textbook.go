package interp

import (
	"errors"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// side is one way for a question to go.
type side struct {
	formula term.Formula
	words   string
}

// bothWays looks for a solution in which f fails, as a refutation does, and then for one in which it holds.
func (r request) bothWays(f term.Formula, find func(side) (term.Assignment, error)) (v verdict, err error) {
	claim, err := r.claim(f)
	if err == nil {
		v.fails, err = find(side{f.Not(), claim.Denial})
	}
	if err == nil {
		v.holds, err = find(side{f, claim.Words})
	}
	return v, err
}

func (r request) theoryAbout(method string, f term.Formula) (*theory, error) {
	m := r.evaluator.Model
	return r.newTheory(method, m.Units, mentioned(m, nil, f))
}

// runDPLL gives the solver to a search, and shows its working afterwards.
func (t *theory) runDPLL(clauses report.Theory, where string, search func(*logic.DPLL) error) error {
	const guessesBetweenNews = 64
	dpll, trace, guesses := logic.NewDPLL(clauses.CNF), &report.DPLLTrace{Theory: clauses, Where: where}, 0
	tracing := t.tracing()
	dpll.Observe = func(step logic.Step) {
		if tracing {
			trace.Observe(step)
		}
		if step.Reason == logic.Guess {
			if guesses++; guesses%guessesBetweenNews == 0 {
				t.options.Progress("dpll: guesses", guesses, 0)
			}
		}
	}
	return t.show(trace.Working, search(dpll))
}

func (r request) askWithDPLL(f term.Formula) (verdict, error) {
	t, err := r.theoryAbout("dpll", f)
	if err != nil {
		return verdict{}, err
	}
	return r.bothWays(f, func(s side) (term.Assignment, error) {
		var found logic.Model
		clauses, err := t.supposing(s.formula)
		if err == nil {
			err = t.runDPLL(clauses, s.words, func(dpll *logic.DPLL) (err error) {
				found, err = dpll.Solve(r.ctx)
				return err
			})
		}
		if err != nil {
			return nil, err
		}
		return t.decode(found, s.formula)
	})
}

// solveWithDPLL stops at the last solution that is wanted, and so may not know whether there are more.
func (r request) solveWithDPLL(want int) (found reason.Solutions, err error) {
	var shown []term.Var
	if want > 1 {
		shown = shownVars(r.evaluator.Model)
	}
	t, err := r.newTheory("dpll", r.evaluator.Model.Units, shown)
	if err != nil {
		return found, err
	}
	var over []sat.Var
	for _, v := range shown {
		over = append(over, t.translator.SymbolsOf(v)...)
	}
	err = t.runDPLL(t.Theory, "", func(dpll *logic.DPLL) (err error) {
		var fault error
		found.Complete, err = dpll.Enumerate(r.ctx, over, func(model logic.Model) bool {
			var solution term.Assignment
			solution, fault = t.decode(model, term.True)
			found.Found = append(found.Found, solution)
			return fault == nil && len(found.Found) < want
		})
		return errors.Join(err, fault)
	})
	return found, err
}

func (r request) solveWithWalkSAT(chosen *algorithm, want int) (reason.Solutions, error) {
	const flipsBetweenNews = 1024
	walk := logic.WalkSAT{Flips: chosen.count("flips", 0, 1_000_000), Noise: chosen.chance("noise", 0.5)}
	if chosen.err != nil {
		return reason.Solutions{}, chosen.err
	}
	t, err := r.theoryAbout(chosen.name, term.True)
	if err != nil {
		return reason.Solutions{}, err
	}
	return r.sample(chosen.name, want, func(seed uint64) (term.Assignment, error) {
		trace, tracing := &report.WalkTrace{Theory: t.Theory}, r.tracing()
		if walk.Seed = seed; tracing {
			walk.Start = trace.Start
		}
		walk.Observe = func(flip logic.Flip) {
			if tracing {
				trace.Observe(flip)
			}
			if flip.Number%flipsBetweenNews == 0 {
				r.options.Progress("walksat: flips", flip.Number, walk.Flips)
			}
		}
		found, err := walk.Solve(r.ctx, t.CNF)
		if err := t.show(trace.Working, err); err != nil {
			return nil, err
		}
		return t.decode(found, term.True)
	})
}

func (r request) askWithResolution(f term.Formula) (verdict, error) {
	t, err := r.theoryAbout("resolution", f)
	if err != nil {
		return verdict{}, err
	}
	var runs []report.Resolution
	found, err := r.bothWays(f, func(s side) (term.Assignment, error) {
		clauses, err := t.supposing(s.formula)
		if err != nil {
			return nil, err
		}
		outcome, err := logic.Resolve(r.ctx, clauses.CNF, func(made int) { r.options.Progress("resolution: resolvents", made, 0) })
		if errors.Is(err, logic.ErrTooLarge) {
			return nil, source.Limitf(r.Span, "`resolution` reached its limit after %s, supposing %s; try `dpll` or the default, `cdcl`",
				value.Plural(outcome.Resolvents, "resolvent"), s.words)
		}
		if err != nil {
			return nil, err
		}
		runs = append(runs, report.Resolution{Theory: clauses, Supposed: s.words, Outcome: outcome})
		return t.decode(outcome.Model, s.formula)
	})
	if err != nil {
		return found, err
	}
	return found, t.show(func() *report.Working { return report.ResolutionWorking(runs...) }, nil)
}
