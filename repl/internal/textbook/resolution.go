package textbook

import (
	"errors"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/logic"
)

func (q Query) askWithResolution(f term.Formula) (reason.Verdict, error) {
	t, err := q.theoryAbout("resolution", f)
	if err != nil {
		return reason.Verdict{}, err
	}
	var runs []resolution
	found, err := q.bothWays(f, func(s side) (term.Assignment, error) {
		clauses, err := t.supposing(s.formula)
		if err != nil {
			return nil, err
		}
		outcome, err := logic.Resolve(q.Ctx, clauses.CNF, func(made int) { q.Progress("resolution: resolvents", made, 0) })
		if errors.Is(err, logic.ErrTooLarge) {
			return nil, source.Limitf(q.Span, "`resolution` reached its limit after %s, supposing %s; try `dpll` or the default, `cdcl`",
				value.Plural(outcome.Resolvents, "resolvent"), s.words)
		}
		if err != nil {
			return nil, err
		}
		runs = append(runs, resolution{clauses: clauses, supposed: s.words, Outcome: outcome})
		return t.decode(outcome.Model, s.formula)
	})
	if err != nil {
		return found, err
	}
	return found, t.show(func() *result.Working { return resolutionWorking(runs...) }, nil)
}
