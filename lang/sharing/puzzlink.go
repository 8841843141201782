package sharing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The codes of puzz.link, which are those of pzv.jp.
var (
	hexNumbers = code{numeral(`[0-9a-f]`, 0, 16), numeral(`-[0-9a-f]{2}|\+[0-9a-f]{3}`, 1, 16), fixed(`\.`, hidden), blanks('g')}
	base36     = code{numeral(`[0-9a-z]`, 0, 36), numeral(`-[0-9a-z]{2}`, 1, 36), fixed(`\.`, "")}
	pearls     = code{spelt(`[0-9a-q]`, func(text string) []string { return digitsOf(number(text, 27), 3, 3, "", "w", "b") })}
	walls      = code{spelt(`[0-9a-v]`, func(text string) []string { return digitsOf(number(text, 32), 2, 5, "", "wall") })}
	arrows     = code{
		fixed(`[0-4]\.|0[0-9a-f]|5[0-9a-f]{2}|\+`, hidden),
		word(`[1-4][0-9a-f]|[6-9][0-9a-f]{2}`, func(text string) string {
			return strconv.Itoa(number(text[1:], 16)) + string(" ^v<>"[(text[0]-'0')%5])
		}),
		blanks('a'),
	}
	// Two characters in base 36 count through the clues of two, three and four runs.
	runs = code{verbatim(`[0-8]`), fixed(`9`, "1111"), fixed(`\.`, hidden), blanks('g'), word(`[a-c][0-9a-z]|d[0-7]`, func(text string) string {
		lengths := []string{hidden, "1", "2", "3", "4", "5"}
		switch n := number(text, 36); {
		case n < 396:
			return strings.Join(digitsOf(n-360, 6, 2, lengths...), "")
		case n < 460:
			return strings.Join(digitsOf(n-396, 4, 3, lengths...), "")
		default:
			return strings.Join(digitsOf(n-460, 2, 4, lengths...), "")
		}
	})}
	// A block of a kakuro has the sum down and then the sum across.
	blocks = code{blanks('k'), fixed(`\.`, "--"), verbatim(`[0-9a-jA-Z-]{2}`)}
	sums   = code{verbatim(`[0-9a-jA-Z-]`)}
)

// upToFour has a number and up to two blanks after it in one character. unknown is the word for a `?`.
func upToFour(unknown string) code {
	return code{fixed(`\.`, unknown), blanks('g'), spelt(`[0-9a-e]`, func(text string) []string {
		n := number(text, 16)
		return append([]string{strconv.Itoa(n % 5)}, make([]string, n/5)...)
	})}
}

// digitsOf gives the words for that many digits of n, the highest first.
func digitsOf(n, base, count int, words ...string) []string {
	digits := make([]string, count)
	for i := count - 1; i >= 0; i, n = i-1, n/base {
		digits[i] = words[n%base]
	}
	return digits
}

// A genre is known by the names in its links, and the parts of their data follow each other.
type genre struct {
	module, aliases string
	parts           []func(*link)
}

var genres = []genre{
	{"akari", "lightup bijutsukan", parts(squares("clues", upToFour(hidden)))},
	{"hashi", "hashikake bridges", parts(squares("islands", hexNumbers))},
	{"heyawake", "heyawacky", parts((*link).regions, (*link).noLooseWalls, (*link).roomNumbers)},
	{"hitori", "", parts(squares("grid", base36))},
	{"kakuro", "", parts((*link).crossSums)},
	{"lits", "", parts((*link).regions)},
	{"masyu", "mashu pearl", parts(squares("pearls", pearls))},
	{"minesweeper", "mines", parts(squares("clues", hexNumbers))},
	{"nonogram", "", parts((*link).blockLengths)},
	{"norinori", "", parts((*link).regions)},
	{"nurikabe", "", parts(squares("clues", hexNumbers))},
	{"shikaku", "", parts(squares("clues", hexNumbers))},
	{"skyscrapers", "building skyscraper", parts((*link).outsideNumbers)},
	{"slitherlink", "slither", parts(squares("clues", upToFour("")))},
	{"starbattle", "", parts((*link).stars, (*link).regions, (*link).noHoles)},
	{"sudoku", "", parts(squares("givens", hexNumbers))},
	{"tapa", "", parts(squares("clues", runs))},
	{"yajilin", "yajirin", parts(squares("clues", arrows))},
}

func parts(all ...func(*link)) []func(*link) { return all }

// A link is one that is being read. After a fault it gives blanks.
type link struct {
	*Puzzle
	grid
	data  string // what is left of it
	areas [][]int
	// walled reports whether a wall is drawn between two neighbours, the earlier first.
	walled func(a, b int) bool
	err    error
}

// After a request for the editor come the genre, any flags, the width, the height and the data.
var linkParts = lazily(`^(?:type=\w+&|m\+)?(\w+?)(?:_edit|_play)?/((?:[^/\d][^/]*/)*)(\d+)/(\d+)/?(.*)`)

func readPuzzLink(p *Puzzle, groups []string) error {
	found := linkParts().FindStringSubmatch(groups[0])
	if found == nil {
		return errors.New("this link holds no puzzle: a genre, a width and a height should follow its `?`")
	}
	name, flags := found[1], found[2]
	i := slices.IndexFunc(genres, func(g genre) bool { return g.module == name || slices.Contains(strings.Fields(g.aliases), name) })
	if i < 0 {
		return fmt.Errorf("there is no module for the genre `%s`; links can be read for %s", name, strings.Join(each(genres, func(g genre) string { return g.module }), ", "))
	}
	// These flags only choose a look: grey clue squares, and the borders of the first applet.
	if looks := []string{"yajilin b/", "lits c/"}; flags != "" && !slices.Contains(looks, genres[i].module+" "+flags) {
		return fmt.Errorf("this link asks for a variant of the rules (`%s`), which Thus does not know", oneLineOf(strings.TrimSuffix(flags, "/")))
	}
	blank, err := sized(found[4], found[3])
	if err != nil {
		return err
	}
	l := &link{Puzzle: p, grid: blank, data: found[5]}
	p.use(genres[i].module)
	for _, part := range genres[i].parts {
		part(l)
	}
	if l.goesOn() {
		p.Remarks = append(p.Remarks, "The link goes on after its grid is full. The rest was left out, as puzz.link leaves it.")
	}
	return l.err
}

var moreData = lazily(`^[0-9a-z.+-]`)

// goesOn reports whether data is left, not counting the punctuation that clings to a pasted link.
func (l *link) goesOn() bool { return moreData().MatchString(l.data) }

func (l *link) failf(format string, args ...any) { l.err = cmp.Or(l.err, fmt.Errorf(format, args...)) }

func (l *link) add(settings ...setting) { l.settings = append(l.settings, settings...) }

// take gives the next n words.
func (l *link) take(c code, n int) []string {
	words, rest := c.read(l.data, n)
	switch l.data = rest; {
	case len(words) >= n:
	case strings.Trim(rest, "/") != "":
		l.failf("this link is damaged: `%.10s` cannot stand in its grid", oneLineOf(rest))
	default: // with the rest left blank it would be another puzzle, which may well have one solution too
		l.failf("this link is cut short: it ends before its grid does; copy the whole of it, with any `.` at its end")
	}
	return append(words, make([]string, n)...)[:n]
}

func squares(param string, c code) func(*link) {
	return func(l *link) { l.add(grid{l.rows, l.cols, l.take(c, len(l.squares))}.as(param)) }
}

// regions reads the walls between columns, and then those between rows.
func (l *link) regions() {
	upright, level := l.take(walls, l.rows*(l.cols-1)), l.take(walls, (l.rows-1)*l.cols)
	l.walled = func(a, b int) bool {
		if b == a+1 {
			return upright[a-a/l.cols] != ""
		}
		return level[a] != ""
	}
	l.areas = l.rooms(l.walled)
	l.add(l.numbered(l.areas).as("regions"))
}

// noLooseWalls is for genres whose rules count walls: a grid of regions cannot show one inside a room.
func (l *link) noLooseWalls() {
	room := l.numbered(l.areas).squares
	for s := range room {
		for _, t := range []int{s + 1, s + l.cols} {
			if t < len(room) && (t != s+1 || t%l.cols > 0) && room[s] == room[t] && l.walled(s, t) {
				l.failf("this puzzle has a wall inside a room, between %s and %s, which Thus does not know", l.name(s), l.name(t))
			}
		}
	}
}

func (l *link) roomNumbers() {
	for i, clue := range l.take(hexNumbers, len(l.areas)) {
		if clue != hidden {
			l.squares[l.areas[i][0]] = clue
		}
	}
	l.add(l.as("clues"))
}

func (l *link) stars() {
	count, rest, _ := strings.Cut(l.data, "/")
	l.data = rest
	l.add(single("stars", number(count, 10)))
}

func (l *link) noHoles() {
	if l.goesOn() {
		l.failf("this puzzle has squares that are left out of its grid, which Thus does not know")
	}
}

// shown is take for clues outside the grid.
func (l *link) shown(n int) []string {
	clues := l.take(hexNumbers, n)
	if slices.Contains(clues, hidden) {
		l.failf("this puzzle has a `?` for a clue, which Thus does not know")
	}
	return clues
}

func (l *link) outsideNumbers() {
	if l.rows != l.cols {
		l.failf("this puzzle's grid is not square")
	}
	l.add(edges(l.shown(4 * l.rows))...)
	if l.goesOn() {
		squares("givens", hexNumbers)(l)
	}
}

// blockLengths reads room for the most clues that each line could have, from the grid outwards.
func (l *link) blockLengths() {
	down, across := (l.rows+1)/2, (l.cols+1)/2
	all := l.shown(l.cols*down + l.rows*across)
	clues := func(places []string, room int) (lines []string) {
		for line := range slices.Chunk(places, room) {
			slices.Reverse(line)
			lines = append(lines, bracketed(strings.Fields(strings.Join(line, " "))))
		}
		return lines
	}
	l.add(list("row_clues", clues(all[l.cols*down:], across)), list("col_clues", clues(all[:l.cols*down], down)))
}

// crossSums reads a grid without its top row and left column, and then their sums.
func (l *link) crossSums() {
	whole := newGrid(l.rows+1, l.cols+1)
	for i := range whole.squares {
		whole.squares[i] = "--"
	}
	for i, block := range l.take(blocks, len(l.squares)) {
		whole.squares[(i/l.cols+1)*whole.cols+i%l.cols+1] = block
	}
	var found []string
	for way, step := range []int{whole.cols, 1} {
		for i, block := range whole.squares {
			var run []int
			for s := i + step; block != "" && s < len(whole.squares) && whole.squares[s] == ""; s += step {
				run = append(run, s)
			}
			if len(run) == 0 {
				continue
			}
			mark := block[way : way+1]
			if i < whole.cols || i%whole.cols == 0 {
				mark = l.take(sums, 1)[0]
			}
			sum := number(mark, 36)
			if mark != strings.ToLower(mark) { // the capitals go on from 20
				sum += 10
			}
			if sum == 0 {
				l.failf("the run from %s has no sum, which Thus does not know", whole.name(run[0]))
			}
			found = append(found, whole.group(strconv.Itoa(sum), run))
		}
	}
	l.add(single("rows", whole.rows), single("cols", whole.cols), list("runs", found))
}
