package query

import (
	"sync"
	"time"
)

// ShowWaiting reports the seconds that pass until stop is called, for work that
// cannot say how far it has come. The reports come from another goroutine.
func (q *Env) ShowWaiting(task string) (stop func()) {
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
			q.Progress(task+": seconds", int(time.Since(start).Seconds()), 0)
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
