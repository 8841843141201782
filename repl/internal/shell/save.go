package shell

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
)

func (sh *shell) saveNew(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil && !console.HoldsData(path) {
		return console.Errorf("%s exists already; `:save! %[1]s` replaces it", path)
	}
	return sh.save(ctx, path)
}

func (sh *shell) save(_ context.Context, path string) error {
	if console.HoldsData(path) {
		return console.Errorf("a script in %s would not be read as Thus; name a file such as model.thus", path)
	}
	original, err := sh.loadedFrom(path)
	if err != nil {
		return err
	}
	text := sh.script(filepath.Dir(path), original)
	if err := console.WriteFile(path, []byte(text)); err != nil {
		return err
	}
	if original != nil { // it now holds all that has run, which :reload must not run a second time
		sh.savedText, sh.saved = text, len(sh.journal)
		sh.wanted = []load{{paths: []string{original.Name}}}
	}
	sh.notef("Saved %s.", path)
	return nil
}

// loadedFrom gives the loaded file that a script at path would replace, or nil. It
// refuses a path that the session has read, if the script would lose some of its text.
func (sh *shell) loadedFrom(path string) (original *source.File, err error) {
	target, err := os.Stat(path)
	if err != nil {
		return nil, nil //nolint:nilerr // there is nothing to lose
	}
	isTarget := func(other string) bool {
		info, err := os.Stat(other)
		return err == nil && os.SameFile(target, info)
	}
	isModule := false
	for _, e := range sh.journal {
		if i := slices.IndexFunc(e.files, func(file *source.File) bool { return isTarget(file.Name) }); i >= 0 {
			original = e.files[i]
		}
		for _, s := range e.steps {
			walk(s.Statement, func(node syntax.Node) {
				use, ok := node.(*syntax.Use)
				isModule = isModule || ok && use.Path != "" && use.Module != nil && isTarget(use.Module.Source.Name)
			})
		}
	}
	switch {
	case isModule:
		return nil, console.Errorf("the script would use %s, so it cannot replace it; name another file", path)
	case original == nil && slices.ContainsFunc(sh.wanted, func(l load) bool { return slices.ContainsFunc(l.paths, isTarget) }):
		return nil, console.Errorf("%s is not loaded now, so what it holds would be lost; name another file, or :reload first", path)
	case original == nil:
		return nil, nil
	}
	now, err := source.Open(path)
	if err == nil && now.Text != original.Text && now.Text != sh.savedText {
		err = console.Errorf("%s has changed since it was loaded, and those changes would be lost; name another file, or :reload first", path)
	}
	return original, err
}

// rescue saves the session in a new file, because memory has run out and the process must end.
// The statement that is still running cannot return meanwhile, so the journal stands still.
func (sh *shell) rescue() {
	if len(sh.journal) == 0 {
		return
	}
	folder, err := os.MkdirTemp("", "thus-")
	path := filepath.Join(folder, "session.thus")
	if err == nil {
		err = console.WriteFile(path, []byte(sh.script(folder, nil)))
	}
	if _ = sh.out.Report(err); err == nil {
		sh.notef("Thus must stop, but your session is saved: `thus repl %s` goes on from before that statement.", path)
	}
}
