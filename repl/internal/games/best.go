package games

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// mostTracedSteps is the size of the tree that `trace` shows.
const mostTracedSteps = 150

type searchOptions = game.Options[machine.Move]

var offers = []query.Offer{
	{Name: "alphabeta", Options: []string{"depth", "seconds", "plain"}, Traces: true},
	{Name: "minimax", Options: []string{"depth"}, Traces: true},
}

func optionsOf(a *query.Algorithm, err error) (searchOptions, error) {
	if err != nil {
		return searchOptions{}, err
	}
	const longest = 1e9
	seconds := a.Between("seconds", math.SmallestNonzeroFloat64, longest, "a number of seconds above 0", 0)
	options := searchOptions{Minimax: a.Name == "minimax", Depth: a.Count("depth", 1, 0), Time: time.Duration(math.Ceil(seconds * float64(time.Second)))}
	if a.Flag("plain", false) {
		if options.Minimax, options.Prune = true, true; options.Time > 0 {
			return options, a.Env.Errorf(a.Settings["seconds"], "plain alpha-beta makes one pass, so it takes a `depth` and no `seconds`")
		}
	}
	return options, a.Err
}

// analysis is a search from a position, as the player to move can make it.
type analysis struct {
	*game.Result[machine.Move]
	at      position.Position
	rules   *rules
	options searchOptions
	// deals are the states that the mover may be in, if they have not seen every move.
	deals   []game.Deal
	sampled bool
	stopped bool
}

// analyse searches a position. If it is stopped, the analysis is the best so far.
func (q Query) analyse(at position.Position, g *rules, options searchOptions) (*analysis, error) {
	a := &analysis{at: at, rules: g, options: options}
	mover, _, err := movesAt(at)
	if err == nil && mover != game.Chance {
		a.deals, a.sampled, err = q.dealsFor(at, mover)
	}
	if err != nil {
		return nil, err
	}
	if !options.Minimax {
		options.Table = q.tableFor(at)
	}
	options.Progress = func(_, nodes int) { q.Progress("searching: nodes", nodes, 0) }
	if a.deals == nil {
		a.Result, err = game.Search(q.Ctx, g, at.State, options)
	} else {
		a.Result, err = game.Average(q.Ctx, g, a.deals, options)
	}
	if a.stopped = query.Stopped(err); a.stopped {
		// What was found has yet to be put in words.
		at.SetContext(context.WithoutCancel(q.Ctx))
		return a, q.Ctx.Err()
	}
	if err != nil {
		return nil, searchError(at, err)
	}
	return a, nil
}

// dealsFor gives the states that a player may be in, or none if they know.
func (q Query) dealsFor(at position.Position, player int) (deals []game.Deal, sampled bool, err error) {
	knowledge, err := game.Observe(rulesOf(at), player, at.Start, at.History)
	if err == nil && !knowledge.Complete() {
		deals, sampled, err = knowledge.Deals(q.Ctx, q.Seed)
	}
	return deals, sampled, searchError(at, err)
}

// best answers `best` and `rank`.
func (q Query) best(at position.Position) (result.Result, error) {
	options, err := optionsOf(q.Algorithm(offers...))
	if err != nil {
		return nil, err
	}
	if options.Rank = q.Verb == syntax.Rank; q.Tracing() {
		options.Trace = mostTracedSteps
	}
	a, stop := q.analyse(at, rulesOf(at), options)
	if a == nil {
		return nil, stop
	}
	if err := q.ShowWorking(a.working, nil); err != nil {
		return nil, err
	}
	choice, err := a.choice(q.Shown)
	if err != nil {
		return nil, err
	}
	*q.Decision = func(env *query.Env, question position.Question) (result.Result, error) {
		return Query{Env: env, Memory: q.Memory}.why(a, question)
	}
	if options.Rank {
		return result.Ranking{Choice: choice}, stop
	}
	return choice, stop
}

func (a *analysis) basis() result.Basis {
	low, high := a.rules.UtilityBounds(a.at.Start)
	return result.Basis{
		Players: playersOf(a.at), Exact: a.Exact && !a.sampled, Depth: a.Depth, Judged: a.at.HasJudgment(),
		Tabled: a.Tabled, Deals: len(a.deals), Sampled: a.sampled, Stopped: a.stopped, TwoSided: low < 0 && high > 0,
	}
}

// choice puts an analysis in the model's terms.
func (a *analysis) choice(worded bool) (*result.Choice, error) {
	c := &result.Choice{Basis: a.basis(), Mover: a.Mover, Value: a.Value, Nodes: a.Nodes, Leaves: a.Leaves}
	c.Over = len(a.Options) == 0 && a.Exact
	for _, option := range a.Options {
		says, err := a.says(option.Move)
		if err != nil {
			return nil, err
		}
		c.Options = append(c.Options, result.Option{
			Action: a.at.Text(option.Move), Says: says, Value: option.Value,
			Exact: option.Exact && !a.sampled, Odds: a.rules.Odds(option.Move),
		})
	}
	if len(a.Options) == 0 || a.Mover == game.Chance {
		return c, nil
	}
	var err error
	c.Line, err = a.tell(a.at, a.Options[0].Line, a.Value, worded && !a.options.Rank)
	return c, err
}

// says words a first move, in a state that gives nothing away.
func (a *analysis) says(move machine.Move) (string, error) {
	state := a.at.State
	if a.deals != nil {
		state = a.deals[0].State
	}
	says, err := a.at.Says(state, move)
	return says, a.at.WithPath(err)
}

// tell words a line from a position. With deals there is no one state to draw, nor more than one move.
func (a *analysis) tell(from position.Position, moves []machine.Move, worth float64, worded bool) (line result.Line, err error) {
	line.Value = worth
	if line.Route, err = from.Route(moves, worded && a.deals == nil); err != nil || !worded {
		return line, err
	}
	if a.deals != nil {
		line.Legs[0].Says, err = a.says(moves[0])
		return line, err
	}
	end, err := from.Then(moves...)
	if err != nil {
		return line, err
	}
	mover, next, err := movesAt(end)
	line.Over, line.Chance = len(next) == 0, len(next) > 0 && mover == game.Chance
	state := slices.Clone(from.State)
	for i := 0; i < len(moves) && err == nil; i++ {
		line.Repeats = line.Repeats || slices.Equal(state, end.State)
		if mover, err = from.Turn(state); err == nil {
			line.Movers, err = append(line.Movers, mover), from.Apply(state, moves[i], state)
		}
	}
	return line, err
}

// compare answers `compare` for a game.
func (q Query) compare(at position.Position) (result.Result, error) {
	if q.Trace {
		return nil, q.Errorf(q, "`compare` has no working to trace; trace one `best`")
	}
	labels, contestants, err := q.contestants(at)
	if err != nil {
		return nil, err
	}
	var compared result.GamesCompared
	for i, options := range contestants {
		start := time.Now()
		a, stop := q.analyse(at, rulesOf(at), options)
		if a == nil {
			return nil, stop
		}
		run := result.GameRun{Label: labels[i], Time: time.Since(start)}
		if run.Choice, err = a.choice(false); err != nil {
			return nil, err
		}
		if compared.Runs = append(compared.Runs, run); stop != nil {
			return compared, stop
		}
	}
	return compared, nil
}

// contestants are the algorithms after `using`, or else both, to a depth that minimax can reach if there is a judgment.
func (q Query) contestants(at position.Position) (labels []string, contestants []searchOptions, err error) {
	for _, using := range q.Using {
		options, err := optionsOf(q.Take(using, offers))
		if err != nil {
			return nil, nil, err
		}
		labels, contestants = append(labels, position.Label(using)), append(contestants, options)
	}
	switch {
	case len(labels) > 0:
		return labels, contestants, nil
	case at.HasJudgment():
		return []string{"alphabeta(depth = 2)", "minimax(depth = 2)"}, []searchOptions{{Depth: 2}, {Depth: 2, Minimax: true}}, nil
	}
	return []string{"alphabeta", "minimax"}, []searchOptions{{}, {Minimax: true}}, nil
}
