package budget

import (
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// fallback stands for the memory of a machine that does not tell, such as a browser.
const fallback = 2_000_000_000

// defaultBytes is half of the memory that the process may have. The rest is for
// garbage, and for the copy that an array makes of itself to grow.
var defaultBytes = sync.OnceValue(func() uint64 {
	bytes, err := memlimit.FromSystem()
	if err != nil {
		bytes = fallback
	}
	if allowed, err := memlimit.FromCgroup(); err == nil {
		bytes = min(bytes, allowed)
	}
	return min(bytes, addressSpace(), math.MaxInt) / 2
})

// addressSpace is what the runtime has mapped for the program's use, and may still map.
var addressSpace = sync.OnceValue(func() uint64 { return min(unmapped(), math.MaxInt64) + read(mappedBytes) })

// cramped reports whether too little address space is left for a large array to grow.
// Arrays leave holes as they grow, so that can happen while little is alive.
func cramped() bool { return unmapped() < addressSpace()/3 }
