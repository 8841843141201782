package game

import (
	"context"
	"errors"
	"time"
)

// State is a position. All states of a game have the same length, and two are
// the same exactly when their words are.
type State = []uint64

// Game is the rules of a game whose moves have type M. Values take the view of player 0.
type Game[M any] interface {
	Over(State) (bool, error)
	Utility(State) (float64, error)
	Turn(State) (int, error)
	// Moves appends the moves from a state that is not over: at least one, and
	// either all actions or all outcomes of chance.
	Moves(State, []M) ([]M, error)
	Apply(state State, move M, next State) error

	// Odds is the probability of an outcome of chance, and 0 for an action.
	Odds(M) float64
	// Hint is a number that like moves from different states tend to share.
	Hint(M) uint64
	// Same reports whether two moves, which may be from different states, are the same to a player.
	Same(a, b M) bool
	// Witness is the one player who sees a move, or Both.
	Witness(State, M) (int, error)

	// Freeze tells the judgment in which state the decision is taken.
	Freeze(State) error
	Judge(State) (float64, error)
	HasJudgment() bool

	// UtilityBounds holds the utility of every end that can be reached from a
	// state, and JudgmentBounds every judgment. Either may be infinite.
	UtilityBounds(State) (low, high float64)
	JudgmentBounds() (low, high float64)
}

// Besides the players 0 and 1, a move may be Chance's, and be seen by Both.
const (
	Chance = 2
	Both   = -1
)

// Options says how to search. The zero value is alpha-beta for the best move:
// to the end of the game, or within DefaultNodes if the game has a judgment.
type Options[M any] struct {
	// Minimax asks for the textbook recursion, and Prune adds to it α and β and
	// nothing else. Of moves with equal values it then takes the first.
	Minimax, Prune bool
	// Rank asks for the value of every move, not just the best.
	Rank bool
	// Among, if set, says which of the first moves are considered.
	Among func(M) bool

	// Limits; 0 is none. Alpha-beta looks one action ahead whatever Nodes and
	// Time are, and minimax heeds only Depth.
	Depth int
	Nodes int
	Time  time.Duration

	// Table, if set, has solved states, which alpha-beta does not search again.
	Table *Table
	// Trace is the number of steps to keep of the search tree.
	Trace    int
	Progress func(depth, nodes int)
}

// Option is a first move with what it leads to.
type Option[M any] struct {
	Move  M
	Value float64
	// Exact is true if Value rests on neither a depth limit nor a sample.
	Exact bool
	// Line is the best play, from Move until the end, the depth limit, a
	// repetition or a move of chance.
	Line []M

	score score
	place int // among the moves of the state
}

// Result is what a search found.
type Result[M any] struct {
	// Options has the best move, or all in order of merit. Where chance moves
	// first it has the outcomes, and where the game is over, nothing.
	Options []Option[M]
	Mover   int
	Value   float64
	Exact   bool

	// Depth is the limit under which the values were found, or 0 if there was none.
	Depth int
	// Nodes counts the states visited, each time; Leaves those that were scored.
	Nodes, Leaves int
	// Tabled is true if the values came from a table: that of Options, or one
	// that the search made for itself.
	Tabled bool

	// Passes and Steps are kept for Options.Trace. Steps belong to the last pass.
	Passes []Pass[M]
	Steps  []*Step[M]
}

// Fault is an error of the game's, with the moves that lead to it.
type Fault[M any] struct {
	Path []M
	Err  error
}

func (f *Fault[M]) Error() string { return f.Err.Error() }
func (f *Fault[M]) Unwrap() error { return f.Err }

// Search chooses a move. If ctx ends it gives the context's error along with
// the best that it had found, which may have no options.
func Search[M any](ctx context.Context, g Game[M], state State, options Options[M]) (*Result[M], error) {
	if g.HasJudgment() {
		if err := g.Freeze(state); err != nil {
			return &Result[M]{}, &Fault[M]{Err: err}
		}
	}
	options.Depth = min(options.Depth, MaxDepth)
	w := newWalker(ctx, g, state, options)
	if options.Minimax {
		return newTextbook(w).run()
	}
	return newSearcher(w).run()
}

func interrupted(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
