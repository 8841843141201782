package render

import (
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// Aside shows a result to people only, with no record.
type Aside struct{ result.Result }

func (Aside) Query() string      { return "" }
func (Aside) Record() *value.Map { return nil }

func saying(sentence string) *result.Working {
	w := &result.Working{}
	w.Say(sentence)
	return w
}

// PlayOpening starts a match.
func PlayOpening() result.Result {
	return saying("Type a move (Tab completes it), or `moves`, `hint`, `why`, `undo`, `swap`, `help` or `quit`.")
}

// PlayEnding follows the end of the game.
func PlayEnding() result.Result {
	return saying("Type `quit` to leave, or `undo` or `why` to look back.")
}

// PlaySide says who plays whom, and what chance has shown to the person alone.
func PlaySide(players Players, person int, secrets []string) result.Result {
	w := saying("You are " + players[person] + ", and the program is " + players[1-person] + ". To change sides, type `swap`.")
	if len(secrets) > 0 {
		w.Say("You alone have seen: " + strings.Join(secrets, "; ") + ".")
	}
	return w
}

// PlayHelp lists what a person can type in a match.
func PlayHelp() result.Result {
	w := &result.Working{}
	w.HeadedTable([]string{"type", "to"}, [][]string{
		{"a move", "make it; its arguments alone will do"},
		{"moves", "list the legal moves"},
		{"board", "see the position again"},
		{"hint", "see what the program would do in your place"},
		{"why", "hear the reason for that hint, or for the program's last move"},
		{"why not MOVE", "see what is wrong with a move of yours"},
		{"undo", "take back your last move, and what followed it"},
		{"swap", "change sides with the program; a player's name picks that side"},
		{"quit", "leave the game"},
	})
	return w
}

// PlayRefusal says why what was typed cannot be done.
func PlayRefusal(message string) result.Result {
	return &result.Working{Parts: []result.Part{{Tone: result.Notice, Sentence: "No: " + message + "."}}}
}

// PlayMoves lists the legal moves.
func PlayMoves(moves []Leg) result.Result {
	return saying(strings.Join(lists.Map(moves, func(leg Leg) string { return named(leg.Action, leg.Says) }), ", "))
}

// PlayedMove tells of a move by the program or by chance.
type PlayedMove struct {
	result.Remark
	Players      Players
	Mover        int
	Action, Says string
	// Hidden is true if the person may not know the outcome, which only Witness sees.
	Hidden  bool
	Witness int
}

func (r PlayedMove) write(p *printer) {
	switch {
	case r.Hidden:
		p.say("Chance: something that only " + r.Players[r.Witness] + " sees")
	case r.Mover == game.Chance:
		p.say("Chance: " + r.Says)
	default:
		p.say(r.Players[r.Mover] + ": " + named(r.Action, r.Says))
	}
}

// Scene is a state, in pictures if the model has a view and else in words.
type Scene struct {
	result.Remark
	Pictures []result.Picture
	Text     string
}

// Blur hides the squares that look different in another scene.
func (r Scene) Blur(other Scene) {
	for i, picture := range r.Pictures[:min(len(r.Pictures), len(other.Pictures))] {
		if picture.Title != other.Pictures[i].Title {
			r.Pictures[i].Title = "?"
		}
		for row, squares := range picture.Rows {
			for column, square := range squares {
				if twin := other.Pictures[i].At(row, column); square != nil && (twin == nil || *twin != *square) {
					*square = result.Square{Open: true, Area: square.Area}
				}
			}
		}
	}
}

func (r Scene) write(p *printer) {
	if r.Pictures == nil {
		p.say(r.Text)
	}
	p.Pictures(r.Pictures)
}

// Played is the answer to `play`.
type Played struct {
	Players Players
	Person  int
	Game    string   // as the query wrote it
	Actions []string // from the start of the game
	Secret  bool     // whether any of them was hidden from a player

	Over  bool
	Value float64
	Scene Scene
	Told  bool // whether the person has heard of that end
}

func (*Played) Query() string { return "play" }

func (r *Played) Record() *value.Map {
	worth := value.Value(value.Null{})
	if r.Over {
		worth = machine.Number(r.Value)
	}
	return value.Record(field("actions", value.Texts(r.Actions)), field("over", value.Bool(r.Over)), field("value", worth))
}

func (r *Played) write(p *printer) {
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
	r.Scene.write(p)
	p.Skip()
	switch worth := " (" + r.Players.worth(r.Value) + ")."; {
	case r.Value == 0:
		p.sayIn(result.Strong, "The game is over: a draw"+worth)
	case r.Value > 0 == (r.Person == 0):
		p.sayIn(result.Good, "The game is over, in your favour"+worth)
	default:
		p.sayIn(result.Strong, "The game is over, in the program's favour"+worth)
	}
}
