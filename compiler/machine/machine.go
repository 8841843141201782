package machine

import (
	"context"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Machine is a problem or game that is ready to be searched. No method keeps
// or changes a state that it is given. An error is the context's, or else a
// *source.Error at the place in the model, to which the caller adds the path.
type Machine struct {
	Name  string // with its arguments
	Game  bool
	Start State // every state has this length
	// Players has the two players of a game; the first maximises.
	Players *value.Set
	// Heuristics names a problem's heuristics in the order declared.
	Heuristics []string

	syntax *syntax.Machine
	eval   *ground.Evaluator
	ctx    context.Context

	// words is the state being looked at. All cells point into it.
	words     State
	variables []*variable
	size      int        // the number of cells
	names     *value.Map // of the cells

	chances, actions          moveSet
	moveCache                 moveCache
	goal, over, turn, utility *property
	turnCell                  *form.Cell // if `turn` just names a variable over the players
	heuristics                []*property
	judgment                  *judgment
	bounds                    *Bounds
	views                     []*syntax.View

	expanding []Move // kept for its storage

	shared       *shared
	compileAfter int
	rules        uint64 // how many have been made
	// Compiled code reads the move being applied here, and appends the moves that it finds.
	move      Move
	found     []Move
	mostFound int
}

// property is an expression that is asked of many states. Its value is kept as
// a real: truth is 0 or 1, and a player is a place in Players.
type property struct {
	routine[float64]
	syntax *syntax.Property
}

// SetContext replaces the context that stops long work inside one call.
func (m *Machine) SetContext(ctx context.Context) { m.ctx = ctx }

// HasGoal reports whether the problem has a `goal`.
func (m *Machine) HasGoal() bool { return m.goal != nil }

// HasView reports whether the model draws its states.
func (m *Machine) HasView() bool { return len(m.views) > 0 }

// Goal reports whether a state is a goal. Without a `goal` none is.
func (m *Machine) Goal(state State) (bool, error) { return m.holds(m.goal, state) }

// Estimate is the value of one of Heuristics, which is never negative.
func (m *Machine) Estimate(heuristic int, state State) (float64, error) {
	return m.ask(m.heuristics[heuristic], state)
}

// Over reports whether a game has ended. A problem never has.
func (m *Machine) Over(state State) (bool, error) { return m.holds(m.over, state) }

// Turn gives the player to move in a game, as a place in Players.
func (m *Machine) Turn(state State) (int, error) {
	if m.turnCell != nil {
		m.load(state)
		return int(m.turnCell.Get()), nil
	}
	player, err := m.ask(m.turn, state)
	return int(player), err
}

// Utility is what a game that is over is worth to the first player.
func (m *Machine) Utility(state State) (float64, error) { return m.ask(m.utility, state) }

func (m *Machine) holds(p *property, state State) (bool, error) {
	if p == nil {
		return false, nil
	}
	truth, err := m.ask(p, state)
	return truth != 0, err
}

func (m *Machine) ask(p *property, state State) (float64, error) {
	m.load(state)
	if result, done := p.run(m); done && (result >= 0 || p == m.utility) {
		return result, nil
	}
	return m.interpretProperty(p.syntax)
}

func (m *Machine) load(state State) { copyState(m.words, state) }

// copyState beats copy for the word or two of most states.
func copyState(to, from State) {
	if last := len(from) - 1; last < 2 {
		to[0], to[last] = from[0], from[last]
	} else {
		copy(to, from)
	}
}

// begin gives the evaluator a fresh allowance of work.
func (m *Machine) begin() { m.eval.Begin(m.ctx, m.syntax.Name.Span) }

func (m *Machine) errorf(at syntax.Node, format string, args ...any) error {
	return m.eval.Locate(source.Errorf(at.Where(), format, args...))
}
