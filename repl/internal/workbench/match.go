package workbench

import (
	"context"
	"fmt"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/games"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/result"
)

// play takes up a match where the request has it, and does one thing there.
func (e *Engine) play(ctx context.Context, b *bench, request Request) (table *Table, err error) {
	b.player = func(match *games.Match) (err error) {
		match.Reseed(request.Seed)
		if person := request.Match.Person; person != nil && (*person == 0 || *person == 1) {
			if _, err := match.Seat(*person); err != nil {
				return err
			}
		}
		table, err = e.turn(match, request)
		return err
	}
	defer func() { b.player = nil }()
	defer b.rewind(len(b.steps))
	err = b.take(ctx, step{name: typedName, Asked: Asked{Text: request.Match.statement()}}, result.Discard)
	return table, err
}

func (m Match) statement() string {
	quoted := lists.Map(m.Actions, func(action string) string { return value.Text(action).String() })
	text := fmt.Sprintf("play %s after [%s]", m.Game.Subject, strings.Join(quoted, ", "))
	if m.Game.Using != "" {
		text += " using " + m.Game.Using
	}
	return text
}

func (e *Engine) turn(match *games.Match, request Request) (*Table, error) {
	var told *result.PlayedMove
	var err error
	switch request.Method {
	case Move:
		err = match.Move(request.Text)
	case Advance, Justify:
		told, err = match.Advance()
	case Advise:
		return nil, e.tell(match.Hint())
	}
	switch {
	case err != nil:
		return nil, err
	case request.Method == Justify:
		return nil, e.tell(match.Why(request.Text))
	}
	return tableOf(match, told)
}

func (e *Engine) tell(answer result.Result, err error) error {
	if err == nil {
		e.post(Message{Section: page.SectionOf(answer)})
	}
	return err
}

func tableOf(match *games.Match, told *result.PlayedMove) (*Table, error) {
	played, err := match.Outcome()
	if err != nil {
		return nil, err
	}
	table := &Table{Players: played.Players, Person: played.Person, Actions: append([]string{}, played.Actions...), Over: played.Over}
	if told != nil {
		table.Told, table.Chance = page.SectionOf(told), told.Mover == result.Chance
	}
	if played.Over {
		table.Scene = page.SectionOf(played)
		return table, nil
	}
	scene, err := match.Scene()
	if err != nil {
		return nil, err
	}
	table.Scene = page.SectionOf(scene)
	offers, err := match.Offers()
	table.Moves = lists.Map(offers, func(offer games.Offer) LegalMove { return LegalMove{offer.Action, offer.Says, offer.Squares} })
	return table, err
}
