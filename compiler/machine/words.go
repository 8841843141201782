package machine

import (
	"slices"
	"strings"
	"unicode"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Text writes a move as the model would: `go(Davis)`.
func (m *Machine) Text(move Move) string { return m.write(move, value.Value.String) }

func (m *Machine) write(move Move, write func(value.Value) string) string {
	s, rest := move.rule.action.syntax, m.arguments(move)
	var repack func(*syntax.Pattern) value.Value
	repack = func(pattern *syntax.Pattern) (v value.Value) {
		if pattern.Name == nil {
			return value.Tuple(value.ListOf(pattern.Parts, repack))
		}
		v, rest = rest[0], rest[1:]
		return v
	}
	var args []value.Value
	for _, binder := range s.Loop.Binders {
		args = append(args, value.ListOf(binder.Patterns, repack)...)
	}
	return applied(s.Name.Text, args, write)
}

// Says words a move from a state by its `says`, or else gives its Text.
func (m *Machine) Says(state State, move Move) (text string, err error) {
	says := move.rule.action.syntax.Says
	if says == nil {
		return m.Text(move), nil
	}
	m.load(state)
	err = m.with(move, func() error {
		v, err := m.eval.Shown(says)
		if err == nil {
			text = value.Display(v)
		}
		return err
	})
	return text, err
}

// SeenBy gives the one player who sees a Hidden outcome from a state, as a place in Players.
func (m *Machine) SeenBy(state State, move Move) (player int, err error) {
	m.load(state)
	err = m.with(move, func() error {
		player, err = m.player(move.rule.action.syntax.SeenBy)
		return err
	})
	return player, err
}

// Find gives the move from a state that a person means by text: its Text or
// what it Says, and failing that, either with other spaces, quotes or brackets.
// A refusal is a *source.Error with no position that lists the legal moves.
func (m *Machine) Find(state State, text string) (Move, error) {
	if over, err := m.Over(state); err != nil {
		return Move{}, err
	} else if over {
		return Move{}, source.Errorf(source.Span{}, "`%s` is not legal here: the game is over", text)
	}
	moves, err := m.Moves(state, nil)
	if err != nil {
		return Move{}, err
	}
	spellings := []func(Move) (string, error){
		func(move Move) (string, error) { return m.Text(move), nil },
		func(move Move) (string, error) { return m.write(move, value.Display), nil },
		func(move Move) (string, error) { return m.Says(state, move) },
	}
	for _, tidy := range []func(string) string{strings.TrimSpace, bare} {
		for _, spell := range spellings {
			for _, move := range moves {
				if spelt, err := spell(move); err != nil || tidy(spelt) == tidy(text) {
					return move, err
				}
			}
		}
		// An illegal `slide(8)` must not pass for the move that says "slide 8".
		if m.callsAction(text) {
			spellings = spellings[:2]
		}
	}
	return Move{}, source.Errorf(source.Span{}, "`%s` is not legal here; %s", text, m.legal(moves))
}

func (m *Machine) callsAction(text string) bool {
	name, _, isCall := strings.Cut(text, "(")
	return isCall && slices.Contains(m.ActionNames(), strings.TrimSpace(name))
}

// ActionNames lists the names of the actions and of the chances, each once.
func (m *Machine) ActionNames() (names []string) {
	for _, a := range slices.Concat(m.actions.actions, m.chances.actions) {
		if !slices.Contains(names, a.syntax.Name.Text) {
			names = append(names, a.syntax.Name.Text)
		}
	}
	return names
}

// bare leaves the words and numbers of a text, with one space between them.
func bare(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`"()[],`, r)
	}), " ")
}

func (m *Machine) legal(moves []Move) string {
	const most = 40
	var texts []string
	for _, move := range moves[:min(len(moves), most)] {
		texts = append(texts, m.Text(move))
	}
	switch list := strings.Join(slices.Compact(texts), ", "); {
	case len(moves) == 0:
		return "no action is"
	case len(moves) == 1:
		return "only " + list + " is"
	case len(moves) > most:
		return "the legal ones are " + list + " and " + value.Grouped(int64(len(moves)-most)) + " more"
	default:
		return "the legal ones are " + list
	}
}
