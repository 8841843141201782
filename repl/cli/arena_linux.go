package cli

import (
	"math"
	"os"
	"syscall"
)

// spareAddressSpace starts the command again if `ulimit -v` is in force. Where the C
// library is linked in, it sets aside 64 MB of address space for each thread, which the
// Go heap then lacks. Only a variable that is there from the start turns that off.
func spareAddressSpace() {
	const variable = "MALLOC_ARENA_MAX"
	_, set := os.LookupEnv(variable)
	var limit syscall.Rlimit
	if set || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur == math.MaxUint64 {
		return
	}
	if program, err := os.Executable(); err == nil {
		_ = syscall.Exec(program, os.Args, append(os.Environ(), variable+"=1")) // if that fails, there is only less room
	}
}
