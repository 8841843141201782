package stdlib_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// backgammonPrelude lets a test write a side as a map from points to counts.
const backgammonPrelude = `use backgammon
	def side(at) = [if n in at then at[n] else 0 for n in 1..25]
	def at(white, black, dice) = Backgammon(side(white), side(black), dice)
`

func TestBackgammonPlays(t *testing.T) {
	for name, c := range map[string]struct{ position, plays string }{
		"the bar comes first":            {"{25: 1, 6: 1}, {3: 2}, [3, 1]", `"bar/21", "bar/24 6/3"`},
		"a closed board":                 {"{25: 1, 6: 1}, {1: 2, 3: 2}, [3, 1]", `"pass"`},
		"the higher die if only one":     {"{24: 1}, {12: 2}, [5, 6]", `"24/18"`},
		"both dice if there is a way":    {"{24: 1, 10: 1}, {6: 2, 12: 2, 21: 2}, [6, 5]", `"24/18 10/5"`},
		"a hit on the way is another":    {"{13: 1}, {14: 1}, [2, 1]", `"13/11*/10", "13/10"`},
		"doubles, and one star":          {"{13: 2}, {17: 1, 22: 2}, [5, 5]", `"13/8*(2)"`},
		"a large die takes the rearmost": {"{4: 1, 2: 2}, {1: 1}, [6, 5]", `"4/off 2/off"`},
		"no bearing off from outside":    {"{8: 1, 1: 1}, {18: 2}, [1, 1]", `"pass"`},
	} {
		t.Run(name, func(t *testing.T) {
			output(t, backgammonPrelude+fmt.Sprintf(`rank at(%s) using alphabeta(depth = 1)
				expect {option.says for option in it.options} = {%s}`, c.position, c.plays))
		})
	}
}

func TestBackgammonValues(t *testing.T) {
	output(t, backgammonPrelude+`
		for (black, worth) in [({6: 14}, 1), ({6: 14, 18: 1}, 2), ({6: 14, 19: 1}, 3), ({6: 14, 25: 1}, 3)] {
		  best at({2: 1, 1: 1}, black, [2, 1]) using alphabeta(depth = 1)
		  expect it.value = worth
		}
		# White misses, and Black's last checker is off unless the dice are 2-1, 3-1, 3-2, 4-1 or 1-1.
		best at({6: 1}, {6: 1}, [2, 1]) using alphabeta(depth = 3)
		expect abs(it.value - (9 - 27) / 36) < 1e-9

		# The checker that is hit must enter, and after that each of White's rolls has one play.
		count paths at({13: 1}, {14: 1}, [2, 1]) after ["13/11*/10", roll(6, 5), "bar/14"] depth 1
		expect it.count = 21`)
}

// White's blot ends on its 8 point, which is Black's 17, and is always worth the same to hit.
func TestBackgammonCountsShots(t *testing.T) {
	output(t, strings.Replace(backgammonPrelude, "backgammon", "backgammon(adaptive = false)", 1)+`
		var per_shot = null
		for (white, black, shots) in [
		  ({}, {18: 1}, 11), ({}, {23: 1}, 17), ({}, {24: 1}, 6), ({}, {25: 1}, 6), ({}, {18: 1, 23: 1}, 24),
		  ({4: 2}, {25: 1}, 4), ({}, {25: 1, 18: 1}, 17), ({}, {25: 2, 18: 1}, 2),
		] {
		  let all = {n: if n = 11 then 3 else 2 for n in set(white) + {11}}
		  best at(all, black, [2, 1]) using alphabeta(depth = 1)
		  why "11/8"
		  let safety = [if it.chosen.actions[1] = "move(\"11/8\")" then t.left else t.right for t in it.terms where t.text = "safety"][1]
		  if per_shot = null { per_shot := safety / shots }
		  expect per_shot < 0 and round(safety / per_shot, 6) = shots
		}`)
}

// The same position with the colours exchanged is reached by a pass.
func TestBackgammonJudgesBothSidesAlike(t *testing.T) {
	output(t, backgammonPrelude+`
		let shut_out = {25: 1, 13: 4, 8: 3, 6: 5, 5: 1, 4: 1}
		let strong = {24: 2, 13: 3, 9: 1, 8: 3, 6: 4, 5: 2}
		let white = rank at(strong, shut_out, [4, 3]) using alphabeta(depth = 1)
		let black = rank at(shut_out, strong, [6, 5]) after [pass, roll(4, 3)] using alphabeta(depth = 1)
		let worth = {option.says: option.value for option in white.options}
		expect len(black.options) = len(worth)
		for option in black.options { expect abs(option.value + worth[option.says]) < 1e-9 }`)
}

// A backgammonBoard has each side's checkers by its own points; 0 is off and 25 the bar.
type backgammonBoard struct{ own, other [26]int }

// step moves one checker by the rules alone.
func (b backgammonBoard) step(from, die int) (next backgammonBoard, legal bool) {
	rear := 25
	for rear > 0 && b.own[rear] == 0 {
		rear--
	}
	to := max(from-die, 0)
	switch {
	case b.own[from] == 0, rear == 25 && from != 25, to > 0 && b.other[25-to] > 1:
		return b, false
	case to == 0 && (rear > 6 || from != die && from != rear):
		return b, false
	case to > 0 && b.other[25-to] == 1:
		b.other[25-to], b.other[25] = 0, b.other[25]+1
	}
	b.own[from]--
	b.own[to]++
	return b, true
}

// outcomes tries every order of checkers and dice, and counts the positions that use the most pips.
func (b backgammonBoard) outcomes(high, low int) int {
	reached := map[int]map[backgammonBoard]bool{}
	most := 0
	var try func(b backgammonBoard, dice []int, used int)
	try = func(b backgammonBoard, dice []int, used int) {
		if reached[used] == nil {
			reached[used] = map[backgammonBoard]bool{}
		}
		reached[used][b], most = true, max(most, used)
		for from := 1; from <= 25 && len(dice) > 0; from++ {
			if next, legal := b.step(from, dice[0]); legal {
				try(next, dice[1:], used+dice[0])
			}
		}
	}
	if high == low {
		try(b, slices.Repeat([]int{high}, 4), 0)
	} else {
		try(b, []int{high, low}, 0)
		try(b, []int{low, high}, 0)
	}
	return len(reached[most])
}

// randomBackgammon scatters a few checkers up to a point, often within the home board.
func randomBackgammon(random *rand.Rand) (b backgammonBoard) {
	reach := []int{4, 6, 8, 25}[random.IntN(4)]
	for range 1 + random.IntN(7) {
		b.own[1+random.IntN(reach)]++
	}
	if reach == 25 {
		b.own[25] += random.IntN(3)
	}
	b.other[25] = 1
	for range 7 {
		if n := 1 + random.IntN(min(reach, 24)); b.own[n] == 0 {
			b.other[25-n] = 1 + random.IntN(2)
		}
	}
	return b
}

func TestBackgammonPlaysAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var program strings.Builder
	program.WriteString("use backgammon\n")
	for range 300 {
		b, x, y := randomBackgammon(random), 1+random.IntN(6), 1+random.IntN(6)
		args, err := json.Marshal([][]int{b.own[1:], b.other[1:], {x, y}})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&program, "count paths Backgammon(%s) depth 1; expect it.count = %d\n", args[1:len(args)-1], b.outcomes(x, y))
	}
	output(t, program.String())
}
