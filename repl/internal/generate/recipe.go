package generate

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/stdlib"
)

// recipePrefix and a standard module's name make that of its recipe.
const recipePrefix = "_generate_"

// Modules lists the standard modules that have a recipe.
func Modules() []string {
	return slices.DeleteFunc(stdlib.Names(), func(name string) bool {
		_, found := stdlib.Source(recipePrefix + name)
		return !found
	})
}

// recipe is a program that defines `puzzle`, and mostly `offers`.
type recipe struct {
	file *source.File
	// module is what a puzzle's `use` names.
	module string
	// isModule is true if that is the recipe itself, so that a puzzle must repeat its settings.
	isModule bool
}

func findRecipe(target string, options session.Options) (recipe, error) {
	if modules := Modules(); slices.Contains(modules, target) {
		return recipe{file: source.NewFile("<generate "+target+">", "use "+recipePrefix+target+"\n"), module: target}, nil
	}
	file, err := source.OpenIn(cmp.Or[fs.FS](options.Files, source.Disk), target)
	if err != nil && filepath.Ext(target) == "" {
		err = source.Errorf(source.Span{}, "there is no generator for `%s`%s\n  name a .thus file of your own, or one of %s",
			target, source.Suggest(target, Modules()), strings.Join(Modules(), ", "))
	}
	return recipe{file: file, module: value.Text(filepath.ToSlash(target)).String(), isModule: true}, err
}

// write makes a puzzle, as yet unrated, of what the recipe's `puzzle` gave in a session.
func (r recipe) write(ctx context.Context, s *session.Session, written value.Value) (Puzzle, error) {
	params := value.NewMap()
	if text, isEnglish := written.(value.Text); isEnglish {
		read, err := s.ReadEnglish(ctx, source.NewFile("the generated puzzle", string(text)))
		if err != nil {
			return Puzzle{}, err
		}
		return Puzzle{Model: read.Model, Params: params, English: string(text)}, read.Unread()
	}
	if r.isModule {
		params = s.Settings()
	}
	chosen := written.(*value.Map)
	for i, v := range chosen.Values() {
		params.Put(chosen.At(i), v)
	}
	var settings []string
	for i, v := range params.Values() {
		settings = append(settings, value.Display(params.At(i))+" = "+spread(v))
	}
	return Puzzle{Model: "use " + r.module + bracketed("(", settings, ")", "") + "\n", Params: params}, nil
}

// spread writes a list of rows or other large items with a line for each, if it is long.
func spread(v value.Value) string {
	items, isList := v.(value.List)
	if !isList || len(v.String()) <= lineWidth/2 {
		return v.String()
	}
	return bracketed("[", lists.Map(items, value.Value.String), "]", "  ")
}

// bracketed puts the items of an inner list, and those that are too long together, on lines of their own.
func bracketed(opening string, items []string, closing, indent string) string {
	if line := strings.Join(items, ", "); indent == "" && len(line) <= lineWidth && !strings.Contains(line, "\n") {
		return opening + line + closing
	}
	var lines strings.Builder
	for _, item := range items {
		lines.WriteString(indent + "  " + item + ",\n")
	}
	return opening + "\n" + lines.String() + indent + closing
}

// heading is the comment at the top of a model.
func heading(d result.Difficulty) string {
	text := fmt.Sprintf("# This puzzle has one solution. It is %s, and rates %.1f.\n", d.Level, d.Rating)
	if len(d.Techniques) > 0 {
		names := lists.Map(d.Techniques, func(t result.Tally) string { return strings.Join(strings.Fields(t.Technique), " ") })
		text += "# Techniques: " + strings.Join(names, ", ") + ".\n"
	}
	return text
}
