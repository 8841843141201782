package ground

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// errBreak carries a `break` out to its loop.
var errBreak = errors.New("break outside a loop")

// Control runs the statements of a script or of an action. It does `for`,
// `while`, `if` and `break` itself, and hands every other statement to Simple.
type Control struct {
	Evaluator *Evaluator
	Simple    func(context.Context, syntax.Statement) error
	// MaxTurns bounds the turns of one `while`; 0 is no bound.
	MaxTurns int
}

// Run runs one statement.
func (c Control) Run(ctx context.Context, statement syntax.Statement) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	e := c.Evaluator
	e.Begin(ctx, statement.Where())
	switch s := statement.(type) {
	case *syntax.For:
		return e.Each(s.Loop, func() (bool, error) { return c.turn(ctx, s.Body) })
	case *syntax.While:
		return c.while(ctx, s)
	case *syntax.If:
		holds, err := e.Truth(s.Condition)
		switch {
		case err != nil:
			return err
		case holds:
			return c.Block(ctx, s.Then)
		}
		return c.Block(ctx, s.Else)
	case *syntax.Break:
		return errBreak
	}
	return c.Simple(ctx, statement)
}

// Block runs statements in order, then drops the locals that they declared.
func (c Control) Block(ctx context.Context, statements []syntax.Statement) error {
	return c.Evaluator.Block(func() error {
		for _, statement := range statements {
			if err := c.Run(ctx, statement); err != nil {
				return err
			}
		}
		return nil
	})
}

// turn runs the body of a loop once, and reports whether the loop goes on.
func (c Control) turn(ctx context.Context, body []syntax.Statement) (bool, error) {
	err := c.Block(ctx, body)
	if errors.Is(err, errBreak) {
		return false, nil
	}
	return err == nil, err
}

func (c Control) while(ctx context.Context, loop *syntax.While) error {
	e := c.Evaluator
	for turns := 0; ctx.Err() == nil; turns++ {
		e.Begin(ctx, loop.Span)
		more, err := e.Truth(loop.Condition)
		if more && turns == c.MaxTurns && turns > 0 {
			return e.Locate(source.Limitf(loop.Condition.Where(), "this loop does not end: it is still running after %s turns", value.Grouped(int64(turns))))
		}
		if more {
			more, err = c.turn(ctx, loop.Body)
		}
		if !more {
			return err
		}
	}
	return ctx.Err()
}
