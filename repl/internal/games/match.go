package games

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// Match is a game between a person and the program. A front end drives it move
// by move: it calls Advance until that has nothing to tell, and then asks the person.
type Match struct {
	query   Query
	options searchOptions
	at      position.Position
	person  int

	// turns has the positions in which the person moved, for Undo.
	turns []position.Position
	// latest is the search behind the program's last move or hint, for Why.
	latest *analysis
}

// Refusal is the error for something that cannot be done just now. The match goes on.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func (q Query) play(at position.Position) (result.Result, error) {
	if q.Play == nil {
		return nil, q.Errorf(q, "`play` needs a person to type moves, and there is no input here")
	}
	if q.Trace {
		return nil, q.Errorf(q, "`play` has no working to trace; trace one `best`")
	}
	options, err := optionsOf(q.Algorithm(offers...))
	if err != nil {
		return nil, err
	}
	// Someone is waiting, so even a game with no judgment is not searched to the end at any cost.
	if !at.HasJudgment() && options.Depth == 0 && options.Time == 0 {
		options.Nodes = game.PatientNodes
	}
	// Where chance moves first, `turn` need not name anyone yet.
	person, _ := at.Turn(at.State)
	played, err := q.Play(&Match{query: q, options: options, at: at, person: person})
	if played == nil {
		return nil, err
	}
	return played, err
}

// SetContext replaces the context that stops the program's thinking, which at first is that of the query.
func (m *Match) SetContext(ctx context.Context) {
	env := *m.query.Env
	env.Ctx, m.query.Env = ctx, &env
	m.at.SetContext(ctx)
}

// Reseed gives chance other throws than the query's seed does.
func (m *Match) Reseed(offset uint64) {
	env := *m.query.Env
	env.Seed, m.query.Env = env.Seed+offset, &env
}

// Players names both players.
func (m *Match) Players() result.Players { return playersOf(m.at) }

// Person is the person's side, as a place in Players.
func (m *Match) Person() int { return m.person }

// Seat gives the person a side.
func (m *Match) Seat(person int) (result.Seated, error) {
	m.person, m.turns = person, nil
	seated := result.Seated{Players: m.Players(), Person: person}
	state := slices.Clone(m.at.Start)
	for _, move := range m.at.History {
		witness, err := rulesOf(m.at).Witness(state, move)
		if err == nil && witness == person {
			var says string
			says, err = m.at.Says(state, move)
			seated.Secrets = append(seated.Secrets, says)
		}
		if err = cmp.Or(err, m.at.Apply(state, move, state)); err != nil {
			return seated, err
		}
	}
	return seated, nil
}

// Advance lets chance or the program make one move, and tells what the person
// may know of it. It gives nil if the person is to move or the game is over.
func (m *Match) Advance() (*result.PlayedMove, error) {
	mover, moves, err := movesAt(m.at)
	if err != nil || len(moves) == 0 {
		return nil, err
	}
	if err := m.query.Ctx.Err(); err != nil || mover == m.person {
		return nil, err
	}
	move, err := m.choose(mover, moves)
	if err != nil {
		return nil, err
	}
	told := &result.PlayedMove{Players: m.Players(), Mover: mover}
	told.Witness, err = rulesOf(m.at).Witness(m.at.State, move)
	if told.Hidden = told.Witness != game.Both && told.Witness != m.person; err == nil && !told.Hidden {
		told.Action = m.at.Text(move)
		told.Says, err = m.at.Says(m.at.State, move)
	}
	if err != nil {
		return nil, m.at.WithPath(err)
	}
	m.at, err = m.at.Then(move)
	return told, err
}

// choose picks the move of chance or of the program.
func (m *Match) choose(mover int, moves []machine.Move) (machine.Move, error) {
	if mover == game.Chance {
		// Each throw has a stream of its own, so that Undo does not throw again.
		const throws = 1 << 32
		return game.Draw(rulesOf(m.at), moves, rand.New(rand.NewPCG(m.query.Seed, throws+uint64(len(m.at.History))))), nil
	}
	if m.latest = nil; len(moves) == 1 {
		return moves[0], nil
	}
	a, err := m.query.analyse(m.at, rulesOf(m.at), m.options)
	if err != nil {
		return machine.Move{}, err
	}
	m.latest = a
	return a.Options[0].Move, nil
}

// Moves lists the legal moves. There are none once the game is over.
func (m *Match) Moves() (result.Moves, error) {
	_, moves, err := movesAt(m.at)
	legal := result.Moves{Legs: make([]result.Leg, len(moves))}
	for i := 0; i < len(moves) && err == nil; i++ {
		legal.Legs[i].Action = m.at.Text(moves[i])
		legal.Legs[i].Says, err = m.at.Says(m.at.State, moves[i])
		err = m.at.WithPath(err)
	}
	return legal, err
}

// Move makes the move that the person means by a text.
func (m *Match) Move(text string) error {
	if mover, moves, _ := movesAt(m.at); len(moves) > 0 && mover != m.person {
		return Refusal("it is not your turn")
	}
	move, err := understand(m.at, text)
	if err == nil {
		m.turns, m.latest = append(m.turns, m.at), nil
		m.at, err = m.at.Then(move)
	}
	return err
}

// understand finds the move that a person means. Its arguments alone will do, if only one move has them.
func understand(at position.Position, text string) (machine.Move, error) {
	move, err := at.Find(at.State, text)
	refusal, ok := errors.AsType[*source.Error](err)
	if !ok || refusal.Span.File != nil {
		return move, at.WithPath(err)
	}
	var found []machine.Move
	for _, name := range at.ActionNames() {
		if move, err := at.Find(at.State, name+"("+text+")"); err == nil {
			found = append(found, move)
		}
	}
	if len(found) != 1 {
		return move, Refusal(refusal.Message)
	}
	return found[0], nil
}

// Undo takes back the person's last move, and what followed it.
func (m *Match) Undo() error {
	last := len(m.turns) - 1
	if last < 0 {
		return Refusal("there is no move of yours to take back")
	}
	m.at, m.turns, m.latest = m.turns[last], m.turns[:last], nil
	return nil
}

// Hint gives what the program would do in the person's place.
func (m *Match) Hint() (choice *result.Choice, err error) {
	if m.latest, err = m.query.analyse(m.at, rulesOf(m.at), m.options); err != nil {
		return nil, err
	}
	if choice, err = m.latest.choice(true); err == nil {
		choice.Line.Views, choice.Line.AllViews = nil, nil // the person has the board before them
	}
	return choice, err
}

// Why tells what is right or wrong with a move of the person's. With no move it is about the last hint or
// move of the program's. Once the game is over, a move stands in the place of the person's last.
func (m *Match) Why(move string) (*result.MoveReason, error) {
	a, at := m.latest, m.at
	if over, _ := at.Over(at.State); over && len(m.turns) > 0 && (move != "" || a == nil) {
		if at = m.turns[len(m.turns)-1]; move == "" {
			return m.weigh(at, m.at.History[len(at.History)])
		}
	}
	switch {
	case move != "":
		asked, err := understand(at, move)
		if err != nil {
			return nil, err
		}
		return m.weigh(at, asked)
	case a == nil || len(a.Options) == 0:
		return nil, Refusal("`why` follows a hint, or a move that the program had to think about; try `why not MOVE`")
	case a.Mover != m.person && slices.ContainsFunc(a.at.History, machine.Move.Hidden):
		return nil, Refusal("the program's reasons would give away what it has seen")
	}
	return m.query.contrast(a, a.at, a.Options[0].Move, true)
}

// weigh sets a move beside the best.
func (m *Match) weigh(at position.Position, move machine.Move) (*result.MoveReason, error) {
	a, err := m.query.analyse(at, rulesOf(at), m.options)
	if err != nil {
		return nil, err
	}
	return m.query.contrast(a, at, move, true)
}

// Outcome is the result of the match as it stands, also if it was stopped.
func (m *Match) Outcome() (played *result.Played, err error) {
	at := m.at
	at.SetContext(context.WithoutCancel(m.query.Ctx))
	defer at.SetContext(m.query.Ctx)
	played = &result.Played{
		Players: m.Players(), Person: m.person, Game: m.query.Subject.Where().Source(),
		Actions: lists.Map(at.History, at.Text), Secret: slices.ContainsFunc(at.History, machine.Move.Hidden),
	}
	if played.Over, err = at.Over(at.State); played.Over {
		if played.Value, err = at.Utility(at.State); err == nil {
			played.Scene, err = sceneOf(at, []game.Deal{{State: at.State}})
		}
	}
	return played, at.WithPath(err)
}

// Scene shows the position as the person knows it. It is drawn from the deals
// that they may be in, so not even a careless view gives anything away.
func (m *Match) Scene() (result.Scene, error) {
	deals, _, err := m.query.dealsFor(m.at, m.person)
	if err != nil {
		return result.Scene{}, err
	}
	if deals == nil {
		deals = []game.Deal{{State: m.at.State}}
	}
	scene, err := sceneOf(m.at, deals)
	return scene, m.at.WithPath(err)
}
