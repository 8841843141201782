package form

import (
	"math"
	"math/bits"

	"github.com/thus-lang/thus/lang/value"
)

// Cell is a bit field of a word.
type Cell struct {
	word  *uint64
	shift uint8
	mask  uint64 // not shifted
}

// Width is the number of bits that tell n values apart.
func Width(n int) int { return bits.Len(uint(n - 1)) }

// NewCell is the bits of word from shift up.
func NewCell(word *uint64, shift, width int) Cell {
	return Cell{word: word, shift: uint8(shift), mask: 1<<width - 1}
}

// newRegister is a cell with a word of its own.
func newRegister() *Cell { return &Cell{word: new(uint64), mask: math.MaxUint64} }

// Get gives what the cell holds.
func (c *Cell) Get() int64 { return int64(*c.word >> (c.shift & 63) & c.mask) }

// Set stores a code that fits.
func (c *Cell) Set(code int64) {
	shift := c.shift & 63
	*c.word = *c.word&^(c.mask<<shift) | uint64(code)<<shift
}

// inCell is low plus what c holds. The sum wraps, so that a register can hold any integer.
func inCell(c *Cell, low, high int64) *integer {
	return &integer{low: low, high: high, cell: c, get: func() int64 { return c.Get() + low }}
}

// Array is a function from the items of Domain to those of Values. It keeps a
// place in Values in each cell.
type Array struct {
	Domain *value.Set // a product
	Values *value.Set
	Cells  []Cell
}

// content is the value in one of the cells. There is one form for each, so that
// all that is read from a cell is seen to vary together.
func (b *Builder) content(c *Cell, values *value.Set) Form {
	if b.contents[c] == nil {
		b.contents[c] = b.Item(values, inCell(c, 0, int64(values.Len()-1)))
	}
	return b.contents[c]
}

// address gives the cells that args may mean, and the index among them; it is nil if they fail.
func (b *Builder) address(a *Array, args []Form) ([]Cell, *integer) {
	place := b.placeInProduct(args, a.Domain.Factors())
	if c, ok := place.(*cases); ok && !c.partial && c.by.cell != nil {
		cells := make([]Cell, len(c.values))
		for i, at := range c.integers() {
			cells[i] = a.Cells[at]
		}
		return cells, c.by
	}
	if anyFailed(place) {
		return nil, nil
	}
	return a.Cells, asInteger(place)
}

// Read is the value of the array at args.
func (b *Builder) Read(a *Array, args []Form) Form {
	cells, index := b.address(a, args)
	code := &integer{high: int64(a.Values.Len() - 1)}
	switch {
	case index == nil:
		return failed{}
	case index.fixed:
		return b.content(&cells[index.low], a.Values)
	case index.cell != nil && index.low == 0:
		at := index.cell
		code.get = func() int64 { return cells[at.Get()].Get() }
	default:
		at := index.get
		code.get = func() int64 { return cells[at()].Get() }
	}
	return b.Item(a.Values, code)
}

// Pack moves pinned forms into the bits of one word. It gives the code that
// computes the word, and the forms that read it back; or false if they do not fit.
func Pack(word *uint64, forms []Form) (pack func() uint64, unpacked []Form, ok bool) {
	p := packer{word: word, fits: true}
	unpacked = mapForms(forms, p.add)
	return func() (code uint64) {
		for _, field := range p.fields {
			code |= uint64(field.from.Get()) << field.shift
		}
		return code
	}, unpacked, p.fits && p.used <= 64 && SortOfAll(forms)&Unsettled == 0
}

type packer struct {
	word   *uint64
	used   int
	fits   bool
	fields []packedField
}

type packedField struct {
	from  *Cell
	shift int
}

func (p *packer) add(f Form) Form {
	switch f := f.(type) {
	case constant:
		return f
	case *cases:
		return &cases{p.add(f.by).(*integer), f.table}
	case *tuple:
		return &tuple{f.kind, mapForms(f.parts, p.add)}
	case *integer:
		to := NewCell(p.word, p.used, bits.Len64(uint64(f.high-f.low)))
		p.fields = append(p.fields, packedField{f.cell, p.used})
		p.used += bits.Len64(to.mask)
		return inCell(&to, f.low, f.high)
	}
	p.fits = false
	return f
}

func mapForms[T any](forms []Form, convert func(Form) T) []T {
	converted := make([]T, len(forms))
	for i, f := range forms {
		converted[i] = convert(f)
	}
	return converted
}
