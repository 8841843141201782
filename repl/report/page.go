package report

import (
	"bytes"
	"html/template"
	"io"
)

// Page is an Output that keeps results, to be written as one web page that needs no network.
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
	var text, page bytes.Buffer
	printer := NewText(&text, TextOptions{})
	for _, result := range p.results {
		if err := printer.Show(result); err != nil {
			return 0, err
		}
	}
	layout := template.Must(template.New("").Parse(`<!doctype html><meta charset="utf-8"><title>{{.Title}}</title><pre>{{.Text}}</pre>`))
	if err := layout.Execute(&page, struct{ Title, Text string }{p.title, text.String()}); err != nil {
		return 0, err
	}
	return page.WriteTo(w)
}
