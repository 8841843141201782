// Package symmetry finds the members of a model's sets that its constraints treat
// alike, and writes a formula that keeps one solution of each family that
// differs only by renaming them.
//
// A symbol is a table with a column for each argument and for its value, or for
// each part of those that are tuples. A swap exchanges two members in some
// columns. It is a symmetry if it maps the set of constraints onto itself, which
// is checked exactly, by rebuilding the terms that it touches and finding them in
// the store. Hashes of each member's surroundings only decide which swaps are tried.
//
// Members that can be swapped form classes. For each two neighbours in a class,
// the formula asks that a solution be no greater than its image, read as a word
// in one fixed order of the variables. The least solution of each family passes
// every such test, so the formula never makes a model unsatisfiable.
package symmetry

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Breaker gives a formula that holds in some solution of m with extra, if there
// is any. It is True if no symmetry is found. The work is linear in the size of
// the model, so some symmetry may be missed. The only error is the context's.
func Breaker(ctx context.Context, m *model.Model, extra term.Formula) (term.Formula, error) {
	d := newDetector(ctx, m, extra)
	classes := d.findClasses()
	if err := ctx.Err(); err != nil || len(classes) == 0 {
		return term.True, err
	}
	return d.breakAll(classes), ctx.Err()
}

// detector tries swaps on the constraints.
type detector struct {
	ctx   context.Context
	model *model.Model
	terms *term.Store

	*graph
	tables   []*table
	tableOf  map[*model.Symbol]*table
	ties     map[[2]*table]bool // symbols whose values are compared; nil stands for any without a table
	contexts []uint64           // by node

	images images
	work   int // what is left of it
}

func newDetector(ctx context.Context, m *model.Model, extra term.Formula) *detector {
	d := &detector{ctx: ctx, model: m, terms: m.Terms, graph: newGraph(m.Terms, constraintsOf(m, extra))}
	d.work = 1_000_000 + 50*len(d.parents)
	d.buildTables()
	d.noteUsesOfValues()
	d.contexts = d.hashContexts()
	return d
}

func (d *detector) exhausted() bool { return d.work <= 0 || d.ctx.Err() != nil }

// constraintsOf lists the conjuncts of the model. A constant whose value is
// among them is replaced by that value in the others.
func constraintsOf(m *model.Model, extra term.Formula) []term.Formula {
	terms := m.Terms
	constraints := terms.Conjuncts(nil, extra)
	for _, unit := range m.Units {
		constraints = terms.Conjuncts(constraints, unit.Formula)
	}
	var simplified []term.Formula
	rewriter := terms.NewRewriter()
	for _, f := range constraints {
		if fact, ok := m.Fact(f); ok && !f.Negated() && terms.Op(f.ID()) == term.OpEqual && fact.Symbol.Len() == 1 {
			rewriter.ReplaceNumber(terms.Variable(fact.Var), terms.Constant(fact.Code))
			simplified = append(simplified, f)
		}
	}
	if len(simplified) == 0 {
		return constraints
	}
	for _, f := range constraints {
		simplified = terms.Conjuncts(simplified, rewriter.Formula(f))
	}
	return simplified
}

// A class is members of which any two can be swapped in the columns.
type class struct {
	columns []*column
	members []member
}

// findClasses skips a group of columns that have each shown symmetry in a smaller one.
func (d *detector) findClasses() []class {
	var classes []class
	symmetric := map[*column]bool{}
	for _, columns := range d.candidates() {
		if !slices.ContainsFunc(columns, func(c *column) bool { return !symmetric[c] }) {
			continue
		}
		for _, alike := range d.lookalikes(columns) {
			for _, members := range d.partition(columns, alike) {
				classes = append(classes, class{columns, members})
				for _, c := range columns {
					symmetric[c] = true
				}
			}
		}
	}
	return classes
}

// partition splits members into classes, and leaves out those of one. Swaps
// compose, so one trial settles whether a member joins a class.
func (d *detector) partition(columns []*column, members []member) [][]member {
	var classes [][]member
	for _, m := range members {
		i := slices.IndexFunc(classes, func(class []member) bool {
			return !d.exhausted() && d.isSymmetry(d.newSwap(columns, class[0], m))
		})
		switch {
		case i >= 0:
			classes[i] = append(classes[i], m)
		case !d.exhausted():
			classes = append(classes, []member{m})
		}
	}
	return slices.DeleteFunc(classes, func(class []member) bool { return len(class) < 2 })
}
