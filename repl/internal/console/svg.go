package console

import (
	"bytes"

	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/svg"
)

// SVG is what `--svg` writes.
var SVG = Format{"picture", "puzzle.svg", func(start []byte) bool { return bytes.HasPrefix(start, []byte(svg.Start)) }}

// SaveSVG writes pictures for print.
func SaveSVG(path string, pictures []result.Picture) error {
	document := svg.Document(pictures)
	if document == nil {
		return Errorf("there is no grid or table to draw in %s; charts, plans and games are drawn by --html", path)
	}
	return SVG.save(path, document)
}
