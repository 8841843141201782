package sat

import "math/big"

// countCache remembers counts in bounded memory. When the young generation is
// full it replaces the old one, so what is lost has not been used for a while.
type countCache struct {
	young, old map[string]*big.Int
	bytes      int
}

func (c *countCache) get(key []byte) *big.Int {
	if n := c.young[string(key)]; n != nil {
		return n
	}
	n := c.old[string(key)]
	if n != nil {
		c.put(string(key), n)
	}
	return n
}

func (c *countCache) put(key string, n *big.Int) {
	if c.young == nil || c.bytes > generationBytes {
		c.young, c.old, c.bytes = map[string]*big.Int{}, c.young, 0
	}
	c.young[key] = n
	c.bytes += len(key) + n.BitLen()/8 + entryBytes
}
