package local

import (
	"math"
	"math/bits"
	"slices"
)

// MoveKind is a way to change a state.
type MoveKind uint8

// The comments use the fields of Move. All but Assign stay within one permutation.
const (
	Assign  MoveKind = iota // variable From takes Value
	Swap                    // From and To exchange values
	Reverse                 // the values from From to To are reversed
	Shift                   // Value values, from From on, go to the far end at To; those between close up
)

// Move is a small change to a state. To may be less than From.
type Move struct {
	Kind     MoveKind
	From, To int
	Value    int64
	Turned   bool // the values of a Shift are also reversed
}

// neighbourhood is the moves that suit a Space.
type neighbourhood struct {
	movable []int
	groups  []*group // by variable; nil outside permutations
}

// group is a permutation with the kinds of move that suit it, each as often as it should be tried.
type group struct {
	Permutation
	kinds []MoveKind
}

// ordered reports whether what matters is which values are neighbours, not where they are.
func (g *group) ordered() bool { return len(g.kinds) > 1 }

func newNeighbourhood(space Space) neighbourhood {
	n := neighbourhood{groups: make([]*group, len(space.Sizes))}
	for _, p := range space.Permutations {
		g := &group{Permutation: p, kinds: []MoveKind{Swap}}
		for i := range p.Len {
			n.groups[p.First+i] = g
		}
	}
	for variable, g := range n.groups {
		if g == nil || variable < g.First+g.Used {
			n.movable = append(n.movable, variable)
		}
	}
	return n
}

// chooseMoves allows a permutation its long moves only if they disturb the score
// about as little as a swap. On a tour they do; among queens they are slow noise.
func (s *search) chooseMoves() {
	shortest := 5
	if !s.Optimise {
		shortest = 16 // a few clashes say too little, and swaps soon mend them
	}
	s.experiment(func() {
		s.restart()
		for _, p := range s.Permutations {
			if p.Used < shortest {
				continue
			}
			g := s.groups[p.First]
			limit := disturbanceTolerance * s.disturbance(g, Swap)
			for _, kind := range []MoveKind{Reverse, Shift} {
				if s.disturbance(g, kind) < limit {
					g.kinds = append(g.kinds, kind, kind, kind)
				}
			}
		}
	})
}

// disturbance adds up how far some moves of one kind change the score.
func (s *search) disturbance(g *group, kind MoveKind) (total float64) {
	for i := 0; i < disturbanceMoves && s.ctx.Err() == nil; i++ {
		from := g.First + s.random.IntN(g.Used)
		s.apply(s.moveBetween(kind, from, s.otherPlace(from, g.First, g.Used)))
		if score := s.landscape.Score(); s.Optimise {
			total += math.Abs(float64(score.Cost - s.score.Cost))
		} else {
			total += math.Abs(float64(score.Violation - s.score.Violation))
		}
		s.undo()
	}
	return total
}

// breadth is about how many different moves are likely to be tried from a state.
func (s *search) breadth() (moves int) {
	for _, variable := range s.movable {
		switch g, size := s.groups[variable], s.Sizes[variable]; {
		case g != nil && g.Near != nil && g.ordered():
			moves += 4 * len(g.Near[0])
		case g != nil && g.ordered():
			moves += 2 * g.Len
		case g != nil:
			moves += g.Len / 2
		default:
			moves += int(min(size, fewValues)) + 4*bits.Len64(uint64(size/fewValues))
		}
	}
	return moves
}

// try makes a move, which the caller must keep or undo. One that is no gain may
// be followed by others that mend it, as when a full knapsack trades one item for another.
func (s *search) try() Score {
	if s.tries++; s.tries%triesBetweenChecks == 0 {
		s.check()
	}
	s.moves = s.moves[:0]
	variable := s.pick(s.score)
	for {
		move := s.propose(variable)
		s.apply(move)
		s.moves = append(s.moves, move)
		score := s.landscape.Score()
		if len(s.moves) == longestChain || !s.worthFollowing(move, score) {
			return score
		}
		if variable = s.pick(score); variable == move.From {
			return score
		}
	}
}

func (s *search) worthFollowing(move Move, score Score) bool {
	switch {
	case score.Compare(s.score) <= 0:
		return false
	case score.Violation > s.score.Violation && s.Optimise:
		return s.random.IntN(2) == 0
	}
	return move.Kind == Assign && s.random.IntN(4) == 0
}

// pick chooses the variable to move: mostly a culprit, while there is one.
func (s *search) pick(score Score) int {
	if score.Violation > 0 && s.random.IntN(8) > 0 {
		if variable := s.landscape.Culprit(s.random); variable >= 0 {
			return variable
		}
	}
	return s.movable[s.random.IntN(len(s.movable))]
}

func (s *search) propose(variable int) Move {
	g := s.groups[variable]
	if g == nil {
		return Move{Kind: Assign, From: variable, Value: s.otherValue(variable)}
	}
	kind := g.kinds[s.random.IntN(len(g.kinds))]
	to := s.otherPlace(variable, g.First, g.Len)
	if g.Near != nil && kind != Swap && s.random.IntN(10) > 0 {
		near := g.Near[s.state[variable]]
		to = g.First + slices.Index(s.state[g.First:g.First+g.Len], near[s.random.IntN(len(near))])
	}
	if to >= g.First+g.Used {
		kind = Swap
	}
	return s.moveBetween(kind, variable, to)
}

func (s *search) otherPlace(place, first, places int) int {
	other := first + s.random.IntN(places-1)
	if other >= place {
		other++
	}
	return other
}

// otherValue takes strides of every scale through a wide range, so that it can both cross it and settle.
func (s *search) otherValue(variable int) int64 {
	size, value := s.Sizes[variable], s.state[variable]
	if size > fewValues && s.random.IntN(4) > 0 {
		stride := 1 + s.random.Int64N(1<<s.random.IntN(bits.Len64(uint64(size-1))))
		if value == size-1 || value > 0 && s.random.IntN(2) == 0 {
			return value - min(stride, value)
		}
		return value + min(stride, size-1-value)
	}
	other := s.random.Int64N(size - 1)
	if other >= value {
		other++
	}
	return other
}

// moveBetween is a move of the given kind. A long one mostly leaves the values of the two places side by side.
func (s *search) moveBetween(kind MoveKind, from, to int) Move {
	move := Move{Kind: kind, From: from, To: to}
	step, span := move.course()
	if kind == Swap || span == 2 {
		return Move{Kind: Swap, From: from, To: to}
	}
	short := s.random.IntN(2) == 0
	if short {
		move.To -= step
	}
	switch {
	case kind == Shift:
		move.Value = 1 + s.random.Int64N(int64(min(longestShift, span-2)))
		move.Turned = short && move.Value > 1
	case !short:
		move.From += step
	}
	if _, span = move.course(); span == 2 {
		return Move{Kind: Swap, From: move.From, To: move.To}
	}
	return move
}

// course gives the direction from From to To, and the places from one to the other, both included.
func (m Move) course() (step, span int) {
	if m.To < m.From {
		return -1, m.From - m.To + 1
	}
	return 1, m.To - m.From + 1
}

func (s *search) apply(m Move) {
	switch m.Kind {
	case Assign:
		s.set(m.From, m.Value)
	case Swap:
		s.swap(m.From, m.To)
	case Reverse:
		for low, high := min(m.From, m.To), max(m.From, m.To); low < high; low, high = low+1, high-1 {
			s.swap(low, high)
		}
	case Shift:
		s.shift(m)
	}
}

func (s *search) swap(a, b int) {
	value := s.state[a]
	s.set(a, s.state[b])
	s.set(b, value)
}

func (s *search) shift(m Move) {
	step, span := m.course()
	block := make([]int64, 0, longestShift)
	for i := range int(m.Value) {
		block = append(block, s.state[m.From+i*step])
	}
	if m.Turned {
		slices.Reverse(block)
	}
	place := m.From
	for range span - len(block) {
		s.set(place, s.state[place+len(block)*step])
		place += step
	}
	for i, value := range block {
		s.set(place+i*step, value)
	}
}
