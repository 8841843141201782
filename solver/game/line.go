package game

import (
	"context"

	"github.com/thus-lang/thus/solver/internal/states"
)

// line reads off the best play after a first move. The memo has most of it,
// and what it has lost is searched again.
func (s *searcher[M]) line(option Option[M], depth int) []M {
	line := []M{option.Move}
	if s.frames[0].mover == Chance {
		return line
	}
	seen := states.Of(s.frames[0].state)
	want := option.score
	for ply := 1; s.err == nil && s.play(ply-1, line[ply-1]); ply++ {
		f := s.frames[ply]
		_, fresh := seen.Add(f.state)
		place, tabled := s.Table.move(f.state)
		// At a depth limit a position can come again with fewer actions left, and the line goes on.
		if _, ended := s.ended(ply); ended || tabled && !fresh || !tabled && ply >= depth || !s.expand(ply) || f.mover == Chance {
			break
		}
		if want = want.later(); !tabled {
			place = s.achieve(ply, depth-ply, want)
		}
		if s.err == nil {
			line = append(line, f.moves[place])
		}
	}
	return line
}

// achieve finds a move by which the player at ply gets the score that the state is known to have.
func (s *searcher[M]) achieve(ply, depth int, want score) (place int) {
	f := s.frames[ply]
	alpha, beta := want.below(), want
	if f.mover == 1 {
		alpha, beta = want, want.above()
	}
	_, _, remembered := s.memo.recall(hash(f.state), f.state, depth)
	s.arrange(f, remembered)
	for f.tried < len(f.order) {
		place = f.next().place()
		if found := s.after(ply, f.moves[place], depth, alpha, beta); s.err != nil || !want.beats(found, f.mover) {
			break
		}
	}
	return place
}

// Leaf is a state in which a search stops, and the probability that best play gets there.
type Leaf struct {
	State State
	Odds  float64
	// Judged is true at the depth limit. Elsewhere the game is over or the table has the Value.
	Judged bool
	Value  float64
}

// Leaves visits the leaves whose mean is the value of a state at a depth. It
// does not Freeze the judgment. The table may be nil.
func Leaves[M any](ctx context.Context, g Game[M], state State, depth int, table *Table, visit func(Leaf) error) error {
	s := newSearcher(newWalker(ctx, g, state, Options[M]{Table: table}))
	var descend func(ply, depth int, odds float64)
	descend = func(ply, depth int, odds float64) {
		f := s.frames[ply]
		found := s.value(ply, depth, lowest, highest)
		switch {
		case s.err != nil:
		case f.source == Ended || f.source == Tabled || f.source == Judged:
			s.err = visit(Leaf{f.state, odds, f.source == Judged, found.value})
		case !s.expand(ply):
		case f.mover != Chance:
			if place := s.achieve(ply, depth, found); s.err == nil && s.play(ply, f.moves[place]) {
				descend(ply+1, depth-1, odds)
			}
		default:
			exits, _ := s.exits(ply)
			for i := 0; i < len(exits.odds) && s.err == nil; i++ {
				copy(s.frame(ply+1).state, exits.states.At(i))
				descend(ply+1, depth, odds*exits.odds[i])
			}
		}
	}
	descend(0, depth, 1)
	return s.err
}
