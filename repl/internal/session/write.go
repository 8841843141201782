package session

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// HoldWrites makes `write` leave its file alone until release is called, as when statements are only run again.
func (s *Session) HoldWrites() (release func()) {
	s.holdsWrites = true
	return func() { s.holdsWrites = false }
}

// write answers `write`. Only a CSV file can be its target, so no model or other input is at risk.
func (s *Session) write(env *query.Env) (result.Result, error) {
	if err := env.Plainly(); err != nil {
		return nil, err
	}
	rows, err := env.Evaluator.Known(env.Subject)
	if err != nil {
		return nil, err
	}
	target, err := env.Evaluator.Known(env.To)
	if err != nil {
		return nil, err
	}
	name, isText := target.(value.Text)
	if !isText || !strings.EqualFold(filepath.Ext(string(name)), ".csv") {
		return nil, env.Errorf(env.To, "`write` needs the path of a file that ends in .csv, not %s", value.Brief(target))
	}
	answer := result.Written{Path: beside(env.Span, string(name)), Held: s.holdsWrites}
	content, count, err := data.ToCSV(rows)
	switch answer.Rows = count; {
	case err != nil:
		return nil, env.Errorf(env.Subject, "%v", err)
	case s.files.hasRead(answer.Path):
		return nil, env.Errorf(env.To, "this run has read %s, so it is not replaced; choose another name", answer.Path)
	case answer.Held:
		return answer, nil
	case s.files.isSpecial(answer.Path):
		return nil, env.Errorf(env.To, "%s is not an ordinary file; choose another name", answer.Path)
	}
	if err := s.options.WriteFile(answer.Path, content); err != nil {
		return nil, env.Errorf(env.To, "%v", err)
	}
	return answer, nil
}

// isSpecial is true of a pipe, a device or a folder. None can be replaced, and a pipe would wait for a reader.
func (f *files) isSpecial(path string) bool {
	info, err := os.Stat(path)
	return f.system == source.Disk && err == nil && !info.Mode().IsRegular()
}

// hasRead reports whether the file at path has been read, under any name.
func (f *files) hasRead(path string) bool {
	target, err := os.Stat(path)
	for name := range f.read {
		if filepath.Clean(name) == filepath.Clean(path) {
			return true
		}
		if f.system == source.Disk && err == nil {
			if other, err := os.Stat(name); err == nil && os.SameFile(target, other) {
				return true
			}
		}
	}
	return false
}
