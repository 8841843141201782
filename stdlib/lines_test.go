package stdlib_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var right, down = square{0, 1}, square{1, 0}

// readers turn the solutions of the modules that find more than cells into boards.
var readers = map[string]func(solution, square) int{
	"masyu":   solution.loopAt,
	"yajilin": func(found solution, s square) int { return found.loopAt(s) + shadedMark*found.cell(s) },
	"hashi":   solution.bridgesAt,
	"shikaku": solution.rectangleAt,
}

func (s square) minus(step square) square { return square{s[0] - step[0], s[1] - step[1]} }

// On a board with a loop, bit i of a square is set if the loop leaves it by sideSteps[i].
const shadedMark = 1 << 4

func exits(leaves func(step square) bool) (bits int) {
	for i, step := range sideSteps {
		bits |= bit(leaves(step)) << i
	}
	return bits
}

func (found solution) loopAt(s square) int {
	const joined = "joined((%d, %d), (%d, %d))"
	return exits(func(step square) bool {
		return found.number(joined, s, s.plus(step))+found.number(joined, s.plus(step), s) == 1
	})
}

func (b board) leaves(s, step square) bool { return b.at(s)>>slices.Index(sideSteps, step)&1 == 1 }

// loops finds each loop as the border of some of the gaps between four squares.
func loops(rows, cols int) []board {
	return each(keep(shadings(rows-1, cols-1), isOneLoop), func(inside board) board {
		return newBoard(rows, cols, func(s square) int {
			return exits(func(step square) bool {
				gap := s.plus(square{min(step[0], 0), min(step[1], 0)})
				return inside.at(gap) != inside.at(gap.minus(square{step[1] * step[1], step[0] * step[0]}))
			})
		})
	})
}

func TestMasyu(t *testing.T) {
	const white, black = 1, 2
	pearl := func(b board, s square) int {
		straight := func(s square) bool { return b.at(s) == 0b1001 || b.at(s) == 0b0110 }
		armsAreStraight := every(sideSteps, func(step square) bool { return !b.leaves(s, step) || straight(s.plus(step)) })
		return white*bit(straight(s) && !armsAreStraight) + black*bit(b.at(s) != 0 && !straight(s) && armsAreStraight)
	}
	for _, shape := range []square{{2, 4}, {4, 5}} {
		candidates := loops(shape[0], shape[1])
		compare(t, "masyu", candidates, func(random *rand.Rand) trial {
			hidden := pick(random, candidates)
			pearls := someClues(random, hidden, 2, pearl).without(0)
			return trial{
				fields{"pearls": written(hidden, pearls, func(_ square, n int) string { return ".wb"[n : n+1] })},
				func(b board) bool { return pearls.fit(b, pearl) },
			}
		})
	}
}

func TestYajilin(t *testing.T) {
	shape := square{4, 5}
	all := loops(shape[0], shape[1])
	// An arrow is a place in sideSteps.
	for _, arrows := range []clues{{{0, 0}: 2}, {{0, 0}: 3, {3, 4}: 1}} {
		var candidates []board
		for _, loop := range all {
			isClue := func(s square) bool { _, is := arrows[s]; return is }
			shading := newBoard(shape[0], shape[1], func(s square) int { return bit(loop.at(s) == 0 && !isClue(s)) })
			if apart(shading, sideSteps) && loop.everywhere(func(s square) bool { return !isClue(s) || loop.at(s) == 0 }) {
				candidates = append(candidates, newBoard(shape[0], shape[1], func(s square) int { return loop.at(s) + shadedMark*shading.at(s) }))
			}
		}
		pointedAt := func(b board, s square) int {
			return len(b.ray(s, sideSteps[arrows[s]], func(t square) bool { return b.at(t) == shadedMark }))
		}
		compare(t, "yajilin", candidates, func(random *rand.Rand) trial {
			hidden, numbers := pick(random, candidates), clues{}
			table := written(hidden, arrows, func(s square, way int) string {
				if random.IntN(3) == 0 {
					return "x"
				}
				numbers[s] = pointedAt(hidden, s)
				return fmt.Sprintf("%d%c", numbers[s], "^<>v"[way])
			})
			return trial{fields{"clues": table}, func(b board) bool { return numbers.fit(b, pointedAt) }}
		})
	}
}

// On a board with bridges, an island holds those to its right plus three times those below it.
func (found solution) bridgesAt(s square) (n int) {
	const bridges, longest = "bridges((%d, %d), (%d, %d))", 4
	for i := 1; i <= longest; i++ {
		n += found.number(bridges, s, s.plus(square{0, i})) + 3*found.number(bridges, s, s.plus(square{i, 0}))
	}
	return n
}

func TestHashi(t *testing.T) {
	// Two spans cross in the middle, and two islands lie side by side.
	land := board{{1, 1, 0, 1}, {1, 0, 0, 1}, {0, 0, 0, 0}, {1, 1, 0, 0}}
	islands := land.where(func(s square) bool { return land.at(s) == 1 })
	var spans [][2]square
	for _, s := range islands {
		for _, step := range []square{right, down} {
			if far := land.ray(s, step, func(t square) bool { return land.at(t) == 1 }); len(far) > 0 {
				spans = append(spans, [2]square{s, far[0]})
			}
		}
	}
	weight := func(span [2]square) int { return 1 + 2*bit(span[0][1] == span[1][1]) }
	built := func(b board, span [2]square) int { return b.at(span[0]) / weight(span) % 3 }
	ends := func(b board, s square) (far []square) {
		for _, span := range spans {
			if i := slices.Index(span[:], s); i >= 0 {
				far = append(far, slices.Repeat([]square{span[1-i]}, built(b, span))...)
			}
		}
		return far
	}
	candidates := keep(each(lists(len(spans), 0, 2), func(counts []int) board {
		b := newBoard(4, 4, func(square) int { return 0 })
		for i, span := range spans {
			b[span[0][0]][span[0][1]] += counts[i] * weight(span)
		}
		return b
	}), func(b board) bool {
		crossing := built(b, [2]square{{0, 1}, {3, 1}}) * built(b, [2]square{{1, 0}, {1, 3}})
		return crossing == 0 && inOnePiece(islands, func(s square) []square { return ends(b, s) })
	})
	count := func(b board, s square) int { return len(ends(b, s)) }
	compare(t, "hashi", candidates, func(random *rand.Rand) trial {
		hidden := pick(random, candidates)
		numbers := someClues(random, hidden, 1, count).without(0)
		table := someHidden(random, hidden, numbers)
		return trial{fields{"islands": table}, func(b board) bool { return numbers.fit(b, count) }}
	})
}

// On a board of rectangles, each square holds the number that cornerMark gives to its rectangle's first square.
func cornerMark(s square) int { return 10*s[0] + s[1] + 1 }

func (found solution) rectangleAt(s square) int {
	owner := func(s square) string { return string(found[fmt.Sprintf("owner(%d, %d)", s[0]+1, s[1]+1)]) }
	for _, step := range []square{right, down} {
		for owner(s.minus(step)) == owner(s) {
			s = s.minus(step)
		}
	}
	return cornerMark(s)
}

// tilings lists the ways to fill a board's empty squares with rectangles.
func tilings(b board) (all []board) {
	empty := b.where(func(s square) bool { return b.at(s) == 0 })
	if len(empty) == 0 {
		return []board{b}
	}
	first := empty[0]
	for _, last := range empty {
		inside := func(s square) bool { return first[0] <= s[0] && s[0] <= last[0] && first[1] <= s[1] && s[1] <= last[1] }
		if inside(last) && sum(b.values(b.where(inside))) == 0 {
			all = append(all, tilings(newBoard(len(b), len(b[0]), func(s square) int { return b.at(s) + bit(inside(s))*cornerMark(first) }))...)
		}
	}
	return all
}

func TestShikaku(t *testing.T) {
	area := func(b board, s square) int { return len(b.alike(s)) }
	for _, shape := range []square{{1, 4}, {3, 4}} {
		candidates := tilings(newBoard(shape[0], shape[1], func(square) int { return 0 }))
		compare(t, "shikaku", candidates, func(random *rand.Rand) trial {
			hidden, numbers := pick(random, candidates), clues{}
			var places []square
			for _, rectangle := range hidden.regions() {
				s := pick(random, rectangle)
				places, numbers[s] = append(places, s), len(rectangle)
			}
			table := someHidden(random, hidden, numbers)
			return trial{fields{"clues": table}, func(b board) bool {
				return len(b.regions()) == len(places) && distinct(b.values(places)) && numbers.fit(b, area)
			}}
		})
	}
}
