package stdlib_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// A position is a model in which a technique gives a fact. Most have many solutions, so that they are small.
type position struct{ technique, model, fact string }

func killer(size int, cages ...string) string {
	return fmt.Sprintf("use killer(rows = %d, cages = %s)\n", size, sums(cages))
}

func kakuro(runs ...string) string { return "use kakuro(rows = 4, runs = " + sums(runs) + ")\n" }

// sums spells out groups that are written as a sum and its squares, such as "7 11 12" for r1c1 and r1c2.
func sums(groups []string) string {
	return "[" + strings.Join(each(groups, func(group string) string {
		words := strings.Fields(group)
		cells := each(words[1:], func(s string) string { return fmt.Sprintf("[%d, %d]", s[0]-'1', s[1]-'1') })
		return fmt.Sprintf(`{"sum": %s, "cells": [%s]}`, words[0], strings.Join(cells, ", "))
	}), ", ") + "]"
}

// nonogramRow is one row with some squares given. Each column may be either way, since its clue is taken back.
func nonogramRow(blocks, squares string) string {
	return fmt.Sprintf(`use nonogram(row_clues = [[%s]], col_clues = [[] for _ in chars(%q)])
		for c in Col { retract "Column {c} is blank" }
		given forall c in Col where %[2]q[c] != ".": cell(1, c) = int(%[2]q[c])
		`, blocks, squares)
}

func positions() []position {
	const regions = `use starbattle(regions = "aabbbb cccbbb cccddd eecddd eeefdd eeffff")` + "\n"
	const twoStars = `use starbattle(stars = 2, regions = [[r for _ in 1..10] for r in 1..10])` + "\n"
	return []position{
		{"combinations", killer(6, "4 11 12"), "cell(1, 1) != 2"},
		{"last square", killer(4, "5 11 12") + "given cell(1, 1) = 1", "cell(1, 2) = 4"},
		{"fitting combinations", killer(4, "5 11 12") + "given cell(1, 1) != 1", "cell(1, 2) != 4"},
		{"needed digit", killer(6, "8 11 12 13"), "cell(1, 6) != 1"},
		{"rule of 45", killer(4, "6 11 12 13"), "cell(1, 4) = 4"},
		{"rule of 45", killer(4, "3 11 12", "8 13 14 24"), "cell(2, 4) = 1"},
		{"crossing", kakuro("3 11 12", "4 11 21"), "cell(1, 1) = 1"},
		{"naked pair", kakuro("20 11 12 13 14") + "given cell(1, 1) in {1, 5} and cell(1, 2) in {1, 5}", "cell(1, 3) != 5"},
		{"sum difference", kakuro("10 11 12", "15 21 22 23", "9 11 21", "12 12 22", "9 23 33"), "cell(2, 3) = 4"},
		{"rising run", "use futoshiki(rows = 4, less_than = [[[0, 0], [0, 1]], [[0, 1], [1, 1]]])", "cell(1, 1) != 3"},
		{"fork", "use futoshiki(rows = 4, less_than = [[[0, 0], [0, 1]], [[0, 2], [0, 1]]])", "cell(1, 2) != 2"},
		{"tallest first", "use skyscrapers(left = [1, 0, 0, 0])", "cell(1, 1) = 4"},
		{"staircase", "use skyscrapers(left = [4, 0, 0, 0])", "cell(1, 2) = 2"},
		{"too tall too soon", "use skyscrapers(left = [3, 0, 0, 0])", "cell(1, 1) != 3"},
		{"clue of 2", "use skyscrapers(left = [2, 0, 0, 0])", "cell(1, 2) != 3"},
		{"line of sight", "use skyscrapers(left = [3, 0, 0, 0])\ngiven cell(1, 4) = 4", "cell(1, 2) != 2"},
		{"both ends", "use skyscrapers(left = [3, 0, 0, 0], right = [2, 0, 0, 0])", "cell(1, 3) = 4"},
		{"pair", `use binairo(givens = "11.. .... .... ....")`, "cell(1, 3) = 0"},
		{"sandwich", `use binairo(givens = "1.1. .... .... ....")`, "cell(1, 2) = 0"},
		{"full count", `use binairo(givens = "1..1 .... .... ....")`, "cell(1, 2) = 0"},
		{"none to spare", `use binairo(givens = "110... ......")`, "cell(1, 6) = 0"},
		{"overlap", nonogramRow("3", "....."), "cell(1, 3) = 1"},
		{"overlap", nonogramRow("3", ".0...."), "cell(1, 4) = 1"},
		{"finished line", nonogramRow("1", "1...."), "cell(1, 5) = 0"},
		{"finished block", nonogramRow("1, 1", "..1..."), "cell(1, 2) = 0"},
		{"small gap", nonogramRow("2", ".0...."), "cell(1, 1) = 0"},
		{"anchored block", nonogramRow("3", ".1...."), "cell(1, 3) = 1"},
		{"out of reach", nonogramRow("2", ".1...."), "cell(1, 5) = 0"},
		{"whichever block", nonogramRow("2, 2", "...01....."), "cell(1, 6) = 1"},
		{"all found", `use minesweeper(clues = "0. ..")`, "cell(2, 2) = 0"},
		{"all needed", `use minesweeper(clues = "3. ..")`, "cell(2, 2) = 1"},
		{"subset", `use minesweeper(clues = "11. ...")`, "cell(2, 3) = 0"},
		{"overlap", `use minesweeper(clues = ".... .14. ....")`, "cell(1, 4) = 1"},
		{"two subsets", `use minesweeper(clues = "1.3.1 .....")`, "cell(2, 3) = 1"},
		{"mine count", `use minesweeper(clues = "1... ....", mines = 1)`, "cell(1, 4) = 0"},
		{"last places", regions + "given cell(1, 1) = 0", "cell(1, 2) = 1"},
		{"crowding", regions, "cell(2, 1) = 0"},
		{"confinement", regions, "cell(1, 3) = 0"},
		{"counting", regions, "cell(2, 1) = 0"},
		{"packing", twoStars + "given forall c in Col - {1, 2, 5}: cell(1, c) = 0", "cell(1, 5) = 1"},
		{"blocks of four", twoStars + "given forall r in 1..2, c in {2, 5, 8}: cell(r, c) = 0\ngiven cell(1, 1) = 0", "cell(3, 1) = 0"},
		{"repeat", `use hitori(grid = "121 345 678")` + "\ngiven cell(1, 1) = 0", "cell(1, 3) = 1"},
		{"sandwich", `use hitori(grid = "121 345 678")`, "cell(1, 2) = 0"},
		{"pair", `use hitori(grid = "1121 3456 7890")`, "cell(1, 4) = 1"},
		{"parallel repeats", `use hitori(grid = "abcdef 1g1hi1 2j2klm nopqrs tuvwxy")`, "cell(2, 6) = 1"},
		{"cut off", `use hitori(grid = "123 456 789")` + "\ngiven cell(1, 2) = 1", "cell(2, 1) = 0"},
		{"majority", `use slitherlink(clues = "3.. ... ...")`, "cell(1, 1) = 1"},
		{"counting sides", `use slitherlink(clues = "0.. ... ...")` + "\ngiven cell(1, 1) = 0", "cell(1, 2) = 0"},
		{"two of each", `use slitherlink(clues = "2.. ... ...")`, "cell(1, 2) = 1"},
		{"no touching", `use slitherlink(clues = "... ... ...")` + "\ngiven cell(1, 1) = 1 and cell(2, 2) = 1 and cell(1, 2) = 0", "cell(2, 1) = 1"},
		{"adjacent 3s", `use slitherlink(clues = ".... 33.. ....")`, "cell(2, 1) = 1"},
		{"diagonal 3s", `use slitherlink(clues = ".3.. ..3. ....")`, "cell(1, 2) = 1"},
		{"number and corners", `use slitherlink(clues = ".3. ... ...")` + "\ngiven cell(1, 2) = 1 and cell(2, 1) = 1", "cell(1, 3) = 0"},
		{"two numbers", `use slitherlink(clues = ".... .03. ....")` + "\ngiven cell(2, 2) = 0", "cell(2, 4) = 1"},
		{"cut off", `use slitherlink(clues = "... ...")` + "\ngiven cell(1, 1) = 1 and cell(1, 3) = 1 and cell(1, 2) = 0", "cell(2, 2) = 1"},
		{"enclosed", `use slitherlink(clues = "... ... ...")` + "\ngiven forall s in neighbours(2, 2): cell(s) = 1", "cell(2, 2) = 1"},
	}
}

func loopAndRegionPositions() []position {
	return []position{
		{"only way", `use masyu(pearls = ".... .... .... ....")` + "\ngiven joined((1, 1), (1, 2))", "joined((1, 1), (2, 1))"},
		{"small loop", `use masyu(pearls = ".... .... ...w ....")` + "\ngiven joined((1, 1), (1, 2)) and joined((1, 1), (2, 1)) and joined((1, 2), (2, 2))", "not joined((2, 1), (2, 2))"},
		{"short cut", `use masyu(pearls = "..... ..... ..... ....w .....")` + "\ngiven joined((1, 1), (1, 2)) and joined((1, 1), (2, 1)) and not joined((2, 2), (2, 3)) and not joined((2, 2), (3, 2))", "not joined((1, 2), (2, 2))"},
		{"even ends", `use masyu(pearls = "..... ..... .....")` + "\ngiven joined((1, 1), (1, 2)) and joined((1, 1), (2, 1)) and not joined((2, 1), (3, 1)) and not joined((2, 2), (3, 2)) and not joined((2, 2), (2, 3))", "not joined((1, 2), (1, 3))"},
		{"straight through", `use masyu(pearls = ".w.. .... ....")`, "joined((1, 1), (1, 2))"},
		{"straight arm", `use masyu(pearls = "b... .... ....")` + "\ngiven joined((1, 1), (1, 2))", "joined((1, 2), (1, 3))"},
		{"blocked arm", `use masyu(pearls = ".b... ..... .....")`, "joined((1, 3), (1, 4))"},
		{"turn next door", `use masyu(pearls = "..w.. ..... .....")` + "\ngiven joined((1, 3), (1, 4)) and joined((1, 4), (1, 5))", "not joined((1, 1), (1, 2))"},
		{"no turn", `use masyu(pearls = "..... ..... .www. ..... .....")`, "joined((2, 3), (3, 3))"},
		{"white wings", `use masyu(pearls = "..... .w.w. ..b.. ..... .....")`, "joined((3, 3), (4, 3))"},
		{"no way through", `use yajilin(clues = [". x . .", ". . . .", ". . . ."])`, "cell(1, 1) = 1"},
		{"narrow passage", `use yajilin(clues = ".... .... .... ....")`, "cell(1, 2) = 0"},
		{"one of two", `use yajilin(clues = [". . . . . .", ". . . . . .", ". . . . . .", ". . . 1< . .", ". . . . . ."])` + "\ngiven cell(4, 3) = 0", "not joined((4, 1), (4, 2))"},
		{"crowded corner", `use yajilin(clues = [". . . . . .", ". . . . . .", ". . . x . .", ". . . . . ."])` + "\ngiven joined((1, 4), (1, 5))", "cell(2, 3) = 0"},
		{"detour", `use yajilin(clues = [". . . . . .", ". . . . . .", ". . 1^ . . .", ". . . . . .", ". . . . . ."])`, "cell(2, 4) = 0"},
		{"three ways", `use yajilin(clues = [". . . . . .", ". . . . . .", ". . . 1< . .", ". . . . . .", ". . . . . ."])` + "\ngiven cell(3, 2) = 0 and not joined((2, 2), (3, 2))", "joined((3, 2), (4, 2))"},
		{"finished island", `use nurikabe(clues = "1.. ... ..x")`, "cell(1, 2) = 1"},
		{"between islands", `use nurikabe(clues = "2.2 ... ...")`, "cell(1, 2) = 1"},
		{"one way out", `use nurikabe(clues = "2.. ... ..x")` + "\ngiven cell(1, 2) = 1", "cell(2, 1) = 0"},
		{"too large", `use nurikabe(clues = "2..x ....")` + "\ngiven cell(1, 3) = 0", "cell(1, 2) = 1"},
		{"out of reach", `use nurikabe(clues = "2....")`, "cell(1, 5) = 1"},
		{"every shape", `use nurikabe(clues = "2.. ... ..x")`, "cell(2, 2) = 1"},
		{"shape and sea", `use nurikabe(clues = "..... ..2.. ....x")` + "\ngiven cell(1, 3) = 1 and cell(1, 2) = 1 and cell(1, 1) = 1 and cell(2, 1) = 1", "cell(2, 2) = 0"},
		{"room to grow", `use nurikabe(clues = "4.... ....x")` + "\ngiven cell(2, 2) = 1", "cell(1, 2) = 0"},
		{"far square", `use nurikabe(clues = "4....")` + "\ngiven cell(1, 4) = 0", "cell(1, 2) = 0"},
		{"far block", `use nurikabe(clues = "3... ....")`, "cell(1, 2) = 0"},
		{"no 2 x 2", `use tapa(clues = "... ...")` + "\ngiven cell(1, 1) = 1 and cell(1, 2) = 1 and cell(2, 1) = 1", "cell(2, 2) = 0"},
		{"enclosed", `use tapa(clues = "... ...")` + "\ngiven cell(1, 1) = 1 and cell(1, 2) = 0 and cell(2, 2) = 0", "cell(1, 3) = 0"},
		{"cut off", `use tapa(clues = "... ...")` + "\ngiven cell(1, 1) = 1 and cell(1, 3) = 1 and cell(1, 2) = 0", "cell(2, 2) = 1"},
		{"all found", `use akari(clues = "0.. ... ...")`, "cell(1, 2) = 0"},
		{"all needed", `use akari(clues = "2.. ... ...")`, "cell(1, 2) = 1"},
		{"crowding", `use akari(clues = "1.. ... ...")`, "cell(2, 2) = 0"},
		{"only source", `use akari(clues = ".x. x..")`, "cell(1, 1) = 1"},
		{"left in the dark", `use akari(clues = "..x ... x..")` + "\ngiven cell(1, 1) = 0", "cell(2, 2) = 0"},
		{"shared places", `use akari(clues = "..... .3... ..1.. ..... .....")`, "cell(1, 2) = 1"},
		{"full island", `use hashi(islands = "1.x ... x.x")` + "\ngiven bridges((1, 1), (1, 3)) = 1", "bridges((1, 1), (3, 1)) = 0"},
		{"all needed", `use hashi(islands = "4.x ... x.x")`, "bridges((1, 1), (1, 3)) = 2"},
		{"one to spare", `use hashi(islands = "3.x ... x.x")`, "bridges((1, 1), (1, 3)) != 0"},
		{"isolation", `use hashi(islands = "1.1 ... x.x")`, "bridges((1, 1), (1, 3)) = 0"},
		{"only link", `use hashi(islands = "x.x.x")`, "bridges((1, 1), (1, 3)) != 0"},
		{"only rectangle", `use shikaku(clues = "3..x")`, "owner(1, 3) = (1, 1)"},
		{"overlap", `use shikaku(clues = "x.3..x")`, "owner(1, 4) = (1, 3)"},
		{"only number", `use shikaku(clues = "111112..x.")`, "owner(1, 10) = (1, 9)"},
		{"packing", `use heyawake(regions = "aaab cccb cccb", clues = "2... .... ....")`, "cell(1, 1) = 1"},
		{"two borders", `use heyawake(regions = "abc ddd", clues = "... ...")` + "\ngiven cell(1, 1) = 0 and cell(1, 2) = 0", "cell(1, 3) = 1"},
		{"spoken for", `use heyawake(regions = "abbc dbbd dddd", clues = ".1.. .... ....")` + "\ngiven cell(1, 1) = 0 and cell(1, 4) = 0", "cell(2, 2) = 0"},
		{"room layouts", `use heyawake(regions = "aab aab bbb", clues = "2.. ... ...")`, "cell(1, 1) = 1"},
		{"ring", `use tapa(clues = [". 4 .", ". . ."])`, "cell(2, 2) = 1"},
		{"ring and blocks", `use tapa(clues = ["2 . .", ". . .", ". . ."])` + "\ngiven cell(1, 3) = 1 and cell(2, 3) = 1", "cell(2, 1) = 1"},
		{"ring and wall", `use tapa(clues = [". 1 . .", ". . . .", ". . . ."])` + "\ngiven cell(3, 4) = 1", "cell(1, 1) = 0"},
		{"two rings", `use tapa(clues = [". 4 . 1 .", ". . . . .", ". . . . ."])`, "cell(1, 1) = 1"},
		{"overlap", `use lits(regions = "aaaaa")`, "cell(1, 3) = 1"},
		{"shape and blocks", `use lits(regions = "aaaaa bbccc bcccc bcccc")` + "\ngiven cell(2, 1) = 1 and cell(2, 2) = 1", "cell(1, 1) = 0"},
		{"twins", `use lits(regions = "aaaa bbbb bbbb")`, "cell(3, 2) = 1"},
		{"shape and wall", `use lits(regions = "aaaaab bbbbbb bbbbbb")` + "\ngiven cell(1, 6) = 1 and forall c in 1..5: cell(2, c) = 0", "cell(1, 1) = 0"},
		{"no room next door", `use lits(regions = "aaaaa bbbbb bbbbb")`, "cell(3, 3) = 1"},
		{"only partner", `use norinori(regions = "aab aab")` + "\ngiven cell(1, 1) = 1 and cell(1, 2) = 0", "cell(2, 1) = 1"},
		{"no partner", `use norinori(regions = "aaa aaa")` + "\ngiven cell(1, 2) = 0 and cell(2, 1) = 0", "cell(1, 1) = 0"},
		{"three in a piece", `use norinori(regions = "aabb aabb")` + "\ngiven cell(1, 1) = 1 and cell(1, 3) = 1", "cell(1, 2) = 0"},
		{"either partner", `use norinori(regions = "aaa aaa")` + "\ngiven cell(1, 1) = 1", "cell(2, 2) = 0"},
		{"one too many", `use norinori(regions = "aaab aaab aaab bbbb")` + "\ngiven cell(3, 3) = 1", "cell(1, 1) = 0"},
		{"spoken for", `use norinori(regions = "aaa aaa")` + "\ngiven cell(1, 1) = 1", "cell(2, 3) = 0"},
		{"small region", `use norinori(regions = "aabbb abbbb bbbbb")`, "cell(2, 2) = 0"},
	}
}

func TestEachTechniqueFindsItsPattern(t *testing.T) {
	page, err := os.ReadFile("../docs/modules.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range append(positions(), loopAndRegionPositions()...) {
		t.Run(p.technique, func(t *testing.T) {
			output(t, fmt.Sprintf("%s\nhint %q\nexpect exists step in it.steps: step.technique = %[2]q and %q in step.derives", p.model, p.technique, p.fact))
			if !strings.Contains(string(page), "| "+p.technique+" |") {
				t.Error("docs/modules.md does not list it")
			}
		})
	}
}

// Row 1 then breaks its old clue, which the techniques still read.
func TestARetractedClueDoesNotStopAnExplanation(t *testing.T) {
	output(t, `use nonogram(row_clues = [[4], [2], [1, 1], [1]], col_clues = [[1, 1], [2], [1, 1], [1, 1]])
		retract "Row 1 has one block, of 4"
		given cell(1, 3) = 0
		explain
		expect len(it.steps) > 0`)
}

func TestLevelsFollowTheHardestStep(t *testing.T) {
	output(t, `use binairo(givens = ".100 .10. 1... ...1")
		let easy = explain
		expect easy.difficulty.level = "easy" and sum(values(easy.difficulty.techniques)) = len(easy.steps)`)
	output(t, `use binairo(givens = "110... ......")
		explain
		expect it.difficulty.level = "medium" and it.difficulty.techniques["none to spare"] = 1`)
}
