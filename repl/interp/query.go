package interp

import (
	"context"
	"errors"
	"strings"

	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
)

// request is one execution of a query.
type request struct {
	*Session
	*syntax.Query
	ctx    context.Context
	output report.Output
}

// cutShort is the error of a query that was stopped, but has an answer so far.
type cutShort struct{ error }

func (c cutShort) Unwrap() error { return c.error }

// query answers q, shows the result and gives its record. A query that is
// stopped may still have a result: the best that it had found.
func (s *Session) query(ctx context.Context, q *syntax.Query, output report.Output) (value.Value, error) {
	s.asked = true
	result, err := request{s, q, ctx, output}.answer()
	if refusal, ok := errors.AsType[*source.Error](err); ok && refusal.Span.File == nil {
		refusal.Span = q.Span
	}
	if result == nil {
		return nil, err
	}
	if err != nil {
		output = s.options.Output // the statement that was to use it will not run
	}
	if showErr := output.Show(result); showErr != nil {
		return nil, showErr
	}
	record := report.RecordOf(result)
	s.evaluator.SetGlobal(resolve.It, record)
	if err != nil {
		return nil, cutShort{err}
	}
	return record, nil
}

func (r request) answer() (report.Result, error) {
	switch r.Verb {
	case syntax.Solve:
		return r.solve()
	case syntax.CountSolutions:
		return r.countSolutions()
	case syntax.Minimize, syntax.Maximize:
		return r.optimise()
	case syntax.Ask:
		return r.ask()
	case syntax.Consequences:
		return r.consequences()
	case syntax.Explain:
		return r.explain()
	case syntax.Hint:
		return r.hint()
	case syntax.Why:
		if !r.aboutDecision() {
			return r.why()
		}
	case syntax.WhyStep:
		return r.whyStep()
	case syntax.Conflict:
		return r.conflict()
	case syntax.Repair:
		return r.repair()
	case syntax.Redundant:
		return r.redundant()
	}
	return r.aboutMachine()
}

// shown reports whether anyone will see the result, so that it is worth drawing and wording.
func (r request) shown() bool { return r.output != report.Discard && !r.options.RecordsOnly }

// tracing reports whether someone will read the algorithm's working.
func (r request) tracing() bool { return r.Trace && r.shown() }

// showWorking passes on the error of a run. One that was only stopped still shows how far it came.
func (r request) showWorking(working func() *report.Working, err error) error {
	if r.tracing() && (err == nil || stopped(err)) {
		if showErr := r.output.Show(working()); showErr != nil {
			return showErr
		}
	}
	return err
}

// resultUnless keeps a half-made result from being shown beside an error.
func resultUnless(err error, result report.Result) (report.Result, error) {
	if err != nil {
		return nil, err
	}
	return result, nil
}

// keepModel gives a function that takes back whatever is added to the model.
func (r request) keepModel() (restore func()) {
	before := r.evaluator.Model.Snapshot()
	return func() { *r.evaluator.Model = before }
}

// word is the first word of the query.
func (r request) word() string {
	word, _, _ := strings.Cut(string(r.Verb), " ")
	return word
}

func (s *Session) errorf(at syntax.Node, format string, args ...any) error {
	return s.evaluator.Locate(source.Errorf(at.Where(), format, args...))
}

// stopped reports whether err is an interruption or a time limit.
func stopped(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
