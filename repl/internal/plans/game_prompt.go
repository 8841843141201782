package plans

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/render"
)

// prompt asks the person for one move or command, and carries it out.
func (m *match) prompt(moves []machine.Move) error {
	if !m.drawn {
		if err := m.draw(); err != nil {
			return err
		}
	}
	render.EndOfReply(m.Person)
	line, err := m.Input(m.at.rules.players()[m.person]+"> ", m.completions(moves))
	if line = strings.TrimSpace(line); err != nil || line == "" {
		return err
	}
	move, refusal := m.understand(line, moves)
	if refusal == nil {
		m.turns, m.latest = append(m.turns, m.at), nil
		return m.move(move, m.person)
	}
	command, rest, _ := strings.Cut(strings.TrimPrefix(line, ":"), " ")
	if command == "why" {
		return m.explain(strings.TrimSpace(rest), moves)
	}
	if len(moves) == 0 && (command == "moves" || command == "hint") {
		return m.announce(render.PlayRefusal("the game is over"))
	}
	switch strings.TrimPrefix(line, ":") {
	case "quit":
		return errQuit
	case "help":
		return m.announce(render.PlayHelp())
	case "board":
		return m.draw()
	case "moves":
		return m.list(moves)
	case "undo":
		return m.undo()
	case "hint":
		return m.suggest()
	case "swap":
		return m.seat(1 - m.person)
	}
	if players := m.at.rules.players(); slices.Contains(players[:], line) {
		return m.seat(slices.Index(players[:], line))
	}
	return m.refuse(refusal)
}

func (m *match) completions(moves []machine.Move) (choices []string) {
	for _, move := range moves {
		choices = append(choices, m.at.Text(move))
	}
	for _, move := range choices[:len(moves)] {
		choices = append(choices, "why not "+move)
	}
	return append(choices, "hint", "why", "undo", "swap", "moves", "board", "help", "quit")
}

// understand finds the move that a person means. Its arguments alone will do, if only one move has them.
func (m *match) understand(text string, moves []machine.Move) (machine.Move, error) {
	move, refusal := m.at.Find(m.at.state, text)
	if refusal == nil {
		return move, nil
	}
	var names []string
	var found []machine.Move
	for _, move := range moves {
		if name, _, _ := strings.Cut(m.at.Text(move), "("); !slices.Contains(names, name) {
			names = append(names, name)
			if move, err := m.at.Find(m.at.state, name+"("+text+")"); err == nil {
				found = append(found, move)
			}
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	return move, refusal
}

// refuse tells the person that a move is not legal. Any other error ends the match.
func (m *match) refuse(err error) error {
	if refusal, ok := errors.AsType[*source.Error](err); ok && refusal.Span.File == nil {
		return m.announce(render.PlayRefusal(refusal.Message))
	}
	return withPath(err, m.at.path)
}

func (m *match) list(moves []machine.Move) error {
	legs := make([]render.Leg, len(moves))
	for i, move := range moves {
		says, err := m.at.Says(m.at.state, move)
		if err != nil {
			return withPath(err, m.at.path)
		}
		legs[i] = render.Leg{Action: m.at.Text(move), Says: says}
	}
	return m.announce(render.PlayMoves(legs))
}

func (m *match) undo() error {
	if len(m.turns) == 0 {
		return m.announce(render.PlayRefusal("there is no move of yours to take back"))
	}
	last := len(m.turns) - 1
	m.at, m.turns, m.latest, m.drawn = m.turns[last], m.turns[:last], nil, false
	return nil
}

func (m *match) suggest() (err error) {
	if m.latest, err = m.think(m.at, m.search); err != nil {
		return err
	}
	choice, err := m.latest.choice(true)
	if err != nil {
		return err
	}
	choice.Line.Views = nil // the person has the board before them
	return m.announce(choice)
}

// explain answers `why` about the last hint or move of the program's, or `why [not] MOVE` about one of the person's.
func (m *match) explain(question string, moves []machine.Move) error {
	t, asked := m.latest, ""
	switch {
	case len(moves) == 0 && len(m.turns) > 0 && (question != "" || t == nil):
		return m.explainLastTurn(question)
	case question != "":
		move, err := m.understand(strings.TrimPrefix(question, "not "), moves)
		if err != nil {
			return m.refuse(err)
		}
		if t, err = m.think(m.at, m.search); err != nil {
			return err
		}
		asked = m.at.Text(move)
	case t == nil:
		return m.announce(render.PlayRefusal("`why` follows a hint, or a move that the program had to think about; try `why not MOVE`"))
	case t.Mover != m.person && slices.ContainsFunc(t.at.history, machine.Move.Hidden):
		return m.announce(render.PlayRefusal("the program's reasons would give away what it has seen"))
	default:
		asked = m.at.Text(t.Options[0].Move)
	}
	reason, err := m.contrast(t, t.at, asked, true)
	if err != nil {
		return err
	}
	return m.announce(reason)
}

// explainLastTurn answers, once the game is over, about the person's last move or another in its place.
func (m *match) explainLastTurn(question string) error {
	then := *m
	then.at = m.turns[len(m.turns)-1]
	_, moves, err := then.at.options()
	if err != nil {
		return err
	}
	return then.explain(cmp.Or(question, m.at.path[len(then.at.path)]), moves)
}
