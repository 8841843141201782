package render

import (
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) seated(r result.Seated) {
	p.say("You are " + r.Players[r.Person] + ", and the program is " + r.Players[1-r.Person] + ". To change sides, type `swap`.")
	if len(r.Secrets) > 0 {
		p.say("You alone have seen: " + strings.Join(r.Secrets, "; ") + ".")
	}
}

func (p *printer) moves(r result.Moves) {
	p.say(strings.Join(lists.Map(r.Legs, func(leg result.Leg) string { return named(leg.Action, leg.Says) }), ", "))
}

func (p *printer) playedMove(r *result.PlayedMove) {
	switch {
	case r.Hidden:
		p.say("Chance: something that only " + r.Players[r.Witness] + " sees")
	case r.Mover == result.Chance:
		p.say("Chance: " + r.Says)
	default:
		p.say(r.Players[r.Mover] + ": " + named(r.Action, r.Says))
	}
}

func (p *printer) scene(r result.Scene) {
	if r.Pictures == nil {
		p.say(r.Text)
	}
	p.Pictures(r.Pictures)
}

func (p *printer) played(r *result.Played) {
	if r.Told {
		p.say("You have left the game.")
		return
	}
	if !r.Over {
		p.say("The game is left unfinished.")
		if len(r.Actions) > 0 && !r.Secret {
			p.sayIn(result.Faint, "To go on from here:")
			p.line(prose.Printable("play " + r.Game + " after [" + strings.Join(r.Actions, ", ") + "]"))
		}
		return
	}
	p.scene(r.Scene)
	p.Skip()
	switch worth := " (" + worthTo(r.Players, r.Value) + ")."; {
	case r.Value == 0:
		p.sayIn(result.Strong, "The game is over: a draw"+worth)
	case r.Value > 0 == (r.Person == 0):
		p.sayIn(result.Good, "The game is over, in your favour"+worth)
	default:
		p.sayIn(result.Strong, "The game is over, in the program's favour"+worth)
	}
}
