package textbook

import (
	"errors"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// runDPLL gives the solver to a search, and shows its working afterwards.
func (t *theory) runDPLL(clauses clauseSet, where string, search func(*logic.DPLL) error) error {
	dpll, trace, guesses := logic.NewDPLL(clauses.CNF), &dpllTrace{clauses: clauses, where: where}, 0
	tracing := t.Tracing()
	dpll.Observe = func(step logic.Step) {
		if tracing {
			trace.observe(step)
		}
		if step.Reason == logic.Guess {
			if guesses++; guesses%guessesPerReport == 0 {
				t.Progress("dpll: guesses", guesses, 0)
			}
		}
	}
	return t.show(trace.working, search(dpll))
}

func (q Query) askWithDPLL(f term.Formula) (reason.Verdict, error) {
	t, err := q.theoryAbout("dpll", f)
	if err != nil {
		return reason.Verdict{}, err
	}
	return q.bothWays(f, func(s side) (term.Assignment, error) {
		var found logic.Model
		clauses, err := t.supposing(s.formula)
		if err == nil {
			err = t.runDPLL(clauses, s.words, func(dpll *logic.DPLL) (err error) {
				found, err = dpll.Solve(q.Ctx)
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
func (q Query) solveWithDPLL(want int) (found reason.Solutions, err error) {
	var shown []term.Var
	if want > 1 {
		shown = q.Evaluator.Model.Shown()
	}
	t, err := q.newTheory("dpll", q.Evaluator.Model.Units, shown)
	if err != nil {
		return found, err
	}
	var over []sat.Var
	for _, v := range shown {
		over = append(over, t.translator.SymbolsOf(v)...)
	}
	err = t.runDPLL(t.clauseSet, "", func(dpll *logic.DPLL) (err error) {
		var fault error
		found.Complete, err = dpll.Enumerate(q.Ctx, over, func(model logic.Model) bool {
			var solution term.Assignment
			solution, fault = t.decode(model, term.True)
			found.Found = append(found.Found, solution)
			return fault == nil && len(found.Found) < want
		})
		return errors.Join(err, fault)
	})
	return found, err
}

func (q Query) solveWithWalkSAT(chosen *query.Algorithm, want int) (reason.Solutions, error) {
	walk := logic.WalkSAT{Flips: chosen.Count("flips", 0, 1_000_000), Noise: chosen.Chance("noise", 0.5)}
	if chosen.Err != nil {
		return reason.Solutions{}, chosen.Err
	}
	t, err := q.theoryAbout(chosen.Name, term.True)
	if err != nil {
		return reason.Solutions{}, err
	}
	return q.sample(chosen.Name, want, func(seed uint64) (term.Assignment, error) {
		trace, tracing := &walkTrace{clauses: t.clauseSet}, q.Tracing()
		if walk.Seed = seed; tracing {
			walk.Start = trace.begin
		}
		walk.Observe = func(flip logic.Flip) {
			if tracing {
				trace.observe(flip)
			}
			if flip.Number%flipsPerReport == 0 {
				q.Progress("walksat: flips", flip.Number, walk.Flips)
			}
		}
		found, err := walk.Solve(q.Ctx, t.CNF)
		if err := t.show(trace.working, err); err != nil {
			return nil, err
		}
		return t.decode(found, term.True)
	})
}
