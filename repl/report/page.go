package report

import (
	"bytes"
	"embed"
	"html/template"
	"io"
	"io/fs"
	"strings"
)

//go:embed page
var pageFiles embed.FS

// Page is an Output that keeps results, to be written as one web page that needs no network.
//
// The page holds its results as JSON, and the script in page/ builds the
// document from that, setting every text as text and never as markup.
type Page struct {
	title   string
	results []Result
}

// NewPage starts an empty page.
func NewPage(title string) *Page { return &Page{title: title} }

// Update does nothing: a page has only finished results.
func (*Page) Update(Result) error { return nil }

// Show adds a result to the page.
func (p *Page) Show(result Result) error {
	p.results = append(p.results, result)
	return nil
}

// WriteTo writes the page with all results so far.
func (p *Page) WriteTo(w io.Writer) (int64, error) {
	layout, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return 0, err
	}
	style, err := joinedPageFiles("page/*.css")
	if err != nil {
		return 0, err
	}
	script, err := joinedPageFiles("page/*.js")
	if err != nil {
		return 0, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, struct {
		Title    string
		Style    template.CSS
		Script   template.JS
		Sections []*section
	}{p.title, template.CSS(style), template.JS(script), typeset(p.results)})
	if err != nil {
		return 0, err
	}
	return page.WriteTo(w)
}

func joinedPageFiles(pattern string) (string, error) {
	names, err := fs.Glob(pageFiles, pattern)
	if err != nil {
		return "", err
	}
	var joined strings.Builder
	for _, name := range names {
		content, err := pageFiles.ReadFile(name)
		if err != nil {
			return "", err
		}
		joined.Write(content)
	}
	return joined.String(), nil
}
