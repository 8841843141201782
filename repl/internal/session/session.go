// Package session runs Thus programs, for the command, the prompt and package interp.
//
// A Session resolves a file's names, then runs its statements in order. The
// evaluator takes declarations and knowledge. Each query goes to the package of
// its family, which is handed only what it needs (see query.go).
package session

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/explanations"
	"github.com/thus-lang/thus/repl/internal/games"
	"github.com/thus-lang/thus/repl/internal/models"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/sat"
)

// DefaultMaxGround is the limit on a model's size when Options gives none.
const DefaultMaxGround = ground.DefaultMaxGround

// Options sets up a Session. The zero value runs programs and shows nothing.
type Options struct {
	// Output receives the results.
	Output result.Output
	// Progress hears how far a long query has come; total is 0 if that is not known.
	// It may be called from another goroutine, but never from two at once.
	Progress func(task string, done, total int)

	// Play lets a person play a match, which it shows on Output, until they leave. Without it, `play` is refused.
	Play func(*games.Match, result.Output) (*result.Played, error)

	// Set holds params as typed on a command line. The first Run refuses one
	// that its files do not declare.
	Set map[string]string
	// Data holds JSON objects whose fields set params; later files win, Params over them, and Set over all.
	Data []*source.File

	// Params holds values for params. The first Run refuses one that its files do not declare.
	Params map[string]value.Value

	// Files holds the modules and data that a program names. Without it they are read from the disk.
	Files fs.FS
	// WriteFile saves what a program asks to be saved. Without it, that is refused.
	WriteFile func(path string, content []byte) error

	// RecordsOnly says that Output shows only records, so nothing need be drawn or worded.
	RecordsOnly bool
	// Page adds what a web page needs: a result.Question before each answer, and the pictures of explanations.
	Page bool

	MaxGround int
	// MaxMemory is the bytes that the whole process may keep alive; 0 is half of what the machine gives it.
	MaxMemory uint64
	Seed      uint64

	// Interactive makes a failed statement leave no trace, lets a definition
	// call one that is typed later, and remarks on a statement that leaves no solution.
	Interactive bool
}

// Session is a model, and the names and answers that go with it.
type Session struct {
	options   Options
	files     *files
	loader    *loader
	resolver  *resolve.Resolver
	evaluator *ground.Evaluator
	reasoner  *reason.Reasoner
	// watcher serves the remarks of a prompt, so that they cannot change which solution a query finds.
	watcher  *reason.Reasoner
	describe *describe.Describer
	params   params

	memory
	choices   choices
	explainer explanations.Explainer

	// clauses has those of each DIMACS file, under the statement that declares its variables.
	clauses map[*syntax.Find]*sat.DIMACS

	queries int  // how many have been begun
	started bool // whether any file has been run
	times   map[source.Span]time.Duration

	holdsWrites bool
	building    bool                     // inside Build
	unanswered  map[*syntax.Binding]bool // the names whose statements Build skipped
	first       *syntax.File             // that was run, which says what the model is about
	firstName   string                   // of that file, before any translation
	questioned  *[]*model.Unit           // the model as it was at the last question on a page
}

// memory is what queries leave behind for later statements, besides `it`.
type memory struct {
	asked        bool
	printed      bool
	streams      uint64 // how many statements have drawn random numbers
	models       models.Memory
	explanations explanations.Memory
	games        games.Memory
	decision     position.Decision
	problem      *syntax.Name // the last that is ready to be planned
}

// New is a session with an empty model.
func New(options Options) *Session {
	if options.Output == nil {
		options.Output = result.Discard
	}
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	if options.WriteFile == nil {
		options.WriteFile = func(path string, _ []byte) error {
			return source.Errorf(source.Span{}, "cannot write %s: no file may be written here", path)
		}
	}
	if options.MaxGround == 0 {
		options.MaxGround = DefaultMaxGround
	}
	s := &Session{
		options: options, files: newFiles(options.Files), clauses: map[*syntax.Find]*sat.DIMACS{},
		times: map[source.Span]time.Duration{}, unanswered: map[*syntax.Binding]bool{},
	}
	s.loader = &loader{files: s.files, session: s, ctx: context.Background()}
	s.resolver = resolve.New(s.loader)
	s.resolver.Interactive = options.Interactive
	s.evaluator = ground.New(host{s.files, s}, options.MaxGround)
	s.resetSolvers()
	s.describe = describe.New(s.evaluator, s.files.Standard)
	return s
}

// Run runs files one after another, having first checked the syntax and the
// names of them all. It stops at the first error, which is ctx's own or holds
// one or more *source.Error, unless it is a fault in Thus itself.
func (s *Session) Run(ctx context.Context, files ...*source.File) error {
	return s.RunEach(ctx, files, func(syntax.Statement, Snapshot) {})
}

// RunTo is Run with another output.
func (s *Session) RunTo(ctx context.Context, output result.Output, files ...*source.File) error {
	defer s.redirect(output)()
	return s.Run(ctx, files...)
}

// RunWhole is RunTo and then Finish.
func (s *Session) RunWhole(ctx context.Context, output result.Output, files ...*source.File) error {
	defer s.redirect(output)()
	if err := s.Run(ctx, files...); err != nil {
		return err
	}
	return s.Finish(ctx)
}

func (s *Session) redirect(output result.Output) (restore func()) {
	usual := s.options.Output
	s.options.Output = cmp.Or(output, result.Discard)
	return func() { s.options.Output = usual }
}

// RunEach is Run, and calls done after each top-level statement that leaves its mark.
// In an interactive session, before is the state from before the statement.
func (s *Session) RunEach(ctx context.Context, files []*source.File, done func(statement syntax.Statement, before Snapshot)) error {
	return s.withinBudget(ctx, func(ctx context.Context) error { return s.runEach(ctx, files, done) })
}

func (s *Session) runEach(ctx context.Context, files []*source.File, done func(statement syntax.Statement, before Snapshot)) error {
	s.loader.ctx = ctx
	for _, file := range slices.Concat(files, s.options.Data) {
		s.files.read[file.Name] = true
	}
	if all := collection(files); all != nil && !s.building {
		return s.gradeAll(ctx, all)
	}
	program, err := s.load(files)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	for _, next := range program {
		var before Snapshot
		if s.options.Interactive {
			before = s.Snapshot()
			before.names = next.before
		}
		s.choices.begin(next.statement)
		queries := s.queries
		err := s.topLevel(ctx, next.statement)
		if outOfMemory(ctx) { // even if it got to its end, since it may have given up a part
			if s.options.Interactive {
				s.Restore(before)
				s.reclaim(before, s.queries != queries)
			}
			return refusal(ctx, next.statement.Where())
		}
		if err != nil {
			if s.options.Interactive && !s.takeBack(next.statement, before, err) {
				done(next.statement, before)
			}
			return err
		}
		s.noteProblem(next.statement)
		done(next.statement, before)
	}
	return nil
}

// takeBack undoes a statement that failed. A query that was stopped keeps its
// best so far, for `it` and `solution(...)`.
func (s *Session) takeBack(statement syntax.Statement, before Snapshot, err error) (undone bool) {
	_, isQuery := statement.(*syntax.Query)
	if _, hasAnswer := errors.AsType[cutShort](err); isQuery && hasAnswer {
		s.resolver.Rewind(before.names)
		return false
	}
	s.Restore(before)
	return true
}

// pending is a statement that is resolved and has yet to run.
type pending struct {
	statement syntax.Statement
	before    resolve.Mark
}

func (s *Session) load(files []*source.File) (program []pending, err error) {
	start := s.resolver.Mark()
	defer func() {
		if err != nil {
			s.resolver.Rewind(start)
		}
	}()
	var params []*syntax.Param
	for _, file := range files {
		tree, err := s.loader.Parse(file)
		if err != nil {
			return nil, err
		}
		if !s.started && file == files[0] {
			s.first, s.firstName = tree, file.Name
		}
		if file == files[len(files)-1] {
			endWithExplanation(file, tree)
		}
		marks, err := s.resolver.File(tree)
		if err != nil {
			return nil, err
		}
		for i, statement := range tree.Statements {
			program = append(program, pending{statement, marks[i]})
		}
		params = append(params, resolve.OpenParams(tree)...)
	}
	if !s.started {
		err = s.params.prepare(s.options, params)
		s.started = err == nil
	}
	return program, err
}

// Finish solves a model, or plans a problem, about which nothing was asked.
func (s *Session) Finish(ctx context.Context) error { return s.withinBudget(ctx, s.finish) }

func (s *Session) finish(ctx context.Context) error {
	// Definitions alone are shown only for lack of anything else.
	open := func(symbol *model.Symbol) bool { return !symbol.Derived || !s.printed }
	switch {
	case s.asked:
	case slices.ContainsFunc(s.evaluator.Model.Symbols, open), len(s.evaluator.Model.Settled) > 0 && !s.printed:
		return s.topLevel(ctx, &syntax.Query{Verb: syntax.Solve})
	case s.problem != nil && !s.printed:
		return s.topLevel(ctx, &syntax.Query{Span: s.problem.Span, Verb: syntax.Plan, Subject: s.problem})
	}
	return nil
}

// Snapshot is the state of a session between two statements.
type Snapshot struct {
	names  resolve.Mark
	state  ground.State
	memory memory
}

// Snapshot records the present state.
func (s *Session) Snapshot() Snapshot {
	return Snapshot{names: s.resolver.Mark(), state: s.evaluator.State(), memory: s.memory}
}

// Restore goes back to a snapshot. Those taken after it are then void.
func (s *Session) Restore(snapshot Snapshot) {
	s.resolver.Rewind(snapshot.names)
	s.evaluator.Restore(snapshot.state)
	s.memory = snapshot.memory
}

// Revisit brings back the answers of an earlier moment, so that `why step` and `why clash` open those.
// Leaving keeps only the last explanation, as if that had been asked for just now.
func (s *Session) Revisit(earlier Snapshot) (leave func()) {
	present := s.models
	s.models, s.explanations = earlier.memory.models, earlier.memory.explanations
	return func() { s.models = present }
}

// It is the record of the last query, or nil.
func (s *Session) It() value.Value { return s.evaluator.Global(resolve.It) }

// Names lists the names that the program has declared or brought in.
func (s *Session) Names() []string { return s.resolver.Names() }

// Declaration gives where a name was declared; for a built-in or an unknown name, nowhere.
func (s *Session) Declaration(name string) source.Span {
	if binding := s.resolver.Lookup(name); binding != nil && binding.Name != nil {
		return binding.Name.Span
	}
	return source.Span{}
}

// Export writes the model as DIMACS CNF.
func (s *Session) Export(ctx context.Context, w io.Writer) error {
	return s.withinBudget(ctx, func(ctx context.Context) error { return s.reasoner.WriteDIMACS(ctx, w) })
}
