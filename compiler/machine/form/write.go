package form

import (
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Write is the step that gives the array a new value at args.
func (b *Builder) Write(a *Array, args []Form, v Form) Form {
	place := b.Place(v, a.Values)
	if step := b.writeByCase(a, args, place); step != nil {
		return step
	}
	cells, index := b.address(a, args)
	if index == nil || anyFailed(place) {
		return failed{}
	}
	code := asInteger(place)
	get, from := code.get, code.cell
	copies := from != nil && code.low == 0
	switch at := index.cell; {
	case index.fixed && code.fixed:
		return setting(&cells[index.low], code.low).step()
	case index.fixed && copies:
		return copying(&cells[index.low], from).step()
	case index.fixed:
		c := &cells[index.low]
		return Step(func() bool { c.Set(get()); return true })
	case at != nil && index.low == 0 && copies:
		return Step(func() bool { cells[at.Get()].Set(from.Get()); return true })
	case at != nil && index.low == 0:
		return Step(func() bool { cells[at.Get()].Set(get()); return true })
	}
	at := index.get
	return Step(func() bool { cells[at()].Set(get()); return true })
}

// writeByCase is Write at one stroke, where a single cell decides both which
// cell is written and what it gets, as in `x := x + 1`. Otherwise it gives nil.
func (b *Builder) writeByCase(a *Array, args []Form, place Form) Form {
	s := &tabulation{size: 1}
	readers := s.readers([]Form{b.placeInProduct(args, a.Domain.Factors()), place})
	if readers == nil || len(s.axes) != 1 || s.axes[0].by.cell == nil || s.axes[0].by.low != 0 || s.size > smallSet {
		return nil
	}
	by, strokes := *s.axes[0].by.cell, make([]stroke, s.size)
	for s.axes[0].at = range strokes {
		at, isPlace := readers[0]().(value.Int)
		if code, isCode := readers[1]().(value.Int); isPlace && isCode {
			c := a.Cells[at]
			strokes[s.axes[0].at] = stroke{c.word, ^(c.mask << c.shift), uint64(code) << c.shift}
		}
	}
	b.Work += s.size / entriesPerWork
	return strike(by, strokes)
}

// stroke writes constant bits to a word.
type stroke struct {
	word      *uint64 // nil for a mistake
	keep, set uint64
}

// strike is the step that makes the stroke that a cell picks.
func strike(by Cell, strokes []stroke) Form {
	var words []*uint64
	for _, w := range strokes {
		if w.word != nil && !slices.Contains(words, w.word) {
			words = append(words, w.word)
		}
	}
	if len(words) == 1 {
		// The reads that follow need not wait to learn where this write goes.
		word, from, shift, mask := words[0], by.word, by.shift, by.mask
		return Step(func() bool {
			w := &strokes[*from>>(shift&63)&mask]
			if w.word == nil {
				Bail()
			}
			*word = *word&w.keep | w.set
			return true
		})
	}
	return Step(func() bool {
		w := &strokes[by.Get()]
		if w.word == nil {
			Bail()
		}
		*w.word = *w.word&w.keep | w.set
		return true
	})
}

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
