// Package page lays results out for a browser, and holds the code that draws them there.
//
// A result becomes JSON, and the modules in assets/ build the document from that, setting every
// text as text and never as markup. They serve both a page that is written as one file, and the
// workbench, whose own modules are in assets/workbench/.
package page

import (
	"cmp"
	"embed"
	"encoding/json"
	"html"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/thus-lang/thus/repl/internal/result"
)

//go:embed assets
var assets embed.FS

// layout is filled in without html/template, which would make the engine much larger as WebAssembly.
//
//go:embed page.html
var layout string

// Files holds the workbench's page.
func Files() fs.FS {
	files, _ := fs.Sub(assets, "assets") // the name is valid
	return files
}

// moduleSyntax is what has to go when modules are joined into one script. No two of them declare the same name.
const moduleSyntax = `(?m)^import .*;\n|^export `

// Page is an Output that keeps results, to be written later.
type Page struct {
	name    string
	results []result.Result
}

// New starts an empty page for the model in a file of that name.
func New(name string) *Page { return &Page{name: name} }

// Update does nothing: a page has only finished results.
func (*Page) Update(result.Result) error { return nil }

// Show adds a result to the page.
func (p *Page) Show(r result.Result) error {
	p.results = append(p.results, r)
	return nil
}

// Take gives the results so far, and forgets them.
func (p *Page) Take() []*Section {
	sections := sectionsOf(p.results)
	p.results = nil
	return sections
}

func (p *Page) about() (about result.About) {
	for _, r := range p.results {
		if asked, ok := r.(result.Question); ok && asked.About != nil {
			about = *asked.About
			break
		}
	}
	about.Title = cmp.Or(about.Title, p.name)
	return about
}

// WriteTo writes the page with all results so far.
func (p *Page) WriteTo(w io.Writer) (int64, error) {
	about := p.about()
	style, styleErr := joined("assets/*.css")
	script, scriptErr := joined("assets/*.js")
	// Marshal escapes angle brackets, so no text can end the script that it stands in.
	aboutJSON, aboutErr := json.Marshal(about)
	sections, sectionsErr := json.Marshal(sectionsOf(p.results))
	if err := cmp.Or(styleErr, scriptErr, aboutErr, sectionsErr); err != nil {
		return 0, err
	}
	written, err := strings.NewReplacer(
		"{{title}}", html.EscapeString(about.Title), "{{name}}", html.EscapeString(p.name),
		"{{about}}", string(aboutJSON), "{{sections}}", string(sections),
		"{{style}}", style, "{{script}}", regexp.MustCompile(moduleSyntax).ReplaceAllString(script, ""),
	).WriteString(w, layout)
	return int64(written), err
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
