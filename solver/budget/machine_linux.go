package budget

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// unmapped is how much more memory `ulimit -v` and `ulimit -d` let the process map.
func unmapped() uint64 {
	var space, data syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &space) != nil || syscall.Getrlimit(syscall.RLIMIT_DATA, &data) != nil {
		return math.MaxUint64
	}
	var pages [6]uint64 // all that are mapped come first, and those of data last
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &pages[0], &pages[1], &pages[2], &pages[3], &pages[4], &pages[5]) // without them, nothing counts as mapped
	left := func(limit, pages uint64) uint64 { return limit - min(limit, pages*uint64(os.Getpagesize())) }
	return min(left(space.Cur, pages[0]), left(data.Cur, pages[5]))
}
