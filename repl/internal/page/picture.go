package page

import (
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// picture is a result.Picture as the page's script reads it. A nil look is a gap.
type picture struct {
	Title string        `json:"title,omitempty"`
	Rows  [][]*look     `json:"rows"`
	Chart *result.Chart `json:"chart,omitempty"`

	RowLabels    []string `json:"rowLabels,omitempty"`
	ColumnLabels []string `json:"columnLabels,omitempty"`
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
	Pencil   string `json:"pencil,omitempty"`   // in a picture that stands still
	RuledOut []int  `json:"ruledOut,omitempty"` // among the square's candidates
}

func lookOf(square result.Square) look {
	l := look{Text: square.Text, Note: square.Note, Area: square.Area, Heading: square.Heading, Shaded: square.Shaded, Open: square.Open, Pencil: square.Pencil, Differs: square.Differs}
	if !l.Heading && square.Truth {
		l.Text, l.Truth = "", new(l.Text == result.TrueMark)
	}
	return l
}

func picturesOf(pictures []result.Picture) []picture {
	return lists.Map(pictures, func(p result.Picture) picture {
		return picture{Title: p.Title, Rows: lists.Map(p.Rows, rowLooks), Chart: p.Chart, RowLabels: p.RowLabels, ColumnLabels: p.ColumnLabels}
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
