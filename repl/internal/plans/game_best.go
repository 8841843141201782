package plans

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// mostTracedSteps is the size of the tree that `trace` shows.
const mostTracedSteps = 150

func gameOffers() []query.Offer {
	return []query.Offer{{Name: "alphabeta", Options: []string{"depth", "seconds", "plain"}, Traces: true}, {Name: "minimax", Options: []string{"depth"}, Traces: true}}
}

func gameOptions(a *query.Algorithm, err error) (game.Options, error) {
	if err != nil {
		return game.Options{}, err
	}
	const longest = 1e9
	seconds := a.Between("seconds", math.SmallestNonzeroFloat64, longest, "a number of seconds above 0", 0)
	options := game.Options{Minimax: a.Name == "minimax", Depth: a.Count("depth", 1, 0), Time: time.Duration(math.Ceil(seconds * float64(time.Second)))}
	if a.Flag("plain", false) {
		if options.Minimax, options.Prune = true, true; options.Time > 0 {
			return options, a.Env.Errorf(a.Settings["seconds"], "plain alpha-beta makes one pass, so it takes a `depth` and no `seconds`")
		}
	}
	return options, a.Err
}

// thought is a search from a position, as the player to move can make it.
type thought struct {
	*game.Result[machine.Move]
	at      gamePosition
	options game.Options
	// deals are the states that the mover may be in, if they have not seen every move.
	deals   []game.Deal
	sampled bool
	stopped bool
}

// think searches a position. If it is stopped, the thought is the best so far.
func (q Query) think(at gamePosition, options game.Options) (*thought, error) {
	t := &thought{at: at, options: options}
	mover, _, err := at.options()
	if err == nil && mover != game.Chance {
		t.deals, t.sampled, err = q.dealsFor(at, mover)
	}
	if err != nil {
		return nil, err
	}
	if !options.Minimax {
		options.Table = q.tableFor(at)
	}
	options.Progress = func(_, nodes int) { q.Progress("searching: nodes", nodes, 0) }
	if t.deals == nil {
		t.Result, err = game.Search(q.Ctx, at.rules, at.state, options)
	} else {
		t.Result, err = game.Average(q.Ctx, at.rules, t.deals, options)
	}
	if t.stopped = query.Stopped(err); t.stopped {
		// What was found has yet to be put in words.
		at.SetContext(context.WithoutCancel(q.Ctx))
		return t, q.Ctx.Err()
	}
	if err != nil {
		return nil, at.gameError(err)
	}
	return t, nil
}

// dealsFor gives the states that a player may be in, or none if they know.
func (q Query) dealsFor(at gamePosition, player int) (deals []game.Deal, sampled bool, err error) {
	knowledge, err := game.Observe(at.rules, player, at.Start, at.history)
	if err == nil && !knowledge.Complete() {
		deals, sampled, err = knowledge.Deals(q.Ctx, q.Seed)
	}
	return deals, sampled, at.gameError(err)
}

// best answers `best` and `rank`.
func (q Query) best(at gamePosition) (result.Result, error) {
	options, err := gameOptions(q.Algorithm(gameOffers()...))
	if err != nil {
		return nil, err
	}
	if options.Rank = q.Verb == syntax.Rank; q.Tracing() {
		options.Trace = mostTracedSteps
	}
	t, stop := q.think(at, options)
	if t == nil {
		return nil, stop
	}
	if err := q.ShowWorking(t.working, nil); err != nil {
		return nil, err
	}
	choice, err := t.choice(q.Shown)
	if err != nil {
		return nil, err
	}
	q.Memory.decision = &decision{why: t.why}
	if options.Rank {
		return render.Ranking{Choice: choice}, stop
	}
	return choice, stop
}

func (t *thought) working() *result.Working {
	return render.GameTrace(t.at.Machine, t.at.rules.players(), t.Result, t.options, len(t.deals))
}

func (t *thought) basis() render.Basis {
	return render.Basis{
		Players: t.at.rules.players(), Exact: t.Exact && !t.sampled, Depth: t.Depth, Judged: t.at.HasJudgment(),
		Tabled: t.Tabled, Deals: len(t.deals), Sampled: t.sampled, Stopped: t.stopped,
	}
}

// choice puts a thought in the model's terms.
func (t *thought) choice(worded bool) (*render.Choice, error) {
	c := &render.Choice{Basis: t.basis(), Mover: t.Mover, Value: t.Value, Nodes: t.Nodes, Leaves: t.Leaves}
	low, high := t.at.rules.UtilityBounds(t.at.Start)
	c.Over, c.TwoSided = len(t.Options) == 0 && t.Exact, low < 0 && high > 0
	for _, option := range t.Options {
		says, err := t.says(option.Move)
		if err != nil {
			return nil, err
		}
		c.Options = append(c.Options, render.Option{
			Action: t.at.Text(option.Move), Says: says, Value: option.Value,
			Exact: option.Exact && !t.sampled, Odds: t.at.rules.Odds(option.Move),
		})
	}
	if len(t.Options) == 0 || t.Mover == game.Chance {
		return c, nil
	}
	var err error
	c.Line, err = t.tell(t.at, t.Options[0].Line, t.Value, worded && !t.options.Rank)
	return c, err
}

// says words a first move, in a state that gives nothing away.
func (t *thought) says(move machine.Move) (string, error) {
	state := t.at.state
	if t.deals != nil {
		state = t.deals[0].State
	}
	says, err := t.at.Says(state, move)
	return says, withPath(err, t.at.path)
}

// tell words a line from a position. With deals there is no one state to draw, nor more than one move.
func (t *thought) tell(from gamePosition, moves []machine.Move, worth float64, worded bool) (line render.Line, err error) {
	line.Value = worth
	if line.Route, err = from.line(moves, worded && t.deals == nil); err != nil || !worded {
		return line, err
	}
	if t.deals != nil {
		line.Legs[0].Says, err = t.says(moves[0])
		return line, err
	}
	end, err := from.then(moves...)
	if err != nil {
		return line, err
	}
	mover, next, err := end.options()
	line.Over, line.Chance = len(next) == 0, len(next) > 0 && mover == game.Chance
	state := slices.Clone(from.state)
	for i := 0; i < len(moves) && err == nil; i++ {
		line.Repeats = line.Repeats || slices.Equal(state, end.state)
		err = from.Apply(state, moves[i], state)
	}
	return line, err
}

// compareOnGame answers `compare` for a game.
func (q Query) compareOnGame(position position) (result.Result, error) {
	if q.Trace {
		return nil, q.Errorf(q, "`compare` has no working to trace; trace one `best`")
	}
	at, err := newGameRules(position.Machine).start().follow(position.path)
	if err != nil {
		return nil, err
	}
	labels, contestants, err := q.gameContestants(at)
	if err != nil {
		return nil, err
	}
	var compared render.GamesCompared
	for i, options := range contestants {
		start := time.Now()
		t, stop := q.think(at, options)
		if t == nil {
			return nil, stop
		}
		run := render.GameRun{Label: labels[i], Time: time.Since(start)}
		if run.Choice, err = t.choice(false); err != nil {
			return nil, err
		}
		if compared.Runs = append(compared.Runs, run); stop != nil {
			return compared, stop
		}
	}
	return compared, nil
}

// gameContestants are the algorithms after `using`, or else both, to a depth that minimax can reach if there is a judgment.
func (q Query) gameContestants(at gamePosition) (labels []string, contestants []game.Options, err error) {
	for _, using := range q.Using {
		options, err := gameOptions(q.Take(using, gameOffers()))
		if err != nil {
			return nil, nil, err
		}
		labels, contestants = append(labels, strings.Join(strings.Fields(using.Source()), " ")), append(contestants, options)
	}
	switch {
	case len(labels) > 0:
		return labels, contestants, nil
	case at.HasJudgment():
		return []string{"alphabeta(depth = 2)", "minimax(depth = 2)"}, []game.Options{{Depth: 2}, {Depth: 2, Minimax: true}}, nil
	}
	return []string{"alphabeta", "minimax"}, []game.Options{{}, {Minimax: true}}, nil
}
