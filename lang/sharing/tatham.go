package sharing

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A game is one of Simon Tatham's. Its id is "PARAMS:DESCRIPTION", and does not name it.
type game struct {
	name, module string
	// params has groups for the width, the height if it may differ, and the flags that change the rules.
	params func() *regexp.Regexp
	read   func(id gameID) ([]setting, error)
}

type gameID struct {
	grid               // blank
	flags, description string
}

// errOtherGame says that an id does not have the shape of the game's.
var errOtherGame = errors.New("this is not an id of that game")

func params(pattern string) func() *regexp.Regexp { return lazily("^" + pattern + "$") }

const (
	oblong = `(\d+)x(\d+)`
	level  = `(?:d\w)?`
)

var (
	decimals = code{numeral(`\d{1,4}`, 0, 10), blanks('a'), spelt(`_`, func(string) []string { return nil })}
	// A letter skips as many squares as it is after A, and then its case is the digit.
	binaries = code{spelt(`[zZ]`, func(string) []string { return make([]string, 25) }), skipping('a', "0"), skipping('A', "1")}
	// A letter is a run of sides without a wall, which a wall ends.
	partitions = code{fixed(`_`, "wall"), skipping('a'-1, "wall")}
)

func skipping(first byte, then string) token {
	return spelt(fmt.Sprintf("[%c-%c]", first, first+24), func(text string) []string { return append(make([]string, text[0]-first), then) })
}

var games = []game{
	{"bridges", "hashi", params(oblong + `(?:i\d+)?(?:e\d+)?(m\dL?)` + level), readBridges},
	{"lightup", "akari", params(oblong + `(?:b\d+)?(?:s\d)?()` + level), readLightUp},
	{"loopy", "slitherlink", params(oblong + `(t\d+)` + level), readLoopy},
	{"pattern", "nonogram", params(oblong + `()`), readPattern},
	{"pearl", "masyu", params(oblong + `()` + level + `n?`), onlyGrid("pearls", code{fixed(`B`, "b"), fixed(`W`, "w"), blanks('a')})},
	{"rect", "shikaku", params(oblong + `()(?:e[\d.]+)?a?`), readRectangles},
	{"singles", "hitori", params(oblong + `()` + level), readSingles},
	{"solo", "sudoku", params(`(\d+)(?:x(\d+))?([xjk]*)(?:[rm]d?\d|a)?` + level), readSolo},
	{"towers", "skyscrapers", params(`(\d+)()()` + level), readTowers},
	{"unequal", "futoshiki", params(`(\d+)()(a?)` + level), readUnequal},
	{"unruly", "binairo", params(oblong + `(u?)` + level), readUnruly},
}

func gameNames(games []game) string {
	return strings.Join(each(games, func(g game) string { return g.name }), ", ")
}

// readGameID takes the name of a game, which may be empty, and an id. Without a name, the id must fit just one game.
func readGameID(p *Puzzle, groups []string) error {
	name := strings.ToLower(groups[0])
	id, _ := url.PathUnescape(groups[1]) // a damaged one is empty, and fits nothing
	if strings.Contains(id, "#") {
		return errors.New("this is a random seed, from which only the game itself can make the puzzle; copy the game id, which has a `:`")
	}
	var fitting []game
	var fault error
	for _, g := range games {
		if name != "" && name != g.name {
			continue
		}
		if settings, err := g.open(id); !errors.Is(err, errOtherGame) {
			fitting, p.settings, fault = append(fitting, g), settings, err
		}
	}
	switch {
	case len(fitting) == 0:
		return fmt.Errorf("this game id is damaged, or its game is not among those that Thus can read: %s", gameNames(games))
	case len(fitting) > 1:
		return fmt.Errorf("this game id fits several games (%s); put the name of its own before it, as in `%s:%.12s...`", gameNames(fitting), fitting[0].name, id)
	case name == "":
		p.Remarks = []string{fmt.Sprintf("A game id does not name its game. This one fits %s, so it was read as %s.", fitting[0].name, fitting[0].module)}
	}
	p.use(fitting[0].module)
	p.widenSudoku()
	return fault
}

func (g game) open(id string) ([]setting, error) {
	head, description, _ := strings.Cut(id, ":")
	found := g.params().FindStringSubmatch(head)
	if found == nil {
		return nil, errOtherGame
	}
	width, height := found[1], found[2]
	if height == "" {
		height = width
	}
	blank, err := sized(height, width)
	if err != nil {
		return nil, errOtherGame
	}
	if found[2] == "" && strings.Contains(found[3], "j") { // a jigsaw's one number is its side, as if its boxes were rows
		blank = newGrid(1, blank.cols)
	}
	return g.read(gameID{blank, found[3], description})
}

// exactly reads a text that has n words and nothing else.
func (c code) exactly(text string, n int) ([]string, error) {
	words, rest := c.read(text, n)
	if len(words) != n || rest != "" {
		return nil, errOtherGame
	}
	return words, nil
}

// fill reads the whole description into the grid.
func (id gameID) fill(c code) error {
	words, err := c.exactly(id.description, len(id.squares))
	copy(id.squares, words)
	return err
}

// clues fills the grid, which must then fit, and makes it the setting of that name.
func (id gameID) clues(name string, c code, fits func(squares []string) bool) ([]setting, error) {
	if id.fill(c) != nil || !fits(id.squares) {
		return nil, errOtherGame
	}
	return []setting{id.as(name)}, nil
}

func hasBlank(squares []string) bool { return slices.Contains(squares, "") }

func onlyGrid(name string, c code) func(gameID) ([]setting, error) {
	return func(id gameID) ([]setting, error) { return id.clues(name, c, hasBlank) }
}

func unknownVariant(what string) error {
	return fmt.Errorf("this game has %s, which Thus does not know", what)
}

func readBridges(id gameID) ([]setting, error) {
	if id.flags != "m2" {
		return nil, unknownVariant("a limit other than two bridges, or a ban on loops")
	}
	return id.clues("islands", code{verbatim(`[1-8]`), blanks('a')}, hasBlank)
}

var readLightUp = onlyGrid("clues", code{verbatim(`[0-4]`), fixed(`B`, hidden), blanks('a')})

func readLoopy(id gameID) ([]setting, error) {
	if id.flags != "t0" {
		return nil, unknownVariant("a grid that is not of squares")
	}
	return id.clues("clues", code{verbatim(`[0-4]`), blanks('a')}, func([]string) bool { return true })
}

func readRectangles(id gameID) ([]setting, error) {
	return id.clues("clues", decimals, func(areas []string) bool {
		total := 0
		for _, area := range areas {
			total += number(area, 10)
		}
		return total == len(areas)
	})
}

func readSingles(id gameID) ([]setting, error) {
	return id.clues("grid", code{numeral(`[1-9a-z]`, 0, 36)}, func(numbers []string) bool {
		return !slices.ContainsFunc(numbers, func(n string) bool { return number(n, 10) > max(id.rows, id.cols) })
	})
}

func readUnruly(id gameID) ([]setting, error) {
	words, err := binaries.exactly(id.description, len(id.squares)+1) // the last only marks the end
	if err == nil && id.flags != "" {
		err = unknownVariant("the rule that no two lines are the same")
	}
	copy(id.squares, words)
	return []setting{id.as("givens")}, err
}

var (
	lengths    = lazily(`^[\d./]+$`)
	comparison = lazily(`^(\d{1,2})([URDL]*)$`)
)

func readPattern(id gameID) ([]setting, error) {
	clues, _, prefilled := strings.Cut(id.description, ",")
	lines := each(strings.Split(clues, "/"), func(line string) string {
		return bracketed(strings.Fields(strings.ReplaceAll(line, ".", " ")))
	})
	switch {
	case len(lines) != id.cols+id.rows || !lengths().MatchString(clues):
		return nil, errOtherGame
	case prefilled:
		return nil, unknownVariant("squares that are filled in at the start")
	}
	return []setting{list("row_clues", lines[id.cols:]), list("col_clues", lines[:id.cols])}, nil
}

func readTowers(id gameID) ([]setting, error) {
	outside, inside, hasGivens := strings.Cut(id.description, ",")
	clues, err := code{numeral(`/\d{1,2}`, 1, 10), fixed(`/`, "")}.exactly("/"+outside, 4*id.rows)
	if err != nil || !hasGivens {
		return edges(clues), err
	}
	id.description = inside
	err = id.fill(decimals)
	return append(edges(clues), id.as("givens")), err
}

// readUnequal reads squares such as "0DL": a digit, and the directions in which the neighbour is smaller.
func readUnequal(id gameID) ([]setting, error) {
	squares := strings.Split(strings.TrimSuffix(id.description, ","), ",")
	if len(squares) != len(id.squares) {
		return nil, errOtherGame
	}
	steps := map[rune][2]int{'U': {-1, 0}, 'D': {1, 0}, 'L': {0, -1}, 'R': {0, 1}}
	var signs []string
	for i, square := range squares {
		found := comparison().FindStringSubmatch(square)
		if found == nil {
			return nil, errOtherGame
		}
		id.squares[i] = strings.TrimLeft(found[1], "0")
		for _, direction := range found[2] {
			step := steps[direction]
			signs = append(signs, fmt.Sprintf(`"r%dc%d %s"`, i/id.cols+1+step[0], i%id.cols+1+step[1], id.name(i)))
		}
	}
	if id.flags != "" {
		return nil, unknownVariant("bars between adjacent numbers")
	}
	return []setting{id.as("givens"), list("less_than", signs)}, nil
}

// readSolo reads the givens, then a jigsaw's walls, then a killer's walls and sums. The size is that of a box, height first.
func readSolo(id gameID) ([]setting, error) {
	side, has := len(id.squares), func(flag string) bool { return strings.Contains(id.flags, flag) }
	if side > maxSide {
		return nil, errOtherGame
	}
	givens, parts := newGrid(side, side), strings.Split(id.description, ",")
	var fault error
	next := func(c code, n int) []string {
		if len(parts) > 0 {
			words, err := c.exactly(parts[0], n)
			if parts = parts[1:]; err == nil {
				return words
			}
		}
		fault = errOtherGame
		return make([]string, n)
	}
	nextRooms := func() [][]int {
		inner := side - 1
		walls := next(partitions, 2*side*inner+1)
		return givens.rooms(func(a, b int) bool {
			if b == a+1 {
				return walls[a/side*inner+a%side] != ""
			}
			return walls[(side+a%side)*inner+a/side] != ""
		})
	}
	givens.squares = next(decimals, side*side)
	settings := []setting{givens.as("givens")}
	if has("j") {
		settings = append(settings, givens.numbered(nextRooms()).as("regions"))
	} else if id.rows != id.cols {
		settings = append(settings, setting{name: "box", value: pair(strconv.Itoa(id.cols), strconv.Itoa(id.rows))})
	}
	if has("x") {
		settings = append(settings, flag("rising_diagonal"), flag("falling_diagonal"))
	}
	if has("k") {
		cages, sums := nextRooms(), next(decimals, side*side)
		settings = append(settings, list("cages", each(cages, func(cage []int) string {
			return pair(strconv.Itoa(slices.Max(each(cage, func(s int) int { return number(sums[s], 10) }))), givens.names(cage))
		})))
	}
	if len(parts) > 0 {
		return nil, errOtherGame
	}
	return settings, fault
}
