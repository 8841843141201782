package interp

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
)

// artist draws a model's solutions, with its own views and a table for every
// symbol that they leave out.
type artist struct {
	model *model.Model
	views []ground.View
	// names maps the text of each shown variable to nothing yet; every solution shares its keys.
	names *value.Map
}

func (r request) newArtist() *artist {
	a := &artist{model: r.evaluator.Model, names: value.NewMap()}
	if r.shown() {
		a.views = r.views()
	}
	eachShown(a.model, func(symbol *model.Symbol, v term.Var) { a.names.Put(value.Text(symbol.Text(v)), nil) })
	return a
}

func (a *artist) solution(assignment term.Assignment) report.Solution {
	values := make([]value.Value, 0, a.names.Len())
	eachShown(a.model, func(symbol *model.Symbol, v term.Var) { values = append(values, symbol.Decode(assignment[v])) })
	solution := report.Solution{Values: a.names.WithValues(values)}
	if len(a.views) > 0 {
		solution.Pictures = draw(a.views, ground.Total(a.model.Terms, assignment))
	}
	return solution
}

// draw fills in views as far as the valuation knows.
func draw(views []ground.View, valuation ground.Valuation) []report.Picture {
	pictures := make([]report.Picture, len(views))
	for i, view := range views {
		pictures[i] = report.Picture{Title: view.Title, Rows: make([][]*report.Square, len(view.Rows))}
		for row, squares := range view.Rows {
			pictures[i].Rows[row] = make([]*report.Square, len(squares))
			for column, square := range squares {
				if square != nil {
					pictures[i].Rows[row][column] = drawSquare(square, valuation)
				}
			}
		}
	}
	return pictures
}

func drawSquare(square *ground.Square, valuation ground.Valuation) *report.Square {
	drawn := &report.Square{Heading: square.Heading}
	text := func(v value.Value) string {
		if v == nil {
			return ""
		}
		v = ground.Under(valuation, v)
		drawn.Open = drawn.Open || v == nil
		return squareText(v)
	}
	drawn.Area, drawn.Note = text(square.Area), text(square.Note)
	drawn.Open = false // a border or a note that is not settled is just left out
	drawn.Text, drawn.Shaded = text(square.Show), text(square.Shade) == report.TrueMark
	return drawn
}

func squareText(v value.Value) string {
	switch v := v.(type) {
	case nil, value.Null:
		return ""
	case value.Bool:
		if v {
			return report.TrueMark
		}
		return report.FalseMark
	}
	return value.Display(v)
}
