package report

// pagePicture is a Picture as the page's script reads it. A nil look is a gap.
type pagePicture struct {
	Title string    `json:"title,omitempty"`
	Rows  [][]*look `json:"rows"`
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
	RuledOut []int  `json:"ruledOut,omitempty"` // among the square's candidates
}

func lookOf(square Square) look {
	l := look{Text: square.Text, Note: square.Note, Area: square.Area, Heading: square.Heading, Shaded: square.Shaded, Open: square.Open}
	if !l.Heading && (l.Text == TrueMark || l.Text == FalseMark) {
		l.Text, l.Truth = "", new(l.Text == TrueMark)
	}
	return l
}

func pagePictures(pictures []Picture) []pagePicture {
	return mapped(pictures, func(picture Picture) pagePicture {
		return pagePicture{Title: picture.Title, Rows: mapped(picture.Rows, rowLooks)}
	})
}

func rowLooks(row []*Square) []*look {
	return mapped(row, func(square *Square) *look {
		if square == nil {
			return nil
		}
		return new(lookOf(*square))
	})
}
