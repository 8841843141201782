package symmetry

import (
	"cmp"
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// maxWord is the most variables that one comparison reads. Later ones seldom decide it.
const maxWord = 128

func (d *detector) breakAll(classes []class) term.Formula {
	ranks := d.rankVariables(d.orbits(d.neighbourSwaps(classes)))
	for _, c := range classes {
		d.sortMembers(c, ranks)
	}
	var tests []term.Formula
	for _, s := range d.neighbourSwaps(classes) {
		if d.ctx.Err() == nil {
			tests = append(tests, d.noGreaterThanImage(s, ranks))
		}
	}
	return d.terms.And(tests...)
}

func (d *detector) neighbourSwaps(classes []class) (swaps []*swap) {
	for _, c := range classes {
		for i, m := range c.members[1:] {
			swaps = append(swaps, d.newSwap(c.columns, c.members[i], m))
		}
	}
	return swaps
}

// sortMembers orders a class as the word does, so that comparing neighbours sorts it.
func (d *detector) sortMembers(c class, ranks []int32) {
	leading := c.columns[0]
	if i := slices.IndexFunc(c.columns, (*column).holdsValues); i >= 0 {
		leading = c.columns[i]
	}
	t := leading.relation.table
	place := func(m member) int64 {
		switch rows := leading.rowsWith[m]; {
		case rows == nil:
			return 0
		case leading.holdsValues():
			return t.code(rows[0])
		default:
			return int64(ranks[t.symbol.Var(int(rows[0]))])
		}
	}
	slices.SortStableFunc(c.members, func(a, b member) int { return cmp.Compare(place(a), place(b)) })
}

// noGreaterThanImage compares a solution with its image under a swap. True is
// less than false, so that the first pigeon takes the first hole.
func (d *detector) noGreaterThanImage(s *swap, ranks []int32) term.Formula {
	terms, rest := d.terms, term.True
	for _, v := range slices.Backward(d.word(s, ranks)) {
		if terms.IsAtom(v) {
			x, image := terms.Atom(v), terms.Atom(s.variable(v))
			rest = terms.And(terms.Or(x, image.Not()), terms.Or(x, rest), terms.Or(image.Not(), rest))
		} else {
			noGreater, less := d.compareWithImage(s, v)
			rest = terms.And(noGreater, terms.Or(less, rest))
		}
	}
	return rest
}

// word lists the variables on which a solution may first differ from its image.
func (d *detector) word(s *swap, ranks []int32) []term.Var {
	vars := slices.Collect(maps.Keys(s.vars))
	for t := range s.codes {
		for i := range t.symbol.Len() {
			vars = append(vars, t.symbol.Var(i))
		}
	}
	// Of two variables that trade places, the second agrees if the first does.
	vars = slices.DeleteFunc(vars, func(v term.Var) bool { return !d.has(d.terms.VarID(v)) || ranks[s.variable(v)] < ranks[v] })
	slices.SortFunc(vars, func(a, b term.Var) int { return cmp.Compare(ranks[a], ranks[b]) })
	vars = slices.Compact(vars)
	return vars[:min(len(vars), maxWord)]
}

// compareWithImage compares an integer variable with its value in the image of the solution.
func (d *detector) compareWithImage(s *swap, v term.Var) (noGreater, less term.Formula) {
	terms := d.terms
	x, image := terms.Variable(v), terms.Variable(s.variable(v))
	t := d.tableOfNumber(x)
	if x == image {
		var raised, lowered []term.Formula
		for _, code := range slices.Sorted(maps.Keys(s.codes[t])) {
			if s.code(t, code) > code {
				raised = append(raised, terms.Is(x, code))
			} else {
				lowered = append(lowered, terms.Is(x, code))
			}
		}
		return terms.Or(lowered...).Not(), terms.Or(raised...)
	}
	if s.codes[t] != nil {
		var from, to []int64
		for domain, i := terms.Domain(v), int64(0); i < domain.Len(); i++ {
			from, to = append(from, domain.At(i)), append(to, s.code(t, domain.At(i)))
		}
		image = terms.Table(image, from, to)
	}
	return terms.LessOrEqual(x, image), terms.Less(x, image)
}
