package stdlib_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var shapes = []square{{1, 1}, {1, 4}, {4, 2}, {3, 3}, {3, 4}}

func keep(candidates []board, test func(board) bool) []board {
	return slices.DeleteFunc(candidates, func(b board) bool { return !test(b) })
}

func TestMinesweeper(t *testing.T) {
	minesAround := func(b board, s square) int {
		if b.at(s) == 1 {
			return -1
		}
		return b.near(s, aroundSteps)
	}
	mines := func(b board) int { return sum(each(b, sum)) }
	for _, shape := range shapes {
		candidates := shadings(shape[0], shape[1])
		compare(t, "minesweeper", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			numbers := someClues(random, hidden, 2, minesAround)
			for _, s := range hidden.where(func(s square) bool { return hidden.at(s) == 1 }) {
				delete(numbers, s)
			}
			return trial{
				fields{"clues": numbers.table(hidden, nil), "mines": mines(hidden)},
				func(b board) bool { return mines(b) == mines(hidden) && numbers.fit(b, minesAround) },
			}
		})
	}
}

func TestBinairo(t *testing.T) {
	legal := func(line []int) bool {
		text := fmt.Sprint(line)
		return 2*sum(line) == len(line) && !strings.Contains(text, "0 0 0") && !strings.Contains(text, "1 1 1")
	}
	for _, shape := range []square{{2, 2}, {4, 4}, {2, 8}, {6, 2}, {4, 6}} {
		rows := slices.DeleteFunc(lists(shape[1], 0, 1), func(row []int) bool { return !legal(row) })
		candidates := keep(boards(shape[0], rows, anyBoard), func(b board) bool { return every(b.columns(), legal) })
		compare(t, "binairo", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			givens := someClues(random, hidden, 6, board.at)
			return trial{fields{"givens": givens.table(hidden, nil)}, func(b board) bool { return givens.fit(b, board.at) }}
		})
	}
}

func blockLengths(line []int) []int {
	text := strings.NewReplacer("[", "", "]", "", " ", "", "0", " ").Replace(fmt.Sprint(line))
	return each(strings.Fields(text), func(block string) int { return len(block) })
}

func TestNonogram(t *testing.T) {
	for _, shape := range append(slices.Clone(shapes[:4]), square{1, 9}) {
		candidates := shadings(shape[0], shape[1])
		compare(t, "nonogram", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			lengths := each(hidden.lines(), blockLengths)
			if random.IntN(4) == 0 {
				lengths[0] = append(lengths[0], 1)
			}
			return trial{
				fields{"row_clues": lengths[:shape[0]], "col_clues": lengths[shape[0]:]},
				func(b board) bool { return slices.EqualFunc(each(b.lines(), blockLengths), lengths, slices.Equal) },
			}
		})
	}
}

func apart(b board, steps []square) bool {
	return b.everywhere(func(s square) bool { return b.at(s) == 0 || b.near(s, steps) == 0 })
}

func TestHitori(t *testing.T) {
	for _, shape := range shapes {
		candidates := keep(shadings(shape[0], shape[1]), func(b board) bool {
			unshaded := b.where(func(s square) bool { return b.at(s) == 0 })
			return apart(b, sideSteps) && inOnePiece(unshaded, func(s square) []square { return each(sideSteps, s.plus) })
		})
		compare(t, "hitori", candidates, func(random *rand.Rand) trial {
			numbers := newBoard(shape[0], shape[1], func(square) int { return 1 + random.IntN(6) })
			return trial{fields{"grid": numbers}, func(b board) bool {
				// Each shaded square gets a number of its own.
				left := newBoard(shape[0], shape[1], func(s square) int { return numbers.at(s) + b.at(s)*(100+100*s[0]+10*s[1]) })
				return every(left.lines(), distinct)
			}}
		})
	}
}

func TestStarBattle(t *testing.T) {
	for _, size := range []struct{ side, stars int }{{1, 1}, {5, 1}, {6, 1}, {8, 2}} {
		hasStars := func(line []int) bool { return sum(line) == size.stars }
		rows := slices.DeleteFunc(lists(size.side, 0, 1), func(row []int) bool { return !hasStars(row) })
		candidates := boards(size.side, rows, func(b board) bool {
			return apart(b[max(0, len(b)-2):], aroundSteps) && slices.Max(each(b.columns(), sum)) <= size.stars
		})
		compare(t, "starbattle", candidates, func(random *rand.Rand) trial {
			hidden, order, dealt := pick(random, candidates), random.Perm(size.side*size.stars), 0
			regions := newBoard(size.side, size.side, func(s square) int {
				if dealt += hidden.at(s); hidden.at(s) == 1 {
					return order[dealt-1] / size.stars
				}
				return s[0]
			})
			return trial{fields{"regions": regions, "stars": size.stars}, func(b board) bool {
				return regions.everywhere(func(s square) bool {
					return hasStars(b.values(regions.where(func(other square) bool { return regions.at(other) == regions.at(s) })))
				})
			}}
		})
	}
}

// isOneLoop follows the border of the 1s itself, from corner to corner.
func isOneLoop(b board) bool {
	next := map[square][]square{}
	var corners []square
	link := func(from, to square) {
		next[from], next[to] = append(next[from], to), append(next[to], from)
	}
	for _, s := range newBoard(len(b)+1, len(b[0])+1, b.at).squares() {
		if b.at(s) != b.at(s.plus(square{-1, 0})) {
			link(s, s.plus(square{0, 1}))
		}
		if b.at(s) != b.at(s.plus(square{0, -1})) {
			link(s, s.plus(square{1, 0}))
		}
		if next[s] != nil {
			corners = append(corners, s)
		}
	}
	return len(corners) > 0 && every(corners, func(s square) bool { return len(next[s]) == 2 }) &&
		inOnePiece(corners, func(s square) []square { return next[s] })
}

func TestSlitherlink(t *testing.T) {
	sidesOnLoop := func(b board, s square) int {
		if b.at(s) == 1 {
			return len(sideSteps) - b.near(s, sideSteps)
		}
		return b.near(s, sideSteps)
	}
	for _, shape := range shapes {
		candidates := keep(shadings(shape[0], shape[1]), isOneLoop)
		compare(t, "slitherlink", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			numbers := someClues(random, hidden, 4, sidesOnLoop)
			return trial{fields{"clues": numbers.table(hidden, nil)}, func(b board) bool { return numbers.fit(b, sidesOnLoop) }}
		})
	}
}
