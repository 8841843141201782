package plans

import (
	"context"
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// The most states of one route that are drawn or described, and the most squares in them all: on a page, and in a terminal.
const (
	mostFrames        = 1000
	mostSquares       = 300_000
	mostSquaresAtOnce = 4000
)

// noUnknowns is the valuation for the view of a state.
type noUnknowns struct{}

func (noUnknowns) Truth(term.Formula) (holds, known bool)   { return false, false }
func (noUnknowns) Number(term.Number) (n int64, known bool) { return 0, false }

// route puts a path from the position in the model's terms; with worded, also for people to read.
func (at position) route(path search.Path, worded bool) (route render.Route, err error) {
	at.path = slices.Clip(at.path)
	var moves []machine.Move
	for i, choice := range path.Choices {
		if moves, err = at.Moves(path.States[i], moves[:0]); err != nil {
			return route, withPath(err, at.path)
		}
		leg := render.Leg{Action: at.Text(moves[choice]), Cost: path.Costs[i]}
		if worded {
			if leg.Says, err = at.Says(path.States[i], moves[choice]); err != nil {
				return route, withPath(err, at.path)
			}
			if !at.HasView() && (i < mostFrames || i >= len(path.Choices)-mostFrames) {
				leg.Changes = at.Changes(path.States[i], path.States[i+1])
			}
		}
		route.Legs, at.path = append(route.Legs, leg), append(at.path, leg.Action)
	}
	if worded {
		route.Start, route.End = at.Describe(path.States[0]), at.Describe(path.States[len(route.Legs)])
	}
	if worded && at.HasView() {
		err = at.drawPath(path, &route)
	}
	return route, err
}

// drawPath draws the states of a path, whose actions end at.path. If they are
// too many for a terminal it draws the ends, and leaves the rest until a page asks.
func (at position) drawPath(path search.Path, route *render.Route) (err error) {
	last := len(path.States) - 1
	draw := func(i int) ([]result.Picture, error) {
		return position{at.Machine, path.States[i], at.path[:len(at.path)-last+i]}.pictures()
	}
	route.Views = make([][]result.Picture, last+1)
	if route.Views[last], err = draw(last); err != nil {
		return err
	}
	squares := last * squaresIn(route.Views[last])
	for i := 0; i < last && err == nil && (i == 0 || squares <= mostSquaresAtOnce); i++ {
		route.Views[i], err = draw(i)
	}
	if last < mostFrames && squares <= mostSquares {
		route.Draw = func(i int) []result.Picture {
			at.SetContext(context.Background()) // that of the query has ended
			pictures, err := draw(i)
			if err != nil {
				return []result.Picture{{Title: err.Error()}}
			}
			return pictures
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

// searchError words an error of a search from the position. The advice is for one that ran out of room.
func (at position) searchError(err error, advice string) error {
	if full, ok := errors.AsType[*search.LimitError](err); ok {
		return source.Limitf(source.Span{}, "this search needs more than the limit of %s in memory; %s", value.Plural(full.States, "state"), advice)
	}
	if errors.Is(err, search.ErrEndlessChance) {
		return source.At(source.Span{}, err)
	}
	fault, ok := errors.AsType[*search.Fault](err)
	if !ok {
		return err
	}
	route, _ := at.route(fault.Path, false) // the search has taken these moves before
	path := slices.Clone(at.path)
	for _, leg := range route.Legs {
		path = append(path, leg.Action)
	}
	if failed, ok := errors.AsType[*machine.MoveError](err); ok {
		path = append(path, failed.Move)
	}
	return withPath(fault.Err, path)
}
