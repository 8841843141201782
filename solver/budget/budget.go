// Package budget keeps the process within a budget of memory.
//
// Nothing that allocates keeps accounts. A timer looks at the heap, and ends the
// context of the work once what is alive passes the budget, so whatever can be
// interrupted can be refused. No result depends on the budget: work either runs
// as it would with any other, or is stopped.
package budget

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	// interval is the time between looks at the heap, in which a few megabytes can be allocated.
	interval = 4 * time.Millisecond
	// leastReserved is the size below which a reservation is left to the next look.
	leastReserved = 1 << 20
	// affordable is a heap that any machine has room for, so a small job never asks what this one has.
	affordable = 16 << 20
)

// The runtime's measures of memory.
const (
	usedBytes   = "/memory/classes/heap/objects:bytes" // garbage too
	aliveBytes  = "/gc/heap/live:bytes"
	mappedBytes = "/memory/classes/total:bytes" // which never falls
)

// ErrExceeded is behind the cause of a context that Watch has ended.
var ErrExceeded = errors.New("this needs more memory")

// Watch gives a context that also ends if more than that many bytes are alive
// before stop is called. 0 stands for half of what the machine has.
//
// Stopping does not end the context, since a result may go on using it to draw itself.
func Watch(parent context.Context, bytes uint64) (ctx context.Context, stop func()) {
	w := &watcher{bytes: bytes}
	ctx, w.cancel = context.WithCancelCause(context.WithValue(parent, watcherKey{}, w))
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.timer = time.AfterFunc(interval, func() { w.look(0) })
	return ctx, w.stop
}

// Reserve is for work that cannot be interrupted, and is about to take roughly
// that many bytes. If they would pass the budget it ends ctx, and gives its error.
func Reserve(ctx context.Context, bytes float64) error {
	if bytes < leastReserved {
		return nil
	}
	if w, ok := ctx.Value(watcherKey{}).(*watcher); ok {
		w.look(uint64(min(bytes, math.MaxInt64/2)))
	}
	return ctx.Err()
}

type watcherKey struct{}

// LastResort, if it is set before any work starts, is called when work that was
// told to stop has gone on until the process is about to crash. It should end the process.
var LastResort func(cause error)

type watcher struct {
	cancel context.CancelCauseFunc

	mutex sync.Mutex
	timer *time.Timer // nil once the watch is over
	cause error       // once the context has been ended
	bytes uint64
	alive uint64 // at the last collection that the watcher asked for
	// mapped is from the last look, and leap is the most that it has grown between two.
	mapped, leap uint64
}

func (w *watcher) stop() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.timer.Stop()
	w.timer = nil
}

// look ends the context if the budget is passed, and sets the time of the next look.
func (w *watcher) look(coming uint64) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.timer == nil {
		return
	}
	mapped := read(mappedBytes)
	grown := mapped - min(mapped, cmp.Or(w.mapped, mapped))
	w.mapped, w.leap = mapped, max(w.leap, grown)
	if w.cause == nil {
		if w.cause = w.excess(grown, coming); w.cause != nil {
			w.cancel(w.cause)
		}
	} else if grown > 0 && LastResort != nil && exhausted() {
		LastResort(w.cause)
	}
	w.timer.Reset(interval)
}

// excess says why the heap and the bytes to come are too much, if they are. It collects the garbage
// before it says so. Near the budget it lets some pile up first, or the collector would never rest.
func (w *watcher) excess(grown, coming uint64) error {
	if grown > leastReserved && cramped(w.leap) {
		return fmt.Errorf("%w than `ulimit` allows", ErrExceeded)
	}
	if w.bytes == 0 {
		if read(usedBytes)+coming <= affordable {
			return nil
		}
		w.bytes = machineBytes() / 2 // the rest is for garbage, and for the copy that an array makes to grow
	}
	if read(usedBytes)+coming <= max(w.bytes, w.alive+w.bytes/8) {
		return nil
	}
	runtime.GC()
	if w.alive = read(aliveBytes); w.alive+coming <= w.bytes {
		return nil
	}
	return fmt.Errorf("%w than the limit of %s; --max-memory sets that", ErrExceeded, humanize.Bytes(w.bytes))
}

func read(metric string) uint64 {
	samples := []metrics.Sample{{Name: metric}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}
