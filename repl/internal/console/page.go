package console

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/sharing"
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

// HoldsData reports whether the name of a file says that it is data, or is run as something other than Thus.
func HoldsData(path string) bool {
	return session.Translates(path) || slices.Contains([]string{".csv", ".tsv", ".json", ".jsonl"}, strings.ToLower(filepath.Ext(path)))
}

// IsModel reports whether the name of a file says that it is a model.
func IsModel(path string) bool { return strings.EqualFold(filepath.Ext(path), ".thus") }

// CheckPagePath refuses a path that is meant for something else, as when OUT is left out
// of `--html OUT FILE`, and one that plainly cannot be written.
func CheckPagePath(path string) error {
	if IsModel(path) || HoldsData(path) || strings.HasPrefix(path, "-") {
		return Errorf("the web page will not be written to %s; name a file such as page.html", path)
	}
	switch old, err := os.Stat(path); {
	case err != nil:
	case old.IsDir():
		return Errorf("cannot write %s: it is a folder", path)
	case old.Mode().IsRegular() && old.Size() > 0 && !isPage(path):
		return Errorf("%s exists, and is not a page that Thus wrote; name another file, or delete it first", path)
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

// isPage knows a page by its generator's name or, from the first release, by its heading.
func isPage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, pageHead))
	return bytes.HasPrefix(start, []byte("<!doctype html>")) &&
		(bytes.Contains(start, []byte(`<meta name="generator" content="Thus">`)) || bytes.Contains(start, []byte("</h1><span>Thus</span></header>")))
}
