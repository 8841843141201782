package work

import (
	"context"
	"runtime"
	"time"
)

// WithTimeout is context.WithTimeout for a time limit that the user set. WebAssembly has one thread
// and never interrupts it, so there each look at the context has to give the timers their turn.
func WithTimeout(parent context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(parent, limit)
	if runtime.GOARCH == "wasm" {
		ctx = yielding{ctx}
	}
	return ctx, cancel
}

type yielding struct{ context.Context }

func (y yielding) Err() error {
	runtime.Gosched()
	return y.Context.Err()
}
