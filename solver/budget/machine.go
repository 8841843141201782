package budget

import (
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// fallback stands for the memory of a machine that does not tell, such as a browser.
	fallback = 2_000_000_000
	// lastMappable is two of the blocks in which the runtime takes address space.
	lastMappable = 128 << 20
)

// machineBytes is the memory that the process may have.
var machineBytes = sync.OnceValue(func() uint64 {
	bytes, err := memlimit.FromSystem()
	if err != nil {
		bytes = fallback
	}
	if allowed, err := memlimit.FromCgroup(); err == nil {
		bytes = min(bytes, allowed)
	}
	return min(bytes, addressSpace(), math.MaxInt)
})

// addressSpace is what the runtime has mapped for the program's use, and may still map.
var addressSpace = sync.OnceValue(func() uint64 { return min(unmapped(), math.MaxInt64) + read(mappedBytes) })

// cramped reports whether too little address space is left for the array that made the last
// leap to double again. Arrays leave holes as they grow, so that can happen while little is alive.
func cramped(leap uint64) bool { return unmapped() < max(addressSpace()/4, leap*5/2) }

// exhausted reports whether the process is about to crash, or to be killed.
func exhausted() bool { return unmapped() < lastMappable || read(usedBytes) > machineBytes()/10*9 }
