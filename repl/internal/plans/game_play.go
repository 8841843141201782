package plans

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// errQuit ends a match.
var errQuit = errors.New("the match was left")

// match is a game between a person and the program.
type match struct {
	Query
	search game.Options
	at     gamePosition
	person int

	// turns has the positions in which the person moved, for `undo`.
	turns []gamePosition
	// latest is the search behind the program's last move or hint, for `why`.
	latest *thought
	drawn  bool // whether the person has seen the position
}

func (q Query) play(at gamePosition) (result.Result, error) {
	if q.Input == nil {
		return nil, q.Errorf(q, "`play` needs a person to type moves, and there is no input here")
	}
	if q.Trace {
		return nil, q.Errorf(q, "`play` has no working to trace; trace one `best`")
	}
	options, err := gameOptions(q.Algorithm(gameOffers()...))
	if err != nil {
		return nil, err
	}
	// Someone is waiting, so even a game with no judgment is not searched to the end at any cost.
	if !at.HasJudgment() && options.Depth == 0 && options.Time == 0 {
		options.Nodes = game.PatientNodes
	}
	m := &match{Query: q, search: options, at: at}
	// Where chance moves first, `turn` need not name anyone yet.
	person, _ := at.Turn(at.state)
	if err = m.announce(render.PlayOpening()); err == nil {
		err = m.seat(person)
	}
	for err == nil {
		err = m.advance()
	}
	if errors.Is(err, errQuit) || errors.Is(err, io.EOF) {
		err = nil
	}
	if err != nil && !query.Stopped(err) {
		return nil, err
	}
	m.at.SetContext(context.WithoutCancel(m.Ctx))
	played, failure := m.outcome()
	if failure != nil {
		return nil, failure
	}
	return played, err
}

// announce shows something to the person, who must see it even if the record is not printed.
func (m *match) announce(answer result.Result) error {
	return m.Person.Show(render.Aside{Result: answer})
}

// seat gives the person a side.
func (m *match) seat(person int) error {
	m.person, m.turns, m.drawn = person, nil, false
	var secrets []string
	state := slices.Clone(m.at.Start)
	for _, move := range m.at.history {
		witness, err := m.at.rules.Witness(state, move)
		if err == nil && witness == person {
			var says string
			says, err = m.at.Says(state, move)
			secrets = append(secrets, says)
		}
		if err = cmp.Or(err, m.at.Apply(state, move, state)); err != nil {
			return err
		}
	}
	return m.announce(render.PlaySide(m.at.rules.players(), person, secrets))
}

// advance lets chance, the program or the person take a turn.
func (m *match) advance() error {
	mover, moves, err := m.at.options()
	switch {
	case err != nil:
		return err
	case len(moves) == 0 && m.SharedInput:
		return errQuit
	case len(moves) == 0:
		return m.linger()
	case m.Ctx.Err() != nil:
		return m.Ctx.Err()
	case mover == m.person:
		return m.prompt(moves)
	case mover == game.Chance:
		// Each throw has a stream of its own, so that `undo` does not throw again.
		const throws = 1 << 32
		return m.move(game.Draw(m.at.rules, moves, rand.New(rand.NewPCG(m.Seed, throws+uint64(len(m.at.history))))), mover)
	case len(moves) == 1:
		m.latest = nil
		return m.move(moves[0], mover)
	}
	t, err := m.think(m.at, m.search)
	if err != nil {
		return err
	}
	m.latest = t
	// The thought's move may be from another deal.
	move, err := m.at.Find(m.at.state, m.at.Text(t.Options[0].Move))
	if err != nil {
		return err
	}
	return m.move(move, mover)
}

// linger tells how the game has ended, and stays for `undo` and `why`.
func (m *match) linger() error {
	if !m.drawn {
		played, err := m.outcome()
		if err == nil {
			err = m.announce(played)
		}
		if err == nil {
			err = m.announce(render.PlayEnding())
		}
		if m.drawn = true; err != nil {
			return err
		}
	}
	return m.prompt(nil)
}

// move makes a move, and tells of it unless it is the person's own.
func (m *match) move(move machine.Move, mover int) error {
	if mover != m.person {
		witness, err := m.at.rules.Witness(m.at.state, move)
		told := render.PlayedMove{Players: m.at.rules.players(), Mover: mover, Hidden: witness != game.Both && witness != m.person, Witness: witness}
		if err == nil && !told.Hidden {
			told.Action = m.at.Text(move)
			told.Says, err = m.at.Says(m.at.state, move)
		}
		if err == nil {
			err = m.announce(told)
		}
		if err != nil {
			return withPath(err, m.at.path)
		}
	}
	next, err := m.at.then(move)
	m.at, m.drawn = next, false
	return err
}

// outcome is the result of the match as it stands.
func (m *match) outcome() (*render.Played, error) {
	played := &render.Played{Players: m.at.rules.players(), Person: m.person, Game: m.Subject.Where().Source(), Actions: m.at.path}
	played.Secret = slices.ContainsFunc(m.at.history, machine.Move.Hidden)
	var err error
	if played.Over, err = m.at.Over(m.at.state); played.Over {
		if played.Value, err = m.at.Utility(m.at.state); err == nil {
			played.Scene, err = m.at.scene(m.at.state)
		}
	}
	played.Told = played.Over && m.drawn
	return played, withPath(err, m.at.path)
}

// scene shows a state as it is.
func (at gamePosition) scene(state machine.State) (scene render.Scene, err error) {
	if !at.HasView() {
		return render.Scene{Text: at.Describe(state)}, nil
	}
	scene.Pictures, err = position{at.Machine, state, at.path}.pictures()
	return scene, err
}

// draw shows the position as the person knows it. It is drawn from the deals
// that they may be in, so not even a careless view gives anything away.
func (m *match) draw() error {
	deals, _, err := m.dealsFor(m.at, m.person)
	if deals == nil {
		deals = []game.Deal{{State: m.at.state}}
	}
	var known render.Scene
	for i := 0; i < len(deals) && err == nil; i++ {
		var scene render.Scene
		if scene, err = m.at.scene(deals[i].State); i == 0 {
			known = scene
		}
		known.Blur(scene)
	}
	if err != nil {
		return err
	}
	if len(deals) > 1 && !m.at.HasView() {
		known.Text = m.describeCommon(deals)
	}
	m.drawn = true
	return m.announce(known)
}

// describeCommon writes the values that all the deals share, and `?` for the rest.
func (m *match) describeCommon(deals []game.Deal) string {
	settings := m.at.Point(deals[0].State)
	for _, deal := range deals {
		for i, setting := range m.at.Point(deal.State) {
			if setting != settings[i] {
				settings[i] = -1
			}
		}
	}
	var texts []string
	for i, dial := range m.at.Axes() {
		if settings[i] < 0 {
			texts = append(texts, dial.Name+" = ?")
		} else if v := dial.Values.At(settings[i]); v != value.Bool(false) {
			texts = append(texts, dial.Name+" = "+v.String())
		}
	}
	return strings.Join(texts, ", ")
}
