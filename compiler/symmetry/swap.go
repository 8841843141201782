package symmetry

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// swap is what exchanging two members does. It is its own inverse.
type swap struct {
	vars   map[term.Var]term.Var
	codes  map[*table]map[int64]int64
	leaves []term.ID // the variables and the equations that it changes
}

func (s *swap) variable(v term.Var) term.Var {
	if image, moved := s.vars[v]; moved {
		return image
	}
	return v
}

func (s *swap) code(t *table, code int64) int64 {
	if image, moved := s.codes[t][code]; moved {
		return image
	}
	return code
}

// newSwap exchanges a and b in the columns. It is nil if the symbols do not
// allow that, or if it exchanges values that the constraints can tell apart.
func (d *detector) newSwap(columns []*column, a, b member) *swap {
	s := &swap{vars: map[term.Var]term.Var{}, codes: map[*table]map[int64]int64{}}
	for _, c := range columns {
		for _, row := range slices.Concat(c.rowsWith[a], c.rowsWith[b]) {
			d.work -= 4
			image, ok := c.relation.exchange(row, columns, a, b)
			if !ok || !d.addMove(s, c, row, image) {
				return nil
			}
		}
	}
	d.work -= 1 + len(d.ties)
	for tie := range d.ties {
		if !maps.Equal(s.codes[tie[0]], s.codes[tie[1]]) {
			return nil
		}
	}
	return s
}

// exchange finds the row that has a and b exchanged in the columns.
func (r *relation) exchange(row int32, columns []*column, a, b member) (int32, bool) {
	cells := slices.Clone(r.row(row))
	for _, c := range columns {
		if c.relation == r && (cells[c.index] == a || cells[c.index] == b) {
			cells[c.index] ^= a ^ b
		}
	}
	image, ok := r.rows[key(cells)]
	return image, ok
}

func (d *detector) addMove(s *swap, c *column, row, image int32) bool {
	t := c.relation.table
	if !c.holdsValues() {
		v := t.symbol.Var(int(row))
		s.vars[v], s.leaves = t.symbol.Var(int(image)), append(s.leaves, d.terms.VarID(v))
		return true
	}
	if s.codes[t] == nil {
		s.codes[t] = map[int64]int64{}
	}
	s.codes[t][t.code(row)], s.leaves = t.code(image), append(s.leaves, t.equations[row]...)
	return t.kinds[row] == t.kinds[image]
}

// images is what one swap makes of the nodes that it touches.
type images struct {
	touched []term.ID
	of      []int32 // by node: a term.Formula or a term.Number, if it is touched
	marked  []bool  // by node
}

// isSymmetry reports whether a swap, which may be nil, maps every constraint to a constraint.
func (d *detector) isSymmetry(s *swap) bool {
	if s == nil {
		return false
	}
	for _, id := range d.touch(s.leaves) {
		node := d.terms.Node(id)
		d.work -= 1 + len(node.Formulas) + len(node.Numbers)
		if node.Op.IsNumber() {
			d.images.of[id] = int32(d.numberImage(s, term.Number(id), node))
			continue
		}
		f, image := id.Formula(), d.formulaImage(s, id, node)
		if !d.has(image.ID()) || d.required[f] != d.required[image] || d.required[f.Not()] != d.required[image.Not()] {
			return false
		}
		d.images.of[id] = int32(image)
	}
	return true
}

// touch marks the nodes above the leaves, and lists them, children first.
func (d *detector) touch(leaves []term.ID) []term.ID {
	im := &d.images
	if im.marked == nil {
		im.of, im.marked = make([]int32, len(d.reached)), make([]bool, len(d.reached))
	}
	for _, id := range im.touched {
		im.marked[id] = false
	}
	im.touched = im.touched[:0]
	mark := func(ids []term.ID) {
		d.work -= len(ids)
		for _, id := range ids {
			if d.reached[id] && !im.marked[id] {
				im.marked[id], im.touched = true, append(im.touched, id)
			}
		}
	}
	mark(leaves)
	for i := 0; i < len(im.touched); i++ {
		mark(d.parentsOf(im.touched[i]))
	}
	slices.Sort(im.touched)
	return im.touched
}

func (d *detector) formulaImage(s *swap, id term.ID, node term.Node) term.Formula {
	if node.Op == term.OpAtom {
		return d.terms.Atom(s.variable(node.Var()))
	}
	formulas, numbers := d.argumentImages(node)
	if node.Op == term.OpEqual {
		return d.terms.Is(numbers[0], s.code(d.tableOfNumber(node.Numbers[0]), node.Ints[0]))
	}
	return d.terms.RebuildFormula(id, formulas, numbers)
}

func (d *detector) numberImage(s *swap, n term.Number, node term.Node) term.Number {
	if node.Op == term.OpVariable {
		return d.terms.Variable(s.variable(node.Var()))
	}
	formulas, numbers := d.argumentImages(node)
	return d.terms.RebuildNumber(n, formulas, numbers)
}

func (d *detector) argumentImages(node term.Node) ([]term.Formula, []term.Number) {
	formulas, numbers := slices.Clone(node.Formulas), slices.Clone(node.Numbers)
	for i, f := range formulas {
		if d.images.marked[f.ID()] {
			formulas[i] = term.Formula(d.images.of[f.ID()]) ^ f&1
		}
	}
	for i, n := range numbers {
		if d.images.marked[n] {
			numbers[i] = term.Number(d.images.of[n])
		}
	}
	return formulas, numbers
}
