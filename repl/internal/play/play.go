// Package play holds a match as a conversation in lines of text, for the command and the prompt.
package play

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/games"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Asker asks a person for a line, and gives io.EOF when there are no more. Tab completes to the choices.
type Asker = func(prompt string, choices []string) (string, error)

// Converse gives the function that plays a match with a person. With sharedInput,
// ask reads on in a program's own text, so no line is taken after the game.
func Converse(ask Asker, sharedInput bool) func(*games.Match, result.Output) (*result.Played, error) {
	return func(match *games.Match, output result.Output) (*result.Played, error) {
		c := &conversation{Match: match, ask: ask, output: output, sharedInput: sharedInput}
		err := c.say(result.Plain, "Type a move (Tab completes it), or `moves`, `hint`, `why`, `undo`, `swap`, `help` or `quit`.")
		if err == nil {
			err = c.show(c.Seat(c.Person()))
		}
		for err == nil {
			err = c.turn()
		}
		if errors.Is(err, io.EOF) {
			err = nil
		} else if !query.Stopped(err) {
			return nil, err
		}
		played, failure := c.Outcome()
		if failure != nil {
			return nil, failure
		}
		played.Told = played.Over && c.seen
		return played, err
	}
}

// conversation goes on until one of its steps gives an error, which is io.EOF if the person leaves.
type conversation struct {
	*games.Match
	ask         Asker
	output      result.Output
	sharedInput bool
	seen        bool // whether the person has seen the position
}

// turn tells of one move by the program or by chance, or else asks the person for one line.
func (c *conversation) turn() error {
	if told, err := c.Advance(); told != nil || err != nil {
		c.seen = false
		return c.show(told, err)
	}
	legal, err := c.Moves()
	switch over := len(legal.Legs) == 0; {
	case err != nil:
	case over && c.sharedInput:
		err = io.EOF
	case c.seen:
	case over:
		if err = c.show(c.Outcome()); err == nil {
			err = c.say(result.Plain, "Type `quit` to leave, or `undo` or `why` to look back.")
		}
	default:
		err = c.show(c.Scene())
	}
	if err != nil {
		return err
	}
	c.seen = true
	render.EndOfReply(c.output)
	line, err := c.ask(c.Players()[c.Person()]+"> ", completions(legal))
	if line = strings.TrimSpace(line); err != nil || line == "" {
		return err
	}
	err = c.obey(line, legal)
	if refusal, ok := errors.AsType[games.Refusal](err); ok {
		return c.say(result.Notice, "No: "+string(refusal)+".")
	}
	return err
}

// obey makes the move that a line names, or failing that, carries out its command.
func (c *conversation) obey(line string, legal result.Moves) error {
	refusal := c.Move(line)
	if refusal == nil {
		c.seen = false
		return nil
	}
	command := strings.TrimPrefix(line, ":")
	switch word, rest, _ := strings.Cut(command, " "); {
	case word == "why":
		return c.show(c.Why(strings.TrimPrefix(strings.TrimSpace(rest), "not ")))
	case len(legal.Legs) == 0 && (word == "moves" || word == "hint"):
		return games.Refusal("the game is over")
	}
	switch players := c.Players(); command {
	case "quit":
		return io.EOF
	case "help":
		return c.show(help(), nil)
	case "board":
		return c.show(c.Scene())
	case "moves":
		return c.show(legal, nil)
	case "hint":
		return c.show(c.Hint())
	case "undo":
		err := c.Undo()
		c.seen = err != nil
		return err
	case "swap":
		return c.changeSides(1 - c.Person())
	case players[0], players[1]:
		return c.changeSides(slices.Index(players[:], command))
	}
	return refusal
}

func (c *conversation) changeSides(person int) error {
	c.seen = false
	return c.show(c.Seat(person))
}

// show tells the person something, unless there was an error. It is no answer, so it leaves no record.
func (c *conversation) show(r result.Result, err error) error {
	if err != nil {
		return err
	}
	return c.output.Show(result.Aside{Result: r})
}

func (c *conversation) say(tone result.Tone, sentence string) error {
	w := &result.Working{}
	w.SayIn(tone, sentence)
	return c.show(w, nil)
}

func completions(legal result.Moves) []string {
	moves := lists.Map(legal.Legs, func(leg result.Leg) string { return leg.Action })
	questions := lists.Map(moves, func(move string) string { return "why not " + move })
	return slices.Concat(moves, questions, []string{"hint", "why", "undo", "swap", "moves", "board", "help", "quit"})
}

func help() *result.Working {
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
