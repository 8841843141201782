package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// View is a picture of the model: rows of squares, or else marks, whose contents may be unknown.
type View struct {
	Title string
	Rows  [][]*Square // a nil Square is a gap
	Marks []Mark
	// Figures are drawn on the rows, in order.
	Figures []*Square
}

// Squares lists the squares in reading order without the gaps, and then the figures.
func (v View) Squares() []*Square {
	return append(slices.DeleteFunc(slices.Concat(v.Rows...), func(s *Square) bool { return s == nil }), v.Figures...)
}

// Square is one place in a View, or a figure on it. Fields that the author left out are nil.
type Square struct {
	Show    value.Value // what stands in it
	Area    value.Value // a border is drawn between squares of different areas
	Note    value.Value // small print in its corner
	Shade   value.Value // whether it is dark
	Heading bool        // whether it labels a row or column, outside the grid
	Tint    value.Value // whether it is light grey
	Bare    bool        // whether the lines around it are left out

	Figure *figure.Figure
	When   value.Value // whether the figure is drawn
	Times  value.Value // how many of its line run side by side
}

// Views lists the views declared so far.
func (e *Evaluator) Views() []View { return e.views }

// AppendView evaluates a view, and adds it to some others rather than to the model.
func (e *Evaluator) AppendView(views []View, s *syntax.View) (_ []View, err error) {
	defer e.catch(e.checkpoint(), &err)
	return e.withView(views, s), nil
}

func (e *Evaluator) view(s *syntax.View) View {
	var view View
	if s.Title != nil {
		view.Title = value.Display(e.known(s.Title))
	}
	rows, widest := e.viewList(e.eval(s.Rows), s), 0
	for i, row := range rows {
		if fields, ok := row.(*value.Map); ok {
			if i == 0 && !figure.In(fields) {
				view.Marks = e.marks(rows, s)
				break
			}
			view.Figures = append(view.Figures, e.figure(fields, s))
			continue
		}
		items := e.viewList(row, s)
		if widest = max(widest, len(items)); widest*(len(view.Rows)+1) > maxSquares {
			panic(e.limitf("this view has more than the limit of %s squares", value.Grouped(maxSquares)))
		}
		var squares []*Square
		for _, item := range items {
			squares = append(squares, e.square(item, s))
		}
		view.Rows = append(view.Rows, squares)
	}
	e.needMemory(drawnSquareBytes * float64(widest*len(view.Rows)))
	return view
}

func (e *Evaluator) viewList(v value.Value, s *syntax.View) value.List {
	list, ok := v.(value.List)
	if !ok {
		panic(e.failf(s.Rows, "a view is a list of rows, each a list of squares; here %s stands for a list", value.Describe(v)))
	}
	return list
}

func (e *Evaluator) square(item value.Value, s *syntax.View) *Square {
	if item.Kind() == value.KindNull {
		return nil
	}
	fields, ok := item.(*value.Map)
	if !ok {
		return &Square{Show: item}
	}
	square := &Square{}
	for i, v := range fields.Values() {
		switch key := value.Display(fields.At(i)); key {
		case "show":
			square.Show = v
		case "heading":
			square.Show, square.Heading = v, true
		case "area":
			square.Area = v
		case "note":
			square.Note = v
		case "shade":
			square.Shade = v
		case "tint":
			square.Tint = v
		case "bare":
			square.Bare = e.demand(v, s.Rows) == value.Bool(true)
		default:
			panic(e.failf(s.Rows, "a square has `show`, `heading`, `area`, `note`, `shade`, `tint` and `bare`, but no `%s`%s",
				key, source.Suggest(key, []string{"show", "heading", "area", "note", "shade", "tint", "bare"})))
		}
	}
	return square
}

// Terms lists the terms that decide how the square looks.
func (s *Square) Terms() []term.ID {
	var ids []term.ID
	for _, v := range []value.Value{s.Show, s.Area, s.Note, s.Shade, s.Tint, s.When, s.Times} {
		if v != nil {
			ids = append(ids, termsOf(v)...)
		}
	}
	return ids
}

// TruthAsText is an unknown truth value as the text "true" or "false", and any other value as it is.
func TruthAsText(v value.Value) value.Value {
	f, ok := v.(formula)
	if !ok {
		return v
	}
	return &union{guards: []term.Formula{f.term, f.term.Not()}, options: []value.Value{value.Text("true"), value.Text("false")}}
}
