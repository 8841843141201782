package describe

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// maxSquares is the size of the largest symbol that gets a table.
const maxSquares = 20_000

// Views gives the model's own views, then tables for the symbols that those leave out.
func (d *Describer) Views() []ground.View {
	m := d.evaluator.Model
	views := slices.Clone(d.evaluator.Views())
	drawn := map[*model.Symbol]bool{}
	var ids []term.ID
	for _, view := range views {
		for _, square := range view.Squares() {
			ids = append(ids, square.Terms()...)
		}
	}
	for _, v := range m.Terms.VarsOf(ids...) {
		drawn[m.SymbolOf(v)] = true
	}
	rest := slices.DeleteFunc(slices.Clone(m.Symbols), func(symbol *model.Symbol) bool {
		return symbol.Helper || drawn[symbol] || symbol.Len() == 0
	})
	for len(rest) > 0 {
		first := rest[0]
		sharing := func(symbol *model.Symbol) bool { return symbol == first || shareTable(first, symbol) }
		var group []*model.Symbol
		for _, symbol := range rest {
			if sharing(symbol) {
				group = append(group, symbol)
			}
		}
		views, rest = append(views, tables(m.Terms, group)...), slices.DeleteFunc(rest, sharing)
	}
	return views
}

// axes gives the sets that a symbol's tuples are the product of.
func axes(symbol *model.Symbol) []*value.Set {
	if factors := symbol.Tuples.Factors(); factors != nil {
		return factors
	}
	return []*value.Set{symbol.Tuples}
}

// shareTable reports whether two symbols are constants, or columns over one set.
func shareTable(a, b *model.Symbol) bool {
	left, right := axes(a), axes(b)
	return len(left) == len(right) && (len(left) == 0 || len(left) == 1 && left[0] == right[0])
}

func tables(terms *term.Store, symbols []*model.Symbol) []ground.View {
	first := symbols[0]
	show := func(symbol *model.Symbol, i int) *ground.Square {
		return &ground.Square{Show: ground.Unknown(terms, symbol, symbol.Var(i))}
	}
	sets := axes(first)
	var view ground.View
	switch {
	case first.Len() > maxSquares:
		for _, symbol := range symbols {
			view.Rows = append(view.Rows, []*ground.Square{
				heading(value.Text(symbol.Name)),
				{Show: value.Text("has " + value.Plural(symbol.Len(), "value") + ", too many to draw; see `solution(...)` or --json")},
			})
		}
	case len(sets) == 0:
		for _, symbol := range symbols {
			view.Rows = append(view.Rows, []*ground.Square{heading(value.Text(symbol.Name)), inWords(show(symbol, 0))})
		}
	case len(sets) == 1:
		view.Rows = [][]*ground.Square{{heading(value.Text(sets[0].Name))}}
		for i := range first.Len() {
			view.Rows = append(view.Rows, []*ground.Square{heading(sets[0].At(i))})
		}
		for _, symbol := range symbols {
			view.Rows[0] = append(view.Rows[0], heading(value.Text(symbol.Name)))
			for i := range symbol.Len() {
				view.Rows[i+1] = append(view.Rows[i+1], inWords(show(symbol, i)))
			}
		}
	default:
		return grids(first, sets, show)
	}
	return []ground.View{view}
}

// grids draws the last two arguments of a symbol as rows and columns, with one
// grid for each choice of the others.
func grids(symbol *model.Symbol, sets []*value.Set, show func(*model.Symbol, int) *ground.Square) []ground.View {
	rows, columns := sets[len(sets)-2], sets[len(sets)-1]
	top := []*ground.Square{nil}
	for column := range columns.Len() {
		top = append(top, heading(columns.At(column)))
	}
	var views []ground.View
	for start := 0; start < symbol.Len(); start += rows.Len() * columns.Len() {
		view := ground.View{Title: symbol.Name, Rows: [][]*ground.Square{top}}
		if leading := symbol.Tuples.At(start).(value.Tuple)[:len(sets)-2]; len(leading) > 0 {
			text := symbol.Applied(leading)
			view.Title = text[:len(text)-1] + ", …)"
		}
		for row := range rows.Len() {
			squares := []*ground.Square{heading(rows.At(row))}
			for column := range columns.Len() {
				squares = append(squares, show(symbol, start+row*columns.Len()+column))
			}
			view.Rows = append(view.Rows, squares)
		}
		views = append(views, view)
	}
	return views
}

func heading(v value.Value) *ground.Square { return &ground.Square{Show: v, Heading: true} }

// inWords makes a square say "true" or "false", where there is room for more than a mark.
func inWords(square *ground.Square) *ground.Square {
	square.Show = ground.TruthAsText(square.Show)
	return square
}
