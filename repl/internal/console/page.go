package console

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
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
	if len(models) > 0 && models[0] != "-" {
		title = filepath.Base(models[0])
	}
	return &Paged{Output: output, page: page.New(title)}
}

// Show presents a result, and keeps it.
func (p *Paged) Show(r result.Result) error {
	p.shown = true
	if err := p.page.Show(r); err != nil {
		return err
	}
	return p.Output.Show(r)
}

// Empty reports whether there has been no result.
func (p *Paged) Empty() bool { return !p.shown }

// CheckPagePath refuses a path that names a model or its data, as when OUT is left out
// of `--html OUT FILE`, and one that plainly cannot be written.
func CheckPagePath(path string) error {
	if session.Translates(path) || slices.Contains([]string{".thus", ".csv", ".json", ".jsonl"}, strings.ToLower(filepath.Ext(path))) {
		return Errorf("the web page will not be written to %s; name a file such as page.html", path)
	}
	if old, err := os.Stat(path); err == nil && old.IsDir() {
		return Errorf("cannot write %s: it is a folder", path)
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// Save writes the page with the results so far.
func (p *Paged) Save(path string) error {
	if err := CheckPagePath(path); err != nil {
		return err
	}
	var html bytes.Buffer
	if _, err := p.page.WriteTo(&html); err != nil {
		return err
	}
	return WriteFile(path, html.Bytes())
}
