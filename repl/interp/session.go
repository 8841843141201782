// Package interp runs Thus inside a Go program.
//
// Make a [Session] with [New], give it a model with [Session.Exec], and put
// questions to it with [Session.Query]. Params come from Go values, and each
// [Answer] goes back into Go values. docs/embedding.md is the guide.
package interp

import (
	"cmp"
	"context"
	"io/fs"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/repl/report"
)

// Options sets up a Session. The zero value runs programs and shows nothing.
type Options struct {
	// Output shows each answer as it comes; see [report.NewText].
	Output report.Output
	// Progress hears how far a long query has come; total is 0 if that is not known.
	// It may be called from another goroutine, but never from two at once.
	Progress func(task string, done, total int)
	// Partial hears an answer of [Session.Exec] each time that it has grown: by a repair, a conflict or some steps.
	Partial func(Answer)

	// Params sets params to Go values. Booleans, numbers and strings are what they
	// are; a slice is a list, an array is a tuple, and nil is null. A map is a map, in
	// the order of its keys. A struct is a map from the names of its exported fields,
	// or those in their json tags. The first program that is run must declare each param.
	Params map[string]any
	// Set sets params as --set does, and Data as --data does. Set wins over Params, and Params over Data.
	Set  map[string]string
	Data []*source.File

	// Files holds the modules and data that a program may name, relative to its
	// own name. Without it, a program can read any file on the disk.
	Files fs.FS
	// WriteFile saves what a program asks to be saved, as `write` does. Without it, a program can write no file.
	WriteFile func(path string, content []byte) error

	// MaxGround refuses a model that grounds to more than this; 0 means the command's default.
	MaxGround int
	// MaxMemory refuses a statement during which the whole process keeps more than this
	// many bytes alive; 0 means half of the memory that the machine gives it.
	MaxMemory uint64
	// Seed is where randomised algorithms start.
	Seed uint64
}

// Session is a model, which grows with each statement that is run. It is for one goroutine at a time.
type Session struct {
	inner   *session.Session
	output  report.Output
	partial func(Answer)
	err     error // in the options
}

// New is a session with an empty model.
func New(options Options) *Session {
	params, err := paramValues(options.Params)
	s := &Session{output: cmp.Or(options.Output, result.Discard), partial: options.Partial, err: err}
	s.inner = session.New(session.Options{
		Output: s.output, Progress: options.Progress, Params: params, Set: options.Set, Data: options.Data,
		Files: options.Files, WriteFile: options.WriteFile, MaxGround: options.MaxGround, MaxMemory: options.MaxMemory, Seed: options.Seed,
	})
	return s
}

// Error is a mistake in a program or its data, an `expect` that failed, or a
// limit that was met. Its text has the position and the line.
type Error = source.Error

// Exec runs a program, and gives the answers of its queries and `print`s. The
// name stands in messages, and its extension says if the text is English (.txt)
// or DIMACS (.cnf).
//
// It stops at the first error, which is ctx's own or holds an [*Error], unless it is
// a fault in Thus itself. It then leaves the model as it was before the call, and gives
// the answers so far, among them the best that a query which was stopped had found.
func (s *Session) Exec(ctx context.Context, name, program string) ([]Answer, error) {
	file, err := source.Read(name, strings.NewReader(program))
	if err = cmp.Or(s.err, err); err != nil {
		return nil, err
	}
	kept, before := &collector{Output: s.output, partial: s.partial}, s.inner.Snapshot()
	if err = s.inner.RunTo(ctx, kept, file); err != nil {
		s.inner.Restore(before)
	}
	return kept.answers, err
}

// Query is Exec for a query such as `solve 2` or `why x = 3`. It gives the last answer.
func (s *Session) Query(ctx context.Context, query string) (Answer, error) {
	answers, err := s.Exec(ctx, "query", query)
	if len(answers) == 0 {
		return Answer{}, cmp.Or[error](err, source.Errorf(source.Span{}, "%q asks nothing", query))
	}
	return answers[len(answers)-1], err
}

// Open gives the simpler steps inside a step of the latest `explain`, `hint` or
// `why`, by its number. A step that is as simple as it gets has none.
func (s *Session) Open(ctx context.Context, number string) ([]Case, error) {
	if strings.Trim(number, "0123456789.") != "" {
		return nil, source.Errorf(source.Span{}, "%q is not the number of a step", number)
	}
	answer, err := s.Query(ctx, "why step "+number)
	if err != nil {
		return nil, err
	}
	return lists.Map(answer.result.(*result.Opened).Step.Nested, caseOf), nil
}

// OpenClash gives the steps of a clash of the latest account, by its number. [Session.Open] then opens those.
func (s *Session) OpenClash(ctx context.Context, number int) ([]Step, error) {
	answer, err := s.Query(ctx, "why clash "+strconv.Itoa(number))
	return answer.Steps, err
}

// Run runs files as the thus command does: their answers only go to the session's
// Output, and an error takes nothing back. It first checks the syntax and the names of them all.
func (s *Session) Run(ctx context.Context, files ...*source.File) error {
	if s.err != nil {
		return s.err
	}
	return s.inner.Run(ctx, files...)
}

// It is the record of the last query, as a program sees it, or nil.
func (s *Session) It() value.Value { return s.inner.It() }

// collector is an Output that also keeps the answers.
type collector struct {
	report.Output
	partial func(Answer)
	answers []Answer
}

func (c *collector) Update(r result.Result) error {
	// A search for the best has only figures to show until it ends.
	if _, isSearch := r.(*result.Optimised); c.partial != nil && !isSearch {
		c.partial(answerOf(r))
	}
	return c.Output.Update(r)
}

func (c *collector) Show(r result.Result) error {
	if r.Query() != "" {
		c.answers = append(c.answers, answerOf(r))
	}
	return c.Output.Show(r)
}
