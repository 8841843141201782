package explanations

import (
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Candidates answers `show candidates`. It draws the position at which an explanation would end, without taking the steps.
func (q Query) Candidates() (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	defer q.ShowWaiting("solving")()
	facts, satisfiable, err := q.Reasoner.Consequences(q.Ctx)
	if err != nil {
		return nil, err
	}
	answer := &result.Candidates{Satisfiable: satisfiable, Values: result.Value{Value: value.NewMap()}}
	if !satisfiable {
		answer.Conflict, err = q.ShortConflict()
		return query.Unless(err, answer)
	}
	m, values := q.Evaluator.Model, value.NewMap()
	left := describe.Remaining(m, facts)
	for _, v := range m.Shown() {
		var candidates value.Value = value.Null{}
		codes := left(v).Codes
		if codes != nil {
			candidates = value.ListOf(codes, func(code int64) value.Value { return describe.VarValue(m, v, code) })
		}
		if values.Put(value.Text(describe.VarText(m, v)), candidates); len(codes) != 1 {
			answer.Open++
		}
	}
	if answer.Values.Value = values; q.Shown {
		answer.Pictures = q.drawCandidates(facts)
	}
	return answer, nil
}

// drawCandidates gives pencil marks to every open square that could be more than two things, even if none is ruled out.
func (q Query) drawCandidates(facts []term.Formula) []result.Picture {
	return drawPosition(q.Evaluator.Model, q.Describe.Views(), facts, func(candidates []result.Square, ruledOut []int) string {
		if len(candidates) <= 2 {
			return ""
		}
		return marksLeft(candidates, ruledOut)
	})
}
