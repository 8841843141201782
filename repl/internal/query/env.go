// Package query is what the families of queries share: the environment that a
// query runs in, and the reading of its `using`.
//
// A family is a package with a type Query, which embeds an Env and adds just what
// that family needs. Its exported methods each answer one verb with a result.Result.
// A query that is stopped may give both a result, the best so far, and an error.
package query

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Env is one execution of a query: what was asked, and the little that every family needs to answer it.
type Env struct {
	*syntax.Query
	Ctx context.Context
	// Evaluator gives the query's expressions their values, and holds the model.
	Evaluator *ground.Evaluator
	// Output takes what is shown ahead of the answer: traces, and results that are still growing.
	Output result.Output
	// Shown says whether anyone will see the result, so that it is worth drawing and wording.
	Shown bool
	// Illustrated says that it is shown on a page, which has room for more pictures.
	Illustrated bool
	// Progress hears how far the query has come; total is 0 if that is not known.
	Progress func(task string, done, total int)
	Seed     uint64
	// Random gives the random numbers of the running statement.
	Random func() *rand.Rand
}

// Errorf is a mistake in the query.
func (q *Env) Errorf(at syntax.Node, format string, args ...any) error {
	return q.Evaluator.Locate(source.Errorf(at.Where(), format, args...))
}

// Word is the first word of the query.
func (q *Env) Word() string {
	word, _, _ := strings.Cut(string(q.Verb), " ")
	return word
}

// Wanted is how many things a query such as `solve 3` or `repair all` asks for.
func (q *Env) Wanted(things string) (int, error) {
	switch {
	case q.All:
		return math.MaxInt, nil
	case q.Subject == nil:
		return 1, nil
	}
	v, err := q.Evaluator.Known(q.Subject)
	if err != nil {
		return 0, err
	}
	n, ok := value.Whole(v)
	if !ok || n < 1 {
		return 0, q.Errorf(q.Subject, "`%s` takes how many %s to show, from 1 up, or `all`; not %s", q.Verb, things, value.Brief(v))
	}
	return int(min(n, math.MaxInt)), nil
}

// Tracing reports whether someone will read the algorithm's working.
func (q *Env) Tracing() bool { return q.Trace && q.Shown }

// ShowWorking passes on the error of a run. One that was only stopped still shows how far it came.
func (q *Env) ShowWorking(working func() *result.Working, err error) error {
	if q.Tracing() && (err == nil || Stopped(err)) {
		if showErr := q.Output.Show(working()); showErr != nil {
			return showErr
		}
	}
	return err
}

// KeepModel gives a function that takes back whatever is added to the model.
func (q *Env) KeepModel() (restore func()) {
	before := q.Evaluator.Model.Snapshot()
	return func() { *q.Evaluator.Model = before }
}

// Assume adds a formula to the model's background until restore is called.
func (q *Env) Assume(f term.Formula) (restore func()) {
	m, restore := q.Evaluator.Model, q.KeepModel()
	m.Units = append(slices.Clip(m.Units), &model.Unit{Kind: model.Rule, At: q.Span, Text: "the objective is defined", Formula: f})
	return restore
}

// Unless keeps a half-made result from being shown beside an error.
func Unless(err error, answer result.Result) (result.Result, error) {
	if err != nil {
		return nil, err
	}
	return answer, nil
}

// Stopped reports whether err is an interruption or a time limit.
func Stopped(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
