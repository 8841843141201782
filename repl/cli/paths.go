package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/console"
)

const standardInput = "-"

// open reads the file at path, or standard input for "-". A link is a file that holds it.
func open(path string) (*source.File, error) {
	if path == standardInput {
		return source.Read("stdin", os.Stdin)
	}
	return sharing.Open(path)
}

func openAll(paths []string) ([]*source.File, error) {
	files := make([]*source.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = open(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// modelsUnder replaces each folder among paths by the .thus files under it, in
// alphabetical order. Hidden files and folders are passed over.
func modelsUnder(paths []string) ([]string, error) {
	var models []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			models = append(models, path) // whoever opens it reports what is wrong
			continue
		}
		before := len(models)
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), ".")
			switch {
			case err != nil:
				return console.Errorf("in %s: %v", path, err)
			case hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && !entry.IsDir() && filepath.Ext(name) == ".thus":
				models = append(models, filepath.Join(path, name))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(models) == before {
			return nil, console.Errorf("there is no .thus file under %s", path)
		}
	}
	return models, nil
}
