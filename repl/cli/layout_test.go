package cli

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Data flows one way: each folder may import only itself and what is listed for it.
func TestImportsFollowTheLayout(t *testing.T) {
	const module = `"github.com/thus-lang/thus/`
	allowed := map[string][]string{
		"lang":     nil,
		"solver":   nil,
		"stdlib":   nil,
		"compiler": {"lang", "solver"},
		"repl":     {"lang", "solver", "compiler", "stdlib"},
		"examples": {"lang", "solver", "compiler", "stdlib", "repl"},
		"main.go":  {"repl"},
	}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		name := strings.TrimPrefix(filepath.ToSlash(path), root+"/")
		if err != nil || name[0] == '.' || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		folder, _, _ := strings.Cut(name, "/")
		if _, known := allowed[folder]; !known {
			t.Errorf("%s is outside the layout", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			inner, ours := strings.CutPrefix(spec.Path.Value, module)
			if target, _, _ := strings.Cut(strings.TrimSuffix(inner, `"`), "/"); ours && target != folder && !slices.Contains(allowed[folder], target) {
				t.Errorf("%s imports %s", name, spec.Path.Value)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
