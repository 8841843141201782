package session

import (
	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/games"
	"github.com/thus-lang/thus/repl/internal/judgments"
	"github.com/thus-lang/thus/repl/internal/plans"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// aboutMachine answers a query about a problem, a game or a judgment.
func (s *Session) aboutMachine(env *query.Env) (result.Result, error) {
	if env.Verb == syntax.Audit && machine.NamesJudgment(env.Subject) {
		return judgments.Query{Env: env}.AuditAlone()
	}
	at, err := position.Of(env)
	switch verb := env.Verb; {
	case err != nil:
		return nil, err
	case verb == syntax.Audit && at.HasJudgment() && len(at.Heuristics) == 0:
		return judgments.Query{Env: env}.Audit(at)
	case verb == syntax.Best, verb == syntax.Rank, verb == syntax.Tabulate, verb == syntax.Play, verb == syntax.Compare && at.Game:
		q := games.Query{Env: env, Memory: &s.games, Decision: &s.decision}
		if s.options.Play != nil {
			q.Play = func(match *games.Match) (*result.Played, error) { return s.options.Play(match, s.options.Output) }
		}
		return q.Answer(at)
	}
	return plans.Query{Env: env, Decision: &s.decision, Files: s.files.system, WriteFile: s.options.WriteFile}.Answer(at)
}

// whyAction answers `why` about an action of the last `plan` or `best`.
func (s *Session) whyAction(env *query.Env, question position.Question) (result.Result, error) {
	if s.decision == nil {
		return nil, env.Errorf(env.Subject, "`why` asks about an action after `plan` or `best` has chosen one, and none has")
	}
	if err := env.Plainly(); err != nil {
		return nil, err
	}
	return s.decision(env, question)
}

// noteProblem remembers a problem that a statement has named and that is ready to be planned, for Finish.
func (s *Session) noteProblem(statement syntax.Statement) {
	var name *syntax.Name
	switch statement := statement.(type) {
	case *syntax.Let:
		name = statement.Pattern.Name
	case *syntax.Machine:
		name = statement.Name
	}
	if name != nil {
		v, _ := s.evaluator.Value(name) // a problem that needs arguments is not ready
		if instance, ok := v.(*machine.Instance); ok && instance.HasGoal() {
			s.problem = name
		}
	}
}
