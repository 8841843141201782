package stdlib_test

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFutoshiki(t *testing.T) {
	for size := 2; size <= 4; size++ {
		candidates := latinSquares(size)
		compare(t, "futoshiki", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			givens, signs := someClues(random, hidden, 8, board.at), [][2]square{}
			for _, s := range hidden.squares() {
				if other := s.plus(pick(random, sideSteps)); hidden.at(s) < hidden.at(other) {
					signs = append(signs, [2]square{s, other})
				}
			}
			return trial{fields{"givens": givens.table(hidden, 0), "less_than": signs}, func(b board) bool {
				return givens.fit(b, board.at) && every(signs, func(sign [2]square) bool { return b.at(sign[0]) < b.at(sign[1]) })
			}}
		})
	}
}

// skylines gives the buildings seen from the left, top, right and bottom, as four rows.
func skylines(b board) board {
	lines := b.lines()
	for _, line := range b.lines() {
		backwards := slices.Clone(line)
		slices.Reverse(backwards)
		lines = append(lines, backwards)
	}
	return newBoard(4, len(b), func(s square) (seen int) {
		tallest := 0
		for _, height := range lines[s[0]*len(b)+s[1]] {
			if height > tallest {
				tallest, seen = height, seen+1
			}
		}
		return seen
	})
}

func TestSkyscrapers(t *testing.T) {
	for size := 1; size <= 4; size++ {
		candidates := latinSquares(size)
		compare(t, "skyscrapers", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			givens, seen := someClues(random, hidden, 12, board.at), someClues(random, skylines(hidden), 5, board.at)
			edges := seen.table(skylines(hidden), 0)
			return trial{
				fields{"left": edges[0], "top": edges[1], "right": edges[2], "bottom": edges[3], "givens": givens.table(hidden, 0)},
				func(b board) bool { return givens.fit(b, board.at) && seen.fit(skylines(b), board.at) },
			}
		})
	}
}

// A cage is also a run of a kakuro.
type cage struct {
	Sum   int      `json:"sum"`
	Cells []square `json:"cells"`
}

func cagesOf(b board, groups [][]square) []cage {
	return each(groups, func(squares []square) cage { return cage{sum(b.values(squares)), squares} })
}

func fitsCages(b board, cages []cage) bool {
	return every(cages, func(c cage) bool { return sum(b.values(c.Cells)) == c.Sum && distinct(b.values(c.Cells)) })
}

func TestKiller(t *testing.T) {
	box := []square{{0, 0}, {0, 1}, {1, 0}, {1, 1}}
	candidates := keep(latinSquares(4), func(b board) bool {
		return every([]square{{0, 0}, {0, 2}, {2, 0}, {2, 2}}, func(corner square) bool { return distinct(b.values(each(box, corner.plus))) })
	})
	compare(t, "killer", candidates, func(random *rand.Rand) trial {
		hidden := pick(random, candidates)
		squares := hidden.squares()
		random.Shuffle(len(squares), func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
		cages := cagesOf(hidden, [][]square{squares[:2], squares[2:5]})
		return trial{fields{"cages": cages, "box": []int{2, 2}}, func(b board) bool { return fitsCages(b, cages) }}
	})
}

func TestKakuro(t *testing.T) {
	// The runs touch the grid's edge, and two of them have one square.
	runs := [][]square{{{0, 0}, {0, 1}}, {{1, 1}, {1, 2}}, {{0, 1}, {1, 1}}, {{0, 0}}, {{1, 2}}}
	candidates := each(lists(4, 1, 9), func(d []int) board { return board{{d[0], d[1], 0}, {0, d[2], d[3]}} })
	compare(t, "kakuro", candidates, func(random *rand.Rand) trial {
		cages := cagesOf(pick(random, candidates), runs[:3+random.IntN(3)])
		return trial{fields{"runs": cages}, func(b board) bool { return fitsCages(b, cages) }}
	})
}
