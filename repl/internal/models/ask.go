package models

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/textbook"
)

// Ask answers `ask`.
func (q Query) Ask() (result.Result, error) {
	chosen, err := q.Algorithm(slices.Concat(engineOffers, textbook.AskOffers)...)
	if err != nil {
		return nil, err
	}
	f, err := q.Evaluator.Formula(q.Subject)
	if err != nil {
		return nil, err
	}
	found, err := q.judge(chosen, f)
	if err != nil {
		return nil, err
	}
	return q.asking(f, found)
}

func (q Query) judge(chosen *query.Algorithm, f term.Formula) (reason.Verdict, error) {
	engine, isEngine := engines[chosen.Name]
	if !isEngine {
		return q.textbook().Judge(chosen, f)
	}
	defer q.ShowWaiting("solving")()
	return q.Reasoner.Judge(q.Ctx, engine, f)
}

func (q Query) asking(f term.Formula, found reason.Verdict) (result.Result, error) {
	claim, err := q.Describe.Claim(q.Subject, f)
	if err != nil {
		return nil, err
	}
	answer := &result.Asked{Claim: claim, Answer: describe.Answer(found)}
	if answer.Answer == result.Unknown {
		solutions := q.Describe.Solutions(q.Shown)
		answer.Holds, answer.Fails = new(solutions.Solution(found.Holds)), new(solutions.Solution(found.Fails))
	}
	return answer, nil
}

// Consequences answers `consequences`.
func (q Query) Consequences() (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	defer q.ShowWaiting("solving")()
	facts, satisfiable, err := q.Reasoner.Consequences(q.Ctx)
	if err != nil {
		return nil, err
	}
	answer := &result.Consequences{Satisfiable: satisfiable, Facts: make([]result.Fact, len(facts))}
	for i, f := range facts {
		if answer.Facts[i], err = describe.Fact(q.Evaluator.Model, f); err != nil {
			return nil, err
		}
	}
	if !satisfiable {
		return answer, nil
	}
	settled, err := describe.SettledFacts(q.Evaluator.Model)
	answer.Facts, answer.Cut = append(answer.Facts, settled...), describe.Cut(q.Evaluator.Model)
	return query.Unless(err, answer)
}

// Redundant lists the clues and givens that follow from the rest, and so keep no solution out.
func (q Query) Redundant() (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	found, err := q.Reasoner.Solve(q.Ctx, reason.CDCL, 1)
	if err != nil || len(found.Found) == 0 {
		return query.Unless(err, &result.Redundant{})
	}
	all := q.Evaluator.Model.Units
	clues := slices.DeleteFunc(slices.Clone(all), func(unit *model.Unit) bool {
		return unit.Kind != model.Clue && unit.Kind != model.Given
	})
	idle, together, err := q.Reasoner.Redundant(q.Ctx, clues)
	if err != nil {
		return nil, err
	}
	answer := &result.Redundant{Satisfiable: true, Ambiguous: found.More}
	if answer.Uses, err = q.Describe.CiteAll(idle); err == nil {
		answer.Together, err = q.Describe.CiteAll(together)
	}
	return query.Unless(err, answer)
}
