package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// heapRoom is the bytes that a small heap may grow by between collections. A command may ask for more.
var heapRoom atomic.Uint64

const usualHeapRoom = 16 << 20

// paceCollector gives a small heap some room to grow between collections, which
// short runs otherwise spend much of their time on. A large heap doubles, as
// is usual in Go. The pace is set again after each collection.
func paceCollector() {
	const usual, loosest = 100, 400
	heapRoom.Store(usualHeapRoom)
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(loosest)
	var adjust func(struct{})
	afterCollection := func() { runtime.AddCleanup(new(*int), adjust, struct{}{}) }
	adjust = func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(int(min(max(100*heapRoom.Load()/(live[0].Value.Uint64()+1), usual), loosest)))
		afterCollection()
	}
	afterCollection()
}
