package game

import (
	"math"
	"math/bits"
	"reflect"
	"testing"
)

// cards deals a hand to player 1, who alone sees it and then shows cards from it.
// A state is the hand, and the number of cards dealt.
type cards struct {
	graphGame
	pack, hand int
}

func (g *cards) Over(s State) (bool, error) { return s[0] == 0 && s[1] > 0, nil }
func (g *cards) Turn(State) (int, error)    { return 1, nil }

func (g *cards) Moves(s State, moves []edge) ([]edge, error) {
	dealing := int(s[1]) < g.hand
	for card := range g.pack {
		if held := s[0]>>card&1 != 0; dealing && !held {
			moves = append(moves, edge{label: card, odds: 1 / float64(g.pack-int(s[1])), witness: 1})
		} else if !dealing && held {
			moves = append(moves, edge{label: card, witness: Both})
		}
	}
	return moves, nil
}

func (g *cards) Apply(s State, e edge, next State) error {
	if next[0], next[1] = s[0]^1<<e.label, s[1]; e.odds > 0 {
		next[1]++
	}
	return nil
}

func (g *cards) deals(t *testing.T, hand []int, shown int) ([]Deal, bool) {
	t.Helper()
	var moves []edge
	for _, card := range hand {
		moves = append(moves, edge{label: card, odds: 1, witness: 1})
	}
	for _, card := range hand[:shown] {
		moves = append(moves, edge{label: card, witness: Both})
	}
	knowledge, err := Observe(g, 0, State{0, 0}, moves)
	if err != nil {
		t.Fatal(err)
	}
	deals, sampled, err := knowledge.Deals(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return deals, sampled
}

func TestDealsFitWhatWasSeenAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		pack, shown int
		hand, other []int // which start with the same shown cards
		deals       int   // 0 if they are sampled
	}{
		{8, 1, []int{0, 1, 2}, []int{0, 7, 5}, 21},
		{26, 0, []int{0, 1, 2}, []int{9, 7, 5}, 0},
		{32, 3, []int{3, 1, 4, 15, 9, 2}, []int{3, 1, 4, 20, 21, 22}, 0},
	} {
		g := &cards{pack: c.pack, hand: len(c.hand)}
		deals, sampled := g.deals(t, c.hand, c.shown)
		if others, _ := g.deals(t, c.other, c.shown); !reflect.DeepEqual(deals, others) {
			t.Errorf("pack of %d: the deals depend on the hidden cards", c.pack)
		}
		if sampled != (c.deals == 0) || !sampled && len(deals) != c.deals || sampled && len(deals) < sampledDeals/2 {
			t.Errorf("pack of %d: %d deals, sampled: %v", c.pack, len(deals), sampled)
		}
		total, held := 0.0, make([]float64, c.pack)
		for _, deal := range deals {
			total += deal.Odds
			for hand := deal.State[0]; hand != 0; hand &= hand - 1 {
				held[bits.TrailingZeros64(hand)] += deal.Odds
			}
		}
		for _, card := range c.hand[:c.shown] {
			if held[card] != 0 {
				t.Errorf("pack of %d: card %d was shown, and is still held", c.pack, card)
			}
		}
		fair := float64(len(c.hand)-c.shown) / float64(c.pack-c.shown)
		if last := held[c.pack-1]; !near(total, 1) || math.Abs(last-fair) > 0.07 || !sampled && !near(last, fair) {
			t.Errorf("pack of %d: the odds add up to %v, and the last card is held with odds %v, want %v", c.pack, total, last, fair)
		}
	}
}

// A coin is hidden, and a signal that everyone sees is three times as likely after heads.
func TestSeenOutcomesWeighTheDeals(t *testing.T) {
	heads, tails := edge{1, 0, 0.5, 1}, edge{2, 1, 0.5, 1}
	guesses := func(ifHeads, ifTails int) []edge { return []edge{{ifHeads, 0, 0, Both}, {ifTails, 1, 0, Both}} }
	g := &graphGame{spots: []spot{
		{mover: Chance, edges: []edge{heads, tails}},
		{mover: Chance, edges: []edge{{3, 0, 0.75, Both}, {3, 1, 0.25, Both}}},
		{mover: Chance, edges: []edge{{4, 0, 0.25, Both}, {4, 1, 0.75, Both}}},
		{edges: guesses(5, 6)}, {edges: guesses(6, 5)},
		{mover: finished, utility: 1}, {mover: finished},
	}}
	knowledge, err := Observe(g, 0, root, []edge{tails, g.spots[2].edges[0]})
	if err != nil {
		t.Fatal(err)
	}
	deals, _, err := knowledge.Deals(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	got, err := Average(t.Context(), g, deals, Options[edge]{})
	if err != nil || got.Options[0].Move.label != 0 || got.Value != 0.75 || !got.Exact {
		t.Errorf("got %+v, %v; want heads, worth 0.75", got, err)
	}
}
