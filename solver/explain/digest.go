package explain

import "github.com/thus-lang/thus/solver/sat"

// digest identifies a set of literals: the sum of a 128-bit hash of each.
type digest [2]uint64

func (d *digest) add(lit sat.Lit) {
	for i := range d {
		x := (2*uint64(lit) + uint64(i) + 1) * 0x9e3779b97f4a7c15 // SplitMix64
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		d[i] += x ^ x>>31
	}
}

func digestOf(lits []sat.Lit) (d digest) {
	for _, lit := range lits {
		d.add(lit)
	}
	return d
}
