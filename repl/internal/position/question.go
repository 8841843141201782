package position

import (
	"strings"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Decision is the last `plan` or `best`. It answers a `why` about one of its actions.
type Decision func(q *query.Env, question Question) (result.Result, error)

// Question is `why ACTION`, or with Not, `why not ACTION`.
type Question struct {
	Action string
	Not    bool
}

// QuestionOf gives what a `why` asks, if that is about an action. The resolver has made a written one a text.
func QuestionOf(q *query.Env) (question Question, isAction bool) {
	subject := q.Subject
	if negation, ok := subject.(*syntax.Not); ok {
		subject, question.Not = negation.Operand, true
	}
	switch subject.(type) {
	case *syntax.Literal, *syntax.Template, *syntax.Name, *syntax.Field, *syntax.Index:
		// A mistake in the subject is reported when it is taken for a formula.
		v, _ := q.Evaluator.Value(subject)
		text, isText := v.(value.Text)
		question.Action, isAction = string(text), isText
	}
	return question, isAction
}

// StepAt reads the `at` of a `why`, which counts from 1 the steps of a plan or the moves of a line.
func StepAt(q *query.Env, whole, part string, parts int) (int, error) {
	v, err := q.Evaluator.Known(q.At)
	if err != nil {
		return 0, err
	}
	step, ok := value.Whole(v)
	if !ok || step < 1 || step > int64(parts) {
		return 0, q.Errorf(q.At, "the %s has the %ss 1..%d, and no %s %s", whole, part, parts, part, value.Brief(v))
	}
	return int(step), nil
}

// Label names an algorithm in the table of a `compare`.
func Label(using *syntax.Algorithm) string { return strings.Join(strings.Fields(using.Source()), " ") }
