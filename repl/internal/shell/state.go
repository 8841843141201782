package shell

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/play"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
)

// state is a session, and the story of how it came to be.
type state struct {
	session *session.Session
	output  *repeatFilter
	paged   *console.Paged
	journal []entry

	// A :save! over a loaded file put so many entries into it, as this text.
	saved     int
	savedText string

	replaced *state // by the :reset or :reload that made this one
	inherits int    // how many entries :reload brought over from it
}

// load is a request to run files.
type load struct {
	paths      []string
	withParams bool // those of the command line
}

func (l load) String() string { return strings.Join(l.paths, ", ") }

// made reports whether e came of this request.
func (l load) made(e entry) bool { return e.load != nil && e.load.String() == l.String() }

// repeatFilter is an Output that does not show again what a statement showed before it was continued.
type repeatFilter struct {
	result.Output
	results int // given so far
	repeats int // how many of the first are not shown
}

func (m *repeatFilter) Update(r result.Result) error {
	if m.results < m.repeats {
		return nil
	}
	return m.Output.Update(r)
}

func (m *repeatFilter) Show(r result.Result) error {
	if m.results++; m.results <= m.repeats {
		return nil
	}
	return m.Output.Show(r)
}

func (sh *shell) newState(withParams bool) *state {
	paged := console.NewPaged(sh.results, sh.Files)
	output := &repeatFilter{Output: paged}
	options := sh.Options
	options.Output, options.Interactive, options.Page = output, true, true
	_, piped := sh.in.(*pipe)
	options.Play = play.Converse(sh.ask, piped)
	if !withParams {
		options.Set = nil
	}
	return &state{session: session.New(options), output: output, paged: paged}
}

// mark is a point in a state's story.
type mark struct {
	snapshot session.Snapshot
	entries  int
}

func (s *state) mark() mark { return mark{s.session.Snapshot(), len(s.journal)} }

func (s *state) rewind(to mark) {
	s.session.Restore(to.snapshot)
	s.journal, s.saved = s.journal[:to.entries], min(s.saved, to.entries)
}

// runFiles runs files. The session takes back a statement that fails, but not one that panics.
func (s *state) runFiles(ctx context.Context, files []*source.File, done func(syntax.Statement, session.Snapshot)) error {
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
func (s *state) run(ctx context.Context, file *source.File, done func(syntax.Statement)) error {
	return s.runFiles(ctx, []*source.File{file}, func(statement syntax.Statement, before session.Snapshot) {
		s.journal = append(s.journal, entry{steps: []step{{statement, s.session.Choices()}}, before: before})
		done(statement)
	})
}

// rerun runs typed statements in silence.
func (s *state) rerun(ctx context.Context, file *source.File) error {
	defer func(shown result.Output) { s.output.Output = shown }(s.output.Output)
	s.output.Output = result.Discard
	return s.run(ctx, file, func(syntax.Statement) {})
}

// load runs files, all or nothing.
func (s *state) load(ctx context.Context, request load) error {
	files := make([]*source.File, len(request.paths))
	for i, path := range request.paths {
		var err error
		if files[i], err = sharing.Open(path); err != nil {
			return err
		}
	}
	loaded := entry{load: &request, files: files, before: s.session.Snapshot()}
	err := s.runFiles(ctx, files, func(statement syntax.Statement, _ session.Snapshot) {
		loaded.steps = append(loaded.steps, step{statement, s.session.Choices()})
	})
	if err != nil {
		s.session.Restore(loaded.before)
	} else if len(files) > 0 {
		s.journal = append(s.journal, loaded)
	}
	return err
}

// recallAmong makes statements choose as those with the same text did, until forget is called.
func (s *state) recallAmong(earlier []step) (forget func()) {
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(old step) bool { return old.choices == nil })
	s.session.Recall(func(statement syntax.Statement) value.List {
		text := statement.Where().Source()
		i := slices.IndexFunc(earlier, func(old step) bool { return old.Where().Source() == text })
		if i < 0 {
			return nil
		}
		defer func() { earlier = earlier[i+1:] }()
		return earlier[i].choices
	})
	return func() { s.session.Recall(nil) }
}

func (s *state) has(request load) bool { return slices.ContainsFunc(s.journal, request.made) }

// loadAndKeep remembers files for :reload even if they hold a mistake, since that is when it is needed.
func (sh *shell) loadAndKeep(ctx context.Context, request load) error {
	missing := func(path string) bool { _, err := os.Stat(path); return err != nil && !sharing.IsPuzzle(path) }
	if len(request.paths) > 0 && !slices.ContainsFunc(request.paths, missing) {
		sh.forget(request)
		sh.wanted = append(sh.wanted, request)
	}
	return sh.load(ctx, request)
}

func (sh *shell) forget(request load) {
	sh.wanted = slices.DeleteFunc(sh.wanted, func(l load) bool { return l.String() == request.String() })
}
