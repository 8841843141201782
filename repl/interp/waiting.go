package interp

import (
	"sync"
	"time"
)

// showWaiting reports the seconds that pass until stop is called, for work that
// cannot say how far it has come. The reports come from another goroutine.
func (r request) showWaiting(task string) (stop func()) {
	const interval = 100 * time.Millisecond
	var mutex sync.Mutex
	var timer *time.Timer
	start, waiting := time.Now(), true
	mutex.Lock()
	defer mutex.Unlock()
	timer = time.AfterFunc(interval, func() {
		mutex.Lock()
		defer mutex.Unlock()
		if waiting {
			r.options.Progress(task+": seconds", int(time.Since(start).Seconds()), 0)
			timer.Reset(interval)
		}
	})
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		waiting = false
		timer.Stop()
	}
}
