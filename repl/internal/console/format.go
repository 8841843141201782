package console

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/session"
)

// HoldsData reports whether the name of a file says that it is data, or is run as something other than Thus.
func HoldsData(path string) bool {
	return session.Translates(path) || slices.Contains([]string{".csv", ".tsv", ".json", ".jsonl"}, strings.ToLower(filepath.Ext(path)))
}

// IsModel reports whether the name of a file says that it is a model.
func IsModel(path string) bool { return strings.EqualFold(filepath.Ext(path), ".thus") }

// Format is a kind of file that Thus writes, and replaces unasked.
type Format struct {
	noun, example string
	// isOurs knows from its start a file that Thus wrote.
	isOurs func(start []byte) bool
}

// Check refuses a path that is meant for something else, as when OUT is left out
// of `--html OUT FILE`, and one that plainly cannot be written.
func (f Format) Check(path string) error {
	if IsModel(path) || HoldsData(path) || strings.HasPrefix(path, "-") {
		return Errorf("the %s will not be written to %s; name a file such as %s", f.noun, path, f.example)
	}
	switch old, err := os.Stat(path); {
	case err != nil:
	case old.IsDir():
		return Errorf("cannot write %s: it is a folder", path)
	case old.Mode().IsRegular() && old.Size() > 0 && !f.isOurs(startOf(path)):
		return Errorf("%s exists, and is not a %s that Thus wrote; name another file, or delete it first", path, f.noun)
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

func (f Format) save(path string, content []byte) error {
	if err := f.Check(path); err != nil {
		return err
	}
	return WriteFile(path, content)
}

func startOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, pageHead))
	return start
}
