package form

import "math/bits"

// edit rewrites some bits of a word, with constants or with bits of a word.
// An action that only moves pieces about is a few of these, and no calls.
type edit struct {
	to, from  *uint64
	keep, set uint64
	take      uint64 // the bits that come from the other word, once that is turned left by turn
	turn      int
}

// edits is a step that makes them in order.
type edits []edit

func setting(c *Cell, code int64) edits {
	return edits{{to: c.word, from: c.word, keep: ^(c.mask << c.shift), set: uint64(code) << c.shift}}
}

// copying needs what from holds to fit in c.
func copying(c, from *Cell) edits {
	return edits{{to: c.word, from: from.word, keep: ^(c.mask << c.shift), take: (c.mask & from.mask) << c.shift, turn: int(c.shift) - int(from.shift)}}
}

// then adds more to e's own storage, and folds constants into the edit before them.
func (e edits) then(more edits) edits {
	for _, next := range more {
		if last := &e[len(e)-1]; next.take == 0 && next.to == last.to {
			last.keep, last.take, last.set = last.keep&next.keep, last.take&next.keep, last.set&next.keep|next.set
		} else {
			e = append(e, next)
		}
	}
	return e
}

func (e *edit) apply() { *e.to = *e.to&e.keep | e.set | bits.RotateLeft64(*e.from, e.turn)&e.take }

func (e edits) step() *truth {
	switch len(e) {
	case 1:
		only := &e[0]
		return &truth{edits: e, get: func() bool { only.apply(); return true }}
	case 2:
		both := (*[2]edit)(e)
		return &truth{edits: e, get: func() bool { both[0].apply(); both[1].apply(); return true }}
	}
	return &truth{edits: e, get: func() bool {
		for i := range e {
			e[i].apply()
		}
		return true
	}}
}
