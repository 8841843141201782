// Package page writes results as one web page that needs no network.
//
// The page holds its results as JSON, and the script in assets/ builds the
// document from that, setting every text as text and never as markup.
package page

import (
	"bytes"
	"embed"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"github.com/thus-lang/thus/repl/internal/result"
)

//go:embed assets
var assets embed.FS

// Page is an Output that keeps results, to be written later.
type Page struct {
	title   string
	results []result.Result
}

// New starts an empty page.
func New(title string) *Page { return &Page{title: title} }

// Update does nothing: a page has only finished results.
func (*Page) Update(result.Result) error { return nil }

// Show adds a result to the page.
func (p *Page) Show(r result.Result) error {
	p.results = append(p.results, r)
	return nil
}

// WriteTo writes the page with all results so far.
func (p *Page) WriteTo(w io.Writer) (int64, error) {
	layout, err := template.ParseFS(assets, "assets/page.html")
	if err != nil {
		return 0, err
	}
	style, err := joined("assets/*.css")
	if err != nil {
		return 0, err
	}
	script, err := joined("assets/*.js")
	if err != nil {
		return 0, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, struct {
		Title    string
		Style    template.CSS
		Script   template.JS
		Sections []*section
	}{p.title, template.CSS(style), template.JS(script), sectionsOf(p.results)})
	if err != nil {
		return 0, err
	}
	return page.WriteTo(w)
}

func joined(pattern string) (string, error) {
	names, err := fs.Glob(assets, pattern)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	for _, name := range names {
		content, err := assets.ReadFile(name)
		if err != nil {
			return "", err
		}
		all.Write(content)
	}
	return all.String(), nil
}
