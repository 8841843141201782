package console

import (
	"bytes"
	"path/filepath"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Paged is an Output that also keeps its results for a web page.
type Paged struct {
	result.Output
	page  *page.Page
	shown bool
}

// NewPaged adds a page to output, named after the first of the models.
func NewPaged(output result.Output, models []string) *Paged {
	title := "Thus"
	if len(models) > 0 && models[0] != "-" && !sharing.IsPuzzle(models[0]) {
		title = filepath.Base(models[0])
	}
	return &Paged{Output: output, page: page.New(title)}
}

// Show presents a result, and keeps it.
func (p *Paged) Show(r result.Result) error {
	if _, forPageOnly := r.(result.Question); forPageOnly {
		return p.page.Show(r)
	}
	p.shown = true
	if err := p.page.Show(r); err != nil {
		return err
	}
	return p.Output.Show(r)
}

// Empty reports whether there has been no result.
func (p *Paged) Empty() bool { return !p.shown }

// HTML is what `--html` writes.
var HTML = Format{"web page", "page.html", isPage}

// Save writes the page with the results so far.
func (p *Paged) Save(path string) error {
	var html bytes.Buffer
	if _, err := p.page.WriteTo(&html); err != nil {
		return err
	}
	return HTML.save(path, html.Bytes())
}

// isPage knows a page by its generator's name or, from the first release, by its heading.
func isPage(start []byte) bool {
	return bytes.HasPrefix(start, []byte("<!doctype html>")) &&
		(bytes.Contains(start, []byte(`<meta name="generator" content="Thus">`)) || bytes.Contains(start, []byte("</h1><span>Thus</span></header>")))
}
