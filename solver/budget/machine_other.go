//go:build !linux

package budget

import "math"

// unmapped is how much more memory the process may map, which only Linux limits.
func unmapped() uint64 { return math.MaxUint64 }
