package game

import (
	"context"
	"errors"
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
)

// ErrTooLarge says that a Table would have more than MaxTableMoves.
var ErrTooLarge = errors.New("too many states for a table")

// finished is the mover in a state that is over.
const finished = 3

// graph is the states that can be reached from a root, found breadth first.
// Those below len(movers) have been expanded.
type graph[M any] struct {
	game   Game[M]
	states *states.Set
	movers []uint8
	scores []score // so far, only the utilities
	// The moves of state i lead to targets[first[i]:first[i+1]], with the odds at the same places.
	first   []int32
	targets []int32
	odds    []float64 // no longer than the last move of chance needs
}

func newGraph[M any](g Game[M], root State) *graph[M] {
	return &graph[M]{game: g, states: states.Of(root), first: []int32{0}}
}

func (g *graph[M]) complete() bool { return len(g.movers) == g.states.Len() }

// bytes allows for slices that have room to grow, and for the links backwards.
func (g *graph[M]) bytes() int {
	return g.states.Len()*(16*g.states.Width()+80) + 12*len(g.targets) + 16*len(g.odds)
}

// explore goes on until the graph is complete or has so many moves or bytes.
func (g *graph[M]) explore(ctx context.Context, mostMoves, mostBytes int, progress func(states int)) error {
	w := newWalker(ctx, g.game, g.states.At(0), Options[M]{})
	for !g.complete() && len(g.targets) < mostMoves && g.bytes() <= mostBytes {
		i := len(g.movers)
		if g.expand(w, i); w.err != nil {
			if fault, ok := errors.AsType[*Fault[M]](w.err); ok {
				fault.Path = append(g.pathTo(i), fault.Path...)
			}
			return w.err
		}
		if i%reportEvery == 0 {
			progress(g.states.Len())
		}
	}
	return nil
}

func (g *graph[M]) expand(w *walker[M], i int) {
	f := w.frames[0]
	copy(f.state, g.states.At(i))
	s, ended := w.ended(0)
	if ended {
		f.mover, f.moves = finished, f.moves[:0]
	} else if !w.expand(0) {
		return
	}
	for _, move := range f.moves {
		if !w.play(0, move) {
			return
		}
		if f.mover == Chance {
			g.odds = append(g.odds, make([]float64, len(g.targets)-len(g.odds))...)
			g.odds = append(g.odds, g.game.Odds(move))
		}
		target, _ := g.states.Add(w.frames[1].state)
		g.targets = append(g.targets, int32(target))
	}
	g.movers, g.scores, g.first = append(g.movers, uint8(f.mover)), append(g.scores, s), append(g.first, int32(len(g.targets)))
}

// pathTo gives a shortest way to a state. The first move into a state is the one that found it.
func (g *graph[M]) pathTo(i int) (path []M) {
	finder := make([]int32, g.states.Len())
	for edge, target := range slices.Backward(g.targets) {
		finder[target] = int32(edge)
	}
	for i > 0 {
		edge := finder[i]
		after, _ := slices.BinarySearch(g.first, edge+1)
		i = after - 1
		moves, err := g.game.Moves(g.states.At(i), nil)
		if err != nil {
			return nil
		}
		path = append(path, moves[edge-g.first[i]])
	}
	slices.Reverse(path)
	return path
}

func (g *graph[M]) successors(i int32) []int32 { return g.targets[g.first[i]:g.first[i+1]] }

// predecessors gives a function that lists the source of each move into a state.
func (g *graph[M]) predecessors() func(i int32) []int32 {
	start := make([]int32, len(g.movers)+1)
	for _, target := range g.targets {
		start[target]++
	}
	for i := range g.movers {
		start[i+1] += start[i]
	}
	sources := make([]int32, len(g.targets))
	for i := range int32(len(g.movers)) {
		for _, target := range g.successors(i) {
			start[target]--
			sources[start[target]] = i
		}
	}
	return func(i int32) []int32 { return sources[start[i]:start[i+1]] }
}
