package console

import (
	"context"
	"os"
	"os/signal"
	"time"
)

// Stoppable runs work under Guard, with a context that ends at Ctrl-C, or
// after limit unless that is 0.
func Stoppable(limit time.Duration, work func(context.Context) error) error {
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt)
	defer release()
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	return Guard(func() error { return work(ctx) })
}
