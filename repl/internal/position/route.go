package position

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// The most states of one route that are drawn or described, and the most squares in them all: on a page, and in a terminal.
const (
	mostFrames        = 1000
	mostSquares       = 300_000
	mostSquaresAtOnce = 4000
)

// Route puts moves from the position in the model's terms; with worded, also for people to read.
func (at Position) Route(moves []machine.Move, worded bool) (route result.Route, err error) {
	route.Legs = lists.Map(moves, func(move machine.Move) result.Leg { return result.Leg{Action: at.Text(move), Cost: move.Cost} })
	if !worded {
		return route, nil
	}
	states := []machine.State{at.State}
	for i, move := range moves {
		leg, next := &route.Legs[i], slices.Clone(at.State)
		if leg.Says, err = at.Says(states[i], move); err == nil {
			err = at.Apply(states[i], move, next)
		}
		if err != nil {
			return route, at.WithPath(err, moves[:i]...)
		}
		if states = append(states, next); !at.HasView() && (i < mostFrames || i >= len(moves)-mostFrames) {
			leg.Changes = at.Changes(states[i], next)
		}
	}
	if route.Start, route.End = at.Describe(at.State), at.Describe(states[len(moves)]); at.HasView() {
		err = at.draw(&route, moves, states)
	}
	return route, err
}

// draw draws the states of a route. If they are too many for a terminal it
// draws the ends, and leaves the rest until a page asks.
func (at Position) draw(route *result.Route, moves []machine.Move, states []machine.State) (err error) {
	last := len(moves)
	views, draw := make([][]result.Picture, last+1), func(i int) ([]result.Picture, error) {
		pictures, err := at.Pictures(states[i])
		return pictures, at.WithPath(err, moves[:i]...)
	}
	if views[last], err = draw(last); err != nil {
		return err
	}
	squares := last * squaresIn(views[last])
	for i := 0; i < last && err == nil && (i == 0 || squares <= mostSquaresAtOnce); i++ {
		views[i], err = draw(i)
	}
	if route.Views = views; last < mostFrames && mostSquaresAtOnce < squares && squares <= mostSquares {
		route.AllViews = func() (all [][]result.Picture) {
			at.SetContext(context.Background()) // that of the query has ended
			for i := range states {
				pictures, err := draw(i)
				if err != nil {
					pictures = []result.Picture{{Title: err.Error()}}
				}
				all = append(all, pictures)
			}
			return all
		}
	}
	return err
}

func squaresIn(pictures []result.Picture) (squares int) {
	for _, picture := range pictures {
		for _, row := range picture.Rows {
			squares += len(row)
		}
	}
	return squares
}

// Pictures draws a state through the model's views; without a view there are none.
func (at Position) Pictures(state machine.State) ([]result.Picture, error) {
	views, err := at.Views(state)
	return describe.Draw(views, noUnknowns{}), err
}

// noUnknowns is the valuation for the view of a state.
type noUnknowns struct{}

func (noUnknowns) Truth(term.Formula) (holds, known bool)   { return false, false }
func (noUnknowns) Number(term.Number) (n int64, known bool) { return 0, false }

// Breakdown puts a judgment's terms and coefficients in a result.
func Breakdown(b *machine.Breakdown) result.Breakdown {
	return result.Breakdown{
		Total: b.Total,
		Terms: lists.Map(b.Terms, func(t machine.Term) result.Term {
			return result.Term{Text: t.Text, Value: t.Value}
		}),
		Coefficients: lists.Map(b.Coefficients, func(c machine.Coefficient) result.Coefficient {
			return result.Coefficient{Name: c.Name, Value: result.Value{Value: c.Value}}
		}),
	}
}
