package shell

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/console"
	"github.com/thus-lang/thus/repl/interp"
	"github.com/thus-lang/thus/repl/report"
)

// state is a session, and the story of how it came to be.
type state struct {
	session *interp.Session
	output  *muffler
	journal []entry

	replaced *state // by the :reset or :reload that made this one
	inherits int    // how many entries :reload brought over from it
}

// entry is one typed statement, or one load.
type entry struct {
	statements []syntax.Statement
	load       *load
	before     interp.Snapshot
}

// load is a request to run files.
type load struct {
	paths      []string
	withParams bool // those of the command line
}

func (l load) String() string { return strings.Join(l.paths, ", ") }

// muffler is an Output that can be silenced while old statements run again.
type muffler struct{ report.Output }

func (sh *shell) newState(withParams bool) *state {
	output := &muffler{sh.results}
	options := sh.Options
	options.Output, options.Interactive = output, true
	if !withParams {
		options.Set = nil
	}
	return &state{session: interp.New(options), output: output}
}

// mark is a point in a state's story.
type mark struct {
	snapshot interp.Snapshot
	entries  int
}

func (s *state) mark() mark { return mark{s.session.Snapshot(), len(s.journal)} }

func (s *state) rewind(to mark) {
	s.session.Restore(to.snapshot)
	s.journal = s.journal[:to.entries]
}

// runFiles runs files. The session takes back a statement that fails, but not one that panics.
func (s *state) runFiles(ctx context.Context, files []*source.File, done func(syntax.Statement, interp.Snapshot)) error {
	start, returned := s.mark(), false
	defer func() {
		if !returned {
			s.rewind(start)
		}
	}()
	err := s.session.RunEach(ctx, files, done)
	returned = true
	return err
}

// run runs typed statements. Those before a failure stay.
func (s *state) run(ctx context.Context, file *source.File) error {
	return s.runFiles(ctx, []*source.File{file}, func(statement syntax.Statement, before interp.Snapshot) {
		s.journal = append(s.journal, entry{statements: []syntax.Statement{statement}, before: before})
	})
}

// load runs files, all or nothing.
func (s *state) load(ctx context.Context, request load) error {
	files := make([]*source.File, len(request.paths))
	for i, path := range request.paths {
		var err error
		if files[i], err = source.Open(path); err != nil {
			return err
		}
	}
	loaded := entry{load: &request, before: s.session.Snapshot()}
	err := s.runFiles(ctx, files, func(statement syntax.Statement, _ interp.Snapshot) {
		loaded.statements = append(loaded.statements, statement)
	})
	if err != nil {
		s.session.Restore(loaded.before)
	} else if len(files) > 0 {
		s.journal = append(s.journal, loaded)
	}
	return err
}

func (s *state) has(request load) bool {
	return slices.ContainsFunc(s.journal, func(e entry) bool { return e.load != nil && e.load.String() == request.String() })
}

// loadAndKeep remembers files for :reload even if they hold a mistake, since that is when it is needed.
func (sh *shell) loadAndKeep(ctx context.Context, request load) error {
	missing := func(path string) bool { _, err := os.Stat(path); return err != nil }
	if len(request.paths) > 0 && !slices.ContainsFunc(request.paths, missing) {
		sh.forget(request)
		sh.wanted = append(sh.wanted, request)
	}
	return sh.state.load(ctx, request)
}

func (sh *shell) forget(request load) {
	sh.wanted = slices.DeleteFunc(sh.wanted, func(l load) bool { return l.String() == request.String() })
}

func (sh *shell) undo(context.Context, string) error {
	for i := len(sh.journal) - 1; i >= sh.inherits; i-- {
		e := sh.journal[i]
		switch {
		case e.load != nil:
			sh.forget(*e.load)
			sh.notef("Took back the loading of %s.", e.load)
		case changes(e.statements[0]):
			sh.notef("Took back: %s", headline(e.statements[0]))
		default:
			continue
		}
		sh.rewind(mark{e.before, i})
		return nil
	}
	if sh.replaced == nil {
		sh.notef("There is nothing to take back.")
		return nil
	}
	sh.state = sh.replaced
	sh.notef("Took back the :reset or :reload.")
	return nil
}

func headline(statement syntax.Statement) string {
	line, _, more := strings.Cut(statement.Where().Source(), "\n")
	if more {
		line += " ..."
	}
	return line
}

func (sh *shell) reset(context.Context, string) error {
	fresh := sh.newState(false)
	fresh.replaced, sh.state = sh.state, fresh
	sh.notef("The model is empty again. :undo brings it back.")
	return nil
}

// reload builds the state again from the files as they are now, and what was
// typed. If a file fails, the old state stays.
func (sh *shell) reload(ctx context.Context, _ string) error {
	var entries []entry
	for _, request := range sh.wanted {
		if !sh.has(request) {
			entries = append(entries, entry{load: &request})
		}
	}
	entries = append(entries, essentials(sh.journal)...)
	if len(entries) == 0 {
		return console.Errorf("there is nothing to reload; :load FILE reads a file")
	}
	fresh := sh.newState(entries[0].load != nil && entries[0].load.withParams)
	var read []string
	typed := 0
	for _, e := range entries {
		if e.load != nil {
			if err := fresh.load(ctx, *e.load); err != nil {
				return err
			}
			read = append(read, e.load.String())
		} else if err := sh.replay(ctx, fresh, e.statements[0]); err == nil {
			typed++
		} else if ctx.Err() != nil {
			return err
		} else {
			sh.report(err)
			sh.notef("Left out: %s", headline(e.statements[0]))
		}
	}
	fresh.replaced, fresh.inherits, sh.state = sh.state, len(fresh.journal), fresh
	if typed > 0 {
		read = append(read, value.Plural(typed, "typed statement"))
	}
	sh.notef("Reloaded %s.", strings.Join(read, " and "))
	return nil
}

// replay runs a typed statement again, in silence.
func (sh *shell) replay(ctx context.Context, fresh *state, statement syntax.Statement) error {
	fresh.output.Output = report.Discard
	defer func() { fresh.output.Output = sh.results }()
	line, _ := statement.Where().LineColumn()
	return fresh.run(ctx, sh.file(statement.Where().Source(), line-1))
}
