package data

import (
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// NoteOrigin adds to a failure the cell that one of the misused values came from.
// Values do not know their cells, so it looks for an equal one, first in the columns
// whose names stand in the text that failed. Null says too little to look further.
func NoteOrigin(failure *source.Error, misused []value.Value, tables []*Table) {
	for _, mentioned := range []bool{true, false} {
		for _, t := range tables {
			for _, c := range t.columns {
				for _, v := range misused {
					if mentioned != strings.Contains(failure.Span.Source(), c.name) || !mentioned && v.Kind() == value.KindNull {
						continue
					}
					if at, words := c.origin(v); at != nil {
						failure.Notes = append(failure.Notes, source.Note{Span: at.in(t.File), Message: words})
						return
					}
				}
			}
		}
	}
}

// origin gives the cell to blame for v being a text or null, if it is in this column.
func (c column) origin(v value.Value) (at *cell, words string) {
	text, isText := v.(value.Text)
	if !isText && v.Kind() != value.KindNull {
		return nil, ""
	}
	if at = c.find(func(each string) bool { return each == string(text) }); at == nil {
		return nil, ""
	}
	name := value.Text(c.name).String()
	switch _, word := c.read(decimalPoint.plainly); {
	case !isText:
		return at, `an empty cell is null, or "" if read_csv has the option {"text": ` + name + `}; there is one`
	case word != nil && decimalPoint.plainly(at.text) != nil:
		return word, value.Brief(text) + " is a text, like all of the column " + name + ", because of `" + word.text + "`"
	}
	return at, "the text " + value.Brief(text) + " is a cell of the column " + name
}
