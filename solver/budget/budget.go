// Package budget keeps the process within a budget of memory.
//
// Nothing that allocates keeps accounts. A timer looks at the heap, and ends the
// context of the work once what is alive passes the budget, so whatever can be
// interrupted can be refused. No result depends on the budget: work either runs
// as it would with any other, or is stopped.
package budget

import (
	"context"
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
)

// Exceeded is the cause of a context that Watch has ended.
type Exceeded struct{ Bytes uint64 }

func (e Exceeded) Error() string {
	return fmt.Sprintf("this needs more memory than the limit of %s; raise it with --max-memory", humanize.Bytes(e.Bytes))
}

// Watch gives a context that also ends if more than that many bytes are alive
// before stop is called. 0 stands for a share of what the machine has.
//
// Stopping does not end the context, since a result may go on using it to draw itself.
func Watch(parent context.Context, bytes uint64) (ctx context.Context, stop func()) {
	w := &watcher{bytes: bytes}
	ctx, w.cancel = context.WithCancelCause(context.WithValue(parent, watcherKey{}, w))
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.timer = time.AfterFunc(interval, func() { w.check(0) })
	return ctx, w.stop
}

// Reserve is for work that cannot be interrupted, and is about to take roughly
// that many bytes. If they would pass the budget it ends ctx, and gives its error.
func Reserve(ctx context.Context, bytes float64) error {
	if bytes < leastReserved {
		return nil
	}
	if w, ok := ctx.Value(watcherKey{}).(*watcher); ok {
		w.check(uint64(min(bytes, math.MaxInt64/2)))
	}
	return ctx.Err()
}

type watcherKey struct{}

type watcher struct {
	cancel context.CancelCauseFunc

	mutex sync.Mutex
	bytes uint64
	alive uint64      // at the last collection that the watcher asked for
	timer *time.Timer // nil once the watch is over
}

func (w *watcher) stop() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
}

// check ends the context if the heap and the bytes to come pass the budget, and
// otherwise sets the time of the next look. It collects the garbage before it
// refuses. Near the budget it lets some pile up first, or the collector would never rest.
func (w *watcher) check(coming uint64) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.timer == nil {
		return
	}
	if w.bytes == 0 {
		w.bytes = defaultBytes()
	}
	if read("/memory/classes/heap/objects:bytes")+coming > max(w.bytes, w.alive+w.bytes/8) {
		runtime.GC()
		if w.alive = read("/gc/heap/live:bytes"); w.alive+coming > w.bytes {
			w.cancel(Exceeded{w.bytes})
			w.timer = nil
			return
		}
	}
	w.timer.Reset(interval)
}

func read(metric string) uint64 {
	samples := []metrics.Sample{{Name: metric}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}
