package judgments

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
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// AuditAlone answers `audit` of a judgment that stands alone: over all its
// arguments, or around those that are given.
func (q Query) AuditAlone() (result.Result, error) {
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
	axes, err := alone.Axes()
	if err != nil {
		return nil, err
	}
	audit, err := q.auditAround(axes, alone.Args)
	if err != nil {
		return nil, err
	}
	var terms []machine.Term
	audit.Terms = func(point []int) ([]float64, error) {
		alone.Args = make([]value.Value, len(axes))
		for i, axis := range axes {
			alone.Args[i] = axis.Values.At(point[i])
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
	findings, err := audit.Run(q.Ctx)
	return query.Unless(err, judgmentAudit(name, axes, terms, findings))
}

// auditAround covers every choice of a judgment's parameters, or those next to the given arguments.
func (q Query) auditAround(axes []machine.Axis, args []value.Value) (*game.Audit, error) {
	var given []int
	for i, arg := range args {
		if axes[i].Values == nil {
			axes[i].Values = value.NewSet(arg)
		}
		place, ok := axes[i].Values.Find(arg)
		if !ok {
			return nil, q.Errorf(q.Subject, "`%s` cannot be %s: its values are %s", axes[i].Name, value.Brief(arg), value.Brief(axes[i].Values))
		}
		given = append(given, place)
	}
	sizes := make([]int, len(axes))
	for i, axis := range axes {
		if axis.Values == nil || axis.Values.Len() == 0 {
			return nil, q.Errorf(q.Subject, "`audit` needs the values that `%s` can take; declare them, as in `%s: 0..100`", axis.Name, axis.Name)
		}
		sizes[i] = axis.Values.Len()
	}
	audit := q.newAudit(axes)
	if audit.Points, audit.Whole = [][]int{given}, true; given == nil {
		audit.Points, audit.Whole = game.Grid(sizes, q.random())
	}
	return audit, nil
}

func (q Query) random() *rand.Rand { return rand.New(rand.NewPCG(q.Seed, 0)) }

func (q Query) newAudit(axes []machine.Axis) *game.Audit {
	// A judgment of more values mostly takes longer, by more than their number.
	const leastBudget, fewAxes = 1000, 3
	many := max(1, len(axes)-fewAxes+1)
	audit := &game.Audit{Budget: max(leastBudget, game.MaxAudited/many/many), Progress: func(points int) { q.Progress("auditing: points", points, 0) }}
	for _, axis := range axes {
		audit.Scales = append(audit.Scales, scaleOf(axis.Values))
	}
	return audit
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

// Audit answers `audit` of a problem or game that has a judgment and
// no heuristic. Each state is judged with its own coefficients, so a jump in one of those shows too.
func (q Query) Audit(at position.Position) (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	axes := at.Axes()
	audit := q.newAudit(axes)
	states, steps, whole, err := game.Explore(q.Ctx, at.State, q.random(), func(state machine.State) ([]machine.State, error) {
		return successors(at.Machine, state)
	})
	if err != nil {
		return nil, err
	}
	reached := map[string]bool{}
	for _, state := range states {
		audit.Points, reached[fmt.Sprint(state)] = append(audit.Points, at.Point(state)), true
	}
	var terms []machine.Term
	audit.Steps, audit.Whole = steps, whole
	audit.Terms = func(point []int) ([]float64, error) {
		state := at.StateOf(point)
		isReached := reached[fmt.Sprint(state)]
		if whole && !isReached {
			return nil, nil
		}
		b, err := weighAlone(at.Machine, state)
		if mistake, ok := errors.AsType[*source.Error](err); ok && isReached {
			return nil, mistake.Notef(source.Span{}, "in the state %s", at.Describe(state))
		} else if ok || b == nil {
			return nil, q.Ctx.Err() // a state that may never arise need not make sense
		}
		terms = b.Terms
		return termValues(b), nil
	}
	findings, err := audit.Run(q.Ctx)
	return query.Unless(err, judgmentAudit(q.Subject.Where().Source(), axes, terms, findings))
}

// weighAlone judges a state with its own coefficients. A game that is over is not judged.
func weighAlone(at *machine.Machine, state machine.State) (*machine.Breakdown, error) {
	if over, err := at.Over(state); over || err != nil {
		return nil, err
	}
	if err := at.Freeze(state); err != nil {
		return nil, err
	}
	return at.Weigh(state)
}

func successors(at *machine.Machine, state machine.State) (next []machine.State, err error) {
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

func judgmentAudit(name string, axes []machine.Axis, terms []machine.Term, findings game.Findings) *result.JudgmentAudit {
	audit := &result.JudgmentAudit{Name: name, Steps: findings.Steps, Whole: findings.Whole}
	for _, jump := range findings.Jumps {
		shown := result.Jump{Term: terms[jump.Term].Text, At: terms[jump.Term].At.FileLine(), Before: jump.Before, After: jump.After, Nearby: jump.Nearby, Others: jump.Others}
		var from, to, rest []string
		for i, axis := range axes {
			coordinate := func(point []int) string { return axis.Name + " = " + axis.Values.At(point[i]).String() }
			if jump.From[i] != jump.To[i] {
				from, to = append(from, coordinate(jump.From)), append(to, coordinate(jump.To))
			} else {
				rest = append(rest, coordinate(jump.From))
			}
		}
		shown.From, shown.To, shown.Rest = strings.Join(from, ", "), strings.Join(to, ", "), rest
		audit.Jumps = append(audit.Jumps, shown)
	}
	return audit
}
