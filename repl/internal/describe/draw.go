package describe

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Solutions describes the solutions of a model.
type Solutions struct {
	describer *Describer
	model     *model.Model
	views     []ground.View
	shown     []term.Var
	unknowns  []result.Symbol
	// names has the text of each shown variable as a key; every solution shares those.
	names *value.Map
	// settled has the values of the last names, which are the same in every solution.
	settled []value.Value
}

// Solutions starts to describe solutions: with drawn, also in pictures.
func (d *Describer) Solutions(drawn bool) *Solutions {
	m := d.evaluator.Model
	s := &Solutions{describer: d, model: m, shown: m.Shown(), names: value.NewMap()}
	const bytesPerVariable = 120 // its name, with a place in a map
	if d.evaluator.Reserve(bytesPerVariable*float64(len(s.shown))) != nil {
		s.shown = nil // the query will be refused
		return s
	}
	if drawn {
		s.views = d.Views()
	}
	for _, symbol := range m.Symbols {
		if !symbol.Helper {
			s.unknowns = append(s.unknowns, result.Symbol{Name: symbol.Name, Arity: len(symbol.Params), Tuples: symbol.Tuples})
		}
	}
	for _, v := range s.shown {
		s.names.Put(value.Text(VarText(m, v)), nil)
	}
	for _, settled := range m.Settled {
		symbol := settled.Symbol
		s.unknowns = append(s.unknowns, result.Symbol{Name: symbol.Name, Arity: len(symbol.Params), Tuples: symbol.Tuples})
		for i := range symbol.Len() {
			s.names.Put(value.Text(symbol.Text(symbol.Var(i))), nil)
			s.settled = append(s.settled, value.Bool(settled.Fact(i).Relation == value.Equal))
		}
		if drawn && settled.Whole {
			s.views = append(s.views, ground.View{Rows: [][]*ground.Square{{
				heading(value.Text(symbol.Name)), {Show: value.Text("is the same in every solution, and is not drawn; see `consequences`")},
			}}})
		}
	}
	return s
}

// Solution describes one.
func (s *Solutions) Solution(assignment term.Assignment) result.Solution {
	values := lists.Map(s.shown, func(v term.Var) value.Value { return VarValue(s.model, v, assignment[v]) })
	solution := result.Solution{Values: result.Value{Value: s.names.WithValues(append(values, s.settled...))}, Unknowns: s.unknowns, Cut: Cut(s.model)}
	if solution.Wishes = len(s.model.Wishes); solution.Wishes > 0 {
		values := s.model.Terms.Evaluate(assignment)
		solution.Broken = s.describer.Wishes(func(f term.Formula) bool { return !values.Holds(f) })
	}
	if len(s.views) > 0 {
		solution.Pictures = Draw(s.views, ground.Total(s.model.Terms, assignment))
	}
	return solution
}

// Draw fills in views as far as the valuation knows.
func Draw(views []ground.View, valuation ground.Valuation) []result.Picture {
	pictures := make([]result.Picture, len(views))
	for i, view := range views {
		pictures[i] = result.Picture{Title: view.Title, Rows: make([][]*result.Square, len(view.Rows))}
		if view.Marks != nil {
			pictures[i].Chart = drawChart(view.Marks, valuation)
		}
		for _, square := range view.Figures {
			pictures[i].Figures = append(pictures[i].Figures, DrawSquare(square, valuation))
		}
		for row, squares := range view.Rows {
			pictures[i].Rows[row] = make([]*result.Square, len(squares))
			for column, square := range squares {
				if square != nil {
					pictures[i].Rows[row][column] = DrawSquare(square, valuation)
				}
			}
		}
	}
	return pictures
}

// DrawSquare fills in one square.
func DrawSquare(square *ground.Square, valuation ground.Valuation) *result.Square {
	drawn := &result.Square{Heading: square.Heading, Bare: square.Bare, Figure: square.Figure}
	var isTruth bool // of the value that was last put into text
	text := func(v value.Value) string {
		if v == nil {
			return ""
		}
		v = ground.Under(valuation, v)
		drawn.Open = drawn.Open || v == nil
		_, isTruth = v.(value.Bool)
		return squareText(v)
	}
	drawn.Area = text(square.Area)
	drawn.Unplaced = drawn.Open
	drawn.Note = text(square.Note)
	drawn.Open = false // a note that is not settled is just left out
	drawn.Shaded = text(square.Shade) == result.TrueMark
	drawn.Tinted = text(square.Tint) == result.TrueMark
	drawn.Text = text(square.Show)
	drawn.Truth = isTruth && drawn.Text != ""
	if drawn.Shaded && drawn.Text == result.FalseMark { // the dot stands for a blank, which this is not
		drawn.Text, drawn.Truth = "", false
	}
	if square.Figure != nil {
		settleFigure(drawn, square, valuation)
	}
	return drawn
}

// settleFigure finds how many times a figure is known to be there.
func settleFigure(drawn *result.Square, square *ground.Square, valuation ground.Valuation) {
	under := func(v, usual value.Value) value.Value {
		if v == nil {
			return usual
		}
		return ground.Under(valuation, v)
	}
	when := under(square.When, value.Bool(true))
	times, counted := under(square.Times, value.Int(1)).(value.Int)
	switch {
	case when == value.Bool(false) || counted && times <= 0:
		*drawn = result.Square{Figure: square.Figure}
	case when == nil || !counted && square.When == nil:
		*drawn = result.Square{Figure: square.Figure, Open: true}
	case counted:
		drawn.Times = int(min(times, result.MostTimes))
	default:
		drawn.Times, drawn.Open = 1, true
	}
}

func squareText(v value.Value) string {
	switch v := v.(type) {
	case nil, value.Null:
		return ""
	case value.Bool:
		if v {
			return result.TrueMark
		}
		return result.FalseMark
	}
	return value.Display(v)
}

// MarkDifferences marks the squares that two drawings of the same views do not share, and reports whether there are any.
func MarkDifferences(a, b []result.Picture) (marked bool) {
	for i := range a {
		others := b[i].Squares()
		for n, square := range a[i].Squares() {
			if other := others[n]; *square != *other {
				square.Differs, other.Differs, marked = true, true, true
			}
		}
	}
	return marked
}
