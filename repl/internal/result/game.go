package result

import (
	"time"

	"github.com/thus-lang/thus/lang/value"
)

// Chance is the mover where neither player is.
const Chance = 2

// Players names the players of a game. Values take the view of the first.
type Players [2]string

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
	// TwoSided is false if no end can be on one side of 0, which is then no draw.
	TwoSided bool
}

// Line is the best play from a position, and its value.
type Line struct {
	Route
	Value  float64
	Movers []int // of each leg, if someone will read it
	// The line may stop at the end of the game, where chance moves, or in a position that it has had before.
	Over, Chance, Repeats bool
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
	Mover         int // or Chance
	Over          bool
	Options       []Option
	Value         float64
	Line          Line // empty unless a player has a move
	Nodes, Leaves int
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
	return numberIf(len(r.Options) > 0 || r.Over, r.Value)
}

// Ranking is the answer to `rank`.
type Ranking struct{ *Choice }

func (Ranking) Query() string { return "rank" }

func (r Ranking) Record() *value.Map {
	return record("options", value.ListOf(r.Options, func(o Option) value.Value {
		return value.Record(field("action", value.Text(o.Action)), field("says", value.Text(o.Says)), field("value", value.Number(o.Value)))
	}))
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
	return value.Record(field("states", value.Int(r.States)), field("value", value.Number(r.Value)), field("exact", value.Bool(r.Exact)))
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

// MoveReason is the answer to `why` about a move.
type MoveReason struct {
	Basis
	Mover int
	// Step is the move, from 1, at which the lines part.
	Step   int
	Chosen Line
	// Other is nil if there is no other move. With RunnerUp it is the best of the others, and else the one asked about.
	Other      *Line
	OtherBasis Basis
	RunnerUp   bool
	Terms      TermTable
	// CanFollow is true if `why … after` would start where these lines do.
	CanFollow bool
}

func (*MoveReason) Query() string { return "why" }

func (r *MoveReason) Record() *value.Map {
	other := value.Value(value.Null{})
	if r.Other != nil {
		other = r.Other.record(value.Number(r.Other.Value))
	}
	return value.Record(field("chosen", r.Chosen.record(value.Number(r.Chosen.Value))), field("other", other), field("terms", r.Terms.record()))
}
