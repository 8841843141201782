package stdlib_test

import (
	"fmt"
	"slices"
	"testing"
)

// A smallSudoku is a filled 4 x 4 grid. Its index is 10 * row + column, so g[23] is r2c3.
type smallSudoku [45]int

func smallSudokus() (all []smallSudoku) {
	var g smallSudoku
	var fill func(i int)
	fill = func(i int) {
		if i == 16 {
			all = append(all, g)
			return
		}
		r, c := i/4, i%4
	digits:
		for d := 1; d <= 4; d++ {
			for j := range i {
				if sees := j/4 == r || j%4 == c || j/8 == r/2 && j%4/2 == c/2; sees && g[10*(j/4)+j%4+11] == d {
					continue digits
				}
			}
			g[10*r+c+11] = d
			fill(i + 1)
		}
	}
	fill(0)
	return all
}

// never reports whether no two squares that are one of the steps apart are bad.
func (g smallSudoku) never(bad func(s, t int) bool, steps ...int) bool {
	for s := range g {
		for _, step := range steps {
			if t := s + step; t < len(g) && g[s] > 0 && g[t] > 0 && bad(s, t) {
				return false
			}
		}
	}
	return true
}

// Each constraint must leave as many grids as a direct check of its rule does, and its techniques must be sound.
func TestVariantsAgainstBruteForce(t *testing.T) {
	type grid = smallSudoku
	gap := func(a, b int) int { return max(a-b, b-a) }
	band := func(d int) int { return [...]int{0, 1, 2, 2, 3}[d] }
	all := smallSudokus()
	for settings, holds := range map[string]func(g grid) bool{
		`thermometers = ["r1c1 r2c2 r2c3"]`:                   func(g grid) bool { return g[11] < g[22] && g[22] < g[23] },
		`arrows = ["r1c1 r2c2 r3c3"]`:                         func(g grid) bool { return g[11] == g[22]+g[33] },
		`arrows = [(2, "r1c1 r1c2 r2c2 r3c3 r4c4 r4c1")]`:     func(g grid) bool { return 10*g[11]+g[12] == g[22]+g[33]+g[44]+g[41] },
		`double_arrows = ["r1c1 r2c2 r3c3 r3c4"]`:             func(g grid) bool { return g[11]+g[34] == g[22]+g[33] },
		`renbans = ["r2c2 r3c3 r2c2"]`:                        func(g grid) bool { return gap(g[22], g[33]) == 1 },
		`nabners = ["r2c2 r3c3"]`:                             func(g grid) bool { return gap(g[22], g[33]) > 1 },
		`whispers = ["r2c2 r3c3 r3c4", (3, "r1c1 r1c2")]`:     func(g grid) bool { return gap(g[22], g[33]) > 1 && gap(g[33], g[34]) > 1 && gap(g[11], g[12]) > 2 },
		`palindromes = ["r1c2 r2c2 r3c3"]`:                    func(g grid) bool { return g[12] == g[33] },
		`zippers = ["r1c2 r2c2 r3c3", "r1c1 r2c1 r3c1 r4c2"]`: func(g grid) bool { return g[12]+g[33] == g[22] && g[11]+g[42] == g[21]+g[31] },
		`between_lines = ["r1c1 r2c2 r3c3"]`:                  func(g grid) bool { return (g[22]-g[11])*(g[33]-g[22]) > 0 },
		`lockouts = ["r1c2 r2c3 r3c4"]`:                       func(g grid) bool { return gap(g[12], g[34]) > 1 && (g[23]-g[12])*(g[34]-g[23]) < 0 },
		`region_sums = ["r1c1 r1c2 r2c3 r2c2"]`:               func(g grid) bool { return g[11]+g[12] == g[23] && g[23] == g[22] },
		`region_sums = ["r1c1 r2c2 r2c3"]`:                    func(g grid) bool { return g[11]+g[22] == g[23] },
		`region_sums = ["r1c2 r1c3 r2c3 r2c2 r1c2"]`:          func(g grid) bool { return g[12]+g[22] == g[13]+g[23] },
		`region_sums = ["r1c2 r1c3 r2c3 r1c2"]`:               func(g grid) bool { return g[12] == g[13]+g[23] },
		`thermometers = ["r1c1", "r2c2 r2c3"]`:                func(g grid) bool { return g[22] < g[23] },
		`entropic_lines = ["r1c1 r2c2 r3c3 r4c4"]`: func(g grid) bool {
			return distinct([]int{band(g[11]), band(g[22]), band(g[33])}) && band(g[44]) == band(g[11])
		},
		`modular_lines = ["r1c1 r2c2 r3c3"]`:                        func(g grid) bool { return distinct([]int{g[11] % 3, g[22] % 3, g[33] % 3}) },
		`cages = [(4, "r2c2 r3c3"), (5, "r2c2 r2c3"), "r1c2 r3c4"]`: func(g grid) bool { return g[22]*g[33] == 3 && g[22]+g[23] == 5 && g[12] != g[34] },
		`extra_regions = ["r2c2 r2c3 r3c2 r3c3"]`:                   func(g grid) bool { return distinct([]int{g[22], g[23], g[32], g[33]}) },
		`little_killers = [(4, "r2c2 r3c3")]`:                       func(g grid) bool { return g[22]+g[33] == 4 },
		`clones = [("r1c1 r1c2", "r3c3 r3c4")]`:                     func(g grid) bool { return g[11] == g[33] && g[12] == g[34] },
		`quadruples = [([1, 1], "r2c2 r2c3 r3c2 r3c3")]`:            func(g grid) bool { return g[22]*g[33] == 1 || g[23]*g[32] == 1 },
		`differences = ["r1c1 r1c2", (2, "r3c3 r4c3")]`:             func(g grid) bool { return gap(g[11], g[12]) == 1 && gap(g[33], g[43]) == 2 },
		`ratios = ["r1c1 r1c2", (3, "r3c3 r4c3")]`:                  func(g grid) bool { return max(g[11], g[12]) == 2*min(g[11], g[12]) && g[33]*g[43] == 3 },
		`odd = ["r1c1 r3c3"], even = [[3, 3]]`:                      func(g grid) bool { return g[11]*g[33]%2 == 1 && g[44]%2 == 0 },
		`minimums = ["r1c1", "r1c2"], maximums = ["r4c4"]`:          func(g grid) bool { return g[11] < g[21] && g[12] < min(g[13], g[22]) && g[44] > max(g[34], g[43]) },
		`row_indexers = ["r1c2"], odd = ["r3c2"]`:                   func(g grid) bool { return g[10*g[12]+2] == 1 && g[32]%2 == 1 },
		`column_indexers = ["r1c2"], odd = ["r1c3"]`:                func(g grid) bool { return g[10+g[12]] == 2 && g[13]%2 == 1 },
		`box_indexers = ["r1c4"], odd = ["r2c3"]`:                   func(g grid) bool { return g[[...]int{0, 13, 14, 23, 24}[g[14]]] == 2 && g[23]%2 == 1 },
		`sandwiches = [(5, "r0c1"), (0, "r1c0")]`:                   func(g grid) bool { return g[11]*g[41] == 4 && g[11]*g[12] == 4 },
		`x_sums = [(5, "r1c5")], odd = ["r1c1"]`:                    func(g grid) bool { return g[14] == 2 && g[13] == 3 && g[11] == 1 },
		`skyscrapers = [(4, "r5c1"), (1, "r0c3")]`:                  func(g grid) bool { return g[41] == 1 && g[31] == 2 && g[21] == 3 && g[13] == 4 },
		`rising_diagonal = true, odd = ["r1c4 r4c1"]`:               func(g grid) bool { return distinct([]int{g[41], g[32], g[23], g[14]}) && g[14]*g[41] == 3 },
		`falling_diagonal = true, odd = ["r1c4 r4c1"]`:              func(g grid) bool { return distinct([]int{g[11], g[22], g[33], g[44]}) && g[14]*g[41]%2 == 1 },
		`disjoint_groups = true`:                                    func(g grid) bool { return g.never(func(s, t int) bool { return g[s] == g[t] }, 18, 22) },
		`anti_knight = true`:                                        func(g grid) bool { return g.never(func(s, t int) bool { return g[s] == g[t] }, 8, 12, 19, 21) },
		`anti_king = true`:                                          func(g grid) bool { return g.never(func(s, t int) bool { return g[s] == g[t] }, 9, 11) },
		`all_xv = true, xv = [("V", "r1c2 r1c3"), ("V", "r2c2 r2c3"), ("V", "r3c2 r3c3"), ("V", "r4c2 r4c3")]`: func(g grid) bool {
			return g.never(func(s, t int) bool { return g[s]+g[t] == 5 != (s%10 == 2 && t == s+1) }, 1, 10)
		},
	} {
		t.Run(settings, func(t *testing.T) {
			want := len(slices.DeleteFunc(slices.Clone(all), func(g grid) bool { return !holds(g) }))
			output(t, fmt.Sprintf("use variant_sudoku(rows = 4, %s)\ncount solutions\nexpect it.count = %d\nexplain", settings, want))
		})
	}
}

func TestTheAbsenceOfADotIsAClue(t *testing.T) {
	output(t, `use variant_sudoku(nonconsecutive = true, ratios = ["r1c1 r1c2"])
		expect possible(digit(1, 1) + digit(1, 2) = 3) and known(abs(digit(1, 1) - digit(2, 1)) > 1)`)
	output(t, `use variant_sudoku(all_ratios = true, differences = ["r1c1 r1c2"])
		expect possible(digit(1, 1) + digit(1, 2) = 3) and known(digit(1, 1) != 2 * digit(2, 1))`)
}

func TestIrregularRegionsAndKillersGivens(t *testing.T) {
	output(t, `use sudoku(givens = "12.. .... .... ....", regions = "aaab cabb ccdb cddd")
		expect known(digit(2, 2) = digit(square("R1C4"))) and box_of(2, 1) = 3
		explain`)
	output(t, `use killer(givens = "1... .... .... ....", cages = [{"sum": 5, "cells": ["r1c1", [0, 1]]}])
		expect known(cell(1, 2) = 4)`)
}
