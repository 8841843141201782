package session

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/explanations"
	"github.com/thus-lang/thus/repl/internal/judgments"
	"github.com/thus-lang/thus/repl/internal/models"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// cutShort is the error of a query that was stopped, but has an answer so far.
type cutShort struct{ error }

func (c cutShort) Unwrap() error { return c.error }

// query answers q, shows the result and gives its record. A query that is
// stopped may still have a result: the best that it had found.
func (s *Session) query(ctx context.Context, q *syntax.Query, output result.Output) (value.Value, error) {
	if q.Verb == syntax.Recall {
		return value.Null{}, s.recall(q)
	}
	s.asked = true
	s.queries++
	choice := s.nextChoice()
	env := &query.Env{
		Query: q, Ctx: ctx, Evaluator: s.evaluator, Output: output, Shown: output != result.Discard && !s.options.RecordsOnly,
		Progress: s.options.Progress, Seed: s.seedOf(choice), Random: s.random,
	}
	if env.Illustrated = s.options.Page && env.Shown; env.Illustrated {
		if err := output.Show(s.question(q)); err != nil {
			return nil, err
		}
	}
	record, err := s.recallUnproved(env, choice)
	unproved := record != nil
	if record == nil && err == nil {
		record, err = s.answerAndShow(env, choice)
	}
	if record == nil {
		return nil, err
	}
	s.evaluator.SetGlobal(resolve.It, record)
	if s.options.Interactive {
		s.noteChoice(env, record, unproved || err != nil)
	}
	if err != nil {
		return nil, cutShort{err}
	}
	return record, nil
}

func (s *Session) answerAndShow(env *query.Env, choice *value.Map) (*value.Map, error) {
	answer, err := s.answer(env)
	if err == nil {
		err = s.recallSolutions(env, choice, answer)
	}
	if refusal, ok := errors.AsType[*source.Error](err); ok && refusal.Span.File == nil {
		refusal.Span = env.Span
	}
	if outOfMemory(env.Ctx) {
		return nil, env.Ctx.Err() // an answer that a shortage may have changed is not shown
	}
	if answer == nil {
		return nil, err
	}
	output := env.Output
	if err != nil {
		output = s.options.Output // the statement that was to use it will not run
	}
	if showErr := output.Show(answer); showErr != nil {
		return nil, showErr
	}
	return result.RecordOf(answer), err
}

// answer hands a query to its family, with what that family needs.
func (s *Session) answer(env *query.Env) (result.Result, error) {
	reasons := explanations.Query{
		Env: env, Reasoner: s.reasoner, Describe: s.describe, Explainer: &s.explainer, Memory: &s.explanations,
		MaxGround: s.options.MaxGround, Last: s.models.Solution,
	}
	solutions := models.Query{Env: env, Reasoner: s.reasoner, Describe: s.describe, Conflict: reasons.ShortConflict, Explain: reasons.Justify, Refute: reasons.Refute, Memory: &s.models}
	switch env.Verb {
	case syntax.Solve:
		return solutions.Solve()
	case syntax.CountSolutions:
		return solutions.Count()
	case syntax.Minimize, syntax.Maximize:
		return solutions.Optimise()
	case syntax.WhatIf:
		return solutions.WhatIf()
	case syntax.Ask:
		return solutions.Ask()
	case syntax.Consequences:
		return solutions.Consequences()
	case syntax.Redundant:
		return solutions.Redundant()
	case syntax.ShowChoices:
		return solutions.Choices()
	case syntax.ShowCandidates:
		return reasons.Candidates()
	case syntax.Write:
		return s.write(env)
	case syntax.Explain:
		return reasons.Explain()
	case syntax.Hint:
		return reasons.Hint()
	case syntax.HintWhere, syntax.HintHow:
		return reasons.Nudge()
	case syntax.WhyOptimum:
		return solutions.WhyOptimum()
	case syntax.WhyClash:
		return solutions.WhyClash()
	case syntax.Why:
		if answer, err := solutions.Why(); answer != nil || err != nil {
			return answer, err
		}
		if question, ok := position.QuestionOf(env); ok {
			if s.decision == nil {
				if err := solutions.Mislabelled(); err != nil {
					return nil, err
				}
			}
			return s.whyAction(env, question)
		}
		if judgments.IsSubject(env.Subject) {
			return judgments.Query{Env: env}.Why()
		}
		return reasons.Why()
	case syntax.WhyStep:
		return reasons.WhyStep()
	case syntax.Conflict:
		return reasons.Conflict()
	case syntax.Repair:
		return reasons.Repair()
	}
	return s.aboutMachine(env)
}
