package ground

import (
	"slices"

	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) figure(fields *value.Map, s *syntax.View) *Square {
	square := &Square{}
	slots := map[string]*value.Value{"when": &square.When, "times": &square.Times, "show": &square.Show, "across": &square.Show, "down": &square.Note}
	for i, v := range fields.Values() {
		if key := value.Display(fields.At(i)); slots[key] != nil {
			*slots[key] = v
		} else if holdsUnknown(v) {
			panic(e.failf(s.Rows, "a figure's `%s` must be known; draw one for each case, with `when`", key))
		}
	}
	var err error
	if square.Figure, err = figure.Read(fields); err != nil {
		panic(e.failf(s.Rows, "%v", err))
	}
	if square.When != nil && !isTruth(square.When) {
		panic(e.failf(s.Rows, "`when` is true or false, not %s", value.Describe(square.When)))
	}
	if _, whole := square.Times.(value.Int); square.Times != nil && !whole && (!isUnknown(square.Times) || isTruth(square.Times)) {
		panic(e.failf(s.Rows, "`times` is a whole number, not %s", value.Describe(square.Times)))
	}
	return square
}

// withView adds a view to a list, which it leaves unchanged. One that has only figures is drawn on the one before it.
func (e *Evaluator) withView(views []View, s *syntax.View) []View {
	view := e.view(s)
	if added := view.Figures; len(added) > 0 && view.Rows == nil {
		if len(views) == 0 || views[len(views)-1].Rows == nil {
			panic(e.failf(s.Rows, "these figures have no squares to be drawn on; put rows before them, here or in the view before"))
		}
		view, views = views[len(views)-1], views[:len(views)-1]
		view.Figures = slices.Concat(view.Figures, added)
		views = slices.Clip(views)
	}
	columns := 0
	for _, row := range view.Rows {
		columns = max(columns, len(row))
	}
	for _, square := range view.Figures {
		for _, p := range square.Figure.Points {
			if min(p.Row, p.Column) < -figure.Reach || p.Row > float64(len(view.Rows)+figure.Reach) || p.Column > float64(columns+figure.Reach) {
				panic(e.failf(s.Rows, "a %s at (%v, %v) is more than %d squares outside its grid", square.Figure.Shape, p.Row, p.Column, figure.Reach))
			}
		}
	}
	return append(views, view)
}
