package games

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// why answers `why ACTION` and `why not ACTION` about an analysis.
func (q Query) why(a *analysis, question position.Question) (result.Result, error) {
	a.at.SetContext(q.Ctx)
	a, err := q.reanalyse(a)
	if err != nil {
		return nil, err
	}
	if len(a.Options) == 0 || a.Mover == game.Chance {
		return nil, q.Errorf(q.Subject, "`why` asks about a player's move, and none was chosen in this position")
	}
	step, err := q.questionedMove(a, question)
	if err != nil {
		return nil, err
	}
	fork, err := a.at.Then(a.Options[0].Line[:step-1]...)
	if err != nil {
		return nil, err
	}
	asked, err := fork.Written(question.Action, q.Subject)
	if err != nil {
		return nil, err
	}
	reason, err := q.contrast(a, fork, asked, q.Shown)
	if err == nil {
		reason.CanFollow = q.After == nil
	}
	return query.Unless(err, reason)
}

// reanalyse gives the analysis that `why` is about: the last one, or with `after` one from further on.
func (q Query) reanalyse(a *analysis) (*analysis, error) {
	if q.After == nil {
		return a, nil
	}
	at, err := a.at.After(q.Env)
	if err != nil {
		return nil, err
	}
	options := a.options
	options.Rank, options.Trace = false, 0
	return q.analyse(at, a.rules, options)
}

// questionedMove is the step after `at`. Without one it is the first, unless
// `why` asks about a move that is not legal there and that the line has later.
func (q Query) questionedMove(a *analysis, question position.Question) (int, error) {
	line := a.Options[0].Line
	if q.At != nil {
		return position.StepAt(q.Env, "line", "move", len(line))
	}
	for at, i := a.at, 0; i < len(line) && !question.Not; i++ {
		move, err := at.Find(at.State, question.Action)
		if err == nil && (i == 0 || at.Same(move, line[i])) {
			return i + 1, nil
		}
		if at, err = at.Then(line[i]); err != nil {
			return 0, err
		}
	}
	return 1, nil
}

// contrast sets the analysis's line beside the best one that leaves it at fork:
// by the move that is asked about, or by any other if that is the line's own.
func (q Query) contrast(a *analysis, fork position.Position, asked machine.Move, worded bool) (*result.MoveReason, error) {
	best, shared := a.Options[0], len(fork.History)-len(a.at.History)
	reason := &result.MoveReason{Basis: a.basis(), Step: shared + 1, RunnerUp: fork.Same(asked, best.Line[shared])}
	mover, moves, err := movesAt(fork)
	if err != nil {
		return nil, err
	}
	reason.Mover, reason.Exact = mover, best.Exact && !a.sampled
	if reason.Chosen, err = a.tell(a.at, best.Line, best.Value, worded); err != nil {
		return nil, err
	}
	among := func(move machine.Move) bool { return fork.Same(move, asked) != reason.RunnerUp }
	if !slices.ContainsFunc(moves, among) {
		return reason, nil
	}
	rival, err := q.rival(a, fork, among)
	if err != nil {
		return nil, err
	}
	other, err := a.tell(a.at, slices.Concat(best.Line[:shared], rival.Options[0].Line), rival.Value, worded)
	if reason.Other, reason.OtherBasis = &other, rival.basis(); err != nil || !a.at.HasJudgment() || best.Exact && rival.Exact {
		return reason, err
	}
	left, err := q.expectedTerms(a, best)
	if err != nil {
		return nil, err
	}
	right, err := q.expectedTerms(rival, rival.Options[0])
	if err != nil {
		return nil, err
	}
	reason.Terms = result.CompareTerms(position.Breakdown(left), position.Breakdown(right))
	return reason, nil
}

// rival searches some of the moves at fork as the analysis did its own: as deep, and with the same coefficients.
func (q Query) rival(a *analysis, fork position.Position, among func(machine.Move) bool) (*analysis, error) {
	options, shared := a.options, len(fork.History)-len(a.at.History)
	options.Among, options.Rank, options.Trace = among, false, 0
	if !a.Exact && a.Depth > 0 {
		options.Depth, options.Nodes, options.Time = a.Depth, 0, 0
	}
	if options.Depth > 0 {
		options.Depth = max(1, options.Depth-shared)
	}
	g := *a.rules
	if shared > 0 {
		g.decidedIn = a.at.State
	}
	return q.analyse(fork, &g, options)
}

// endOfGame stands among the terms for the part of a value that comes from finished games.
const endOfGame = "(the end of the game)"

// expectedTerms breaks down the value of one of an analysis's options. Where chance
// or a deal decides which position is judged, each term is its mean.
func (q Query) expectedTerms(a *analysis, option game.Option[machine.Move]) (*machine.Breakdown, error) {
	mean := &machine.Breakdown{Total: option.Value}
	if option.Exact {
		addTerm(mean, endOfGame, option.Value)
		return mean, nil
	}
	deals := a.deals
	if deals == nil {
		deals = []game.Deal{{State: a.at.State, Odds: 1}}
	}
	for _, deal := range deals {
		if err := q.addDeal(mean, a, option, deal); err != nil {
			return nil, searchError(a.at, err)
		}
	}
	return mean, nil
}

func (q Query) addDeal(mean *machine.Breakdown, a *analysis, option game.Option[machine.Move], deal game.Deal) error {
	if err := a.rules.Freeze(deal.State); err != nil {
		return err
	}
	from := a.at
	from.State = deal.State
	end, err := from.Then(option.Line...)
	if err != nil {
		return err
	}
	var table *game.Table
	if !a.options.Minimax {
		table = q.tableFor(a.at)
	}
	return game.Leaves(q.Ctx, a.rules, end.State, max(0, a.Depth-len(option.Line)), table, func(leaf game.Leaf) error {
		if !leaf.Judged {
			addTerm(mean, endOfGame, deal.Odds*leaf.Odds*leaf.Value)
			return nil
		}
		b, err := a.at.Weigh(leaf.State)
		if err != nil {
			return err
		}
		for _, term := range b.Terms {
			addTerm(mean, term.Text, deal.Odds*leaf.Odds*term.Value)
		}
		if mean.Coefficients == nil {
			mean.Coefficients = slices.Clone(b.Coefficients)
		}
		for i, c := range b.Coefficients {
			if !value.Same(mean.Coefficients[i].Value, c.Value) {
				mean.Coefficients[i].Value = value.Text("(depends on the deal)")
			}
		}
		return nil
	})
}

func addTerm(b *machine.Breakdown, text string, x float64) {
	if i := slices.IndexFunc(b.Terms, func(term machine.Term) bool { return term.Text == text }); i >= 0 {
		b.Terms[i].Value += x
	} else {
		b.Terms = append(b.Terms, machine.Term{Text: text, Value: x})
	}
}
