package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The room in bytes that a heap may grow by between collections. The language
// server makes a new tree for each edit, and should not collect twice during one.
const runRoom, editorRoom = 16 << 20, 96 << 20

// paceCollector gives a small heap some room to grow between collections, which
// short runs otherwise spend much of their time on. A large heap doubles, as
// is usual in Go. The pace is set again after each collection.
func paceCollector(room uint64) {
	const usual, loosest = 100, 400
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(loosest)
	var adjust func(struct{})
	afterCollection := func() { runtime.AddCleanup(new(*int), adjust, struct{}{}) }
	adjust = func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(int(min(max(100*room/(live[0].Value.Uint64()+1), usual), loosest)))
		afterCollection()
	}
	afterCollection()
}
