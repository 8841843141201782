package stdlib_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// ray lists the squares beyond s in one direction that pass a test.
func (b board) ray(s, step square, test func(square) bool) (squares []square) {
	for s = s.plus(step); b.has(s); s = s.plus(step) {
		if test(s) {
			squares = append(squares, s)
		}
	}
	return squares
}

func (b board) alike(s square) []square {
	return b.where(func(t square) bool { return b.at(t) == b.at(s) })
}

// regions groups the squares that hold the same number.
func (b board) regions() [][]square {
	return each(b.where(func(s square) bool { return b.alike(s)[0] == s }), b.alike)
}

// pieces numbers the squares, so that two have one number if they are joined by squares like them.
func (b board) pieces() board {
	marks := newBoard(len(b), len(b[0]), func(square) int { return 0 })
	var fill func(s, first square)
	fill = func(s, first square) {
		if b.has(s) && marks.at(s) == 0 && b.at(s) == b.at(first) {
			marks[s[0]][s[1]] = cornerMark(first)
			for _, step := range sideSteps {
				fill(s.plus(step), first)
			}
		}
	}
	for _, s := range b.squares() {
		fill(s, s)
	}
	return marks
}

func (b board) isJoined(colour int) bool {
	return inOnePiece(b.where(func(s square) bool { return b.at(s) == colour }), func(s square) []square { return each(sideSteps, s.plus) })
}

func walls(rows, cols int) []board {
	hasNoBlock := func(b board) bool {
		return b.everywhere(func(s square) bool { return b.at(s)+b.near(s, []square{right, down, {1, 1}}) < 4 })
	}
	return keep(boards(rows, lists(cols, 0, 1), hasNoBlock), func(b board) bool { return b.isJoined(1) })
}

func (c clues) without(n int) clues {
	maps.DeleteFunc(c, func(_ square, m int) bool { return m == n })
	return c
}

// written lays clues out as words in the shape of b.
func written(b board, c clues, word func(square, int) string) [][]any {
	table := c.table(b, nil)
	for _, s := range b.where(func(s square) bool { return table[s[0]][s[1]] != nil }) {
		table[s[0]][s[1]] = word(s, c[s])
	}
	return table
}

// someHidden lays numbers out with an `x` for some, and deletes those.
func someHidden(random *rand.Rand, b board, numbers clues) [][]any {
	return written(b, numbers, func(s square, n int) string {
		if random.IntN(4) > 0 {
			return strconv.Itoa(n)
		}
		delete(numbers, s)
		return "x"
	})
}

// grown gives each square the region of a neighbour, starting from some squares for each region.
func grown(random *rand.Rand, b board, seeds [][]square) board {
	regions := newBoard(len(b), len(b[0]), func(s square) int {
		return 1 + slices.IndexFunc(seeds, func(seed []square) bool { return slices.Contains(seed, s) })
	})
	for !regions.everywhere(func(s square) bool { return regions.at(s) > 0 }) {
		if s := pick(random, b.squares()); regions.at(s) == 0 {
			regions[s[0]][s[1]] = regions.at(s.plus(pick(random, sideSteps)))
		}
	}
	return regions
}

func (b board) shaded(squares []square) []square {
	return slices.DeleteFunc(slices.Clone(squares), func(s square) bool { return b.at(s) == 0 })
}

func TestNurikabe(t *testing.T) {
	size := func(pieces board, s square) int { return len(pieces.alike(s)) }
	for _, shape := range []square{{1, 4}, {3, 4}} {
		candidates := walls(shape[0], shape[1])
		islands := func(b board) [][]square {
			return slices.DeleteFunc(b.pieces().regions(), func(piece []square) bool { return b.at(piece[0]) == 1 })
		}
		compare(t, "nurikabe", candidates, func(random *rand.Rand) trial {
			hidden, numbers := pick(random, candidates), clues{}
			places := each(islands(hidden), func(island []square) square {
				s := pick(random, island)
				numbers[s] = len(island)
				return s
			})
			table := someHidden(random, hidden, numbers)
			return trial{fields{"clues": table}, func(b board) bool {
				return sum(b.values(places)) == 0 && len(islands(b)) == len(places) && distinct(b.pieces().values(places)) && numbers.fit(b.pieces(), size)
			}}
		})
	}
}

func TestAkari(t *testing.T) {
	lampsBeside := func(b board, s square) int { return b.near(s, sideSteps) }
	plan := board{{0, 0, 0, 1}, {0, 1, 0, 0}, {0, 0, 1, 0}}
	seen := func(b board, s square) (lamps int) {
		for _, step := range sideSteps {
			for t := s.plus(step); b.has(t) && plan.at(t) == 0; t = t.plus(step) {
				lamps += b.at(t)
			}
		}
		return lamps
	}
	candidates := keep(shadings(3, 4), func(b board) bool {
		return b.everywhere(func(s square) bool { return b.at(s) == bit(plan.at(s) == 0 && seen(b, s) == 0) })
	})
	compare(t, "akari", candidates, func(random *rand.Rand) trial {
		hidden, numbers := pick(random, candidates), clues{}
		for _, s := range plan.shaded(plan.squares()) {
			numbers[s] = lampsBeside(hidden, s)
		}
		table := someHidden(random, hidden, numbers)
		return trial{fields{"clues": table}, func(b board) bool { return numbers.fit(b, lampsBeside) }}
	})
}

func TestHeyawake(t *testing.T) {
	for _, shape := range []square{{1, 4}, {4, 4}} {
		spaced := boards(shape[0], lists(shape[1], 0, 1), func(b board) bool { return apart(b, sideSteps) })
		candidates := keep(spaced, func(b board) bool { return b.isJoined(0) })
		compare(t, "heyawake", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			rooms := grown(random, hidden, each(make([]int, shape[0]+1), func(int) []square { return []square{pick(random, hidden.squares())} }))
			inRoom := func(b board, s square) int { return sum(b.values(rooms.alike(s))) }
			numbers := clues{}
			for _, room := range rooms.regions()[1:] {
				numbers[pick(random, room)] = inRoom(hidden, room[0])
			}
			runIsShort := func(b board, s, step square) bool {
				borders := 0
				for ; b.at(s) == 0 && b.has(s.plus(step)) && b.at(s.plus(step)) == 0; s = s.plus(step) {
					borders += bit(rooms.at(s) != rooms.at(s.plus(step)))
				}
				return borders < 2
			}
			return trial{fields{"regions": rooms, "clues": numbers.table(hidden, nil)}, func(b board) bool {
				return numbers.fit(b, inRoom) && b.everywhere(func(s square) bool { return runIsShort(b, s, right) && runIsShort(b, s, down) })
			}}
		})
	}
}

// runsAround gives the lengths of the runs in the ring around s as sorted digits.
func runsAround(b board, s square) string {
	ring := b.values(each([]square{{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}, s.plus))
	gap := max(0, slices.Index(ring, 0))
	lengths := slices.Sorted(slices.Values(blockLengths(slices.Concat(ring[gap:], ring[:gap]))))
	if len(lengths) == 0 {
		return "0"
	}
	return strings.Join(each(lengths, strconv.Itoa), "")
}

func TestTapa(t *testing.T) {
	for _, shape := range []square{{1, 4}, {3, 4}} {
		candidates := walls(shape[0], shape[1])
		compare(t, "tapa", candidates, func(random *rand.Rand) trial {
			hidden, words := pick(random, candidates), map[square]string{}
			places := someClues(random, hidden, 3, board.at).without(1)
			table := written(hidden, places, func(s square, _ int) string {
				if words[s] = runsAround(hidden, s); random.IntN(4) == 0 {
					words[s] = strings.Repeat("x", len(words[s]))
				}
				return words[s]
			})
			return trial{fields{"clues": table}, func(b board) bool {
				return places.fit(b, board.at) && every(slices.Collect(maps.Keys(words)), func(s square) bool {
					runs := runsAround(b, s)
					return runs == words[s] || words[s][0] == 'x' && len(runs) == len(words[s])
				})
			}}
		})
	}
}

// tetromino names a shape by the distances between its squares, which turning and flipping keep.
func tetromino(squares []square) string {
	var distances []int
	for _, a := range squares {
		for _, b := range squares {
			gap := a.minus(b)
			distances = append(distances, gap[0]*gap[0]+gap[1]*gap[1])
		}
	}
	return fmt.Sprint(slices.Sorted(slices.Values(distances)))
}

func TestLITS(t *testing.T) {
	candidates := keep(walls(4, 4), func(b board) bool { return sum(each(b, sum)) == 8 })
	compare(t, "lits", candidates, func(random *rand.Rand) trial {
		regions := grown(random, candidates[0], [][]square{{{0, 0}, {0, 1}, {0, 2}, {1, 0}}, {{3, 3}, {3, 2}, {3, 1}, {2, 3}}})
		return trial{fields{"regions": regions}, func(b board) bool {
			pieces := each(regions.regions(), b.shaded)
			// The two are in one piece, so they touch.
			return tetromino(pieces[0]) != tetromino(pieces[1]) && every(pieces, func(piece []square) bool {
				return len(piece) == 4 && inOnePiece(piece, func(s square) []square { return each(sideSteps, s.plus) })
			})
		}}
	})
}

func TestNorinori(t *testing.T) {
	candidates := keep(shadings(3, 4), func(b board) bool {
		return b.everywhere(func(s square) bool { return b.at(s) == 0 || b.near(s, sideSteps) == 1 })
	})
	compare(t, "norinori", candidates, func(random *rand.Rand) trial {
		hidden := pick(random, candidates[1:])
		regions := grown(random, hidden, slices.Collect(slices.Chunk(hidden.shaded(hidden.squares()), 2)))
		return trial{fields{"regions": regions}, func(b board) bool {
			return every(regions.regions(), func(region []square) bool { return len(b.shaded(region)) == 2 })
		}}
	})
}
