package result

import "github.com/thus-lang/thus/lang/value"

// Aside shows a result to people only, with no record.
type Aside struct{ Result }

func (Aside) Query() string { return "" }

func (Aside) Record() *value.Map { return nil }

// Seated says who plays whom, and what chance has shown to the person alone.
type Seated struct {
	Remark
	Players Players
	Person  int
	Secrets []string
}

// Moves lists the legal moves.
type Moves struct {
	Remark
	Legs []Leg
}

// PlayedMove tells of a move by the program or by chance.
type PlayedMove struct {
	Remark
	Players      Players
	Mover        int
	Action, Says string
	// Hidden is true if the person may not know the outcome, which only Witness sees.
	Hidden  bool
	Witness int
}

// Scene is a state, in pictures if the model has a view and else in words.
type Scene struct {
	Remark
	Pictures []Picture
	Text     string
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
	return value.Record(field("actions", value.Texts(r.Actions)), field("over", value.Bool(r.Over)), field("value", numberIf(r.Over, r.Value)))
}
