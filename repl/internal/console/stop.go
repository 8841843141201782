package console

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"time"
)

// Interruptible is a context that ends at Ctrl-C. Until release is called, Ctrl-C does not end the process.
func Interruptible() (ctx context.Context, release func()) {
	return signal.NotifyContext(context.Background(), os.Interrupt)
}

// Within runs work under Guard, with a context that also ends after limit, unless that is 0.
func Within(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	return Guard(func() error { return work(ctx) })
}

// CutOffAfterStop runs work, and cuts off a flood of output that goes on after ctx has ended.
func (c *Console) CutOffAfterStop(ctx context.Context, work func() error) error {
	t := c.cutoff
	t.ctx, t.room = ctx, outputAfterStop
	defer func() { t.ctx = nil }()
	err := work()
	if t.room >= 0 {
		return err
	}
	_, _ = io.WriteString(t.stream, "...\n")
	return cmp.Or(err, ctx.Err())
}

// cutoff drops what it cannot pass on, since a failed write would spoil its writer's buffer for good.
type cutoff struct {
	stream io.Writer
	ctx    context.Context
	room   int // in bytes, once ctx has ended
}

func (t *cutoff) Write(text []byte) (int, error) {
	if t.ctx != nil && t.ctx.Err() != nil {
		if t.room -= len(text); t.room < 0 {
			return len(text), nil
		}
	}
	return t.stream.Write(text)
}
