package plans

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// auditJudgment answers `audit` of a judgment that stands alone: over all its
// arguments, or around those that are given.
func (q Query) auditJudgment() (result.Result, error) {
	if q.After != nil {
		return nil, q.Errorf(q.After, "`after` goes with a problem or game; this is a judgment")
	}
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	alone, err := machine.JudgmentNamed(q.Evaluator, q.Subject)
	if err != nil {
		return nil, err
	}
	name := alone.String()
	dials, err := alone.Axes()
	if err != nil {
		return nil, err
	}
	survey, err := q.surveyOf(dials, alone.Args)
	if err != nil {
		return nil, err
	}
	var terms []machine.Term
	survey.Terms = func(settings []int) ([]float64, error) {
		alone.Args = make([]value.Value, len(dials))
		for i, dial := range dials {
			alone.Args[i] = dial.Values.At(settings[i])
		}
		b, err := alone.Weigh()
		if mistake, ok := errors.AsType[*source.Error](err); ok {
			return nil, mistake.Notef(source.Span{}, "in %s", alone)
		} else if err != nil {
			return nil, err
		}
		terms = b.Terms
		return termValues(b), nil
	}
	findings, err := survey.Run(q.Ctx)
	return query.Unless(err, judgmentAudit(name, dials, terms, findings))
}

// surveyOf covers every setting of a judgment's parameters, or those next to the given arguments.
func (q Query) surveyOf(dials []machine.Axis, args []value.Value) (*game.Audit, error) {
	var given []int
	for i, arg := range args {
		if dials[i].Values == nil {
			dials[i].Values = value.NewSet(arg)
		}
		place, ok := dials[i].Values.Find(arg)
		if !ok {
			return nil, q.Errorf(q.Subject, "`%s` cannot be %s: its values are %s", dials[i].Name, value.Brief(arg), value.Brief(dials[i].Values))
		}
		given = append(given, place)
	}
	sizes := make([]int, len(dials))
	for i, dial := range dials {
		if dial.Values == nil || dial.Values.Len() == 0 {
			return nil, q.Errorf(q.Subject, "`audit` needs the values that `%s` can take; declare them, as in `%s: 0..100`", dial.Name, dial.Name)
		}
		sizes[i] = dial.Values.Len()
	}
	survey := q.newSurvey(dials)
	if survey.Points, survey.Whole = [][]int{given}, true; given == nil {
		survey.Points, survey.Whole = game.Grid(sizes, q.auditRandom())
	}
	return survey, nil
}

func (q Query) auditRandom() *rand.Rand { return rand.New(rand.NewPCG(q.Seed, 0)) }

func (q Query) newSurvey(dials []machine.Axis) *game.Audit {
	// A judgment of more values mostly takes longer, by more than their number.
	const leastBudget, fewDials = 1000, 3
	many := max(1, len(dials)-fewDials+1)
	survey := &game.Audit{Budget: max(leastBudget, game.MaxAudited/many/many), Progress: func(points int) { q.Progress("auditing: points", points, 0) }}
	for _, dial := range dials {
		survey.Scales = append(survey.Scales, scaleOf(dial.Values))
	}
	return survey
}

// scaleOf gives the numbers in a set, or none if it holds anything else.
func scaleOf(set *value.Set) game.Scale {
	if first, _, isRange := set.Range(); isRange {
		return game.Scale{Len: set.Len(), At: func(i int) (int, float64) { return i, float64(first) + float64(i) }}
	}
	numbers, places := make([]float64, set.Len()), make([]int, set.Len())
	for i := range numbers {
		x, isNumber := value.Float(set.At(i))
		if !isNumber {
			return game.Scale{}
		}
		numbers[i], places[i] = x, i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	return game.Scale{Len: set.Len(), At: func(i int) (int, float64) { return places[i], numbers[places[i]] }}
}

func termValues(b *machine.Breakdown) []float64 {
	values := make([]float64, len(b.Terms))
	for i, term := range b.Terms {
		values[i] = term.Value
	}
	return values
}

// auditJudgmentOf answers `audit` of a problem or game that has a judgment and
// no heuristic. Each state is judged with its own coefficients, so a jump in one of those shows too.
func (q Query) auditJudgmentOf(at position) (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	dials := at.Axes()
	survey := q.newSurvey(dials)
	states, steps, whole, err := game.Explore(q.Ctx, at.state, q.auditRandom(), at.successors)
	if err != nil {
		return nil, err
	}
	reached := map[string]bool{}
	for _, state := range states {
		survey.Points, reached[fmt.Sprint(state)] = append(survey.Points, at.Point(state)), true
	}
	var terms []machine.Term
	survey.Steps, survey.Whole = steps, whole
	survey.Terms = func(settings []int) ([]float64, error) {
		state := at.StateOf(settings)
		isReached := reached[fmt.Sprint(state)]
		if whole && !isReached {
			return nil, nil
		}
		b, err := at.weighAlone(state)
		if mistake, ok := errors.AsType[*source.Error](err); ok && isReached {
			return nil, mistake.Notef(source.Span{}, "in the state %s", at.Describe(state))
		} else if ok || b == nil {
			return nil, q.Ctx.Err() // a state that may never arise need not make sense
		}
		terms = b.Terms
		return termValues(b), nil
	}
	findings, err := survey.Run(q.Ctx)
	return query.Unless(err, judgmentAudit(q.Subject.Where().Source(), dials, terms, findings))
}

// weighAlone judges a state with its own coefficients. A game that is over is not judged.
func (at position) weighAlone(state machine.State) (*machine.Breakdown, error) {
	if over, err := at.Over(state); over || err != nil {
		return nil, err
	}
	if err := at.Freeze(state); err != nil {
		return nil, err
	}
	return at.Weigh(state)
}

func (at position) successors(state machine.State) (next []machine.State, err error) {
	over, err := at.Over(state)
	var moves []machine.Move
	if err == nil && !over {
		moves, err = at.Moves(state, nil)
	}
	for i := 0; i < len(moves) && err == nil; i++ {
		next = append(next, slices.Clone(state))
		err = at.Apply(state, moves[i], next[i])
	}
	if mistake, ok := errors.AsType[*source.Error](err); ok {
		return nil, mistake.Notef(source.Span{}, "in the state %s", at.Describe(state))
	}
	return next, err
}

func judgmentAudit(name string, dials []machine.Axis, terms []machine.Term, findings game.Findings) *render.JudgmentAudit {
	audit := &render.JudgmentAudit{Name: name, Steps: findings.Steps, Whole: findings.Whole}
	for _, jump := range findings.Jumps {
		blemish := render.Blemish{Term: terms[jump.Term], Before: jump.Before, After: jump.After, Nearby: jump.Nearby, Others: jump.Others}
		var from, to, rest []string
		for i, dial := range dials {
			setting := func(settings []int) string { return dial.Name + " = " + dial.Values.At(settings[i]).String() }
			if jump.From[i] != jump.To[i] {
				from, to = append(from, setting(jump.From)), append(to, setting(jump.To))
			} else {
				rest = append(rest, setting(jump.From))
			}
		}
		blemish.From, blemish.To, blemish.Rest = strings.Join(from, ", "), strings.Join(to, ", "), rest
		audit.Blemishes = append(audit.Blemishes, blemish)
	}
	return audit
}
