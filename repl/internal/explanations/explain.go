package explanations

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
)

// Explain answers `explain`, showing each step as it comes.
func (q Query) Explain() (result.Result, error) {
	options, err := q.options(stepOffers)
	if err != nil {
		return nil, err
	}
	arguer := q.newArguer(asItComes)
	argued, err := arguer.argue(options, nil)
	if err != nil {
		return nil, err
	} else if argued != nil && arguer.hopeless {
		return q.finish(argued), nil
	}
	stop := q.ShowWaiting("looking for what follows")
	in, err := q.inquireOnwards(options)
	if stop(); argued != nil && query.Stopped(err) {
		argued.answer.Unfinished = true
		return q.finish(argued), err
	} else if err != nil {
		return nil, err
	}
	story, known := q.newExplanation(in), in.given
	if story.answer.Unfolded = q.All; argued != nil {
		known = slices.Concat(known, story.beginWith(argued, arguer.windows))
	}
	err = in.engine.Explain(q.Ctx, known, in.options, func(step *explain.Step, progress explain.Progress) error {
		if err := story.add(q, step); err != nil {
			return err
		}
		if err := q.Output.Update(story.answer); err != nil {
			return err
		}
		q.Progress("explaining", progress.Done, progress.Total)
		return nil
	})
	if err != nil && (!query.Stopped(err) || len(story.steps) == 0) {
		return nil, err
	}
	if story.answer.Unfinished = err != nil; err == nil && q.Shown {
		story.drawOutcome()
	}
	return q.finish(story), err
}

// finish makes an explanation the one that `why step` opens.
func (q Query) finish(story *explanation) result.Result {
	if q.Illustrated && !story.answer.Argued {
		story.setting = story.newSetting(q)
		story.answer.Board = story.setting.board(story.answer.Steps)
	}
	if story.answer.Verdict == nil {
		story.answer.Cut = lists.Map(q.Evaluator.Model.Settled, func(s *model.Settled) string { return s.Symbol.Name })
	}
	q.Memory.last = story
	return story.answer
}
