package session

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/explanations"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/budget"
)

// withinBudget runs work with a context that ends when memory runs short. It then
// lets go of what the solvers hold, which they can work out again.
func (s *Session) withinBudget(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := budget.Watch(ctx, s.options.MaxMemory)
	defer stop()
	err := work(ctx)
	if !outOfMemory(ctx) {
		return err
	}
	s.resetSolvers()
	s.evaluator.Begin(context.WithoutCancel(ctx), source.Span{})
	if errors.Is(err, context.Canceled) {
		return refusal(ctx, source.Span{})
	}
	return err
}

// OnExhaustion has exit called, in any session, when memory runs out in a pass that cannot
// be interrupted. It is for a command, which would rather end with the refusal than crash.
func OnExhaustion(exit func(refusal error)) {
	budget.LastResort = func(cause error) { exit(source.Limitf(source.Span{}, "%v", cause)) }
}

func outOfMemory(ctx context.Context) bool {
	return errors.Is(context.Cause(ctx), budget.ErrExceeded)
}

func refusal(ctx context.Context, at source.Span) error {
	return source.Limitf(at, "%v", context.Cause(ctx))
}

func (s *Session) resetSolvers() {
	s.reasoner = reason.New(s.evaluator.Model, s.options.MaxGround)
	s.watcher = reason.New(s.evaluator.Model, s.options.MaxGround)
	s.explainer = explanations.Explainer{}
}

// reclaim frees the terms that were made since a snapshot, which has just been restored.
func (s *Session) reclaim(before Snapshot, queried bool) {
	s.evaluator.Reclaim(before.state)
	if queried { // the last explanation may have been opened further, and come to hold some
		s.explanations = explanations.Memory{}
	}
}
