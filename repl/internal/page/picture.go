package page

import (
	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/svg"
)

// picture is a result.Picture as the page's script reads it. A nil look is a gap.
type picture struct {
	Title string        `json:"title,omitempty"`
	Rows  [][]*look     `json:"rows"`
	Chart *result.Chart `json:"chart,omitempty"`
	Layer *layer        `json:"layer,omitempty"`

	RowLabels    []string `json:"rowLabels,omitempty"`
	ColumnLabels []string `json:"columnLabels,omitempty"`
}

// layer has a picture's figures, and says where in its table they go.
type layer struct {
	Rows    result.Span `json:"rows"`
	Columns result.Span `json:"columns"`
	// Overhang is how many squares they reach out of the grid: above, to the right, below and to the left.
	Overhang [4]float64 `json:"overhang"`
	Unit     float64    `json:"unit"`
	Figures  []placed   `json:"figures"`
	// Key says what the named figures stand for, in a drawing of that width and height.
	Key     []svg.Element `json:"key,omitempty"`
	KeySize [2]float64    `json:"keySize"`
}

// placed is a figure, with the place at which it is picked.
type placed struct {
	Row    float64 `json:"row"`
	Column float64 `json:"column"`
	Look   look    `json:"look"`
}

func layerOf(p result.Picture) *layer {
	if len(p.Figures) == 0 {
		return nil
	}
	rows, columns := p.Grid()
	origin := figure.Point{Row: 0.5, Column: 0.5}
	key, end := svg.Key(p.Figures, origin)
	size := end.Plus(-1, origin)
	return &layer{rows, columns, svg.Overhang(p), svg.Unit, lists.Map(p.Figures, func(square *result.Square) placed {
		// Lines that cross may have one middle, so a long one is picked near its start.
		const furthest = 0.7
		points := square.Figure.Points
		step, distance := points[0].Towards(points[min(1, len(points)-1)])
		at := points[0].Plus(min(distance/2, furthest), step)
		return placed{at.Row, at.Column, lookOf(*square)}
	}), key, [2]float64{size.Column * svg.Unit, size.Row * svg.Unit}}
}

// look is how a square appears at one moment.
type look struct {
	Text     string `json:"text,omitempty"`
	Truth    *bool  `json:"truth,omitempty"` // in place of a Text that is only a mark
	Note     string `json:"note,omitempty"`
	Area     string `json:"area,omitempty"`
	Heading  bool   `json:"heading,omitempty"`
	Shaded   bool   `json:"shaded,omitempty"`
	Open     bool   `json:"open,omitempty"`
	Differs  bool   `json:"differs,omitempty"`
	Was      string `json:"was,omitempty"` // in the solution that this one differs from
	Cited    bool   `json:"cited,omitempty"`
	Pencil   string `json:"pencil,omitempty"`   // in a picture that stands still
	RuledOut []int  `json:"ruledOut,omitempty"` // among the square's candidates

	Tinted   bool          `json:"tinted,omitempty"`
	Bare     bool          `json:"bare,omitempty"`
	Unplaced bool          `json:"unplaced,omitempty"`
	Shapes   []svg.Element `json:"shapes,omitempty"` // of a figure
}

func lookOf(square result.Square) look {
	l := look{Text: square.Text, Note: square.Note, Area: square.Area, Heading: square.Heading, Shaded: square.Shaded, Open: square.Open, Pencil: square.Pencil, Differs: square.Differs}
	l.Tinted, l.Bare, l.Unplaced, l.Cited, l.Was = square.Tinted, square.Bare, square.Unplaced, square.Cited, square.Was
	if square.Figure != nil {
		l.Shapes = svg.Figure(&square)
	}
	if !l.Heading && square.Truth {
		l.Text, l.Truth, l.Was = "", new(l.Text == result.TrueMark), "" // it can only have been the opposite
	}
	return l
}

func picturesOf(pictures []result.Picture) []picture {
	return lists.Map(pictures, func(p result.Picture) picture {
		return picture{Title: p.Title, Rows: lists.Map(p.Rows, rowLooks), Chart: p.Chart, Layer: layerOf(p), RowLabels: p.RowLabels, ColumnLabels: p.ColumnLabels}
	})
}

func rowLooks(row []*result.Square) []*look {
	return lists.Map(row, func(square *result.Square) *look {
		if square == nil {
			return nil
		}
		return new(lookOf(*square))
	})
}

type film struct {
	Title  string  `json:"title,omitempty"`
	Frames []frame `json:"frames"`
}

type frame struct {
	Caption  string    `json:"caption"`
	Pictures []picture `json:"pictures"`
}

func filmOf(f render.Film) *film {
	return &film{Title: f.Title, Frames: lists.Map(f.Frames, func(moment render.Frame) frame {
		return frame{Caption: prose.Unglued(moment.Caption), Pictures: picturesOf(moment.Pictures)}
	})}
}
