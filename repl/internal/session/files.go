package session

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/solver/budget"
	"github.com/thus-lang/thus/stdlib"
)

// files finds the modules and data that a program names.
type files struct {
	system   fs.FS
	standard map[*source.File]bool
	read     map[string]bool // the paths of all that were opened
}

func newFiles(system fs.FS) *files {
	if system == nil {
		system = source.Disk
	}
	return &files{system: system, standard: map[*source.File]bool{}, read: map[string]bool{}}
}

func (f *files) Load(use *syntax.Use) (*source.File, error) {
	if use.Standard == "" {
		return f.Open(use.Path, use.Span)
	}
	text, ok := stdlib.Source(use.Standard)
	if !ok {
		advice := source.Suggest(use.Standard, stdlib.Names())
		if advice == "" {
			advice = "; for a file, write its path in quotes. The standard modules are " + strings.Join(stdlib.Names(), ", ")
		}
		return nil, source.Errorf(use.Target, "there is no standard module `%s`%s", use.Standard, advice)
	}
	file := source.NewFile("<"+use.Standard+">", text)
	f.standard[file] = true
	return file, nil
}

func (f *files) Identify(file *source.File) string {
	if f.standard[file] {
		return "standard " + file.Name
	}
	if f.system != source.Disk {
		return filepath.Clean(file.Name)
	}
	// A name that is no path, such as that of the prompt, identifies itself.
	if real, err := filepath.EvalSymlinks(file.Name); err == nil {
		if absolute, err := filepath.Abs(real); err == nil {
			return absolute
		}
	}
	return file.Name
}

func (f *files) Open(path string, at source.Span) (*source.File, error) {
	path = beside(at, path)
	file, err := source.OpenIn(f.system, path)
	if err == nil {
		f.read[path] = true
	}
	return file, err
}

// beside gives the file that a path names when it is written at some place.
func beside(at source.Span, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(at.File.Name), path)
}

func (f *files) Standard(file *source.File) bool { return f.standard[file] }

// typed reports whether a file's text was typed at a prompt, not read from disk.
func (f *files) typed(file *source.File) bool {
	return strings.HasPrefix(file.Name, "<") && !f.standard[file]
}

// loader serves the resolver.
type loader struct {
	*files
	session *Session
	ctx     context.Context // of the run that is loading
}

// Parse reads a file of any kind that can be run, which its extension or its first puzzle tells.
func (l *loader) Parse(file *source.File) (*syntax.File, error) {
	switch {
	case isDIMACS(file.Name):
		return l.session.parseDIMACS(file)
	case sharing.Holds(file):
		return l.session.parseShared(l.ctx, file)
	case isEnglish(file.Name):
		return l.session.parseEnglish(l.ctx, file)
	}
	const treeBytes = 40 // for each byte of a program, roughly
	if err := budget.Reserve(l.ctx, treeBytes*float64(len(file.Text))); err != nil {
		return nil, err
	}
	return syntax.Parse(file)
}

// Translates reports whether the file at path is run as English, DIMACS or sudokus, not as Thus.
func Translates(path string) bool {
	return isEnglish(path) || isDIMACS(path) || sharing.IsGridFile(path)
}

func isEnglish(path string) bool { return strings.EqualFold(filepath.Ext(path), ".txt") }

func isDIMACS(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".cnf" || extension == ".dimacs"
}
