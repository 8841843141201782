package workbench

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/thus-lang/thus/examples"
	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/generate"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/stdlib"
)

// shelves gives the title of each folder of examples, in the gallery's order.
var shelves = []struct{ folder, title string }{
	{".", "Puzzles and logic"},
	{"english", "Puzzles in English"},
	{"planning", "Plans and schedules"},
	{"games", "Games"},
	{"search", "Search problems"},
}

func library() (*Library, error) {
	l := &Library{
		Keywords: syntax.ReservedWords(), Queries: slices.Concat(syntax.QueryWords(), syntax.StatementWords()),
		Makers: generate.Modules(), Levels: result.Levels(),
	}
	for _, shelf := range shelves {
		exhibits, err := examplesIn(shelf.folder)
		if err != nil {
			return nil, err
		}
		l.Shelves = append(l.Shelves, Shelf{Title: shelf.title, Runs: shelf.folder == "planning", Exhibits: exhibits})
	}
	l.Shelves = append(l.Shelves, Shelf{Title: "Standard modules", Exhibits: modules()})
	return l, nil
}

func examplesIn(folder string) (exhibits []Exhibit, err error) {
	entries, err := fs.ReadDir(examples.Files, folder)
	for _, entry := range entries {
		name, kind, _ := strings.Cut(entry.Name(), ".")
		if kind != "thus" && kind != "txt" || strings.HasSuffix(name, "_test") {
			continue
		}
		model := Model{Name: path.Join(folder, entry.Name()), Home: InGallery}
		text, err := examples.Files.ReadFile(model.Name)
		if err != nil {
			return nil, err
		}
		model.Text = string(text)
		about := prose.HeaderOf(model.Text).Paragraphs
		if kind == "txt" {
			about = strings.Split(model.Text, "\n\n")[1:] // after the title
		}
		exhibits = append(exhibits, exhibit(name, about, model))
	}
	return exhibits, err
}

// modules makes a model of the example that each module's own comment gives.
func modules() (exhibits []Exhibit) {
	for _, name := range stdlib.Names() {
		text, _ := stdlib.Source(name)
		if header := prose.HeaderOf(text); header.Example != "" {
			exhibits = append(exhibits, exhibit(name, header.Paragraphs, Model{Name: name + ".thus", Text: header.Example}))
		}
	}
	return exhibits
}

func exhibit(name string, paragraphs []string, model Model) Exhibit {
	shown := Exhibit{Title: prose.Capitalised(strings.ReplaceAll(name, "_", " ")), Model: model}
	if len(paragraphs) > 0 {
		sentence, _, _ := strings.Cut(paragraphs[0], ". ")
		shown.About = prose.Ended(sentence)
	}
	return shown
}

// imported makes a model of a puzzle as people share them. Any other text is taken for a puzzle in English.
func imported(text string) (*Model, error) {
	model := &Model{Name: "puzzle.txt", Text: text + "\n"}
	file, err := model.file()
	if err == nil && sharing.Holds(file) {
		model.Text, err = session.SharedModel(file)
		model.Name = "puzzle.thus"
		if module := regexp.MustCompile(`(?m)^use (\w+)`).FindStringSubmatch(model.Text); module != nil {
			model.Name = module[1] + ".thus"
		}
	}
	if err != nil {
		return nil, err
	}
	return model, nil
}

func (e *Engine) generate(ctx context.Context, request Request) (model *Model, err error) {
	options := e.optionsFor(Model{})
	options.Seed += request.Seed
	err = generate.Puzzles(ctx, generate.Request{Target: request.Text, Level: request.Level, Options: options}, func(puzzle generate.Puzzle) error {
		model = &Model{Name: fmt.Sprintf("%s_%s_%d.thus", puzzle.Difficulty.Level, request.Text, options.Seed), Text: puzzle.Model}
		return nil
	})
	return model, err
}
