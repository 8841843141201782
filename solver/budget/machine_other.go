//go:build !linux

package budget

import "math"

// addressSpace is not limited, or the limit is not enforced.
func addressSpace() uint64 { return math.MaxUint64 }
