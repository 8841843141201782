package sat

import byteorder "encoding/binary"

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (b bitset) has(i int32) bool { return b[i>>6]>>(i&63)&1 != 0 }
func (b bitset) add(i int32)      { b[i>>6] |= 1 << (i & 63) }
func (b bitset) remove(i int32)   { b[i>>6] &^= 1 << (i & 63) }

// appendRuns spells out each word that differs from the one before it, with its
// place counted from offset.
func (b bitset) appendRuns(key []byte, offset int) []byte {
	previous := uint64(0)
	for i, word := range b {
		if word != previous {
			key = byteorder.LittleEndian.AppendUint64(byteorder.AppendUvarint(key, uint64(offset+i)), word)
			previous = word
		}
	}
	return key
}
