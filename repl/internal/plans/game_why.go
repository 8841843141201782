package plans

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// why answers `why ACTION` and `why not ACTION` about a thought.
func (t *thought) why(q Query, action string, not bool) (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	t.at.SetContext(q.Ctx)
	t, err := q.rethink(t)
	if err != nil {
		return nil, err
	}
	if len(t.Options) == 0 || t.Mover == game.Chance {
		return nil, q.Errorf(q.Subject, "`why` asks about a player's move, and none was chosen in this position")
	}
	step, err := q.questionedMove(t, action, not)
	if err != nil {
		return nil, err
	}
	fork, err := t.at.then(t.Options[0].Line[:step-1]...)
	if err != nil {
		return nil, err
	}
	asked, err := fork.find(action, q.Subject)
	if err != nil {
		return nil, err
	}
	reason, err := q.contrast(t, fork, fork.Text(asked), q.Shown)
	if err == nil && q.After == nil {
		reason.CanFollow = true
	}
	return query.Unless(err, reason)
}

// rethink gives the thought that `why` is about: t, or with `after` one from further on.
func (q Query) rethink(t *thought) (*thought, error) {
	if q.After == nil {
		return t, nil
	}
	later, err := q.after(t.at.position)
	if err != nil {
		return nil, err
	}
	at, err := t.at.follow(later.path[len(t.at.path):])
	if err != nil {
		return nil, err
	}
	options := t.options
	options.Rank, options.Trace = false, 0
	return q.think(at, options)
}

// questionedMove is the step after `at`. Without one it is the first, unless
// `why` asks about a move that is not legal there and that the line has later.
func (q Query) questionedMove(t *thought, action string, not bool) (int, error) {
	line := t.Options[0].Line
	if q.At == nil {
		if _, err := t.at.Find(t.at.state, action); err == nil || not {
			return 1, nil
		}
		return max(1, 1+slices.IndexFunc(line, func(move machine.Move) bool { return t.at.Text(move) == action })), nil
	}
	v, err := q.Evaluator.Known(q.At)
	if err != nil {
		return 0, err
	}
	step, ok := value.Whole(v)
	if !ok || step < 1 || step > int64(len(line)) {
		return 0, q.Errorf(q.At, "the line has the moves 1..%d, and no move %s", len(line), value.Brief(v))
	}
	return int(step), nil
}

// contrast sets the thought's line beside the best one that leaves it at fork:
// by the move that is asked about, or by any other if that is the line's own.
func (q Query) contrast(t *thought, fork gamePosition, asked string, worded bool) (*render.MoveReason, error) {
	best, shared := t.Options[0], len(fork.history)-len(t.at.history)
	reason := &render.MoveReason{Basis: t.basis(), Step: shared + 1, RunnerUp: asked == fork.Text(best.Line[shared])}
	mover, moves, err := fork.options()
	if err != nil {
		return nil, err
	}
	reason.Mover, reason.Exact = mover, best.Exact && !t.sampled
	if reason.Chosen, err = t.tell(t.at, best.Line, best.Value, worded); err != nil {
		return nil, err
	}
	among := func(text string) bool { return (text == asked) != reason.RunnerUp }
	if !slices.ContainsFunc(moves, func(move machine.Move) bool { return among(fork.Text(move)) }) {
		return reason, nil
	}
	rival, err := q.rival(t, fork, among)
	if err != nil {
		return nil, err
	}
	other, err := t.tell(t.at, slices.Concat(best.Line[:shared], rival.Options[0].Line), rival.Value, worded)
	if reason.Other, reason.OtherBasis = &other, rival.basis(); err != nil || !t.at.HasJudgment() || best.Exact && rival.Exact {
		return reason, err
	}
	left, err := q.expectedTerms(t, best)
	if err != nil {
		return nil, err
	}
	right, err := q.expectedTerms(rival, rival.Options[0])
	reason.Terms = render.CompareTerms(left, right)
	return reason, err
}

// rival searches some of the moves at fork as t searched its own: as deep, and with the same coefficients.
func (q Query) rival(t *thought, fork gamePosition, among func(string) bool) (*thought, error) {
	options, shared := t.options, len(fork.history)-len(t.at.history)
	options.Among, options.Rank, options.Trace = among, false, 0
	if !t.Exact && t.Depth > 0 {
		options.Depth, options.Nodes, options.Time = t.Depth, 0, 0
	}
	if options.Depth > 0 {
		options.Depth = max(1, options.Depth-shared)
	}
	if shared > 0 {
		rules := *fork.rules
		rules.decidedIn, fork.rules = t.at.state, &rules
	}
	return q.think(fork, options)
}

// expectedTerms breaks down the value of one of a thought's options. Where chance
// or a deal decides which position is judged, each term is its mean.
func (q Query) expectedTerms(t *thought, option game.Option[machine.Move]) (*machine.Breakdown, error) {
	mean := &machine.Breakdown{Total: option.Value}
	if option.Exact {
		addTerm(mean, render.EndOfGame, option.Value)
		return mean, nil
	}
	deals := t.deals
	if deals == nil {
		deals = []game.Deal{{State: t.at.state, Odds: 1}}
	}
	for _, deal := range deals {
		if err := q.addDeal(mean, t, option, deal); err != nil {
			return nil, t.at.gameError(err)
		}
	}
	return mean, nil
}

func (q Query) addDeal(mean *machine.Breakdown, t *thought, option game.Option[machine.Move], deal game.Deal) error {
	if err := t.at.rules.Freeze(deal.State); err != nil {
		return err
	}
	from, texts := t.at, make([]string, len(option.Line))
	for i, move := range option.Line {
		texts[i] = from.Text(move)
	}
	from.state = deal.State
	end, err := from.follow(texts)
	if err != nil {
		return err
	}
	var table *game.Table
	if !t.options.Minimax {
		table = q.tableFor(t.at)
	}
	return game.Leaves(q.Ctx, t.at.rules, end.state, max(0, t.Depth-len(texts)), table, func(leaf game.Leaf) error {
		if !leaf.Judged {
			addTerm(mean, render.EndOfGame, deal.Odds*leaf.Odds*leaf.Value)
			return nil
		}
		b, err := t.at.Weigh(leaf.State)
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
