package cli

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layer is some packages, and what they may import. A name stands for all the packages under it too.
type layer struct{ packages, imports string }

const (
	values   = "lang/source lang/value lang/data lang/figure "
	terms    = "compiler/internal compiler/term compiler/model compiler/relation "
	backEnds = "compiler/encode compiler/symmetry compiler/totals compiler/timeline compiler/sentence compiler/landscape compiler/neighbourhood "
	plain    = "lists prose result wording "
	shared   = "reason query describe position "
	families = "models textbook explanations plans games judgments setting "
	media    = "render page svg "
	prompt   = "console manual play shell "
)

// layers is the direction in which data flows. A package belongs to the first
// that names it, and those in repl/internal go by their last name.
var layers = []layer{
	{"lang", "lang"},
	{"solver", "solver"},
	{"stdlib", ""},

	// Terms know no solver, and what encodes them knows neither the syntax nor the evaluator.
	{terms, values + terms},
	{backEnds, "solver " + values + terms + backEnds},
	{"compiler/ground", "lang solver/work solver/budget solver/sat compiler/encode " + terms},
	{"compiler", "lang solver compiler"},

	// Results, and what shows them, know no compiler and no solver.
	{plain, values + plain},
	{media, values + plain + media},

	// Queries know nothing of how they are shown, nor of each other.
	{"reason", "solver lists " + values + terms + backEnds},
	{"models", "lang compiler solver textbook " + plain + shared},
	{shared + families, "lang compiler solver " + plain + shared},
	{"session", "lang compiler solver stdlib " + plain + shared + families},

	// Front ends reach the engine through a session.
	{"generate", "lang stdlib session setting " + plain},
	{"play", "games query " + plain + media},
	{"workbench", "lang stdlib examples session games generate workbench " + plain + media},
	{"lsp", "lang stdlib session manual console"},
	{"web", "lang/source console workbench web"},
	{prompt + "repl/cli", "lang stdlib session generate setting lsp web workbench " + plain + media + prompt},
	{"repl/interp repl/report", "session repl/report " + values + plain + media},

	{"examples", "lang compiler solver stdlib repl examples"},
	{"main.go", "repl/cli"},
}

func among(names, name string) bool {
	name = strings.TrimPrefix(name, "repl/internal/") + "/"
	return slices.ContainsFunc(strings.Fields(names), func(prefix string) bool { return strings.HasPrefix(name, prefix+"/") })
}

func TestImportsFollowTheLayout(t *testing.T) {
	const module = "github.com/thus-lang/thus/"
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name[0] == '.' || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		i := slices.IndexFunc(layers, func(l layer) bool { return among(l.packages, name) })
		if i < 0 {
			t.Errorf("%s is in no layer", name)
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if target, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours && !among(layers[i].imports, target) {
				t.Errorf("%s imports %s", name, target)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
