package render

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// Players names the players of a game. Values take the view of the first.
type Players [2]string

func (players Players) worth(x float64) string { return prose.Glued(figure(x) + " for " + players[0]) }

// sense says how a mover should read values.
func (players Players) sense(mover int) string {
	if mover == 1 {
		return "Values are for " + players[0] + ", so " + players[1] + " wants them low"
	}
	return "Values are for " + players[0]
}

// Basis is what the values of a search rest on.
type Basis struct {
	Players Players
	Exact   bool
	Depth   int
	Judged  bool // whether the game has a judgment
	Tabled  bool
	Deals   int // 0 if the mover has seen everything
	Sampled bool
	Stopped bool
}

// inWords qualifies a value.
func (b Basis) inWords() string {
	var parts []string
	switch {
	case b.Exact && b.Tabled:
		parts = append(parts, "exact, solved backwards")
	case b.Exact:
		parts = append(parts, "exact")
	case b.Tabled || b.Depth == 0:
		parts = append(parts, "an estimate")
	case b.Judged:
		parts = append(parts, "by the judgment "+value.Plural(b.Depth, "move")+" ahead")
	default:
		parts = append(parts, "looking "+value.Plural(b.Depth, "move")+" ahead, where an unfinished game counts as 0")
	}
	if b.Sampled {
		parts = append(parts, "averaged over a sample of "+value.Plural(b.Deals, "deal"))
	} else if b.Deals > 1 {
		parts = append(parts, "averaged over the "+prose.Whole(b.Deals)+" deals that fit what the mover has seen")
	}
	return strings.Join(parts, ", ")
}

// Line is the best play from a position, and its value.
type Line struct {
	Route
	Value float64
	// The line may stop at the end of the game, where chance moves, or in a position that it has had before.
	Over, Chance, Repeats bool
}

func (l Line) record() value.Value {
	return value.Record(field("actions", l.actions()), field("value", machine.Number(l.Value)))
}

// named gives a move's words, and how to write it if that is another way.
func named(action, says string) string {
	if says == action {
		return prose.Glued(action)
	}
	return says + " " + prose.Glued("["+action+"]")
}

// tersely gives the line with the shorter name of each move.
func (l Line) tersely() Route {
	route := l.Route
	route.Legs = lists.Map(l.Legs, func(leg Leg) Leg {
		if len(leg.Action) < len(leg.Says) {
			leg.Says = leg.Action
		}
		return leg
	})
	return route
}

// frames draws the line from the position after so many moves. Of a very long line there are only the ends.
func (l Line) frames(from int) []Frame {
	frames := l.tersely().films("")[0].Frames
	frames[0].Caption = "now"
	return frames[min(from, len(frames)-2):]
}

func (l Line) inWords() string {
	const ends = 20
	moves := lists.Map(l.tersely().Legs, func(leg Leg) string { return prose.Glued(leg.Says) })
	if n := len(moves); n > 2*ends+2 {
		moves = slices.Concat(moves[:ends], []string{prose.Glued("… " + prose.Whole(n-2*ends) + " more …")}, moves[n-ends:])
	}
	switch words := strings.Join(moves, ", "); {
	case l.Over:
		return words + ", and the game is over."
	case l.Chance:
		return words + ", and then chance moves."
	case l.Repeats:
		return words + ", and the position repeats."
	default:
		return words + "."
	}
}

// Option is a move with its value. Odds is set for an outcome of chance.
type Option struct {
	Action, Says string
	Value, Odds  float64
	Exact        bool
}

// Choice is the answer to `best`.
type Choice struct {
	Basis
	Mover         int // or game.Chance
	Over          bool
	Options       []Option
	Value         float64
	Line          Line // empty unless a player has a move
	Nodes, Leaves int
	// TwoSided is false if no end can be on one side of 0, which is then no draw.
	TwoSided bool
}

func (*Choice) Query() string { return "best" }

func (r *Choice) Record() *value.Map {
	return value.Record(
		field("action", r.action()), field("value", r.value()), field("exact", value.Bool(r.Exact)),
		field("line", r.Line.actions()), field("nodes", value.Int(r.Nodes)), field("leaves", value.Int(r.Leaves)))
}

func (r *Choice) action() value.Value {
	if len(r.Line.Legs) == 0 {
		return value.Null{}
	}
	return value.Text(r.Line.Legs[0].Action)
}

func (r *Choice) value() value.Value {
	if len(r.Options) == 0 && !r.Over {
		return value.Null{}
	}
	return machine.Number(r.Value)
}

// writeNoChoice tells of a position in which no player's move was chosen, and reports whether it is one.
func (r *Choice) writeNoChoice(p *printer) bool {
	switch {
	case r.Over:
		p.say("The game is over, and worth " + r.Players.worth(r.Value) + ".")
	case len(r.Options) == 0:
		p.sayIn(result.Notice, "Stopped before any move had a value.")
	case r.Mover == game.Chance:
		p.say("Chance moves next, so there is nothing to choose yet. Value " + r.Players.worth(r.Value) + " (" + r.inWords() + ").")
	default:
		return false
	}
	return true
}

func (r *Choice) write(p *printer) {
	if r.writeNoChoice(p) {
		return
	}
	best, heading := r.Options[0], "Best for "
	if r.Stopped {
		heading = "Best so far for "
	}
	p.sayIn(result.Strong, heading+r.Players[r.Mover]+": "+named(best.Action, best.Says))
	p.say("Value " + r.Players.worth(r.Value) + " (" + r.inWords() + ")." + r.prospect())
	if len(r.Line.Legs) > 1 || r.Line.Over {
		p.indented("Line: ", "      ", result.Plain, r.Line.inWords())
	}
	r.writeWork(p)
	if r.Line.Views != nil {
		p.Strip("", r.Line.frames(0)[:2], math.MaxInt)
	}
}

// prospect says how the game will end, if that is certain. A utility may be a
// score as well as a result, so it speaks of favour and not of winning.
func (r *Choice) prospect() string {
	switch {
	case !r.Exact || !r.Line.Over || r.Deals > 0 || !r.TwoSided:
		return ""
	case r.Value > 0:
		return " With best play the game ends in " + r.Players[0] + "'s favour."
	case r.Value < 0:
		return " With best play the game ends in " + r.Players[1] + "'s favour."
	}
	return " With best play it is a draw."
}

func (r *Choice) writeWork(p *printer) {
	leaves := "leaves"
	if r.Leaves == 1 {
		leaves = "a leaf"
	}
	p.sayIn(result.Faint, "Searched "+value.Plural(r.Nodes, "node")+", "+prose.Whole(r.Leaves)+" of them "+leaves+".")
}

func (r *Choice) films() []Film { return r.Line.films("") }

// Ranking is the answer to `rank`.
type Ranking struct{ *Choice }

func (Ranking) Query() string { return "rank" }

func (r Ranking) Record() *value.Map {
	return record("options", value.ListOf(r.Options, func(o Option) value.Value {
		return value.Record(field("action", value.Text(o.Action)), field("says", value.Text(o.Says)), field("value", machine.Number(o.Value)))
	}))
}

func (r Ranking) write(p *printer) {
	if !r.writeNoChoice(p) {
		heading := "Moves for " + r.Players[r.Mover] + ", best first"
		if r.Stopped {
			heading += ", so far"
		}
		p.say(heading + ". " + r.Players.sense(r.Mover) + " (" + r.inWords() + ").")
	}
	if len(r.Options) == 0 {
		return
	}
	worded := slices.ContainsFunc(r.Options, func(o Option) bool { return o.Says != o.Action })
	row := func(action, worth, odds, note, says string) []string {
		cells := []string{action, worth}
		if r.Mover == game.Chance {
			cells = append(cells, odds)
		}
		if !r.Exact && slices.ContainsFunc(r.Options, func(o Option) bool { return o.Exact }) {
			cells = append(cells, note)
		}
		if worded {
			cells = append(cells, says)
		}
		return cells
	}
	rows := [][]string{row("move", "value", "odds", "", "")}
	const digits = 6
	write := columnOfFigures(digits, lists.Map(r.Options, func(o Option) float64 { return o.Value }))
	for _, o := range r.Options {
		note := ""
		if o.Exact {
			note = "exact"
		}
		rows = append(rows, row(o.Action, write(o.Value), figure(o.Odds), note, o.Says))
	}
	p.table(rows)
	r.writeWork(p)
}

// Tabulated is the answer to `tabulate`.
type Tabulated struct {
	Players       Players
	States        int
	Value         float64
	Cycles, Exact bool
}

func (Tabulated) Query() string { return "tabulate" }

func (r Tabulated) Record() *value.Map {
	return value.Record(field("states", value.Int(r.States)), field("value", machine.Number(r.Value)), field("exact", value.Bool(r.Exact)))
}

func (r Tabulated) write(p *printer) {
	p.say("Solved " + value.Plural(r.States, "state") + " backwards. Value " + r.Players.worth(r.Value) + ".")
	if r.Cycles {
		p.say("Positions can repeat; play that never ends counts as 0.")
	}
	if !r.Exact {
		p.sayIn(result.Notice, "Chance keeps play going round for so long that the values had not settled. They are estimates.")
	}
	p.sayIn(result.Faint, "`best`, `rank` and `play` now look these states up.")
}

// GamesCompared is the answer to `compare` for a game.
type GamesCompared struct{ Runs []GameRun }

// GameRun is one algorithm's part in a comparison.
type GameRun struct {
	*Choice
	Label string
	Time  time.Duration
}

func (GamesCompared) Query() string { return "compare" }

func (r GamesCompared) Record() *value.Map {
	return record("runs", value.ListOf(r.Runs, func(run GameRun) value.Value {
		return value.Record(
			field("algorithm", value.Text(run.Label)), field("action", run.action()), field("value", run.value()), field("exact", value.Bool(run.Exact)),
			field("nodes", value.Int(run.Nodes)), field("leaves", value.Int(run.Leaves)), field("seconds", value.Real(run.Time.Seconds())))
	}))
}

func (r GamesCompared) write(p *printer) {
	rows := [][]string{{"algorithm", "move", "value", "nodes", "leaves", "seconds", "basis"}}
	for _, run := range r.Runs {
		move, worth, note := "-", "-", "depth "+prose.Whole(run.Depth)
		if len(run.Line.Legs) > 0 {
			move = run.Line.Legs[0].Action
		}
		if len(run.Options) > 0 || run.Over {
			worth = figure(run.Value)
		}
		if run.Stopped {
			note = "(stopped)"
		} else if run.Exact {
			note = "exact"
		}
		rows = append(rows, []string{run.Label, move, worth, prose.Whole(run.Nodes), prose.Whole(run.Leaves), fmt.Sprintf("%.3f", run.Time.Seconds()), note})
	}
	p.table(rows)
}
