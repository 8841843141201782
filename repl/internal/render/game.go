package render

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func worthTo(players result.Players, x float64) string {
	return prose.Glued(prose.Figure(x) + " for " + players[0])
}

// senseFor says how a mover should read values.
func senseFor(players result.Players, mover int) string {
	if mover == 1 {
		return "Values are for " + players[0] + ", so " + players[1] + " wants them low"
	}
	return "Values are for " + players[0]
}

// basisInWords qualifies a value.
func basisInWords(b result.Basis) string {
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

// named gives a move's words, and how to write it if that is another way.
func named(action, says string) string {
	if says == action {
		return prose.Glued(action)
	}
	return says + " " + prose.Glued("["+action+"]")
}

// terse gives the line with the shorter name of each move.
func terse(l result.Line) result.Route {
	route := l.Route
	route.Legs = lists.Map(l.Legs, func(leg result.Leg) result.Leg {
		if len(leg.Action) < len(leg.Says) {
			leg.Says = leg.Action
		}
		return leg
	})
	return route
}

// framesOf draws the line from the position after so many moves. Of a very long line there are only the ends.
func framesOf(l result.Line, from int) []Frame {
	frames := filmOf(terse(l), "").Frames
	frames[0].Caption = "now"
	return frames[min(from, len(frames)-2):]
}

func lineInWords(l result.Line) string {
	const ends = 20
	moves := lists.Map(terse(l).Legs, func(leg result.Leg) string { return prose.Glued(leg.Says) })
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

// noChoice tells of a position in which no player's move was chosen, and reports whether it is one.
func (p *printer) noChoice(r *result.Choice) bool {
	switch {
	case r.Over:
		p.say("The game is over, and worth " + worthTo(r.Players, r.Value) + ".")
	case len(r.Options) == 0:
		p.sayIn(result.Notice, "Stopped before any move had a value.")
	case r.Mover == result.Chance:
		p.say("Chance moves next, so there is nothing to choose yet. Value " + worthTo(r.Players, r.Value) + " (" + basisInWords(r.Basis) + ").")
	default:
		return false
	}
	return true
}

func (p *printer) choice(r *result.Choice) {
	if p.noChoice(r) {
		return
	}
	best, heading := r.Options[0], "Best for "
	if r.Stopped {
		heading = "Best so far for "
	}
	p.sayIn(result.Strong, heading+r.Players[r.Mover]+": "+named(best.Action, best.Says))
	p.say("Value " + worthTo(r.Players, r.Value) + " (" + basisInWords(r.Basis) + ")." + prospect(r))
	if len(r.Line.Legs) > 1 || r.Line.Over {
		p.indented("Line: ", "      ", result.Plain, lineInWords(r.Line))
	}
	p.gameWork(r)
	if r.Line.Views != nil {
		p.Strip("", framesOf(r.Line, 0)[:2], math.MaxInt)
	}
}

// The winners that are not a player are below 0.
const nobody, drawn = -1, -2

// winner gives the player in whose favour a line is proved to end.
func winner(line result.Line, basis result.Basis) int {
	switch {
	case !basis.Exact || !line.Over || basis.Deals > 0 || !basis.TwoSided:
		return nobody
	case line.Value > 0:
		return 0
	case line.Value < 0:
		return 1
	}
	return drawn
}

// prospect says how the game will end, if that is certain.
func prospect(r *result.Choice) string {
	switch player := winner(r.Line, r.Basis); player {
	case nobody:
		return ""
	case drawn:
		return " With best play it is a draw."
	default:
		return " With best play the game ends in " + r.Players[player] + "'s favour."
	}
}

func (p *printer) gameWork(r *result.Choice) {
	leaves := "leaves"
	if r.Leaves == 1 {
		leaves = "a leaf"
	}
	p.sayIn(result.Faint, "Searched "+value.Plural(r.Nodes, "node")+", "+prose.Whole(r.Leaves)+" of them "+leaves+".")
}

func (p *printer) ranking(r result.Ranking) {
	if !p.noChoice(r.Choice) {
		heading := "Moves for " + r.Players[r.Mover] + ", best first"
		if r.Stopped {
			heading += ", so far"
		}
		p.say(heading + ". " + senseFor(r.Players, r.Mover) + " (" + basisInWords(r.Basis) + ").")
	}
	if len(r.Options) == 0 {
		return
	}
	worded := slices.ContainsFunc(r.Options, func(o result.Option) bool { return o.Says != o.Action })
	row := func(action, worth, odds, note, says string) []string {
		cells := []string{action, worth}
		if r.Mover == result.Chance {
			cells = append(cells, odds)
		}
		if !r.Exact && slices.ContainsFunc(r.Options, func(o result.Option) bool { return o.Exact }) {
			cells = append(cells, note)
		}
		if worded {
			cells = append(cells, says)
		}
		return cells
	}
	rows := [][]string{row("move", "value", "odds", "", "")}
	const digits = 6
	write := columnOfFigures(digits, lists.Map(r.Options, func(o result.Option) float64 { return o.Value }))
	for _, o := range r.Options {
		note := ""
		if o.Exact {
			note = "exact"
		}
		rows = append(rows, row(o.Action, write(o.Value), prose.Figure(o.Odds), note, o.Says))
	}
	p.table(rows)
	p.gameWork(r.Choice)
}

func (p *printer) tabulated(r result.Tabulated) {
	p.say("Solved " + value.Plural(r.States, "state") + " backwards. Value " + worthTo(r.Players, r.Value) + ".")
	if r.Cycles {
		p.say("Positions can repeat; play that never ends counts as 0.")
	}
	if !r.Exact {
		p.sayIn(result.Notice, "Chance keeps play going round for so long that the values had not settled. They are estimates.")
	}
	p.sayIn(result.Faint, "`best`, `rank` and `play` now look these states up.")
}

func (p *printer) gamesCompared(r result.GamesCompared) {
	rows := [][]string{{"algorithm", "move", "value", "nodes", "leaves", "seconds", "basis"}}
	for _, run := range r.Runs {
		move, worth, note := "-", "-", "depth "+prose.Whole(run.Depth)
		if len(run.Line.Legs) > 0 {
			move = run.Line.Legs[0].Action
		}
		if len(run.Options) > 0 || run.Over {
			worth = prose.Figure(run.Value)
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
