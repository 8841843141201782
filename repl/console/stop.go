package console

import (
	"context"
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
