package budget

import (
	"fmt"
	"os"
	"syscall"
)

// addressSpace is the room that `ulimit -v` and `ulimit -d` leave for the heap.
func addressSpace() uint64 {
	var reserved uint64 // by the program and the runtime, which is a gigabyte or so
	statm, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(statm), &reserved); err == nil {
		reserved *= uint64(os.Getpagesize())
		reserved -= min(reserved, read("/memory/classes/total:bytes"))
	}
	space := limitOn(syscall.RLIMIT_AS)
	return min(space-min(reserved, space-space/8), limitOn(syscall.RLIMIT_DATA))
}

func limitOn(resource int) uint64 {
	limit := syscall.Rlimit{Cur: ^uint64(0)}
	_ = syscall.Getrlimit(resource, &limit) // a limit that cannot be read counts as none
	return limit.Cur
}
