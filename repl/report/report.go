// Package report shows the answers of an [github.com/thus-lang/thus/repl/interp.Session] to people.
package report

import (
	"io"

	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// TextOptions describes where text is shown.
type TextOptions struct {
	// Colour marks parts of the text with a terminal's escape sequences.
	Colour bool
	// Width is the number of columns; 0 means 100.
	Width int
}

// Output is where a session shows its answers.
type Output = result.Output

// NewText writes answers to w in the words that the thus command prints.
func NewText(w io.Writer, options TextOptions) Output {
	return render.NewText(w, render.TextOptions{Colour: options.Colour, Width: options.Width})
}
