package game

import (
	"math"
	"math/rand/v2"
)

// spot is a state of a game that is given as a graph.
type spot struct {
	mover             int // or finished
	utility, judgment float64
	edges             []edge
}

type edge struct {
	to, label int
	odds      float64
	witness   int
}

type graphGame struct {
	spots           []spot
	judged, bounded bool
}

type shape struct {
	spots, branching int
	chance, cycles   bool
}

// randomGame has few different values, so that ties are common, and moves of
// different lengths, so that a state is met at different depths.
func randomGame(seed int, s shape) *graphGame {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	g := &graphGame{spots: make([]spot, s.spots), judged: random.IntN(2) == 0, bounded: random.IntN(4) > 0}
	spread, shift := 1+random.IntN(3), random.IntN(4)/3*(random.IntN(7)-3)
	for i := range g.spots {
		at := &g.spots[i]
		at.mover, at.judgment = random.IntN(2), float64(random.IntN(9)-4)/2
		if i == s.spots-1 || i > 0 && random.IntN(5) == 0 {
			at.mover, at.utility = finished, float64(random.IntN(2*spread+1)-spread+shift)
			continue
		}
		if s.chance && random.IntN(3) == 0 {
			at.mover = Chance
		}
		total := 0.0
		for label := range 1 + random.IntN(s.branching) {
			e := edge{to: min(i+1+random.IntN(6), s.spots-1), label: label, witness: Both}
			if s.cycles && random.IntN(3) == 0 {
				e.to = random.IntN(s.spots)
			}
			if at.mover == Chance {
				e.odds = float64(1 + random.IntN(3))
			}
			at.edges, total = append(at.edges, e), total+e.odds
		}
		for k := range at.edges {
			at.edges[k].odds /= max(total, 1)
		}
	}
	return g
}

func (g *graphGame) at(s State) *spot                     { return &g.spots[s[0]] }
func (g *graphGame) Over(s State) (bool, error)           { return g.at(s).mover == finished, nil }
func (g *graphGame) Utility(s State) (float64, error)     { return g.at(s).utility, nil }
func (g *graphGame) Turn(s State) (int, error)            { return g.at(s).mover, nil }
func (g *graphGame) Odds(e edge) float64                  { return e.odds }
func (g *graphGame) Hint(e edge) uint64                   { return uint64(e.label) }
func (g *graphGame) Same(a, b edge) bool                  { return a.label == b.label }
func (g *graphGame) Freeze(State) error                   { return nil }
func (g *graphGame) Judge(s State) (float64, error)       { return g.at(s).judgment, nil }
func (g *graphGame) HasJudgment() bool                    { return g.judged }
func (g *graphGame) JudgmentBounds() (_, _ float64)       { return -2, 2 }
func (g *graphGame) Witness(_ State, e edge) (int, error) { return e.witness, nil }

func (g *graphGame) Moves(s State, moves []edge) ([]edge, error) {
	return append(moves, g.at(s).edges...), nil
}

func (g *graphGame) Apply(_ State, e edge, next State) error {
	next[0] = uint64(e.to)
	return nil
}

// UtilityBounds are as tight as can be, or else absent.
func (g *graphGame) UtilityBounds(s State) (low, high float64) {
	if !g.bounded {
		return math.Inf(-1), math.Inf(1)
	}
	low, high = math.Inf(1), math.Inf(-1)
	seen := uint64(0)
	var visit func(i int)
	visit = func(i int) {
		if seen>>i&1 != 0 {
			return
		}
		if seen |= 1 << i; g.spots[i].mover == finished {
			low, high = min(low, g.spots[i].utility), max(high, g.spots[i].utility)
		}
		for _, e := range g.spots[i].edges {
			visit(e.to)
		}
	}
	visit(int(s[0]))
	return low, high
}

// worthUnder is the value of each state when the players always take the chosen edges.
func (g *graphGame) worthUnder(chosen []int) []float64 {
	worth := make([]float64, len(g.spots))
	for change := 1.0; change > 1e-13; {
		change = 0
		for i, at := range g.spots {
			x := at.utility
			for k, e := range at.edges {
				if at.mover == Chance {
					x += e.odds * worth[e.to]
				} else if k == chosen[i] {
					x = worth[e.to]
				}
			}
			worth[i], change = x, max(change, math.Abs(x-worth[i]))
		}
	}
	return worth
}

// bruteForce is the value of the first state, over all ways for the players
// from player on to choose one edge in each state. Those before keep theirs.
func (g *graphGame) bruteForce(chosen []int, player, from int) float64 {
	switch {
	case player == Chance:
		return g.worthUnder(chosen)[0]
	case from == len(g.spots):
		return g.bruteForce(chosen, player+1, 0)
	case g.spots[from].mover != player:
		return g.bruteForce(chosen, player, from+1)
	}
	best := worst(player)
	for k := range g.spots[from].edges {
		chosen[from] = k
		if s := (score{value: g.bruteForce(chosen, player, from+1)}); s.beats(best, player) {
			best = s
		}
	}
	return best.value
}
