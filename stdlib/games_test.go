package stdlib_test

import (
	"strings"
	"testing"

	"github.com/thus-lang/thus/repl/interp"
)

func TestGames(t *testing.T) {
	for name, program := range map[string]string{
		"shapes": `use shapes
			expect [ramp(x, 2, 6) for x in [0, 3, 9]] = [0, 0.25, 1] and ramp(3, 6, 2) = 0.75
			expect [round(sigmoid(x, 5, 1), 9) for x in [-9999, 5, 9999]] = [0, 0.5, 1] and sigmoid(0, 5, -1) > 0.99
			expect bump(3, 3, 2) = 1 and bump(1, 3, 2) = exp(-1) and bump(9999, 3, 2) = 0
			expect [saturation(x, 2) for x in [-2, 0, 2, 6]] = [-0.5, 0, 0.5, 0.75]`,
		"tic-tac-toe has its known positions": `use tictactoe
			count states TicTacToe
			expect it.count = 5478`,
		"Nim is lost just when the binary digits pair up": `use nim
			for a in 0..3, b in 0..4, c in 1..5 {
			  let paired = forall bit in [1, 2, 4]: (a div bit + b div bit + c div bit) mod 2 = 0
			  best Nim([a, b, c])
			  expect it.value = (if paired then -1 else 1)
			}`,
		"misere Nim leaves the last counter": `use nim(misere = true)
			best Nim([1, 1, 4])
			expect it.action = "take(3, 3)" and it.value = 1`,
		"Connect Four wins in every direction": `use connect_four
			for (played, win, score) in [("121212", 1, 18), ("112233", 4, 18), ("1223433447", 4, 16), ("7665455441", 4, 16), ("1212327", 2, -18)] {
			  best ConnectFour after ["drop({c})" for c in chars(played)] using alphabeta(depth = 1)
			  expect it.action = "drop({win})" and it.value = score
			}
			count states ConnectFour depth 6
			expect it.count = 16422`,
		"Connect Four on four by four is a draw": `use connect_four(columns = 4, rows = 4)
			best ConnectFour using alphabeta(depth = 16)
			expect it.value = 0 and it.exact`,
		"Othello has its known paths": `use othello
			count paths Othello depth 6
			expect it.count = 8200`,
		"Othello ends with two passes after a wipe-out": `use othello
			rank Othello after split("e6 f4 e3 f6 g5 d6 e7 f5 c5") using alphabeta(depth = 2)
			expect [(option.action, option.value) for option in it.options] = [("pass", 13)]`,
		"Pig to 2 is won by the first face above 1": `use pig
			best Pig(2) using alphabeta(depth = 16)
			expect abs(it.value - 5 / 7) < 1e-9`,
		"Pig banks a large stake": `use pig
			best Pig(100) after flatten(["throw", "die(6)"] for _ in 1..5) using alphabeta(depth = 3)
			expect it.action = "hold"`,
		"whist follows suit, or else may trump": `use whist(hand = 2)
			let deal = ["deal({card})" for card in ["AH", "KH", "JS", "JH"]]
			rank Whist after deal + ["lay(AH)"]
			expect [option.says for option in it.options] = ["lay J♥"]
			best Whist after deal + ["lay(AH)", "lay(JH)", "lay(KH)"]
			expect it.value = 0`,
		"whist does not peek": `use whist
			let one = rank Whist after ["deal({card})" for card in ["AS", "QS", "KH", "KS", "JH", "QH"]]
			let two = rank Whist after ["deal({card})" for card in ["AS", "QS", "KH", "AH", "JS", "QH"]]
			expect one.options = two.options`,
	} {
		t.Run(name, func(t *testing.T) { output(t, program) })
	}
}

func TestGamesRefuseBadParams(t *testing.T) {
	const backgammon = "use backgammon\nlet side = starting_side\ncount states "
	for program, want := range map[string]string{
		"use shapes\nramp(1, 2, 2)":                                               "two different ends",
		"use nim\nbest Nim([3, -1])":                                              "the size of a heap must be a whole number, 0 or more, not -1",
		"use nim(misere = 1)":                                                     "`misere` must be true or false",
		"use connect_four(rows = 0)":                                              "`rows` must be a whole number from 1 to 20",
		"use othello(size = 7)":                                                   "`size` must be even",
		"use pig\nbest Pig(0)":                                                    "`target` must be a whole number, 1 or more",
		"use whist(hand = 5)":                                                     "`hand` must be a whole number from 1 to 4",
		backgammon + "Backgammon([2], side, [1, 2])":                              "`mover` must have 25 counts, but has 1",
		backgammon + "Backgammon(side, side, [1, 7])":                             "a die must be a whole number from 1 to 6, not 7",
		backgammon + "Backgammon(side, [2 * n for n in side], null)":              "`opponent` has 30 checkers",
		backgammon + "Backgammon(side, slice(reversed(side), 2, 25) + [0], null)": "both sides have checkers on the mover's point 6",
	} {
		if err := run(t, interp.Options{}, program); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", program, err, want)
		}
	}
}
